use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use hissho_text::counted;

use super::console::{BOLD, Console, DIM, Ended};
use crate::reproduce::{self, Claim, Depth, Finding, Lab};

#[derive(Args)]
pub(super) struct Arguments {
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

/// In the papers' order, and each once. `green tiles` is one name, and `quan tachihara` two.
fn selected(names: &[String]) -> crate::Result<Vec<&'static Claim>> {
    if names.is_empty() {
        return Ok(reproduce::claims());
    }
    reproduce::select(&names.join(" ")).or_else(|_| {
        let each = names.iter().map(|name| reproduce::select(name));
        let wanted = each.collect::<crate::Result<Vec<_>>>()?.concat();
        let is_wanted = |claim: &&Claim| wanted.iter().any(|other| other.id() == claim.id());
        Ok(reproduce::claims().into_iter().filter(is_wanted).collect())
    })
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
        let mut line = format!("  {name:8}");
        for word in text.split(' ') {
            if line.chars().count() + word.chars().count() >= WIDTH {
                writeln!(out, "{}", std::mem::replace(&mut line, " ".repeat(10)))?;
            }
            line.extend([" ", word]);
        }
        writeln!(out, "{line}")?;
    }
    finding.commands.iter().try_for_each(|command| writeln!(out, "  {DIM}$ {command}{DIM:#}"))?;
    writeln!(out)
}

pub(super) fn run(
    Arguments { names, full, output }: &Arguments,
    console: &Console,
) -> Result<(), Ended> {
    let claims = selected(names)?;
    output.as_deref().map(Lab::prepare_report).transpose()?;
    let (mut lab, mut verdicts) =
        (Lab::new(if *full { Depth::Full } else { Depth::Quick })?, Vec::new());
    let ended = claims.into_iter().try_for_each(|claim| {
        let finding = console.work(|job| lab.check(claim, job))?;
        verdicts.push(finding.verdict);
        console.show(&finding, |out| write_finding(out, &finding))
    });
    // What was found before a limit is kept too.
    if let Some(folder) = output.as_ref().filter(|_| !verdicts.is_empty()) {
        console.note(&format!("the report is {}", lab.write_report(folder)?.display()));
    }
    ended?;
    if console.json {
        return Ok(());
    }
    let [confirmed, differs, undecided] = crate::reproduce::tally(&verdicts);
    let claims = counted(verdicts.len(), "claim", "claims");
    console.show(&(), |out| {
        writeln!(
            out,
            "{claims}: {confirmed} confirmed, {differs} differing, {undecided} undecided."
        )
    })
}
