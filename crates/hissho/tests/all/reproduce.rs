//! The verdicts and figures here were computed by separate plain programs, or by hand.

use std::collections::HashSet;

use hissho::{Job, reproduce, shogi, verify};

use crate::command_line::run;

const EXPECTED: &[(&str, &str, &str)] = &[
    ("value-laws", "confirmed", "0 exceptions"),
    ("tiles-simple-values", "confirmed", "7 for *2, 5 for +-1"),
    ("tiles-universal", "confirmed", "143 of 143"),
    ("lattice-original-reduction", "differs", "1/2"),
    ("values-by-day", "confirmed", "1, 4, 22 and 1474"),
    ("green-pentomino", "confirmed", "give 22, 20,"),
    ("green-four-tiles", "differs", "+-1 (it takes 5 tiles) and +-(1*) (it takes 7 tiles)"),
    ("lattice-reduction", "confirmed", "for 0 of"),
    ("door-reduction", "confirmed", "for 0 of"),
    ("door-not-reversible", "confirmed", "none of the 8 boards"),
    ("konane-universal", "confirmed", "33 of 33"),
    ("konane-day-two", "confirmed", "22 of the 22"),
    ("shogi-encoding", "confirmed", "260,421,120"),
    ("shogi-table", "differs", "39,684,910 codes and the second 39,684,910; 18,938,948"),
    ("shogi-start", "undecided", "wins 0 and the first 4, and 20 are drawn"),
    ("shogi-perpetual-check", "undecided", "decides 35,860 of the 2,591,250 draws"),
    ("puyo-first-bound", "confirmed", "in 0 of"),
    ("puyo-threat-count", "confirmed", "8 at (5, 1)"),
    ("puyo-improved-bound", "confirmed", "12 at (4, 1)"),
    ("puyo-width-seven", "differs", "9, 10 and 13. With 12"),
    ("puyo-rule-three-cases", "confirmed", "BBCC"),
    ("puyo-five-colors", "confirmed", "run to 2"),
    ("puyo-chain-conjecture", "differs", "and 5 pairs"),
    ("puyo-chain-consumption", "differs", "and 3 pairs"),
    ("puyo-symmetric-stacks", "confirmed", "13 single"),
    ("puyo-mirrored-stacks", "undecided", "are 4"),
    ("puyo-cycles", "confirmed", "the least height 9"),
    ("puyo-stated-loops", "confirmed", "can leave the board empty"),
    ("puyo-six-color-cycle", "differs", "12 pairs at height 16"),
    ("mastermind-equivalent-strategies", "confirmed", "1,446"),
    ("mastermind-stabilizer", "confirmed", "attained in 6 of 6"),
    ("mastermind-answers", "confirmed", "11 answers"),
    ("mastermind-counts", "confirmed", "1, 16 and 2,802"),
    ("mastermind-average", "undecided", "4.017, and Knuth's rule 4.139"),
];

#[test]
fn every_claim_has_its_verdict_its_evidence_and_its_place_in_the_report_and_the_manual() {
    let folder = tempfile::tempdir().unwrap();
    let (status, findings, errors) = run(folder.path(), "reproduce -o new/report", b"");
    assert_eq!((status, findings.len()), (0, EXPECTED.len()), "{errors}");
    let report = folder.path().join("new/report");
    let page = std::fs::read_to_string(report.join("index.html")).unwrap();
    let manual = include_str!("../../../../docs/papers.md");
    let mut done = HashSet::new();
    for (finding, &(id, verdict, figure)) in findings.iter().zip(EXPECTED) {
        assert_eq!([&finding["id"], &finding["verdict"]], [id, verdict]);
        assert!(finding["found"].as_str().unwrap().contains(figure), "{finding}");
        assert!(page.contains(&format!("<article id=\"{id}\">")));
        let row = manual.lines().find(|row| row.starts_with(&format!("| `{id}` |")));
        assert!(row.unwrap().contains(verdict), "{id}");
        let texts = |field: &str| {
            finding[field].as_array().unwrap().iter().map(|text| text.as_str().unwrap())
        };
        for proof in texts("proofs").filter(|name| !name.ends_with(".table")) {
            assert!(page.contains(&format!("href=\"{proof}\"")));
            verify(report.join(proof), &Job::default()).unwrap();
        }
        for command in texts("commands").filter(|&command| done.insert(command)) {
            let words = command.strip_prefix("hissho ").unwrap().replace('\'', "");
            assert_eq!(run(folder.path(), &words, b"").0, 0, "{command}");
        }
    }
    assert!(report.join("4x4.table").is_file() && page.matches("<svg").count() >= 15);
}

#[test]
fn a_name_selects_a_claim_or_a_paper() {
    let count = |name| {
        reproduce::select(name).map(|claims| claims.len()).map_err(|error| error.to_string())
    };
    let names = [
        "Shogi_Table",
        "ＴＡＣＨＩＨＡＲＡ",
        "green tiles",
        "suetsugu",
        "quan-puyo-lookahead",
        "Ogata and Kai",
    ];
    assert_eq!(names.map(count), [1, 4, 9, 12, 13, 5].map(Ok));
    assert!(count("shogi-tabel").unwrap_err().contains("did you mean `shogi-table`"));
    assert!(count("").is_err());

    let folder = tempfile::tempdir().unwrap();
    let (_, findings, _) =
        run(folder.path(), "reproduce puyo-five-colors values-by-day puyo-five-colors", b"");
    assert!(
        findings
            .iter()
            .map(|finding| &finding["id"])
            .eq(["values-by-day", "puyo-five-colors"].iter())
    );
}

#[test]
fn a_limit_or_an_unwritable_folder_gives_no_verdict() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("file"), "mine").unwrap();
    for (line, expected) in [
        ("reproduce shogi-table --memory 1M", 3),
        ("reproduce puyo-improved-bound --time-limit 0", 3),
        ("reproduce -o file", 2),
    ] {
        let (status, lines, _) = run(folder.path(), line, b"");
        assert_eq!((status, lines.len(), lines[0].get("verdict")), (expected, 1, None), "{line}");
    }
}

#[test]
fn codes_cover_promoted_pieces_and_pawns() {
    let job = Job::default();
    let file = tempfile::NamedTempFile::new().unwrap();
    let variant =
        shogi::Variant::parse("start = '1pk/3/3/KP1 b - 1'\npromotion_ranks = 1").unwrap();
    let solution = shogi::solve(&variant, &job).unwrap();
    solution.save(&file, &job).unwrap();
    let codes = shogi::Table::open(&file, &job).unwrap().codes(&job).unwrap();
    // Two turns and 12 x 11 places for the kings. A pawn is in one of 2 hands, or in 4 ways on a free square.
    assert_eq!((codes.bits, codes.without_overlap), (21, 2 * 132 * (2 * 2 + 2 * 2 * 40 + 40 * 36)));
    assert_eq!(
        (codes.positions, codes.legal.sente),
        (solution.summary().positions, codes.legal.gote)
    );
}
