//! Files of answers, in the forms that people and programs save them.

use std::collections::HashMap;
use std::path::Path;

use hissho_text::{InputError, counted, to_narrow};
use serde_json::{Value, json};

use super::Problem;
use crate::{Error, Job, Result, files};

/// The names under which a reply may stand, the likeliest first.
const KEYS: [&str; 6] = ["answer", "move", "reply", "response", "completion", "output"];

type Read<T> = std::result::Result<T, InputError>;

/// A reply, and the problem that it names.
struct Entry {
    id: Option<String>,
    reply: String,
}

/// Reads the reply to each of `problems`, if it has one, from any of:
///
/// - JSON objects with `id` and `answer`, one a line or in a list, or an Inspect log in JSON;
/// - a JSON object from ids to replies;
/// - a table, in CSV or Markdown, with a header line that has those two columns;
/// - lines of an id and a reply;
/// - a reply a line, or JSON without ids, in the order of the problems.
pub fn load_answers(
    path: impl AsRef<Path>,
    problems: &[Problem],
    job: &Job,
) -> Result<Vec<Option<String>>> {
    let text = files::read_text(path.as_ref(), job)?;
    parse(unwrapped(text.trim()), problems).map_err(|error| Error::in_file(error, path.as_ref()))
}

/// What is inside a Markdown fence around it all, and below comments or a spreadsheet's `sep=` line.
fn unwrapped(text: &str) -> &str {
    let fenced =
        text.strip_prefix("```").and_then(|rest| rest.strip_suffix("```")?.split_once('\n'));
    let mut text = fenced
        .map(|(_, inside)| inside)
        .filter(|inside| !inside.contains("```"))
        .unwrap_or(text)
        .trim();
    while ["#", "//", "sep="].iter().any(|mark| text.starts_with(mark)) {
        text = text.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
    }
    text
}

fn parse(text: &str, problems: &[Problem]) -> Read<Vec<Option<String>>> {
    let plain = |id: &str| to_narrow(id).trim().to_lowercase();
    let places: HashMap<String, usize> =
        problems.iter().map(|problem| plain(&problem.id)).zip(0..).collect();
    let is_id = |id: &str| places.contains_key(&plain(id));
    let entries = match text.starts_with(['{', '[']) {
        true => from_json(text, is_id)?,
        false => from_table(text).unwrap_or_else(|| Ok(from_lines(text, is_id)))?,
    };
    let given = |reply: String| Some(reply).filter(|reply| !reply.trim().is_empty());
    let is_unnamed = |(number, entry): (usize, &Entry)| {
        entry.id.as_deref().is_none_or(|id| !is_id(id) && plain(id).parse() == Ok(number))
    };
    if (1..).zip(&entries).all(is_unnamed) {
        if entries.len() != problems.len() {
            let [answers, problems] =
                [(entries.len(), "answer", "answers"), (problems.len(), "problem", "problems")]
                    .map(|(count, one, many)| counted(count, one, many));
            return Err(InputError::new(format!(
                "it has {answers} for {problems}, and no ids to match them by"
            )));
        }
        return Ok(entries.into_iter().map(|entry| given(entry.reply)).collect());
    }
    let mut replies = vec![None; problems.len()];
    for (number, Entry { id, reply }) in (1..).zip(entries) {
        let id = id.ok_or_else(|| {
            InputError::new(format!("answer {number} has no id, but others have"))
        })?;
        let ids = problems.iter().map(|problem| problem.id.as_str());
        let &place = places.get(&plain(&id)).ok_or_else(|| {
            // With many problems, the list of all ids would bury the message.
            let nearest = ids.min_by_key(|known| {
                strsim::levenshtein(known, &id.chars().take(100).collect::<String>())
            });
            InputError::new(format!(
                "answer {number}: no problem has the id `{id:.100}`; the nearest is `{}`",
                nearest.unwrap_or_default()
            ))
        })?;
        if replies[place].replace(reply).is_some() {
            return Err(InputError::new(format!("answer {number} is the second for {id}")));
        }
    }
    Ok(replies.into_iter().map(|reply| reply.and_then(given)).collect())
}

fn reply_in(value: &Value) -> Option<String> {
    match value {
        Value::String(reply) => Some(reply.clone()),
        Value::Null => Some(String::new()),
        _ => KEYS.iter().find_map(|key| reply_in(value.get(key)?)),
    }
}

fn from_json(text: &str, is_id: impl Fn(&str) -> bool) -> Read<Vec<Entry>> {
    let mut items = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        let mut value =
            value.map_err(|error| InputError::new(format!("its JSON is malformed: {error}")))?;
        match value.get_mut("samples").map(Value::take).unwrap_or(value) {
            Value::Array(list) => items.extend(list),
            Value::Object(by_id) if by_id.keys().any(|key| is_id(key)) => {
                items.extend(
                    by_id.into_iter().map(|(id, reply)| json!({ "id": id, "answer": reply })),
                );
            }
            item => items.push(item),
        }
    }
    let entry = |(number, item): (usize, Value)| {
        let reply = reply_in(&item).ok_or_else(|| {
            InputError::new(format!(
                "answer {number} has no text under any of: {}",
                KEYS.join(", ")
            ))
        })?;
        Ok(Entry {
            id: item.get("id").map(|id| id.as_str().map_or(id.to_string(), String::from)),
            reply,
        })
    };
    (1..).zip(items).map(entry).collect()
}

/// `None` unless the first line is a header.
fn from_table(text: &str) -> Option<Read<Vec<Entry>>> {
    b",\t;|".iter().find_map(|&delimiter| {
        let mut table = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .flexible(true)
            .from_reader(text.as_bytes());
        let header = table.headers().ok()?.clone();
        let column = |name: &str| {
            header.iter().position(|title| to_narrow(title).trim().eq_ignore_ascii_case(name))
        };
        let (id, reply) = (column("id"), KEYS.into_iter().find_map(column)?);
        let entry = |row: csv::Result<csv::StringRecord>| {
            let row = row.map_err(|error| InputError::new(error.to_string()))?;
            if row.iter().skip(header.len()).any(|cell| !cell.trim().is_empty()) {
                let line = row.position().map_or(0, csv::Position::line);
                return Err(InputError::new(format!(
                    "line {line} has more cells than the header; put the answer in quotes"
                )));
            }
            let cell = |column: usize| row.get(column).unwrap_or_default().to_owned();
            Ok(Entry { id: id.map(cell), reply: cell(reply) })
        };
        let is_blank = |row: &csv::Result<csv::StringRecord>| {
            // Markdown has a rule below the header.
            let is_filler =
                |sign: char| sign.is_whitespace() || (delimiter == b'|' && "-:".contains(sign));
            row.as_ref().is_ok_and(|row| row.as_slice().chars().all(is_filler))
        };
        Some(table.records().filter(|row| !is_blank(row)).map(entry).collect())
    })
}

fn from_lines(text: &str, is_id: impl Fn(&str) -> bool) -> Vec<Entry> {
    let lines: Vec<String> = text
        .lines()
        .map(|line| to_narrow(line).trim().to_owned())
        .filter(|line| !line.is_empty())
        .collect();
    let split = |line: &str| {
        let (id, reply) = line.split_once([' ', ',', ';', ':', '=']).unwrap_or((line, ""));
        (
            id.trim_matches('"').to_owned(),
            reply.trim_start_matches([' ', ',', ';', ':', '=']).to_owned(),
        )
    };
    // The ids of another set must not pass for parts of replies.
    let looks_like_id = |word: &str| {
        word.split('-').count() == 4
            && word.rsplit('-').take(2).all(|part| part.parse::<u64>().is_ok())
    };
    let has_ids =
        lines.iter().map(|line| split(line).0).any(|word| is_id(&word) || looks_like_id(&word));
    let entry = |line: String| match split(&line) {
        (id, reply) if has_ids => Entry { id: Some(id), reply },
        _ => Entry { id: None, reply: line },
    };
    lines.into_iter().map(entry).collect()
}
