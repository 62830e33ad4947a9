use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use hissho::operations::{CycleAnswer, PuyoCycle};
use hissho_text::counted;
use hissho_text::options::number;

use super::fields::write_panels;
use crate::console::{BOLD, Console, Ended};
use crate::picture_files::PictureFiles;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The pairs of one period, as in AB,CD
    #[arg(required = true)]
    pairs: Vec<String>,
    /// The number of columns
    #[arg(long, default_value_t = PuyoCycle::default().width, value_parser = number)]
    width: u32,
    /// Search exactly up to this height [default: until a height has two million positions]
    #[arg(long, value_name = "N", value_parser = number)]
    exact_height: Option<u32>,
    /// Beyond it, keep this many boards after each pair; 0 for no beam search [default: 8192]
    #[arg(long, value_name = "N", value_parser = number)]
    beam: Option<u32>,
    /// Write the loop here
    #[arg(short, long, value_name = "PROOF")]
    output: Option<PathBuf>,
    /// Write the loop here with a proof of the least height, for `verify`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureFiles,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { pairs, width, exact_height, beam, output, proof, picture } = arguments;
    let mut request = PuyoCycle::default();
    request.pairs = pairs.join(" ");
    request.width = width;
    request.method.exact_height = exact_height;
    request.method.beam = beam;
    request.output = output.map(Into::into);
    request.proof = proof.map(Into::into);
    picture.prepare()?;
    let answer = console.answer(&request)?;
    picture.draw(&request, &answer, console)?;
    console.show(&answer, |out| write_cycle(out, &answer))
}

fn write_cycle(out: &mut dyn Write, answer: &CycleAnswer) -> io::Result<()> {
    let CycleAnswer { height, height_at_least, .. } = answer;
    write!(
        out,
        "{BOLD}The player wins:{BOLD:#} every column can be kept at most {height} high for ever"
    )?;
    if answer.least {
        writeln!(out, ", and no lower.")?;
    } else {
        writeln!(
            out,
            ".\nThat is only a bound, from beam search: the least height is at least {height_at_least}."
        )?;
    }
    for (name, placements) in [("Lead-in", &answer.lead_in), ("Loop", &answer.repeated)] {
        if !placements.is_empty() {
            let pairs = counted(placements.len(), "pair", "pairs");
            let numbers: Vec<String> = placements.iter().map(u16::to_string).collect();
            writeln!(out, "{name} of {pairs}, by placement: {}", numbers.join(" "))?;
        }
    }
    write_panels(out, &answer.cycle.panels())
}
