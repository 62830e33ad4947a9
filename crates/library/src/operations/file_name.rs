//! Paths in requests.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// A path in a request. Only a [`Workspace`](super::Workspace) gives it out, so that one which
/// serves strangers can refuse every one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "Spelling", into = "String")]
#[cfg_attr(feature = "schema", schemars(with = "String"))]
pub struct FileName(PathBuf);

/// In JSON, a path that is not Unicode is a list of its bytes.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected the name of a file")]
enum Spelling {
    Text(String),
    #[cfg(unix)]
    Bytes(Vec<u8>),
}

impl FileName {
    /// For `Workspace::path` alone.
    pub(super) fn unguarded(&self) -> &Path {
        &self.0
    }
}

impl From<Spelling> for FileName {
    fn from(spelling: Spelling) -> Self {
        match spelling {
            Spelling::Text(text) => Self(text.into()),
            #[cfg(unix)]
            Spelling::Bytes(bytes) => {
                use std::os::unix::ffi::OsStringExt;
                Self(std::ffi::OsString::from_vec(bytes).into())
            }
        }
    }
}

impl From<PathBuf> for FileName {
    fn from(path: PathBuf) -> Self {
        Self(path)
    }
}

impl From<&Path> for FileName {
    fn from(path: &Path) -> Self {
        Self(path.to_owned())
    }
}

impl From<&str> for FileName {
    fn from(path: &str) -> Self {
        Self(path.into())
    }
}

impl From<FileName> for String {
    fn from(name: FileName) -> Self {
        name.to_string()
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(f)
    }
}
