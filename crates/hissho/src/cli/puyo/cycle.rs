use std::path::PathBuf;

use clap::Args;
use hissho_text::counted;

use super::fields::write_panels;
use crate::cli::console::{BOLD, Console, Ended};
use crate::cli::number;
use crate::cli::picture_files::PictureFiles;
use crate::files;
use crate::pictures::puyo::{self as pictures};
use crate::puyo::{self, CycleOptions};
use crate::results::puyo as results;

#[derive(Args)]
pub(in crate::cli) struct Arguments {
    /// The pairs of one period, as in AB,CD
    #[arg(required = true)]
    pairs: Vec<String>,
    /// The number of columns
    #[arg(long, default_value_t = 2, value_parser = number)]
    width: u32,
    /// Search exactly up to this height [default: until a height has two million positions]
    #[arg(long, value_name = "N", value_parser = number)]
    exact_height: Option<u32>,
    /// Beyond it, keep this many boards after each pair; 0 for no beam search [default: 8192]
    #[arg(long, value_name = "N", value_parser = number)]
    beam: Option<u32>,
    /// Write the proof here
    #[arg(short, long, value_name = "PROOF")]
    output: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureFiles,
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Result<(), Ended> {
    let Arguments { pairs, width, exact_height, beam, output, picture } = arguments;
    let mut options = CycleOptions::default();
    (options.exact_height, options.beam) = (*exact_height, *beam);
    output.as_deref().map(files::prepare).transpose()?;
    picture.prepare()?;
    let cycle = console.work(|job| puyo::cycle(&pairs.join(" "), *width, &options, job))?;
    output.as_ref().map(|path| cycle.save(path)).transpose()?;

    let (height, at_least, (lead_in, repeated)) =
        (cycle.height(), cycle.height_at_least(), cycle.turns());
    let panels = results::loop_panels(&lead_in, &repeated);
    picture.save(|| pictures::fields(&panels, false))?;

    console.show(&results::cycle(&cycle), |out| {
        write!(out, "{BOLD}The player wins:{BOLD:#} every column can be kept at most {height} high for ever")?;
        match height == at_least {
            true => writeln!(out, ", and no lower.")?,
            false => writeln!(out, ".\nThat is only a bound, from beam search: the least height is at least {at_least}.")?,
        }
        for (name, turns) in [("Lead-in", &lead_in), ("Loop", &repeated)].into_iter().filter(|(_, turns)| !turns.is_empty()) {
            let numbers: Vec<String> = turns.iter().map(|turn| turn.placement.to_string()).collect();
            writeln!(out, "{name} of {}, by placement: {}", counted(turns.len(), "pair", "pairs"), numbers.join(" "))?;
        }
        write_panels(out, &panels)
    })
}
