//! Proofs of the least height in Puyo Puyo: real ones, forged ones, and those of a faulty solver.

use std::collections::{BTreeSet, HashSet};

use hissho::puyo::{self, CycleOptions, Game, Match, Options};
use hissho::{Job, Statement, verify};

use crate::command_line::run;
use crate::job_on;
use crate::stored_files::fixture;
use crate::verification::{lines_of, refusal, sealed, verdict, with_line};

/// A lookahead of 1, two colours and width 2, which takes height 3.
const GAME: &str = "player-2.proof";
/// `AB,AC,BC` at width 2, which takes height 4.
const CYCLE: &str = "cycle-2.proof";

fn bounds(verified: hissho::Verified) -> [usize; 2] {
    assert!(verified.complete && verified.trusted.is_empty());
    match verified.statement {
        Statement::PuyoPlayer { height_at_least, height, .. }
        | Statement::PuyoCycle { height_at_least, height, .. } => [height_at_least, height],
        other => panic!("{other:?}"),
    }
}

#[test]
fn games_have_proofs_of_their_least_heights() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let job = job_on(2);
    for (width, colors, lookahead, height) in
        [(2, 2, 0, 3), (2, 2, 2, 3), (3, 2, 1, 3), (4, 2, 0, 2), (4, 3, 0, 3), (4, 1, 0, 1)]
    {
        let game = Game::new(width, colors).unwrap().with_lookahead(lookahead).unwrap();
        puyo::solve(&game, &job).unwrap().save_complete(&file, &job).unwrap();
        assert_eq!(bounds(verify(&file, &job).unwrap()), [height, height], "{game:?}");
    }
    let mut options = Options::default();
    options.height = Some(3);
    let proof = puyo::attempt(&Game::new(2, 2).unwrap(), &options, &job).unwrap().exact().unwrap();
    proof.save_complete(&file, &job).unwrap();
    assert_eq!(bounds(verify(&file, &job).unwrap()), [1, 3]);
}

#[test]
fn cycles_have_proofs_of_their_bounds() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let job = job_on(2);
    let mut options = CycleOptions::default();
    options.exact_height = Some(5);
    for (pairs, width) in
        [("AA", 1), ("BA", 2), ("XY,XZ,ZY", 2), ("AB,CD", 2), ("AB,AB,CC", 3), ("AB,BC", 4)]
    {
        let cycle = puyo::cycle(pairs, width, &options, &job).unwrap();
        cycle.save_complete(&file, &job).unwrap();
        let expected = [cycle.height_at_least() as usize, cycle.height() as usize];
        assert_eq!(bounds(verify(&file, &job).expect(pairs)), expected);
    }
}

#[test]
fn the_command_line_writes_both_files() {
    let folder = tempfile::tempdir().unwrap();
    for (command, is_strategy_complete) in [
        ("puyo solve --width 2 --colors 2", false),
        ("puyo solve --width 2 --colors 5", true),
        ("puyo cycle AB,AC,BC", false),
    ] {
        assert_eq!(run(folder.path(), &format!("{command} -o part --proof whole"), b"").0, 0);
        assert_eq!(run(folder.path(), "verify whole", b"").1[0]["complete"], true);
        assert_eq!(run(folder.path(), "verify part", b"").1[0]["complete"], is_strategy_complete);
    }
}

#[test]
fn stored_proofs_hold_and_can_be_played() {
    assert_eq!(bounds(verify(fixture(GAME), &Job::default()).unwrap()), [3, 3]);
    assert_eq!(bounds(verify(fixture(CYCLE), &Job::default()).unwrap()), [4, 4]);
    Match::against_file(fixture(GAME), &Job::default()).unwrap();
}

#[test]
fn lost_rows_that_are_wrong_in_one_place() {
    for name in [GAME, CYCLE] {
        let lines = lines_of(name);
        let first = lines.iter().position(|line| line.starts_with("lost")).unwrap();
        for missing in first..lines.len() {
            let reason = refusal(&sealed(&[&lines[..missing], &lines[missing + 1..]].concat()));
            let is_opening = missing + 1 == lines.len();
            assert!(reason.contains(if is_opening { "opening" } else { "no earlier" }), "{reason}");
        }
        assert!(refusal(&sealed(&lines[..first])).contains("opening"));
    }
    let mut backwards = lines_of(GAME);
    let first = backwards.iter().position(|line| line.starts_with("lost")).unwrap();
    backwards[first..].reverse();
    assert!(refusal(&sealed(&backwards)).contains("no earlier"));
    for (name, line, forged, reason) in [
        (GAME, "# height-at-least: 3", "# height-at-least: 4", "impossible"),
        (GAME, "# height-at-least: 3", "# height-at-least: 0", "impossible"),
        (GAME, "# hissho puyo-player 2", "# hissho puyo-player 1", "malformed"),
        (CYCLE, "lost .. 0", "lost .. 3", "malformed"),
        (CYCLE, "lost .. 0", "lost .. 1", "opening"),
    ] {
        let refused = refusal(&with_line(name, line, forged));
        assert!(refused.contains(reason), "{forged}: {refused}");
    }
}

/// The lemma settles most positions of a cycle, and none that is listed may be left to it.
#[test]
fn a_longer_list_for_a_cycle_needs_each_row() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let job = job_on(1);
    let cycle = puyo::cycle("AB,CD", 2, &CycleOptions::default(), &job).unwrap();
    cycle.save_complete(&file, &job).unwrap();
    assert_eq!(bounds(verify(&file, &job).unwrap()), [9, 9]);
    let lines = lines_of(file.path().to_str().unwrap());
    let first = lines.iter().position(|line| line.starts_with("lost")).unwrap();
    assert!(lines.len() - first > 1000);
    for missing in (first..lines.len() - 1).step_by(97) {
        let reason = refusal(&sealed(&[&lines[..missing], &lines[missing + 1..]].concat()));
        assert!(reason.contains("no earlier"), "{reason}");
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bug {
    None,
    /// Pairs are never laid flat.
    MissingMove,
    /// It takes five to vanish.
    WrongRule,
    /// Boards that differ only in their colours are taken to be alike.
    FalseSymmetry,
}

/// Two columns from the floor up, and the pairs to come.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    columns: [Vec<u8>; 2],
    queue: Vec<&'static str>,
}

/// Finds the lost states at width 2 by going over all of them until nothing changes.
struct PlainSolver {
    is_cycle: bool,
    cap: usize,
    bug: Bug,
}

impl PlainSolver {
    const PERIOD: [&str; 3] = ["AB", "AC", "BC"];

    fn deals(&self, state: &State) -> Vec<&'static str> {
        if self.is_cycle { vec![state.queue[0]] } else { vec!["AA", "AB", "BB"] }
    }

    fn settled(&self, columns: [Vec<u8>; 2]) -> [Vec<u8>; 2] {
        let size = if self.bug == Bug::WrongRule { 5 } else { 4 };
        let stays = |x: usize, y: usize| {
            let mut group = BTreeSet::from([(x, y)]);
            for _ in 0..size {
                let around = |&(x, y): &(usize, usize)| [(1 - x, y), (x, y + 1), (x, y.max(1) - 1)];
                let beside = Vec::from_iter(group.iter().flat_map(around));
                let color = columns[x].get(y);
                group.extend(beside.into_iter().filter(|&(x, y)| columns[x].get(y) == color));
            }
            group.len() < size
        };
        let next = [0, 1].map(|x| {
            let rows = (0..columns[x].len()).filter(|&y| stays(x, y));
            Vec::from_iter(rows.map(|y| columns[x][y]))
        });
        if next == columns { next } else { self.settled(next) }
    }

    fn successors(&self, state: &State, dealt: &'static str) -> Vec<State> {
        let pair = state.queue[0].as_bytes();
        let mut successors = Vec::new();
        for (one, other) in [(0, 0), (1, 1), (0, 1)] {
            for turned in [0, 1] {
                let mut columns = state.columns.clone();
                columns[one].push(pair[turned]);
                columns[other].push(pair[1 - turned]);
                let columns = self.settled(columns);
                let is_missed = self.bug == Bug::MissingMove && one != other;
                if !is_missed && columns.iter().all(|column| column.len() <= self.cap) {
                    let queue = [&state.queue[1..], &[dealt]].concat();
                    successors.push(State { columns, queue });
                }
            }
        }
        successors
    }

    fn key(&self, state: &State) -> (Vec<Vec<u8>>, Vec<&'static str>) {
        let mut columns = state.columns.to_vec();
        if self.bug == Bug::FalseSymmetry {
            columns.iter_mut().for_each(|column| column.fill(b'A'));
        }
        (columns, state.queue.clone())
    }

    fn row(&self, State { columns, queue }: &State, dealt: &str) -> String {
        let cell = |x: usize, y: usize| char::from(*columns[x].get(y).unwrap_or(&b'.'));
        let rows = (0..self.cap).rev().map(|y| String::from_iter([cell(0, y), cell(1, y)]));
        let field = Vec::from_iter(rows).join("|");
        match Self::PERIOD.iter().position(|&pair| pair == dealt) {
            Some(place) if self.is_cycle => format!("lost {field} {place}"),
            _ => format!("lost {field} {} {dealt}", queue[0]),
        }
    }

    /// The `lost` rows, if the opening is among them.
    fn rows(&self) -> Option<Vec<String>> {
        let queue = if self.is_cycle { Self::PERIOD.to_vec() } else { vec!["AB"] };
        let opening = State { columns: Default::default(), queue };
        let mut states = BTreeSet::new();
        let mut pending = vec![opening.clone()];
        while let Some(state) = pending.pop() {
            if states.insert(state.clone()) {
                for dealt in self.deals(&state) {
                    pending.extend(self.successors(&state, dealt));
                }
            }
        }
        let mut lost = HashSet::new();
        let mut rows = Vec::new();
        while !lost.contains(&self.key(&opening)) {
            let known = rows.len();
            for state in &states {
                let beats = |&dealt: &&'static str| {
                    self.successors(state, dealt).iter().all(|next| lost.contains(&self.key(next)))
                };
                if let Some(dealt) = self.deals(state).into_iter().find(beats)
                    && lost.insert(self.key(state))
                {
                    rows.push(self.row(state, dealt));
                }
            }
            if rows.len() == known {
                return None;
            }
        }
        Some(rows)
    }
}

#[test]
fn a_solver_with_a_planted_bug_is_caught() {
    for (name, least) in [(GAME, 3), (CYCLE, 4)] {
        let proof = |cap: usize, bug| {
            let mut lines = lines_of(name);
            lines.retain(|line| !line.starts_with("lost") && !line.starts_with("# height"));
            lines.insert(1, format!("# height: {}", cap + 1));
            lines.insert(2, format!("# height-at-least: {}", cap + 1));
            lines.extend(PlainSolver { is_cycle: name == CYCLE, cap, bug }.rows()?);
            Some(sealed(&lines))
        };
        assert_eq!(bounds(verdict(&proof(least - 1, Bug::None).unwrap()).unwrap()), [least, least]);
        assert_eq!(proof(least, Bug::None), None);
        for bug in [Bug::MissingMove, Bug::WrongRule, Bug::FalseSymmetry] {
            let too_high = proof(least, bug).unwrap_or_else(|| panic!("{bug:?} is harmless"));
            assert!(refusal(&too_high).contains("no earlier"), "{name}: {bug:?}");
        }
    }
}
