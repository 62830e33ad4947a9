//! The calculator's prompt, with history, completion and help.

use std::path::PathBuf;

use hissho::cgt::{Evaluation, Session, functions, rulesets};
use hissho::operations::CgtEval;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor, Helper, Highlighter, Hinter, Validator};

use super::notation::show_evaluation;
use crate::console::{Console, Ended};
use crate::lines::terminal_fault;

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
        let mut names: Vec<String> = ["help", "vars", "full", "quit"].map(String::from).into();
        for function in functions() {
            names.extend(function.usage.split_inclusive('(').next().map(String::from));
        }
        names.extend(rulesets().map(|name| format!("{name}(\"")));
        names.extend(session.variables().map(String::from));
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
        let is_in_name = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
        let start = line[..cursor].trim_end_matches(is_in_name).len();
        let typed = line[start..cursor].to_lowercase();
        // After a dot, as in `G.Temperature`, a function needs no brackets.
        let is_method = line[..start].ends_with('.');
        let mut candidates = Vec::new();
        for name in self.0.iter().filter(|name| name.to_lowercase().starts_with(&typed)) {
            candidates.push(if is_method { name.trim_end_matches('(') } else { name }.to_owned());
        }
        Ok((start, candidates))
    }
}

fn history_file() -> Option<PathBuf> {
    std::env::home_dir().map(|home| home.join(".hissho_history"))
}

pub(super) fn run(full: bool, console: &mut Console) -> Result<(), Ended> {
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
        editor.set_helper(Some(Names::of(console.workspace.session(&console.job)?)));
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
            "vars" => show_variables(console),
            "full" => last.as_ref().map_or(Ok(()), |last| show_evaluation(last, true, console)),
            _ => evaluate(line, &mut last, full, console),
        };
        match answered {
            Err(Ended::ClosedPipe) => return Ok(()),
            Err(ended) => _ = console.status(ended),
            Ok(()) => {}
        }
    }
}

fn evaluate(
    line: String,
    last: &mut Option<Evaluation>,
    full: bool,
    console: &mut Console,
) -> Result<(), Ended> {
    let mut request = CgtEval::default();
    request.expression = line;
    let evaluation = console.work(|workspace, job| request.answer_if_any(workspace, job))?;
    let Some(evaluation) = evaluation else { return Ok(()) };
    console.workspace.session(&console.job)?.assign_result("ans", &evaluation)?;
    show_evaluation(last.insert(evaluation), full, console)
}

fn show_variables(console: &mut Console) -> Result<(), Ended> {
    let mut names: Vec<&str> = console.workspace.session(&console.job)?.variables().collect();
    names.sort_unstable();
    let names = names.join(" ");
    show_text(&names, console)
}

fn show_text(text: &str, console: &Console) -> Result<(), Ended> {
    console.show(&serde_json::json!({ "text": text }), |out| writeln!(out, "{text}"))
}

fn help() -> String {
    let functions: String = functions()
        .map(|function| format!("  {:<21} {}\n", function.usage, function.help))
        .collect();
    let games = rulesets().collect::<Vec<_>>().join(", ");
    format!(
        "{HELP}\nFunctions, which can also be written G.Temperature or G.Heat(2):\n{functions}\nPositions, as in tiles(\"LoRL\"):\n  {games}"
    )
}
