//! Puyo fields in sequence, and the map of who wins. Letters carry what the colours do.

use hissho_draw::{Anchor, Color, Picture, Stroke, text_width};
use hissho_job::Stop;
use hissho_puyo::{Chain, Side, Solution, Step};
use hissho_text::grouped;

use super::style::{FAINT, INK, TEXT, THIN};
use crate::error::Result;
use crate::puyo::cycle::Cycle;
use crate::puyo::map_table::Map;

const CELL: f64 = 14.0;
const PAGE: f64 = 520.0;
const MOST_CELLS: usize = 20_000;
/// Red, green, blue, yellow, purple and so on.
pub(super) const HUES: [Color; 8] = [
    Color(250, 150, 140),
    Color(150, 215, 150),
    Color(150, 185, 250),
    Color(250, 225, 120),
    Color(210, 165, 235),
    Color(140, 220, 225),
    Color(250, 190, 130),
    Color(215, 200, 175),
];
const NUISANCE: Color = Color(225, 225, 225);

/// A field above a caption, for a picture or a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Panel {
    /// It may have several lines.
    pub caption: String,
    /// The rows from the top, joined by `|`.
    pub field: String,
}

impl Panel {
    /// A field with its caption.
    pub fn new(caption: &str, field: &str) -> Self {
        Self { caption: caption.to_owned(), field: field.to_owned() }
    }

    /// Which of eight hues shows a symbol of a field, if it is a coloured puyo.
    pub fn hue(symbol: char) -> Option<usize> {
        "RGBYPCDEAFHIJKLMNOQSTUVWXZ"
            .find(symbol.to_ascii_uppercase())
            .map(|place| place % HUES.len())
    }

    /// Whether a symbol marks a puyo that is about to vanish.
    pub fn vanishes(symbol: char) -> bool {
        symbol.is_ascii_lowercase() || symbol == '+'
    }

    /// Each round of a chain that shows its field, with its score.
    pub fn of_rounds(steps: &[Step]) -> Vec<Self> {
        let panel = |step: &Step| {
            let caption = format!("round {}\n+{}", step.round, grouped(step.score));
            Some(Self { caption, field: step.field.clone()? })
        };
        steps.iter().map_while(panel).collect()
    }

    /// The field as each pair of a puzzle's solution lands, and what is left at the end.
    pub fn of_solution(solution: &Solution) -> Vec<Self> {
        let mut panels = Vec::new();
        for turn in &solution.turns {
            let mut caption = format!("{} at {}", turn.pair, turn.place);
            if turn.chain > 0 {
                caption += &format!("\nchain of {}", turn.chain);
            }
            panels.push(Self { caption, field: turn.landed.clone() });
        }
        panels.extend(solution.turns.last().map(|turn| Self::new("solved", &turn.settled)));
        panels
    }
}

impl Cycle {
    /// The field in which its loop begins, and the field after each pair of the loop.
    pub fn panels(&self) -> Vec<Panel> {
        let (_, repeated) = self.turns();
        // The loop ends in the field in which it begins.
        let mut panels = vec![Panel::new("", &repeated[repeated.len() - 1].field)];
        panels.extend(repeated.iter().map(|turn| Panel::new(&turn.pair, &turn.field)));
        panels
    }
}

impl Map {
    /// The table, with the bounds of Quan's thesis.
    pub fn picture(&self) -> crate::picture::Picture {
        crate::picture::Picture(map(self))
    }
}

/// Draws fields side by side. `is_real` marks the hidden row of the real game's field.
pub fn draw_panels(panels: &[Panel], is_real: bool) -> Result<crate::picture::Picture> {
    fields(panels, is_real).map(crate::picture::Picture)
}

pub(crate) fn chain(chain: &Chain) -> Result<crate::picture::Picture> {
    let mut panels = Panel::of_rounds(&chain.steps);
    panels.push(Panel::new("settled", &chain.settled));
    draw_panels(&panels, chain.real)
}

/// One field, with its floor at y = 0.
fn field(rows: &str, height: usize, has_hidden_row: bool) -> Picture {
    let mut picture = Picture::default();
    let width = CELL * rows.find('|').unwrap_or(rows.len()) as f64;
    let top = -CELL * height as f64;
    for (y, row) in rows.split('|').rev().enumerate() {
        for (x, symbol) in row.chars().enumerate().filter(|&(_, symbol)| symbol != '.') {
            let at = [CELL * (x as f64 + 0.5), -CELL * (y as f64 + 0.5)];
            if Panel::vanishes(symbol) {
                picture.rectangle(at, [CELL; 2], INK, None);
            }
            let hue = Panel::hue(symbol);
            picture.circle(
                at,
                CELL * hue.map_or(0.33, |_| 0.44),
                hue.map_or(NUISANCE, |hue| HUES[hue]),
                THIN,
            );
            if hue.is_some() {
                picture.text(at, Anchor::Middle, TEXT, INK, &symbol.to_uppercase().to_string());
            }
        }
    }
    picture.line(&[[0.0, top], [0.0, 0.0], [width, 0.0], [width, top]], THIN);
    if has_hidden_row {
        picture.line(&[[0.0, top + CELL], [width, top + CELL]], Stroke { dashed: true, ..THIN });
    }
    picture
}

/// The panels in rows across a page. What is about to vanish stands on black.
fn fields(panels: &[Panel], is_real: bool) -> Result<Picture> {
    if panels.iter().map(|panel| panel.field.len()).sum::<usize>() > MOST_CELLS {
        return Err(Stop::Limit("a picture is limited to 20,000 cells").into());
    }
    let heights = panels.iter().map(|panel| panel.field.split('|').count());
    let height = heights.fold(if is_real { 13 } else { 1 }, usize::max);
    let width = |Panel { caption, field }: &Panel| {
        let widths = caption.lines().map(|line| text_width(line, TEXT));
        widths.fold(CELL * field.find('|').unwrap_or(field.len()) as f64, f64::max)
    };
    let pitch = [panels.iter().map(width).fold(0.0, f64::max) + CELL, CELL * (height + 3) as f64];
    let mut picture = Picture::default();
    let across = ((PAGE / pitch[0]) as usize).max(1);
    for (index, panel) in panels.iter().enumerate() {
        let [x, y] = [pitch[0] * (index % across) as f64, pitch[1] * (index / across) as f64];
        picture.place(&field(&panel.field, height, is_real), 1.0, [x, y]);
        for (line, text) in panel.caption.lines().enumerate() {
            picture.text([x, y + 1.2 * TEXT * (line + 1) as f64], Anchor::Start, TEXT, INK, text);
        }
    }
    Ok(picture)
}

/// Widths down and colours across, with the thesis's two bounds as staircases.
fn map(map: &Map) -> Picture {
    const SIDE: f64 = 20.0;
    let mut picture = Picture::default();
    let colors = map.rows[0].cells.len() as u32;
    let at = |across: u32, down: u32| [SIDE * f64::from(across), SIDE * f64::from(down)];
    let mut stairs = [Vec::new(), Vec::new()];
    for row in &map.rows {
        picture.text(at(0, row.width), Anchor::Middle, TEXT, INK, &row.width.to_string());
        for cell in &row.cells {
            let (fill, mark) = match cell.winner {
                Some(Side::Player) => (HUES[2], "P"),
                Some(Side::Adversary) => (HUES[0], "A"),
                None => (Color::WHITE, ""),
            };
            picture.rectangle(
                at(cell.colors, row.width),
                [SIDE; 2],
                fill,
                Some(Stroke::solid(FAINT, 0.6)),
            );
            let mark = if cell.in_thesis || mark.is_empty() {
                mark.to_owned()
            } else {
                format!("{mark}*")
            };
            picture.text(at(cell.colors, row.width), Anchor::Middle, TEXT, INK, &mark);
        }
        for (stair, last) in stairs.iter_mut().zip([row.thesis_player, row.thesis_adversary - 1]) {
            let [x, y] = at(last.min(colors), row.width);
            stair.extend([-0.5, 0.5].map(|down| [x + SIDE / 2.0, y + SIDE * down]));
        }
    }
    for stair in &stairs {
        picture.line(stair, Stroke::solid(INK, 2.0));
    }
    for count in 1..=colors {
        picture.text(at(count, 0), Anchor::Middle, TEXT, INK, &count.to_string());
    }
    let title = format!("Lookahead {}: widths down, colours across", map.lookahead);
    picture.text([-SIDE / 4.0, -SIDE], Anchor::Start, TEXT, INK, &title);
    let key = [
        "P: the player wins.  A: the adversary wins.  Blank: open.",
        "Thick lines: the thesis's bounds.  *: not in the thesis.",
    ];
    for (line, text) in key.into_iter().enumerate() {
        let y = SIDE * (map.rows.len() as f64 + 1.2) + 1.3 * TEXT * line as f64;
        picture.text([-SIDE / 4.0, y], Anchor::Start, TEXT, INK, text);
    }
    picture
}
