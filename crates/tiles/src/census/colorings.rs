//! The options of an outline under all of its colourings at once.
//!
//! A *variable* is a cell of the core, which has a colour, or a branch, which makes one of a list of
//! *offers*: the options of a token that is about to enter it. A straight branch of two tiles has
//! these in blue and red:
//!
//! | colouring | Left's options | Right's options |
//! | --- | --- | --- |
//! | `LL` | 1 (it dominates 0) | none |
//! | `LR` | -1 | none |
//! | `RL` | none | 1 |
//! | `RR` | none | -1 |
//!
//! In a longer branch many colourings give the same row, so it has far fewer offers than colourings.
//!
//! Each position that play can reach in the core gets a table of values over the variables that
//! still matter there. A table is filled from those of the positions one move later.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use hissho_job::{Job, Stop};
use hissho_values::{Combiner, Form, Player, Side, Value};
use parking_lot::RwLock;

use super::core_tables::{
    CellSet, Coloring, Core, CorePosition, Offer, Offers, ValueTable, core_length, members,
};
use super::outline::Links;
use super::shape::reach;

/// A bit for each player, Left's being the lower.
type Players = u8;
const BOTH_PLAYERS: Players = 0b11;
/// Who may enter a blue, a red and a green tile.
const ADMITTED: [Players; 3] = [0b01, 0b10, BOTH_PLAYERS];

/// The offers of the branches met so far, shared by all threads.
pub(super) type BranchCache = RwLock<HashMap<Box<[Links]>, Arc<Offers>>>;

/// A cell on which a slide may stop.
#[derive(Clone, Copy)]
struct Landing {
    cell: usize,
    /// The index of the table of the position after that slide.
    table: usize,
}

/// All slides in one direction.
#[derive(Default)]
struct Ray {
    /// Nearest first.
    landings: Vec<Landing>,
    /// The variable of the branch in which the slide may go on.
    branch: Option<usize>,
}

/// Counts through all settings of some variables, and keeps its place in some tables in step.
///
/// With variables `a` and `b` of radix 2, a table over both has the indices 0, 1, 2, 3, and a table
/// over `b` alone has 0, 0, 1, 1. Each turn adds to an index a gain that depends only on which
/// variable went up, so no index is ever worked out from the digits.
struct Odometer<'a> {
    radices: &'a [usize],
    /// The variables that it counts through, the fastest first.
    variables: Vec<usize>,
    /// The setting of each variable of the core.
    digits: Vec<usize>,
    /// The index into each table.
    indices: Vec<usize>,
    /// For each variable and then each table, what the index gains when the variable goes up and
    /// all faster ones return to 0. A loss is a gain that wraps.
    gains: Vec<usize>,
}

impl<'a> Odometer<'a> {
    fn new(radices: &'a [usize], variables: CellSet, tables: &[&ValueTable]) -> Self {
        debug_assert!(tables.iter().all(|table| table.variables & !variables == 0));
        let variables: Vec<usize> = members(variables).collect();
        let mut gains = vec![0; variables.len() * tables.len()];
        for (table_index, table) in tables.iter().enumerate() {
            // The faster variables have taken the index `stride - 1` beyond where they started.
            let mut stride = 1_usize;
            for (rank, &variable) in variables.iter().enumerate() {
                let gain = &mut gains[rank * tables.len() + table_index];
                if table.variables >> variable & 1 == 1 {
                    *gain = 1;
                    stride *= radices[variable];
                } else {
                    *gain = 1_usize.wrapping_sub(stride);
                }
            }
        }
        Self {
            radices,
            variables,
            digits: vec![0; radices.len()],
            indices: vec![0; tables.len()],
            gains,
        }
    }

    #[inline(always)]
    fn turn(&mut self) {
        for (rank, &variable) in self.variables.iter().enumerate() {
            self.digits[variable] += 1;
            if self.digits[variable] < self.radices[variable] {
                let gains = &self.gains[rank * self.indices.len()..];
                for (index, &gain) in self.indices.iter_mut().zip(gains) {
                    *index = index.wrapping_add(gain);
                }
                return;
            }
            self.digits[variable] = 0;
        }
    }
}

/// One thread's work on outlines.
pub(super) struct Colorer<'a> {
    pub(super) combiner: Combiner<'a>,
    pub(super) branch_cache: &'a BranchCache,
    /// Branches with more cells recur too seldom to be worth caching.
    pub(super) largest_cached: usize,
    /// No branch is cached once only this much memory is free.
    pub(super) least_free_memory: u64,
    pub(super) colors: usize,
    pub(super) job: &'a Job,
}

impl Colorer<'_> {
    /// Visits the values that the outline takes with the token on its first cell, unless they are in
    /// `seen`, and adds them to it.
    pub(super) fn new_values(
        &mut self,
        links: &[Links],
        seen: &mut HashSet<Value>,
        mut visit: impl FnMut(Value, Coloring) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut core = self.core(links)?;
        let start = CorePosition { token: 0, free: core.all_cells() & !1 };
        let rays = self.rays(&mut core, start)?;
        self.each_form(&core, core.variables(start), &rays, |combiner, form, digits| match combiner
            .value_once(form)?
        {
            Some(value) if seen.insert(value) => visit(value, core.coloring(digits)),
            _ => Ok(()),
        })
    }

    /// The offers of the branch with this outline.
    fn offers(&mut self, links: &[Links]) -> Result<Arc<Offers>, Stop> {
        // In the list and in the set, either of which may be about to double.
        const PASSING_BYTES_IN_OFFER: u64 = 128;
        const OVERHEAD_BYTES: u64 = 256;
        const AHEAD: usize = 0;
        if let Some(known) = self.branch_cache.read().get(links) {
            return Ok(known.clone());
        }
        let mut core = self.core(links)?;
        // The token is outside, so the first cell is free too.
        let free = core.all_cells();
        let variables = core.variables(CorePosition { token: 0, free });
        let ray = self.ray(&mut core, 0, AHEAD, free)?;

        let memory = self.job.empty_reservation();
        let mut seen = HashSet::new();
        let mut list = Vec::new();
        self.each_form(&core, variables, &[ray], |_, options, digits| {
            if seen.insert(options) {
                if list.len() == list.capacity() {
                    memory.resize(PASSING_BYTES_IN_OFFER * list.len() as u64)?;
                }
                list.push(Offer { options, coloring: core.coloring(digits) });
            }
            Ok(())
        })?;
        list.shrink_to_fit();
        memory.resize(OVERHEAD_BYTES + size_of_val(&list[..]) as u64)?;

        let offers = Arc::new(Offers { list, _memory: memory });
        if links.len() <= self.largest_cached && self.job.free_memory() > self.least_free_memory {
            self.branch_cache.write().insert(links.into(), offers.clone());
        }
        Ok(offers)
    }

    /// The core of an outline, with the offers of its branches and no tables yet.
    fn core<'l>(&mut self, links: &'l [Links]) -> Result<Core<'l>, Stop> {
        let length = core_length(links);
        let mut core = Core {
            links,
            branch_at: vec![[None; 4]; length],
            offers: vec![None; links.len()],
            radices: vec![self.colors; links.len()],
            tables: Vec::new(),
            table_indices: HashMap::new(),
            memory: self.job.empty_reservation(),
        };
        let mut branch_start = length;
        for (cell, cell_links) in links[..length].iter().enumerate() {
            for (way, link) in cell_links.iter().enumerate() {
                let branch = &links[branch_start..][..link.branch_length()];
                if branch.is_empty() {
                    continue;
                }
                let offers = self.offers(branch)?;
                core.branch_at[cell][way] = Some(branch_start);
                core.radices[branch_start] = offers.list.len();
                core.offers[branch_start] = Some(offers);
                branch_start += branch.len();
            }
        }
        Ok(core)
    }

    /// The slides from a position, with the tables of all the positions after them.
    fn rays(&mut self, core: &mut Core<'_>, position: CorePosition) -> Result<Vec<Ray>, Stop> {
        let mut rays = Vec::new();
        for way in 0..4 {
            if let Some(next) = core.step(position.token, way, position.free) {
                rays.push(self.ray(core, next, way, position.free)?);
            } else if let Some(branch) = core.branch_at[usize::from(position.token)][way] {
                rays.push(Ray { landings: Vec::new(), branch: Some(branch) });
            }
        }
        Ok(rays)
    }

    /// The slides that enter the cell `first` and go on in one way.
    fn ray(
        &mut self,
        core: &mut Core<'_>,
        first: u8,
        way: usize,
        mut free: CellSet,
    ) -> Result<Ray, Stop> {
        let mut ray = Ray::default();
        let mut next = Some(first);
        while let Some(cell) = next {
            free &= !(1 << cell);
            let table = self.table(core, CorePosition { token: cell, free })?;
            ray.landings.push(Landing { cell: usize::from(cell), table });
            ray.branch = core.branch_at[usize::from(cell)][way];
            next = core.step(cell, way, free);
        }
        Ok(ray)
    }

    /// The index of a position's table, which is filled if it is new.
    fn table(&mut self, core: &mut Core<'_>, mut position: CorePosition) -> Result<usize, Stop> {
        const OVERHEAD_BYTES: u64 = 128;
        // Cells that the token can no longer reach would only make the table larger.
        position.free &= reach(position.token, |cell, way| core.step(cell, way, position.free));
        if let Some(&known) = core.table_indices.get(&position) {
            return Ok(known);
        }
        let variables = core.variables(position);
        let count = core.settings(variables)?;
        core.memory.grow(OVERHEAD_BYTES + count * size_of::<Value>() as u64)?;
        let rays = self.rays(core, position)?;
        let mut values = Vec::with_capacity(count as usize);
        self.each_form(core, variables, &rays, |combiner, form, _| {
            values.push(combiner.value(form)?);
            Ok(())
        })?;
        core.table_indices.insert(position, core.tables.len());
        core.tables.push(ValueTable { variables, values });
        Ok(core.tables.len() - 1)
    }

    /// For each setting of the variables, visits the options that `rays` give, and the setting.
    fn each_form(
        &mut self,
        core: &Core<'_>,
        variables: CellSet,
        rays: &[Ray],
        mut visit: impl FnMut(&mut Combiner<'_>, Form, &[usize]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        const CHECK_EVERY: u64 = 1 << 16;
        let landings = rays.iter().flat_map(|ray| &ray.landings);
        let tables: Vec<&ValueTable> =
            landings.map(|landing| &core.tables[landing.table]).collect();
        let mut odometer = Odometer::new(&core.radices, variables, &tables);
        for count in 1..=core.settings(variables)? {
            if count % CHECK_EVERY == 0 {
                self.job.check()?;
            }
            let mut form = [Side::NONE; 2];
            let mut table = 0;
            for ray in rays {
                // Those who can slide this far.
                let mut movers = BOTH_PLAYERS;
                for landing in &ray.landings {
                    movers &= ADMITTED[odometer.digits[landing.cell]];
                    let option = Side::only(tables[table].values[odometer.indices[table]]);
                    self.add_options(&mut form, movers, [option; 2])?;
                    table += 1;
                }
                if let Some(branch) = ray.branch
                    && let Some(offers) = &core.offers[branch]
                {
                    let offer = offers.list[odometer.digits[branch]];
                    self.add_options(&mut form, movers, offer.options)?;
                }
            }
            visit(&mut self.combiner, form, &odometer.digits)?;
            odometer.turn();
        }
        Ok(())
    }

    /// Gives each of the `movers` their side of `options`.
    #[inline(always)]
    fn add_options(&mut self, form: &mut Form, movers: Players, options: Form) -> Result<(), Stop> {
        for player in Player::BOTH {
            if movers >> player as u8 & 1 == 1 {
                form[player] = self.combiner.union(player, form[player], options[player])?;
            }
        }
        Ok(())
    }
}
