use std::hash::BuildHasher;
use std::sync::OnceLock;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hissho_job::{Job, Reservation, Stop};
use parking_lot::Mutex;

use crate::simple::Simple;
use crate::{Dyadic, Options, Player};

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

/// A canonical form.
pub(crate) struct Node {
    /// The number that play reaches when Left starts, and when Right does.
    pub(crate) stops: [Dyadic; 2],
    /// For each player: they like the game at least as much as the opponent's stop.
    pub(crate) secures_stop: [bool; 2],
    /// An even number above every nimber that occurs anywhere in the game.
    pub(crate) far_star: u32,
    is_simple: bool,
    ups: i32,
    star: u32,
    lefts: u32,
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
        options.split_at(self.lefts as usize).into()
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
        store.simple(Simple::default())?;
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
    pub fn to_number(&self, value: Value) -> Option<Dyadic> {
        self.node(value).number()
    }

    /// Whether `value` is 0, `*`, `*2` or a higher nimber.
    pub fn is_nimber(&self, value: Value) -> bool {
        self.node(value)
            .simple()
            .is_some_and(|simple| simple.number == Dyadic::ZERO && simple.ups == 0)
    }

    /// The number that best play reaches when `player` starts.
    pub fn stop(&self, value: Value, player: Player) -> Dyadic {
        self.node(value).stops[player as usize]
    }

    pub(crate) fn simple(&self, simple: Simple) -> Result<Value, Stop> {
        let make = || Node {
            stops: [simple.number; 2],
            secures_stop: Player::BOTH.map(|player| simple.secures_number(player)),
            far_star: (simple.star | 1) + 1,
            is_simple: true,
            ups: simple.ups,
            star: simple.star,
            lefts: simple.options(Player::Left).len() as u32,
            options: OnceLock::new(),
        };
        self.intern(
            FixedState::default().hash_one(simple),
            0,
            |node| node.simple() == Some(simple),
            make,
        )
    }

    /// The value of a canonical form that is not simple. Each side is sorted by handle.
    pub(crate) fn general(&self, options: [&[Value]; 2]) -> Result<Value, Stop> {
        let make = || {
            let [(left, left_attains), (right, right_attains)] = Player::BOTH.map(|player| {
                self.best_stop(player, options[player as usize]).expect("only numbers lack options")
            });
            let all = options.concat();
            Node {
                stops: [left, right],
                secures_stop: [!right_attains, !left_attains],
                far_star: all.iter().map(|&option| self.node(option).far_star).fold(0, u32::max),
                is_simple: false,
                ups: 0,
                star: 0,
                lefts: options[0].len() as u32,
                options: OnceLock::from(all.into_boxed_slice()),
            }
        };
        let matches = |node: &Node| {
            !node.is_simple
                && node.options.get().is_some_and(|stored| node.split(stored) == options)
        };
        self.intern(
            FixedState::default().hash_one(options),
            options[0].len() + options[1].len(),
            matches,
            make,
        )
    }

    /// The best stop that `player` reaches by moving to one of `options`, and whether some option
    /// is at least as good for them as that number.
    #[inline]
    pub(crate) fn best_stop(&self, player: Player, options: &[Value]) -> Option<(Dyadic, bool)> {
        let reached = options.iter().map(|&option| self.node(option));
        let best = reached
            .map(|node| {
                (player.view(node.stops[!player as usize]), node.secures_stop[player as usize])
            })
            .max();
        best.map(|(stop, attained)| (player.view(stop), attained))
    }

    #[inline]
    fn intern(
        &self,
        hash: u64,
        options: usize,
        matches: impl Fn(&Node) -> bool,
        make: impl FnOnce() -> Node,
    ) -> Result<Value, Stop> {
        const OVERHEAD_BYTES: usize = 56;
        let spread = |half: u32| u64::from(half) << 32 | u64::from(half);
        let (half, mut shard) = (hash as u32, self.shards[(hash >> 32) as usize % SHARDS].lock());
        if let Some(&(_, value)) =
            shard.find(spread(half), |&(other, value)| other == half && matches(self.node(value)))
        {
            return Ok(value);
        }
        self.memory
            .grow((size_of::<Node>() + OVERHEAD_BYTES + options * size_of::<Value>()) as u64)?;
        let handle =
            u32::try_from(self.nodes.push(make())).ok().filter(|&handle| handle < (1 << 31) - 2);
        let value = Value(handle.ok_or(Stop::Limit("a store is limited to 2^31 values"))?);
        shard.insert_unique(spread(half), (half, value), |&(half, _)| spread(half));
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
        if node.lefts > LARGEST_EXPANDED_STAR {
            return Err(Stop::Limit(
                "this needs every option of a nimber above *1048576, which is the limit",
            ));
        }
        let options = Player::BOTH.into_iter().flat_map(|player| simple.options(player));
        let options: Box<[Value]> =
            options.map(|option| self.simple(option)).collect::<Result<_, _>>()?;
        self.memory.grow(size_of_val(&*options) as u64)?;
        Ok(node.split(node.options.get_or_init(|| options)))
    }

    /// The options of `player` in canonical form, a number's too.
    pub fn options_of(&self, value: Value, player: Player) -> Result<Options, Stop> {
        let node = self.node(value);
        match node.number() {
            None => Ok(self.options(node)?[player as usize].into()),
            Some(number)
                if number.to_integer().is_some() && player.view(number) <= Dyadic::ZERO =>
            {
                Ok(Options::new())
            }
            Some(number) => {
                Ok(smallvec::smallvec![self.number(number.minus(player.view(number.unit()))?)?])
            }
        }
    }

    /// Both players' [options](Self::options_of).
    pub fn canonical_options(&self, value: Value) -> Result<[Vec<Value>; 2], Stop> {
        let [left, right] = Player::BOTH.map(|player| self.options_of(value, player));
        Ok([left?.into_vec(), right?.into_vec()])
    }
}
