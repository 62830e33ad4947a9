//! What a paper says, with the program that checks it.

use hissho::Result;

use crate::evidence::Evidence;
use crate::paper::Paper;
use crate::trial::Trial;

/// One statement of a paper.
#[derive(Debug)]
pub struct Claim {
    pub(crate) id: &'static str,
    pub(crate) papers: &'static [&'static Paper],
    pub(crate) place: &'static str,
    pub(crate) text: &'static str,
    pub(crate) reading: Option<&'static str>,
    pub(crate) commands: &'static [&'static str],
    pub(crate) check: fn(&mut Trial<'_>) -> Result<Evidence>,
}

impl Claim {
    /// Its name, such as `shogi-table`.
    pub fn id(&self) -> &'static str {
        self.id
    }
}
