//! Who wins each width and number of colours, for one lookahead.
//!
//! A player's win holds with more width, fewer colours or more lookahead, and an adversary's the
//! other way round. So each width has two frontiers, and only the cells on them are searched.

use std::time::{Duration, Instant};

use hissho_job::{Job, Stop};
use hissho_text::InputError;

use crate::game::Game;
use crate::plan::{Options, Side};
use crate::portfolio::Portfolio;
use crate::proof::{Claim, Proof, Verdict};
use crate::thesis::Adversary;

const FIRST_SLICE: Duration = Duration::from_millis(20);
/// Each cell is searched afresh, for this many times as long as before.
const GROWTH: u32 = 4;

/// The fewest colours with which Quan's thesis has the adversary win.
pub fn thesis_loses_from(width: u32, lookahead: u32) -> u32 {
    let general = Adversary::Borders.colors_needed(width, lookahead);
    if width == 2 && lookahead <= 1 { general.min(5) } else { general }
}

/// The most colours with which the thesis quotes a win for the player, from Takenaga and Shimada.
pub fn thesis_wins_to(width: u32) -> u32 {
    (1..).take_while(|colors| colors * (colors - 1) / 2 < width).last().unwrap_or(0)
}

impl Claim {
    /// Whether it settles `game`, in which doubles may be dealt.
    pub fn settles(&self, game: Game) -> bool {
        let is_no_harder = |one: Game, other: Game| {
            one.width >= other.width
                && one.colors <= other.colors
                && one.lookahead >= other.lookahead
        };
        match self.verdict {
            Verdict::Player { .. } => self.game.doubles && is_no_harder(game, self.game),
            Verdict::Adversary => is_no_harder(self.game, game),
        }
    }
}

/// The search for the cells of a map that are still open.
pub struct Survey {
    /// The widest game, with the most colours.
    corner: Game,
    slice: Duration,
    /// What is left of this round: a width, and the side whose frontier to push there.
    turns: Vec<(usize, Side)>,
    /// Cells in which every method of that side has failed.
    hopeless: Vec<(Game, Side)>,
    has_tried: bool,
}

impl Survey {
    /// For all games up to `corner`.
    pub fn new(corner: Game) -> Self {
        Self {
            corner,
            slice: FIRST_SLICE / GROWTH,
            turns: Vec::new(),
            hopeless: Vec::new(),
            has_tried: true,
        }
    }

    /// Searches until a cell that `known` leaves open is proved. `None` means that nothing more
    /// can be, or that the deadline has come.
    pub fn next_proof(
        &mut self,
        known: &[Claim],
        deadline: Option<Instant>,
        job: &Job,
    ) -> Result<Option<Proof>, Stop> {
        while deadline.is_none_or(|deadline| Instant::now() < deadline) {
            let Some((width, side)) = self.turns.pop() else {
                if !std::mem::take(&mut self.has_tried) {
                    break;
                }
                // The player's narrow wins and the adversary's wide ones settle the most.
                let widths = 1..=self.corner.width;
                let turns = widths.clone().rev().zip(widths);
                self.turns = turns
                    .flat_map(|(down, up)| [(down, Side::Player), (up, Side::Adversary)])
                    .collect();
                self.slice = self.slice.saturating_mul(GROWTH);
                continue;
            };
            let Some(game) = self.frontier(width, side, known) else { continue };
            self.has_tried = true;
            let end = Instant::now() + self.slice;
            if let Some(proof) =
                self.attempt(game, side, deadline.map_or(end, |deadline| deadline.min(end)), job)?
            {
                self.turns.push((width, side));
                return Ok(Some(proof));
            }
        }
        Ok(None)
    }

    /// The open cell of this width that `side` is likeliest to win.
    fn frontier(&self, width: usize, side: Side, known: &[Claim]) -> Option<Game> {
        let games = (1..=self.corner.colors).map(|colors| Game { width, colors, ..self.corner });
        let mut open = games.filter(|&game| !known.iter().any(|claim| claim.settles(game)));
        let has_hope = |&game: &Game| !self.hopeless.contains(&(game, side));
        if side == Side::Player {
            return open.next().filter(has_hope);
        }
        // More colours than the thesis needs would only give a weaker proof of the same size.
        let needed = thesis_loses_from(width as u32, self.corner.lookahead());
        let at_bound = open.clone().filter(has_hope).find(|game| game.colors() == needed);
        at_bound.or(open.next_back().filter(has_hope))
    }

    fn attempt(
        &mut self,
        game: Game,
        side: Side,
        end: Instant,
        job: &Job,
    ) -> Result<Option<Proof>, Stop> {
        let options = Options { only: Some(side), any_height: true, ..Options::default() };
        let plan = options
            .plan(game)
            .unwrap_or_else(|InputError { message, .. }| unreachable!("{message}"));
        let mut portfolio = Portfolio::new(game, plan, job);
        job.stage(format!("searching width {} with {} colours", game.width, game.colors), None);
        job.run(|| {
            while Instant::now() < end {
                match portfolio.advance(job) {
                    Ok(None) => {}
                    Err(Stop::Memory { .. } | Stop::Limit(_)) => {
                        self.hopeless.push((game, side));
                        break;
                    }
                    ended => return ended,
                }
            }
            Ok(None)
        })
    }
}
