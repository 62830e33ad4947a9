//! Boards as people type them.
//!
//! Cells may be set apart by spaces, commas, semicolons or tabs. People also leave a space, or
//! nothing between two commas, for a cell that is empty. Closing such a gap up would give another
//! board without a word, so a board is read only if its gaps cannot be cells:
//!
//! | text | read as | why |
//! | --- | --- | --- |
//! | `L o R`, `L,o,R`, `L, o, R` | `LoR` | the cells are evenly spaced |
//! | `Lo \| .R`, or indented lines | `Lo\|.R` | the rows line up |
//! | `T TFF`, `GG  GG` | refused | the cells are unevenly spaced |
//! | `GG \|R B`, ` GG\|RB ` | refused | the rows are spaced or indented differently |
//! | `T,,F`, `T,F,` | refused | a comma has no cell beside it |

use crate::input_error::InputError;
use crate::prose::{counted, grouped};
use crate::typing::to_narrow;

/// The most cells that a board may have.
pub const MOST_CELLS: usize = 1 << 22;

/// One character of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The character, after [`to_narrow`].
    pub symbol: char,
    offset: usize,
}

/// A rectangle of characters. Rows end at `|`, `/` or a line end. Cells may be set apart, evenly,
/// by spaces, tabs, commas or semicolons. It holds the text and nothing for each cell.
#[derive(Clone, Debug)]
pub struct BoardText {
    text: String,
    width: usize,
    height: usize,
}

fn is_row_end(symbol: char) -> bool {
    matches!(symbol, '|' | '/' | '\n')
}

/// What a spreadsheet puts between two cells.
fn is_delimiter(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '\t')
}

fn is_cell(symbol: char) -> bool {
    symbol != ' ' && !is_delimiter(symbol)
}

/// [`to_narrow`], which would turn the tabs into spaces, on all but the tabs.
fn narrow_keeping_tabs(typed: &str) -> String {
    let mut text = String::with_capacity(typed.len());
    for (index, field) in typed.split('\t').enumerate() {
        if index > 0 {
            text.push('\t');
        }
        if field.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
            text += field;
        } else {
            text += &to_narrow(field);
        }
    }
    text
}

/// The text between two row ends, which need not have a cell.
#[derive(Clone, Copy)]
struct Line<'t> {
    text: &'t str,
    /// Where it starts in the whole text.
    offset: usize,
}

impl<'t> Line<'t> {
    fn all(text: &'t str) -> impl DoubleEndedIterator<Item = Self> {
        let start = text.as_ptr().addr();
        text.split(is_row_end)
            .map(move |line| Self { text: line, offset: line.as_ptr().addr() - start })
    }

    /// The lines that have a cell.
    fn rows(text: &'t str) -> impl DoubleEndedIterator<Item = Self> {
        Self::all(text).filter(|line| line.text.contains(is_cell))
    }

    fn cells(self) -> impl Iterator<Item = Cell> + 't {
        let symbols = self.text.char_indices().filter(|&(_, symbol)| is_cell(symbol));
        symbols.map(move |(index, symbol)| Cell { symbol, offset: self.offset + index })
    }

    fn indent(self) -> usize {
        self.text.len() - self.text.trim_start_matches(' ').len()
    }

    fn end(self) -> usize {
        self.offset + self.text.len()
    }
}

/// What lies between two neighbouring cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    /// A number of spaces, which may be 0.
    Spaces(usize),
    /// One delimiter, with any spaces around it.
    Delimiter,
}

fn space_fault(text: &str, offset: usize) -> InputError {
    let message = "a space here might be an empty cell; write each empty cell as `.`, \
                   and leave out the spaces or space all cells evenly";
    InputError::new(message).at(text, offset..offset + 1)
}

fn delimiter_fault(text: &str, offset: usize) -> InputError {
    let message = "this comma, semicolon or tab leaves a space that might be an empty cell; \
                   write each empty cell as `.`, end rows with `|`, and separate all cells alike";
    InputError::new(message).at(text, offset..offset + 1)
}

/// The gap that is between all the cells of a row, or `None` if it has only one cell.
fn even_gap(text: &str, row: Line<'_>) -> Result<Option<Gap>, InputError> {
    let mut usual = None;
    let mut previous_end = None;
    for cell in row.cells() {
        let Some(start) = previous_end.replace(cell.offset + cell.symbol.len_utf8()) else {
            continue;
        };
        let between = &text[start..cell.offset];
        let gap = match between.bytes().filter(|&byte| byte != b' ').count() {
            0 => Gap::Spaces(between.len()),
            1 => Gap::Delimiter,
            _ => return Err(delimiter_fault(text, start)),
        };
        if *usual.get_or_insert(gap) != gap {
            return Err(uneven_fault(text, row));
        }
    }
    Ok(usual)
}

/// Points at the first space or delimiter between two cells of `row`, or else at its second cell.
fn uneven_fault(text: &str, row: Line<'_>) -> InputError {
    let first_cell = row.offset + row.text.find(is_cell).unwrap_or(0);
    let inside = text[first_cell..row.end()].trim_end_matches(|symbol| !is_cell(symbol));
    let offset = first_cell + inside.find(|symbol| !is_cell(symbol)).unwrap_or(0);
    if inside.contains(is_delimiter) {
        delimiter_fault(text, offset)
    } else {
        space_fault(text, offset)
    }
}

/// Requires one gap between all cells, and returns it. `None` if no row has two cells.
fn require_even_gaps(text: &str) -> Result<Option<Gap>, InputError> {
    let mut first: Option<(Gap, Line<'_>)> = None;
    for row in Line::rows(text) {
        let Some(gap) = even_gap(text, row)? else { continue };
        let (usual, first_row) = *first.get_or_insert((gap, row));
        match (usual, gap) {
            _ if gap == usual => {}
            // Either way, the cells of both rows are set apart by one sign.
            (Gap::Spaces(1), Gap::Delimiter) | (Gap::Delimiter, Gap::Spaces(1)) => {}
            (_, Gap::Spaces(0)) => return Err(uneven_fault(text, first_row)),
            _ => return Err(uneven_fault(text, row)),
        }
    }
    Ok(first.map(|(gap, _)| gap))
}

/// Refuses a delimiter at the start or end of a line, where a spreadsheet has an empty cell.
fn require_cells_beside_delimiters(text: &str) -> Result<(), InputError> {
    for line in Line::all(text) {
        let trimmed = line.text.trim_matches(' ');
        let start = line.offset + line.indent();
        if trimmed.starts_with(is_delimiter) {
            return Err(delimiter_fault(text, start));
        }
        if trimmed.ends_with(is_delimiter) {
            return Err(delimiter_fault(text, start + trimmed.len() - 1));
        }
    }
    Ok(())
}

/// Refuses spaces before and after the rows where they might be cells: a row of nothing but
/// spaces, or rows that are indented differently.
fn require_aligned_rows(text: &str) -> Result<(), InputError> {
    let Some(first) = Line::rows(text).next() else { return Ok(()) };
    let is_bar = |symbol: char| symbol != '\n' && is_row_end(symbol);
    // As in `Lo | .R`, where the spaces plainly belong to the bars.
    let has_padded_bars = text.contains(is_bar)
        && text.match_indices(is_bar).all(|(offset, _)| {
            text[..offset].ends_with(' ') && text[offset + 1..].starts_with([' ', '\n'])
        });

    for line in Line::all(text) {
        let is_beside_bar =
            text[..line.offset].ends_with(is_bar) || text[line.end()..].starts_with(is_bar);
        let is_blank_row = line.indent() == line.text.len() && line.text.len() == first.text.len();
        if is_blank_row && is_beside_bar && !has_padded_bars {
            return Err(space_fault(text, line.offset));
        }
    }

    // A first row without the others' indent is usual, as in `Lo| .R` or a string in a program.
    // It is in doubt only if its line is as long as theirs.
    let length = |line: Line<'_>| line.text.chars().count();
    let first_length = length(first);
    let is_rectangle = Line::rows(text).all(|row| length(row) == first_length);
    let is_first_exempt = has_padded_bars || (first.indent() == 0 && !is_rectangle);
    let mut rows = Line::rows(text).skip(usize::from(is_first_exempt));
    let Some(model) = rows.next() else { return Ok(()) };
    match rows.find(|row| row.indent() != model.indent()) {
        Some(row) if row.indent() > model.indent() => Err(space_fault(text, row.offset)),
        Some(_) => Err(space_fault(text, model.offset)),
        None => Ok(()),
    }
}

impl BoardText {
    /// Fails if there is no cell, if a gap might be an empty cell, or if the rows differ in length.
    ///
    /// ```
    /// use hissho_text::BoardText;
    ///
    /// assert_eq!(BoardText::parse("L o R | . . R")?.width(), 3);
    /// assert!(BoardText::parse("T TFF").unwrap_err().message.contains("space"));
    /// # Ok::<(), hissho_text::InputError>(())
    /// ```
    pub fn parse(typed: &str) -> Result<Self, InputError> {
        let text = narrow_keeping_tabs(typed);
        let cells = text.chars().filter(|&symbol| is_cell(symbol) && !is_row_end(symbol)).count();
        if cells == 0 {
            return Err(InputError::new("the board is empty"));
        }
        if cells > MOST_CELLS {
            let most = grouped(MOST_CELLS as u64);
            return Err(InputError::new(format!("a board is limited to {most} cells")));
        }
        if text.contains(|symbol| !is_cell(symbol)) {
            // In `LoR,` the comma parts nothing, and in `L,o,R,` it may.
            if !matches!(require_even_gaps(&text)?, Some(Gap::Spaces(_))) {
                require_cells_beside_delimiters(&text)?;
            }
            require_aligned_rows(&text)?;
        }
        let width = common_width(&text)?;
        Ok(Self { text, width, height: cells / width })
    }

    /// The cells of each row from the top. There is at least one row, and none is empty.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = impl Iterator<Item = Cell>> {
        Line::rows(&self.text).map(Line::cells)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Refuses any space in a row. It is for a board that would make sense only if its spaces were
    /// empty cells, such as `T F` in Toads and Frogs.
    pub fn require_no_spaces(&self) -> Result<(), InputError> {
        for row in Line::rows(&self.text) {
            if let Some(index) = row.text.find(' ').filter(|_| !row.text.contains(is_delimiter)) {
                let message = "a space here might be an empty cell, as the board has no other; \
                               write each empty cell as `.`, or leave out the spaces";
                let offset = row.offset + index;
                return Err(InputError::new(message).at(&self.text, offset..offset + 1));
            }
        }
        Ok(())
    }

    /// An error that points at `cell`.
    pub fn fault(&self, cell: Cell, message: String) -> InputError {
        InputError::new(message).at(&self.text, cell.offset..cell.offset + 1)
    }
}

/// The number of cells that every row has.
fn common_width(text: &str) -> Result<usize, InputError> {
    let mut width = 0;
    for (index, row) in Line::rows(text).enumerate() {
        let count = row.cells().count();
        if index == 0 {
            width = count;
        } else if count != width {
            let cells = counted(count, "cell", "cells");
            let message = format!("row {} has {cells}, but row 1 has {width}", index + 1);
            let part = row.text.trim_matches(|symbol| !is_cell(symbol));
            return Err(InputError::new(message).at_part(text, part));
        }
    }
    Ok(width)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_separators_do_not_matter() {
        for typed in [
            "Lo|.R",
            "L o\r\n. R\r\n\r\n",
            "Ｌｏ／．Ｒ",
            "Ｌ　ｏ／．　Ｒ",
            "L,o\n.\tR|",
            "L, o\n., R",
            "L;o\n.;R\n",
            "L  o\n.  R",
            "Lo | .R",
            "L o / . R",
            "Lo| .R",
            "\n    Lo\n    .R\n  ",
            "Lo\n    .R",
            "\tLo\n\t.R",
            "Lo  \n.R\n  \n",
            "Lo,\n.R,",
            "|Lo|\n|.R|",
            "| L o |\n| . R |",
        ] {
            let board =
                BoardText::parse(typed).unwrap_or_else(|error| panic!("{typed:?}: {error}"));
            let symbols: String = board.rows().flatten().map(|cell| cell.symbol).collect();
            assert_eq!(
                (symbols.as_str(), board.width(), board.height()),
                ("Lo.R", 2, 2),
                "{typed}"
            );
        }
    }

    #[test]
    fn a_gap_that_might_be_a_cell_is_refused_and_pointed_at() {
        for (typed, offset) in [
            ("T TFF", 1),
            ("TT FF", 2),
            ("ＴＴ　ＦＦ", 2),
            ("GG  GG|RB  BR", 2),
            ("T T   F F", 1),
            ("GG |R B", 5),
            ("G G|RB ", 1),
            (" GG|RB ", 0),
            ("GG \n RB", 4),
            ("  G\n RB\nGRB", 0),
            ("##|  ", 3),
            ("T,,F", 1),
            ("T, ,F", 1),
            ("T\t\tF", 1),
            (",T,F", 0),
            ("T,F,", 3),
            ("T\tF\t", 3),
            ("T,", 1),
            ("#,#\n,\n#,#", 4),
            ("LoR;LLL", 3),
        ] {
            let error = BoardText::parse(typed).expect_err(typed);
            assert!(error.message.contains("space"), "{typed:?}: {error}");
            assert_eq!(error.place.unwrap().span.start, offset, "{typed:?}");
        }
    }

    #[test]
    fn even_spaces_can_be_refused_too() {
        for (typed, is_allowed) in [("T F", false), ("TF ", false), ("T, F", true), ("TF\n ", true)]
        {
            let board = BoardText::parse(typed).unwrap();
            assert_eq!(board.require_no_spaces().is_ok(), is_allowed, "{typed:?}");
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
        fn any_text_gives_a_rectangle_or_a_place_inside_it(typed in "[ab|/ ,é↑\\n\\t]{0,12}") {
            match BoardText::parse(&typed) {
                Ok(board) => {
                    let widths: Vec<usize> = board.rows().map(Iterator::count).collect();
                    assert_eq!(widths, vec![board.width(); board.height()]);
                }
                Err(error) => assert!(error.place.is_none_or(|at| at.text.get(at.span).is_some())),
            }
        }
    }
}
