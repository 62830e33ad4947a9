//! Puyo Puyo: proofs on real boards, periodic input, the map, and the thesis's statements.

use std::time::Duration;

use hissho::puyo::thesis::{self, Adversary, ChainGoal, ChainOptions};
use hissho::puyo::{self, CycleOptions, Decision, Game, MapOptions, Match, Options, Side, Verdict};
use hissho::{ErrorKind, Job, verify};
use proptest::prelude::*;
use proptest::test_runner::{Config, TestRunner};

use crate::job_on;
use crate::stored_files::fixture;

fn game(width: u32, colors: u32, lookahead: u32) -> Game {
    Game::new(width, colors).unwrap().with_lookahead(lookahead).unwrap()
}

fn options(set: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    set(&mut options);
    options
}

/// The proof, which has passed the checker.
fn proved(game: &Game, options: &Options, threads: usize) -> puyo::Proof {
    let Decision::Proved(proof) = puyo::decide(game, options, &job_on(threads)).unwrap() else {
        panic!("{game:?} is open under {options:?}");
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    proof.save(&file).unwrap();
    let verified = verify(&file, &Job::default()).unwrap();
    assert_eq!(verified.trusted.is_empty(), proof.height_is_bound());
    let rests_on_search = verified.trusted.iter().any(|part| part.contains("solver's search"));
    assert_eq!(verified.complete, !rests_on_search);
    proof
}

fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let mut runner =
        TestRunner::new(Config { cases, failure_persistence: None, ..Config::default() });
    let passes = |value| {
        test(value);
        Ok(())
    };
    runner.run(&strategy, passes).unwrap();
}

fn heights(field: &str) -> Vec<usize> {
    let width = field.split('|').next().unwrap().len();
    (0..width).map(|x| field.split('|').filter(|row| row.as_bytes()[x] != b'.').count()).collect()
}

/// The match looks each deal up by the summary of the real board, worked out from its definition,
/// and fails if the proof has no such row.
#[test]
fn adversary_proofs_let_nothing_vanish_on_real_boards_with_deep_holes() {
    let job = Job::default();
    let lopsided = options(|options| options.thresholds = Some("332".into()));
    let long_runs = options(|options| options.limits = Some("32".into()));
    for (width, colors, lookahead, options) in [
        (1, 2, 1, Options::default()),
        (2, 5, 1, Options::default()),
        (2, 7, 2, Options::default()),
        (2, 6, 1, long_runs),
        (4, 8, 0, lopsided),
        (5, 9, 0, Options::default()),
    ] {
        let proof = proved(&game(width, colors, lookahead), &options, 2);
        let start = Match::against_proof(&proof, &job).unwrap();
        // Each stretch keeps to one column, which digs holes beside it that later stretches fill.
        let stretch = (1..=width, prop::collection::vec((any::<bool>(), 0..6), 1..16));
        let deepest_filled = std::cell::Cell::new(0);
        for_all(24, prop::collection::vec(stretch, 4..10), |stretches| {
            let mut game = start.clone();
            let mut deepest = 0;
            for (column, turns) in stretches {
                for (is_turned, lean) in turns {
                    let pair = game.queue()[0].clone();
                    let pair = if is_turned { pair.chars().rev().collect() } else { pair };
                    let other = if lean == 0 { width.min(column + 1) } else { column };
                    let chain = game.play(&format!("{pair} {column} {other}"), &job).unwrap();
                    assert_eq!(chain.unwrap().chain, 0);
                    if let [left, right, ..] = heights(&game.field())[..] {
                        deepest = deepest.max(left.abs_diff(right));
                        let filled = deepest - left.abs_diff(right);
                        deepest_filled.set(deepest_filled.get().max(filled));
                    }
                }
            }
        });
        assert!(width == 1 || deepest_filled.get() >= 16, "no deep hole was filled");
    }
}

#[test]
fn player_proofs_keep_real_boards_low() {
    let job = Job::default();
    let palettes = options(|options| options.palettes = Some("a,b,c,a".into()));
    for (game, options, is_bound) in [
        (game(2, 2, 2), Options::default(), false),
        (game(4, 3, 0), Options::default(), false),
        (game(4, 3, 1), palettes, true),
    ] {
        let proof = proved(&game, &options, 1);
        assert_eq!(
            (proof.verdict(), proof.height_is_bound()),
            (Verdict::Player { height: 3 }, is_bound)
        );
        let start = Match::against_proof(&proof, &job).unwrap();
        let pair = if start.colors() == 2 { "[AB]{2}" } else { "[ABC]{2}" };
        for_all(16, prop::collection::vec(pair, 80), |pairs| {
            let mut game = start.clone();
            for pair in pairs {
                game.play(&pair, &job).unwrap();
                assert!(heights(&game.field()).iter().all(|&height| height <= 3));
            }
        });
    }
}

#[test]
fn a_bad_move_changes_nothing() {
    let job = Job::default();
    let mut game = Match::against(Adversary::Borders, &game(3, 5, 0)).unwrap();
    for typed in ["", "0", "4", "1 3", "1 2 3", "CD 1", "A 1", "-1", "99999999999999999999"] {
        assert_eq!(game.play(typed, &job).unwrap_err().kind(), ErrorKind::Input, "{typed}");
    }
    game.play("ｂａ ２１", &job).unwrap();
    assert_eq!((game.field().as_str(), &game.queue()[..]), ("AB.", &["CD".to_owned()][..]));
    let cycle = Match::against_file(fixture("cycle-1.proof"), &job);
    assert_eq!(cycle.err().map(|error| error.kind()), Some(ErrorKind::Input));
}

#[test]
fn a_fixed_method_that_fails_leaves_the_game_open() {
    let open = |game: Game, options: Options| match puyo::decide(&game, &options, &job_on(1)) {
        Ok(Decision::Open { reason, failed_policies, .. }) => {
            (reason.known().next().unwrap().1, failed_policies)
        }
        other => panic!("{other:?}"),
    };
    assert_eq!(open(game(4, 3, 0), options(|options| options.height = Some(2))), (3, vec![]));
    // A restraint that fails says nothing about heights.
    assert_eq!(open(game(4, 3, 0), options(|options| options.clutter = Some(5))), (1, vec![]));
    let borders = options(|options| {
        options.limits = Some("1111111".into());
        options.thresholds = Some("332332".into());
    });
    assert_eq!(open(game(7, 12, 0), borders).1, ["limits 1111111, thresholds 332332, window 2"]);

    for wrong in [
        options(|options| options.thresholds = Some("333".into())),
        options(|options| options.limits = Some("22".into())),
        options(|options| options.palettes = Some("A,Z".into())),
        options(|options| options.window = Some(0)),
        options(|options| (options.only, options.height) = (Some(Side::Adversary), Some(3))),
    ] {
        let refused = puyo::decide(&game(4, 3, 0), &wrong, &Job::default()).unwrap_err();
        assert_eq!(refused.kind(), ErrorKind::Input, "{wrong:?}");
    }
}

#[test]
fn periodic_inputs_have_loops() {
    let job = Job::default();
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut low = CycleOptions::default();
    low.exact_height = Some(7);
    for (pairs, width, options, height, at_least) in [
        ("AA", 1, &CycleOptions::default(), 2, 2),
        ("ba ac cb", 2, &CycleOptions::default(), 4, 4),
        ("AB,CD", 2, &CycleOptions::default(), 9, 9),
        ("AB,CD", 2, &low, 9, 8),
        ("AB,CD,EA,BC,DE", 2, &CycleOptions::default(), 11, 11),
        ("AB,CD,EF", 2, &CycleOptions::default(), 16, 14),
    ] {
        let cycle = puyo::cycle(pairs, width, options, &job).unwrap();
        assert_eq!((cycle.height(), cycle.height_at_least()), (height, at_least), "{pairs}");
        cycle.save(&file).unwrap();
        assert_eq!(verify(&file, &job).unwrap().trusted.is_empty(), height > at_least);
    }
    low.beam = Some(0);
    let open = puyo::cycle("AB,CD", 2, &low, &job).unwrap_err();
    assert_eq!(
        (open.kind(), open.known().next()),
        (ErrorKind::Limit, Some(("height_at_least", 8)))
    );
}

/// Every board that the input can reach under the cap, less those from which play cannot go on.
fn can_loop(pairs: &[String], width: usize, height: usize, job: &Job) -> bool {
    let after = |field: &str, pair: &[u8], x: usize, y: usize| {
        let row = |x: usize, color: u8| {
            format!("{}{}{}|", ".".repeat(x), char::from(color), ".".repeat(width - 1 - x))
        };
        puyo::chain(&format!("{}{}{field}", row(y, pair[1]), row(x, pair[0])), job).unwrap().settled
    };
    let mut moves = std::collections::HashMap::<(String, usize), Vec<(String, usize)>>::new();
    let mut pending = vec![(".".repeat(width), 0)];
    while let Some((field, turn)) = pending.pop() {
        moves.entry((field.clone(), turn)).or_insert_with(|| {
            let [one, other] = pairs[turn].as_bytes().try_into().unwrap();
            let columns = (0..width).flat_map(|x| (x..width.min(x + 2)).map(move |y| (x, y)));
            let fields = columns.flat_map(|(x, y)| {
                [[one, other], [other, one]].map(|pair| after(&field, &pair, x, y))
            });
            let low = fields.filter(|field| field.split('|').count() <= height);
            let next: Vec<_> = low.map(|field| (field, (turn + 1) % pairs.len())).collect();
            pending.extend(next.clone());
            next
        });
    }
    loop {
        let before = moves.clone();
        moves.retain(|_, next| next.iter().any(|next| before.contains_key(next)));
        if moves.len() == before.len() {
            return !moves.is_empty();
        }
    }
}

#[test]
fn the_exact_search_for_loops_agrees_with_a_plain_one() {
    let job = Job::default();
    for_all(
        30,
        (prop::collection::vec("[ABC]{2}", 1..4), 1..=2usize, 1..=4usize),
        |(pairs, width, height)| {
            let mut options = CycleOptions::default();
            options.exact_height = Some(height as u32);
            options.beam = Some(0);
            let found = puyo::cycle(&pairs.join(","), width as u32, &options, &job);
            assert_eq!(found.is_ok(), can_loop(&pairs, width, height, &job));
        },
    );
}

#[test]
fn a_map_goes_on_from_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let job = Job::default();
    let mut options = MapOptions::default();
    options.folder = Some(folder.path().to_owned());
    let marks = |options: &MapOptions| {
        let map = puyo::map(options, &job).unwrap();
        let mark = |cell: &puyo::MapCell| cell.winner.map_or('.', |side| ['P', 'A'][side as usize]);
        let rows: Vec<String> =
            map.rows.iter().map(|row| row.cells.iter().map(mark).collect()).collect();
        (rows.join("|"), map.skipped.len())
    };
    std::fs::write(folder.path().join("w1-k2-m0.proof"), "# hissho puyo-adversary 1\n").unwrap();
    options.widths = Some(2);
    options.colors = Some(2);
    assert_eq!(marks(&options), ("PA|PP".to_owned(), 1));
    assert!(verify(folder.path().join("w1-k2-m0-2.proof"), &job).is_ok());

    let theorem = puyo::solve(&game(2, 5, 1), &job).unwrap();
    theorem.save(folder.path().join("theorem.proof")).unwrap();
    options.widths = Some(3);
    options.colors = Some(6);
    options.budget = Some(Duration::ZERO);
    assert_eq!(marks(&options).0, "PAAAAA|PP..AA|PP....");
    // More lookahead keeps the player's wins, and not the adversary's.
    options.lookahead = 2;
    assert_eq!(marks(&options).0, "P.....|PP....|PP....");
}

#[test]
fn the_thesis_adversaries_hold_with_its_colours_and_not_with_fewer() {
    let trial = |adversary, game: Game, pairs| {
        thesis::trial(adversary, &game, pairs, &Job::default()).unwrap()
    };
    for adversary in [Adversary::Threats, Adversary::Borders] {
        for (width, lookahead, pairs) in [(1, 1, 8), (3, 0, 4), (2, 1, 4), (4, 0, 4)] {
            let colors = adversary.colors_needed(width, lookahead);
            let held = trial(adversary, game(width, colors, lookahead), pairs);
            assert_eq!((held.failure, held.longest_run), (None, if width == 1 { 2 } else { 1 }));
            let failure = trial(adversary, game(width, colors - 1, lookahead), 9).failure;
            assert!(failure.unwrap().out_of_colors, "{adversary:?} at width {width}");
        }
    }
    assert_eq!(Adversary::Borders.colors_needed(7, 0), 13);
    assert!(trial(Adversary::Borders, game(7, 12, 0), 7).failure.is_some());
    let rules = trial(Adversary::ThreeRules, game(2, 5, 1), 8);
    assert_eq!((rules.failure, rules.longest_run), (None, 2));
    assert!(rules.third_rule_walls.contains("BBCC"));
}

/// The runs of the settled field that hold two cells which were apart, by simulation.
fn pairs_left(chain: &puyo::Chain) -> u32 {
    let column = |field: &str, x: usize| -> Vec<u8> {
        field.split('|').rev().map(|row| row.as_bytes()[x]).filter(|&cell| cell != b'.').collect()
    };
    let in_column = |x: usize| {
        let start = column(chain.steps[0].field.as_ref().unwrap(), x);
        let mut cells: Vec<(usize, u8)> = start.into_iter().enumerate().collect();
        for step in &chain.steps {
            let mut marks = column(step.field.as_ref().unwrap(), x).into_iter();
            cells.retain(|_| marks.next().unwrap().is_ascii_uppercase());
        }
        let runs = cells.chunk_by(|one, other| one.1 == other.1);
        runs.filter(|run| run.windows(2).any(|two| two[1].0 > two[0].0 + 1)).count() as u32
    };
    in_column(0) + in_column(1)
}

#[test]
fn chains_leave_more_vertical_pairs_than_conjectured() {
    let job = Job::default();
    let mut options = ChainOptions::default();
    for (length, largest, beam) in
        [(1, 4, 9), (2, 6, 999), (3, 4, 999), (4, 4, 30_000), (7, 6, 1000)]
    {
        options.largest_group = Some(largest);
        options.beam = Some(beam);
        let shape = thesis::best_chain(length, &options, &job).unwrap();
        let chain = puyo::chain(&shape.field, &job).unwrap();
        assert_eq!((chain.chain, pairs_left(&chain)), (length.into(), shape.pairs));
        assert_eq!((shape.pairs, shape.optimal), (length + 1, length <= 4), "{length}");
    }
    options = ChainOptions::default();
    options.goal = ChainGoal::FewestUsed;
    assert_eq!(thesis::best_chain(4, &options, &job).unwrap().pairs, 2);
}

#[test]
fn stacks_and_figures_of_the_fifth_chapter() {
    let job = Job::default();
    let tightest = thesis::symmetric_stacks(10, 13, &job).unwrap().tightest.unwrap();
    assert!(tightest.bound > 0 && tightest.singles >= tightest.bound);
    assert_eq!(thesis::symmetric_stacks(10, 5, &job).unwrap().tightest, None);
    assert_eq!(thesis::mirrored_stacks(6, 8, &job).unwrap().unwrap().spare, 4);
    assert_eq!(thesis::field_left("AB,AC,BC", 6, "", &job).unwrap().as_deref(), Some(".."));
    assert_eq!(thesis::field_left("AB,AC,BC", 3, "", &job).unwrap(), None);
}
