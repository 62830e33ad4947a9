//! An adversary's win: a table of deals that holds the opening, never lets the player violate an
//! admissible policy, and that play never leaves. Then nothing ever vanishes.

use std::sync::Mutex;

use hashbrown::HashSet;
use hissho_files::Document;
use hissho_job::{Job, Reservation};
use rayon::prelude::*;

use super::renaming::rename;
use super::rules::{Color, Pair, Puyo, Rules};
use super::summary::{Policy, Summary, Violation};
use super::summary_text::{read_policy, read_summary};
use crate::refusal::{Checked, Refusal, malformed, require};
use crate::statement::Statement;

const LEMMAS: [&str; 2] = [
    "that a board which obeys an admissible policy has no group of four (proved in the manual, not by machine)",
    "that the step on summaries covers the step on real boards (proved in the manual, not by machine)",
];

/// The moment before a pair is dealt.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct State {
    summary: Summary,
    /// The pairs that are known and not yet placed.
    queue: Vec<Pair>,
}

impl State {
    /// The one state that stands for all of this one's renamings, and for its mirror image if the
    /// policy is symmetric.
    fn canonical(self, policy: &Policy) -> Self {
        if !policy.is_symmetric() {
            return self.renamed();
        }
        let mut mirrored = self.clone();
        mirrored.summary.mirror();
        self.renamed().min(mirrored.renamed())
    }

    fn renamed(mut self) -> Self {
        rename(self.summary.colors_mut(), &mut self.queue);
        self
    }
}

/// One row of a proof.
struct Row {
    state: State,
    deal: Pair,
}

impl Row {
    /// Reads `TOPS SEAM... QUEUE DEAL`, as in `A1B1 L,1,?1,0,0,0,0,0 CD AE`.
    fn read(text: &str, rules: &Rules, policy: &Policy) -> Option<Self> {
        let text = text.to_uppercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        let [summary @ .., queue, deal] = &words[..] else { return None };
        let summary = read_summary(summary, rules, policy)?;
        let queue = rules.read_pairs(queue)?;
        if queue.len() > rules.lookahead {
            return None;
        }
        let [deal] = rules.read_pairs(deal)?[..] else { return None };
        Some(Self { state: State { summary, queue }, deal })
    }
}

/// Something that the player can do, and that a proof must not allow.
enum Escape {
    ViolatePolicy,
    LeaveProof,
}

impl From<Violation> for Escape {
    fn from(Violation: Violation) -> Self {
        Self::ViolatePolicy
    }
}

/// A point at which the player names hidden runs. Many rows lead to each, and it has many outcomes.
#[derive(PartialEq, Eq, Hash)]
struct Reveal {
    /// If a puyo is still to land, the queue ends with a pair of its colour, so that it is renamed too.
    state: State,
    /// The column of that puyo.
    pending_column: Option<usize>,
}

/// Follows every placement and every reveal.
struct Walk<'a> {
    rules: &'a Rules,
    policy: &'a Policy,
    colors: Vec<Color>,
    /// The canonical state of each row.
    table: HashSet<State>,
    /// The reveals that the check of some row follows, so that the others need not.
    claimed: Mutex<HashSet<Reveal>>,
    memory: Reservation,
}

impl Walk<'_> {
    /// Deals the row's pair, and follows all that the player can then do.
    fn follow(&self, row: Row) -> Result<(), Escape> {
        let mut state = row.state;
        state.queue.push(row.deal);
        // In the opening, pairs are only shown.
        if state.queue.len() <= self.rules.lookahead {
            return self.arrive(state);
        }
        let falling = state.queue.remove(0);
        for [first, second] in self.rules.placements(falling) {
            self.land(state.clone(), first, Some(second))?;
        }
        Ok(())
    }

    /// Lands a puyo, and after each reveal the one that is `pending`.
    fn land(&self, mut state: State, puyo: Puyo, pending: Option<Puyo>) -> Result<(), Escape> {
        state.summary.land(self.policy, puyo)?;
        if state.summary.seam_to_reveal(self.policy).is_some() && !self.claim(&state, pending) {
            return Ok(());
        }
        let mut outcomes = Vec::new();
        state.summary.reveal(self.policy, &self.colors, &mut outcomes);
        for summary in outcomes {
            let next = State { summary, queue: state.queue.clone() };
            match pending {
                Some(second) => self.land(next, second, None)?,
                None => self.arrive(next)?,
            }
        }
        Ok(())
    }

    fn arrive(&self, state: State) -> Result<(), Escape> {
        if self.table.contains(&state.canonical(self.policy)) {
            Ok(())
        } else {
            Err(Escape::LeaveProof)
        }
    }

    /// Whether the caller must follow this reveal, as no other has claimed it. Once the memory is
    /// full, claims are no longer kept, which only repeats work.
    fn claim(&self, state: &State, pending: Option<Puyo>) -> bool {
        let mut state = state.clone();
        if let Some(puyo) = pending {
            state.queue.push([puyo.color, puyo.color]);
        }
        let bytes = 256 + 64 * state.summary.seams.len() as u64;
        let reveal =
            Reveal { state: state.renamed(), pending_column: pending.map(|puyo| puyo.column) };

        let mut claimed = self.claimed.lock().expect("no thread panics");
        if claimed.contains(&reveal) {
            return false;
        }
        if self.memory.grow(bytes).is_ok() {
            claimed.insert(reveal);
        }
        true
    }
}

pub(crate) fn check(file: &Document<'_>, job: &Job) -> Result<Checked, Refusal> {
    let rules = Rules::read(file)?;
    let policy = read_policy(file, &rules)?;
    let _memory = rules.reserve(&file.rows, 0, job)?;

    // Rows are read once for their states and once more for their check, to save keeping them.
    let read = |line, text| Row::read(text, &rules, &policy).ok_or_else(|| malformed(line));
    let canonical_state = |&(line, text)| -> Result<State, Refusal> {
        job.check()?;
        Ok(read(line, text)?.state.canonical(&policy))
    };
    let states: Vec<State> = file.rows.par_iter().map(canonical_state).collect::<Result<_, _>>()?;
    let table = HashSet::from_iter(states);

    let opening = State { summary: Summary::empty(rules.width), queue: Vec::new() };
    require!(table.contains(&opening), "the opening is missing");

    let walk = Walk {
        rules: &rules,
        policy: &policy,
        colors: rules.all_colors().collect(),
        table,
        claimed: Mutex::default(),
        memory: job.empty_reservation(),
    };
    file.rows.par_iter().try_for_each(|&(line, text)| {
        let escape = match walk.follow(read(line, text)?) {
            Ok(()) => return Ok(job.advance(1)?),
            Err(Escape::ViolatePolicy) => "violate the policy",
            Err(Escape::LeaveProof) => "leave the proof",
        };
        Err(Refusal::Wrong(format!("line {line}: the player can {escape}")))
    })?;

    let claim = format!(
        "{}: the adversary can keep anything from ever vanishing, so the player loses",
        rules.describe()
    );
    let statement = Statement::PuyoAdversary { game: rules.game() };
    Ok(Checked { claim, statement, trusted: LEMMAS.map(String::from).to_vec(), complete: true })
}
