//! A strategy, and its file.

use std::collections::BTreeMap;
use std::io::{self, Write};

use hissho_files::{Document, DocumentError, DocumentWriter};
use hissho_text::{Fault, InputError, lowered};

use crate::game::score::Reply;
use crate::game::{Definition, Game};
use crate::objective::Objective;
use crate::options::Options;
use crate::tree::{MOST_GUESSES, TOO_DEEP, Tree};

const PLAIN: &str = "strategy";
const LETTERS: &str = "letter-strategy";
const WORDS: &str = "word-strategy";
const VERSION: u32 = 1;
/// The version of a file that states `same-letters`, which a reader of version 1 would pass over.
const SAME_LETTERS_VERSION: u32 = 2;

/// A way to find every secret of a game.
#[derive(Clone, Debug)]
pub struct Strategy {
    pub(crate) game: Game,
    options: Options,
    pub(crate) tree: Tree,
    optimality: Optimality,
}

/// What is known of whether a strategy is the best for its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Optimality {
    Unknown,
    /// Its file says so, which no check of the file can confirm.
    Stated,
    /// The search that found it has ruled out any better one.
    Proved,
}

impl Strategy {
    pub(crate) fn new(game: &Game, options: &Options, tree: Tree, is_proved: bool) -> Self {
        let optimality = if is_proved { Optimality::Proved } else { Optimality::Unknown };
        Self { game: game.clone(), options: options.clone(), tree, optimality }
    }

    /// The sum of the guesses over all secrets.
    pub fn total(&self) -> u64 {
        self.tree.total()
    }

    /// The most guesses that a secret takes.
    pub fn worst(&self) -> u32 {
        self.tree.worst()
    }

    /// The number of secrets.
    pub fn secrets(&self) -> u64 {
        self.tree.secrets()
    }

    /// The guess that every game starts with.
    pub fn first_guess(&self) -> String {
        self.game.text(self.tree.guess)
    }

    /// Whether it is proved best for its options, or its file says so.
    pub fn is_optimal(&self) -> bool {
        self.optimality != Optimality::Unknown
    }

    /// Whether the search that gave this value proved it best.
    pub fn is_proved(&self) -> bool {
        self.optimality == Optimality::Proved
    }

    /// For each secret in order, the guesses that find it; the last is the secret.
    pub fn lines(&self) -> impl Iterator<Item = Vec<String>> {
        let lines = self.numbered_lines().into_iter();
        lines.map(|line| line.into_iter().map(|guess| self.game.text(guess)).collect())
    }

    /// The same, with each guess as its number.
    pub(crate) fn numbered_lines(&self) -> Vec<Vec<usize>> {
        fn collect(tree: &Tree, earlier: &[usize], lines: &mut Vec<Vec<usize>>) {
            let line = [earlier, &[tree.guess]].concat();
            for branch in &tree.branches {
                collect(branch, &line, lines);
            }
            if tree.finds {
                lines.push(line);
            }
        }
        let mut lines = Vec::new();
        collect(&self.tree, &[], &mut lines);
        lines.sort_unstable_by_key(|line| line.last().copied());
        lines
    }

    /// Writes the strategy file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let game = self.game.definition();
        let kind = match (&game, self.game.codes()) {
            (Definition::Codes { letters, .. }, Some(codes)) if letters == codes.alphabet() => {
                PLAIN
            }
            (Definition::Codes { .. }, _) => LETTERS,
            (Definition::Words { .. }, _) => WORDS,
        };
        let version = match &game {
            Definition::Words { same_letters, .. } if !same_letters.is_empty() => {
                SAME_LETTERS_VERSION
            }
            _ => VERSION,
        };
        let mut file = DocumentWriter::new(out, kind, version)?;
        if let Definition::Codes { pegs, letters, repeats } = &game {
            file.field("pegs", pegs)?;
            file.field("colors", letters.chars().count())?;
            if kind == LETTERS {
                file.field("letters", letters)?;
            }
            file.field("repeats", repeats)?;
        }
        file.field("consistent", self.options.consistent)?;
        if let Some(limit) = self.options.max_guesses {
            file.field("max-guesses", limit)?;
        }
        if self.options.first_guess.is_some() {
            file.field("first-guess", self.first_guess())?;
        }
        file.field("total", self.total())?;
        file.field("worst", self.worst())?;
        let objective = if self.options.objective == Objective::Total { "total" } else { "worst" };
        file.field("optimal", if self.is_optimal() { objective } else { "no" })?;
        if let Definition::Words { secrets, guesses, same_letters } = &game {
            if version == SAME_LETTERS_VERSION {
                file.field("same-letters", same_letters.join(" "))?;
            }
            file.field("words", secrets.join(" "))?;
            file.field("guesses", guesses.join(" "))?;
        }
        self.lines().try_for_each(|line| file.row(&line.join(" ")))?;
        file.finish()
    }

    /// Reads a strategy file that the checker has accepted.
    pub fn read_checked(text: &str) -> Result<Self, Fault> {
        let file = Document::parse(text).map_err(unreadable)?;
        let game = stated_game(&file)?;
        let optimal = field::<String>(&file, "optimal")?;
        let options = Options {
            objective: if optimal == "worst" { Objective::Worst } else { Objective::Total },
            consistent: field(&file, "consistent")?,
            max_guesses: file.optional_field("max-guesses").map_err(unreadable)?,
            first_guess: file.optional_field("first-guess").map_err(unreadable)?,
        };
        let line = |&(_, row): &(usize, &str)| {
            lowered(row).split_whitespace().map(|guess| game.parse(guess)).collect()
        };
        let lines: Vec<Vec<usize>> = file.rows.iter().map(line).collect::<Result<_, _>>()?;
        if lines.iter().any(|line| line.len() > MOST_GUESSES.into()) {
            return Err(TOO_DEEP.into());
        }
        let tree = tree_of_lines(&game, lines.iter().map(Vec::as_slice).collect());
        let optimality = if optimal == "no" { Optimality::Unknown } else { Optimality::Stated };
        Ok(Self { game, options, tree, optimality })
    }
}

fn unreadable(error: DocumentError) -> InputError {
    InputError::new(error.to_string())
}

fn field<T: std::str::FromStr>(file: &Document<'_>, key: &str) -> Result<T, InputError> {
    file.field(key).map_err(unreadable)
}

fn stated_game(file: &Document<'_>) -> Result<Game, InputError> {
    let text = |key| field::<String>(file, key);
    let codes = || Game::new(field(file, "pegs")?, field(file, "colors")?, field(file, "repeats")?);
    match file.kind.as_str() {
        PLAIN => codes(),
        LETTERS => codes()?.with_letters(&text("letters")?),
        WORDS => {
            let has_same_letters = file.version == SAME_LETTERS_VERSION;
            let same_letters = if has_same_letters { text("same-letters")? } else { String::new() };
            Game::of_stated_words(&text("words")?, &text("guesses")?, &same_letters)
        }
        _ => Err(InputError::new("it is not a strategy")),
    }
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
