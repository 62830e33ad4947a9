//! The moves and the margins of terms.

use hissho_job::{Job, Stop};

use super::games::Games;
use super::margins::Margins;
use super::player::{Play, Player};
use super::rulesets::{Ruleset, find_move};
use super::term::Term;

/// All that gives a term its meaning, and the job whose limits apply.
pub(super) struct Context<'a> {
    pub(super) ruleset: &'a dyn Ruleset,
    pub(super) play: Play,
    pub(super) games: Games,
    pub(super) job: &'a Job,
}

impl<'a> Context<'a> {
    pub(super) fn new(ruleset: &'a dyn Ruleset, play: Play, job: &'a Job) -> Self {
        Self { ruleset, play, games: Games::new(job), job }
    }

    /// Gives `accept` each option of `player` in turn, and says whether it has accepted one.
    pub(super) fn any_option(
        &self,
        term: &Term,
        player: Player,
        mut accept: impl FnMut(&Term) -> Result<bool, Stop>,
    ) -> Result<bool, Stop> {
        match *term {
            Term::Integer(integer) => match player {
                Player::Left if integer > 0 => accept(&Term::Integer(integer - 1)),
                Player::Right if integer < 0 => accept(&Term::Integer(integer + 1)),
                _ => Ok(false),
            },
            Term::Game(index) => {
                for option in self.games.options(index, player) {
                    self.job.check()?;
                    if accept(option)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            Term::Position { ref grid, role } => {
                let mover = player.pick(role, role.opponent());
                find_move(self.ruleset, grid, mover, |grid| {
                    self.job.check()?;
                    accept(&Term::Position { grid, role })
                })
            }
        }
    }

    /// Under misère play no margin is known.
    pub(super) fn margins(&self, term: &Term) -> Margins {
        if self.play == Play::Misere {
            return Margins::default();
        }
        match term {
            Term::Integer(integer) => Margins::of_integer(*integer),
            Term::Game(index) => self.games.margins(*index),
            Term::Position { grid, role } => self.ruleset.margins(grid, *role).unwrap_or_default(),
        }
    }
}
