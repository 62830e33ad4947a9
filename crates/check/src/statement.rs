//! What a sound file establishes, for a program.

use std::collections::BTreeMap;

use serde::Serialize;

/// The claim of a sound file, with its figures. Only what was checked is here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Statement {
    /// Every result and distance in a shogi table is right.
    #[non_exhaustive]
    ShogiTable {
        /// The variant's first position.
        start: String,
        /// How many positions the table stores.
        positions: u64,
    },
    /// Positions drawn from a shogi table agree with their successors, which proves no result.
    #[non_exhaustive]
    ShogiSample {
        /// The variant's first position.
        start: String,
        /// How many positions were drawn.
        positions: u64,
        /// What decided the draws.
        seed: u64,
    },
    /// One part of a shogi table agrees with its successors, which proves no result without the rest.
    #[non_exhaustive]
    ShogiPart {
        /// The variant's first position.
        start: String,
        /// Which part it is, counted from 1.
        part: u32,
        /// How many parts the table was divided into.
        parts: u32,
        /// How many stored positions the part has.
        positions: u64,
    },
    /// One side wins a shogi position.
    #[non_exhaustive]
    ShogiWin {
        /// The position.
        sfen: String,
        /// `win` or `loss`, for the player to move.
        result: String,
        /// The winner needs no more plies than this.
        plies_at_most: u32,
        /// Whether each move of the winner's gives check, or takes the king.
        checks_only: bool,
        /// The variant, as a variant file.
        rules: String,
    },
    /// The Puyo player lasts for ever, whatever is dealt.
    #[non_exhaustive]
    PuyoPlayer {
        /// The game.
        game: PuyoGame,
        /// No column is ever higher.
        height: usize,
        /// No play keeps to a lower height than this.
        height_at_least: usize,
    },
    /// The Puyo adversary keeps anything from ever vanishing.
    #[non_exhaustive]
    PuyoAdversary {
        /// The game.
        game: PuyoGame,
    },
    /// The Puyo player lasts for ever when some pairs are dealt round and round.
    #[non_exhaustive]
    PuyoCycle {
        /// The number of columns.
        width: usize,
        /// The pairs of one period.
        pairs: String,
        /// No column is ever higher.
        height: usize,
        /// No play keeps to a lower height than this.
        height_at_least: usize,
    },
    /// Each of some lines of play solves a Puyo puzzle. There may be others.
    #[non_exhaustive]
    PuyoPuzzle {
        /// The rows from the top.
        field: String,
        /// The pairs, and the nuisance that drops between them.
        pairs: String,
        /// What each line achieves with its last pair.
        goal: String,
        /// The placements of each line.
        solutions: Vec<String>,
    },
    /// A strategy finds every secret.
    #[non_exhaustive]
    Strategy {
        /// How many secrets the game has.
        secrets: usize,
        /// The guesses for all of them together, each by its weight if they have any.
        total: usize,
        /// The most guesses for one of them.
        worst: usize,
    },
    /// The optimum of a game of Mastermind or Wordle, or of one that is given as a table: a strategy attains it, and none is better.
    #[non_exhaustive]
    MastermindOptimum {
        /// The length of a code, in a game of codes.
        pegs: Option<usize>,
        /// The number of colours, in a game of codes.
        colors: Option<usize>,
        /// Whether a code may use a colour twice, in a game of codes.
        repeats: Option<bool>,
        /// How many secrets the game has.
        secrets: usize,
        /// How many codes or words may be guessed, the secrets included.
        guesses: usize,
        /// Whether only guesses that may be the secret are allowed.
        consistent: bool,
        /// Whether guesses must keep to Wordle's hard mode.
        hard: bool,
        /// Whether each secret counts by its weight in a total.
        weighted: bool,
        /// Whether an answer is the number of black pegs alone.
        black_only: bool,
        /// The most guesses that a secret may take, if there is a limit.
        max_guesses: Option<usize>,
        /// The first guess in lower case, if it is fixed.
        first_guess: Option<String>,
        /// What is made least: `total` or `worst`.
        objective: String,
        /// The optimum, unless it is proved that no strategy keeps to these rules.
        least: Option<usize>,
    },
    /// Who wins a position of a partizan game.
    #[non_exhaustive]
    CgtOutcome {
        /// The ruleset's name.
        ruleset: String,
        /// The position, with its rows joined by `|`.
        position: String,
        /// Whether a player who cannot move wins.
        misere: bool,
        /// Whether Left wins when Left starts, if the proof says.
        left_wins_first: Option<bool>,
        /// Whether Right wins when Right starts, if the proof says.
        right_wins_first: Option<bool>,
        /// The outcome class, `L`, `R`, `N` or `P`, if the proof has both starts.
        outcome: Option<char>,
    },
    /// The value of a position of a partizan game.
    #[non_exhaustive]
    CgtValue {
        /// The ruleset's name.
        ruleset: String,
        /// The position, with its rows joined by `|`.
        position: String,
        /// The value, with numbers and nimbers by name and any other game in braces. One that
        /// would take over 1 MiB has its name in the file, such as `g57`.
        value: String,
        /// The outcome class: `L`, `R`, `N` or `P`.
        outcome: char,
        /// Each position that a move leads to, with its value; empty if the proof leaves them out.
        options: BTreeMap<String, String>,
    },
    /// The nim-values of a heap game repeat.
    #[non_exhaustive]
    HeapsPeriod {
        /// The game's take-and-break code.
        code: String,
        /// The least period.
        period: usize,
        /// The least heap from which it holds.
        preperiod: usize,
    },
    /// The table of a user's game has the right value for every position that play reaches.
    #[non_exhaustive]
    OwnTable {
        /// The name of the rules against which it was checked.
        game: String,
        /// How many they are, with their symmetric images.
        positions: u64,
        /// The score of the start, for the player to move.
        score: i32,
        /// The plies until that score, or 0 for a draw.
        plies: u32,
    },
    /// Bounds on the score of the player to move in one position of a user's game.
    #[non_exhaustive]
    OwnPosition {
        /// The name of the rules against which it was checked.
        game: String,
        /// The position's number, in decimal digits.
        position: String,
        /// That player can force this score.
        at_least: Option<i32>,
        /// The other can hold it to this.
        at_most: Option<i32>,
    },
}

/// The Puyo game for which a proof holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PuyoGame {
    /// The number of columns.
    pub width: usize,
    /// The number of colours.
    pub colors: u8,
    /// How many pairs the player sees beyond the one to place.
    pub lookahead: usize,
    /// Whether a pair may be of one colour.
    pub doubles: bool,
}
