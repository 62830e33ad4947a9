//! The shogi tables on offer. A request chooses one by a name from this list, never by a path.

use std::path::PathBuf;
use std::sync::Arc;

use hissho_text::{InputError, to_narrow};

use super::kept::Kept;
use crate::shogi::{self, Table, Variant};
use crate::{Job, Result};

const SOLVED_HERE: &str = "4x4";

pub(super) struct Offer {
    pub(super) name: String,
    pub(super) variant: Variant,
    /// `None` if it is solved when first needed.
    path: Option<PathBuf>,
}

/// There is at least one.
pub(super) struct Tables(pub(super) Vec<Offer>);

fn plain(name: &str) -> String {
    to_narrow(name).trim().to_lowercase()
}

impl Tables {
    pub(super) fn new(paths: Vec<PathBuf>, job: &Job) -> Result<Self> {
        let mut offers: Vec<Offer> = Vec::new();
        for path in paths {
            let variant = Table::open(&path, job)?.variant();
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let numbered = (2u32..).map(|number| format!("{stem}-{number}"));
            let name = std::iter::once(stem.clone())
                .chain(numbered)
                .find(|name| offers.iter().all(|offer| plain(&offer.name) != plain(name)));
            offers.push(Offer {
                name: name.expect("some name is free"),
                variant,
                path: Some(path),
            });
        }
        if offers.is_empty() {
            let variant = Variant::load(SOLVED_HERE)?;
            offers.push(Offer { name: SOLVED_HERE.to_owned(), variant, path: None });
        }
        Ok(Self(offers))
    }

    /// The first, if none is named. An open table holds on to every block that it has read, so a
    /// file is opened anew for each request.
    pub(super) fn open(&self, name: Option<&str>, kept: &Kept, job: &Job) -> Result<Arc<Table>> {
        let found =
            self.0.iter().find(|offer| name.is_none_or(|name| plain(name) == plain(&offer.name)));
        let offer = found.ok_or_else(|| {
            let names = self.0.iter().map(|offer| offer.name.as_str());
            InputError::unknown("table", name.unwrap_or_default(), names)
        })?;
        match &offer.path {
            Some(path) => Table::open(path, job).map(Arc::new),
            None => kept.get(offer.name.clone(), || solve(&offer.variant, job)),
        }
    }
}

/// The file is removed once it is open, so that none is left behind however the server ends.
fn solve(variant: &Variant, job: &Job) -> Result<(Table, u64)> {
    let solution = shogi::solve(variant, job)?;
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("solved.table");
    solution.save(&path, job)?;
    let table = Table::open(&path, job)?;
    let bytes = table.loaded_bytes();
    Ok((table, bytes))
}
