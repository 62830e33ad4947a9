//! `verify` refuses files that are cut short, corrupted, or well-formed and wrong in one entry.
//! The forgeries follow `docs/formats.md` and `docs/table-format.md`, and use none of Hissho's own writers.

use hissho::{ErrorKind, Job, Statement, verify};

use crate::stored_files::{FIXTURES, fixture};

pub fn verdict(bytes: &[u8]) -> hissho::Result<hissho::Verified> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    verify(&file, &Job::default())
}

#[track_caller]
pub fn refusal(bytes: &[u8]) -> String {
    let error = verdict(bytes).expect_err("the file must be refused");
    assert_eq!(error.kind(), ErrorKind::Invalid, "{error}");
    error.to_string()
}

fn bytes_of(name: &str) -> Vec<u8> {
    std::fs::read(fixture(name)).unwrap()
}

#[test]
fn a_statement_has_the_figures_of_its_claim() {
    for name in FIXTURES {
        let verified = verify(fixture(name), &Job::default()).unwrap();
        let phrases = match verified.statement {
            Statement::ShogiTable { start, positions, .. } => {
                vec![format!("all {positions} positions"), format!("starts from {start}")]
            }
            Statement::PuyoPlayer { game, height, .. } => vec![
                format!(
                    "width {} {} colours lookahead {}",
                    game.width, game.colors, game.lookahead
                ),
                format!("at most {height} high"),
            ],
            Statement::PuyoAdversary { game, .. } => vec![
                format!(
                    "width {} {} colours lookahead {}",
                    game.width, game.colors, game.lookahead
                ),
                "the player loses".to_owned(),
            ],
            Statement::PuyoCycle { width, pairs, height, .. } => vec![
                format!("width {width} and the pairs {} dealt", pairs.replace(',', "")),
                format!("at most {height} high"),
            ],
            Statement::Strategy { secrets, total, worst, .. } => vec![
                format!("all {secrets} secrets are found with {total} guesses"),
                format!("more than {worst}"),
            ],
            other => panic!("{name} gives {other:?}"),
        };
        let claim = verified.claim.replace(',', "");
        for phrase in phrases {
            assert!(claim.contains(&phrase), "{name}: `{claim}` lacks `{phrase}`");
        }
    }
}

#[test]
fn files_that_are_cut_short_or_corrupted() {
    for bytes in FIXTURES.map(bytes_of) {
        let title = bytes.iter().position(|&byte| byte == b'\n').unwrap();
        for place in
            (title + 1..bytes.len() - 1).step_by(bytes.len() / 97 + 1).chain([bytes.len() - 2])
        {
            refusal(&bytes[..place]);
            let mut corrupted = bytes.clone();
            corrupted[place] ^= 0x01;
            refusal(&corrupted);
        }
    }
}

/// The lines of a text proof, without its checksum.
pub fn lines_of(name: &str) -> Vec<String> {
    let text = String::from_utf8(bytes_of(name)).unwrap();
    text.lines().filter(|line| !line.starts_with("# crc32")).map(String::from).collect()
}

pub fn sealed(lines: &[String]) -> Vec<u8> {
    let plain: String = lines
        .iter()
        .map(|line| line.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ") + "\n")
        .collect();
    format!("{}\n# crc32: {:08x}\n", lines.join("\n"), crc32fast::hash(plain.as_bytes()))
        .into_bytes()
}

pub fn with_line(name: &str, old: &str, new: &str) -> Vec<u8> {
    let mut lines = lines_of(name);
    *lines
        .iter_mut()
        .find(|line| *line == old)
        .unwrap_or_else(|| panic!("{name} has no line `{old}`")) = new.to_owned();
    sealed(&lines)
}

#[test]
fn a_proof_that_lacks_any_one_row() {
    for name in ["player-1.proof", "adversary-1.proof", "strategy-1.txt"] {
        let lines = lines_of(name);
        assert!(verdict(&sealed(&lines)).is_ok());
        for missing in (0..lines.len())
            .filter(|&line| !lines[line].starts_with('#'))
            .step_by(lines.len() / 40 + 1)
        {
            let reason = refusal(&sealed(&[&lines[..missing], &lines[missing + 1..]].concat()));
            assert!(
                ["missing", "leave", "secrets, but the game has"]
                    .iter()
                    .any(|sign| reason.contains(sign)),
                "{reason}"
            );
        }
    }
}

#[test]
fn a_proof_that_claims_too_much() {
    let cases = [
        ("player-1.proof", "# height: 3", "# height: 2", "higher than 2"),
        ("player-1.proof", "# colors: 2", "# colors: 3", "does not answer every pair"),
        ("adversary-1.proof", "# colors: 5", "# colors: 4", "malformed"),
        ("adversary-1.proof", "# limits: 22", "# limits: 44", "not admissible"),
        ("adversary-1.proof", "# thresholds: 4", "# thresholds: 5", "not admissible"),
        ("strategy-1.txt", "# total: 73", "# total: 72", "add up to 73"),
        ("strategy-1.txt", "# worst: 4", "# worst: 3", "worst case is 4"),
        ("strategy-1.txt", "# optimal: total", "# max-guesses: 3", "more than its rules allow"),
        ("strategy-1.txt", "# optimal: total", "# first-guess: 333", "lead to 333"),
    ];
    for (name, old, new, reason) in cases {
        let refused = refusal(&with_line(name, old, new));
        assert!(refused.contains(reason), "{new}: {refused}");
    }
}

#[test]
fn a_proof_of_who_wins_a_partizan_game() {
    let verified = verify(fixture("cgt-1.proof"), &Job::default()).unwrap();
    assert!(verified.complete);
    let statement = serde_json::json!({
        "kind": "cgt-outcome",
        "ruleset": "domineering",
        "position": "...|...",
        "misere": false,
        "left_wins_first": true,
        "right_wins_first": true,
        "outcome": "N",
    });
    assert_eq!(serde_json::to_value(verified.statement).unwrap(), statement);

    let refused =
        refusal(&with_line("cgt-1.proof", "second +.#.|.#. = 1 1", "second +.#.|.#. = 1"));
    assert!(refused.contains("line 8: ") && refused.contains("does not equal"), "{refused}");
}

#[test]
fn a_proof_with_one_wrong_move() {
    let changed = |name: &str, pick: &dyn Fn(&str) -> bool, change: &dyn Fn(&str) -> String| {
        let row =
            lines_of(name).into_iter().find(|line| !line.starts_with('#') && pick(line)).unwrap();
        refusal(&with_line(name, &row, &change(&row)))
    };
    let last_word = |row: &str, word: &str| format!("{} {word}", row.rsplit_once(' ').unwrap().0);
    // Stacking a mixed pair on a full left column.
    let is_full = |row: &str| {
        row.matches('|').count() == 2 && row.starts_with(['A', 'B']) && row.contains(" AB ")
    };
    assert!(
        changed("player-1.proof", &is_full, &|row| last_word(row, "0,0,0")).contains("is dealt")
    );
    // Dealing the falling pair again lets the player stack three of a colour.
    let deal_again = |row: &str| last_word(row, row.split(' ').nth(2).unwrap());
    assert!(
        changed("adversary-1.proof", &|row| row.starts_with("A2"), &deal_again)
            .contains("the player can")
    );
    // Skipping to the secret uses what the player has not been told.
    let skip = |row: &str| row.split(' ').step_by(3).collect::<Vec<_>>().join(" ");
    assert!(
        changed("strategy-1.txt", &|row| row.split(' ').count() == 4, &skip)
            .contains("the same answers lead to")
    );
}

#[test]
fn a_strategy_that_is_not_consistent_as_it_claims() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let game = hissho::mastermind::Game::new(2, 6).unwrap();
    hissho::mastermind::solve(&game, &Default::default(), &Job::default())
        .unwrap()
        .save(&file)
        .unwrap();
    let forged =
        with_line(file.path().to_str().unwrap(), "# consistent: false", "# consistent: true");
    assert!(refusal(&forged).contains("cannot be the secret"));
}

/// The header and the codes of a table with one block.
fn unpacked(table: &[u8]) -> (String, Vec<u8>) {
    let length = u32::from_le_bytes(table[17..21].try_into().unwrap()) as usize;
    let (header, frame) = table[25..table.len() - 12].split_at(length);
    (String::from_utf8(header.to_vec()).unwrap(), zstd::decode_all(frame).unwrap())
}

fn packed(header: &str, codes: &[u8]) -> Vec<u8> {
    let entry = |bytes: &[u8]| {
        [(bytes.len() as u32).to_le_bytes(), crc32fast::hash(bytes).to_le_bytes()].concat()
    };
    let frame = zstd::encode_all(codes, 1).unwrap();
    let directory = entry(&frame);
    [
        b"# hissho table 1\n",
        &entry(header.as_bytes())[..],
        header.as_bytes(),
        &frame,
        &directory,
        &crc32fast::hash(&directory).to_le_bytes(),
    ]
    .concat()
}

#[test]
fn a_table_with_one_wrong_entry() {
    let (header, codes) = unpacked(&bytes_of("shogi-1.table"));
    assert!(verdict(&packed(&header, &codes)).is_ok());
    for place in (0..codes.len()).step_by(23) {
        // A draw for a result or the reverse, the other winner, and the right winner too slowly.
        for wrong in [u8::from(codes[place] == 0), codes[place] + 1, codes[place] + 2] {
            let mut forged = codes.clone();
            forged[place] = wrong;
            let reason = refusal(&packed(&header, &forged));
            assert!(reason.contains("its own values after each move give"), "{reason}");
        }
    }
}

#[test]
fn a_sample_finds_a_wrong_entry_and_claims_no_proof() {
    let (header, mut codes) = unpacked(&bytes_of("shogi-1.table"));
    let file = tempfile::NamedTempFile::new().unwrap();
    let sample = |codes: &[u8], count| {
        std::fs::write(&file, packed(&header, codes)).unwrap();
        hissho::verify_sample(&file, count, 0, &Job::default())
    };
    let sound = sample(&codes, 500).unwrap();
    assert!(
        sound.claim.starts_with("500 positions")
            && sound.trusted[0].contains("every other position")
    );
    codes[700] += 2;
    assert_eq!(sample(&codes, 20_000).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(
        hissho::verify_sample(fixture("player-1.proof"), 5, 0, &Job::default()).unwrap_err().kind(),
        ErrorKind::Input
    );
}

#[test]
fn a_table_with_a_wrong_header_or_too_few_entries() {
    let (header, codes) = unpacked(&bytes_of("shogi-1.table"));
    assert!(
        refusal(&packed(&header.replace("draws = 428", "draws = 429"), &codes)).contains("counts")
    );
    assert!(
        refusal(&packed(&header.replace("drops = true", "drops = false"), &codes))
            .contains("its own values")
    );
    let understated = format!("{}decided = []\ndraws = 0", header.split("decided").next().unwrap());
    assert!(refusal(&packed(&understated, &codes)).contains("a longer game than it states"));
    assert!(refusal(&packed(&header, &codes[1..])).contains("does not hold its positions"));
}

#[test]
fn statistics_are_refused_if_the_entries_differ_from_the_header() {
    let (header, codes) = unpacked(&bytes_of("shogi-1.table"));
    let stats = |header: &str, codes: &[u8]| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, packed(header, codes)).unwrap();
        hissho::shogi::Table::open(&file, &Job::default()).unwrap().stats(&Job::default())
    };
    assert_eq!(stats(&header, &codes).unwrap().draws, 428);
    let overstated = header.replace("draws = 428", "draws = 429");
    assert_eq!(stats(&overstated, &codes).unwrap_err().kind(), ErrorKind::Invalid);
    for wrong in [codes[700] + 2, u8::MAX] {
        let mut forged = codes.clone();
        forged[700] = wrong;
        assert_eq!(stats(&header, &forged).unwrap_err().kind(), ErrorKind::Invalid);
    }
}

#[test]
fn a_table_for_rules_that_are_not_built_in_shows_them() {
    let rules = verdict(&bytes_of("shogi-1.table")).unwrap().rules.unwrap();
    assert!(rules.contains("[pieces.S]") && hissho::shogi::Variant::parse(&rules).is_ok());
}

#[test]
fn a_strategy_may_have_a_sigma_for_a_colour() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let game = hissho::mastermind::Game::new(2, 3).unwrap();
    let solved = hissho::mastermind::solve(
        &game.with_letters("ΑΟΣ").unwrap(),
        &Default::default(),
        &Job::default(),
    );
    solved.unwrap().save(&file).unwrap();
    assert!(verify(&file, &Job::default()).unwrap().claim.contains("all 9 secrets"));
}

#[test]
fn an_endless_row_stops_at_the_memory_limit() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut limits = hissho::Limits::default();
    let mut lines = lines_of("strategy-1.txt");
    lines.retain(|line| line.starts_with('#'));
    lines.push("111 ".repeat(100_000) + "222");
    std::fs::write(&file, sealed(&lines)).unwrap();
    limits.memory = Some(32 << 20);
    assert_eq!(verify(&file, &Job::new(limits)).unwrap_err().kind(), ErrorKind::Memory);
}

#[test]
fn files_of_no_known_kind_are_bad_input() {
    let later = with_line("strategy-1.txt", "# hissho strategy 1", "# hissho strategy 3");
    for bytes in [&b""[..], b"bumpy\n", b"\x00\x01\xff", b"# hissho table 3\n", &later] {
        assert_eq!(verdict(bytes).unwrap_err().kind(), ErrorKind::Input);
    }
}

#[test]
fn a_loop_that_is_not_one() {
    let name = "cycle-1.proof";
    assert!(verdict(&bytes_of(name)).unwrap().claim.contains("at most 4 high"));
    for (old, new, reason) in [
        ("# height: 4", "# height: 3", "higher than 3"),
        ("# lead-in: 0", "# lead-in: 1", "whole number of periods"),
        ("# lead-in: 0", "# lead-in: 3", "bring the board back"),
        ("# lead-in: 0", "# lead-in: 6", "whole number of periods"),
        ("# pairs: AB,AC,BC", "# pairs: AB,BC,AC", "not due"),
        ("# width: 2", "# width: 1", "malformed"),
    ] {
        assert!(refusal(&with_line(name, old, new)).contains(reason), "{new}");
    }
}
