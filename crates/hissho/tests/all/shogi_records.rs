//! Shogi positions and games in other programs' notations, and their review.

use std::path::Path;
use std::process::Command;

use hissho::shogi::{self, Outcome, Side, Table, Variant};
use hissho::{ErrorKind, Job};

const BOARD: &str = "後手の持駒：歩
  ５ ４ ３ ２ １
+---------------+
|v飛v角v銀v金v玉|一
| ・ ・ ・ ・ ・|二
| ・ ・ 全 ・ ・|三
| ・ ・ ・ ・ ・|四
| 金 王 竜 角 ・|五
+---------------+
先手の持駒：歩
";
const RANKS: &str =
    "P1-HI-KA-GI-KI-OU\nP2 *  *  *  * -FU\nP3 * * * * *\nP4+FU *  *  *  *\nP5+OU+KI+GI+KA+HI\n";

fn read(variant: &str, text: &str) -> Result<String, String> {
    let position = Variant::load(variant).unwrap().position(text);
    position.map(|position| position.to_string()).map_err(|error| error.to_string())
}

pub fn solved(rules: &str, file: &Path) -> Table {
    let job = crate::job_on(1);
    shogi::solve(&Variant::parse(rules).unwrap(), &job).unwrap().save(file, &job).unwrap();
    Table::open(file, &job).unwrap()
}

#[test]
fn each_notation_gives_the_position_of_its_sfen() {
    let exchange = "startpos moves 1e1b 2a1b 5d5c R*3c";
    let cases = [
        ("dobutsu", "1+P1/k2/2R/BK1 w RPb 20", "1+C1/l2/2G/EL1 w GCe"),
        ("dobutsu", "startpos moves 2c2b 1a2b P*1c", "startpos moves 2c2b 1a2b C*1c"),
        ("dobutsu", "gl1/1e1/3/ELG[Cc] w 0 2", "gl1/1e1/3/ELG b Cc"),
        ("dobutsu", "Fen: gle/1C1/3/ELG[C] b - - 0 1", "gle/1C1/3/ELG w C"),
        ("dobutsu", "position fen gle/1c1/1C1/ELG[-] w 0 1 moves b2b3 c4b3 C@c2", "2c2b 1a2b C*1c"),
        ("anpanman", "hkd/3/3/3/DKH w - - 0 1", "startpos"),
        (
            "dobutsu",
            "手合割：どうぶつしょうぎ\n1 ２二ひよこ(23)\n2 同　ぞう(11)",
            "gl1/1e1/3/ELG b Cc",
        ),
        ("kyoto", "pgkst/5/5/5/TSKGP b - moves 2e3d+ 1a1b+", "p+nks1/4l/5/2N2/+LSK1P b -"),
        ("kyoto", "手合割：京都将棋\n1 ３四金成(25)\n2 １二と(11)", "p+nks1/4l/5/2N2/+LSK1P b -"),
        ("kyoto", "2k2/5/5/5/2K2 b TP moves R*1c", "2k2/5/4+P/5/2K2 w L"),
        ("minishogi", BOARD, "rbsgk/5/2+S2/5/GK+RB1 b Pp"),
        ("minishogi", &format!("{BOARD}後手番"), "rbsgk/5/2+S2/5/GK+RB1 w Pp"),
        ("minishogi", &format!("{BOARD}手数＝9 ▲３三銀成 まで"), "rbsgk/5/2+S2/5/GK+RB1 w Pp"),
        (
            "minishogi",
            &format!("{BOARD}11 ３四成銀(33)\n12 ３二歩打"),
            "rbsgk/2p2/5/2+S2/GK+RB1 b P",
        ),
        (
            "minishogi",
            "# 注\r\n開始日時：2024/05/06 10:00\r\n手合割：五々将棋　　\r\n先手：甲\r\n手数----指手---------消費時間--\r\n\
             1 １二飛(15)   ( 0:02/00:00:02)+\r\n*注: ２二\r\n2 同　金(21)\r\n3 ▲５三歩(54)\r\n4 ３三飛打\r\n\
             5 投了 ( 0:01/00:00:03)\r\nまで4手で後手の勝ち\r\n\r\n変化：2手\r\n2 同　玉(11)",
            exchange,
        ),
        ("minishogi", "1 ５三歩(54)\n2 １三歩打\n3 反則勝ち", "5d5c"),
        (
            "minishogi",
            &format!(
                "V2.2\nN+a,b\n$EVENT:c\n{RANKS}+\n+1512HI,T1\n'd\n-2112KI\n+5453FU\n-0033HI\n%TORYO"
            ),
            exchange,
        ),
        ("minishogi", "PI51HI41KA\n-", "2sgk/4p/5/P4/KGSBR w -"),
        ("minishogi", "P-11OU\nP+55OU13TO00KI\nP-00AL\n+", "4k/5/4+P/5/K4 b G2r2bg2sp"),
        ("minishogi", "P-11OU\nP+55OU52FU\n+\n+5251TO", "+P3k/5/5/5/K4 w -"),
        // These only look like the beginnings of other notations.
        ("4x4", "1g1g\n3k\n4\nK3 b Ss", "1g1g/3k/4/K3 b Ss"),
        ("minishogi", "4k\n5\nP1+PS1\n5\nK4\nb\n-", "4k/5/P1+PS1/5/K4 b -"),
    ];
    for (variant, text, sfen) in cases {
        assert_eq!(read(variant, text), Ok(read(variant, sfen).unwrap()), "{text}");
    }
}

#[test]
fn what_is_wrong_or_doubtful_is_named() {
    let cases = [
        ("rbsgk/4p/5/P4/KGSBR w 0 1", "partly an SFEN"),
        ("rbsgk/4p/5/P4/KGSBR[] b - 1", "partly an SFEN"),
        ("sfen rbsgk/4p/5/P4/KGSBR[] w 0 1", "partly an SFEN"),
        (" \n", "is empty"),
        ("手合割：角落ち", "`角落ち` is not known"),
        ("手合割：どうぶつしょうぎ", "is another game"),
        ("1 ７六歩(77)", "line 1: `7六歩(77)` is not a legal move"),
        ("1 ５三金(54)", "not a legal move"),
        ("1 ５三歩成(54)", "not a legal move"),
        ("1 ５三歩(54)\n3 １三歩(12)", "line 2: expected move 2"),
        ("1 ５三歩(54)\n2 １三歩(1 ( 0:02/00:00:02)", "line 2: expected a move"),
        (&format!("{BOARD}1 ３四全(3) ( 0:02/00:00:02)"), "line 11: expected a move"),
        ("1 投了\n2 ５三歩(54)", "after the end"),
        ("▲５三歩 △１三歩", "KI2"),
        ("先手の持駒：歩\n1 ５三歩(54)", "no board"),
        (&BOARD.replace("| ・ ・ ・ ・ ・|二\n", ""), "expected rank 2"),
        (&BOARD.replace("全", "桂"), "`桂` is no piece"),
        (&BOARD.replace("：歩\n", "：歩二十\n"), "40 pawns"),
        (&format!("{BOARD}1 ３四全(33)\n{BOARD}"), "one game"),
        ("将棋", "Shift_JIS"),
        (RANKS, "`+` or `-`"),
        (&format!("{RANKS}+\n-1213FU"), "line 7: `-1213FU` is not a legal move"),
        (&format!("{RANKS}+\n+5453TO"), "not a legal move"),
        (&format!("{RANKS}+\n/\n{RANKS}+"), "second game"),
        (&format!("{RANKS}+\n+5453FU\n%MATTA"), "no ending"),
        ("PI11KI\n+", "no `KI` on 11"),
        ("P1-HI-KA\n+", "2 squares"),
        (&"*注\n".repeat(300_000), "1 MiB"),
    ];
    for (text, reason) in cases {
        let error = read("minishogi", text).unwrap_err();
        assert!(error.contains(reason), "{text:.200}: {error}");
    }
}

#[test]
fn games_of_every_variant_read_back_from_kif() {
    let own = "start = 'vgk/3/3/KGV b 3P'\npromotion_ranks = 2\n[pieces.V]\nsteps = [[0, 1]]\n\
               promoted.steps = [[0, -1]]\n[pieces.P]\nname = 'gold'";
    let built_in = Variant::built_in().map(|name| Variant::load(name).unwrap());
    for variant in built_in.chain([Variant::parse(own).unwrap()]) {
        for stride in [5, 11, 17] {
            let mut positions = vec![variant.start()];
            let mut line = Vec::new();
            for ply in 0..60 {
                let moves = positions[ply].moves();
                let Some(choice) = (ply * stride + 1).checked_rem(moves.len()) else { break };
                line.push(moves[choice].to_string());
                positions.push(moves[choice].after().clone());
            }
            for first in (0..line.len()).step_by(13) {
                let kif = positions[first].kif(&line[first..]).unwrap();
                let end = variant.position(&kif).unwrap_or_else(|error| panic!("{kif}{error}"));
                assert_eq!(end, positions[line.len()], "{kif}");
            }
        }
    }
}

#[test]
fn a_file_is_read_in_the_encoding_of_its_format() {
    let folder = tempfile::tempdir().unwrap();
    let utf8 = "1 ５三歩(54)".as_bytes();
    let shift_jis = b"1 \x82\x54\x8e\x4f\x95\xe0(54)";
    let declaring = |label: &str, body: &[u8]| {
        [format!("#KIF version=2.0 encoding={label}\r\n").as_bytes(), body].concat()
    };
    let cases = [
        ("a.KIF", shift_jis.to_vec(), None),
        ("a.kifu", utf8.to_vec(), None),
        ("a.txt", utf8.to_vec(), None),
        ("a.kif", declaring("UTF-8", utf8), None),
        ("a.kif", [b"\xef\xbb\xbf", utf8].concat(), None),
        ("a.txt", declaring("Shift_JIS", shift_jis), None),
        ("a.kifu", shift_jis.to_vec(), Some("the ending .kif")),
        ("a.kif", "手合割：５五将棋".into(), Some("the ending .kifu")),
        ("a.bod", shift_jis.to_vec(), Some("--encoding")),
        ("a.csa", vec![b'\n'; 2 << 20], Some("1 MiB")),
    ];
    for (name, bytes, refusal) in cases {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        match (shogi::read_record(&path, &Job::default()), refusal) {
            (Ok(text), None) => assert_eq!(read("minishogi", &text), read("minishogi", "5d5c")),
            (Err(error), Some(reason)) => assert!(error.to_string().contains(reason), "{error}"),
            (read, _) => panic!("{name}: {read:?}"),
        }
    }
    std::fs::write(folder.path().join("game.kif"), shift_jis).unwrap();
    for flag in ["--file", "--batch"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hissho"));
        command.args(["shogi", "perft", "minishogi", "1", flag, "game.kif"]).current_dir(&folder);
        assert_eq!(command.output().unwrap().stdout, b"13 nodes\n", "{flag}");
    }
}

#[test]
fn a_review_agrees_with_probes_and_reads_back() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let table = solved("start = '1sk/3/3/KS1 b - 1'\npromotion_ranks = 1", file.path());
    let job = Job::default();
    let result = |outcome: Outcome| outcome.to_string().as_bytes()[0];
    let mut mistakes = 0;
    for stride in 1..20 {
        let mut probe = table.probe("startpos").unwrap();
        let mut expected = Vec::new();
        while let Some(choice) = (stride * expected.len()).checked_rem(probe.moves.len())
            && expected.len() < 30
        {
            let played = probe.moves[choice].clone();
            let is_mistake = result(played.outcome) != result(probe.outcome);
            let next = table.probe(&format!("{} moves {}", probe.sfen, played.usi)).unwrap();
            expected.push((played.usi, played.outcome, is_mistake.then(|| probe.moves[0].clone())));
            probe = next;
        }
        let line = Vec::from_iter(expected.iter().map(|(usi, ..)| usi.as_str()));
        let review = table.review(&line.join("\n"), &job).unwrap();
        let found =
            review.moves.iter().map(|one| (one.usi.clone(), one.outcome, one.better.clone()));
        assert_eq!(Vec::from_iter(found), expected);
        let last_mistake = expected.iter().rposition(|(_, _, better)| better.is_some());
        assert_eq!(review.thrown_away, last_mistake.map(|index| index as u32 + 1));
        assert_eq!(table.review(&review.kif(), &job).unwrap().moves, review.moves);
        mistakes += review.moves.iter().filter(|one| one.better.is_some()).count();
    }
    assert!(mistakes > 20, "{mistakes}");

    let too_long = table.review(&"3d3c 1a1b 3c3d 1b1a ".repeat(2501), &job).unwrap_err();
    assert_eq!(too_long.kind(), ErrorKind::Limit);
}

#[test]
fn resigning_is_a_mistake_unless_the_game_is_lost() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let table = solved("start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0", file.path());
    let review = |record| table.review(record, &Job::default()).unwrap();
    assert_eq!(review("1 投了").thrown_away, None);
    assert_eq!(review("1 ２二銀(23)\n2 中断").thrown_away, None);
    let early = review("N+Ａ：b\nPI\n+\n+2322GI\n%TORYO");
    assert_eq!((early.thrown_away, early.moves[1].player), (Some(2), Side::Gote));
    assert!(early.kif().contains("\n先手：Ａ：b\n") && early.kif().contains("2 投了\n*A mistake"));
}

#[test]
fn a_perpetual_check_throws_away_a_game_that_no_single_check_does() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let rules = "start = 'k3/4/4/2RK b - 1'\npromotion_ranks = 0\nperpetual_check = 'loses'";
    let table = solved(rules, file.path());
    let review = |record: &str| table.review(record, &Job::default()).unwrap();
    let round = "2d4d 4a3a 4d3d 3a4a 3d4d 4a3a ";
    let unfinished = review(&format!("{round}4d3d 3a4a 3d4d 4a3a"));
    assert_eq!(unfinished.perpetual_checker, None);
    let lost = review(&format!("{round}{}", "4d3d 3a4a 3d4d 4a3a ".repeat(2)));
    assert_eq!(lost.perpetual_checker, Some(Side::Sente));
    let mistake = &lost.moves[lost.thrown_away.unwrap() as usize - 1];
    let better = mistake.better.as_ref().unwrap();
    assert!(mistake.player == Side::Sente && mistake.number > 10 && better.usi != mistake.usi);
    assert!(!matches!(mistake.outcome, Outcome::Loss(_)));
}
