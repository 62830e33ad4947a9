//! Real MPI ranks. `mpirun` listens on every interface, so each run gets a network of its own that has
//! only loopback. That takes Linux, with `unshare` and `ip`.

use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_hissho");
const MPIRUN: &str = "mpirun --allow-run-as-root --oversubscribe --bind-to none";

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("medium.toml", "sgk/3/3/KGS"), ("tiny.toml", "1pk/3/KP1")] {
        let rules = format!("start = '{start} b - 1'\npromotion_ranks = 1");
        std::fs::write(folder.path().join(name), rules).unwrap();
    }
    folder
}

/// In `script`, `$0` is the program.
fn isolated(folder: &Path, script: &str) -> Child {
    let mut command = Command::new("unshare");
    command.args([
        "--map-root-user",
        "--net",
        "--mount",
        "sh",
        "-c",
        &format!("ip link set lo up && {script}"),
        PROGRAM,
    ]);
    // Runs that start together would race to make the same session folder.
    command.current_dir(folder).env("TMPDIR", folder).stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn ranks(count: u32, arguments: &str) -> String {
    format!("{MPIRUN} -n {count} \"$0\" shogi solve {arguments} --json --threads 1")
}

/// The exit status, the only line of JSON, and standard error.
fn finish(child: Child) -> (i32, Value, String) {
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    let errors = String::from_utf8(stderr).unwrap();
    let result = serde_json::from_slice(&stdout).unwrap_or_else(|_| panic!("no result: {errors}"));
    (status.code().unwrap(), result, errors)
}

fn alone(folder: &Path, variant: &str) -> (Value, Vec<u8>) {
    let (_, result, _) =
        finish(isolated(folder, &format!("\"$0\" shogi solve {variant} -o whole --json")));
    (result, std::fs::read(folder.join("whole")).unwrap())
}

#[test]
fn the_table_is_the_same_for_any_number_of_ranks() {
    let folder = folder();
    let rules = "start = 'gkp/3/3/PKG b - 1'\npromotion_ranks = 1\nperpetual_check = 'loses'";
    std::fs::write(folder.path().join("perpetual.toml"), rules).unwrap();
    for variant in ["medium.toml", "tiny.toml", "perpetual.toml"] {
        let (expected, table) = alone(folder.path(), variant);
        for count in [1, 2, 4] {
            let (status, mut result, _) =
                finish(isolated(folder.path(), &ranks(count, &format!("{variant} -o {count}"))));
            let fields = result.as_object_mut().unwrap();
            assert_eq!(fields.remove("ranks"), (count > 1).then(|| count.into()));
            assert_eq!(fields.remove("bytes_sent").is_some_and(|bytes| bytes != 0), count > 1);
            assert_eq!((status, &result), (0, &expected));
            assert!(
                std::fs::read(folder.path().join(count.to_string())).unwrap() == table,
                "{variant} on {count}"
            );
        }
    }
}

#[test]
fn four_ranks_solve_and_write_what_one_has_not_the_memory_for() {
    let folder = folder();
    let arguments = "4x4 -o out --memory 9M";
    assert_eq!(finish(isolated(folder.path(), &ranks(1, arguments))).1["error"]["kind"], "memory");
    let (status, _, errors) = finish(isolated(folder.path(), &ranks(4, arguments)));
    assert_eq!(status, 0, "{errors}");
    assert!(std::fs::read(folder.path().join("out")).unwrap() == alone(folder.path(), "4x4").1);
}

#[test]
fn a_run_goes_on_from_its_checkpoint_after_a_rank_dies() {
    let folder = folder();
    let arguments = "medium.toml -o out --checkpoint saved --checkpoint-every 0s";
    let saved_bytes = || folder.path().join("saved").metadata().map_or(0, |file| file.len());
    for (count, victim) in [(4, 2), (2, 0)] {
        let rank = format!(
            "echo $$ >rank-$OMPI_COMM_WORLD_RANK; exec \"$0\" shogi solve {arguments} --threads 1"
        );
        let past = saved_bytes() + 500_000;
        let mut launcher =
            isolated(folder.path(), &format!("{MPIRUN} -n {count} sh -c '{rank}' \"$0\""));
        while saved_bytes() < past {
            assert!(launcher.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(1));
        }
        let kill = format!("read rank <rank-{victim}; kill -KILL $rank");
        assert!(
            Command::new("sh").args(["-c", &kill]).current_dir(&folder).status().unwrap().success()
        );
        assert!(!launcher.wait_with_output().unwrap().status.success());
        assert!(!folder.path().join("out").exists());
    }
    let (status, _, notes) = finish(isolated(folder.path(), &ranks(3, arguments)));
    assert_eq!((status, notes.trim()), (0, "note: continuing from saved"));
    assert!(
        std::fs::read(folder.path().join("out")).unwrap() == alone(folder.path(), "medium.toml").1
    );
}

#[test]
fn a_failure_of_one_rank_ends_all_with_one_message() {
    let folder = folder();
    let second = |arguments: &str| {
        format!("{} : -n 1 \"$0\" shogi solve {arguments}", ranks(1, "medium.toml"))
    };
    let cases = [
        (ranks(2, "absent.toml"), 2, "absent.toml"),
        (ranks(2, "medium.toml -o absent/out"), 2, "cannot write absent/out"),
        (ranks(2, "tiny.toml -o /dev/full"), 2, "No space left"),
        (ranks(2, "medium.toml --checkpoint tiny.toml"), 2, "not a Hissho checkpoint"),
        (ranks(2, "4x4 --time-limit 100ms"), 3, "time limit"),
        (second("medium.toml --memory 1K"), 3, "rank 1: not enough memory"),
        (second("tiny.toml"), 3, "different rules"),
    ];
    for (script, expected, reason) in cases {
        let (status, _, errors) = finish(isolated(folder.path(), &script));
        assert_eq!((status, errors.matches(reason).count()), (expected, 1), "{script}: {errors}");
    }
}

#[test]
fn the_launcher_of_another_library_is_refused() {
    let folder = folder();
    let script = "PMI_RANK=0 PMI_SIZE=2 \"$0\" shogi solve tiny.toml -o out --json";
    let (status, _, errors) = finish(isolated(folder.path(), script));
    assert!(status == 2 && errors.contains("does not match the MPI library"), "{errors}");
    assert!(!folder.path().join("out").exists());
}

#[test]
fn a_full_disk_keeps_what_was_saved() {
    let folder = folder();
    let solve = ranks(2, "medium.toml -o out --checkpoint disk/saved --checkpoint-every 0s");
    let script = format!(
        "mkdir disk && mount -t tmpfs -o size=2m none disk && {solve}; ended=$?; cp disk/saved .; exit $ended"
    );
    let (status, _, errors) = finish(isolated(folder.path(), &script));
    assert!(
        status == 2 && errors.contains("disk/saved: cannot save the checkpoint: No space left"),
        "{errors}"
    );
    let (status, _, notes) = finish(isolated(
        folder.path(),
        "\"$0\" shogi solve medium.toml -o out --checkpoint saved --json",
    ));
    assert_eq!((status, notes.trim()), (0, "note: continuing from saved"));
    assert!(
        std::fs::read(folder.path().join("out")).unwrap() == alone(folder.path(), "medium.toml").1
    );
}
