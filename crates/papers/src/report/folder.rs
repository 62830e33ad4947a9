//! The folder of a report, in which only an earlier report's files are ever replaced.

use std::fs;
use std::path::{Path, PathBuf};

use hissho::{Error, ErrorKind, Result, files};

use super::page::{TITLE, link_to, page};
use crate::finding::Finding;
use crate::trial::Depth;

pub(crate) struct Folder {
    page: PathBuf,
    /// The text of the report that is here already; empty if there is none.
    earlier_page: String,
}

impl Folder {
    /// Fails now, before any work is done, if a report cannot be written into `folder`.
    pub(crate) fn prepare(folder: &Path) -> Result<Self> {
        let unwritable = |error: Error| error.within(format!("cannot write {}", folder.display()));
        if folder == Path::new("-") || (folder.exists() && !folder.is_dir()) {
            return Err(unwritable(Error::new(ErrorKind::Io, "it is no folder")));
        }
        fs::create_dir_all(folder).map_err(|error| unwritable(error.into()))?;
        let page = folder.join("index.html");
        files::prepare(&page)?;
        let earlier_page =
            String::from_utf8_lossy(&fs::read(&page).unwrap_or_default()).into_owned();
        if !earlier_page.is_empty() && !earlier_page.contains(&format!("<title>{TITLE}</title>")) {
            return Err(unwritable(Error::new(ErrorKind::Io, "its index.html is not a report")));
        }
        Ok(Self { page, earlier_page })
    }

    /// Copies the findings' proofs from the folder `proofs`, writes the page, and gives its path.
    pub(crate) fn write(
        self,
        findings: &[Finding],
        depth: Depth,
        proofs: &Path,
    ) -> Result<PathBuf> {
        let mut findings = findings.to_vec();
        for name in findings.iter_mut().flat_map(|finding| &mut finding.proofs) {
            let bytes = fs::read(proofs.join(&name))?;
            *name = self.name_for(name, &bytes);
            files::save(&self.page.with_file_name(&name), |out| out.write_all(&bytes))?;
        }
        let html = page(&findings, depth).into_string();
        files::save(&self.page, |out| out.write_all(html.as_bytes()))?;
        Ok(self.page)
    }

    /// A proof's own name, or a numbered one if a file of the user's has that.
    fn name_for(&self, usual: &str, bytes: &[u8]) -> String {
        let mut name = usual.to_owned();
        let mut number = 1;
        while !self.may_replace(&name, bytes) {
            number += 1;
            name = format!("{number}-{usual}");
        }
        name
    }

    fn may_replace(&self, name: &str, bytes: &[u8]) -> bool {
        let path = self.page.with_file_name(name);
        path.symlink_metadata().is_err()
            || self.earlier_page.contains(&link_to(name).into_string())
            || fs::read(&path).is_ok_and(|older| older == bytes)
    }
}
