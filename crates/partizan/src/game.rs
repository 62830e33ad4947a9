//! A ruleset with a position type of its own: a row, a graph or heaps. A ruleset on a rectangular
//! board gets more for less from [`BoardGame`](crate::board_game::BoardGame).

use std::fmt::Display;
use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::Arc;

use hissho_job::{Job, Stop};
use hissho_text::InputError;
use hissho_values::{Player, Store, Value};

use crate::any_position::{AnyPosition, SharedPosition, downcast_all};
use crate::diagram::{Alphabet, Diagram};
use crate::evaluator::{Evaluator, Rules, Sign, Visit};
use crate::ruleset::{About, Ruleset};
use crate::table::Key;
use crate::tables::Tables;

/// The position type of a game under normal play in which no position can recur. It prints in a
/// form that [`parse`](Self::parse) reads back.
pub(crate) trait Game: Clone + Eq + Hash + Display + Send + Sync + 'static {
    const ABOUT: About;
    /// The symbols of its cells, if it is drawn as cells.
    const ALPHABET: Alphabet = Alphabet { symbols: &[], is_doubled: false };

    type Move: Copy;

    fn parse(typed: &str) -> Result<Self, InputError>;

    fn moves(&self, player: Player) -> impl Iterator<Item = Self::Move>;

    /// The position after one of its moves.
    fn play(&self, played: Self::Move) -> Self;

    /// No two moves of one player may have the same name. Where a name is squares joined by `-`,
    /// the explorer lets the move be made by choosing those squares in turn.
    fn move_name(&self, played: Self::Move) -> String;

    fn diagram(&self) -> Diagram;

    /// See [`Rules::parts`].
    fn parts(self, mut visit: impl FnMut(Self, Sign) -> Visit) -> Result<i64, Stop> {
        visit(self, Sign::Plus)?;
        Ok(0)
    }

    /// The memory that it holds beyond its own size.
    fn heap_bytes(&self) -> usize;
}

impl Ruleset {
    /// The registry's entry for a [`Game`].
    pub(crate) const fn of<G: Game>() -> Self {
        Self {
            about: G::ABOUT,
            alphabet: G::ALPHABET,
            read: |typed| Ok(Arc::new(G::parse(typed)?)),
        }
    }
}

impl<G: Game> AnyPosition for G {
    fn options(&self, player: Player, job: &Job) -> Result<Vec<(String, SharedPosition)>, Stop> {
        // The position, its copy in the evaluator and its text.
        const COPIES: usize = 4;
        let memory = job.empty_reservation();
        let mut options: Vec<(String, SharedPosition)> = Vec::new();
        for played in self.moves(player) {
            job.check()?;
            memory.grow((COPIES * self.bytes()) as u64)?;
            options.push((self.move_name(played), Arc::new(self.play(played))));
        }
        Ok(options)
    }

    fn values(
        &self,
        positions: &[&dyn AnyPosition],
        tables: &mut Tables,
        store: &Store,
        job: &Job,
    ) -> Result<Vec<Value>, Stop> {
        let positions: Vec<G> = downcast_all(positions).into_iter().cloned().collect();
        let evaluator =
            tables.reused(|_| true, || Ok(Evaluator::new(RulesOf::<G>(PhantomData), job)))?;
        evaluator.values(&positions, store, job)
    }

    fn diagram(&self) -> Diagram {
        Game::diagram(self)
    }

    fn bytes(&self) -> usize {
        size_of::<G>() + Game::heap_bytes(self)
    }
}

impl<G: Game> Key for G {
    fn heap_bytes(&self) -> usize {
        Game::heap_bytes(self)
    }
}

/// A [`Game`] as the evaluator sees it.
struct RulesOf<G>(PhantomData<G>);

impl<G: Game> Rules for RulesOf<G> {
    type Position = G;

    fn moves(&self, position: &G, player: Player, mut visit: impl FnMut(G) -> Visit) -> Visit {
        position.moves(player).try_for_each(|played| visit(position.play(played)))
    }

    fn parts(&self, position: G, visit: impl FnMut(G, Sign) -> Visit) -> Result<i64, Stop> {
        position.parts(visit)
    }
}
