//! Kayles: knock down one pin, or two that stand side by side.
//!
//! Guy and Smith, "The G-values of various games", found that from 71 pins on the values repeat
//! with period 12.

use hissho::own::{Evaluator, Player, Ruleset};

struct Kayles;

impl Ruleset for Kayles {
    /// The lengths of the rows of pins.
    type Position = Vec<u32>;

    fn moves(&self, rows: &Vec<u32>, _: Player) -> impl IntoIterator<Item = Vec<u32>> {
        let mut moves = Vec::new();
        for (place, &row) in rows.iter().enumerate() {
            for standing in row.saturating_sub(2)..row {
                for left in 0..=standing / 2 {
                    let pieces = [left, standing - left];
                    moves.push([&rows[..place], &pieces, &rows[place + 1..]].concat());
                }
            }
        }
        moves
    }

    fn parts(&self, rows: Vec<u32>) -> impl IntoIterator<Item = Vec<u32>> {
        rows.into_iter().map(|row| vec![row])
    }

    fn is_impartial(&self) -> bool {
        true
    }
}

pub(crate) fn main() -> hissho::Result<()> {
    let job = hissho::Job::default();
    let mut kayles = Evaluator::new(Kayles, &job)?;
    let values = (72..96).map(|pins| Ok(kayles.value(&vec![pins], &job)?.to_string()));
    let values = values.collect::<hissho::Result<Vec<String>>>()?;
    println!("72 to 83 pins: {}", values[..12].join(" "));
    assert_eq!(values[..12].join(" "), "*4 * *2 *8 * *4 *7 *2 * *8 *2 *7");
    assert_eq!(values[..12], values[12..]);

    let best = &kayles.analyze(&vec![1, 11], &job)?.left[0];
    println!("From rows of 1 and 11, move to {:?}.", best.position);
    assert!(best.winning);
    Ok(())
}
