//! What the client needs from its platform.

use std::time::Duration;

use bytes::Bytes;
use futures::stream::LocalBoxStream;

/// A way to make requests and to wait. Dropping a future or a body closes its connection.
pub trait Http {
    /// Sends a request, and resolves when the response's headers are in.
    fn send(&self, request: HttpRequest) -> impl Future<Output = Result<HttpResponse, Broken>>;

    /// Resolves after this long.
    fn sleep(&self, time: Duration) -> impl Future<Output = ()>;

    /// The time since the Unix epoch.
    fn now(&self) -> Duration;
}

/// A request. It has no `Debug`, because its headers hold the key.
#[derive(Clone)]
pub struct HttpRequest {
    /// Where it goes.
    pub url: String,
    /// Lower-case names, and their values.
    pub headers: Vec<(&'static str, String)>,
    /// The JSON of a POST. A request without a body is a GET.
    pub body: Option<String>,
}

/// A response whose body is still arriving.
pub struct HttpResponse {
    /// The status code.
    pub status: u16,
    /// Lower-case names, and their values.
    pub headers: Vec<(String, String)>,
    /// The bytes, as they come.
    pub body: LocalBoxStream<'static, Result<Bytes, Broken>>,
}

impl HttpResponse {
    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(known, _)| known == name).map(|(_, value)| value.trim())
    }
}

/// The connection could not be made, or was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the connection failed")]
pub struct Broken;
