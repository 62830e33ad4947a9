//! lishogi's letters, where they are not a variant's own. It writes Dobutsu's animals as the shogi
//! pieces that they come from, and gives each face of a Kyoto piece a letter of its own.

use crate::board::{KING, Piece, Side};
use crate::record::Face;
use crate::rules::{Rules, Turning};

/// Each letter, with the character of the face that it stands for.
const DOBUTSU: &[(char, char)] = &[('K', 'ラ'), ('R', 'き'), ('B', 'ぞ'), ('P', 'ひ')];
const KYOTO: &[(char, char)] = &[('T', 'と'), ('G', '金'), ('B', '角'), ('R', '飛')];

impl Rules {
    /// The capital letters that lishogi has besides the variant's, and what each stands for.
    fn lishogi_letters(&self) -> Vec<(char, Face)> {
        let letters = if self.turning == Turning::Move {
            KYOTO
        } else if self.kind(KING).name == "lion" {
            DOBUTSU
        } else {
            return Vec::new();
        };
        let mut found = Vec::new();
        for (face, character) in self.characters() {
            for &(letter, stands_for) in letters {
                if character == stands_for && self.kind_of(letter).is_none() {
                    found.push((letter, face));
                }
            }
        }
        found
    }

    /// What a letter of either case stands for, be it the variant's or lishogi's.
    pub(crate) fn face_of(&self, letter: char) -> Option<Face> {
        if let Some(kind) = self.kind_of(letter) {
            return Some(Face { kind, promoted: false });
        }
        let letters = self.lishogi_letters();
        let found = letters.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter));
        found.map(|&(_, face)| face)
    }

    /// Whether the board or a drop in USI's `position` command has a letter that only lishogi uses.
    pub fn is_in_lishogi_letters(&self, position: &str) -> bool {
        let is_lishogis =
            |letter: char| self.kind_of(letter).is_none() && self.face_of(letter).is_some();
        position.split_whitespace().any(|word| match word.split_once('*') {
            Some((piece, _)) => piece.contains(is_lishogis),
            None => word.contains('/') && word.contains(is_lishogis),
        })
    }

    /// A move in USI notation, as lishogi writes it.
    pub fn in_lishogi_letters(&self, usi: &str) -> String {
        let Some((dropped, square)) = usi.split_once('*') else {
            return usi.replace('-', "+");
        };
        for (letter, Face { kind, promoted }) in self.lishogi_letters() {
            if (Piece { side: Side::Sente, kind, promoted }).symbol(self) == dropped {
                return format!("{letter}*{square}");
            }
        }
        usi.to_owned()
    }
}
