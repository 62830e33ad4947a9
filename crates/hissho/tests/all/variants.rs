//! Whole solves of other shogi variants, each passed through the checker.

use hissho::{shogi, verify};
use proptest::prelude::*;

fn solve_and_check(text: &str, threads: usize) -> (shogi::Summary, Vec<u8>) {
    let (job, file) = (crate::job_on(threads), tempfile::NamedTempFile::new().unwrap());
    let solution = shogi::solve(&shogi::Variant::parse(text).unwrap(), &job).unwrap();
    solution.save(&file, &job).unwrap();
    verify(&file, &job).unwrap_or_else(|error| panic!("{text}\n{error}"));
    let size = shogi::Variant::parse(text).unwrap().size(true, &job).unwrap();
    assert_eq!(size.positions, shogi::Positions::Counted(solution.summary().positions));
    assert_eq!(
        shogi::Table::open(&file, &job).unwrap().probe("startpos").unwrap().outcome,
        solution.summary().start
    );
    (solution.summary(), std::fs::read(&file).unwrap())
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

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn random_tiny_variants(
        board in prop::sample::select(vec!["k2/3/2K", "k1/2/2/1K", "k3/3K", "1k1/3/1K1", "k/1/1/1/1/K"]),
        hands in "[PPPGSNLRBX]{1,3}",
        ranks in 0..3,
        switches in prop::collection::vec(any::<bool>(), 7),
        offsets in prop::collection::vec([-2..3, 1..3], 3),
    ) {
        let keys = ["must_promote", "try_rule", "stuck_pieces", "doubled_pawns", "pawn_drop_mate"];
        let (captures, drops) = (switches[5], switches[6] || board.len() < 7);
        let on = |(key, &on): (&str, &bool)| format!("{key} = {}\n", on || (captures && key == "pawn_drop_mate"));
        let mut text: String = keys.into_iter().zip(&switches).map(on).collect();
        // Without drops the pieces must start on the board, and the second rank has room for them.
        let start = if drops { format!("{board} b {hands}") } else { format!("k2/{:1<3}/3/2K w -", hands.to_lowercase()) };
        text += &format!("start = '{start}'\npromotion_ranks = {ranks}\ndrops = {drops}\nwin = '{}'\n", if captures { "capture" } else { "mate" });
        if hands.contains('X') {
            text += &format!("[pieces.X]\npawn = {}\nsteps = {:?}\nslides = [[-1, 0]]\npromoted.steps = {:?}", switches[0], &offsets[..1], &offsets[1..]);
        }
        prop_assume!(shogi::Variant::parse(&text).is_ok());
        prop_assert!(solve_and_check(&text, 2).0.positions > 0);
    }
}
