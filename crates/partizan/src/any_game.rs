//! Runs a [`Game`].

use std::marker::PhantomData;
use std::sync::Arc;

use hissho_job::{Job, Stop};
use hissho_values::{Player, Store, Value};

use crate::any_position::{AnyPosition, SharedPosition, downcast_all};
use crate::arena::Arena;
use crate::diagram::Diagram;
use crate::evaluator::{Evaluator, Rules, Sign, Visit};
use crate::game::Game;
use crate::game_arena::GameArena;
use crate::ruleset::Ruleset;
use crate::tables::Tables;

impl Ruleset {
    /// The registry's entry for a [`Game`].
    pub(crate) const fn of<G: Game>() -> Self {
        Self {
            about: G::ABOUT,
            alphabet: G::ALPHABET,
            read: |typed| Ok(Arc::new(G::parse(typed)?)),
            sizes: G::SIZES,
            each_of_size: |size, job, visit| {
                G::each_of_size(size, job, &mut |position| visit(Arc::new(position)))
            },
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

    fn arena(&self, job: &Job) -> Result<Box<dyn Arena>, Stop> {
        Ok(Box::new(GameArena::<G>::new(job)))
    }

    fn diagram(&self) -> Diagram {
        Game::diagram(self)
    }

    fn bytes(&self) -> usize {
        size_of::<G>() + Game::heap_bytes(self)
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
        position.parts(visit)?;
        Ok(0)
    }
}
