//! Claims are drawn at random, true or false, and offered with every kind of reason. Whatever is
//! accepted must be true by plain recursion.

use hissho_job::{Job, Stop};

use super::trees::{Trees, ZERO};
use super::{Random, add_row};
use crate::cgt::claims::Claims;
use crate::cgt::context::Context;
use crate::cgt::grid::{Grid, Region};
use crate::cgt::margins::Margins;
use crate::cgt::player::{Play, Player};
use crate::cgt::rulesets::{Flow, Ruleset, Visit, has_move, named};
use crate::cgt::symmetry::Symmetry;
use crate::cgt::term::{Term, Turn};

/// Clobber with a counting lemma, so that positions have margins that differ between the players.
struct Counted;

fn clobber() -> &'static dyn Ruleset {
    named("clobber").unwrap()
}

impl Ruleset for Counted {
    fn name(&self) -> &'static str {
        clobber().name()
    }

    fn letters(&self) -> &'static [u8] {
        clobber().letters()
    }

    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow {
        clobber().moves(grid, player, visit)
    }

    fn regions(&self, grid: &Grid, job: &Job) -> Result<Vec<Region>, Stop> {
        clobber().regions(grid, job)
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        clobber().symmetries()
    }

    fn negative(&self, grid: &Grid) -> Option<Grid> {
        clobber().negative(grid)
    }

    /// Every position is above -1, and whoever takes the last enemy stone wins.
    fn margins(&self, grid: &Grid, player: Player) -> Option<Margins> {
        let enemies = grid.cells().filter(|&cell| grid.at(cell) == player.opponent().stone());
        let wins_first = enemies.count() == 1 && has_move(self, grid, player);
        Some(Margins { second: Some(-1), first: wins_first.then_some(0) })
    }
}

const GAMES: [&str; 7] =
    ["n0 | n0", "n0 | g1", "g1 | n0", "n1 | n-1", "n0 | n1", "n-1 | n0", "n2 g1 | g5"];

fn random_term(random: &mut Random, play: Play) -> Term {
    match random.below(4) {
        0 if play == Play::Normal => Term::Integer(random.pick(&[-2, -1, 0, 1, 2])),
        1 if play == Play::Normal => Term::Game(random.below(GAMES.len())),
        _ => {
            let mut grid = Grid::filled(random.pick(&[2, 3, 4]), 1, b'.');
            for cell in grid.cells() {
                grid.set(cell, random.pick(b"xxxooo."));
            }
            Term::Position { grid, role: random.pick(&Player::BOTH) }
        }
    }
}

/// A total of this kind: of one claim or, under normal play, perhaps of two.
fn random_total(random: &mut Random, turns: &[Turn], kind: Turn, play: Play) -> Option<String> {
    let mut of_kind = |kind| {
        let number = random.below(turns.len() + 1);
        (number > 0 && turns[number - 1] == kind).then_some(number)
    };
    let number = of_kind(kind)?;
    match of_kind(Turn::Second) {
        Some(other) if play == Play::Normal => Some(format!("{number} {other}")),
        _ => Some(number.to_string()),
    }
}

#[test]
fn no_false_claim_is_accepted() {
    let job = Job::with_threads(1);
    let mut random = Random::new();
    for play in [Play::Normal, Play::Misere] {
        let mut trees = Trees::new(&Counted, play);
        // How often a claim was accepted as plain, as a total, and by moves.
        let mut accepted = [0; 3];
        for _ in 0..30 {
            let mut claims = Claims::new(Context::new(&Counted, play, &job));
            if play == Play::Normal {
                for game in GAMES {
                    add_row(&mut claims, &format!("game {game}")).unwrap();
                }
            }
            let mut turns = Vec::new();
            for _ in 0..300 {
                let turn = random.pick(&[Turn::First, Turn::Second]);
                let mut row = turn.to_string();
                let mut tree = ZERO;
                for _ in 0..random.below(4) {
                    let term = random_term(&mut random, play);
                    let summand = trees.term(&term, &claims.context);
                    tree = trees.add(tree, summand);
                    row += &format!(" {term}");
                }
                let next = if turn == Turn::First { Turn::Second } else { Turn::First };
                let totals = (0..100).filter_map(|_| random_total(&mut random, &turns, next, play));
                let totals = Vec::from_iter(totals).join(" ; ");
                let kind = random.pick(&[Turn::First, Turn::Second]);
                let total = random_total(&mut random, &turns, kind, play).unwrap_or_default();
                let rows = [row.clone(), format!("{row} = {total}"), format!("{row} : {totals}")];
                for (row, count) in rows.iter().zip(&mut accepted) {
                    if add_row(&mut claims, row).is_ok() {
                        assert!(trees.left_wins(tree, turn), "{play:?}: {row}");
                        turns.push(turn);
                        *count += 1;
                    }
                }
            }
        }
        let [plain, totals, by_moves] = accepted;
        assert_eq!(plain > 0, play == Play::Normal);
        assert!(totals > 20 && by_moves > 1000, "{play:?}: {accepted:?}");
    }
}

#[test]
fn a_negated_position_has_the_margins_of_right() {
    let job = Job::with_threads(1);
    let mut claims = Claims::new(Context::new(&Counted, Play::Normal, &job));
    let cases = [
        ("first +xxo", true),
        ("first -xxo", false),
        ("first -xoo", true),
        ("first +xxo +xxo", false),
        ("first +xxo +xxo n1", true),
        ("second +xxo -xoxo n1", false),
        ("second +xxo -xoxo n2", true),
    ];
    for (row, is_plain) in cases {
        assert_eq!(add_row(&mut claims, row).is_ok(), is_plain, "{row}");
    }
}
