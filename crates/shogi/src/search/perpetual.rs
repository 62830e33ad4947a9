//! What is left to find out where perpetual check loses, once neither side can force mate.
//!
//! A win by mate stands under that rule, but a fortress may not: its defender may have to check for
//! ever. So a draw needs fortresses in which the defender checks only to answer a check. Failing
//! those, only the whole table can tell.

use hissho_job::Stop;

use super::fortress::{Defence, Siege};
use super::retrograde::TablePlan;
use super::{Search, Verdict};
use crate::board::Side;

const OUT_OF_REACH: Stop = Stop::Limit(
    "no mate can be forced, but the rule on perpetual check may decide the position; \
     that takes the table of its pieces, for which there is no room",
);

impl Search<'_> {
    /// The verdict on a root that mate does not decide. The `plan` is `None` if it cannot be carried out.
    pub(super) fn without_mate(&self, plan: Option<TablePlan>) -> Result<Verdict, Stop> {
        self.job.describe("searching; no mate can be forced, but perpetual check may decide");
        let effort = plan.as_ref().map_or(u64::MAX, |plan| plan.cost);
        if self.holds_quietly(Side::Sente, effort)? && self.holds_quietly(Side::Gote, effort)? {
            return Ok(Verdict::Nobody);
        }
        let Some(plan) = plan else { return Err(OUT_OF_REACH) };
        self.by_whole_table(&plan)?.ok_or(OUT_OF_REACH)
    }

    fn holds_quietly(&self, attacker: Side, effort: u64) -> Result<bool, Stop> {
        match self.besiege(attacker, Defence::NoUnprovokedCheck, effort) {
            Err(Stop::Memory { .. }) => Ok(false),
            siege => Ok(siege? == Siege::Withstood),
        }
    }
}
