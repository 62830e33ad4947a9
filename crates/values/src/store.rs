//! Every canonical form that has been made, each under one handle.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hissho_job::{Job, Reservation, Stop};
use parking_lot::Mutex;

use crate::dyadic::Dyadic;
use crate::player::Player;
use crate::simple::Simple;

const SHARDS: usize = 64;
/// Listing a larger nimber's options is the start of work that would not end.
const LARGEST_EXPANDED_STAR: u32 = 1 << 20;

/// A game value. It means something only in the [`Store`] that made it, and the order of handles
/// is not that of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub(crate) u32);

impl Value {
    /// The game in which neither player can move. Every store has it.
    pub const ZERO: Self = Self(0);
}

/// A short list of options, usually on the stack.
pub type Options = smallvec::SmallVec<[Value; 16]>;

/// The best that a player can reach by moving to one of some options.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BestStop {
    /// The number that play reaches from there, with the opponent to move.
    pub(crate) stop: Dyadic,
    /// Whether the player likes some option at least as much as that number.
    pub(crate) is_attained: bool,
}

/// Refuses to go through the options of a huge nimber.
pub(crate) fn require_listable(options: u32) -> Result<(), Stop> {
    if options > LARGEST_EXPANDED_STAR {
        return Err(Stop::Limit(
            "this needs every option of a nimber above *1048576, which is the limit",
        ));
    }
    Ok(())
}

/// A canonical form.
pub(crate) struct Node {
    /// The number that play reaches when Left starts, and when Right does.
    pub(crate) stops: [Dyadic; 2],
    /// For each player: they like the game at least as much as the opponent's stop.
    pub(crate) secures_stop: [bool; 2],
    /// An even number above every nimber that occurs anywhere in the game.
    pub(crate) far_star: u32,
    /// Whether it is the [`Simple`] value of its stop, `ups` and `star`.
    is_simple: bool,
    ups: i32,
    star: u32,
    /// How many of the options are Left's.
    left_count: u32,
    /// Left's, then Right's. A simple value lists them only when asked.
    options: OnceLock<Box<[Value]>>,
}

impl Node {
    #[inline]
    pub(crate) fn simple(&self) -> Option<Simple> {
        self.is_simple.then_some(Simple { number: self.stops[0], ups: self.ups, star: self.star })
    }

    #[inline]
    pub(crate) fn number(&self) -> Option<Dyadic> {
        (self.is_simple && self.ups == 0 && self.star == 0).then_some(self.stops[0])
    }

    #[inline]
    fn split<'a>(&self, options: &'a [Value]) -> [&'a [Value]; 2] {
        options.split_at(self.left_count as usize).into()
    }
}

/// Every value made so far, each once. It only grows, and any number of threads may use it.
pub struct Store {
    nodes: boxcar::Vec<Node>,
    /// Each value with half its hash.
    shards: Vec<Mutex<HashTable<(u32, Value)>>>,
    memory: Reservation,
}

impl Store {
    /// An empty store, whose memory counts against `job`.
    pub fn new(job: &Job) -> Result<Self, Stop> {
        let shards = (0..SHARDS).map(|_| Mutex::default()).collect();
        let store = Self { nodes: boxcar::Vec::new(), shards, memory: job.empty_reservation() };
        store.simple(Simple::ZERO)?;
        Ok(store)
    }

    #[inline]
    pub(crate) fn node(&self, value: Value) -> &Node {
        &self.nodes[value.0 as usize]
    }

    /// The value of a number.
    pub fn number(&self, number: Dyadic) -> Result<Value, Stop> {
        self.simple(Simple::number(number))
    }

    /// The value of a Nim heap.
    pub fn nimber(&self, heap: u32) -> Result<Value, Stop> {
        self.simple(Simple::new(Dyadic::ZERO, 0, heap.into())?)
    }

    /// The number that `value` equals, if it is one.
    #[inline]
    pub fn to_number(&self, value: Value) -> Option<Dyadic> {
        self.node(value).number()
    }

    /// The integer that `value` equals, if it is one.
    #[inline]
    pub fn to_integer(&self, value: Value) -> Option<i64> {
        self.to_number(value)?.to_integer()
    }

    /// Whether `value` is 0, `*`, `*2` or a higher nimber.
    #[inline]
    pub fn is_nimber(&self, value: Value) -> bool {
        self.node(value)
            .simple()
            .is_some_and(|simple| simple.number == Dyadic::ZERO && simple.ups == 0)
    }

    /// The number that best play reaches when `player` starts.
    #[inline]
    pub fn stop(&self, value: Value, player: Player) -> Dyadic {
        self.node(value).stops[player]
    }

    pub(crate) fn simple(&self, simple: Simple) -> Result<Value, Stop> {
        let make = || Node {
            stops: [simple.number; 2],
            secures_stop: Player::BOTH.map(|player| simple.secures_number(player)),
            far_star: (simple.star | 1) + 1,
            is_simple: true,
            ups: simple.ups,
            star: simple.star,
            left_count: simple.options(Player::Left).len() as u32,
            options: OnceLock::new(),
        };
        let hash = FixedState::default().hash_one(simple);
        self.intern(hash, 0, |node| node.simple() == Some(simple), make)
    }

    /// The value of a canonical form that is not simple. Each side is sorted by handle.
    pub(crate) fn general(&self, options: [&[Value]; 2]) -> Result<Value, Stop> {
        debug_assert!(options.iter().all(|side| side.is_sorted_by(|one, next| one < next)));
        let matches = |node: &Node| {
            !node.is_simple
                && node.options.get().is_some_and(|stored| node.split(stored) == options)
        };
        let hash = FixedState::default().hash_one(options);
        let count = options[Player::Left].len() + options[Player::Right].len();
        self.intern(hash, count, matches, || self.general_node(options))
    }

    fn general_node(&self, options: [&[Value]; 2]) -> Node {
        let best_stop =
            |player| self.best_stop(player, options[player]).expect("only numbers lack options");
        let left = best_stop(Player::Left);
        let right = best_stop(Player::Right);
        debug_assert!(left.stop >= right.stop, "the form is a number");
        let all = options.concat();
        Node {
            stops: [left.stop, right.stop],
            // Left likes the game as much as Right's stop unless Right has a move that is no more.
            secures_stop: [!right.is_attained, !left.is_attained],
            far_star: all.iter().map(|&option| self.node(option).far_star).fold(0, u32::max),
            is_simple: false,
            ups: 0,
            star: 0,
            left_count: options[Player::Left].len() as u32,
            options: OnceLock::from(all.into_boxed_slice()),
        }
    }

    /// `None` if there are no options.
    #[inline]
    pub(crate) fn best_stop(&self, player: Player, options: &[Value]) -> Option<BestStop> {
        let as_player_sees_it = |&option: &Value| {
            let node = self.node(option);
            BestStop {
                stop: player.view(node.stops[!player]),
                is_attained: node.secures_stop[player],
            }
        };
        let best = options.iter().map(as_player_sees_it).max()?;
        Some(BestStop { stop: player.view(best.stop), ..best })
    }

    /// The value whose node `matches`, which is made if there is none yet.
    #[inline]
    fn intern(
        &self,
        hash: u64,
        option_count: usize,
        matches: impl Fn(&Node) -> bool,
        make: impl FnOnce() -> Node,
    ) -> Result<Value, Stop> {
        const OVERHEAD_BYTES: usize = 56;
        // The keys of caches use the top bit and the two highest handles.
        const MOST_VALUES: usize = (1 << 31) - 2;
        // One half of the hash picks the shard. The other is stored, so that a shard can grow
        // without a look at its nodes.
        let mut shard = self.shards[(hash >> 32) as usize % SHARDS].lock();
        let half = hash as u32;
        let widened = |half: u32| u64::from(half) << 32 | u64::from(half);
        let is_wanted = |&(other, value): &(u32, Value)| other == half && matches(self.node(value));
        if let Some(&(_, value)) = shard.find(widened(half), is_wanted) {
            return Ok(value);
        }
        let bytes = size_of::<Node>() + OVERHEAD_BYTES + option_count * size_of::<Value>();
        self.memory.grow(bytes as u64)?;
        let index = self.nodes.push(make());
        if index >= MOST_VALUES {
            return Err(Stop::Limit("a store is limited to 2^31 values"));
        }
        let value = Value(index as u32);
        shard.insert_unique(widened(half), (half, value), |&(half, _)| widened(half));
        Ok(value)
    }

    /// Left's and Right's canonical options; none for a number.
    #[inline]
    pub(crate) fn options<'s>(&'s self, node: &'s Node) -> Result<[&'s [Value]; 2], Stop> {
        match node.options.get() {
            Some(options) => Ok(node.split(options)),
            None => self.expand(node),
        }
    }

    #[cold]
    fn expand<'s>(&'s self, node: &'s Node) -> Result<[&'s [Value]; 2], Stop> {
        let simple = node.simple().expect("only simple values list their options late");
        require_listable(node.left_count)?;
        let options = Player::BOTH.into_iter().flat_map(|player| simple.options(player));
        let options: Box<[Value]> =
            options.map(|option| self.simple(option)).collect::<Result<_, _>>()?;
        self.memory.grow(size_of_val(&*options) as u64)?;
        Ok(node.split(node.options.get_or_init(|| options)))
    }

    /// The options of `player` in canonical form, a number's too.
    pub fn options_of(&self, value: Value, player: Player) -> Result<Options, Stop> {
        let node = self.node(value);
        let Some(number) = node.number() else { return Ok(self.options(node)?[player].into()) };
        // In an integer only the player who is ahead can move.
        if number.to_integer().is_some() && player.view(number) <= Dyadic::ZERO {
            return Ok(Options::new());
        }
        let option = number.minus(player.view(number.unit()))?;
        Ok(Options::from_slice(&[self.number(option)?]))
    }

    /// Both players' [options](Self::options_of).
    pub fn canonical_options(&self, value: Value) -> Result<[Vec<Value>; 2], Stop> {
        let [left, right] = Player::BOTH.map(|player| self.options_of(value, player));
        Ok([left?.into_vec(), right?.into_vec()])
    }
}
