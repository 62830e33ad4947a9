//! Tables with the rule on perpetual check: a true one, and ones that are wrong in each way.

use super::model::Model;
use super::{assert_both_refuse, verdicts};
use crate::shogi::piece::Player;
use crate::shogi::{Countdown, Rules, Standing, Value};

const NO_CHECKS: Value = Value::Endless(Standing::Draw { movers: 0, opponents: 0 });
const LOST: Value = Value::Endless(Standing::Loss(Countdown { quiet_moves: 0, checks: 0 }));
/// More rounds than any count in a true table takes to settle.
const ROUNDS: usize = 60;

/// From the start, both players check for ever: the king by uncovering a `Y`, and `X` by blocking it.
fn rules(perpetual_check: &str) -> Rules {
    let text = "start = 'y/X/1/K/k/1/y w - 1'
        win = 'mate'
        promotion_ranks = 0
        turning = 'capture'
        must_promote = false
        drops = false
        try_rule = false
        stuck_pieces = false
        doubled_pawns = false
        pawn_drop_mate = false
        pieces.K = { royal = true, pawn = false, steps = [[0, 2], [0, -2]], slides = [] }
        pieces.X = { royal = false, pawn = false, steps = [[0, 3], [0, -3], [0, 4], [0, -4]], slides = [] }
        [pieces.Y]
        royal = false
        pawn = false
        steps = []
        slides = [[0, 1], [0, -1]]
        promoted = { steps = [[0, 6]], slides = [] }";
    Rules::parse(&format!("perpetual_check = '{perpetual_check}'\n{text}")).unwrap()
}

fn endless_places(model: &Model<'_>) -> Vec<usize> {
    (0..model.values.len()).filter(|&place| model.values[place].plies().is_none()).collect()
}

fn is_in_check(model: &Model<'_>, place: usize) -> bool {
    model.positions[place].is_in_check(model.rules, Player::Mover)
}

/// Gives each endless position but the `pinned` what its moves make it, again and again.
fn settle(model: &mut Model<'_>, pinned: &[usize]) {
    let free = endless_places(model).into_iter().filter(|place| !pinned.contains(place));
    let free = Vec::from_iter(free.map(|place| (place, is_in_check(model, place))));
    for _ in 0..ROUNDS {
        for &(place, is_in_check) in &free {
            let Value::Endless(best) = model.best(place) else { unreachable!() };
            model.values[place] = Value::Endless(best.with_last_move(is_in_check).unwrap());
        }
    }
}

/// Every endless position is called a draw, with the best counts that can be had.
fn all_drawn(rules: &Rules) -> Model<'_> {
    let mut model = Model::solved(rules);
    for place in endless_places(&model) {
        model.values[place] = NO_CHECKS;
    }
    settle(&mut model, &[]);
    model
}

/// Where a draw's count grows without end, the player to move has lost. Those with no quiet move
/// left are found first, and so on, so that every count is the least.
fn solved(rules: &Rules) -> Model<'_> {
    let mut model = all_drawn(rules);
    let mut lost = Vec::new();
    loop {
        let before = model.values.clone();
        settle(&mut model, &lost);
        let grows = |place: usize| match [before[place], model.values[place]] {
            [
                Value::Endless(Standing::Draw { movers: earlier, .. }),
                Value::Endless(Standing::Draw { movers: later, .. }),
            ] => later > earlier,
            _ => false,
        };
        let trapped = Vec::from_iter(endless_places(&model).into_iter().filter(|&at| grows(at)));
        if trapped.is_empty() {
            break;
        }
        lost.extend(trapped);
        for place in endless_places(&model) {
            model.values[place] = if lost.contains(&place) { LOST } else { NO_CHECKS };
        }
        settle(&mut model, &lost);
    }
    settle(&mut model, &[]);
    model
}

#[test]
fn a_true_table_passes_and_no_single_standing_can_be_changed() {
    let rules = rules("loses");
    let mut model = solved(&rules);
    let [fast, plain] = verdicts(&model);
    assert!(plain.is_ok() && fast == plain, "{fast:?}\n{plain:?}");
    assert!(model.counts().perpetual_wins > 0 && model.counts().perpetual_losses > 0);

    // One position is tried for each standing, in check and not.
    let mut tried = Vec::new();
    for place in endless_places(&model) {
        let right = model.values[place];
        let Value::Endless(standing) = right else { unreachable!() };
        if tried.contains(&(right, is_in_check(&model, place))) {
            continue;
        }
        tried.push((right, is_in_check(&model, place)));
        for wrong in changed(standing) {
            model.values[place] = Value::Endless(wrong);
            assert_both_refuse(&model, &format!("{wrong:?} for {standing:?}"));
        }
        model.values[place] = right;
    }
}

/// The standing with each other result, and with each count one more or one less.
fn changed(standing: Standing) -> Vec<Standing> {
    let win = |quiet_moves, checks| Standing::Win(Countdown { quiet_moves, checks });
    let loss = |quiet_moves, checks| Standing::Loss(Countdown { quiet_moves, checks });
    let draw = |movers, opponents| Standing::Draw { movers, opponents };
    let (same, first, second): (fn(u32, u32) -> Standing, _, _) = match standing {
        Standing::Win(left) => (win, left.quiet_moves, left.checks),
        Standing::Loss(left) => (loss, left.quiet_moves, left.checks),
        Standing::Draw { movers, opponents } => (draw, movers, opponents),
    };
    let mut all = vec![win(first, second), loss(first, second), draw(first, second)];
    all.extend([same(first + 1, second), same(first.saturating_sub(1), second)]);
    all.extend([same(first, second + 1), same(first, second.saturating_sub(1))]);
    all.retain(|&other| other != standing);
    all
}

#[test]
fn a_table_that_misses_the_wins_is_refused() {
    let rules = rules("loses");
    assert_both_refuse(&all_drawn(&rules), "draws with counts");
    for verdict in verdicts(&Model::solved(&rules)) {
        assert!(verdict.unwrap_err().to_string().contains("a draw without its counts"));
    }
}

#[test]
fn standings_are_refused_where_the_rules_draw_all_endless_play() {
    let with_rule = rules("loses");
    let without = rules("draws");
    let mut model = solved(&with_rule);
    model.rules = &without;
    assert!(verdicts(&model).iter().all(Result::is_err));
}

/// A false loss on a cycle supports itself: each result follows from the next. Only a count gives it away.
#[test]
fn a_false_loss_on_a_cycle_is_refused() {
    const OF_EACH_KIND: usize = 3;
    let rules = rules("loses");
    let mut model = solved(&rules);
    let truth = model.values.clone();
    let mut with_quiet_loser = 0;
    let mut with_mutual_checks = 0;
    for place in endless_places(&model) {
        if with_quiet_loser >= OF_EACH_KIND && with_mutual_checks >= OF_EACH_KIND {
            break;
        }
        let is_draw = matches!(truth[place], Value::Endless(Standing::Draw { .. }));
        if !is_draw || !is_in_check(&model, place) {
            continue;
        }
        model.values = truth.clone();
        model.values[place] = LOST;
        settle(&mut model, &[place]);
        settle(&mut model, &[]);
        let Value::Endless(Standing::Loss(left)) = model.values[place] else { continue };
        let kind = if left.checks > left.quiet_moves {
            &mut with_mutual_checks
        } else {
            &mut with_quiet_loser
        };
        *kind += 1;
        if *kind > OF_EACH_KIND {
            continue;
        }
        assert_both_refuse(&model, "a cycle");

        // Nor may a count stand still at the greatest number.
        for value in &mut model.values {
            if let Value::Endless(Standing::Win(left) | Standing::Loss(left)) = value {
                for count in [&mut left.quiet_moves, &mut left.checks] {
                    if *count as usize > ROUNDS / 4 {
                        *count = u32::MAX;
                    }
                }
            }
        }
        assert!(verdicts(&model).iter().all(Result::is_err));
    }
    assert!(
        with_quiet_loser > 0 && with_mutual_checks > 0,
        "{with_quiet_loser} {with_mutual_checks}"
    );
}
