//! The report: a page, with the proofs beside it.

mod folder;
mod page;

pub(crate) use self::folder::Folder;
