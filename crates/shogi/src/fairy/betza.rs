//! Betza's notation for how a piece moves, as far as it describes steps and slides.
//!
//! A capital letter is a leap in all its directions, and is repeated until blocked if the letter is
//! doubled. Small letters before it keep only some directions. So a gold is `WfF`: one square along a
//! file or rank, or one diagonally forward.

use crate::reach::Movement;

/// The long and the short leg of each leap that a capital letter stands for, and whether they slide.
fn leaps(letter: char) -> Option<(&'static [[i8; 2]], bool)> {
    Some(match letter {
        'W' => (&[[1, 0]], false),
        'F' => (&[[1, 1]], false),
        'K' => (&[[1, 0], [1, 1]], false),
        'D' => (&[[2, 0]], false),
        'N' => (&[[2, 1]], false),
        'A' => (&[[2, 2]], false),
        'H' => (&[[3, 0]], false),
        'C' | 'L' => (&[[3, 1]], false),
        'Z' | 'J' => (&[[3, 2]], false),
        'G' => (&[[3, 3]], false),
        'R' => (&[[1, 0]], true),
        'B' => (&[[1, 1]], true),
        'Q' => (&[[1, 0], [1, 1]], true),
        _ => return None,
    })
}

/// A direction's letter, and its offset `[right, forward]`.
type Direction = (char, [i8; 2]);

const VERTICAL: [Direction; 2] = [('f', [0, 1]), ('b', [0, -1])];
const SIDEWAYS: [Direction; 2] = [('r', [1, 0]), ('l', [-1, 0])];

/// Whether the small letter `modifier` covers the direction with the letter `direction`.
fn covers(modifier: char, direction: char) -> bool {
    match modifier {
        'v' => "fb".contains(direction),
        's' => "lr".contains(direction),
        _ => modifier == direction,
    }
}

/// Small letters that pick directions of a leap, by the directions of its two legs.
#[derive(Clone, Copy)]
enum Filter {
    /// As `f`: the long leg goes this way.
    Long(char),
    /// As `fs`: the short leg goes the first way, and the long leg the second.
    Both(char, char),
    /// As `fh`: either leg goes this way.
    Half(char),
}

impl Filter {
    fn keeps(self, long: char, short: char) -> bool {
        match self {
            Self::Long(way) => covers(way, long),
            Self::Both(first, second) => first == short && covers(second, long),
            Self::Half(way) => way == long || way == short,
        }
    }
}

/// `is_straight` says that the leap is along a file or rank, where letters never pair up.
fn filters(modifiers: &str, is_straight: bool) -> Result<Vec<Filter>, String> {
    let is_vertical = |letter: char| "fbv".contains(letter);
    let mut filters = Vec::new();
    let mut letters = modifiers.chars().peekable();
    while let Some(first) = letters.next() {
        if !"fbvlrs".contains(first) {
            return Err(format!("`{first}` is neither a step nor a slide"));
        }
        let pairs_up = |&second: &char| {
            second == first
                || second == 'h'
                || ("fbvlrs".contains(second) && is_vertical(first) != is_vertical(second))
        };
        match letters.next_if(pairs_up).filter(|&second| second != first) {
            None => filters.push(Filter::Long(first)),
            Some(second) if is_straight => filters.extend([first, second].map(Filter::Long)),
            Some(second) if "vs".contains(first) => {
                return Err(format!("`{first}{second}` has no clear meaning"));
            }
            Some('h') => filters.push(Filter::Half(first)),
            Some(second) => filters.push(Filter::Both(first, second)),
        }
    }
    Ok(filters)
}

fn add_offsets(offsets: &mut Vec<[i8; 2]>, [long, short]: [i8; 2], filters: &[Filter]) {
    for (long_ways, short_ways) in [(VERTICAL, SIDEWAYS), (SIDEWAYS, VERTICAL)] {
        for (long_way, along) in long_ways {
            for (short_way, across) in short_ways {
                let offset = [0, 1].map(|axis| long * along[axis] + short * across[axis]);
                let is_kept = filters.is_empty()
                    || filters.iter().any(|filter| filter.keeps(long_way, short_way));
                if is_kept && !offsets.contains(&offset) {
                    offsets.push(offset);
                }
            }
        }
    }
}

pub(super) fn movement(notation: &str) -> Result<Movement, String> {
    let mut movement = Movement::default();
    let mut rest = notation;
    while !rest.is_empty() {
        let capital = rest.find(|letter: char| letter.is_ascii_uppercase());
        let (modifiers, after) =
            rest.split_at(capital.ok_or("it does not end with a capital letter")?);
        let letter = char::from(after.as_bytes()[0]);
        let (legs, mut slides) = leaps(letter).ok_or_else(|| format!("`{letter}` is no leap"))?;
        rest = &after[1..];
        if let Some(after) = rest.strip_prefix([letter, '0']) {
            slides = true;
            rest = after;
        } else if rest.starts_with(|symbol: char| symbol.is_ascii_digit()) {
            return Err("a slide cannot be limited in length".to_owned());
        }
        let filters = filters(modifiers, matches!(legs, [[_, 0]]))?;
        let offsets = if slides { &mut movement.slides } else { &mut movement.steps };
        for &leap in legs {
            add_offsets(offsets, leap, &filters);
        }
    }
    Ok(movement)
}
