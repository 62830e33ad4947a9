//! Standard output and standard error: results, failures and the exit status.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::Style;
use hissho::operations::{Operation, Workspace};
use hissho::{Error, ErrorKind, Job};
use hissho_text::grouped;
use serde::Serialize;
use serde_json::json;

use crate::progress;
use crate::signals::Signals;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();

/// Why a command stops early.
pub(crate) enum Ended {
    /// Not yet reported.
    Failed(Error),
    /// Reported, with this exit status.
    Reported(u8),
    ClosedPipe,
}

impl<E: Into<Error>> From<E> for Ended {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// An error in what the user gave.
pub(crate) fn bad_input(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Input, message)
}

pub(crate) struct Console {
    pub(crate) job: Job,
    pub(crate) workspace: Workspace,
    pub(crate) json: bool,
    /// The line of a batch that is being answered.
    pub(crate) line: Option<usize>,
    /// Results go to standard error, as a file is written to standard output.
    pub(crate) reports_on_stderr: bool,
    pub(crate) signals: Arc<Signals>,
    shows_progress: bool,
}

/// Lets a long stream of output be interrupted. Short output always goes through whole.
struct Watched<'a> {
    out: Box<dyn Write>,
    job: &'a Job,
    written: usize,
}

impl Write for Watched<'_> {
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
    pub(crate) fn new(job: Job, json: bool, quiet: bool) -> Self {
        let shows_progress = !quiet && io::stderr().is_terminal();
        let print_note = move |note: &str| {
            if shows_progress {
                progress::clear_line();
            }
            let _closed_pipe = writeln!(anstream::stderr(), "{DIM}note: {note}{DIM:#}");
        };
        Self {
            signals: Signals::watch(&job, json),
            job,
            workspace: Workspace::default().with_listener(print_note),
            json,
            line: None,
            reports_on_stderr: false,
            shows_progress,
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
    pub(crate) fn work<T>(&mut self, work: impl FnOnce(&mut Workspace, &Job) -> T) -> T {
        let _display = self.shows_progress.then(|| progress::Display::start(&self.job));
        work(&mut self.workspace, &self.job)
    }

    pub(crate) fn answer<O: Operation>(&mut self, request: &O) -> hissho::Result<O::Answer> {
        self.work(|workspace, job| request.answer(workspace, job))
    }

    pub(crate) fn prepare(&mut self, request: &impl Operation) -> hissho::Result<()> {
        request.prepare(&mut self.workspace, &self.job)
    }

    /// Prints a result: `json` for a program, or what `for_person` writes.
    pub(crate) fn show(
        &self,
        json: &impl Serialize,
        for_person: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Ended> {
        let mut out = BufWriter::new(Watched { out: self.out(), job: &self.job, written: 0 });
        let written = if self.json {
            let numbered = Numbered { result: json, line: self.line };
            serde_json::to_writer(&mut out, &numbered)
                .map_err(io::Error::from)
                .and_then(|()| writeln!(out))
        } else {
            for_person(&mut out)
        };
        written.and_then(|()| out.flush()).map_err(|error| self.unwritten(error))
    }

    fn unwritten(&self, error: io::Error) -> Ended {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Ended::ClosedPipe;
        }
        match self.job.check() {
            Err(stop) => {
                let _ends_the_line = writeln!(self.out());
                stop.into()
            }
            Ok(()) => Error::from(error).within("cannot write the output").into(),
        }
    }

    /// A remark beside the result.
    pub(crate) fn note(&self, note: &str) {
        self.workspace.note(note);
    }

    /// Reports a failure. `fields` go into its JSON object.
    pub(crate) fn fail(&self, error: Error, fields: serde_json::Value) -> Ended {
        Ended::Reported(self.report(error, fields))
    }

    fn report(&self, mut error: Error, mut fields: serde_json::Value) -> u8 {
        if error.kind() == ErrorKind::Interrupted && !self.signals.is_first_to_report() {
            return 130;
        }
        if let Some(line) = self.line {
            error = error.within(format!("line {line}"));
            fields["line"] = line.into();
        }
        let _closed_pipe = writeln!(anstream::stderr(), "{}", rendered(&error, self.line));
        if self.json {
            let _closed_pipe = writeln!(self.out(), "{}", json!(Failure { fields, error: &error }));
        }
        match error.kind() {
            ErrorKind::Invalid | ErrorKind::NoStrategy => 1,
            ErrorKind::Memory | ErrorKind::Time | ErrorKind::Limit => 3,
            ErrorKind::Interrupted => 130,
            _ => 2,
        }
    }

    /// Reports what is not yet reported, and gives the exit status.
    pub(crate) fn status(&self, ended: Ended) -> u8 {
        match ended {
            Ended::Failed(error) => self.report(error, json!({})),
            Ended::Reported(status) => status,
            Ended::ClosedPipe => 0,
        }
    }
}

#[derive(Serialize)]
struct Failure<'a> {
    #[serde(flatten)]
    fields: serde_json::Value,
    #[serde(flatten)]
    error: &'a Error,
}

/// An error on `line` of a batch points into that line alone.
fn rendered(error: &Error, line: Option<usize>) -> String {
    let mut report = Group::with_title(Level::ERROR.primary_title(error.to_string()));
    if let Some((text, span)) = error.place() {
        let snippet = Snippet::source(text).line_start(line.unwrap_or(1));
        report = report.element(snippet.annotation(AnnotationKind::Primary.span(span)));
    }
    for bounds in error.bounds() {
        for (relation, bound) in [("at least", bounds.at_least), ("at most", bounds.at_most)] {
            if let Some(bound) = bound {
                let quantity = bounds.quantity;
                let note =
                    format!("only a bound is known: {quantity} is {relation} {}", grouped(bound));
                report = report.element(Level::NOTE.message(note));
            }
        }
    }
    Renderer::styled().render(&[report])
}

#[test]
fn a_line_of_a_batch_is_shown_with_its_own_number() {
    let error = hissho::cgt::Position::new("domineering", "..?").unwrap_err();
    let shown = anstream::adapter::strip_str(&rendered(&error, Some(7))).to_string();
    assert!(shown.contains("7 | ..?"), "{shown}");
}
