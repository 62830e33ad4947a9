//! A puzzle as it is stated: a field, what falls on it, and a goal.

use hissho_text::{InputError, to_narrow};

use super::goal::{Goal, Kind};
use super::link;
use super::places::is_lost;
use crate::field::Field;
use crate::field::plain::{NUISANCE, REAL_WIDTH, color_of};
use crate::field::url::{self, Move};
use crate::game::{Color, letter};

/// A line of play then fits 128 bits, and so does the number of lines.
pub(super) const MOST_PAIRS: usize = 24;
const MOST_STEPS: usize = 100;
pub(super) const MOST_COLORS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// The axis, and the child that turns round it.
    Pair([Color; 2]),
    /// The number of nuisance puyos that drop into each column.
    Nuisance([u8; REAL_WIDTH]),
}

/// A field of the real game, some pairs, and what to achieve with them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) field: Field,
    pub(super) steps: Vec<Step>,
    pub(super) goal: Goal,
    /// The colours of the field and of the pairs, in order.
    pub(super) colors: Vec<Color>,
}

impl Step {
    /// Reads `RG`, or `#000110` for nuisance.
    fn parse(word: &str) -> Option<Self> {
        if let Some(digits) = word.strip_prefix('#') {
            let counts: Option<Vec<u8>> =
                digits.chars().map(|digit| Some(digit.to_digit(10)? as u8)).collect();
            return counts?.try_into().ok().map(Self::Nuisance);
        }
        let color = |symbol| color_of(symbol, true).ok()?.filter(|&color| color != NUISANCE);
        let colors: Option<Vec<Color>> = word.chars().map(color).collect();
        colors?.try_into().ok().map(Self::Pair)
    }

    fn parse_all(typed: &str) -> Result<Vec<Self>, InputError> {
        let text = to_narrow(typed);
        let is_separator = |symbol: char| symbol.is_whitespace() || ",;、".contains(symbol);
        let mut steps = Vec::new();
        for word in text.split(is_separator).filter(|word| !word.is_empty()).take(MOST_STEPS + 1) {
            let Some(step) = Self::parse(word) else {
                let message = format!(
                    "`{word:.40}` is no pair: write two of RGBYP or ABCDE, or #000110 for the nuisance that drops in each column"
                );
                return Err(InputError::new(message).at_part(&text, word));
            };
            steps.push(step);
        }
        Ok(steps)
    }

    fn of_url(next: &Move) -> Result<Self, InputError> {
        match *next {
            Move::Placed(pair, _) | Move::Unplaced(Some(pair)) => Ok(Self::Pair(pair)),
            Move::Nuisance(counts) => Ok(Self::Nuisance(counts)),
            Move::Unplaced(None) => Err(InputError::new("a pair of the URL has no known colours")),
        }
    }

    pub(super) fn text(self) -> String {
        match self {
            Self::Pair(pair) => String::from_iter(pair.map(letter)),
            Self::Nuisance(counts) => {
                format!("#{}", counts.map(|count| count.to_string()).concat())
            }
        }
    }
}

impl Puzzle {
    /// `field` is rows or a URL. A URL may bring its own pairs and goal, which those given here replace.
    pub fn parse(field: &str, pairs: Option<&str>, goal: Option<&str>) -> Result<Self, InputError> {
        let record = match url::read(field)? {
            Some(record) => record,
            None => {
                url::Record { field: Field::parse(field, true)?, moves: Vec::new(), goal: None }
            }
        };
        let steps = match pairs {
            Some(typed) => Step::parse_all(typed)?,
            None => record.moves.iter().map(Step::of_url).collect::<Result<_, _>>()?,
        };
        let goal = match (goal, record.goal) {
            (Some(typed), _) => Goal::parse(typed)?,
            (None, Some(code)) => link::read_goal(&code)?,
            (None, None) => {
                return Err(InputError::new(
                    "the puzzle has no goal: give one, such as longest, clear or chain:3",
                ));
            }
        };
        let mut puzzle = Self { field: record.field, steps, goal, colors: Vec::new() };
        let on_field = puzzle.field.cells().map(|(_, color)| color);
        let mut colors: Vec<Color> = on_field.chain(puzzle.pairs().flatten()).collect();
        colors.retain(|&color| color != NUISANCE);
        colors.sort_unstable();
        colors.dedup();
        puzzle.colors = colors;
        match puzzle.fault() {
            Some(message) => Err(InputError::new(message)),
            None => Ok(puzzle),
        }
    }

    fn fault(&self) -> Option<String> {
        let pairs = self.pairs().count();
        if pairs == 0 {
            Some("the puzzle has no pairs: give them, as in RG,BY".to_owned())
        } else if pairs > MOST_PAIRS || self.steps.len() > MOST_STEPS {
            Some(format!(
                "a puzzle is limited to {MOST_PAIRS} pairs, and to {MOST_STEPS} with its drops of nuisance"
            ))
        } else if self.colors.len() > MOST_COLORS {
            let letters: String = self.colors.iter().copied().map(letter).collect();
            Some(format!("the real game has {MOST_COLORS} colours, but this has {letters}"))
        } else if let Kind::Color(color) = self.goal.kind()
            && !self.colors.contains(&color)
        {
            Some(format!("the goal speaks of {}, which the puzzle does not have", letter(color)))
        } else if is_lost(std::array::from_fn(|x| self.field.columns[x].len() as u32)) {
            Some("the game is over already: the third column reaches row 12".to_owned())
        } else {
            None
        }
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = [Color; 2]> {
        self.steps.iter().filter_map(|step| match *step {
            Step::Pair(pair) => Some(pair),
            Step::Nuisance(_) => None,
        })
    }

    pub(super) fn steps_text(&self) -> String {
        self.steps.iter().map(|step| step.text()).collect::<Vec<_>>().join(",")
    }
}
