//! The built page, as static files. `public/_headers` says the same to static hosts.

use std::{fmt, path::Path};

use axum::{
    Router,
    http::{HeaderName, HeaderValue, StatusCode, Uri, header},
    middleware::map_response,
    response::{IntoResponse, Response},
    routing::get,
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

/// A page inside the program: each file's path from the page's root, and its bytes.
#[derive(Clone, Copy, Default)]
pub struct Files(pub &'static [(&'static str, &'static [u8])]);

impl fmt::Debug for Files {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_list().entries(self.0.iter().map(|(name, _)| name)).finish()
    }
}

impl Files {
    fn answer(self, path: &str) -> Response {
        let wanted = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
        let Some(&(name, bytes)) = self.0.iter().find(|(name, _)| *name == wanted) else {
            return StatusCode::NOT_FOUND.into_response();
        };
        let kind = mime_guess::from_path(name).first_or_octet_stream();
        ([(header::CONTENT_TYPE, kind.as_ref())], bytes).into_response()
    }
}

pub fn router(folder: Option<&Path>, built_in: Files) -> Router {
    let files = match folder {
        Some(folder) => Router::new().fallback_service(ServeDir::new(folder)),
        None => {
            Router::new().fallback(get(async move |address: Uri| built_in.answer(address.path())))
        }
    };
    files.layer(CompressionLayer::new().quality(CompressionLevel::Precise(4))).layer(map_response(
        async |address: Uri, response| with_page_headers(address.path(), response),
    ))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_built_in_page_is_served_with_its_types() {
        let files = Files(&[("index.html", b"<p>"), ("page-1/main_bg.wasm", b"\0asm")]);
        let kind = |path| files.answer(path).headers()[header::CONTENT_TYPE].clone();
        assert_eq!([kind("/"), kind("/page-1/main_bg.wasm")], ["text/html", "application/wasm"]);
        assert_eq!(files.answer("/page-1/../index.html").status(), StatusCode::NOT_FOUND);
    }
}
