//! Downloads a model in parts, so that a stopped download goes on where it left off.

use futures::StreamExt;
use madang_llm::{Http, HttpRequest};

pub const MAGIC: &[u8] = b"GGUF";
const PART_BYTES: usize = 8 << 20;

/// Where a file grows. A write fails when storage is full.
pub trait Parts {
    async fn bytes(&self) -> u64;
    async fn append(&self, bytes: &[u8]) -> Result<(), DownloadError>;
    async fn seal(&self) -> Result<(), DownloadError>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DownloadError {
    Network,
    Storage,
    NotGguf,
    TooLarge,
}

/// `on_progress` is told how many bytes are there.
pub async fn download(
    http: &impl Http,
    url: &str,
    file: &impl Parts,
    on_progress: impl Fn(u64),
) -> Result<(), DownloadError> {
    let stored = file.bytes().await;
    let headers = Vec::from_iter((stored > 0).then(|| ("range", format!("bytes={stored}-"))));
    let request = HttpRequest { url: url.into(), headers, body: None };
    let mut response = http.send(request).await.map_err(|_| DownloadError::Network)?;
    let mut position = match response.status {
        // The server ignored the range, so what is already here comes again.
        200 => 0,
        206 => stored,
        // Every part had arrived, and only the seal is missing.
        416 if stored > 0 => return file.seal().await,
        _ => return Err(DownloadError::Network),
    };
    let mut part = Vec::new();
    let mut is_checked = stored > 0;
    while let Some(chunk) = response.body.next().await {
        let chunk = chunk.map_err(|_| DownloadError::Network)?;
        let known = usize::try_from(stored.saturating_sub(position)).unwrap_or(usize::MAX);
        part.extend(chunk.get(known..).unwrap_or_default());
        position += chunk.len() as u64;
        if !is_checked && part.len() >= MAGIC.len() {
            is_checked = part.starts_with(MAGIC).then_some(true).ok_or(DownloadError::NotGguf)?;
        }
        if part.len() >= PART_BYTES {
            file.append(&std::mem::take(&mut part)).await?;
        }
        on_progress(position.max(stored));
    }
    if !is_checked {
        return Err(DownloadError::NotGguf);
    }
    file.append(&part).await?;
    file.seal().await
}

#[cfg(test)]
mod tests {
    use std::{cell::RefCell, time::Duration};

    use futures::{FutureExt, stream};
    use madang_llm::{Broken, HttpResponse};

    use super::*;

    struct Host(u16, &'static str);

    impl Http for Host {
        async fn send(&self, _: HttpRequest) -> Result<HttpResponse, Broken> {
            let chunks = self
                .1
                .split('|')
                .map(|chunk| if chunk == "!" { Err(Broken) } else { Ok(chunk.into()) });
            Ok(HttpResponse {
                status: self.0,
                headers: Vec::new(),
                body: stream::iter(chunks).boxed_local(),
            })
        }

        async fn sleep(&self, _: Duration) {}

        fn now(&self) -> Duration {
            Duration::ZERO
        }
    }

    impl Parts for RefCell<Vec<u8>> {
        async fn bytes(&self) -> u64 {
            self.borrow().len() as u64
        }

        async fn append(&self, bytes: &[u8]) -> Result<(), DownloadError> {
            self.borrow_mut().extend(bytes);
            Ok(())
        }

        async fn seal(&self) -> Result<(), DownloadError> {
            self.append(b".").await
        }
    }

    #[test]
    fn a_file_is_sealed_only_when_it_is_whole() {
        for (before, host, after, result) in [
            ("", Host(200, "GG|UFab"), "GGUFab.", Ok(())),
            ("GGUFa", Host(206, "b|c"), "GGUFabc.", Ok(())),
            ("GGUFa", Host(200, "GGU|Fab|c"), "GGUFabc.", Ok(())),
            ("GGUFa", Host(416, ""), "GGUFa.", Ok(())),
            ("GGUFa", Host(206, "b|!"), "GGUFa", Err(DownloadError::Network)),
            ("", Host(404, "GGUF"), "", Err(DownloadError::Network)),
            ("", Host(200, "<html>"), "", Err(DownloadError::NotGguf)),
            ("", Host(200, ""), "", Err(DownloadError::NotGguf)),
        ] {
            let file = RefCell::new(Vec::from(before));
            assert_eq!(download(&host, "", &file, |_| {}).now_or_never(), Some(result));
            assert_eq!(file.into_inner(), after.as_bytes());
        }
    }
}
