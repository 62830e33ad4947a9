//! Diagrams, for a page or a paper.

/// A diagram of a position, a value or a strategy.
///
/// ```
/// let job = hissho::Job::default();
/// let value: hissho::cgt::Value = "{4||2|0}".parse()?;
/// let picture = value.thermograph_picture(&job)?;
/// assert!(picture.svg().starts_with("<svg") && picture.tikz().contains("tikzpicture"));
/// # Ok::<(), hissho::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture(pub(crate) hissho_draw::Picture);

impl Picture {
    /// A complete SVG file.
    pub fn svg(&self) -> String {
        self.0.svg()
    }

    /// A `tikzpicture` for `\input`, which shrinks to fit the page.
    pub fn tikz(&self) -> String {
        self.0.tikz()
    }

    /// What a document needs for that `tikzpicture` beyond the package `tikz`, if anything.
    pub fn tikz_note(&self) -> Option<String> {
        self.0.tikz_note()
    }
}
