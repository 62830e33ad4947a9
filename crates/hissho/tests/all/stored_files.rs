//! One small file of each stored format. Every later release must open these as they are.

use std::path::{Path, PathBuf};

use hissho::{Job, shogi, verify};
use serde_json::json;

use crate::command_line::run;

pub const FIXTURES: [&str; 5] = [
    "shogi-1.table",
    "shogi-wide-1.table",
    "player-1.proof",
    "adversary-1.proof",
    "strategy-1.txt",
];

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

#[test]
fn every_fixture_is_valid() {
    let claims =
        ["all 2,838 positions", "from k1/2/1K", "at most 3 high", "the player loses", "73 guesses"];
    for (name, claim) in FIXTURES.into_iter().zip(claims) {
        assert!(verify(fixture(name), &Job::default()).unwrap().claim.contains(claim), "{name}");
    }
}

#[test]
fn the_stored_mastermind_proofs_are_complete() {
    for (name, claim) in [
        ("mastermind-1.proof", "the least total for the 64 secrets is 206"),
        ("mastermind-words-1.proof", "the least total for the 9 secrets is 24"),
        ("mastermind-hard-weighted-1.proof", "add up to 19, hard mode, opening with MUMPY"),
        ("mastermind-black-only-1.proof", "the least total for the 27 secrets is 95"),
        ("mastermind-table-1.proof", "the least total for the 8 secrets is 102"),
    ] {
        let verified = verify(fixture(name), &Job::default()).unwrap();
        assert!(verified.complete && verified.claim.contains(claim), "{name}");
    }
}

#[test]
fn stored_strategies_keep_their_rules_and_are_written_again_as_they_were() {
    let job = Job::default();
    for (name, rule) in [
        ("strategy-2.txt", "black pegs only"),
        ("letter-strategy-2.txt", "black pegs only"),
        ("word-strategy-2.txt", "3 secrets"),
        ("word-strategy-3.txt", "weights that add up to 19, hard mode"),
        ("own-strategy-1.txt", "weights that add up to 46"),
    ] {
        assert!(verify(fixture(name), &job).unwrap().claim.contains(rule), "{name}");
        let strategy = hissho::mastermind::Strategy::open(fixture(name), &job).unwrap();
        assert_eq!(strategy.to_text().unwrap(), std::fs::read_to_string(fixture(name)).unwrap());
    }
}

#[test]
fn a_stored_receipt_covers_its_table() {
    let line = "verify shogi-1.table --receipts shogi-1.receipt";
    let (status, results, errors) = run(&fixture(""), line, b"");
    assert_eq!(status, 0, "{errors}");
    assert_eq!(results[0]["statement"]["positions"], 2838);
}

#[test]
fn stored_checkpoints_are_continued() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(fixture("shogi-1.table"), folder.path().join("table")).unwrap();
    for (name, line, field, expected) in [
        ("table-check-1.checkpoint", "verify table", "/statement/positions", json!(2838)),
        ("heaps-general-1.checkpoint", "cgt heaps 0.3F --to 70", "/values/60", json!(30)),
        (
            "shogi-search-1.checkpoint",
            "shogi search minishogi 2sk1/3g1/2b1R/PBR2/KGS2_b_P",
            "/result",
            json!("win"),
        ),
    ] {
        std::fs::copy(fixture(name), folder.path().join("saved")).unwrap();
        let (_, results, notes) = run(folder.path(), &format!("{line} --checkpoint saved"), b"");
        assert_eq!(notes.trim(), "note: continuing from saved", "{name}");
        assert_eq!(results[0].pointer(field), Some(&expected), "{name}");
    }
}

#[test]
fn a_stored_table_answers_probes() {
    let table = shogi::Table::open(fixture("shogi-1.table"), &Job::default()).unwrap();
    assert_eq!(table.probe("startpos").unwrap().outcome, shogi::Outcome::Loss(4));
}

#[test]
fn a_proof_survives_being_saved_by_another_editor() {
    let text =
        std::fs::read_to_string(fixture("adversary-1.proof")).unwrap().replace('\n', " \r\n");
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
    )
    .unwrap();
    assert!(verify(&file, &Job::default()).is_ok());
}
