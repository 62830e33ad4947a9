//! A shogi position, and the distances of a table.

use hissho_draw::{Anchor, Color, Picture, Stroke};
use hissho_shogi::{Look, Side};
use hissho_text::grouped;
use hissho_values::Player;

use super::style::{FAINT, INK, TEXT, THIN, fill};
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

/// A bar for each number of plies, on a logarithmic scale.
pub(crate) fn histogram(counts: &[u64]) -> Picture {
    const WIDTH: f64 = 420.0;
    const DECADE: f64 = 24.0;
    let mut picture = Picture::default();
    let pitch = WIDTH / counts.len().max(1) as f64;
    // Half a decade more, so that a single position has a bar.
    let height = |count: u64| ((count as f64).log10() + 0.5) * DECADE;
    let decades = counts
        .iter()
        .max()
        .and_then(|most| most.checked_ilog10())
        .map_or(0, |decade| decade + 1)
        .min(19);
    for count in (0..=decades).map(|decade| 10_u64.pow(decade)) {
        picture.line(&[[0.0, -height(count)], [WIDTH, -height(count)]], Stroke::solid(FAINT, 0.5));
        picture.text([-4.0, -height(count)], Anchor::End, TEXT, INK, &grouped(count));
    }
    let color = |plies: usize| fill(Player::BOTH[1 - plies % 2]);
    let labels_apart = [1, 2, 5, 10, 20, 50]
        .into_iter()
        .find(|step| counts.len() / step <= 14)
        .unwrap_or(counts.len() / 1000 * 100 + 100);
    for (plies, &count) in counts.iter().enumerate() {
        let x = (plies as f64 + 0.5) * pitch;
        if count > 0 {
            picture.rectangle(
                [x, -height(count) / 2.0],
                [pitch, height(count)],
                color(plies),
                None,
            );
        }
        if plies % labels_apart == 0 {
            picture.text([x, 9.0], Anchor::Middle, TEXT, INK, &plies.to_string());
        }
    }
    picture.line(&[[0.0, 0.0], [WIDTH, 0.0]], THIN);
    picture.text([0.0, 24.0], Anchor::Start, TEXT, INK, "positions by plies to the end");
    for (x, plies, name) in [(WIDTH - 110.0, 1, "wins"), (WIDTH - 50.0, 0, "losses")] {
        picture.rectangle([x, 24.0], [8.0; 2], color(plies), None);
        picture.text([x + 8.0, 24.0], Anchor::Start, TEXT, INK, name);
    }
    picture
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
