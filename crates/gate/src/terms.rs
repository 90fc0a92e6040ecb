//! What the page has to tell a visitor: the owner's terms, and what is left of the day's limits.

use serde_json::{Value, json};

use crate::{
    Gate, Platform, Statement,
    ledger::{self, DAY, held_tokens},
    refusal::Refusal,
    visitor::Visitor,
};

/// The first values are the day, the address and the invite.
macro_rules! of_visitor {
    ($($statement:expr),+) => {
        concat!(
            "WITH who AS (SELECT coalesce(max(code), ?2) AS name, count(*) AS is_invited FROM invites WHERE code = ?3) ",
            $($statement),+
        )
    };
}

const STANDING: &str = of_visitor!(
    "SELECT log_days, is_invited, (SELECT tokens FROM days WHERE day = ?1) - (",
    held_tokens!("?4"),
    ") AS tokens,
        (SELECT calls FROM visitor_days WHERE day = ?1 AND visitor = who.name) AS calls
    FROM settings, who"
);
const ROOMS: &str = of_visitor!(
    "SELECT rooms.name, rooms.turns, length(persona) AS persona_length,
        max(0, rooms.turns - coalesce(here.turns, 0)) AS turns_left
    FROM rooms, who LEFT JOIN room_days AS here ON day = ?1 AND visitor = who.name AND room = rooms.name"
);

impl<P: Platform> Gate<P> {
    pub(crate) async fn terms(&self, visitor: &Visitor) -> Result<Value, Refusal> {
        let now = self.platform.now().as_secs();
        let values = vec![json!(now / DAY), json!(visitor.address), json!(visitor.invite)];
        let with_time = values.iter().cloned().chain([json!(now)]).collect();
        let statements = [Statement(STANDING, with_time), Statement(ROOMS, values)];
        let results = json!(self.platform.batch(statements.into()).await?);
        let standing = &results[0][0];
        let left = |limit: u32, used: &str| {
            u64::from(limit).saturating_sub(standing[used].as_u64().unwrap_or(0))
        };
        let limits = self.policy.limits;
        // As a share, because the size of the budget is the owner's business.
        let tokens_percent = limits
            .daily_tokens
            .map(|budget| (left(budget, "tokens") * 100).div_ceil(budget.max(1).into()));
        Ok(json!({
            "invite_only": limits.invite_only,
            "is_invited": standing["is_invited"] == 1,
            "log_days": standing["log_days"],
            "rooms": results[1],
            "calls_left": limits.visitor_calls.map(|calls| left(calls, "calls")),
            "tokens_left_percent": tokens_percent,
            "resets_at": ledger::next_midnight(now),
        }))
    }
}
