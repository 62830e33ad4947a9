//! A strategy as a tree that grows to the right. A guess that cannot be the secret has a dashed box.

use hissho_draw::{Anchor, Color, Picture, Stroke, text_width};
use hissho_job::Stop;
use hissho_mastermind::Step;

use super::style::{INK, TEXT, THIN};
use crate::error::Result;
use crate::mastermind::strategy::Strategy;

/// A tree is drawn as deep as this many rows allow, unless a depth is asked for.
const COMFORTABLE: usize = 48;
const MOST_ROWS: usize = 5000;
const ROW: f64 = 16.0;
const PAD: f64 = 4.0;
const SMALL: f64 = 7.0;
const SHADE: Color = Color(228, 236, 250);

fn rows(step: &Step, depth: u32) -> usize {
    step.next.iter().filter(|_| depth > 1).map(|next| rows(next, depth - 1)).sum::<usize>().max(1)
}

fn height(step: &Step) -> u32 {
    1 + step.next.iter().map(height).fold(0, u32::max)
}

/// Letters of East Asian scripts are about twice as wide as others.
fn width(text: &str, size: f64) -> f64 {
    text_width(text, size) * if text.chars().any(|letter| letter >= '\u{2e80}') { 1.7 } else { 1.0 }
}

/// Shows `depth` guesses of each game.
fn picture(root: &Step, depth: Option<u32>) -> Result<Picture> {
    let fitting =
        || (3..=height(root)).take_while(|&depth| rows(root, depth) <= COMFORTABLE).last();
    let depth = depth.or_else(fitting).unwrap_or(2);
    if rows(root, depth) > MOST_ROWS {
        return Err(Stop::Limit(
            "a drawn strategy is limited to 5,000 rows; ask for a smaller --depth",
        )
        .into());
    }
    let mut picture = Picture::default();
    draw(root, depth, [0.0, 0.0], &mut picture);
    Ok(picture)
}

/// The box starts at `[left, y]`, and the first of the steps after it is on the same row.
fn draw(step: &Step, depth: u32, [left, y]: [f64; 2], picture: &mut Picture) {
    let across = width(&step.guess, TEXT) + 2.0 * PAD;
    let (fill, edge) =
        if step.finds { (SHADE, THIN) } else { (Color::WHITE, Stroke { dashed: true, ..THIN }) };
    picture.rectangle([left + across / 2.0, y], [across, TEXT + 3.0], fill, Some(edge));
    picture.text([left + across / 2.0, y], Anchor::Middle, TEXT, INK, &step.guess);
    if step.next.is_empty() {
        return;
    }
    let right = left + across;
    let trunk = left + across + 2.0 * PAD;
    if depth <= 1 {
        return picture.text(
            [right + PAD, y],
            Anchor::Start,
            SMALL,
            INK,
            &format!("... {} secrets", step.secrets),
        );
    }
    let widest = step.next.iter().map(|next| width(&next.answer, SMALL)).fold(0.0, f64::max);
    let next_left = trunk + widest + 3.0 * PAD;
    let mut next_y = y;
    for next in &step.next {
        picture.line(&[[right, y], [trunk, y], [trunk, next_y], [next_left, next_y]], THIN);
        picture.text([trunk + PAD, next_y - SMALL * 0.7], Anchor::Start, SMALL, INK, &next.answer);
        draw(next, depth - 1, [next_left, next_y], picture);
        next_y += ROW * rows(next, depth - 1) as f64;
    }
}

impl Strategy {
    /// The tree of the first `depth` guesses of each game, or of as many as fit a page.
    pub fn picture(&self, depth: Option<u32>) -> Result<crate::picture::Picture> {
        picture(&self.0.steps(), depth).map(crate::picture::Picture)
    }
}
