//! A game that is given as the moves of each node.

use hissho_job::Job;
use hissho_retrograde::{
    Checks, Game, Lanes, Outcome, Peers, Perpetual, Solution, Table, TableError, solve,
    write_table_among,
};

/// Sixteen nodes to a group.
pub struct Graph {
    pub successors: Vec<Vec<usize>>,
    predecessors: Vec<Vec<usize>>,
    /// Whether each node is in check, if perpetual check loses.
    in_check: Option<Vec<bool>>,
}

impl Graph {
    pub fn new(successors: Vec<Vec<usize>>) -> Self {
        let mut predecessors = vec![Vec::new(); successors.len()];
        for (node, targets) in successors.iter().enumerate() {
            for &target in targets {
                predecessors[target].push(node);
            }
        }
        Self { successors, predecessors, in_check: None }
    }

    pub fn with_checks(self, in_check: Vec<bool>) -> Self {
        Self { in_check: Some(in_check), ..self }
    }

    /// Goes on from the ordinary solution to the table.
    pub fn write(
        &self,
        out: &mut Vec<u8>,
        solved: &Solution,
        peers: &Peers<'_>,
        job: &Job,
    ) -> Result<(), TableError> {
        if self.in_check.is_none() {
            return write_table_among(out, self, ("graph", ""), solved, peers, job);
        }
        Perpetual::solve(self, solved, peers, job)?.write_table(
            out,
            self,
            ("graph", ""),
            solved,
            peers,
            job,
        )
    }

    pub fn table(&self) -> Vec<u8> {
        self.table_on(2)
    }

    pub fn table_on(&self, threads: usize) -> Vec<u8> {
        let job = Job::with_threads(threads);
        let mut bytes = Vec::new();
        self.write(&mut bytes, &solve(self, &job).unwrap(), &Peers::alone(), &job).unwrap();
        bytes
    }

    pub fn outcomes(&self, bytes: &[u8]) -> Result<Vec<Outcome>, TableError> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let table = Table::open(file.path())?;
        (0..self.successors.len())
            .map(|node| table.outcome(self, node as u64 / 16, node as u32 % 16))
            .collect()
    }
}

fn node(group: u64, lane: u32) -> usize {
    group as usize * 16 + lane as usize
}

impl Checks for Graph {
    fn in_check(&self, group: u64) -> u16 {
        let in_check = self.in_check.as_ref().unwrap();
        self.positions(group).filter(|lane| in_check[node(group, lane)])
    }
}

impl Game for Graph {
    type Set = u16;

    fn groups(&self) -> u64 {
        self.successors.len().div_ceil(16) as u64
    }
    fn positions(&self, group: u64) -> u16 {
        u16::MAX.filter(|lane| node(group, lane) < self.successors.len())
    }
    fn keep_without_escape(&self, candidates: &mut Vec<(u64, u16)>, open: impl Fn(u64) -> u16) {
        let is_open = |&next: &usize| open(next as u64 / 16) >> (next % 16) & 1 == 1;
        candidates.retain_mut(|(group, set)| {
            *set = set.filter(|lane| !self.successors[node(*group, lane)].iter().any(is_open));
            *set != 0
        });
    }
    fn predecessors(&self, decided: &[(u64, u16)], _: u32, mut visit: impl FnMut(u64, u16)) {
        for &(group, set) in decided {
            for earlier in set.lanes().flat_map(|lane| &self.predecessors[node(group, lane)]) {
                visit(*earlier as u64 / 16, 1 << (earlier % 16));
            }
        }
    }
}
