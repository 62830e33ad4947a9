//! The endless positions as the blocks of the ordinary solution have them, which is with the code 0,
//! and the codes that take its place.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};

use super::sets::{Chunk, List, Places};
use super::trap::{Fact, Found};
use crate::game::{BLOCK_GROUPS, block_groups};
use crate::legend::{Countdown, Legend, Standing, Witness};
use crate::table_format::block_codes;
use crate::{Census, Game, Lanes, Peers, Solution, block};

const TOO_VARIED: Stop =
    Stop::Limit("a table is limited to 65,536 standings under the rule on perpetual check");

/// For each lane: how many of the slots in `sets` a block's codes have before that lane's. The last
/// number is how many slots there are.
fn lane_starts<S: Lanes>(sets: impl Iterator<Item = S>) -> Vec<usize> {
    let mut starts = vec![0; S::COUNT as usize + 1];
    for set in sets {
        set.lanes().for_each(|lane| starts[lane as usize + 1] += 1);
    }
    for lane in 1..starts.len() {
        starts[lane] += starts[lane - 1];
    }
    starts
}

/// For each of so many `positions`: whether its code is 0.
fn zeros(codes: &[u8], positions: usize) -> Vec<bool> {
    let mut is_zero = vec![true; positions];
    for plane in codes.chunks(positions.max(1)) {
        for (is_zero, &byte) in is_zero.iter_mut().zip(plane) {
            *is_zero &= byte == 0;
        }
    }
    is_zero
}

/// This rank's draws in the `ordinary` solution.
pub(super) fn endless_positions<G: Game>(
    game: &G,
    ordinary: &Solution,
    job: &Job,
) -> Result<(Places, List<G::Set>), Stop> {
    let blocks = ordinary.share.blocks.clone();
    job.stage("listing the draws", Some(blocks.len() as u64));
    let endless = List::build(blocks.clone(), job, &|block| {
        let positions = game.list_positions(block_groups(block, game.groups()));
        let mut next = lane_starts(positions.iter().map(|&(_, set)| set));
        let is_zero = zeros(&block_codes(game, ordinary, block), next[G::Set::COUNT as usize]);
        let mut chunk = Vec::new();
        for (group, set) in positions {
            let draws = set.filter(|lane| {
                next[lane as usize] += 1;
                is_zero[next[lane as usize] - 1]
            });
            if !draws.is_empty() {
                chunk.push((group, draws));
            }
        }
        chunk
    })?;
    Ok((Places::new(blocks, &endless, job)?, endless))
}

/// The standings of one block's endless positions.
#[derive(Default)]
struct BlockStandings {
    /// The standings that occur, each with how often.
    listed: Vec<(Standing, u64)>,
    /// For each endless position, in the order of the codes: the place of its standing in `listed`.
    entries: Vec<u16>,
}

impl BlockStandings {
    /// The `facts` are the chunks that lie in this `block`.
    fn new<S: Lanes>(
        block: usize,
        facts: &[(Fact, &Chunk<S>)],
        found: &Found<S>,
        places: &Places,
    ) -> Result<Self, Stop> {
        // The standings are gathered group by group, and then put in the order of the codes.
        let mut standings = Vec::new();
        let mut sets = Vec::new();
        let mut groups = vec![(0, S::EMPTY); BLOCK_GROUPS as usize];
        for (group, place) in places.in_block(block) {
            let set = found.endless.at(place);
            let in_check = found.in_check.at(place);
            groups[(group % BLOCK_GROUPS) as usize] = (standings.len(), set);
            sets.push(set);
            for lane in set.lanes() {
                let opponents = (in_check & S::single(lane)).count();
                standings.push(Standing::Draw(Witness { movers: 0, opponents }));
            }
        }
        for &(fact, chunk) in facts {
            for &(group, named) in chunk {
                let (start, set) = groups[(group % BLOCK_GROUPS) as usize];
                for lane in named.lanes() {
                    let up_to_lane = (set << (S::COUNT - 1 - lane)).count();
                    apply(fact, &mut standings[start + up_to_lane as usize - 1]);
                }
            }
        }

        let mut next = lane_starts(sets.iter().copied());
        let mut numbers = HashMap::new();
        let mut listed = Vec::new();
        let mut entries = vec![0; standings.len()];
        for (lane, standing) in sets.into_iter().flat_map(S::lanes).zip(standings) {
            let number = *numbers.entry(standing).or_insert(listed.len());
            if number == listed.len() {
                listed.push((standing, 0));
            }
            listed[number].1 += 1;
            entries[next[lane as usize]] = u16::try_from(number).or(Err(TOO_VARIED))?;
            next[lane as usize] += 1;
        }
        Ok(Self { listed, entries })
    }

    fn bytes(&self) -> u64 {
        (size_of::<Self>() + 2 * size_of_val(&*self.listed) + size_of_val(&*self.entries)) as u64
    }
}

fn apply(fact: Fact, standing: &mut Standing) {
    match (fact, &mut *standing) {
        (Fact::Won(countdown), _) => *standing = Standing::Win(countdown),
        (Fact::Lost(countdown), _) => *standing = Standing::Loss(countdown),
        (Fact::MoverChecks(checks), Standing::Draw(witness)) => witness.movers = checks,
        (Fact::OpponentChecks(checks), Standing::Draw(witness)) => witness.opponents = checks,
        _ => unreachable!("only a draw has a witness"),
    }
}

/// The standing of each endless position in one rank's share.
pub(super) struct Standings {
    pub(super) legend: Legend,
    code_of: HashMap<Standing, u32>,
    first_block: usize,
    blocks: Vec<BlockStandings>,
    _memory: Reservation,
}

impl Standings {
    pub(super) fn new<S: Lanes>(
        found: &Found<S>,
        places: &Places,
        census: &Census,
        peers: &Peers<'_>,
        job: &Job,
    ) -> Result<Self, Stop> {
        let first_block = places.blocks.start;
        let chunks: usize = found.facts.iter().map(|(_, list)| list.chunks.len()).sum();
        let _facts_memory = job.reserve((2 * chunks * size_of::<(Fact, &Chunk<S>)>()) as u64)?;
        let mut facts = vec![Vec::new(); places.blocks.len()];
        for (fact, list) in &found.facts {
            for chunk in &list.chunks {
                let (group, _) = chunk[0];
                facts[(group / BLOCK_GROUPS) as usize - first_block].push((*fact, chunk));
            }
        }

        job.stage("gathering the results", Some(facts.len() as u64));
        let memory = job.empty_reservation();
        let gather = |(block, facts): (usize, Vec<_>)| -> Result<BlockStandings, Stop> {
            let standings = BlockStandings::new(block, &facts, found, places)?;
            memory.grow(standings.bytes())?;
            job.advance(1)?;
            Ok(standings)
        };
        let blocks = job.map(places.blocks.clone().zip(facts), gather)?;

        let standings = commonest_first(&blocks, peers)?;
        let legend = Legend::new(census, Some(standings.clone()));
        let code_of = standings.into_iter().zip(legend.first_code..).collect();
        Ok(Self { legend, code_of, first_block, blocks, _memory: memory })
    }

    /// The codes of a block, from its `ordinary` ones.
    pub(super) fn fill_in(&self, block: usize, mut codes: Vec<u8>, positions: usize) -> Vec<u8> {
        let BlockStandings { listed, entries } = &self.blocks[block - self.first_block];
        let listed = Vec::from_iter(listed.iter().map(|(standing, _)| self.code_of[standing]));
        let Some(highest) = listed.iter().max() else { return codes };
        let is_zero = zeros(&codes, positions);
        let width = block::code_width(highest - 1).max(codes.len() / positions);
        codes.resize(width * positions, 0);
        let endless = (0..positions).filter(|&place| is_zero[place]);
        for (place, &entry) in endless.zip(entries) {
            for (plane, byte) in
                listed[usize::from(entry)].to_le_bytes()[..width].iter().enumerate()
            {
                codes[plane * positions + place] = *byte;
            }
        }
        codes
    }
}

/// The standings of all ranks. The common ones get the low codes, so that few blocks need wide ones.
fn commonest_first(blocks: &[BlockStandings], peers: &Peers<'_>) -> Result<Vec<Standing>, Stop> {
    let mut own: BTreeMap<Standing, u64> = BTreeMap::new();
    for &(standing, count) in blocks.iter().flat_map(|block| &block.listed) {
        *own.entry(standing).or_default() += count;
    }
    let mut message = Vec::new();
    for (standing, count) in own {
        let [kind, first, second] = match standing {
            Standing::Win(left) => [0, left.quiet_moves, left.checks],
            Standing::Loss(left) => [1, left.quiet_moves, left.checks],
            Standing::Draw(witness) => [2, witness.movers, witness.opponents],
        };
        for number in [kind.into(), first.into(), second.into(), count] {
            number.write(&mut message);
        }
    }

    let mut all: BTreeMap<Standing, u64> = BTreeMap::new();
    for message in peers.exchange(peers.to_all(&message))? {
        let (words, _) = message.as_chunks();
        for row in words.as_chunks().0 {
            let [kind, first, second, count] = row.map(u64::from_le_bytes);
            let countdown = Countdown { quiet_moves: first as u32, checks: second as u32 };
            let standing = match kind {
                0 => Standing::Win(countdown),
                1 => Standing::Loss(countdown),
                _ => Standing::Draw(Witness { movers: first as u32, opponents: second as u32 }),
            };
            *all.entry(standing).or_default() += count;
        }
    }
    let mut counted = Vec::from_iter(all);
    counted.sort_by_key(|&(standing, count)| (Reverse(count), standing));
    Ok(counted.into_iter().map(|(standing, _)| standing).collect())
}
