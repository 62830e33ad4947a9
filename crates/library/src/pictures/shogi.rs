//! A shogi position, and the distances of a table.

use hissho_draw::{Anchor, Color, Picture, Stroke};
use hissho_shogi::{Look, Side};

use super::style::{INK, TEXT, THIN};
use crate::shogi::position::Position;
use crate::shogi::table::Table;

const SQUARE: f64 = 30.0;
/// A piece that points up, in squares.
const PIECE: [[f64; 2]; 6] =
    [[0.0, -0.43], [0.3, -0.28], [0.39, 0.41], [-0.39, 0.41], [-0.3, -0.28], [0.0, -0.43]];

/// Each piece points the way it moves, and has its letter upright.
fn position(Look { rows, captions: [sente, gote] }: &Look) -> Picture {
    let mut picture = Picture::default();
    let files = rows[0].len();
    let ranks = rows.len();
    for (row, rank) in (0..ranks).zip('a'..) {
        for (column, piece) in rows[row].iter().enumerate() {
            let [x, y] = [column, row].map(|place| place as f64 * SQUARE);
            picture.rectangle([x, y], [SQUARE; 2], Color::WHITE, Some(THIN));
            if let Some((side, letter)) = piece {
                let scale = if *side == Side::Sente { SQUARE } else { -SQUARE };
                picture.line(
                    &PIECE.map(|[across, down]| [x + across * scale, y + down * scale]),
                    Stroke::solid(INK, 1.0),
                );
                picture.text([x, y + 0.05 * scale], Anchor::Middle, TEXT + 4.0, INK, letter);
            }
            if row == 0 {
                picture.text(
                    [x, -0.75 * SQUARE],
                    Anchor::Middle,
                    TEXT,
                    INK,
                    &(files - column).to_string(),
                );
            }
        }
        picture.text(
            [(files as f64 - 0.25) * SQUARE, row as f64 * SQUARE],
            Anchor::Middle,
            TEXT,
            INK,
            &rank.to_string(),
        );
    }
    for (caption, y) in [(gote, -1.25), (sente, ranks as f64 - 0.1)] {
        picture.text([-SQUARE / 2.0, y * SQUARE], Anchor::Start, TEXT, INK, caption);
    }
    picture
}

/// `counts` has the losses at even places and the wins at odd ones.
pub(crate) fn histogram(counts: &[u64]) -> Picture {
    let by_parity =
        |(plies, &count): (usize, &u64)| if plies % 2 == 1 { [count, 0] } else { [0, count] };
    super::distances::histogram(&Vec::from_iter(counts.iter().enumerate().map(by_parity)))
}

impl Position {
    /// The board and the hands.
    pub fn picture(&self) -> crate::picture::Picture {
        crate::picture::Picture(position(&self.inner.look(self.variant.rules())))
    }
}

impl Table {
    /// The positions by their distance to the end, as the file's header states them.
    pub fn picture(&self) -> crate::picture::Picture {
        crate::picture::Picture(histogram(&self.table.census().decided))
    }
}
