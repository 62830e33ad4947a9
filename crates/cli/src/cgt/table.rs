use std::path::PathBuf;

use clap::{ArgGroup, Args};
use hissho::operations::CgtTable;
use hissho_text::options::number;
use hissho_text::to_narrow;

use crate::console::{Console, Ended};
use crate::picture_files::PictureFiles;

#[derive(Args)]
#[command(group(ArgGroup::new("members").required(true)))]
pub(crate) struct Arguments {
    /// A ruleset, as for `analyze`
    ruleset: String,
    /// The positions
    #[arg(value_name = "POSITION", group = "members")]
    positions: Vec<String>,
    /// Read one from each line of a file; `-` is standard input
    #[arg(long, visible_alias = "batch", value_name = "FILE", group = "members")]
    list: Option<PathBuf>,
    #[arg(long, group = "members", requires = "n")]
    #[arg(help = format!(
        "board, checkerboard, path, cycle, star, wheel, complete or bipartite; or a pattern, in \
         which `{N_IN_BRACES}` is that number and `(text)^n` so many copies"
    ))]
    family: Option<String>,
    /// The family's members, as in `1..8` or `2,4,6`; on a board, the columns
    #[arg(short, value_name = "NUMBERS", value_parser = numbers, requires = "family")]
    n: Option<Numbers>,
    /// A second number, which varies more slowly; on a board, the rows
    #[arg(short, value_name = "NUMBERS", value_parser = numbers, requires = "family")]
    m: Option<Numbers>,
    /// Write the table as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the table as LaTeX
    #[arg(long, value_name = "FILE")]
    latex: Option<PathBuf>,
    #[command(flatten)]
    pictures: PictureFiles,
}

/// clap takes a plain `{n}` in a help text for a line break, so an unseen reset of the style splits it.
pub(super) const N_IN_BRACES: &str = "{\x1b[0mn}";

#[derive(Clone, Default)]
struct Numbers(Vec<u32>);

/// Numbers and ranges, set apart by commas. A range includes both its ends.
fn numbers(typed: &str) -> Result<Numbers, String> {
    const MOST: usize = 1 << 20;
    let mut numbers = Vec::new();
    for item in to_narrow(typed).split(',') {
        let range = ["..=", "..", "-"].into_iter().find_map(|sign| item.split_once(sign));
        let (first, last) = range.unwrap_or((item, item));
        let range = number(first)?..=number(last)?;
        if range.is_empty() {
            return Err("a range starts with its lesser end, as in 1..8".to_owned());
        }
        numbers.extend(range.take(MOST + 1));
        if numbers.len() > MOST {
            return Err("the limit is 1,048,576 numbers".to_owned());
        }
    }
    Ok(Numbers(numbers))
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let mut request = CgtTable::default();
    request.ruleset = arguments.ruleset;
    request.positions = arguments.positions;
    request.list = arguments.list.map(Into::into);
    request.family = arguments.family;
    request.n = arguments.n.unwrap_or_default().0;
    request.m = arguments.m.unwrap_or_default().0;
    request.csv = arguments.csv.map(Into::into);
    request.latex = arguments.latex.map(Into::into);
    arguments.pictures.prepare()?;
    let table = console.answer(&request)?;
    // The result first, so that it is not lost if the sheet is too large.
    let shown = console.show(&table, |out| write!(out, "{table}"));
    arguments.pictures.draw(&request, &table, console)?;
    shown
}
