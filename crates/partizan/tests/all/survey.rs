//! A survey leaves out symmetric positions. It must still find every value that writing them all out does.

use std::collections::HashSet;

use hissho_job::Job;
use hissho_partizan::{Ruleset, Survey, Tables};
use hissho_values::Store;

/// Every way to put one of `letters` in place of each `?`.
fn fillings(pattern: &str, letters: &str) -> Vec<String> {
    if !pattern.contains('?') {
        return vec![pattern.to_owned()];
    }
    let fill = |letter: char| fillings(&pattern.replacen('?', &letter.to_string(), 1), letters);
    letters.chars().flat_map(fill).collect()
}

fn rectangles(most_cells: usize) -> Vec<String> {
    let shapes = (1..=most_cells)
        .flat_map(|rows| (1..=most_cells / rows).map(move |columns| (rows, columns)));
    shapes.map(|(rows, columns)| vec!["?".repeat(columns); rows].join("|")).collect()
}

/// The six connected graphs on four vertices, and the four smaller ones.
const GRAPHS: [&str; 10] = [
    "?;",
    "??;0-1",
    "???;0-1 1-2",
    "???;0-1 1-2 0-2",
    "????;0-1 1-2 2-3",
    "????;0-1 0-2 0-3",
    "????;0-1 1-2 2-3 0-3",
    "????;0-1 1-2 0-2 2-3",
    "????;0-1 1-2 2-3 0-3 0-2",
    "????;0-1 1-2 2-3 0-3 0-2 1-3",
];

#[test]
fn a_survey_has_the_values_of_all_positions() {
    let job = Job::with_threads(1);
    let store = Store::new(&job).unwrap();
    let edges = fillings("?-?", "0123").into_iter().filter(|edge| edge[..1] <= edge[2..]);
    let edges = Vec::from_iter(edges.map(|edge| edge + "?"));
    let mut bushes = Vec::from(["0-1?".to_owned()]);
    for second in &edges {
        bushes.extend(edges.iter().map(|third| format!("0-1? {second} {third}")));
    }
    for (name, size, patterns, letters) in [
        ("domineering", 9, rectangles(9), ".#"),
        ("cram", 8, rectangles(8), ".#"),
        ("konane", 6, rectangles(6), "xo."),
        ("nogo", 6, rectangles(6), "xo."),
        ("fission", 6, rectangles(6), "x.#"),
        ("door", 3, rectangles(3), "LRlr+o."),
        ("toads-and-frogs", 6, vec!["?".repeat(6)], "tf."),
        ("toppling-dominoes", 4, Vec::from_iter((1..=4).map(|count| "?".repeat(count))), "lre"),
        ("snort", 4, GRAPHS.map(String::from).into(), ".LR"),
        ("hackenbush", 3, bushes, "lre"),
    ] {
        let ruleset = Ruleset::named(name).unwrap();
        let mut tables = Tables::default();
        let mut expected = HashSet::new();
        for text in patterns.iter().flat_map(|pattern| fillings(pattern, letters)) {
            if let Ok(position) = ruleset.parse(&text) {
                expected.insert(position.value(&mut tables, &store, &job).unwrap());
            }
        }
        let mut survey = Survey::new(ruleset, &store, &job);
        let mut found = HashSet::new();
        for (value, witness) in (1..=size).flat_map(|size| survey.of_size(size, None).unwrap()) {
            let read_back = ruleset.parse(&witness.to_string()).unwrap();
            assert_eq!(read_back.value(&mut tables, &store, &job), Ok(value), "{witness:?}");
            assert!(found.insert(value));
        }
        // A smaller row of Toads and Frogs is one of this length with stuck pieces at its ends.
        assert_eq!(found, expected, "{name}");
    }
}
