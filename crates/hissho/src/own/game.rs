//! Finite games with repetition, without an index.

use std::fmt::Debug;
use std::hash::Hash;

use hissho_job::Reservation;
use hissho_retrograde::numbered::{Flaw, Graph, Numbered, Outcomes, Totals};

use super::numbering::Numbering;
use super::{Ending, Outcome, Summary};
use crate::{Error, ErrorKind, Job, Result};

/// A finite game for two players who move in turn. Positions may recur, and endless play is a draw.
///
/// ```
/// use hissho::own::{Game, Outcome, solve};
///
/// /// Take a square number of counters.
/// struct Squares;
///
/// impl Game for Squares {
///     type Position = u32;
///
///     fn start(&self) -> u32 {
///         10
///     }
///
///     fn moves(&self, &heap: &u32) -> impl IntoIterator<Item = u32> {
///         (1..=heap.isqrt()).map(move |side| heap - side * side)
///     }
/// }
///
/// assert_eq!(solve(&Squares, &hissho::Job::default())?.summary().start, Outcome::Loss(4));
/// # Ok::<(), hissho::Error>(())
/// ```
pub trait Game {
    /// A position. It must tell whose turn it is, unless that makes no difference.
    type Position: Clone + Eq + Hash + Debug;

    /// Where play begins.
    fn start(&self) -> Self::Position;

    /// The positions after each move, in which it is the other player's turn. A player who has none
    /// loses. It is not asked where there is an [`ending`](Self::ending).
    fn moves(&self, position: &Self::Position) -> impl IntoIterator<Item = Self::Position>;

    /// If the game is over, how it ended for the player whose turn it would be.
    fn ending(&self, _position: &Self::Position) -> Option<Ending> {
        None
    }

    /// Runs work that needs none of the game's code.
    #[doc(hidden)]
    fn aside<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        work()
    }
}

/// The outcome of every position that play can reach, for the player to move there.
pub struct Solution<P> {
    numbering: Numbering<P>,
    graph: Graph,
    outcomes: Outcomes,
    totals: Totals,
    _graph_memory: Reservation,
}

/// Lists every position that play can reach from the start, and solves them all.
pub fn solve<G: Game>(game: &G, Job(job, _): &Job) -> Result<Solution<G::Position>> {
    let (mut numbering, mut graph) = (Numbering::new(job), Graph::default());
    let memory = job.empty_reservation();
    job.stage("listing positions", None);
    numbering.number(game.start(), job)?;
    while let Some(position) = numbering.positions.get_index(graph.count() as usize).cloned() {
        let ending = game.ending(&position);
        for next in ending.is_none().then(|| game.moves(&position)).into_iter().flatten() {
            graph.add_move(numbering.number(next, job)?);
            memory.resize(graph.bytes())?;
        }
        graph.end_position(ending);
        job.advance(1).and_then(|()| memory.resize(graph.bytes()))?;
    }
    let (outcomes, totals) = game.aside(|| graph.solve(job)).map_err(|flaw| match flaw {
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
    #[doc(hidden)]
    pub fn numbered(&self, number: usize) -> (&P, Outcome) {
        let outcome = self.outcomes.get(&self.graph, number as u64).ok().flatten();
        (&self.numbering.positions[number], outcome.expect("every position is in memory"))
    }
}
