use std::fmt;

use hissho_partizan::{self as engine, Play, Search};
use hissho_values::{Outcome, Player, Store, outcome_of_starts};
use serde::{Deserialize, Serialize};

use super::proof_file;
use crate::cgt::{Position, Ruleset};
use crate::checkpoint::{Open, explained};
use crate::error::{Error, Result};
use crate::files;
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::resuming::{self, Resuming};
use crate::operations::workspace::Workspace;
use crate::picture::Picture;
use crate::solved::Solved;

/// Find who wins a position, by a search that needs no value.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CgtOutcome {
    /// The name of a built-in ruleset.
    pub ruleset: String,
    /// For a board, its rows from the top, separated by `|`.
    pub position: String,
    /// Search only this player's start.
    pub first: Option<Player>,
    /// A player who cannot move wins.
    pub misere: bool,
    /// Write a proof here, for `verify`.
    pub proof: Option<FileName>,
    /// The checkpoint.
    #[serde(flatten)]
    pub resuming: Resuming,
}

/// Who wins a position.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Decision {
    /// Who wins, if both starts were searched.
    pub outcome: Option<Outcome>,
    /// Left's start, if it was searched.
    pub left: Option<Start>,
    /// Right's start, if it was searched.
    pub right: Option<Start>,
    /// The position in plain form.
    pub position: String,
    /// Whether this is for misère play.
    pub misere: bool,
}

/// How one player's start turns out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Start {
    /// That player wins.
    pub wins: bool,
    /// A move that wins. A misère game can be won with none.
    #[serde(rename = "move")]
    pub winning_move: Option<String>,
    /// The position after that move.
    pub position: Option<String>,
}

/// What a search that was stopped has shown of one player's first moves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SettledMoves {
    /// The player who starts.
    pub player: Player,
    /// Moves that win.
    pub winning: Vec<String>,
    /// Moves that lose.
    pub losing: Vec<String>,
    /// Moves that may do either.
    pub open: Vec<String>,
}

impl CgtOutcome {
    /// Like [`answer`](Operation::answer), but a search that is stopped says which first moves it
    /// has settled, for each start that it began.
    ///
    /// ```
    /// use hissho::operations::{CgtOutcome, Workspace};
    ///
    /// let mut request = CgtOutcome::default();
    /// request.ruleset = "domineering".to_owned();
    /// request.position = ["....."; 5].join("|");
    /// let decision = request.attempt(&mut Workspace::default(), &hissho::Job::default())?.exact()?;
    /// assert_eq!(decision.outcome, Some(hissho::cgt::Outcome::Previous));
    /// # Ok::<(), hissho::Error>(())
    /// ```
    pub fn attempt(
        &self,
        workspace: &mut Workspace,
        job: &Job,
    ) -> Result<Solved<Decision, Vec<SettledMoves>>> {
        self.prepare(workspace, job)?;
        let position = engine::Position::parse(&self.ruleset, &self.position)?;
        // Either start can use what the other has found, so they share a checkpoint.
        let work = || {
            Ok(format!(
                "cgt outcome\nruleset: {}\nposition: {position}\nplay: {}",
                position.ruleset(),
                self.play()
            ))
        };
        let checkpoint = self.resuming.open(work, workspace)?;
        let solved = self.search(&position, checkpoint.as_ref(), workspace, job);
        let solved = solved.map_err(|error| explained(error, checkpoint.as_ref()));
        resuming::close(checkpoint, matches!(solved, Ok(Solved::Exact(_))), workspace);
        solved
    }

    fn play(&self) -> Play {
        if self.misere { Play::Misere } else { Play::Normal }
    }

    fn search(
        &self,
        position: &engine::Position,
        checkpoint: Option<&Open>,
        workspace: &Workspace,
        job: &Job,
    ) -> Result<Solved<Decision, Vec<SettledMoves>>> {
        let store = Store::new(&job.engine)?;
        let file = checkpoint.map(|open| &open.file);
        let mut search = Search::new(position, self.play(), file, &store, &job.engine)?;
        let mut starts = Vec::new();
        for starter in Player::BOTH {
            if self.first == Some(!starter) {
                continue;
            }
            match search.start(starter) {
                Ok(start) => starts.push((starter, start)),
                Err(stop) => return Ok(stopped(&search, explained(stop.into(), checkpoint))),
            }
        }
        let decision = Decision::new(position, self.misere, &starts);
        if let Some(proof) = &self.proof {
            let write = |out: &mut dyn std::io::Write| {
                proof_file::write_outcome(out, position, self.play(), &starts, &search)
            };
            files::save(workspace.path(proof)?, write).map_err(|error| {
                explained(error, checkpoint).without_proof_of(decision.starts_in_words())
            })?;
        }
        Ok(Solved::Exact(decision))
    }
}

fn stopped(search: &Search<'_>, error: Error) -> Solved<Decision, Vec<SettledMoves>> {
    let mut message = error.to_string();
    let mut so_far = Vec::new();
    for player in Player::BOTH {
        let names = |result: Option<bool>| -> Vec<String> {
            let moves = search.first_moves(player).filter(|&(_, wins)| wins == result);
            moves.map(|(played, _)| played.name.clone()).collect()
        };
        let settled = SettledMoves {
            player,
            winning: names(Some(true)),
            losing: names(Some(false)),
            open: names(None),
        };
        if !settled.winning.is_empty() || !settled.losing.is_empty() {
            message += &format!("; {settled}");
        }
        if search.first_moves(player).next().is_some() {
            so_far.push(settled);
        }
    }
    Solved::Stopped { so_far, reason: Error::new(error.kind(), message) }
}

/// As in `Left loses with 2 of 7 first moves (a1-a2 b1-b2), and the others are open`.
impl fmt::Display for SettledMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_NAMED: usize = 24;
        let Self { player, winning, losing, open } = self;
        if let Some(played) = winning.first() {
            return write!(f, "{player} wins by starting with {played}");
        }
        if open.is_empty() {
            return write!(f, "{player} loses by starting");
        }
        let total = losing.len() + open.len();
        write!(f, "{player} loses with {} of {total} first moves", losing.len())?;
        if !losing.is_empty() {
            let more = if losing.len() > MOST_NAMED { " ..." } else { "" };
            write!(f, " ({}{more})", losing[..losing.len().min(MOST_NAMED)].join(" "))?;
        }
        write!(f, ", and the others are open")
    }
}

impl Decision {
    fn new(position: &engine::Position, misere: bool, starts: &[(Player, engine::Start)]) -> Self {
        let start_of = |player: Player| {
            let (_, start) = starts.iter().find(|(starter, _)| *starter == player)?;
            let played = match start {
                engine::Start::Wins(played) => played.as_ref(),
                engine::Start::Loses => None,
            };
            Some(Start {
                wins: matches!(start, engine::Start::Wins(_)),
                winning_move: played.map(|played| played.name.clone()),
                position: played.map(|played| played.position.to_string()),
            })
        };
        let left = start_of(Player::Left);
        let right = start_of(Player::Right);
        let both = left.as_ref().zip(right.as_ref());
        let outcome = both.map(|(left, right)| outcome_of_starts(left.wins, right.wins));
        Self { outcome, left, right, position: position.to_string(), misere }
    }

    fn starts_in_words(&self) -> String {
        let mut words = Vec::new();
        for (player, start) in [(Player::Left, &self.left), (Player::Right, &self.right)] {
            if let Some(start) = start {
                words.push(format!(
                    "{player} {} by starting",
                    if start.wins { "wins" } else { "loses" }
                ));
            }
        }
        words.join(" and ")
    }
}

impl Operation for CgtOutcome {
    const NAME: &'static str = "cgt/outcome";
    const REQUIRED: &'static [&'static str] = &["ruleset", "position"];
    const WRITES_PROOF: bool = true;
    type Answer = Decision;

    fn prepare(&self, workspace: &mut Workspace, _: &Job) -> Result<()> {
        self.ruleset.parse::<Ruleset>()?;
        workspace.output(self.proof.as_ref()).map(drop)
    }

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Decision> {
        self.attempt(workspace, job)?.exact()
    }

    fn picture(&self, _: &Decision, _: &mut Workspace, job: &Job) -> Result<Picture> {
        Position::new(&self.ruleset, &self.position)?.picture(job)
    }
}
