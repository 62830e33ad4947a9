//! The rules of a variant.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use hissho_job::Stop;
use hissho_shogi::{BUILT_IN, Position, Rules, Solved, Tablebase};
use hissho_text::InputError;
use serde::Serialize;

use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::job::Job;

/// A variant file is a few lines.
const VARIANT_MEMORY: u64 = 8 << 20;
const TOO_LONG: Stop = Stop::Limit("a variant file is limited to 1 MiB");

/// The rules of a variant. It is displayed as a variant file in which nothing is left to a default.
#[derive(Clone, Debug)]
pub struct Variant(pub(super) Arc<Rules>);

fn plain_name(typed: &str) -> String {
    hissho_text::to_narrow(typed).trim().replace('×', "x")
}

fn built_in_text(name: &str) -> Option<&'static str> {
    BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, text)| text)
}

impl Variant {
    /// A built-in variant, and never a file.
    pub(crate) fn named(name: &str) -> Result<Self> {
        match built_in_text(&plain_name(name)) {
            Some(text) => Self::parse(text),
            None => Err(InputError::unknown("variant", name, Self::built_in()).into()),
        }
    }

    /// A [built-in](Self::built_in) variant, such as `4x4` or `dobutsu`, or else a variant file.
    /// That may be Fairy-Stockfish's variants.ini, one of whose sections is named as in `variants.ini:tiny`.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        Self::open(name_or_path, &Job::default())
    }

    /// As [`load`](Self::load), in the [encoding](Job::with_encoding) of `job`.
    pub fn open(name_or_path: impl AsRef<Path>, job: &Job) -> Result<Self> {
        let path = name_or_path.as_ref();
        let name = plain_name(&path.to_string_lossy());
        if let Some(text) = built_in_text(&name) {
            return Self::parse(text);
        }
        let (path, section) = match Self::file_and_section(path) {
            Some((file, section)) => (file, Some(section)),
            None => (path, None),
        };
        if name != "-" && !path.exists() && !name.contains(['.', '/', '\\']) {
            let file = Some(format!("{name}.toml")).filter(|file| Path::new(file).is_file());
            let known = BUILT_IN.map(|(name, _)| name).into_iter().chain(file.as_deref());
            return Err(InputError::unknown("variant", &name, known).into());
        }
        if path.is_file() && Tablebase::open(path, &job.engine).is_ok() {
            return Err(Error::in_file(InputError::new("it is a table, not a variant file"), path));
        }
        let text = match files::read_text_within(path, VARIANT_MEMORY, job) {
            Err(error) if error.kind() == ErrorKind::Memory => {
                return Err(Error::in_file(TOO_LONG, path));
            }
            read => read?,
        };
        let variant = match section {
            Some(section) => Self::parse_section(&text, section),
            None => Self::parse(&text),
        };
        variant.map_err(|error| Error::in_file(error, path))
    }

    /// Takes a path such as `variants.ini:tiny` apart, unless a file has that whole name.
    #[doc(hidden)]
    pub fn file_and_section(path: &Path) -> Option<(&Path, &str)> {
        let (file, section) = path.to_str()?.rsplit_once(':')?;
        let file = Path::new(file);
        (!path.exists() && file.is_file()).then_some((file, section))
    }

    /// Reads the TOML of a variant file, or a variants.ini that has one section.
    pub fn parse(text: &str) -> Result<Self> {
        let rules = match Rules::parse(text) {
            Err(_) if Rules::is_variants_ini(text) => Rules::from_variants_ini(text, None),
            parsed => parsed,
        };
        Ok(Self(Arc::new(rules?)))
    }

    /// Reads one section of Fairy-Stockfish's variants.ini. A key that no variant can honour is an error.
    ///
    /// ```
    /// let text = "[small:minishogi]\nmaxFile = 3\nstartFen = 1sk/3/3/3/KS1[-] w 0 1";
    /// let variant = hissho::shogi::Variant::parse_section(text, "small")?;
    /// assert_eq!(variant.start().to_string(), "1sk/3/3/3/KS1 b - 1");
    /// assert!(variant.notes()[0].contains("nFoldValue"));
    /// # Ok::<(), hissho::Error>(())
    /// ```
    pub fn parse_section(text: &str, name: &str) -> Result<Self> {
        Ok(Self(Arc::new(Rules::from_variants_ini(text, Some(name))?)))
    }

    /// Remarks on how it was read: each rule that its section inherits, but that is not applied.
    pub fn notes(&self) -> &[String] {
        self.0.notes()
    }

    /// The names of the built-in variants.
    pub fn built_in() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|&(name, _)| name)
    }

    /// Its kinds of piece.
    pub fn pieces(&self) -> Vec<PieceKind> {
        let kind = |(letter, name, kanji, promoted): (char, &str, char, Option<char>)| PieceKind {
            letter,
            name: name.to_owned(),
            kanji,
            promoted,
        };
        self.0.legend().map(kind).collect()
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.0
    }

    /// What its checkpoints state that they are for.
    pub(crate) fn work(&self) -> String {
        Solved::work(&self.0)
    }

    /// The number of move sequences of exactly `depth` plies from an SFEN or `startpos`.
    pub fn perft(&self, sfen: &str, depth: u32, job: &Job) -> Result<u64> {
        Ok(hissho_shogi::perft(&self.0, &Position::parse(&self.0, sfen)?, depth, &job.engine)?)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.spelled_out())
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.0.spelled_out() == other.0.spelled_out()
    }
}

impl Eq for Variant {}

/// A kind of piece in a [`Variant`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PieceKind {
    /// Its capital letter in an SFEN.
    pub letter: char,
    /// Its name.
    pub name: String,
    /// Its character.
    pub kanji: char,
    /// Its character once promoted, if it promotes.
    pub promoted: Option<char>,
}
