//! The logs of Inspect, the evaluation framework.
//!
//! A log has a *sample* for each problem in each *epoch*. A `.json` log lists them under `samples`. A
//! `.eval` log is a zip archive, with a JSON file for each in the folder `samples/`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Read};

use hissho_text::InputError;
use rawzip::{CompressionMethod, ZipArchive};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::job::Job;

/// Parsed JSON takes several times the memory of its text.
const BYTES_FOR_EACH_OF_JSON: u64 = 8;

pub(super) fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The samples of a `.eval` log, each with only its `id`, `epoch` and `output`.
pub(super) fn archived_samples(bytes: &[u8], job: &Job) -> Result<Vec<Value>> {
    let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
    // A sample that was run again is appended under the same name, and replaces the earlier one.
    let mut samples = BTreeMap::new();
    for record in archive.entries() {
        job.engine.check()?;
        let record = record.map_err(damaged)?;
        let name = String::from_utf8_lossy(record.file_path().as_ref()).into_owned();
        if !name.starts_with("samples/") || !name.ends_with(".json") {
            continue;
        }
        let size = record.uncompressed_size_hint();
        let _memory = job.engine.reserve(size.saturating_mul(BYTES_FOR_EACH_OF_JSON))?;
        let entry = archive.get_entry(record.wayfinder()).map_err(damaged)?;
        let unpacked = unpack(entry.data(), record.compression_method(), size as usize);
        let mut text = String::new();
        let mut checked = entry.verifying_reader(io::Cursor::new(unpacked.map_err(damaged)?));
        checked.read_to_string(&mut text).map_err(damaged)?;

        let sample: Value = serde_json::from_str(&without_non_finite(&text)).map_err(damaged)?;
        let needed =
            json!({ "id": sample["id"], "epoch": sample["epoch"], "output": reply(&sample) });
        samples.insert(name, needed);
    }
    if samples.is_empty() {
        let message =
            "it is a zip archive, but no Inspect log with samples; save a spreadsheet as CSV";
        return Err(InputError::new(message).into());
    }
    Ok(samples.into_values().collect())
}

/// The model's reply in a sample. Older logs have it only among the `choices`, as a text or in parts.
pub(super) fn reply(sample: &Value) -> String {
    let output = &sample["output"];
    if let Some(completion) = output["completion"].as_str() {
        return completion.to_owned();
    }
    match &output["choices"][0]["message"]["content"] {
        Value::String(text) => text.clone(),
        Value::Array(parts) => {
            Vec::from_iter(parts.iter().filter_map(|part| part["text"].as_str())).join("\n")
        }
        _ => String::new(),
    }
}

fn damaged(cause: impl Display) -> Error {
    InputError::new(format!("it is no whole Inspect log: {cause}")).into()
}

/// Inspect compresses with Zstandard, and its older releases with Deflate.
fn unpack(packed: &[u8], method: CompressionMethod, size: usize) -> io::Result<Vec<u8>> {
    match method {
        CompressionMethod::STORE => Ok(packed.to_vec()),
        CompressionMethod::ZSTD => zstd::bulk::decompress(packed, size),
        CompressionMethod::DEFLATE => {
            miniz_oxide::inflate::decompress_to_vec_with_limit(packed, size)
                .map_err(|error| io::Error::other(error.to_string()))
        }
        _ => Err(io::Error::other(format!("it is compressed by the unknown method {method}"))),
    }
}

/// JSON with `null` for each bare `NaN` or `Infinity`. Python writes those, though JSON has neither.
pub(super) fn without_non_finite(text: &str) -> String {
    let mut standard = String::with_capacity(text.len());
    let mut rest = text;
    while !rest.is_empty() {
        let (outside, from_quote) = rest.split_at(rest.find('"').unwrap_or(rest.len()));
        let mut outside = outside.to_owned();
        for word in ["NaN", "-Infinity", "Infinity"] {
            if outside.contains(word) {
                outside = outside.replace(word, "null");
            }
        }
        let (string, after) = from_quote.split_at(string_length(from_quote));
        standard += &outside;
        standard += string;
        rest = after;
    }
    standard
}

/// The length of the JSON string at the start of `text`, with both of its quotes.
fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    for (offset, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'"' && !is_escaped {
            return offset + 1;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_bare_words_become_null() {
        assert_eq!(
            super::without_non_finite(r#"{"a\"NaN\\": NaN, "NaN": [-Infinity, Infinity]}"#),
            r#"{"a\"NaN\\": null, "NaN": [null, null]}"#
        );
    }
}
