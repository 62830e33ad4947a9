//! Every command keeps to `--memory` and `--time-limit` on an input that is far too large for them.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, Stdio};

const HISSHO: &str = env!("CARGO_BIN_EXE_hissho");
/// The system ends a command that takes much more than it was given, in memory or in CPU time.
const CAPPED: &str =
    "ulimit -d 110000; ulimit -t 20; exec \"$0\" --memory 32M --time-limit 0.5s --threads 1";
/// These start no work.
const IDLE: [&str; 2] = ["completions", "serve"];

/// Each command, its arguments, and whether it may finish.
const CASES: &[(&str, &str, bool)] = &[
    (
        "cgt eval",
        "'domineering(\".......|.......|.......|.......|.......|.......|.......\")'",
        false,
    ),
    ("cgt eval", "'heat(*70,1)'", false),
    ("cgt eval", "--file sum", false),
    ("cgt analyze", "tiles --file tiles", false),
    ("cgt analyze", "tiles --file row --svg out", false),
    ("cgt analyze", "toppling-dominoes --file dominoes", false),
    ("cgt analyze", "amazons 'x.....|......|......|......|.....o' --draw tree --svg out", false),
    ("cgt outcome", "amazons 'x.....|......|......|......|.....o' --proof out", false),
    ("cgt outcome", "tiles --file tiles", false),
    ("cgt outcome", "toppling-dominoes --file dominoes --misere", false),
    (
        "cgt eval",
        "'outcome(cram(\"........|........|........|........|........|........|........\") + ^)'",
        false,
    ),
    ("cgt heaps", "0.007", false),
    ("cgt heaps", "0.3F", false),
    ("cgt heaps", "'G!.0' --to 100000", false),
    ("cgt heaps", "nim --position 1000000000000", false),
    ("cgt heaps", "kayles --to 100000000000 --csv out", false),
    ("cgt heaps", "kayles --to 100000000000 --svg out", false),
    ("cgt heaps", "0.07 --misere --position 90000", false),
    ("cgt heaps", "0.07 --misere --position 90,91,92,93", false),
    ("cgt analyze", "snort --file graph", false),
    ("cgt analyze", "hackenbush --file bush", false),
    ("cgt analyze", "partizan-subtraction '1,3;2,3;1000000'", false),
    ("cgt outcome", "col --file graph --proof out", false),
    ("cgt table", "domineering --family board -n 1..9", false),
    ("cgt table", "snort --family complete -n 1..700", false),
    ("cgt table", "toads-and-frogs --family 't^n.^nf^n' -n 1..1000000", false),
    ("cgt construct", "'*9' --check", false),
    ("cgt construct", "'*4' --ruleset konane --check", false),
    ("cgt construct", "'*6' --proof out", false),
    ("cgt construct", "--day 3 --check", false),
    ("cgt reduce", "--file tiles --to door --compare", false),
    ("cgt census", "--max-tiles 14 --green", false),
    ("cgt census", "--shape '####|####|####|##..' --green", false),
    ("cgt census", "--ruleset snort --max-size 60", false),
    ("cgt census", "--ruleset hackenbush --max-size 60", false),
    ("cgt census", "--ruleset partizan-subtraction --max-size 60", false),
    ("cgt find", "'*9'", false),
    ("cgt find", "'*9' --ruleset konane --max-size 60", false),
    ("cgt problems", "--difficulty connected --effort 4000000000", false),
    ("cgt problems", "--difficulty built --effort 4000000000", false),
    ("cgt problems", "--count 4000000000", false),
    ("cgt problems", "--count 4000000000 -o out", false),
    ("cgt grade", "problems --baseline mcts --effort 4000000000", false),
    ("cgt grade", "problems --baseline search --effort 4000000000", true),
    ("cgt grade", "problems --baseline split --effort 4000000000", true),
    ("cgt grade", "problems strategy", false),
    ("shogi solve", "dobutsu", false),
    ("shogi search", "minishogi startpos --proof out", false),
    ("shogi search", "dobutsu --batch sfens", false),
    ("shogi probe", "table --line --batch sfens", true),
    ("shogi review", "table shuffle", false),
    ("shogi usi", "table < lines", true),
    ("shogi size", "minishogi --exact", false),
    ("shogi stats", "table --reachable", true),
    ("shogi codes", "table", false),
    ("shogi play", "table < lines", true),
    ("shogi perft", "minishogi 12", false),
    ("puyo solve", "--width 4 --colors 5", false),
    ("puyo solve", "--width 8 --colors 20 --lookahead 6", false),
    ("puyo map", "--widths 8 --lookahead 3", true),
    ("puyo cycle", "AB,CD,EF,GH,IJ,KL --beam 4000000000", false),
    ("puyo chain", "--file field", true),
    (
        "puyo puzzle",
        "...... --pairs RG,BY,RB,GY,RG,BY,RB,GY,RG,BY,RB,GY,RG,BY --goal longest",
        false,
    ),
    ("puyo solve", "--width 6 --colors 4 --palettes A,D,ABC,ABC,ABC,D --sinks --height 10", false),
    ("puyo play", "--width 4 --colors 5", false),
    ("puyo thesis adversary", "borders --width 8 --pairs 30", false),
    ("puyo thesis threats", "--width 8 --lookahead 6", true),
    ("puyo thesis chains", "12 --largest-group 6 --beam 4000000000", false),
    ("puyo thesis symmetric", "--colors 20 --pairs 24", false),
    ("puyo thesis mirrored", "--colors 20 --pairs 24", false),
    ("puyo thesis leaving", "AB,CD,EF --pairs 30", false),
    ("mastermind solve", "--pegs 5 --colors 8", false),
    ("mastermind solve", "--words words --heuristic entropy", false),
    ("mastermind openers", "--pegs 5 --colors 8", false),
    ("mastermind assist", "--words words --think 1h --json", true),
    ("mastermind assist", "--pegs 8 --colors 8 --think 1h --json", true),
    ("mastermind export", "strategy --svg out", false),
    ("mastermind classes", "--pegs 8 --colors 9 12345678", true),
    ("mastermind score", "\"$(head -c 99999 row)\" \"$(head -c 99999 row)\"", true),
    ("verify", "table", true),
    ("verify", "table --plain", false),
    ("verify", "table --sample 4000000000", false),
    ("verify", "strategy", false),
    ("verify", "strategy --pegs 8 --colors 8", false),
    ("reproduce", "--full", false),
];

/// The commands below this one that have no subcommands.
fn leaves(command: &str) -> Vec<String> {
    let help = Command::new(HISSHO).args(command.split_whitespace()).arg("-h").output().unwrap();
    let help = String::from_utf8(help.stdout).unwrap();
    let Some((_, listed)) = help.split_once("Commands:\n") else {
        return vec![command.trim().to_owned()];
    };
    let entries =
        listed.lines().take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names =
        entries.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    names.flat_map(|name| leaves(&format!("{command} {name}"))).collect()
}

fn write_inputs(folder: &Path) {
    let tiles = format!("{}|{}|", "LR".repeat(512), "RL".repeat(512)).repeat(512);
    let word = |number: u32| {
        [1, 26, 676, 17_576].map(|unit| char::from(b'a' + (number / unit % 26) as u8))
    };
    let words = (0..60_000).map(|number| String::from_iter(word(number * 7)) + "\n");
    let inputs = [
        (
            "sum",
            (1..9000).map(|number| format!("{{{number}|-{number}/2}}+")).collect::<String>() + "0",
        ),
        ("tiles", format!("o{}", &tiles[1..])),
        ("row", format!("o{}", "L".repeat(200_000))),
        ("dominoes", "lrre".repeat(50_000)),
        ("graph", (1..20_000).map(|vertex| format!("{}-{vertex} ", vertex / 2)).collect()),
        ("bush", (1..20_000).map(|vertex| format!("{}-{vertex}e ", vertex / 2)).collect()),
        ("field", "ABAB|BABA|".repeat(200_000)),
        ("words", words.collect()),
        ("lines", "11111111\n".repeat(100_000)),
        ("shuffle", "4d4c 1a1b 4c4d 1b1a ".repeat(100_000)),
        ("sfens", "startpos\n".repeat(100_000)),
        ("strategy", "# hissho strategy 1\n".to_owned() + &"1\n".repeat(4_000_000)),
    ];
    for (name, text) in inputs {
        std::fs::write(folder.join(name), text).unwrap();
    }
    for line in ["shogi solve 4x4 -o table", "cgt problems --difficulty hard -o problems"] {
        assert!(
            Command::new(HISSHO)
                .args(line.split(' '))
                .current_dir(folder)
                .output()
                .unwrap()
                .status
                .success()
        );
    }
}

#[test]
fn the_table_has_every_command() {
    let covered: BTreeSet<String> =
        CASES.iter().map(|case| case.0).chain(IDLE).map(String::from).collect();
    assert_eq!(covered, leaves("").into_iter().collect());
}

#[test]
fn each_ends_with_its_answer_or_its_limit() {
    let folder = tempfile::tempdir().unwrap();
    write_inputs(folder.path());
    let mut faults = Vec::new();
    for &(command, arguments, may_finish) in CASES {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{CAPPED} {command} {arguments}"), HISSHO]).current_dir(&folder);
        let output = shell.stdin(Stdio::null()).stdout(Stdio::null()).output().unwrap();
        match output.status.code() {
            Some(3) => {}
            Some(0) if may_finish => {}
            _ => {
                let errors = String::from_utf8_lossy(&output.stderr);
                faults.push(format!("{command} {arguments}: {}: {errors:.200}", output.status));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
