//! No command may write over a file that it was also given for something else.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use hissho::files::Destination;
use hissho::shogi::Variant;

use crate::console::bad_input;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Input,
    Checkpoint,
    Output,
}

impl Role {
    /// `None` for the name of a built-in variant, which is no file.
    fn of(argument: &str, path: &Path) -> Option<Self> {
        let is_built_in = |name: &str| path.as_os_str().eq_ignore_ascii_case(name);
        match argument {
            "output" | "proof" | "svg" | "tikz" | "dot" | "knuth" => Some(Self::Output),
            "csv" | "b_file" | "latex" | "kif" => Some(Self::Output),
            "checkpoint" => Some(Self::Checkpoint),
            "variant" if Variant::built_in().any(is_built_in) => None,
            _ => Some(Self::Input),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Input => "an input",
            Self::Checkpoint => "the checkpoint",
            Self::Output => "an output",
        }
    }
}

/// A file that a command was given.
struct Given<'a> {
    path: &'a Path,
    role: Role,
    destination: Destination,
}

/// The files of one command line.
pub(crate) struct Files<'a>(Vec<Given<'a>>);

impl<'a> Files<'a> {
    pub(crate) fn of(matches: &'a ArgMatches) -> Self {
        if let Some((_, inner)) = matches.subcommand() {
            return Self::of(inner);
        }
        let mut files = Vec::new();
        for argument in matches.ids().map(clap::Id::as_str) {
            let Ok(Some(paths)) = matches.try_get_many::<PathBuf>(argument) else { continue };
            for path in paths {
                let with_section =
                    Variant::file_and_section(path).filter(|_| argument == "variant");
                let path = with_section.map_or(path.as_path(), |(file, _)| file);
                if let Some(role) = Role::of(argument, path)
                    && let Some(destination) = destination(path, role)
                {
                    files.push(Given { path, role, destination });
                }
            }
        }
        Self(files)
    }

    /// Whether a file goes to standard output, where nothing else may then be printed.
    pub(crate) fn take_standard_output(&self) -> bool {
        let takes = |file: &Given<'_>| {
            file.role == Role::Output && file.destination == Destination::StandardOutput
        };
        self.0.iter().any(takes)
    }

    pub(crate) fn refuse_overwrites(&self) -> hissho::Result<()> {
        for (place, file) in self.0.iter().enumerate() {
            let path = file.path.display();
            if file.role == Role::Checkpoint && !matches!(file.destination, Destination::File(_)) {
                return Err(bad_input(format!("{path}: a checkpoint must be a file")));
            }
            for other in &self.0[..place] {
                if other.destination != file.destination {
                    continue;
                }
                let roles = match (other.role, file.role) {
                    (Role::Input, Role::Input) => continue,
                    (Role::Output, Role::Output) => "two outputs".to_owned(),
                    (Role::Input, role) | (role, Role::Input) => {
                        format!("both an input and {}", role.name())
                    }
                    _ => "both the checkpoint and an output".to_owned(),
                };
                return Err(bad_input(format!("{path} cannot be {roles}")));
            }
        }
        Ok(())
    }
}

/// `None` where nothing can be lost: for a device, and for an input that is no file.
fn destination(path: &Path, role: Role) -> Option<Destination> {
    if role == Role::Input {
        let path = if path == Path::new("-") { Path::new("/dev/stdin") } else { path };
        let file = path.canonicalize().ok().filter(|file| file.is_file())?;
        return Destination::of(&file).ok();
    }
    match Destination::of(path).ok()? {
        Destination::Stream(_) if role == Role::Output => None,
        destination => Some(destination),
    }
}
