//! Reads a reply as it passes: how many tokens it has, what it says, and whether it is whole.

use bytes::Bytes;
use serde_json::Value;

/// A line that is longer is counted by its bytes, and passed on unread.
const MAX_LINE_BYTES: usize = 1 << 20;
pub const MAX_LOGGED_BYTES: usize = 16_000;

/// Few tokens are shorter, in any language.
const BYTES_A_TOKEN: usize = 3;

pub const fn tokens_in(bytes: usize) -> u64 {
    bytes.div_ceil(BYTES_A_TOKEN) as u64
}

/// How a reply comes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Framing {
    /// As one JSON text.
    #[default]
    Whole,
    /// As events, one to a line.
    Events,
    /// The same, with a count that only the gate has asked for. The client does not get that.
    EventsAndHiddenUsage,
}

#[derive(Default)]
pub struct ReplyReader {
    framing: Framing,
    unread: Vec<u8>,
    text_bytes: usize,
    text_events: u64,
    /// The upstream's own count, of the prompt and the reply together.
    pub usage: Option<u64>,
    /// Whether the length limit ended the reply.
    pub is_cut: bool,
    /// Whether the upstream has marked the end of its stream.
    pub is_done: bool,
    /// Nothing, unless the words are to be logged.
    pub words: Option<String>,
}

impl ReplyReader {
    pub fn new(framing: Framing, keeps_words: bool) -> Self {
        Self { framing, words: keeps_words.then(String::new), ..Self::default() }
    }

    /// An estimate of the reply's tokens so far. An event that has any text has at least one.
    pub fn tokens(&self) -> u64 {
        tokens_in(self.text_bytes).max(self.text_events)
    }

    /// Takes the next bytes, and returns those that the client gets.
    pub fn pass(&mut self, chunk: Bytes) -> Bytes {
        let mut shown = Vec::new();
        for part in chunk.split_inclusive(|&byte| byte == b'\n') {
            self.unread.extend(part);
            let ends_event = self.framing != Framing::Whole && part.ends_with(b"\n");
            if ends_event || self.unread.len() > MAX_LINE_BYTES {
                shown.extend(self.read());
            }
        }
        if self.framing == Framing::EventsAndHiddenUsage { shown.into() } else { chunk }
    }

    /// Takes the end of the reply, and returns what has been held back from the client.
    pub fn finish(&mut self) -> Bytes {
        self.read().into()
    }

    /// Returns the line if it was held back, and is more than a count.
    fn read(&mut self) -> Vec<u8> {
        let line = std::mem::take(&mut self.unread);
        let data = line.strip_prefix(b"data:").unwrap_or(&line).trim_ascii();
        let mut is_only_usage = false;
        if data == b"[DONE]" {
            self.is_done = true;
        } else if let Ok(event) = serde_json::from_slice::<Value>(data) {
            self.note(&event);
            is_only_usage = event["usage"].is_object() && event["choices"][0].is_null();
        } else if ![&b":"[..], b"event:", b"id:"].iter().any(|field| data.starts_with(field)) {
            self.text_bytes += data.len();
        }
        if self.framing == Framing::EventsAndHiddenUsage && !is_only_usage {
            line
        } else {
            Vec::new()
        }
    }

    fn note(&mut self, event: &Value) {
        self.usage = self.usage.max(total(&event["usage"])).max(total(&event["x_groq"]["usage"]));
        for choice in event["choices"].as_array().into_iter().flatten() {
            let message = choice.get("delta").unwrap_or(&choice["message"]);
            let bytes = written_bytes(message);
            self.text_bytes += bytes;
            self.text_events += u64::from(bytes > 0);
            self.is_cut |= choice["finish_reason"] == "length";
            if let Some(words) = &mut self.words {
                let calls = message["tool_calls"].as_array().into_iter().flatten();
                let arguments = calls.map(|call| &call["function"]["arguments"]);
                for text in
                    [&message["content"]].into_iter().chain(arguments).filter_map(Value::as_str)
                {
                    words.push_str(
                        &text[..text.floor_char_boundary(MAX_LOGGED_BYTES - words.len())],
                    );
                }
            }
        }
    }
}

/// Gemini counts its hidden reasoning in the total alone.
fn total(usage: &Value) -> Option<u64> {
    let count = |name: &str| usage[name].as_u64();
    let sum = count("prompt_tokens").zip(count("completion_tokens"));
    let sum = sum.map(|(prompt, completion)| prompt.saturating_add(completion));
    count("total_tokens").max(sum).filter(|&total| total > 0)
}

/// The bytes that the model wrote in a message: words, reasoning and calls, in whichever fields.
fn written_bytes(part: &Value) -> usize {
    const LABELS: [&str; 5] = ["role", "id", "type", "extra_content", "reasoning_details"];
    match part {
        Value::String(text) => text.len(),
        Value::Array(parts) => parts.iter().map(written_bytes).sum(),
        Value::Object(fields) => {
            let written = fields.iter().filter(|(name, _)| !LABELS.contains(&name.as_str()));
            written.map(|(_, value)| written_bytes(value)).sum()
        }
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    proptest! {
        #[test]
        fn a_stream_reads_the_same_however_it_is_cut(
            texts in prop::collection::vec("(가|a|\n){1,5}", 0..6),
            line_end in "\n|\r\n",
            size in 1..200_usize,
        ) {
            let event = |data: Value| format!("data: {data}{line_end}{line_end}");
            let words: String = texts.iter().map(|text| event(json!({ "choices": [{ "delta": { "content": text } }] }))).collect();
            let usage = event(json!({ "choices": [], "usage": { "total_tokens": 77 } }));
            let stream = format!(": ping{line_end}{words}{usage}data: [DONE]");
            let mut reader = ReplyReader::new(Framing::EventsAndHiddenUsage, true);
            let mut shown: Vec<u8> = stream.as_bytes().chunks(size).flat_map(|chunk| reader.pass(chunk.to_vec().into())).collect();
            shown.extend(reader.finish());
            prop_assert_eq!(String::from_utf8(shown).unwrap(), stream.replace(&usage, &line_end));
            prop_assert_eq!(reader.tokens(), tokens_in(texts.concat().len()).max(texts.len() as u64));
            prop_assert_eq!((reader.usage, reader.is_done, reader.words), (Some(77), true, Some(texts.concat())));
        }
    }
}
