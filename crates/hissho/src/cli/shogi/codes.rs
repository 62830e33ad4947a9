use hissho_text::grouped;

use crate::cli::console::{Console, Ended};
use crate::shogi::Table;

pub(super) fn run(table: &Table, console: &Console) -> Result<(), Ended> {
    let codes = console.work(|job| table.codes(job))?;
    console.show(&codes, |out| {
        let [all, apart] = [1 << codes.bits, codes.without_overlap].map(grouped);
        writeln!(
            out,
            "{all} codes of {} bits; {apart} have no two pieces on a square.\n",
            codes.bits
        )?;
        writeln!(out, "{:24}{:>15}{:>15}{:>15}", "", "Sente wins", "Gote wins", "draws")?;
        let rows =
            [("legal", codes.legal), ("without multiple checks", codes.without_multiple_checks)];
        rows.into_iter().try_for_each(|(name, winners)| {
            let [sente, gote, draws] = [winners.sente, winners.gote, winners.draws].map(grouped);
            writeln!(out, "{name:24}{sente:>15}{gote:>15}{draws:>15}")
        })
    })
}
