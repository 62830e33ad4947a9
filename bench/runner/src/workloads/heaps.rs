//! Periods of octal games. The peer is told how many heaps prove each, which Hissho has to find out.

use super::{Peer, Workload, words};

fn period(code: &str, period: &'static str) -> Workload {
    Workload::new(&format!("heaps {code}"), &format!("cgt heaps {code}"), ("period", period))
}

fn beside_ogsolve(code: &str, heaps: u32, length: &'static str) -> Workload {
    let arguments = words(&format!("{code} -n {heaps} -m rc2"));
    let peer = Peer { flag: "ogsolve", arguments, prints: "found period", ..Peer::default() };
    Workload { peer: Some(peer), ..period(code, length) }
}

pub fn all() -> Vec<Workload> {
    let mut workloads = vec![
        beside_ogsolve("0.16", 509_622, "149459"),
        beside_ogsolve("0.56", 653_570, "144"),
        beside_ogsolve("0.354", 20_126_195, "1180"),
        period("0.376", "4"),
    ];
    workloads.extend(period("0.354", "1180").with_proof(("statement/period", "1180")));
    workloads.extend(period("0.376", "4").with_proof(("statement/period", "4")));
    workloads
}
