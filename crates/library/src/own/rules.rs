//! The traits by which a user states a game.

use std::fmt::Debug;
use std::hash::Hash;

use hissho_retrograde::numbered::Ending;
use hissho_values::Player;

/// A game in which the player who cannot move loses, and no position can recur.
///
/// ```
/// use hissho::own::{Evaluator, Player, Ruleset};
///
/// /// Left takes one counter from a heap, and Right takes two.
/// struct Heap;
///
/// impl Ruleset for Heap {
///     type Position = u32;
///
///     fn moves(&self, heap: &u32, player: Player) -> impl IntoIterator<Item = u32> {
///         heap.checked_sub(if player == Player::Left { 1 } else { 2 })
///     }
/// }
///
/// let job = hissho::Job::default();
/// assert_eq!(Evaluator::new(Heap, &job)?.value(&2, &job)?.to_string(), "{1|0}");
/// # Ok::<(), hissho::Error>(())
/// ```
pub trait Ruleset {
    /// A position, without whose turn it is.
    type Position: Clone + Eq + Hash + Debug;

    /// The positions to which `player` can move.
    fn moves(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> impl IntoIterator<Item = Self::Position>;

    /// Independent positions whose sum is `position`. Splitting, dropping what is dead and choosing
    /// one of several symmetric forms all save work.
    fn parts(&self, position: Self::Position) -> impl IntoIterator<Item = Self::Position> {
        [position]
    }

    /// Whether both players always have the same moves. Only Left's are then asked for.
    fn is_impartial(&self) -> bool {
        false
    }
}

/// A finite game for two players who move in turn. Positions may recur, and endless play is a draw.
///
/// ```
/// use hissho::own::{Game, Outcome, solve};
///
/// /// Take a square number of counters.
/// struct Squares;
///
/// impl Game for Squares {
///     type Position = u32;
///
///     fn start(&self) -> u32 {
///         10
///     }
///
///     fn moves(&self, &heap: &u32) -> impl IntoIterator<Item = u32> {
///         (1..=heap.isqrt()).map(move |side| heap - side * side)
///     }
/// }
///
/// assert_eq!(solve(&Squares, &hissho::Job::default())?.summary().start, Outcome::Loss(4));
/// # Ok::<(), hissho::Error>(())
/// ```
pub trait Game {
    /// A position. It must tell whose turn it is, unless that makes no difference.
    type Position: Clone + Eq + Hash + Debug;

    /// Where play begins.
    fn start(&self) -> Self::Position;

    /// The positions after each move, in which it is the other player's turn. A player who has none
    /// loses. It is not asked where there is an [`ending`](Self::ending).
    fn moves(&self, position: &Self::Position) -> impl IntoIterator<Item = Self::Position>;

    /// If the game is over, how it ended for the player whose turn it would be.
    fn ending(&self, _position: &Self::Position) -> Option<Ending> {
        None
    }
}

/// A game of finding a secret from the answers to guesses. It ends once the answers leave only one
/// secret, unless there are [winning guesses](Self::winning_guess).
///
/// ```
/// use hissho::own::{GuessingGame, GuessingOptions, strategy};
///
/// /// Is the number below this one?
/// struct Below;
///
/// impl GuessingGame for Below {
///     type Secret = u32;
///     type Guess = u32;
///     type Answer = bool;
///
///     fn secrets(&self) -> impl IntoIterator<Item = u32> {
///         0..16
///     }
///
///     fn guesses(&self) -> impl IntoIterator<Item = u32> {
///         0..16
///     }
///
///     fn answer(&self, secret: &u32, guess: &u32) -> bool {
///         secret < guess
///     }
/// }
///
/// let best = strategy(&Below, &GuessingOptions::default(), &hissho::Job::default())?;
/// assert_eq!((best.guess, best.worst()), (Some(8), 4));
/// # Ok::<(), hissho::Error>(())
/// ```
pub trait GuessingGame {
    /// What is to be found.
    type Secret: Clone + Eq + Hash + Debug;
    /// A question, which need not be of the same kind as a secret.
    type Guess: Clone + Eq + Hash + Debug;
    /// What the guesser is told.
    type Answer: Eq + Hash;

    /// All secrets. A repeated one counts once.
    fn secrets(&self) -> impl IntoIterator<Item = Self::Secret>;

    /// All guesses. Any of them may be made at any time.
    fn guesses(&self) -> impl IntoIterator<Item = Self::Guess>;

    /// The answer to `guess` when this is the secret.
    fn answer(&self, secret: &Self::Secret, guess: &Self::Guess) -> Self::Answer;

    /// For a game that, like Mastermind, goes on until the secret is named: the guess that names it.
    /// Each secret needs its own, which may be made whether or not it is among the guesses.
    fn winning_guess(&self, _secret: &Self::Secret) -> Option<Self::Guess> {
        None
    }

    /// How often the secret counts in a total. The weights add up to at most 10¹³.
    fn secret_weight(&self, _secret: &Self::Secret) -> u64 {
        1
    }

    /// The image of the secret under each of up to 128 symmetries, always in the same order. Their
    /// products need not be listed. They only save time, and one that is no symmetry is an error.
    fn symmetric_secrets(&self, _secret: &Self::Secret) -> Vec<Self::Secret> {
        Vec::new()
    }
}
