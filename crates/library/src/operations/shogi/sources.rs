//! Where a request's variant or table comes from.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::workspace::Workspace;
use crate::shogi::{Table, Variant};

/// The rules of a variant, by their name or by their text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct VariantSource {
    /// A built-in variant, or a variant file.
    pub variant: Option<FileName>,
    /// Or the text of a variant file.
    pub rules: Option<String>,
}

impl VariantSource {
    pub(super) fn open(&self, workspace: &mut Workspace, job: &Job) -> Result<Arc<Variant>> {
        workspace.open_once(self, |workspace| {
            let variant = match (&self.variant, &self.rules) {
                (Some(name), None) if workspace.service().is_some() => {
                    Variant::named(&name.to_string())?
                }
                (Some(name), None) => Variant::open(workspace.path(name)?, job)?,
                (None, Some(rules)) => Variant::parse(rules)?,
                _ => return Err(Error::input("give either `variant` or `rules`")),
            };
            workspace.note_all(variant.notes());
            Ok(variant)
        })
    }
}

impl Workspace {
    /// The table in a file or, for a workspace that is [`serving`](Self::serving), the one that is
    /// offered under this name.
    pub fn table(&mut self, name: Option<&FileName>, job: &Job) -> Result<Arc<Table>> {
        if let Some(service) = self.service() {
            return service.table(name.map(FileName::to_string).as_deref(), job);
        }
        let name = name.ok_or_else(|| Error::input("give `table`"))?;
        self.open_once(&("table", name), |workspace| open_table(workspace.path(name)?, job))
    }
}

/// A variant is easily given for its table.
fn open_table(path: &Path, job: &Job) -> Result<Table> {
    Table::open(path, job).map_err(|error| {
        if path == Path::new("-") || Variant::open(path, job).is_err() {
            return error;
        }
        let name = path.display();
        let advice = format!("`hissho shogi solve {name} -o FILE` makes one");
        Error::input(format!("{name} is a variant and not a Hissho table; {advice}"))
    })
}
