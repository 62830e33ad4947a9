//! A naive prover, whose proofs the checker must accept, and refuse once they are spoilt.

use std::collections::BTreeMap;

use hissho_job::{Job, Limits, Stop};

use super::trees::{Trees, options};
use super::{Random, check_lines};
use crate::cgt::context::Context;
use crate::cgt::grid::Grid;
use crate::cgt::margins::Margins;
use crate::cgt::normal_form::{Base, NormalForm, Sign, Sum};
use crate::cgt::player::{Play, Player};
use crate::cgt::rulesets::{self, Ruleset, named};
use crate::cgt::term::{Term, Turn};
use crate::{Refusal, Statement};

struct Prover<'a> {
    context: Context<'a>,
    rows: Vec<String>,
    /// The number of each claim that has been tried, if it is true.
    tried: BTreeMap<(Turn, NormalForm), Option<usize>>,
}

impl Prover<'_> {
    /// The number of a claim that Left wins the sum with this turn, if Left does.
    fn prove(&mut self, turn: Turn, terms: &[Term]) -> Option<usize> {
        let mut sum = Sum::new(&self.context);
        for term in terms {
            sum.add_term(term).unwrap();
        }
        let claim = (turn, sum.normal_form());
        if let Some(&number) = self.tried.get(&claim) {
            return number;
        }
        let mut parts = Vec::new();
        if claim.1.integer != 0 {
            parts.push(Term::Integer(claim.1.integer));
        }
        for summand in &claim.1.summands {
            let Base::Part(part) = &summand.base else { panic!("a position has a game") };
            let role = if summand.sign == Sign::Minus { Player::Right } else { Player::Left };
            parts.push(Term::Position { grid: part.clone(), role });
        }
        let margins = parts.iter().map(|part| self.context.margins(part));
        let is_plain = margins.reduce(Margins::plus).is_some_and(|margins| margins.show_win(turn));
        let written = Vec::from_iter(parts.iter().map(Term::to_string)).join(" ");
        let mut number = None;
        if is_plain {
            self.rows.push(format!("{turn} {written}"));
            number = Some(self.rows.len());
        } else if let Some(cited) = self.answers(turn, &parts) {
            let cited = Vec::from_iter(cited.iter().map(usize::to_string)).join(" ; ");
            self.rows.push(format!("{turn} {written} : {cited}"));
            number = Some(self.rows.len());
        }
        self.tried.insert(claim, number);
        number
    }

    /// The claims that a proof by moves cites.
    fn answers(&mut self, turn: Turn, terms: &[Term]) -> Option<Vec<usize>> {
        let mover = if turn == Turn::First { Player::Left } else { Player::Right };
        let mut sums = Vec::new();
        for (index, term) in terms.iter().enumerate() {
            let collect = |option: &Term| {
                sums.push(
                    [&terms[..index], &terms[index + 1..], std::slice::from_ref(option)].concat(),
                );
                Ok(false)
            };
            self.context.any_option(term, mover, collect).unwrap();
        }
        if sums.is_empty() {
            let mover_wins = self.context.play == Play::Misere;
            return (mover_wins == (mover == Player::Left)).then(Vec::new);
        }
        match turn {
            Turn::First => Some(vec![sums.iter().find_map(|sum| self.prove(Turn::Second, sum))?]),
            Turn::Second => sums.iter().map(|sum| self.prove(Turn::First, sum)).collect(),
        }
    }

    /// What the header says of this player's start.
    fn start(&mut self, position: &Grid, starter: Player) -> String {
        let options = options(self.context.ruleset, position, starter);
        if options.is_empty() && self.context.play == Play::Misere {
            return "wins".to_owned();
        }
        for grid in options {
            let term = Term::Position { grid: grid.clone(), role: starter };
            if self.prove(Turn::Second, &[term]).is_some() {
                return format!("wins {grid}");
            }
        }
        let term = Term::Position { grid: position.clone(), role: starter.opponent() };
        // If this fails, as it may under faulty rules, the header lacks its claim.
        self.prove(Turn::Second, &[term]);
        "loses".to_owned()
    }
}

pub(super) fn proof(ruleset: &dyn Ruleset, position: &Grid, play: Play, job: &Job) -> String {
    let context = Context::new(ruleset, play, job);
    let mut prover = Prover { context, rows: Vec::new(), tried: BTreeMap::new() };
    let left = prover.start(position, Player::Left);
    let right = prover.start(position, Player::Right);
    let play = if play == Play::Normal { "normal" } else { "misere" };
    format!(
        "# ruleset: {}\n# position: {position}\n# play: {play}\n# left-starts: {left}\n# right-starts: {right}\n{}",
        ruleset.name(),
        prover.rows.join("\n")
    )
}

/// A proof that the position is a small integer, if it is.
pub(super) fn integer_proof(ruleset: &dyn Ruleset, position: &Grid, job: &Job) -> Option<String> {
    let context = Context::new(ruleset, Play::Normal, job);
    let mut prover = Prover { context, rows: Vec::new(), tried: BTreeMap::new() };
    let (integer, claims) = (-3..=3).find_map(|integer| {
        let mut claims = Vec::new();
        for (role, value) in [(Player::Left, integer), (Player::Right, -integer)] {
            let position = Term::Position { grid: position.clone(), role };
            claims.push(prover.prove(Turn::Second, &[position, Term::Integer(-value)])?);
        }
        for value in [integer, -integer] {
            let wins = prover.prove(Turn::First, &[Term::Integer(value)]);
            claims.push(wins.or_else(|| prover.prove(Turn::Second, &[Term::Integer(-value)]))?);
        }
        Some((integer, Vec::from_iter(claims.iter().map(usize::to_string)).join(" ")))
    })?;
    Some(format!(
        "# ruleset: {}\n# position: {position}\n# play: normal\n# value-of: position\n{}\nvalue {position} n{integer} = {claims}",
        ruleset.name(),
        prover.rows.join("\n")
    ))
}

fn proof_of(name: &str, position: &str, play: Play, job: &Job) -> String {
    let ruleset = named(name).unwrap();
    proof(ruleset, &Grid::read(position, ruleset.letters()).unwrap(), play, job)
}

#[test]
fn a_proof_shows_what_plain_recursion_finds_and_not_the_opposite() {
    let job = Job::with_threads(1);
    for ruleset in rulesets::ALL {
        for play in [Play::Normal, Play::Misere] {
            let mut trees = Trees::new(ruleset, play);
            let mut random = Random::new();
            for _ in 0..30 {
                let position = random.position(ruleset);
                let tree = trees.position(&position);
                let proof = proof(ruleset, &position, play, &job);
                let checked = check_lines(&proof, &job).expect(&proof);
                let Statement::CgtOutcome { left_wins_first, right_wins_first, .. } =
                    checked.statement
                else {
                    panic!("{checked:?}");
                };
                assert_eq!(left_wins_first, Some(trees.wins_first(tree, Player::Left)), "{proof}");
                assert_eq!(
                    right_wins_first,
                    Some(trees.wins_first(tree, Player::Right)),
                    "{proof}"
                );

                for (line, starter) in proof.lines().skip(3).zip(Player::BOTH) {
                    let (key, _) = line.split_once(':').unwrap();
                    let mut lies = vec![format!("{key}: loses")];
                    if line.ends_with("loses") {
                        let options = options(ruleset, &position, starter);
                        lies = options.iter().map(|after| format!("{key}: wins {after}")).collect();
                        lies.push(format!("{key}: wins"));
                    }
                    for lie in lies {
                        let refusal =
                            check_lines(&proof.replace(line, &lie), &job).expect_err(&lie);
                        assert!(refusal.to_string().contains(&key[2..]), "{refusal}");
                    }
                }
            }
        }
    }
}

#[test]
fn known_outcomes() {
    let cases = [
        ("domineering", "....|....|....|....", 'N'),
        ("domineering", "....|....", 'R'),
        ("cram", "....|....", 'P'),
        ("cram", "....|....|....", 'N'),
        ("clobber", "xoxoxo", 'P'),
        ("amazons", "x...|o...", 'N'),
        ("tiles", "LRoL|.R..", 'L'),
        ("lattice", "oL+D+|R...D|+R+L+", 'N'),
        ("nogo", "....", 'P'),
    ];
    let job = Job::with_threads(1);
    for (name, position, expected) in cases {
        let checked = check_lines(&proof_of(name, position, Play::Normal, &job), &job).unwrap();
        assert!(checked.claim.ends_with(&format!("the outcome is {expected}")), "{checked:?}");
        assert!(checked.complete && checked.trusted.is_empty());
    }
}

/// Under misère play nothing is plain, so every answer that the prover gives is needed.
#[test]
fn a_proof_that_lacks_any_one_answer() {
    let job = Job::with_threads(1);
    let proof = proof_of("clobber", "xoxo|oxox", Play::Misere, &job);
    let lines = Vec::from_iter(proof.lines());
    let mut forgeries = 0;
    for (index, line) in lines.iter().enumerate().skip(5) {
        let (claim, cited) = line.split_once(':').unwrap();
        let cited = Vec::from_iter(cited.split_whitespace().filter(|&word| word != ";"));
        for missing in &cited {
            let kept = Vec::from_iter(cited.iter().copied().filter(|number| number != missing));
            let row = format!("{claim}: {}", kept.join(" ; "));
            let mut forged = lines.clone();
            forged[index] = &row;
            let refusal = check_lines(&forged.join("\n"), &job).expect_err(&row).to_string();
            assert!(refusal.starts_with(&format!("line {}: ", index + 2)), "{refusal}");
            forgeries += 1;
        }
    }
    assert!(forgeries > 20, "{forgeries}");
}

#[test]
fn a_check_keeps_to_its_job() {
    let job = Job::with_threads(1);
    let proof = proof_of("domineering", ".....|.....|.....|.....", Play::Normal, &job);
    let free = job.free_memory();
    check_lines(&proof, &job).unwrap();
    assert_eq!(job.progress().done, proof.lines().count() as u64 - 5);
    assert_eq!(job.free_memory(), free);

    let small = Job::new(Limits { memory: Some(5_000), ..Limits::default() });
    assert!(matches!(check_lines(&proof, &small), Err(Refusal::Stop(Stop::Memory { .. }))));
    job.cancel();
    assert_eq!(check_lines(&proof, &job), Err(Refusal::Stop(Stop::Interrupted)));
}
