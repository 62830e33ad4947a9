//! Searches from one position, held to the retrograde tables and passed through the checker.

use std::path::Path;
use std::time::Duration;

use hissho::operations::{Operation, SearchAnswer, SearchResult, ShogiSearch};
use hissho::shogi::{self, Outcome, Table, Variant};
use hissho::{ErrorKind, Job, Limits, Statement, verify};
use proptest::prelude::*;
use serde_json::json;

use crate::command_line::run;
use crate::job_on;
use crate::variants::tiny_variants;

/// A win that takes some hundred thousand positions to find.
const HARD: &str = "2sk1/3g1/2b1R/PBR2/KGS2 b P";

fn request(variant: &Variant, sfen: &str) -> ShogiSearch {
    let mut request = ShogiSearch::default();
    request.game.rules = Some(variant.to_string());
    request.sfen = sfen.to_owned();
    request
}

/// The answer, once its proof has passed the checker with the same claim.
fn proved(mut request: ShogiSearch, job: &Job) -> hissho::Result<SearchAnswer> {
    let file = tempfile::NamedTempFile::new().unwrap();
    request.proof = Some(file.path().into());
    let answer = request.run(job)?;
    let verified = verify(&file, &job_on(1)).unwrap_or_else(|error| panic!("{request:?}: {error}"));
    let Statement::ShogiWin { sfen, result, plies_at_most, checks_only, .. } = verified.statement
    else {
        panic!("{verified:?}");
    };
    assert!(verified.complete);
    assert_eq!((&sfen, json!(result)), (&answer.sfen, json!(answer.result)));
    assert_eq!((plies_at_most, checks_only), (answer.plies_at_most, request.checks_only));
    Ok(answer)
}

fn table_of(variant: &Variant) -> Table {
    let job = job_on(2);
    let file = tempfile::NamedTempFile::new().unwrap();
    shogi::solve(variant, &job).unwrap().save(&file, &job).unwrap();
    Table::open(&file, &job).unwrap()
}

fn assert_agrees(variant: &Variant, table: &Table, sfen: &str, checks_only: bool, job: &Job) {
    let context = format!("{variant}{sfen}");
    let exact = table.probe(sfen).unwrap().outcome;
    let mut request = request(variant, sfen);
    request.checks_only = checks_only;
    let answer = match proved(request, job) {
        Ok(answer) => answer,
        Err(error) => {
            assert!(error.to_string().starts_with("neither side"), "{context}: {error}");
            assert!(checks_only || exact == Outcome::Draw, "{context}");
            return;
        }
    };
    let plies = match (answer.result, exact) {
        (SearchResult::Win, Outcome::Win(plies)) | (SearchResult::Loss, Outcome::Loss(plies)) => {
            plies
        }
        _ => panic!("{context}: {answer:?} is not {exact}"),
    };
    assert!(plies <= answer.plies_at_most, "{context}");
    assert!(answer.variation.len() as u32 <= answer.plies_at_most, "{context}");
    let end = table.probe(&format!("{sfen} moves {}", answer.variation.join(" "))).unwrap();
    assert!(end.moves.is_empty(), "{context}");
    if let Some(played) = &answer.winning_move {
        let after = table.probe(&format!("{sfen} moves {played}")).unwrap().outcome;
        assert!(matches!(after, Outcome::Loss(_)), "{context}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(60))]

    #[test]
    fn random_games_of_tiny_variants_agree_with_their_tables(
        text in tiny_variants(),
        choices in prop::collection::vec(any::<prop::sample::Index>(), 10),
    ) {
        let variant = Variant::parse(&text).unwrap();
        let table = table_of(&variant);
        let job = job_on(2);
        let mut position = variant.start();
        for choice in choices {
            let sfen = position.to_string();
            if sfen.matches(['K', 'k']).count() < 2 {
                break;
            }
            for checks_only in [false, true] {
                assert_agrees(&variant, &table, &sfen, checks_only, &job);
            }
            let moves = position.moves();
            if moves.is_empty() {
                break;
            }
            position = choice.get(&moves).after().clone();
        }
    }
}

fn within_memory(bytes: u64, threads: usize) -> Job {
    let mut limits = Limits::default();
    limits.threads = threads.try_into().ok();
    limits.memory = Some(bytes);
    Job::new(limits)
}

#[test]
fn four_by_four_agrees_with_its_table() {
    let variant = Variant::load("4x4").unwrap();
    let table = table_of(&variant);
    // A draw and the longest win, for which the search turns to a table of its own.
    for sfen in ["startpos", "Ks2/3k/1S1g/g3 b -"] {
        assert_agrees(&variant, &table, sfen, false, &job_on(2));
    }
    // This memory has no room for such a table, and not for all that the search finds.
    for sfen in ["gK1k/2gs/3S/4 b -", "2KG/3S/1k2/s3 w G", "4/K1Gk/2s1/3s w G"] {
        for threads in [1, 3] {
            assert_agrees(&variant, &table, sfen, false, &within_memory(100_000, threads));
        }
    }
}

#[test]
fn large_variants_and_mating_problems() {
    let minishogi = Variant::load("minishogi").unwrap();
    let dobutsu = Variant::load("dobutsu").unwrap();
    let crowded =
        Variant::parse("start = 'lnsgkbr/ppppppp/7/7/7/PPPPPPP/RBKGSNL b -'\npromotion_ranks = 2")
            .unwrap();
    let cases = [
        (&minishogi, HARD, false, Some(SearchResult::Win)),
        (&minishogi, "+PRbk1/1G1sb/5/KG1S1/5 w PR", false, Some(SearchResult::Loss)),
        (&dobutsu, "1le/3/+cLE/+cG1 b G", false, Some(SearchResult::Loss)),
        (&dobutsu, "1l1/3/1+C1/3 b 2G2EC", true, Some(SearchResult::Win)),
        (&crowded, "k6/2ppppp/1G5/7/7/PPPPPPP/RBK1SNL b G", false, Some(SearchResult::Win)),
        (&minishogi, "4k/5/4P/5/5 b G2r2bg2sp", true, Some(SearchResult::Win)),
        (&minishogi, "4k/5/5/5/5 b 2R2G", true, Some(SearchResult::Win)),
        (&minishogi, "4k/4P/4G/5/5 w G", true, Some(SearchResult::Loss)),
        // The only mate is by dropping a pawn.
        (&minishogi, "3rk/5/3G1/5/5 b P", true, None),
        // The rook can check for ever.
        (&minishogi, "4k/5/5/5/R4 b -", true, None),
        (&minishogi, "4k/5/5/5/K4 b -", false, None),
        // This takes a table for these four pieces.
        (&minishogi, "3gk/5/5/5/KG3 b -", false, None),
    ];
    for (variant, sfen, checks_only, expected) in cases {
        let mut request = request(variant, sfen);
        request.checks_only = checks_only;
        match proved(request, &job_on(2)) {
            Ok(answer) => assert_eq!(Some(answer.result), expected, "{sfen}"),
            Err(error) => {
                assert_eq!((error.kind(), expected), (ErrorKind::Limit, None), "{sfen}: {error}")
            }
        }
    }
}

#[test]
fn a_limit_names_the_first_moves_that_are_settled() {
    // Most of Sente's moves allow a quick mate, but the position is far too hard to decide.
    let search = request(&Variant::load("minishogi").unwrap(), "rbs1k/4p/p4/5/K1SBR b Gg");
    let job = job_on(1);
    let stop_after_some_work = || {
        while job.progress().done < 50_000 {
            std::thread::sleep(Duration::from_millis(1));
        }
        job.cancel();
    };
    let error = std::thread::scope(|scope| {
        scope.spawn(stop_after_some_work);
        search.run(&job).unwrap_err()
    });
    let message = error.to_string();
    let (losing, open) = message.split_once("; first moves that are open: ").unwrap();
    assert!(
        losing.starts_with("interrupted; first moves that lose: ") && losing.contains("G*5d"),
        "{message}"
    );
    assert!(open.contains("1e1d"), "{message}");
}

fn steps_with_checkpoint(path: &Path) -> u64 {
    let mut request = request(&Variant::load("minishogi").unwrap(), HARD);
    request.resuming.checkpoint = Some(path.into());
    let job = job_on(1);
    assert_eq!(request.run(&job).unwrap().result, SearchResult::Win);
    let steps = job.progress().done;
    assert_eq!(proved(request, &job).unwrap().result, SearchResult::Win);
    steps
}

#[test]
fn a_checkpoint_saves_most_of_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let first = steps_with_checkpoint(&path);
    let again = steps_with_checkpoint(&path);
    assert!(2 * again < first, "{first} steps, and then {again}");

    let line = "shogi search minishogi startpos --checkpoint saved";
    let (status, _, errors) = run(folder.path(), line, b"");
    assert!(status == 2 && errors.contains("the checkpoint is for other rules"), "{errors}");
}

#[test]
fn bad_input_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("minishogi", "give an SFEN"),
        ("minishogi 4k/5/4P/5/5_b_G", "only with --checks-only"),
        ("minishogi 5/5/4P/5/5_b_G --checks-only", "Gote must have exactly one king"),
        ("minishogi 4k/4P/5/5/5_b_G --checks-only", "Gote is in check"),
        ("minishogi startpos --proof absent/proof", "its folder does not exist"),
        ("minishogi startpos --proof same --checkpoint same", "both the checkpoint and an output"),
        ("dobutsu 1l1/1C1/3/1L1_b_-_moves_2b2a+ --proof proof", "the king has been taken"),
    ];
    for (arguments, reason) in cases {
        let (status, _, errors) = run(folder.path(), &format!("shogi search {arguments}"), b"");
        assert!(status == 2 && errors.contains(reason), "{arguments}: {errors}");
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
}
