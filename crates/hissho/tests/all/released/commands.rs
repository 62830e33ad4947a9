//! The released commands, flags and JSON fields.

use std::process::Command;

use serde_json::Value;

const FLAGS: &str = include_str!("../../released/flags.txt");
/// The examples of the manual, and a call of each other command, with what each printed. Long
/// lists are cut to their start.
const COMMANDS: &str = include_str!("../../released/commands.jsonl");
/// Text for a person, and what depends on which of several proofs is found.
const MAY_CHANGE: [&str; 7] =
    ["claim", "trusted", "explanation", "found", "extent", "method", "rows"];

fn hissho() -> Command {
    Command::new(env!("CARGO_BIN_EXE_hissho"))
}

#[test]
fn every_flag_is_still_offered() {
    for line in FLAGS.lines() {
        let (command, flags) = line.split_once(": ").unwrap();
        let help = hissho().args(command.split(' ')).arg("--help").output().unwrap();
        let help = String::from_utf8(help.stdout).unwrap();
        let offered: Vec<&str> = help.split([' ', ',', '\n']).collect();
        for flag in flags.split(' ') {
            assert!(offered.contains(&flag), "{command} {flag}");
        }
    }
}

/// Fields may be added. A null stands for a value that was too long to keep.
fn assert_has(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Null => {}
        Value::Object(fields) => {
            for (name, then) in fields {
                let path = format!("{path}.{name}");
                let now = now.get(name).unwrap_or_else(|| panic!("{path} is gone"));
                if !MAY_CHANGE.contains(&name.as_str()) {
                    assert_has(now, then, &path);
                }
            }
        }
        Value::Array(items) => {
            for (place, then) in items.iter().enumerate() {
                assert_has(&now[place], then, &format!("{path}[{place}]"));
            }
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

#[test]
fn every_example_gives_the_same_fields() {
    let folder = tempfile::tempdir().unwrap();
    let variant = "start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0";
    std::fs::write(folder.path().join("small.toml"), variant).unwrap();
    for line in COMMANDS.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let arguments: Vec<String> = serde_json::from_value(case["arguments"].clone()).unwrap();
        let name = arguments.join(" ");
        let output = hissho().arg("--json").args(arguments).current_dir(&folder).output().unwrap();
        assert_eq!(output.status.code().unwrap(), case["status"], "{name}");
        let printed = String::from_utf8(output.stdout).unwrap();
        let result = serde_json::from_str(printed.lines().last().unwrap()).unwrap();
        assert_has(&result, &case["result"], &name);
    }
}
