//! A game that was played, judged move by move.

use hissho_job::Stop;
use hissho_retrograde::Outcome;
use hissho_shogi::{Record, Side};
use serde::{Serialize, Serializer};

use super::outcome;
use super::position::Position;
use super::table::{Probe, RankedMove, Table};
use crate::error::Result;
use crate::job::Job;

const MOST_PLIES: usize = 10_000;
const TOO_LONG: Stop = Stop::Limit("a review is limited to 10,000 plies");

/// What a table says of each move of a game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Review {
    /// The outcome of the first position, for the player to move in it.
    #[serde(flatten, serialize_with = "outcome::serialize")]
    #[cfg_attr(feature = "schema", schemars(with = "outcome::GameOutcome"))]
    pub outcome: Outcome,
    /// The first position, as plain SFEN.
    pub sfen: String,
    /// The moves in order, and then the resignation if there was one.
    pub moves: Vec<ReviewedMove>,
    /// The number of the last mistake, after which the result did not change; none without mistakes.
    pub thrown_away: Option<u32>,
    /// Who has lost at the end by repeating a position with perpetual check, if that loses.
    #[serde(serialize_with = "serialize_any_side")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub perpetual_checker: Option<Side>,
    #[serde(skip)]
    record: Record,
    #[serde(skip)]
    start: Position,
}

/// A move of a [`Review`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its place in the record, from 1.
    pub number: u32,
    /// Who made it: `sente` or `gote`.
    #[serde(serialize_with = "serialize_side")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub player: Side,
    /// The position in which it was made, as plain SFEN.
    pub sfen: String,
    /// The move in USI notation, or `resign`.
    #[serde(rename = "move")]
    pub usi: String,
    /// The outcome for the player who made it. Its plies include the move.
    #[serde(flatten, serialize_with = "outcome::serialize")]
    #[cfg_attr(feature = "schema", schemars(with = "outcome::GameOutcome"))]
    pub outcome: Outcome,
    /// The best move, if the one that was made is a mistake: it gave up a win or a draw, or was
    /// the last chance to make progress in a game that was lost by perpetual check.
    pub better: Option<RankedMove>,
}

fn serialize_side<S: Serializer>(
    side: &Side,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.serialize_str(&side.to_string().to_lowercase())
}

fn serialize_any_side<S: Serializer>(
    side: &Option<Side>,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    match side {
        Some(side) => serialize_side(side, serializer),
        None => serializer.serialize_none(),
    }
}

impl Table {
    /// Judges each move of a game, which is given as [`Variant::position`](super::Variant::position)
    /// takes it: as KIF, CSA, or moves in USI notation.
    ///
    /// ```
    /// use hissho::{Job, shogi};
    ///
    /// let job = Job::default();
    /// let file = tempfile::NamedTempFile::new()?;
    /// let variant = shogi::Variant::parse("start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0")?;
    /// shogi::solve(&variant, &job)?.save(&file, &job)?;
    ///
    /// let review = shogi::Table::open(&file, &job)?.review("2c2b resign", &job)?;
    /// assert_eq!(review.thrown_away, Some(2));
    /// assert_eq!(review.moves[1].better.as_ref().unwrap().outcome, shogi::Outcome::Win(3));
    /// # Ok::<(), hissho::Error>(())
    /// ```
    pub fn review(&self, record: &str, job: &Job) -> Result<Review> {
        let rules = self.variant().rules();
        let record = Record::parse(rules, record)?;
        if record.moves().len() > MOST_PLIES {
            return Err(TOO_LONG.into());
        }
        let start = Position { variant: self.variant().clone(), inner: *record.start() };
        let mut probe = self.look_up(&start)?;
        let outcome = probe.outcome;
        let mut moves = Vec::new();
        let mut positions = vec![start.clone()];
        for played in record.moves() {
            job.check()?;
            let usi = played.usi(rules);
            let next = self.look_up(probe.position().parse_move(&usi)?.after())?;
            moves.push(judged(&probe, moves.len(), usi, next.outcome.before_move()));
            positions.push(next.position().clone());
            probe = next;
        }
        let perpetual_checker = self.variant().perpetual_checker(&positions);
        // Some programs record a resignation after the game has ended.
        if record.is_resigned() && !probe.moves.is_empty() && perpetual_checker.is_none() {
            moves.push(judged(&probe, moves.len(), "resign".to_owned(), Outcome::Loss(0)));
        }
        let last_mistake = moves.iter().rfind(|reviewed| reviewed.better.is_some());
        let mut thrown_away = last_mistake.map(|reviewed| reviewed.number);
        if let Some(checker) = perpetual_checker
            && !is_lost_for(checker, &probe)
        {
            thrown_away = self.blame_repetition(checker, &positions, &mut moves, job)?;
        }
        let sfen = start.to_string();
        Ok(Review { outcome, sfen, moves, thrown_away, perpetual_checker, record, start })
    }

    /// Each check of a perpetual check may keep the result, and yet together they lose. The first ranked
    /// move always makes progress, so the mistake is the last move that was not that one.
    fn blame_repetition(
        &self,
        checker: Side,
        positions: &[Position],
        moves: &mut [ReviewedMove],
        job: &Job,
    ) -> Result<Option<u32>> {
        for (reviewed, position) in moves.iter_mut().zip(positions).rev() {
            job.check()?;
            let probe = self.look_up(position)?;
            if reviewed.player == checker
                && !is_lost_for(checker, &probe)
                && probe.moves[0].usi != reviewed.usi
            {
                reviewed.better = Some(probe.moves[0].clone());
                return Ok(Some(reviewed.number));
            }
        }
        Ok(None)
    }
}

fn is_lost_for(side: Side, probe: &Probe) -> bool {
    match probe.outcome {
        Outcome::Win(_) => probe.position().turn() != side,
        Outcome::Loss(_) => probe.position().turn() == side,
        Outcome::Draw => false,
    }
}

/// The move that was made in the probed position, after `earlier` others.
fn judged(probe: &Probe, earlier: usize, usi: String, outcome: Outcome) -> ReviewedMove {
    let is_mistake = std::mem::discriminant(&outcome) != std::mem::discriminant(&probe.outcome);
    ReviewedMove {
        number: earlier as u32 + 1,
        player: probe.position().turn(),
        sfen: probe.sfen.clone(),
        usi,
        outcome,
        better: probe.moves.first().filter(|_| is_mistake).cloned(),
    }
}

impl Review {
    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The game as KIF, with each outcome and each better move in a comment.
    pub fn kif(&self) -> String {
        let mut comments = vec![format!("{}: {}", self.start.turn(), self.outcome)];
        for ReviewedMove { player, usi, outcome, better, .. } in &self.moves {
            let mut lines = Vec::new();
            if usi != "resign" {
                lines.push(format!("{player}: {outcome}"));
            }
            if let Some(better) = better {
                lines.push(format!("A mistake. {}: {}", better.usi, better.outcome));
            }
            comments.push(lines.join("\n"));
        }
        self.record.kif(self.start.variant.rules(), &comments)
    }
}
