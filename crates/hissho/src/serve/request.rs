//! A request's fields, read as the command line reads its arguments.

use std::fmt::{Debug, Display};

use hissho_text::InputError;
use serde_json::{Map, Value};

use crate::{Error, Result, typed};

pub(super) struct Fields(Map<String, Value>);

fn fault(name: &str, complaint: impl Display) -> Error {
    InputError::new(format!("`{name}`: {complaint}")).into()
}

/// A field that the route cannot do without.
pub(super) fn required<T>(name: &str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| InputError::new(format!("give `{name}`")).into())
}

impl Fields {
    /// Reads a JSON object that has only `known` fields. Null is the same as no field.
    pub(super) fn parse(body: &[u8], known: &[&str]) -> Result<Self> {
        let text = crate::Encoding::default().decode(body)?;
        let mut fields: Map<String, Value> =
            serde_json::from_str(if text.trim().is_empty() { "{}" } else { &text }).map_err(
                |error| InputError::new(format!("the request is not a JSON object: {error}")),
            )?;
        if let Some(name) = fields.keys().find(|name| !known.contains(&name.as_str())) {
            return Err(InputError::unknown("field", name, known.iter().copied()).into());
        }
        fields.retain(|_, value| !value.is_null());
        Ok(Self(fields))
    }

    /// A number counts as its text.
    pub(super) fn text(&self, name: &str) -> Result<Option<String>> {
        let read = |value: &Value| match value {
            Value::String(text) => Ok(text.clone()),
            Value::Number(number) => Ok(number.to_string()),
            _ => Err(fault(name, "expected a string or a number")),
        };
        self.0.get(name).map(read).transpose()
    }

    pub(super) fn required_text(&self, name: &str) -> Result<String> {
        required(name, self.text(name)?)
    }

    pub(super) fn read<T, E: Display>(
        &self,
        name: &str,
        read: impl Fn(&str) -> std::result::Result<T, E>,
    ) -> Result<Option<T>> {
        self.text(name)?.map(|text| read(&text).map_err(|error| fault(name, error))).transpose()
    }

    pub(super) fn number(&self, name: &str) -> Result<Option<u32>> {
        self.read(name, typed::number)
    }

    pub(super) fn required_number(&self, name: &str) -> Result<u32> {
        required(name, self.number(name)?)
    }

    pub(super) fn one_of<T: Copy + Debug>(&self, name: &str, all: &[T]) -> Result<Option<T>> {
        let read = |text: String| typed::one_of(name, &text, all).map_err(InputError::new);
        Ok(self.text(name)?.map(read).transpose()?)
    }

    pub(super) fn flag(&self, name: &str) -> Result<bool> {
        let read =
            |value: &Value| value.as_bool().ok_or_else(|| fault(name, "expected true or false"));
        self.0.get(name).map_or(Ok(false), read)
    }

    pub(super) fn texts(&self, name: &str) -> Result<Vec<&str>> {
        let Some(value) = self.0.get(name) else { return Ok(Vec::new()) };
        let texts = value.as_array().and_then(|items| items.iter().map(Value::as_str).collect());
        texts.ok_or_else(|| fault(name, "expected a list of strings"))
    }
}
