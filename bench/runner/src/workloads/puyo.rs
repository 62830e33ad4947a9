//! The 19-chain is too quick for a whole process: `crates/puyo/benches/chain.rs` times it.

use super::Workload;

fn puyo(width: u32, colors: u32, lookahead: u32, answer: (&'static str, &'static str)) -> Workload {
    let line =
        format!("puyo solve --width {width} --colors {colors} --lookahead {lookahead} -o proof");
    Workload::new(
        &format!("puyo width {width}, {colors} colours, lookahead {lookahead}"),
        &line,
        answer,
    )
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
    ];
    workloads.extend(proof);
    workloads
}
