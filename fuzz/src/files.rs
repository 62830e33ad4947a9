//! Files, byte for byte as they are given.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use hissho::cgt::problems::{self, Problem};
use hissho::mastermind::{self, Game};
use hissho::{ErrorKind, Job};
use tempfile::NamedTempFile;

use crate::{Reader, texts};

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/hissho/tests/fixtures").join(name)
}

pub(crate) fn bytes_of(name: &str) -> Vec<u8> {
    std::fs::read(fixture(name)).expect("there is such a fixture")
}

pub(crate) fn file(bytes: &[u8]) -> std::io::Result<NamedTempFile> {
    let file = NamedTempFile::new()?;
    std::fs::write(&file, bytes).map(|()| file)
}

/// The bytes that `write` leaves in a new file.
pub(crate) fn written(write: fn(&Path, &Job) -> hissho::Result<()>) -> Vec<u8> {
    let file = NamedTempFile::new().expect("there is a temporary folder");
    write(file.path(), &Job::default()).expect("the work is small");
    std::fs::read(&file).expect("it was written")
}

pub(crate) const WORDS: Reader = Reader {
    name: "words",
    examples: || {
        texts(&["crane\r\nSLATE\n\n# more\ncrate", "\u{feff}さくら\nすみれ", "ab, cd;ef\tgh"])
    },
    read: |input, job| {
        let game = Game::load_words(file(input)?.path(), None, job)?;
        mastermind::solve(&game, &Default::default(), job).map(drop)
    },
};

/// A list of words with counts, which is solved by weight in hard mode.
pub(crate) const COUNTS: Reader = Reader {
    name: "counts",
    examples: || {
        texts(&[
            "word,count\nbumpy,1\ndumpy,0\njumpy,5000000000\nlumpy,1e3",
            "abb 3\r\nbab 2\r\nBBA 2\r\nabb 1",
            "{\"さくら\": 7, \"すみれ\": 2}",
        ])
    },
    read: |input, job| {
        let game = Game::load_words(file(input)?.path(), None, job)?.weighted()?;
        let mut options = mastermind::Options::default();
        options.hard = true;
        let best = mastermind::solve(&game, &options, job)?;
        match mastermind::Strategy::open(file(best.to_text()?.as_bytes())?, job) {
            Ok(again) => assert_eq!(again.total(), best.total()),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Limit, "{error}"),
        }
        Ok(())
    },
};

static SET: LazyLock<Vec<Problem>> = LazyLock::new(|| {
    problems::load(fixture("problems-1.jsonl"), &Job::default()).expect("it is sound")
});

pub(crate) const ANSWERS: Reader = Reader {
    name: "answers",
    examples: || {
        let id = &SET[0].id;
        let target = &SET[0].target[0];
        texts(&[
            &format!("{{\"id\": \"{id}\", \"answer\": \"ANSWER: {target}\"}}"),
            &format!("id,move\r\n{id},\"{target}\""),
            &format!("{id} {target}"),
            &"a1 to b1\n".repeat(SET.len()),
        ])
    },
    read: |input, job| {
        problems::grade(&SET, &problems::load_answers(file(input)?, &SET, job)?).map(drop)
    },
};

/// A log of Inspect, as JSON or as a zip archive.
pub(crate) const LOG: Reader = Reader {
    name: "inspect-log",
    examples: || {
        let id = &SET[0].id;
        let json = format!(
            r#"{{"samples": [{{"id": "{id}", "epoch": 1, "score": NaN, "output": {{"completion": "a1-b1"}}}},
            {{"id": "{id}", "epoch": 2, "output": {{"choices": [{{"message": {{"content": [{{"text": "a1"}}]}}}}]}}}}]}}"#
        );
        vec![json.into_bytes(), bytes_of("inspect-deflate.eval"), bytes_of("inspect-zstd.eval")]
    },
    read: |input, job| {
        for replies in problems::load_epochs(file(input)?, &SET, job)? {
            problems::grade(&SET, &replies)?;
        }
        Ok(())
    },
};

pub(crate) const PROBLEMS: Reader = Reader {
    name: "problems",
    examples: || {
        bytes_of("problems-1.jsonl").split(|&byte| byte == b'\n').take(2).map(Vec::from).collect()
    },
    read: |input, job| {
        let set = problems::load(file(input)?, job)?;
        problems::grade(
            &set,
            &Vec::from_iter(set.iter().map(|problem| problem.target.first().cloned())),
        )
        .map(drop)
    },
};

pub(crate) const LISTING: Reader = Reader {
    name: "listing",
    examples: || texts(&["11\n11 12\n11 12 21\n11 22", "11\r\n11,12\r\n11,12,21\r\n11,22"]),
    read: |input, job| {
        mastermind::verify_listing(file(input)?, &Game::new(2, 2)?, &Default::default(), job)
            .map(drop)
    },
};

/// Most changes to these end at a checksum. The readers in `sealed` go on from there.
pub(crate) const FILE: Reader = Reader {
    name: "file",
    examples: || ["shogi-1.table", "cycle-1.proof", "word-strategy-1.txt"].map(bytes_of).into(),
    read: |input, job| hissho::verify(file(input)?, job).map(drop),
};
