//! Recomputes the claims of the five papers. Only the papers' own figures are stored: what is found,
//! and the verdict, are computed on each run. The source of each claim is a short program on this
//! library.
//!
//! ```
//! use hissho::{Job, reproduce};
//!
//! let mut lab = reproduce::Lab::new(reproduce::Depth::Quick)?;
//! for claim in reproduce::select("green-four-tiles")? {
//!     let finding = lab.check(claim, &Job::default())?;
//!     assert_eq!(finding.verdict, reproduce::Verdict::Differs);
//! }
//! # Ok::<(), hissho::Error>(())
//! ```

mod claims;
mod evidence;
mod lab;
mod paper;
mod report;

use std::fmt;

use hissho_text::{InputError, to_narrow};
use serde::Serialize;

use self::evidence::{Evidence, Figure};
pub use self::lab::{Depth, Lab};
use self::paper::Paper;
use crate::Result;

/// One statement of a paper.
#[derive(Debug)]
pub struct Claim {
    id: &'static str,
    papers: &'static [&'static Paper],
    place: &'static str,
    text: &'static str,
    reading: Option<&'static str>,
    commands: &'static [&'static str],
    check: fn(&mut lab::Trial<'_>) -> Result<Evidence>,
}

impl Claim {
    /// Its name, such as `shogi-table`.
    pub fn id(&self) -> &'static str {
        self.id
    }
}

/// How a claim compares with computation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It holds on everything tried.
    Confirmed,
    /// Computation gives something else.
    Differs,
    /// The text is not enough to tell.
    Undecided,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["confirmed", "differs", "undecided"][*self as usize])
    }
}

/// What came of checking a claim.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The claim's name.
    pub id: &'static str,
    /// The authors and title; of both papers, for a claim that two make.
    pub paper: String,
    /// Where the paper makes the claim.
    pub place: &'static str,
    /// The claim, in our words.
    pub claim: &'static str,
    /// What was assumed where the text leaves room, or a figure is missing.
    pub reading: Option<&'static str>,
    /// What computation gives.
    pub found: String,
    /// How the two compare.
    pub verdict: Verdict,
    /// Whether computation settles the whole claim as read. Otherwise it was tested up to a bound.
    pub proved: bool,
    /// How far the check went.
    pub extent: String,
    /// Commands that show the evidence, or a sample of it, when run in turn.
    pub commands: &'static [&'static str],
    /// The names of the files behind it, which a [report](Lab::write_report) has beside it.
    pub proofs: Vec<String>,
    #[serde(skip)]
    figures: Vec<Figure>,
}

/// Every claim, paper by paper.
pub fn claims() -> Vec<&'static Claim> {
    claims::ALL.iter().flat_map(|claims| claims.iter()).collect()
}

/// The claim with this id, or the claims of the papers that a name fits: `suetsugu`, `turning-tiles`,
/// `green-tiles`, `tachihara` or `shogi`, `quan` or `puyo`, and `ogata-kai` or `mastermind`.
pub fn select(name: &str) -> Result<Vec<&'static Claim>> {
    let typed = to_narrow(name).to_lowercase();
    let words: Vec<&str> =
        typed.split([' ', '-', '_', '\n']).filter(|word| !word.is_empty()).collect();
    let (id, mut claims) = (words.join("-"), claims());
    let known: Vec<&str> = paper::ALL
        .iter()
        .map(|paper| paper.name)
        .chain(claims.iter().map(|claim| claim.id))
        .collect();
    claims.retain(|claim| claim.id == id || claim.papers.iter().any(|paper| paper.fits(&words)));
    match claims.is_empty() {
        true => Err(InputError::unknown("paper or claim", name.trim(), known).into()),
        false => Ok(claims),
    }
}

/// How many are confirmed, differ and are undecided.
pub(crate) fn tally(verdicts: &[Verdict]) -> [usize; 3] {
    [Verdict::Confirmed, Verdict::Differs, Verdict::Undecided]
        .map(|wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count())
}
