//! Takes the key out of a stream, because services quote it back in their errors.

use bytes::Bytes;
use futures::{Stream, StreamExt, stream};

/// Shorter keys are placeholders for local servers, and would match ordinary words.
const SHORTEST_SECRET: usize = 8;
const STARS: &[u8] = b"***";

/// Holds back only what could be the start of the key, so a stream's events are not delayed.
struct Redactor {
    secret: Vec<u8>,
    held: Vec<u8>,
}

impl Redactor {
    fn pass(&mut self, chunk: &[u8]) -> Vec<u8> {
        if self.secret.len() < SHORTEST_SECRET {
            return chunk.to_vec();
        }
        let text = [&self.held, chunk].concat();
        let mut clean = Vec::with_capacity(text.len());
        let mut rest = text.as_slice();
        while let Some(at) = memchr::memmem::find(rest, &self.secret) {
            clean.extend([&rest[..at], STARS].concat());
            rest = &rest[at + self.secret.len()..];
        }
        let doubtful =
            (1..self.secret.len()).rfind(|&length| rest.ends_with(&self.secret[..length]));
        let (sure, held) = rest.split_at(rest.len() - doubtful.unwrap_or(0));
        clean.extend(sure);
        self.held = held.to_vec();
        clean
    }
}

pub fn text(secret: &str, text: &str) -> String {
    if secret.len() < SHORTEST_SECRET { text.into() } else { text.replace(secret, "***") }
}

pub fn without<E, S: Stream<Item = Result<Bytes, E>> + Unpin>(
    secret: &str,
    body: S,
) -> impl Stream<Item = Result<Bytes, E>> + use<E, S> {
    let redactor = Redactor { secret: secret.into(), held: Vec::new() };
    stream::unfold(Some((body, redactor)), |state| async {
        let (mut body, mut redactor) = state?;
        Some(match body.next().await {
            Some(chunk) => {
                (chunk.map(|chunk| redactor.pass(&chunk).into()), Some((body, redactor)))
            }
            None => (Ok(redactor.held.into()), None),
        })
    })
}

#[cfg(test)]
mod tests {
    use futures::{FutureExt, TryStreamExt};
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_key_goes_however_the_stream_is_cut(text in "(sk-sk-1234|sk-|1234|가|\n){0,12}", size in 1..12_usize) {
            let chunks = text.as_bytes().chunks(size).map(|chunk| Ok::<_, ()>(Bytes::copy_from_slice(chunk)));
            let passed = without("sk-sk-1234", stream::iter(chunks)).try_collect::<Vec<_>>();
            let passed = passed.now_or_never().unwrap().unwrap().concat();
            prop_assert_eq!(String::from_utf8(passed).unwrap(), text.replace("sk-sk-1234", "***"));
        }
    }
}
