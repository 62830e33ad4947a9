//! The URLs of two families of online simulators. Their codes are known from other programs that
//! write them, and are not confirmed by the sites.

use hissho_text as text;
use hissho_text::InputError;

use super::{Field, NUISANCE, REAL_HEIGHT, REAL_WIDTH};
use crate::game::Color;

type Landings = [(usize, Color); 2];

#[derive(Clone, Copy, PartialEq)]
enum Site {
    Puyop,
    Ips,
}

const HOSTS: [(&str, Site); 3] =
    [("puyop.com", Site::Puyop), ("ips.karou.jp", Site::Ips), ("ishikawapuyo.net", Site::Ips)];
const COLORS: &[u8; 5] = b"RGBYP";

struct Reader<'a> {
    url: &'a str,
    site: Site,
}

/// The field and the pairs that are then placed; `None` if the text is no URL.
pub(super) fn read(typed: &str) -> Result<Option<(Field, Vec<Landings>)>, InputError> {
    let url =
        text::to_narrow(typed).trim().replace("%5B", "[").replace("%5D", "]").replace("%7E", "~");
    let lower = url.to_ascii_lowercase();
    let address = lower.split_once("://").map_or(&lower[..], |(_, address)| address);
    let address = address.strip_prefix("www.").unwrap_or(address);
    let Some(&(host, site)) = HOSTS.iter().find(|(host, _)| address.starts_with(host)) else {
        let hosts = HOSTS.map(|(host, _)| host).join(", ");
        let unknown = InputError::new(format!("only the URLs of {hosts} can be read"));
        return if lower.contains("://") { Err(unknown) } else { Ok(None) };
    };
    let path = &url[url.len() - address.len() + host.len()..];
    let (code, expected) = match site {
        Site::Puyop => {
            (path.strip_prefix("/s/").and_then(|code| code.split(['?', '#']).next()), "/s/FIELD")
        }
        Site::Ips => (
            path.split_once('?').and_then(|(_, code)| code.split('#').next()),
            "/simu/pe.html?FIELD",
        ),
    };
    let fault = || InputError::new(format!("this URL holds no field: expected {host}{expected}"));
    // A puzzle's goal follows the moves.
    let mut parts = code.ok_or_else(fault)?.split('_');
    let reader = Reader { url: &url, site };
    let field = reader.field(parts.next().unwrap_or_default())?;
    Ok(Some((field, reader.moves(parts.next().unwrap_or_default())?)))
}

impl Reader<'_> {
    fn fault(&self, part: &str, message: &str) -> InputError {
        InputError::new(message).at_part(self.url, part)
    }

    /// Each character's value in base 64.
    fn numbers(&self, code: &str) -> Result<Vec<usize>, InputError> {
        let last = if self.site == Site::Puyop { "[]" } else { ".-" };
        let alphabet = || ('0'..='9').chain('a'..='z').chain('A'..='Z').chain(last.chars());
        let number = |part: &str| {
            let number = alphabet().position(|symbol| part.starts_with(symbol));
            number.ok_or_else(|| self.fault(part, "this character is no part of the site's code"))
        };
        code.split_inclusive(|_| true).map(number).collect()
    }

    fn field(&self, code: &str) -> Result<Field, InputError> {
        let cells = match (self.site, code.split_at_checked(1)) {
            (Site::Puyop, Some(("=", digits))) => self.numbers(digits)?,
            (Site::Ips, Some(("~", rows))) => {
                let mut cells = Vec::new();
                for row in rows.split_terminator('.') {
                    cells.extend(self.numbers(row)?);
                    cells.resize(
                        (cells.len() + usize::from(row.is_empty())).next_multiple_of(REAL_WIDTH),
                        0,
                    );
                }
                cells
            }
            _ => self.numbers(code)?.into_iter().flat_map(|two| [two / 8, two % 8]).collect(),
        };
        if cells.len() > REAL_WIDTH * REAL_HEIGHT {
            return Err(self.fault(code, "this is more than the 6 by 13 cells of a field"));
        }
        let mut field = Field { is_real: true, ..Field::empty(REAL_WIDTH) };
        for (cell, x) in cells.into_iter().rev().zip((0..REAL_WIDTH).rev().cycle()) {
            field.columns[x].extend(match cell {
                0 => None,
                1..=5 => Some(COLORS[cell - 1] - b'A'),
                6 => Some(NUISANCE),
                _ => {
                    return Err(self.fault(
                        code,
                        "this field has a cell that is neither a colour nor nuisance",
                    ));
                }
            });
        }
        Ok(field)
    }

    /// They end at the first pair that is not placed.
    fn moves(&self, code: &str) -> Result<Vec<Landings>, InputError> {
        const NOT_PLACED: usize = 1;
        let mut moves = Vec::new();
        for (index, numbers) in self.numbers(code)?.chunks(2).enumerate() {
            let landings = match (self.site, numbers) {
                (Site::Puyop, &[low, high]) => {
                    let (colors, place) = ((low + 64 * high) % 128, high / 2);
                    if place == 0 {
                        break;
                    }
                    landings([colors / 5, colors % 5], (place / 4).wrapping_sub(1), place % 4)
                }
                (Site::Ips, &[_, NOT_PLACED]) => break,
                (Site::Ips, &[colors, place]) if (colors | place) % 2 == 0 => {
                    landings([colors / 2 % 6, colors / 12], place / 2 % 6, place / 12)
                }
                _ => None,
            };
            let part = &code[2 * index..][..numbers.len()];
            moves.push(landings.ok_or_else(|| self.fault(part, "this is no placement of a pair"))?);
        }
        Ok(moves)
    }
}

/// Turns 0 to 3 put the child above the axis, on its right, below it and on its left.
fn landings([axis, child]: [usize; 2], column: usize, turn: usize) -> Option<Landings> {
    let puyo =
        |x: usize, color: usize| Some((x, COLORS.get(color)? - b'A')).filter(|_| x < REAL_WIDTH);
    let axis = puyo(column, axis)?;
    let child = puyo(column.checked_add_signed(*[0, 1, 0, -1].get(turn)?)?, child)?;
    Some(if turn == 2 { [child, axis] } else { [axis, child] })
}

#[cfg(test)]
mod tests {
    use hissho_job::Job;

    use crate::field::simulate;

    #[test]
    fn urls_are_read_or_refused() {
        let stairs = "BRG...|BBRG..|RRGG..";
        let cases = [
            ("https://www.puyop.com/s/pg0ra09i0", Ok(stairs)),
            (" PUYOP.com/s/=312000331200112200\n", Ok(stairs)),
            ("http://ips.karou.jp/simu/pe.html?pg0ra09i0", Ok(stairs)),
            ("https://ishikawapuyo.net/simu/pn.html?~312.3312.1122_01__u03", Ok(stairs)),
            ("https://www.puyop.com/s/M", Ok("....#.")),
            // Red with green on its right from column 1, then blue with yellow below it in column 6.
            ("https://www.puyop.com/s/_1adQ", Ok(".....B|RG...Y")),
            ("https://ips.karou.jp/simu/ps.html?_ccEy", Ok(".....B|RG...Y")),
            ("https://www.puyop.com/s/_0808", Ok("......")),
            ("https://www.puyop.com/s/7", Err("neither a colour")),
            ("https://www.puyop.com/s/pé", Err("no part")),
            ("https://www.puyop.com/s/_0e", Err("no placement")),
            ("https://www.puyop.com/s/_1", Err("no placement")),
            ("https://www.puyop.com/", Err("holds no field")),
            ("https://example.org/s/pg", Err("only the URLs")),
        ];
        for (url, expected) in cases {
            match (simulate(url, false, &Job::default()), expected) {
                (Ok(chain), Ok(settled)) => assert_eq!(chain.settled, settled, "{url}"),
                (Err(fault), Err(reason)) => {
                    assert!(fault.to_string().contains(reason), "{url}: {fault}")
                }
                (found, _) => panic!("{url}: {found:?}"),
            }
        }
    }

    proptest::proptest! {
        #[test]
        fn no_code_gives_more_than_a_real_field(site in "puyop.com/s/|ips.karou.jp/\\?", code in "[=~]?[0-9a-zA-Z.é_]{0,90}") {
            if let Ok(chain) = simulate(&(site + &code), false, &Job::default()) {
                assert!(chain.settled.len() < 7 * 13);
            }
        }
    }
}
