//! The search's parts, each held to its plain twin on positions from random play.

use hashbrown::HashMap;
use rand_core::RngCore;
use rand_pcg::Pcg64;

use super::entry::{DEEPEST, Entry};
use super::safe_moves::SafeMoves;
use super::*;
use crate::variant_file::BUILT_IN;

const OTHER_VARIANTS: [&str; 7] = [
    "start = 'lnsgkbr/ppppppp/7/7/7/PPPPPPP/RBKGSNL b - 1'\npromotion_ranks = 2",
    "start = 'rbsgkgnl/pppppppp/8/8/8/8/PPPPPPPP/LNGKGSBR b 9P9l 1'\npromotion_ranks = 3",
    "start = 'rbk1/4/4/LKN1 b Pp 1'\npromotion_ranks = 1\nwin = 'capture'\ntry_rule = true",
    "start = '1rk/3/3/KB1 b 2P 1'\npromotion_ranks = 1\nmust_promote = true\ntry_rule = true",
    "start = 'kx3/5/5/5/3XK b 2Xx 1'\npromotion_ranks = 1\n\
     [pieces.X]\nslides = [[1, 2], [0, 2], [0, 1], [-1, 0]]\npromoted.slides = [[1, 1], [2, 2]]",
    "start = 'rlkp/4/4/4/PKNB b Pp 1'\npromotion_ranks = 0\nturning = 'capture'\ndrop_either_face = true\n\
     pieces.K = { royal = true, steps = [[1, 2], [-1, 0], [0, -1], [0, 1], [2, 0]] }",
    "start = 'rlkp/4/4/4/PKNB b Pp 1'\npromotion_ranks = 0\nturning = 'move'\ntry_rule = true\n\
     pieces.K = { royal = true, steps = [[-1, 1], [0, 2], [1, 0]] }",
];

/// Calls `test` on positions in which the game goes on and the mover cannot take the king.
fn each_position(count: usize, test: &mut dyn FnMut(&Rules, &Position)) {
    let mut random = Pcg64::new(1, 1);
    for text in BUILT_IN.map(|(_, text)| text).into_iter().chain(OTHER_VARIANTS) {
        let rules = Rules::parse(text).unwrap();
        let mut position = *rules.start();
        for _ in 0..count {
            test(&rules, &position);
            let mut moves = position.moves(&rules);
            moves.retain(|(_, after)| after.outcome_outside_table(&rules).is_none());
            position = match moves.len() {
                0 => *rules.start(),
                length => moves[random.next_u32() as usize % length].1,
            };
        }
    }
}

#[test]
fn safe_moves_are_the_legal_moves_that_keep_the_king() {
    let mut list = Vec::new();
    each_position(5000, &mut |rules, position| {
        let sfen = position.sfen(rules);
        let mut plain = position.moves(rules);
        plain.retain(|(_, after)| !after.in_check(rules, position.turn));
        let moves = SafeMoves::of(position, rules);
        assert_eq!(moves.exist(), !plain.is_empty(), "{sfen}");
        let has_try = plain.iter().any(|(_, after)| after.ending(rules).is_some());
        assert_eq!(moves.winning_try().is_some(), has_try, "{sfen}");

        for only_checks in [false, true] {
            let mut expected = Vec::new();
            for (played, after) in &plain {
                let gives_check = after.in_check(rules, after.turn);
                if gives_check || !only_checks {
                    expected.push((*played, gives_check));
                }
            }
            moves.list(only_checks, &mut list);
            let listed = Vec::from_iter(list.iter().map(|one| (one.played, one.gives_check)));
            assert_eq!(listed.len(), expected.len(), "{sfen}");
            assert!(expected.iter().all(|one| listed.contains(one)), "{sfen}");
        }
    });
}

#[test]
fn a_key_holds_the_whole_position_and_the_attacker() {
    each_position(2000, &mut |rules, position| {
        let packing = Packing::new(rules, rules.start());
        let [sente, gote] = Side::BOTH.map(|attacker| packing.key(position, attacker));
        assert_eq!(packing.position(sente.words()), *position);
        assert_ne!(sente.words(), gote.words());
    });
}

#[test]
fn an_entry_survives_packing() {
    each_position(100, &mut |rules, position| {
        for (played, _) in position.moves(rules) {
            let failed = Some(Allowance { budget: DEEPEST, plies: Allowance::ANY_PLIES });
            let full = Entry {
                won_in: Some(DEEPEST),
                failed,
                best: Some(played),
                work: 64,
                is_written: true,
            };
            for entry in [full, Entry { won_in: Some(0), work: 1, ..Entry::default() }] {
                assert_eq!(Entry::unpacked(entry.packed()), entry);
            }
        }
    });
}

/// Plain search: whether `attacker` wins within `plies`.
struct Plain<'a> {
    rules: &'a Rules,
    goal: Goal,
    attacker: Side,
    known: HashMap<(Position, u16), bool>,
}

impl Plain<'_> {
    fn wins(&mut self, position: &Position, plies: u16) -> bool {
        let is_attack = position.turn == self.attacker;
        if let Some(outcome) = position.ending(self.rules) {
            return matches!(outcome, Outcome::Win(_)) == is_attack;
        }
        if plies == 0 {
            return !is_attack && !position.has_move(self.rules);
        }
        if let Some(&wins) = self.known.get(&(*position, plies)) {
            return wins;
        }
        let mut moves = position.moves(self.rules);
        let wins = if is_attack {
            moves.retain(|(_, after)| self.goal.allows(self.rules, after));
            moves.iter().any(|(_, after)| self.wins(after, plies - 1))
        } else {
            moves.iter().all(|(_, after)| self.wins(after, plies - 1))
        };
        self.known.insert((*position, plies), wins);
        wins
    }
}

#[test]
fn with_budget_enough_it_finds_the_wins_that_plain_search_finds() {
    let job = Job::with_threads(1);
    let mut wins = 0;
    each_position(150, &mut |rules, position| {
        let plies = if rules.shape.area() > 16 { 3 } else { 5 };
        for goal in [Goal::Win, Goal::WinByChecks] {
            for attacker in Side::BOTH {
                let search = Search::new(rules, position, goal, None, &job).unwrap();
                let mut worker = worker::Worker::new(&search, attacker, None);
                let Ok(found) = worker.won_in(position, Allowance { budget: DEEPEST, plies })
                else {
                    panic!("the job has no limit");
                };
                let mut plain = Plain { rules, goal, attacker, known: HashMap::new() };
                let expected = plain.wins(position, found.unwrap_or(plies));
                assert_eq!(found.is_some(), expected, "{} {goal:?}", position.sfen(rules));
                wins += usize::from(expected);
            }
        }
    });
    assert!(wins > 100, "{wins}");
}

#[test]
fn a_fortress_stands_exactly_where_plain_search_finds_no_win() {
    // The longest win in this variant takes 17 plies.
    const ENOUGH_PLIES: u16 = 30;
    let rules = &Rules::parse("start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0").unwrap();
    let job = Job::with_threads(1);
    let mut positions = vec![*rules.start()];
    for index in 0..300 {
        for (_, after) in positions[index].moves(rules) {
            if !positions.contains(&after) {
                positions.push(after);
            }
        }
    }
    for goal in [Goal::Win, Goal::WinByChecks] {
        for attacker in Side::BOTH {
            let mut plain = Plain { rules, goal, attacker, known: HashMap::new() };
            for position in &positions {
                let search = Search::new(rules, position, goal, None, &job).unwrap();
                let expected = if plain.wins(position, ENOUGH_PLIES) {
                    Siege::Fallen
                } else {
                    Siege::Withstood
                };
                assert_eq!(
                    search.besiege(attacker, Defence::Any, u64::MAX),
                    Ok(expected),
                    "{}",
                    position.sfen(rules)
                );
            }
        }
    }
}
