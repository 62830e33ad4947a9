//! Whole solves of other shogi variants, each passed through the fast checker and the plain one.

use std::collections::VecDeque;

use hissho::operations::{Operation, Verify, Workspace};
use hissho::shogi::{self, Outcome};
use hissho::verify;
use proptest::prelude::*;

fn solve_and_check(text: &str, threads: usize) -> (shogi::Summary, Vec<u8>) {
    let job = crate::job_on(threads);
    let file = tempfile::NamedTempFile::new().unwrap();
    let solution = shogi::solve(&shogi::Variant::parse(text).unwrap(), &job).unwrap();
    solution.save(&file, &job).unwrap();
    let fast = verify(&file, &job).unwrap_or_else(|error| panic!("{text}\n{error}"));
    let mut request = Verify::default();
    request.file = file.path().into();
    request.plain = true;
    let plain = request.answer(&mut Workspace::default(), &job);
    assert_eq!(plain.unwrap_or_else(|error| panic!("{text}\n{error}")).statement, fast.statement);
    let size = shogi::Variant::parse(text).unwrap().size(true, &job).unwrap();
    assert_eq!(size.positions, shogi::Positions::Counted(solution.summary().positions));
    let table = shogi::Table::open(&file, &job).unwrap();
    assert_eq!(table.probe("startpos").unwrap().outcome, solution.summary().start);
    let stats = table.stats(&job).unwrap();
    play_around(&table, text, &stats.longest_wins.examples);
    (solution.summary(), std::fs::read(&file).unwrap())
}

/// Probes the positions near the start and near `others`, and plays each one's best line to its end.
fn play_around(table: &shogi::Table, text: &str, others: &[String]) {
    const MOST_POSITIONS: usize = 60;
    let mut pending = VecDeque::from_iter(others.iter().take(2).cloned());
    pending.push_front(table.probe("startpos").unwrap().sfen);
    for _ in 0..MOST_POSITIONS {
        let Some(sfen) = pending.pop_front() else { return };
        let probe = table.probe(&sfen).unwrap();
        match probe.moves.first() {
            Some(best) => assert_eq!(best.outcome, probe.outcome, "{text}\n{sfen}"),
            None => assert_eq!(probe.outcome.plies(), Some(0), "{text}\n{sfen}"),
        }

        let line = table.best_line(&sfen).unwrap_or_else(|error| panic!("{text}\n{sfen}: {error}"));
        assert_eq!(line.len() as u32, probe.outcome.plies().unwrap_or(0), "{text}\n{sfen}");
        if !line.is_empty() {
            let end = table.probe(&format!("{sfen} moves {}", line.join(" "))).unwrap();
            assert_eq!((end.outcome, end.moves.len()), (Outcome::Loss(0), 0), "{text}\n{sfen}");
        }

        // The worst moves are those that leave the king to be taken.
        for ranked in [probe.moves.first(), probe.moves.last()].into_iter().flatten() {
            let next = table.probe(&format!("{sfen} moves {}", ranked.usi)).unwrap();
            if next.sfen.matches(['K', 'k']).count() == 2 {
                pending.push_back(next.sfen);
            }
        }
    }
}

#[test]
fn a_pawn_takes_the_king_though_it_is_then_stuck() {
    let text = "start = '1k1/1P1/3/1K1 b - 1'\npromotion_ranks = 0\nwin = 'capture'";
    assert_eq!(solve_and_check(text, 2).0.start, Outcome::Win(1));
}

#[test]
fn anpanman_is_a_draw() {
    let variant = shogi::Variant::load("anpanman").unwrap();
    let solution = shogi::solve(&variant, &crate::job_on(2)).unwrap();
    assert_eq!(solution.summary().start, Outcome::Draw);
}

#[test]
fn a_move_that_turns_a_piece_back_is_read_with_or_without_its_sign() {
    let start = shogi::Variant::load("kyoto").unwrap().start();
    for typed in ["5e5d-", "5e5d", "5e-5d"] {
        assert_eq!(start.parse_move(typed).unwrap().to_string(), "5e5d-");
    }
}

#[test]
fn counts_agree_with_a_separate_solver() {
    let cases = [
        ("1sk/3/KS1", 0, [2838, 1400, 1010, 428, 17]),
        ("1pk/3/3/KP1", 1, [35807, 16250, 11778, 7779, 23]),
        ("2ks/4/4/SK2", 1, [192096, 77612, 44258, 70226, 23]),
    ];
    for (board, ranks, expected) in cases {
        let (found, _) =
            solve_and_check(&format!("start = '{board} b - 1'\npromotion_ranks = {ranks}"), 2);
        assert_eq!(
            [found.positions, found.wins, found.losses, found.draws, found.longest.into()],
            expected
        );
    }
}

#[test]
fn the_bytes_of_a_table_do_not_depend_on_the_threads() {
    let text = "start = '1sk/3/3/KS1 b G 1'\npromotion_ranks = 1";
    assert!(solve_and_check(text, 1).1 == solve_and_check(text, 3).1);
}

/// Five to ten pieces take each of the wider kinds of word.
#[test]
fn many_pieces() {
    for (board, hands) in
        [("k1/2/2/1K", "2G2sP"), ("k2/3/2K", "3P3g"), ("k1/2/1K", "3G2s2P"), ("k1/2/1K", "5G4s")]
    {
        assert!(
            solve_and_check(&format!("start = '{board} b {hands} 1'\npromotion_ranks = 1"), 2)
                .0
                .longest
                > 2
        );
    }
}

prop_compose! {
    fn tiny_variant_files()(
        board in prop::sample::select(vec!["k2/3/2K", "k1/2/2/1K", "k3/3K", "1k1/3/1K1", "k/1/1/1/1/K"]),
        hands in "[PPPGSNLRBX]{1,3}",
        ranks in 0..3,
        switches in prop::collection::vec(any::<bool>(), 8),
        offsets in prop::collection::vec([-2..3, 1..3], 3),
        turning in prop::sample::select(vec!["zone", "zone", "capture", "move"]),
        king_steps in prop::option::weighted(0.4, prop::collection::vec([-2..3_i8, -2..3_i8], 1..6)),
        is_king_mirrored in any::<bool>(),
    ) -> String {
        let keys = ["must_promote", "try_rule", "stuck_pieces", "doubled_pawns", "pawn_drop_mate"];
        let ranks = if turning == "zone" { ranks } else { 0 };
        let captures = switches[5];
        let drops = switches[6] || board.len() < 7;
        let on = |(key, &on): (&str, &bool)| format!("{key} = {}\n", on || (captures && key == "pawn_drop_mate"));
        let mut text: String = keys.into_iter().zip(&switches).map(on).collect();
        // Without drops the pieces must start on the board, and the second rank has room for them.
        let start = if drops { format!("{board} b {hands}") } else { format!("k2/{:1<3}/3/2K w -", hands.to_lowercase()) };
        text += &format!("start = '{start}'\npromotion_ranks = {ranks}\ndrops = {drops}\nwin = '{}'\n", if captures { "capture" } else { "mate" });
        text += &format!("turning = '{turning}'\ndrop_either_face = {}\n", drops && switches[7]);
        if let Some(mut steps) = king_steps {
            if is_king_mirrored {
                steps.extend(steps.clone().into_iter().map(|[right, forward]| [-right, forward]));
            }
            text += &format!("[pieces.K]\nroyal = true\nsteps = {steps:?}\n");
        }
        if hands.contains('X') {
            text += &format!("[pieces.X]\npawn = {}\nsteps = {:?}\nslides = [[-1, 0]]\npromoted.steps = {:?}", switches[0], &offsets[..1], &offsets[1..]);
        }
        text
    }
}

/// The files of variants with every kind of rule, each small enough to solve at once.
pub fn tiny_variants() -> impl Strategy<Value = String> {
    tiny_variant_files()
        .prop_filter("the start is legal", |text| shogi::Variant::parse(text).is_ok())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn random_tiny_variants(text in tiny_variants()) {
        prop_assert!(solve_and_check(&text, 2).0.positions > 0);
    }
}
