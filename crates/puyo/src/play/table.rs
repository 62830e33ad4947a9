//! A proof file as a strategy: its rows, found from a real field.

use hashbrown::HashMap;
use hissho_files::{Document, DocumentError};
use hissho_text::InputError;

use super::error::Unplayable;
use crate::adversary::{Policy, summarise};
use crate::field::Field;
use crate::game::{Color, Game, MAX_WIDTH, Pair, pair, read_pair};
use crate::naming::{Names, literal, normal};
use crate::proof::{ADVERSARY_KIND, Claim, PLAYER_KIND, VERSION_WITH_SINKS};

struct Row {
    names: Names,
    falling: Option<Pair>,
    answer: Box<str>,
}

pub(super) struct Table {
    pub(super) claim: Claim,
    /// The policy, if the proof is the adversary's.
    policy: Option<Policy>,
    /// Whether each column is a sink, if the proof has sinks.
    sinks: Option<Vec<bool>>,
    rows: HashMap<String, Row>,
}

/// Gives the key of a row, and the names that it has for the colours.
type Naming = fn(&str, &[Pair]) -> (String, Names);

/// Sinks tell the colours apart.
fn naming(has_sinks: bool) -> Naming {
    if has_sinks { literal } else { normal }
}

fn read_row(row: &str, game: Game, naming: Naming) -> Option<(String, Row)> {
    let row = row.to_uppercase();
    let [ref board @ .., queue, answer] = row.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let queue: Vec<Pair> = if queue == "-" {
        Vec::new()
    } else {
        queue.split(',').map(read_pair).collect::<Option<_>>()?
    };
    (queue.len() <= game.lookahead).then(|| {
        let (key, names) = naming(&board.join(" "), &queue);
        (key, Row { names, falling: queue.first().copied(), answer: answer.into() })
    })
}

impl Table {
    /// About the bytes that a row takes, beside its text.
    pub(super) const ROW_BYTES: u64 = 320;

    pub(super) fn read(file: &Document<'_>, job: &hissho_job::Job) -> Result<Self, Unplayable> {
        let claim = Claim::read(file)?.ok_or_else(|| {
            InputError::new(format!(
                "only a `{PLAYER_KIND}` or `{ADVERSARY_KIND}` proof can be played, not `{} {}`",
                file.kind, file.version
            ))
        })?;
        let read_policy = || {
            let limits: String = file.field("limits")?;
            let thresholds: String = file.field("thresholds")?;
            Policy::parse(claim.game.width, &limits, &thresholds, file.field("window")?)
                .map_err(|error| DocumentError::Damaged(error.message))
        };
        let policy = (file.kind == ADVERSARY_KIND).then(read_policy).transpose()?;
        let mut sinks = None;
        if file.version == VERSION_WITH_SINKS {
            let row: String = file.field("sinks")?;
            sinks = Some(row.chars().map(|symbol| symbol != '.').collect());
        }
        let mut rows = HashMap::with_capacity(file.rows.len());
        // The `lost` rows come last, and are about a lower height.
        let is_lost = |row: &str| {
            file.version > 1
                && row
                    .split_whitespace()
                    .next()
                    .is_some_and(|word| word.eq_ignore_ascii_case("lost"))
        };
        for &(line, row) in file.rows.iter().take_while(|(_, row)| !is_lost(row)) {
            job.check()?;
            let (key, row) = read_row(row, claim.game, naming(sinks.is_some()))
                .ok_or_else(|| DocumentError::Damaged(format!("line {line} is malformed")))?;
            rows.insert(key, row);
        }
        Ok(Self { claim, policy, sinks, rows })
    }

    /// The row for this position, the names of the position's colours, and whether the row is for
    /// its mirror image.
    fn find(&self, field: &Field, queue: &[Pair]) -> Option<(&Row, Names, bool)> {
        let may_mirror =
            self.sinks.is_none() && self.policy.as_ref().is_none_or(Policy::is_own_mirror_image);
        [false, true].into_iter().take(1 + usize::from(may_mirror)).find_map(|is_mirrored| {
            let mut image = field.clone();
            if is_mirrored {
                image.columns.reverse();
            }
            for (column, &is_sink) in image.columns.iter_mut().zip(self.sinks.iter().flatten()) {
                if is_sink {
                    column.clear();
                }
            }
            let mut board = String::new();
            match &self.policy {
                Some(policy) => summarise::<MAX_WIDTH>(policy, &image.columns)?
                    .write(field.columns.len(), &mut board),
                None => board = image.to_string(),
            }
            let (key, names) = naming(self.sinks.is_some())(&board, queue);
            Some((self.rows.get(&key)?, names, is_mirrored))
        })
    }

    /// The pair that an adversary's proof deals behind `queue`.
    pub(super) fn deal(&self, field: &Field, queue: &[Pair]) -> Option<Pair> {
        let (row, names, _) = self.find(field, queue)?;
        let [one, other] =
            read_pair(&row.answer)?.map(|color| names.color_named(row.names.of(color)));
        Some(pair(one, other)).filter(|deal| deal[1] < self.claim.game.colors)
    }

    /// Where a player's proof drops the first pair, once `dealt` has come behind `queue`.
    pub(super) fn landings(
        &self,
        field: &Field,
        queue: &[Pair],
        dealt: Pair,
    ) -> Option<[(usize, Color); 2]> {
        let game = self.claim.game;
        let (row, names, is_mirrored) = self.find(field, queue)?;
        let [one, other] = dealt.map(|color| row.names.color_named(names.of(color)));
        let challenge = game.pairs().iter().position(|&candidate| candidate == pair(one, other))?;
        let placement: u16 = row.answer.split(',').nth(challenge)?.parse().ok()?;
        let landings = crate::game::landings(row.falling.unwrap_or(pair(one, other)), placement);
        let real = |(x, color): (usize, Color)| {
            (
                if is_mirrored { game.width - 1 - x } else { x },
                names.color_named(row.names.of(color)),
            )
        };
        (landings[1].0 < game.width).then(|| landings.map(real))
    }
}
