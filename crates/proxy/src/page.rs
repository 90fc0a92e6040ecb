//! The built page, as static files. `public/_headers` says the same to static hosts.

use std::path::Path;

use axum::{
    Router,
    http::{HeaderName, HeaderValue, Uri, header},
    middleware::map_response,
    response::Response,
};
use tower_http::{
    compression::{CompressionLayer, CompressionLevel},
    services::ServeDir,
};

/// The build names these folders for their content.
const VERSIONED: [&str; 3] = ["/page-", "/worker-", "/runtime-"];

/// The page carries this too, but for the last part, which only a header can say. In another
/// site's frame, the page could be tricked into spending the key.
const SECURITY_POLICY: &str = "script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; \
    object-src 'none'; base-uri 'none'; frame-ancestors 'self'";

pub fn files(folder: &Path) -> Router {
    Router::new()
        .fallback_service(ServeDir::new(folder))
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(4)))
        .layer(map_response(async |address: Uri, response| {
            with_page_headers(address.path(), response)
        }))
}

fn with_page_headers(path: &str, mut response: Response) -> Response {
    let is_versioned =
        response.status().is_success() && VERSIONED.iter().any(|folder| path.starts_with(folder));
    for (name, value) in [
        (
            header::CACHE_CONTROL,
            if is_versioned { "public, max-age=31536000, immutable" } else { "no-cache" },
        ),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CONTENT_SECURITY_POLICY, SECURITY_POLICY),
        // These two let a model in the browser use several threads.
        (HeaderName::from_static("cross-origin-opener-policy"), "same-origin"),
        (HeaderName::from_static("cross-origin-embedder-policy"), "require-corp"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
