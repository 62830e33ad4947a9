//! Plays every row of a strategy, and builds the tree of play as it goes.
//!
//! A *node* of that tree is all that the player has been told so far. The rows are one strategy
//! exactly when all rows that reach a node make the same guess there, for then no guess depends on
//! more than the player knows. With two pegs and two colours:
//!
//! ```text
//! rows          tree
//! 11            11 ─ one black ─ 12 ─ two white ─ 21
//! 11 12          └── nothing ─── 22
//! 11 12 21
//! 11 22
//! ```
//!
//! The row `11 21` could not stand for the third: it reaches the node of `12`, and guesses `21`.

use hashbrown::{HashMap, HashSet};
use hissho_job::{Job, Reservation};

use super::game::{Answer, Game};
use super::rules::Rules;
use crate::{Refusal, require};

/// What a node takes in the tables of a [`Replay`], as they grow.
const BYTES_IN_NODE: u64 = 400;

/// The guesses that find one secret.
pub struct Row {
    /// The number of its line in the file.
    pub line: usize,
    /// In order and in lower case. The last is the secret.
    pub guesses: Vec<String>,
}

/// How many guesses a strategy takes.
#[derive(Default)]
pub(super) struct Cost {
    /// The sum over all secrets, each by its weight.
    pub(super) total: usize,
    /// The most for one secret.
    pub(super) worst: usize,
}

impl Cost {
    /// Counts one secret.
    pub(super) fn add(&mut self, weight: u64, guesses: usize) -> Result<(), Refusal> {
        let total = self.total as u128 + u128::from(weight) * guesses as u128;
        self.total =
            total.try_into().map_err(|_| Refusal::Wrong("its total is too large".into()))?;
        self.worst = self.worst.max(guesses);
        Ok(())
    }

    pub(super) fn require_within(&self, max_guesses: Option<usize>) -> Result<(), Refusal> {
        let worst = self.worst;
        require!(
            max_guesses.is_none_or(|most| worst <= most),
            "it takes {worst} guesses, more than its rules allow"
        );
        Ok(())
    }
}

/// A node of the tree of play. Nodes are numbered as they are first reached.
type Node = usize;
const ROOT: Node = 0;

struct Replay<'a> {
    rules: &'a Rules,
    /// The node that follows a node and an answer.
    children: HashMap<(Node, Answer), Node>,
    /// The guess of the first row that reached each node.
    guess_at: HashMap<Node, String>,
    /// The secrets of the rows so far.
    found: HashSet<String>,
    memory: Reservation,
    job: &'a Job,
}

/// The cost of `rows`, if they are one strategy that keeps to `rules` and finds every secret.
pub(super) fn replay(
    rows: impl IntoIterator<Item = Row>,
    rules: &Rules,
    job: &Job,
) -> Result<Cost, Refusal> {
    require!(!rules.hard || matches!(rules.game, Game::Words(_)), "only words have a hard mode");
    let mut replay = Replay {
        rules,
        children: HashMap::new(),
        guess_at: HashMap::new(),
        found: HashSet::new(),
        memory: job.empty_reservation(),
        job,
    };
    if let Some(first_guess) = &rules.first_guess {
        replay.guess_at.insert(ROOT, first_guess.clone());
    }
    let mut cost = Cost::default();
    for row in rows {
        replay.play(&row)?;
        let weight = row.guesses.last().map_or(0, |secret| rules.game.weight(secret));
        cost.add(weight, row.guesses.len() - usize::from(rules.game.is_deduction()))?;
        job.advance(1)?;
    }
    // Each row has a secret of its own, so equal numbers mean that none is missing.
    let found = replay.found.len();
    let all = rules.game.secrets();
    require!(found == all && all > 0, "it finds {found} secrets, but the game has {all}");
    cost.require_within(rules.max_guesses)?;
    Ok(cost)
}

impl Replay<'_> {
    fn play(&mut self, Row { line, guesses }: &Row) -> Result<(), Refusal> {
        let game = &self.rules.game;
        for guess in guesses {
            require!(
                game.is_guess(guess),
                "line {line} has `{guess:.40}`, which is {}",
                game.why_no_guess()
            );
        }
        let Some(secret) = guesses.last() else {
            return Err(Refusal::Wrong(format!("line {line} has no guess")));
        };
        require!(game.is_secret(secret), "line {line} ends with {secret}, which is no secret");
        let is_new = self.found.insert(secret.clone());
        require!(is_new, "line {line} repeats the secret {secret}");

        let mut node = ROOT;
        for (turn, guess) in guesses.iter().enumerate() {
            let earlier = &guesses[..turn];
            require!(
                earlier.last() != Some(secret),
                "line {line} goes on after the secret is found"
            );
            let expected = self.guess_at.entry(node).or_insert_with(|| guess.clone());
            require!(
                expected == guess,
                "line {line} guesses {guess} where the same answers lead to {expected} elsewhere"
            );
            if self.rules.consistent {
                require!(
                    self.may_be_secret(guess, earlier, secret),
                    "line {line} guesses {guess}, which cannot be the secret"
                );
            }
            if let Game::Words(words) = game
                && self.rules.hard
            {
                require!(
                    earlier.iter().all(|earlier| words.keeps_hints(guess, earlier, secret)),
                    "line {line} guesses {guess}, which hard mode does not allow"
                );
            }
            require!(
                !game.is_deduction() || guess == secret || !game.is_secret(guess),
                "line {line} names the secret {guess} while another is left"
            );
            let new_node = self.children.len() + 1;
            node = *self.children.entry((node, game.answer(secret, guess))).or_insert(new_node);
            self.memory.resize(BYTES_IN_NODE * self.children.len() as u64)?;
            self.job.check()?;
        }
        Ok(())
    }

    /// Whether `candidate` is a secret that answers the `earlier` guesses just as `secret` did.
    fn may_be_secret(&self, candidate: &str, earlier: &[String], secret: &str) -> bool {
        let game = &self.rules.game;
        game.is_secret(candidate)
            && earlier
                .iter()
                .all(|guess| game.answer(candidate, guess) == game.answer(secret, guess))
    }
}
