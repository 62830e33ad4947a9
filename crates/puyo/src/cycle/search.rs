//! Looks for a path from the empty board into a loop.

use std::hash::Hash;

use hashbrown::{HashMap, HashSet};
use hissho_job::{Job, Stop};
use num_traits::PrimInt;

use super::graph::{Graph, Play};
use super::meter::Meter;
use super::refutation::{LostRow, list_lost};
use crate::game::Color;

pub(super) enum Found {
    Loop(Play),
    Nothing,
    /// The search met as many positions as it was allowed.
    TooMany,
}

/// The searches, whatever the size of a position.
pub(super) trait Searches {
    /// Tries every position under the cap.
    fn exhaust(&self, most_positions: usize, job: &Job) -> Result<Found, Stop>;
    /// Keeps only the `width` most promising new positions after each pair, so it proves only wins.
    fn beam(&self, width: usize, pairs: usize, job: &Job) -> Result<Found, Stop>;
    /// A play of this many pairs that leaves just these puyos, or their images.
    fn leaving(&self, pairs: usize, puyos: &[Color], job: &Job) -> Result<Option<Play>, Stop>;
    /// Lists the positions under a cap that [`exhaust`](Self::exhaust) has found too low.
    fn refute(&self, write: LostRow<'_>, job: &Job) -> Result<(), Stop>;
}

impl<W: PrimInt + Hash, const COLORS: usize> Graph<'_, W, COLORS> {
    /// Depth first and tidiest first, among the positions that are `allowed`.
    fn find_loop(
        &self,
        allowed: impl Fn(&[W; COLORS]) -> bool,
        most: usize,
        job: &Job,
    ) -> Result<Found, Stop> {
        let mut meter = Meter::new::<[W; COLORS]>(job);
        let mut is_on_path = HashMap::new();
        // Each position of the path, with the length that `untried` had before its successors.
        let mut path = Vec::<([W; COLORS], usize)>::new();
        let mut untried = vec![self.start()];
        loop {
            while let Some((dead, _)) = path.pop_if(|(_, floor)| *floor == untried.len()) {
                is_on_path.insert(dead, false);
            }
            let Some(position) = untried.pop() else { return Ok(Found::Nothing) };
            if is_on_path.contains_key(&position) {
                continue;
            } else if meter.count >= most {
                return Ok(Found::TooMany);
            }
            meter.count()?;
            is_on_path.insert(position, true);
            let floor = untried.len();
            path.push((position, floor));
            for next in self.successors(&position).filter(&allowed) {
                match is_on_path.get(&next) {
                    None => untried.push(next),
                    Some(false) => {}
                    Some(true) => {
                        let path: Vec<_> = path.iter().map(|&(position, _)| position).collect();
                        return self.shortened(
                            &path,
                            next,
                            |position| is_on_path.contains_key(position),
                            job,
                        );
                    }
                }
            }
            untried[floor..].sort_by_cached_key(|next| std::cmp::Reverse(self.clutter(next)));
        }
    }

    /// The shortest way among `known` positions from `from` to one that `is_goal`, which must exist.
    /// It holds `from` and not the goal, which comes second.
    fn route(
        &self,
        from: [W; COLORS],
        is_goal: impl Fn(&[W; COLORS]) -> bool,
        known: impl Fn(&[W; COLORS]) -> bool,
        job: &Job,
    ) -> Result<(Vec<[W; COLORS]>, [W; COLORS]), Stop> {
        let mut reached = vec![(from, usize::MAX)];
        let mut seen = HashSet::<_>::from([from]);
        let mut meter = Meter::new::<[[W; COLORS]; 2]>(job);
        for index in 0.. {
            let (position, _) = reached[index];
            for next in self.successors(&position) {
                if is_goal(&next) {
                    let steps = std::iter::successors(Some(&reached[index]), |(_, from)| {
                        reached.get(*from)
                    });
                    let mut route: Vec<_> = steps.map(|&(position, _)| position).collect();
                    route.reverse();
                    return Ok((route, next));
                } else if known(&next) && seen.insert(next) {
                    meter.count()?;
                    reached.push((next, index));
                }
            }
        }
        unreachable!("the goal can be reached")
    }

    /// `path` goes on to `again`, which it holds. Depth-first paths wander, so shorter ones are
    /// taken through the emptiest position of that loop.
    fn shortened(
        &self,
        path: &[[W; COLORS]],
        again: [W; COLORS],
        known: impl Fn(&[W; COLORS]) -> bool + Copy,
        job: &Job,
    ) -> Result<Found, Stop> {
        let looped = path.iter().skip_while(|&&position| position != again);
        let anchor =
            *looped.min_by_key(|position| self.puyos(position)).expect("the path holds it");
        let (looped, _) = self.route(anchor, |next| *next == anchor, known, job)?;
        let (lead_in, entry) = match self.start() {
            start if looped.contains(&start) => (Vec::new(), start),
            start => self.route(start, |next| looped.contains(next), known, job)?,
        };
        let for_ever = looped.iter().cycle().skip_while(|&&position| position != entry);
        Ok(Found::Loop(self.replay(lead_in.iter().chain(for_ever), true)))
    }

    /// The successors of a layer that are `wanted`, each once.
    fn next_layer(
        &self,
        layer: &[[W; COLORS]],
        wanted: impl Fn(&[W; COLORS]) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<[W; COLORS]>, Stop> {
        let mut next = HashSet::new();
        for position in layer.iter().flat_map(|position| self.successors(position)) {
            if wanted(&position) && next.insert(position) {
                meter.count()?;
            }
        }
        Ok(next.into_iter().collect())
    }
}

impl<W: PrimInt + Hash, const COLORS: usize> Searches for Graph<'_, W, COLORS> {
    fn exhaust(&self, most_positions: usize, job: &Job) -> Result<Found, Stop> {
        self.find_loop(|_| true, most_positions, job)
    }

    fn refute(&self, write: LostRow<'_>, job: &Job) -> Result<(), Stop> {
        list_lost(self, write, job)
    }

    fn beam(&self, width: usize, pairs: usize, job: &Job) -> Result<Found, Stop> {
        let mut meter = Meter::new::<[W; COLORS]>(job);
        let mut kept = HashSet::<_>::from([self.start()]);
        let mut layer = vec![self.start()];
        for _ in 0..pairs {
            let is_new = |position: &[W; COLORS]| !kept.contains(position);
            let next = self.next_layer(&layer, is_new, &mut Meter::new::<[[W; COLORS]; 2]>(job))?;
            let rating = |next| (self.leftovers(&next), self.clutter(&next), next);
            let mut rated: Vec<_> = next.into_iter().map(rating).collect();
            if rated.len() > width {
                rated.select_nth_unstable(width);
            }
            layer = rated.into_iter().take(width).map(|(.., position)| position).collect();
            layer.iter().try_for_each(|_| meter.count())?;
            kept.extend(layer.iter().copied());
        }
        self.find_loop(|position| kept.contains(position), usize::MAX, job)
    }

    fn leaving(&self, pairs: usize, puyos: &[Color], job: &Job) -> Result<Option<Play>, Stop> {
        let mut layers = vec![vec![self.start()]];
        let mut meter = Meter::new::<[W; COLORS]>(job);
        for turn in 0..pairs {
            layers.push(self.next_layer(&layers[turn], |_| true, &mut meter)?);
        }
        let last = layers[pairs]
            .iter()
            .filter(|position| {
                self.puyos(position) as usize == puyos.len() && self.holds(position, pairs, puyos)
            })
            .min();
        let Some(&last) = last else { return Ok(None) };
        let mut path = vec![last];
        for layer in layers[..pairs].iter().rev() {
            job.check()?;
            let leads_on =
                |position: &&[W; COLORS]| self.successors(position).any(|next| next == path[0]);
            path.insert(
                0,
                *layer.iter().filter(leads_on).min().expect("each layer comes from the last"),
            );
        }
        Ok(Some(self.replay(path.iter(), false)))
    }
}
