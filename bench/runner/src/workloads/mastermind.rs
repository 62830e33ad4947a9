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

/// Wordle's secrets and guesses are the lists beside the peer's program.
fn word_lists() -> [String; 2] {
    ["hidden", "all"].map(|list| format!("{PEER_FOLDER}/wordlist_orig_{list}"))
}

fn wordle_game() -> String {
    let [secrets, guesses] = word_lists();
    format!("--words {secrets} --guesses {guesses} --first salet")
}

fn selby() -> Peer {
    let [secrets, guesses] = word_lists();
    Peer {
        flag: "selby",
        arguments: ["-h", &secrets, "-a", &guesses, "-w", "salet", "-p", "tree"]
            .map(String::from)
            .into(),
        prints: "score = 7920",
        ..Peer::default()
    }
}

fn wordle() -> Workload {
    let line = format!("mastermind solve {} -o strategy", wordle_game());
    Workload {
        peer: Some(selby()),
        ..Workload::new("mastermind Wordle, SALET", &line, ("total", "7920"))
    }
}

/// Games that the peer is too slow for.
fn frontier(pegs: u32, colors: u32, total: &'static str) -> Workload {
    let line = format!("mastermind solve --pegs {pegs} --colors {colors} -o strategy");
    Workload::new(&format!("mastermind {pegs}x{colors}"), &line, ("total", total))
}

/// The solve of `game` with its proof, and the check of that proof.
fn proof(name: &str, game: &str, total: &'static str) -> [Workload; 2] {
    let solve = format!("mastermind solve {game} --proof proof");
    let check = ("statement/least", total);
    [
        Workload::new(&format!("mastermind proof {name}"), &solve, ("total", total)),
        Workload::new(&format!("verify mastermind proof {name}"), "verify proof", check)
            .after(&solve),
    ]
}

/// The peer's solve stands beside both, as the peer's folder has the word lists.
fn wordle_proof() -> [Workload; 2] {
    let workloads = proof("Wordle, SALET", &wordle_game(), "7920");
    workloads.map(|workload| Workload { peer: Some(selby()), ..workload })
}

pub fn all() -> Vec<Workload> {
    let mut workloads = vec![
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
    ];
    workloads.extend(proof("4x7", "--pegs 4 --colors 7", "11228"));
    workloads.extend(proof("5x5", "--pegs 5 --colors 5", "13496"));
    workloads.extend(proof("4x10, no repeats", "--pegs 4 --colors 10 --no-repeats", "26274"));
    workloads.extend(wordle_proof());
    workloads
}
