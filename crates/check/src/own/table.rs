//! Every entry of a table must be what its position's ending or best move makes it.
//!
//! That proves them all. A positive entry has a move to one with the same score and fewer plies, and every move of a
//! negative one leads to a greater score for the opponent, or to the same in fewer plies. So the winner gets that
//! score in time. No move leads to a better score than its entry's, so the other player can hold on to theirs, also
//! if play never ends.
//!
//! The symmetries are not trusted: each image of a stored position is checked as a position in its own right.

use std::collections::{BTreeMap, btree_map};
use std::fs::File;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hissho_job::Job;
use hissho_text::{counted, grouped};
use rayon::prelude::*;

use super::file::{Contents, Entry, TableFile};
use super::{Rules, moves_again, moves_or_score};
use crate::refusal::{Checked, Refusal, require};
use crate::statement::Statement;

const BATCH: usize = 1024;

impl Entry {
    fn before_move(self, again: bool) -> Self {
        Self {
            score: if again { self.score } else { -self.score },
            plies: if self.score == 0 { 0 } else { self.plies.saturating_add(1) },
        }
    }

    /// Greater is better: the winner hurries and the loser delays.
    fn merit(self) -> (i16, i64) {
        (self.score, -i64::from(self.score.signum()) * i64::from(self.plies))
    }

    fn describe(self) -> String {
        let plies = counted(self.plies, "ply", "plies");
        match self.score {
            0 => "a draw".to_owned(),
            1 => format!("a win in {plies}"),
            -1 => format!("a loss in {plies}"),
            score if score > 0 => format!("a win by {score} in {plies}"),
            score => format!("a loss by {} in {plies}", -score),
        }
    }
}

/// A bit for each position of a layer, which is set once a move has led to it.
struct Reached(Vec<AtomicU64>);

impl Reached {
    fn new(positions: usize) -> Self {
        Self((0..positions.div_ceil(64)).map(|_| AtomicU64::new(0)).collect())
    }

    fn has(&self, place: usize) -> bool {
        self.0[place / 64].load(Relaxed) >> (place % 64) & 1 == 1
    }

    /// Whether it is the first time.
    fn add(&self, place: usize) -> bool {
        let bit = 1 << (place % 64);
        !self.has(place) && self.0[place / 64].fetch_or(bit, Relaxed) & bit == 0
    }
}

struct Checker<'a> {
    rules: &'a dyn Rules,
    /// The layer that is checked, and those that it says it leads to.
    loaded: BTreeMap<u32, Contents>,
    reached: BTreeMap<u32, Reached>,
    layer: u32,
}

/// What some positions have shown.
#[derive(Default)]
struct Findings {
    census: BTreeMap<Entry, u64>,
    /// The places in this layer that their moves are the first to reach.
    newly_reached: Vec<usize>,
}

impl Checker<'_> {
    /// The layer and the place that stand for a position. `images` is left with its images.
    fn find(&self, position: u128, images: &mut Vec<u128>) -> Result<(u32, usize), Refusal> {
        let show = || self.rules.show(position);
        images.clear();
        self.rules.images(position, images);
        require!(images.contains(&position), "the symmetries of {} do not include it", show());
        let key = images.iter().copied().fold(position, u128::min);
        let layer = self.rules.layer(key);
        let place =
            self.loaded.get(&layer).and_then(|contents| contents.keys.binary_search(&key).ok());
        place
            .map(|place| (layer, place))
            .ok_or_else(|| Refusal::Wrong(format!("it lacks {}", show())))
    }

    /// As `find`, for a position that play leads to. It is checked itself only if it is an image of its key.
    fn reach(
        &self,
        position: u128,
        images: &mut Vec<u128>,
        findings: &mut Findings,
    ) -> Result<Entry, Refusal> {
        let (layer, place) = self.find(position, images)?;
        let contents = &self.loaded[&layer];
        if contents.keys[place] != position {
            images.clear();
            self.rules.images(contents.keys[place], images);
            require!(
                images.contains(&position),
                "no symmetry leads back to {}",
                self.rules.show(position)
            );
        }
        if self.reached[&layer].add(place) && layer == self.layer {
            findings.newly_reached.push(place);
        }
        Ok(contents.entries[place])
    }

    fn check_places(&self, places: &[usize]) -> Result<Findings, Refusal> {
        let contents = &self.loaded[&self.layer];
        let mut findings = Findings::default();
        let mut own_images = Vec::new();
        let mut images = Vec::new();
        let mut moves = Vec::new();
        for &place in places {
            let stated = contents.entries[place];
            own_images.clear();
            self.rules.images(contents.keys[place], &mut own_images);
            own_images.sort_unstable();
            own_images.dedup();
            *findings.census.entry(stated).or_default() += own_images.len() as u64;
            for &position in &own_images {
                let show = || self.rules.show(position);
                if position != contents.keys[place] {
                    let found = self.find(position, &mut images)?;
                    require!(found == (self.layer, place), "{} is an image of two entries", show());
                }
                let ending = moves_or_score(self.rules, position, &mut moves);
                let mut due = ending
                    .and_then(|score| Some(Entry { score: score.try_into().ok()?, plies: 0 }));
                let mover = self.rules.player(position);
                for &next in &moves {
                    let entry = self.reach(next, &mut images, &mut findings)?;
                    let entry = entry.before_move(moves_again(self.rules, mover, next));
                    due = Some(due.filter(|best| best.merit() > entry.merit()).unwrap_or(entry));
                }
                require!(
                    due == Some(stated),
                    "{} is listed as {}, but the rules make it {}",
                    show(),
                    stated.describe(),
                    due.map_or("too large a score".to_owned(), Entry::describe)
                );
            }
        }
        Ok(findings)
    }

    /// Checks each position of the current layer as it is reached, and adds it to `census`.
    fn check_layer(&self, census: &mut BTreeMap<Entry, u64>, job: &Job) -> Result<(), Refusal> {
        let positions = self.loaded[&self.layer].keys.len();
        let _memory = job.reserve((2 * positions * size_of::<usize>()) as u64)?;
        let mut due: Vec<usize> =
            (0..positions).filter(|&place| self.reached[&self.layer].has(place)).collect();
        let mut checked = 0;
        while !due.is_empty() {
            checked += due.len();
            let check_batch = |places: &[usize]| {
                job.advance(places.len() as u64)?;
                let mut findings = Err(Refusal::Unreadable("the rules did not run".to_owned()));
                self.rules.in_batch(&mut || findings = self.check_places(places));
                findings
            };
            let all: Vec<Findings> =
                due.par_chunks(BATCH).map(check_batch).collect::<Result<_, Refusal>>()?;
            due.clear();
            for findings in all {
                due.extend(findings.newly_reached);
                for (entry, count) in findings.census {
                    *census.entry(entry).or_default() += count;
                }
            }
        }
        require!(
            checked == positions,
            "layer {} has positions that play does not reach",
            self.layer
        );
        Ok(())
    }
}

/// Checks every position of a table against `rules`.
pub fn check(file: File, rules: &dyn Rules, job: &Job) -> Result<Checked, Refusal> {
    let table = TableFile::open(file, job)?;
    let game = rules.name();
    require!(
        table.name == game,
        "it was made for the game {:?}, and these rules are {game:?}",
        table.name
    );
    require!(table.start == rules.start(), "it was made for another start than these rules have");
    let stored: usize = table.layers.values().map(|layer| layer.len()).sum();
    let _memory = job.reserve(stored as u64 / 8)?;
    let reached =
        table.layers.iter().map(|(&number, layer)| (number, Reached::new(layer.len()))).collect();
    let mut checker = Checker { rules, loaded: BTreeMap::new(), reached, layer: 0 };
    let mut census = BTreeMap::new();
    let mut start = None;
    job.stage("checking positions", Some(stored as u64));
    for (&number, layer) in &table.layers {
        require!(layer.targets.iter().all(|&target| target >= number), "layer {number} leads down");
        checker.layer = number;
        checker.loaded.retain(|loaded, _| *loaded == number || layer.targets.contains(loaded));
        for &needed in layer.targets.iter().chain([&number]) {
            if let btree_map::Entry::Vacant(slot) = checker.loaded.entry(needed) {
                slot.insert(table.contents(needed, job)?);
            }
        }
        if start.is_none() {
            start = Some(checker.reach(table.start, &mut Vec::new(), &mut Findings::default())?);
        }
        job.run(|| checker.check_layer(&mut census, job))?;
    }
    let start = start.ok_or_else(|| Refusal::Wrong("it has no position".to_owned()))?;
    require!(census == table.census, "its counts are not those of its positions");

    let positions = census.values().sum();
    let images = if positions > stored as u64 { ", and their images" } else { "" };
    let claim = format!(
        "{game}: the result and the distance of all {} positions that play reaches{images}; the start is {}",
        grouped(positions),
        start.describe()
    );
    let statement =
        Statement::OwnTable { game, positions, score: start.score.into(), plies: start.plies };
    Ok(Checked { claim, statement, trusted: Vec::new(), complete: true })
}
