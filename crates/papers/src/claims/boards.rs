//! Every small board, as text.

use std::collections::BTreeSet;

/// Connected cells as `[row, column]`, touching row 0 and column 0.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape(BTreeSet<[i32; 2]>);

impl Shape {
    fn new(cells: impl Iterator<Item = [i32; 2]> + Clone) -> Self {
        let least = [0, 1].map(|axis| cells.clone().map(|cell| cell[axis]).min().unwrap_or(0));
        Self(cells.map(|cell| [0, 1].map(|axis| cell[axis] - least[axis])).collect())
    }

    /// Every shape of so many cells. Turned and mirrored ones count separately.
    pub(super) fn all(cells: usize) -> BTreeSet<Self> {
        if cells <= 1 {
            return [Self([[0, 0]].into())].into();
        }
        let mut larger = BTreeSet::new();
        for Self(shape) in Self::all(cells - 1) {
            let around = |&[y, x]: &[i32; 2]| [[y - 1, x], [y + 1, x], [y, x - 1], [y, x + 1]];
            let added = shape.iter().flat_map(around).filter(|cell| !shape.contains(cell));
            larger.extend(added.map(|cell| Self::new(shape.iter().copied().chain([cell]))));
        }
        larger
    }

    /// Whether it comes first among its turned and mirrored images.
    pub(super) fn is_first_image(&self) -> bool {
        (0..8).all(|symmetry: usize| {
            let sign = |axis: usize| if symmetry >> axis & 1 == 1 { -1 } else { 1 };
            let image =
                |cell: &[i32; 2]| [0, 1].map(|axis| sign(axis) * cell[axis ^ symmetry >> 2]);
            *self <= Self::new(self.0.iter().map(image))
        })
    }

    /// With `#` for each cell.
    pub(super) fn text(&self) -> String {
        let [rows, columns] =
            [0, 1].map(|axis| self.0.iter().map(|cell| cell[axis]).fold(0, i32::max));
        let symbol = |y, x| if self.0.contains(&[y, x]) { '#' } else { '.' };
        Vec::from_iter((0..=rows).map(|y| String::from_iter((0..=columns).map(|x| symbol(y, x)))))
            .join("|")
    }
}

/// Every shape of at most so many cells, smallest first, with the token `o` on each cell in turn.
pub(super) fn with_a_token(most_cells: usize) -> Vec<String> {
    let shapes = (1..=most_cells).flat_map(Shape::all).map(|shape| shape.text());
    let placed = |shape: String| {
        let cells = shape.match_indices('#');
        Vec::from_iter(cells.map(|(at, _)| format!("{}o{}", &shape[..at], &shape[at + 1..])))
    };
    shapes.flat_map(placed).collect()
}

/// Every way to put one of `letters` in each place where `pattern` has `blank`.
pub(super) fn fillings(pattern: &str, blank: char, letters: &str) -> Vec<String> {
    let Some((before, after)) = pattern.split_once(blank) else { return vec![pattern.to_owned()] };
    let rests = fillings(after, blank, letters);
    let filled = |letter| rests.iter().map(move |rest| format!("{before}{letter}{rest}"));
    letters.chars().flat_map(filled).collect()
}

/// Every board of Turning Tiles without green that has one token and at most so many tiles.
pub(super) fn all(most_tiles: usize) -> Vec<String> {
    with_a_token(most_tiles).iter().flat_map(|pattern| fillings(pattern, '#', "LR")).collect()
}

#[test]
fn shapes_are_as_many_as_is_well_known() {
    assert_eq!([1, 2, 3, 4, 5, 6].map(|cells| Shape::all(cells).len()), [1, 2, 6, 19, 63, 216]);
    assert_eq!(Shape::all(5).iter().filter(|shape| shape.is_first_image()).count(), 12);
    assert_eq!(all(2), ["o", "oL", "oR", "Lo", "Ro", "o|L", "o|R", "L|o", "R|o"]);
}
