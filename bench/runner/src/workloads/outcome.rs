//! Who wins. Where a position is its own negative, both programs search only one start.

use super::{Peer, Workload, words};

const IRREGULAR: &str = "...#....|..#....#|........|.....#..|........|.#......|.#...#..|.......#";

fn empty(rows: usize, columns: usize) -> String {
    vec![".".repeat(columns); rows].join("|")
}

fn checkerboard(rows: usize, columns: usize) -> String {
    let row = |row: usize| (0..columns).map(|column| ['x', 'o'][(row + column) % 2]).collect();
    (0..rows).map(row).collect::<Vec<String>>().join("|")
}

fn left_starts(ruleset: &str, size: &str, board: &str, wins: &'static str) -> Workload {
    let line = format!("cgt outcome {ruleset} {board} --first left");
    Workload::new(&format!("outcome {ruleset} {size}"), &line, ("left/wins", wins))
}

fn both_start(ruleset: &str, size: &str, board: &str, outcome: &'static str) -> Workload {
    let line = format!("cgt outcome {ruleset} {board}");
    Workload::new(&format!("outcome {ruleset} {size}"), &line, ("outcome", outcome))
}

/// Obsequi's vertical player is Left. Of the sizes of table that were tried, it has its fastest.
fn obsequi(board: &str, starters: &[&str], prints: &'static str) -> Option<Peer> {
    let rows: Vec<&str> = board.split('|').collect();
    let mut filled = Vec::new();
    for (row, squares) in rows.iter().enumerate() {
        filled.extend(squares.match_indices('#').map(|(column, _)| format!("{row},{column}")));
    }
    let blocks = if filled.is_empty() { String::new() } else { format!("b{} ", filled.join(";")) };
    let input = |starter| {
        format!("solve rows {} cols {} bits 20 {blocks}{starter}\n", rows.len(), rows[0].len())
    };
    Some(Peer {
        flag: "obsequi",
        inputs: starters.iter().map(input).collect(),
        prints,
        ..Peer::default()
    })
}

fn mcgs(board: &str) -> Option<Peer> {
    let mut arguments = words("--no-use-db --tt-sumgame-idx-bits 24 --tt-imp-sumgame-idx-bits 10");
    arguments.push(format!("[clobber] {} {{B}}", board.to_uppercase()));
    Some(Peer { flag: "mcgs", arguments, prints: "Got: Win", ..Peer::default() })
}

fn segclobber(pairs: usize) -> Option<Peer> {
    let arguments = vec!["BW".repeat(pairs), "B".to_owned()];
    Some(Peer {
        flag: "segclobber",
        arguments,
        runs_at_home: true,
        prints: "B ",
        ..Peer::default()
    })
}

fn sbhsolver() -> Option<Peer> {
    let inputs = vec!["solve\nquit\n".to_owned()];
    Some(Peer { flag: "sbhsolver", inputs, prints: "= 0", ..Peer::default() })
}

pub fn all() -> Vec<Workload> {
    let square = empty(8, 8);
    let strip = empty(4, 13);
    let clobber = checkerboard(4, 5);
    vec![
        Workload {
            peer: obsequi(&square, &["V"], "winner V, move"),
            ..left_starts("domineering", "8x8", &square, "true")
        },
        Workload {
            peer: obsequi(&strip, &["V", "H"], "winner V, move (-1"),
            ..both_start("domineering", "4x13", &strip, "P")
        },
        Workload {
            peer: obsequi(IRREGULAR, &["V", "H"], "winner H, move (2"),
            ..both_start("domineering", "irregular", IRREGULAR, "N")
        },
        Workload { peer: mcgs(&clobber), ..left_starts("clobber", "4x5", &clobber, "true") },
        Workload {
            peer: segclobber(21),
            ..left_starts("clobber", "1x42", &checkerboard(1, 42), "true")
        },
        Workload { peer: sbhsolver(), ..left_starts("nogo", "4x4", &empty(4, 4), "false") },
        left_starts("clobber", "4x7", &checkerboard(4, 7), "true"),
        left_starts("nogo", "4x5", &empty(4, 5), "true"),
        both_start("domineering", "4x15", &empty(4, 15), "R"),
        left_starts("domineering", "9x9", &empty(9, 9), "true").long(),
    ]
}
