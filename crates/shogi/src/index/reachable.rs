//! Counts the results of the positions that play [reaches](super::reaching).

use std::ops::Range;

use hissho_job::Job;
use hissho_retrograde::{Lanes, LoadedTable, Outcome, Table, TableError};

use super::Index;
use super::layouts::Layouts;
use super::numbering::{KingPair, Part};
use super::placement::Placement;
use super::reaching::{Reached, chunks};
use crate::board::{Side, bit};
use crate::rules::Rules;

const WINS: usize = 0;
const LOSSES: usize = 1;
const DRAWS: usize = 2;

/// Wins, losses and draws for the player to move. A position and the same one turned round for the
/// other player are one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reachable {
    /// With mirror images merged, where the rules allow that.
    pub merged: [u64; 3],
    /// With both images of each.
    pub both_images: [u64; 3],
}

impl Reachable {
    pub(crate) fn count<S: Lanes>(
        table_index: &Index<S>,
        table: &Table,
        job: &Job,
    ) -> Result<Self, TableError> {
        let rules = &table_index.rules;
        let mut total = Counts::default();
        if let Some(outcome) = rules.start().outcome_outside_table(rules) {
            let is_own_image = !rules.mirror_symmetric || start_is_own_image(rules);
            total.all[place_of(outcome)] = if is_own_image { 1 } else { 2 };
            total.own_images[place_of(outcome)] = is_own_image.into();
            return Ok(total.into());
        }

        let reached = Reached::new(table_index, job)?;
        let numbering = &reached.index.numbering;
        job.stage("counting positions", Some(numbering.parts().len() as u64));
        for part in numbering.parts() {
            let mut stored = None;
            if table_index.numbering.pair(part.kings) != KingPair::Absent {
                let first = table_index.numbering.part(part.kings).first_group;
                let groups = first..first + numbering.groups_in_part;
                stored = Some((first, table.load_groups(table_index, groups, job)?));
            }
            let counter = Counter { reached: &reached, part, stored };
            let counts = job.map(chunks(numbering.groups_in_part), |chunk| counter.count(chunk))?;
            total = counts.into_iter().fold(total, Counts::plus);
            job.advance(1)?;
        }
        if !rules.mirror_symmetric {
            total.own_images = total.all;
        }
        Ok(total.into())
    }
}

fn start_is_own_image(rules: &Rules) -> bool {
    let start = rules.start();
    (0..rules.shape.area()).all(|square| start.at(square) == start.at(rules.shape.mirrored(square)))
}

fn place_of(outcome: Outcome) -> usize {
    match outcome {
        Outcome::Win(_) => WINS,
        Outcome::Loss(_) => LOSSES,
        Outcome::Draw => DRAWS,
    }
}

/// Wins, losses and draws.
#[derive(Clone, Copy, Default)]
struct Counts {
    /// With both images of each position.
    all: [u64; 3],
    /// Counts only the positions that are their own mirror images.
    own_images: [u64; 3],
}

impl Counts {
    fn plus(mut self, other: Self) -> Self {
        for place in [WINS, LOSSES, DRAWS] {
            self.all[place] += other.all[place];
            self.own_images[place] += other.own_images[place];
        }
        self
    }
}

impl From<Counts> for Reachable {
    fn from(Counts { all, own_images }: Counts) -> Self {
        let merged = std::array::from_fn(|place| (all[place] + own_images[place]) / 2);
        Self { merged, both_images: all }
    }
}

/// Counts what is reached of one part.
struct Counter<'a, S: Lanes> {
    reached: &'a Reached<S>,
    part: &'a Part,
    /// The part's first group in the table, and its entries. `None` if play has ended with these kings.
    stored: Option<(u64, LoadedTable)>,
}

impl<S: Lanes> Counter<'_, S> {
    fn count(&self, chunk: Range<u64>) -> Result<Counts, TableError> {
        let index = &self.reached.index;
        let images = index.numbering.images(self.part.first_group);
        let mut counts = Counts::default();
        for offset in chunk {
            let lanes = self.reached.lanes(self.part.first_group + offset);
            if lanes.is_empty() {
                continue;
            }
            let placement = index.numbering.placement(self.part.first_group + offset);
            let own_images = self.own_images(&placement, lanes);
            for (place, set) in self.by_result(offset, &placement, lanes)?.into_iter().enumerate() {
                counts.all[place] += u64::from(set.count()) * images;
                counts.own_images[place] += u64::from((set & own_images).count());
            }
        }
        Ok(counts)
    }

    /// The wins, losses and draws among the marked `lanes` of one group.
    fn by_result(
        &self,
        offset: u64,
        placement: &Placement,
        mut lanes: S,
    ) -> Result<[S; 3], TableError> {
        let index = &self.reached.index;
        let rules = &index.rules;
        let kings = placement.kings;
        let touch = rules.king_steps(Side::Sente, kings[Side::Sente]) & bit(kings[Side::Gote]) != 0;
        let mut taking_king = if touch { !S::EMPTY } else { S::EMPTY };
        let occupied = index.occupied(placement);
        for kind in &index.layouts {
            lanes = lanes & !index.misplaced(kind, placement.layout(kind));
            taking_king = taking_king | index.taking_king(kind, placement, occupied);
        }

        let mut sets = [S::EMPTY; 3];
        if rules.win_by_capture {
            sets[WINS] = lanes & taking_king;
        }
        lanes = lanes & !taking_king;
        let Some((first_group, table)) = &self.stored else {
            // Gote's king has gone to its goal.
            sets[LOSSES] = lanes;
            return Ok(sets);
        };
        for lane in lanes.lanes() {
            let set = &mut sets[place_of(table.outcome(first_group + offset, lane)?)];
            *set = *set | S::single(lane);
        }
        Ok(sets)
    }

    /// The `lanes` that are their own mirror images.
    fn own_images(&self, placement: &Placement, lanes: S) -> S {
        let index = &self.reached.index;
        let is_kept = |kind: &Layouts| {
            let layout = placement.layout(kind);
            kind.mirrored.layouts[layout as usize] == layout
        };
        if !self.part.symmetric || !index.layouts.iter().all(is_kept) {
            return S::EMPTY;
        }
        lanes.filter(|lane| index.mirror(&mut { *placement }, S::single(lane)) == S::single(lane))
    }
}

#[cfg(test)]
mod tests {
    use hashbrown::HashSet;

    use super::*;
    use crate::Tablebase;
    use crate::board::Piece;
    use crate::index::tests::solved_table;
    use crate::position::Position;

    /// `position` as its mover sees it, and perhaps mirrored.
    fn image(position: &Position, rules: &Rules, is_mirrored: bool) -> Position {
        let mut image = Position::empty(Side::Sente);
        let is_turned = position.turn == Side::Gote;
        image.hands = if is_turned { position.hands.exchanged() } else { position.hands };
        for (mut square, mut piece) in position.pieces(position.occupied()) {
            if is_turned {
                square = rules.shape.turned(square);
                piece = Piece { side: !piece.side, ..piece };
            }
            image.put(if is_mirrored { rules.shape.mirrored(square) } else { square }, piece);
        }
        image
    }

    /// The counts by a search over single positions.
    fn plain_counts(table: &Tablebase) -> Reachable {
        let rules = table.rules();
        let mut counts = Reachable::default();
        let mut seen = HashSet::new();
        let mut waiting = vec![*rules.start()];
        while let Some(position) = waiting.pop() {
            if !seen.insert(image(&position, rules, false)) {
                continue;
            }
            let is_another = seen.insert(image(&position, rules, rules.mirror_symmetric));
            let place = place_of(table.outcome(&position).unwrap());
            counts.merged[place] += 1;
            counts.both_images[place] += 1 + u64::from(is_another);
            if position.outcome_outside_table(rules).is_none() {
                position.each_move(rules, |_, next| waiting.push(*next));
            }
        }
        counts
    }

    #[test]
    fn whole_groups_reach_what_single_positions_do() {
        let job = Job::default();
        for text in [
            "start = '1k1/3/1K1 b 2PG 1'\npromotion_ranks = 1",
            "start = 'k1/p1/1P/1K w s 1'\npromotion_ranks = 1\nwin = 'capture'",
            "start = '1rk/3/3/KS1 b - 1'\npromotion_ranks = 1\ntry_rule = true",
            "start = '1lk/3/3/KN1 b - 1'\npromotion_ranks = 1\ntry_rule = true\nwin = 'capture'",
            "start = 'ssk/3/KRS b - 1'\npromotion_ranks = 1\ndrops = false",
            "start = 'k2/3/2K b R2S 1'\npromotion_ranks = 0\nturning = 'capture'\ndrop_either_face = true",
            "start = 'k2/3/2K b NR 1'\npromotion_ranks = 0\nturning = 'move'\nstuck_pieces = true",
            "start = '1xk/3/KX1 b - 1'\npromotion_ranks = 0\nstuck_pieces = true\npieces.X.steps = [[1, 1], [-1, 0]]",
            "start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0\nperpetual_check = 'loses'",
            "start = 'k2/G2/2K b - 1'\npromotion_ranks = 0\nwin = 'capture'",
        ] {
            let table = solved_table(&Rules::parse(text).unwrap(), &job);
            assert_eq!(table.reachable(&job).unwrap(), plain_counts(&table), "{text}");
        }
    }
}
