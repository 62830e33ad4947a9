//! Take-and-break games, such as Kayles and Grundy's game.

mod answer;
mod values;

use hissho_heaps::{Code, Sequence, parse_heaps};
use hissho_job::Job;
use hissho_text::{Fault, InputError};

pub use self::answer::{Coverage, Genus, HeapMove, Heaps, RareHeaps};
pub use self::values::NimValues;

/// The names by which the calculator knows a sum of heaps.
pub(crate) const FUNCTION_NAMES: [&str; 2] = ["heap", "heaps"];

/// The nim-value of the calculator's `heaps("0.77", 4, 5)`, whose arguments come joined by `|`.
pub(crate) fn nim_value(arguments: &str, job: &Job) -> Result<u32, Fault> {
    let Some((code, heaps)) = arguments.split_once('|') else {
        return Err(
            InputError::new("give a code and its heaps, as in `heaps(\"0.77\", 4, 5)`").into()
        );
    };
    let code: Code = code.parse()?;
    let heaps = parse_heaps(&heaps.replace('|', ","))?;
    let mut sequence = Sequence::new(code, job);
    sequence.extend(heaps.iter().copied().max(), None, job)?;
    Ok(sequence.value_of_sum(&heaps))
}
