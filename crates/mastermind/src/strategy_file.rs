//! The file of a strategy. `docs/formats.md` describes it.

use std::collections::BTreeMap;
use std::io::{self, Write};

use hissho_files::{Document, DocumentError, DocumentWriter};
use hissho_text::{Fault, InputError, lowered};

use crate::game::score::Reply;
use crate::game::{Definition, Game};
use crate::objective::Objective;
use crate::options::Options;
use crate::own_strategy::{OWN, OwnLine, read_lines};
use crate::strategy::{Optimality, Play, Strategy};
use crate::tree::{MOST_GUESSES, TOO_DEEP, Tree};

const PLAIN: &str = "strategy";
const LETTERS: &str = "letter-strategy";
const WORDS: &str = "word-strategy";

/// The lowest version that knows all of a file's keys, as an older reader would pass over the others.
fn version(game: &Definition, options: &Options) -> u32 {
    match game {
        Definition::Codes { black_only: true, .. } => 2,
        Definition::Words { weights, .. } if weights.is_some() || options.hard => 3,
        Definition::Words { same_letters, .. } if !same_letters.is_empty() => 2,
        _ => 1,
    }
}

/// Writes the file for some `lines` of a user's game, which are stated to be the best for
/// `best_for` if there are such options. The checker has yet to see that they are a strategy.
pub fn write_own_strategy(
    lines: Vec<OwnLine>,
    best_for: Option<Options>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let optimality = if best_for.is_some() { Optimality::Stated } else { Optimality::Unknown };
    Strategy { play: Play::Own(lines), options: best_for.unwrap_or_default(), optimality }
        .write(out)
}

impl Strategy {
    /// Writes the strategy file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.play {
            Play::BuiltIn { game, .. } => self.write_built_in(game, out),
            Play::Own(lines) => {
                let mut file = DocumentWriter::new(out, OWN, 1)?;
                file.field("winning-guesses", lines.first().is_some_and(OwnLine::is_named))?;
                self.write_claim(&mut file)?;
                lines.iter().try_for_each(|line| line.write(&mut file))?;
                file.finish()
            }
        }
    }

    fn write_built_in(&self, game: &Game, out: &mut dyn Write) -> io::Result<()> {
        let definition = game.definition();
        let kind = match (&definition, game.codes()) {
            (Definition::Codes { letters, .. }, Some(codes)) if letters == codes.alphabet() => {
                PLAIN
            }
            (Definition::Codes { .. }, _) => LETTERS,
            (Definition::Words { .. }, _) => WORDS,
        };
        let mut file = DocumentWriter::new(out, kind, version(&definition, &self.options))?;
        if let Definition::Codes { pegs, letters, repeats, black_only } = &definition {
            file.field("pegs", pegs)?;
            file.field("colors", letters.chars().count())?;
            if kind == LETTERS {
                file.field("letters", letters)?;
            }
            file.field("repeats", repeats)?;
            if *black_only {
                file.field("black-only", true)?;
            }
        }
        file.field("consistent", self.options.consistent)?;
        if self.options.hard {
            file.field("hard", true)?;
        }
        self.write_claim(&mut file)?;
        if let Definition::Words { secrets, guesses, same_letters, weights } = &definition {
            if !same_letters.is_empty() {
                file.field("same-letters", same_letters.join(" "))?;
            }
            file.field("words", secrets.join(" "))?;
            if let Some(weights) = weights {
                file.field(
                    "weights",
                    Vec::from_iter(weights.iter().map(u64::to_string)).join(" "),
                )?;
            }
            file.field("guesses", guesses.join(" "))?;
        }
        self.lines().try_for_each(|line| file.row(&line.join(" ")))?;
        file.finish()
    }

    /// Writes the keys that every strategy has: its limits, its figures, and what it is best for.
    fn write_claim(&self, file: &mut DocumentWriter<'_>) -> io::Result<()> {
        if let Some(limit) = self.options.max_guesses {
            file.field("max-guesses", limit)?;
        }
        if self.options.first_guess.is_some() {
            file.field("first-guess", self.first_guess())?;
        }
        file.field("total", self.total())?;
        file.field("worst", self.worst())?;
        file.field("optimal", if self.is_optimal() { self.options.objective.name() } else { "no" })
    }

    /// Reads a strategy file that the checker has accepted.
    pub fn read_checked(text: &str) -> Result<Self, Fault> {
        let file = Document::parse(text).map_err(unreadable)?;
        let optimal = field::<String>(&file, "optimal")?;
        let optimality = if optimal == "no" { Optimality::Unknown } else { Optimality::Stated };
        let mut options = Options {
            objective: if optimal == "worst" { Objective::Worst } else { Objective::Total },
            max_guesses: optional(&file, "max-guesses")?,
            ..Options::default()
        };
        if file.kind == OWN {
            return Ok(Self { play: Play::Own(read_lines(&file)?), options, optimality });
        }
        options.consistent = field(&file, "consistent")?;
        options.hard = optional(&file, "hard")?.unwrap_or(false);
        options.first_guess = optional(&file, "first-guess")?;

        let game = stated_game(&file)?;
        let line = |&(_, row): &(usize, &str)| {
            lowered(row).split_whitespace().map(|guess| game.parse(guess)).collect()
        };
        let lines: Vec<Vec<usize>> = file.rows.iter().map(line).collect::<Result<_, _>>()?;
        if lines.iter().any(|line| line.len() > MOST_GUESSES.into()) {
            return Err(TOO_DEEP.into());
        }
        let tree = tree_of_lines(&game, lines.iter().map(Vec::as_slice).collect());
        Ok(Self { play: Play::BuiltIn { game, tree }, options, optimality })
    }
}

fn unreadable(error: DocumentError) -> InputError {
    InputError::new(error.to_string())
}

fn field<T: std::str::FromStr>(file: &Document<'_>, key: &str) -> Result<T, InputError> {
    file.field(key).map_err(unreadable)
}

fn optional<T: std::str::FromStr>(file: &Document<'_>, key: &str) -> Result<Option<T>, InputError> {
    file.optional_field(key).map_err(unreadable)
}

fn stated_game(file: &Document<'_>) -> Result<Game, InputError> {
    if file.kind == WORDS {
        return stated_words(file);
    }
    let mut game = match file.kind.as_str() {
        PLAIN | LETTERS => {
            Game::new(field(file, "pegs")?, field(file, "colors")?, field(file, "repeats")?)?
        }
        _ => return Err(InputError::new("it is not a strategy")),
    };
    if file.kind == LETTERS {
        game = game.with_letters(&field::<String>(file, "letters")?)?;
    }
    if optional(file, "black-only")? == Some(true) { game.black_only() } else { Ok(game) }
}

fn stated_words(file: &Document<'_>) -> Result<Game, InputError> {
    let secrets: String = field(file, "words")?;
    let guesses: String = field(file, "guesses")?;
    let same_letters: Option<String> =
        if file.version == 1 { None } else { optional(file, "same-letters")? };
    let game = Game::of_stated_words(&secrets, &guesses, &same_letters.unwrap_or_default())?;
    let Some(weights) = optional::<String>(file, "weights")? else { return Ok(game) };
    let weights = weights.split_whitespace().map_while(|weight| weight.parse().ok());
    game.with_weights(&Vec::from_iter(secrets.split_whitespace().zip(weights)))
}

/// `lines` are what is left of the lines that have had the same answers so far.
fn tree_of_lines(game: &Game, lines: Vec<&[usize]>) -> Tree {
    let guess = lines[0][0];
    let mut parts = BTreeMap::<Reply, Vec<&[usize]>>::new();
    for line in lines.iter().filter(|line| line.len() > 1) {
        let reply = game.reply(&game.letters(line[line.len() - 1]), &game.letters(guess));
        parts.entry(reply).or_default().push(&line[1..]);
    }
    let branches = parts.into_values().map(|part| tree_of_lines(game, part)).collect();
    Tree { guess, finds: lines.iter().any(|line| line.len() == 1), branches }
}
