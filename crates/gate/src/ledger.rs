//! The count of calls. A call is checked and reserved in one transaction, before it is forwarded.

use serde_json::{Value, json};

use crate::{
    Limits, Platform, Statement,
    refusal::{Limit, Refusal},
    visitor::Visitor,
};

pub const DAY: u64 = 86_400;

/// So many calls of one turn count as one. The page never needs more for an answer.
const CALLS_A_TURN: u32 = 6;

/// Usage is kept for this many days.
const DAYS_KEPT: u64 = 90;

/// Puts the judgement of a call before a statement. A limit that is null holds nothing back.
macro_rules! judged {
    ($statement:literal) => {
        concat!(
            "WITH today AS NOT MATERIALIZED (SELECT * FROM calls WHERE day = ?2 AND visitor = ?3 AND is_refunded = 0),
            cap AS (SELECT turns FROM rooms WHERE name = ?4 AND turns IS NOT NULL),
            opening AS (SELECT ?5 = '' OR (SELECT count(*) FROM today WHERE room = ?4 AND turn = ?5) % ?11 = 0 AS opens_turn),
            verdict AS (SELECT opens_turn, CASE
                WHEN ?7 AND NOT EXISTS (SELECT 1 FROM invites WHERE code = ?3) THEN 'invite'
                WHEN ?8 IS NOT NULL AND (SELECT count(*) FROM today) >= ?8 THEN 'calls'
                WHEN ?9 IS NOT NULL AND (SELECT total(tokens) FROM calls WHERE day = ?2) >= ?9 THEN 'tokens'
                WHEN opens_turn AND EXISTS (SELECT 1 FROM cap)
                    AND (SELECT total(opens_turn) FROM today WHERE room = ?4) >= (SELECT turns FROM cap) THEN 'turns'
                WHEN ?10 IS NOT NULL AND (SELECT count(*) FROM calls WHERE visitor = ?3 AND at >= ?1 - ?1 % 60) >= ?10 THEN 'minute'
            END AS refusal FROM opening) ",
            $statement
        )
    };
}

const JUDGE: &str = judged!(
    "SELECT refusal, log_days, (SELECT persona FROM rooms WHERE name = ?4) AS persona FROM verdict, settings"
);
const RESERVE: &str = judged!(
    "INSERT INTO calls (at, day, visitor, room, turn, opens_turn, tokens)
    SELECT ?1, ?2, ?3, ?4, ?5, opens_turn, ?6 FROM verdict WHERE refusal IS NULL RETURNING id"
);

/// A call that has been counted.
pub struct Reservation {
    id: Value,
    pub persona: String,
    /// For how many days its words are kept. With 0 they are not.
    pub log_days: u64,
}

pub async fn reserve(
    platform: &impl Platform,
    limits: Limits,
    visitor: &Visitor,
    tokens: u64,
) -> Result<Reservation, Refusal> {
    if limits.invite_only && !visitor.has_invite {
        return Err(Refusal::Uninvited);
    }
    let (now, Visitor { name, has_invite, room, turn }) = (platform.now().as_secs(), visitor);
    let values = vec![
        json!(now),
        json!(now / DAY),
        json!(name),
        json!(room),
        json!(turn),
        json!(tokens),
        json!(u8::from(*has_invite)),
        json!(limits.visitor_calls),
        json!(limits.daily_tokens),
        json!(limits.minute_calls),
        json!(CALLS_A_TURN),
    ];
    let results = json!(
        platform.batch(vec![Statement(JUDGE, values.clone()), Statement(RESERVE, values)]).await?
    );
    let verdict = &results[0][0];
    let id = results[1][0]["id"].clone();
    let spent =
        |limit, period: u64| Err(Refusal::Spent { limit, resets_at: (now / period + 1) * period });
    match verdict["refusal"].as_str() {
        None => Ok(Reservation {
            id,
            persona: verdict["persona"].as_str().unwrap_or_default().into(),
            log_days: verdict["log_days"].as_u64().unwrap_or(0),
        }),
        Some("calls") => spent(Limit::Calls, DAY),
        Some("tokens") => spent(Limit::Tokens, DAY),
        Some("turns") => spent(Limit::Turns, DAY),
        Some("minute") => spent(Limit::Minute, 60),
        Some(_) => Err(Refusal::Uninvited),
    }
}

impl Reservation {
    /// It still counts towards the calls of its minute, so that errors cannot be had without end.
    pub fn refund(&self) -> Statement {
        Statement(
            "UPDATE calls SET is_refunded = 1, tokens = 0 WHERE id = ?1",
            vec![self.id.clone()],
        )
    }

    pub fn settle(&self, tokens: u32) -> Statement {
        Statement(
            "UPDATE calls SET tokens = ?2 WHERE id = ?1",
            vec![self.id.clone(), json!(tokens)],
        )
    }

    pub fn log(&self, said: &str, answered: &str) -> Statement {
        Statement(
            "INSERT INTO logs (at, expires, visitor, room, said, answered)
            SELECT at, at + ?2, visitor, room, ?3, ?4 FROM calls WHERE id = ?1",
            vec![self.id.clone(), json!(self.log_days * DAY), json!(said), json!(answered)],
        )
    }
}

/// Deletes what has expired.
pub fn sweep(now: u64) -> [Statement; 2] {
    [
        Statement("DELETE FROM logs WHERE expires <= ?1", vec![json!(now)]),
        Statement(
            "DELETE FROM calls WHERE day < ?1",
            vec![json!((now / DAY).saturating_sub(DAYS_KEPT))],
        ),
    ]
}
