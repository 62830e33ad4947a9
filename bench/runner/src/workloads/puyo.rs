//! The 19-chain is too quick for a whole process: `crates/puyo/benches/chain.rs` times it.

use super::{Peer, Workload};

fn puyo(width: u32, colors: u32, lookahead: u32, answer: (&'static str, &'static str)) -> Workload {
    let line =
        format!("puyo solve --width {width} --colors {colors} --lookahead {lookahead} -o proof");
    Workload::new(
        &format!("puyo width {width}, {colors} colours, lookahead {lookahead}"),
        &line,
        answer,
    )
}

/// The puzzles on which Pon!通 times itself. Its driver takes the name, and prints how many solutions it finds.
fn puzzle(name: &str, field: &str, pairs: &str, goal: &str) -> Workload {
    let line = format!("puyo puzzle {field} --pairs {pairs} --goal {goal}");
    let arguments = vec![name.to_owned()];
    let peer = Peer { flag: "pon2", arguments, prints: "solutions: 1", ..Peer::default() };
    Workload {
        peer: Some(peer),
        ..Workload::new(&format!("puyo puzzle {name}"), &line, ("count", "1"))
    }
}

pub fn all() -> Vec<Workload> {
    let three = puyo(3, 3, 0, ("height", "6"));
    let proof = three.with_proof(("statement/height_at_least", "6"));
    let mut workloads = vec![
        puyo(2, 5, 1, ("verdict", "adversary")),
        puyo(4, 3, 0, ("height", "3")),
        three,
        puyo(2, 8, 3, ("verdict", "adversary")),
        Workload::new("puyo cycle of 6 colours", "puyo cycle AB,CD,EF -o proof", ("height", "16")),
        puzzle(
            "Rashomon",
            "..RY..|.RRYY.|.GGBB.|RRGBYY|RBRYGY|YYBGRR|YBBGGR|RGRYBY|RRGBYY|GG##BB",
            "RG,BG,BY,BY,RG,RY",
            "clear",
        ),
        puzzle(
            "Galaxy",
            "....#B|....#B|....#B|BBYY#G|BGRY#G|GGRR#G|BBGG#Y|BRRG#Y|YRYY#Y|YBBY#R|YBGG#R|RRRG#R",
            "BG,RG,RY,BY,YB,YR,GR,GB",
            "chain:12+",
        )
        .long(),
    ];
    workloads.extend(proof);
    workloads
}
