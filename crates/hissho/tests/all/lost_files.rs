//! No path, signal or second run destroys something that the user had.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

const PROVE: &str = "hissho puyo solve --width 2 --colors 2";

/// Runs a script in which `hissho` is the program.
fn shell(folder: &Path, script: &str) -> Output {
    let program = Path::new(env!("CARGO_BIN_EXE_hissho")).parent().unwrap();
    let script = format!("PATH=\"$0:$PATH\"; {script}");
    Command::new("sh").arg("-c").arg(script).arg(program).current_dir(folder).output().unwrap()
}

fn names_in(folder: &Path) -> Vec<String> {
    let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
    let mut names: Vec<String> = folder.read_dir().unwrap().flatten().map(name).collect();
    names.sort();
    names
}

#[test]
fn a_log_that_the_shell_opened_is_added_to() {
    let cases = [
        (format!("{PROVE} -o /dev/stdout >> log"), "# hissho puyo-player"),
        (format!("{PROVE} -o - >> log"), "# hissho puyo-player"),
        (format!("{PROVE} -o log >> log"), "# hissho puyo-player"),
        (format!("{PROVE} -o /dev/stderr 2>> log"), "# hissho puyo-player"),
        (format!("{PROVE} -o /dev/fd/3 3>> log"), "# hissho puyo-player"),
        ("hissho puyo chain AAAA --svg /dev/stdout >> log".to_owned(), "<svg"),
    ];
    for (line, start) in cases {
        let folder = tempfile::tempdir().unwrap();
        assert!(shell(folder.path(), &format!("echo earlier > log; {line}")).status.success());
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        assert!(log.starts_with(&format!("earlier\n{start}")), "{line}: {log:.80}");
        assert_eq!(names_in(folder.path()), ["log"], "{line}");
    }
}

#[test]
fn a_proof_in_a_pipe_is_not_spoilt_by_the_verdict() {
    let folder = tempfile::tempdir().unwrap();
    for options in ["-o -", "-o /dev/stdout", "-o - --json"] {
        let output = shell(folder.path(), &format!("{PROVE} {options} | hissho verify -"));
        assert!(output.status.success(), "{options}");
        assert!(String::from_utf8(output.stderr).unwrap().contains("player"), "{options}");
    }
}

#[test]
fn a_clash_of_files_is_refused() {
    let cases = [
        ("cgt eval --file - --svg kept < kept", "both an input and an output"),
        ("cgt eval --file kept --svg link", "both an input and an output"),
        ("cgt eval 1 --svg - --tikz /dev/stdout", "two outputs"),
        ("mastermind solve --pegs 2 --colors 2 --checkpoint -", "must be a file"),
        ("mastermind solve --pegs 2 --colors 2 --checkpoint new -o dangling", "the checkpoint"),
    ];
    for (line, reason) in cases {
        let folder = tempfile::tempdir().unwrap();
        let script = format!("echo 1 > kept; ln -s kept link; ln -s new dangling; hissho {line}");
        let output = shell(folder.path(), &script);
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && errors.contains(reason), "{line}: {errors}");
        assert_eq!(fs::read(folder.path().join("kept")).unwrap(), b"1\n");
        assert_eq!(names_in(folder.path()), ["dangling", "kept", "link"]);
    }
}

#[test]
fn each_unproved_strategy_is_kept() {
    let folder = tempfile::tempdir().unwrap();

    let stopped = "hissho mastermind solve --pegs 4 --colors 9 --threads 1 --time-limit 3s -o best";
    let script = "echo proved > best; echo better > best.unproved";
    assert!(shell(folder.path(), script).status.success());
    // On a slow machine, a run may be stopped before it has any strategy.
    for _ in 0..20 {
        assert_eq!(shell(folder.path(), stopped).status.code(), Some(3));
        if names_in(folder.path()).len() > 2 {
            break;
        }
    }
    assert_eq!(names_in(folder.path()), ["best", "best.unproved", "best.unproved-2"]);
    assert_eq!(fs::read(folder.path().join("best.unproved")).unwrap(), b"better\n");
}

#[test]
fn a_limit_on_the_size_of_files_is_an_error_that_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let script =
        "echo older > best; ulimit -f 1; hissho mastermind solve --pegs 3 --colors 6 -o best";
    assert_eq!(shell(folder.path(), script).status.code(), Some(2));
    assert_eq!(names_in(folder.path()), ["best"]);
    assert_eq!(fs::read(folder.path().join("best")).unwrap(), b"older\n");
}

#[test]
fn a_hangup_stops_the_work_in_good_order_unless_it_is_ignored() {
    // The checkpoint appears once the signals are watched.
    let script = "hissho mastermind solve --pegs 5 --colors 7 --threads 1 --checkpoint saved --time-limit 4s & \
                  until [ -s saved ]; do sleep 0.05; done; kill -HUP $!; wait $!";
    for (before, status) in [("", 130), ("trap '' HUP;", 3)] {
        let folder = tempfile::tempdir().unwrap();
        let output = shell(folder.path(), &format!("{before} {script}"));
        assert_eq!(output.status.code(), Some(status), "{before}");
    }
}

#[test]
fn problems_made_before_a_limit_are_kept_beside_the_older_set() {
    let folder = tempfile::tempdir().unwrap();
    // The signal comes once some problems are in the temporary file.
    let script = "echo older > set; hissho cgt problems --count 100000000 -o set & \
                  until find . -name '.hissho-*' -size +0 | grep -q .; do sleep 0.05; done; kill $!; wait $!";
    assert_eq!(shell(folder.path(), script).status.code(), Some(130));
    assert_eq!(names_in(folder.path()), ["set", "set.partial"]);
    assert_eq!(fs::read(folder.path().join("set")).unwrap(), b"older\n");
    assert!(
        shell(folder.path(), "hissho cgt grade set.partial --baseline random").status.success()
    );
}

#[test]
fn a_report_replaces_only_an_earlier_report() {
    let folder = tempfile::tempdir().unwrap();
    let report = "hissho reproduce puyo-five-colors -o .";
    assert_eq!(
        shell(folder.path(), &format!("echo mine > index.html; {report}")).status.code(),
        Some(2)
    );
    assert_eq!(fs::read(folder.path().join("index.html")).unwrap(), b"mine\n");

    let script = format!("mv index.html puyo-2-5-1.proof; {report} && {report}");
    assert!(shell(folder.path(), &script).status.success());
    assert_eq!(names_in(folder.path()), ["2-puyo-2-5-1.proof", "index.html", "puyo-2-5-1.proof"]);
    assert_eq!(fs::read(folder.path().join("puyo-2-5-1.proof")).unwrap(), b"mine\n");
}
