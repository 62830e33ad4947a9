//! What the requests to a server share.

use std::any::Any;
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;

use hissho_text::{InputError, to_narrow};
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};

use super::own_probe::OwnTable;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::puyo::map::ProvedWins;
use crate::shogi::{self, Table, Variant};

/// The variant that is offered if no table is.
const SOLVED_HERE: &str = "4x4";

/// The shogi tables that a server offers, and a cache of results that later requests build on.
///
/// A search may find another proof or strategy each time, so keeping one also keeps a game consistent
/// from move to move.
pub struct Service {
    /// There is at least one.
    offers: Vec<Offer>,
    cache: Cache<String, Entry, ByBytes>,
    pub(super) puyo_wins: ProvedWins,
    /// The table of a user's game, if it offers one.
    #[doc(hidden)]
    pub own_table: Option<OwnTable>,
}

struct Offer {
    name: String,
    variant: Variant,
    /// `None` if it is solved when first needed.
    path: Option<PathBuf>,
}

#[derive(Clone)]
struct Entry {
    result: Arc<dyn Any + Send + Sync>,
    bytes: u64,
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<String, Entry> for ByBytes {
    fn weight(&self, key: &String, entry: &Entry) -> u64 {
        const OVERHEAD_BYTES: u64 = 1 << 10;
        OVERHEAD_BYTES + key.len() as u64 + entry.bytes
    }
}

fn is_same_name(one: &str, other: &str) -> bool {
    let plain = |name: &str| to_narrow(name).trim().to_lowercase();
    plain(one) == plain(other)
}

impl Service {
    /// Offers each of `tables` under its file's name without the ending, or else 4x4 shogi. The cache
    /// takes at most `cache_bytes`.
    pub fn new(tables: Vec<PathBuf>, cache_bytes: u64, job: &Job) -> Result<Self> {
        let mut offers: Vec<Offer> = Vec::new();
        for path in tables {
            let variant = Table::open(&path, job)?.variant().clone();
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let mut name = stem.clone();
            let mut number = 1;
            while offers.iter().any(|offer| is_same_name(&offer.name, &name)) {
                number += 1;
                name = format!("{stem}-{number}");
            }
            offers.push(Offer { name, variant, path: Some(path) });
        }
        if offers.is_empty() {
            let variant = Variant::load(SOLVED_HERE)?;
            offers.push(Offer { name: SOLVED_HERE.to_owned(), variant, path: None });
        }
        // With one shard, a single result may take all of the room.
        let mut options = OptionsBuilder::new();
        options.shards(1).estimated_items_capacity(64).weight_capacity(cache_bytes);
        let cache = Cache::with_options(
            options.build().expect("the options are valid"),
            ByBytes,
            DefaultHashBuilder::default(),
            DefaultLifecycle::default(),
        );
        Ok(Self { offers, cache, puyo_wins: ProvedWins::default(), own_table: None })
    }

    /// The name and the variant of each table.
    pub fn tables(&self) -> impl Iterator<Item = (&str, &Variant)> {
        self.offers.iter().map(|offer| (offer.name.as_str(), &offer.variant))
    }

    /// The first table, if none is named. A file is opened anew, within the memory of this request.
    pub(super) fn table(&self, name: Option<&str>, job: &Job) -> Result<Arc<Table>> {
        let is_wanted = |offer: &&Offer| name.is_none_or(|name| is_same_name(name, &offer.name));
        let Some(offer) = self.offers.iter().find(is_wanted) else {
            let names = self.tables().map(|(name, _)| name);
            return Err(InputError::unknown("table", name.unwrap_or_default(), names).into());
        };
        match &offer.path {
            Some(path) => Table::open(path, job).map(Arc::new),
            None => self.cached(offer.name.clone(), || solved_table(&offer.variant, job)),
        }
    }

    /// `search` holds no lock, so that a request never waits for another that it cannot cancel. If two
    /// run it, both get the first result.
    pub(super) fn cached<T: Any + Send + Sync>(
        &self,
        key: String,
        search: impl FnOnce() -> Result<(T, u64)>,
    ) -> Result<Arc<T>> {
        let entry = match self.cache.get(&key) {
            Some(entry) => entry,
            None => {
                let (result, bytes) = search()?;
                let new = || Ok::<_, Infallible>(Entry { result: Arc::new(result), bytes });
                let Ok(entry) = self.cache.get_or_insert_with(&key, new);
                entry
            }
        };
        entry.result.downcast().map_err(|_| Error::input("two kinds of result have the same key"))
    }
}

/// The file is removed once it is open, so that none is left behind however the server ends.
fn solved_table(variant: &Variant, job: &Job) -> Result<(Table, u64)> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("solved.table");
    shogi::solve(variant, job)?.save(&path, job)?;
    let table = Table::open(&path, job)?;
    let bytes = table.loaded_bytes();
    Ok((table, bytes))
}
