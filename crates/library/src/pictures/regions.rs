//! A universal board, with a letter for the job of each tile. The options' own boards are pale.

use hissho_draw::{Anchor, Color, Picture, Stroke};
use hissho_values::Player;

use super::style::{FAINT, INK, TEXT, THIN, fill};
use crate::cgt::session::Session;
use crate::error::Result;
use crate::job::Job;

const SQUARE: f64 = 14.0;
const PALE: [Color; 2] = [Color(195, 208, 232), Color(253, 232, 228)];

impl Session {
    /// Draws the board of Turning Tiles that [`construct`](Self::construct) builds for a value, with
    /// the letter that Suetsugu gives each of its parts.
    pub fn draw_construction(&mut self, value: &str, job: &Job) -> Result<crate::picture::Picture> {
        let position = self.construct(value, "tiles", job)?.position;
        Ok(crate::picture::Picture(picture(&position, &self.regions(value, job)?)))
    }
}

/// `regions` has the shape of `position`, with a letter for each tile to label.
fn picture(position: &str, regions: &str) -> Picture {
    let mut picture = Picture::default();
    for (row, (tiles, labels)) in position.split('|').zip(regions.split('|')).enumerate() {
        for (column, (tile, label)) in tiles.chars().zip(labels.chars()).enumerate() {
            let at = [column, row].map(|place| place as f64 * SQUARE);
            let owner = Player::BOTH[usize::from(tile == 'R')];
            match (tile, label) {
                ('.', _) => {}
                ('o', _) => picture.circle(at, 0.4 * SQUARE, INK, THIN),
                (_, '.') => {
                    let edge = Some(Stroke::solid(FAINT, 0.6));
                    picture.rectangle(at, [SQUARE; 2], PALE[owner as usize], edge);
                }
                _ => {
                    let ink = if owner == Player::Left { Color::WHITE } else { INK };
                    picture.rectangle(at, [SQUARE; 2], fill(owner), Some(THIN));
                    picture.text(at, Anchor::Middle, TEXT, ink, &label.to_string());
                }
            }
        }
    }
    picture
}
