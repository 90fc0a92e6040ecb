//! The built page, as static files.

use std::path::Path;

use axum::{
    Router,
    http::{HeaderName, HeaderValue, header},
    middleware::map_response,
    response::Response,
};
use tower_http::{
    compression::{CompressionLayer, CompressionLevel},
    services::ServeDir,
};

pub fn files(folder: &Path) -> Router {
    Router::new()
        .fallback_service(ServeDir::new(folder))
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(4)))
        .layer(map_response(async |response| with_page_headers(response)))
}

fn with_page_headers(mut response: Response) -> Response {
    for (name, value) in [
        // The browser asks each time whether a file has changed, so an upgrade shows at once.
        (header::CACHE_CONTROL, "no-cache"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // In another site's frame, the page could be tricked into spending the key.
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'self'"),
        // These two let a model in the browser use several threads.
        (HeaderName::from_static("cross-origin-opener-policy"), "same-origin"),
        (HeaderName::from_static("cross-origin-embedder-policy"), "require-corp"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
