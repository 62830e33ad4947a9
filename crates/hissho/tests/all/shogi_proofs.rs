//! Proofs of a shogi position that are well formed, and wrong in one place.

use hissho::shogi::Variant;
use hissho::{ErrorKind, Job, verify};
use serde_json::json;

use crate::command_line::run;
use crate::stored_files::fixture;
use crate::verification::{lines_of, refusal, sealed, verdict, with_line};

const STORED: &str = "shogi-win-1.proof";

#[test]
fn a_stored_proof_states_its_claim_and_its_rules() {
    let verified = verify(fixture(STORED), &Job::default()).unwrap();
    let rules = verified.rules.unwrap();
    let small = Variant::parse("start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0").unwrap();
    assert_eq!(Variant::parse(&rules).unwrap(), small);
    let statement = json!({
        "kind": "shogi-win",
        "sfen": "1sk/3/KS1 b - 1",
        "result": "loss",
        "plies_at_most": 4,
        "checks_only": false,
        "rules": rules,
    });
    assert_eq!((json!(verified.statement), verified.complete), (statement, true));
}

#[test]
fn it_survives_another_editor_but_no_damage() {
    let bytes = std::fs::read(fixture(STORED)).unwrap();
    let resaved = format!("\u{feff}{}", String::from_utf8_lossy(&bytes).replace('\n', " \r\n"));
    assert!(verdict(&Vec::from_iter(resaved.encode_utf16().flat_map(u16::to_le_bytes))).is_ok());
    for place in ("# hissho shogi-win 1\n".len()..bytes.len() - 1).step_by(7) {
        refusal(&bytes[..place]);
        let mut corrupted = bytes.clone();
        corrupted[place] ^= 0x01;
        refusal(&corrupted);
    }
    let later = verdict(&with_line(STORED, "# hissho shogi-win 1", "# hissho shogi-win 2"));
    assert_eq!(later.unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn every_row_is_needed() {
    let lines = lines_of(STORED);
    for row in (0..lines.len()).filter(|&place| !lines[place].starts_with('#')) {
        let mut fewer = lines.clone();
        fewer.remove(row);
        assert!(refusal(&sealed(&fewer)).contains("no earlier row wins"), "{}", lines[row]);
    }
}

#[test]
fn one_changed_line() {
    let drop = "2k/Ks1/3 w s S*3a";
    let position = "# position: 1sk/3/KS1 b - 1";
    let cases = [
        ("# result: loss", "# result: win", "its claim does not follow"),
        ("# result: loss", "# result: draw", "not a valid `result`"),
        ("# plies-at-most: 4", "# plies-at-most: 3", "its rows take 4"),
        ("# checks-only: false", "# checks-only: true", "gives no check"),
        (position, "# position: 1sk/3/K1S b - 1", "its claim does not follow"),
        (position, "# position: 1sk/3/1S1 b - 1", "lacks a king"),
        (position, "# position: 1sk/1S1/K2 b - 1", "not a legal one"),
        (position, "# position: 1sk/3/KS1 b S 1", "not a legal one"),
        ("# rules: drops = true", "# rules: drops = false", "no legal position"),
        ("# rules: name = \"silver\"", "# rules: promotes = false", "not spelled out in full"),
        (drop, "2k/Ks1/3 w s 2b1c", "no earlier row wins"),
        (drop, "2k/Ks1/3 w s S*2b", "no legal move"),
        (drop, "2k/Ks1/3 w s 3b3a", "no legal move"),
        (drop, "2k/Ks1/3 w s 2b3a+", "no legal move"),
        (drop, "2k/Ks1/3 w s S*4a", "no legal move"),
        (drop, "2k/K+s1/3 w s S*3a", "no legal position"),
        (drop, "2k/Ks2/2 w s S*3a", "no legal position"),
        (drop, "2k/Ks1/3 w s", "is malformed"),
    ];
    for (old, new, reason) in cases {
        let refused = refusal(&with_line(STORED, old, new));
        assert!(refused.contains(reason), "{new}: {refused}");
    }
}

/// A proof that the player to move wins the position of the last row.
fn forged(variant: &str, checks_only: bool, rows: &[&str]) -> Vec<u8> {
    let rules = Variant::load(variant).unwrap().to_string();
    let (position, _) = rows[rows.len() - 1].rsplit_once(' ').unwrap();
    let mut lines = vec!["# hissho shogi-win 1".to_owned()];
    lines.extend(rules.lines().map(|line| format!("# rules: {line}")));
    lines.push(format!("# position: {position} 1"));
    lines.push(format!("# checks-only: {checks_only}"));
    lines.extend(
        ["# result: win", "# plies-at-most: 99"].iter().chain(rows).map(|&line| line.to_owned()),
    );
    sealed(&lines)
}

#[test]
fn wins_that_the_rules_do_not_give() {
    let sound = verdict(&forged("minishogi", true, &["3rk/5/3G1/5/5 b G G*1b"]));
    assert!(sound.unwrap().claim.ends_with("which is `minishogi`"));

    let cases: [(&str, &[&str], &str); 5] = [
        // Mate by dropping a pawn.
        ("minishogi", &["3rk/5/3G1/5/K4 b P P*1b"], "no legal move"),
        // The gold that would mate is pinned.
        ("minishogi", &["4k/5/r2GK/5/5 b - 2c2b"], "no legal move"),
        // The kings go back and forth, and each row rests on the other.
        ("4x4", &["k3/4/3K/4 b - 1c1d", "k3/4/4/3K b - 1d1c"], "no earlier row wins"),
        // A try on a square that is attacked.
        ("dobutsu", &["1g1/2L/l2/3 b - 1b1a"], "the loser wins"),
        // The other lion has made its try already.
        ("dobutsu", &["3/2L/3/l2 b - 1b1a"], "the rules already decide"),
    ];
    for (variant, rows, reason) in cases {
        let refused = refusal(&forged(variant, false, rows));
        assert!(refused.contains(reason), "{rows:?}: {refused}");
    }
}

/// The search is given rules with one fault, and its proof is then offered for the true ones.
#[test]
fn a_solver_with_a_planted_bug_is_caught() {
    let folder = tempfile::tempdir().unwrap();
    let rules = Variant::load("minishogi").unwrap().to_string();
    let rule = "pawn_drop_mate = false";
    let fault = "pawn_drop_mate = true";
    std::fs::write(folder.path().join("faulty.toml"), rules.replace(rule, fault)).unwrap();
    std::fs::write(folder.path().join("sfen"), "3rk/5/3G1/5/K4 b P 1").unwrap();
    let line = "shogi search faulty.toml --file sfen --checks-only --proof proof";
    assert_eq!(run(folder.path(), line, b"").1[0]["move"], "P*1b");
    let proof = folder.path().join("proof");
    let [old, new] = [fault, rule].map(|line| format!("# rules: {line}"));
    assert!(refusal(&with_line(proof.to_str().unwrap(), &old, &new)).contains("no legal move"));
}
