use super::{Peer, Workload};

fn mastermind(name: &str, game: &str, rules: &'static str, total: &'static str) -> Workload {
    let line = format!("mastermind solve {game} -o strategy");
    let peer = Peer {
        flag: "mmstrat",
        arguments: ["-r", rules, "-s", "optimal", "-S", "-q"].map(String::from).into(),
        // It is fastest when malloc keeps its memory.
        environment: &[("MALLOC_TRIM_THRESHOLD_", "1000000000"), ("MALLOC_TOP_PAD_", "16000000")],
        prints: total,
    };
    Workload {
        peer: Some(peer),
        ..Workload::new(&format!("mastermind {name}"), &line, ("total", total))
    }
}

pub fn all() -> Vec<Workload> {
    vec![
        mastermind("4x6", "--pegs 4 --colors 6", "p4c6r", "5625"),
        mastermind("5x5", "--pegs 5 --colors 5", "p5c5r", "13496"),
        mastermind("4x7", "--pegs 4 --colors 7", "p4c7r", "11228"),
        mastermind("4x10, no repeats", "--pegs 4 --colors 10 --no-repeats", "p4c10n", "26274")
            .long(),
    ]
}
