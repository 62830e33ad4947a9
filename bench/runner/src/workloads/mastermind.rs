use super::{PEER_FOLDER, Peer, Workload, words};

fn mastermind(name: &str, game: &str, rules: &'static str, total: &'static str) -> Workload {
    let line = format!("mastermind solve {game} -o strategy");
    let peer = Peer {
        flag: "mmstrat",
        arguments: words(&format!("-r {rules} -s optimal -S -q")),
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
    format!("--words {secrets} --guesses {guesses}")
}

/// It always keeps to six guesses.
fn selby(options: &[&str], prints: &'static str) -> Peer {
    let [secrets, guesses] = word_lists();
    let arguments = [&["-h", &secrets, "-a", &guesses, "-p", "tree"], options].concat();
    Peer {
        flag: "selby",
        arguments: arguments.into_iter().map(String::from).collect(),
        prints,
        ..Peer::default()
    }
}

fn selby_from_salet() -> Peer {
    selby(&["-w", "salet"], "score = 7920")
}

fn wordle(name: &str, options: &str, total: &'static str, peer: Peer) -> Workload {
    let line = format!("mastermind solve {} {options}", wordle_game());
    let name = format!("mastermind Wordle, {name}");
    Workload { peer: Some(peer), ..Workload::new(&name, &line, ("total", total)) }
}

fn wordle_workloads() -> [Workload; 3] {
    let hard = "--first salet --hard --max-guesses 6 -o strategy";
    // The peer's proof takes a day or more, so it only searches ten guesses for each set.
    let selby_unproved = selby(&["-n10"], "score = 7920");
    [
        wordle("SALET", "--first salet -o strategy", "7920", selby_from_salet()),
        wordle("SALET, hard mode", hard, "8122", selby(&["-H", "-w", "salet"], "score = 8122")),
        wordle("all openers", "-o strategy", "7920", selby_unproved).long(),
    ]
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
    let workloads = proof("Wordle, SALET", &format!("{} --first salet", wordle_game()), "7920");
    workloads.map(|workload| Workload { peer: Some(selby_from_salet()), ..workload })
}

pub fn all() -> Vec<Workload> {
    let mut workloads = vec![
        mastermind("4x6", "--pegs 4 --colors 6", "p4c6r", "5625"),
        mastermind("5x5", "--pegs 5 --colors 5", "p5c5r", "13496"),
        mastermind("4x7", "--pegs 4 --colors 7", "p4c7r", "11228"),
        mastermind("4x10, no repeats", "--pegs 4 --colors 10 --no-repeats", "p4c10n", "26274"),
        frontier(6, 4, "17281"),
        frontier(4, 8, "20471"),
        frontier(4, 9, "34666").long(),
        frontier(5, 6, "36721").long(),
    ];
    workloads.extend(wordle_workloads());
    workloads.extend(proof("4x6, black only", "--pegs 4 --colors 6 --black-only", "8859"));
    workloads.extend(proof("4x7", "--pegs 4 --colors 7", "11228"));
    workloads.extend(proof("5x5", "--pegs 5 --colors 5", "13496"));
    workloads.extend(proof("4x10, no repeats", "--pegs 4 --colors 10 --no-repeats", "26274"));
    workloads.extend(wordle_proof());
    workloads
}
