//! The exact values that stand for the small parts of a sum, with what the search asks of them.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};
use hissho_values::{Calculator, Dyadic, Player, Store, Value, with_stack};

use crate::arena::PROSPECTS_OF_A_MOVE;
use crate::fingerprint::{Fingerprint, Identity, Seed};
use crate::margins::Margins;

/// No count on a board comes near this, so margins are cut off here and never overflow.
const WIDEST_MARGIN: i128 = 1 << 40;
/// The canonical form of a sum can be as large as the product of its terms'.
const LARGEST_PRODUCT_OF_TREES: u32 = 3000;
/// Values cannot be forgotten, so with fewer free bytes than this, few new ones are made.
const MEMORY_IN_RESERVE: u64 = 1 << 20;

/// An index into [`Rests`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct RestId(usize);

impl RestId {
    pub(super) const ZERO: Self = Self(0);
}

pub(super) struct Rest {
    pub(super) value: Value,
    pub(super) identity: Identity,
    pub(super) margins: [Margins; 2],
    /// Each player's canonical options. A number's are listed only when they are asked for.
    options: Option<[Vec<RestId>; 2]>,
    /// The size of its game tree, in which a number or a nimber is one leaf.
    tree_size: u32,
    /// Left's prospects in it.
    pub(super) prospects: i32,
    pub(super) is_number: bool,
}

/// One thread's values, each with all its followers.
pub(super) struct Rests<'a> {
    pub(super) calculator: Calculator<'a>,
    rests: Vec<Rest>,
    ids: HashMap<Value, RestId>,
    memory: Reservation,
    job: &'a Job,
}

impl std::ops::Index<RestId> for Rests<'_> {
    type Output = Rest;

    #[inline]
    fn index(&self, RestId(index): RestId) -> &Rest {
        &self.rests[index]
    }
}

impl<'a> Rests<'a> {
    pub(super) fn new(store: &'a Store, job: &'a Job) -> Result<Self, Stop> {
        let calculator = Calculator::new(store, job);
        let memory = job.empty_reservation();
        let mut rests = Self { calculator, rests: Vec::new(), ids: HashMap::new(), memory, job };
        rests.id(Value::ZERO)?;
        Ok(rests)
    }

    #[inline]
    pub(super) fn id(&mut self, value: Value) -> Result<RestId, Stop> {
        match self.ids.get(&value) {
            Some(&id) => Ok(id),
            None => with_stack(|| self.insert(value)),
        }
    }

    /// `None` if the canonical form of the sum could be so large that searching it is cheaper, or
    /// if there may be no memory for it.
    #[inline]
    pub(super) fn add(&mut self, one: RestId, other: RestId) -> Result<Option<RestId>, Stop> {
        if one == RestId::ZERO {
            return Ok(Some(other));
        }
        let sizes = [self[one].tree_size, self[other].tree_size];
        let is_affordable = if self.job.free_memory() < MEMORY_IN_RESERVE {
            sizes == [1, 1] || other == RestId::ZERO
        } else {
            sizes[0].saturating_mul(sizes[1]) <= LARGEST_PRODUCT_OF_TREES || sizes.contains(&1)
        };
        if !is_affordable {
            return Ok(None);
        }
        self.add_at_any_cost(one, other).map(Some)
    }

    #[inline]
    pub(super) fn add_at_any_cost(&mut self, one: RestId, other: RestId) -> Result<RestId, Stop> {
        let sum = self.calculator.add(self.rests[one.0].value, self.rests[other.0].value)?;
        self.id(sum)
    }

    /// Whether adding these makes no new game but a number, a nimber or their sum.
    pub(super) fn add_simply(&self, one: RestId, other: RestId) -> bool {
        [one, other].contains(&RestId::ZERO)
            || [self[one].tree_size, self[other].tree_size] == [1, 1]
    }

    pub(super) fn options(&mut self, rest: RestId, player: Player) -> Result<&[RestId], Stop> {
        if self[rest].options.is_none() {
            self.rests[rest.0].options = Some(self.list_options(self[rest].value)?);
        }
        Ok(self[rest].options.as_ref().map_or(&[], |options| &options[player]))
    }

    fn list_options(&mut self, value: Value) -> Result<[Vec<RestId>; 2], Stop> {
        let mut options = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            for option in self.calculator.store().options_of(value, player)? {
                options[player].push(self.id(option)?);
            }
            self.memory.grow(2 * size_of_val(&options[player][..]) as u64)?;
        }
        Ok(options)
    }

    #[cold]
    fn insert(&mut self, value: Value) -> Result<RestId, Stop> {
        const BYTES_IN_REST: u64 = 3 * size_of::<Rest>() as u64;
        self.job.check()?;
        self.memory.grow(BYTES_IN_REST)?;
        let store = self.calculator.store();
        let number = store.to_number(value);
        let mut tree_size = 1_u32;
        let mut options = None;
        let identity = match number {
            Some(number) => [number, -number].map(fingerprint_of_number),
            None => {
                let options = options.insert(self.list_options(value)?);
                if !store.is_nimber(value) {
                    for &option in options.iter().flatten() {
                        tree_size = tree_size.saturating_add(self[option].tree_size);
                    }
                }
                Player::BOTH.map(|player| self.fingerprint_of_form(options, player))
            }
        };
        let margins = [self.margins(value, Player::Left)?, self.margins(value, Player::Right)?];
        let stops = Player::BOTH.map(|player| Dyadic::ZERO.distance_to(store.stop(value, player)));
        let mean = ((stops[0] + stops[1]) / 2.0).clamp(-1e4, 1e4);
        let prospects = (mean * f64::from(PROSPECTS_OF_A_MOVE)) as i32;
        let id = RestId(self.rests.len());
        let is_number = number.is_some();
        self.rests.push(Rest {
            value,
            identity,
            margins,
            options,
            tree_size,
            prospects,
            is_number,
        });
        self.ids.insert(value, id);
        Ok(id)
    }

    /// The fingerprint of a canonical form as `player` sees it, which no store or thread affects.
    fn fingerprint_of_form(&self, options: &[Vec<RestId>; 2], player: Player) -> Fingerprint {
        let side = |mover: Player| {
            // Each option is hashed again. The game 0 has the fingerprint 0, so that it adds nothing
            // to a sum, but as an option it must count.
            let fingerprints = options[mover].iter().map(|&option| {
                Fingerprint::of(&self[option].identity[player].0.to_le_bytes(), Seed::of("option"))
            });
            fingerprints.fold(Fingerprint::default(), |sum, next| sum + next).0.to_le_bytes()
        };
        Fingerprint::of([side(player), side(!player)].as_flattened(), Seed::of("form"))
    }

    fn margins(&mut self, value: Value, player: Player) -> Result<Margins, Stop> {
        let store = self.calculator.store();
        let as_player_sees = |number: Dyadic| if player == Player::Left { number } else { -number };
        let whole_stop = |starter: Player| {
            let (numerator, exponent) = as_player_sees(store.stop(value, starter)).parts();
            (numerator >> exponent).clamp(-WIDEST_MARGIN, WIDEST_MARGIN)
        };
        let integer = |moves: i128| store.number(as_player_sees(Dyadic::new(moves, 0)?));
        // A game may or may not attain its stop.
        let first = whole_stop(player);
        let second = whole_stop(!player);
        let first_fails = self.calculator.prefers(!player, value, integer(first)?)?;
        let second_holds = self.calculator.prefers(player, value, integer(second)?)?;
        Ok(Margins {
            first: first as i64 - i64::from(first_fails),
            second: second as i64 - i64::from(!second_holds),
        })
    }
}

fn fingerprint_of_number(number: Dyadic) -> Fingerprint {
    let (numerator, exponent) = number.parts();
    if numerator == 0 {
        return Fingerprint::default();
    }
    let bytes = [numerator.to_le_bytes(), u128::from(exponent).to_le_bytes()];
    Fingerprint::of(bytes.as_flattened(), Seed::of("number"))
}
