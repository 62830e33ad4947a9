//! The options of an outline under all of its colourings at once.
//!
//! A *variable* is a cell of the core, which has a colour, or a branch, which offers one of a list of
//! forms: far fewer than it has colourings. Each position that play can reach in the core gets a table
//! of values over the variables that still matter there.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use hissho_job::{Job, Reservation, Stop};
use hissho_values::{Combiner, Form, Player, Side, Value};
use parking_lot::RwLock;

use super::outline::{Link, Links};
use super::shape::reach;

/// Two bits for each cell of an outline: blue, red or green.
pub(super) type Coloring = u64;

/// For each colour, a bit for each player who may enter it.
const ADMITS: [u8; 3] = [0b01, 0b10, 0b11];
const TOO_MANY: Stop = Stop::Limit("a census is limited to 2^48 colourings of one shape");

/// Each form that a branch can offer to a token about to enter, with a colouring that does.
pub(super) struct Offers {
    list: Vec<(Form, Coloring)>,
    _memory: Reservation,
}

pub(super) type Branches = RwLock<HashMap<Box<[Links]>, Arc<Offers>>>;

pub(super) struct Colorer<'a> {
    pub(super) combiner: Combiner<'a>,
    pub(super) branches: &'a Branches,
    /// Larger branches recur too seldom to be worth keeping.
    pub(super) largest_kept: usize,
    /// Nor is any branch kept once only this much memory is free.
    pub(super) spared_memory: u64,
    pub(super) colors: usize,
    pub(super) job: &'a Job,
}

/// The cells that a move passes, each with the table of the position there, and the branch in which
/// it may go on. All are numbers of variables or tables.
#[derive(Default)]
struct Ray {
    steps: Vec<(usize, usize)>,
    branch: Option<usize>,
}

struct Table {
    /// A bit for each. The lowest is the lowest digit of an index.
    variables: u32,
    values: Vec<Value>,
}

/// Variables are numbered by their first cells in the outline.
struct Core<'a> {
    links: &'a [Links],
    /// For each cell of the core, the branches that start at it.
    branch_at: Vec<[Option<usize>; 4]>,
    offers: Vec<Option<Arc<Offers>>>,
    radices: Vec<usize>,
    tables: Vec<Table>,
    /// By the token's cell and the cells that it can still reach.
    table_of: HashMap<(u8, u32), usize>,
    memory: Reservation,
}

fn members(set: u32) -> impl Iterator<Item = usize> {
    (0..u32::BITS as usize - set.leading_zeros() as usize)
        .filter(move |member| set >> member & 1 == 1)
}

impl Core<'_> {
    fn cell(&self, from: u8, way: usize, free: u32) -> Option<u8> {
        match self.links[usize::from(from)][way] {
            Link::Cell(next) if free >> next & 1 == 1 => Some(next),
            _ => None,
        }
    }

    fn variables(&self, token: u8, free: u32) -> u32 {
        let branches = members(free | 1 << token).flat_map(|cell| self.branch_at[cell]).flatten();
        branches.fold(free, |set, branch| set | 1 << branch)
    }

    fn all_cells(&self) -> u32 {
        u32::MAX >> (u32::BITS as usize - self.branch_at.len())
    }

    fn count(&self, variables: u32) -> Result<u64, Stop> {
        let count = members(variables)
            .try_fold(1_u64, |count, variable| count.checked_mul(self.radices[variable] as u64));
        count.filter(|&count| count <= 1 << 48).ok_or(TOO_MANY)
    }

    fn coloring(&self, digits: &[usize]) -> Coloring {
        let part = |(variable, (offers, &digit)): (usize, (&Option<Arc<Offers>>, &usize))| {
            offers.as_ref().map_or(digit as Coloring, |offers| offers.list[digit].1)
                << (2 * variable)
        };
        self.offers.iter().zip(digits).enumerate().map(part).sum()
    }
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
        let free = core.all_cells() & !1;
        let rays = self.rays(&mut core, 0, free)?;
        self.each_form(&core, core.variables(0, free), &rays, |combiner, form, digits| {
            match combiner.value_once(form)? {
                Some(value) if seen.insert(value) => visit(value, core.coloring(digits)),
                _ => Ok(()),
            }
        })
    }

    fn offers(&mut self, links: &[Links]) -> Result<Arc<Offers>, Stop> {
        const BYTES_IN_OFFER: u64 = 32;
        const OVERHEAD_BYTES: u64 = 256;
        if let Some(known) = self.branches.read().get(links) {
            return Ok(known.clone());
        }
        let mut core = self.core(links)?;
        let (all, mut seen, mut list) = (core.all_cells(), HashSet::new(), Vec::new());
        let ray = self.ray(&mut core, 0, 0, all)?;
        let memory = self.job.empty_reservation();
        self.each_form(&core, core.variables(0, all), &[ray], |_, form, digits| {
            if seen.insert(form) {
                if list.len() == list.capacity() {
                    memory.resize(4 * BYTES_IN_OFFER * list.len() as u64)?;
                }
                list.push((form, core.coloring(digits)));
            }
            Ok(())
        })?;
        list.shrink_to_fit();
        memory.resize(OVERHEAD_BYTES + size_of_val(&list[..]) as u64)?;
        let is_kept =
            links.len() <= self.largest_kept && self.job.free_memory() > self.spared_memory;
        let offers = Arc::new(Offers { list, _memory: memory });
        if is_kept {
            self.branches.write().insert(links.into(), offers.clone());
        }
        Ok(offers)
    }

    fn core<'l>(&mut self, links: &'l [Links]) -> Result<Core<'l>, Stop> {
        let length =
            |link: &Link| if let Link::Branch(length) = *link { usize::from(length) } else { 0 };
        let (mut cells, mut in_branches) = (0, 0);
        while cells + in_branches < links.len() {
            in_branches += links[cells].iter().map(length).sum::<usize>();
            cells += 1;
        }
        let mut core = Core {
            links,
            branch_at: vec![[None; 4]; cells],
            offers: vec![None; links.len()],
            radices: vec![self.colors; links.len()],
            tables: Vec::new(),
            table_of: HashMap::new(),
            memory: self.job.empty_reservation(),
        };
        let mut first = cells;
        for (cell, way) in (0..cells).flat_map(|cell| (0..4).map(move |way| (cell, way))) {
            if let length @ 1.. = length(&links[cell][way]) {
                let offers = self.offers(&links[first..first + length])?;
                (core.branch_at[cell][way], core.radices[first]) = (Some(first), offers.list.len());
                core.offers[first] = Some(offers);
                first += length;
            }
        }
        Ok(core)
    }

    fn rays(&mut self, core: &mut Core<'_>, token: u8, free: u32) -> Result<Vec<Ray>, Stop> {
        let mut rays = Vec::new();
        for way in 0..4 {
            if let Some(next) = core.cell(token, way, free) {
                rays.push(self.ray(core, next, way, free)?);
            } else if let branch @ Some(_) = core.branch_at[usize::from(token)][way] {
                rays.push(Ray { steps: Vec::new(), branch });
            }
        }
        Ok(rays)
    }

    fn ray(
        &mut self,
        core: &mut Core<'_>,
        first: u8,
        way: usize,
        mut free: u32,
    ) -> Result<Ray, Stop> {
        let (mut ray, mut next) = (Ray::default(), Some(first));
        while let Some(cell) = next {
            free &= !(1 << cell);
            ray.steps.push((usize::from(cell), self.table(core, cell, free)?));
            (ray.branch, next) =
                (core.branch_at[usize::from(cell)][way], core.cell(cell, way, free));
        }
        Ok(ray)
    }

    fn table(&mut self, core: &mut Core<'_>, token: u8, free: u32) -> Result<usize, Stop> {
        const OVERHEAD_BYTES: u64 = 128;
        let free = reach(token, |cell, way| core.cell(cell, way, free)) & free;
        if let Some(&known) = core.table_of.get(&(token, free)) {
            return Ok(known);
        }
        let variables = core.variables(token, free);
        let count = core.count(variables)?;
        core.memory.grow(OVERHEAD_BYTES + count * size_of::<Value>() as u64)?;
        let (rays, mut values) =
            (self.rays(core, token, free)?, Vec::with_capacity(count as usize));
        self.each_form(core, variables, &rays, |combiner, form, _| {
            values.push(combiner.value(form)?);
            Ok(())
        })?;
        core.table_of.insert((token, free), core.tables.len());
        core.tables.push(Table { variables, values });
        Ok(core.tables.len() - 1)
    }

    /// Counts through the variables like an odometer, and keeps each step's index in step with it.
    fn each_form(
        &mut self,
        core: &Core<'_>,
        variables: u32,
        rays: &[Ray],
        mut visit: impl FnMut(&mut Combiner<'_>, Form, &[usize]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        const CHECK_EVERY: u64 = 1 << 16;
        let tables: Vec<&Table> =
            rays.iter().flat_map(|ray| &ray.steps).map(|&(_, table)| &core.tables[table]).collect();
        let order: Vec<usize> = members(variables).collect();
        // What each index gains when a variable goes up and all lower ones return to 0.
        let mut gains = vec![0; order.len() * tables.len()];
        for (step, table) in tables.iter().enumerate() {
            let mut stride = 1_usize;
            for (place, &variable) in order.iter().enumerate() {
                let matters = table.variables >> variable & 1 == 1;
                gains[place * tables.len() + step] =
                    if matters { 1 } else { 1_usize.wrapping_sub(stride) };
                stride *= if matters { core.radices[variable] } else { 1 };
            }
        }
        let (mut digits, mut indices) = (vec![0; core.radices.len()], vec![0_usize; tables.len()]);
        for done in 1..=core.count(variables)? {
            if done % CHECK_EVERY == 0 {
                self.job.check()?;
            }
            let (mut form, mut first_step) = ([Side::NONE; 2], 0);
            for Ray { steps, branch } in rays {
                let mut movers = 0b11;
                for (step, &(cell, _)) in (first_step..).zip(steps) {
                    movers &= ADMITS[digits[cell]];
                    self.add(
                        &mut form,
                        movers,
                        [Side::only(tables[step].values[indices[step]]); 2],
                    )?;
                }
                if let Some(branch) = *branch
                    && let Some(offers) = &core.offers[branch]
                {
                    self.add(&mut form, movers, offers.list[digits[branch]].0)?;
                }
                first_step += steps.len();
            }
            visit(&mut self.combiner, form, &digits)?;
            for (place, &variable) in order.iter().enumerate() {
                digits[variable] += 1;
                if digits[variable] < core.radices[variable] {
                    let gains = &gains[place * tables.len()..];
                    indices
                        .iter_mut()
                        .zip(gains)
                        .for_each(|(index, &gain)| *index = index.wrapping_add(gain));
                    break;
                }
                digits[variable] = 0;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, form: &mut Form, movers: u8, options: Form) -> Result<(), Stop> {
        for player in Player::BOTH {
            let side = player as usize;
            if movers >> side & 1 == 1 {
                form[side] = self.combiner.union(player, form[side], options[side])?;
            }
        }
        Ok(())
    }
}
