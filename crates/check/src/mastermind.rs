//! A Mastermind strategy: a row for each secret, with the guesses that find it.
//!
//! The rows are one strategy exactly when the same guesses and answers are always followed by the
//! same next guess, for then no guess depends on more than the player has been told.

use hashbrown::{HashMap, HashSet};
use hissho_job::{Document, Job};

use crate::{Checked, Refusal, require};

/// Pegs in the right place, and pegs of the right colour in any place.
type Answer = (usize, usize);

fn answer(secret: &str, guess: &str) -> Answer {
    let exact = secret.chars().zip(guess.chars()).filter(|(a, b)| a == b).count();
    let mut unmatched: Vec<char> = secret.chars().collect();
    let matched = |color: &char| {
        unmatched.iter().position(|peg| peg == color).map(|at| unmatched.remove(at)).is_some()
    };
    (exact, guess.chars().filter(matched).count())
}

struct Rules {
    pegs: usize,
    colors: &'static str,
    repeats: bool,
    consistent: bool,
    max_guesses: Option<usize>,
    first_guess: Option<String>,
}

impl Rules {
    fn read(file: &Document<'_>) -> Result<Self, Refusal> {
        const SYMBOLS: &str = "123456789abcdefghijklmnopqrstuvwxyz";
        let (pegs, colors): (usize, usize) = (file.field("pegs")?, file.field("colors")?);
        require!(
            (1..=64).contains(&pegs) && (1..=SYMBOLS.len()).contains(&colors),
            "its game is impossible"
        );
        Ok(Self {
            pegs,
            colors: if colors == 10 { "0123456789" } else { &SYMBOLS[..colors] },
            repeats: file.field("repeats")?,
            consistent: file.field("consistent")?,
            max_guesses: file.optional_field("max-guesses")?,
            first_guess: file.optional_field("first-guess")?,
        })
    }

    fn is_code(&self, word: &str) -> bool {
        let allowed = |peg: char| {
            self.colors.contains(peg) && (self.repeats || word.matches(peg).count() == 1)
        };
        word.len() == self.pegs && word.chars().all(allowed)
    }

    fn codes(&self) -> usize {
        let choices =
            |peg: usize| self.colors.len().saturating_sub(if self.repeats { 0 } else { peg });
        (0..self.pegs).map(choices).fold(1, usize::saturating_mul)
    }

    fn describe(&self) -> String {
        let mut text =
            format!("Mastermind with {} pegs and {} colours", self.pegs, self.colors.len());
        text.extend((!self.repeats).then_some(", no repeats"));
        text.extend(self.consistent.then_some(", consistent guesses only"));
        text.extend(self.max_guesses.map(|most| format!(", at most {most} guesses")));
        text.extend(
            self.first_guess
                .as_ref()
                .map(|guess| format!(", opening with {}", guess.to_uppercase())),
        );
        text
    }
}

pub(crate) fn check(file: &Document<'_>, job: &Job) -> Result<Checked, Refusal> {
    let rules = Rules::read(file)?;
    // Equal answers so far mean equal guesses so far, so the answers alone are the history.
    let mut next_guess: HashMap<Vec<Answer>, String> = HashMap::new();
    next_guess.extend(rules.first_guess.clone().map(|guess| (Vec::new(), guess)));
    let mut secrets = HashSet::new();
    let (mut total, mut worst) = (0, 0);
    for &(line, row) in &file.rows {
        let row = row.to_lowercase();
        let guesses: Vec<&str> = row.split_whitespace().collect();
        require!(
            guesses.iter().all(|guess| rules.is_code(guess)),
            "line {line} has a word that is no code"
        );
        let secret = guesses[guesses.len() - 1];
        require!(secrets.insert(secret.to_owned()), "line {line} repeats the secret {secret}");
        let mut history: Vec<Answer> = Vec::new();
        for &guess in &guesses {
            require!(
                history.last().is_none_or(|last| last.0 < rules.pegs),
                "line {line} goes on after the secret is found"
            );
            let expected = next_guess.entry(history.clone()).or_insert_with(|| guess.to_owned());
            require!(
                expected == guess,
                "line {line} guesses {guess} where the same answers lead to {expected} elsewhere"
            );
            let may_be_secret = || {
                guesses.iter().zip(&history).all(|(earlier, told)| answer(guess, earlier) == *told)
            };
            require!(
                !rules.consistent || may_be_secret(),
                "line {line} guesses {guess}, which cannot be the secret"
            );
            history.push(answer(secret, guess));
        }
        (total, worst) = (total + guesses.len(), worst.max(guesses.len()));
        job.advance(1)?;
    }
    let (found, codes) = (secrets.len(), rules.codes());
    require!(found == codes && codes > 0, "it finds {found} secrets, but the game has {codes}");
    require!(
        total == file.field::<usize>("total")?,
        "its guesses add up to {total}, not to the total that it states"
    );
    require!(
        worst == file.field::<usize>("worst")?,
        "its worst case is {worst}, not the one that it states"
    );
    require!(
        rules.max_guesses.is_none_or(|most| worst <= most),
        "it takes {worst} guesses, more than its rules allow"
    );

    let trusted = match file.field::<String>("optimal")?.as_str() {
        "total" => vec![format!(
            "that no strategy has a total below {total}: that rests on the solver's search"
        )],
        "worst" => vec![format!(
            "that every strategy needs {worst} guesses for some secret: that rests on the solver's search"
        )],
        "no" => Vec::new(),
        other => return Err(Refusal::Wrong(format!("`{other}` is not a valid `optimal`"))),
    };
    let claim = format!(
        "{}: all {codes} secrets are found with {total} guesses in all, and none takes more than {worst}",
        rules.describe()
    );
    Ok(Checked { claim, trusted })
}
