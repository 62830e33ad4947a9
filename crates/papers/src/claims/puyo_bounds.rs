//! Chapters 3 and 4 of Quan's thesis: the colours with which the adversary wins.

use hissho::puyo::thesis::{self, Adversary};
use hissho::puyo::{self, Game, Options, Side};
use hissho::{Result, Solved};
use hissho_text::grouped;

use crate::claim::Claim;
use crate::evidence::Extent::{Proved, Tested};
use crate::evidence::{Evidence, Verdict, listed};
use crate::paper;
use crate::trial::Trial;

pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        id: "puyo-first-bound",
        papers: &[paper::QUAN],
        place: "Property 3.1",
        text: "At width w with lookahead m, the adversary wins with w + 2(w - 2)(m + 1) colours; with \
               w + 2m + 2 at widths 2 and 3, and with 2 at width 1.",
        reading: Some(
            "It deals two colours that top no column, are not in the queue, and complete no row of four \
             within 2m + 2 cells of a column's top.",
        ),
        commands: &["hissho puyo thesis adversary threats --width 4 --pairs 4"],
        check: first_bound,
    },
    Claim {
        id: "puyo-threat-count",
        papers: &[paper::QUAN],
        place: "Proof of Property 3.1, Figure 3.1",
        text: "A board holds at most (2m + 2)(w - 3) threats (リーチ), and some board holds that many.",
        reading: Some(
            "A threat is a colour that would complete a row of four within 2m + 2 cells of a column's top.",
        ),
        commands: &["hissho puyo thesis threats --width 5 --lookahead 1"],
        check: threat_count,
    },
    Claim {
        id: "puyo-improved-bound",
        papers: &[paper::QUAN],
        place: "Property 3.2",
        text: "From width 4 on, w + 2m + (2m + 2) floor((w - 1) / 3) + 2 colours are enough.",
        reading: None,
        commands: &[
            "hissho puyo solve --width 5 --colors 9 -o bound.proof",
            "hissho verify bound.proof",
        ],
        check: improved_bound,
    },
    Claim {
        id: "puyo-width-seven",
        papers: &[paper::QUAN],
        place: "After Property 3.2",
        text: "Without lookahead, Property 3.2 gives 9, 10 and 12 colours at widths 5, 6 and 7.",
        reading: None,
        commands: &["hissho puyo thesis adversary borders --width 7 --colors 12 --pairs 7"],
        check: width_seven,
    },
    Claim {
        id: "puyo-rule-three-cases",
        papers: &[paper::QUAN],
        place: "Lemmas 4.1 and 4.2",
        text: "Rules 1 and 2 fail only where both falling colours have a vertical pair in the higher \
               column, the upper pair ending 3 or 4 above the lower column; rule 3 covers every such \
               board that arises, and no vertical run of 3 is ever made.",
        reading: Some(
            "Rule 3 is only in a figure that our copy lacks, and was recovered by search. With D the fifth colour: \
             deal DD if the four cells above the lower column are two pairs; else D with the higher \
             top, if that is a single puyo; else D with the lower top.",
        ),
        commands: &["hissho puyo thesis adversary three-rules --pairs 8"],
        check: rule_three_cases,
    },
    Claim {
        id: "puyo-five-colors",
        papers: &[paper::QUAN],
        place: "Theorem 4.3",
        text: "At width 2 with lookahead 1, the adversary wins with 5 colours.",
        reading: None,
        commands: &[
            "hissho puyo solve --width 2 --colors 5 --lookahead 1 -o theorem.proof",
            "hissho verify theorem.proof",
        ],
        check: five_colors,
    },
];

const CHECKED: &str = "The checker accepts each proof; it takes two lemmas of the manual on trust.";

fn game(width: u32, colors: u32, lookahead: u32) -> Result<Game> {
    Game::new(width, colors)?.with_lookahead(lookahead)
}

/// Whether the adversary is proved to win, with the policy that `options` fix.
fn adversary_wins(sizes: [u32; 3], mut options: Options, trial: &mut Trial<'_>) -> Result<bool> {
    let [width, colors, lookahead] = sizes;
    options.only = Some(Side::Adversary);
    match puyo::attempt(&game(width, colors, lookahead)?, &options, trial.job)? {
        Solved::Exact(proof) => {
            trial.proof(&format!("puyo-{width}-{colors}-{lookahead}.proof"), |path| {
                proof.save(path)
            })?;
            Ok(proof.verdict() == puyo::Verdict::Adversary)
        }
        // A search that was cut short has shown nothing.
        Solved::Stopped { reason, so_far: failed_policies }
            if reason.kind() == hissho::ErrorKind::Limit && !failed_policies.is_empty() =>
        {
            Ok(false)
        }
        Solved::Stopped { reason, .. } => Err(reason),
    }
}

/// The policy of Property 3.2: no colour touches itself vertically, or across the border after every
/// third column.
fn borders(width: u32, lookahead: u32) -> Options {
    let mut options = Options::default();
    if width >= 2 {
        options.limits = Some("1".repeat(width as usize));
        options.thresholds = Some("332".chars().cycle().take(width as usize - 1).collect());
        options.window = Some(2 * lookahead + 2);
    }
    options
}

fn first_bound(trial: &mut Trial<'_>) -> Result<Evidence> {
    let quick =
        [[1, 0, 20], [2, 0, 7], [3, 0, 5], [4, 0, 4], [5, 0, 3], [2, 1, 7], [3, 1, 5], [4, 1, 4]];
    let mut rows = Vec::new();
    let mut failures = 0;
    let mut positions = 0;
    let mut won = 0;
    for [width, lookahead, pairs] in quick {
        let colors = Adversary::Threats.colors_needed(width, lookahead);
        let pairs = pairs + trial.bound(0, 1);
        let played =
            thesis::trial(Adversary::Threats, &game(width, colors, lookahead)?, pairs, trial.job)?;
        failures += usize::from(played.failure.is_some());
        positions += played.positions;
        won += usize::from(adversary_wins(
            [width, colors, lookahead],
            borders(width, lookahead),
            trial,
        )?);
        rows.push(
            [width.into(), lookahead.into(), colors.into(), pairs.into(), played.positions]
                .map(grouped),
        );
    }
    let found = format!(
        "Its adversary runs out of colours, or lets a group vanish, in {failures} of {} games, which have {} positions in all. \
         That the player loses is proved for {won} of them, with the adversary of Property 3.2.",
        rows.len(),
        grouped(positions)
    );
    let games = listed(
        rows.iter()
            .map(|[width, lookahead, _, pairs, _]| format!("{pairs} at ({width}, {lookahead})")),
    );
    let extent = format!(
        "Every placement against every deal that it may choose, for this many pairs at (w, m): {games}."
    );
    let headings = ["width", "lookahead", "colours", "pairs", "positions"];
    Ok(Evidence::of(failures == 0, found, Tested(extent)).with_table(
        "The games that were played out.",
        headings,
        rows,
    ))
}

fn threat_count(trial: &mut Trial<'_>) -> Result<Evidence> {
    let mut sizes = vec![[4, 0], [5, 0], [6, 0], [4, 1], [5, 1], [4, 2]];
    sizes.extend(trial.bound(vec![], vec![[7, 0], [6, 1], [5, 2]]));
    let mut holds = true;
    let mut boards = Vec::new();
    for &[width, lookahead] in &sizes {
        let most = thesis::most_threats(width, lookahead, trial.job)?;
        holds &= [most.threats, most.at_most] == [(2 * lookahead + 2) * (width - 3); 2];
        boards.push((format!("({width}, {lookahead})"), most));
    }
    let counts = boards.iter().map(|(size, most)| {
        if most.threats == most.at_most {
            format!("{} at {size}", most.threats)
        } else {
            format!("{} to {} at {size}", most.threats, most.at_most)
        }
    });
    let found = format!("The most threats at (w, m) are {}.", listed(counts));
    let extent = "Over all boards of those sizes, by trying all heights of the columns.";
    let fields = boards
        .iter()
        .map(|(size, most)| (format!("{size}\n{} threats", most.threats), &*most.field));
    Evidence::of(holds, found, Tested(extent.into()))
        .with_fields("Boards with the most threats, at (w, m). A and B only fill space.", fields)
}

fn improved_bound(trial: &mut Trial<'_>) -> Result<Evidence> {
    let widest = [trial.bound(6, 7), 4];
    let mut won = Vec::new();
    let mut lost = Vec::new();
    for (width, lookahead) in
        (0..).zip(widest).flat_map(|(m, widest)| (1..=widest).map(move |w| (w, m)))
    {
        let colors = Adversary::Borders.colors_needed(width, lookahead);
        let wins = adversary_wins([width, colors, lookahead], borders(width, lookahead), trial)?;
        let games = if wins { &mut won } else { &mut lost };
        games.push(format!("{colors} at ({width}, {lookahead})"));
    }
    let found = format!(
        "The thesis's adversary wins with these colours at (w, m): {}. Failures: {}.",
        listed(&won),
        listed(&lost)
    );
    let extent = format!("Each of those games is proved for play of any length. {CHECKED}");
    Ok(Evidence::of(lost.is_empty(), found, Tested(extent)))
}

fn width_seven(trial: &mut Trial<'_>) -> Result<Evidence> {
    const STATED: [u32; 3] = [9, 10, 12];
    let by_formula = [5, 6, 7].map(|width| Adversary::Borders.colors_needed(width, 0));
    let failure = thesis::trial(Adversary::Borders, &game(7, STATED[2], 0)?, 7, trial.job)?.failure;
    let mut found = format!("The formula gives {}.", listed(by_formula));
    if let Some(thesis::Failure { field, .. }) = &failure {
        found += &format!(
            " With 12 colours at width 7, that adversary fails on the board {field}. Another may still win."
        );
    }
    let evidence = Evidence::of(
        by_formula == STATED,
        found,
        Proved("By arithmetic, and by play from the empty board.".into()),
    );
    match &failure {
        None => Ok(evidence),
        Some(failure) => evidence.with_fields(
            "The tops and the cells beside the borders leave fewer than two of the 12 colours.",
            [(String::new(), &*failure.field)],
        ),
    }
}

fn rule_three_cases(trial: &mut Trial<'_>) -> Result<Evidence> {
    let pairs = trial.bound(9, 10);
    let played = thesis::trial(Adversary::ThreeRules, &game(2, 5, 1)?, pairs, trial.job)?;
    // The lower column ends beside the lower pair's bottom cell, or just below it.
    let is_as_stated =
        |wall: &String| wall.starts_with("BCC") || ["B?CC", "BBCC"].contains(&wall.as_str());
    let walls = &played.third_rule_walls;
    let holds =
        played.failure.is_none() && played.longest_run <= 2 && walls.iter().all(is_as_stated);
    let found = format!(
        "With BC falling and ? for another colour, rule 3 is needed where the cells above the lower column \
         read {}. The longest vertical run is {}, and the adversary {}.",
        listed(walls),
        played.longest_run,
        if played.failure.is_none() { "never fails" } else { "can fail" }
    );
    let extent = format!(
        "Every placement of {pairs} pairs against every deal that the rules allow: {} positions.",
        grouped(played.positions)
    );
    Ok(Evidence::of(holds, found, Tested(extent)))
}

fn five_colors(trial: &mut Trial<'_>) -> Result<Evidence> {
    let mut options = Options::default();
    options.limits = Some("22".into());
    options.thresholds = Some("4".into());
    Ok(if adversary_wins([2, 5, 1], options, trial)? {
        Evidence::new(
            Verdict::Confirmed,
            "The adversary can keep every vertical run to 2 and anything from vanishing.".into(),
            Proved(format!("For play of any length. {CHECKED}")),
        )
    } else {
        Evidence::new(
            Verdict::Undecided,
            "No adversary was found that keeps every vertical run to 2.".into(),
            Tested("For the policies that were tried.".into()),
        )
    })
}
