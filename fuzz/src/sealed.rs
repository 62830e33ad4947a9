//! The contents of files, which are given correct checksums so that they reach the decoders.

use hissho::mastermind::{self, Strategy};
use hissho::operations::{CgtHeaps, Operation};
use hissho::puyo::Match;
use hissho::{Checkpoint, Result, shogi};

use crate::Reader;
use crate::files::{bytes_of, file, fixture};

/// The length and the checksum that go before some bytes.
fn entry(bytes: &[u8]) -> Vec<u8> {
    [(bytes.len() as u32).to_le_bytes(), crc32fast::hash(bytes).to_le_bytes()].concat()
}

/// Takes an entry and its bytes.
fn take<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let length = bytes.split_off(..8).and_then(<[u8]>::first_chunk).expect("the fixture is whole");
    bytes.split_off(..u32::from_le_bytes(*length) as usize).expect("the fixture is whole")
}

/// A text proof without its last line.
pub(crate) const PROOF: Reader = Reader {
    name: "proof",
    examples: || {
        let names = [
            "player-1.proof",
            "adversary-1.proof",
            "cycle-1.proof",
            "shogi-win-1.proof",
            "cgt-1.proof",
            "heaps-1.proof",
            "player-3.proof",
            "puzzle-1.proof",
            "mastermind-1.proof",
            "mastermind-words-1.proof",
            "mastermind-hard-weighted-1.proof",
            "mastermind-black-only-1.proof",
            "mastermind-table-1.proof",
            "strategy-1.txt",
            "letter-strategy-1.txt",
            "word-strategy-1.txt",
            "strategy-2.txt",
            "word-strategy-3.txt",
            "own-strategy-1.txt",
        ];
        names
            .map(bytes_of)
            .map(|bytes| bytes[..bytes.len() - "# crc32: 01234567\n".len()].to_vec())
            .into()
    },
    read: |input, job| {
        let text = String::from_utf8_lossy(input);
        let plain =
            |line: &str| Vec::from_iter(line.to_lowercase().split_whitespace()).join(" ") + "\n";
        let summed = String::from_iter(text.lines().map(plain).filter(|line| line != "\n"));
        let file = file(
            format!("{text}\n# crc32: {:08x}\n", crc32fast::hash(summed.as_bytes())).as_bytes(),
        )?;
        let _may_be_refused = (
            Strategy::open(&file, job).map(|strategy| (strategy.to_knuth(), strategy.to_dot(None))),
            Match::against_file(&file, job)
                .map(|mut game| ["AB", "1", "AA", "1-2"].map(|typed| game.play(typed, job))),
        );
        hissho::verify(&file, job).map(drop)
    },
};

/// A header, a zero, and the codes of the only block.
pub(crate) const TABLE: Reader = Reader {
    name: "table",
    examples: || {
        let unsealed = |table: Vec<u8>| {
            let mut rest = &table["# hissho table 1\n".len()..table.len() - 12];
            [take(&mut rest), &[0], &zstd::decode_all(rest).expect("it is one frame")].concat()
        };
        ["shogi-1.table", "shogi-2.table"].map(bytes_of).map(unsealed).into()
    },
    read: |input, job| {
        let mut parts = input.splitn(2, |&byte| byte == 0);
        let header = parts.next().unwrap_or_default();
        let codes = parts.next().unwrap_or_default();
        let frame = zstd::bulk::compress(codes, 1)?;
        let directory = entry(&frame);
        let has_standings = String::from_utf8_lossy(header).contains("standings");
        let title = if has_standings { b"# hissho table 2\n" } else { b"# hissho table 1\n" };
        let file = file(
            &[title, &entry(header)[..], header, &frame, &directory, &entry(&directory)[4..]]
                .concat(),
        )?;
        let _may_be_refused = shogi::Table::open(&file, job)
            .map(|table| (table.best_line("startpos"), table.stats(job), table.reachable(job)));
        hissho::verify(&file, job).map(drop)
    },
};

const TITLE: &[u8] = b"# hissho checkpoint 1\n";
const BETWEEN: &[u8] = b"<record>";
const STORED: [&str; 4] = [
    "shogi-1.checkpoint",
    "mastermind-1.checkpoint",
    "heaps-1.checkpoint",
    "mastermind-openers-1.checkpoint",
];

/// The first states the work.
fn records(name: &str) -> Vec<Vec<u8>> {
    let bytes = bytes_of(name);
    let mut rest = &bytes[TITLE.len() + 12..];
    std::iter::from_fn(|| (!rest.is_empty()).then(|| take(&mut rest).to_vec())).collect()
}

/// A byte that chooses the game, then records with `BETWEEN` between them.
pub(crate) const CHECKPOINT: Reader = Reader {
    name: "checkpoint",
    examples: || {
        (0..)
            .zip(STORED)
            .map(|(game, name)| [vec![game], records(name)[1..].join(BETWEEN)].concat())
            .collect()
    },
    read: |mut input, job| -> Result<()> {
        let game = usize::from(input.split_off_first().unwrap_or(&0) % 4);
        let work = records(STORED[game]).swap_remove(0);
        let mut body = [entry(&work), work].concat();
        while !input.is_empty() {
            let length = input
                .windows(BETWEEN.len())
                .position(|bytes| bytes == BETWEEN)
                .unwrap_or(input.len());
            body.extend([&entry(&input[..length])[..], &input[..length]].concat());
            input = input.get(length + BETWEEN.len()..).unwrap_or_default();
        }
        let length = ((TITLE.len() + 12 + body.len()) as u64).to_le_bytes();
        let file = file(&[TITLE, &length, &entry(&length)[4..], &body].concat())?;
        let checkpoint = Checkpoint::new(file.path());
        if game == 0 {
            let variant = shogi::Variant::parse("start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0")?;
            return shogi::solve_resumably(&variant, &checkpoint, job).map(drop);
        }
        if game == 2 {
            let mut request = CgtHeaps::default();
            request.code = "kayles".to_owned();
            request.resuming.checkpoint = Some(file.path().into());
            return request.run(job).map(drop);
        }
        let mut options = mastermind::Options::default();
        options.hard = game == 3;
        let played = if options.hard {
            mastermind::Game::load_words(&fixture("counted-words.csv"), None, job)?.weighted()?
        } else {
            mastermind::Game::new(4, 6)?
        };
        mastermind::attempt_resumably(&played, &options, &checkpoint, job).map(drop)
    },
};
