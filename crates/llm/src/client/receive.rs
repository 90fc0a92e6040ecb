//! Reads a response's body, within limits of time and size.

use std::{cell::Cell, pin::pin, time::Duration};

use bytes::Bytes;
use futures::{
    Stream, StreamExt, TryStreamExt,
    future::{Either, select},
    stream,
};
use serde_json::Value;
use sse_stream::SseByteStream;

use crate::{
    Cause, Chunk, Http, HttpResponse,
    wire::{Event, Refusal},
};

/// Twice the time between llama.cpp's keep-alive pings.
const SILENCE_LIMIT: Duration = Duration::from_mins(1);
/// A stream spends about 250 bytes on each token, so this holds the longest reply four times.
const MAX_BODY_BYTES: usize = 8 << 20;
/// The most words, reasoning and arguments that one reply may hold.
const MAX_REPLY_BYTES: usize = 1 << 20;

pub enum SendError {
    /// The service said no, and perhaps how long to wait.
    Refused(Box<Refusal>, Option<Duration>),
    /// The reply went over this many bytes.
    TooLarge(usize),
    Other(Cause),
}

impl From<Cause> for SendError {
    fn from(cause: Cause) -> Self {
        Self::Other(cause)
    }
}

pub async fn within<T>(
    http: &impl Http,
    limit: Duration,
    work: impl Future<Output = T>,
) -> Result<T, Cause> {
    match select(pin!(work), pin!(http.sleep(limit))).await {
        Either::Left((result, _)) => Ok(result),
        Either::Right(_) => Err(Cause::Stalled),
    }
}

fn bytes(http: &impl Http, response: HttpResponse) -> impl Stream<Item = Result<Bytes, Cause>> {
    stream::try_unfold((response.body, 0), move |(mut body, received)| async move {
        let Some(next) = within(http, SILENCE_LIMIT, body.next()).await? else { return Ok(None) };
        let bytes = next.map_err(|_| Cause::Interrupted)?;
        let received = received + bytes.len();
        if received > MAX_BODY_BYTES {
            Err(Cause::Cut)
        } else {
            Ok(Some((bytes, (body, received))))
        }
    })
}

pub async fn text(http: &impl Http, response: HttpResponse) -> Result<String, Cause> {
    let parts: Vec<Bytes> = bytes(http, response).try_collect().await?;
    Ok(String::from_utf8_lossy(&parts.concat()).into_owned())
}

pub async fn json(http: &impl Http, response: HttpResponse) -> Result<Value, Cause> {
    serde_json::from_str(&text(http, response).await?).map_err(|_| Cause::Garbled)
}

/// Passes on a reply's chunks, and succeeds only if the service marked its end.
pub async fn reply(
    http: &impl Http,
    response: HttpResponse,
    sink: &mut dyn FnMut(Chunk),
) -> Result<(), SendError> {
    let mut allowance = MAX_REPLY_BYTES;
    if response.header("content-type").is_some_and(|kind| kind.contains("application/json")) {
        let is_whole = pass_on(&json(http, response).await?, sink, &mut allowance)?;
        return if is_whole { Ok(()) } else { Err(Cause::Garbled.into()) };
    }
    // What to report if the stream ends now.
    let shortfall = Cell::new(Some(Cause::Garbled));
    let body =
        bytes(http, response).inspect_err(|&cause| shortfall.set(shortfall.get().and(Some(cause))));
    // Not every service ends its last event with a blank line.
    let body = body.chain(stream::iter([Ok(Bytes::from_static(b"\n\n"))]));
    let mut events = pin!(SseByteStream::new(body));
    while let Some(Ok(event)) = events.next().await {
        match event.data.as_deref().map(str::trim) {
            None | Some("") => {}
            Some("[DONE]") => return Ok(()),
            Some(data) => {
                let Ok(json) = serde_json::from_str(data) else {
                    return shortfall.get().map_or(Ok(()), |cause| Err(cause.into()));
                };
                let is_whole = pass_on(&json, sink, &mut allowance)?;
                shortfall.set(shortfall.get().and((!is_whole).then_some(Cause::Interrupted)));
            }
        }
    }
    shortfall.get().map_or(Ok(()), |cause| Err(cause.into()))
}

/// Returns whether the reply is whole now.
fn pass_on(
    json: &Value,
    sink: &mut dyn FnMut(Chunk),
    allowance: &mut usize,
) -> Result<bool, SendError> {
    let event = Event(json);
    for chunk in event.chunks() {
        let bytes = match &chunk {
            Chunk::Text(text) | Chunk::Reasoning(text) => text.len(),
            Chunk::Call(part) => part.call.arguments.len(),
            _ => 0,
        };
        *allowance = allowance.checked_sub(bytes).ok_or(SendError::TooLarge(MAX_REPLY_BYTES))?;
        sink(chunk);
    }
    event
        .refusal()
        .map_or(Ok(event.ends_reply()), |refusal| Err(SendError::Refused(refusal.into(), None)))
}
