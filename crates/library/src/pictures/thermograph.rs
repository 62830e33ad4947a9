//! A thermograph, with its corners marked on both axes.

use hissho_draw::{Anchor, Picture, Point, Stroke, text_width};
use hissho_values::{Dyadic, Player, Thermograph};

use super::style::{FAINT, INK, TEXT, THIN, color};

/// The distance between the two stops.
const BASE: f64 = 200.0;
const OVERHANG: f64 = 24.0;

/// As is the custom, values grow to the left. Both axes have the same scale.
pub(crate) fn picture(graph: &Thermograph) -> Picture {
    let walls = Player::BOTH.map(|player| graph.wall(player));
    let spread = walls[0][0].0.distance_to(walls[1][0].0).abs();
    let scale = if spread > 0.0 {
        BASE / spread.max(1.2 * graph.temperature.distance_to(Dyadic::ZERO).abs())
    } else {
        0.0
    };
    let point = |&(value, temperature): &(Dyadic, Dyadic)| -> Point {
        [value.distance_to(graph.mean) * scale, temperature.distance_to(Dyadic::ZERO) * scale]
    };
    let [left, right] = [point(&walls[0][0])[0] - OVERHANG, point(&walls[1][0])[0] + OVERHANG];
    let foot = point(&(graph.mean, graph.temperature.max(Dyadic::ZERO)));
    let top = foot[1] - 2.0 * OVERHANG;

    let mut picture = Picture::default();
    // The stops, the mean and the temperature first: where labels would collide, those stay.
    let corners = [walls[0][0], walls[1][0], (graph.mean, graph.temperature.max(Dyadic::ZERO))]
        .into_iter()
        .chain(walls.concat());
    let mut taken_across = Vec::new();
    let mut taken_down = Vec::new();
    for corner @ (value, temperature) in corners {
        let [x, y] = point(&corner);
        let guide = Stroke { dashed: true, ..Stroke::solid(FAINT, 0.5) };
        if claim(&mut taken_across, x, text_width(&value.to_string(), TEXT) + 4.0) {
            picture.line(&[[x, y], [x, 0.0]], guide);
            picture.line(&[[x, 0.0], [x, 3.0]], THIN);
            picture.text([x, TEXT + 2.0], Anchor::Middle, TEXT, INK, &value.to_string());
        }
        if claim(&mut taken_down, y, TEXT + 1.0) {
            picture.line(&[[x, y], [left, y]], guide);
            picture.line(&[[left, y], [left - 3.0, y]], THIN);
            picture.text([left - 6.0, y], Anchor::End, TEXT, INK, &temperature.to_string());
        }
    }
    picture.line(&[[left, top], [left, 0.0], [right, 0.0]], THIN);
    picture.text([left, top - TEXT], Anchor::Middle, TEXT, INK, "temperature");
    picture.text([right + 4.0, 0.0], Anchor::Start, TEXT, INK, "value");
    for (player, wall) in Player::BOTH.into_iter().zip(&walls).filter(|_| spread > 0.0) {
        picture.line(
            &wall.iter().map(point).chain([foot]).collect::<Vec<_>>(),
            Stroke::solid(color(player), 1.6),
        );
    }
    let mast = Stroke::solid(INK, 1.6);
    picture.line(&[foot, [0.0, top]], mast);
    picture.line(&[[-3.5, top + 6.0], [0.0, top], [3.5, top + 6.0]], mast);
    picture
}

/// Takes the stretch of an axis around `middle`, unless some of it is taken.
fn claim(taken: &mut Vec<(f64, f64)>, middle: f64, length: f64) -> bool {
    let is_free = taken
        .iter()
        .all(|&(other, other_length)| (other - middle).abs() >= (length + other_length) / 2.0);
    if is_free {
        taken.push((middle, length));
    }
    is_free
}
