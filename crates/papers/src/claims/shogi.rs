//! Tachihara's 4x4 shogi.

use hissho::Result;
use hissho::shogi::{self, Codes, Outcome, Table, Variant, Winners};
use hissho_text::grouped;

use crate::claim::Claim;
use crate::evidence::Extent::{Proved, Tested};
use crate::evidence::{Evidence, Verdict, listed};
use crate::paper;
use crate::trial::Trial;

const SOLVE: &str = "hissho shogi solve 4x4 -o 4x4.table";
const CODES: &[&str] = &[SOLVE, "hissho shogi codes 4x4.table"];

pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        id: "shogi-encoding",
        papers: &[paper::TACHIHARA],
        place: "Section 2.2",
        text: "29 bits hold every position: a square for each piece, an owner for each gold and silver, \
               and the turn. A piece in hand has its own king's square.",
        reading: None,
        commands: CODES,
        check: encoding,
    },
    Claim {
        id: "shogi-table",
        papers: &[paper::TACHIHARA],
        place: "Table 1",
        text: "The first player wins 68,031,942 codes and the second 224,495,780; 31,272,982 are drawn \
               and 213,070,208 are impossible.",
        reading: Some(
            "A code is impossible if two pieces share a square, the player who has just moved is in \
             check, or several pieces give check. A player with no legal move loses.",
        ),
        commands: CODES,
        check: table_one,
    },
    Claim {
        id: "shogi-start",
        papers: &[paper::TACHIHARA],
        place: "Section 3, Figure 1",
        text: "The second player wins from the start.",
        reading: Some(
            "Our copy lacks the figure, so every start is tried that has each player's pieces on the back rank.",
        ),
        commands: &[
            SOLVE,
            "hissho shogi probe 4x4.table startpos",
            "hissho shogi probe 4x4.table 'gks1/4/4/KG1S b -'",
        ],
        check: start,
    },
    Claim {
        id: "shogi-perpetual-check",
        papers: &[paper::TACHIHARA],
        place: "Section 3, Figure 1",
        text: "The second player wins from the start, where all other rules are shogi's.",
        reading: Some(
            "The paper counts all endless play as drawn, but in shogi a player who checks for ever \
             loses. Here that rule applies, to every start that has each player's pieces on the back rank.",
        ),
        commands: &[
            "hissho reproduce shogi-perpetual-check -o report",
            "hissho shogi stats report/4x4-perpetual.table",
        ],
        check: perpetual_check,
    },
];

const CHECKED: &str = "Every position was solved, and the separate checker confirmed all of them.";

fn solved(trial: &mut Trial<'_>) -> Result<Table> {
    let job = trial.job;
    let solve = |path: &_| shogi::solve(&Variant::load("4x4")?, job)?.save(path, job);
    let path = trial.proof("4x4.table", solve)?;
    Table::open(path, job)
}

fn decoded(table: &Table, trial: &mut Trial<'_>) -> Result<Codes> {
    match trial.codes {
        Some(codes) => Ok(*codes),
        None => Ok(*trial.codes.insert(table.codes(trial.job)?)),
    }
}

fn encoding(trial: &mut Trial<'_>) -> Result<Evidence> {
    let codes = decoded(&solved(trial)?, trial)?;
    let shogi::Positions::Counted(positions) =
        Variant::load("4x4")?.size(true, trial.job)?.positions
    else {
        unreachable!("an exact count was asked for");
    };
    let found = format!(
        "Codes of {} bits give {} of the {} legal positions with the first player to move. {} codes have no two pieces on a square.",
        codes.bits,
        grouped(codes.positions),
        grouped(positions),
        grouped(codes.without_overlap)
    );
    let how = "Every code was decoded, and the positions were counted separately.";
    Ok(Evidence::of(codes.bits == 29 && codes.positions == positions, found, Proved(how.into())))
}

fn table_one(trial: &mut Trial<'_>) -> Result<Evidence> {
    const STATED: [u64; 3] = [68_031_942, 224_495_780, 31_272_982];
    let table = solved(trial)?;
    let codes = decoded(&table, trial)?;
    let counts = |Winners { sente, gote, draws, .. }| [sente, gote, draws];
    let computed = counts(codes.without_multiple_checks);
    let [sente, gote, draws] = computed.map(grouped);
    let found = format!(
        "The first player wins {sente} codes and the second {gote}; {draws} are drawn. Turning the board \
         round exchanges the players, so their wins must be equal. The paper gives results for {} codes, \
         and {} have no two pieces on a square.",
        grouped(STATED.iter().sum()),
        grouped(codes.without_overlap)
    );
    let row = |(name, counts): (&str, [u64; 3])| {
        let [sente, gote, draws] = counts.map(grouped);
        [
            name.to_owned(),
            sente,
            gote,
            draws,
            grouped((1 << codes.bits) - counts.iter().sum::<u64>()),
        ]
    };
    let rows = [
        ("the paper", STATED),
        ("computed", computed),
        ("with multiple checks", counts(codes.legal)),
    ];
    let headings = ["", "first player wins", "second player wins", "drawn", "impossible"];
    Ok(Evidence::of(computed == STATED, found, Proved(CHECKED.into())).with_table(
        "Table 1, recomputed.",
        headings,
        rows.map(row),
    ))
}

/// The 24 ways to put a king, a gold and a silver on a rank.
fn back_ranks() -> Vec<String> {
    let ranks = super::boards::fillings("####", '#', "KGS1").into_iter();
    ranks.filter(|rank| "KGS1".chars().all(|piece| rank.contains(piece))).collect()
}

fn start(trial: &mut Trial<'_>) -> Result<Evidence> {
    starts(&solved(trial)?, "")
}

fn perpetual_check(trial: &mut Trial<'_>) -> Result<Evidence> {
    let job = trial.job;
    let rules = format!("perpetual_check = 'loses'\n{}", Variant::load("4x4")?);
    let solve = |path: &_| shogi::solve(&Variant::parse(&rules)?, job)?.save(path, job);
    let table = Table::open(trial.proof("4x4-perpetual.table", solve)?, job)?;
    let stats = table.stats(job)?;
    let decided = stats.perpetual_check.expect("the variant has the rule");
    let preface = format!(
        "The rule decides {} of the {} draws: {} wins and {} losses. ",
        grouped(decided.positions),
        grouped(decided.positions + stats.draws),
        grouped(decided.wins),
        grouped(decided.losses)
    );
    starts(&table, &preface)
}

/// Who wins each start from the back ranks. What was found begins with `preface`.
fn starts(table: &Table, preface: &str) -> Result<Evidence> {
    let ranks = back_ranks();
    let mut symmetric = Vec::new();
    let mut lost = Vec::new();
    for (sente, gote) in ranks.iter().flat_map(|one| ranks.iter().map(move |other| (one, other))) {
        let board = format!("{}/4/4/{sente}", String::from_iter(gote.chars().rev()).to_lowercase());
        let outcome = table.probe(&format!("{board} b -"))?.outcome;
        if sente == gote {
            symmetric.push((board.clone(), outcome));
        }
        if matches!(outcome, Outcome::Loss(_)) {
            lost.push(board);
        }
    }
    let count = |is_wanted: fn(&Outcome) -> bool| {
        symmetric.iter().filter(|start| is_wanted(&start.1)).count()
    };
    let found = format!(
        "{preface}Of the {} starts that look the same from both sides, the second player wins {} and the first {}, \
         and {} are drawn. Of all {} starts, the second player wins {}: {}.",
        symmetric.len(),
        count(|outcome| matches!(outcome, Outcome::Loss(_))),
        count(|outcome| matches!(outcome, Outcome::Win(_))),
        count(|outcome| *outcome == Outcome::Draw),
        ranks.len().pow(2),
        lost.len(),
        listed(&lost)
    );
    let verdict = match lost.len() {
        0 => Verdict::Differs,
        all if all == ranks.len().pow(2) => Verdict::Confirmed,
        _ => Verdict::Undecided,
    };
    let cells =
        Vec::from_iter(symmetric.into_iter().map(|(board, outcome)| [board, outcome.to_string()]));
    let (left, right) = cells.split_at(cells.len() / 2);
    let rows = left.iter().zip(right).map(|([a, b], [c, d])| [a, b, c, d].map(String::clone));
    let caption = "The symmetric starts in SFEN, with the result for the first player.";
    Ok(Evidence::new(verdict, found, Tested(CHECKED.into())).with_table(
        caption,
        ["start", "result", "start", "result"],
        rows,
    ))
}
