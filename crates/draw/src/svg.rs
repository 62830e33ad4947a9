use crate::picture::{Color, Picture, Shape, Stroke, short};

fn hex(Color(red, green, blue): Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn paint(fill: Option<Color>, stroke: Option<Stroke>) -> String {
    let mut paint = format!(r#"fill="{}""#, fill.map_or("none".to_owned(), hex));
    if let Some(Stroke { color, width, dashed }) = stroke {
        paint += &format!(r#" stroke="{}" stroke-width="{}""#, hex(color), short(width));
        paint.extend(dashed.then_some(r#" stroke-dasharray="2 2""#));
    }
    paint
}

fn element(shape: &Shape) -> String {
    match *shape {
        Shape::Path { ref points, fill, stroke } => {
            let points: Vec<String> =
                points.iter().map(|&[x, y]| format!("{},{}", short(x), short(y))).collect();
            let name = if fill.is_some() { "polygon" } else { "polyline" };
            format!(r#"<{name} points="{}" {}/>"#, points.join(" "), paint(fill, stroke))
        }
        Shape::Circle { center: [x, y], radius, fill, stroke } => {
            format!(
                r#"<circle cx="{}" cy="{}" r="{}" {}/>"#,
                short(x),
                short(y),
                short(radius),
                paint(Some(fill), Some(stroke))
            )
        }
        Shape::Text { at: [x, y], anchor, size, color, ref text } => {
            // Not every renderer knows `dominant-baseline`, so the text is lowered by hand.
            let (x, baseline, anchor) =
                (short(x), short(y + 0.33 * size), ["start", "middle", "end"][anchor as usize]);
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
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
        let [left, top, width, height] = [left, top, right - left, bottom - top].map(short);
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
}
