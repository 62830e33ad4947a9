//! What is timed, one file for each engine.

mod cgt;
mod heaps;
mod mastermind;
mod outcome;
mod own;
mod puyo;
mod shogi;

/// An expected answer of this many characters or more is only the start of a value.
const LONG_ANSWER: usize = 20;

/// In an argument, stands for the folder of the peer's program.
pub const PEER_FOLDER: &str = "{peer}";

/// Another program's way to do the same work.
#[derive(Default)]
pub struct Peer {
    /// The flag that gives its path.
    pub flag: &'static str,
    pub arguments: Vec<String>,
    pub environment: &'static [(&'static str, &'static str)],
    /// Its standard input, for each time that it is run. With none, it is run once.
    pub inputs: Vec<String>,
    /// It finds its files in the folder of its program.
    pub runs_at_home: bool,
    /// What its output must contain.
    pub prints: &'static str,
}

pub struct Workload {
    pub name: String,
    pub arguments: Vec<String>,
    /// The arguments of a run that writes its input first, and is not timed.
    pub preparation: Option<Vec<String>>,
    /// A field of the result, with `/` before each inner one, and what it must be.
    pub answer: (&'static str, &'static str),
    pub peer: Option<Peer>,
    /// It takes Hissho, or a peer that a shorter workload also has, minutes.
    pub long: bool,
    /// It runs the `hissho` command of the Python package.
    pub needs_python: bool,
}

impl Workload {
    fn new(name: &str, line: &str, answer: (&'static str, &'static str)) -> Self {
        Self {
            name: name.to_owned(),
            arguments: words(line),
            preparation: None,
            answer,
            peer: None,
            long: false,
            needs_python: false,
        }
    }

    /// Whether `found` is the answer that is expected.
    pub fn accepts(&self, found: &str) -> bool {
        let (_, expected) = self.answer;
        if expected.len() >= LONG_ANSWER { found.starts_with(expected) } else { found == expected }
    }

    /// Runs `line` once beforehand, in the same folder.
    fn after(self, line: &str) -> Self {
        Self { preparation: Some(words(line)), ..self }
    }

    /// The same work with `--proof`, and the check of that proof, whose statement has `checked`.
    fn with_proof(&self, checked: (&'static str, &'static str)) -> [Self; 2] {
        let line = format!("{} --proof whole", self.arguments.join(" "));
        [
            Self::new(&format!("proof of {}", self.name), &line, self.answer),
            Self::new(&format!("verify {}", self.name), "verify whole", checked).after(&line),
        ]
    }

    fn long(self) -> Self {
        Self { long: true, ..self }
    }
}

fn words(line: &str) -> Vec<String> {
    line.split(' ').map(String::from).collect()
}

pub fn all() -> Vec<Workload> {
    [
        shogi::all(),
        mastermind::all(),
        puyo::all(),
        cgt::all(),
        outcome::all(),
        heaps::all(),
        own::all(),
    ]
    .into_iter()
    .flatten()
    .collect()
}
