//! The lemmas on graphs: splitting and renumbering keep the game tree, and isomorphic graphs meet.

use hissho_job::Job;

use super::Random;
use super::trees::Trees;
use crate::cgt::context::Context;
use crate::cgt::normal_form::NormalForm;
use crate::cgt::player::{Play, Player};
use crate::cgt::rulesets::named;
use crate::cgt::term::Term;

/// The text of a graph whose vertex `v` is called `numbers[v]`. In Hackenbush the letters are unused.
fn text(name: &str, letters: &[char], edges: &[(usize, usize, char)], numbers: &[usize]) -> String {
    let mut words = Vec::new();
    for &(one, other, colour) in edges {
        let ends = format!("{}-{}", numbers[one], numbers[other]);
        if name == "hackenbush" {
            words.push(format!("{ends}{colour}"));
        } else if one != other {
            words.push(ends);
        }
    }
    let mut moved = letters.to_vec();
    for (&letter, &number) in letters.iter().zip(numbers) {
        moved[number] = letter;
    }
    let start = if name == "hackenbush" { String::new() } else { String::from_iter(moved) + ";" };
    start + &words.join(",")
}

/// Vertex 0 stays, as it may be the ground.
fn shuffled(count: usize, random: &mut Random) -> Vec<usize> {
    let mut numbers = Vec::from_iter(0..count);
    for last in 2..count {
        numbers.swap(last, 1 + random.below(last));
    }
    numbers
}

#[test]
fn a_graph_has_the_tree_of_its_normal_form_however_it_is_numbered() {
    let job = Job::with_threads(1);
    let mut random = Random::new();
    for name in ["col", "snort", "hackenbush"] {
        let ruleset = named(name).unwrap();
        let context = Context::new(ruleset, Play::Misere, &job);
        let mut trees = Trees::new(ruleset, Play::Misere);
        for _ in 0..300 {
            let count = 2 + random.below(5);
            let letters =
                Vec::from_iter((0..count).map(|_| random.pick(&['.', '.', 'L', 'R', '#'])));
            let edge =
                |_| (random.below(count), random.below(count), random.pick(&['l', 'r', 'e']));
            let edges = Vec::from_iter((0..=count).map(edge));
            let [term, other] = [(); 2].map(|()| {
                let text = text(name, &letters, &edges, &shuffled(count, &mut random));
                Term::Position { grid: ruleset.read(&text).unwrap(), role: Player::Left }
            });
            let form = NormalForm::of(&term, &context).unwrap();
            assert_eq!(form, NormalForm::of(&other, &context).unwrap(), "{name} {term} {other}");
            let sum = trees.sum_of(&form);
            assert_eq!(sum, trees.term(&term, &context), "{name} {term}");
        }
    }
}

/// In a regular graph every vertex looks the same at first, though none need be another's image.
#[test]
fn regular_graphs_have_one_least_form() {
    let job = Job::with_threads(1);
    let snort = named("snort").unwrap();
    let mut random = Random::new();
    for count in [8, 12, 16, 20] {
        let matched = shuffled(count, &mut random);
        let cycle = (0..count).map(|vertex| (vertex, (vertex + 1) % count, 'e'));
        let chords = matched.chunks(2).map(|pair| (pair[0], pair[1], 'e'));
        let edges = Vec::from_iter(cycle.chain(chords));
        let forms = [(); 8].map(|()| {
            let text = text("snort", &vec!['.'; count], &edges, &shuffled(count, &mut random));
            snort.least(&snort.read(&text).unwrap(), &job).unwrap()
        });
        assert!(forms.iter().all(|form| *form == forms[0]), "{}", forms[0]);
    }
}

#[test]
fn text_that_is_no_position_is_not_read() {
    for (name, text) in [
        ("snort", "..;0-2"),
        ("snort", "..;1-1"),
        ("col", "x.;0-1"),
        ("hackenbush", "0-1"),
        ("hackenbush", "0-40000l"),
        ("partizan-subtraction", "0;1;5"),
        ("partizan-subtraction", "1;1"),
    ] {
        assert_eq!(named(name).unwrap().read(text), None, "{text}");
    }
}
