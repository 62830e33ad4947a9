//! Finite games with repetition, without an index.

use std::hash::Hash;

use hissho_job::Reservation;
use hissho_retrograde::Outcome;
use hissho_retrograde::numbered::{Flaw, Graph, Numbered, Outcomes, Totals};

use super::fallible::{TryGame, failed};
use super::numbering::Numbering;
use crate::error::{Error, ErrorKind, Result};
use crate::job::Job;
use crate::shogi::solve::Summary;

/// The outcome of every position that play can reach, for the player to move there.
pub struct Solution<P> {
    numbering: Numbering<P>,
    graph: Graph,
    outcomes: Outcomes,
    totals: Totals,
    _graph_memory: Reservation,
}

/// Lists every position that play can reach from the start, and solves them all.
pub fn solve<G: TryGame>(game: &G, Job { engine: job, .. }: &Job) -> Result<Solution<G::Position>> {
    let mut numbering = Numbering::new(job);
    let mut graph = Graph::default();
    let memory = job.empty_reservation();
    job.stage("listing positions", None);
    numbering.number(game.try_start().map_err(failed)?, job)?;
    while let Some(position) = numbering.positions.get_index(graph.count() as usize).cloned() {
        let ending = game.try_ending(&position).map_err(failed)?;
        if ending.is_none() {
            for next in game.try_moves(&position).map_err(failed)? {
                graph.add_move(numbering.number(next, job)?);
                memory.resize(graph.bytes())?;
            }
        }
        graph.end_position(ending);
        job.advance(1).and_then(|()| memory.resize(graph.bytes()))?;
    }
    let (outcomes, totals) = game.run_solver(|| graph.solve(job)).map_err(|flaw| match flaw {
        Flaw::Unread(error) => error.into(),
        flaw => Error::new(ErrorKind::Invalid, format!("the solver's check failed: {flaw:?}")),
    })?;
    Ok(Solution { numbering, graph, outcomes, totals, _graph_memory: memory })
}

pub(super) fn summary(Totals { wins, losses, draws, longest }: Totals, start: Outcome) -> Summary {
    Summary { positions: wins + losses + draws, wins, losses, draws, longest, start }
}

impl<P: Eq + Hash> Solution<P> {
    /// The counts, and the outcome of the start.
    pub fn summary(&self) -> Summary {
        summary(self.totals, self.numbered(0).1)
    }

    /// `None` for a position that play cannot reach. An ending is a win or loss in 0 plies, or a draw.
    pub fn outcome(&self, position: &P) -> Option<Outcome> {
        Some(self.numbered(self.numbering.positions.get_index_of(position)?).1)
    }

    /// The position after each move, best first, with the outcome for the player who makes the move.
    /// Its plies include the move. `None` for a position that play cannot reach.
    pub fn moves(&self, position: &P) -> Option<Vec<(&P, Outcome)>> {
        let number = self.numbering.positions.get_index_of(position)?;
        let moves = self.graph.moves(&number).map(|next| self.numbered(next as usize));
        let mut moves = Vec::from_iter(moves.map(|(next, outcome)| (next, outcome.before_move())));
        moves.sort_by_key(|(_, outcome)| outcome.rank());
        Some(moves)
    }

    /// Every position with its outcome, those nearest to the start first.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = (&P, Outcome)> {
        (0..self.numbering.positions.len()).map(|number| self.numbered(number))
    }

    /// One of the [`positions`](Self::positions), by its place.
    pub fn position(&self, place: usize) -> Option<&P> {
        self.numbering.positions.get_index(place)
    }

    fn numbered(&self, number: usize) -> (&P, Outcome) {
        let outcome = self.outcomes.get(&self.graph, number as u64).ok().flatten();
        (&self.numbering.positions[number], outcome.expect("every position is in memory"))
    }
}
