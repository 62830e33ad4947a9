//! Sets of positions in other ranks' groups. Moves reach whole stretches of groups, so they are kept
//! and sent a *page* at a time: its number, a bit for each group that has lanes, and those lanes.

use hashbrown::HashMap;

use crate::Lanes;

pub(crate) const PAGE_GROUPS: u64 = u64::BITS as u64;

pub(crate) type Page<S> = [S; PAGE_GROUPS as usize];

/// Pages by their numbers.
pub(crate) struct Pages<S> {
    /// The place in `pages` of each number.
    places: HashMap<u64, usize>,
    pages: Vec<Page<S>>,
    /// The page that was last added to, and its place.
    last: Option<(u64, usize)>,
}

impl<S: Lanes> Pages<S> {
    pub(crate) fn new() -> Self {
        Self { places: HashMap::new(), pages: Vec::new(), last: None }
    }

    pub(crate) fn bytes(&self) -> u64 {
        (self.places.allocation_size() + self.pages.capacity() * size_of::<Page<S>>()) as u64
    }

    pub(crate) fn get(&self, number: u64) -> Option<&Page<S>> {
        self.places.get(&number).map(|&place| &self.pages[place])
    }

    /// The page with this number, which is added, empty, if it is new.
    #[inline]
    pub(crate) fn page(&mut self, number: u64) -> &mut Page<S> {
        let place = match self.last {
            Some((last, place)) if last == number => place,
            _ => *self.places.entry(number).or_insert_with(|| {
                self.pages.push([S::EMPTY; _]);
                self.pages.len() - 1
            }),
        };
        self.last = Some((number, place));
        &mut self.pages[place]
    }

    #[inline]
    pub(crate) fn add(&mut self, group: u64, set: S) {
        let known = &mut self.page(group / PAGE_GROUPS)[(group % PAGE_GROUPS) as usize];
        *known = *known | set;
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u64, &Page<S>)> {
        self.places.iter().map(|(&number, &place)| (number, &self.pages[place]))
    }
}

/// Appends a page to `message`.
pub(crate) fn write_page<S: Lanes>(number: u64, page: &Page<S>, message: &mut Vec<u8>) {
    let mut filled = 0_u64;
    for (place, set) in page.iter().enumerate() {
        filled |= u64::from(!set.is_empty()) << place;
    }
    number.write(message);
    filled.write(message);
    for place in filled.lanes() {
        page[place as usize].write(message);
    }
}

/// Reads what [`write_page`] wrote.
pub(crate) fn read_pages<S: Lanes>(mut message: &[u8]) -> impl Iterator<Item = (u64, Page<S>)> {
    std::iter::from_fn(move || {
        let number = u64::read(&mut message)?;
        let filled = u64::read(&mut message)?;
        let mut page = [S::EMPTY; _];
        for place in filled.lanes() {
            page[place as usize] = S::read(&mut message)?;
        }
        Some((number, page))
    })
}
