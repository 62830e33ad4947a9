use hissho_job::{Job, Reservation, Stop};
use rayon::prelude::*;

use crate::CodeId;
use crate::codes::{Code, Game};

/// Guesses that one wide instruction handles. Rows are padded to a multiple of this.
pub(crate) const LANES: usize = 32;

/// With `t` pegs of the right colour, `b` of them in the right place: `t (t + 1) / 2 + b`.
pub(crate) type Answer = u8;

/// The answer for every secret and guess. It is the same with the two exchanged.
pub(crate) struct Answers {
    pub(crate) codes: usize,
    /// The length of a row. Its padding repeats the answers to guess 0.
    pub(crate) stride: usize,
    /// All pegs right: the greatest answer. The one before it never occurs.
    pub(crate) win: Answer,
    table: Vec<Answer>,
    _memory: Reservation,
}

impl Answers {
    pub(crate) fn new(game: Game, job: &Job) -> Result<Self, Stop> {
        let codes = game.count();
        let _memory = job.reserve((codes as u64).saturating_mul(codes as u64))?;
        if codes > CodeId::MAX.into() {
            return Err(Stop::Limit("exact solving is limited to 65,535 codes"));
        }
        let stride = codes.next_multiple_of(LANES);
        let all: Vec<Code> =
            (0..stride).map(|rank| game.code(if rank < codes { rank } else { 0 })).collect();
        let uses = |code: &Code, color: usize| {
            code[..game.pegs].iter().filter(|&&peg| usize::from(peg) == color).count() as u8
        };
        // Column by column, so that the loops below compile to wide instructions.
        let by_peg: Vec<Vec<u8>> =
            (0..game.pegs).map(|peg| all.iter().map(|code| code[peg]).collect()).collect();
        let by_color: Vec<Vec<u8>> = (0..game.colors)
            .map(|color| all.iter().map(|code| uses(code, color)).collect())
            .collect();

        job.stage("scoring every pair of codes", Some(codes as u64));
        let mut table = vec![0; codes * stride];
        table.par_chunks_mut(stride).zip(&all).try_for_each(|(row, secret)| {
            for (color, counts) in by_color.iter().enumerate() {
                let held = uses(secret, color);
                row.iter_mut().zip(counts).for_each(|(shared, &count)| *shared += count.min(held));
            }
            row.iter_mut().for_each(|shared| *shared = triangle(*shared));
            for (colors, &color) in by_peg.iter().zip(secret) {
                row.iter_mut()
                    .zip(colors)
                    .for_each(|(answer, &other)| *answer += u8::from(other == color));
            }
            job.advance(1)
        })?;
        Ok(Self { codes, stride, win: triangle(game.pegs as u8) + game.pegs as u8, table, _memory })
    }

    /// The answers between `code` and every code.
    #[inline]
    pub(crate) fn row(&self, code: CodeId) -> &[Answer] {
        &self.table[usize::from(code) * self.stride..][..self.stride]
    }
}

fn triangle(side: u8) -> u8 {
    (u16::from(side) * (u16::from(side) + 1) / 2) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_scoring_one_pair() {
        let game = Game::new(4, 3, true).unwrap();
        let answers = Answers::new(game, &Job::default()).unwrap();
        for (secret, guess) in (0..81).flat_map(|secret| (0..81).map(move |guess| (secret, guess)))
        {
            let (black, white) =
                crate::score(&game.text(&game.code(secret)), &game.text(&game.code(guess)))
                    .unwrap();
            assert_eq!(
                answers.row(secret as CodeId)[guess],
                triangle((black + white) as u8) + black as u8
            );
        }
    }
}
