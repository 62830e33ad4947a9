//! The part of a header that says who wins, and the claims that it needs for that.

use hissho_files::Fields;

use super::claims::Claims;
use super::context::Context;
use super::grid::Grid;
use super::normal_form::NormalForm;
use super::player::{Play, Player};
use super::row::read_board;
use super::rulesets::{Ruleset, find_move, has_move};
use super::term::Term;
use super::values::outcome_of;
use crate::refusal::{Checked, Refusal, require};
use crate::statement::Statement;

/// How the game goes for the player who starts.
enum Start {
    Loses,
    /// By the move to this position.
    Wins(Grid),
    /// Under misère play, by having no move.
    WinsAtOnce,
}

/// At least one is stated.
pub(super) struct Starts {
    left: Option<Start>,
    right: Option<Start>,
}

fn key(starter: Player) -> &'static str {
    starter.pick("left-starts", "right-starts")
}

impl Starts {
    pub(super) fn read(fields: &Fields, ruleset: &dyn Ruleset) -> Result<Option<Self>, Refusal> {
        let left = read_start(fields, Player::Left, ruleset)?;
        let right = read_start(fields, Player::Right, ruleset)?;
        Ok((left.is_some() || right.is_some()).then_some(Self { left, right }))
    }

    fn of(&self, starter: Player) -> Option<&Start> {
        starter.pick(&self.left, &self.right).as_ref()
    }

    /// Checks that the starts follow from the claims, and says what they show.
    pub(super) fn conclude(
        &self,
        position: &Grid,
        claims: &Claims<'_>,
    ) -> Result<Checked, Refusal> {
        let Context { ruleset, play, job, .. } = claims.context;
        for starter in Player::BOTH {
            let key = key(starter);
            // The winner is to move second in this term, in the role of Left.
            let goal = match self.of(starter) {
                None => continue,
                Some(Start::Loses) => {
                    Term::Position { grid: position.clone(), role: starter.opponent() }
                }
                Some(Start::Wins(after)) => {
                    let is_option = find_move(ruleset, position, starter, |option| {
                        job.check()?;
                        Ok(option == *after)
                    })?;
                    require!(is_option, "`{key}`: {starter} has no move to `{after}`");
                    Term::Position { grid: after.clone(), role: starter }
                }
                Some(Start::WinsAtOnce) => {
                    require!(
                        play == Play::Misere && !has_move(ruleset, position, starter),
                        "`{key}` does not state the winning move"
                    );
                    continue;
                }
            };
            let is_proved = claims.has_second(&NormalForm::of(&goal, &claims.context)?);
            require!(is_proved, "`{key}` needs the claim `second {goal}`, which is missing");
        }
        Ok(self.checked(ruleset.name().to_owned(), position.to_string(), play == Play::Misere))
    }

    fn checked(&self, ruleset: String, position: String, misere: bool) -> Checked {
        let wins = |starter| self.of(starter).map(|start| !matches!(start, Start::Loses));
        let left_wins_first = wins(Player::Left);
        let right_wins_first = wins(Player::Right);
        let both = left_wins_first.zip(right_wins_first);
        let outcome = both.map(|(left_wins, right_wins)| outcome_of(left_wins, right_wins));

        let mut results = Vec::new();
        for starter in Player::BOTH {
            if let Some(starter_wins) = wins(starter) {
                let winner = if starter_wins { starter } else { starter.opponent() };
                results.push(format!("{winner} wins if {starter} starts"));
            }
        }
        let play = if misere { "misère" } else { "normal" };
        let mut claim =
            format!("{ruleset} `{position}` under {play} play: {}", results.join(" and "));
        if let Some(outcome) = outcome {
            claim += &format!(", so the outcome is {outcome}");
        }
        let statement = Statement::CgtOutcome {
            ruleset,
            position,
            misere,
            left_wins_first,
            right_wins_first,
            outcome,
        };
        Checked { claim, statement, trusted: Vec::new(), complete: true }
    }
}

fn read_start(
    fields: &Fields,
    starter: Player,
    ruleset: &dyn Ruleset,
) -> Result<Option<Start>, Refusal> {
    let key = key(starter);
    if fields.all(key).next().is_none() {
        return Ok(None);
    }
    let text = fields.text(key)?;
    match text.split_whitespace().take(3).collect::<Vec<_>>()[..] {
        ["loses"] => Ok(Some(Start::Loses)),
        ["wins"] => Ok(Some(Start::WinsAtOnce)),
        ["wins", after] => Ok(Some(Start::Wins(read_board(after, ruleset)?))),
        _ => Err(Refusal::Wrong(format!("`{text}` is not a valid `{key}`"))),
    }
}
