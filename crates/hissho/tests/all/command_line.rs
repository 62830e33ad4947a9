//! What scripts rely on: JSON, exit statuses, batches, files and signals.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

pub fn start(folder: &Path, line: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hissho"));
    command
        .args(line.split(' '))
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// The exit status, the JSON lines, and standard error.
pub fn finish(child: Child) -> (i32, Vec<Value>, String) {
    let output = child.wait_with_output().unwrap();
    let lines =
        output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
    (output.status.code().unwrap(), lines, String::from_utf8(output.stderr).unwrap())
}

pub fn run(folder: &Path, line: &str, input: &[u8]) -> (i32, Vec<Value>, String) {
    let mut child = start(folder, &format!("{line} --json"));
    child.stdin.take().unwrap().write_all(input).unwrap();
    finish(child)
}

#[cfg(unix)]
pub fn signal(child: &Child, name: &str) {
    let sent = Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status();
    assert!(sent.unwrap().success());
}

#[test]
fn results_have_their_fields() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("small.toml"),
        "start = '1sk/3/KS1 b - 1'\r\npromotion_ranks = 0",
    )
    .unwrap();
    let cases = [
        ("cgt eval -1/2", json!({"value": "-1/2"})),
        (
            "--threads 1 cgt analyze tiles oG",
            json!({"value": "*", "outcome": "N", "temperature": "0"}),
        ),
        (
            "cgt analyze tiles oL",
            json!({"moves": {"left": [{"move": "a1-b1", "position": ".o", "value": "0", "winning": true, "best": true}], "right": []}}),
        ),
        (
            "shogi solve small.toml -o table",
            json!({"positions": 2838, "draws": 428, "longest": 17, "start": {"result": "loss", "plies": 4}}),
        ),
        ("shogi probe table k2/S2/1K1 w S", json!({"result": "loss", "plies": 0, "moves": []})),
        ("shogi perft 4x4 6", json!({"nodes": 159_503})),
        ("verify table", json!({"valid": true, "trusted": [], "complete": true})),
        ("puyo solve --width 2 --colors 2 --no-doubles -o proof", json!({"verdict": "player"})),
        ("verify proof", json!({"valid": true})),
        ("puyo chain B...|AB..|AB..|AAB.", json!({"chain": 2, "settled": "....", "score": 360})),
        (
            "mastermind solve --pegs 2 --colors 10 --first 01",
            json!({"total": 517, "secrets": 100, "first_guess": "01", "optimal": true}),
        ),
        (
            "mastermind classes --pegs 3 --colors 3",
            json!({"classes": 3, "representatives": ["111", "112", "123"]}),
        ),
        ("mastermind score pgpp YRRP", json!({"black": 1, "white": 0})),
    ];
    for (line, expected) in cases {
        let (status, results, errors) = run(folder.path(), line, b"");
        assert_eq!((status, results.len(), errors.as_str()), (0, 1, ""), "{line}");
        expected
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(field, value)| assert_eq!(&results[0][field], value, "{line}"));
    }
}

#[test]
fn failures_have_their_status_and_kind() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cut"), "# hissho strategy 1\n").unwrap();
    let cases = [
        ("verify cut", 1, "invalid", "cut short"),
        ("mastermind solve --pegs 4 --colors 6 --max-guesses 4", 1, "no-strategy", "no strategy"),
        ("cgt analyze dominering ..", 2, "input", "did you mean `domineering`"),
        ("shogi solve dobutu", 2, "input", "did you mean `dobutsu`"),
        ("shogi probe cut startpos", 2, "input", "not a Hissho table"),
        ("shogi stats 4x4", 2, "input", "`hissho shogi solve 4x4 -o FILE` makes one"),
        ("puyo solve --width 0 --colors 3", 2, "input", "width"),
        ("puyo solve --widht 2", 2, "input", "--width"),
        ("verify absent", 2, "io", "absent"),
        ("shogi solve minishogi -o absent/table", 2, "io", "cannot write absent/table"),
        ("shogi solve minishogi", 3, "memory", "memory"),
        (
            "cgt analyze domineering ........|........|........|........ --memory 1M",
            3,
            "memory",
            "memory",
        ),
        ("mastermind solve --pegs 4 --colors 9 --time-limit 0", 3, "time", "time limit"),
        ("cgt eval *99999999999", 3, "limit", "2^31"),
    ];
    for (line, expected, kind, reason) in cases {
        let (status, results, errors) = run(folder.path(), line, b"");
        assert_eq!(
            (status, results.len(), &results[0]["error"]["kind"]),
            (expected, 1, &json!(kind)),
            "{line}"
        );
        assert!(
            errors.contains(reason)
                && results[0]["error"]["message"].as_str().unwrap().contains(reason),
            "{line}: {errors}"
        );
    }
}

#[test]
fn no_output_replaces_another_file_of_the_same_command() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line| run(folder.path(), line, b"");
    let files = || {
        ["v.toml", "table", "strategy"].map(|name| std::fs::read(folder.path().join(name)).unwrap())
    };
    std::fs::write(folder.path().join("v.toml"), "start = '1sk/3/KS1 b -'\npromotion_ranks = 0")
        .unwrap();
    assert_eq!(run("shogi solve v.toml -o table").0, 0);
    assert_eq!(run("mastermind solve --pegs 2 --colors 2 -o strategy").0, 0);
    let before = files();
    for (line, reason) in [
        ("shogi solve v.toml -o ./v.toml", "both an input and an output"),
        ("shogi solve v.toml --checkpoint v.toml", "both an input and the checkpoint"),
        ("shogi probe table startpos --svg table", "both an input and an output"),
        ("shogi stats table --tikz table", "both an input and an output"),
        ("mastermind export strategy --dot strategy", "both an input and an output"),
        ("mastermind solve --pegs 2 --colors 3 -o new --knuth new", "two outputs"),
        ("shogi solve table -o v.toml", "it is a table, not a variant file"),
        ("shogi solve v -o table", "v.toml"),
    ] {
        let (status, _, errors) = run(line);
        assert!(status == 2 && errors.contains(reason), "{line}: {errors}");
    }
    assert!(files() == before);
    // A built-in variant's name is no file, whatever lies in the folder.
    std::fs::write(folder.path().join("minishogi"), "").unwrap();
    assert_eq!(run("shogi solve minishogi -o minishogi").0, 3);
}

#[test]
fn an_open_game_gives_a_bound_and_keeps_the_older_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("proof"), "older").unwrap();
    let (status, results, errors) =
        run(folder.path(), "puyo solve --width 2 --colors 3 --memory 2M -o proof", b"");
    assert_eq!(
        (status, &results[0]["verdict"], &results[0]["height"]),
        (3, &json!("open"), &Value::Null)
    );
    assert!(
        results[0]["known"]["height_at_least"].as_u64() > Some(3)
            && errors.contains("only a bound")
    );
    assert_eq!(std::fs::read(folder.path().join("proof")).unwrap(), b"older");
}

#[test]
fn a_stopped_search_keeps_the_older_strategy_and_writes_its_own_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("best"), "older").unwrap();
    // No limit is long enough to prove this game, and any will do that lets it find a strategy.
    let stop = |doublings: u32| {
        let line = format!(
            "mastermind solve --pegs 3 --colors 20 -o best --time-limit {}ms",
            250 << doublings
        );
        let (status, _, errors) = run(folder.path(), &line, b"");
        assert_eq!(status, 3);
        errors.contains("not proved best; it is in best.unproved")
    };
    assert!((0..8).any(stop));
    assert_eq!(std::fs::read(folder.path().join("best")).unwrap(), b"older");
    assert_eq!(run(folder.path(), "verify best.unproved", b"").1[0]["trusted"], json!([]));
}

#[test]
fn no_limit_or_fixed_guess_passes_for_a_proof() {
    let (status, results, _) = run(Path::new("."), "reproduce puyo-five-colors --memory 100K", b"");
    assert_eq!((status, &results[0]["error"]["kind"]), (3, &json!("memory")));
    let advice = run(Path::new("."), "mastermind assist --pegs 3 --colors 4 --first 111", b"").1;
    assert_eq!((&advice[0]["guess"], &advice[0]["optimal"]), (&json!("111"), &json!(false)));
}

#[test]
fn every_command_has_an_example_and_completes() {
    let output = |words: &[String], last: &str| {
        let output = Command::new(env!("CARGO_BIN_EXE_hissho")).args(words).arg(last).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    let script = output(&["completions".into()], "bash");
    let mut commands = vec![Vec::new()];
    let mut seen = 0;
    while let Some(words) = commands.pop() {
        let help = output(&words, "--help");
        assert!(
            help.contains("\nExample")
                && script.contains(&words.join(" ").rsplit(' ').take(1).collect::<String>()),
            "{words:?}"
        );
        let listed = help
            .lines()
            .skip_while(|line| *line != "Commands:")
            .skip(1)
            .take_while(|line| !line.is_empty());
        let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        let names = names.filter(|name| !["", "help"].contains(name));
        commands.extend(names.map(|name| [words.clone(), vec![name.to_owned()]].concat()));
        seen += 1;
    }
    assert!(seen > 35 && script.contains("domineering"));
    let help = output(&["cgt".into(), "table".into()], "--help");
    assert!(help.contains("`{n}`") && help.contains("'1,3;2,3;{n}'"), "{help}");
}

#[test]
fn a_batch_reports_bad_lines_and_goes_on() {
    let (status, results, errors) = run(
        Path::new("."),
        "cgt eval --batch -",
        "\u{feff}g := ↑\r\n\r\n{1|\r\n# a remark\r\ng + g".as_bytes(),
    );
    assert_eq!((status, results.len()), (2, 3));
    assert_eq!((&results[1]["line"], &results[2]), (&json!(3), &json!({"value": "^^", "line": 5})));
    assert!(errors.contains("line 3: "));
}

#[test]
fn a_board_may_be_a_drawing_in_shift_jis() {
    let board = b"\x82\x6b R o l\r\n.,R,.,.\r\n";
    let (status, _, errors) = run(Path::new("."), "cgt analyze tiles --file -", board);
    assert!(status == 2 && errors.contains("--encoding"), "{errors}");
    let (_, results, _) =
        run(Path::new("."), "cgt analyze tiles --file - --encoding shift_jis", board);
    assert_eq!(results[0]["value"], "^");
}

#[test]
fn pictures_are_written() {
    let folder = tempfile::tempdir().unwrap();
    for (subject, text) in [
        ("analyze tiles LoRL", "d"),
        ("analyze tiles LoRL --draw tree", "1/2"),
        ("eval {4||2|0}", "5/2"),
        ("eval {7|5} --draw tree", "7"),
    ] {
        assert_eq!(
            run(folder.path(), &format!("cgt {subject} --svg a.svg --tikz a.tex"), b"").0,
            0
        );
        let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(
            read("a.svg").contains(&format!(">{text}</text>"))
                && read("a.tex").contains(&format!("{{{text}}};")),
            "{subject}"
        );
    }
}

/// Streams a value whose text would never end.
fn endless_output() -> (Child, BufReader<std::process::ChildStdout>) {
    let mut child = start(Path::new("."), "cgt eval heat(*40,1)");
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.read_exact(&mut [0; 100]).unwrap();
    (child, output)
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (child, output) = endless_output();
    drop(output);
    assert_eq!(finish(child), (0, Vec::new(), String::new()));
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_it_with_130() {
    let (child, mut output) = endless_output();
    signal(&child, "INT");
    std::io::copy(&mut output, &mut std::io::sink()).unwrap();
    let (status, _, errors) = finish(child);
    assert_eq!((status, errors.trim()), (130, "error: interrupted"));
}
