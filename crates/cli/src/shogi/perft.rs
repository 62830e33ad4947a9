use std::path::PathBuf;

use clap::Args;
use hissho::operations::ShogiPerft;
use hissho_text::counted;
use hissho_text::options::number;

use crate::console::{Console, Ended};
use crate::source::{Source, joined};

#[derive(Args)]
pub(crate) struct Arguments {
    /// 4x4, 5x5-kgs, anpanman, dobutsu, gorogoro, judkins, kyoto, micro, minishogi, or a variant file
    variant: PathBuf,
    /// The length in plies
    #[arg(value_parser = number)]
    depth: u32,
    /// Where to start [default: startpos]
    #[arg(value_name = "SFEN")]
    typed: Vec<String>,
    #[command(flatten)]
    source: Source,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { variant, depth, typed, source } = arguments;
    let mut request = ShogiPerft::default();
    request.game.variant = Some(variant.into());
    request.depth = depth;
    console.prepare(&request)?;
    let mut typed = joined(&typed);
    if typed.is_none() && source.is_absent() {
        typed = Some(request.sfen.clone());
    }
    source.each_shogi_position(typed.as_deref(), console, |sfen, console| {
        request.sfen = sfen.to_owned();
        let answer = console.answer(&request)?;
        console.show(&answer, |out| writeln!(out, "{}", counted(answer.nodes, "node", "nodes")))
    })
}
