//! Reads a reply as it passes, and settles its call when it ends or is dropped.

use std::sync::Arc;

use bytes::Bytes;
use serde_json::Value;

use crate::{Platform, ledger::Reservation};

/// A line that is longer is passed on unread.
const MAX_LINE_BYTES: usize = 1 << 20;
pub const MAX_LOGGED_BYTES: usize = 16_000;

pub struct Meter<P: Platform> {
    platform: Arc<P>,
    reservation: Reservation,
    /// The visitor's words, if the call is logged.
    said: Option<String>,
    answered: String,
    /// A stream is read by its lines. Any other reply is one JSON text.
    is_stream: bool,
    unread: Vec<u8>,
    tokens: Option<u32>,
    has_bytes: bool,
    has_ended: bool,
}

impl<P: Platform> Meter<P> {
    pub const fn new(
        platform: Arc<P>,
        reservation: Reservation,
        said: Option<String>,
        is_stream: bool,
    ) -> Self {
        Self {
            platform,
            reservation,
            said,
            is_stream,
            answered: String::new(),
            unread: Vec::new(),
            tokens: None,
            has_bytes: false,
            has_ended: false,
        }
    }

    /// Takes the next bytes, or nothing when the upstream has ended or broken off.
    pub fn pass(&mut self, chunk: Option<&Bytes>) {
        let Some(chunk) = chunk else { return self.has_ended = true };
        self.has_bytes |= !chunk.is_empty();
        for part in chunk.split_inclusive(|&byte| byte == b'\n') {
            if self.unread.len() < MAX_LINE_BYTES {
                self.unread.extend(part);
            }
            if self.is_stream && part.ends_with(b"\n") {
                self.read();
            }
        }
    }

    fn read(&mut self) {
        let line = std::mem::take(&mut self.unread);
        let is_of_use = self.said.is_some() || memchr::memmem::find(&line, b"_tokens").is_some();
        let json = is_of_use
            .then(|| serde_json::from_slice::<Value>(line.strip_prefix(b"data:").unwrap_or(&line)));
        let Some(Ok(event)) = json else { return };
        let count = |name: &str| u32::try_from(event["usage"][name].as_u64()?).ok();
        let total = count("total_tokens")
            .or_else(|| count("prompt_tokens")?.checked_add(count("completion_tokens")?));
        self.tokens = total.filter(|&total| total > 0).or(self.tokens);
        let message = &event["choices"][0][if self.is_stream { "delta" } else { "message" }];
        let words = [&message["content"], &message["tool_calls"][0]["function"]["arguments"]];
        if self.said.is_some() && self.answered.len() < MAX_LOGGED_BYTES {
            self.answered.extend(words.into_iter().filter_map(Value::as_str));
        }
    }
}

impl<P: Platform> Drop for Meter<P> {
    /// A visitor who leaves is not refunded, and without a count the estimate stands.
    fn drop(&mut self) {
        self.read();
        let refund = (self.has_ended && !self.has_bytes).then(|| self.reservation.refund());
        let settlement = self.tokens.map(|tokens| self.reservation.settle(tokens));
        let entry = self.said.as_ref().map(|said| self.reservation.log(said, &self.answered));
        let statements: Vec<_> = [refund, settlement, entry].into_iter().flatten().collect();
        if !statements.is_empty() {
            self.platform.batch_later(statements);
        }
    }
}
