//! Evaluates one workload with the `cgt` crate, on one thread, and prints the value.
//!
//! Usage: `cgt-peer RULESET POSITION`, or `cgt-peer sum GAME...`.

use std::process::ExitCode;
use std::str::FromStr;

use cgt::graph::adjacency_matrix::undirected::UndirectedGraph;
use cgt::graph::{Graph, VertexIndex};
use cgt::short::partizan::canonical_form::CanonicalForm;
use cgt::short::partizan::games::amazons::Amazons;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::games::konane::Konane;
use cgt::short::partizan::games::snort::{Snort, VertexColor, VertexKind};
use cgt::short::partizan::games::toads_and_frogs::ToadsAndFrogs;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;

fn value<G: PartizanGame + FromStr>(position: &str) -> Option<CanonicalForm> {
    Some(position.parse::<G>().ok()?.canonical_form(&ParallelTranspositionTable::new()))
}

/// The edges are written `0-1,1-2`, and every vertex is open to both players.
fn snort(edges: &str) -> Option<CanonicalForm> {
    let vertex = |digits: &str| Some(VertexIndex { index: digits.parse().ok()? });
    let edge = |word: &str| {
        let (one, other) = word.split_once('-')?;
        vertex(one).zip(vertex(other))
    };
    let edges: Vec<_> = edges.split(',').map(edge).collect::<Option<_>>()?;
    let last = edges.iter().map(|(one, other)| one.index.max(other.index)).max()?;
    let vertices = vec![VertexKind::Single(VertexColor::Empty); last + 1];
    let position = Snort::new(UndirectedGraph::from_edges(&edges, &vertices));
    Some(position.canonical_form(&ParallelTranspositionTable::new()))
}

fn evaluate(arguments: &[&str]) -> Option<CanonicalForm> {
    match *arguments {
        ["domineering", position] => value::<Domineering>(position),
        ["amazons", position] => value::<Amazons>(position),
        ["konane", position] => value::<Konane>(position),
        ["toads-and-frogs", position] => value::<ToadsAndFrogs>(&position.to_uppercase()),
        ["snort", edges] => snort(edges),
        ["sum", ref games @ ..] => {
            games.iter().map(|game| game.parse::<CanonicalForm>().ok()).sum()
        }
        _ => None,
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some(value) = evaluate(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) else {
        eprintln!("usage: cgt-peer RULESET POSITION, or cgt-peer sum GAME...");
        return ExitCode::from(2);
    };
    println!("{value}");
    ExitCode::SUCCESS
}
