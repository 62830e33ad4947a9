//! `hissho reproduce`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use hissho_papers::{Finding, Reproduce, Tally};
use hissho_text::counted;

use crate::console::{BOLD, Console, DIM, Ended};

#[derive(Args)]
pub(crate) struct Arguments {
    /// A claim's id, or a paper: turning-tiles, green-tiles, tachihara, quan or ogata-kai [default: all]
    #[arg(value_name = "PAPER|CLAIM")]
    names: Vec<String>,
    /// Run the deep versions, which take several minutes
    #[arg(long)]
    full: bool,
    /// Write a report with figures into this folder, with the proofs beside it
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub(crate) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let mut request = Reproduce::default();
    request.names = arguments.names;
    request.full = arguments.full;
    request.output = arguments.output.map(Into::into);
    let mut run = request.begin(&console.workspace)?;
    let mut show_each = || -> Result<(), Ended> {
        while let Some(finding) = console.work(|_, job| run.check_next(job))? {
            console.show(&finding, |out| write_finding(out, &finding))?;
        }
        Ok(())
    };
    let ended = show_each();
    let findings = run.finish(&console.workspace)?.findings;
    ended?;
    if console.json {
        return Ok(());
    }
    let claims = counted(findings.len(), "claim", "claims");
    console.show(&(), |out| writeln!(out, "{claims}: {}.", Tally::of(&findings)))
}

fn write_finding(out: &mut dyn Write, finding: &Finding) -> io::Result<()> {
    const WIDTH: usize = 88;
    let Finding { id, verdict, paper, place, claim, reading, found, extent, .. } = finding;
    writeln!(out, "{BOLD}{id}: {verdict}{BOLD:#}\n  {DIM}{paper}; {place}{DIM:#}")?;
    let how_far = if finding.proved { "proved" } else { "tested" };
    let parts = [
        ("claim", *claim),
        ("reading", reading.unwrap_or_default()),
        ("found", found),
        (how_far, extent),
    ];
    for (name, text) in parts.into_iter().filter(|(_, text)| !text.is_empty()) {
        let heading = format!("  {name:9}");
        let margin = " ".repeat(heading.len());
        // A value or a position must stay in one piece.
        let layout = textwrap::Options::new(WIDTH)
            .initial_indent(&heading)
            .subsequent_indent(&margin)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        writeln!(out, "{}", textwrap::fill(text, layout))?;
    }
    for command in finding.commands {
        writeln!(out, "  {DIM}$ {command}{DIM:#}")?;
    }
    writeln!(out)
}
