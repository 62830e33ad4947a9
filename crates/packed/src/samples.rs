//! A few hundred positions from random games, on which the rules are tried before any long work.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use crate::fault::Fault;
use crate::rules::{Expansion, Move, Rules, in_batch};
use crate::value::Value;

const GAMES: u64 = 16;
const PLIES: usize = 60;
const IMAGES_TRIED: usize = 16;

/// What the rules say of a position, in a form that does not depend on the order of its moves.
#[derive(PartialEq, Eq)]
struct Behaviour {
    ending: Option<Value>,
    moves: Vec<Move>,
}

fn behaviour(rules: &dyn Rules, position: u128) -> Result<Behaviour, Fault> {
    let mut expansion = Expansion::default();
    expansion.fill(rules, &[position])?;
    let ending = expansion.positions().next().and_then(|expanded| expanded.ending);
    let mut moves = expansion.moves;
    moves.sort_unstable();
    moves.dedup();
    Ok(Behaviour { ending, moves })
}

/// The same positions for the same rules.
fn samples(rules: &dyn Rules, start: u128) -> Result<BTreeMap<u128, Behaviour>, Fault> {
    let mut samples = BTreeMap::new();
    for game in 0..GAMES {
        let mut position = rules.locate(start).key;
        for _ in 0..PLIES {
            if let Entry::Vacant(slot) = samples.entry(position) {
                slot.insert(behaviour(rules, position)?);
            }
            let moves = &samples[&position].moves;
            let random = xxh3_64_with_seed(&position.to_le_bytes(), game);
            let Some(choice) = random.checked_rem(moves.len() as u64) else { break };
            position = moves[choice as usize].key;
        }
    }
    Ok(samples)
}

/// A number that most changes to the rules would change, so that a checkpoint is not used for another game.
pub fn fingerprint(rules: &dyn Rules) -> Result<u64, Fault> {
    let mut hasher = Xxh3::new();
    for (position, Behaviour { ending, moves }) in
        in_batch(rules, || samples(rules, rules.start()))?
    {
        hasher.update(&position.to_le_bytes());
        hasher.update(&ending.map_or(i32::MAX, Value::score).to_le_bytes());
        for Move { key, layer, again } in moves {
            hasher.update(&key.to_le_bytes());
            hasher.update(&layer.to_le_bytes());
            hasher.update(&[again.into()]);
        }
    }
    Ok(hasher.digest())
}

/// A false symmetry would give wrong answers without any other sign.
pub(crate) fn try_symmetries(rules: &dyn Rules, start: u128) -> Result<(), Fault> {
    in_batch(rules, || {
        for (position, expected) in samples(rules, start)? {
            for image in rules.images(position).into_iter().take(IMAGES_TRIED) {
                let is_alike = || {
                    Ok::<_, Fault>(
                        rules.locate(image).key == position && behaviour(rules, image)? == expected,
                    )
                };
                if image != position && !is_alike()? {
                    return Err(Fault::Misfit(format!(
                        "{} is given as an image of {}, but their endings, moves or images differ",
                        rules.show(image),
                        rules.show(position)
                    )));
                }
            }
        }
        Ok(())
    })
}
