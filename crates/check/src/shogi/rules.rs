//! The rules that a table states: a variant file with every key and every piece spelled out.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::position::{MAX_KINDS, MAX_PIECES, MAX_SQUARES, Piece};
use crate::{Refusal, require};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    start: String,
    promotion_ranks: usize,
    must_promote: bool,
    drops: bool,
    win: String,
    try_rule: bool,
    stuck_pieces: bool,
    doubled_pawns: bool,
    pawn_drop_mate: bool,
    pieces: BTreeMap<char, Entry>,
}

#[derive(Deserialize)]
struct Entry {
    royal: bool,
    pawn: bool,
    #[serde(flatten)]
    plain: Moves,
    promoted: Option<Moves>,
}

#[derive(Deserialize)]
struct Moves {
    steps: Vec<[i8; 2]>,
    slides: Vec<[i8; 2]>,
}

/// Where a piece can go from one square.
pub(super) struct Reach {
    steps: u64,
    /// The squares along each slide, nearest first. It goes as far as the first that is occupied.
    slides: Vec<Vec<usize>>,
}

pub(super) struct Kind {
    pub(super) letter: char,
    pub(super) count: usize,
    pub(super) pawn: bool,
    /// Unpromoted, then promoted if it promotes; for the mover and the opponent; from each square.
    pub(super) reach: Vec<[Vec<Reach>; 2]>,
}

/// A variant, as the checker understands it.
pub struct Rules {
    pub(super) start: String,
    pub(super) files: usize,
    pub(super) squares: usize,
    /// The king first.
    pub(super) kinds: Vec<Kind>,
    /// The mover's zone is the squares below this number.
    pub(super) zone: usize,
    pub(super) must_promote: bool,
    pub(super) drops: bool,
    pub(super) capture_wins: bool,
    pub(super) try_rule: bool,
    pub(super) stuck_pieces: bool,
    pub(super) doubled_pawns: bool,
    pub(super) pawn_drop_mate: bool,
}

impl Rules {
    /// Reads the rules that a table states.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let file: File =
            toml::from_str(text).map_err(|_| Refusal::Wrong("its rules are incomplete".into()))?;
        let words: Vec<&str> = file.start.split(' ').collect();
        require!(
            words.len() == 4 && ["mate", "capture"].contains(&file.win.as_str()),
            "its rules are malformed"
        );
        let cells = |symbol: char| {
            symbol.to_digit(10).map_or(usize::from(symbol.is_alphabetic()), |empty| empty as usize)
        };
        let (squares, ranks): (usize, usize) =
            (words[0].chars().map(cells).sum(), words[0].split('/').count());
        let files = squares / ranks;
        require!(
            files * ranks == squares && (1..=MAX_SQUARES).contains(&squares),
            "its board is impossible"
        );

        let count = |letter: char| {
            let is_letter = |symbol: char| symbol.eq_ignore_ascii_case(&letter);
            let held = words[2]
                .split_inclusive(char::is_alphabetic)
                .filter_map(|entry| entry.strip_suffix(is_letter));
            words[0].matches(is_letter).count()
                + held.map(|count| count.parse().unwrap_or(1u8) as usize).sum::<usize>()
        };
        let around = [[-1, 1], [0, 1], [1, 1], [-1, 0], [1, 0], [-1, -1], [0, -1], [1, -1]];
        let king = Moves { steps: around.to_vec(), slides: Vec::new() };
        let mut entries: Vec<(&char, &Entry)> = file.pieces.iter().collect();
        entries.sort_by_key(|(_, entry)| !entry.royal);
        let kings = entries.iter().filter(|(_, entry)| entry.royal).count();
        let others: usize = entries.iter().skip(1).map(|&(&letter, _)| count(letter)).sum();
        require!(
            kings == 1 && entries.len() <= MAX_KINDS && others + 2 <= MAX_PIECES,
            "its set of pieces is impossible"
        );
        let kind = |(&letter, entry): (&char, &Entry)| {
            let forms = if entry.royal {
                vec![&king]
            } else {
                [&entry.plain].into_iter().chain(&entry.promoted).collect()
            };
            let reach = |moves: &Moves| {
                [1, -1].map(|facing| {
                    (0..squares).map(|from| moves.reach(from, facing, files, ranks)).collect()
                })
            };
            Kind {
                letter,
                count: count(letter),
                pawn: entry.pawn,
                reach: forms.into_iter().map(reach).collect(),
            }
        };
        Ok(Self {
            files,
            squares,
            kinds: entries.into_iter().map(kind).collect(),
            zone: file.promotion_ranks.saturating_mul(files),
            must_promote: file.must_promote,
            drops: file.drops,
            capture_wins: file.win == "capture",
            try_rule: file.try_rule,
            stuck_pieces: file.stuck_pieces,
            doubled_pawns: file.doubled_pawns,
            pawn_drop_mate: file.pawn_drop_mate,
            start: file.start.clone(),
        })
    }

    /// The letter of each kind of piece, in the order in which pieces are numbered.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.kinds.iter().map(|kind| kind.letter)
    }

    /// The squares that `piece` attacks, whoever stands on them.
    #[inline]
    pub(super) fn attacks(&self, piece: Piece, occupied: u64) -> u64 {
        let form = &self.kinds[usize::from(piece.kind)].reach[usize::from(piece.promoted)];
        let Reach { steps, slides } = &form[usize::from(!piece.movers)][usize::from(piece.square)];
        slides.iter().fold(*steps, |set, slide| {
            let free = slide.iter().take_while(|&square| occupied >> square & 1 == 0).count();
            slide.iter().take(free + 1).fold(set, |set, square| set | 1 << square)
        })
    }
}

impl Moves {
    fn reach(&self, from: usize, facing: isize, files: usize, ranks: usize) -> Reach {
        let line = |&[right, forward]: &[i8; 2], longest: isize| -> Vec<usize> {
            let square = |times: isize| {
                let file =
                    (from % files).checked_add_signed(times * facing * isize::from(right))?;
                let rank =
                    (from / files).checked_add_signed(-times * facing * isize::from(forward))?;
                (file < files && rank < ranks).then_some(rank * files + file)
            };
            (1..=longest).map_while(square).collect()
        };
        let steps = self.steps.iter().flat_map(|step| line(step, 1));
        let slides = self.slides.iter().map(|slide| line(slide, MAX_SQUARES as isize));
        Reach { steps: steps.fold(0, |set, square| set | 1 << square), slides: slides.collect() }
    }
}
