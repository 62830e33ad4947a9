//! Files of answers, in the forms that people and programs save them.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use hissho_text::{InputError, counted, to_narrow};
use serde_json::{Value, json};

use super::inspect;
use super::set::Problem;
use crate::error::{Error, Result};
use crate::files;
use crate::job::Job;

/// The names under which a reply may stand, the likeliest first.
const KEYS: [&str; 6] = ["answer", "move", "reply", "response", "completion", "output"];
/// How many lines a table's title may take.
const MOST_TITLE_LINES: usize = 20;

type Read<T> = std::result::Result<T, InputError>;

/// A reply, and the problem that it names.
struct Entry {
    id: Option<String>,
    /// Which pass over the problems it belongs to.
    epoch: u64,
    reply: String,
}

/// Reads the reply to each of `problems`, if it has one, from any of:
///
/// - an Inspect log, as `.eval` or `.json`;
/// - JSON objects with `id` and `answer`, one a line or in a list;
/// - a JSON object from ids to replies;
/// - a table, in CSV or Markdown, with a header line that has those two columns;
/// - lines of an id and a reply;
/// - a reply a line, or JSON without ids, in the order of the problems.
///
/// # Errors
///
/// [`ErrorKind::Input`](crate::ErrorKind::Input) if the file has several epochs; see [`load_epochs`].
pub fn load_answers(
    path: impl AsRef<Path>,
    problems: &[Problem],
    job: &Job,
) -> Result<Vec<Option<String>>> {
    let mut epochs = load_epochs(&path, problems, job)?;
    if epochs.len() > 1 {
        let message = format!("it has {} epochs, which `load_epochs` reads", epochs.len());
        return Err(Error::in_file(InputError::new(message), path.as_ref()));
    }
    Ok(epochs.remove(0))
}

/// As [`load_answers`], for a file that may answer the problems several times over, as an Inspect log
/// with several epochs does. It gives the replies of each epoch, and there is at least one.
pub fn load_epochs(
    path: impl AsRef<Path>,
    problems: &[Problem],
    job: &Job,
) -> Result<Vec<Vec<Option<String>>>> {
    let path = path.as_ref();
    read_epochs(path, problems, job).map_err(|error| Error::in_file(error, path))
}

fn read_epochs(path: &Path, problems: &[Problem], job: &Job) -> Result<Vec<Vec<Option<String>>>> {
    let ids = Ids::of(problems);
    let bytes = files::read_bytes(path, job.engine.free_memory())?;
    let entries = if inspect::is_archive(&bytes) {
        entries_of_items(&inspect::archived_samples(&bytes, job)?)?
    } else {
        entries_of_text(unwrapped(&job.encoding.decode(&bytes)?), &ids)?
    };

    let mut by_epoch: BTreeMap<u64, Vec<Entry>> = BTreeMap::new();
    for entry in entries {
        by_epoch.entry(entry.epoch).or_default().push(entry);
    }
    if by_epoch.is_empty() {
        return Err(InputError::new("it has no answers").into());
    }
    let slots = by_epoch.len().saturating_mul(problems.len());
    let _memory = job.engine.reserve(slots.saturating_mul(size_of::<Option<String>>()) as u64)?;
    let mut epochs = Vec::new();
    for entries in by_epoch.into_values() {
        epochs.push(replies_in_order(entries, &ids)?);
    }
    Ok(epochs)
}

/// The problems by their ids, in which letter case and width do not matter.
struct Ids<'a> {
    problems: &'a [Problem],
    places: HashMap<String, usize>,
}

fn plain(id: &str) -> String {
    to_narrow(id).trim().to_lowercase()
}

impl<'a> Ids<'a> {
    fn of(problems: &'a [Problem]) -> Self {
        let places = problems.iter().map(|problem| plain(&problem.id)).zip(0..).collect();
        Self { problems, places }
    }

    fn place(&self, id: &str) -> Option<usize> {
        self.places.get(&plain(id)).copied()
    }

    /// Whether a line starts with an id, of this set or of another. The ids of another set must not
    /// pass for parts of replies.
    fn start(&self, line: &str) -> bool {
        let (word, _) = split_after_id(line);
        let parts: Vec<&str> = word.split('-').collect();
        let has_shape =
            parts.len() == 4 && parts[2..].iter().all(|part| part.parse::<u64>().is_ok());
        has_shape || self.place(word).is_some()
    }

    /// With many problems, a list of all ids would bury the message.
    fn nearest(&self, id: &str) -> &str {
        let start: String = id.chars().take(100).collect();
        let known = self.problems.iter().map(|problem| problem.id.as_str());
        known.min_by_key(|known| strsim::levenshtein(known, &start)).unwrap_or_default()
    }
}

/// The reply to each problem. An empty reply is none.
fn replies_in_order(entries: Vec<Entry>, ids: &Ids<'_>) -> Read<Vec<Option<String>>> {
    let given = |reply: String| Some(reply).filter(|reply| !reply.trim().is_empty());
    // Rows that are only numbered from 1 name no problems either.
    let is_unnamed = |(number, entry): (usize, &Entry)| match &entry.id {
        Some(id) => ids.place(id).is_none() && plain(id).parse() == Ok(number),
        None => true,
    };
    if (1..).zip(&entries).all(is_unnamed) {
        if entries.len() != ids.problems.len() {
            return Err(InputError::new(format!(
                "it has {} for {}, and no ids to match them by",
                counted(entries.len(), "answer", "answers"),
                counted(ids.problems.len(), "problem", "problems")
            )));
        }
        return Ok(entries.into_iter().map(|entry| given(entry.reply)).collect());
    }

    let mut replies = vec![None; ids.problems.len()];
    for (number, entry) in (1..).zip(entries) {
        let Some(id) = entry.id else {
            return Err(InputError::new(format!("answer {number} has no id, but others have")));
        };
        let Some(place) = ids.place(&id) else {
            return Err(InputError::new(format!(
                "answer {number}: no problem has the id `{id:.100}`; the nearest is `{}`",
                ids.nearest(&id)
            )));
        };
        if replies[place].replace(entry.reply).is_some() {
            return Err(InputError::new(format!("answer {number} is the second for {id}")));
        }
    }
    Ok(replies.into_iter().map(|reply| reply.and_then(given)).collect())
}

/// What is inside a Markdown fence around it all, and below comments or a spreadsheet's `sep=` line.
fn unwrapped(text: &str) -> &str {
    let mut text = text.trim();
    if let Some(fenced) = text.strip_prefix("```").and_then(|rest| rest.strip_suffix("```"))
        && let Some((_language, inside)) = fenced.split_once('\n')
        && !inside.contains("```")
    {
        text = inside.trim();
    }
    while ["#", "//", "sep="].iter().any(|mark| text.starts_with(mark)) {
        text = text.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
    }
    text
}

fn entries_of_text(text: &str, ids: &Ids<'_>) -> Read<Vec<Entry>> {
    if text.starts_with(['{', '[']) {
        return entries_of_json(text, ids);
    }
    // A table's header may come after a title, but not after an answer.
    let mut rest = text;
    for line in text.split_inclusive('\n').take(MOST_TITLE_LINES) {
        if ids.start(&to_narrow(line)) {
            break;
        }
        if let Some(header) = Header::parse(line) {
            let title_lines = text[..text.len() - rest.len()].lines().count();
            return header.entries(rest, title_lines);
        }
        rest = &rest[line.len()..];
    }
    Ok(entries_of_lines(text, ids))
}

fn entries_of_json(text: &str, ids: &Ids<'_>) -> Read<Vec<Entry>> {
    let text = inspect::without_non_finite(text);
    let mut items = Vec::new();
    for value in serde_json::Deserializer::from_str(&text).into_iter::<Value>() {
        let mut value =
            value.map_err(|error| InputError::new(format!("its JSON is malformed: {error}")))?;
        if let Some(samples) = value.get_mut("samples") {
            value = samples.take();
        }
        match value {
            Value::Array(list) => items.extend(list),
            Value::Object(by_id) if by_id.keys().any(|key| ids.place(key).is_some()) => {
                for (id, reply) in by_id {
                    items.push(json!({ "id": id, "answer": reply }));
                }
            }
            item => items.push(item),
        }
    }
    entries_of_items(&items)
}

fn entries_of_items(items: &[Value]) -> Read<Vec<Entry>> {
    let mut entries = Vec::new();
    for (number, item) in (1..).zip(items) {
        let Some(reply) = reply_in(item) else {
            let keys = KEYS.join(", ");
            return Err(InputError::new(format!(
                "answer {number} has no text under any of: {keys}"
            )));
        };
        let id = match item.get("id") {
            Some(Value::String(id)) => Some(id.clone()),
            Some(number) => Some(number.to_string()),
            None => None,
        };
        entries.push(Entry { id, epoch: item["epoch"].as_u64().unwrap_or(1), reply });
    }
    Ok(entries)
}

fn reply_in(value: &Value) -> Option<String> {
    match value {
        Value::String(reply) => Some(reply.clone()),
        Value::Null => Some(String::new()),
        _ if value["output"]["choices"].is_array() => Some(inspect::reply(value)),
        _ => KEYS.iter().find_map(|key| reply_in(value.get(key)?)),
    }
}

/// What a table's header line tells.
struct Header {
    delimiter: u8,
    columns: usize,
    id_column: Option<usize>,
    reply_column: usize,
}

fn csv_reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(text.as_bytes())
}

impl Header {
    /// `None` unless the line names a column of replies.
    fn parse(line: &str) -> Option<Self> {
        for delimiter in *b",\t;|" {
            let mut reader = csv_reader(line, delimiter);
            let titles = reader.headers().ok()?;
            let column = |name: &str| titles.iter().position(|title| plain(title) == name);
            if let Some(reply_column) = KEYS.into_iter().find_map(column) {
                let id_column = column("id");
                return Some(Self { delimiter, columns: titles.len(), id_column, reply_column });
            }
        }
        None
    }

    /// The rows of `table`, which starts with this header and comes after so many lines of title.
    fn entries(&self, table: &str, title_lines: usize) -> Read<Vec<Entry>> {
        // Markdown has a rule below the header.
        let is_filler =
            |sign: char| sign.is_whitespace() || (self.delimiter == b'|' && "-:".contains(sign));
        let mut entries = Vec::new();
        for row in csv_reader(table, self.delimiter).records() {
            let row = row.map_err(|error| InputError::new(error.to_string()))?;
            if row.as_slice().chars().all(is_filler) {
                continue;
            }
            if row.iter().skip(self.columns).any(|cell| !cell.trim().is_empty()) {
                let line = title_lines as u64 + row.position().map_or(0, csv::Position::line);
                return Err(InputError::new(format!(
                    "line {line} has more cells than the header; put the answer in quotes"
                )));
            }
            let cell = |column: usize| row.get(column).unwrap_or_default().to_owned();
            let id = self.id_column.map(cell);
            entries.push(Entry { id, epoch: 1, reply: cell(self.reply_column) });
        }
        Ok(entries)
    }
}

/// A line's first word, and the rest.
fn split_after_id(line: &str) -> (&str, &str) {
    const SEPARATORS: [char; 5] = [' ', ',', ';', ':', '='];
    let line = line.trim();
    let (id, reply) = line.split_once(SEPARATORS).unwrap_or((line, ""));
    (id.trim_matches('"'), reply.trim_start_matches(SEPARATORS))
}

fn entries_of_lines(text: &str, ids: &Ids<'_>) -> Vec<Entry> {
    let text = to_narrow(text);
    let has_ids = text.lines().any(|line| ids.start(line));
    let mut entries = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        entries.push(if has_ids {
            let (id, reply) = split_after_id(line);
            Entry { id: Some(id.to_owned()), epoch: 1, reply: reply.to_owned() }
        } else {
            Entry { id: None, epoch: 1, reply: line.to_owned() }
        });
    }
    entries
}
