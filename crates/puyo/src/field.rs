//! A field of any size, simulated cell by cell. The plain twin of `planes`.

use std::fmt;

use hissho_job::{BoardText, InputError, Job, Stop};

use crate::game::{Color, letter};

const SMALLEST_GROUP: usize = 4;

/// Columns of puyos, each from the floor up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub(crate) columns: Vec<Vec<Color>>,
}

/// What happened while a field settled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chain {
    /// The number of rounds in which something vanished.
    pub length: u64,
    /// The points of Puyo Puyo Tsu, without the bonus for an empty field.
    pub score: u64,
}

type Group = Vec<(usize, usize)>;

impl Field {
    /// Reads rows from the top: a letter for each colour, `.` for an empty cell.
    /// Floating puyos fall.
    pub fn parse(typed: &str) -> Result<Self, InputError> {
        let board = BoardText::parse(typed)?;
        let mut columns = vec![Vec::new(); board.width()];
        for (column, &cell) in board.rows().iter().rev().flat_map(|row| row.iter().enumerate()) {
            match cell.symbol.to_ascii_uppercase() {
                '.' => {}
                color @ 'A'..='Z' => columns[column].push(color as u8 - b'A'),
                other => {
                    return Err(
                        board.fault(cell, format!("`{other}` is no puyo: use `A` to `Z`, or `.`"))
                    );
                }
            }
        }
        Ok(Self { columns })
    }

    /// Lets groups vanish until none is left.
    pub fn settle(&mut self, job: &Job) -> Result<Chain, Stop> {
        const GONE: Color = Color::MAX;
        let mut chain = Chain::default();
        loop {
            job.check()?;
            let groups = self.vanishing_groups();
            if groups.is_empty() {
                return Ok(chain);
            }
            chain.length += 1;
            chain.score += self.score(&groups, chain.length);
            groups.iter().flatten().for_each(|&(x, y)| self.columns[x][y] = GONE);
            self.columns.iter_mut().for_each(|column| column.retain(|&color| color != GONE));
        }
    }

    fn vanishing_groups(&self) -> Vec<Group> {
        let mut unseen: Vec<Vec<Option<Color>>> =
            self.columns.iter().map(|column| column.iter().copied().map(Some).collect()).collect();
        let cells = self
            .columns
            .iter()
            .enumerate()
            .flat_map(|(x, column)| (0..column.len()).map(move |y| (x, y)));
        let group_of = |(x, y): (usize, usize)| {
            let (color, mut group, mut pending) = (self.columns[x][y], Vec::new(), vec![(x, y)]);
            while let Some((x, y)) = pending.pop() {
                let cell = unseen.get_mut(x).and_then(|column| column.get_mut(y));
                if cell.and_then(|cell| cell.take_if(|other| *other == color)).is_some() {
                    group.push((x, y));
                    pending.extend([
                        (x + 1, y),
                        (x.wrapping_sub(1), y),
                        (x, y + 1),
                        (x, y.wrapping_sub(1)),
                    ]);
                }
            }
            group
        };
        cells.map(group_of).filter(|group| group.len() >= SMALLEST_GROUP).collect()
    }

    /// The published tables end at 19 rounds and 5 colours; beyond, their patterns go on.
    fn score(&self, groups: &[Group], round: u64) -> u64 {
        let chain_power = match round {
            1..=3 => 8 * (round - 1),
            _ => 32 * (round - 3),
        };
        let colors =
            groups.iter().fold(0u32, |set, group| set | 1 << self.columns[group[0].0][group[0].1]);
        let color_bonus =
            colors.count_ones().checked_sub(2).map_or(0, |beyond_two| 3 << beyond_two);
        let group_bonus = |group: &Group| match group.len() as u64 {
            4 => 0,
            size @ 5..=10 => size - 3,
            _ => 10,
        };
        let bonus = chain_power + color_bonus + groups.iter().map(group_bonus).sum::<u64>();
        10 * groups.iter().map(|group| group.len() as u64).sum::<u64>() * bonus.clamp(1, 999)
    }
}

/// Rows from the top, joined by `|`, without empty rows above the puyos.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let height = self.columns.iter().map(Vec::len).fold(1, usize::max);
        let row = |y: usize| {
            self.columns.iter().map(|column| column.get(y).copied().map_or('.', letter)).collect()
        };
        f.write_str(&(0..height).rev().map(row).collect::<Vec<String>>().join("|"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_settle_and_score() {
        let cases = [
            ("a.a|...|a.a", 0, 0, "A.A|A.A"),
            ("AAAA", 1, 40, "...."),
            ("AAAAA", 1, 100, "....."),
            ("AABB|AABB", 1, 240, "...."),
            ("B...|AB..|AB..|AAB.", 2, 360, "...."),
            ("E|E|E|D|D|D|C|C|C|B|B|B|A|A|A|A|B|C|D|E|Z", 5, 4840, "Z"),
        ];
        for (start, length, score, settled) in cases {
            let mut field = Field::parse(start).unwrap();
            assert_eq!(field.settle(&Job::default()), Ok(Chain { length, score }), "{start}");
            assert_eq!(field.to_string(), settled);
        }
    }
}
