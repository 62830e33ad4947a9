//! Many boards on one page, each above its value.

use hissho_draw::{Anchor, Picture, text_width};
use hissho_job::Stop;
use hissho_partizan::Position;

use super::board;
use super::style::{INK, TEXT};
use crate::error::Result;

/// The most boards in a strip. More make a page.
const FEW: usize = 32;
const SCALE: f64 = 0.6;
const GAP: f64 = 10.0;
/// A page's width over its height.
const PAGE: f64 = 0.7;
const LONGEST_LINE: usize = 18;

type Card = (Picture, [f64; 2]);

/// Up to 2,000 positions on one page, each above its label. A few are drawn larger, and as wide as a
/// column of text.
pub fn sheet<'a>(
    boards: impl IntoIterator<Item = Result<(crate::cgt::position::Position, &'a str)>>,
) -> Result<crate::picture::Picture> {
    const MOST_DRAWN: usize = 2000;
    let mut cards = Vec::new();
    for board in boards {
        if cards.len() == MOST_DRAWN {
            return Err(Stop::Limit("a sheet is limited to 2,000 boards").into());
        }
        let (position, label) = board?;
        board::cells_to_draw(&position.0)?;
        cards.push(card(&position.0, label));
    }
    Ok(crate::picture::Picture(if cards.len() <= FEW { strip(cards) } else { page(cards) }))
}

fn page(cards: Vec<Card>) -> Picture {
    let area: f64 = cards.iter().map(|(_, [width, height])| (width + GAP) * (height + GAP)).sum();
    in_rows(cards, 1.15 * (area * PAGE).sqrt())
}

fn strip(cards: Vec<Card>) -> Picture {
    let scale = if cards.len() <= 2 { 2.0 } else { 1.25 };
    let mut strip = Picture::default();
    strip.place(&in_rows(cards, 440.0), scale, [0.0; 2]);
    strip
}

fn in_rows(cards: Vec<Card>, page_width: f64) -> Picture {
    let mut sheet = Picture::default();
    let mut x = 0.0;
    let mut y = 0.0;
    let mut next_y = 0.0_f64;
    for (card, [width, height]) in cards {
        if x > 0.0 && x + width > page_width {
            x = 0.0;
            y = next_y;
        }
        sheet.place(&card, 1.0, [x, y]);
        x = x + width + GAP;
        next_y = next_y.max(y + height + GAP);
    }
    sheet
}

/// A board above its label, with its top left corner at the origin, and the size of both together.
fn card(position: &Position, value: &str) -> Card {
    let mut card = Picture::default();
    let board = board::picture(position, false);
    let [[left, top], [right, bottom]] =
        board.bounds().map(|corner| corner.map(|length| length * SCALE));
    let letters = Vec::from_iter(value.chars());
    let lines = Vec::from_iter(letters.chunks(LONGEST_LINE).map(String::from_iter));
    let width = (right - left).max(text_width(lines.first().map_or("", String::as_str), TEXT));
    card.place(&board, SCALE, [(width - left - right) / 2.0, -top]);
    let mut height = bottom - top;
    for line in &lines {
        card.text([width / 2.0, height + 0.7 * TEXT], Anchor::Middle, TEXT, INK, line);
        height += 1.2 * TEXT;
    }
    (card, [width, height])
}

#[test]
fn a_label_is_broken_between_its_letters() {
    let position = crate::cgt::Position::new("domineering", "..|..").unwrap();
    let label = format!("1{}", "↑".repeat(LONGEST_LINE));
    let svg = sheet([Ok((position, label.as_str()))]).unwrap().svg();
    assert_eq!(svg.matches('↑').count(), LONGEST_LINE);
}
