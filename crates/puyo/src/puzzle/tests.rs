use hissho_job::{Job, Limits};
use proptest::prelude::*;

use super::goal::{Goal, Kind, Measure};
use super::places::{self, UNTURNED, members};
use super::statement::{Puzzle, Step};
use crate::field::Field;
use crate::field::plain::NUISANCE;
use crate::field::url::nuisance_landings;
use crate::game::{Color, landings};

fn moves(field: &str, pairs: &str, goal: &str) -> Vec<String> {
    let puzzle = Puzzle::parse(field, Some(pairs), Some(goal)).unwrap();
    let found = puzzle.solve(100, &Job::default()).unwrap();
    assert_eq!(found.count, found.solutions.len().to_string());
    let mut moves: Vec<String> = found.solutions.into_iter().map(|one| one.moves).collect();
    moves.sort();
    moves
}

/// The puzzles and their solutions are those of the ordinary rules in the tests of Keisuke Izumiya's Pon!通.
#[test]
fn published_puzzles_have_their_published_solutions() {
    let wall = format!("....#.|{}|..P.#.|..P.##|..P.RR", ["..#.#."; 8].join("|"));
    let thirteen = ".....R|.#..GG|GG..BG|BBR.RR|BYRRBR|GYYBBY|GBRGGG|GYBYBY|BYYBYY|BGGYBB";
    let cases: [(&str, &str, &str, &[&str]); 8] = [
        (".R..R.|.R.#R.|.R##R.|.YY##.", "RY,RY", "chain:3", &["4S 3N"]),
        ("....R.|Y...Y.|YYRYY.", "RY,RY", "groups:2", &["4S 32"]),
        ("..B...|..Y...|GGG...|###...|###BBB", "YY,YG", "total-puyos:18", &["12 4N", "1N 2S"]),
        (".R#GB.|.RRBB.|.BGRG.|.BBRR.|.RRB#.|.GRBB.", "RB,RB", "total-puyos:28+", &["1N 1S"]),
        ("......", "RR", "clear", &[]),
        (".R....|.RR...|.BBR..|.RRBB.", "RR,RB", "clear", &["1N", "5N 54", "6N 54"]),
        (thirteen, "YY,GG,YY,BG,YG", "chain:13", &["23 34 4N 21 21"]),
        (&wall, "RG,RG", "chain:1", &["45 43", "45 4N"]),
    ];
    for (field, pairs, goal, expected) in cases {
        assert_eq!(moves(field, pairs, goal), expected, "{field}");
    }
}

#[test]
fn walls_are_passed_only_by_climbing() {
    let names = |heights| members(places::reachable(heights)).map(places::name).collect::<Vec<_>>();
    assert_eq!(names([0; 6]).len(), 22);
    assert_eq!(names([0, 0, 12, 0, 0, 0]).len(), 0);
    assert_eq!(names([0, 13, 0, 13, 0, 0]), ["3N", "3S"]);
    assert_eq!(names([0, 13, 0, 0, 12, 0]), ["3N", "3S", "34", "43", "4N", "4S"]);
    assert_eq!(
        names([0, 13, 0, 11, 12, 13]),
        ["3N", "3S", "34", "43", "4N", "4S", "45", "54", "5N"]
    );
    // Between two walls, the pair turns over and lands on them.
    assert_eq!(names([0, 12, 0, 12, 0, 0]).len(), 20);
    // A column of 11 beyond the wall is no help.
    assert_eq!(names([11, 12, 0, 0, 0, 0]).len(), 14);
}

#[test]
fn bad_puzzles_are_refused_by_name() {
    let tower = ["..R...|..G..."; 6].join("|");
    let many = ["RG"; 25].join(",");
    for (field, pairs, goal, reason) in [
        ("RG....", "RG", "longer", "no goal"),
        ("RG....", "RG", "chain:0", "from 1 to 63"),
        ("RG....", "RG", "chain:300", "from 1 to 63"),
        ("RG....", "RG", "clear:Y", "does not have"),
        ("RG....", "RG", "clear:pink", "names no puyos"),
        ("RG....", "RG", "groups:2:nuisance", "no groups"),
        ("RG....", "RG", "colors:2:R", "counts them all"),
        ("RG....", "R#", "clear", "no pair"),
        ("RG....", "#111", "clear", "no pair"),
        ("RG....", "#111111", "clear", "no pairs"),
        ("RG....", &many, "clear", "24 pairs"),
        ("RGBY..", "AC", "clear", "5 colours"),
        ("RG..", "RG", "clear", "6 wide"),
        (&tower, "RG", "clear", "over already"),
    ] {
        let error = Puzzle::parse(field, Some(pairs), Some(goal)).unwrap_err();
        assert!(error.message.contains(reason), "{goal}: {}", error.message);
    }
}

#[test]
fn a_url_brings_its_pairs_and_its_goal() {
    let url = "https://ishikawapuyo.net/simu/pn.html?~312.3312.1122_01a1c1__u03";
    let typed = Puzzle::parse("BRG...|BBRG..|RRGG..", Some("rr #000001 rg"), Some("Chain = 3"));
    assert_eq!(Puzzle::parse(url, None, None).unwrap(), typed.unwrap());
    for (code, goal) in [
        ("200", "clear"),
        ("260", "clear:nuisance"),
        ("v0c", "chain:12+"),
        ("w14", "chain:4,clear:R"),
        ("E12", "colors:2"),
        ("H7a", "puyos:10+:colored"),
        ("I02", "groups:2"),
        ("Q27", "connected:7:G"),
        ("b03", "total-colors:3+"),
        ("c0-", "total-puyos:63"),
    ] {
        let puzzle = Puzzle::parse(&url.replace("u03", code), None, None).unwrap();
        assert_eq!(puzzle.goal.to_string(), goal);
    }
    assert!(Puzzle::parse(&url.replace("u03", "z03"), None, None).is_err());
}

#[test]
fn a_stopped_search_tells_its_best_line() {
    let puzzle = Puzzle::parse("......", Some(&["RG,BY,RB,GY"; 5].join(",")), Some("longest"));
    let job = Job::default().slice(std::time::Duration::from_millis(300));
    let unsolved = puzzle.unwrap().solve(1, &job).unwrap_err();
    assert_eq!(unsolved.best_moves.is_some(), unsolved.chain_at_least.unwrap() > 0);
}

/// Every line of a puzzle by the definitions, on the plain field, with no cut and no table.
struct Plain<'a> {
    puzzle: &'a Puzzle,
    /// Each line that meets the goal or sets off a longer chain than before, with that chain.
    found: Vec<(usize, String)>,
}

/// What vanishes in one round of a chain.
struct PlainRound {
    puyos: Vec<Color>,
    /// The colour and size of each group.
    groups: Vec<(Color, usize)>,
}

fn is_of(kind: Kind, color: Color) -> bool {
    match kind {
        Kind::All => true,
        Kind::Colored => color != NUISANCE,
        Kind::Nuisance => color == NUISANCE,
        Kind::Color(wanted) => color == wanted,
    }
}

fn rounds(field: &mut Field) -> Vec<PlainRound> {
    let mut rounds = Vec::new();
    while let Some((_, cells)) = field.vanishing() {
        let color = |cell| field.color(cell).unwrap();
        let mut rest: Vec<_> =
            cells.iter().copied().filter(|&cell| color(cell) != NUISANCE).collect();
        let mut groups = Vec::new();
        while let Some(first) = rest.pop() {
            let mut group = vec![first];
            let joins = |group: &[(usize, usize)], (x, y): (usize, usize)| {
                color((x, y)) == color(first)
                    && group.iter().any(|other| other.0.abs_diff(x) + other.1.abs_diff(y) == 1)
            };
            while let Some(place) = rest.iter().position(|&cell| joins(&group, cell)) {
                group.push(rest.swap_remove(place));
            }
            groups.push((color(first), group.len()));
        }
        rounds.push(PlainRound { puyos: cells.iter().copied().map(color).collect(), groups });
        field.remove(&cells);
    }
    rounds
}

impl Plain<'_> {
    fn is_met(&self, field: &Field, rounds: &[PlainRound], gone: &[Color]) -> bool {
        let is_clear = |kind| !field.cells().any(|(_, color)| is_of(kind, color));
        let (measure, amount, of) = match self.puzzle.goal {
            Goal::Longest => return false,
            Goal::Clear(kind) => return is_clear(kind),
            Goal::Chain { length, clear } => {
                return length.is_met_by(rounds.len() as u32) && clear.is_none_or(is_clear);
            }
            Goal::Count { measure, amount, of } => (measure, amount, of),
        };
        let puyos = |colors: &[Color]| colors.iter().filter(|&&color| is_of(of, color)).count();
        let colors =
            |colors: &[Color]| (0..NUISANCE).filter(|color| colors.contains(color)).count();
        let sizes = |round: &PlainRound| -> Vec<usize> {
            let groups = round.groups.iter().filter(|&&(color, _)| is_of(of, color));
            groups.map(|&(_, size)| size).collect()
        };
        let found: Vec<usize> = match measure {
            Measure::Colors => rounds.iter().map(|round| colors(&round.puyos)).collect(),
            Measure::Puyos => rounds.iter().map(|round| puyos(&round.puyos)).collect(),
            Measure::Groups => rounds.iter().map(|round| sizes(round).len()).collect(),
            Measure::Connected => rounds.iter().flat_map(sizes).collect(),
            Measure::TotalColors => vec![colors(gone)],
            Measure::TotalPuyos => vec![puyos(gone)],
        };
        found.into_iter().any(|number| amount.is_met_by(number as u32))
    }

    fn visit(
        &mut self,
        mut field: Field,
        steps: &[Step],
        line: &str,
        gone: &[Color],
        longest: usize,
    ) {
        let pair = match steps.first() {
            None => return,
            Some(&Step::Nuisance(counts)) => {
                field.land(nuisance_landings(counts));
                return self.visit(field, &steps[1..], line, gone, longest);
            }
            Some(&Step::Pair(pair)) => pair,
        };
        let places = places::reachable(std::array::from_fn(|x| field.columns[x].len() as u32));
        for placement in members(if pair[0] == pair[1] { places & UNTURNED } else { places }) {
            let mut next = field.clone();
            next.land(landings(pair, placement as u16));
            let rounds = rounds(&mut next);
            let mut gone = gone.to_vec();
            gone.extend(rounds.iter().flat_map(|round| &round.puyos));
            let line = format!("{line} {}", places::name(placement));
            if self.is_met(&next, &rounds, &gone) {
                self.found.push((1, line.trim().to_owned()));
                continue;
            }
            if self.puzzle.goal == Goal::Longest && rounds.len() > longest {
                self.found.push((rounds.len(), line.trim().to_owned()));
            }
            self.visit(next, &steps[1..], &line, &gone, longest.max(rounds.len()));
        }
    }
}

fn plain_solutions(puzzle: &Puzzle) -> Vec<String> {
    let mut plain = Plain { puzzle, found: Vec::new() };
    plain.visit(puzzle.field.clone(), &puzzle.steps, "", &[], 0);
    let best = plain.found.iter().map(|&(chain, _)| chain).max();
    plain
        .found
        .into_iter()
        .filter(|&(chain, _)| Some(chain) == best)
        .map(|(_, line)| line)
        .collect()
}

/// Low fields, and tall ones that reach the walls and the hidden row. Most are settled.
fn fields() -> impl Strategy<Value = String> {
    let columns = prop_oneof![
        prop::collection::vec("[RRGGBB#]{0,3}", 6),
        prop::collection::vec("[RGBY#]{2,7}", 6),
        prop::collection::vec("[RGBYP#]{9,13}", 6),
    ];
    (columns, prop::bool::weighted(0.9)).prop_map(|(mut columns, is_settled)| {
        columns[2].truncate(11);
        let row = |y: usize| -> String {
            columns.iter().map(|column| column.chars().nth(y).unwrap_or('.')).collect()
        };
        let text = (0..13).rev().map(row).collect::<Vec<_>>().join("|");
        let mut field = Field::parse(&text, true).unwrap();
        if is_settled {
            rounds(&mut field);
        }
        field.to_string()
    })
}

const GOALS: &str = "longest|longest|clear(:(R|colored|nuisance))?|chain:[1-3]\\+?(,clear:R)?|(total-)?colors:[1-3]\\+?\
    |(total-)?puyos:[1-9]\\+?(:(R|colored|nuisance))?|groups:[12]\\+?(:R)?|connected:[4-6]\\+?(:R)?";

proptest! {
    #[test]
    fn the_search_finds_just_what_plain_play_does(
        field in fields(),
        pairs in "(#[01]{6},)?R[RGB](,(#[0-2]{6},)?[RGB]{2}){0,2}",
        goal in GOALS,
    ) {
        let puzzle = Puzzle::parse(&field, Some(&pairs), Some(&goal)).unwrap();
        let expected = plain_solutions(&puzzle);
        let found = puzzle.solve(40, &Job::default()).unwrap();
        prop_assert_eq!(&found.count, &expected.len().to_string());
        let moves: Vec<String> = found.solutions.iter().map(|one| one.moves.clone()).collect();
        prop_assert_eq!(&moves[..], &expected[..expected.len().min(40)]);
        prop_assert_eq!(Goal::parse(&puzzle.goal.to_string()).unwrap(), puzzle.goal);
        if let Some(first) = found.solutions.first() {
            let again = Puzzle::parse(&first.url, None, None).unwrap().solve(1, &Job::default()).unwrap();
            prop_assert_eq!((&again.count, &again.solutions[0].moves), (&found.count, &first.moves));
        }
    }
}

/// Lines cross here, threads share the work, and the small table has to drop entries.
#[test]
fn a_deep_puzzle_is_counted_alike_by_any_threads_and_memory() {
    // Four columns are out of reach, which keeps plain play quick.
    let field = format!("{}|.#RG#.|.#RG#.", [".#..#."; 11].join("|"));
    for goal in ["longest", "total-puyos:9+", "clear:colored"] {
        let puzzle = Puzzle::parse(&field, Some("RG,RG,BB,RG,BB,RG"), Some(goal)).unwrap();
        let expected = plain_solutions(&puzzle);
        assert!(!expected.is_empty(), "{goal}");
        for (threads, memory) in [(1, 1 << 30), (4, 100_000)] {
            let job = Job::new(Limits {
                threads: threads.try_into().ok(),
                memory: Some(memory),
                ..Limits::default()
            });
            let found = puzzle.solve(3, &job).unwrap();
            assert_eq!(found.count, expected.len().to_string(), "{goal}");
            assert_eq!(found.solutions[0].moves, expected[0], "{goal}");
        }
    }
}
