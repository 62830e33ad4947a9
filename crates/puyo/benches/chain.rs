//! Times a 19-chain, with its score, on the real game's field.
//!
//! `cargo bench -p hissho-puyo -- PEER` also runs the program PEER, which must print its own
//! nanoseconds for the same field as its first word.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use hissho_puyo::{Field, Packed};

/// The field that puyoai times itself on.
const FIELD: &str =
    ".G.BRG|GBRRYR|RRYYBY|RGYRBR|YGYRBY|YGBGYR|GRBGYR|BRBYBY|RYYBYY|BRBYBR|BGBYRR|YGBGBG|RBGBGG";
/// Many short runs, so that the median is one that nothing interrupted.
const REPEATS: u32 = 5_000;
const RUNS: usize = 101;

fn median(time: impl Fn() -> f64) -> f64 {
    let mut runs: [f64; RUNS] = std::array::from_fn(|_| time());
    runs.sort_by(f64::total_cmp);
    runs[RUNS / 2]
}

fn main() {
    let field = Packed::new(&Field::parse(FIELD, true).unwrap()).unwrap();
    let ours = median(|| {
        let started = Instant::now();
        (0..REPEATS).for_each(|_| assert_eq!(black_box(field).settle(), (19, 175_080)));
        1e9 * started.elapsed().as_secs_f64() / f64::from(REPEATS)
    });
    println!("Hissho: {ours:.0} ns");
    if let Some(peer) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        let theirs = median(|| {
            let output = Command::new(&peer).output().expect("the peer runs").stdout;
            let output = String::from_utf8_lossy(&output);
            output
                .split_whitespace()
                .next()
                .and_then(|word| word.parse().ok())
                .expect("the peer prints its time")
        });
        println!("peer: {theirs:.0} ns, {:.1} times as long", theirs / ours);
    }
}
