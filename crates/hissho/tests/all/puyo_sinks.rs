//! The player's wins with four colours, whose proofs leave out the sinks.

use hissho::operations::{Operation, PuyoMap, Workspace};
use hissho::puyo::{self, Game, Match, Options, Side, Verdict};
use hissho::{Job, verify};

use crate::stored_files::fixture;
use crate::verification::{lines_of, refusal, sealed, with_line};

/// Width 7 with four colours.
const PROOF: &str = "player-3.proof";

fn with_sinks(game: &Game, palettes: Option<&str>) -> hissho::Result<puyo::Proof> {
    let mut options = Options::default();
    options.sinks = true;
    options.palettes = palettes.map(String::from);
    puyo::attempt(game, &options, &Job::default())?.exact()
}

/// The match plays on the whole board, so it holds the lemma on sinks to real chains.
#[test]
fn proofs_with_sinks_are_valid_and_keep_real_boards_low() {
    let job = Job::default();
    let file = tempfile::NamedTempFile::new().unwrap();
    for (width, colors, lookahead, palettes, most) in [
        (7, 4, 0, None, 7),
        (7, 4, 1, Some("C,D,B,AD,AD,C,B"), 7),
        (8, 4, 2, Some("A,B,C,D,A,C,B,D"), 3),
        (12, 5, 0, None, 3),
    ] {
        let game = Game::new(width, colors).unwrap().with_lookahead(lookahead).unwrap();
        let proof = with_sinks(&game, palettes).unwrap();
        assert_eq!(proof.verdict(), Verdict::Player { height: most });
        proof.save_complete(&file, &job).unwrap();
        assert!(verify(&file, &job).unwrap().complete);

        let mut played = Match::against_file(&file, &job).unwrap();
        let mut seed = 1u32;
        let mut color = || {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            char::from(b'A' + ((seed >> 16) % colors) as u8)
        };
        for _ in 0..3000 {
            played.play(&String::from_iter([color(), color()]), &job).unwrap();
            assert!(played.field().split('|').count() <= most as usize);
        }
    }
}

#[test]
fn palettes_without_a_win_or_a_sink_prove_nothing() {
    let game = Game::new(6, 4).unwrap();
    let reason = |palettes| with_sinks(&game, palettes).unwrap_err().to_string();
    assert!(reason(Some("A,B,C,D,A,C")).contains("has failed"));
    assert!(reason(Some("AB,AB,CD,CD")).contains("no sink"));
    assert!(reason(None).contains("so few columns"));
}

#[test]
fn forged_proofs_with_sinks_are_refused() {
    assert!(verify(fixture(PROOF), &Job::default()).unwrap().claim.contains("width 7, 4 colours"));
    let sinks = "# sinks: D..CBDC";
    for (old, new, reason) in [
        (sinks, "# sinks: DA.CBDC", "line"),
        (sinks, "# sinks: D..CBDD", "spoils a sink"),
        (sinks, "# sinks: D..CBD.", "leaves the proof"),
        (sinks, "# sinks: D..CBD", "do not fit"),
        ("# height: 7", "# height: 6", "higher than 6"),
        ("# height: 7", "# height: 2", "a sink can be higher"),
        ("# height-at-least: 1", "# height-at-least: 7", "has the opening"),
        ("# hissho puyo-player 3", "# hissho puyo-player 2", "leaves the proof"),
    ] {
        let refused = refusal(&with_line(PROOF, old, new));
        assert!(refused.contains(reason), "{new}: {refused}");
    }
    let lines = lines_of(PROOF);
    for row in (0..lines.len()).filter(|&row| !lines[row].starts_with('#')).step_by(7) {
        let mut fewer = lines.clone();
        fewer.remove(row);
        refusal(&sealed(&fewer));
    }
}

/// Two sinks of one colour side by side would let groups form across them.
#[test]
fn a_sink_beside_its_own_colour_is_refused() {
    let proof = |sinks: &str| {
        let text = format!(
            "# hissho puyo-player 3\n# width: 2\n# colors: 1\n# lookahead: 0\n# doubles: true\n\
             # height: 3\n# height-at-least: 1\n# sinks: {sinks}\n.. - 0"
        );
        sealed(&text.lines().map(String::from).collect::<Vec<_>>())
    };
    assert!(crate::verification::verdict(&proof("A.")).unwrap().complete);
    assert!(refusal(&proof("AA")).contains("spoils a sink"));
}

#[test]
fn a_later_map_keeps_what_an_earlier_one_proved() {
    let job = Job::default();
    let mut workspace = Workspace::default();
    let mut request = PuyoMap::default();
    request.widths = Some(2);
    request.colors = Some(2);
    let first = request.answer(&mut workspace, &job).unwrap();
    assert_eq!(first.rows[1].cells[1].winner, Some(Side::Player));
    request.think = std::time::Duration::ZERO;
    assert_eq!(
        request.answer(&mut workspace, &job).unwrap().rows[1].cells[1].winner,
        Some(Side::Player)
    );
    assert_eq!(request.run(&job).unwrap().rows[1].cells[1].winner, None);

    // A proof that a request brings along is not verified, so it is not kept for others.
    request.widths = Some(7);
    request.colors = Some(4);
    request.proofs = vec![std::fs::read_to_string(fixture(PROOF)).unwrap()];
    assert_eq!(
        request.answer(&mut workspace, &job).unwrap().rows[6].cells[3].winner,
        Some(Side::Player)
    );
    request.proofs.clear();
    assert_eq!(request.answer(&mut workspace, &job).unwrap().rows[6].cells[3].winner, None);
}
