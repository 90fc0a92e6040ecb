//! The proxy's own errors, in the shape of OpenAI's, so that any client can read them.

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde_json::json;

use crate::relay::MAX_REQUEST_BYTES;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("This server does not answer under that host name.")]
    ForeignHost,
    #[error("Only this server's own page may call it.")]
    ForeignPage,
    #[error("The request is over the limit of {} MiB.", MAX_REQUEST_BYTES >> 20)]
    TooLarge,
    #[error("The request must be a JSON object.")]
    NotJson,
    #[error("This server does not offer that model.")]
    UnknownModel,
    #[error("This server has no such path.")]
    UnknownPath,
    #[error("This server has no model. Start it with --upstream or OPENAI_BASE_URL.")]
    NoUpstream,
    #[error("This server cannot reach its model service.")]
    Unreachable,
    #[error("The model service redirects elsewhere. Give this server the final address.")]
    Redirected,
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let (status, code) = match self {
            Self::ForeignHost => (StatusCode::FORBIDDEN, "foreign_host"),
            Self::ForeignPage => (StatusCode::FORBIDDEN, "foreign_page"),
            Self::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "request_too_large"),
            Self::NotJson => (StatusCode::BAD_REQUEST, "invalid_json"),
            Self::UnknownModel => (StatusCode::BAD_REQUEST, "model_not_allowed"),
            Self::UnknownPath => (StatusCode::NOT_FOUND, "unknown_path"),
            Self::NoUpstream => (StatusCode::NOT_IMPLEMENTED, "no_upstream"),
            Self::Unreachable => (StatusCode::BAD_GATEWAY, "upstream_unreachable"),
            Self::Redirected => (StatusCode::BAD_GATEWAY, "upstream_redirected"),
        };
        let error = json!({ "message": self.to_string(), "type": "proxy_error", "code": code });
        (status, Json(json!({ "error": error }))).into_response()
    }
}
