//! The usual notation of a value, for LaTeX's math mode. It needs no package.

/// Longer signs come first.
const SIGNS: [(&str, &str); 14] = [
    ("^^", r"{\Uparrow}"),
    ("vv", r"{\Downarrow}"),
    ("+-", r"{\pm}"),
    ("...", r"\ldots"),
    ("Tiny", r"\mathrm{Tiny}"),
    ("Miny", r"\mathrm{Miny}"),
    ("^", r"{\uparrow}"),
    ("v", r"{\downarrow}"),
    ("*", r"{\ast}"),
    ("-", "{-}"),
    ("{", r"\{"),
    ("}", r"\}"),
    (",", r",\allowbreak "),
    ("|", r"\mathrel{\vert}"),
];

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|symbol: char| !symbol.is_ascii_digit()).unwrap_or(text.len()))
}

/// `notation` is ASCII, and may be cut short anywhere and end in `...`.
pub(super) fn math(notation: &str) -> String {
    let mut math = String::new();
    let mut rest = notation;
    while !rest.is_empty() {
        let (digits, after) = split_digits(rest);
        if let Some(below) = after.strip_prefix('/').filter(|_| !digits.is_empty()) {
            let (denominator, after) = split_digits(below);
            math += &format!(r"\frac{{{digits}}}{{{denominator}}}");
            rest = after;
        } else if let Some(inside) = rest.strip_prefix(['<', '[']) {
            // A power of up, or the sum of the powers so far.
            let (power, after) = split_digits(inside);
            let is_sum = rest.starts_with('[');
            math += &if is_sum { format!("^{{[{power}]}}") } else { format!("^{{{power}}}") };
            rest = after.strip_prefix(['>', ']']).unwrap_or(after);
        } else if let Some((sign, command)) = SIGNS.iter().find(|(sign, _)| rest.starts_with(sign))
        {
            math += command;
            rest = &rest[sign.len()..];
        } else {
            math += &rest[..1];
            rest = &rest[1..];
        }
    }
    math
}

#[test]
fn every_kind_of_sign_is_set() {
    assert_eq!(math("-1/2^^*3"), r"{-}\frac{1}{2}{\Uparrow}{\ast}3");
    assert_eq!(
        math("{v[2],^<3>|"),
        r"\{{\downarrow}^{[2]},\allowbreak {\uparrow}^{3}\mathrel{\vert}"
    );
    assert_eq!(math("+-(Tiny(1/..."), r"{\pm}(\mathrm{Tiny}(\frac{1}{}\ldots");
}
