//! A [`Picture`] is a list of plain shapes that can be written as SVG or as TikZ. It knows no game.
//! Lengths are in points, with y growing downwards.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod picture;
mod svg;
mod tikz;

pub use picture::{Anchor, Color, Picture, Point, Stroke, text_width};
pub use tikz::{tex_note, tex_text};
