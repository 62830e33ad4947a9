//! A table file together with its index: what probes, statistics and the checker ask of it.

use std::ops::Range;
use std::path::Path;

use hissho_job::{Job, with_simd};
use hissho_retrograde::numbered::Outcomes;
use hissho_retrograde::{Census, Lanes, LoadedTable, Outcome, Standing, Table, TableError, Value};

use crate::board::{Bitboard, BySide, Piece, Side, Square};
use crate::index::{Index, Reachable, Slot, Survey, with_lanes};
use crate::moves::Move;
use crate::position::Position;
use crate::rules::Rules;

pub(crate) const FAMILY: &str = "shogi";

/// A piece as the checker lists it, which shares no types with this crate:
/// `(square, kind, is_promoted, is_sentes)`.
type Listed = (Square, u8, bool, bool);

#[inline]
fn unlisted(&(square, kind, promoted, is_sentes): &Listed) -> (Square, Piece) {
    let side = if is_sentes { Side::Sente } else { Side::Gote };
    (square, Piece { side, kind, promoted })
}

/// An [`Index`] of any lane width.
trait AnyIndex: Send + Sync {
    fn locate(&self, position: &Position) -> Slot;
    fn locate_listed(&self, pieces: &[Listed], sentes_hand: &[u8]) -> Slot;
    fn groups_with(&self, kings: BySide<Square>) -> Range<u64>;
    fn term(&self, kings: BySide<Square>, kind: u8, pieces: &[Listed], held: u8) -> u64;
    fn value(&self, table: &Table, slot: Slot) -> Result<Value, TableError>;
    fn load_groups(
        &self,
        table: &Table,
        groups: Range<u64>,
        job: &Job,
    ) -> Result<LoadedTable, TableError>;
    fn load(&self, table: &Table, job: &Job) -> Result<LoadedTable, TableError>;
    fn survey(&self, table: &Table, job: &Job) -> Result<Survey, TableError>;
    fn reachable(&self, table: &Table, job: &Job) -> Result<Reachable, TableError>;
}

impl<S: Lanes> AnyIndex for Index<S> {
    fn locate(&self, position: &Position) -> Slot {
        Index::locate(self, position)
    }

    fn locate_listed(&self, pieces: &[Listed], sentes_hand: &[u8]) -> Slot {
        self.locate_pieces(pieces.iter().map(unlisted), |kind| sentes_hand[usize::from(kind)])
    }

    fn groups_with(&self, kings: BySide<Square>) -> Range<u64> {
        self.home(kings).map_or(0..0, |home| self.groups_at(home))
    }

    fn term(&self, kings: BySide<Square>, kind: u8, pieces: &[Listed], held: u8) -> u64 {
        let Some(home) = self.home(kings) else { return 0 };
        Index::term(self, home, kind, pieces.iter().map(unlisted), held)
    }

    fn value(&self, table: &Table, Slot { group, lane }: Slot) -> Result<Value, TableError> {
        table.value(self, group, lane)
    }

    fn load_groups(
        &self,
        table: &Table,
        groups: Range<u64>,
        job: &Job,
    ) -> Result<LoadedTable, TableError> {
        table.load_groups(self, groups, job)
    }

    fn load(&self, table: &Table, job: &Job) -> Result<LoadedTable, TableError> {
        table.load(self, job)
    }

    fn survey(&self, table: &Table, job: &Job) -> Result<Survey, TableError> {
        Survey::of(self, &table.load(self, job)?, table.census(), job)
    }

    fn reachable(&self, table: &Table, job: &Job) -> Result<Reachable, TableError> {
        Reachable::count(self, table, job)
    }
}

/// A shogi table file, open for probing.
pub struct Tablebase {
    rules: Rules,
    table: Table,
    index: Box<dyn AnyIndex>,
}

impl Tablebase {
    /// Opens a table and rebuilds its index from the rules that it states. The blocks that probes
    /// keep count against the memory of `job`.
    pub fn open(path: &Path, job: &Job) -> Result<Self, TableError> {
        let table = Table::open_within(path, job)?;
        match table.family() {
            FAMILY => {}
            Outcomes::FAMILY => return Err(TableError::OwnGame),
            _ => return Err(TableError::UnknownVersion),
        }
        let rules = Rules::parse(table.rules())
            .map_err(|fault| TableError::Damaged(format!("its rules are invalid: {fault}")))?;
        if table.legend().standings().is_some() != rules.perpetual_check_loses {
            return Err(TableError::Damaged("its version does not fit its rules".into()));
        }
        let index: Box<dyn AnyIndex> = with_lanes!(&rules, Set => {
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

    /// What the codes after those of the distances stand for, if perpetual check loses.
    pub fn standings(&self) -> Option<&[Standing]> {
        self.table.legend().standings()
    }

    /// About the bytes in use once every block has been read.
    pub fn loaded_bytes(&self) -> u64 {
        self.table.loaded_bytes()
    }

    /// Reads and checks every block now, for work that looks at all of them.
    pub fn load(&self, job: &Job) -> Result<Lookup<'_>, TableError> {
        Ok(Lookup { base: self, loaded: Some(self.index.load(&self.table, job)?) })
    }

    /// Look-ups that read each block when they need it, as probes do.
    pub fn on_demand(&self) -> Lookup<'_> {
        Lookup { base: self, loaded: None }
    }

    /// Reads and checks the blocks that hold the positions with these kings, Sente to move.
    pub fn load_kings(
        &self,
        sentes: Square,
        gotes: Square,
        job: &Job,
    ) -> Result<KingsLookup<'_>, TableError> {
        let kings = BySide::new(sentes, gotes);
        let groups = self.index.groups_with(kings);
        let first_address = Slot { group: groups.start, lane: 0 }.address();
        let loaded = self.index.load_groups(&self.table, groups, job)?;
        Ok(KingsLookup {
            lookup: Lookup { base: self, loaded: Some(loaded) },
            kings,
            first_address,
        })
    }

    /// Gives `take` all the bytes of the file, in order.
    pub fn read_bytes(&self, job: &Job, take: impl FnMut(&[u8])) -> Result<(), TableError> {
        self.table.read_bytes(job, take)
    }

    /// The outcome of a legal position that [has all the pieces](Position::require_all_pieces).
    pub fn outcome(&self, position: &Position) -> Result<Outcome, TableError> {
        self.on_demand().outcome(position)
    }

    /// Looks at every position. Fails if the entries do not add up to the counts that the file states.
    pub fn survey(&self, job: &Job) -> Result<Survey, TableError> {
        self.index.survey(&self.table, job)
    }

    /// Plays every move from the start.
    pub fn reachable(&self, job: &Job) -> Result<Reachable, TableError> {
        self.index.reachable(&self.table, job)
    }

    /// Best play to the end of the game, each move the first of the [ranked](Self::ranked_moves) ones.
    /// A result without a distance has no end, and so no line.
    pub fn best_line(&self, position: &Position) -> Result<Vec<Move>, TableError> {
        let mut line = Vec::new();
        let mut position = *position;
        let plies = self.outcome(&position)?.plies().unwrap_or(0);
        for left in (0..plies).rev() {
            let due = if left % 2 == 0 { Outcome::Loss(left) } else { Outcome::Win(left) };
            let (played, next) = self.first_move_to(due, &position)?;
            line.push(played);
            position = next;
        }
        Ok(line)
    }

    /// The first move, in the order of their notation, to a position with this `outcome`. It stops
    /// there, so that it reads as few blocks as it can.
    fn first_move_to(
        &self,
        outcome: Outcome,
        position: &Position,
    ) -> Result<(Move, Position), TableError> {
        let mut moves = position.moves(&self.rules);
        moves.sort_by_cached_key(|(played, _)| played.usi(&self.rules));
        for (played, next) in moves {
            if self.outcome(&next)? == outcome {
                return Ok((played, next));
            }
        }
        Err(TableError::Damaged("its distances contradict each other".into()))
    }

    /// Each legal move with its outcome for the player who makes it, the move included. Quick
    /// wins come first and quick losses last. Under the rule on perpetual check, moves with one outcome
    /// are in the order of their progress. Equal moves are in the order of their notation.
    pub fn ranked_moves(&self, position: &Position) -> Result<Vec<(Move, Outcome)>, TableError> {
        let mut ranked = Vec::new();
        for (played, next) in position.moves(&self.rules) {
            ranked.push((played, self.on_demand().value(&next)?));
        }
        ranked.sort_by_cached_key(|&(played, next)| (next.rank_of_move(), played.usi(&self.rules)));
        Ok(ranked
            .into_iter()
            .map(|(played, next)| (played, next.outcome().before_move()))
            .collect())
    }
}

/// Look-ups in a [`Tablebase`].
pub struct Lookup<'a> {
    base: &'a Tablebase,
    /// The blocks that were read beforehand. Without them, look-ups go through the table's cache.
    loaded: Option<LoadedTable>,
}

/// Where the moves of a listed position are written, each as a set of target squares.
pub struct ListedMoves<'a> {
    /// For each piece of the list: where it may go as it is.
    pub plain: &'a mut [Bitboard],
    /// For each piece of the list: where it may go and turn over.
    pub turning: &'a mut [Bitboard],
    /// For each kind: where it may be dropped unpromoted.
    pub drops: &'a mut [Bitboard],
    /// For each kind: where it may be dropped promoted.
    pub promoted_drops: &'a mut [Bitboard],
}

impl Lookup<'_> {
    #[inline]
    fn value_at(&self, slot: Slot) -> Result<Value, TableError> {
        match &self.loaded {
            Some(loaded) => loaded.value(slot.group, slot.lane),
            None => self.base.index.value(&self.base.table, slot),
        }
    }

    /// As [`Tablebase::outcome`].
    pub(crate) fn outcome(&self, position: &Position) -> Result<Outcome, TableError> {
        self.value(position).map(Value::outcome)
    }

    fn value(&self, position: &Position) -> Result<Value, TableError> {
        if let Some(outcome) = position.outcome_outside_table(&self.base.rules) {
            return Ok(Value::Plain(outcome));
        }
        self.value_at(self.base.index.locate(position))
    }

    /// The entry for a legal position with Sente to move, in which the game goes on and no king can be
    /// captured. A piece is `(square, kind, is_promoted, is_sentes)`, and a hand has a count for each kind.
    pub fn stored_value(&self, pieces: &[Listed], sentes_hand: &[u8]) -> Result<Value, TableError> {
        self.value_at(self.base.index.locate_listed(pieces, sentes_hand))
    }

    /// The value and the moves that a probe gives for any legal position with Sente to move. The
    /// sets in `moves` must be empty at first.
    pub fn probe(
        &self,
        pieces: &[Listed],
        sentes_hand: &[u8],
        gotes_hand: &[u8],
        moves: ListedMoves<'_>,
    ) -> Result<Value, TableError> {
        let rules = &self.base.rules;
        let mut position = Position::empty(Side::Sente);
        for (square, piece) in pieces.iter().map(unlisted) {
            position.put(square, piece);
        }
        for kind in rules.capturable_kinds().map(usize::from) {
            position.hands[Side::Sente][kind] = sentes_hand[kind];
            position.hands[Side::Gote][kind] = gotes_hand[kind];
        }
        if position.ending(rules).is_none() {
            for (index, (from, piece)) in pieces.iter().map(unlisted).enumerate() {
                if piece.side == Side::Sente {
                    let targets = position.step_targets(rules, from, piece);
                    moves.plain[index] = targets.plain;
                    moves.turning[index] = targets.turning;
                }
            }
            for kind in rules.capturable_kinds() {
                for piece in rules.dropped_faces(Side::Sente, kind) {
                    let drops =
                        if piece.promoted { &mut *moves.promoted_drops } else { &mut *moves.drops };
                    drops[usize::from(kind)] = position.drop_targets(rules, piece);
                }
            }
        }
        self.value(&position)
    }
}

/// Look-ups of the positions that have one pair of kings, many at a time.
pub struct KingsLookup<'a> {
    lookup: Lookup<'a>,
    kings: BySide<Square>,
    first_address: u64,
}

impl KingsLookup<'_> {
    /// Look-ups of single positions that have these kings.
    pub fn lookup(&self) -> &Lookup<'_> {
        &self.lookup
    }

    /// What those of `pieces` that are of this `kind` add to a position's address, with so many more in
    /// Sente's hand.
    pub fn address(&self, kind: u8, pieces: &[Listed], held: u8) -> u64 {
        self.lookup.base.index.term(self.kings, kind, pieces, held)
    }

    /// Gives the code at each address, as the file has it.
    pub fn read(&self, addresses: &[u64], codes: &mut [u32]) -> Result<(), TableError> {
        let loaded = self.lookup.loaded.as_ref().expect("the kings' blocks are loaded");
        // A look-up counts bits, for which not every processor has an instruction.
        with_simd(
            #[inline(always)]
            || {
                for (address, code) in addresses.iter().zip(codes) {
                    let Slot { group, lane } = Slot::at(self.first_address + address);
                    *code = loaded.code(group, lane)?;
                }
                Ok(())
            },
        )
    }
}
