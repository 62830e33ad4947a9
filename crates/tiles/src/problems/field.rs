//! Turning Tiles on a few tiles, however far apart they lie.

use hissho_partizan::Board;
use hissho_text::InputError;
use hissho_values::Player;
use smallvec::SmallVec;

use crate::letters::{self, Letters, Neighbors, Place, TOKEN, tile_of};

/// A bit for each tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    unturned: u128,
    tokens: u128,
}

#[derive(Clone, Copy)]
pub(super) struct Slide {
    from: u8,
    to: u8,
    pub(super) next: State,
}

/// The tiles of a position.
pub(super) struct Field {
    places: Vec<Place>,
    neighbors: Neighbors,
    /// For each player, the tiles that they may enter.
    open: [u128; 2],
    pub(super) start: State,
}

impl Field {
    /// Reads a position of at most 128 tiles.
    pub(super) fn parse(position: &str) -> Result<Self, InputError> {
        let letters = Letters::of(&Board::parse("tiles", position)?);
        match letters.tiles().count() {
            ..=128 => Ok(Self::new(&letters)),
            count => Err(InputError::new(format!("a problem has at most 128 tiles, not {count}"))),
        }
    }

    pub(super) fn new(letters: &Letters) -> Self {
        let (places, tiles): (Vec<Place>, Vec<u8>) = letters.tiles().unzip();
        let those = |wanted: &[u8]| {
            (0..).zip(&tiles).map(|(bit, tile)| u128::from(wanted.contains(tile)) << bit).sum()
        };
        let open: [u128; 2] = Player::BOTH.map(|player| those(&[tile_of(player), b'G']));
        let start = State { unturned: open[0] | open[1], tokens: those(&[TOKEN]) };
        Self { neighbors: letters::neighbors(&places), places, open, start }
    }

    pub(super) fn slides(&self, state: State, player: Player) -> SmallVec<[Slide; 24]> {
        let mut slides = SmallVec::new();
        let mut tokens = state.tokens;
        let open = state.unturned & self.open[player];
        while tokens != 0 {
            let from = tokens.trailing_zeros() as u8;
            tokens &= tokens - 1;
            for direction in 0..4 {
                let mut at = from;
                let mut unturned = state.unturned;
                while let Some(to) =
                    self.neighbors[usize::from(at)][direction].filter(|to| open >> to & 1 == 1)
                {
                    at = to;
                    unturned ^= 1 << to;
                    slides.push(Slide {
                        from,
                        to,
                        next: State { unturned, tokens: state.tokens ^ 1 << from ^ 1 << to },
                    });
                }
            }
        }
        slides
    }

    pub(super) fn ends(&self, slide: &Slide) -> [Place; 2] {
        [slide.from, slide.to].map(|tile| self.places[usize::from(tile)])
    }

    /// The names of the legal moves.
    pub(super) fn moves(&self, player: Player) -> Vec<String> {
        self.slides(self.start, player).iter().map(|slide| move_name(self.ends(slide))).collect()
    }
}

pub(super) fn move_name(ends: [Place; 2]) -> String {
    ends.map(letters::name).join("-")
}
