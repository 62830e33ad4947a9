//! The guesses of a game, numbered from 0.

use hashbrown::{HashMap, HashSet};
use hissho_job::{Job, Reservation};

use super::row::{Row, Rows};
use crate::mastermind::game::{Codes, Game, Words};
use crate::mastermind::table::Table;
use crate::mastermind::weights::checked_sum;
use crate::refusal::{Refusal, require};

/// The number of a guess. A secret has the number that it has as a guess.
pub(super) type Number = u16;

const MOST_GUESSES: usize = Number::MAX as usize;
/// What a guess takes in all the tables that hold it, and what each of its letters adds.
const BYTES_FOR_GUESS: u64 = 320;
const BYTES_FOR_LETTER: u64 = 24;

pub(super) struct Guesses {
    pub(super) spellings: Vec<String>,
    /// The letters of each guess as answers compare them. A colour is its place among the colours.
    pub(super) letters: Vec<Vec<u32>>,
    /// In a game of codes, the number of each by its [`value`].
    numbers: HashMap<u64, Number>,
    /// The guesses that may be the secret, in rising order.
    pub(super) secrets: Vec<Number>,
    /// The number of colours, in a game of codes.
    pub(super) colors: Option<usize>,
    /// Whether a renaming may treat each peg's colours by themselves.
    pub(super) has_separate_pegs: bool,
    /// The weight of each guess that is a secret, unless each counts once.
    pub(super) weights: Option<Vec<u64>>,
    /// Whether a secret may be named only when no other is left.
    pub(super) is_deduction: bool,
    /// Whether goals carry the hints of hard mode.
    pub(super) has_hints: bool,
    /// The symmetries of a table, each with the image of every guess.
    pub(super) maps: Vec<Vec<Number>>,
    pub(super) memory: Reservation,
}

impl Guesses {
    /// Lists the codes of `game`, or else reads its words or its table and adds them to it.
    pub(super) fn read(
        game: &mut Game,
        is_weighted: bool,
        rows: &mut Rows<'_, '_>,
        job: &Job,
    ) -> Result<Self, Refusal> {
        let mut guesses = Self {
            spellings: Vec::new(),
            letters: Vec::new(),
            numbers: HashMap::new(),
            secrets: Vec::new(),
            colors: None,
            has_separate_pegs: false,
            weights: None,
            is_deduction: game.is_deduction(),
            has_hints: false,
            maps: Vec::new(),
            memory: job.empty_reservation(),
        };
        match game {
            Game::Codes(codes) => guesses.add_codes(codes)?,
            Game::Words(words) => guesses.add_words(words, is_weighted, rows, job)?,
            Game::Table(table) => guesses.add_table(table, rows)?,
        }
        require!(!guesses.secrets.is_empty(), "its game has no secret");
        if game.sum_of_weights().is_some() {
            guesses.weights =
                Some(guesses.spellings.iter().map(|word| game.weight(word)).collect());
        }
        Ok(guesses)
    }

    /// Adds the codes in dictionary order, with the colours in the order in which they are stated.
    fn add_codes(&mut self, codes: &Codes) -> Result<(), Refusal> {
        require!((1..=MOST_GUESSES).contains(&codes.count()), "its game is impossible");
        let symbols: Vec<char> = codes.colors.chars().collect();
        self.colors = Some(symbols.len());
        self.has_separate_pegs = codes.black_only && codes.repeats;
        let mut beginnings = vec![Vec::new()];
        for _ in 0..codes.pegs {
            let mut longer = Vec::new();
            for beginning in &beginnings {
                for color in 0..symbols.len() as u32 {
                    if codes.repeats || !beginning.contains(&color) {
                        longer.push([&beginning[..], &[color]].concat());
                    }
                }
            }
            beginnings = longer;
        }
        for code in beginnings {
            let spelling = code.iter().map(|&color| symbols[color as usize]).collect();
            self.numbers.insert(value(&code, symbols.len()), self.count() as Number);
            self.add(spelling, code, true)?;
        }
        Ok(())
    }

    /// Adds the words in the order of their rows.
    fn add_words(
        &mut self,
        words: &mut Words,
        is_weighted: bool,
        rows: &mut Rows<'_, '_>,
        job: &Job,
    ) -> Result<(), Refusal> {
        const MOST_LETTERS: usize = 1000;
        let mut earlier = HashSet::new();
        while let Some((line, Row::Word { spelling, is_secret, weight })) =
            rows.next_if(|row| matches!(row, Row::Word { .. }))?
        {
            require!(spelling.chars().count() <= MOST_LETTERS, "line {line} has too long a word");
            let letters: Vec<u32> = words.letters(&spelling).into_iter().map(u32::from).collect();
            require!(earlier.insert(letters.clone()), "line {line} repeats a word");
            require!(
                weight.is_some() == (is_weighted && is_secret),
                "line {line} should have a weight just if it is a secret and the game is `weighted`"
            );
            self.add(spelling.clone(), letters, is_secret)?;
            words.weights.extend(weight.map(|weight| (spelling.clone(), weight)));
            let list = if is_secret { &mut words.secrets } else { &mut words.guesses };
            list.insert(spelling);
            job.check()?;
        }
        checked_sum(words.weights.values().copied())?;
        Ok(())
    }

    /// Adds the guesses of a table, each spelled as its number.
    fn add_table(&mut self, table: &mut Table, rows: &mut Rows<'_, '_>) -> Result<(), Refusal> {
        while let Some((_, Row::Item(weight))) = rows.next_if(|row| matches!(row, Row::Item(_)))? {
            self.add(self.count().to_string(), Vec::new(), true)?;
            table.weights.push(weight);
        }
        checked_sum(table.weights.iter().copied())?;
        while let Some((line, Row::Column(labels))) =
            rows.next_if(|row| matches!(row, Row::Column(_)))?
        {
            require!(labels.len() == self.secrets.len(), "line {line} has not one answer a secret");
            self.memory.grow(2 * size_of_val(&labels[..]) as u64)?;
            table.columns.push(labels);
            if table.guesses() > self.count() {
                self.add(self.count().to_string(), Vec::new(), false)?;
            }
        }
        require!(table.guesses() == self.count(), "its table lacks a winning guess");
        Ok(())
    }

    /// What one guess costs on `secrets`: the sum of their weights, or else their number.
    #[inline]
    pub(super) fn weight(&self, secrets: &[Number]) -> u64 {
        match &self.weights {
            Some(weights) => secrets.iter().map(|&secret| weights[usize::from(secret)]).sum(),
            None => secrets.len() as u64,
        }
    }

    pub(super) fn heaviest_first(&self, secrets: &[Number]) -> Vec<Number> {
        let mut ordered = secrets.to_vec();
        ordered.sort_by_key(|&secret| std::cmp::Reverse(self.weight(&[secret])));
        ordered
    }

    fn add(&mut self, spelling: String, letters: Vec<u32>, is_secret: bool) -> Result<(), Refusal> {
        require!(self.count() < MOST_GUESSES, "it has too many words");
        require!(
            self.count() == 0 || letters.len() == self.length(),
            "its words are not of one length"
        );
        self.memory.grow(BYTES_FOR_GUESS + BYTES_FOR_LETTER * letters.len() as u64)?;
        if is_secret {
            self.secrets.push(self.count() as Number);
        }
        self.spellings.push(spelling);
        self.letters.push(letters);
        Ok(())
    }

    pub(super) fn count(&self) -> usize {
        self.spellings.len()
    }

    /// The pegs of a code, or the letters of a word.
    pub(super) fn length(&self) -> usize {
        self.letters[0].len()
    }

    /// Fails if no guess has this number.
    pub(super) fn spelling(&self, number: Number) -> Result<&str, Refusal> {
        match self.spellings.get(usize::from(number)) {
            Some(spelling) => Ok(spelling),
            None => Err(Refusal::Wrong(format!("no guess has the number {number}"))),
        }
    }

    /// The number of a code, which must be one of the game with that many `colors`.
    #[inline]
    pub(super) fn number(&self, code: &[u32], colors: usize) -> Number {
        self.numbers[&value(code, colors)]
    }
}

/// A code read as digits in base `colors`. No game with so few codes has a value above 8⁸.
fn value(code: &[u32], colors: usize) -> u64 {
    code.iter().fold(0, |value, &color| value * colors as u64 + u64::from(color))
}
