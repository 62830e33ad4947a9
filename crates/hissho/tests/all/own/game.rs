use hissho::own::{self, Ending, Game, Indexed, Outcome, Table};
use hissho::{ErrorKind, Job};
use proptest::collection::vec;
use proptest::prelude::*;

use super::limited_jobs;
use crate::job_on;
use crate::stored_files::fixture;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slip {
    None,
    NoUnmoves,
    LostUnmove,
    SharedIndex,
    SmallIndex,
}

/// Every other index is unused.
#[derive(Clone, Debug)]
struct Nodes(Vec<(Option<Ending>, Vec<usize>)>, Slip);

impl Game for Nodes {
    type Position = usize;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, &node: &usize) -> impl IntoIterator<Item = usize> {
        self.0[node].1.iter().map(|next| next % self.0.len())
    }

    fn ending(&self, &node: &usize) -> Option<Ending> {
        self.0[node].0
    }
}

impl Indexed for Nodes {
    fn name(&self) -> String {
        "nodes".to_owned()
    }

    fn indexes(&self) -> u64 {
        2 * (self.0.len() as u64 - u64::from(self.1 == Slip::SmallIndex))
    }

    fn index(&self, &node: &usize) -> u64 {
        2 * if self.1 == Slip::SharedIndex { node.min(1) } else { node } as u64
    }

    fn position(&self, index: u64) -> Option<usize> {
        index.is_multiple_of(2).then_some(index as usize / 2)
    }

    fn unmoves(&self, &node: &usize) -> Option<impl IntoIterator<Item = usize>> {
        let leads_here =
            move |earlier: &usize| self.moves(earlier).into_iter().any(|to| to == node);
        let first = usize::from(self.1 == Slip::LostUnmove);
        (self.1 != Slip::NoUnmoves).then(|| (first..self.0.len()).filter(leads_here))
    }
}

/// By the definition: round `n` decides what ends in `n` plies.
fn plain(game: &Nodes) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::Draw; game.0.len()];
    for plies in 0..=game.0.len() as u32 {
        let before = outcomes.clone();
        for node in (0..before.len()).filter(|&node| before[node] == Outcome::Draw) {
            let next = Vec::from_iter(game.moves(&node).into_iter().map(|next| before[next]));
            outcomes[node] = match game.ending(&node) {
                Some(Ending::Win) => Outcome::Win(0),
                Some(Ending::Loss) => Outcome::Loss(0),
                None if next.iter().any(|o| matches!(o, Outcome::Loss(_))) => Outcome::Win(plies),
                None if next.iter().all(|o| matches!(o, Outcome::Win(_))) => Outcome::Loss(plies),
                _ => Outcome::Draw,
            };
        }
    }
    outcomes
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn outcomes_and_distances_are_those_of_the_definition(
        nodes in vec((prop::option::weighted(0.2, prop::sample::select(&[Ending::Win, Ending::Loss, Ending::Draw][..])), vec(0..1000usize, 0..4)), 1..90),
        slip in prop::sample::select(&[Slip::None, Slip::NoUnmoves][..]),
    ) {
        let game = Nodes(nodes, slip);
        let job = job_on(2);
        let folder = tempfile::tempdir().unwrap();
        let expected = plain(&game);
        let path = folder.path().join("table");
        let summary = own::solve_indexed(&game, &path, &job).unwrap();
        let solution = own::solve(&game, &job).unwrap();
        let table = Table::open(game, &path).unwrap();
        for (node, &outcome) in expected.iter().enumerate() {
            prop_assert_eq!(table.outcome(&node).unwrap(), outcome);
        }
        for (node, outcome) in solution.positions() {
            prop_assert_eq!(outcome, expected[*node]);
            let moves = Vec::from_iter(solution.moves(node).unwrap().into_iter().map(|(&next, outcome)| (next, outcome)));
            prop_assert!(moves.first().is_none_or(|best| best.1 == outcome));
            prop_assert_eq!(moves, table.moves(node).unwrap());
        }
        prop_assert_eq!(summary.longest, expected.iter().filter_map(|o| o.plies()).fold(0, u32::max));
        prop_assert_eq!(summary.draws as usize, expected.iter().filter(|&&o| o == Outcome::Draw).count());
        prop_assert_eq!(summary.positions as usize, expected.len());
        prop_assert_eq!(table.verify(&job).unwrap(), summary);
    }
}

/// Its outcomes are a win in 2, a loss in 1 and a win in 0.
fn short_path(slip: Slip) -> Nodes {
    Nodes(vec![(None, vec![1]), (None, vec![2]), (Some(Ending::Win), vec![])], slip)
}

#[test]
fn a_wrong_index_or_unmove_is_an_error_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (slip, words) in [
        (Slip::LostUnmove, "0 is listed as a draw, but its moves make it a win in 2 plies"),
        (Slip::SharedIndex, "the index 4 gives 2, which has another index"),
        (Slip::SmallIndex, "1 has a move to the index 4, which is not in use"),
    ] {
        let path = folder.path().join("table");
        let error = own::solve_indexed(&short_path(slip), &path, &job_on(1)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().contains(words), "{error}");
        assert!(!path.exists());
    }
}

#[test]
fn a_stored_table_opens_for_its_own_game_only() {
    let job = job_on(1);
    let path = fixture("own-1.table");
    let table = Table::open(short_path(Slip::None), &path).unwrap();
    assert_eq!(table.verify(&job).unwrap().start, Outcome::Win(2));
    assert_eq!(table.outcome(&9).unwrap_err().kind(), ErrorKind::Input);

    let mut changed = short_path(Slip::None);
    changed.0[2].0 = Some(Ending::Draw);
    let changed = Table::open(changed, &path).unwrap();
    assert_eq!(changed.verify(&job).unwrap_err().kind(), ErrorKind::Invalid);

    let larger = Nodes(vec![(None, vec![]); 100], Slip::None);
    assert!(Table::open(larger, &path).err().unwrap().to_string().contains("another index"));
    let shogi = Table::open(short_path(Slip::None), fixture("shogi-1.table"));
    assert!(shogi.err().unwrap().to_string().contains("it is a shogi table"));
    assert!(hissho::verify(&path, &job).unwrap_err().to_string().contains("own::Table::verify"));
}

#[test]
fn a_table_does_not_pass_for_that_of_a_game_half_its_size() {
    let path = |length: usize| {
        Nodes(
            Vec::from_iter((0..length).map(|node| (None, Vec::from_iter(node.checked_sub(1))))),
            Slip::None,
        )
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    own::solve_indexed(&path(64), &file, &job_on(1)).unwrap();
    assert_eq!(Table::open(path(64), &file).unwrap().outcome(&1).unwrap(), Outcome::Win(1));
    for length in [32, 60] {
        assert!(
            Table::open(path(length), &file).err().unwrap().to_string().contains("another index")
        );
    }
}

#[test]
fn every_cut_and_flipped_byte_of_a_table_is_an_error() {
    let bytes = std::fs::read(fixture("own-1.table")).unwrap();
    let job = job_on(1);
    let file = tempfile::NamedTempFile::new().unwrap();
    for place in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[place] ^= 4;
        for damaged in [&bytes[..place], &flipped] {
            std::fs::write(&file, damaged).unwrap();
            let table = Table::open(short_path(Slip::None), &file);
            assert!(table.and_then(|table| table.verify(&job)).is_err(), "{place}");
        }
    }
}

struct Line<F>(u64, F);

impl<I: IntoIterator<Item = u64>, F: Fn(u64) -> I> Game for Line<F> {
    type Position = u64;

    fn start(&self) -> u64 {
        self.0
    }

    fn moves(&self, &position: &u64) -> impl IntoIterator<Item = u64> {
        self.1(position)
    }
}

#[test]
fn an_infinite_game_or_list_of_moves_stops_at_a_limit() {
    for (job, kind) in limited_jobs() {
        assert_eq!(own::solve(&Line(0, |n| [n + 1]), &job).err().unwrap().kind(), kind);
        assert_eq!(own::solve(&Line(0, std::iter::repeat), &job).err().unwrap().kind(), kind);
    }
}

#[test]
fn a_very_long_game_has_its_exact_distance() {
    let solution = own::solve(&Line(70_001, |n: u64| n.checked_sub(1)), &Job::default()).unwrap();
    assert_eq!(solution.summary().start, Outcome::Win(70_001));
    assert_eq!(solution.outcome(&70_002), None);
}
