//! A strategy as a tree for people: Knuth's notation and Graphviz.

use std::fmt::Write;

use crate::game::Game;
use crate::game::score::Reply;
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
    /// The guesses that follow, in the order of their answers.
    pub next: Vec<Step>,
}

pub(crate) fn step(game: &Game, tree: &Tree, answer: String) -> Step {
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

    /// With `pegs`, an answer of black and white pegs goes by its place. Any other is written out.
    pub(crate) fn knuth(&self, pegs: Option<usize>, is_root: bool) -> String {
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
    pub(crate) fn dot(&self, depth: u32, count: &mut usize, out: &mut String) {
        let node = *count;
        let guess = dot_label(&self.guess);
        let size =
            if self.secrets > 1 { format!("\\n{} secrets", self.secrets) } else { String::new() };
        let style = if self.finds { "solid" } else { "dashed" };
        let _infallible = writeln!(out, "  n{node} [label=\"{guess}{size}\", style={style}];");
        for step in self.next.iter().filter(|_| depth > 0) {
            *count += 1;
            let answer = dot_label(&step.answer);
            let _infallible = writeln!(out, "  n{node} -> n{count} [label=\"{answer}\"];");
            step.dot(depth - 1, count, out);
        }
    }
}

/// Graphviz reads escapes and HTML entities in a label.
fn dot_label(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
