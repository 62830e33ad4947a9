use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use hissho::operations::{ShogiStats, StatsAnswer};
use hissho::shogi::{Counts, Finding, Reachable};
use hissho_text::{counted, grouped};

use crate::console::{BOLD, Console, Ended};
use crate::picture_files::PictureFiles;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A file that `shogi solve` wrote
    table: PathBuf,
    /// Also count the positions that play reaches from the start
    #[arg(long)]
    reachable: bool,
    #[command(flatten)]
    pictures: PictureFiles,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { table, reachable, pictures } = arguments;
    let mut request = ShogiStats::default();
    request.table = Some(table.into());
    request.reachable = reachable;
    pictures.prepare()?;
    let stats = console.answer(&request)?;
    pictures.draw(&request, &stats, console)?;
    console.show(&stats, |out| {
        write_counts(out, &stats)?;
        write_histogram(out, &stats.histogram)?;
        write_findings(out, &stats)
    })
}

fn write_counts(out: &mut dyn Write, stats: &StatsAnswer) -> io::Result<()> {
    let mut rows = vec![("all", stats.counts)];
    if let Some(decided) = stats.perpetual_check {
        rows.push(("by the perpetual-check rule", decided));
    }
    if let Some(Reachable { mirror_images_merged, mirror_images_apart, .. }) = stats.reachable {
        rows.push(("reachable", mirror_images_apart));
        // A piece that is not its own mirror image leaves nothing to merge.
        if mirror_images_merged.positions < mirror_images_apart.positions {
            rows.push(("mirror images merged", mirror_images_merged));
        }
    }
    let margin = rows.iter().map(|(name, _)| name.len()).fold(0, usize::max);
    writeln!(
        out,
        "{BOLD}{:margin$} {:>14} {:>14} {:>14} {:>14}{BOLD:#}",
        "", "positions", "wins", "losses", "draws"
    )?;
    rows.into_iter().try_for_each(|(name, Counts { positions, wins, losses, draws, .. })| {
        let [positions, wins, losses, draws] = [positions, wins, losses, draws].map(grouped);
        writeln!(out, "{name:margin$} {positions:>14} {wins:>14} {losses:>14} {draws:>14}")
    })
}

fn write_histogram(out: &mut dyn Write, histogram: &[u64]) -> io::Result<()> {
    const MOST_ROWS: usize = 16;
    const LONGEST_BAR: u128 = 36;
    let span = 2 * histogram.len().div_ceil(2 * MOST_ROWS).max(1);
    let most = histogram.chunks(span).map(|row| row.iter().sum::<u64>()).fold(1, u64::max);
    writeln!(out, "\n{BOLD}{:>9} {:>14} {:>14}{BOLD:#}", "plies", "wins", "losses")?;
    for (first, row) in (0..).step_by(span).zip(histogram.chunks(span)) {
        let [losses, wins] = [0, 1].map(|parity| row.iter().skip(parity).step_by(2).sum::<u64>());
        let bar =
            "#".repeat((u128::from(wins + losses) * LONGEST_BAR).div_ceil(most.into()) as usize);
        let plies = format!("{first}-{}", first + row.len() - 1);
        writeln!(out, "{plies:>9} {:>14} {:>14} {bar}", grouped(wins), grouped(losses))?;
    }
    Ok(())
}

fn write_findings(out: &mut dyn Write, stats: &StatsAnswer) -> io::Result<()> {
    const SHOWN: usize = 3;
    let longest = stats
        .longest_wins
        .plies
        .map_or(String::new(), |plies| format!(", in {}", counted(plies, "ply", "plies")));
    for (title, Finding { count, examples, .. }) in [
        (format!("The longest wins{longest}"), &stats.longest_wins.finding),
        ("Mutual zugzwangs that whoever is to move loses".to_owned(), &stats.full_zugzwangs),
        ("Those that one loses and the other draws".to_owned(), &stats.half_zugzwangs),
    ] {
        writeln!(out, "\n{BOLD}{title}:{BOLD:#} {}", grouped(*count))?;
        examples.iter().take(SHOWN).try_for_each(|sfen| writeln!(out, "  {sfen}"))?;
    }
    Ok(())
}
