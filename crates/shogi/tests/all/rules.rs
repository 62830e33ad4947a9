//! Variant files, SFEN and legal moves.

use hissho_job::Job;
use hissho_shogi::{BUILT_IN, Position, Rules, perft};

use crate::rules;

fn moves(rules: &Rules, sfen: &str) -> Vec<String> {
    Position::parse(rules, sfen)
        .unwrap()
        .moves(rules)
        .iter()
        .map(|(played, _)| played.usi(rules))
        .collect()
}

/// The counts are Fairy-Stockfish's.
#[test]
fn perft_counts() {
    let cases = [
        ("4x4", "startpos", 6, 159_503),
        ("4x4", "k3/4/4/3K b GSgs 1", 5, 1_998_634),
        ("5x5-kgs", "startpos", 6, 545_537),
        ("minishogi", "startpos", 4, 35_401),
        ("micro", "startpos", 4, 7_256),
        ("kyoto", "startpos", 4, 18_268),
        ("gorogoro", "startpos", 4, 67_517),
        ("judkins", "startpos", 4, 118_345),
        ("start = '1pk/3/3/KP1 b - 1'\npromotion_ranks = 1", "startpos", 6, 598),
        ("start = '1rk/3/3/KR1 b - 1'\npromotion_ranks = 1", "startpos", 6, 19_642),
    ];
    for (variant, sfen, depth, nodes) in cases {
        let rules = rules(variant);
        assert_eq!(
            perft(&rules, &Position::parse(&rules, sfen).unwrap(), depth, &Job::default()),
            Ok(nodes),
            "{variant}"
        );
    }
}

#[test]
fn pawns_may_not_mate_by_a_drop_double_up_or_get_stuck() {
    let rules = rules("minishogi");
    let drops = |sfen: &str| {
        moves(&rules, sfen)
            .into_iter()
            .filter(|played| played.starts_with("P*"))
            .collect::<Vec<_>>()
    };
    assert!(drops("k4/2G2/K4/5/5 b P").iter().all(|drop| drop != "P*5b" && !drop.ends_with('a')));
    assert!(drops("k4/5/K4/5/5 b P").contains(&"P*5b".to_owned()));
    assert!(drops("k4/5/K4/4P/5 b P").iter().all(|drop| !drop.starts_with("P*1")));
    assert!(
        moves(&rules, "k4/4P/K4/5/5 b -")
            .iter()
            .filter(|played| played.starts_with("1b"))
            .eq(["1b1a+"])
    );
}

#[test]
fn taking_the_king_is_always_legal() {
    let cases = [
        ("the pawn is then stuck", "1k1/1P1/3/1K1", "", "2b2a"),
        ("the knight is then stuck", "3/k2/3/1NK", "", "2d3b"),
        (
            "the pawn is then doubled",
            "3/k2/1P1/P1K",
            "pieces.P.steps = [[-1, 1], [0, 1]]\npieces.P.pawn = true",
            "2c3b",
        ),
    ];
    for (name, board, pieces, capture) in cases {
        let text =
            format!("start = '{board} b - 1'\npromotion_ranks = 0\nwin = 'capture'\n{pieces}");
        assert!(moves(&rules(&text), "startpos").contains(&capture.to_owned()), "{name}");
    }
}

#[test]
fn pieces_turn_over_and_are_dropped_as_the_variant_says() {
    let strict = |keys: &str| format!("start = 'k2/3/3/2K b 2P 1'\npromotion_ranks = 0\n{keys}");
    let turning = strict("turning = 'move'");
    let either_face = strict("drop_either_face = true");
    // The variant, a position, how the moves in question start, and those moves.
    let cases = [
        ("micro", "k3/4/4/1p2/1+L1K b -", "3e", "3e2d 3e3d- 3e4d"),
        ("micro", "k3/4/1p2/1P2/3K b -", "3d", "3d3c+"),
        ("kyoto", "k4/4P/5/5/4K b -", "1b", "1b1a+"),
        ("anpanman", "k2/3/3/1K1/3 b -", "2d", "2d1c 2d1d 2d2c 2d3c 2d3d"),
        // A pawn may be neither stuck nor doubled, however it comes to be one.
        (&turning, "k2/2+P/1P1/2K b -", "1b", "1b1c-"),
        (&either_face, "k2/3/1P1/2K b P", "P*2", ""),
        (&either_face, "k2/3/1P1/2K b P", "+P*2", "+P*2a +P*2b +P*2d"),
    ];
    for (variant, sfen, prefix, expected) in cases {
        let mut found = moves(&rules(variant), sfen);
        found.retain(|played| played.starts_with(prefix));
        found.sort();
        assert_eq!(found.join(" "), expected, "{sfen}");
    }
}

#[test]
fn only_an_unpromoted_pawn_may_not_mate_by_a_drop() {
    let rules = rules("start = 'k2/2G/K2/3 b P 1'\npromotion_ranks = 0\ndrop_either_face = true");
    let drops = moves(&rules, "startpos");
    assert!(drops.contains(&"+P*3b".to_owned()) && !drops.contains(&"P*3b".to_owned()));
    assert!(moves(&rules, "startpos moves +P*3b").is_empty());
}

#[test]
fn a_face_with_a_name_of_its_own_has_that_pieces_kanji() {
    let rules = rules("kyoto");
    assert!(rules.start().diagram(&rules, true).contains(" と 銀 玉 金 歩"));
}

#[test]
fn keys_at_their_defaults_leave_the_spelled_out_rules_as_they_are() {
    let plain = "start = '1sk/3/KS1 b - 1'\npromotion_ranks = 1\n";
    let stated =
        format!("{plain}turning = 'zone'\ndrop_either_face = false\nperpetual_check = 'draws'");
    assert_eq!(rules(&stated).spelled_out(), rules(plain).spelled_out());
    assert!(!rules(plain).spelled_out().contains("turning"));
}

#[test]
fn hands_are_written_in_usi_order_but_stored_rules_keep_theirs() {
    let rules = rules(
        "start = 'k4/5/5/5/4K b 2PLNSGBRXpr'\npromotion_ranks = 1\npieces.X.steps = [[0, 1]]",
    );
    assert_eq!(rules.start().sfen(&rules), "k4/5/5/5/4K b RBGSNL2PXrp 1");
    assert!(rules.spelled_out().contains("k4/5/5/5/4K b BGLN2PRSXpr 1"));
}

#[test]
fn spelled_out_rules_are_a_variant_file_for_the_same_game() {
    for (name, _) in BUILT_IN {
        let original = rules(name);
        assert_eq!(rules(original.spelled_out()).spelled_out(), original.spelled_out());
    }
}

#[test]
fn a_position_may_be_written_in_many_ways() {
    let rules = rules("4x4");
    let typed = [
        "K1k1/S3/S3/4 w 2g 1",
        " position  SFEN K1k1/S3/S3/4 W gg 17",
        "K1k1|S3|S3|1111_w_2g",
        "K1k1\r\nS3\r\nS...\r\n4\r\nw 2g",
        "Ｋ1ｋ1/S3/S3/4\u{3000}w\t2g",
        "K1k1\rS3\rS3\r4\rw 2g\r",
    ];
    for text in typed {
        assert_eq!(
            Position::parse(&rules, text).map(|position| position.sfen(&rules)),
            Ok(typed[0].to_owned()),
            "{text}"
        );
    }
    assert_eq!(
        Position::parse(&rules, "startpos moves 4d4c 1A1b").unwrap().sfen(&rules),
        "1sg1/3k/K3/1GS1 b - 1"
    );
}

#[test]
fn faults_in_a_position_are_named() {
    let cases = [
        ("Ks2/3k/1S1g b - 1", "has 3 ranks"),
        ("Ks3/3k/1S1g/g3 b - 1", "rank 1 has 5 squares"),
        ("Ks2/3k/1S1g/g3 b G 1", "3 golds"),
        ("Ks2/3k/1S1g/4 b - 1", "1 gold,"),
        ("1s2/3k/1S1g/g3 b - 1", "Sente must have exactly one king"),
        ("k3/G3/4/3K b Sgs 1", "Gote is in check"),
        ("K+s2/3k/1S1g/g3 b - 1", "silver cannot promote"),
        ("Kq2/3k/1S1g/g3 b - 1", "`q` is no piece"),
        ("Ks2/3k/1S1g/g3 b 999g", "the hands are"),
        ("Ks2/3k/1S1g/g3", "an SFEN is"),
        ("K2k/S3/4/S3 b 2g 1 moves 4d4c 1A2a 4a3a", "`4a3a` is not a legal move"),
    ];
    let rules = rules("4x4");
    for (sfen, reason) in cases {
        let error = Position::parse(&rules, sfen)
            .and_then(|position| position.require_all_pieces(&rules))
            .unwrap_err();
        assert!(error.message.contains(reason), "{sfen}: {error}");
    }
}

#[test]
fn faults_in_a_variant_file_are_named() {
    let cases = [
        ("1gk/3/KG1", "", "missing key `promotion_ranks`"),
        ("1gk/3/KG1", "promotion_ranks = 0\ndrop = true", "unknown key `drop`"),
        ("1gk/3/KG1", "promotion_ranks = 0\n[pieces.G]\ndrops = true", "goes above the pieces"),
        ("1gk/3/KG1", "promotion_ranks = 0\n[pieces.G]\nstep = []", "unknown key `step`"),
        ("1gk/3/KG1", "promotion_ranks = 0\n[pieces.Wolf]", "one capital letter"),
        ("1gk/3/KG1", "promotion_ranks = 0\nwin = 'checkmate'", "unknown choice `checkmate`"),
        ("1gk/3/KG1", "promotion_ranks = 0\npieces.G.steps = [0, 1]", "as in [[0, 1]"),
        ("1gk/3/KG1", "promotion_ranks = 0\npieces.G.promoted = 'G'", "`promoted.steps`"),
        ("1gk/3/KG1", "promotion_ranks = 4", "the board has 3 ranks"),
        ("1xk/3/KX1", "promotion_ranks = 0", "piece `X` is not a standard piece"),
        ("1g1/3/1G1", "promotion_ranks = 0", "one kind of king"),
        ("1gk/3/KG1", "promotion_ranks = 0\npieces.G.steps = [[0, 0]]", "offset"),
        ("1gk/3/KG1", "promotion_ranks = 0\npieces.S.promotes = false", "[pieces.S]"),
        ("P1k/3/K1p", "promotion_ranks = 1", "could never move"),
        ("1sk/3/KS1", "promotion_ranks = 1\nturning = 'move'", "`promotion_ranks` must be 0"),
        ("1sk/3/KS1", "promotion_ranks = 0\nturning = 'always'", "unknown choice `always`"),
        (
            "1sk/3/KS1",
            "promotion_ranks = 0\ndrops = false\ndrop_either_face = true",
            "needs `drops",
        ),
        ("1sk/3/KS1", "promotion_ranks = 0\npieces.K.steps = [[0, 1]]", "needs `royal = true`"),
        (
            "1sk/3/KS1",
            "promotion_ranks = 0\npieces.K = { royal = true, slides = [[0, 1]] }",
            "never slides",
        ),
        ("1sk/3/KS1", "promotion_ranks = 1\npieces.K.promoted.steps = [[0, 1]]", "never promotes"),
        (
            "1gk/3/KG1",
            "promotion_ranks = 0\nwin = 'capture'\npawn_drop_mate = false",
            "there is no mate",
        ),
    ];
    for (board, rest, reason) in cases {
        let error = Rules::parse(&format!("start = '{board} b - 1'\n{rest}")).unwrap_err();
        assert!(error.message.contains(reason), "{rest}: {error}");
    }
}

/// Each text that `text` becomes when one symbol is put in, or in place of another, or left out.
fn edits(text: &str) -> Vec<String> {
    let mut edits = Vec::new();
    for (place, symbol) in text.char_indices() {
        for end in [place, place + symbol.len_utf8()] {
            for new in ["", "K", "k", "G", "s", "+", "1", "2", "é", "/", " ", "w", "-"] {
                edits.push([&text[..place], new, &text[end..]].concat());
            }
        }
    }
    edits
}

#[test]
fn an_sfen_with_two_edits_is_refused_or_reads_back() {
    let rules = rules("4x4");
    let mut read = 0;
    for text in edits("K1k1/S3/S3/4 w 2g").iter().step_by(7).flat_map(|once| edits(once)) {
        match Position::parse(&rules, &text) {
            Ok(position) => {
                assert_eq!(Position::parse(&rules, &position.sfen(&rules)), Ok(position), "{text}");
                read += 1;
            }
            Err(error) => {
                let is_inside =
                    error.place.is_none_or(|place| place.text.get(place.span).is_some());
                assert!(is_inside, "{text}");
            }
        }
    }
    assert!(read > 200, "only {read} texts were positions");
}
