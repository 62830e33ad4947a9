use super::{Peer, Workload, words};

/// The solve of a variant in `bench/variants`, with one field of its answer.
fn from_file(name: &str, answer: (&'static str, &'static str)) -> Workload {
    let mut workload = Workload::new(&format!("shogi {name}"), "shogi solve -o table", answer);
    workload.arguments.push(format!("{}/../variants/{name}.toml", env!("CARGO_MANIFEST_DIR")));
    workload
}

/// The solve by the program of b064595.
fn earlier_solve(variant: &str, positions: &'static str) -> Peer {
    Peer {
        flag: "b064595",
        arguments: words(&format!("--json --threads 1 shogi solve {variant} -o peer.table")),
        prints: positions,
        ..Peer::default()
    }
}

/// The full check of a table.
fn check(variant: &str, positions: &'static str) -> Workload {
    let name = format!("verify table {variant}");
    let workload = Workload::new(&name, "verify table", ("statement/positions", positions));
    workload.after(&format!("shogi solve {variant} -o table"))
}

pub fn all() -> Vec<Workload> {
    let gentb = Peer { flag: "gentb", arguments: words("-j 1 dobutsu.tb"), ..Peer::default() };
    let dobutsu = |name, peer| Workload {
        peer: Some(peer),
        ..Workload::new(name, "shogi solve dobutsu -o table", ("longest", "173"))
    };
    let tanakas_count = ("reachable/mirror_images_merged/positions", "246803167");
    vec![
        Workload::new("shogi 4x4", "shogi solve 4x4 -o table", ("wins", "6378440")),
        from_file("4x5", ("positions", "69527082")),
        from_file("4x6", ("positions", "256139204")),
        dobutsu("shogi dobutsu and gentb", gentb),
        dobutsu("shogi dobutsu and b064595", earlier_solve("dobutsu", "242249903")),
        Workload::new("reachable dobutsu", "shogi stats table --reachable", tanakas_count)
            .after("shogi solve dobutsu -o table"),
        from_file("micro-kgp", ("longest", "155")),
        from_file("dobutsu-3x5", ("start/result", "draw")).long(),
        check("4x4", "13423120"),
        check("dobutsu", "242249903"),
    ]
}
