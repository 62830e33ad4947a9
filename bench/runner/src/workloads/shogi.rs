use super::Workload;

pub fn all() -> Vec<Workload> {
    vec![
        Workload::new("shogi 4x4", "shogi solve 4x4 -o table", ("wins", "6378440")),
        Workload::new("shogi dobutsu", "shogi solve dobutsu -o table", ("longest", "173")).long(),
    ]
}
