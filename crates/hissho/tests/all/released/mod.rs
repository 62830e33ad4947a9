//! What version 0.1.0 documents, frozen. A change that these tests notice would break someone's
//! program, so they may be added to but never edited.

mod commands;
mod names;
