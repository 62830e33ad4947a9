//! A picture as an SVG file.

use crate::picture::{Anchor, Color, Picture, Shape, Stroke, is_unprintable, rounded};

fn hex(Color(red, green, blue): Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn paint(fill: Option<Color>, stroke: Option<Stroke>) -> String {
    let mut paint = format!(r#"fill="{}""#, fill.map_or("none".to_owned(), hex));
    if let Some(Stroke { color, width, dashed }) = stroke {
        paint += &format!(r#" stroke="{}" stroke-width="{}""#, hex(color), rounded(width));
        if dashed {
            paint += r#" stroke-dasharray="2 2""#;
        }
    }
    paint
}

fn element(shape: &Shape) -> String {
    match *shape {
        Shape::Path { ref points, fill, stroke } => {
            let points: Vec<String> =
                points.iter().map(|&[x, y]| format!("{},{}", rounded(x), rounded(y))).collect();
            let name = if fill.is_some() { "polygon" } else { "polyline" };
            format!(r#"<{name} points="{}" {}/>"#, points.join(" "), paint(fill, stroke))
        }
        Shape::Circle { center: [x, y], radius, fill, stroke } => {
            format!(
                r#"<circle cx="{}" cy="{}" r="{}" {}/>"#,
                rounded(x),
                rounded(y),
                rounded(radius),
                paint(Some(fill), Some(stroke))
            )
        }
        Shape::Text { at: [x, y], anchor, size, color, ref text } => {
            let x = rounded(x);
            // Not every renderer knows `dominant-baseline`, so the text is lowered by hand.
            let baseline = rounded(y + 0.33 * size);
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            let printable = text.replace(is_unprintable, "\u{fffd}");
            let text = html_escape::encode_text(&printable);
            format!(
                r#"<text x="{x}" y="{baseline}" text-anchor="{anchor}" font-size="{size}" fill="{}">{text}</text>"#,
                hex(color)
            )
        }
    }
}

impl Picture {
    /// A complete SVG file.
    pub fn svg(&self) -> String {
        let [[left, top], [right, bottom]] = self.bounds();
        let [left, top, width, height] = [left, top, right - left, bottom - top].map(rounded);
        let elements: String = self.shapes.iter().map(|shape| element(shape) + "\n").collect();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" viewBox="{left} {top} {width} {height}" font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" stroke-linejoin="round">
<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="white"/>
{elements}</svg>
"#
        )
    }
}

#[cfg(test)]
mod tests {
    use crate::{Anchor, Color, Picture};

    #[test]
    fn text_stays_text() {
        let mut picture = Picture::default();
        picture.text([0.0, 0.0], Anchor::Start, 10.0, Color::BLACK, "^<2>&");
        assert!(picture.svg().contains(">^&lt;2&gt;&amp;</text>"));
        assert!(picture.svg().contains(r#"viewBox="-4 -9 38 18""#));
    }

    #[test]
    fn characters_that_xml_forbids_are_replaced() {
        let mut picture = Picture::default();
        picture.text([0.0, 0.0], Anchor::Start, 10.0, Color::BLACK, "a\u{1}b\u{ffff}");
        assert!(picture.svg().contains(">a\u{fffd}b\u{fffd}</text>"));
    }
}
