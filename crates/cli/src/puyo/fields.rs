//! Fields on a terminal.

use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use hissho::puyo::Panel;

const LINE: usize = 78;
const GAP: usize = 3;
/// In the order of [`Panel::hue`].
const HUES: [u8; 8] = [9, 10, 12, 11, 13, 14, 208, 180];

pub(super) fn painted(cells: &str) -> String {
    let cell = |symbol: char| {
        let style =
            Style::new().fg_color(Panel::hue(symbol).map(|hue| Ansi256Color(HUES[hue]).into()));
        let style = if Panel::vanishes(symbol) { style.invert() } else { style };
        format!("{style}{symbol}{style:#}")
    };
    cells.chars().map(cell).collect()
}

pub(super) fn write_field(out: &mut dyn Write, field: &str) -> io::Result<()> {
    field.split('|').try_for_each(|row| writeln!(out, "  {}", painted(row)))
}

/// Side by side on a common floor, in as many strips as it takes.
pub(super) fn write_panels(out: &mut dyn Write, panels: &[Panel]) -> io::Result<()> {
    let widths =
        panels.iter().flat_map(|panel| panel.caption.lines().chain(panel.field.split('|')));
    let pitch = widths.map(str::len).max().unwrap_or(0) + GAP;
    for strip in panels.chunks((LINE / pitch).max(1)) {
        let fields: Vec<Vec<&str>> =
            strip.iter().map(|panel| panel.field.split('|').rev().collect()).collect();
        let captions: Vec<Vec<&str>> =
            strip.iter().map(|panel| panel.caption.lines().collect()).collect();
        let longest = |lists: &[Vec<&str>]| lists.iter().map(Vec::len).max().unwrap_or(0);
        let line = |lists: &[Vec<&str>], index: usize, paint: fn(&str) -> String| {
            let texts = lists.iter().map(|list| list.get(index).copied().unwrap_or_default());
            texts.map(|text| paint(text) + &" ".repeat(pitch - text.len())).collect::<String>()
        };
        writeln!(out)?;
        let rows = (0..longest(&fields)).rev().map(|y| line(&fields, y, painted));
        for line in
            rows.chain((0..longest(&captions)).map(|index| line(&captions, index, str::to_owned)))
        {
            writeln!(out, "  {}", line.trim_end())?;
        }
    }
    Ok(())
}
