use std::path::Path;

use hissho_shogi::{Decided, Goal, Move, Rules, Search, Settled};
use serde::{Deserialize, Serialize, Serializer};

use super::sources::VariantSource;
use crate::checkpoint::{Open, explained};
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::resuming::{self, Resuming};
use crate::operations::workspace::Workspace;
use crate::picture::Picture;
use crate::shogi::{Outcome, Position, Variant};

/// Prove a win or a loss from one position, without a table.
///
/// If neither side can force a win, or the job ends first, the error says which.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShogiSearch {
    /// The variant.
    #[serde(flatten)]
    pub game: VariantSource,
    /// An SFEN or `startpos`, which may go on with `moves ...`.
    pub sfen: String,
    /// Solve a mating problem: the winner gives check with every move, and need not have a king.
    pub checks_only: bool,
    /// Write a proof here, for `verify`.
    pub proof: Option<FileName>,
    /// The checkpoint.
    #[serde(flatten)]
    pub resuming: Resuming,
}

/// What a search has proved of one position.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SearchAnswer {
    /// The result for the player to move.
    pub result: SearchResult,
    /// A move that wins, in USI notation. There is none in a loss, or once the game is over.
    #[serde(rename = "move")]
    pub winning_move: Option<String>,
    /// The winner needs no more plies than this. A quicker win may exist. If only the rule on perpetual
    /// check decides, there is no such number: it is null in JSON, and `Outcome::ENDLESS` in Rust.
    #[serde(serialize_with = "unless_endless")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<u32>"))]
    pub plies_at_most: u32,
    /// One way for the game to go, to its end. Neither side's moves need be the best. If the game
    /// need not end, this is only the winning move.
    pub variation: Vec<String>,
    /// The position, as plain SFEN.
    pub sfen: String,
    #[serde(skip)]
    position: Position,
}

fn unless_endless<S: Serializer>(
    plies: &u32,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    Outcome::Win(*plies).plies().serialize(serializer)
}

/// Who wins a position that a search has decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SearchResult {
    /// The player to move.
    Win,
    /// The other player.
    Loss,
}

impl SearchAnswer {
    /// The position that was searched.
    pub fn position(&self) -> &Position {
        &self.position
    }
}

impl ShogiSearch {
    pub(super) fn goal(&self) -> Goal {
        if self.checks_only { Goal::WinByChecks } else { Goal::Win }
    }

    pub(super) fn position(&self, workspace: &mut Workspace, job: &Job) -> Result<Position> {
        let variant = Variant::clone(&*self.game.open(workspace, job)?);
        let problem = hissho_shogi::Position::parse_mating_problem(variant.rules(), &self.sfen);
        if self.checks_only {
            return Ok(Position { inner: problem?, variant });
        }
        variant.position(&self.sfen).map_err(|error| match problem {
            Ok(_) => {
                Error::input(format!("{error}; only with --checks-only may the attacker have none"))
            }
            Err(_) => error,
        })
    }

    fn search(
        &self,
        position: Position,
        checkpoint: Option<&Open>,
        workspace: &Workspace,
        job: &Job,
    ) -> Result<SearchAnswer> {
        let rules = position.variant.rules();
        let file = checkpoint.map(|open| &open.file);
        let search = Search::new(rules, &position.inner, self.goal(), file, &job.engine)?;
        let decided = match search.decide() {
            Ok(Some(decided)) => decided,
            Ok(None) => return Err(self.undecidable()),
            Err(stop) => {
                let error = Error::from(stop);
                let settled = settled_in_words(&search.settled(), rules);
                return Err(Error::new(error.kind(), format!("{error}; {settled}")));
            }
        };
        match &self.proof {
            Some(proof) => save_proof(search, &decided, workspace.path(proof)?)?,
            None => drop(search),
        }
        let variation = Vec::from_iter(decided.line.iter().map(|played| played.usi(rules)));
        Ok(SearchAnswer {
            result: if decided.is_win { SearchResult::Win } else { SearchResult::Loss },
            winning_move: variation.first().filter(|_| decided.is_win).cloned(),
            plies_at_most: decided.plies_at_most.map_or(Outcome::ENDLESS, u32::from),
            variation,
            sfen: position.to_string(),
            position,
        })
    }

    fn undecidable(&self) -> Error {
        let proved = if self.checks_only {
            "neither side can force a win by checks alone"
        } else {
            "neither side can force a win: the position is a draw"
        };
        Error::new(ErrorKind::Limit, proved)
    }
}

/// A failure here does not hide the result, which may have taken hours.
fn save_proof(search: Search<'_>, decided: &Decided, path: &Path) -> Result<()> {
    files::save(path, |out| search.write_proof(decided, out)).map_err(|error| {
        let result = if decided.is_win { "win" } else { "loss" };
        let message = format!("{error}; the search found a {result}, but its proof is not written");
        Error::new(error.kind(), message)
    })
}

fn settled_in_words(settled: &Settled, rules: &Rules) -> String {
    if settled.winning.is_empty() && settled.losing.is_empty() {
        return "no first move is settled".to_owned();
    }
    let names =
        |moves: &[Move]| Vec::from_iter(moves.iter().map(|played| played.usi(rules))).join(" ");
    let mut parts = Vec::new();
    for (label, moves) in
        [("win", &settled.winning), ("lose", &settled.losing), ("are open", &settled.open)]
    {
        if !moves.is_empty() {
            parts.push(format!("first moves that {label}: {}", names(moves)));
        }
    }
    parts.join("; ")
}

impl Operation for ShogiSearch {
    const NAME: &'static str = "shogi/search";
    const REQUIRED: &'static [&'static str] = &["sfen"];
    const WRITES_PROOF: bool = true;
    type Answer = SearchAnswer;

    fn prepare(&self, workspace: &mut Workspace, job: &Job) -> Result<()> {
        self.game.open(workspace, job)?;
        workspace.output(self.proof.as_ref()).map(drop)
    }

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<SearchAnswer> {
        self.prepare(workspace, job)?;
        let position = self.position(workspace, job)?;
        if self.proof.is_some() && position.inner.has_lost_king() {
            return Err(Error::input("the king has been taken, so there is nothing to prove"));
        }
        let work = || Ok(Search::work(position.variant.rules(), &position.inner, self.goal()));
        let checkpoint = self.resuming.open(work, workspace)?;
        let ended = self.search(position, checkpoint.as_ref(), workspace, job);
        let ended = ended.map_err(|error| explained(error, checkpoint.as_ref()));
        let is_finished = ended.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::Limit);
        resuming::close(checkpoint, is_finished, workspace);
        ended
    }

    fn picture(&self, answer: &SearchAnswer, _: &mut Workspace, _: &Job) -> Result<Picture> {
        Ok(answer.position.picture())
    }
}
