//! A puzzle's goal, in the plain form that a file has.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::field::{Field, NUISANCE, Round, is_color};

/// The puyos that a condition speaks of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    All,
    Colored,
    Only(u8),
}

#[derive(Clone, Copy)]
enum Measure {
    Chain,
    Colors,
    Puyos,
    Groups,
    Connected,
    TotalColors,
    TotalPuyos,
}

enum Condition {
    Clear(Kind),
    Count(Measure, RangeInclusive<usize>, Kind),
}

/// Conditions that one pair must meet together.
pub(super) struct Goal(Vec<Condition>);

impl Kind {
    fn read(words: &[&str]) -> Option<Self> {
        match words {
            [] => Some(Self::All),
            ["COLORED"] => Some(Self::Colored),
            ["NUISANCE"] => Some(Self::Only(NUISANCE)),
            [word] => word
                .parse::<char>()
                .ok()
                .filter(char::is_ascii_uppercase)
                .map(|color| Self::Only(color as u8)),
            _ => None,
        }
    }

    fn has(self, puyo: u8) -> bool {
        match self {
            Self::All => true,
            Self::Colored => is_color(puyo),
            Self::Only(wanted) => puyo == wanted,
        }
    }

    /// The colour and size of each of its groups in a round.
    fn groups(self, round: &Round) -> impl Iterator<Item = (u8, usize)> {
        round.groups.iter().copied().filter(move |&(color, _)| self.has(color))
    }

    fn puyos(self, round: &Round) -> usize {
        let colored: usize = self.groups(round).map(|(_, size)| size).sum();
        colored + if self.has(NUISANCE) { round.nuisance } else { 0 }
    }

    fn colors<'a>(self, rounds: impl IntoIterator<Item = &'a Round>) -> usize {
        let groups = rounds.into_iter().flat_map(|round| self.groups(round));
        groups.map(|(color, _)| color).collect::<BTreeSet<u8>>().len()
    }
}

impl Condition {
    /// Reads `CLEAR:R` or `PUYOS:12+:R`.
    fn read(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split(':').collect();
        let (name, amount, kind) = match words[..] {
            ["CLEAR", ref kind @ ..] => return Kind::read(kind).map(Self::Clear),
            [name, amount, ref kind @ ..] => (name, amount, Kind::read(kind)?),
            _ => return None,
        };
        let measure = match name {
            "CHAIN" if kind == Kind::All => Measure::Chain,
            "COLORS" => Measure::Colors,
            "PUYOS" => Measure::Puyos,
            "GROUPS" => Measure::Groups,
            "CONNECTED" => Measure::Connected,
            "TOTAL-COLORS" => Measure::TotalColors,
            "TOTAL-PUYOS" => Measure::TotalPuyos,
            _ => return None,
        };
        let least: usize = amount.strip_suffix('+').unwrap_or(amount).parse().ok()?;
        let most = if amount.ends_with('+') { usize::MAX } else { least };
        Some(Self::Count(measure, least..=most, kind))
    }

    fn is_met(&self, field: &Field, rounds: &[Round], earlier: &[Round]) -> bool {
        let (measure, wanted, kind) = match *self {
            Self::Clear(kind) => return !field.puyos().any(|puyo| kind.has(puyo)),
            Self::Count(measure, ref wanted, kind) => (measure, wanted, kind),
        };
        let since_start = earlier.iter().chain(rounds);
        let in_some_round = |count: &dyn Fn(&Round) -> usize| {
            rounds.iter().any(|round| wanted.contains(&count(round)))
        };
        match measure {
            Measure::Chain => wanted.contains(&rounds.len()),
            Measure::Colors => in_some_round(&|round| kind.colors([round])),
            Measure::Puyos => in_some_round(&|round| kind.puyos(round)),
            Measure::Groups => in_some_round(&|round| kind.groups(round).count()),
            Measure::Connected => rounds
                .iter()
                .flat_map(|round| kind.groups(round))
                .any(|(_, size)| wanted.contains(&size)),
            Measure::TotalColors => wanted.contains(&kind.colors(since_start)),
            Measure::TotalPuyos => {
                wanted.contains(&since_start.map(|round| kind.puyos(round)).sum())
            }
        }
    }
}

impl Goal {
    pub(super) fn read(text: &str) -> Option<Self> {
        text.to_uppercase().split(',').map(Condition::read).collect::<Option<_>>().map(Self)
    }

    /// `field` is what the last pair has left, `rounds` its chain, and `earlier` all the chains before.
    pub(super) fn is_met(&self, field: &Field, rounds: &[Round], earlier: &[Round]) -> bool {
        self.0.iter().all(|condition| condition.is_met(field, rounds, earlier))
    }
}
