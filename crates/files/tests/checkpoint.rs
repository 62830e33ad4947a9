//! What a checkpoint keeps, and what it refuses.

use std::path::Path;
use std::time::Duration;

use hissho_files::{Checkpoint, CheckpointError};

fn open(path: &Path) -> Result<Checkpoint, CheckpointError> {
    Checkpoint::open(path, "game\nsize 3\n", Duration::ZERO)
}

fn records(checkpoint: &Checkpoint) -> Result<Vec<Vec<u8>>, CheckpointError> {
    let all = std::iter::from_fn(|| checkpoint.read().transpose()).collect::<Result<_, _>>();
    all.map_err(|_| checkpoint.failure().unwrap())
}

fn with_two_records() -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    let checkpoint = open(file.path()).unwrap();
    checkpoint.add(b"one").and(checkpoint.add(b"two")).and(checkpoint.save()).unwrap();
    file
}

#[test]
fn an_unfinished_save_is_dropped_and_written_over() {
    let file = with_two_records();
    for saves in [false, true] {
        let checkpoint = open(file.path()).unwrap();
        assert_eq!(records(&checkpoint).unwrap(), [b"one", b"two"]);
        checkpoint.add(if saves { b"six" } else { b"never saved" }).unwrap();
        if saves {
            checkpoint.save().unwrap();
        }
    }
    assert_eq!(records(&open(file.path()).unwrap()).unwrap(), [b"one", b"two", b"six"]);
    assert!(std::fs::read(&file).unwrap().ends_with(b"six"));
}

#[test]
fn every_cut_and_every_flipped_byte_is_refused_and_left_as_it_is() {
    let file = with_two_records();
    let bytes = std::fs::read(&file).unwrap();
    for place in 1..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[place] ^= 0x10;
        for damaged in [&bytes[..place], &flipped] {
            std::fs::write(&file, damaged).unwrap();
            assert!(open(file.path()).and_then(|opened| records(&opened)).is_err(), "at {place}");
            assert_eq!(std::fs::read(&file).unwrap(), damaged);
        }
    }
}

#[test]
fn other_work_and_a_second_user_are_refused() {
    let file = with_two_records();
    let refusal = Checkpoint::open(file.path(), "game\nsize 4\n", Duration::ZERO).unwrap_err();
    assert!(refusal.to_string().ends_with("it has `size 3` where this run has `size 4`"));
    let _first = open(file.path()).unwrap();
    assert!(matches!(open(file.path()), Err(CheckpointError::InUse)));
}
