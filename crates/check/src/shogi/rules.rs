//! The rules that a table or a proof states: a variant file with every piece spelled out, and every
//! key but those that are written only where they differ from their defaults.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::piece::{
    Bitboard, KING, MAX_KINDS, MAX_PIECES, MAX_SQUARES, Piece, Player, bit, contains,
};
use crate::refusal::{Refusal, require};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VariantFile {
    start: String,
    promotion_ranks: usize,
    must_promote: bool,
    drops: bool,
    win: String,
    try_rule: bool,
    stuck_pieces: bool,
    doubled_pawns: bool,
    pawn_drop_mate: bool,
    #[serde(default)]
    turning: Turning,
    #[serde(default)]
    drop_either_face: bool,
    #[serde(default)]
    perpetual_check: PerpetualCheck,
    pieces: BTreeMap<char, PieceEntry>,
}

/// When a piece that has two faces turns over.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Turning {
    #[default]
    Zone,
    Capture,
    Move,
}

/// Which face a piece may show after a move.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum FaceAfter {
    Same,
    Other,
    Either,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum PerpetualCheck {
    #[default]
    Draws,
    Loses,
}

#[derive(Deserialize)]
struct PieceEntry {
    royal: bool,
    pawn: bool,
    #[serde(flatten)]
    unpromoted: Movement,
    promoted: Option<Movement>,
}

/// How a piece moves, in offsets `[right, forward]` as its owner sees them.
#[derive(Default, Deserialize)]
struct Movement {
    steps: Vec<[i8; 2]>,
    slides: Vec<[i8; 2]>,
}

/// Where a piece can go from one square of an empty board.
struct Reach {
    steps: Bitboard,
    /// The squares along each slide, nearest first.
    slides: Vec<Vec<u8>>,
}

/// One kind of piece.
pub(super) struct Kind {
    letter: char,
    /// How many the two players have together.
    pub(super) count: usize,
    is_pawn: bool,
    pub(super) promotes: bool,
}

/// A variant, as the checker understands it.
pub struct Rules {
    pub(super) start: String,
    pub(super) files: usize,
    pub(super) squares: usize,
    /// The king, and then the others by letter.
    pub(super) kinds: Vec<Kind>,
    /// By kind, then face, then owner, then square.
    reaches: Vec<Reach>,
    /// The mover's promotion zone is the squares below this number.
    zone_end: usize,
    must_promote: bool,
    turning: Turning,
    drop_either_face: bool,
    pub(super) drops: bool,
    pub(super) capture_wins: bool,
    pub(super) try_rule: bool,
    pub(super) stuck_pieces: bool,
    pub(super) doubled_pawns: bool,
    pub(super) pawn_drop_mate: bool,
    pub(super) perpetual_check_loses: bool,
}

impl Rules {
    /// Reads the rules that a table states.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        Self::parse_within(text, MAX_PIECES)
    }

    /// Reads the rules that a proof states, which may fill the board and have as many pieces in hand.
    pub(super) fn parse_any(text: &str) -> Result<Self, Refusal> {
        Self::parse_within(text, 2 * MAX_SQUARES)
    }

    fn parse_within(text: &str, most_pieces: usize) -> Result<Self, Refusal> {
        let Ok(file) = toml::from_str::<VariantFile>(text) else {
            return Err(Refusal::Wrong("its rules are incomplete".into()));
        };
        let words: Vec<&str> = file.start.split(' ').collect();
        require!(
            words.len() == 4 && (file.win == "mate" || file.win == "capture"),
            "its rules are malformed"
        );
        let board = words[0];
        let hands = words[2];

        let squares = count_squares(board);
        let ranks = board.split('/').count();
        let files = squares / ranks;
        require!(
            files * ranks == squares && (1..=MAX_SQUARES).contains(&squares),
            "its board is impossible"
        );

        let mut entries: Vec<(&char, &PieceEntry)> = file.pieces.iter().collect();
        entries.sort_by_key(|(_, entry)| !entry.royal);
        let mut kinds = Vec::new();
        for &(&letter, entry) in &entries {
            kinds.push(Kind {
                letter,
                count: count_pieces(board, hands, letter),
                is_pawn: entry.pawn,
                promotes: !entry.royal && entry.promoted.is_some(),
            });
        }
        let royal_kinds = entries.iter().filter(|(_, entry)| entry.royal).count();
        let other_pieces: usize = kinds.iter().skip(1).map(|kind| kind.count).sum();
        require!(
            royal_kinds == 1 && kinds.len() <= MAX_KINDS && other_pieces + 2 <= most_pieces,
            "its set of pieces is impossible"
        );

        // Both checks rely on this: no piece can come between kings that attack each other.
        let (_, royal) = entries[usize::from(KING)];
        require!(royal.unpromoted.slides.is_empty(), "its king slides");

        let usual_king = Movement::king();
        let immobile = Movement::default();
        let mut reaches = Vec::new();
        for (_, entry) in entries {
            let is_usual_king = entry.royal && entry.unpromoted.steps.is_empty();
            let unpromoted = if is_usual_king { &usual_king } else { &entry.unpromoted };
            let promoted = entry.promoted.as_ref().unwrap_or(&immobile);
            for movement in [unpromoted, promoted] {
                for owner in [Player::Mover, Player::Opponent] {
                    for from in 0..MAX_SQUARES {
                        reaches.push(movement.reach(from, owner, files, ranks));
                    }
                }
            }
        }

        Ok(Self {
            start: file.start.clone(),
            files,
            squares,
            kinds,
            reaches,
            zone_end: file.promotion_ranks.saturating_mul(files),
            must_promote: file.must_promote,
            turning: file.turning,
            drop_either_face: file.drop_either_face,
            drops: file.drops,
            capture_wins: file.win == "capture",
            try_rule: file.try_rule,
            stuck_pieces: file.stuck_pieces,
            doubled_pawns: file.doubled_pawns,
            pawn_drop_mate: file.pawn_drop_mate,
            perpetual_check_loses: file.perpetual_check == PerpetualCheck::Loses,
        })
    }

    /// The letter of each kind of piece, in the order in which kinds are numbered.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.kinds.iter().map(|kind| kind.letter)
    }

    /// The kind that a letter of either case stands for.
    pub(super) fn kind_of(&self, letter: char) -> Option<u8> {
        let kind = self.letters().position(|own| own == letter.to_ascii_uppercase())?;
        letter.is_ascii_alphabetic().then_some(kind as u8)
    }

    /// A piece's letter in an SFEN.
    pub(super) fn letter(&self, kind: usize, owner: Player) -> char {
        match owner {
            Player::Mover => self.kinds[kind].letter,
            Player::Opponent => self.kinds[kind].letter.to_ascii_lowercase(),
        }
    }

    pub(super) fn file(&self, square: u8) -> u8 {
        square % self.files as u8
    }

    pub(super) fn is_on_top_rank(&self, square: u8) -> bool {
        usize::from(square) < self.files
    }

    pub(super) fn is_on_bottom_rank(&self, square: u8) -> bool {
        usize::from(square) >= self.squares - self.files
    }

    /// Whether the two pawn rules apply to `piece`.
    pub(super) fn is_pawn(&self, piece: Piece) -> bool {
        !piece.promoted && self.kinds[usize::from(piece.kind)].is_pawn
    }

    /// The face that the mover's `piece` may show on going to `to`.
    pub(super) fn face_after(&self, piece: Piece, to: u8, captures: bool) -> FaceAfter {
        let is_in_zone = |square: u8| usize::from(square) < self.zone_end;
        let may_turn = match self.turning {
            Turning::Zone => !piece.promoted && (is_in_zone(piece.square) || is_in_zone(to)),
            Turning::Capture => captures,
            Turning::Move => true,
        };
        if !may_turn || !self.kinds[usize::from(piece.kind)].promotes {
            FaceAfter::Same
        } else if self.turning == Turning::Zone && !self.must_promote {
            FaceAfter::Either
        } else {
            FaceAfter::Other
        }
    }

    /// Whether a piece of this kind turns over when it captures, and only then.
    pub(super) fn turns_on_capture(&self, kind: u8) -> bool {
        self.turning == Turning::Capture && self.kinds[usize::from(kind)].promotes
    }

    pub(super) fn may_drop_promoted(&self, kind: usize) -> bool {
        self.drop_either_face && self.kinds[kind].promotes
    }

    /// The squares that `piece` attacks, whoever stands on them.
    #[inline]
    pub(super) fn attacks(&self, piece: Piece, occupied: Bitboard) -> Bitboard {
        let reach = self.reach(piece);
        let mut attacked = reach.steps;
        for slide in &reach.slides {
            for &square in slide {
                attacked |= bit(square);
                if contains(occupied, square) {
                    break;
                }
            }
        }
        attacked
    }

    /// For each way in which `piece` reaches `to` on an empty board, the squares that it passes over.
    /// So it attacks `to` just when all the squares of one of these paths are empty.
    pub(super) fn paths(&self, piece: Piece, to: u8) -> Vec<Bitboard> {
        let reach = self.reach(piece);
        let mut paths = Vec::new();
        if contains(reach.steps, to) {
            paths.push(0);
        }
        for slide in &reach.slides {
            if let Some(distance) = slide.iter().position(|&square| square == to) {
                paths.push(slide[..distance].iter().fold(0, |path, &square| path | bit(square)));
            }
        }
        paths
    }

    #[inline]
    fn reach(&self, piece: Piece) -> &Reach {
        let face = usize::from(piece.kind) * 2 + usize::from(piece.promoted);
        let owned_face = face * 2 + usize::from(piece.owner == Player::Opponent);
        &self.reaches[owned_face * MAX_SQUARES + usize::from(piece.square)]
    }
}

/// The squares of an SFEN's board: a letter is one, and a digit is so many.
fn count_squares(board: &str) -> usize {
    let mut squares = 0;
    for symbol in board.chars() {
        if let Some(empty) = symbol.to_digit(10) {
            squares += empty as usize;
        } else if symbol.is_alphabetic() {
            squares += 1;
        }
    }
    squares
}

/// The pieces with this letter in an SFEN. In the hands, a number may come before a letter.
fn count_pieces(board: &str, hands: &str, letter: char) -> usize {
    let is_letter = |symbol: char| symbol.eq_ignore_ascii_case(&letter);
    let mut count = board.matches(is_letter).count();
    for entry in hands.split_inclusive(char::is_alphabetic) {
        if let Some(number) = entry.strip_suffix(is_letter) {
            count += usize::from(number.parse::<u8>().unwrap_or(1));
        }
    }
    count
}

impl Movement {
    fn king() -> Self {
        let steps = vec![[-1, 1], [0, 1], [1, 1], [-1, 0], [1, 0], [-1, -1], [0, -1], [1, -1]];
        Self { steps, slides: Vec::new() }
    }

    fn reach(&self, from: usize, owner: Player, files: usize, ranks: usize) -> Reach {
        // The square that is `times` the offset away, if the board has it.
        let square_at = |[right, forward]: [i8; 2], times: isize| -> Option<u8> {
            let times = if owner == Player::Mover { times } else { -times };
            let file = (from % files).checked_add_signed(times * isize::from(right))?;
            let rank = (from / files).checked_add_signed(-times * isize::from(forward))?;
            if file < files && rank < ranks { Some((rank * files + file) as u8) } else { None }
        };
        let mut reach = Reach { steps: 0, slides: Vec::new() };
        for &offset in &self.steps {
            if let Some(square) = square_at(offset, 1) {
                reach.steps |= bit(square);
            }
        }
        for &offset in &self.slides {
            let line = (1..=MAX_SQUARES as isize).map_while(|times| square_at(offset, times));
            reach.slides.push(line.collect());
        }
        reach
    }
}
