//! Chapter 5 of Quan's thesis: what chains cost at width 2.

use hissho::puyo::thesis::{self, ChainGoal, ChainOptions, ChainShape};
use hissho::{Error, ErrorKind, Job, Result, puyo};
use hissho_text::grouped;

use crate::claim::Claim;
use crate::evidence::Extent::{Proved, Tested};
use crate::evidence::{Evidence, Verdict, listed};
use crate::paper;
use crate::trial::Trial;

pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        id: "puyo-chain-conjecture",
        papers: &[paper::QUAN],
        place: "Conjecture 5.1",
        text: "At width 2, a chain of n leaves at most ceil(3n / 4) + 1 new vertical pairs.",
        reading: Some(
            "A pair of two colours sets off a chain with one group in each round. A run counts once if it \
             holds two cells that the chain brought together. The board need not come from the periodic input.",
        ),
        commands: &["hissho puyo thesis chains 4"],
        check: conjecture,
    },
    Claim {
        id: "puyo-chain-consumption",
        papers: &[paper::QUAN],
        place: "After Conjecture 5.1, Figure 5.3",
        text: "A chain of s seems to use up at least about 4s / 7 vertical pairs; 5 for a chain of 9.",
        reading: Some(
            "The same chains. A run of two or three counts once if it is there as the chain begins, and \
             vanishes. Rounding down is allowed for.",
        ),
        commands: &["hissho puyo thesis chains 9 --fewest-used --beam 3000"],
        check: consumption,
    },
    Claim {
        id: "puyo-symmetric-stacks",
        papers: &[paper::QUAN],
        place: "Property 5.2",
        text: "With c colours dealt in a cycle, a stack of three or more and its reverse around a trigger \
               put at least (c - 8) l single puyos in the other column, where colours of different pairs \
               meet at l places in the stack.",
        reading: Some(
            "The column holds just the stack, one run and the reverse, and nothing vanishes meanwhile.",
        ),
        commands: &["hissho puyo thesis symmetric --colors 10 --pairs 13"],
        check: symmetric_stacks,
    },
    Claim {
        id: "puyo-mirrored-stacks",
        papers: &[paper::QUAN],
        place: "Property 5.3, Figure 5.6",
        text: "With 6 colours dealt in a cycle, a stack can be built in one column and its reverse in the \
               other, with no spare puyos.",
        reading: Some(
            "Our copy lacks the figure, and the text does not say which puyos are spare. Read strictly, they \
             are all those outside the two stacks, which have three colours or more.",
        ),
        commands: &["hissho puyo thesis mirrored --colors 6 --pairs 9"],
        check: mirrored_stacks,
    },
];

/// The runs of two or more in a field of width 2.
fn vertical_pairs(field: &str) -> usize {
    let in_column = |x: usize| {
        let cells = Vec::from_iter(field.bytes().skip(x).step_by(3).filter(|&cell| cell != b'.'));
        cells.chunk_by(|one, other| one == other).filter(|run| run.len() >= 2).count()
    };
    in_column(0) + in_column(1)
}

/// The best chain of each length from 1, each replayed by the simulator.
fn chains(goal: ChainGoal, longest: u32, job: &Job) -> Result<Vec<(ChainShape, puyo::Chain)>> {
    let mut options = ChainOptions::default();
    options.goal = goal;
    options.beam = (goal == ChainGoal::FewestUsed).then_some(3000);
    let replayed = |length: u32| {
        let shape = thesis::best_chain(length, &options, job)?;
        let chain = puyo::chain(&shape.field, job)?;
        // In these fields, the only vertical pairs are those that count.
        let counted = if goal == ChainGoal::MostLeft { &chain.settled } else { &shape.field };
        if chain.chain != u64::from(length) || vertical_pairs(counted) != shape.pairs as usize {
            let reason = format!("the chain {} is not what the search took it for", shape.field);
            return Err(Error::new(ErrorKind::Invalid, reason));
        }
        Ok((shape, chain))
    };
    (1..=longest).map(replayed).collect()
}

/// With the rounds of a chain that breaks the claim, if one does.
fn judged(found: String, breaking: Option<&puyo::Chain>, longest: u32) -> Result<Evidence> {
    let Some(chain) = breaking else {
        return Ok(Evidence::of(
            true,
            found,
            Tested(format!("By a search of chains of up to {longest} groups of four.")),
        ));
    };
    let rounds = chain
        .steps
        .iter()
        .filter_map(|step| Some((step.round.to_string(), step.field.as_deref()?)));
    let caption =
        format!("The chain of {}, round by round. What vanishes stands on black.", chain.chain);
    Evidence::of(false, found, Proved("By counterexample, replayed by the simulator.".into()))
        .with_fields(caption, rounds.chain([("end".to_owned(), &*chain.settled)]))
}

fn conjecture(trial: &mut Trial<'_>) -> Result<Evidence> {
    let longest = trial.bound(4, 8);
    let chains = chains(ChainGoal::MostLeft, longest, trial.job)?;
    let bound = |chain: &puyo::Chain| (3 * chain.chain).div_ceil(4) + 1;
    let found = format!(
        "Chains of 1 to {longest} were found that leave {} pairs, where the conjecture allows {}.",
        listed(chains.iter().map(|(shape, _)| shape.pairs)),
        listed(chains.iter().map(|(_, chain)| bound(chain)))
    );
    let breaking = chains.iter().find(|(shape, chain)| u64::from(shape.pairs) > bound(chain));
    judged(found, breaking.map(|(_, chain)| chain), longest)
}

fn consumption(trial: &mut Trial<'_>) -> Result<Evidence> {
    let longest = trial.bound(9, 12);
    let chains = chains(ChainGoal::FewestUsed, longest, trial.job)?;
    let bound = |chain: &puyo::Chain| 4 * chain.chain / 7;
    let found = format!(
        "Chains of 1 to {longest} were found that use up {} pairs, where 4s / 7 rounds down to {}. Fewer may be possible.",
        listed(chains.iter().map(|(shape, _)| shape.pairs)),
        listed(chains.iter().map(|(_, chain)| bound(chain)))
    );
    // One pair too few would still be about right.
    let breaking = chains.iter().find(|(shape, chain)| u64::from(shape.pairs) + 1 < bound(chain));
    judged(found, breaking.map(|(_, chain)| chain), longest)
}

fn symmetric_stacks(trial: &mut Trial<'_>) -> Result<Evidence> {
    let pairs = trial.bound(13, 17);
    let stacks = thesis::symmetric_stacks(10, pairs, trial.job)?;
    let extent =
        Tested(format!("Only a small search: 10 colours, and every play of up to {pairs} pairs."));
    let Some(thesis::Symmetric { field, singles, bound, .. }) = stacks.tightest else {
        return Ok(Evidence::new(
            Verdict::Undecided,
            "No play builds such a stack.".into(),
            extent,
        ));
    };
    let found = format!(
        "Of {} plays that build such a stack, the tightest has {singles} single puyos against a bound of {bound}.",
        grouped(stacks.plays)
    );
    Evidence::of(singles >= bound, found, extent)
        .with_fields("The tightest play.", [(String::new(), &*field)])
}

fn mirrored_stacks(trial: &mut Trial<'_>) -> Result<Evidence> {
    let pairs = trial.bound(9, 11);
    let extent = Tested(format!("Every play of up to {pairs} pairs."));
    let Some(best) = thesis::mirrored_stacks(6, pairs, trial.job)? else {
        return Ok(Evidence::new(Verdict::Undecided, "No play builds such stacks.".into(), extent));
    };
    let found = format!("Such stacks can be built, and the fewest spare puyos are {}.", best.spare);
    let evidence = match best.spare {
        0 => Evidence::of(true, found, Proved("By example.".into())),
        _ => Evidence::new(Verdict::Undecided, found, extent),
    };
    evidence.with_fields("The play with the fewest spare puyos.", [(String::new(), &*best.field)])
}
