use super::{PEER_FOLDER, Peer, Workload};

fn mastermind(name: &str, game: &str, rules: &'static str, total: &'static str) -> Workload {
    let line = format!("mastermind solve {game} -o strategy");
    let peer = Peer {
        flag: "mmstrat",
        arguments: ["-r", rules, "-s", "optimal", "-S", "-q"].map(String::from).into(),
        // It is fastest when malloc keeps its memory.
        environment: &[("MALLOC_TRIM_THRESHOLD_", "1000000000"), ("MALLOC_TOP_PAD_", "16000000")],
        prints: total,
        ..Peer::default()
    };
    Workload {
        peer: Some(peer),
        ..Workload::new(&format!("mastermind {name}"), &line, ("total", total))
    }
}

/// The word lists are those beside the peer's program.
fn wordle() -> Workload {
    let secrets = format!("{PEER_FOLDER}/wordlist_orig_hidden");
    let guesses = format!("{PEER_FOLDER}/wordlist_orig_all");
    let line =
        format!("mastermind solve --words {secrets} --guesses {guesses} --first salet -o strategy");
    let peer = Peer {
        flag: "selby",
        arguments: ["-h", &secrets, "-a", &guesses, "-w", "salet", "-p", "tree"]
            .map(String::from)
            .into(),
        prints: "score = 7920",
        ..Peer::default()
    };
    Workload {
        peer: Some(peer),
        ..Workload::new("mastermind Wordle, SALET", &line, ("total", "7920"))
    }
}

/// Games that the peer is too slow for.
fn frontier(pegs: u32, colors: u32, total: &'static str) -> Workload {
    let line = format!("mastermind solve --pegs {pegs} --colors {colors} -o strategy");
    Workload::new(&format!("mastermind {pegs}x{colors}"), &line, ("total", total))
}

pub fn all() -> Vec<Workload> {
    vec![
        mastermind("4x6", "--pegs 4 --colors 6", "p4c6r", "5625"),
        mastermind("5x5", "--pegs 5 --colors 5", "p5c5r", "13496"),
        mastermind("4x7", "--pegs 4 --colors 7", "p4c7r", "11228"),
        mastermind("4x10, no repeats", "--pegs 4 --colors 10 --no-repeats", "p4c10n", "26274")
            .long(),
        wordle(),
        frontier(6, 4, "17281"),
        frontier(4, 8, "20471"),
        frontier(4, 9, "34666").long(),
        frontier(5, 6, "36721").long(),
    ]
}
