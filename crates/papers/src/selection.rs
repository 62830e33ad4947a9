//! Claims by their names.

use hissho::{Error, ErrorKind, Result};
use hissho_text::{InputError, to_narrow};

use crate::claim::Claim;
use crate::paper;

/// Every claim, paper by paper.
pub fn claims() -> Vec<&'static Claim> {
    crate::claims::ALL.iter().flat_map(|claims| claims.iter()).collect()
}

/// The claim with this id, or the claims of the papers that a name fits: `suetsugu`, `turning-tiles`,
/// `green-tiles`, `tachihara` or `shogi`, `quan` or `puyo`, and `ogata-kai` or `mastermind`.
pub fn select(name: &str) -> Result<Vec<&'static Claim>> {
    let typed = to_narrow(name).to_lowercase();
    let words: Vec<&str> =
        typed.split([' ', '-', '_', '\n']).filter(|word| !word.is_empty()).collect();
    let id = words.join("-");
    let mut selected = claims();
    selected.retain(|claim| claim.id == id || claim.papers.iter().any(|paper| paper.fits(&words)));
    if selected.is_empty() {
        let papers = paper::ALL.iter().map(|paper| paper.name);
        let known = papers.chain(claims().into_iter().map(Claim::id));
        let unknown = InputError::unknown("paper or claim", name.trim(), known);
        return Err(Error::new(ErrorKind::Input, unknown));
    }
    Ok(selected)
}

/// In the papers' order, and each once. `green tiles` is one name, and `quan tachihara` two.
pub(crate) fn select_all(names: &[String]) -> Result<Vec<&'static Claim>> {
    if names.is_empty() {
        return Ok(claims());
    }
    if let Ok(selected) = select(&names.join(" ")) {
        return Ok(selected);
    }
    let mut wanted = Vec::new();
    for name in names {
        wanted.extend(select(name)?.into_iter().map(Claim::id));
    }
    Ok(claims().into_iter().filter(|claim| wanted.contains(&claim.id)).collect())
}
