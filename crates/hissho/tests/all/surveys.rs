//! Tables of families, and the census of any ruleset.

use hissho::cgt::{CensusOptions, Position, Ruleset, Session, Value, ValueTable};
use hissho::operations::{CgtTable, Operation};
use hissho::own::{self, Evaluator, Player};
use hissho::{ErrorKind, Result};

use crate::command_line::run;
use crate::job_on;

fn table(ruleset: &str, family: &str, m: &[u32], n: &[u32]) -> Result<ValueTable> {
    let mut request = CgtTable::default();
    request.ruleset = ruleset.to_owned();
    request.family = Some(family.to_owned());
    request.m = m.to_vec();
    request.n = n.to_vec();
    request.run(&job_on(1))
}

#[test]
fn each_family_has_its_members() {
    for (ruleset, family, m, n, position) in [
        ("cram", "board", &[][..], 2, "..|.."),
        ("domineering", "Board", &[2], 3, "...|..."),
        ("clobber", "checkerboard", &[2], 3, "xox|oxo"),
        ("snort", "path", &[], 3, "...;0-1 1-2"),
        ("snort", "cycle", &[], 4, "....;0-1 0-3 1-2 2-3"),
        ("col", "star", &[], 2, "...;0-1 0-2"),
        ("col", "wheel", &[], 4, ".....;0-1 0-2 0-3 0-4 1-2 1-4 2-3 3-4"),
        ("col", "complete", &[], 3, "...;0-1 0-2 1-2"),
        ("col", "bipartite", &[1], 2, "...;0-1 0-2"),
        ("toads-and-frogs", "t^n.(.f)^n", &[], 2, "tt..f.f"),
        ("hackenbush", "(lr^m)^n", &[2], 2, "lrrlrr"),
        ("partizan-subtraction", "1,{m};2;{n}", &[3], 7, "1,3;2;7"),
    ] {
        assert_eq!(table(ruleset, family, m, &[n]).unwrap().rows[0].position, position);
    }
    for (ruleset, family, n, cause) in [
        ("cram", "path", 3, "col and snort"),
        ("snort", "cycle", 2, "at least 3"),
        ("snort", "tree", 2, "unknown family"),
        ("snort", "complete", 701, "700 vertices"),
        ("cram", "board", u32::MAX, "limited"),
        ("clobber", "((xo)^n)^n", 1 << 20, "limited"),
        ("clobber", "(xo^n", 2, "not closed"),
        ("clobber", "x^mo^n", 2, "needs `m`"),
    ] {
        let message = table(ruleset, family, &[], &[n]).unwrap_err().to_string();
        assert!(message.contains(cause), "{family}: {message}");
    }
}

#[test]
fn a_table_is_written_in_each_form() {
    let folder = tempfile::tempdir().unwrap();
    let line = "cgt table domineering --family board -m 2 -n 1..3,5 --csv t.csv --latex t.tex";
    let (status, printed, errors) = run(folder.path(), line, b"");
    assert_eq!(status, 0, "{errors}");
    assert_eq!(printed[0]["rows"][2]["position"], "...|...");
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(
        read("t.csv"),
        "position,value,outcome,temperature\n\
         2x1,1,L,-1\n2x2,+-1,N,1\n2x3,{2|-1/2},N,5/4\n2x5,1/2,L,-1/2\n"
    );
    assert!(read("t.tex").contains(r"$\{2\mathrel{\vert}{-}\frac{1}{2}\}$ & N & $\frac{5}{4}$"));
}

#[test]
fn a_list_is_read_whole_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let line = "cgt table snort --list -";
    let (_, printed, _) = run(folder.path(), line, "\u{feff}A_\r\n\r\n0-1 1-2\r\n".as_bytes());
    assert_eq!([&printed[0]["rows"][0]["value"], &printed[0]["rows"][1]["value"]], ["+-1", "+-2"]);
    let endless = [&*".".repeat(20); 20].join("|");
    let (status, printed, errors) =
        run(folder.path(), line, format!("{endless}\n0-0\n").as_bytes());
    assert_eq!(status, 2);
    assert!(printed[0]["error"]["message"].as_str().unwrap().contains("line 2"));
    assert!(errors.contains("2 | 0-0"), "{errors}");
}

#[test]
fn names_stay_text() {
    let job = job_on(1);
    let named = ["=1+1", "a,\"b\"", r"\input{x}%"].map(|name| (name.to_owned(), Value::from(0)));
    let table = ValueTable::new(named, &job).unwrap();
    assert!(table.csv(&job).unwrap().contains("\n'=1+1,0,P,-1\n\"a,\"\"b\"\"\",0,P,-1\n"));
    assert!(table.latex().contains(r"\symbol{92}input\symbol{123}x\symbol{125}\symbol{37}"));
}

#[test]
fn a_census_of_each_ruleset_holds_on_any_threads() {
    for ruleset in Ruleset::all() {
        let [census, again] = [1, 2].map(|threads| {
            let job = job_on(threads);
            let options = CensusOptions::default();
            Session::new(&job).unwrap().census_in(ruleset, 5, &options, &job).unwrap()
        });
        assert_eq!(census, again);
        let job = job_on(1);
        let mut session = Session::new(&job).unwrap();
        for witness in &census.witnesses {
            let value = ruleset.position(&witness.position).unwrap().value(&job).unwrap();
            assert_eq!(value.to_string(), witness.value, "{ruleset} {}", witness.position);
        }
        let mut absent = session.born_by(2, &job).unwrap();
        absent.retain(|value| census.witnesses.iter().all(|witness| witness.value != *value));
        assert_eq!(census.missing, absent, "{ruleset}");

        let last = census.witnesses.last().unwrap();
        let mut find =
            |size| session.find_in(ruleset, &last.value, size, &CensusOptions::default(), &job);
        assert_eq!(find(5).unwrap().tiles, last.tiles, "{ruleset}");
        let error = find(last.tiles - 1).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert_eq!(Vec::from_iter(error.known()), [("tiles_at_least", last.tiles as u64)]);
    }
}

/// In Snort, whoever takes the centre of a star has all its leaves.
#[test]
fn the_hottest_small_graphs_of_snort_are_stars() {
    let job = job_on(1);
    let mut session = Session::new(&job).unwrap();
    let census = session.census_in("snort".parse().unwrap(), 4, &Default::default(), &job).unwrap();
    assert_eq!([&census.hottest[0].witness.value, &census.hottest[0].temperature], ["+-3", "3"]);
    assert_eq!(census.hottest[0].witness.position.matches('-').count(), 3);
}

/// Toppling Dominoes, without green.
struct Row;

impl own::Ruleset for Row {
    type Position = String;

    fn moves(&self, row: &String, player: Player) -> impl IntoIterator<Item = String> {
        let mine = row.match_indices(if player == Player::Left { 'l' } else { 'r' });
        mine.flat_map(|(place, _)| [row[..place].to_owned(), row[place + 1..].to_owned()])
    }
}

#[test]
fn a_census_of_your_own_ruleset_has_smallest_witnesses_in_any_order() {
    let job = job_on(1);
    let mut rows = vec![String::from("l"), String::from("r")];
    for shorter in 0..14 {
        rows.extend(["l", "r"].map(|letter| rows[shorter].clone() + letter));
    }
    let mut evaluator = Evaluator::new(Row, &job).unwrap();
    let census =
        evaluator.census(rows.iter().rev().map(|row| (row.len(), row.clone())), &job).unwrap();
    let value = |row: &str| Position::new("toppling-dominoes", row).unwrap().value(&job).unwrap();
    for row in &rows {
        let text = value(row).to_string();
        let witness = census.witnesses.iter().find(|witness| witness.value == text).unwrap();
        assert!(witness.tiles <= row.len());
        assert_eq!(value(witness.position.trim_matches('"')), value(row));
    }
    let mut find = |text: &str| evaluator.find(&text.parse().unwrap(), rows.clone(), &job).unwrap();
    assert_eq!([find("1/2"), find("*9")], [Some("lrl".to_owned()), None]);
}
