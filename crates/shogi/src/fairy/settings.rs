//! The keys that hold for a section, once it has inherited those of its parents.

use std::collections::BTreeMap;

use super::pieces::{self, Pieces};
use super::sections::Section;

/// The keys that have a meaning in a variant file, with Fairy-Stockfish's defaults.
const TRANSLATED: [(&str, &str); 26] = [
    ("startFen", ""),
    ("maxFile", "8"),
    ("maxRank", "8"),
    ("promotionRegionWhite", "*8"),
    ("promotionRegionBlack", "*1"),
    ("mandatoryPiecePromotion", "false"),
    ("pieceDemotion", "false"),
    ("piecePromotionOnCapture", "false"),
    ("pieceDrops", "false"),
    ("capturesToHand", "false"),
    ("dropPromoted", "false"),
    ("dropNoDoubled", "-"),
    ("immobilityIllegal", "false"),
    ("shogiPawnDropMateIllegal", "false"),
    ("stalemateValue", "draw"),
    ("extinctionValue", "none"),
    ("extinctionPieceTypes", "-"),
    ("flagPieceWhite", "*"),
    ("flagPieceBlack", "*"),
    ("flagRegionWhite", "-"),
    ("flagRegionBlack", "-"),
    ("flagPieceSafe", "false"),
    ("perpetualCheckIllegal", "false"),
    ("nFoldRule", "3"),
    ("nFoldValue", "draw"),
    ("nMoveRule", "50"),
];

/// The keys whose values are letters of pieces.
const OF_PIECES: [&str; 4] =
    ["dropNoDoubled", "extinctionPieceTypes", "flagPieceWhite", "flagPieceBlack"];

/// Keys that change nothing: they are for display or evaluation, or for a chess pawn, castling or a
/// result by repetition, each of which is refused or noted where it is introduced.
const WITHOUT_EFFECT: [&str; 17] = [
    "variantTemplate",
    "pieceToCharTable",
    "pocketSize",
    "pieceValueMg",
    "pieceValueEg",
    "castling",
    "doubleStep",
    "doubleStepRank",
    "doubleStepRankMin",
    "doubleStepRegionWhite",
    "doubleStepRegionBlack",
    "enPassantRegion",
    "promotionPieceTypes",
    "mandatoryPawnPromotion",
    "firstRankPawnDrops",
    "promotionZonePawnDrops",
    "nFoldValueAbsolute",
];

/// Keys that can be honoured with this one value, which is their default.
const FIXED: [(&str, &str); 15] = [
    ("checking", "true"),
    ("dropChecks", "true"),
    ("checkmateValue", "loss"),
    ("mustCapture", "false"),
    ("mustDrop", "false"),
    ("dropLoop", "false"),
    ("twoBoards", "false"),
    ("chess960", "false"),
    ("pass", "false"),
    ("checkCounting", "false"),
    ("dropNoDoubledCount", "1"),
    ("extinctionPseudoRoyal", "false"),
    ("extinctionPieceCount", "0"),
    ("flagPieceCount", "1"),
    ("flagMove", "false"),
];

pub(super) struct Settings<'a> {
    pub(super) pieces: Pieces<'a>,
    values: BTreeMap<&'a str, String>,
    /// For each key of [`OF_PIECES`] that names one piece: its type. A later section may change letters.
    piece_types: BTreeMap<&'a str, &'a str>,
    /// The keys of the last section, which are not inherited.
    stated: Vec<&'a str>,
}

impl<'a> Settings<'a> {
    /// `lineage` ends with the section itself.
    pub(super) fn of(lineage: &[&Section<'a>]) -> Result<Self, String> {
        let values =
            TRANSLATED.into_iter().chain(FIXED).map(|(key, value)| (key, value.to_owned()));
        let mut settings = Self {
            pieces: Pieces::default(),
            values: values.collect(),
            piece_types: BTreeMap::new(),
            stated: Vec::new(),
        };
        for section in lineage {
            settings.inherit(section)?;
        }
        settings.refuse_other_keys()?;
        Ok(settings)
    }

    /// Takes a section's keys in Fairy-Stockfish's order, which does not depend on that of the lines.
    fn inherit(&mut self, section: &Section<'a>) -> Result<(), String> {
        let mut entries = BTreeMap::new();
        for &(key, value) in &section.entries {
            match value {
                Some("") => return Err(format!("`{key:.60}` has no value; `-` stands for none")),
                Some(value) if value.starts_with(['"', '\'']) => {
                    return Err(format!(
                        "the value of `{key:.60}` is in quotes, which it may not be"
                    ));
                }
                Some(value) => entries.insert(key, value),
                None => return Err(format!("`{key:.60}` is not a line such as `maxRank = 4`")),
            };
        }
        self.stated = entries.keys().copied().collect();
        let types = Vec::from_iter(entries.extract_if(.., |key, _| pieces::is_type(key)));
        self.pieces.define(&types)?;
        self.pieces.promote(entries.remove("promotedPieceType").unwrap_or_default())?;
        for (older, keys) in [
            ("flagPiece", &["flagPieceWhite", "flagPieceBlack"][..]),
            ("whiteFlag", &["flagRegionWhite"]),
            ("blackFlag", &["flagRegionBlack"]),
        ] {
            if let Some(value) = entries.remove(older) {
                keys.iter().for_each(|key| self.set(key, value));
            }
        }
        if let Some(ranks) = entries.remove("maxRank") {
            self.set("maxRank", ranks);
        }
        if let Some(rank) = entries.remove("promotionRank") {
            self.promote_from(rank)?;
        }
        for (key, value) in entries {
            self.set(key, value);
        }
        Ok(())
    }

    fn set(&mut self, key: &'a str, value: &str) {
        if OF_PIECES.contains(&key) {
            match self.pieces.named(value) {
                Some(piece) => self.piece_types.insert(key, piece),
                None => self.piece_types.remove(key),
            };
        }
        self.values.insert(key, value.to_owned());
    }

    /// Takes `promotionRank`, the older way to give both zones.
    fn promote_from(&mut self, rank: &str) -> Result<(), String> {
        let last = self.number("maxRank")?;
        let first: u8 = rank.parse().map_err(|_| "`promotionRank` is not a rank")?;
        let region = |mirrored: bool| {
            let ranks =
                (first.max(1)..=last).map(|rank| if mirrored { last - rank + 1 } else { rank });
            ranks.map(|rank| format!("*{rank} ")).collect::<String>()
        };
        self.set("promotionRegionWhite", &region(false));
        self.set("promotionRegionBlack", &region(true));
        Ok(())
    }

    fn refuse_other_keys(&self) -> Result<(), String> {
        const MOST_LISTED: usize = 12;
        let mut refused = Vec::new();
        for (&key, value) in &self.values {
            let is_honoured = TRANSLATED.iter().any(|known| known.0 == key)
                || WITHOUT_EFFECT.contains(&key)
                || FIXED.contains(&(key, value));
            let mut known = TRANSLATED.iter().map(|known| known.0);
            if !is_honoured && let Some(meant) = known.find(|known| known.eq_ignore_ascii_case(key))
            {
                return Err(format!(
                    "`{key}` must be written `{meant}`, or Fairy-Stockfish ignores it"
                ));
            }
            if !is_honoured && refused.len() < MOST_LISTED {
                refused.push(self.line(key));
            }
        }
        if refused.is_empty() {
            return Ok(());
        }
        Err(format!("cannot honour {}: a variant has no such rule", refused.join(" or ")))
    }

    /// The key with its value, for a message.
    pub(super) fn line(&self, key: &str) -> String {
        format!("`{key:.60} = {:.60}`", self.text(key).trim())
    }

    pub(super) fn refusal(&self, key: &str, reason: &str) -> String {
        format!("cannot honour {}: {reason}", self.line(key))
    }

    pub(super) fn is_stated(&self, key: &str) -> bool {
        self.stated.contains(&key)
    }

    pub(super) fn text(&self, key: &str) -> &str {
        &self.values[key]
    }

    pub(super) fn is_on(&self, key: &str) -> Result<bool, String> {
        self.text(key).parse().map_err(|_| self.refusal(key, "it is `true` or `false`"))
    }

    /// A small number. A file may be given by its letter.
    pub(super) fn number(&self, key: &str) -> Result<u8, String> {
        match *self.text(key).as_bytes() {
            [file] if key == "maxFile" && file.is_ascii_alphabetic() => {
                Ok(file.to_ascii_lowercase() - b'a' + 1)
            }
            _ => self.text(key).parse().map_err(|_| self.refusal(key, "it is a small number")),
        }
    }

    /// The type of the one piece that the key names.
    pub(super) fn piece(&self, key: &str) -> Option<&'a str> {
        self.piece_types.get(key).copied()
    }
}
