//! A ruleset whose positions have been numbered and whose moves have been written down. Whoever
//! lists them needs no threads, and a loop is found before it can trap the evaluator.

use std::ops::Range;

use hissho_job::{Job, Stop};
use hissho_values::{Calculator, Player, Store, Value};

use crate::evaluator::{Evaluator, Rules, Sign, Visit};
use crate::table::Key;

/// The options of positions 0, 1, 2 and so on. Each option is a sum of positions.
pub struct Listing {
    is_impartial: bool,
    /// Where the options of each position start, Left's and then Right's, and where the last end.
    sides: Vec<usize>,
    /// Where the terms of each option start, and where the last end.
    options: Vec<usize>,
    terms: Vec<u32>,
}

/// What the evaluator sees of a [`Listing`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Position(u32),
    Option(usize),
}

impl Key for Node {
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// The result of a topological sort of positions.
enum Sorted {
    /// Each position comes after all that it leads to.
    Order(Vec<u32>),
    Cycle(Vec<u32>),
}

impl Listing {
    /// The number of positions whose options are all listed.
    pub fn positions(&self) -> usize {
        (self.sides.len() - 1) / 2
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        let words = self.sides.capacity() + self.options.capacity();
        (words * size_of::<usize>() + self.terms.capacity() * size_of::<u32>()) as u64
    }

    /// Adds a term to the option that is being listed.
    pub fn add_term(&mut self, position: u32) {
        self.terms.push(position);
    }

    /// Ends that option.
    pub fn end_option(&mut self) {
        self.options.push(self.terms.len());
    }

    /// Ends a player's options. In an impartial game, Right's are left empty.
    pub fn end_side(&mut self) {
        self.sides.push(self.options.len() - 1);
    }

    fn options_of(&self, position: u32, player: Player) -> Range<usize> {
        let side = 2 * position as usize + player as usize;
        self.sides[side]..self.sides[side + 1]
    }

    fn terms_of(&self, options: Range<usize>) -> &[u32] {
        &self.terms[self.options[options.start]..self.options[options.end]]
    }

    /// The terms of all the options of a position.
    fn successors(&self, position: u32) -> std::slice::Iter<'_, u32> {
        let left = self.options_of(position, Player::Left);
        let right = self.options_of(position, Player::Right);
        self.terms_of(left.start..right.end).iter()
    }

    /// Sorts the listed positions from `first` on, by a depth-first search without recursion.
    fn sorted(&self, first: usize, job: &Job) -> Result<Sorted, Stop> {
        const BYTES_EACH: u64 = 64;
        const CHECK_EVERY: usize = 1 << 12;
        #[derive(Clone, Copy, PartialEq)]
        enum State {
            Unseen,
            OnPath,
            Done,
        }
        let listed = first as u32..self.positions() as u32;
        let _memory = job.reserve(listed.len() as u64 * BYTES_EACH)?;
        let mut states = vec![State::Unseen; listed.len()];
        let mut order = Vec::new();
        let mut roots = listed.clone();
        // Each position on the path, with those of its successors that are still to be seen.
        let mut path: Vec<(u32, std::slice::Iter<u32>)> = Vec::new();
        loop {
            let next = match path.last_mut() {
                Some((_, successors)) => successors.find(|next| listed.contains(next)).copied(),
                None => roots.next(),
            };
            let Some(next) = next else {
                let Some((done, _)) = path.pop() else { return Ok(Sorted::Order(order)) };
                states[done as usize - first] = State::Done;
                order.push(done);
                if order.len().is_multiple_of(CHECK_EVERY) {
                    job.check()?;
                }
                continue;
            };
            match states[next as usize - first] {
                State::Done => {}
                State::OnPath => {
                    let positions = path.iter().map(|&(position, _)| position);
                    return Ok(Sorted::Cycle(positions.skip_while(|&step| step != next).collect()));
                }
                State::Unseen => {
                    states[next as usize - first] = State::OnPath;
                    path.push((next, self.successors(next)));
                }
            }
        }
    }
}

impl Rules for Listing {
    type Position = Node;

    fn moves(&self, node: &Node, player: Player, visit: impl FnMut(Node) -> Visit) -> Visit {
        let &Node::Position(position) = node else { unreachable!("an option is always split") };
        self.options_of(position, player).map(Node::Option).try_for_each(visit)
    }

    fn parts(&self, node: Node, mut visit: impl FnMut(Node, Sign) -> Visit) -> Result<i64, Stop> {
        match node {
            Node::Position(_) => visit(node, Sign::Plus)?,
            Node::Option(option) => {
                for &term in self.terms_of(option..option + 1) {
                    visit(Node::Position(term), Sign::Plus)?;
                }
            }
        }
        Ok(0)
    }
}

/// A [`Listing`] that grows, with the values of its earlier positions.
pub struct Listed {
    evaluator: Evaluator<Listing>,
    /// The earlier positions lead only to one another, and never in a circle.
    earlier: usize,
    /// For an impartial game, the nimbers of the earlier positions.
    nimbers: Vec<u32>,
    /// Positions spread over the depth of the game, deepest first. Evaluating them in turn keeps
    /// the recursion shallow.
    waypoints: Vec<u32>,
}

impl Listed {
    /// No position is listed yet.
    pub fn new(is_impartial: bool, job: &Job) -> Self {
        let listing = Listing { is_impartial, sides: vec![0], options: vec![0], terms: Vec::new() };
        let evaluator = Evaluator::new(listing, job);
        Self { evaluator, earlier: 0, nimbers: Vec::new(), waypoints: Vec::new() }
    }

    /// For adding positions.
    pub fn listing(&mut self) -> &mut Listing {
        &mut self.evaluator.rules
    }

    /// A cycle among the positions listed so far, if there is one.
    pub fn cycle(&self, job: &Job) -> Result<Option<Vec<u32>>, Stop> {
        match self.evaluator.rules.sorted(self.earlier, job)? {
            Sorted::Order(_) => Ok(None),
            Sorted::Cycle(cycle) => Ok(Some(cycle)),
        }
    }

    /// Accepts the new positions, unless they have a cycle, which it returns. They must lead only to
    /// positions that are listed.
    pub fn accept(&mut self, job: &Job) -> Result<Option<Vec<u32>>, Stop> {
        const BETWEEN_WAYPOINTS: usize = 2048;
        let listing = &self.evaluator.rules;
        let sorted = match listing.sorted(self.earlier, job)? {
            Sorted::Order(sorted) => sorted,
            Sorted::Cycle(cycle) => return Ok(Some(cycle)),
        };
        if listing.is_impartial {
            self.nimbers.resize(listing.positions(), 0);
            let mut reached = Vec::new();
            for &position in &sorted {
                let options = listing.options_of(position, Player::Left);
                reached.clear();
                reached.resize(options.len() + 1, false);
                for option in options {
                    let nimber = nim_sum(&self.nimbers, listing.terms_of(option..option + 1));
                    if let Some(slot) = reached.get_mut(nimber as usize) {
                        *slot = true;
                    }
                }
                let least_missing = reached.iter().take_while(|&&reached| reached).count();
                self.nimbers[position as usize] = least_missing as u32;
                job.check()?;
            }
        } else {
            self.waypoints.extend(sorted.into_iter().step_by(BETWEEN_WAYPOINTS));
        }
        self.earlier = listing.positions();
        Ok(None)
    }

    /// Forgets the positions that were not accepted, and returns how many were.
    pub fn roll_back(&mut self) -> usize {
        let Listing { sides, options, terms, .. } = &mut self.evaluator.rules;
        if sides.len() > 2 * self.earlier + 1 || terms.len() > options[sides[2 * self.earlier]] {
            sides.truncate(2 * self.earlier + 1);
            terms.truncate(options[sides[2 * self.earlier]]);
            sides.shrink_to_fit();
            terms.shrink_to_fit();
        }
        if options.len() > sides[2 * self.earlier] + 1 {
            options.truncate(sides[2 * self.earlier] + 1);
            options.shrink_to_fit();
        }
        self.earlier
    }

    /// The value of each sum of accepted positions.
    pub fn values(
        &mut self,
        sums: &[Vec<u32>],
        store: &Store,
        job: &Job,
    ) -> Result<Vec<Value>, Stop> {
        if self.evaluator.rules.is_impartial {
            return sums.iter().map(|sum| store.nimber(nim_sum(&self.nimbers, sum))).collect();
        }
        let waypoints = std::mem::take(&mut self.waypoints);
        let positions = waypoints.iter().chain(sums.iter().flatten());
        let nodes = Vec::from_iter(positions.map(|&position| Node::Position(position)));
        let mut values =
            self.evaluator.values(&nodes, store, job)?.into_iter().skip(waypoints.len());
        let mut calculator = Calculator::new(store, job);
        let add = |sum: &Vec<u32>| {
            (values.by_ref().take(sum.len()))
                .try_fold(Value::ZERO, |sum, term| calculator.add(sum, term))
        };
        sums.iter().map(add).collect()
    }
}

fn nim_sum(nimbers: &[u32], positions: &[u32]) -> u32 {
    positions.iter().fold(0, |sum, &position| sum ^ nimbers[position as usize])
}
