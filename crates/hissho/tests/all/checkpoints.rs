//! Solves that are really killed, signalled and refused their writes.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use crate::command_line::{finish, run, signal, start};
use crate::stored_files::fixture;

const SHOGI: &str = "shogi solve medium.toml -o out --checkpoint saved";
const MASTERMIND: &str = "mastermind solve --pegs 4 --colors 7 -o out --checkpoint saved";

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("medium.toml", "sgk/3/3/KGS"), ("small.toml", "1sk/3/KS1")] {
        let rules = format!(
            "start = '{start} b - 1'\npromotion_ranks = {}",
            u8::from(name == "medium.toml")
        );
        std::fs::write(folder.path().join(name), rules).unwrap();
    }
    folder
}

fn saved_bytes(folder: &Path) -> u64 {
    folder.join("saved").metadata().map_or(0, |file| file.len())
}

/// False if the process ended before its checkpoint passed that size.
fn grows_past(bytes: u64, child: &mut Child, folder: &Path) -> bool {
    while saved_bytes(folder) <= bytes {
        if child.try_wait().unwrap().is_some() {
            return false;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    true
}

/// Runs `line` to its end, and holds the result to that of an undisturbed run.
fn assert_ends_well(folder: &Path, line: &str) {
    let (status, results, notes) = run(folder, line, b"");
    assert_eq!((status, notes.trim()), (0, "note: continuing from saved"));
    if line == MASTERMIND {
        assert_eq!((&results[0]["total"], &results[0]["optimal"]), (&11228.into(), &true.into()));
        assert_eq!(run(folder, "verify out", b"").0, 0);
    } else {
        assert_eq!(results, run(folder, "shogi solve medium.toml -o whole", b"").1);
        let read = |name| std::fs::read(folder.join(name)).unwrap();
        assert!(read("out") == read("whole"));
    }
}

#[test]
fn a_solve_that_is_killed_again_and_again_ends_as_if_undisturbed() {
    for (line, step) in [(SHOGI, 400_000), (MASTERMIND, 5_000)] {
        let folder = folder();
        let kill = |round: &u64| {
            let past = saved_bytes(folder.path()) + step;
            let mut child = start(
                folder.path(),
                &format!("{line} --checkpoint-every 0s --threads {}", 1 + round % 2),
            );
            let is_running = grows_past(past, &mut child, folder.path());
            // Some kills land within the save, and others after it.
            std::thread::sleep(Duration::from_millis(round % 3 * 7));
            child.kill().unwrap();
            child.wait().unwrap().code().is_none() && is_running
        };
        assert!((0..8).take_while(kill).count() >= 2, "{line}");
        assert_ends_well(folder.path(), line);
    }
}

#[test]
fn a_signal_saves_and_exits() {
    for (line, name) in [(SHOGI, "TERM"), (SHOGI, "INT"), (MASTERMIND, "TERM"), (MASTERMIND, "INT")]
    {
        let folder = folder();
        let mut wait = Duration::from_millis(10);
        // No save is due, so only the signal can add to the statement of the rules.
        while saved_bytes(folder.path()) < 2000 {
            let _not_there_at_first = std::fs::remove_file(folder.path().join("saved"));
            let mut child = start(folder.path(), &format!("{line} --threads 1 --json"));
            assert!(grows_past(0, &mut child, folder.path()));
            std::thread::sleep(wait);
            signal(&child, name);
            let (status, results, errors) = finish(child);
            assert_eq!((status, &results[0]["error"]["kind"]), (130, &"interrupted".into()));
            let is_told = errors.contains("the same command continues from saved");
            assert!(is_told || saved_bytes(folder.path()) < 2000, "{errors}");
            wait = wait * 3 / 2;
        }
        assert_ends_well(folder.path(), line);
    }
}

#[test]
fn a_failed_write_is_an_error_and_keeps_what_was_saved() {
    for (line, blocks) in [(SHOGI, 4000), (MASTERMIND, 50)] {
        let folder = folder();
        let script = format!("ulimit -f {blocks}; exec \"$0\" {line} --checkpoint-every 0s --json");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_hissho")]).current_dir(&folder);
        let (status, results, errors) =
            finish(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        assert_eq!((status, &results[0]["error"]["kind"]), (2, &"io".into()), "{errors}");
        assert!(errors.contains("saved: cannot save the checkpoint: File too large"), "{errors}");
        assert!(saved_bytes(folder.path()) > 2000 && !folder.path().join("out").exists());
        assert_ends_well(folder.path(), line);
    }
}

#[test]
fn the_wrong_checkpoint_is_refused_by_name_and_left_as_it_is() {
    let folder = folder();
    let shogi = "shogi solve small.toml";
    let mastermind = "mastermind solve --pegs 3 --colors 4";
    let path = folder.path().join("saved");
    let made = |line: &str| {
        assert_eq!(run(folder.path(), &format!("{line} --checkpoint made"), b"").0, 0);
        std::fs::rename(folder.path().join("made"), &path).unwrap();
        std::fs::read(&path).unwrap()
    };
    let flipped = |bytes: &[u8]| [&bytes[..bytes.len() - 1], &[!bytes[bytes.len() - 1]]].concat();
    let of_shogi = made(shogi);
    let of_mastermind = made(mastermind);
    let cases = [
        (
            &of_shogi,
            "shogi solve medium.toml",
            2,
            "saved: the checkpoint is for other rules: it has `start = ",
        ),
        (&of_shogi, mastermind, 2, "it has `shogi` where this run has `mastermind`"),
        (
            &of_mastermind,
            "mastermind solve --pegs 3 --colors 5",
            2,
            "`colors: 4` where this run has `colors: 5`",
        ),
        (&of_mastermind, &format!("{mastermind} --consistent"), 2, "`consistent: false`"),
        (&of_mastermind, &format!("{mastermind} --max-guesses 4"), 2, "`max-guesses: none`"),
        (&of_mastermind, &format!("{mastermind} --first 112"), 2, "`first-guess: 112`"),
        (&of_mastermind, &format!("{mastermind} --objective worst"), 2, "`objective: total`"),
        (&of_mastermind, &format!("{mastermind} --heuristic knuth"), 2, "cannot be used with"),
        (&of_shogi, "shogi solve small.toml -o ./saved", 2, "both the checkpoint and an output"),
        (&flipped(&of_shogi), shogi, 1, "saved: the checkpoint is damaged"),
        (&flipped(&of_mastermind), mastermind, 1, "saved: the checkpoint is damaged"),
        (&of_shogi[..of_shogi.len() - 1].to_vec(), shogi, 1, "cut short"),
        (&b"my notes".to_vec(), shogi, 2, "saved: it is not a Hissho checkpoint"),
    ];
    for (bytes, line, expected, reason) in cases {
        std::fs::write(&path, bytes).unwrap();
        let (status, _, errors) = run(folder.path(), &format!("{line} --checkpoint saved"), b"");
        assert!(status == expected && errors.contains(reason), "{line}: {errors}");
        assert!(std::fs::read(&path).unwrap() == *bytes, "{line}");
    }
}

#[test]
fn a_checkpoint_in_use_is_refused() {
    let folder = folder();
    let mut first =
        start(folder.path(), "mastermind solve --pegs 4 --colors 9 --checkpoint saved --threads 1");
    assert!(grows_past(0, &mut first, folder.path()));
    let (status, _, errors) = run(
        folder.path(),
        "mastermind solve --pegs 4 --colors 9 --checkpoint saved --time-limit 5s",
        b"",
    );
    first.kill().and_then(|()| first.wait()).unwrap();
    assert!(status == 2 && errors.contains("saved: the checkpoint is in use"), "{errors}");
}

#[test]
fn stored_checkpoints_are_continued() {
    let cases = [
        ("shogi-1.checkpoint", "shogi solve small.toml", "longest", 17),
        ("mastermind-1.checkpoint", "mastermind solve --pegs 4 --colors 6", "total", 5625),
    ];
    for (name, line, field, expected) in cases {
        let folder = folder();
        std::fs::copy(fixture(name), folder.path().join("saved")).unwrap();
        let (_, results, notes) = run(folder.path(), &format!("{line} --checkpoint saved"), b"");
        assert_eq!(
            (&results[0][field], notes.trim()),
            (&Value::from(expected), "note: continuing from saved")
        );
    }
}
