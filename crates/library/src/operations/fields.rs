//! A request from a JSON object. Serde reads it; this adds the name of a field that is at fault, and
//! the spellings that the command line also takes.

use hissho_text::{InputError, to_narrow};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::{Error, Result};

type Fields = Map<String, Value>;

pub(super) fn read<T: Default + Serialize + DeserializeOwned>(
    given: Fields,
    required: &[&str],
) -> Result<T> {
    let defaults = serde_json::to_value(T::default()).map_err(Error::input)?;
    let fits = &|fields: Fields| serde_json::from_value::<T>(fields.into()).map(drop);
    let fields = checked(given, &defaults, required, fits)?;
    serde_json::from_value(fields.into()).map_err(Error::input)
}

/// Tries each field on its own, which works as every other has a default.
fn checked(
    given: Fields,
    defaults: &Value,
    required: &[&str],
    fits: &dyn Fn(Fields) -> serde_json::Result<()>,
) -> Result<Fields> {
    let mut fields = Fields::new();
    for (name, value) in given {
        if defaults.get(&name).is_none() {
            let known = defaults.as_object().into_iter().flat_map(Map::keys).map(String::as_str);
            return Err(InputError::unknown("field", &name, known).into());
        }
        if value.is_null() {
            continue;
        }
        let fits_as = |value: &Value| fits(Fields::from_iter([(name.clone(), value.clone())]));
        let value = match fits_as(&value) {
            Ok(()) => value,
            Err(error) => match respelled(&value).filter(|other| fits_as(other).is_ok()) {
                Some(other) => other,
                None if value.as_f64().is_some_and(f64::is_sign_negative) => {
                    return Err(Error::input(format!("`{name}`: {value} is negative")));
                }
                None => return Err(Error::input(format!("`{name}`: {error}"))),
            },
        };
        fields.insert(name, value);
    }
    match required.iter().find(|&&name| !fields.contains_key(name)) {
        Some(name) => Err(Error::input(format!("give `{name}`"))),
        None => Ok(fields),
    }
}

/// A number as its text, and text as a number or in small letters.
fn respelled(value: &Value) -> Option<Value> {
    match value {
        Value::Number(number) => Some(number.to_string().into()),
        Value::String(text) => {
            let text = to_narrow(text).trim().to_lowercase();
            Some(text.parse::<u64>().map_or(text.into(), Value::from))
        }
        _ => None,
    }
}
