//! Standard output and standard error: results, failures and the exit status.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::Style;
use hissho_text::grouped;
use serde::Serialize;
use serde_json::json;

use super::progress;
use super::signals::Signals;
use crate::{Error, ErrorKind, Job};

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();

/// Why a command stops early.
pub(super) enum Ended {
    /// Not yet reported.
    Failed(Error),
    Reported(u8),
    ClosedPipe,
}

impl<E: Into<Error>> From<E> for Ended {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

pub(super) struct Console {
    pub(super) job: Job,
    pub(super) json: bool,
    /// The line of a batch that is being answered.
    pub(super) line: Option<usize>,
    /// Results go to standard error, as a file is written to standard output.
    pub(super) reports_on_stderr: bool,
    pub(super) signals: Arc<Signals>,
    shows_progress: bool,
}

/// Lets a long stream of output be interrupted. Short output always goes through whole.
struct Watched<'a, W> {
    out: W,
    job: &'a hissho_job::Job,
    written: usize,
}

impl<W: Write> Write for Watched<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const SHORT: usize = 1 << 24;
        self.written += bytes.len();
        if self.written > SHORT {
            self.job.check().map_err(io::Error::other)?;
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[derive(Serialize)]
struct Numbered<'a, T> {
    #[serde(flatten)]
    result: &'a T,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

impl Console {
    pub(super) fn new(job: Job, json: bool, quiet: bool) -> Self {
        Self {
            signals: Signals::watch(&job, json),
            job,
            json,
            line: None,
            reports_on_stderr: false,
            shows_progress: !quiet && io::stderr().is_terminal(),
        }
    }

    /// Where results go.
    fn out(&self) -> Box<dyn Write> {
        if self.reports_on_stderr {
            Box::new(anstream::stderr().lock())
        } else {
            Box::new(anstream::stdout().lock())
        }
    }

    /// Runs `work`, and shows its progress once it has taken a second.
    pub(super) fn work<T>(&self, work: impl FnOnce(&Job) -> T) -> T {
        if self.shows_progress {
            progress::shown(&self.job, || work(&self.job))
        } else {
            work(&self.job)
        }
    }

    /// Prints a result: `json` for a program, or what `for_person` writes.
    pub(super) fn show(
        &self,
        json: &impl Serialize,
        for_person: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Ended> {
        let mut out = BufWriter::new(Watched { out: self.out(), job: &self.job.0, written: 0 });
        let written = match self.json {
            true => serde_json::to_writer(&mut out, &Numbered { result: json, line: self.line })
                .map_err(io::Error::from)
                .and_then(|()| writeln!(out)),
            false => for_person(&mut out),
        };
        written.and_then(|()| out.flush()).map_err(|error| {
            match (error.kind(), self.job.0.check()) {
                (io::ErrorKind::BrokenPipe, _) => Ended::ClosedPipe,
                (_, Err(stop)) => {
                    let _ends_the_line = writeln!(self.out());
                    stop.into()
                }
                _ => Error::from(error).within("cannot write the output").into(),
            }
        })
    }

    /// A remark beside the result.
    pub(super) fn note(&self, note: &str) {
        let _closed_pipe = writeln!(anstream::stderr(), "{DIM}note: {note}{DIM:#}");
    }

    /// Reports a failure. `fields` go into its JSON object.
    pub(super) fn fail(&self, error: &Error, mut fields: serde_json::Value) -> Ended {
        let error =
            self.line.map_or(error.clone(), |line| error.clone().within(format!("line {line}")));
        let _closed_pipe = writeln!(anstream::stderr(), "{}", rendered(&error));
        if self.json {
            if let Some(line) = self.line {
                fields["line"] = line.into();
            }
            let _closed_pipe = writeln!(self.out(), "{}", crate::results::failure(&error, fields));
        }
        Ended::Reported(match error.kind() {
            ErrorKind::Invalid | ErrorKind::NoStrategy => 1,
            ErrorKind::Input | ErrorKind::Io => 2,
            ErrorKind::Memory | ErrorKind::Time | ErrorKind::Limit => 3,
            ErrorKind::Interrupted => 130,
        })
    }

    /// Reports what is not yet reported, and gives the exit status.
    pub(super) fn status(&self, ended: Ended) -> u8 {
        match ended {
            Ended::Failed(error) => self.status(self.fail(&error, json!({}))),
            Ended::Reported(status) => status,
            Ended::ClosedPipe => 0,
        }
    }

    pub(super) fn finish(self, ended: Result<(), Ended>) -> ExitCode {
        ExitCode::from(ended.err().map_or(0, |ended| self.status(ended)))
    }
}

pub(super) fn print_json_error(error: &Error, fields: serde_json::Value) {
    let _closed_pipe = writeln!(io::stdout(), "{}", crate::results::failure(error, fields));
}

fn rendered(error: &Error) -> String {
    let mut report = Group::with_title(Level::ERROR.primary_title(error.to_string()));
    if let Some((text, span)) = error.place() {
        report =
            report.element(Snippet::source(text).annotation(AnnotationKind::Primary.span(span)));
    }
    for (name, bound) in error.known() {
        let (quantity, relation) = name.split_once('_').unwrap_or((name, ""));
        let quantity = match quantity {
            "tiles" => "the least number of tiles".to_owned(),
            "worst" => "the least worst case".to_owned(),
            "values" => "the number of values".to_owned(),
            "finished" => "the size up to which all boards were searched".to_owned(),
            _ => format!("the least {quantity}"),
        };
        let bound = format!(
            "only a bound is known: {quantity} is {} {}",
            relation.replace('_', " "),
            grouped(bound)
        );
        report = report.element(Level::NOTE.message(bound));
    }
    Renderer::styled().render(&[report])
}
