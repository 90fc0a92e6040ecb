//! The routes under `/api/admin`. Each change is answered with the whole picture.

use http::HeaderMap;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use url::form_urlencoded;

use crate::{Gate, Platform, Statement, guard, ledger, refusal::Refusal, visitor::MAX_LABEL_BYTES};

const OVERVIEW: [&str; 6] = [
    "SELECT date(day * 86400, 'unixepoch') AS day, count(*) AS visitors, sum(calls) AS calls, sum(tokens) AS tokens
    FROM visitor_days WHERE calls > 0 GROUP BY visitor_days.day ORDER BY visitor_days.day DESC",
    "SELECT date(day * 86400, 'unixepoch') AS day, visitor, coalesce(label, '') AS label, calls, tokens
    FROM visitor_days LEFT JOIN invites ON code = visitor WHERE calls > 0
    ORDER BY visitor_days.day DESC, tokens DESC LIMIT 500",
    "SELECT code, label FROM invites ORDER BY rowid",
    "SELECT name, turns, persona FROM rooms ORDER BY name",
    "SELECT log_days, (SELECT count(*) FROM logs) AS log_count FROM settings",
    // A trouble is over once a later call has been answered.
    "SELECT at, code, words FROM troubles
    WHERE at >= coalesce((SELECT at FROM calls WHERE is_refunded = 0 ORDER BY id DESC LIMIT 1), 0)",
];

const LOG_PAGE: &str = "SELECT id, at, datetime(at, 'unixepoch') AS time, visitor, coalesce(label, '') AS label, room, said, answered
    FROM logs LEFT JOIN invites ON code = visitor WHERE ?1 IS NULL OR id < ?1 ORDER BY id DESC LIMIT ?2";
const LONGEST_LOG_PAGE: u32 = 200;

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
        query: &str,
        body: &[u8],
    ) -> Result<Value, Refusal> {
        let is_a_name = |name: &str| (1..=MAX_LABEL_BYTES).contains(&name.len());
        let change = match (method, &path.split('/').collect::<Vec<_>>()[..]) {
            ("GET", [""] | ["", "logs"]) => None,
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
        if let Some(change) = change {
            self.platform.batch(vec![change]).await?;
        }
        if (method, path) == ("DELETE", "/logs") {
            self.platform.erase_deleted().await?;
        }
        ledger::sweep(&*self.platform).await?;
        if (method, path) == ("GET", "/logs") {
            return Ok(json!({ "logs": self.platform.batch(vec![log_page(query)]).await?.pop() }));
        }
        let overview = OVERVIEW.map(|sql| Statement(sql, Vec::new()));
        let statements = overview.into_iter().chain([log_page(query)]).collect();
        let results = json!(self.platform.batch(statements).await?);
        Ok(json!({
            "days": results[0],
            "visitors": results[1],
            "invites": results[2],
            "rooms": results[3],
            "log_days": results[4][0]["log_days"],
            "log_count": results[4][0]["log_count"],
            "trouble": results[5][0],
            "logs": results[6],
        }))
    }
}

/// The latest `limit` entries whose id is less than `before`.
fn log_page(query: &str) -> Statement {
    let number = |wanted: &str| {
        let (_, value) =
            form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == wanted)?;
        value.parse::<u32>().ok()
    };
    let limit = number("limit").unwrap_or(LONGEST_LOG_PAGE).min(LONGEST_LOG_PAGE);
    Statement(LOG_PAGE, vec![json!(number("before")), json!(limit)])
}
