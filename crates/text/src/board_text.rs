use crate::{InputError, counted, grouped, to_narrow};

/// The most cells that a board may have.
pub const MOST_CELLS: usize = 1 << 22;

/// One character of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The character, after [`to_narrow`].
    pub symbol: char,
    offset: usize,
}

/// A rectangle of characters. Rows end at `|`, `/` or a line end, and cells may be set apart
/// by spaces, tabs, commas or semicolons.
#[derive(Clone, Debug)]
pub struct BoardText {
    text: String,
    cells: Vec<Cell>,
    width: usize,
}

impl BoardText {
    /// Fails if there is no cell or the rows differ in length.
    pub fn parse(typed: &str) -> Result<Self, InputError> {
        let text = to_narrow(typed);
        if text.chars().filter(|&symbol| !"|/\n ,;".contains(symbol)).count() > MOST_CELLS {
            let most = grouped(MOST_CELLS as u64);
            return Err(InputError::new(format!("a board is limited to {most} cells")));
        }
        let (mut cells, mut ends) = (Vec::new(), Vec::new());
        for (offset, symbol) in text.char_indices().chain([(text.len(), '|')]) {
            match symbol {
                '|' | '/' | '\n' if ends.last().unwrap_or(&0) < &cells.len() => {
                    ends.push(cells.len())
                }
                '|' | '/' | '\n' | ' ' | ',' | ';' => {}
                _ => cells.push(Cell { symbol, offset }),
            }
        }
        let width = *ends.first().ok_or_else(|| InputError::new("the board is empty"))?;
        let mut rows = (1..)
            .zip(ends.array_windows())
            .map(|(index, &[start, end])| (index, &cells[start..end]));
        if let Some((index, row)) = rows.find(|(_, row)| row.len() != width) {
            let cells = counted(row.len(), "cell", "cells");
            let message = format!("row {} has {cells}, but row 1 has {width}", index + 1);
            return Err(
                InputError::new(message).at(&text, row[0].offset..row[row.len() - 1].offset + 1)
            );
        }
        Ok(Self { text, cells, width })
    }

    /// The rows from the top; there is at least one, and none is empty.
    pub fn rows(&self) -> std::slice::Chunks<'_, Cell> {
        self.cells.chunks(self.width)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// An error that points at `cell`.
    pub fn fault(&self, cell: Cell, message: String) -> InputError {
        InputError::new(message).at(&self.text, cell.offset..cell.offset + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separators_do_not_matter() {
        for typed in ["Lo|.R", "L o\r\n. R\r\n\r\n", "Ｌｏ／．Ｒ", "L,o\n.\tR|"] {
            let board = BoardText::parse(typed).unwrap();
            let symbols: String = board.rows().flatten().map(|cell| cell.symbol).collect();
            assert_eq!((symbols.as_str(), board.width()), ("Lo.R", 2), "{typed}");
        }
    }

    #[test]
    fn a_short_row_is_named_and_pointed_at() {
        let error = BoardText::parse("LoR|LL").unwrap_err();
        assert_eq!(error.message, "row 2 has 2 cells, but row 1 has 3");
        assert_eq!(error.place.unwrap().span, 4..6);
    }

    proptest::proptest! {
        #[test]
        fn any_text_gives_a_rectangle_or_a_place_inside_it(typed in "[ab|/ ,é↑\\n]{0,12}") {
            match BoardText::parse(&typed) {
                Ok(board) => assert!(board.rows().all(|row| row.len() == board.width())),
                Err(error) => assert!(error.place.is_none_or(|at| at.text.get(at.span).is_some())),
            }
        }
    }
}
