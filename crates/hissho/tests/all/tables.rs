//! What is read from a shogi table: lines, statistics and games. The oracle is a walk by `probe`.

use std::collections::HashMap;

use hissho::shogi::{self, Outcome, Table, Variant};
use serde_json::json;

use crate::command_line::run;
use crate::job_on;
use crate::stored_files::fixture;

fn solved(text: &str) -> (Table, tempfile::NamedTempFile) {
    let job = job_on(2);
    let file = tempfile::NamedTempFile::new().unwrap();
    shogi::solve(&Variant::parse(text).unwrap(), &job).unwrap().save(&file, &job).unwrap();
    (Table::open(&file, &job).unwrap(), file)
}

/// The board and the sorted hands as the player to move sees them, and the same mirrored.
fn seen_by_mover(sfen: &str) -> [String; 2] {
    let words: Vec<&str> = sfen.split(' ').collect();
    let swapped = |letter: char| {
        if letter.is_uppercase() {
            letter.to_ascii_lowercase()
        } else {
            letter.to_ascii_uppercase()
        }
    };
    let mut board = words[0].replace("+P", "T").replace("+p", "t");
    let mut hands = words[2].replace("2P", "PP").replace("2p", "pp");
    if words[1] == "w" {
        board = board.chars().rev().map(swapped).collect();
        hands = hands.chars().map(swapped).collect();
    }
    let mut hands: Vec<char> = hands.chars().collect();
    hands.sort_unstable();
    let mirrored: Vec<String> = board.split('/').map(|rank| rank.chars().rev().collect()).collect();
    [board, mirrored.join("/")].map(|board| format!("{board} {hands:?}"))
}

#[test]
fn reachable_positions_are_those_that_a_walk_meets() {
    for rules in ["", "win = 'capture'\ntry_rule = true", "drops = false"] {
        let (table, _file) =
            solved(&format!("start = '1pk/3/KP1 b - 1'\npromotion_ranks = 1\n{rules}"));
        let mut pending = vec![table.probe("startpos").unwrap()];
        let mut met = HashMap::new();
        while let Some(probe) = pending.pop() {
            let [own, image] = seen_by_mover(&probe.sfen);
            if met.insert(own.clone().min(image.clone()), (probe.outcome, own != image)).is_some() {
                continue;
            }
            let after = |ranked: &shogi::RankedMove| {
                table.probe(&format!("{} moves {}", probe.sfen, ranked.usi)).unwrap()
            };
            let later: Vec<_> = probe.moves.iter().map(after).collect();
            if later.iter().all(|next| next.sfen.matches(['K', 'k']).count() == 2) {
                pending.extend(later);
            }
        }
        let found = table.reachable(&job_on(2)).unwrap();
        let count = |keep: fn(&(Outcome, bool)) -> bool| {
            met.values().filter(|entry| keep(entry)).count() as u64
        };
        let merged = found.mirror_images_merged;
        assert_eq!(merged.positions, met.len() as u64, "{rules}");
        assert_eq!(
            [merged.wins, merged.draws],
            [
                count(|entry| matches!(entry.0, Outcome::Win(_))),
                count(|entry| entry.0 == Outcome::Draw)
            ]
        );
        assert_eq!(found.mirror_images_apart.positions, merged.positions + count(|entry| entry.1));
    }
}

#[test]
fn statistics_are_those_of_every_position() {
    let (table, _file) =
        solved("start = 'k2/3/3/2K b PG 1'\npromotion_ranks = 0\nstuck_pieces = true");
    let mut outcomes = Vec::new();
    // A king is on a square; another piece is on one, of either player, or in either hand.
    for code in 0..12 * 12 * 26 * 26 {
        let mut cells = ['1'; 12];
        let mut hands = String::new();
        for (place, letters) in [
            (code % 12 * 2, "K"),
            (code / 12 % 12 * 2, "k"),
            (code / 144 % 26, "Pp"),
            (code / 144 / 26, "Gg"),
        ] {
            let letter = letters.as_bytes()[place % 2] as char;
            cells.get_mut(place / 2).map_or_else(|| hands.push(letter), |cell| *cell = letter);
        }
        let board = cells.chunks(3).map(String::from_iter).collect::<Vec<_>>().join("/");
        let outcome = |turn: &str| {
            table.probe(&format!("{board} {turn} {:-<1}", hands)).ok().map(|probe| probe.outcome)
        };
        outcomes.extend(
            outcome("b")
                .map(|own| (own, matches!(own, Outcome::Loss(_)).then(|| outcome("w")).flatten())),
        );
    }
    let stats = table.stats(&job_on(2)).unwrap();
    let count = |keep: &dyn Fn(Outcome, Option<Outcome>) -> bool| {
        outcomes.iter().filter(|&&(own, passed)| keep(own, passed)).count() as u64
    };
    let longest = outcomes
        .iter()
        .filter(|(own, _)| matches!(own, Outcome::Win(_)))
        .filter_map(|(own, _)| own.plies())
        .max()
        .unwrap();
    assert_eq!(stats.histogram.iter().sum::<u64>() + stats.draws, outcomes.len() as u64);
    assert_eq!(stats.longest_wins.count, count(&|own, _| own == Outcome::Win(longest)));
    assert_eq!(
        stats.full_zugzwangs.count,
        count(&|_, passed| matches!(passed, Some(Outcome::Loss(_))))
    );
    assert_eq!(stats.half_zugzwangs.count, count(&|_, passed| passed == Some(Outcome::Draw)));
    for sfen in &stats.longest_wins.examples {
        let line = table.best_line(sfen).unwrap();
        assert_eq!(
            (line.len() as u32, &line[0]),
            (longest, &table.probe(sfen).unwrap().moves[0].usi)
        );
        assert_eq!(
            table.probe(&format!("{sfen} moves {}", line.join(" "))).unwrap().outcome,
            Outcome::Loss(0)
        );
    }
}

#[test]
fn a_person_plays_takes_back_and_loses() {
    let table = Table::open(fixture("shogi-1.table"), &job_on(1)).unwrap();
    let line = table.best_line("startpos").unwrap();
    let typed = format!("9z9z\nundo\n{0}\nundo\n{0}\n{1}\nquit\n", line[0].to_uppercase(), line[2]);
    let (status, shown, notes) = run(&fixture(""), "shogi play shogi-1.table", typed.as_bytes());
    assert!(status == 0 && notes.contains("no move to take back"));
    assert_eq!(
        (&shown[1]["error"]["kind"], &shown[2]["reply"]),
        (&json!("input"), &json!(line[1]))
    );
    assert_eq!(
        (&shown[3], &shown[4], &shown[5]["winner"]),
        (&shown[0], &shown[2], &json!("table"))
    );
}
