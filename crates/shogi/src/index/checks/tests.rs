//! Tables with the rule on perpetual check, held to the definition of the rule.

use hashbrown::HashMap;
use hissho_job::Job;
use hissho_retrograde::{Checks, Game, Lanes, Outcome};

use crate::index::tests::solved_table;
use crate::index::{Index, Slot};
use crate::{Goal, Position, Rules, Search, Tablebase};

const VARIANTS: [&str; 6] = [
    "start = 'k2/3/2K b BS 1'\npromotion_ranks = 0",
    "start = '1gk/3/3/KR1 b - 1'\npromotion_ranks = 0\ndrops = false",
    "start = '1sk/3/3/KS1 b - 1'\npromotion_ranks = 0\nwin = 'capture'\ntry_rule = true",
    "start = 'k2/3/2K b GPS 1'\npromotion_ranks = 1",
    "start = 'k2/3/2K b BS 1'\npromotion_ranks = 0\nturning = 'capture'",
    MUTUAL,
];

/// From the start, both players check for ever. Gote's king jumps between the two `y`s' lines, which
/// uncovers a check, and `X` blocks each with a check. No `Y` may capture, as it would then be stuck.
const MUTUAL: &str = "start = 'y/X/1/K/k/1/y w - 1'
    promotion_ranks = 0
    turning = 'capture'
    drops = false
    pieces.K = { royal = true, steps = [[0, 2], [0, -2]] }
    pieces.X.steps = [[0, 3], [0, -3], [0, 4], [0, -4]]
    pieces.Y = { slides = [[0, 1], [0, -1]], promoted.steps = [[0, 6]] }";

fn with_rule(text: &str) -> Rules {
    Rules::parse(&format!("perpetual_check = 'loses'\n{text}")).unwrap()
}

/// A variant as a graph, by the rules for one position, beside its table.
struct Explicit {
    table: Tablebase,
    positions: Vec<Position>,
    in_check: Vec<bool>,
    /// The moves that do not end the game or give the king away. `None` where one move wins at once.
    moves: Vec<Option<Vec<usize>>>,
    /// The same, with only the move that the table ranks first.
    best_moves: Vec<Option<Vec<usize>>>,
}

impl Explicit {
    fn new(rules: &Rules) -> Self {
        let job = Job::with_threads(2);
        let table = solved_table(rules, &job);
        table.survey(&job).unwrap();

        let index = Index::<u16>::new(rules, &job).unwrap();
        let mut numbers = HashMap::new();
        let mut positions = Vec::new();
        let mut in_check = Vec::new();
        for group in 0..index.groups() {
            for lane in index.counted(group, index.positions(group)).lanes() {
                let position = index.position(&index.numbering.placement(group), lane);
                numbers.insert(Slot { group, lane }.address(), positions.len());
                positions.push(position);
                in_check.push(position.in_check(rules, position.turn));
                assert_eq!(in_check.last(), Some(&(index.in_check(group) >> lane & 1 == 1)));
            }
        }
        let numbered = |after: Vec<Position>| {
            let mut stored = Vec::new();
            for next in after {
                match next.outcome_outside_table(rules) {
                    Some(Outcome::Loss(_)) => return None,
                    Some(_) => {}
                    None => stored.push(numbers[&index.locate(&next).address()]),
                }
            }
            Some(stored)
        };
        let mut moves = Vec::new();
        let mut best_moves = Vec::new();
        for position in &positions {
            moves.push(numbered(position.moves(rules).iter().map(|&(_, next)| next).collect()));
            let best = table.ranked_moves(position).unwrap().into_iter().take(1);
            best_moves.push(numbered(best.map(|(best, _)| position.after(rules, best)).collect()));
        }
        Self { table, positions, in_check, moves, best_moves }
    }

    fn outcomes(&self) -> Vec<Outcome> {
        self.positions.iter().map(|position| self.table.outcome(position).unwrap()).collect()
    }

    /// Where one player wins, by the textbook formula for a parity game. That player has the `own` moves
    /// and the opponent the `others`. Endless play is won if the opponent makes finitely many quiet
    /// moves and, if the winner `must_be_quiet`, the winner infinitely many.
    fn won(
        &self,
        own: &[Option<Vec<usize>>],
        others: &[Option<Vec<usize>>],
        must_be_quiet: bool,
    ) -> Region {
        let count = self.positions.len();
        // The innermost fixed point is a least one, and lies between the two regions around it.
        let innermost = |outer: &Region, middle: &Region| {
            let mut inner = outer.clone();
            let mut has_grown = true;
            while has_grown {
                has_grown = false;
                for (place, &is_in_check) in self.in_check.iter().enumerate() {
                    if middle.to_move[place] && !inner.to_move[place] {
                        let target = if is_in_check { &inner } else { outer };
                        let has_way =
                            |moves: &Vec<usize>| moves.iter().any(|&to| target.waiting[to]);
                        inner.to_move[place] = own[place].as_ref().is_none_or(has_way);
                        has_grown |= inner.to_move[place];
                    }
                    if middle.waiting[place] && !inner.waiting[place] {
                        let target = if is_in_check && must_be_quiet { &inner } else { middle };
                        let is_forced =
                            |moves: &Vec<usize>| moves.iter().all(|&to| target.to_move[to]);
                        inner.waiting[place] = others[place].as_ref().is_some_and(is_forced);
                        has_grown |= inner.waiting[place];
                    }
                }
            }
            inner
        };
        let fixed_point = |start: bool, step: &dyn Fn(&Region) -> Region| {
            let mut region = Region { to_move: vec![start; count], waiting: vec![start; count] };
            loop {
                let next = step(&region);
                if next == region {
                    return region;
                }
                region = next;
            }
        };
        fixed_point(false, &|outer| fixed_point(true, &|middle| innermost(outer, middle)))
    }
}

/// For each position: whether a player wins it who is to move there, and one whose opponent is.
#[derive(Clone, PartialEq)]
struct Region {
    to_move: Vec<bool>,
    waiting: Vec<bool>,
}

#[test]
fn results_are_those_of_the_definition_and_the_first_ranked_move_keeps_them() {
    for text in VARIANTS {
        let game = Explicit::new(&with_rule(text));
        let outcomes = game.outcomes();
        let stated = Region {
            to_move: outcomes.iter().map(|outcome| matches!(outcome, Outcome::Win(_))).collect(),
            waiting: outcomes.iter().map(|outcome| matches!(outcome, Outcome::Loss(_))).collect(),
        };
        assert!(outcomes.contains(&Outcome::Win(Outcome::ENDLESS)), "{text}");
        assert!(game.won(&game.moves, &game.moves, true) == stated, "{text}");
        assert!(game.won(&game.best_moves, &game.moves, true) == stated, "no progress: {text}");
        assert!(game.won(&game.moves, &game.best_moves, true) == stated, "a draw is lost: {text}");
        if text == MUTUAL {
            assert!(game.won(&game.moves, &game.moves, false) != stated);
            assert_eq!(game.table.outcome(game.table.rules().start()).unwrap(), Outcome::Draw);
        }
    }
}

#[test]
fn a_search_agrees_with_the_table() {
    let job = Job::with_threads(1);
    for text in [VARIANTS[0], MUTUAL] {
        let rules = with_rule(text);
        let game = Explicit::new(&rules);
        let outcomes = game.outcomes();
        for wanted in
            [Outcome::Win(Outcome::ENDLESS), Outcome::Loss(Outcome::ENDLESS), Outcome::Draw]
        {
            let places = (0..outcomes.len()).filter(|&place| outcomes[place] == wanted);
            for position in places.step_by(11).take(6).map(|place| &game.positions[place]) {
                let search = Search::new(&rules, position, Goal::Win, None, &job).unwrap();
                let Some(decided) = search.decide().unwrap() else {
                    assert_eq!(wanted, Outcome::Draw, "{}", position.sfen(&rules));
                    continue;
                };
                let found = if decided.is_win { Outcome::Win } else { Outcome::Loss };
                assert_eq!((found(Outcome::ENDLESS), decided.plies_at_most), (wanted, None));
                let (best, _) = game.table.ranked_moves(position).unwrap()[0];
                assert_eq!(decided.line.first(), decided.is_win.then_some(&best));
            }
        }
    }
}
