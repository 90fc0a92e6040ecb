//! The routes under `/api/admin`. Each makes its change, and answers with the whole picture.

use http::HeaderMap;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::{Gate, Platform, Statement, guard, ledger, refusal::Refusal, visitor::MAX_LABEL_BYTES};

const OVERVIEW: [&str; 6] = [
    "SELECT date(day * 86400, 'unixepoch') AS day, count(DISTINCT visitor) AS visitors, count(*) AS calls, sum(tokens) AS tokens
    FROM calls WHERE is_refunded = 0 GROUP BY calls.day ORDER BY calls.day DESC",
    "SELECT date(day * 86400, 'unixepoch') AS day, visitor, coalesce(label, '') AS label, count(*) AS calls, sum(tokens) AS tokens
    FROM calls LEFT JOIN invites ON code = visitor WHERE is_refunded = 0
    GROUP BY calls.day, visitor ORDER BY calls.day DESC, sum(tokens) DESC LIMIT 500",
    "SELECT code, label FROM invites ORDER BY rowid",
    "SELECT name, turns, persona FROM rooms ORDER BY name",
    "SELECT datetime(at, 'unixepoch') AS time, visitor, room, said, answered FROM logs ORDER BY id DESC LIMIT 200",
    "SELECT log_days FROM settings",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Invite {
    #[serde(default)]
    label: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Room {
    turns: Option<u32>,
    #[serde(default)]
    persona: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Logging {
    days: u16,
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(|_| Refusal::NotJson)
}

impl<P: Platform> Gate<P> {
    pub(crate) fn admit(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let offered =
            guard::text(headers, "authorization").and_then(|value| value.strip_prefix("Bearer "));
        let pair = self.policy.admin_secret.as_ref().zip(offered);
        pair.is_some_and(|(secret, offered)| secret.is(offered))
            .then_some(())
            .ok_or(Refusal::NotAdmin)
    }

    pub(crate) async fn administer(
        &self,
        method: &str,
        path: &str,
        body: &[u8],
    ) -> Result<Value, Refusal> {
        let is_a_name = |name: &str| (1..=MAX_LABEL_BYTES).contains(&name.len());
        let change = match (method, &path.split('/').collect::<Vec<_>>()[..]) {
            ("GET", [""]) => None,
            ("POST", ["", "invites"]) => Some(Statement(
                "INSERT INTO invites VALUES (lower(hex(randomblob(10))), ?1)",
                vec![json!(parse::<Invite>(body)?.label.trim())],
            )),
            ("DELETE", ["", "invites", code]) => {
                Some(Statement("DELETE FROM invites WHERE code = ?1", vec![json!(code)]))
            }
            ("PUT", ["", "rooms", name]) if is_a_name(name) => {
                let Room { turns, persona } = parse(body)?;
                Some(Statement(
                    "REPLACE INTO rooms VALUES (lower(?1), ?2, ?3)",
                    vec![json!(name), json!(turns), json!(persona.trim())],
                ))
            }
            ("PUT", ["", "logging"]) => Some(Statement(
                "UPDATE settings SET log_days = ?1",
                vec![json!(parse::<Logging>(body)?.days)],
            )),
            ("DELETE", ["", "logs"]) => Some(Statement("DELETE FROM logs", Vec::new())),
            _ => return Err(Refusal::UnknownPath),
        };
        let sweep = ledger::sweep(self.platform.now().as_secs());
        let statements =
            change.into_iter().chain(sweep).chain(OVERVIEW.map(|sql| Statement(sql, Vec::new())));
        let mut results = self.platform.batch(statements.collect()).await?;
        let it = json!(results.split_off(results.len().saturating_sub(OVERVIEW.len())));
        Ok(json!({
            "days": it[0],
            "visitors": it[1],
            "invites": it[2],
            "rooms": it[3],
            "logs": it[4],
            "log_days": it[5][0]["log_days"],
        }))
    }
}
