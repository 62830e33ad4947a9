//! Domineering's counting lemma against minimax.

use hashbrown::HashMap;

use super::Random;
use crate::cgt::grid::Grid;
use crate::cgt::player::Player;
use crate::cgt::rulesets::named;

/// A board has a bit for each square, with a filled column between the rows.
const STRIDE: i32 = 10;

/// Whether the mover wins. `spare` counts Left's free moves, or Right's if it is negative.
fn wins(
    free: u128,
    spare: i128,
    mover: Player,
    known: &mut HashMap<(u128, i128, bool), bool>,
) -> bool {
    let key = (free, spare, mover == Player::Left);
    if let Some(&wins) = known.get(&key) {
        return wins;
    }
    let opponent = mover.pick(Player::Right, Player::Left);
    let step = mover.pick(STRIDE, 1);
    // The first square of each domino that fits.
    let mut firsts = free & free >> step;
    let mut result = false;
    while firsts != 0 && !result {
        let domino = (1 | 1 << step) << firsts.trailing_zeros();
        result = !wins(free ^ domino, spare, opponent, known);
        firsts &= firsts - 1;
    }
    let spent = mover.pick(1, -1);
    if !result && spare.signum() == spent {
        result = !wins(free, spare - spent, opponent, known);
    }
    known.insert(key, result);
    result
}

#[test]
fn every_margin_holds_and_many_are_sharp() {
    const CASES: usize = 3000;
    let domineering = named("domineering").unwrap();
    let mut random = Random::new();
    let mut sharp = 0;
    for _ in 0..CASES {
        let (width, height) =
            random.pick(&[(5, 5), (6, 4), (4, 6), (8, 3), (3, 8), (9, 2), (7, 3)]);
        let letters = random.pick(&[&b"...#"[..], b"......#"]);
        let mut grid = Grid::filled(width, height, b'#');
        let mut free = 0;
        for cell in grid.cells() {
            if random.pick(letters) == b'.' {
                grid.set(cell, b'.');
                free |= 1 << (cell.row * STRIDE + cell.column);
            }
        }
        let margins = domineering.margins(&grid, Player::Left).unwrap();
        let known = &mut HashMap::new();
        assert!(wins(free, -margins.first.unwrap(), Player::Left, known), "{grid}");
        assert!(!wins(free, -margins.second.unwrap(), Player::Right, known), "{grid}");
        sharp += usize::from(wins(free, -margins.second.unwrap() - 1, Player::Right, known));
    }
    assert!(sharp > CASES / 3, "{sharp}");
}
