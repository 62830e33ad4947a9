//! Whether the *attacker* can force an ending in which it scores a positive target or more.
//!
//! The search goes depth first. A position that repeats one on the current line is presumed safe for the defender,
//! as endless play scores 0. Wins never rest on that. If such a position later turns out won, all that was found safe
//! is dropped and the search begins again with the wins. Otherwise the safe positions are closed: the defender can stay
//! among them for ever. Where play cannot repeat, the first pass is the last.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};

use crate::fault::Fault;
use crate::numbers::Word;
use crate::rules::{Expansion, Rules, score_too_large};
use crate::value::Value;

/// `First` is to move in the position that is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    First,
    Second,
}

impl Side {
    pub(crate) fn other(self) -> Self {
        self.after_move(false)
    }

    pub(crate) fn after_move(self, again: bool) -> Self {
        if (self == Self::First) == again { Self::First } else { Self::Second }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    /// Wins are numbered as they are found, and each rests on earlier ones. An ending is number 0.
    Won(u32),
    Safe,
    /// It is on the current line, and may have been `presumed` safe.
    Open {
        presumed: bool,
    },
}

/// A position, and who is to move in it.
type Node<W> = (W, Side);

/// A position of the current line.
struct Frame<W> {
    node: Node<W>,
    /// Where its moves that are still to try begin in the stack of all.
    moves_start: usize,
}

pub(crate) struct Question<'a, W> {
    pub(crate) rules: &'a dyn Rules,
    pub(crate) attacker: Side,
    target: i32,
    marks: HashMap<Node<W>, Mark>,
    wins: u32,
    has_presumed_wrongly: bool,
    line: Vec<Frame<W>>,
    moves: Vec<Node<W>>,
    expansion: Expansion,
    memory: Reservation,
    pub(crate) job: &'a Job,
}

impl<'a, W: Word> Question<'a, W> {
    pub(crate) fn new(rules: &'a dyn Rules, attacker: Side, target: i32, job: &'a Job) -> Self {
        Self {
            rules,
            attacker,
            target,
            marks: HashMap::new(),
            wins: 0,
            has_presumed_wrongly: false,
            line: Vec::new(),
            moves: Vec::new(),
            expansion: Expansion::default(),
            memory: job.empty_reservation(),
            job,
        }
    }

    /// The game has at least so many positions.
    pub(crate) fn positions(&self) -> u64 {
        self.marks.keys().filter(|(_, side)| *side == Side::First).count() as u64
    }

    pub(crate) fn answer(&mut self, position: u128) -> Result<bool, Fault> {
        let root = (W::truncated(self.rules.locate(position).key), Side::First);
        loop {
            let is_won = match self.known(root)? {
                Some(is_won) => is_won,
                None => self.pass(root)?,
            };
            if is_won || !std::mem::take(&mut self.has_presumed_wrongly) {
                return Ok(is_won);
            }
            self.marks.retain(|_, mark| matches!(mark, Mark::Won(_)));
        }
    }

    /// The mark of an ending, in which `side` scores `score`.
    pub(crate) fn mark_of_ending(&self, score: i32, side: Side) -> Mark {
        let own = if side == self.attacker { score } else { -score };
        if own >= self.target { Mark::Won(0) } else { Mark::Safe }
    }

    /// `None` if the position is not over and has not been searched.
    #[inline]
    pub(crate) fn mark(&self, node @ (key, side): Node<W>) -> Result<Option<Mark>, Fault> {
        match self.rules.ending(key.into()) {
            Some(score) if Value::new(score, 0).is_none() => {
                Err(score_too_large(self.rules, key.into()))
            }
            Some(score) => Ok(Some(self.mark_of_ending(score, side))),
            None => Ok(self.marks.get(&node).copied()),
        }
    }

    /// Whether the attacker wins, if that needs no search.
    #[inline]
    fn known(&mut self, node: Node<W>) -> Result<Option<bool>, Fault> {
        let mark = self.mark(node)?;
        if mark == Some(Mark::Open { presumed: false }) {
            self.marks.insert(node, Mark::Open { presumed: true });
        }
        Ok(mark.map(|mark| matches!(mark, Mark::Won(_))))
    }

    fn pass(&mut self, root: Node<W>) -> Result<bool, Fault> {
        // The result of the move that was last tried from the end of the line.
        let mut result = self.enter(root)?;
        while let Some(&Frame { node, moves_start }) = self.line.last() {
            let wanted = node.1 == self.attacker;
            if result == Some(wanted) {
                result = Some(self.leave(wanted)?);
            } else if self.moves.len() == moves_start {
                result = Some(self.leave(!wanted)?);
            } else if let Some(next) = self.moves.pop() {
                result = match self.known(next)? {
                    None => self.enter(next)?,
                    known => known,
                };
            }
        }
        Ok(result == Some(true))
    }

    /// Adds a position to the line. If one of its moves is known to give its player what it wants, that is the result.
    fn enter(&mut self, node @ (key, side): Node<W>) -> Result<Option<bool>, Fault> {
        self.claim_memory()?;
        self.marks.insert(node, Mark::Open { presumed: false });
        self.line.push(Frame { node, moves_start: self.moves.len() });
        self.expansion.fill(self.rules, &[key.into()])?;
        let wanted = side == self.attacker;
        if self.expansion.moves.is_empty() {
            // A position without a move is lost by 1, which may still be what its player wants.
            let is_won = self.mark_of_ending(-1, side) == Mark::Won(0);
            return Ok(Some(is_won));
        }
        // The stack is taken from its end, and the rules' first move is to be tried first.
        for index in (0..self.expansion.moves.len()).rev() {
            let next = self.expansion.moves[index];
            let next = (W::truncated(next.key), side.after_move(next.again));
            match self.known(next)? {
                Some(result) if result == wanted => return Ok(Some(result)),
                Some(_) => {}
                None => self.moves.push(next),
            }
        }
        Ok(None)
    }

    fn leave(&mut self, is_won: bool) -> Result<bool, Stop> {
        let Frame { node, moves_start } = self.line.pop().expect("a position was entered");
        self.moves.truncate(moves_start);
        if is_won {
            self.wins =
                self.wins.checked_add(1).ok_or(Stop::Limit("a search is limited to 2^32 wins"))?;
        }
        let earlier =
            self.marks.insert(node, if is_won { Mark::Won(self.wins) } else { Mark::Safe });
        self.has_presumed_wrongly |= is_won && earlier == Some(Mark::Open { presumed: true });
        Ok(is_won)
    }

    fn claim_memory(&self) -> Result<(), Stop> {
        const STEP: usize = 256;
        if !self.marks.len().is_multiple_of(STEP) {
            return Ok(());
        }
        // While the table doubles, the old one is held too.
        let tables = if self.marks.len() + STEP > self.marks.capacity() { 3 } else { 1 };
        let stacks = 2 * (size_of_val(&self.line[..]) + size_of_val(&self.moves[..]));
        self.memory.resize((tables * self.marks.allocation_size() + stacks) as u64)?;
        self.job.advance(STEP as u64)
    }
}
