//! The records of each kind of checkpoint, which are given correct checksums.

use std::path::Path;
use std::sync::LazyLock;

use hissho::cgt::Player;
use hissho::operations::{CgtHeaps, CgtOutcome, Operation, ShogiSearch, Verify};
use hissho::own::packed;
use hissho::{Checkpoint, Job, Result, mastermind, shogi};

use crate::Reader;
use crate::files::{bytes_of, file, fixture, written};
use crate::own::Take;
use crate::sealed::{entry, take};

const TITLE: &[u8] = b"# hissho checkpoint 1\n";
/// The file's length and the checksum of that length.
const LENGTH_BYTES: usize = 12;
const BETWEEN: &[u8] = b"<record>";

/// Does some work from the checkpoint at a path.
type Resume = fn(&Path, &Job) -> Result<()>;

/// One kind of checkpoint.
struct Kind {
    /// The first record, which states the work.
    work: Vec<u8>,
    /// The other records of a sound file.
    records: Vec<Vec<u8>>,
    resume: Resume,
}

impl Kind {
    fn new(sound_file: &[u8], resume: Resume) -> Self {
        let mut rest = &sound_file[TITLE.len() + LENGTH_BYTES..];
        let work = take(&mut rest).to_vec();
        let mut records = Vec::new();
        while !rest.is_empty() {
            records.push(take(&mut rest).to_vec());
        }
        Self { work, records, resume }
    }

    /// A file for this work, whose further records are set apart in `input` by [`BETWEEN`].
    fn file_of(&self, mut input: &[u8]) -> Vec<u8> {
        let mut body = [&entry(&self.work)[..], &self.work].concat();
        while !input.is_empty() {
            let end = input.windows(BETWEEN.len()).position(|bytes| bytes == BETWEEN);
            let (record, rest) = input.split_at(end.unwrap_or(input.len()));
            body.extend(entry(record));
            body.extend(record);
            input = rest.get(BETWEEN.len()..).unwrap_or_default();
        }
        let length = ((TITLE.len() + LENGTH_BYTES + body.len()) as u64).to_le_bytes();
        [TITLE, &length, &entry(&length)[4..], &body].concat()
    }
}

static KINDS: LazyLock<[Kind; 9]> = LazyLock::new(|| {
    let stored = |name: &str, resume: Resume| Kind::new(&bytes_of(name), resume);
    [
        stored("shogi-1.checkpoint", shogi_solve),
        stored("mastermind-1.checkpoint", mastermind_solve),
        stored("heaps-1.checkpoint", |path, job| heaps("kayles", None, path, job)),
        stored("mastermind-openers-1.checkpoint", hard_wordle),
        stored("heaps-general-1.checkpoint", |path, job| heaps("0.3F", Some(100), path, job)),
        stored("outcome-1.checkpoint", outcome),
        stored("shogi-search-1.checkpoint", shogi_search),
        stored("table-check-1.checkpoint", table_check),
        Kind::new(&written(packed_solve), packed_solve),
    ]
});

/// A byte that chooses the kind, then records with [`BETWEEN`] between them.
pub(crate) const CHECKPOINT: Reader = Reader {
    name: "checkpoint",
    examples: || {
        let example =
            |(number, kind): (u8, &Kind)| [vec![number], kind.records.join(BETWEEN)].concat();
        (0..).zip(&*KINDS).map(example).collect()
    },
    read: |input, job| {
        let (&number, records) = input.split_first().unwrap_or((&0, &[]));
        let kind = &KINDS[usize::from(number) % KINDS.len()];
        (kind.resume)(file(&kind.file_of(records))?.path(), job)
    },
};

fn shogi_solve(path: &Path, job: &Job) -> Result<()> {
    let variant = shogi::Variant::parse("start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0")?;
    shogi::solve_resumably(&variant, &Checkpoint::new(path), job).map(drop)
}

fn shogi_search(path: &Path, job: &Job) -> Result<()> {
    let mut request = ShogiSearch::default();
    request.game.variant = Some(Path::new("minishogi").into());
    request.sfen = "2sk1/3g1/2b1R/PBR2/KGS2 b P".to_owned();
    request.resuming.checkpoint = Some(path.into());
    request.run(job).map(drop)
}

fn table_check(path: &Path, job: &Job) -> Result<()> {
    let mut request = Verify::default();
    request.file = fixture("shogi-1.table").into();
    request.resuming.checkpoint = Some(path.into());
    request.run(job).map(drop)
}

fn mastermind_solve(path: &Path, job: &Job) -> Result<()> {
    let game = mastermind::Game::new(4, 6)?;
    mastermind::attempt_resumably(&game, &Default::default(), &Checkpoint::new(path), job).map(drop)
}

fn hard_wordle(path: &Path, job: &Job) -> Result<()> {
    let words = fixture("counted-words.csv");
    let game = mastermind::Game::load_words(&words, None, job)?.weighted()?;
    let mut options = mastermind::Options::default();
    options.hard = true;
    mastermind::attempt_resumably(&game, &options, &Checkpoint::new(path), job).map(drop)
}

fn heaps(code: &str, to: Option<u64>, path: &Path, job: &Job) -> Result<()> {
    let mut request = CgtHeaps::default();
    request.code = code.to_owned();
    request.to = to;
    request.resuming.checkpoint = Some(path.into());
    request.run(job).map(drop)
}

fn outcome(path: &Path, job: &Job) -> Result<()> {
    let mut request = CgtOutcome::default();
    request.ruleset = "nogo".to_owned();
    request.position = "....|....|....|....".to_owned();
    request.first = Some(Player::Left);
    request.resuming.checkpoint = Some(path.into());
    request.run(job).map(drop)
}

fn packed_solve(path: &Path, job: &Job) -> Result<()> {
    packed::solve_resumably(Take, &Checkpoint::new(path), job)?.stats(job).map(drop)
}
