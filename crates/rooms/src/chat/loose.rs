//! Reads JSON values as other programs write them: a number in quotes, or one text for a list.

use serde_json::{Map, Value};

pub type Object = Map<String, Value>;

pub fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.replace("\r\n", "\n")),
        Value::Number(number) => Some(number.to_string()),
        Value::Array(_) => Some(texts(value)?.join("\n")),
        _ => None,
    }
}

/// A list of texts, without the blank ones.
pub fn texts(value: &Value) -> Option<Vec<String>> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let read: Option<Vec<String>> = items.iter().filter(|it| !it.is_null()).map(text).collect();
    Some(read?.into_iter().filter(|text| !text.trim().is_empty()).collect())
}

/// A list of keys, or one text with commas between them.
pub fn keys(value: &Value) -> Option<Vec<String>> {
    match value {
        Value::String(line) => Some(split_keys(line)),
        _ => Some(texts(value)?.iter().map(|key| key.trim().into()).collect()),
    }
}

/// The keys in a line. A comma inside a `/pattern/` parts nothing.
pub fn split_keys(line: &str) -> Vec<String> {
    let mut keys: Vec<String> = Vec::new();
    let is_open_pattern = |key: &&mut String| {
        key.trim_start().strip_prefix('/').is_some_and(|rest| !rest.contains('/'))
    };
    for piece in line.split([',', '、', '，', '\n']) {
        match keys.last_mut().filter(is_open_pattern) {
            Some(pattern) => pattern.extend([",", piece]),
            None => keys.push(piece.into()),
        }
    }
    keys.iter().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty()).collect()
}

pub fn flag(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(flag) => Some(*flag),
        Value::String(word) if word.trim().eq_ignore_ascii_case("true") => Some(true),
        Value::String(word) if word.trim().eq_ignore_ascii_case("false") => Some(false),
        _ => Some(number(value)? != 0.0),
    }
}

pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

#[expect(clippy::cast_possible_truncation, reason = "the cast saturates")]
pub fn integer(value: &Value) -> Option<i64> {
    Some(number(value)?.round() as i64)
}

pub fn count(value: &Value) -> Option<usize> {
    Some(integer(value)?.max(0).try_into().unwrap_or(usize::MAX))
}

/// Whether a value says anything: programs write `null`, `false`, 0 and empty ones for "unused".
pub fn is_set(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => items.iter().any(is_set),
        Value::Object(fields) => fields.values().any(is_set),
    }
}
