//! What a proof sets out to show, and the claims that it needs for that.

use hissho_files::Fields;
use hissho_job::Job;

use super::claims::{Claims, WORKING_BYTES};
use super::grid::{Grid, NO_SQUARE};
use super::normal_form::NormalForm;
use super::player::{Play, Player};
use super::rulesets::{self, Ruleset, find_move, has_move};
use super::term::Term;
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

pub(super) struct Header {
    pub(super) ruleset: &'static dyn Ruleset,
    pub(super) play: Play,
    position: Grid,
    left_starts: Option<Start>,
    right_starts: Option<Start>,
}

fn key(starter: Player) -> &'static str {
    starter.pick("left-starts", "right-starts")
}

impl Header {
    pub(super) fn read(fields: &Fields) -> Result<Self, Refusal> {
        let name: String = fields.required("ruleset")?;
        let Some(ruleset) = rulesets::named(&name) else {
            return Err(Refusal::Unknown(format!(
                "its ruleset, `{name}`, is unknown to this release of Hissho; a later one may have it"
            )));
        };
        let play = match fields.required::<String>("play")?.as_str() {
            "normal" => Play::Normal,
            "misere" => Play::Misere,
            other => return Err(Refusal::Wrong(format!("`{other}` is not a valid `play`"))),
        };
        let position = read_position(fields.text("position")?, ruleset)?;
        let left_starts = read_start(fields, Player::Left, ruleset)?;
        let right_starts = read_start(fields, Player::Right, ruleset)?;
        require!(
            left_starts.is_some() || right_starts.is_some(),
            "it states neither `left-starts` nor `right-starts`"
        );
        Ok(Self { ruleset, play, position, left_starts, right_starts })
    }

    fn start(&self, starter: Player) -> Option<&Start> {
        starter.pick(&self.left_starts, &self.right_starts).as_ref()
    }

    /// Checks that the header follows from the claims, and says what it shows.
    pub(super) fn conclude(&self, claims: &Claims<'_>, job: &Job) -> Result<Checked, Refusal> {
        let _memory = job.reserve(WORKING_BYTES * self.position.area() as u64)?;
        require!(
            self.ruleset.is_legal(&self.position),
            "`{}` is not a legal position of {}",
            self.position,
            self.ruleset.name()
        );
        for starter in Player::BOTH {
            let key = key(starter);
            // The winner is to move second in this term, in the role of Left.
            let goal = match self.start(starter) {
                None => continue,
                Some(Start::Loses) => {
                    Term::Position { grid: self.position.clone(), role: starter.opponent() }
                }
                Some(Start::Wins(after)) => {
                    let is_option = find_move(self.ruleset, &self.position, starter, |option| {
                        job.check()?;
                        Ok(option == *after)
                    })?;
                    require!(is_option, "`{key}`: {starter} has no move to `{after}`");
                    Term::Position { grid: after.clone(), role: starter }
                }
                Some(Start::WinsAtOnce) => {
                    require!(
                        self.play == Play::Misere
                            && !has_move(self.ruleset, &self.position, starter),
                        "`{key}` does not state the winning move"
                    );
                    continue;
                }
            };
            let is_proved = claims.has_second(&NormalForm::of(&goal, &claims.context)?);
            require!(is_proved, "`{key}` needs the claim `second {goal}`, which is missing");
        }
        Ok(self.checked())
    }

    fn checked(&self) -> Checked {
        let wins = |starter| self.start(starter).map(|start| !matches!(start, Start::Loses));
        let left_wins_first = wins(Player::Left);
        let right_wins_first = wins(Player::Right);
        let outcome = match (left_wins_first, right_wins_first) {
            (Some(true), Some(true)) => Some('N'),
            (Some(true), Some(false)) => Some('L'),
            (Some(false), Some(true)) => Some('R'),
            (Some(false), Some(false)) => Some('P'),
            _ => None,
        };

        let mut results = Vec::new();
        for starter in Player::BOTH {
            if let Some(starter_wins) = wins(starter) {
                let winner = if starter_wins { starter } else { starter.opponent() };
                results.push(format!("{winner} wins if {starter} starts"));
            }
        }
        let ruleset = self.ruleset.name().to_owned();
        let position = self.position.to_string();
        let misere = self.play == Play::Misere;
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
        ["wins", after] => Ok(Some(Start::Wins(read_position(after, ruleset)?))),
        _ => Err(Refusal::Wrong(format!("`{text}` is not a valid `{key}`"))),
    }
}

/// Reads a whole board, which lacks no square.
fn read_position(text: &str, ruleset: &dyn Ruleset) -> Result<Grid, Refusal> {
    match Grid::read(text, ruleset.letters()) {
        Some(grid) if !text.as_bytes().contains(&NO_SQUARE) => Ok(grid),
        _ => Err(Refusal::Wrong(format!("`{text}` is not a position of {}", ruleset.name()))),
    }
}
