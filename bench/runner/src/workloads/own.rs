//! Games whose rules are in Python. Each time includes starting Python and compiling the rules.

use super::{Peer, Workload};

fn example(file: &str, words: &str, positions: &'static str) -> Workload {
    let mut workload = Workload::new(
        &format!("own {file} {words}"),
        &format!("own solve RULES --with {words}"),
        ("positions", positions),
    );
    // The path may have spaces.
    workload.arguments[2] =
        format!("{}/../../python/examples/{file}.py", env!("CARGO_MANIFEST_DIR"));
    Workload { needs_python: true, ..workload }
}

pub fn all() -> Vec<Workload> {
    let arguments = vec!["6".to_owned(), "4".to_owned()];
    let plain = Peer { flag: "connect-four", arguments, prints: "94910577", ..Peer::default() };
    let morris = Peer { flag: "morris6", prints: "42372745", ..Peer::default() };
    vec![
        Workload { peer: Some(plain), ..example("connect_four", "6 4", "94910577") },
        Workload { peer: Some(morris), ..example("morris", "6", "42372745") },
        example("connect_four", "6 5", "2818972642").long(),
    ]
}
