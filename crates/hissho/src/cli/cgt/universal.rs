//! `cgt construct` and `cgt reduce`.

use std::io::{self, Write};

use clap::Args;
use hissho_partizan::Position;
use hissho_text::grouped;
use serde_json::json;

use super::diagram;
use crate::cgt::{self, Construction, Difference, Play, Session};
use crate::cli::console::{BOLD, Console, Ended};
use crate::cli::picture_files::PictureFiles;
use crate::cli::source::Source;
use crate::pictures;
use crate::results::cgt::Built;

#[derive(Args)]
#[command(mut_group("picture", |group| group.conflicts_with_all(["batch", "day"])))]
pub(in crate::cli) struct Construct {
    /// A value or an expression, as for `eval`
    #[arg(value_name = "VALUE", allow_hyphen_values = true)]
    typed: Option<String>,
    #[command(flatten)]
    source: Source,
    /// Take every value born by this day, up to 3
    #[arg(long, value_name = "N", value_parser = crate::cli::number, conflicts_with_all = ["typed", "file", "batch"])]
    day: Option<u32>,
    /// tiles, lattice, lattice-original or door
    #[arg(long, default_value = "tiles")]
    ruleset: String,
    /// Evaluate the board as any other position, and compare
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    pictures: PictureFiles,
}

#[derive(Args)]
#[command(mut_group("picture", |group| group.conflicts_with("batch")))]
pub(in crate::cli) struct Reduce {
    /// A position of Turning Tiles without green
    #[arg(value_name = "POSITION")]
    typed: Option<String>,
    #[command(flatten)]
    source: Source,
    /// lattice, lattice-original or door
    #[arg(long, value_name = "RULESET")]
    to: String,
    /// Say whether the game trees are the same, or where they first differ
    #[arg(long)]
    compare: bool,
    #[command(flatten)]
    pictures: PictureFiles,
}

impl Construct {
    pub(super) fn run(self, session: &mut Session, console: &mut Console) -> Result<(), Ended> {
        hissho_tiles::Target::named(&self.ruleset)?;
        self.pictures.prepare()?;
        let Some(day) = self.day else {
            return self.source.each(
                self.typed.as_deref(),
                "a value",
                console,
                |value, console| self.answer(value, session, console),
            );
        };
        session
            .born_by(day, &console.job)?
            .iter()
            .try_for_each(|value| self.answer(value, session, console))
    }

    fn answer(&self, value: &str, session: &mut Session, console: &Console) -> Result<(), Ended> {
        let construction = console.work(|job| session.construct(value, &self.ruleset, job))?;
        session.notes.iter().for_each(|note| console.note(note));
        if self.check {
            console.work(|job| session.check(&construction, job))?;
        }
        let Construction { value, ruleset, position, tiles, rows, columns } = &construction;
        self.pictures.save(|| pictures::board::named(&Position::parse(ruleset, position)?))?;
        let built =
            Built { construction: &construction, checked: self.check, notes: &session.notes };
        console.show(&built, |out| {
            if console.line.is_some() || self.day.is_some() {
                return writeln!(out, "{position} = {value}");
            }
            let [tiles, rows, columns] = [*tiles, *rows, *columns].map(grouped);
            let checked = if self.check { "Evaluating it gives that value." } else { "--check evaluates it." };
            writeln!(out, "{}", position.replace('|', "\n"))?;
            console.note(&format!("this is {value} in {ruleset}, with {tiles} tiles on {rows} by {columns} cells. {checked}"));
            Ok(())
        })
    }
}

impl Reduce {
    pub(super) fn run(self, console: &mut Console) -> Result<(), Ended> {
        cgt::reduce("o", &self.to)?;
        self.pictures.prepare()?;
        self.source.each(self.typed.as_deref(), "a position", console, |typed, console| {
            let position = cgt::reduce(typed, &self.to)?;
            let board = Position::parse(&self.to, &position)?;
            let compared = self
                .compare
                .then(|| console.work(|job| cgt::first_difference(typed, &self.to, job)))
                .transpose()?;
            self.pictures.save(|| pictures::board::named(&board))?;
            let mut result = json!({ "position": position });
            if let Some(difference) = &compared {
                (result["same_tree"], result["difference"]) =
                    (difference.is_none().into(), json!(difference));
            }
            console.show(&result, |out| {
                writeln!(out, "{BOLD}{position}{BOLD:#}")?;
                compared
                    .iter()
                    .try_for_each(|difference| write_comparison(out, difference.as_ref()))?;
                if console.line.is_none() { diagram::write(out, &board) } else { Ok(()) }
            })
        })
    }
}

fn write_comparison(out: &mut dyn Write, difference: Option<&Difference>) -> io::Result<()> {
    let Some(Difference { after, play, only_in }) = difference else {
        return writeln!(out, "The game trees are the same.");
    };
    let text = |Play { player, name }: &Play| {
        format!("{}{}'s {name}", player[..1].to_uppercase(), &player[1..])
    };
    let when = match &after[..] {
        [] => "at the start".to_owned(),
        moves => format!("after {}", moves.iter().map(text).collect::<Vec<_>>().join(", ")),
    };
    writeln!(out, "The game trees differ: {when}, {} is legal only in {only_in}.", text(play))
}
