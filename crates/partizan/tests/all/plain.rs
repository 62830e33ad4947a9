//! The engine's moves and values against those of the rules in `plain_rules`.

use hashbrown::HashMap;
use hissho_job::Job;
use hissho_partizan::{Position, Ruleset, Tables};
use hissho_values::{Calculator, Options, Player, Store, Value};
use proptest::prelude::*;

use crate::plain_rules::{RULESETS, Rules};
use crate::random_boards::{picks, random_rows};

const MOST_FOLLOWERS: usize = 600;

/// `None` if the position has too many followers.
fn plain_value(
    rules: Rules,
    position: &str,
    known: &mut HashMap<String, Value>,
    calculator: &mut Calculator,
) -> Option<Value> {
    if let Some(&value) = known.get(position) {
        return Some(value);
    }
    if known.len() > MOST_FOLLOWERS {
        return None;
    }
    let mut options = [Options::new(), Options::new()];
    for player in Player::BOTH {
        for (_, next) in rules.moves(position, player) {
            options[player].push(plain_value(rules, &next, known, calculator)?);
        }
    }
    let value = calculator.game(options).unwrap();
    known.insert(position.to_owned(), value);
    Some(value)
}

fn engine_moves(position: &Position, player: Player, job: &Job) -> Vec<(String, String)> {
    let moves = position.moves(player, job).unwrap();
    let mut moves: Vec<_> =
        moves.into_iter().map(|(name, next)| (name, next.to_string())).collect();
    moves.sort();
    moves
}

/// A random game from `start`, in which the players need not alternate. Both sets of rules must
/// list the same moves all along it.
fn random_game(
    ruleset: &'static Ruleset,
    rules: Rules,
    start: String,
    picks: &[usize],
) -> Vec<String> {
    let job = Job::with_threads(1);
    let mut game = vec![start];
    for pick in picks.iter().cycle() {
        let text = &game[game.len() - 1];
        let position = ruleset.parse(text).unwrap();
        let mut options = Vec::new();
        for player in Player::BOTH {
            let moves = rules.moves(text, player);
            assert_eq!(engine_moves(&position, player, &job), moves, "{player:?} in {position:?}");
            options.extend(moves);
        }
        if options.is_empty() {
            break;
        }
        game.push(options.swap_remove(pick % options.len()).1);
    }
    game
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    /// Values are compared from the end of a random game backwards, as far as recursion reaches.
    #[test]
    fn the_engine_plays_by_the_plain_rules(across in 1usize..=12, squares in 12usize..40, picks in picks()) {
        let job = Job::with_threads(1);
        let store = Store::new(&job).unwrap();
        let mut calculator = Calculator::new(&store, &job);
        for (name, rules) in RULESETS {
            let ruleset = Ruleset::named(name).unwrap();
            let start = random_rows(ruleset, across, squares, &picks).join("|");
            let mut known = HashMap::new();
            let mut tables = Tables::default();
            for text in random_game(ruleset, rules, start, &picks).iter().rev() {
                let Some(expected) = plain_value(rules, text, &mut known, &mut calculator) else { break };
                let position = ruleset.parse(text).unwrap();
                prop_assert_eq!(position.value(&mut tables, &store, &job), Ok(expected), "{:?}", position);
            }
        }
    }
}
