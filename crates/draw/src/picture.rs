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

/// The width of a text, which is set in a typewriter font.
pub fn text_width(text: &str, size: f64) -> f64 {
    0.6 * size * text.chars().count() as f64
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
        let moved =
            |point: &mut Point| *point = [0, 1].map(|axis| point[axis] * scale + offset[axis]);
        for mut shape in other.shapes.iter().cloned() {
            match &mut shape {
                Shape::Path { points, stroke, .. } => {
                    points.iter_mut().for_each(moved);
                    stroke.iter_mut().for_each(|stroke| stroke.width *= scale);
                }
                Shape::Circle { center, radius, stroke, .. } => {
                    moved(center);
                    (*radius, stroke.width) = (*radius * scale, stroke.width * scale);
                }
                Shape::Text { at, size, .. } => {
                    moved(at);
                    *size = short(*size * scale);
                }
            }
            self.shapes.push(shape);
        }
    }

    /// The top left and bottom right corners around everything, with a margin.
    pub fn bounds(&self) -> [Point; 2] {
        const MARGIN: f64 = 4.0;
        let corners = |shape: &Shape| match *shape {
            Shape::Path { ref points, .. } => points.clone(),
            Shape::Circle { center: [x, y], radius, .. } => {
                vec![[x - radius, y - radius], [x + radius, y + radius]]
            }
            Shape::Text { at: [x, y], anchor, size, ref text, .. } => {
                let width = text_width(text, size);
                let left = x - width * f64::from(anchor as u8) / 2.0;
                vec![[left, y - size / 2.0], [left + width, y + size / 2.0]]
            }
        };
        let points: Vec<Point> = self.shapes.iter().flat_map(corners).collect();
        let extreme = |pick: fn(f64, f64) -> f64, margin: f64| {
            [0, 1].map(|axis| {
                points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0) + margin
            })
        };
        [extreme(f64::min, -MARGIN), extreme(f64::max, MARGIN)]
    }
}

/// At most two decimals, and none that are not needed.
pub(crate) fn short(length: f64) -> f64 {
    (length * 100.0).round() / 100.0 + 0.0
}
