//! Telling the reader of a claim about shogi which rules it is for.

use hissho_shogi::{BUILT_IN, Rules};

use crate::error::{Error, ErrorKind, Result};
use crate::verified::Verified;

/// Adds the variant's name to a claim, or else its rules: a start says nothing of how the pieces move.
pub(crate) fn naming_variant(mut verified: Verified, stated: &str, file: &str) -> Result<Verified> {
    let is_same = |text| {
        Rules::parse(text)
            .is_ok_and(|rules| rules.spelled_out().split_whitespace().eq(stated.split_whitespace()))
    };
    // The checker ignores a key that it does not know, which a reader would take to apply.
    if !is_same(stated) {
        return Err(Error::new(ErrorKind::Invalid, "its rules are not spelled out in full"));
    }
    match BUILT_IN.iter().find(|(_, text)| is_same(text)) {
        Some((name, _)) => verified.claim += &format!(", which is `{name}`"),
        None => {
            verified.claim += &format!(", under the rules that the {file} states");
            verified.rules = Some(stated.to_owned());
        }
    }
    Ok(verified)
}
