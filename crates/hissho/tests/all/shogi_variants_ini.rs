//! Sections of Fairy-Stockfish's variants.ini as variants.

use std::collections::BTreeSet;
use std::process::Command;

use hissho::Job;
use hissho::shogi::{Position, Variant};

fn moves_of(position: &Position) -> BTreeSet<String> {
    position.moves().iter().map(ToString::to_string).collect()
}

#[test]
fn a_parent_has_the_moves_and_characters_of_the_built_in_variant() {
    let names = ["minishogi", "dobutsu", "gorogoro", "judkins", "micro"].map(|name| (name, name));
    for (parent, name) in names.into_iter().chain([("kyotoshogi", "kyoto")]) {
        let inherited = Variant::parse(&format!("[same:{parent}]")).unwrap();
        let built_in = Variant::load(name).unwrap();
        assert_eq!(inherited.pieces(), built_in.pieces(), "{name}");
        assert_eq!(inherited.notes().len(), usize::from(name == "minishogi"), "{name}");
        assert_eq!(inherited.to_string().contains("perpetual_check"), name != "dobutsu", "{name}");
        for stride in [3_usize, 7, 13] {
            let mut position = built_in.start();
            for ply in 0..80 {
                let moves = position.moves();
                let Some(choice) = (ply * stride + 2).checked_rem(moves.len()) else { break };
                let same = inherited.position(&position.to_string()).unwrap();
                assert_eq!(moves_of(&same), moves_of(&position), "{name} {position}");
                position = moves[choice].after().clone();
            }
        }
    }
}

#[test]
fn betza_notation_gives_steps_and_slides() {
    let cases = [
        ("fsW", "2d 3c 4d"),
        ("fN", "2b 4b"),
        ("fsN", "1c 5c"),
        ("rfN", "2b"),
        ("bhN", "1e 2f 4f 5e"),
        ("flFvD", "3b 3f 4c"),
        ("fWWbB", "1f 2e 3a 3b 3c 4e 5f"),
        ("lW0", "4d 5d"),
    ];
    for (betza, squares) in cases {
        let text = format!(
            "[a:minishogi]\nmaxRank = 7\npromotionRank = 7\nimmobilityIllegal = false\n\
             customPiece1 = x:{betza}\nstartFen = k4/5/5/2X2/5/5/4K w"
        );
        let moves = moves_of(&Variant::parse(&text).unwrap().start());
        let reached = Vec::from_iter(moves.iter().filter_map(|usi| usi.strip_prefix("3d")));
        assert_eq!(reached.join(" "), squares, "{betza}");
    }
}

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    let cases = [
        ("minishogi", "mustCapture = true\nwalling = x", "`mustCapture = true` or `walling = x`"),
        ("minishogi", "checking = false", "`checking = false`"),
        ("minishogi", "stalemateValue = draw", "`stalemateValue = draw`"),
        ("minishogi", "nFoldValue = win", "`nFoldValue = win`"),
        ("minishogi", "nMoveRule = 50", "`nMoveRule = 50`"),
        ("minishogi", "maxRank = 4", "`maxRank = 4`"),
        ("minishogi", "maxrank = 5", "must be written `maxRank`"),
        ("minishogi", "maxRank = '5'", "in quotes"),
        ("minishogi", "maxRank 4", "`maxRank 4`"),
        ("minishogi", "promotionRegionWhite = *4 *5", "`promotionRegionBlack = *1`"),
        ("minishogi", "pieceDemotion = true", "`pieceDemotion = true`"),
        ("minishogi", "piecePromotionOnCapture = true", "`piecePromotionOnCapture = true`"),
        ("minishogi", "pieceDrops = false", "`capturesToHand = true`"),
        ("minishogi", "dropPromoted = yes", "`true` or `false`"),
        ("minishogi", "dropNoDoubled = s", "leave its file"),
        ("minishogi", "pawn = p", "`pawn`"),
        ("minishogi", "customPiece1 = r:R2", "limited in length"),
        ("minishogi", "customPiece1 = r:mRcpR", "`customPiece1`"),
        ("minishogi", "king = k:Q", "does not slide"),
        ("minishogi", "silver = -", "letter `S`"),
        ("minishogi", "lance = l\npromotedPieceType = s:l", "`immobilityIllegal = true`"),
        ("minishogi", "promotedPieceType = g:s", "promote twice"),
        ("minishogi", "wazir = g", "`gold`, which has no letter"),
        ("minishogi", "flagRegionWhite = c3", "`flagRegionWhite = c3`"),
        ("dobutsu", "flagPieceSafe = false", "`flagPieceSafe = false`"),
        ("dobutsu", "extinctionPieceTypes = lg", "`extinctionPieceTypes = lg`"),
        ("dobutsu", "immobilityIllegal = true", "`immobilityIllegal = true`"),
        ("chess", "", "inherits from `chess`"),
        ("a", "", "inherits from itself"),
        ("minishogi", "[b:a]", "sections a, b"),
    ];
    for (parent, lines, reason) in cases {
        let error = Variant::parse(&format!("[a:{parent}]\n{lines}")).unwrap_err().to_string();
        assert!(error.contains(reason), "{lines}: {error}");
    }
}

#[test]
fn a_path_names_a_section_and_other_sections_do_not_matter() {
    let folder = tempfile::tempdir().unwrap();
    let text = "; Two games.\r\n[odd:chess]\r\nblastOnCapture = true\r\n[small:minishogi] # 3x3\r\nmaxRank = 3\r\n\
                maxFile = c\r\npromotionRank = 3\r\nstartFen = 1sk/3/KS1[-] w 0 1\r\n[child:small]\r\npromotedPieceType = s:-";
    let path = folder.path().join("variants.ini");
    std::fs::write(&path, text).unwrap();
    let child = Variant::load(folder.path().join("variants.ini:child")).unwrap();
    let same = Variant::parse("start = '1sk/3/KS1 b -'\npromotion_ranks = 0").unwrap();
    let count = |variant: &Variant| variant.perft("startpos", 6, &Job::default()).unwrap();
    assert_eq!(count(&child), count(&same));
    assert_ne!(count(&child), count(&Variant::parse_section(text, "small").unwrap()));

    let run = |line: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hissho"));
        let output = command.args(line.split(' ')).current_dir(&folder).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    for (line, status, words) in [
        ("shogi perft variants.ini:small 1", 0, "note: the inherited rule `nFoldValue = loss`"),
        ("shogi perft variants.ini:smal 1", 2, "did you mean `small`"),
        ("shogi solve variants.ini:small -o variants.ini", 2, "both an input and an output"),
    ] {
        let (code, errors) = run(line);
        assert!(code == Some(status) && errors.contains(words), "{line}: {errors}");
    }
}
