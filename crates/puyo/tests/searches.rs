//! Whole searches on known games. With debug assertions, these exercise the searches' invariants.

use hissho_job::Job;
use hissho_puyo::{Game, Options, Verdict, solve};

#[test]
fn known_games_have_their_winners_on_any_number_of_threads() {
    let cases = [
        (2, 2, 0, Verdict::Player { height: 3 }),
        (4, 3, 0, Verdict::Player { height: 3 }),
        (2, 4, 0, Verdict::Adversary),
        (2, 5, 1, Verdict::Adversary),
        (2, 7, 2, Verdict::Adversary),
        (3, 7, 1, Verdict::Adversary),
    ];
    for (width, colors, lookahead, verdict) in cases {
        let game = Game::new(width, colors).unwrap().with_lookahead(lookahead).unwrap();
        for threads in [1, 3] {
            let job = Job::with_threads(threads);
            let proof = solve(game, &Options::default(), &job).unwrap().unwrap();
            assert_eq!(proof.verdict(), verdict, "{game:?} on {threads} threads");
        }
    }
}
