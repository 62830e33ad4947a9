//! The shapes of a picture, and the room that they take.

use unicode_width::UnicodeWidthStr;

/// `[x, y]`.
pub type Point = [f64; 2];

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub u8, pub u8, pub u8);

impl Color {
    /// Black.
    pub const BLACK: Self = Self(0, 0, 0);
    /// White.
    pub const WHITE: Self = Self(255, 255, 255);
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// Its colour.
    pub color: Color,
    /// Its thickness.
    pub width: f64,
    /// Dashes instead of a solid line.
    pub dashed: bool,
}

impl Stroke {
    /// A solid line.
    pub const fn solid(color: Color, width: f64) -> Self {
        Self { color, width, dashed: false }
    }
}

/// Which end of a text is at its point. It is always centred vertically.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// The left end.
    Start,
    /// The middle.
    Middle,
    /// The right end.
    End,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// Closed if it is filled.
    Path {
        points: Vec<Point>,
        fill: Option<Color>,
        stroke: Option<Stroke>,
    },
    Circle {
        center: Point,
        radius: f64,
        fill: Color,
        stroke: Stroke,
    },
    Text {
        at: Point,
        anchor: Anchor,
        size: f64,
        color: Color,
        text: String,
    },
}

/// Shapes, each drawn over the earlier ones.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub(crate) shapes: Vec<Shape>,
}

/// The width of a text, which is set in a typewriter font. Kana and kanji take two columns.
pub fn text_width(text: &str, size: f64) -> f64 {
    const COLUMN_WIDTH: f64 = 0.6;
    COLUMN_WIDTH * size * text.width() as f64
}

/// Whether a character has no glyph. XML forbids most of these, and TeX obeys some.
pub(crate) fn is_unprintable(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}')
}

impl Picture {
    /// A line through `points`.
    pub fn line(&mut self, points: &[Point], stroke: Stroke) {
        self.shapes.push(Shape::Path { points: points.to_vec(), fill: None, stroke: Some(stroke) });
    }

    /// A filled rectangle of `size` around `center`.
    pub fn rectangle(&mut self, [x, y]: Point, size: Point, fill: Color, stroke: Option<Stroke>) {
        let [across, down] = size.map(|side| side / 2.0);
        let points = vec![
            [x - across, y - down],
            [x + across, y - down],
            [x + across, y + down],
            [x - across, y + down],
        ];
        self.shapes.push(Shape::Path { points, fill: Some(fill), stroke });
    }

    /// A filled circle.
    pub fn circle(&mut self, center: Point, radius: f64, fill: Color, stroke: Stroke) {
        self.shapes.push(Shape::Circle { center, radius, fill, stroke });
    }

    /// One line of text.
    pub fn text(&mut self, at: Point, anchor: Anchor, size: f64, color: Color, text: &str) {
        self.shapes.push(Shape::Text { at, anchor, size, color, text: text.to_owned() });
    }

    /// Draws `other`, scaled about its origin and then moved by `offset`.
    pub fn place(&mut self, other: &Self, scale: f64, offset: Point) {
        let moved = |[x, y]: Point| [x * scale + offset[0], y * scale + offset[1]];
        for mut shape in other.shapes.iter().cloned() {
            match &mut shape {
                Shape::Path { points, stroke, .. } => {
                    for point in points {
                        *point = moved(*point);
                    }
                    if let Some(stroke) = stroke {
                        stroke.width *= scale;
                    }
                }
                Shape::Circle { center, radius, stroke, .. } => {
                    *center = moved(*center);
                    *radius *= scale;
                    stroke.width *= scale;
                }
                Shape::Text { at, size, .. } => {
                    *at = moved(*at);
                    *size = rounded(*size * scale);
                }
            }
            self.shapes.push(shape);
        }
    }

    /// The top left and bottom right corners around everything, with a margin.
    pub fn bounds(&self) -> [Point; 2] {
        const MARGIN: f64 = 4.0;
        let mut corners = self.shapes.iter().flat_map(Shape::corners);
        let [mut left, mut top] = corners.next().unwrap_or([0.0, 0.0]);
        let mut right = left;
        let mut bottom = top;
        for [x, y] in corners {
            left = left.min(x);
            right = right.max(x);
            top = top.min(y);
            bottom = bottom.max(y);
        }
        [[left - MARGIN, top - MARGIN], [right + MARGIN, bottom + MARGIN]]
    }
}

impl Shape {
    /// Points such that any upright rectangle around them is around the whole shape.
    fn corners(&self) -> Vec<Point> {
        match *self {
            Self::Path { ref points, .. } => points.clone(),
            Self::Circle { center: [x, y], radius, .. } => {
                vec![[x - radius, y - radius], [x + radius, y + radius]]
            }
            Self::Text { at: [x, y], anchor, size, ref text, .. } => {
                let width = text_width(text, size);
                let left = match anchor {
                    Anchor::Start => x,
                    Anchor::Middle => x - width / 2.0,
                    Anchor::End => x - width,
                };
                vec![[left, y - size / 2.0], [left + width, y + size / 2.0]]
            }
        }
    }
}

/// A length with at most two decimals. Adding zero turns `-0` into `0`.
pub(crate) fn rounded(length: f64) -> f64 {
    (length * 100.0).round() / 100.0 + 0.0
}
