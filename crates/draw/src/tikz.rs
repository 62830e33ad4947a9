//! A picture as a `tikzpicture` for LaTeX.

use std::collections::BTreeSet;

use crate::picture::{Anchor, Color, Picture, Point, Shape, Stroke, is_unprintable, rounded};

/// TeX cannot hold a length over 16,383 pt, not even on the way to a smaller one.
const LONGEST_LENGTH: f64 = 16_000.0;

impl Picture {
    /// A `tikzpicture` for `\input`. If it is larger than the text of the page, it shrinks to fit. It
    /// needs `\usepackage{tikz}`, and whatever [`tikz_note`](Self::tikz_note) says.
    pub fn tikz(&self) -> String {
        let [[left, top], [right, bottom]] = self.bounds();
        let lengths = [left, top, right, bottom, right - left, bottom - top];
        let longest = lengths.into_iter().map(f64::abs).fold(1.0, f64::max);
        let writer = Writer { divisor: (longest / LONGEST_LENGTH).ceil() };
        let width = writer.length((right - left).max(1.0));
        let height = writer.length((bottom - top).max(1.0));

        let mut lines = Vec::new();
        if let Some(note) = self.tikz_note() {
            lines.push(format!("% Note: {note}"));
        }
        lines
            .push(r"\begin{tikzpicture}[x=1pt, y=-1pt, inner sep=0pt, line join=round]".to_owned());
        lines.push(format!(
            r"  \pgfmathsetmacro\fit{{min(1, 0.98*(\linewidth-\parindent)/{width}, 0.9*\textheight/{height})}}"
        ));
        lines.push(r"  \tikzset{scale=\fit, transform shape}".to_owned());
        if writer.divisor > 1.0 {
            // Fonts come only in some sizes, so a text is set at its own size and then scaled.
            lines.push(format!(r"  \tikzset{{every node/.style={{scale=1/{}}}}}", writer.divisor));
        }
        for shape in &self.shapes {
            lines.push(format!("  {}", writer.command(shape)));
        }
        lines.push(r"\end{tikzpicture}".to_owned());
        lines.join("\n") + "\n"
    }

    /// What else a document needs to set [`tikz`](Self::tikz), if anything. The file starts with the
    /// same words as a comment.
    ///
    /// ```
    /// use hissho_draw::{Anchor, Color, Picture};
    ///
    /// let mut picture = Picture::default();
    /// picture.text([0.0, 0.0], Anchor::Start, 10.0, Color::BLACK, "señor");
    /// assert_eq!(picture.tikz_note(), None);
    /// picture.text([0.0, 12.0], Anchor::Start, 10.0, Color::BLACK, "λόγος");
    /// assert!(picture.tikz_note().unwrap().contains("lualatex"));
    /// ```
    pub fn tikz_note(&self) -> Option<String> {
        let texts = self.shapes.iter().filter_map(|shape| match shape {
            Shape::Text { text, .. } => Some(text.as_str()),
            _ => None,
        });
        tex_note("TikZ picture", texts)
    }
}

/// What a document needs to set these texts in a typewriter font, if anything. They are in `what`.
pub fn tex_note<'a>(what: &str, texts: impl Iterator<Item = &'a str>) -> Option<String> {
    const EXAMPLES: usize = 8;
    let unusual: BTreeSet<char> =
        texts.flat_map(str::chars).filter(|&symbol| needs_other_font(symbol)).collect();
    if unusual.is_empty() {
        return None;
    }
    let examples: String = unusual.into_iter().take(EXAMPLES).collect();
    Some(format!(
        r"the {what} has characters such as {examples}, which LaTeX's own fonts may lack; compile it with lualatex or xelatex, after \usepackage{{fontspec}} and \setmonofont with a font that has them, such as DejaVu Sans Mono for Greek and Cyrillic or Noto Sans Mono CJK JP for kana"
    ))
}

/// With no packages, pdfLaTeX is sure to have only ASCII and most letters of Latin-1.
fn needs_other_font(symbol: char) -> bool {
    let is_latin = matches!(symbol, 'À'..='ÿ') && !"ÐðÞþ".contains(symbol);
    !symbol.is_ascii() && !is_latin && !is_unprintable(symbol)
}

/// Writes shapes, with every length divided by a whole number so that TeX can hold it.
struct Writer {
    divisor: f64,
}

impl Writer {
    fn length(&self, length: f64) -> f64 {
        rounded(length / self.divisor)
    }

    fn point(&self, [x, y]: Point) -> String {
        format!("({},{})", self.length(x), self.length(y))
    }

    fn paint(&self, fill: Option<Color>, stroke: Option<Stroke>) -> String {
        let mut options = Vec::new();
        if let Some(color) = fill {
            options.push(format!("fill={}", rgb(color)));
        }
        if let Some(Stroke { color, width, dashed }) = stroke {
            options.push(format!(
                r"draw={}, line width={}*\fit pt",
                rgb(color),
                self.length(width)
            ));
            if dashed {
                options.push("dash pattern=on 2pt off 2pt".to_owned());
            }
        }
        options.join(", ")
    }

    fn command(&self, shape: &Shape) -> String {
        match *shape {
            Shape::Path { ref points, fill, stroke } => {
                let mut path: Vec<String> = points.iter().map(|&point| self.point(point)).collect();
                if fill.is_some() {
                    path.push("cycle".to_owned());
                }
                format!(r"\path[{}] {};", self.paint(fill, stroke), path.join(" -- "))
            }
            Shape::Circle { center, radius, fill, stroke } => format!(
                r"\path[{}] {} circle[radius={}pt];",
                self.paint(Some(fill), Some(stroke)),
                self.point(center),
                self.length(radius)
            ),
            Shape::Text { at, anchor, size, color, ref text } => {
                let anchor = match anchor {
                    Anchor::Start => "west",
                    Anchor::Middle => "center",
                    Anchor::End => "east",
                };
                format!(
                    r"\node[anchor={anchor}, text={}, font=\fontsize{{{size}}}{{{size}}}\selectfont\ttfamily] at {} {{{}}};",
                    rgb(color),
                    self.point(at),
                    tex_text(text)
                )
            }
        }
    }
}

fn rgb(Color(red, green, blue): Color) -> String {
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

/// Text that TeX sets and does not obey. A typewriter font has every ASCII sign in its place, so
/// any of them can be asked for by number.
pub fn tex_text(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in text.chars() {
        if r"\{}^_~#$%&<>|".contains(symbol) {
            escaped += &format!(r"\symbol{{{}}}", u32::from(symbol));
        } else if is_unprintable(symbol) {
            escaped.push('?');
        } else {
            escaped.push(symbol);
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_that_tex_would_obey_are_escaped() {
        assert_eq!(tex_text("{^|*2}\u{1}"), r"\symbol{123}\symbol{94}\symbol{124}*2\symbol{125}?");
    }

    #[test]
    fn a_picture_too_large_for_tex_is_written_smaller() {
        let mut picture = Picture::default();
        picture.line(&[[0.0, 0.0], [30.0, 45_000.0]], Stroke::solid(Color::BLACK, 0.6));
        let tikz = picture.tikz();
        assert!(tikz.contains(r"line width=0.2*\fit pt] (0,0) -- (10,15000);"), "{tikz}");
        assert!(tikz.contains(r"\textheight/15002.67") && tikz.contains("scale=1/3"), "{tikz}");
    }

    #[test]
    fn a_file_starts_with_what_it_needs() {
        let mut picture = Picture::default();
        picture.text([0.0, 0.0], Anchor::Start, 10.0, Color::BLACK, "かな");
        let tikz = picture.tikz();
        let first_line = tikz.lines().next().unwrap();
        assert!(first_line.starts_with('%') && first_line.contains("such as かな"));
    }
}
