//! A strategy for a user's own game. Each row is a weight and a JSON array: a secret, and then the
//! guesses and their answers in turn. A winning guess comes last, and has no answer.
//!
//! The checker lacks the game's rules, so the claim is only for the answers that the rows state.
//! Rows are one strategy if the same answers always lead to the same guess, or to the one same end.

use hashbrown::{HashMap, HashSet};
use hissho_files::Document;
use hissho_job::Job;

use super::replay::Cost;
use super::weights::checked_sum;
use crate::refusal::malformed;
use crate::{Checked, Refusal, require};

/// All that the player has been told so far. Nodes are numbered as they are first reached, from 0.
type Node = usize;

#[derive(Default)]
struct Tree {
    /// The node that follows a node and an answer.
    children: HashMap<(Node, String), Node>,
    /// The guess at each node, or `None` where the answers have left one secret.
    guess_at: HashMap<Node, Option<String>>,
    /// The nodes at which a row ends.
    ends: HashSet<Node>,
}

impl Tree {
    fn play(&mut self, turns: &[String], line: usize) -> Result<(), Refusal> {
        let mut node = 0;
        let mut turns = turns.iter().cloned();
        loop {
            let guess = turns.next();
            let expected = self.guess_at.entry(node).or_insert_with(|| guess.clone());
            require!(*expected == guess, "line {line} differs from another after the same answers");
            let Some(answer) = turns.next() else { break };
            let new_node = self.children.len() + 1;
            node = *self.children.entry((node, answer)).or_insert(new_node);
        }
        require!(self.ends.insert(node), "line {line} has the same answers as another secret");
        Ok(())
    }
}

pub(crate) fn check(file: &Document<'_>, job: &Job) -> Result<Checked, Refusal> {
    /// What a row takes in the tree, for each of its bytes.
    const GROWTH: u64 = 48;
    let has_winning_guesses: bool = file.field("winning-guesses")?;
    let memory = job.empty_reservation();
    let mut tree = Tree::default();
    let mut secrets = HashSet::new();
    let mut weights = Vec::new();
    let mut cost = Cost::default();
    for &(line, text) in &file.rows {
        memory.grow(GROWTH * text.len() as u64)?;
        let (weight, names) = parse(text).ok_or_else(|| malformed(line))?;
        let (secret, turns) = names.split_first().ok_or_else(|| malformed(line))?;
        require!(secrets.insert(secret.clone()), "line {line} repeats the secret {secret:.40}");
        require!(
            (turns.len() % 2 == 1) == has_winning_guesses,
            "line {line} does not end as `winning-guesses` says"
        );
        tree.play(turns, line)?;
        cost.add(weight, turns.len().div_ceil(2))?;
        weights.push(weight);
        job.advance(1)?;
    }
    require!(!secrets.is_empty(), "it has no secret");
    cost.require_within(file.optional_field("max-guesses")?)?;
    let mut game = "A guessing game with the answers that the file states".to_owned();
    if weights.iter().any(|&weight| weight != 1) {
        game += &format!(", weights that add up to {}", checked_sum(weights)?);
    }
    let trusted = super::check_stated_cost(file, &cost)?;
    Ok(super::checked(&game, secrets.len(), cost, trusted))
}

fn parse(row: &str) -> Option<(u64, Vec<String>)> {
    let (weight, names) = row.split_at(row.find('[')?);
    Some((weight.trim().parse().ok()?, serde_json::from_str(names).ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sealed::sealed;

    const THREE: &str = r#"# winning-guesses: false
# total: 7
# worst: 2
# optimal: no
3 ["a", "is it a?", "yes"]
1 ["b", "is it a?", "no", "is it b?", "yes"]
1 ["c", "is it a?", "no", "is it b?", "no"]"#;

    fn checked(text: &str) -> Result<Checked, Refusal> {
        let bytes = sealed("own-strategy", text);
        crate::check_text(str::from_utf8(&bytes).unwrap(), &Job::with_threads(1))
    }

    #[test]
    fn rows_that_are_not_one_strategy_are_refused() {
        assert!(checked(THREE).unwrap().complete);
        for (from, to, reason) in [
            (r#""is it b?", "no""#, r#""is it c?", "no""#, "differs from another"),
            (r#", "is it b?", "no""#, "", "differs from another"),
            (r#""is it b?", "no""#, r#""is it b?", "yes""#, "same answers as another secret"),
            (r#"["c""#, r#"["b""#, "repeats the secret b"),
            ("false", "true", "does not end as"),
            ("3 [", "4 [", "add up to 8"),
            ("3 [", "18446744073709551615 [", "too large"),
            ("# total", "# max-guesses: 1\n# total", "more than its rules allow"),
            (r#"["a", "is it a?", "yes"]"#, "[]", "malformed"),
        ] {
            match checked(&THREE.replacen(from, to, 1)) {
                Err(Refusal::Wrong(found)) => assert!(found.contains(reason), "{to}: {found}"),
                other => panic!("{to}: {other:?}"),
            }
        }
    }
}
