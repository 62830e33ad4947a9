//! The rule that perpetual check loses, as a stage after the ordinary solve.
//!
//! The rule changes no win by mate, so only the ordinary draws are looked at: the *endless* positions.
//! `docs/perpetual-check.md` defines what is found for each. A move is *quiet* if it gives no check,
//! so the position after it tells which it was.
//!
//! | file | job |
//! | --- | --- |
//! | `sets` | sets of endless positions: as bits to look up, and as lists to go through |
//! | `moves` | moves and unmoves of a whole list, among all ranks |
//! | `trap` | the wins, the losses, and the witnesses of the draws |
//! | `codes` | from the ordinary solution's blocks to the endless positions, and back |

mod codes;
mod moves;
mod sets;
mod trap;

use std::io::Write;

use hissho_job::{Job, Stop};

use self::codes::Standings;
use self::moves::Graph;
use self::trap::Traps;
use crate::block::{Block, Presence};
use crate::game::{BLOCK_GROUPS, block_groups};
use crate::table_format::{Header, block_codes, write_blocks};
use crate::{Census, Game, Lanes, Outcome, Peers, Solution, TableError};

/// A game in which a move can give check.
pub trait Checks: Game {
    /// The lanes of `group` in which the player to move is in check. Those that are no positions are ignored.
    fn in_check(&self, group: u64) -> Self::Set;
}

/// What the rule makes of the draws in one rank's share of a [`Solution`].
pub struct Perpetual {
    /// How many positions of the whole game have each outcome under the rule.
    pub census: Census,
    standings: Standings,
}

impl Perpetual {
    /// Applies the rule to the `ordinary` solution of `game`. Every rank must call this, and the caller
    /// must [agree](Peers::agree) on the result.
    pub fn solve<G: Checks>(
        game: &G,
        ordinary: &Solution,
        peers: &Peers<'_>,
        job: &Job,
    ) -> Result<Self, Stop> {
        let share = &ordinary.share;
        let (places, endless) = codes::endless_positions(game, ordinary, job)?;
        let graph = Graph::new(game, share, &places, peers, job)?;
        let found = Traps::new(&graph, endless)?.solve()?;

        let mut census = ordinary.census.clone();
        [census.perpetual_wins, census.perpetual_losses] = peers.sum(found.decided(game))?;
        let draws = census.draws.checked_sub(census.perpetual_wins + census.perpetual_losses);
        census.draws = draws.ok_or(CONTRADICTED)?;
        let standings = Standings::new(&found, &places, &census, peers, job)?;
        Ok(Self { census, standings })
    }

    /// The outcome of one position. Every rank must call this.
    pub fn outcome<G: Game>(
        &self,
        game: &G,
        ordinary: &Solution,
        group: u64,
        lane: u32,
        peers: &Peers<'_>,
    ) -> Result<Outcome, Stop> {
        // Only the rank that has the position adds to the sum.
        let mut code = 0;
        if ordinary.share.groups.contains(&group) {
            let index = (group / BLOCK_GROUPS) as usize;
            let block = Block::new(Presence::of(game, index), self.codes(game, ordinary, index));
            let found = block.and_then(|block| block.code((group % BLOCK_GROUPS) as u32, lane));
            code = found.expect("the slot is a position");
        }
        let [code] = peers.sum([code.into()])?;
        Ok(self.standings.legend.value(code as u32).or(Err(CONTRADICTED))?.outcome())
    }

    /// As [`write_table_among`](crate::write_table_among), with the rule.
    pub fn write_table<G: Game>(
        &self,
        out: &mut dyn Write,
        game: &G,
        family_and_rules: (&str, &str),
        ordinary: &Solution,
        peers: &Peers<'_>,
        job: &Job,
    ) -> Result<(), TableError> {
        let mut header = Header::new(game, family_and_rules, self.census.clone());
        header.standings = self.standings.legend.standings.clone();
        let codes = |block| self.codes(game, ordinary, block);
        write_blocks(out, &header, ordinary.share.blocks.clone(), codes, peers, job)
    }

    fn codes<G: Game>(&self, game: &G, ordinary: &Solution, block: usize) -> Vec<u8> {
        let listed = game.list_positions(block_groups(block, game.groups()));
        let positions = listed.iter().map(|(_, set)| set.count() as usize).sum();
        self.standings.fill_in(block, block_codes(game, ordinary, block), positions)
    }
}

/// The stage rests on the ordinary solution being right, which one from a forged checkpoint is not.
const CONTRADICTED: Stop =
    Stop::Limit("the solution contradicts itself; its checkpoint may be damaged");
