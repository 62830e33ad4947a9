//! Input past each stated limit is refused by name. The system caps the memory, so a reader that took
//! in all of it first would crash.

use std::process::{Command, Stdio};

use crate::command_line::finish;

#[test]
fn input_past_a_limit_is_refused_under_a_memory_cap() {
    let folder = tempfile::tempdir().unwrap();
    let piece = |slides: &str| {
        format!("start = 'k1/2/KX b - 1'\npromotion_ranks = 0\n[pieces.X]\nslides = [{slides}]")
    };
    let amazon = format!("x{}", format!("{}|", ".".repeat(600)).repeat(600).split_off(1));
    let cases = [
        ("cgt eval --file input", "(".repeat(200_000) + "1", "memory"),
        ("cgt eval --file input", "1+".repeat(2_500_000) + "1", "memory"),
        ("cgt eval --file input", " ".repeat(30 << 20), "memory"),
        ("cgt analyze tiles --file input", ".|".repeat(5_000_000), "4,194,304 cells"),
        ("cgt analyze amazons --file input", amazon, "65,536 cells"),
        (
            "cgt reduce --to door --svg out --file input",
            format!("o{}", format!("{}|", "L".repeat(400)).repeat(400).split_off(1)),
            "262,144 cells",
        ),
        ("puyo chain --file input", "A|B|".repeat(2_500_000), "4,194,304 cells"),
        ("shogi perft 4x4 1 --file input", "9".repeat(5_000_000) + " b -", "64 squares"),
        ("shogi solve ./input", "#".repeat(2 << 20), "1 MiB"),
        ("shogi solve ./input", piece(&"[1,1],".repeat(50_000)), "288 steps or slides"),
        ("shogi solve ./input", piece(&"[".repeat(100_000)), "input"),
        (
            "mastermind solve --words input",
            "a".repeat(40_000) + "\n" + &"b".repeat(40_000),
            "1,000 letters",
        ),
        (
            "mastermind solve --words input",
            (0..70_000).map(|word| format!("{word:05}\n")).collect(),
            "65,535 words",
        ),
        ("cgt grade input input", "[".repeat(1_000_000), "input"),
        ("verify input", "# hissho strategy 1\n".to_owned() + &"1\n".repeat(20 << 20), "memory"),
    ];
    for (line, input, reason) in cases {
        std::fs::write(folder.path().join("input"), input).unwrap();
        let script =
            format!("ulimit -d 400000; exec \"$0\" {line} --memory 200M --threads 1 --json");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_hissho")]).current_dir(&folder);
        let (status, _, errors) =
            finish(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        assert!([2, 3].contains(&status) && errors.contains(reason), "{line}: {errors:.300}");
        assert!(errors.len() < 2000, "{line}: {errors:.300}");
    }
}

#[test]
fn the_default_memory_fits_the_address_space() {
    for limit in ["-v 150000", "-d 100000"] {
        let script = format!(
            "ulimit {limit}; exec \"$0\" puyo solve --width 4 --colors 5 --threads 2 --json"
        );
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_hissho")]);
        let (status, results, errors) =
            finish(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        assert_eq!((status, &results[0]["error"]["kind"]), (3, &"memory".into()), "{errors}");
    }
}
