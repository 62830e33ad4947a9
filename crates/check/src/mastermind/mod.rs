//! A Mastermind or Wordle strategy: a row for each secret, with the guesses that find it.
//!
//! The rows are one strategy exactly when the same guesses and answers are always followed by the
//! same next guess, for then no guess depends on more than the player has been told.

mod game;
mod listing;

use hashbrown::{HashMap, HashSet};
use hissho_files::Document;
use hissho_job::Job;
use hissho_text::lowered;

pub use self::game::Game;
pub use self::listing::check_listing;
use crate::{Checked, Refusal, require};

/// With its entries in the three tables, as they grow.
const BYTES_IN_POINT: u64 = 400;

/// What a strategy must keep to.
pub struct Rules {
    /// The game.
    pub game: Game,
    /// Only guesses that may be the secret are allowed.
    pub consistent: bool,
    /// No secret may take more guesses.
    pub max_guesses: Option<usize>,
    /// The first guess, in lower case.
    pub first_guess: Option<String>,
}

impl Rules {
    fn claim(&self, total: usize, worst: usize) -> String {
        let mut text = self.game.describe();
        text.extend(self.consistent.then_some(", consistent guesses only"));
        text.extend(self.max_guesses.map(|most| format!(", at most {most} guesses")));
        text.extend(
            self.first_guess
                .as_ref()
                .map(|guess| format!(", opening with {}", guess.to_uppercase())),
        );
        let secrets = self.game.secrets();
        format!(
            "{text}: all {secrets} secrets are found with {total} guesses in all, and none takes more than {worst}"
        )
    }

    /// The total and the worst case of `rows`, which are numbered, in lower case and not empty.
    fn measure(
        &self,
        rows: impl Iterator<Item = (usize, Vec<String>)>,
        job: &Job,
    ) -> Result<(usize, usize), Refusal> {
        let game = &self.game;
        // A point in the game is numbered, and reached from an earlier one by an answer.
        let mut points: HashMap<(usize, Vec<u8>), usize> = HashMap::new();
        let mut next_guess: HashMap<usize, String> = HashMap::new();
        next_guess.extend(self.first_guess.clone().map(|guess| (0, guess)));
        let (mut secrets, memory) = (HashSet::new(), job.empty_reservation());
        let (mut total, mut worst) = (0, 0);
        for (line, guesses) in rows {
            for guess in &guesses {
                require!(
                    game.is_guess(guess),
                    "line {line} has `{guess:.40}`, which is {}",
                    game.expected()
                );
            }
            let secret = &guesses[guesses.len() - 1];
            require!(game.is_secret(secret), "line {line} ends with {secret}, which is no secret");
            require!(secrets.insert(secret.clone()), "line {line} repeats the secret {secret}");
            let mut point = 0;
            for (turn, guess) in guesses.iter().enumerate() {
                require!(
                    turn == 0 || guesses[turn - 1] != *secret,
                    "line {line} goes on after the secret is found"
                );
                let expected = next_guess.entry(point).or_insert_with(|| guess.clone());
                require!(
                    expected == guess,
                    "line {line} guesses {guess} where the same answers lead to {expected} elsewhere"
                );
                let fits =
                    |earlier: &String| game.answer(guess, earlier) == game.answer(secret, earlier);
                require!(
                    !self.consistent || (game.is_secret(guess) && guesses[..turn].iter().all(fits)),
                    "line {line} guesses {guess}, which cannot be the secret"
                );
                let unused = points.len() + 1;
                point = *points.entry((point, game.answer(secret, guess))).or_insert(unused);
                memory.resize(BYTES_IN_POINT * points.len() as u64)?;
                job.check()?;
            }
            (total, worst) = (total + guesses.len(), worst.max(guesses.len()));
            job.advance(1)?;
        }
        let (found, all) = (secrets.len(), game.secrets());
        require!(found == all && all > 0, "it finds {found} secrets, but the game has {all}");
        require!(
            self.max_guesses.is_none_or(|most| worst <= most),
            "it takes {worst} guesses, more than its rules allow"
        );
        Ok((total, worst))
    }
}

pub(crate) fn check(file: &Document<'_>, job: &Job) -> Result<Checked, Refusal> {
    let rules = Rules {
        game: Game::read(file)?,
        consistent: file.field("consistent")?,
        max_guesses: file.optional_field("max-guesses")?,
        first_guess: file.optional_field("first-guess")?,
    };
    let longest_row = file.rows.iter().map(|(_, row)| row.len() as u64).max();
    let _words = job.reserve(64 * longest_row.unwrap_or(0))?;
    let words = |row: &str| lowered(row).split_whitespace().map(String::from).collect();
    let (total, worst) =
        rules.measure(file.rows.iter().map(|&(line, row)| (line, words(row))), job)?;
    require!(
        total == file.field::<usize>("total")?,
        "its guesses add up to {total}, not to the total that it states"
    );
    require!(
        worst == file.field::<usize>("worst")?,
        "its worst case is {worst}, not the one that it states"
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
    Ok(Checked { claim: rules.claim(total, worst), trusted })
}
