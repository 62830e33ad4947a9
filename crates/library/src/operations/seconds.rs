//! A time in JSON: a number of seconds, or text such as `10m`.

use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a time, as in 90, \"90s\" or \"10m\"")]
#[cfg_attr(feature = "schema", schemars(inline, extend("format" = "time")))]
pub(super) enum Time {
    Seconds(f64),
    Text(String),
}

pub(super) fn serialize<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    time.as_secs_f64().serialize(serializer)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Duration, D::Error> {
    match Time::deserialize(deserializer)? {
        Time::Seconds(seconds) if seconds < 0.0 => {
            Err(Error::custom(format!("a time is 0 seconds or more, not {seconds}")))
        }
        Time::Seconds(seconds) => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        Time::Text(text) => hissho_text::options::duration(&text).map_err(Error::custom),
    }
}
