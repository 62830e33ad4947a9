//! How far the positions of a table are from the end.

use hissho_draw::{Anchor, Picture, Stroke};
use hissho_text::grouped;
use hissho_values::Player;

use super::style::{FAINT, INK, TEXT, THIN, fill};

/// For each number of plies, a bar for the wins and one for the losses, on a logarithmic scale.
pub(crate) fn histogram(counts: &[[u64; 2]]) -> Picture {
    const WIDTH: f64 = 420.0;
    const DECADE: f64 = 24.0;
    let mut picture = Picture::default();
    let pitch = WIDTH / counts.len().max(1) as f64;
    // Half a decade more, so that a single position has a bar.
    let height = |count: u64| ((count as f64).log10() + 0.5) * DECADE;
    let decades = counts
        .as_flattened()
        .iter()
        .max()
        .and_then(|most| most.checked_ilog10())
        .map_or(0, |decade| decade + 1)
        .min(19);
    for count in (0..=decades).map(|decade| 10_u64.pow(decade)) {
        picture.line(&[[0.0, -height(count)], [WIDTH, -height(count)]], Stroke::solid(FAINT, 0.5));
        picture.text([-4.0, -height(count)], Anchor::End, TEXT, INK, &grouped(count));
    }
    let colors = Player::BOTH.map(fill);
    let labels_apart = [1, 2, 5, 10, 20, 50]
        .into_iter()
        .find(|step| counts.len() / step <= 14)
        .unwrap_or(counts.len() / 1000 * 100 + 100);
    for (plies, &both) in counts.iter().enumerate() {
        let x = (plies as f64 + 0.5) * pitch;
        let bars: Vec<_> = both.into_iter().zip(colors).filter(|&(count, _)| count > 0).collect();
        let width = pitch / bars.len().max(1) as f64;
        for (place, &(count, color)) in bars.iter().enumerate() {
            let offset = (place as f64 + 0.5) * width - pitch / 2.0;
            picture.rectangle(
                [x + offset, -height(count) / 2.0],
                [width, height(count)],
                color,
                None,
            );
        }
        if plies % labels_apart == 0 {
            picture.text([x, 9.0], Anchor::Middle, TEXT, INK, &plies.to_string());
        }
    }
    picture.line(&[[0.0, 0.0], [WIDTH, 0.0]], THIN);
    picture.text([0.0, 24.0], Anchor::Start, TEXT, INK, "positions by plies to the end");
    for (x, color, name) in
        [(WIDTH - 110.0, colors[0], "wins"), (WIDTH - 50.0, colors[1], "losses")]
    {
        picture.rectangle([x, 24.0], [8.0; 2], color, None);
        picture.text([x + 8.0, 24.0], Anchor::Start, TEXT, INK, name);
    }
    picture
}
