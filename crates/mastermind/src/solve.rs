//! A whole game: the choice of objective, the first guess, and the strategy that results.

use hissho_job::{InputError, Job, Stop};

use crate::CodeId;
use crate::answers::Answers;
use crate::bounds::{Depth, IMPOSSIBLE, Total};
use crate::cache::Cache;
use crate::codes::{Code, Game};
use crate::search::{Context, Node, Partition, Searcher};
use crate::strategy::Strategy;

/// What a strategy should make least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// The sum of the guesses over all secrets, and so their average.
    #[default]
    Total,
    /// The most guesses that any secret takes.
    Worst,
}

/// Which strategies compete, and for what.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// What to make least.
    pub objective: Objective,
    /// Allows only guesses that may be the secret.
    pub consistent: bool,
    /// No secret may take more guesses than this.
    pub max_guesses: Option<u32>,
    /// Fixes the first guess.
    pub first_guess: Option<String>,
}

/// Bounds on the objective's optimum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Known {
    /// No strategy does better.
    pub at_least: Option<u32>,
    /// Some strategy does this well.
    pub at_most: Option<u32>,
}

/// Why there is no strategy to give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The first guess is no code.
    Input(InputError),
    /// It is proved that none finds every secret within the limit on guesses.
    NoStrategy,
    /// The search did not finish.
    Stopped(Stop, Known),
}

/// Finds a strategy and proves that none is better.
pub fn solve(game: Game, options: &Options, job: &Job) -> Result<Strategy, Failure> {
    let first = options
        .first_guess
        .as_deref()
        .map(|guess| game.parse(guess))
        .transpose()
        .map_err(Failure::Input)?;
    let mut known = Known::default();
    let lines = job.run(|| {
        let answers = Answers::new(game, job)?;
        let limit =
            options.max_guesses.map_or(Depth::MAX, |limit| limit.min(Depth::MAX.into()) as Depth);
        let any_strategy = options.objective == Objective::Worst;
        let context = Context {
            game,
            answers: &answers,
            cache: Cache::new(job),
            job,
            consistent: options.consistent,
            any_strategy,
        };
        let secrets: Vec<CodeId> = (0..answers.codes as CodeId).collect();
        let mut searcher = Searcher::new(&context);
        for depth in (if any_strategy { 1 } else { limit.max(1) })..=limit {
            let root = Node {
                secrets: &secrets,
                depth,
                branching: answers.win.into(),
                history: Some(&[]),
            };
            let mut totals = Known::default();
            let found = best_first_guess(
                &mut searcher,
                &context,
                root,
                first.map(|code| game.rank(&code) as CodeId),
                &mut totals,
            );
            known = if any_strategy {
                Known { at_least: Some(depth.into()), at_most: None }
            } else {
                totals
            };
            if let Some(guess) = found? {
                let mut lines = Vec::new();
                write_out(&mut searcher, &context, root, guess, &[], &mut lines)?;
                return Ok(Some(lines));
            }
        }
        Ok(None)
    });
    let lines = lines.map_err(|stop| Failure::Stopped(stop, known))?.ok_or(Failure::NoStrategy)?;
    Ok(Strategy::new(game, options.clone(), lines))
}

/// `None` if no strategy stays within the root's depth. Keeps `totals` up to date.
fn best_first_guess(
    searcher: &mut Searcher<'_>,
    context: &Context<'_>,
    mut root: Node<'_>,
    fixed: Option<CodeId>,
    totals: &mut Known,
) -> Result<Option<CodeId>, Stop> {
    let candidates: Vec<(Total, CodeId)> = searcher.first_candidates(&mut root, fixed);
    let mut best = None;
    for (index, &(rating, guess)) in candidates.iter().enumerate() {
        let budget = totals.at_most.unwrap_or(IMPOSSIBLE);
        totals.at_least = Some(rating.min(budget));
        let text = context.game.text(&context.game.code(guess.into()));
        let so_far =
            totals.at_most.map_or(String::new(), |total| format!(", best total so far {total}"));
        context.job.stage(
            format!("first guess {text}, {} of {}{so_far}", index + 1, candidates.len()),
            None,
        );
        context.job.check()?;
        let total = searcher.try_guess(root, guess, budget)?;
        if total < budget {
            (best, totals.at_most) = (Some(guess), Some(total));
            if context.any_strategy {
                break;
            }
        }
    }
    Ok(best)
}

/// Appends the guesses for each secret of `node`. What the cache has dropped is solved again.
fn write_out(
    searcher: &mut Searcher<'_>,
    context: &Context<'_>,
    node: Node<'_>,
    guess: CodeId,
    earlier: &[Code],
    lines: &mut Vec<Vec<Code>>,
) -> Result<(), Stop> {
    let history = [earlier, &[context.game.code(guess.into())]].concat();
    if node.secrets.contains(&guess) {
        lines.push(history.clone());
    }
    for secrets in Partition::new(context.answers, node.secrets, guess).parts() {
        let part = Node { secrets, depth: node.depth - 1, history: Some(&history), ..node };
        let next = searcher
            .solve(part, IMPOSSIBLE)?
            .guess
            .expect("the search found a strategy for this part");
        write_out(searcher, context, part, next, &history, lines)?;
    }
    Ok(())
}
