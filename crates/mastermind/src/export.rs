//! A strategy as a tree for people: Knuth's notation and Graphviz.

use std::fmt::Write;

use crate::game::Game;
use crate::game::score::Reply;
use crate::strategy::Strategy;
use crate::tree::Tree;

/// A guess in a strategy, with all that follows it.
#[derive(Clone, Debug)]
pub struct Step {
    /// The answer that leads here; empty for the first guess.
    pub answer: String,
    /// The guess.
    pub guess: String,
    /// How many secrets are possible before it.
    pub secrets: u64,
    /// Whether the guess may be the secret.
    pub finds: bool,
    /// In the order of their answers.
    pub next: Vec<Step>,
}

fn step(game: &Game, tree: &Tree, answer: String) -> Step {
    let reply =
        |branch: &Tree| game.reply(&game.letters(branch.some_secret()), &game.letters(tree.guess));
    let mut branches = Vec::from_iter(tree.branches.iter().map(|branch| (reply(branch), branch)));
    branches.sort_by(|one, other| one.0.cmp(&other.0));
    let next = branches.into_iter().map(|(reply, branch)| step(game, branch, reply.to_string()));
    let guess = game.text(tree.guess);
    let secrets = tree.secrets();
    let finds = tree.finds;
    Step { answer, guess, secrets, finds, next: next.collect() }
}

impl Step {
    /// At most two secrets, which are simply guessed in turn.
    fn is_obvious(&self) -> bool {
        self.secrets <= 2 && self.finds && self.next.iter().all(Self::is_obvious)
    }

    /// `pegs` is `None` for words, whose answers are too many to go by their place.
    fn knuth(&self, pegs: Option<usize>, is_root: bool) -> String {
        let Self { secrets, guess, next, .. } = self;
        if self.is_obvious() && !is_root {
            return secrets.to_string();
        }
        if next.iter().all(Self::is_obvious) {
            let star = if next.iter().any(|step| step.secrets == 2) { "*" } else { "" };
            return format!("{secrets}({guess}{star})");
        }
        let gap = if is_root { "\n  " } else { " " };
        let Some(pegs) = pegs else {
            let parts =
                next.iter().map(|step| format!("{gap}{} {}", step.answer, step.knuth(None, false)));
            return format!("{secrets}({guess}:{})", Vec::from_iter(parts).join(","));
        };
        let part = |black, white| {
            let answer = Reply::Pegs { black, white }.to_string();
            let found = next.iter().find(|step| step.answer == answer);
            let wins = u8::from(black == pegs && self.finds);
            format!("{gap}{}", found.map_or(wins.to_string(), |step| step.knuth(Some(pegs), false)))
        };
        let group = |black| {
            Vec::from_iter((0..=pegs - black).rev().map(|white| part(black, white))).join(",")
        };
        format!("{secrets}({guess}:{})", Vec::from_iter((0..=pegs).map(group)).join(";"))
    }

    /// Writes this step as node number `*count`, and `depth` more levels.
    fn dot(&self, depth: u32, count: &mut usize, out: &mut String) {
        let node = *count;
        let guess = self.guess.replace('\\', "\\\\").replace('"', "\\\"");
        let size =
            if self.secrets > 1 { format!("\\n{} secrets", self.secrets) } else { String::new() };
        let style = if self.finds { "solid" } else { "dashed" };
        let _infallible = writeln!(out, "  n{node} [label=\"{guess}{size}\", style={style}];");
        for step in self.next.iter().filter(|_| depth > 0) {
            *count += 1;
            let _infallible = writeln!(out, "  n{node} -> n{count} [label=\"{}\"];", step.answer);
            step.dot(depth - 1, count, out);
        }
    }
}

impl Strategy {
    /// The first guess, with all that follows it.
    pub fn steps(&self) -> Step {
        step(&self.game, &self.tree, String::new())
    }

    /// The notation of Knuth's "The Computer as Master Mind".
    pub fn knuth(&self) -> String {
        self.steps().knuth(self.game.codes().map(|codes| codes.pegs), true) + "\n"
    }

    /// A Graphviz graph of the first `guesses` guesses, and at least of the first.
    pub fn dot(&self, guesses: u32) -> String {
        let mut out =
            "digraph strategy {\n  rankdir=LR;\n  node [shape=box, fontname=monospace];\n"
                .to_owned();
        self.steps().dot(guesses.saturating_sub(1), &mut 0, &mut out);
        out + "}\n"
    }
}
