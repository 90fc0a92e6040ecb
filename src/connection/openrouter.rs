//! `OpenRouter`'s sign-in, by OAuth with PKCE (RFC 7636). It ends with a key of the user's own.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use futures::TryStreamExt;
use madang_llm::{Cause, Failure, Http, HttpRequest, Key, Service};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::presets;

const AUTHORISATION_PAGE: &str = "https://openrouter.ai/auth";
const METHOD: &str = "S256";

pub fn verifier(random: [u8; 32]) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(random)
}

/// Where the user goes to sign in. `callback` is already encoded for a query.
pub fn authorisation_page(callback: &str, verifier: &str) -> String {
    let challenge = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(verifier));
    format!(
        "{AUTHORISATION_PAGE}?callback_url={callback}&code_challenge={challenge}&code_challenge_method={METHOD}"
    )
}

/// Trades the code that the user came back with for a key.
pub async fn exchange(http: &impl Http, code: &str, verifier: &str) -> Result<Key, Failure> {
    let body = json!({ "code": code, "code_verifier": verifier, "code_challenge_method": METHOD });
    let request = HttpRequest {
        url: format!("{}/auth/keys", presets::of(Service::OpenRouter).address),
        headers: vec![("content-type", "application/json".into())],
        body: Some(body.to_string()),
    };
    let response = http.send(request).await.map_err(|_| Cause::Unreachable)?;
    let parts: Vec<_> = response.body.try_collect().await.map_err(|_| Cause::Interrupted)?;
    let text = String::from_utf8_lossy(&parts.concat()).into_owned();
    if !(200..300).contains(&response.status) {
        return Err(Failure::of_response(response.status, &text));
    }
    let answer: Value = text.parse().map_err(|_| Cause::Garbled)?;
    Ok(Key::new(answer["key"].as_str().ok_or(Cause::Garbled)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_challenge_is_the_rfcs_own_example() {
        let page = authorisation_page("back", "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk");
        assert!(page.contains("&code_challenge=E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM&"));
    }
}
