//! What KIF and CSA call pieces, games and the ways in which a game ends.

use crate::board::{Piece, Side};
use crate::rules::Rules;

/// The numerals of ranks and of counts, from one.
pub(super) const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// By a face's character on the board: its name in CSA, and its other names in KIF.
const FACES: [(char, Option<&str>, &[&str]); 19] = [
    ('玉', Some("OU"), &["王"]),
    ('飛', Some("HI"), &[]),
    ('角', Some("KA"), &[]),
    ('金', Some("KI"), &[]),
    ('銀', Some("GI"), &[]),
    ('桂', Some("KE"), &[]),
    ('香', Some("KY"), &[]),
    ('歩', Some("FU"), &[]),
    ('龍', Some("RY"), &["竜"]),
    ('馬', Some("UM"), &[]),
    ('全', Some("NG"), &["成銀"]),
    ('圭', Some("NK"), &["成桂"]),
    ('杏', Some("NY"), &["成香"]),
    ('と', Some("TO"), &[]),
    ('ラ', None, &["ライオン", "らいおん"]),
    ('き', None, &["きりん", "キリン"]),
    ('ぞ', None, &["ぞう", "ゾウ"]),
    ('ひ', None, &["ひよこ", "ヒヨコ"]),
    ('に', None, &["にわとり", "ニワトリ"]),
];

/// The games that KIF's line `手合割` can name, with their starts. The first name is lishogi's.
pub(super) const GAMES: [(&[&str], &str); 3] = [
    (&["5五将棋", "五々将棋", "五五将棋", "55将棋"], "rbsgk/4p/5/P4/KGSBR b -"),
    (&["どうぶつしょうぎ", "どうぶつ将棋", "動物将棋"], "rkb/1p1/1P1/BKR b -"),
    (&["京都将棋"], "p+nks+l/5/5/5/+LSK+NP b -"),
];

/// KIF's word for the loss of the player to move by a foul.
pub(super) const LOSES_BY_FOUL: &str = "反則負け";
/// KIF's word for the win of the player to move, as the last move was a foul.
pub(super) const WINS_BY_FOUL: &str = "反則勝ち";

/// The ways in which a game ends, in KIF and in CSA.
pub(super) const ENDINGS: [(&str, &str); 16] = [
    (super::RESIGNS, "TORYO"),
    ("中断", "CHUDAN"),
    ("千日手", "SENNICHITE"),
    ("持将棋", "JISHOGI"),
    ("詰み", "TSUMI"),
    ("不詰", "FUZUMI"),
    ("切れ負け", "TIME_UP"),
    (LOSES_BY_FOUL, "ILLEGAL_MOVE"),
    ("入玉勝ち", "KACHI"),
    (WINS_BY_FOUL, ""),
    ("時間切れ", ""),
    ("不戦勝", ""),
    ("不戦敗", ""),
    ("トライ", ""),
    ("封じ手", ""),
    ("Time-up", ""),
];

/// A piece without its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Face {
    pub(crate) kind: u8,
    pub(crate) promoted: bool,
}

impl Face {
    pub(super) fn of(piece: Piece) -> Self {
        Self { kind: piece.kind, promoted: piece.promoted }
    }

    pub(super) fn owned_by(self, side: Side) -> Piece {
        Piece { side, kind: self.kind, promoted: self.promoted }
    }
}

/// A letter or digit in its full-width form.
pub(super) fn full_width(symbol: char) -> char {
    const TO_FULL_WIDTH: u32 = 'Ａ' as u32 - 'A' as u32;
    char::from_u32(symbol as u32 + TO_FULL_WIDTH).unwrap_or(symbol)
}

impl Rules {
    /// A different character for each face. Where the diagram gives one to two faces, the later has
    /// its letter instead, small once promoted.
    pub(crate) fn characters(&self) -> Vec<(Face, char)> {
        let mut characters: Vec<(Face, char)> = Vec::new();
        for (kind, (letter, _, front, back)) in (0..).zip(self.legend()) {
            for (promoted, character) in [(false, Some(front)), (true, back)] {
                let Some(mut character) = character else { continue };
                if characters.iter().any(|&(_, taken)| taken == character) {
                    character =
                        full_width(if promoted { letter.to_ascii_lowercase() } else { letter });
                }
                characters.push((Face { kind, promoted }, character));
            }
        }
        characters
    }
}

/// The names of one variant's faces.
pub(super) struct Names(Vec<(Face, char)>);

impl Names {
    pub(super) fn of(rules: &Rules) -> Self {
        Self(rules.characters())
    }

    /// The face's character, as the board and the hands have it.
    pub(super) fn character(&self, face: Face) -> char {
        let found = self.0.iter().find(|&&(known, _)| known == face);
        found.expect("every face has a character").1
    }

    /// The face's name in a move, which is spelled out where the character is an abbreviation.
    pub(super) fn in_move(&self, face: Face) -> String {
        let character = self.character(face);
        match other_names(character).first() {
            Some(name) if name.chars().count() > 1 => (*name).to_owned(),
            _ => character.to_string(),
        }
    }

    /// The face with the longest name that `text` begins with, and the text after that name.
    pub(super) fn strip<'a>(&self, text: &'a str) -> Option<(Face, &'a str)> {
        let mut found = Vec::new();
        for &(face, character) in &self.0 {
            let is_it = |typed: char| {
                typed == character
                    || (typed.is_ascii_alphabetic() && full_width(typed) == character)
            };
            found.extend(text.strip_prefix(is_it).map(|rest| (face, rest)));
            for name in other_names(character) {
                found.extend(text.strip_prefix(name).map(|rest| (face, rest)));
            }
        }
        found.into_iter().min_by_key(|(_, rest)| rest.len())
    }

    pub(super) fn in_csa(&self, name: &str) -> Option<Face> {
        let &(character, ..) = FACES.iter().find(|(_, csa, _)| *csa == Some(name))?;
        self.0.iter().find(|&&(_, known)| known == character).map(|&(face, _)| face)
    }

    /// For a message: the characters of all the faces.
    pub(super) fn listed(&self) -> String {
        self.0.iter().map(|&(_, character)| character).collect()
    }
}

fn other_names(character: char) -> &'static [&'static str] {
    let found = FACES.iter().find(|&&(known, ..)| known == character);
    found.map_or(&[], |&(_, _, names)| names)
}
