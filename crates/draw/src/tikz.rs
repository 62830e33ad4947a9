use crate::picture::{Color, Picture, Point, Shape, Stroke, short};

fn rgb(Color(red, green, blue): Color) -> String {
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

fn point([x, y]: Point) -> String {
    format!("({},{})", short(x), short(y))
}

fn paint(fill: Option<Color>, stroke: Option<Stroke>) -> String {
    let mut options = Vec::from_iter(fill.map(|color| format!("fill={}", rgb(color))));
    if let Some(Stroke { color, width, dashed }) = stroke {
        options.push(format!("draw={}, line width={}*\\fit pt", rgb(color), short(width)));
        options.extend(dashed.then(|| "dash pattern=on 2pt off 2pt".to_owned()));
    }
    options.join(", ")
}

/// A typewriter font has every ASCII sign in its place, so any of them can be asked for by number.
fn escaped(text: &str) -> String {
    let escape = |symbol: char| match symbol {
        '\\' | '{' | '}' | '^' | '_' | '~' | '#' | '$' | '%' | '&' | '<' | '>' | '|' => {
            format!("\\symbol{{{}}}", symbol as u32)
        }
        _ => symbol.to_string(),
    };
    text.chars().map(escape).collect()
}

fn command(shape: &Shape) -> String {
    match *shape {
        Shape::Path { ref points, fill, stroke } => {
            let path: Vec<String> =
                points.iter().copied().map(point).chain(fill.map(|_| "cycle".to_owned())).collect();
            format!("\\path[{}] {};", paint(fill, stroke), path.join(" -- "))
        }
        Shape::Circle { center, radius, fill, stroke } => {
            format!(
                "\\path[{}] {} circle[radius={}pt];",
                paint(Some(fill), Some(stroke)),
                point(center),
                short(radius)
            )
        }
        Shape::Text { at, anchor, size, color, ref text } => format!(
            "\\node[anchor={}, text={}, font=\\fontsize{{{size}}}{{{size}}}\\selectfont\\ttfamily] at {} {{{}}};",
            ["west", "center", "east"][anchor as usize],
            rgb(color),
            point(at),
            escaped(text)
        ),
    }
}

impl Picture {
    /// A `tikzpicture` for `\input`, which needs only `\usepackage{tikz}`. If it is larger than the
    /// text of the page, it shrinks to fit.
    pub fn tikz(&self) -> String {
        let commands: String =
            self.shapes.iter().map(|shape| format!("  {}\n", command(shape))).collect();
        let [[left, top], [right, bottom]] = self.bounds();
        let [width, height] = [right - left, bottom - top].map(|size| short(size.max(1.0)));
        format!(
            r"\begin{{tikzpicture}}[x=1pt, y=-1pt, inner sep=0pt, line join=round]
  \pgfmathsetmacro\fit{{min(1, 0.98*(\linewidth-\parindent)/{width}, 0.9*\textheight/{height})}}
  \tikzset{{scale=\fit, transform shape}}
{commands}\end{{tikzpicture}}
"
        )
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn signs_that_tex_would_obey_are_escaped() {
        assert_eq!(super::escaped("{^|*2}"), r"\symbol{123}\symbol{94}\symbol{124}*2\symbol{125}");
    }
}
