//! The calculator's prompt, with history, completion and help.

use std::path::PathBuf;

use hissho_values::function_help;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor, Helper, Highlighter, Hinter, Validator};

use super::cgt::show_evaluation;
use super::console::{Console, Ended};
use super::lines::terminal_fault;
use crate::cgt::{Evaluation, Session, rulesets};

const HELP: &str = "\
Values     3/4  *  *2  ^  vv*  ^<2>  +-1  Tiny(1)  {1|0,*}  {3||2|1}
Operators  G + H   G - H   3 * G   G : H (ordinal sum)   == != < <= > >= <> <| |>
Variables  g := {2|1}      `ans` is the last result
Commands   help   vars   full (the last result, whole)   quit
";

/// The names that Tab offers.
#[derive(Helper, Highlighter, Hinter, Validator)]
struct Names(Vec<String>);

impl Names {
    fn of(session: &Session) -> Self {
        let functions = function_help()
            .flat_map(|(usage, _)| usage.split_inclusive('(').next())
            .map(String::from);
        let games = rulesets().map(|name| format!("{name}(\""));
        let words = session
            .interpreter
            .variables()
            .chain(["help", "vars", "full", "quit"])
            .map(String::from);
        let mut names: Vec<String> = functions.chain(games).chain(words).collect();
        names.sort();
        Self(names)
    }
}

impl Completer for Names {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..cursor]
            .trim_end_matches(|symbol: char| symbol.is_alphanumeric() || symbol == '_')
            .len();
        let (typed, is_method) = (line[start..cursor].to_lowercase(), line[..start].ends_with('.'));
        let names = self.0.iter().filter(|name| name.to_lowercase().starts_with(&typed));
        Ok((
            start,
            names
                .map(
                    |name| {
                        if is_method { name.trim_end_matches('(').to_owned() } else { name.clone() }
                    },
                )
                .collect(),
        ))
    }
}

fn history_file() -> Option<PathBuf> {
    std::env::home_dir().map(|home| home.join(".hissho_history"))
}

pub(super) fn run(session: &mut Session, full: bool, console: &mut Console) -> Result<(), Ended> {
    let config = Config::builder()
        .auto_add_history(true)
        .completion_type(CompletionType::List)
        .max_history_size(1000);
    let mut editor: Editor<Names, FileHistory> =
        config.and_then(|config| Editor::with_config(config.build())).map_err(terminal_fault)?;
    let _first_use = history_file().map(|file| editor.load_history(&file));
    console.note("type `help` for help, and `quit` or Ctrl-D to leave");
    let mut last: Option<Evaluation> = None;
    loop {
        editor.set_helper(Some(Names::of(session)));
        let line = match editor.readline("> ") {
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(terminal_fault(error).into()),
        };
        let _read_only_home = history_file().map(|file| editor.append_history(&file));
        console.job = console.job.renewed();
        console.signals.cancel_only(&console.job);
        let answered = match line.trim().to_lowercase().as_str() {
            "quit" | "exit" => return Ok(()),
            "help" | "?" => show_text(&help(), console),
            "vars" => {
                let mut names: Vec<&str> = session.interpreter.variables().collect();
                names.sort_unstable();
                show_text(&names.join(" "), console)
            }
            "full" => last.as_ref().map_or(Ok(()), |last| show_evaluation(last, true, console)),
            _ => console.work(|job| session.eval_if_any(&line, job)).map_err(Ended::from).and_then(
                |evaluation| {
                    let Some(evaluation) = evaluation else { return Ok(()) };
                    session.interpreter.assign("ans", evaluation.object.clone());
                    show_evaluation(last.insert(evaluation), full, console)
                },
            ),
        };
        match answered {
            Err(Ended::ClosedPipe) => return Ok(()),
            Err(ended) => _ = console.status(ended),
            Ok(()) => {}
        }
    }
}

fn show_text(text: &str, console: &Console) -> Result<(), Ended> {
    console.show(&serde_json::json!({ "text": text }), |out| writeln!(out, "{text}"))
}

fn help() -> String {
    let functions: String =
        function_help().map(|(usage, help)| format!("  {usage:<21} {help}\n")).collect();
    let games = rulesets().collect::<Vec<_>>().join(", ");
    format!(
        "{HELP}\nFunctions, which can also be written G.Temperature or G.Heat(2):\n{functions}\nPositions, as in tiles(\"LoRL\"):\n  {games}"
    )
}
