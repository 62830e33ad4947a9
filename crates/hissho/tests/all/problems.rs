//! Next-move problems, and the grading of answers.

use std::collections::HashMap;

use hissho::cgt::Session;
use hissho::cgt::problems::{self, Baseline, Difficulty, Grade, Kind, Options, Problem};

use crate::job_on;
use crate::stored_files::fixture;

type Grid = Vec<Vec<u8>>;

fn generated(count: usize, change: impl FnOnce(&mut Options)) -> Vec<Problem> {
    let mut options = Options::default();
    change(&mut options);
    problems::generate(count, &options, &job_on(2)).unwrap()
}

/// The rules once more, on letters and with no values.
fn moves(grid: &Grid, color: u8) -> Vec<(String, Grid)> {
    let name = |row: usize, column: usize| format!("{}{}", (b'a' + column as u8) as char, row + 1);
    let mut moves = Vec::new();
    for (row, column) in
        (0..grid.len()).flat_map(|row| (0..grid[0].len()).map(move |column| (row, column)))
    {
        for (down, across) in
            [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter(|_| grid[row][column] == b'o')
        {
            let mut next = grid.clone();
            let mut y = row;
            let mut x = column;
            loop {
                next[y][x] = b'.';
                y = y.wrapping_add_signed(down);
                x = x.wrapping_add_signed(across);
                if !grid
                    .get(y)
                    .and_then(|row| row.get(x))
                    .is_some_and(|&tile| tile == color || tile == b'G')
                {
                    break;
                }
                next[y][x] = b'o';
                moves.push((format!("{}-{}", name(row, column), name(y, x)), next.clone()));
            }
        }
    }
    moves
}

fn wins(grid: Grid, [mover, other]: [u8; 2], known: &mut HashMap<(Grid, u8), bool>) -> bool {
    let key = (grid, mover);
    known.get(&key).copied().unwrap_or_else(|| {
        let result =
            moves(&key.0, mover).into_iter().any(|(_, next)| !wins(next, [other, mover], known));
        known.insert(key, result);
        result
    })
}

#[test]
fn plain_search_finds_just_the_stated_winning_moves() {
    let sets = [
        (
            1,
            generated(30, |options| {
                options.difficulties = vec![Difficulty::Easy, Difficulty::Medium]
            }),
        ),
        (
            1,
            generated(10, |options| {
                (options.difficulties, options.components) = (vec![Difficulty::Hard], Some(3))
            }),
        ),
        (2, generated(10, |options| (options.seed, options.winning_moves) = (7, 2))),
    ];
    for (winning_moves, set) in sets {
        for Problem { id, target, metadata, .. } in set {
            let grid: Grid = metadata.position.split('|').map(Vec::from).collect();
            let [mover, other] = if metadata.to_move == "left" { *b"LR" } else { *b"RL" };
            let mut legal = moves(&grid, mover);
            let mut known = HashMap::new();
            assert_eq!(legal.len(), metadata.legal_moves);
            legal.retain(|(_, next)| !wins(next.clone(), [other, mover], &mut known));
            assert_eq!((legal.len(), target.len()), (winning_moves, winning_moves), "{id}");
            assert!(legal.iter().all(|(name, _)| target.contains(name)), "{id}");
        }
    }
}

#[test]
fn components_have_their_stated_values_and_kinds() {
    let job = job_on(1);
    let mut session = Session::new(&job).unwrap();
    let mut holds = |claim: String| {
        assert_eq!(session.eval(&claim, &job).unwrap().value.to_string(), "true", "{claim}")
    };
    for Problem { metadata, .. } in
        generated(10, |options| options.difficulties = vec![Difficulty::Easy, Difficulty::Hard])
    {
        metadata
            .value
            .iter()
            .for_each(|value| holds(format!("tiles(\"{}\") == {value}", metadata.position)));
        for part in &metadata.components {
            assert!(metadata.kind == Kind::Mixed || metadata.kind == part.kind);
            holds(format!("g := tiles(\"{}\"); g == {}", part.position, part.value));
            holds(match part.kind {
                Kind::Numbers => "is_number(g)".to_owned(),
                Kind::Switches => "g == {left_stop(g)|right_stop(g)}".to_owned(),
                Kind::Infinitesimals => "is_infinitesimal(g)".to_owned(),
                _ => "g == *(birthday(g))".to_owned(),
            });
        }
    }
}

fn stored() -> Vec<Problem> {
    problems::load(fixture("problems-1.jsonl"), &job_on(1)).unwrap()
}

#[test]
fn a_seed_still_gives_the_stored_set() {
    assert_eq!(generated(8, |options| options.seed = 1)[..5], stored());
    assert_ne!(generated(1, |options| options.seed = 2)[0].input, stored()[0].input);
}

#[test]
fn a_set_may_be_saved_as_one_array() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, serde_json::to_string_pretty(&stored()).unwrap()).unwrap();
    assert_eq!(problems::load(&file, &job_on(1)).unwrap(), stored());
}

#[test]
fn replies_fall_into_their_grades() {
    let set = stored();
    let grid: Grid = set[1].metadata.position.split('|').map(Vec::from).collect();
    let legal = moves(&grid, if set[1].metadata.to_move == "left" { b'L' } else { b'R' });
    let (losing, _) = legal.into_iter().find(|(name, _)| !set[1].target.contains(name)).unwrap();
    let replies = [
        Some(format!("ANSWER: {}", set[0].target[0])),
        Some(losing),
        Some("z1-z9".into()),
        Some("pass".into()),
        None,
    ];
    let report = problems::grade(&set, &replies).unwrap();
    let grades: Vec<Grade> = report.answers.iter().map(|answer| answer.grade).collect();
    assert_eq!(
        grades,
        [Grade::Right, Grade::Losing, Grade::Illegal, Grade::Unreadable, Grade::Missing]
    );
    assert_eq!(report.all.accuracy, Some(1.0 / 3.0));
    assert_eq!(report.all.interval.unwrap().map(|end| (end * 1e4).round()), [615.0, 7923.0]);
    assert_eq!(report.groups.len(), 1 + 5 + 5);
}

#[test]
fn answer_files_are_read_in_every_form() {
    let set = stored();
    let file = tempfile::NamedTempFile::new().unwrap();
    let right = |text: &str| {
        std::fs::write(&file, text).unwrap();
        let replies =
            problems::load_answers(&file, &set, &job_on(1)).map_err(|error| error.to_string())?;
        Ok::<_, String>(problems::grade(&set, &replies).unwrap().all.right)
    };
    let text = |start: &str, line: &str| {
        let lines = set
            .iter()
            .map(|problem| line.replace("ID", &problem.id).replace("MOVE", &problem.target[0]));
        format!("{start}{}", lines.collect::<String>())
    };
    let numbered = |first: usize| {
        let row =
            |(number, problem): (usize, &Problem)| format!("{number},{}\n", problem.target[0]);
        format!("id,answer\n{}", (first..).zip(&set).map(row).collect::<String>())
    };
    for form in [
        text("", "MOVE\r\n\r\n"),
        text("\u{feff}", "ID: MOVE\n"),
        text("", "ID\tI play MOVE.\n"),
        text("Answer;ID\n", "\"Not a1-a2;\nANSWER: MOVE\";ID\n"),
        text("", "{\"id\": \"ID\", \"answer\": \"MOVE\"}\n"),
        text("```json\n// run 1\n", "{\"answer\": \"MOVE\"}\n") + "```",
        text("sep=;\r\n# exported today\r\nid;answer\r\n", "ID;MOVE\r\n"),
        text("| id | answer |\n|:---|---:|\n", "| ID | **MOVE** |\n"),
        text("{", "\"ID\": \"MOVE\",").trim_end_matches(',').to_owned() + "}",
        numbered(1),
        text("", "{\"output\": {\"completion\": \"MOVE\"}}\n"),
    ] {
        assert_eq!(right(&form), Ok(5), "{form}");
    }
    for (form, words) in [
        (text("a1-a2\n", "MOVE\n"), "6 answers for 5 problems"),
        (text("", "ID MOVE\nID MOVE\n"), "is the second"),
        (numbered(0), "no problem has the id"),
        (text("", "ID9 MOVE\n"), "no problem has the id"),
        (text("id,answer\n", "ID,well, MOVE\n"), "more cells"),
        (text("", "{\"id\": \"ID\"}\n"), "no text under"),
    ] {
        assert!(right(&form).unwrap_err().contains(words), "{form}");
    }
    std::fs::write(&file, text("id,answer\n", "ID, \n")).unwrap();
    assert_eq!(problems::load_answers(&file, &set, &job_on(1)).unwrap(), vec![None; 5]);
}

#[test]
fn a_full_search_is_always_right_and_weaker_players_are_not() {
    let set = generated(60, |options| options.difficulties = vec![Difficulty::Easy]);
    let score = |baseline| {
        let all = problems::grade(&set, &problems::play(&set, baseline, 0, &job_on(2)).unwrap())
            .unwrap()
            .all;
        assert_eq!(all.right + all.losing, set.len());
        all.right
    };
    assert_eq!(score(Baseline::Search(20)), set.len());
    let [random, greedy, sampling] =
        [Baseline::Random, Baseline::Greedy, Baseline::MonteCarlo(500)].map(score);
    assert!(random < greedy && greedy < sampling, "{random} {greedy} {sampling}");
}
