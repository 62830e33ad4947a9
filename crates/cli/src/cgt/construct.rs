use std::path::PathBuf;

use clap::Args;
use hissho::cgt::Construction;
use hissho::operations::CgtConstruct;
use hissho_text::grouped;
use hissho_text::options::number;

use crate::console::{Console, Ended};
use crate::picture_files::PictureFiles;
use crate::source::Source;

#[derive(Args)]
#[command(mut_group("picture", |group| group.conflicts_with_all(["batch", "day"])))]
pub(crate) struct Arguments {
    /// A value or an expression, as for `eval`
    #[arg(value_name = "VALUE", allow_hyphen_values = true)]
    typed: Option<String>,
    #[command(flatten)]
    source: Source,
    /// Take every value born by this day, up to 3
    #[arg(long, value_name = "N", value_parser = number, conflicts_with_all = ["typed", "file", "batch"])]
    day: Option<u32>,
    /// tiles, lattice, lattice-original, door or konane
    #[arg(long, default_value_t = CgtConstruct::default().ruleset)]
    ruleset: String,
    /// Evaluate the board as any other position, and compare
    #[arg(long)]
    check: bool,
    /// Write a proof that the board has that value here, for `verify`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["batch", "day"])]
    proof: Option<PathBuf>,
    #[command(flatten)]
    pictures: PictureFiles,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { typed, source, day, ruleset, check, proof, pictures } = arguments;
    let mut request = CgtConstruct::default();
    request.ruleset = ruleset;
    request.check = check;
    request.proof = proof.map(Into::into);
    console.prepare(&request)?;
    pictures.prepare()?;
    let mut answer = |value: &str, console: &mut Console| {
        request.value = value.to_owned();
        let built = console.answer(&request)?;
        pictures.draw(&request, &built, console)?;
        let Construction { value, ruleset, position, tiles, rows, columns, .. } =
            &built.construction;
        console.show(&built, |out| {
            if console.line.is_some() || day.is_some() {
                return writeln!(out, "{position} = {value}");
            }
            writeln!(out, "{}", position.replace('|', "\n"))?;
            let [tiles, rows, columns] = [*tiles, *rows, *columns].map(grouped);
            let checked = if check { "Evaluating it gives that value." } else { "--check evaluates it." };
            let (relation, pieces) = match *ruleset {
                "konane" => ("is built to be", "stones"),
                _ => ("is", "tiles"),
            };
            console.note(&format!("this {relation} {value} in {ruleset}, with {tiles} {pieces} on {rows} by {columns} cells. {checked}"));
            Ok(())
        })
    };
    let Some(day) = day else { return source.each(typed.as_deref(), "a value", console, answer) };
    for value in console.work(|workspace, job| workspace.session(job)?.born_by(day, job))? {
        answer(&value, console)?;
    }
    Ok(())
}
