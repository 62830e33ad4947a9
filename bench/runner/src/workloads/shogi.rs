use super::{Peer, Workload};

/// The pieces of 4x4 on a longer board.
fn longer(name: &str, positions: &'static str) -> Workload {
    let mut workload =
        Workload::new(&format!("shogi {name}"), "shogi solve -o table", ("positions", positions));
    workload.arguments.push(format!("{}/../variants/{name}.toml", env!("CARGO_MANIFEST_DIR")));
    workload
}

/// The full check of a table, beside its solve by the program of b064595.
fn check(variant: &str, positions: &'static str) -> Workload {
    let solve = Peer {
        flag: "b064595",
        arguments: ["--json", "--threads", "1", "shogi", "solve", variant, "-o", "peer.table"]
            .map(String::from)
            .into(),
        prints: positions,
        ..Peer::default()
    };
    let name = format!("verify table {variant}");
    let workload = Workload::new(&name, "verify table", ("statement/positions", positions));
    Workload { peer: Some(solve), ..workload.after(&format!("shogi solve {variant} -o table")) }
}

pub fn all() -> Vec<Workload> {
    let gentb = Peer {
        flag: "gentb",
        arguments: ["-j", "1", "dobutsu.tb"].map(String::from).into(),
        ..Peer::default()
    };
    vec![
        Workload::new("shogi 4x4", "shogi solve 4x4 -o table", ("wins", "6378440")),
        longer("4x5", "69527082"),
        longer("4x6", "256139204").long(),
        Workload {
            peer: Some(gentb),
            ..Workload::new("shogi dobutsu", "shogi solve dobutsu -o table", ("longest", "173"))
        }
        .long(),
        check("4x4", "13423120"),
        check("dobutsu", "242249903").long(),
    ]
}
