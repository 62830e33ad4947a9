//! The rulesets in which problems are set. In each, a move is named by two squares, and parts that
//! a blank line sets apart are independent.

use hissho_partizan::{Position, Ruleset};
use hissho_text::InputError;
use hissho_values::Player;

use super::random::Random;
use crate::letters::{self, BLACK, Letters, Place, TOKEN};

/// A free square of Domineering or Cram among [`Letters`], where `.` is always a blank.
const FREE: u8 = b'F';

/// A ruleset in which problems are set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    /// Turning Tiles.
    Tiles,
    /// Domineering.
    Domineering,
    /// Cram.
    Cram,
    /// Clobber.
    Clobber,
}

impl Game {
    const ALL: [Self; 4] = [Self::Tiles, Self::Domineering, Self::Cram, Self::Clobber];

    /// The game with this ruleset's name.
    pub fn named(typed: &str) -> Result<Self, InputError> {
        let name = Ruleset::named(typed)?.name();
        Self::ALL.into_iter().find(|game| game.name() == name).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            InputError::new(format!("problems are set in {names}, but not in {name}"))
        })
    }

    /// Its ruleset's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tiles => "tiles",
            Self::Domineering => "domineering",
            Self::Cram => "cram",
            Self::Clobber => "clobber",
        }
    }

    /// Whether a move covers its two squares, which may then be named in either order.
    pub(super) fn places_dominoes(self) -> bool {
        matches!(self, Self::Domineering | Self::Cram)
    }

    /// The fewest squares of a large part.
    pub(super) fn large_part(self) -> usize {
        match self {
            Self::Tiles => 20,
            Self::Domineering | Self::Cram => 16,
            Self::Clobber => 8,
        }
    }

    /// A first guess at the squares of one board that takes a search so much effort.
    pub(super) fn connected_squares(self, effort: u32) -> usize {
        let tenths_for_each_doubling = match self {
            Self::Tiles => 19,
            Self::Domineering => 21,
            Self::Cram => 17,
            Self::Clobber => 11,
        };
        (tenths_for_each_doubling * effort.max(1).ilog2() as usize / 10).max(12)
    }

    /// A connected board of so many squares, of which `tokens` have one in Turning Tiles.
    pub(super) fn random_board(
        self,
        squares: usize,
        tokens: usize,
        random: &mut Random,
    ) -> Letters {
        let letters: &[u8] = match self {
            Self::Tiles => b"LLRRG",
            Self::Domineering | Self::Cram => &[FREE],
            Self::Clobber => b"xo",
        };
        let first = *random.pick(letters);
        let mut placed = random_region(squares, first, letters, random);
        if self == Self::Tiles {
            random.shuffle(&mut placed);
            for (_, letter) in &mut placed[..tokens] {
                *letter = TOKEN;
            }
        }
        Letters::around(&placed)
    }

    /// A board as its ruleset writes it.
    pub(super) fn text(self, board: &Letters) -> String {
        let text = board.to_string();
        if self.places_dominoes() {
            text.replace(char::from(BLACK), "#").replace(char::from(FREE), ".")
        } else {
            text
        }
    }

    pub(super) fn position(self, board: &Letters) -> Position {
        Position::parse(self.name(), &self.text(board)).expect("every letter is the ruleset's")
    }

    /// What `player` is and does, to follow "You are Left and".
    pub(super) fn role(self, player: Player) -> &'static str {
        match (self, player) {
            (Self::Tiles, Player::Left) => "may use blue and green tiles",
            (Self::Tiles, Player::Right) => "may use red and green tiles",
            (Self::Domineering, Player::Left) => "place dominoes vertically",
            (Self::Domineering, Player::Right) => "place dominoes horizontally",
            (Self::Cram, _) => "may place a domino either way",
            (Self::Clobber, Player::Left) => "have the stones marked x",
            (Self::Clobber, Player::Right) => "have the stones marked o",
        }
    }
}

/// So many connected squares, grown from one that holds `first`. Each of the others holds one of
/// `choices`.
pub(super) fn random_region(
    squares: usize,
    first: u8,
    choices: &[u8],
    random: &mut Random,
) -> Vec<(Place, u8)> {
    // The first square is so far from the edges that no step leaves the board.
    let mut placed = vec![([squares; 2], first)];
    while placed.len() < squares {
        let place = letters::step(random.pick(&placed).0, random.below(4));
        if placed.iter().all(|&(other, _)| other != place) {
            placed.push((place, *random.pick(choices)));
        }
    }
    placed
}
