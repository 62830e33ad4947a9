//! A variant in which perpetual check loses, through each command.

use hissho::shogi::{self, Outcome, Table, Variant};
use hissho::{Checkpoint, Job, verify};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command_line::run;
use crate::job_on;
use crate::stored_files::fixture;

const RULES: &str = "start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0\nperpetual_check = 'loses'";
/// Only the rule decides this, and two moves win.
const WON: &str = "3/K2/Ssk_b_-";
/// Sente can avoid mate only by checking for ever.
const LOST: &str = "1k1/3/KSs_b_-";

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(fixture("shogi-2.table"), folder.path().join("table")).unwrap();
    std::fs::write(folder.path().join("rules.toml"), RULES).unwrap();
    folder
}

#[track_caller]
fn answer(folder: &TempDir, line: &str) -> Value {
    let (status, mut results, notes) = run(folder.path(), line, b"");
    assert_eq!(status, 0, "{line}: {results:?} {notes}");
    results.remove(0)
}

#[test]
fn the_stored_table_is_valid_and_is_made_again_on_any_threads_and_from_a_checkpoint() {
    let stored = fixture("shogi-2.table");
    assert!(verify(&stored, &Job::default()).unwrap().claim.contains("perpetual check decides 67"));

    let folder = tempfile::tempdir().unwrap();
    let variant = Variant::parse(RULES).unwrap();
    let checkpoint = Checkpoint::new(folder.path().join("checkpoint"));
    for job in [job_on(1), job_on(3)] {
        let solution = shogi::solve_resumably(&variant, &checkpoint, &job).unwrap();
        solution.save(folder.path().join("table"), &job).unwrap();
        let made = std::fs::read(folder.path().join("table")).unwrap();
        assert!(made == std::fs::read(&stored).unwrap());
    }
}

#[test]
fn the_checker_confirms_the_solver_under_other_rules_too() {
    let job = job_on(2);
    let file = tempfile::NamedTempFile::new().unwrap();
    for rules in [
        "start = 'k2/3/2K b BS 1'\npromotion_ranks = 0\nturning = 'capture'",
        "start = 'k2/3/2K b GPS 1'\npromotion_ranks = 1",
        "start = '1gk/3/3/KR1 b - 1'\npromotion_ranks = 0\ndrops = false",
        "start = '1sk/3/3/KS1 b - 1'\npromotion_ranks = 0\nwin = 'capture'\ntry_rule = true",
    ] {
        let variant = Variant::parse(&format!("{rules}\nperpetual_check = 'loses'")).unwrap();
        shogi::solve(&variant, &job).unwrap().save(&file, &job).unwrap();
        let claim = verify(&file, &job).unwrap().claim;
        assert!(claim.contains("check decides") && !claim.contains("decides 0"), "{claim}");
    }
}

#[test]
fn what_the_rule_decides_has_a_result_and_no_distance() {
    let folder = folder();
    let counts = json!({"positions": 2838, "wins": 1434, "losses": 1043, "draws": 361});
    let decided = json!({"positions": 67, "wins": 34, "losses": 33, "draws": 0});
    let best = answer(&folder, &format!("shogi probe table {WON}"))["moves"][0]["move"].clone();
    for (line, expected) in [
        ("shogi solve rules.toml".to_owned(), counts.clone()),
        ("shogi stats table".to_owned(), counts),
        ("shogi stats table".to_owned(), json!({"perpetual_check": decided, "longest": 17})),
        (
            format!("shogi probe table {WON} --line"),
            json!({"result": "win", "plies": null, "best_line": []}),
        ),
        (format!("shogi probe table {LOST}"), json!({"result": "loss", "plies": null})),
        (
            format!("shogi search rules.toml {WON}"),
            json!({"result": "win", "plies_at_most": null, "move": best}),
        ),
        (
            format!("shogi search rules.toml {LOST}"),
            json!({"result": "loss", "plies_at_most": null, "move": null}),
        ),
    ] {
        let found = answer(&folder, &line);
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(found.get(field), Some(value), "{line}: {field}");
        }
    }
    let reachable = &answer(&folder, "shogi stats table --reachable")["reachable"];
    assert_eq!(
        reachable["mirror_images_apart"],
        json!({"positions": 2670, "wins": 1316, "losses": 1007, "draws": 347})
    );
    let (status, ..) = run(folder.path(), &format!("shogi search rules.toml {WON} --proof p"), b"");
    assert!(status == 3 && !folder.path().join("p").exists());
}

#[test]
fn a_search_without_a_table_shows_a_draw_and_does_not_call_a_loss_one() {
    // Play is on one file. The `Z`s can never move, and are too many for a table.
    let rules = "start = 'yZZ/XZZ/1ZZ/KZZ/kZZ/1ZZ/yZZ w - 1'
        promotion_ranks = 0
        turning = 'capture'
        drops = false
        perpetual_check = 'loses'
        pieces.K = { royal = true, steps = [[0, 2], [0, -2]] }
        pieces.X.steps = [[0, 3], [0, -3], [0, 4], [0, -4]]
        pieces.Y = { slides = [[0, 1], [0, -1]], promoted.steps = [[0, 6]] }
        pieces.Z.steps = [[0, 1], [0, -1]]";
    let folder = folder();
    std::fs::write(folder.path().join("wide.toml"), rules).unwrap();
    for (sfen, expected) in [
        ("startpos", "neither side can force a win"),
        ("1ZZ/KZZ/1ZZ/XZZ/kZZ/yZZ/yZZ_b_-", "no mate can be forced"),
    ] {
        let (status, results, _) =
            run(folder.path(), &format!("shogi search wide.toml {sfen}"), b"");
        let message = results[0]["error"]["message"].as_str().unwrap();
        assert!(status == 3 && message.starts_with(expected), "{message}");
    }
}

#[test]
fn the_parts_of_a_check_count_what_the_rule_decides() {
    let folder = folder();
    answer(&folder, "verify table --part 1/2 -o 1");
    answer(&folder, "verify table --part 2/2 -o 2 --plain");
    answer(&folder, "verify table --sample 200");
    let claim = answer(&folder, "verify table --receipts 1 2")["claim"].to_string();
    assert!(claim.contains("perpetual check decides 67"), "{claim}");
}

#[test]
fn a_forged_header_is_refused() {
    const TITLE: usize = "# hissho table 2\n".len();
    let stored = std::fs::read(fixture("shogi-2.table")).unwrap();
    let length = u32::from_le_bytes(*stored[TITLE..].first_chunk().unwrap()) as usize;
    let (header, blocks) = stored[TITLE + 8..].split_at(length);
    let header = str::from_utf8(header).unwrap();
    let folder = folder();
    for (version, old, new, reason) in [
        (1, "", "", "not of the version"),
        (1, "standings", "unknown", "does not fit its rules"),
        (2, "perpetual_check = \"loses\"\n", "", "does not fit its rules"),
        (2, "perpetual_wins = 34", "perpetual_wins = 35", "counts that it states"),
        (2, "[\"win\", 1, 0]", "[\"win\", 2, 0]", "after each move"),
        (2, "[\"draw\", 1, 0]", "[\"draw\", 0, 0]", "after each move"),
        (2, "[\"loss\", 0, 0]", "[\"draw\", 1, 0]", "after each move"),
        (2, "standings = [[\"draw\", 0, 0], ", "standings = [", ""),
    ] {
        assert!(header.contains(old), "{old}");
        let header = header.replace(old, new);
        let title = format!("# hissho table {version}\n");
        let entry = [header.len() as u32, crc32fast::hash(header.as_bytes())].map(u32::to_le_bytes);
        let forged = [title.as_bytes(), entry.as_flattened(), header.as_bytes(), blocks].concat();
        std::fs::write(folder.path().join("forged"), forged).unwrap();
        for line in ["verify forged", "verify forged --plain"] {
            let (status, results, _) = run(folder.path(), line, b"");
            let message = results[0]["error"]["message"].to_string();
            assert!(status == 1 && message.contains(reason), "{old}: {message}");
        }
    }
}

#[test]
fn the_table_wins_a_game_when_its_opponent_has_checked_through_four_repetitions() {
    let table = Table::open(fixture("shogi-2.table"), &Job::default()).unwrap();
    let mut game = vec![table.variant().position(LOST).unwrap()];
    let mut typed = String::new();
    while table.variant().perpetual_checker(&game).is_none() {
        assert!(game.len() < 100);
        let probe = table.look_up(&game[game.len() - 1]).unwrap();
        if probe.outcome == Outcome::Loss(Outcome::ENDLESS) {
            typed += &format!("{}\n", probe.moves[0].usi);
        }
        game.push(probe.position().parse_move(&probe.moves[0].usi).unwrap().after().clone());
    }
    typed += "1a1b\nundo\n";
    let (_, shown, _) = run(folder().path(), &format!("shogi play table {LOST}"), typed.as_bytes());
    let [playing @ .., ended, refused, undone] = &shown[..] else { panic!("{shown:?}") };
    assert!(playing.iter().chain([undone]).all(|turn| turn["winner"].is_null()));
    assert_eq!(ended["winner"], "table");
    assert!(refused["error"]["message"].to_string().contains("the game is over"));
}
