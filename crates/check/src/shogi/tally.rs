//! What passed a check, and the row of text in which a checkpoint or a receipt keeps it.

use super::kings::Kings;
use super::value::Counts;

/// The positions that have passed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) stored: Counts,
    /// How many probes were compared with the rules.
    pub(super) probes: u64,
    /// Whether those were only a sample. If not, there was one of each stored position and each ending.
    pub(super) is_sampled: bool,
}

impl Tally {
    pub(super) fn add(&mut self, other: &Self) {
        self.stored.add(&other.stored);
        self.probes = self.probes.saturating_add(other.probes);
        self.is_sampled |= other.is_sampled;
    }

    /// The row for the tally of one pair of kings.
    pub(super) fn row(&self, Kings { opponents, movers }: Kings) -> String {
        let extent = if self.is_sampled { "sample" } else { "all" };
        let mut row =
            format!("{opponents} {movers} {extent} {} {}", self.probes, self.stored.draws);
        for count in &self.stored.decided {
            row += &format!(" {count}");
        }
        let Counts { perpetual_wins, perpetual_losses, .. } = self.stored;
        if perpetual_wins > 0 || perpetual_losses > 0 {
            row += &format!(" perpetual {perpetual_wins} {perpetual_losses}");
        }
        row
    }

    /// Reads a [`row`](Self::row).
    pub(super) fn parse(row: &str) -> Option<(Kings, Self)> {
        let mut words: Vec<&str> = row.split_whitespace().collect();
        let mut stored = Counts::default();
        if let [.., label, wins, losses] = words[..]
            && label.eq_ignore_ascii_case("perpetual")
        {
            stored.perpetual_wins = wins.parse().ok()?;
            stored.perpetual_losses = losses.parse().ok()?;
            words.truncate(words.len() - 3);
        }
        let [opponents, movers, extent, probes, draws, ref decided @ ..] = words[..] else {
            return None;
        };
        let kings = Kings { opponents: opponents.parse().ok()?, movers: movers.parse().ok()? };
        let is_sampled = match extent.to_ascii_lowercase().as_str() {
            "sample" => true,
            "all" => false,
            _ => return None,
        };
        stored.decided = decided.iter().map(|count| count.parse().ok()).collect::<Option<_>>()?;
        stored.draws = draws.parse().ok()?;
        Some((kings, Self { stored, probes: probes.parse().ok()?, is_sampled }))
    }
}
