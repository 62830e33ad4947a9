use std::fmt::{self, Display, Write};
use std::sync::Arc;

use hissho_job::Stop;
use hissho_values::{Calculator, Object, Player, Text, Value};
use serde::{Serialize, Serializer};

enum Part {
    Plain(String),
    Game(Text),
}

/// A result as text, in CGSuite's notation. The text of a value can be far too long to hold, so
/// `Display` streams it; ask for its [`length`](Self::length) before calling `to_string`.
#[derive(Clone)]
pub struct Notation(Arc<[Part]>);

impl Notation {
    pub(crate) fn plain(text: impl Display) -> Self {
        Self(Arc::new([Part::Plain(text.to_string())]))
    }

    pub(crate) fn of_object(
        object: &Object,
        calculator: &mut Calculator<'_>,
    ) -> Result<Self, Stop> {
        let mut listed = |open: &str, lists: &[Vec<Value>], close: &str| -> Result<Self, Stop> {
            let mut parts = vec![Part::Plain(open.to_owned())];
            for (side, list) in lists.iter().enumerate() {
                parts.extend((side > 0).then(|| Part::Plain("|".to_owned())));
                for (place, &value) in list.iter().enumerate() {
                    parts.extend((place > 0).then(|| Part::Plain(",".to_owned())));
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
        };
        self.0.iter().map(length).fold(0, u64::saturating_add)
    }

    /// The text if it has at most `most` characters; otherwise its start and `...`.
    pub(crate) fn abridged(&self, most: usize) -> String {
        struct Start(String, usize);
        impl Write for Start {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0 += text;
                if self.0.len() > self.1 { Err(fmt::Error) } else { Ok(()) }
            }
        }
        let mut start = Start(String::new(), most);
        match write!(start, "{self}") {
            Ok(()) => start.0,
            Err(fmt::Error) => format!("{}...", &start.0[..most.saturating_sub(3)]),
        }
    }
}

impl Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| match part {
            Part::Plain(text) => f.write_str(text),
            Part::Game(text) => text.fmt(f),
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
        as_text(self, serializer)
    }
}

pub(super) fn as_text<S: Serializer>(
    value: &impl Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
