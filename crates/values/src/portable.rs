//! A value outside any store.

use hashbrown::HashMap;
use hissho_job::Stop;

use crate::calculator::Calculator;
use crate::simple::Simple;
use crate::store::{Options, Value};

/// A canonical form that needs no store. Equal games give equal forms, whichever stores they came from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Portable(Box<[Entry]>);

/// Entries are sorted by height and then by content, so the value itself is last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Entry {
    Simple(Simple),
    /// The places of each player's options, in rising order.
    General([Box<[u32]>; 2]),
}

impl Calculator<'_> {
    /// Copies `value` out of the store.
    pub fn export(&mut self, value: Value) -> Result<Portable, Stop> {
        let store = self.store;
        let options = |value: Value| match store.node(value) {
            node if node.simple().is_some() => Ok([&[][..]; 2]),
            node => store.options(node),
        };
        let mut heights = HashMap::<Value, u32>::from([(value, 0)]);
        let mut found = vec![value];
        let mut next = 0;
        while let Some(&value) = found.get(next) {
            self.count_steps(1)?;
            for &option in options(value)?.into_iter().flatten() {
                if heights.insert(option, 0).is_none() {
                    found.push(option);
                }
            }
            next += 1;
        }
        // Options are stored before the games that have them.
        found.sort_unstable();
        for &value in &found {
            let above = options(value)?.into_iter().flatten().map(|option| heights[option] + 1);
            heights.insert(value, above.max().unwrap_or(0));
        }
        found.sort_by_cached_key(|value| heights[value]);

        let mut entries = Vec::new();
        let mut places = HashMap::<Value, u32>::new();
        for level in found.chunk_by(|one, other| heights[one] == heights[other]) {
            self.count_steps(level.len())?;
            let sorted_places = |side: &[Value]| {
                let mut side: Box<[u32]> = side.iter().map(|option| places[option]).collect();
                side.sort_unstable();
                side
            };
            let entry = |&value: &Value| match store.node(value).simple() {
                Some(simple) => Ok((Entry::Simple(simple), value)),
                None => Ok((Entry::General(options(value)?.map(sorted_places)), value)),
            };
            let mut level = level.iter().map(entry).collect::<Result<Vec<_>, Stop>>()?;
            level.sort_unstable();
            for (entry, value) in level {
                places.insert(value, entries.len() as u32);
                entries.push(entry);
            }
        }
        Ok(Portable(entries.into()))
    }

    /// Copies a value into the store.
    pub fn import(&mut self, Portable(entries): &Portable) -> Result<Value, Stop> {
        let mut values: Vec<Value> = Vec::with_capacity(entries.len());
        for entry in entries {
            self.count_steps(1)?;
            values.push(match entry {
                Entry::Simple(simple) => self.store.simple(*simple)?,
                Entry::General(sides) => {
                    let side = |places: &[u32]| -> Options {
                        places.iter().map(|&place| values[place as usize]).collect()
                    };
                    self.already_canonical([side(&sides[0]), side(&sides[1])])?
                }
            });
        }
        Ok(values[values.len() - 1])
    }

    /// Statements of the calculator's language that give the value. Unlike its usual text, they
    /// spell each subposition only once.
    pub fn statements(&mut self, Portable(entries): &Portable) -> Result<String, Stop> {
        let mut statements = Vec::with_capacity(entries.len());
        for (place, entry) in entries.iter().enumerate() {
            self.count_steps(1)?;
            let text = match entry {
                Entry::Simple(simple) => self.text(self.store.simple(*simple)?)?.to_string(),
                Entry::General(sides) => {
                    let [left, right] = sides.each_ref().map(|side| {
                        Vec::from_iter(side.iter().map(|place| format!("g{place}"))).join(",")
                    });
                    format!("{{{left}|{right}}}")
                }
            };
            let is_last = place + 1 == entries.len();
            statements.push(if is_last { text } else { format!("g{place}:={text}") });
        }
        Ok(statements.join(";"))
    }
}
