//! The text of a result, which is written only when it is displayed.

use std::fmt::{self, Display, Write};
use std::sync::Arc;

use hissho_job::Stop;
use hissho_values::{Calculator, Object, Player, Text, Value};
use serde::{Serialize, Serializer};

enum Part {
    Plain(String),
    Game(Text),
    /// The first so many characters of a longer text.
    Start(Notation, u64),
}

/// A result as text, in CGSuite's notation. The text of a value can be far too long to hold, so
/// `Display` streams it; ask for its [`length`](Self::length) before calling `to_string`.
#[derive(Clone)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(with = "String", inline))]
pub struct Notation(Arc<[Part]>);

impl Notation {
    pub(crate) fn plain(text: impl Display) -> Self {
        Self(Arc::new([Part::Plain(text.to_string())]))
    }

    pub(crate) fn of_object(
        object: &Object,
        calculator: &mut Calculator<'_>,
    ) -> Result<Self, Stop> {
        // The lists are set apart by `|`, and their members by commas.
        let mut listed = |open: &str, lists: &[Vec<Value>], close: &str| -> Result<Self, Stop> {
            let mut parts = vec![Part::Plain(open.to_owned())];
            for (side, list) in lists.iter().enumerate() {
                if side > 0 {
                    parts.push(Part::Plain("|".to_owned()));
                }
                for (place, &value) in list.iter().enumerate() {
                    if place > 0 {
                        parts.push(Part::Plain(",".to_owned()));
                    }
                    parts.push(Part::Game(calculator.text(value)?));
                }
            }
            parts.push(Part::Plain(close.to_owned()));
            Ok(Self(parts.into()))
        };
        match object {
            Object::Game(value) => listed("", &[vec![*value]], ""),
            Object::Set(members) => listed("{", std::slice::from_ref(members), "}"),
            Object::Form(_, options) => listed("'{", options, "}'"),
            Object::Fraction(ratio) => Ok(Self::plain(ratio)),
            Object::Truth(truth) => Ok(Self::plain(truth)),
            Object::Outcome(outcome) => Ok(Self::plain(outcome)),
            Object::Player(player) => Ok(Self::plain(player)),
            Object::Expansion(expansion) => Ok(Self::plain(expansion)),
            Object::Thermograph(value) => {
                let graph = calculator.thermograph(*value)?;
                let [left, right] = Player::BOTH.map(|player| {
                    graph
                        .wall(player)
                        .iter()
                        .map(|(value, temperature)| format!("({value}, {temperature})"))
                        .collect::<Vec<_>>()
                        .join(" ")
                });
                Ok(Self::plain(format!(
                    "mean {}, temperature {}; left wall {left}; right wall {right}",
                    graph.mean, graph.temperature
                )))
            }
        }
    }

    /// The number of characters, or `u64::MAX` if there are more.
    pub fn length(&self) -> u64 {
        let length = |part: &Part| match part {
            Part::Plain(text) => text.len() as u64,
            Part::Game(text) => text.length(),
            Part::Start(_, length) => *length,
        };
        self.0.iter().map(length).fold(0, u64::saturating_add)
    }

    /// The text if it has at most `most` characters; otherwise its start and `...`.
    pub fn abridged(&self, most: usize) -> String {
        let mut short = self.clone();
        short.cut_to(most as u64);
        short.to_string()
    }

    /// Makes it its own [`abridged`](Self::abridged) text.
    pub(crate) fn cut_to(&mut self, most: u64) {
        const DOTS: &str = "...";
        if self.length() > most {
            let start = Part::Start(self.clone(), most.saturating_sub(DOTS.len() as u64));
            self.0 = Arc::new([start, Part::Plain(DOTS.to_owned())]);
        }
    }

    fn write_start(&self, length: u64, out: &mut dyn Write) -> fmt::Result {
        let mut start = Limited { out, room: length, is_full: false };
        let written = write!(start, "{self}");
        if start.is_full { Ok(()) } else { written }
    }
}

/// Passes on so many characters, which are all ASCII, and then fails so that the writer gives up.
struct Limited<'a> {
    out: &'a mut dyn Write,
    room: u64,
    is_full: bool,
}

impl Write for Limited<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let taken = self.room.min(text.len() as u64);
        self.out.write_str(&text[..taken as usize])?;
        self.room -= taken;
        self.is_full = self.room == 0;
        if self.is_full { Err(fmt::Error) } else { Ok(()) }
    }
}

impl Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| match part {
            Part::Plain(text) => f.write_str(text),
            Part::Game(text) => text.fmt(f),
            Part::Start(whole, length) => whole.write_start(*length, f),
        })
    }
}

impl fmt::Debug for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.abridged(200))
    }
}

impl Serialize for Notation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
