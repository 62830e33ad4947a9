use super::{Peer, Workload};

fn driver(arguments: Vec<String>) -> Peer {
    Peer { flag: "cgt", arguments, ..Peer::default() }
}

/// The peer finds only the value; `analyze` also lists and ranks every move.
fn position(ruleset: &str, size: &str, board: &str, value: &'static str) -> Workload {
    let peer = Some(driver(vec![ruleset.to_owned(), board.to_owned()]));
    Workload {
        peer,
        ..Workload::new(
            &format!("cgt {ruleset} {size}"),
            &format!("cgt analyze {ruleset} {board}"),
            ("value", value),
        )
    }
}

fn domineering(rows: usize, columns: usize, value: &'static str) -> Workload {
    position(
        "domineering",
        &format!("{rows}x{columns}"),
        &vec![".".repeat(columns); rows].join("|"),
        value,
    )
}

fn snort(name: &str, edges: &[[usize; 2]], value: &'static str) -> Workload {
    let words = Vec::from_iter(edges.iter().map(|[one, other]| format!("{one}-{other}")));
    position("snort", name, &words.join(","), value)
}

fn grid_edges(rows: usize, columns: usize) -> Vec<[usize; 2]> {
    let across = (0..rows * columns).filter(|square| square % columns > 0);
    let down = (columns..rows * columns).map(|square| [square - columns, square]);
    across.map(|square| [square - 1, square]).chain(down).collect()
}

/// A cycle with chords that leave it no symmetry.
fn lopsided_edges() -> Vec<[usize; 2]> {
    let cycle = (0..16).map(|vertex| [vertex, (vertex + 1) % 16]);
    cycle.chain([[0, 5], [1, 9], [2, 12], [3, 7], [6, 14], [10, 13]]).collect()
}

fn sum(name: &str, games: Vec<String>, value: &'static str) -> Workload {
    let line = format!("cgt eval {}", games.join("+"));
    let peer = Some(driver(["sum".to_owned()].into_iter().chain(games).collect()));
    Workload { peer, ..Workload::new(&format!("cgt sum of {name}"), &line, ("value", value)) }
}

fn census(tiles: &str, values: &'static str) -> Workload {
    let line = format!("cgt census --counts-only --max-tiles {tiles}");
    Workload::new(
        &format!("cgt census of {}", tiles.replace(" --", ", ")),
        &line,
        ("values", values),
    )
}

pub fn all() -> Vec<Workload> {
    let five_by_six = Workload { peer: None, ..domineering(5, 6, "-3/2") };
    let proof = five_by_six.with_proof(("statement/value", "-3/2"));
    let mut workloads = vec![
        domineering(4, 7, "1"),
        position("amazons", "2x7", "x......|o......", "+-{9,{10|6,{7|{2,{3|*,+-2},{4|"),
        position("konane", "5x5", "xoxox|oxoxo|xo..x|oxoxo|xoxox", "1"),
        position("toads-and-frogs", "6+4+6", "tttttt....ffffff", "*"),
        snort("4x4", &grid_edges(4, 4), "0"),
        snort("16 vertices", &lopsided_edges(), "+-{{7*|3,{7|6||4*|3*|||1,{3|-1"),
        sum(
            "7 hot games",
            (1..=7).map(|i| format!("{{{}|{{{i}|0}}}}", 2 * i + 1)).collect(),
            "{{{63||61|60|||{60|58},{60||58",
        ),
        sum(
            "16 switches",
            (1..=16).map(|i| format!("{{{i}|-{i}}}")).collect(),
            "+-{{{{136|134||132|130|||130|1",
        ),
        Workload::new("cgt boards of day 3", "cgt construct --day 3 --check", ("checked", "true")),
        census("11", "5169"),
        census("9 --green", "40181"),
        five_by_six,
        Workload { peer: None, ..domineering(6, 6, "+-{{{3,{5,{5|3}|3}|3,{3|1,{3|1") }.long(),
    ];
    workloads.extend(proof);
    workloads
}
