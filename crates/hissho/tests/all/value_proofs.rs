//! `cgt analyze --proof` and `cgt construct --proof`.

use std::collections::BTreeMap;
use std::path::Path;

use hissho::cgt::{Player, Position, Ruleset, Session, Value};
use hissho::operations::{CgtAnalyze, CgtConstruct, Operation};
use hissho::{Job, Statement, verify};
use proptest::prelude::*;

use crate::command_line::run;
use crate::job_on;
use crate::outcome::follower;
use crate::stored_files::fixture;
use crate::verification::{refusal, with_line};

/// Analyses with a proof, and has the checker agree on every value.
fn prove(position: &Position, job: &Job) -> Value {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut request = CgtAnalyze::default();
    request.ruleset = position.ruleset().to_string();
    request.position = position.to_string();
    request.proof = Some(file.path().into());
    let analysis = request.run(job).unwrap_or_else(|error| panic!("{position:?}: {error}"));
    let verified = verify(&file, job).unwrap_or_else(|error| panic!("{position:?}: {error}"));
    let Statement::CgtValue { value, outcome, options, .. } = verified.statement else { panic!() };
    assert!(verified.complete && verified.trusted.is_empty());
    assert_eq!(outcome.to_string(), analysis.outcome.to_string());

    let mut expected = BTreeMap::new();
    for player in Player::BOTH {
        for played in position.moves(player, job).unwrap() {
            expected.insert(played.after().to_string(), played.after().value(job).unwrap());
        }
    }
    let options = options.into_iter().map(|(option, value)| (option, value.parse().unwrap()));
    assert_eq!(BTreeMap::from_iter(options), expected);
    let value: Value = value.parse().unwrap();
    assert_eq!(value.to_string(), analysis.value.to_string());
    value
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(8))]

    #[test]
    fn every_ruleset_has_proofs_of_values(picks in prop::collection::vec(0usize..1 << 16, 0..5), threads in 1usize..=2) {
        let job = job_on(threads);
        for ruleset in Ruleset::all() {
            prove(&follower(ruleset.position(ruleset.example()).unwrap(), &picks, &job), &job);
        }
    }
}

#[test]
fn published_values_have_proofs() {
    for (ruleset, position, value) in [
        ("domineering", "..|..", "+-1"),
        ("domineering", ".....|.....|.....|.....", "1"),
        ("domineering", "....#....#....|....#....#....|....#....#....", "-9/2"),
        ("domineering", "#", "0"),
        ("cram", "......", "*3"),
        ("toads-and-frogs", "ttt..fff", "+-1/8"),
        ("tiles", "LoRL", "1/2"),
    ] {
        let proved = prove(&Position::new(ruleset, position).unwrap(), &job_on(1));
        assert_eq!(proved, value.parse().unwrap(), "{position}");
    }
}

fn built_value(value: &str, ruleset: &str, proof: &Path, job: &Job) -> Value {
    let mut request = CgtConstruct::default();
    request.value = value.to_owned();
    request.ruleset = ruleset.to_owned();
    request.proof = Some(proof.into());
    let built = request.run(job).unwrap();
    let statement = verify(proof, job).unwrap().statement;
    let Statement::CgtValue { position, value, .. } = statement else { panic!() };
    assert_eq!(position, built.construction.position);
    value.parse().unwrap()
}

#[test]
fn the_universal_boards_of_day_2_have_proofs() {
    let job = job_on(1);
    let file = tempfile::NamedTempFile::new().unwrap();
    let values = Session::new(&job).unwrap().born_by(2, &job).unwrap();
    assert_eq!(values.len(), 22);
    for value in values {
        assert_eq!(built_value(&value, "tiles", file.path(), &job), value.parse().unwrap());
    }
    for ruleset in ["lattice", "lattice-original", "door"] {
        assert_eq!(built_value("*", ruleset, file.path(), &job), "*".parse().unwrap());
    }
}

#[test]
fn a_stored_proof_of_a_value_holds_and_its_forgeries_do_not() {
    let claim = verify(fixture("cgt-value-1.proof"), &Job::default()).unwrap().claim;
    assert!(claim.starts_with("tiles `LoRL` has the value 1/2, so the outcome is L"), "{claim}");
    for (line, forged, reason) in [
        ("# position: LoRL", "# position: LoRR", "no row gives the value"),
        ("game n0 | n1", "game n0 | n2", "line "),
        ("game n0 | n1", "game n0 | n0", "line "),
    ] {
        let refused = refusal(&with_line("cgt-value-1.proof", line, forged));
        assert!(refused.contains(reason), "{forged}: {refused}");
    }
}

#[test]
fn a_proof_is_of_one_position_and_is_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("boards"), "oL\noR\n").unwrap();
    for (line, expected) in [
        ("cgt analyze tiles --batch boards --proof p", 2),
        ("cgt analyze tiles --file boards --proof boards", 2),
        ("cgt analyze tiles oL --proof no/such/p", 2),
        ("cgt construct --day 1 --proof p", 2),
        ("cgt construct ^ --proof p --time-limit 0", 3),
    ] {
        assert_eq!(run(folder.path(), line, b"").0, expected, "{line}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
