//! The fast check beside the plain one, on tables that no engine has made.

mod model;
mod perpetual;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use hissho_files::Checkpoint;
use hissho_job::{Job, Stop};
use rand_core::RngCore;
use rand_pcg::Pcg64;

use self::model::Model;
use super::piece::{Piece, bit};
use super::position::Position;
use super::{
    Kings, Ledger, Moves, Part, Rules, Slice, Slices, Standing, Value, check_fast, check_plain,
};
use crate::refusal::{Checked, Refusal};

const SWITCHES: [&str; 7] = [
    "must_promote",
    "drops",
    "try_rule",
    "stuck_pieces",
    "doubled_pawns",
    "pawn_drop_mate",
    "drop_either_face",
];

/// The steps of the usual king, of one that cannot go back, and of a lopsided one that jumps.
const KINGS: [&str; 3] =
    ["[]", "[[-1, 1], [0, 1], [1, 1], [-1, 0], [1, 0]]", "[[1, 2], [-1, 0], [0, -1]]"];

/// `A` is a pawn, `B` slides sideways and forwards, `C` is lopsided, and `D` is a pawn that slides and
/// reaches some squares in two ways.
const PIECES: [(char, &str); 4] = [
    (
        'A',
        "pawn = true, steps = [[0, 1]], slides = [], promoted = { steps = [[0, -1], [1, 1], [-1, 1]], slides = [] }",
    ),
    (
        'B',
        "pawn = false, steps = [], slides = [[0, 1], [1, 0], [-1, 0]], promoted = { steps = [], slides = [[0, -1]] }",
    ),
    ('C', "pawn = false, steps = [[1, 1], [0, 1], [-1, 0], [1, -1]], slides = []"),
    ('D', "pawn = true, steps = [[1, 0]], slides = [[0, 1], [0, 2]]"),
];

/// The rules with these `switches` on. `start` is a board and a hand.
fn rules_text(start: &str, win: &str, switches: &[&str]) -> String {
    rules_text_with(start, win, switches, "zone", KINGS[0])
}

fn rules_text_with(start: &str, win: &str, switches: &[&str], turning: &str, king: &str) -> String {
    let (board, hand) = start.split_once(' ').unwrap();
    let mut text = format!("start = '{board} b {hand} 1'\nwin = '{win}'\npromotion_ranks = 1\n");
    for switch in SWITCHES {
        text += &format!("{switch} = {}\n", switches.contains(&switch));
    }
    text += &format!("turning = '{turning}'\n");
    text += &format!("pieces.K = {{ royal = true, pawn = false, steps = {king}, slides = [] }}\n");
    for (letter, entry) in PIECES.into_iter().filter(|&(letter, _)| hand.contains(letter)) {
        text += &format!("pieces.{letter} = {{ royal = false, {entry} }}\n");
    }
    text
}

fn shogi_rules(start: &str) -> Rules {
    Rules::parse(&rules_text(start, "mate", &["drops"])).unwrap()
}

/// What the fast check and the plain one make of a table that states its counts rightly.
fn verdicts(model: &Model<'_>) -> [Result<Checked, Refusal>; 2] {
    let job = Job::with_threads(1);
    let stated = model.counts();
    let fast = Ledger::new(model.rules, &stated, None);
    let plain = Ledger::new(model.rules, &stated, None);
    [
        check_fast(&fast, model, &job).and_then(|()| fast.conclusion()),
        check_plain(&plain, model, &job).and_then(|()| plain.conclusion()),
    ]
}

#[track_caller]
fn assert_both_refuse(model: &Model<'_>, context: &str) {
    for verdict in verdicts(model) {
        let refusal = verdict.expect_err(context).to_string();
        assert!(refusal.contains("its own values after each move give"), "{context}: {refusal}");
    }
}

#[test]
fn both_checks_agree_on_random_variants_and_on_one_wrong_value() {
    const STARTS: [&str; 11] = [
        "k2/3/2K -",
        "k2/3/2K A",
        "k2/3/2K AB",
        "k2/3/2K 2A",
        "k2/3/2K CD",
        "k1/2/2/1K BD",
        "k1/2/2/1K 2D",
        "k3/3K 2B",
        "k1/2/1K ABC",
        "k1/2/1K B2D",
        "k/1/1/1/1/K BCD",
    ];
    let mut random = Pcg64::new(19, 0);
    let mut below = |count: usize| random.next_u64() as usize % count;
    for start in STARTS.repeat(6) {
        let switches: Vec<&str> = SWITCHES.into_iter().filter(|_| below(2) == 0).collect();
        let win = ["mate", "capture"][below(2)];
        let turning = ["zone", "capture", "move"][below(3)];
        let text = rules_text_with(start, win, &switches, turning, KINGS[below(KINGS.len())]);
        let rules = Rules::parse(&text).unwrap();
        let mut model = Model::solved(&rules);
        let [fast, plain] = verdicts(&model);
        assert!(plain.is_ok() && fast == plain, "{text}\n{fast:?}\n{plain:?}");

        if model.values.is_empty() {
            continue;
        }
        let place = below(model.values.len());
        model.values[place] = match model.values[place] {
            Value::Draw | Value::Endless(_) => Value::Win(9),
            Value::Win(_) | Value::Loss(_) if below(2) == 0 => Value::Draw,
            Value::Win(plies) => Value::Win(plies + 2),
            Value::Loss(plies) => Value::Loss(plies + 2),
        };
        assert_both_refuse(&model, &text);
    }
}

#[test]
fn a_solver_that_misses_a_move_is_caught() {
    type Bug = fn(&mut Moves);
    let bugs: [(&str, Bug); 4] = [
        ("the king never goes to one square", |moves| moves.plain[0] &= !bit(3)),
        ("nothing promotes on one square", |moves| {
            moves.turning.iter_mut().for_each(|targets| *targets &= !bit(1));
        }),
        ("the low kind is never dropped on one square", |moves| moves.drops[1] &= !bit(7)),
        ("the high kind is never dropped on one square", |moves| moves.drops[2] &= !bit(7)),
    ];
    let rules = shogi_rules("k2/3/2K AB");
    for (name, bug) in bugs {
        let model = Model::solved_with(&rules, |position| {
            let mut moves = Moves::of(position, &rules);
            bug(&mut moves);
            moves
        });
        assert_both_refuse(&model, name);
    }
}

#[test]
fn a_solver_that_mates_with_a_dropped_pawn_is_caught() {
    // The pawn is the low kind, a high kind, and one that gives check from afar.
    for start in ["k2/3/2K AC", "k2/3/2K CD", "k1/2/2/1K 2D"] {
        let rules = shogi_rules(start);
        let lax = Rules::parse(&rules_text(start, "mate", &["drops", "pawn_drop_mate"])).unwrap();
        assert!(verdicts(&Model::solved(&rules))[0].is_ok());
        assert_both_refuse(
            &Model::solved_with(&rules, |position| Moves::of(position, &lax)),
            start,
        );
    }
}

#[test]
fn a_solver_that_turns_pieces_over_by_other_rules_is_caught() {
    let parse = |switches: &[&str], turning| {
        Rules::parse(&rules_text_with("k2/3/2K AB", "mate", switches, turning, KINGS[0])).unwrap()
    };
    let either_face = ["drops", "drop_either_face"];
    let rules = parse(&either_face, "capture");
    assert!(verdicts(&Model::solved(&rules)).iter().all(Result::is_ok));
    let mistaken = [
        ("pieces turn at every move", parse(&either_face, "move")),
        ("pieces turn in the zone", parse(&either_face, "zone")),
        ("drops have one face", parse(&["drops"], "capture")),
    ];
    for (name, other) in mistaken {
        assert_both_refuse(
            &Model::solved_with(&rules, |position| Moves::of(position, &other)),
            name,
        );
    }
}

#[test]
fn a_king_that_slides_is_refused() {
    let text = rules_text("k2/3/2K -", "mate", &[]).replace("slides = []", "slides = [[0, 1]]");
    assert!(
        Rules::parse(&text).is_err_and(|refusal| refusal.to_string().contains("its king slides"))
    );
}

#[test]
fn a_solver_with_a_false_symmetry_is_caught() {
    for (start, is_symmetric) in [("k2/3/2K AB", true), ("k2/3/2K AC", false)] {
        let rules = shogi_rules(start);
        let mut model = Model::solved(&rules);
        for (place, position) in model.positions.iter().enumerate() {
            if rules.file(position.pieces()[0].square) == 2
                && let Some(image) = model.place_of(&mirrored(position))
            {
                model.values[place] = model.values[image];
            }
        }
        if is_symmetric {
            assert!(verdicts(&model).iter().all(Result::is_ok));
        } else {
            assert_both_refuse(&model, start);
        }
    }
}

/// On a board of three files.
fn mirrored(position: &Position) -> Position {
    let mut image: Position = Position::default();
    for &piece in position.pieces() {
        image = image.with(Piece { square: piece.square / 3 * 3 + 2 - piece.square % 3, ..piece });
    }
    image.movers_hand = position.movers_hand;
    image.opponents_hand = position.opponents_hand;
    image
}

#[test]
fn the_parts_have_each_pair_of_kings_once() {
    let rules = Rules::parse(&rules_text("k2/3/3/2K -", "capture", &["try_rule"])).unwrap();
    for count in [1, 2, 7, 500] {
        let parts = (1..=count).map(|number| Part::new(number, count).unwrap());
        let mut pairs: Vec<Kings> = parts.flat_map(|part| part.pairs(&rules)).collect();
        pairs.sort_unstable();
        assert_eq!(pairs, Kings::all(&rules));
    }
}

/// A table whose reader is interrupted after so many slices.
struct Failing<'a> {
    model: &'a Model<'a>,
    slices_left: AtomicUsize,
}

impl Slices for Failing<'_> {
    fn slice(&self, kings: Kings) -> Result<Box<dyn Slice + '_>, Refusal> {
        match self.slices_left.fetch_sub(1, Relaxed) {
            0 => Err(Stop::Interrupted.into()),
            _ => self.model.slice(kings),
        }
    }

    fn standings(&self) -> Vec<Standing> {
        self.model.standings()
    }
}

#[test]
fn a_check_that_is_stopped_again_and_again_ends_with_the_same_claim() {
    let rules = shogi_rules("k2/3/2K AB");
    let model = Model::solved(&rules);
    let stated = model.counts();
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut stops = 0;
    let resumed = loop {
        let checkpoint = Checkpoint::open(file.path(), "check", Duration::ZERO).unwrap();
        let mut ledger = Ledger::new(&rules, &stated, None);
        ledger.resume(&checkpoint).unwrap();
        let table = Failing { model: &model, slices_left: 25.into() };
        if check_fast(&ledger, &table, &Job::with_threads(1)).is_ok() {
            break ledger.conclusion().unwrap();
        }
        assert!(ledger.conclusion().is_err() && stops < 20);
        stops += 1;
    };
    let [undisturbed, _] = verdicts(&model);
    assert_eq!(resumed.claim, undisturbed.unwrap().claim);
    assert!(stops > 2 && resumed.trusted[0].contains("checkpoint"));
}
