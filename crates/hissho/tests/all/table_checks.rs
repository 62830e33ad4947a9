//! Checking a table of several blocks: in parts, from a checkpoint, in little memory and by a sample.
//! The forgeries follow `docs/table-format.md` and use none of Hissho's own writers.

use std::path::Path;
use std::sync::LazyLock;

use hissho::shogi::{self, Variant};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command_line::run;
use crate::job_on;
use crate::stored_files::fixture;
use crate::verification::{lines_of, sealed};

const POSITIONS: u64 = 192_096;

static TABLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let variant = Variant::parse("start = '2ks/4/4/SK2 b - 1'\npromotion_ranks = 1").unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    shogi::solve(&variant, &job_on(2)).unwrap().save(&file, &job_on(2)).unwrap();
    std::fs::read(file).unwrap()
});

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("table"), &*TABLE).unwrap();
    folder
}

#[track_caller]
fn valid(folder: &Path, line: &str) -> Value {
    let (status, mut results, notes) = run(folder, line, b"");
    assert_eq!(status, 0, "{line}: {results:?} {notes}");
    results.remove(0)
}

#[track_caller]
fn assert_fails(folder: &Path, line: &str, status: i32, reason: &str) {
    let (found, results, _) = run(folder, line, b"");
    let message = results[0]["error"]["message"].to_string();
    assert!(found == status && message.contains(reason), "{line}: {found} {message}");
}

/// [`TABLE`] with `change` made to the codes of its last block, and every checksum right.
fn forged(change: impl Fn(&mut Vec<u8>)) -> Vec<u8> {
    let word = |at: usize| u32::from_le_bytes(TABLE[at..at + 4].try_into().unwrap()) as usize;
    let header: toml::Table = toml::from_slice(&TABLE[25..25 + word(17)]).unwrap();
    let blocks = (header["groups"].as_integer().unwrap() as usize).div_ceil(4096);
    assert!(blocks > 2);
    let directory_at = TABLE.len() - 4 - 8 * blocks;
    let last_entry_at = TABLE.len() - 12;
    let frame_at = directory_at - word(last_entry_at);

    let mut codes = zstd::decode_all(&TABLE[frame_at..directory_at]).unwrap();
    change(&mut codes);
    let frame = zstd::encode_all(&codes[..], 1).unwrap();
    let mut directory = TABLE[directory_at..last_entry_at].to_vec();
    directory.extend((frame.len() as u32).to_le_bytes());
    directory.extend(crc32fast::hash(&frame).to_le_bytes());
    [&TABLE[..frame_at], &frame, &directory, &crc32fast::hash(&directory).to_le_bytes()].concat()
}

/// A forgery whose counts still hold: two neighbouring values have changed places.
fn with_two_values_exchanged() -> Vec<u8> {
    forged(|codes| {
        let place = codes.windows(2).position(|pair| pair[0] != pair[1]).unwrap();
        codes.swap(place, place + 1);
    })
}

#[test]
fn a_large_table_says_which_probes_were_compared() {
    let folder = folder();
    let fast = valid(folder.path(), "verify table");
    let plain = valid(folder.path(), "verify table --plain");
    assert_eq!(fast["statement"], plain["statement"]);
    assert_eq!(
        (&fast["statement"]["positions"], &fast["complete"]),
        (&json!(POSITIONS), &json!(true))
    );
    assert!(fast["claim"].as_str().unwrap().contains("and a sample of"));
    assert_eq!(fast["trusted"], json!([]));
    assert_eq!(plain["trusted"], json!([]));
}

#[test]
fn receipts_cover_a_table_only_if_each_part_has_one() {
    let folder = folder();
    let folder = folder.path();
    let mut positions = 0;
    for part in 1..=5 {
        let result = valid(folder, &format!("verify table --part {part}/5 -o r{part}"));
        let statement = &result["statement"];
        assert_eq!(
            [&result["complete"], &statement["kind"], &statement["part"], &statement["parts"]],
            [&json!(false), &json!("shogi-part"), &json!(part), &json!(5)]
        );
        positions += statement["positions"].as_u64().unwrap();
    }
    assert_eq!(positions, POSITIONS);
    let whole = valid(folder, "verify table --receipts r5 r1 r3 r2 r4");
    assert_eq!(whole["statement"], valid(folder, "verify table")["statement"]);
    assert!(whole["trusted"].to_string().contains("anyone can write a receipt"));

    valid(folder, "verify table --part 2/6 -o sixth");
    std::fs::write(folder.join("other"), with_two_values_exchanged()).unwrap();
    let lines = lines_of(folder.join("r5").to_str().unwrap());
    std::fs::write(folder.join("short"), sealed(&lines[..lines.len() - 1])).unwrap();
    let mut miscounted = lines.clone();
    *miscounted.iter_mut().find(|line| line.split(' ').count() > 6).unwrap() += "0";
    std::fs::write(folder.join("miscounted"), sealed(&miscounted)).unwrap();
    for (arguments, status, reason) in [
        ("table --receipts r2", 1, "of 5 parts, these have none: 1, 3-5"),
        ("table --receipts r1 r2 r3 r4", 1, "these have none: 5"),
        ("table --receipts r1 r2 r3 r4 r4", 1, "two receipts for part 4/5"),
        ("table --receipts r1 sixth r3 r4 r5", 1, "different divisions"),
        ("other --receipts r1 r2 r3 r4 r5", 1, "r1: it is the receipt for another table"),
        ("table --receipts r1 r2 r3 r4 short", 1, "its rows are not those of part 5/5"),
        ("table --receipts r1 r2 r3 r4 miscounted", 1, "the counts that it states"),
        ("table --receipts r1 absent", 2, "absent"),
        ("r1", 2, "a receipt is checked with its table"),
    ] {
        assert_fails(folder, &format!("verify {arguments}"), status, reason);
    }
}

#[test]
fn a_wrong_value_fails_a_part_which_then_has_no_receipt() {
    let folder = folder();
    let folder = folder.path();
    std::fs::write(folder.join("table"), forged(|_| {})).unwrap();
    valid(folder, "verify table");
    std::fs::write(folder.join("table"), with_two_values_exchanged()).unwrap();
    assert_fails(folder, "verify table", 1, "its own values after each move give");

    let mut statuses = Vec::new();
    for part in 1..=8 {
        let (status, ..) = run(folder, &format!("verify table --part {part}/8 -o r{part}"), b"");
        assert_eq!(folder.join(format!("r{part}")).exists(), status == 0);
        statuses.push(status);
    }
    assert!(statuses.contains(&0) && statuses.contains(&1), "{statuses:?}");
}

#[test]
fn the_second_byte_of_a_code_counts() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let write_with_last_byte = |byte: u8| {
        let widened = forged(|codes| {
            codes.resize(2 * codes.len() - 1, 0);
            codes.push(byte);
        });
        std::fs::write(folder.join("table"), widened).unwrap();
    };
    write_with_last_byte(0);
    valid(folder, "verify table");
    write_with_last_byte(1);
    assert_fails(folder, "verify table", 1, "its own values after each move give");
    write_with_last_byte(255);
    assert_fails(folder, "verify table", 1, "a longer game than it states");
}

#[test]
fn a_checkpoint_serves_only_its_own_table_and_part() {
    let folder = folder();
    let folder = folder.path();
    let first = valid(folder, "verify table --checkpoint saved");
    let again = valid(folder, "verify table --checkpoint saved");
    assert_eq!(first["claim"], again["claim"]);
    assert!(!first["trusted"].to_string().contains("checkpoint"));
    assert!(again["trusted"].to_string().contains("checkpoint"));

    assert_fails(folder, "verify table --checkpoint saved --part 1/2", 2, "`part: 1/2`");
    assert_fails(folder, "verify table --checkpoint saved --plain", 2, "`plain: true`");
    std::fs::write(folder.join("table"), with_two_values_exchanged()).unwrap();
    assert_fails(folder, "verify table --checkpoint saved", 2, "`sha256: ");
    for _ in 0..2 {
        assert_fails(folder, "verify table --checkpoint fresh", 1, "its own values");
    }
}

#[test]
fn less_memory_changes_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let variant = Variant::parse("start = 'sgk/3/KGS b - 1'\npromotion_ranks = 1").unwrap();
    let path = folder.path().join("table");
    shogi::solve(&variant, &job_on(2)).unwrap().save(&path, &job_on(2)).unwrap();
    let within = |bytes: u64| {
        let mut limits = hissho::Limits::default();
        limits.memory = Some(bytes);
        hissho::verify(&path, &hissho::Job::new(limits))
    };
    // This is room for the arrays of two pairs of kings, but not of all that could be kept.
    assert_eq!(within(1_000_000).unwrap(), within(1 << 30).unwrap());
    assert_eq!(within(50_000).unwrap_err().kind(), hissho::ErrorKind::Memory);
}

#[test]
fn the_plain_check_takes_over_where_only_the_table_fits() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::write(folder.join("silvers"), "start = 'k2/3/2K b 4S 1'\npromotion_ranks = 1")
        .unwrap();
    let solved = valid(folder, "shogi solve silvers -o table");
    let (status, results, notes) = run(folder, "verify table --memory 4M", b"");
    assert!(status == 0 && notes.contains("going on with the plain check"), "{notes}");
    assert_eq!(results[0]["statement"]["positions"], solved["positions"]);
}

#[test]
fn a_sample_reads_only_the_blocks_that_it_needs() {
    let folder = folder();
    let mut damaged = TABLE.clone();
    damaged[TABLE.len() / 2] ^= 1;
    std::fs::write(folder.path().join("table"), damaged).unwrap();
    let status =
        |seed| run(folder.path(), &format!("verify table --sample 1 --seed {seed}"), b"").0;
    assert!((0..8).any(|seed| status(seed) == 0));
    assert_fails(folder.path(), "verify table --sample 1000", 1, "the checksum of block");
    assert_fails(folder.path(), "verify table", 1, "the checksum of block");
}

#[test]
fn options_that_make_no_sense_are_refused() {
    let folder = folder();
    let folder = folder.path();
    std::fs::copy(fixture("player-1.proof"), folder.join("proof")).unwrap();
    for (arguments, reason) in [
        ("table --part 0/4", "there is no part 0 of 4"),
        ("table --part 5/4", "there is no part 5 of 4"),
        ("table --part 3", "as in 3/16"),
        ("table --part 1/4 --sample 5", "go neither"),
        ("table --plain --receipts proof", "go neither"),
        ("table --receipts proof", "it is not the receipt"),
        ("table --part 1/4 -o table", "both an input and an output"),
        ("table --part 1/4 -o proof", "it exists and is no receipt"),
        ("proof --part 1/4", "it is no table"),
        ("proof --checkpoint saved", "it is no table"),
    ] {
        assert_fails(folder, &format!("verify {arguments}"), 2, reason);
    }
    assert!(!folder.join("saved").exists());
    valid(folder, "verify proof");
}
