//! Values in CGSuite's notation. The text of a value can be exponentially longer than the value,
//! so its layout and length are worked out first and it is only spelled out on demand.

use std::cmp::Ordering;
use std::fmt;

use hashbrown::HashMap;
use hissho_job::Stop;

use crate::calculator::Calculator;
use crate::dyadic::Dyadic;
use crate::player::Player;
use crate::stack::with_stack;
use crate::store::Value;
use crate::uptimal::Uptimal;

/// A form with this many slashes keeps its braces inside another.
const LONGEST_RUN: usize = 4;

enum Item {
    Word(String),
    Slashes(usize),
    Symbol(&'static str),
    /// Another entry, with its braces if it has any.
    Whole(usize),
    /// Another entry without its braces.
    Bare(usize),
}

struct Entry {
    items: Vec<Item>,
    /// The number of characters, without the braces. It saturates.
    length: u64,
    /// The run of slashes, for a value that is written as its options in braces.
    run: Option<usize>,
    /// Whether the text needs brackets after `+-`.
    compound: bool,
}

/// The text of one value. Its `Display` streams it.
pub struct Text {
    /// The value itself is last.
    entries: Vec<Entry>,
}

impl Text {
    /// The number of characters. Saturates.
    pub fn length(&self) -> u64 {
        self.length_of(&Item::Whole(self.entries.len() - 1))
    }

    fn length_of(&self, item: &Item) -> u64 {
        match *item {
            Item::Word(ref word) => word.len() as u64,
            Item::Symbol(symbol) => symbol.len() as u64,
            Item::Slashes(run) => run as u64,
            Item::Bare(entry) => self.entries[entry].length,
            Item::Whole(entry) => self.entries[entry]
                .length
                .saturating_add(2 * u64::from(self.entries[entry].run.is_some())),
        }
    }

    /// Words are a byte or two each, so they are gathered in `piece` before `f` gets them.
    fn write(&self, item: &Item, piece: &mut String, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const BYTES_IN_PIECE: usize = 1 << 12;
        match *item {
            Item::Word(ref word) => piece.push_str(word),
            Item::Symbol(symbol) => piece.push_str(symbol),
            Item::Slashes(run) => piece.push_str(&"||||"[..run]),
            Item::Whole(entry) if self.entries[entry].run.is_some() => {
                piece.push('{');
                self.write(&Item::Bare(entry), piece, f)?;
                piece.push('}');
            }
            Item::Whole(entry) | Item::Bare(entry) => with_stack(|| {
                self.entries[entry].items.iter().try_for_each(|item| self.write(item, piece, f))
            })?,
        }
        if piece.len() >= BYTES_IN_PIECE {
            f.write_str(piece)?;
            piece.clear();
        }
        Ok(())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut piece = String::new();
        self.write(&Item::Whole(self.entries.len() - 1), &mut piece, f)?;
        f.write_str(&piece)
    }
}

impl Calculator<'_> {
    /// How `value` is written. It does not depend on the order in which values were made.
    pub fn text(&mut self, value: Value) -> Result<Text, Stop> {
        let mut layout = Layout::new();
        layout.entry(self, value)?;
        Ok(layout.text)
    }

    /// Puts values in the order in which options are printed.
    pub fn sort_for_printing(&mut self, values: &mut [Value]) -> Result<(), Stop> {
        Layout::new().sort(self, values)
    }
}

struct Layout {
    text: Text,
    entries: HashMap<Value, usize>,
    sorted_options: HashMap<Value, [Vec<Value>; 2]>,
}

impl Layout {
    fn new() -> Self {
        Self {
            text: Text { entries: Vec::new() },
            entries: HashMap::new(),
            sorted_options: HashMap::new(),
        }
    }

    fn entry(&mut self, calculator: &mut Calculator<'_>, value: Value) -> Result<usize, Stop> {
        if let Some(&known) = self.entries.get(&value) {
            return Ok(known);
        }
        let mut entry = calculator.descend(|calculator| self.lay_out(calculator, value))?;
        entry.length =
            entry.items.iter().map(|item| self.text.length_of(item)).fold(0, u64::saturating_add);
        self.text.entries.push(entry);
        self.entries.insert(value, self.text.entries.len() - 1);
        Ok(self.text.entries.len() - 1)
    }

    fn lay_out(&mut self, calculator: &mut Calculator<'_>, value: Value) -> Result<Entry, Stop> {
        let entry =
            |items: Vec<Item>, compound: bool| Entry { items, length: 0, run: None, compound };
        let uptimal = calculator.uptimal(value)?;
        if let Some(parts) = uptimal.as_deref().and_then(literal_parts) {
            return Ok(entry(vec![Item::Word(parts.concat())], parts.len() > 1));
        }
        self.sort_options(calculator, value)?;
        let options = self.sorted_options[&value].clone();
        let [left_stop, right_stop] = calculator.store.node(value).stops;
        if left_stop == -right_stop && calculator.negate(value)? == value {
            let listed = self.list(calculator, &options[Player::Left])?;
            let [open, close] = match listed[..] {
                [Item::Whole(only)] if self.text.entries[only].compound => ["+-(", ")"],
                [_] => ["+-", ""],
                _ => ["+-{", "}"],
            };
            return Ok(entry(
                [Item::Symbol(open)]
                    .into_iter()
                    .chain(listed)
                    .chain([Item::Symbol(close)])
                    .collect(),
                false,
            ));
        }
        for (player, name) in [(Player::Left, "Tiny("), (Player::Right, "Miny(")]
            .into_iter()
            .filter(|_| uptimal.is_none())
        {
            if let Some(threat) = tiny_threat(calculator, value, player)? {
                let number =
                    if left_stop == Dyadic::ZERO { String::new() } else { left_stop.to_string() };
                return Ok(entry(
                    vec![
                        Item::Word(number + name),
                        Item::Whole(self.entry(calculator, threat)?),
                        Item::Symbol(")"),
                    ],
                    true,
                ));
            }
        }
        let left = self.list(calculator, &options[Player::Left])?;
        let right = self.list(calculator, &options[Player::Right])?;
        let mut sides = [left, right];
        // A lone option loses its braces, and the run of slashes must then be longer than its own.
        let mut run = 1;
        for side in &mut sides {
            if let [Item::Whole(only)] = side[..]
                && let Some(inner) =
                    self.text.entries[only].run.filter(|&inner| inner < LONGEST_RUN)
            {
                side[0] = Item::Bare(only);
                run = run.max(inner + 1);
            }
        }
        let [left, right] = sides;
        Ok(Entry {
            run: Some(run),
            ..entry(left.into_iter().chain([Item::Slashes(run)]).chain(right).collect(), false)
        })
    }

    fn list(
        &mut self,
        calculator: &mut Calculator<'_>,
        values: &[Value],
    ) -> Result<Vec<Item>, Stop> {
        let mut items = Vec::new();
        for &value in values {
            if !items.is_empty() {
                items.push(Item::Symbol(","));
            }
            items.push(Item::Whole(self.entry(calculator, value)?));
        }
        Ok(items)
    }

    fn sort_options(&mut self, calculator: &mut Calculator<'_>, value: Value) -> Result<(), Stop> {
        if !self.sorted_options.contains_key(&value) {
            let mut options = calculator.store.canonical_options(value)?;
            calculator.descend(|calculator| {
                options.iter_mut().try_for_each(|side| self.sort(calculator, side))
            })?;
            self.sorted_options.insert(value, options);
        }
        Ok(())
    }

    /// A binary insertion sort, since the standard sorts take no comparison that can fail.
    fn sort(&mut self, calculator: &mut Calculator<'_>, values: &mut [Value]) -> Result<(), Stop> {
        for end in 1..values.len() {
            let mut low = 0;
            let mut high = end;
            while low < high {
                let middle = low.midpoint(high);
                if self.order(calculator, values[middle], values[end])?.is_le() {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            calculator.count_steps(1 + (end - low) / 64)?;
            values[low..=end].rotate_right(1);
        }
        Ok(())
    }

    /// Numbers, nimbers, other uptimals, then the rest in dictionary order of their options.
    fn order(
        &mut self,
        calculator: &mut Calculator<'_>,
        mut one: Value,
        mut other: Value,
    ) -> Result<Ordering, Stop> {
        let class = |uptimal: &Option<std::sync::Arc<Uptimal>>| match uptimal.as_deref() {
            Some(Uptimal { digits, star: 0, .. }) if digits.is_empty() => 0,
            Some(Uptimal { digits, number: Dyadic::ZERO, .. }) if digits.is_empty() => 1,
            Some(_) => 2,
            None => 3,
        };
        while one != other {
            let expansions = [calculator.uptimal(one)?, calculator.uptimal(other)?];
            if expansions.iter().any(Option::is_some) {
                return Ok(class(&expansions[0])
                    .cmp(&class(&expansions[1]))
                    .then_with(|| expansions[0].cmp(&expansions[1])));
            }
            self.sort_options(calculator, one)?;
            self.sort_options(calculator, other)?;
            let mut sides = self.sorted_options[&one].iter().zip(&self.sorted_options[&other]);
            let (own, others) = sides
                .find(|(own, others)| own != others)
                .expect("different values have different options");
            match own.iter().zip(others).find(|(own, other)| own != other) {
                Some(differing) => (one, other) = (*differing.0, *differing.1),
                None => return Ok(own.len().cmp(&others.len())),
            }
        }
        Ok(Ordering::Equal)
    }
}

/// The number, arrows and star of an uptimal that has a short name.
fn literal_parts(Uptimal { number, digits, star }: &Uptimal) -> Option<Vec<String>> {
    let mut parts = Vec::new();
    if *number != Dyadic::ZERO || (digits.is_empty() && *star == 0) {
        parts.push(number.to_string());
    }
    if let Some((&last, earlier)) = digits.split_last() {
        let arrow = if last > 0 { "^" } else { "v" };
        let length = digits.len();
        parts.push(match last.abs() {
            count @ 1..=2 if length == 1 => arrow.repeat(count as usize),
            count if length == 1 => format!("{arrow}{count}"),
            1 if earlier.iter().all(|&digit| digit == 0) => format!("{arrow}<{length}>"),
            1 if earlier.iter().all(|&digit| digit == last) => format!("{arrow}[{length}]"),
            _ => return None,
        });
    }
    match star {
        0 => {}
        1 => parts.push("*".to_owned()),
        _ => parts.push(format!("*{star}")),
    }
    Some(parts)
}

/// The `A` for which `value` is a number plus `Tiny(A)`, or for Right plus `Miny(A)`.
pub(crate) fn tiny_threat(
    calculator: &mut Calculator<'_>,
    value: Value,
    player: Player,
) -> Result<Option<Value>, Stop> {
    let store = calculator.store;
    let only_options = |value: Value| {
        let options = store.options(store.node(value))?;
        Ok::<_, Stop>(if let (&[own], &[other]) = (options[player], options[!player]) {
            Some((own, other))
        } else {
            None
        })
    };
    let Some((base, reply)) =
        only_options(value)?.filter(|&(_, reply)| store.node(reply).simple().is_none())
    else {
        return Ok(None);
    };
    let (Some(number), Some((answer, threat))) = (store.to_number(base), only_options(reply)?)
    else {
        return Ok(None);
    };
    if answer != base || player.view(calculator.thermograph(threat)?.mean) >= player.view(number) {
        return Ok(None);
    }
    let (high, low) = if player == Player::Left { (base, threat) } else { (threat, base) };
    calculator.subtract(high, low).map(Some)
}
