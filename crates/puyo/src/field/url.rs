//! The URLs of two families of online simulators. Their codes are known from other programs that
//! write them, and are not confirmed by the sites.

use hissho_text as text;
use hissho_text::{InputError, counted};

use super::plain::{Field, NUISANCE, REAL_HEIGHT, REAL_WIDTH};
use crate::game::Color;

/// What a URL holds.
pub(crate) struct Record {
    pub(crate) field: Field,
    pub(crate) moves: Vec<Move>,
    /// The code of a puzzle's goal.
    pub(crate) goal: Option<String>,
}

/// The column and colour of each puyo of one turn, in the order in which they land.
type Landings = Vec<(usize, Color)>;

/// Two characters of a URL's moves.
pub(crate) enum Move {
    /// A pair, its axis first, and where it lands.
    Placed([Color; 2], Landings),
    /// A pair that has no place yet, if its code is that of two colours.
    Unplaced(Option<[Color; 2]>),
    /// The number of nuisance puyos that drop into each column.
    Nuisance([u8; REAL_WIDTH]),
}

pub(crate) fn nuisance_landings(counts: [u8; REAL_WIDTH]) -> Landings {
    let column = |x: usize| std::iter::repeat_n((x, NUISANCE), counts[x].into());
    (0..REAL_WIDTH).flat_map(column).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Site {
    Puyop,
    Ips,
}

const HOSTS: [(&str, Site); 3] =
    [("puyop.com", Site::Puyop), ("ips.karou.jp", Site::Ips), ("ishikawapuyo.net", Site::Ips)];
const MOST_MOVES: usize = 10_000;
pub(crate) const COLORS: &[u8; 5] = b"RGBYP";
/// The sites' digits in base 64, but for the last two.
const DIGITS: &str = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub(crate) const NUISANCE_AXIS: usize = 5;
pub(crate) const NOT_PLACED: usize = 1;

/// The digits of `ips.karou.jp` and `ishikawapuyo.net`, from 0.
pub(crate) fn ips_digits() -> impl Iterator<Item = char> {
    DIGITS.chars().chain(['.', '-'])
}

struct Reader<'a> {
    url: &'a str,
    site: Site,
}

/// Reads a URL; `None` if the text is not one.
pub(crate) fn read(typed: &str) -> Result<Option<Record>, InputError> {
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
    let mut parts = code.ok_or_else(fault)?.split('_');
    let reader = Reader { url: &url, site };
    let field = reader.field(parts.next().unwrap_or_default())?;
    let moves = reader.moves(parts.next().unwrap_or_default())?;
    let goal = parts.find(|part| !part.is_empty()).map(String::from);
    Ok(Some(Record { field, moves, goal }))
}

impl Record {
    /// What falls on the field, turn by turn, until a pair has no place.
    pub(super) fn turns(&self) -> impl Iterator<Item = Landings> {
        self.moves.iter().map_while(|next| match next {
            Move::Placed(_, landings) => Some(landings.clone()),
            Move::Nuisance(counts) => Some(nuisance_landings(*counts)),
            Move::Unplaced(_) => None,
        })
    }

    /// What the URL has beside those turns.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let first = self.turns().count() + 1;
        match self.moves.len().checked_sub(first) {
            None => {}
            Some(0) => notes.push(format!(
                "the pair of move {first} has no place in the URL, so it was not played"
            )),
            Some(later) => notes.push(format!(
                "the pair of move {first} has no place in the URL, so it and {} were not played",
                counted(later, "later move", "later moves")
            )),
        }
        if let Some(goal) = &self.goal {
            notes.push(format!("the puzzle's goal, `{goal:.20}` in the URL, was not tested"));
        }
        notes
    }
}

impl Reader<'_> {
    fn fault(&self, part: &str, message: &str) -> InputError {
        InputError::new(message).at_part(self.url, part)
    }

    /// Each character's value in base 64.
    fn numbers(&self, code: &str) -> Result<Vec<usize>, InputError> {
        let last = if self.site == Site::Puyop { "[]" } else { ".-" };
        let alphabet = || DIGITS.chars().chain(last.chars());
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

    fn moves(&self, code: &str) -> Result<Vec<Move>, InputError> {
        if code.len() > 2 * MOST_MOVES {
            return Err(InputError::new("a URL is limited to 10,000 moves"));
        }
        let mut moves = Vec::new();
        for (index, numbers) in self.numbers(code)?.chunks(2).enumerate() {
            let read = match (self.site, numbers) {
                (Site::Puyop, &[low, high]) => puyop_move(low + 64 * high),
                (Site::Ips, &[what, place]) => ips_move(what, place),
                _ => None,
            };
            let part = &code[2 * index..][..numbers.len()];
            moves.push(read.ok_or_else(|| self.fault(part, "this is no placement of a pair"))?);
        }
        Ok(moves)
    }
}

/// `number` is `5 × axis + child + 128 × (4 × column + rotation)`, with columns from 1.
fn puyop_move(number: usize) -> Option<Move> {
    let colors = number % 128;
    let pair = pair_of(colors / 5, colors % 5);
    let place = number / 128;
    if place == 0 {
        return Some(Move::Unplaced(pair));
    }
    placed_pair(pair?, (place / 4).checked_sub(1)?, place % 4)
}

/// For a pair, `what` is `2 × (axis + 6 × child)` and `place` is `2 × (column + 6 × rotation)`, or 1
/// for none. An axis of 5 stands for nuisance: `child` is then its full rows, and `place` has a bit
/// for each column that gets one more, the highest for the left. So `a1` drops one on the right.
fn ips_move(what: usize, place: usize) -> Option<Move> {
    let axis = what / 2 % 6;
    let child = what / 12;
    if !what.is_multiple_of(2) {
        None
    } else if axis == NUISANCE_AXIS {
        let extra = |x: usize| place >> (REAL_WIDTH - 1 - x) & 1;
        Some(Move::Nuisance(std::array::from_fn(|x| (child + extra(x)) as u8)))
    } else if place == NOT_PLACED {
        Some(Move::Unplaced(pair_of(axis, child)))
    } else if place.is_multiple_of(2) {
        placed_pair(pair_of(axis, child)?, place / 2 % 6, place / 12)
    } else {
        None
    }
}

fn pair_of(axis: usize, child: usize) -> Option<[Color; 2]> {
    Some([COLORS.get(axis)? - b'A', COLORS.get(child)? - b'A'])
}

/// Rotations 0 to 3 put the child above the axis, on its right, below it and on its left.
fn placed_pair(pair: [Color; 2], column: usize, rotation: usize) -> Option<Move> {
    let child_column = match rotation {
        0 | 2 => column,
        1 => column + 1,
        3 => column.checked_sub(1)?,
        _ => return None,
    };
    if column.max(child_column) >= REAL_WIDTH {
        return None;
    }
    let axis = (column, pair[0]);
    let child = (child_column, pair[1]);
    Some(Move::Placed(pair, if rotation == 2 { vec![child, axis] } else { vec![axis, child] }))
}

#[cfg(test)]
mod tests {
    use hissho_job::Job;

    use crate::field::chain::simulate;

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

    #[test]
    fn nuisance_drops_and_what_is_not_played_has_a_note() {
        let cases: [(&str, u64, &str, &[&str]); 6] = [
            // Two red pairs in column 1, with one nuisance puyo in column 6 between them.
            ("ps.html?_00a100", 1, ".....#", &[]),
            // A full row, and one more in columns 1 and 5.
            ("ps.html?_my", 0, "#...#.|######", &[]),
            // Nuisance on the first pair keeps the second from it.
            ("ps.html?_00aw00", 0, "R.....|R.....|#.....|R.....|R.....", &[]),
            ("ps.html?1_01", 0, ".....R", &["pair of move 1"]),
            (
                "ps.html?_000100",
                0,
                "R.....|R.....",
                &["move 2 has no place in the URL, so it and 1 later move"],
            ),
            ("pn.html?1_0101__u03", 0, ".....R", &["pair of move 1", "goal, `u03`"]),
        ];
        for (page, length, settled, notes) in cases {
            let url = format!("https://ishikawapuyo.net/simu/{page}");
            let chain = simulate(&url, false, &Job::default()).unwrap();
            assert_eq!((chain.chain, chain.settled.as_str()), (length, settled), "{page}");
            assert_eq!(chain.notes.len(), notes.len(), "{page}");
            for (note, part) in chain.notes.iter().zip(notes) {
                assert!(note.contains(part), "{page}: {note}");
            }
        }
    }

    proptest::proptest! {
        /// Nearly every code of arbitrary symbols is refused, so half have only digits that are cells.
        #[test]
        fn no_code_gives_more_than_a_real_field(
            site in "puyop.com/s/|ips.karou.jp/\\?",
            code in "[=~]?([0-6]{0,90}|[0-9a-zA-Z.é_]{0,90})",
        ) {
            if let Ok(chain) = simulate(&(site + &code), false, &Job::default()) {
                assert!(chain.settled.len() < 7 * 13);
            }
        }
    }
}
