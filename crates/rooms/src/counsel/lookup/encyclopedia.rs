//! The opening of the article that Wikipedia's search puts first.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Facts, Finding, address};
use crate::{Language, protocol::Services};

const MAX_EXTRACT_CHARACTERS: usize = 600;

/// Searches an encyclopedia, when the user asks for a fact. Never send anything personal.
#[derive(Deserialize, JsonSchema)]
pub struct Arguments {
    /// A few words, in the user's language.
    pub topic: String,
}

pub async fn find(
    topic: &str,
    language: Language,
    services: &impl Services,
) -> Result<Facts, Finding> {
    let parameters = [
        ("action", "query"),
        ("format", "json"),
        ("formatversion", "2"),
        // Without it, a browser may not read the answer.
        ("origin", "*"),
        ("generator", "search"),
        ("gsrsearch", topic),
        ("gsrlimit", "1"),
        ("prop", "extracts"),
        ("exintro", "1"),
        ("explaintext", "1"),
    ];
    let search = address(&format!("{}/api.php", site(language)), &parameters);
    let answer = services.fetch_json(search).await.ok_or(Finding::Unreachable)?;
    if answer.get("error").is_some() {
        return Err(Finding::Unreachable);
    }
    let page = &answer["query"]["pages"][0];
    let title = page["title"].as_str().ok_or(Finding::Nothing)?;
    let extract = page["extract"].as_str().unwrap_or_default();
    let opening: String = extract.chars().take(MAX_EXTRACT_CHARACTERS).collect();
    Ok(Facts { title: title.into(), details: opening.into() })
}

pub fn article(title: &str, language: Language) -> String {
    address(&format!("{}/index.php", site(language)), &[("title", title)])
}

fn site(language: Language) -> String {
    format!("https://{}.wikipedia.org/w", language.tag())
}
