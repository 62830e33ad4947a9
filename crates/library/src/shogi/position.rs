//! Positions and moves.

use std::fmt;
use std::hash::{Hash, Hasher};

use hissho_shogi::{Record, Side};

use super::variant::Variant;
use crate::error::{Error, Result};

/// A legal position of a variant. It is displayed as SFEN.
///
/// ```
/// let variant = hissho::shogi::Variant::load("minishogi")?;
/// let start = variant.start();
/// assert_eq!(start.moves().len(), 14);
///
/// let played = start.parse_move("5d5c")?;
/// assert_eq!(played.after(), &variant.position("startpos moves 5d5c")?);
/// assert_eq!(played.after().turn(), hissho::shogi::Side::Gote);
/// # Ok::<(), hissho::Error>(())
/// ```
#[derive(Clone)]
pub struct Position {
    pub(crate) variant: Variant,
    pub(crate) inner: hissho_shogi::Position,
}

/// A legal move in a [`Position`]. It is displayed in USI notation, as in `3d3c` or `G*2c`.
/// A piece promotes in `3b3a+`, turns back in `3b3a-`, and is dropped promoted in `+P*2c`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    usi: String,
    after: Position,
}

impl Variant {
    /// The position in which play begins.
    pub fn start(&self) -> Position {
        Position { variant: self.clone(), inner: *self.rules().start() }
    }

    /// Reads an SFEN, Fairy-Stockfish's FEN or `startpos`, which may go on with `moves ...`. It also
    /// reads a record in KIF, BOD or CSA, or moves alone, and gives the position at their end.
    pub fn position(&self, sfen: &str) -> Result<Position> {
        let inner = hissho_shogi::Position::parse(self.rules(), sfen)?;
        Ok(Position { variant: self.clone(), inner })
    }
}

impl Position {
    /// The player to move.
    pub fn turn(&self) -> Side {
        self.inner.turn()
    }

    /// Every legal move; none once the game is over.
    pub fn moves(&self) -> Vec<Move> {
        let rules = self.variant.rules();
        let mut moves = Vec::new();
        for (played, inner) in self.inner.moves(rules) {
            let after = Self { variant: self.variant.clone(), inner };
            moves.push(Move { usi: played.usi(rules), after });
        }
        moves
    }

    /// The legal move with this USI name, in which letter case, spaces and `-` do not matter.
    pub fn parse_move(&self, usi: &str) -> Result<Move> {
        let typed = hissho_text::to_narrow(usi).replace([' ', '-'], "");
        let rules = self.variant.rules();
        let found = self.inner.move_named(rules, &typed).map(|(played, inner)| Move {
            usi: played.usi(rules),
            after: Self { variant: self.variant.clone(), inner },
        });
        found.ok_or_else(|| {
            // A dropped piece is written as a capital.
            let (piece, square) = usi.split_at(usi.find('*').unwrap_or(0));
            Error::input(format!("`{}{square}` is not a legal move", piece.to_uppercase()))
        })
    }

    /// The position and a line of moves from it, as KIF. The moves are in USI notation.
    ///
    /// ```
    /// let variant = hissho::shogi::Variant::load("minishogi")?;
    /// let kif = variant.start().kif(&["5d5c"])?;
    /// assert!(kif.ends_with("1 ５三歩(54)\n"));
    /// assert_eq!(variant.position(&kif)?, variant.position("startpos moves 5d5c")?);
    /// # Ok::<(), hissho::Error>(())
    /// ```
    pub fn kif(&self, line: &[impl AsRef<str>]) -> Result<String> {
        let rules = self.variant.rules();
        if self.inner.has_lost_king() {
            return Err(Error::input("the king has been taken, so no record can begin here"));
        }
        let mut record = Record::starting_at(self.inner);
        for usi in line.iter().map(AsRef::as_ref) {
            let found = record.end().move_named(rules, usi);
            let (played, next) =
                found.ok_or_else(|| Error::input(format!("`{usi}` is not a legal move")))?;
            record.push(played, next);
        }
        Ok(record.kif(rules, &[]))
    }

    /// The board and the hands for a terminal, with the pieces as letters or in kanji.
    pub fn diagram(&self, kanji: bool) -> String {
        self.inner.diagram(self.variant.rules(), kanji)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.inner.sfen(self.variant.rules()))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner && self.variant == other.variant
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_string().hash(state);
    }
}

impl Move {
    /// The position that it leads to.
    pub fn after(&self) -> &Position {
        &self.after
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.usi)
    }
}
