//! Writes why a player wins, as the claims that `docs/cgt-proofs.md` describes.
//!
//! This is a second pass over the tree. It asks the search only which move wins, so the search may
//! forget what it likes, and may prune by rules that the checker does not have.

use std::fmt::Write;

use hashbrown::HashMap;
use hissho_job::Reservation;
use hissho_values::{Player, Value, with_stack};

use super::claims::{ClaimNumber, Claims, ProofSink, Turn, proof_word};
use super::moves::Listing;
use super::rests::RestId;
use super::root::Root;
use super::worker::{Absorbed, Halt, Sum, Worker};
use crate::evaluator::Sign;
use crate::fingerprint::Fingerprint;

/// The claims whose total is some sum.
type Total = Vec<ClaimNumber>;

/// Claims are about Left, so those for Right are about the negatives of the sums.
struct Prover<'p, 'a, 's> {
    worker: &'p mut Worker<'a>,
    claims: Claims<'a, 's>,
    winner: Player,
    /// By whose turn it is, the claim about each sum, as the winner sees it.
    proved: [HashMap<Fingerprint, ClaimNumber>; 2],
    memory: Reservation,
}

/// Shows that each player wins each root when the opponent starts.
pub(super) fn write_wins(
    worker: &mut Worker<'_>,
    goals: &[(Root, Player)],
    sink: ProofSink<'_>,
) -> Result<(), Halt> {
    with_prover(worker, sink, |prover| {
        for (root, winner) in goals {
            prover.prove_root(root, *winner)?;
        }
        Ok(())
    })
}

/// Shows the value of each position, given its difference from that value.
pub(super) fn write_values(
    worker: &mut Worker<'_>,
    differences: &[Root],
    sink: ProofSink<'_>,
) -> Result<(), Halt> {
    with_prover(worker, sink, |prover| {
        for difference in differences {
            let at_least = prover.prove_root(difference, Player::Left)?;
            let at_most = prover.prove_root(difference, Player::Right)?;
            let value = prover.worker.rests.calculator.negate(difference.value)?;
            let (position, _) = &difference.positions[0];
            prover.claims.value_row(position, value, [at_least, at_most])?;
        }
        Ok(())
    })
}

fn with_prover(
    worker: &mut Worker<'_>,
    sink: ProofSink<'_>,
    prove: impl FnOnce(&mut Prover<'_, '_, '_>) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let job = worker.job;
    job.stage("writing the proof", None);
    let claims = Claims::new(worker.rests.calculator.store(), sink, job);
    let memory = job.empty_reservation();
    let mark = worker.mark();
    let mut prover =
        Prover { worker, claims, winner: Player::Left, proved: Default::default(), memory };
    let result = prove(&mut prover);
    worker.absorbed = None;
    worker.cut_back(&mark);
    result
}

impl Prover<'_, '_, '_> {
    fn prove_root(&mut self, root: &Root, winner: Player) -> Result<ClaimNumber, Halt> {
        self.winner = winner;
        self.worker.absorbed = Some(Vec::new());
        let sum = self.worker.load(root)?;
        let total = self.total(sum, Turn::Second)?;
        let mut terms = String::new();
        for (position, sign) in &root.positions {
            let _infallible = write!(terms, " {}{}", self.sign(*sign), proof_word(position));
        }
        let rest = self.worker.rests.id(root.value)?;
        let value = self.value(rest)?;
        terms += &self.claims.term(value)?;
        Ok(self.claims.by_total(Turn::Second, &terms, &total)?)
    }

    fn sign(&self, sign: Sign) -> char {
        if sign.role_of(self.winner) == Player::Left { '+' } else { '-' }
    }

    /// A rest as the winner sees it.
    fn value(&mut self, rest: RestId) -> Result<Value, Halt> {
        let value = self.worker.rests[rest].value;
        match self.winner {
            Player::Left => Ok(value),
            Player::Right => Ok(self.worker.rests.calculator.negate(value)?),
        }
    }

    /// The claims that add up to what `sum` was before its small parts were absorbed, just now.
    fn total(&mut self, sum: Sum, turn: Turn) -> Result<Total, Halt> {
        let steps = self.worker.absorbed.replace(Vec::new()).unwrap_or_default();
        let mut total = vec![self.claim(sum, turn)?];
        for Absorbed { part, value, earlier_rest } in steps {
            let negative = self.worker.rests.calculator.negate(self.worker.rests[value].value)?;
            let negative = self.worker.rests.id(negative)?;
            let difference = self.worker.sum_of_part(part, negative);
            total.push(self.claim(difference, Turn::Second)?);
            let terms = [self.value(earlier_rest)?, self.value(value)?];
            total.extend(self.claims.addition(terms)?);
        }
        Ok(total)
    }

    /// The claim that the winner wins `sum`, which must be so.
    fn claim(&mut self, sum: Sum, turn: Turn) -> Result<ClaimNumber, Halt> {
        const BYTES_IN_CLAIM: u64 = 4 * size_of::<(Fingerprint, ClaimNumber)>() as u64;
        if sum.parts().is_empty() && !self.worker.is_misere {
            let value = self.value(sum.rest)?;
            return Ok(self.claims.about_value(value, turn)?);
        }
        let key = self.worker.key(sum, self.winner);
        if let Some(&claim) = self.proved[turn as usize].get(&key) {
            return Ok(claim);
        }
        self.worker.count_work()?;
        let mark = self.worker.mark();
        let claim = with_stack(|| self.new_claim(sum, turn))?;
        self.worker.cut_back(&mark);
        self.memory.grow(BYTES_IN_CLAIM)?;
        self.proved[turn as usize].insert(key, claim);
        Ok(claim)
    }

    fn new_claim(&mut self, sum: Sum, turn: Turn) -> Result<ClaimNumber, Halt> {
        let mover = if turn == Turn::First { self.winner } else { !self.winner };
        let rest = self.value(sum.rest)?;
        let mut terms = String::new();
        let mut has_margins = false;
        for part in &self.worker.parts[sum.parts()] {
            let arena = &self.worker.arenas[part.term.arena];
            has_margins |= arena.has_margins();
            let _infallible =
                write!(terms, " {}{}", self.sign(part.term.sign), arena.text(part.term.slot));
        }
        terms += &self.claims.term(rest)?;
        if has_margins {
            self.claims.margins(rest, self.worker.rests[sum.rest].margins[self.winner])?;
        }
        if self.worker.wins_by_margins(sum, mover) == Some(mover == self.winner) {
            return Ok(self.claims.plainly(turn, &terms)?);
        }
        let first = self.worker.candidates.len();
        let listing = self.worker.list_moves(sum, mover)?;
        let totals = match (turn, listing) {
            (Turn::First, Listing::Wins) => Vec::new(),
            (Turn::First, Listing::Open) => Vec::from_iter(self.winning_move(sum, first)?),
            (Turn::Second, Listing::Open) => self.answers(sum, first)?,
            (Turn::Second, Listing::Wins) => unreachable!("the search showed that the mover loses"),
        };
        Ok(self.claims.by_moves(turn, &terms, &totals)?)
    }

    /// A total for each of the opponent's moves, which are listed from `first` on.
    fn answers(&mut self, sum: Sum, first: usize) -> Result<Vec<Total>, Halt> {
        let mut totals = Vec::new();
        for index in first..self.worker.candidates.len() {
            let next = self.worker.play(sum, self.worker.candidates[index].played)?;
            let total = self.total(next, Turn::First)?;
            if !totals.contains(&total) {
                totals.push(total);
            }
        }
        Ok(totals)
    }

    /// The total for one of the winner's moves. There is none only in misère play, with no move.
    fn winning_move(&mut self, sum: Sum, first: usize) -> Result<Option<Total>, Halt> {
        let opponent = !self.winner;
        let mut ranked = Vec::new();
        for index in first..self.worker.candidates.len() {
            let candidate = self.worker.candidates[index];
            let next = self.worker.play(sum, candidate.played)?;
            let steps = self.worker.absorbed.replace(Vec::new());
            ranked.push(((self.cost(next), -candidate.score), next, steps));
        }
        ranked.sort_by_key(|&(order, ..)| order);
        for (_, next, steps) in ranked {
            if !self.worker.wins_unlogged(next, opponent)? {
                self.worker.absorbed = steps;
                return self.total(next, Turn::Second).map(Some);
            }
        }
        Ok(None)
    }

    /// Roughly, the logarithm of what it would add to the proof that the opponent loses `next`.
    fn cost(&self, next: Sum) -> u8 {
        let opponent = !self.winner;
        if self.proved[Turn::Second as usize].contains_key(&self.worker.key(next, self.winner)) {
            return 0;
        }
        let key = self.worker.key(next, opponent);
        if let Some(entry) = self.worker.entries.get(key) {
            return if entry.wins() { u8::MAX } else { 1 + entry.effort() };
        }
        let wins = self.worker.look_up(next, opponent, key);
        match wins.or_else(|| self.worker.wins_by_margins(next, opponent)) {
            Some(false) => 1,
            None => u8::MAX - 1,
            Some(true) => u8::MAX,
        }
    }
}
