//! Where a command's one position or expression comes from.

use std::path::{Path, PathBuf};

use clap::Args;
use hissho::{Job, files, shogi};

use crate::console::{Console, Ended, bad_input};

#[derive(Args)]
pub(crate) struct Source {
    /// Read it from a file, over several lines if need be; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["batch", "typed"])]
    file: Option<PathBuf>,
    /// Read one from each line of a file; a bad line is reported and the rest go on
    #[arg(long, value_name = "FILE", conflicts_with = "typed")]
    pub(crate) batch: Option<PathBuf>,
}

impl Source {
    pub(crate) fn is_absent(&self) -> bool {
        self.file.is_none() && self.batch.is_none()
    }

    /// Calls `answer` on what was typed, on the file, or on each line of the batch.
    pub(crate) fn each(
        &self,
        typed: Option<&str>,
        what: &str,
        console: &mut Console,
        answer: impl FnMut(&str, &mut Console) -> Result<(), Ended>,
    ) -> Result<(), Ended> {
        self.each_read_by(files::read_text, typed, what, console, answer)
    }

    /// As [`each`](Self::each), for shogi, where a file may be a record with an encoding of its own.
    pub(crate) fn each_shogi_position(
        &self,
        typed: Option<&str>,
        console: &mut Console,
        mut answer: impl FnMut(&str, &mut Console) -> Result<(), Ended>,
    ) -> Result<(), Ended> {
        // The lines of a record make one position, not one each.
        if let Some(batch) = self.batch.as_deref().filter(|batch| is_shogi_record(batch)) {
            return answer(&shogi::read_record(batch, &console.job)?, console);
        }
        let read = |path: &Path, job: &Job| shogi::read_record(path, job);
        self.each_read_by(read, typed, "an SFEN", console, answer)
    }

    fn each_read_by(
        &self,
        read: fn(&Path, &Job) -> hissho::Result<String>,
        typed: Option<&str>,
        what: &str,
        console: &mut Console,
        mut answer: impl FnMut(&str, &mut Console) -> Result<(), Ended>,
    ) -> Result<(), Ended> {
        let read = |path: &Path| read(path, &console.job);
        match (typed, &self.file, &self.batch) {
            (Some("-"), ..) => answer(&read(Path::new("-"))?, console),
            (Some(typed), ..) => answer(typed, console),
            (_, Some(file), _) => answer(&read(file)?, console),
            (_, _, Some(batch)) => each_line(&read(batch)?, console, answer),
            _ => Err(bad_input(format!("give {what}, or --file or --batch")).into()),
        }
    }
}

fn is_shogi_record(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["kif", "kifu", "bod", "csa"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// An SFEN may be typed as several arguments.
pub(crate) fn joined(words: &[String]) -> Option<String> {
    (!words.is_empty()).then(|| words.join(" "))
}

/// Ends with the highest status of any line.
fn each_line(
    text: &str,
    console: &mut Console,
    mut answer: impl FnMut(&str, &mut Console) -> Result<(), Ended>,
) -> Result<(), Ended> {
    if text.trim().is_empty() {
        return Err(bad_input("the batch is empty").into());
    }
    let mut worst = 0;
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        console.line = Some(number);
        let stopped = console.job.check();
        match stopped.map_err(Ended::from).and_then(|()| answer(line, console)) {
            Ok(()) => continue,
            Err(Ended::ClosedPipe) => break,
            Err(ended) => worst = worst.max(console.status(ended)),
        }
        if worst >= 3 && console.job.check().is_err() {
            break;
        }
    }
    if worst == 0 { Ok(()) } else { Err(Ended::Reported(worst)) }
}
