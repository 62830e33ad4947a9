use std::path::PathBuf;

use clap::Args;
use hissho::operations::ShogiCodes;
use hissho_text::grouped;

use crate::console::{Console, Ended};

#[derive(Args)]
pub(crate) struct Arguments {
    /// A file that `shogi solve` wrote
    table: PathBuf,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let mut request = ShogiCodes::default();
    request.table = arguments.table.into();
    let codes = console.answer(&request)?;
    console.show(&codes, |out| {
        let bits = codes.bits;
        let all = grouped(1 << bits);
        let apart = grouped(codes.without_overlap);
        writeln!(out, "{all} codes of {bits} bits; {apart} have no two pieces on a square.\n")?;
        writeln!(out, "{:24}{:>15}{:>15}{:>15}", "", "Sente wins", "Gote wins", "draws")?;
        for (name, winners) in
            [("legal", codes.legal), ("without multiple checks", codes.without_multiple_checks)]
        {
            let [sente, gote, draws] = [winners.sente, winners.gote, winners.draws].map(grouped);
            writeln!(out, "{name:24}{sente:>15}{gote:>15}{draws:>15}")?;
        }
        Ok(())
    })
}
