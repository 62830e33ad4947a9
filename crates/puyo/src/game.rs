use arrayvec::ArrayVec;
use hissho_job::InputError;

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

/// The rules of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    pub(crate) width: usize,
    pub(crate) colors: u8,
    pub(crate) lookahead: usize,
    pub(crate) doubles: bool,
}

impl Game {
    /// `doubles` lets the adversary deal pairs of one colour.
    pub fn new(width: u32, colors: u32, lookahead: u32, doubles: bool) -> Result<Self, InputError> {
        let within = |name: &str, value: u32, least: usize, most: usize| {
            let fault = || InputError::new(format!("{name} must be from {least} to {most}, not {value}"));
            Some(value as usize).filter(|value| (least..=most).contains(value)).ok_or_else(fault)
        };
        let colors_name = if doubles { "the number of colors" } else { "without doubles, the number of colors" };
        Ok(Self {
            width: within("the width", width, 1, MAX_WIDTH)?,
            colors: within(colors_name, colors, if doubles { 1 } else { 2 }, MAX_COLORS)? as u8,
            lookahead: within("the lookahead", lookahead, 0, MAX_LOOKAHEAD)?,
            doubles,
        })
    }

    /// Every pair that may be dealt, in dictionary order.
    pub(crate) fn pairs(self) -> Vec<Pair> {
        let partners = |low: Color| (low + u8::from(!self.doubles)..self.colors).map(move |high| [low, high]);
        (0..self.colors).flat_map(partners).collect()
    }

    /// Placement `4c` puts the pair upright in column `c` and `4c + 2` lays it across `c` and
    /// `c + 1`, its first colour below or on the left. An odd placement turns the pair round.
    pub(crate) fn placements(self, pair: Pair) -> impl Iterator<Item = u16> {
        (0..4 * self.width as u16 - 2).step_by(if pair[0] == pair[1] { 2 } else { 1 })
    }
}

/// The column and colour of each puyo of a placement, in the order in which they land.
pub(crate) fn landings(pair: Pair, placement: u16) -> [(usize, Color); 2] {
    let (column, turned) = (usize::from(placement / 4), usize::from(placement % 2));
    [(column, pair[turned]), (column + usize::from(placement % 4 / 2), pair[1 - turned])]
}
