//! What the requests to a server share.

use std::any::Any;
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use hissho_text::{InputError, to_narrow};
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};

use super::explorer::OwnTable;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::puyo::map::ProvedWins;
use crate::shogi::{self, Counts, Table, Variant};

/// The variants that are offered if no table is. Each is solved well within a minute.
const SOLVED_HERE: [&str; 3] = ["4x4", "anpanman", "dobutsu"];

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

/// A table as it is now. Its file may have been written again since the service began.
#[doc(hidden)]
pub struct OfferedTable {
    pub name: String,
    pub variant: Variant,
    /// What the file's header states.
    pub counts: Option<Counts>,
    pub modified: Option<SystemTime>,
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
    /// Offers each of `tables` under its file's name without the ending, or else 4x4 shogi and other
    /// small variants. The cache takes at most `cache_bytes`.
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
            for name in SOLVED_HERE {
                let variant = Variant::named(name)?;
                offers.push(Offer { name: name.to_owned(), variant, path: None });
            }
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

    /// Reads each file's header again. A file that cannot be read is described as it was at first,
    /// and the requests that need it say what is wrong.
    #[doc(hidden)]
    pub fn tables_now(&self, job: &Job) -> Vec<OfferedTable> {
        let mut tables = Vec::new();
        for Offer { name, variant, path } in &self.offers {
            let modified = path.as_ref().and_then(|path| path.metadata().ok()?.modified().ok());
            let table = path.as_ref().and_then(|path| Table::open(path, job).ok());
            tables.push(OfferedTable {
                name: name.clone(),
                variant: table.as_ref().map_or(variant, Table::variant).clone(),
                counts: table.as_ref().map(Table::counts),
                modified,
            });
        }
        tables
    }

    /// The first table, if none is named.
    fn offer(&self, name: Option<&str>) -> Result<&Offer> {
        let is_wanted = |offer: &&Offer| name.is_none_or(|name| is_same_name(name, &offer.name));
        self.offers.iter().find(is_wanted).ok_or_else(|| {
            let names = self.tables().map(|(name, _)| name);
            InputError::unknown("table", name.unwrap_or_default(), names).into()
        })
    }

    /// The variant of a table, which is not solved for that.
    pub(super) fn variant(&self, name: Option<&str>, job: &Job) -> Result<Variant> {
        let offer = self.offer(name)?;
        match &offer.path {
            Some(path) => Ok(Table::open(path, job)?.variant().clone()),
            None => Ok(offer.variant.clone()),
        }
    }

    /// A file is opened anew, within the memory of this request.
    pub(super) fn table(&self, name: Option<&str>, job: &Job) -> Result<Arc<Table>> {
        let offer = self.offer(name)?;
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
