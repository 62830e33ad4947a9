//! No command may write over a file that it was also given for something else.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use hissho_shogi::BUILT_IN;
use hissho_text::InputError;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Input,
    Checkpoint,
    Output,
}

impl Role {
    fn of(argument: &str, path: &Path) -> Option<Self> {
        match argument {
            "output" | "svg" | "tikz" | "dot" | "knuth" => Some(Self::Output),
            "checkpoint" => Some(Self::Checkpoint),
            "variant"
                if BUILT_IN.iter().any(|(name, _)| path.as_os_str().eq_ignore_ascii_case(name)) =>
            {
                None
            }
            _ => path.is_file().then_some(Self::Input),
        }
    }

    fn name(self) -> &'static str {
        ["an input", "the checkpoint", "an output"][self as usize]
    }
}

/// For a file that need not exist yet. `None` for a device, which loses nothing by being written twice.
fn real_path(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    if path.exists() {
        return path.canonicalize().ok().filter(|real| real.is_file());
    }
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

pub(super) fn refuse(matches: &ArgMatches) -> Result<(), InputError> {
    if let Some((_, inner)) = matches.subcommand() {
        return refuse(inner);
    }
    let mut files = Vec::new();
    for argument in matches.ids().map(clap::Id::as_str) {
        let paths = matches.try_get_many::<PathBuf>(argument).ok().flatten().into_iter().flatten();
        files.extend(
            paths.filter_map(|path| Some((real_path(path)?, Role::of(argument, path)?, path))),
        );
    }
    files.sort();
    for [(real, first, path), (other, second, _)] in files.array_windows() {
        if real == other && *second != Role::Input {
            let roles = match first {
                Role::Output => "two outputs".to_owned(),
                _ => format!("both {} and {}", first.name(), second.name()),
            };
            return Err(InputError::new(format!("{} cannot be {roles}", path.display())));
        }
    }
    Ok(())
}
