//! A plot of nim-values against heaps.

use hissho_draw::{Anchor, Color, Picture, Stroke};
use hissho_heaps::Period;
use hissho_text::grouped;
use hissho_values::Player;

use super::style::{FAINT, INK, TEXT, THIN, color};
use crate::cgt::heaps::NimValues;
use crate::error::Result;
use crate::job::Job;

const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 200.0;
/// Beyond these, neighbouring heaps or values share a cell, so that any plot stays a small file.
const MOST_COLUMNS: u64 = 200;
const MOST_ROWS: u64 = 100;

/// Whole numbers from 0, spread over a length in cells.
struct Axis {
    count: u64,
    cells: u64,
    length: f64,
}

impl Axis {
    fn new(count: u64, most_cells: u64, length: f64) -> Self {
        Self { count, cells: count.min(most_cells), length }
    }

    fn cell(&self, number: u64) -> usize {
        (number * self.cells / self.count) as usize
    }

    fn cell_size(&self) -> f64 {
        self.length / self.cells as f64
    }

    fn place(&self, number: u64) -> f64 {
        (number as f64 + 0.5) * self.length / self.count as f64
    }

    /// At most six round numbers.
    fn ticks(&self) -> impl Iterator<Item = u64> {
        let steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let step = steps.into_iter().find(|step| step * 6 >= self.count).unwrap_or(1);
        (0..self.count.div_ceil(step)).map(move |tick| tick * step)
    }
}

pub(crate) fn plot(values: &NimValues, job: &Job) -> Result<Picture> {
    let mut largest = 0;
    values.for_each(job, |_, value| {
        largest = largest.max(value);
        Ok(())
    })?;
    let across = Axis::new(values.count, MOST_COLUMNS, WIDTH);
    let up = Axis::new(u64::from(largest) + 1, MOST_ROWS, HEIGHT);
    let mut rows = vec![vec![false; across.cells as usize]; up.cells as usize];
    values.for_each(job, |heap, value| {
        rows[up.cell(value.into())][across.cell(heap)] = true;
        Ok(())
    })?;

    let mut picture = Picture::default();
    draw_axes(&mut picture, &across, &up);
    if let Some(period) = values.sequence.period().filter(|period| period.start < values.count) {
        draw_period(&mut picture, period, &across);
    }
    for (row, cells) in rows.iter().enumerate() {
        draw_row(&mut picture, cells, -(row as f64 + 0.5) * up.cell_size(), &across, &up);
    }
    Ok(picture)
}

fn draw_axes(picture: &mut Picture, across: &Axis, up: &Axis) {
    picture.line(&[[0.0, -HEIGHT], [0.0, 0.0], [WIDTH, 0.0]], THIN);
    for heap in across.ticks() {
        let x = across.place(heap);
        picture.line(&[[x, 0.0], [x, 3.0]], THIN);
        picture.text([x, TEXT + 2.0], Anchor::Middle, TEXT, INK, &grouped(heap));
    }
    for value in up.ticks() {
        let y = -up.place(value);
        picture.line(&[[0.0, y], [-3.0, y]], THIN);
        picture.text([-6.0, y], Anchor::End, TEXT, INK, &grouped(value));
    }
    picture.text([WIDTH + 4.0, 0.0], Anchor::Start, TEXT, INK, "heap");
    picture.text([-6.0, -HEIGHT - TEXT], Anchor::End, TEXT, INK, "nim-value");
}

fn draw_period(picture: &mut Picture, period: Period, across: &Axis) {
    let x = period.start as f64 * WIDTH / across.count as f64;
    picture.line(
        &[[x, 0.0], [x, -HEIGHT - 3.0]],
        Stroke { dashed: true, ..Stroke::solid(FAINT, 0.8) },
    );
    let label = format!("period {} from {}", grouped(period.length), grouped(period.start));
    let anchor = if x < WIDTH / 2.0 { Anchor::Start } else { Anchor::End };
    picture.text([x, -HEIGHT - TEXT], anchor, TEXT, INK, &label);
}

/// A dot for each heap where each has its own cell, and otherwise a bar for each run of cells.
fn draw_row(picture: &mut Picture, cells: &[bool], y: f64, across: &Axis, up: &Axis) {
    let ink: Color = color(Player::Left);
    let width = across.cell_size();
    let has_dots = across.cells == across.count;
    let mut column = 0.0;
    for run in cells.chunk_by(|one, next| one == next && !has_dots) {
        let length = run.len() as f64;
        let center = [(column + length / 2.0) * width, y];
        if run[0] && has_dots {
            picture.circle(center, (0.4 * width).clamp(1.2, 2.5), ink, Stroke::solid(ink, 0.1));
        } else if run[0] {
            picture.rectangle(center, [length * width, (0.8 * up.cell_size()).min(2.0)], ink, None);
        }
        column += length;
    }
}
