//! A *sink* is a column that takes one colour alone, which its neighbours never take. Its puyos vanish
//! four at a time and touch nothing, so it is never more than 3 high and a position can leave it out.
//! The other columns form *zones*.

use hissho_text::InputError;

use super::palettes::Palettes;
use super::planes::bits_needed;
use crate::game::{Color, Game, letter};

/// The most puyos that rest in a sink.
pub(crate) const SINK_HEIGHT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    /// It stays empty.
    Unused,
    Sink(Color),
    /// This column of the search's board, which has the zones alone, with an empty column between each two.
    Zone(usize),
}

/// Palettes, and the role that they give to each column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sinks {
    pub(crate) palettes: Palettes,
    columns: Vec<Column>,
    /// The width of the search's board.
    pub(super) board_width: usize,
}

impl Sinks {
    /// Every column that the palettes allow to be a sink is one.
    pub(crate) fn new(palettes: Palettes, game: Game) -> Result<Self, InputError> {
        let mut columns = Vec::new();
        let mut board_width = 0;
        for x in 0..game.width {
            let palette = palettes.of(x);
            let beside = palettes.of(x.wrapping_sub(1)) | palettes.of(x + 1);
            if palette == 0 {
                columns.push(Column::Unused);
            } else if palette.is_power_of_two() && palette & beside == 0 {
                columns.push(Column::Sink(palette.ilog2() as Color));
            } else {
                let begins_later_zone =
                    board_width > 0 && !matches!(columns.last(), Some(Column::Zone(_)));
                board_width += usize::from(begins_later_zone);
                columns.push(Column::Zone(board_width));
                board_width += 1;
            }
        }
        if !columns.iter().any(|column| matches!(column, Column::Sink(_))) {
            return Err(InputError::new(
                "these palettes have no sink: a column of one colour, which its neighbours do not have",
            ));
        }
        Ok(Self { palettes, columns, board_width: board_width.max(1) })
    }

    /// The bits in a plane of the search's board.
    pub(crate) fn bits_needed(&self, height: usize) -> usize {
        bits_needed(self.board_width, height)
    }

    /// The column of the search's board that stands for column `x`.
    #[inline]
    pub(super) fn on_board(&self, x: usize) -> Option<usize> {
        match self.columns[x] {
            Column::Zone(place) => Some(place),
            Column::Unused | Column::Sink(_) => None,
        }
    }

    /// Whether a puyo may land in column `x`. Beside a sink, its colour may not even pass through.
    #[inline]
    pub(super) fn takes(&self, (x, color): (usize, Color)) -> bool {
        let is_sink = |x: usize| self.columns.get(x) == Some(&Column::Sink(color));
        match self.columns[x] {
            Column::Unused => false,
            Column::Sink(own) => own == color,
            Column::Zone(_) => !is_sink(x.wrapping_sub(1)) && !is_sink(x + 1),
        }
    }

    /// For a proof: the colour of each column that is a sink, and `.` for any other.
    pub(crate) fn row(&self) -> String {
        let symbol = |column: &Column| match *column {
            Column::Sink(color) => letter(color),
            Column::Unused | Column::Zone(_) => '.',
        };
        self.columns.iter().map(symbol).collect()
    }

    /// A layout with one seam for each pair of different colours, if the game is wide enough.
    ///
    /// A row of sinks serves the pairs of its seams, so it is a walk that takes each edge between two
    /// colours. With an odd number of colours there is one that takes none twice. With an even number, the
    /// edges AB, CD and so on, but for the last, are left out of the walk. For AB, one A of the row is
    /// widened to a zone `AB,AB`, and so for the others.
    pub(crate) fn narrowest(game: Game) -> Option<Self> {
        let colors = usize::from(game.colors);
        let width = colors * (colors - 1) / 2 + 1;
        if width > game.width {
            return None;
        }
        let zones = if colors % 2 == 0 { colors / 2 - 1 } else { 0 };
        let mut walk =
            Walk { colors, zones, width, palettes: vec![1 << (colors - 1)], edges: Vec::new() };
        walk.extend(colors - 1).then(|| Self::new(Palettes::new(walk.palettes), game).ok())?
    }
}

/// The search for [`Sinks::narrowest`].
struct Walk {
    colors: usize,
    zones: usize,
    width: usize,
    palettes: Vec<u32>,
    /// The pairs that are served, each as a set of two colours.
    edges: Vec<u32>,
}

impl Walk {
    /// The palette of the zone that `color` belongs to, if it has one.
    fn zone_of(&self, color: usize) -> Option<u32> {
        (color / 2 < self.zones).then_some(0b11 << (color / 2 * 2))
    }

    /// Goes on from `last` until every pair is served. It changes nothing if it fails.
    fn extend(&mut self, last: usize) -> bool {
        if self.palettes.len() == self.width {
            return true;
        }
        let columns_before = self.palettes.len();
        let edges_before = self.edges.len();
        let follows_sink = self.palettes[columns_before - 1].is_power_of_two();
        for next in (0..self.colors).filter(|&next| next != last) {
            let edge = 1 << last | 1 << next;
            if self.edges.contains(&edge) || self.zone_of(next) == Some(edge) {
                continue;
            }
            self.edges.push(edge);
            match self.zone_of(next) {
                Some(zone) if next % 2 == 0 && follows_sink && !self.edges.contains(&zone) => {
                    self.edges.push(zone);
                    self.palettes.extend([zone, zone]);
                }
                _ => self.palettes.push(1 << next),
            }
            if self.extend(next) {
                return true;
            }
            self.palettes.truncate(columns_before);
            self.edges.truncate(edges_before);
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_narrowest_layout_has_a_place_for_every_pair() {
        for (colors, width) in [(2, 2), (3, 4), (4, 7), (5, 11), (6, 16)] {
            let game = Game::new(width, colors).unwrap();
            let sinks = Sinks::narrowest(game).unwrap();
            assert!(game.pairs().into_iter().all(|pair| sinks.palettes.has_place(pair)));
            assert_eq!(Sinks::narrowest(Game::new(width - 1, colors).unwrap()), None);
        }
    }

    #[test]
    fn zones_are_set_apart_on_the_search_s_board() {
        let game = Game::new(8, 4).unwrap();
        let sinks = Sinks::new(Palettes::parse("A,AB,C,,D,AB,AB", game).unwrap(), game).unwrap();
        assert_eq!(sinks.row(), "..C.D...");
        let board: Vec<_> = (0..8).map(|x| sinks.on_board(x)).collect();
        assert_eq!(board, [Some(0), Some(1), None, None, None, Some(3), Some(4), None]);
        assert!(!sinks.takes((1, 2)) && sinks.takes((0, 2)) && !sinks.takes((3, 0)));
    }
}
