//! One of twelve coins is too heavy or too light. Three weighings tell which, and how.

use std::cmp::Ordering;

use hissho::own::{self, GuessingGame, GuessingOptions, Objective};

struct Coins(u32);

impl GuessingGame for Coins {
    /// The false coin, and what it weighs beyond the others.
    type Secret = (u32, i32);
    /// The coins in each pan, a bit for each.
    type Guess = [u32; 2];
    /// How the left pan compares with the right.
    type Answer = Ordering;

    fn secrets(&self) -> impl IntoIterator<Item = (u32, i32)> {
        (0..self.0).flat_map(|coin| [(coin, 1), (coin, -1)])
    }

    fn guesses(&self) -> impl IntoIterator<Item = [u32; 2]> {
        let pairs = (0..1u32 << self.0).flat_map(|left| (0..left).map(move |right| [left, right]));
        pairs.filter(|[left, right]| left & right == 0 && left.count_ones() == right.count_ones())
    }

    fn answer(&self, &(coin, excess): &(u32, i32), pans: &[u32; 2]) -> Ordering {
        let [left, right] = pans.map(|pan| (pan >> coin & 1) as i32 * excess);
        left.cmp(&right)
    }
}

pub(crate) fn main() -> hissho::Result<()> {
    let mut options = GuessingOptions::default();
    options.objective = Objective::Worst;
    let strategy = own::strategy(&Coins(12), &options, &hissho::Job::default())?;
    let [left, right] = strategy.guess.expect("there is more than one secret");
    println!("{} weighings; first {left:012b} against {right:012b}.", strategy.worst());
    assert_eq!((strategy.worst(), left.count_ones()), (3, 4));
    Ok(())
}
