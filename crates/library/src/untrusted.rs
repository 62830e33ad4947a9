//! A shogi table as the checker questions it. The two crates share no types, so this translates.
//! A slip here could only make a sound table fail.

use hissho_check::Refusal;
use hissho_check::shogi::{Countdown, Kings, Listed, Moves, Slice, Slices, Standing, Table, Value};
use hissho_job::Job;
use hissho_retrograde::{self as engine, Outcome, TableError};
use hissho_shogi::{KingsLookup, ListedMoves, Lookup, Tablebase};

/// For the plain check, which asks for one position at a time.
pub(crate) struct ByPosition<'a>(pub(crate) &'a Lookup<'a>);

impl Table for ByPosition<'_> {
    fn stored_value(&self, pieces: &[Listed], movers_hand: &[u8]) -> Result<Value, Refusal> {
        self.0.stored_value(pieces, movers_hand).map(value).map_err(refusal)
    }

    fn probe(
        &self,
        pieces: &[Listed],
        movers_hand: &[u8],
        opponents_hand: &[u8],
        Moves { plain, turning, drops, promoted_drops }: &mut Moves,
    ) -> Result<Value, Refusal> {
        let moves = ListedMoves { plain, turning, drops, promoted_drops };
        self.0.probe(pieces, movers_hand, opponents_hand, moves).map(value).map_err(refusal)
    }
}

/// For the fast check, which asks for one pair of kings at a time.
pub(crate) struct ByKings<'a> {
    pub(crate) table: &'a Tablebase,
    pub(crate) job: &'a Job,
}

impl Slices for ByKings<'_> {
    fn slice(&self, kings: Kings) -> Result<Box<dyn Slice + '_>, Refusal> {
        let lookup = self.table.load_kings(kings.movers, kings.opponents, self.job);
        Ok(Box::new(OnePair(lookup.map_err(refusal)?)))
    }

    fn standings(&self) -> Vec<Standing> {
        self.table.standings().unwrap_or_default().iter().copied().map(standing).collect()
    }
}

struct OnePair<'a>(KingsLookup<'a>);

impl Slice for OnePair<'_> {
    fn address(&self, kind: u8, pieces: &[Listed], held: u8) -> u64 {
        self.0.address(kind, pieces, held)
    }

    fn read(&self, addresses: &[u64], codes: &mut [u32]) -> Result<(), Refusal> {
        self.0.read(addresses, codes).map_err(refusal)
    }

    fn probe(
        &self,
        pieces: &[Listed],
        movers_hand: &[u8],
        opponents_hand: &[u8],
        moves: &mut Moves,
    ) -> Result<Value, Refusal> {
        ByPosition(self.0.lookup()).probe(pieces, movers_hand, opponents_hand, moves)
    }
}

fn value(stored: engine::Value) -> Value {
    match stored {
        engine::Value::Plain(Outcome::Win(plies)) => Value::Win(plies),
        engine::Value::Plain(Outcome::Loss(plies)) => Value::Loss(plies),
        engine::Value::Plain(Outcome::Draw) => Value::Draw,
        engine::Value::Endless(stored) => Value::Endless(standing(stored)),
    }
}

fn standing(stored: engine::Standing) -> Standing {
    let countdown = |engine::Countdown { quiet_moves, checks }| Countdown { quiet_moves, checks };
    match stored {
        engine::Standing::Win(left) => Standing::Win(countdown(left)),
        engine::Standing::Loss(left) => Standing::Loss(countdown(left)),
        engine::Standing::Draw(engine::Witness { movers, opponents }) => {
            Standing::Draw { movers, opponents }
        }
    }
}

fn refusal(error: TableError) -> Refusal {
    match error {
        TableError::Stop(stop) => Refusal::Stop(stop),
        TableError::Io(error) => Refusal::Unreadable(error.to_string()),
        damage => Refusal::Wrong(damage.to_string()),
    }
}
