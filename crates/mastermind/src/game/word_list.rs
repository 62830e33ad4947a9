//! The forms in which a list of words is read: JSON, a table, or plain words.

use hissho_job::Job;
use hissho_text::{Fault, InputError, lowered, to_narrow};
use serde_json::Value;

use super::counts::{ends_with_its_sum, number, weight_fault};
use super::letters::{Alphabet, Letters, has_jamo, same_length};

/// The headings that name a column of words.
const WORD_HEADINGS: [&str; 10] = [
    "word",
    "words",
    "answer",
    "answers",
    "secret",
    "secrets",
    "solution",
    "solutions",
    "guess",
    "guesses",
];
/// The headings that name a column of counts.
const COUNT_HEADINGS: [&str; 5] = ["count", "counts", "frequency", "freq", "weight"];
/// What sets plain words apart.
const SEPARATORS: [char; 9] = [' ', '\t', ',', '、', '،', ';', '"', '[', ']'];
/// Signs that show a file to be markup or code, and not plain words.
const MARKUP: [char; 5] = ['{', '}', '<', '>', '|'];

/// The words of a list, as they are stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WordList {
    /// In the order of the list.
    pub words: Vec<String>,
    /// A count for each word, if the list has a column of them.
    pub counts: Option<Vec<f64>>,
    /// Why the counts cannot be weights, if some count is at fault.
    pub count_fault: Option<String>,
    /// What a person should know about how the list was read.
    pub notes: Vec<String>,
}

impl From<Vec<String>> for WordList {
    fn from(words: Vec<String>) -> Self {
        Self { words, ..Self::default() }
    }
}

/// Reads a list whose words all have as many letters as `like`, or else as each other.
pub fn read_words(
    text: &str,
    like: Option<&str>,
    letters: Letters,
    job: &Job,
) -> Result<WordList, Fault> {
    let alphabet = Alphabet::new(letters);
    let mut reader = Reader {
        alphabet,
        model: like.map(|word| alphabet.spelling(word)),
        words: Vec::new(),
        counts: Vec::new(),
        count_fault: None,
        notes: Vec::new(),
        job,
    };
    if let Some(json) = as_json(text)? {
        reader.read_json(&json)?;
        return Ok(reader.finish()?);
    }
    let lines = lines_with_words(text, job)?;
    if let Some(table) = reader.find_table(&lines) {
        reader.read_table(&lines, &table)?;
    } else if let Some(first_row) = first_row_with_numbers(&lines) {
        reader.read_rows_with_numbers(&lines, first_row)?;
    } else {
        reader.read_plain(&lines)?;
    }
    Ok(reader.finish()?)
}

/// A line without its comment.
struct Line<'a> {
    /// The whole list, which an error shows so that its lines have their true numbers.
    list: &'a str,
    /// The line as it is in `list`.
    stored: &'a str,
    number: usize,
    /// In narrow letters.
    text: String,
}

impl Line<'_> {
    /// The words and numbers of the line, without any quotes around them.
    fn items(&self) -> impl Iterator<Item = &str> {
        self.text.split(SEPARATORS).map(unquoted).filter(|item| !item.is_empty())
    }

    /// Whether the line is one word with one or more numbers.
    fn is_word_with_numbers(&self) -> bool {
        let numbers = self.items().filter(|item| number(item).is_some()).count();
        numbers > 0 && self.items().count() == numbers + 1
    }

    /// The cells of the line as a row of CSV.
    fn cells(&self, delimiter: u8) -> Vec<String> {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .delimiter(delimiter)
            .buffer_capacity(self.text.len())
            .from_reader(self.text.as_bytes());
        let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
        record.iter().map(|cell| cell.trim().to_owned()).collect()
    }

    fn fault(&self, part: &str, message: impl std::fmt::Display) -> InputError {
        let error = InputError::new(format!("line {}: {message}", self.number));
        error.at_part(self.list, self.stored.matches(part).next().unwrap_or(self.stored))
    }
}

fn unquoted(item: &str) -> &str {
    item.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(item)
}

/// Whether `item` is neither a number nor what programs write for a missing one.
fn may_be_heading(item: &str) -> bool {
    item.parse::<f64>().is_err() && !is_one_of(&["na", "n/a", "null", "none", "-"], item)
}

fn is_one_of(headings: &[&str], cell: &str) -> bool {
    headings.contains(&lowered(cell).as_str())
}

fn lines_with_words<'a>(list: &'a str, job: &Job) -> Result<Vec<Line<'a>>, Fault> {
    let mut lines = Vec::new();
    for (number, stored) in (1..).zip(list.lines()) {
        job.check()?;
        // Tabs are kept, since they may set the cells of a table apart.
        let cells: Vec<String> = stored.split('\t').map(to_narrow).collect();
        let mut text = cells.join("\t");
        text.truncate(text.find('#').unwrap_or(text.len()));
        let line = Line { list, stored, number, text };
        if line.items().next().is_some() {
            lines.push(line);
        }
    }
    Ok(lines)
}

/// The list as JSON, if it is that. Plain words may be in brackets too, but never in braces.
fn as_json(text: &str) -> Result<Option<Value>, InputError> {
    let text = text.trim_start_matches('\u{feff}');
    match text.trim_start().chars().next() {
        Some('[') => Ok(serde_json::from_str(text).ok()),
        Some('{') => match serde_json::from_str(text) {
            Ok(json) => Ok(Some(json)),
            Err(error) => Err(InputError::new(format!("it starts as JSON, but is not: {error}"))),
        },
        _ => Ok(None),
    }
}

/// The text of a number, which some programs write in quotes.
fn json_count(value: &Value) -> Option<String> {
    match value {
        Value::Number(count) => Some(count.to_string()),
        Value::String(count) if number(count).is_some() => Some(count.clone()),
        _ => None,
    }
}

/// Where the rows start, if every line is a word with numbers, but for a header.
fn first_row_with_numbers(lines: &[Line]) -> Option<usize> {
    let first = lines.first()?;
    let is_header = first.items().count() > 1 && first.items().all(may_be_heading);
    let first_row = usize::from(is_header);
    let rows = &lines[first_row..];
    (!rows.is_empty() && rows.iter().all(Line::is_word_with_numbers)).then_some(first_row)
}

/// A table whose header names its column of words.
struct Table {
    /// The place of the header among the lines. Any lines above it are a title.
    header: usize,
    delimiter: u8,
    word_column: usize,
    count_column: Option<usize>,
}

struct Reader<'a> {
    alphabet: Alphabet,
    /// The spelling of a word of the right length.
    model: Option<String>,
    words: Vec<String>,
    /// One for each word.
    counts: Vec<Option<f64>>,
    count_fault: Option<String>,
    notes: Vec<String>,
    job: &'a Job,
}

impl Reader<'_> {
    fn length(&self, word: &str) -> usize {
        self.alphabet.spelling(word).chars().count()
    }

    fn add(&mut self, word: &str, count: Option<&str>) -> Result<(), InputError> {
        let spelling = self.alphabet.spelling(word);
        let model = self.model.get_or_insert_with(|| spelling.clone());
        if let Err(mut error) = same_length(&spelling, model) {
            if has_jamo(word) && !has_jamo(&spelling) {
                error.message += "; --as-stored makes each jamo a letter";
            } else if self.words.len() == 1 {
                error.message += "; if the list has a title, put `#` before it";
            }
            return Err(error);
        }
        self.words.push(word.to_owned());
        if self.count_fault.is_none() {
            self.count_fault = count.and_then(|count| weight_fault(word, count));
        }
        self.counts.push(count.and_then(number).filter(|count| count.is_finite() && *count >= 0.0));
        Ok(())
    }

    fn add_from(&mut self, line: &Line, word: &str, count: Option<&str>) -> Result<(), Fault> {
        self.job.check()?;
        if let Some(sign) = word.chars().find(|sign| MARKUP.contains(sign)) {
            let message = format!(
                "`{sign}` is not a letter; set words apart by line ends, spaces or commas, or give a JSON array"
            );
            return Err(line.fault(word, message).into());
        }
        Ok(self.add(word, count).map_err(|error| line.fault(word, error))?)
    }

    fn finish(self) -> Result<WordList, InputError> {
        let Self { mut words, counts, count_fault, mut notes, .. } = self;
        let Some(last) = words.last() else {
            return Err(InputError::new("the list has no words"));
        };
        let mut counts: Option<Vec<f64>> = counts.into_iter().collect();
        if let Some(counts) = &mut counts
            && is_one_of(&["total", "sum"], last)
            && ends_with_its_sum(counts)
        {
            notes.push(format!("the last row, `{last}`, adds up the others, and is not a word"));
            words.pop();
            counts.pop();
        }
        Ok(WordList { words, counts, count_fault, notes })
    }

    /// An array of words, an object with one such array, or an object from words to counts.
    fn read_json(&mut self, json: &Value) -> Result<(), Fault> {
        let Value::Object(members) = json else { return self.read_json_words(json) };
        if members.values().all(|value| json_count(value).is_some()) {
            for (word, count) in members {
                self.job.check()?;
                self.add(word, json_count(count).as_deref())?;
            }
            return Ok(());
        }
        let arrays: Vec<_> = members.iter().filter(|(_, value)| value.is_array()).collect();
        let message = match arrays[..] {
            [(_, array)] => return self.read_json_words(array),
            [] => {
                let uncounted = members.iter().find(|(_, value)| json_count(value).is_none());
                let (word, value) = uncounted.expect("not every value is a count");
                format!(
                    "this JSON object has no array of words, and the value of `{word:.40}`, `{:.40}`, is no count",
                    value.to_string()
                )
            }
            [(one, _), (other, _), ..] => format!(
                "this JSON object has several arrays, such as `{one:.40}` and `{other:.40}`; keep one in each file"
            ),
        };
        Err(InputError::new(message).into())
    }

    fn read_json_words(&mut self, json: &Value) -> Result<(), Fault> {
        self.job.check()?;
        let follows_digits =
            |words: &[String]| words.last().is_none_or(|last| number(last).is_some());
        match json {
            Value::String(word) => Ok(self.add(word, None)?),
            Value::Array(items) => items.iter().try_for_each(|item| self.read_json_words(item)),
            Value::Number(code) if follows_digits(&self.words) => {
                Ok(self.add(&code.to_string(), None)?)
            }
            other => {
                let message =
                    format!("the JSON array has `{:.40}`, which is not a word", other.to_string());
                Err(InputError::new(message).into())
            }
        }
    }

    /// Looks for a header such as `id,word,count`, which cannot itself be a line of words.
    fn find_table(&self, lines: &[Line]) -> Option<Table> {
        const MOST_TITLE_LINES: usize = 5;
        for (header, pair) in lines.windows(2).enumerate().take(MOST_TITLE_LINES + 1) {
            let Some(delimiter) =
                b"\t;,".iter().copied().find(|&sign| pair[0].text.contains(sign as char))
            else {
                continue;
            };
            let headings = pair[0].cells(delimiter);
            let named = |names: &[&str]| headings.iter().position(|cell| is_one_of(names, cell));
            let Some(word_column) = named(&WORD_HEADINGS) else { continue };
            let first_row = pair[1].cells(delimiter);
            let Some(first_word) = first_row.get(word_column) else { continue };
            let length = self.length(first_word);
            let may_be_words = |line: &Line| line.items().all(|item| self.length(item) == length);
            let is_headings = pair[0].items().all(may_be_heading);
            if !is_headings || lines[..=header].iter().any(may_be_words) {
                continue;
            }
            let count_column = match named(&COUNT_HEADINGS) {
                None if headings.len() == 2 && word_column == 0 => Some(1),
                column => column,
            };
            return Some(Table { header, delimiter, word_column, count_column });
        }
        None
    }

    fn read_table(&mut self, lines: &[Line], table: &Table) -> Result<(), Fault> {
        let header = &lines[table.header];
        let columns = header.cells(table.delimiter).len();
        for line in &lines[table.header + 1..] {
            // The pages of a long table may each have the header.
            if line.text == header.text {
                continue;
            }
            let cells = line.cells(table.delimiter);
            let Some(word) = cells.get(table.word_column).filter(|word| !word.is_empty()) else {
                return Err(line.fault(&line.text, "the column of words is empty here").into());
            };
            // A cell too many may be the end of a count that has a comma in it.
            let extra = cells.iter().skip(columns).filter(|cell| !cell.is_empty());
            let count = table.count_column.map(|column| {
                let pieces = cells.get(column).into_iter().chain(extra);
                Vec::from_iter(pieces.map(String::as_str)).join(",")
            });
            self.add_from(line, word, count.as_deref())?;
        }
        let heading = &header.cells(table.delimiter)[table.word_column];
        if self.words.first().is_some_and(|word| self.length(word) == self.length(heading)) {
            self.note_header(header);
        }
        Ok(())
    }

    fn note_header(&mut self, header: &Line) {
        self.notes.push(format!(
            "line {}, `{:.40}`, is taken as a header",
            header.number,
            header.text.trim()
        ));
    }

    /// A number is a count only if it follows the word and is the only one.
    fn read_rows_with_numbers(&mut self, lines: &[Line], first_row: usize) -> Result<(), Fault> {
        if first_row > 0 {
            self.note_header(&lines[0]);
        }
        for line in &lines[first_row..] {
            let items: Vec<&str> = line.items().collect();
            let count = number(items[0]).is_none().then(|| items[1..].join(" "));
            for word in items.into_iter().filter(|item| number(item).is_none()) {
                self.add_from(line, word, count.as_deref())?;
            }
        }
        Ok(())
    }

    fn read_plain(&mut self, mut lines: &[Line]) -> Result<(), Fault> {
        if let [first, second, ..] = lines
            && let Some(heading) = first.items().next()
            && is_one_of(&WORD_HEADINGS, heading)
        {
            let fits = second.items().any(|word| self.length(word) == self.length(heading));
            if fits {
                self.notes.push(format!(
                    "`{heading}` on line {} is taken as a word; if it is a header, put `#` before it",
                    first.number
                ));
            } else if first.items().count() == 1 {
                lines = &lines[1..];
            }
        }
        for line in lines {
            let has_plain_word = line.items().any(|item| !item.contains(char::is_numeric));
            for item in line.items() {
                if has_plain_word && number(item).is_some() {
                    let message = format!(
                        "`{item}` is a number beside a word; it is a count only if every line is a word and then a number"
                    );
                    return Err(line.fault(item, message).into());
                }
                self.add_from(line, item, None)?;
            }
        }
        Ok(())
    }
}
