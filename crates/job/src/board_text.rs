use crate::{InputError, text};

/// One character of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The character, after [`text::to_narrow`].
    pub symbol: char,
    offset: usize,
}

/// A rectangle of characters. Rows end at `|`, `/` or a line end, and cells may be set apart
/// by spaces, tabs, commas or semicolons.
#[derive(Clone, Debug)]
pub struct BoardText {
    text: String,
    rows: Vec<Vec<Cell>>,
}

impl BoardText {
    /// Fails if there is no cell or the rows differ in length.
    pub fn parse(typed: &str) -> Result<Self, InputError> {
        let text = text::to_narrow(typed);
        let mut rows = vec![Vec::new()];
        for (offset, symbol) in text.char_indices() {
            match symbol {
                '|' | '/' | '\n' => rows.push(Vec::new()),
                ' ' | ',' | ';' => {}
                _ => rows.last_mut().expect("one row at least").push(Cell { symbol, offset }),
            }
        }
        rows.retain(|row| !row.is_empty());
        let width = rows.first().ok_or_else(|| InputError::new("the board is empty"))?.len();
        if let Some((index, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != width) {
            let cells = text::counted(row.len(), "cell", "cells");
            let message = format!("row {} has {cells}, but row 1 has {width}", index + 1);
            return Err(
                InputError::new(message).at(&text, row[0].offset..row[row.len() - 1].offset + 1)
            );
        }
        Ok(Self { text, rows })
    }

    /// The rows from the top; there is at least one, and none is empty.
    pub fn rows(&self) -> &[Vec<Cell>] {
        &self.rows
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.rows[0].len()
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
            let symbols: String = board.rows().iter().flatten().map(|cell| cell.symbol).collect();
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
                Ok(board) => assert!(board.rows().iter().all(|row| row.len() == board.width())),
                Err(error) => assert!(error.place.is_none_or(|at| at.text.get(at.span).is_some())),
            }
        }
    }
}
