use std::cmp::Reverse;

use arrayvec::ArrayVec;
use hissho_text::InputError;

pub(crate) const MAX_WIDTH: usize = 16;
pub(crate) const MAX_COLORS: usize = 26;
pub(crate) const MAX_LOOKAHEAD: usize = 6;

/// A colour's number, from 0.
pub(crate) type Color = u8;

/// Two puyos, the lower colour first.
pub(crate) type Pair = [Color; 2];

/// The pairs that are known but not yet placed, the next to fall first.
pub(crate) type Queue = ArrayVec<Pair, { MAX_LOOKAHEAD + 1 }>;

pub(crate) fn pair(one: Color, other: Color) -> Pair {
    [one.min(other), one.max(other)]
}

pub(crate) fn letter(color: Color) -> char {
    char::from(b'A' + color)
}

/// `AB,CD`, or `-` for none.
pub(crate) fn write_pairs(pairs: &[Pair], text: &mut String) {
    if pairs.is_empty() {
        text.push('-');
    }
    for (index, pair) in pairs.iter().enumerate() {
        if index > 0 {
            text.push(',');
        }
        text.extend(pair.map(letter));
    }
}

/// Within each pair, puts first the colour that the queue holds sooner and more often. Colours that
/// tie can be exchanged, so naming them in this order does not depend on their old names.
pub(crate) fn in_naming_order(queue: &[Pair]) -> Queue {
    let signature = |color: Color| {
        queue.iter().fold(0, |sum, pair| {
            sum * 3 + u32::from(pair[0] == color) + u32::from(pair[1] == color)
        })
    };
    let ordered = |&(mut pair): &Pair| {
        pair.sort_unstable_by_key(|&color| Reverse(signature(color)));
        pair
    };
    queue.iter().map(ordered).collect()
}

/// Two letters, in the order given.
pub(crate) fn read_pair(word: &str) -> Option<Pair> {
    let letters: [u8; 2] = word.as_bytes().try_into().ok()?;
    letters
        .iter()
        .all(u8::is_ascii_alphabetic)
        .then(|| letters.map(|one| one.to_ascii_uppercase() - b'A'))
}

/// The rules of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    pub(crate) width: usize,
    pub(crate) colors: u8,
    pub(crate) lookahead: usize,
    pub(crate) doubles: bool,
}

pub(crate) fn within(
    name: &str,
    value: u32,
    least: usize,
    most: usize,
) -> Result<usize, InputError> {
    if (least..=most).contains(&(value as usize)) {
        Ok(value as usize)
    } else {
        Err(InputError::new(format!("{name} must be from {least} to {most}, not {value}")))
    }
}

impl Game {
    /// A game without lookahead, in which pairs of one colour may be dealt.
    pub fn new(width: u32, colors: u32) -> Result<Self, InputError> {
        let width = within("the width", width, 1, MAX_WIDTH)?;
        Ok(Self {
            width,
            colors: within("the number of colours", colors, 1, MAX_COLORS)? as u8,
            lookahead: 0,
            doubles: true,
        })
    }

    /// The player sees this many pairs beyond the falling one.
    pub fn with_lookahead(self, pairs: u32) -> Result<Self, InputError> {
        Ok(Self { lookahead: within("the lookahead", pairs, 0, MAX_LOOKAHEAD)?, ..self })
    }

    /// Pairs of one colour are never dealt.
    pub fn without_doubles(self) -> Result<Self, InputError> {
        within("without doubles, the number of colours", self.colors.into(), 2, MAX_COLORS)?;
        Ok(Self { doubles: false, ..self })
    }

    /// Every pair that may be dealt, in dictionary order.
    pub(crate) fn pairs(self) -> Vec<Pair> {
        let partners =
            |low: Color| (low + u8::from(!self.doubles)..self.colors).map(move |high| [low, high]);
        (0..self.colors).flat_map(partners).collect()
    }

    /// The number of columns.
    pub fn width(self) -> u32 {
        self.width as u32
    }

    /// The number of colours.
    pub fn colors(self) -> u32 {
        self.colors.into()
    }

    /// The pairs seen beyond the falling one.
    pub fn lookahead(self) -> u32 {
        self.lookahead as u32
    }

    pub(crate) fn placements(self, pair: Pair) -> impl Iterator<Item = u16> {
        placements(self.width, pair)
    }
}

/// Placement `4c` puts the pair upright in column `c` and `4c + 2` lays it across `c` and `c + 1`,
/// its first colour below or on the left. An odd placement turns the pair round.
pub(crate) fn placements(width: usize, pair: Pair) -> impl Iterator<Item = u16> {
    (0..4 * width as u16 - 2).step_by(if pair[0] == pair[1] { 2 } else { 1 })
}

/// The column and colour of each puyo of a placement, in the order in which they land.
pub(crate) fn landings(pair: Pair, placement: u16) -> [(usize, Color); 2] {
    let column = usize::from(placement / 4);
    let turned = usize::from(placement % 2);
    [(column, pair[turned]), (column + usize::from(placement % 4 / 2), pair[1 - turned])]
}
