//! One player's moves, as a finished search has found them. Symmetric positions are kept apart, so that a
//! check need not trust the symmetries.

use hashbrown::HashSet;
use hissho_job::Reservation;

use crate::fault::Fault;
use crate::numbers::Word;
use crate::search::question::{Mark, Question, Side};

pub(crate) struct Strategy {
    /// The least that its player scores.
    pub(crate) score: i32,
    /// For each position in which that player is to move, the one to move to. The start comes first.
    pub(crate) moves: Vec<(u128, u128)>,
    _memory: Reservation,
}

impl Strategy {
    /// `player` has won the question on `start`.
    pub(crate) fn of<W: Word>(
        player: Side,
        start: u128,
        question: &Question<'_, W>,
    ) -> Result<Self, Fault> {
        /// In the set as it grows, on the stack and among the moves.
        const BYTES_IN_POSITION: u64 = 192;
        let Question { rules, job, .. } = *question;
        let memory = job.empty_reservation();
        // A defender may have to play for ever.
        let mut score = if player == question.attacker { i32::MAX } else { 0 };
        let mut moves = Vec::new();
        let mut seen = HashSet::from([(start, Side::First)]);
        let mut pending = vec![(start, Side::First)];
        while let Some((position, side)) = pending.pop() {
            job.check()?;
            memory.resize(BYTES_IN_POSITION * seen.len() as u64)?;
            let ending = rules.ending(position);
            let mut next = Vec::new();
            if ending.is_none() {
                next.extend(
                    rules
                        .moves(position)
                        .into_iter()
                        .map(|(to, again)| (to, side.after_move(again))),
                );
            }
            if next.is_empty() {
                let ending = ending.unwrap_or(-1);
                score = score.min(if side == player { ending } else { -ending });
            } else if side == player {
                let chosen = choose(position, &next, player, &seen, question)?;
                moves.push((position, chosen.0));
                next = vec![chosen];
            }
            pending.extend(next.into_iter().filter(|&node| seen.insert(node)));
        }
        memory.resize(size_of_val(&moves[..]) as u64)?;
        Ok(Self { score, moves, _memory: memory })
    }
}

/// The attacker takes the earliest win, so that play comes to an end. The defender takes a safe position, and
/// if it can one that the strategy has already.
fn choose<W: Word>(
    position: u128,
    moves: &[(u128, Side)],
    player: Side,
    seen: &HashSet<(u128, Side)>,
    question: &Question<'_, W>,
) -> Result<(u128, Side), Fault> {
    let mut best: Option<(u32, (u128, Side))> = None;
    for &node @ (next, side) in moves {
        let key = W::truncated(question.rules.locate(next).key);
        let cost = match question.mark((key, side))? {
            Some(Mark::Won(number)) if player == question.attacker => number,
            Some(Mark::Safe) if player != question.attacker => (!seen.contains(&node)).into(),
            _ => continue,
        };
        if best.is_none_or(|(least, _)| cost < least) {
            best = Some((cost, node));
        }
    }
    best.map(|(_, node)| node).ok_or_else(|| {
        let shown = question.rules.show(position);
        Fault::Misfit(format!(
            "the moves of {shown} have changed, or differ from those of its images"
        ))
    })
}
