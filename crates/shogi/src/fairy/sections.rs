//! The sections of a variants.ini, and which inherits from which.

use hissho_text::InputError;
use ini_core::{Item, Parser};

/// The longest chain of sections that inherit from each other.
const MOST_ANCESTORS: usize = 100;

/// A section such as `[tiny:minishogi]`.
pub(super) struct Section<'a> {
    pub(super) name: &'a str,
    parent: Option<&'a str>,
    /// Each line's key and value. A line without `=` has no value.
    pub(super) entries: Vec<(&'a str, Option<&'a str>)>,
}

/// Reads every section. Nothing is checked yet, as a file may hold many games that are not shogi.
pub(super) fn read(text: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section<'_>> = Vec::new();
    for line in text.lines() {
        let line = line.split(['#', ';']).next().unwrap_or_default().trim();
        for item in Parser::new(line).auto_trim(true) {
            match (item, sections.last_mut()) {
                (Item::Section(title), _) => {
                    let (name, parent) = title.split_once(':').unwrap_or((title, ""));
                    let parent = Some(parent.trim()).filter(|parent| !parent.is_empty());
                    sections.push(Section { name: name.trim(), parent, entries: Vec::new() });
                }
                (Item::Property(key, value), Some(section)) => section.entries.push((key, value)),
                (Item::Error(line), Some(section)) => section.entries.push((line, None)),
                _ => {}
            }
        }
    }
    sections
}

/// The section `name` of `own`, after all those that it inherits from.
pub(super) fn lineage<'a>(
    built_in: &'a [Section<'a>],
    own: &'a [Section<'a>],
    name: Option<&str>,
) -> Result<Vec<&'a Section<'a>>, InputError> {
    let mut section = chosen(own, name)?;
    let mut lineage = vec![section];
    while let Some(parent) = section.parent {
        if lineage.len() > MOST_ANCESTORS {
            return Err(InputError::new(format!(
                "[{}] inherits from itself, or through more than {MOST_ANCESTORS} sections",
                lineage[0].name
            )));
        }
        // Fairy-Stockfish keeps its own variant if a file has another of that name.
        section = match built_in.iter().find(|known| known.name == parent) {
            Some(known) => known,
            None => only_one(own, parent)?.ok_or_else(|| {
                let known = Vec::from_iter(built_in.iter().map(|known| known.name)).join(", ");
                InputError::new(format!(
                    "[{}] inherits from `{parent}`, which is no section of the file and none of {known}",
                    section.name
                ))
            })?,
        };
        lineage.push(section);
    }
    lineage.reverse();
    Ok(lineage)
}

fn chosen<'a>(own: &'a [Section<'a>], name: Option<&str>) -> Result<&'a Section<'a>, InputError> {
    const MOST_LISTED: usize = 12;
    let names = || own.iter().map(|section| section.name);
    match (name, own) {
        (_, []) => Err(InputError::new("it has no section such as `[tiny:minishogi]`")),
        (None, [only]) => Ok(only),
        (None, [first, ..]) => {
            let listed = Vec::from_iter(names().take(MOST_LISTED)).join(", ");
            let more = if own.len() > MOST_LISTED { " and more" } else { "" };
            Err(InputError::new(format!(
                "it has the sections {listed}{more}; name one, as in `variants.ini:{}`",
                first.name
            )))
        }
        (Some(name), _) => {
            only_one(own, name)?.ok_or_else(|| InputError::unknown("section", name, names()))
        }
    }
}

fn only_one<'a>(own: &'a [Section<'a>], name: &str) -> Result<Option<&'a Section<'a>>, InputError> {
    let mut found = own.iter().filter(|section| section.name == name);
    let first = found.next();
    match found.next() {
        Some(_) => Err(InputError::new(format!("there are two sections named `{name}`"))),
        None => Ok(first),
    }
}
