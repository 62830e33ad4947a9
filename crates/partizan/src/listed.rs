//! A ruleset whose positions have been numbered and whose moves have been written down. Whoever
//! lists them needs no threads, and a loop is found before it can trap the evaluator.

use std::ops::Range;

use hissho_job::{Job, Stop};
use hissho_values::{Calculator, Player, Store, Value};

use crate::evaluator::{Evaluator, Rules, Sign};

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
pub enum Node {
    Position(u32),
    Option(usize),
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

    /// The listed positions from `first` on, each after all that it leads to; or else a cycle.
    fn sorted(&self, first: usize, job: &Job) -> Result<Result<Vec<u32>, Vec<u32>>, Stop> {
        const BYTES_EACH: u64 = 64;
        #[derive(Clone, Copy, PartialEq)]
        enum Visit {
            Due,
            OnPath,
            Done,
        }
        let following = |position: u32| {
            let [left, right] = Player::BOTH.map(|player| self.options_of(position, player));
            self.terms_of(left.start..right.end).iter()
        };
        let listed = first as u32..self.positions() as u32;
        let _memory = job.reserve(listed.len() as u64 * BYTES_EACH)?;
        let (mut visits, mut sorted) = (vec![Visit::Due; listed.len()], Vec::new());
        let (mut roots, mut path) = (listed.clone(), Vec::<(u32, std::slice::Iter<u32>)>::new());
        loop {
            let next = match path.last_mut() {
                Some((_, rest)) => rest.find(|next| listed.contains(next)).copied(),
                None => roots.next(),
            };
            match next.map(|next| (next, &mut visits[next as usize - first])) {
                Some((_, Visit::Done)) => {}
                Some((next, Visit::OnPath)) => {
                    let cycle = path.iter().map(|step| step.0).skip_while(|&step| step != next);
                    return Ok(Err(cycle.collect()));
                }
                Some((next, visit)) => {
                    *visit = Visit::OnPath;
                    path.push((next, following(next)));
                }
                None => {
                    let Some((done, _)) = path.pop() else { return Ok(Ok(sorted)) };
                    visits[done as usize - first] = Visit::Done;
                    sorted.push(done);
                    if sorted.len().is_multiple_of(1 << 12) {
                        job.check()?;
                    }
                }
            }
        }
    }
}

impl Rules for Listing {
    type Position = Node;

    fn moves(&self, node: &Node, player: Player, visit: impl FnMut(Node)) {
        let &Node::Position(position) = node else { unreachable!("an option is always split") };
        self.options_of(position, player).map(Node::Option).for_each(visit);
    }

    fn parts(&self, node: Node, mut visit: impl FnMut(Node, Sign)) -> i64 {
        match node {
            Node::Position(_) => visit(node, Sign::Plus),
            Node::Option(option) => (self.terms_of(option..option + 1).iter())
                .for_each(|&term| visit(Node::Position(term), Sign::Plus)),
        }
        0
    }
}

/// A [`Listing`] that grows, with the values of its earlier positions.
pub struct Listed {
    evaluator: Evaluator<Listing>,
    /// The earlier positions lead only to one another, and never in a circle.
    earlier: usize,
    /// For an impartial game, theirs.
    nimbers: Vec<u32>,
    /// Positions spread over the depth of the game, deepest first. Evaluating them in turn keeps
    /// the recursion shallow.
    footholds: Vec<u32>,
}

impl Listed {
    /// No position is listed yet.
    pub fn new(is_impartial: bool, job: &Job) -> Self {
        let listing = Listing { is_impartial, sides: vec![0], options: vec![0], terms: Vec::new() };
        let evaluator = Evaluator::new(listing, job);
        Self { evaluator, earlier: 0, nimbers: Vec::new(), footholds: Vec::new() }
    }

    /// For adding positions.
    pub fn listing(&mut self) -> &mut Listing {
        &mut self.evaluator.rules
    }

    /// A cycle among the positions listed so far, if there is one.
    pub fn cycle(&self, job: &Job) -> Result<Option<Vec<u32>>, Stop> {
        Ok(self.evaluator.rules.sorted(self.earlier, job)?.err())
    }

    /// Accepts the new positions, unless they have a cycle, which it returns. They must lead only to
    /// positions that are listed.
    pub fn accept(&mut self, job: &Job) -> Result<Option<Vec<u32>>, Stop> {
        const BETWEEN_FOOTHOLDS: usize = 2048;
        let listing = &self.evaluator.rules;
        let sorted = match listing.sorted(self.earlier, job)? {
            Ok(sorted) => sorted,
            Err(cycle) => return Ok(Some(cycle)),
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
                    reached.get_mut(nimber as usize).into_iter().for_each(|slot| *slot = true);
                }
                let least_missing = reached.iter().take_while(|&&reached| reached).count();
                self.nimbers[position as usize] = least_missing as u32;
                job.check()?;
            }
        } else {
            self.footholds.extend(sorted.into_iter().step_by(BETWEEN_FOOTHOLDS));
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
        let footholds = std::mem::take(&mut self.footholds);
        let positions = footholds.iter().chain(sums.iter().flatten());
        let nodes = Vec::from_iter(positions.map(|&position| Node::Position(position)));
        let mut values =
            self.evaluator.values(&nodes, store, job)?.into_iter().skip(footholds.len());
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
