//! A number, arrows and a star written as one token, as in `-1/2^3*2`. Whatever is printed must
//! read back as the same value, even where CGSuite would see a product or a power.

use hissho_job::Stop;
use hissho_text::{Fault, InputError};
use num_rational::Ratio;

use super::scanner::Scanner;
use crate::dyadic::OUT_OF_RANGE;
use crate::simple::TOO_MANY_UPS;

#[derive(Clone, Copy, Default)]
pub(super) struct Literal {
    pub(super) number: Ratio<i128>,
    pub(super) arrows: Option<Arrows>,
    pub(super) star: i128,
}

#[derive(Clone, Copy)]
pub(super) enum Arrows {
    /// A number of ups; downs if it is negative.
    Count(i128),
    /// `^<k>` or `^[k]`, and the same downwards.
    Power { power: u64, summed: bool, down: bool },
}

fn is_down(symbol: char) -> bool {
    symbol.eq_ignore_ascii_case(&'v')
}

/// Whether a word such as `vv` or `v3` is arrows and not a name.
fn downs_follow(mut scanner: Scanner<'_>) -> bool {
    let word = scanner.word();
    word.starts_with(is_down)
        && word.trim_start_matches(is_down).bytes().all(|digit| digit.is_ascii_digit())
}

pub(super) fn starts_literal(scanner: Scanner<'_>) -> bool {
    ["", "-", ".", "-."].iter().any(|prefix| scanner.digit_after(prefix))
        || scanner.rest().starts_with(['^', '*'])
        || downs_follow(scanner)
}

/// Whether what follows can only be the start of a value.
fn operand_follows(mut scanner: Scanner<'_>) -> bool {
    scanner.skip().peek().is_some_and(|next| next.is_alphanumeric() || "({^*'_".contains(next))
}

fn integer<T: std::str::FromStr>(digits: &str, too_large: Stop) -> Result<T, Stop> {
    digits.parse().map_err(|_| too_large)
}

/// `whole_only` leaves a `/` unread, for a number that is itself a divisor or an exponent.
pub(super) fn read(
    scanner: &mut Scanner<'_>,
    whole_only: bool,
    notes: &mut Vec<String>,
) -> Result<Literal, Fault> {
    let start = scanner.at;
    let mut literal = Literal::default();
    let has_number = !scanner.rest().starts_with(['^', '*', 'v', 'V']);
    if has_number {
        literal.number = number(scanner, whole_only)?;
        if is_operator(*scanner, start, literal.number)? {
            return Ok(literal);
        }
    }
    let number_end = scanner.at;
    literal.arrows = arrows(scanner)?;
    if !scanner.rest().starts_with("*(") && scanner.eat("*") {
        literal.star =
            if scanner.digit_after("") { integer(scanner.digits(), TOO_MANY_UPS)? } else { 1 };
    }
    let number = &scanner.text[start..number_end];
    let tail = &scanner.text[number_end..scanner.at];
    let sign_follows = { *scanner }.skip().rest().starts_with(['+', '-']);
    let has_count = tail.len() > 1 && tail.as_bytes()[1].is_ascii_digit();
    if has_number
        && tail.starts_with(['*', '^'])
        && (has_count || (tail.len() == 1 && sign_follows))
    {
        let (operator, other) =
            if tail.starts_with('*') { ('*', "product") } else { ('^', "power") };
        notes.push(format!("`{number}{tail}` is read as {number} + {tail}; for a {other}, put spaces around `{operator}`"));
    }
    let mut ahead = *scanner;
    if !has_number && !tail.contains('*') && ahead.skip().eat("*") && ahead.skip().digit_after("") {
        notes.push(format!(
            "`{tail} * {0}` is read as a multiple; for {tail} + *{0}, leave out the spaces",
            ahead.digits()
        ));
    }
    Ok(literal)
}

fn number(scanner: &mut Scanner<'_>, whole_only: bool) -> Result<Ratio<i128>, Fault> {
    let start = scanner.at;
    let sign = if scanner.eat("-") { -1 } else { 1 };
    let mut digits = format!("0{}", scanner.digits());
    let mut denominator = 1;
    if scanner.digit_after(".") {
        scanner.eat(".");
        let decimals = scanner.digits().trim_end_matches('0');
        digits += decimals;
        denominator = 10i128.checked_pow(decimals.len().min(99) as u32).ok_or(OUT_OF_RANGE)?;
    } else if scanner.digit_after("/") && !whole_only {
        let mut ahead = *scanner;
        ahead.eat("/");
        let divisor = ahead.digits();
        if !ahead.digit_after(".") {
            denominator = integer(divisor, OUT_OF_RANGE)?;
            *scanner = ahead;
        }
    }
    if denominator == 0 {
        return Err(scanner.fault(start..scanner.at, "division by zero").into());
    }
    Ok(Ratio::new(sign * integer::<i128>(&digits, OUT_OF_RANGE)?, denominator))
}

/// Whether the `*` or `^` straight after a number multiplies it or raises it.
fn is_operator(
    mut scanner: Scanner<'_>,
    start: usize,
    number: Ratio<i128>,
) -> Result<bool, InputError> {
    let written = &scanner.text[start..scanner.at];
    let Some(symbol) = ["*", "^"].into_iter().find(|symbol| scanner.eat(symbol)) else {
        return Ok(false);
    };
    let count = scanner.digits();
    let divided = scanner.digit_after(".") || scanner.digit_after("/");
    let is_ambiguous = match count {
        // A fraction of something that is no number has no meaning, which leaves one reading.
        "" if !number.is_integer()
            && scanner.rest().trim_start_matches(['+', '-']).starts_with(['*', '^', 'v', '{']) =>
        {
            false
        }
        "" => scanner.rest().starts_with(['+', '-']),
        // These are never printed, so nothing speaks for the literal over the product or the power.
        "0" | "1" => !divided,
        "2" if symbol == "^" => !divided,
        _ => {
            symbol == "*"
                && (scanner.rest().starts_with('*') || (written.contains('.') && !divided))
        }
    };
    if is_ambiguous {
        let message = format!(
            "this is ambiguous: `{written}{symbol}{count}` may be one value, or `{symbol}` an operator; add spaces or brackets, as in `({written}{symbol}{count})` or `{written} {symbol} {count}...`"
        );
        return Err(scanner.fault(start..scanner.at + 1, message));
    }
    Ok(match (symbol, count) {
        ("^", "") => !scanner.rest().starts_with(['^', '*']) && operand_follows(scanner),
        (_, "") => operand_follows(scanner),
        _ => divided || scanner.peek().is_some_and(|next| next == '^' || next.is_alphabetic()),
    })
}

fn arrows(scanner: &mut Scanner<'_>) -> Result<Option<Arrows>, Fault> {
    let start = scanner.at;
    let down = downs_follow(*scanner);
    let mut count = scanner
        .take_while(|symbol| if down { is_down(symbol) } else { symbol == '^' })
        .len() as i128;
    if count == 0 {
        return Ok(None);
    }
    for (open, close) in [("<", ">"), ("[", "]")].into_iter().filter(|_| count == 1) {
        let mut ahead = *scanner;
        if !ahead.digit_after(open) {
            continue;
        }
        ahead.eat(open);
        let digits = ahead.digits();
        if ahead.eat(close) {
            *scanner = ahead;
            return Ok(Some(Arrows::Power {
                power: integer(digits, TOO_MANY_UPS)?,
                summed: open == "[",
                down,
            }));
        }
    }
    if scanner.digit_after("") {
        let digits = scanner.digits();
        if count > 1 {
            return Err(scanner
                .fault(start..scanner.at, "only a single arrow may take a count, as in `^3`")
                .into());
        }
        count = integer(digits, TOO_MANY_UPS)?;
    }
    Ok(Some(Arrows::Count(if down { -count } else { count })))
}
