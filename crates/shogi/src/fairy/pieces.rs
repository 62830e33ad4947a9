//! The types of piece of a section: their letters, their moves and what they promote to.

use std::collections::BTreeMap;

use super::betza;
use crate::reach::Movement;

/// Fairy-Stockfish's types of piece: the key, its name in Hissho, and its moves in Betza's notation.
/// Those whose moves are not steps and slides are here so that they can be refused for that.
const TYPES: [(&str, &str, &str); 37] = [
    ("king", "king", "K"),
    ("gold", "gold", "WfF"),
    ("silver", "silver", "FfW"),
    ("shogiKnight", "knight", "fN"),
    ("lance", "lance", "fR"),
    ("shogiPawn", "pawn", "fW"),
    ("rook", "rook", "R"),
    ("bishop", "bishop", "B"),
    ("bers", "dragon", "RF"),
    ("dragonHorse", "horse", "BW"),
    ("commoner", "commoner", "K"),
    ("wazir", "wazir", "W"),
    ("fers", "fers", "F"),
    ("alfil", "alfil", "A"),
    ("fersAlfil", "fers-alfil", "FA"),
    ("knight", "chess knight", "N"),
    ("queen", "queen", "Q"),
    ("aiwok", "aiwok", "RNF"),
    ("archbishop", "archbishop", "BN"),
    ("chancellor", "chancellor", "RN"),
    ("amazon", "amazon", "QN"),
    ("centaur", "centaur", "KN"),
    ("soldier", "soldier", "fsW"),
    ("immobile", "immobile piece", ""),
    ("pawn", "chess pawn", "fmWfceF"),
    ("knibis", "knibis", "mNcB"),
    ("biskni", "biskni", "mBcN"),
    ("kniroo", "kniroo", "mNcR"),
    ("rookni", "rookni", "mRcN"),
    ("clobber", "clobber", "cW"),
    ("breakthrough", "breakthrough", "fmWfF"),
    ("cannon", "cannon", "mRcpR"),
    ("janggiCannon", "janggi cannon", "pR"),
    ("horse", "xiangqi horse", "nN"),
    ("elephant", "xiangqi elephant", "nA"),
    ("janggiElephant", "janggi elephant", "nZ"),
    ("banner", "banner", "RcpRnN"),
];

/// A type with one of these letters is Dobutsu's animal.
const ANIMALS: [(&str, char, &str); 4] = [
    ("commoner", 'L', "lion"),
    ("wazir", 'G', "giraffe"),
    ("fers", 'E', "elephant"),
    ("shogiPawn", 'C', "chick"),
];

const CUSTOM: &str = "customPiece";

/// A type of piece is known by its key, such as `silver` or `customPiece1`.
#[derive(Default)]
pub(super) struct Pieces<'a> {
    /// By capital letter.
    types: BTreeMap<char, &'a str>,
    /// The moves of the types that state their own, in Betza's notation.
    own_moves: BTreeMap<&'a str, &'a str>,
    promotions: BTreeMap<&'a str, &'a str>,
}

pub(super) fn is_type(key: &str) -> bool {
    let number = key.strip_prefix(CUSTOM).and_then(|number| number.parse::<u8>().ok());
    number.is_some_and(|number| (1..=25).contains(&number))
        || TYPES.iter().any(|known| known.0 == key)
}

impl<'a> Pieces<'a> {
    /// Takes the lines of one section such as `silver = s`, `king = k:fsW` or `rook = -`.
    pub(super) fn define(&mut self, lines: &[(&'a str, &'a str)]) -> Result<(), String> {
        self.types.retain(|_, defined| lines.iter().all(|(key, _)| key != defined));
        let mut given = Vec::new();
        for &(key, value) in lines.iter().filter(|(_, value)| *value != "-") {
            let (letter, moves) = value.split_once(':').unwrap_or((value, ""));
            let is_custom = key.starts_with(CUSTOM);
            let letter = match letter.as_bytes() {
                [letter] if letter.is_ascii_alphabetic() => char::from(letter.to_ascii_uppercase()),
                _ => return Err(format!("`{key}` needs a letter, or `-`")),
            };
            if given.contains(&letter) {
                return Err(format!("`{key}` has the letter of another piece"));
            }
            given.push(letter);
            self.types.insert(letter, key);
            if moves.is_empty() && !is_custom {
                self.own_moves.remove(key);
            } else if !moves.is_empty() && (is_custom || key == "king") {
                self.own_moves.insert(key, moves);
            } else if !moves.is_empty() {
                return Err(format!(
                    "`{key}` takes only a letter; a `{CUSTOM}1` has moves of its own"
                ));
            }
        }
        Ok(())
    }

    /// Takes the value of `promotedPieceType`, such as `p:g s:-`.
    pub(super) fn promote(&mut self, pairs: &str) -> Result<(), String> {
        for pair in pairs.split_whitespace() {
            let fault =
                || format!("`promotedPieceType` has `{pair}`, which is not two pieces as in `p:g`");
            let (from, to) = pair.split_once(':').ok_or_else(fault)?;
            let from = self.named(from).ok_or_else(fault)?;
            match to {
                "-" => self.promotions.remove(from),
                _ => self.promotions.insert(from, self.named(to).ok_or_else(fault)?),
            };
        }
        Ok(())
    }

    /// The type whose letter is the whole of `text`.
    pub(super) fn named(&self, text: &str) -> Option<&'a str> {
        self.with_letter(text.parse().ok()?)
    }

    pub(super) fn with_letter(&self, letter: char) -> Option<&'a str> {
        self.types.get(&letter.to_ascii_uppercase()).copied()
    }

    pub(super) fn has_letter(&self, key: &str) -> bool {
        self.types.values().any(|&known| known == key)
    }

    pub(super) fn promotion(&self, key: &str) -> Option<&'a str> {
        self.promotions.get(key).copied()
    }

    pub(super) fn movement(&self, key: &str) -> Result<Movement, String> {
        let standard = TYPES.iter().find(|known| known.0 == key).map(|known| known.2);
        let notation = self.own_moves.get(key).copied().or(standard).unwrap_or_default();
        let refusal = |reason: &str| {
            format!("cannot honour `{key}`, which moves as `{notation:.40}`: {reason}")
        };
        let movement = betza::movement(notation).map_err(|reason| refusal(&reason))?;
        if movement == Movement::default() {
            return Err(refusal("a piece must be able to move"));
        }
        Ok(movement)
    }
}

/// The name that messages and diagrams know the piece by. A custom piece has none.
pub(super) fn name_of(key: &str, letter: Option<char>) -> Option<&'static str> {
    let animal = ANIMALS.iter().find(|animal| animal.0 == key && Some(animal.1) == letter);
    let standard = TYPES.iter().find(|known| known.0 == key);
    animal.map(|animal| animal.2).or(standard.map(|known| known.1))
}
