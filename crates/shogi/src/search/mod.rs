//! Who wins one position, without a table of all the others.
//!
//! Each side in turn is taken as the *attacker*, whose win is in question, and the other is the
//! *defender*. Two searches answer that question, and neither depends on the path to a position:
//!
//! - A win is found depth first, with a budget that rises from round to round (`deepening`, `worker`).
//!   It is stored with a bound on its plies that is higher than the bounds that it rests on. So the
//!   bound falls along every line, and no line of a win can repeat a position.
//! - That there is no win is shown by a set of positions that the defender can keep to (`fortress`).
//!
//! A round that finds no win shows nothing, so the order of moves, the costs and what the table
//! forgets affect only the time. If there are few pieces, and the search has taken about as long as
//! solving all of their positions would, that is done instead (`retrograde`).
//!
//! Where perpetual check loses, it takes more to show a draw (`perpetual`).

mod costs;
mod deepening;
mod entry;
mod fortress;
mod journal;
mod key;
mod ordering;
mod perpetual;
mod proof;
mod retrograde;
mod safe_moves;
mod table;
mod team;
#[cfg(test)]
mod tests;
mod worker;

use std::sync::OnceLock;

use hissho_files::Checkpoint;
use hissho_job::{Job, Stop};
use hissho_retrograde::Outcome;

use self::deepening::Deepening;
use self::entry::Allowance;
use self::fortress::{Defence, Siege};
use self::journal::Journal;
use self::key::Packing;
use self::retrograde::{TablePlan, WholeTable};
use self::table::Table;
use crate::board::Side;
use crate::moves::Move;
use crate::position::Position;
use crate::rules::Rules;

const TOO_DEEP: Stop = Stop::Limit("the search has reached its greatest depth");

/// What counts as a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Any win.
    Win,
    /// One in which each move of the winner's gives check or takes the king.
    WinByChecks,
}

impl Goal {
    /// Whether the winner may make the move that leads to `after`.
    pub fn allows(self, rules: &Rules, after: &Position) -> bool {
        self == Self::Win || after.has_lost_king() || after.in_check(rules, after.turn)
    }
}

/// A win or a loss for the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decided {
    /// Whether the player to move is the winner.
    pub is_win: bool,
    /// The winner needs no more plies than this, and may need fewer. `None` if only the rule on
    /// perpetual check decides.
    pub plies_at_most: Option<u16>,
    /// One way for the game to go, to its end. If it need not end, this is only the winning move.
    pub line: Vec<Move>,
}

/// What is known of the first moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settled {
    /// The moves that are proved to win.
    pub winning: Vec<Move>,
    /// The moves that are proved to lose.
    pub losing: Vec<Move>,
    /// All others.
    pub open: Vec<Move>,
}

/// The search of one position, with all that it has found.
pub struct Search<'a> {
    rules: &'a Rules,
    root: Position,
    goal: Goal,
    packing: Packing,
    table: Table,
    whole_table: OnceLock<WholeTable>,
    journal: Journal<'a>,
    job: &'a Job,
}

/// Who can reach the goal from the root.
enum Verdict {
    /// This side, within so many plies.
    Within(Side, u16),
    /// This side, as the other must check for ever.
    ByPerpetualCheck(Side),
    Nobody,
}

impl Verdict {
    fn of(outcome: Outcome, mover: Side) -> Self {
        let winner = match outcome {
            Outcome::Win(_) => mover,
            Outcome::Loss(_) => !mover,
            Outcome::Draw => return Self::Nobody,
        };
        match outcome.plies() {
            Some(plies) => Self::Within(winner, plies as u16),
            None => Self::ByPerpetualCheck(winner),
        }
    }
}

/// Whether one side wins the root, while that is not known.
struct Question<'a> {
    deepening: Deepening<'a>,
    /// A fortress is next tried once the rounds have visited so many positions.
    next_siege: u64,
}

impl<'a> Search<'a> {
    /// A search that goes on from `checkpoint`, which must be for [`Self::work`], and saves to it.
    pub fn new(
        rules: &'a Rules,
        root: &Position,
        goal: Goal,
        checkpoint: Option<&'a Checkpoint>,
        job: &'a Job,
    ) -> Result<Self, Stop> {
        let packing = Packing::new(rules, root);
        let table = Table::new(packing.words, job)?;
        let journal = Journal(checkpoint);
        journal.restore(&table, packing.words, job)?;
        Ok(Self {
            rules,
            root: *root,
            goal,
            packing,
            table,
            whole_table: OnceLock::new(),
            journal,
            job,
        })
    }

    /// What a checkpoint states that it is for.
    pub fn work(rules: &Rules, root: &Position, goal: Goal) -> String {
        let sfen = root.stored_sfen(rules);
        let checks_only = goal == Goal::WinByChecks;
        format!("shogi search\n{}position: {sfen}\nchecks-only: {checks_only}", rules.spelled_out())
    }

    /// Who wins, or `None` if it is proved that neither side can reach the goal.
    pub fn decide(&self) -> Result<Option<Decided>, Stop> {
        self.job.stage("searching", None);
        let decided = self.job.run(|| match self.verdict()? {
            Verdict::Within(winner, plies) => {
                let is_win = winner == self.root.turn;
                let line = self.line(is_win, plies)?;
                Ok(Some(Decided { is_win, plies_at_most: Some(plies), line }))
            }
            Verdict::ByPerpetualCheck(winner) => {
                let is_win = winner == self.root.turn;
                let table = self.whole_table.get().expect("only a table gives that verdict");
                let best = table.best_move(self.rules, &self.root)?;
                let line = Vec::from_iter(best.filter(|_| is_win));
                Ok(Some(Decided { is_win, plies_at_most: None, line }))
            }
            Verdict::Nobody => Ok(None),
        });
        // A result is good even if the last save fails. The checkpoint keeps that failure.
        let saved = self.journal.save();
        decided.map_err(|stop| saved.err().unwrap_or(stop))
    }

    fn verdict(&self) -> Result<Verdict, Stop> {
        let mover = self.root.turn;
        if let Some(outcome) = self.root.outcome_outside_table(self.rules) {
            return Ok(Verdict::of(outcome, mover));
        }
        let mut plan = match self.goal {
            Goal::Win => TablePlan::of(self.rules, &self.root),
            Goal::WinByChecks => None,
        };
        let mut open = Vec::new();
        for attacker in [mover, !mover] {
            let deepening = Deepening::new(self, &self.root, attacker, Allowance::ANY_PLIES);
            open.push(Question { deepening, next_siege: 0 });
        }
        // Which side wins is not known, so each gets an equal share of the work.
        while let Some(question) = open.iter_mut().min_by_key(|question| question.deepening.nodes) {
            let attacker = question.deepening.attacker;
            if let Some(plies) = question.deepening.round()? {
                let effort = question.deepening.nodes;
                return Ok(Verdict::Within(attacker, self.shortened(attacker, plies, effort)));
            }
            match self.besiege_if_due(question)? {
                Siege::Withstood => open.retain(|other| other.deepening.attacker != attacker),
                Siege::Fallen => open.retain(|other| other.deepening.attacker == attacker),
                Siege::Unfinished => {}
            }
            let nodes: u64 = open.iter().map(|question| question.deepening.nodes).sum();
            if let Some(plan) = plan.take_if(|plan| nodes >= plan.cost) {
                if let Some(verdict) = self.by_whole_table(&plan)? {
                    return Ok(verdict);
                }
                self.job.stage("searching", None);
            }
        }
        // A winner who always checks gains nothing from the rule on perpetual check.
        if self.rules.perpetual_check_loses && self.goal == Goal::Win {
            return self.without_mate(plan);
        }
        Ok(Verdict::Nobody)
    }

    /// `None` if there is no room for the table.
    fn by_whole_table(&self, plan: &TablePlan) -> Result<Option<Verdict>, Stop> {
        let Some(table) = plan.solve(self.job)? else { return Ok(None) };
        let table = self.whole_table.get_or_init(|| table);
        Ok(Some(Verdict::of(table.outcome(self.rules, &self.root)?, self.root.turn)))
    }

    /// The first win that is found may be a roundabout one. After a short search, which took `effort`
    /// positions, a little more is spent on a quicker win.
    fn shortened(&self, winner: Side, mut plies: u16, effort: u64) -> u16 {
        const SHORT_SEARCH: u64 = 100_000;
        const LEAST_EFFORT: u64 = 10_000;
        let mut left = if effort < SHORT_SEARCH { effort.max(LEAST_EFFORT) } else { 0 };
        while plies > 2 {
            let mut deepening = Deepening::new(self, &self.root, winner, plies - 2);
            plies = loop {
                if deepening.nodes >= left {
                    return plies;
                }
                match deepening.round() {
                    Ok(Some(fewer)) => break fewer,
                    Ok(None) => {}
                    Err(_) => return plies,
                }
            };
            left = left.saturating_sub(deepening.nodes);
        }
        plies
    }

    /// Tries a fortress each time that the rounds' work has doubled, with a share of that work.
    fn besiege_if_due(&self, question: &mut Question<'_>) -> Result<Siege, Stop> {
        const SHARE: u64 = 4;
        let Question { deepening, next_siege } = question;
        if deepening.nodes < *next_siege && !deepening.is_exhausted() {
            return Ok(Siege::Unfinished);
        }
        let Settled { winning, losing, open } = self.settled();
        self.job.describe(format!(
            "searching; {} of {} first moves lose",
            losing.len(),
            winning.len() + losing.len() + open.len()
        ));
        *next_siege = 2 * deepening.nodes;
        let effort = if deepening.is_exhausted() { u64::MAX } else { deepening.nodes / SHARE };
        match self.besiege(deepening.attacker, Defence::Any, effort) {
            // The rounds may yet find a win, as their table can forget.
            Err(Stop::Memory { .. }) if !deepening.is_exhausted() => Ok(Siege::Unfinished),
            Ok(Siege::Fallen) => {
                *next_siege = u64::MAX;
                Ok(Siege::Fallen)
            }
            other => other,
        }
    }

    /// What the table holds on the first moves.
    pub fn settled(&self) -> Settled {
        let mover = self.root.turn;
        let mut settled = Settled::default();
        for (played, after) in self.root.moves(self.rules) {
            let is_won_by = |side: Side| match after.outcome_outside_table(self.rules) {
                Some(outcome) => matches!(outcome, Outcome::Win(_)) == (side == after.turn),
                None => self.table.get(&self.packing.key(&after, side)).won_in.is_some(),
            };
            if is_won_by(mover) {
                settled.winning.push(played);
            } else if is_won_by(!mover) {
                settled.losing.push(played);
            } else {
                settled.open.push(played);
            }
        }
        settled
    }
}
