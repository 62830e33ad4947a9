use std::path::Path;

use hissho_job::{Job, Reservation};
use hissho_retrograde::numbered::Outcomes;
use hissho_retrograde::{Census, Lanes, Outcome, Table, TableError};

use crate::board::{Piece, Side, Square};
use crate::index::{Index, Reachable, Survey, with_lanes};
use crate::moves::Move;
use crate::position::Position;
use crate::rules::Rules;

pub(crate) const FAMILY: &str = "shogi";

/// An index of any lane width.
trait Lookup: Send + Sync {
    fn outcome(&self, table: &Table, position: &Position) -> Result<Outcome, TableError>;
    fn stored(
        &self,
        table: &Table,
        pieces: &[(Square, u8, bool, bool)],
        held: &[u8],
    ) -> Result<Outcome, TableError>;
    fn load(&self, table: &Table, job: &Job) -> Result<Reservation, TableError>;
    fn survey(&self, table: &Table, job: &Job) -> Result<Survey, TableError>;
    fn reachable(&self, table: &Tablebase, job: &Job) -> Result<Reachable, TableError>;
}

impl<S: Lanes> Lookup for Index<S> {
    fn outcome(&self, table: &Table, position: &Position) -> Result<Outcome, TableError> {
        let (group, lane) = self.locate(position);
        table.outcome(self, group, lane)
    }

    fn load(&self, table: &Table, job: &Job) -> Result<Reservation, TableError> {
        table.load(self, job)
    }

    fn stored(
        &self,
        table: &Table,
        pieces: &[(Square, u8, bool, bool)],
        held: &[u8],
    ) -> Result<Outcome, TableError> {
        let piece = |&(square, kind, promoted, is_sentes): &(Square, u8, bool, bool)| {
            (
                square,
                Piece { side: if is_sentes { Side::Sente } else { Side::Gote }, kind, promoted },
            )
        };
        let (group, lane) =
            self.locate_pieces(pieces.iter().map(piece), |kind| held[usize::from(kind)]);
        table.outcome(self, group, lane)
    }

    fn survey(&self, table: &Table, job: &Job) -> Result<Survey, TableError> {
        Survey::of(self, table, job)
    }

    fn reachable(&self, table: &Tablebase, job: &Job) -> Result<Reachable, TableError> {
        Reachable::count::<S>(table, job)
    }
}

/// The outcome of a position that no table stores: the game is over, or a king can be captured.
pub(crate) fn outcome_outside_table(rules: &Rules, position: &Position) -> Option<Outcome> {
    let takes_king = || rules.win_by_capture && position.in_check(rules, !position.turn());
    position.ending(rules).or_else(|| takes_king().then_some(Outcome::Win(1)))
}

/// A shogi table file, open for probing.
pub struct Tablebase {
    rules: Rules,
    table: Table,
    index: Box<dyn Lookup>,
}

impl Tablebase {
    /// Opens a table and rebuilds its index from the rules that it states.
    pub fn open(path: &Path, job: &Job) -> Result<Self, TableError> {
        let table = Table::open(path)?;
        match table.family() {
            FAMILY => {}
            Outcomes::FAMILY => return Err(TableError::OwnGame),
            _ => return Err(TableError::UnknownVersion),
        }
        let rules = Rules::parse(table.rules())
            .map_err(|fault| TableError::Damaged(format!("its rules are invalid: {fault}")))?;
        let index: Box<dyn Lookup> = with_lanes!(&rules, Set => {
            if table.shape() != (Index::<Set>::groups_of(&rules), Set::COUNT) {
                return Err(TableError::Damaged("its size does not fit its rules".into()));
            }
            Box::new(Index::<Set>::new(&rules, job)?)
        });
        Ok(Self { rules, table, index })
    }

    /// The variant.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The rules exactly as the file states them.
    pub fn stated_rules(&self) -> &str {
        self.table.rules()
    }

    /// The counts that the file states.
    pub fn census(&self) -> &Census {
        self.table.census()
    }

    /// About the bytes in use once every block has been read.
    pub fn loaded_bytes(&self) -> u64 {
        self.table.loaded_bytes()
    }

    /// Reads and checks every block now. The result accounts for their memory.
    pub fn load(&self, job: &Job) -> Result<Reservation, TableError> {
        self.index.load(&self.table, job)
    }

    /// The outcome of a legal position that [has all the pieces](Position::require_all_pieces).
    pub fn outcome(&self, position: &Position) -> Result<Outcome, TableError> {
        match outcome_outside_table(&self.rules, position) {
            Some(outcome) => Ok(outcome),
            None => self.index.outcome(&self.table, position),
        }
    }

    /// The outcome of a legal position with Sente to move in which the game goes on and no king can be
    /// captured. A piece is its square, its kind, and whether it is promoted and Sente's. `held` is
    /// Sente's hand, by kind.
    pub fn stored_outcome(
        &self,
        pieces: &[(Square, u8, bool, bool)],
        held: &[u8],
    ) -> Result<Outcome, TableError> {
        self.index.stored(&self.table, pieces, held)
    }

    /// Looks at every position.
    pub fn survey(&self, job: &Job) -> Result<Survey, TableError> {
        let _memory = self.load(job)?;
        self.index.survey(&self.table, job)
    }

    /// Plays every move from the start.
    pub fn reachable(&self, job: &Job) -> Result<Reachable, TableError> {
        let _memory = self.load(job)?;
        self.index.reachable(self, job)
    }

    /// Best play to the end of the game, each move the first of the [ranked](Self::ranked_moves) ones.
    /// A draw has no end, and so no line.
    pub fn best_line(&self, position: &Position) -> Result<Vec<Move>, TableError> {
        let (mut line, mut position) = (Vec::new(), *position);
        'plies: for rest in (0..self.outcome(&position)?.plies().unwrap_or(0)).rev() {
            let mut moves = position.moves(&self.rules);
            moves.sort_by_cached_key(|(played, _)| played.usi(&self.rules));
            for (played, next) in moves {
                let expected = if rest % 2 == 0 { Outcome::Loss(rest) } else { Outcome::Win(rest) };
                if self.outcome(&next)? == expected {
                    line.push(played);
                    position = next;
                    continue 'plies;
                }
            }
            return Err(TableError::Damaged("its distances contradict each other".into()));
        }
        Ok(line)
    }

    /// Each legal move with its outcome for the player who makes it, the move included. Quick
    /// wins come first and quick losses last; equal moves are in the order of their notation.
    pub fn ranked_moves(&self, position: &Position) -> Result<Vec<(Move, Outcome)>, TableError> {
        let mut ranked = Vec::new();
        for (played, next) in position.moves(&self.rules) {
            ranked.push((played, self.outcome(&next)?.before_move()));
        }
        ranked.sort_by_cached_key(|&(played, outcome)| (outcome.rank(), played.usi(&self.rules)));
        Ok(ranked)
    }
}
