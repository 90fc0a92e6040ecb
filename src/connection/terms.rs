//! The terms on which a site's owner lends a model, and what a visitor has left of them.

use madang_catalog::RoomKind;
use serde::Deserialize;

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Terms {
    invite_only: bool,
    is_invited: bool,
    pub log_days: u32,
    rooms: Vec<RoomTerms>,
    calls_left: Option<usize>,
    tokens_left_percent: Option<u8>,
    /// In seconds since the Unix epoch.
    pub resets_at: u64,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
struct RoomTerms {
    name: String,
    turns_left: Option<usize>,
    persona_length: usize,
}

/// What the site still allows today, in one room. A part is absent where there is no such limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    pub calls: Option<usize>,
    pub room_turns: Option<usize>,
    /// Of the budget that all visitors share.
    pub budget_percent: Option<u8>,
    pub resets_at: u64,
}

impl Allowance {
    pub fn is_spent(&self) -> bool {
        self.calls == Some(0) || self.room_turns == Some(0) || self.budget_percent == Some(0)
    }

    /// The calls that may still be made. Where only turns are counted, those.
    pub fn count(&self) -> Option<usize> {
        if self.is_spent() { Some(0) } else { self.calls.or(self.room_turns) }
    }

    /// The share of the budget, once it is low or where there is nothing else to tell.
    pub fn telling_percent(&self) -> Option<u8> {
        self.budget_percent.filter(|&percent| percent <= 50 || self.count().is_none())
    }

    /// The most turns that can still be had.
    pub fn turns(&self) -> Option<usize> {
        self.count().into_iter().chain(self.room_turns).min()
    }
}

impl Terms {
    fn room(&self, room: RoomKind) -> Option<&RoomTerms> {
        self.rooms.iter().find(|terms| terms.name == room.name())
    }

    pub fn has_persona(&self, room: RoomKind) -> bool {
        self.room(room).is_some_and(|terms| terms.persona_length > 0)
    }

    pub const fn needs_invite(&self) -> bool {
        self.invite_only && !self.is_invited
    }

    /// Whether the site is run for other people than its owner.
    pub fn is_public(&self) -> bool {
        self.invite_only || self.calls_left.is_some() || self.tokens_left_percent.is_some()
    }

    pub fn allowance(&self, room: RoomKind) -> Option<Allowance> {
        let allowance = Allowance {
            calls: self.calls_left,
            room_turns: self.room(room).and_then(|terms| terms.turns_left),
            budget_percent: self.tokens_left_percent,
            resets_at: self.resets_at,
        };
        let has_limit = allowance.count().is_some() || allowance.budget_percent.is_some();
        has_limit.then_some(allowance)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_tightest_limit_decides() {
        let rooms = json!([{ "name": "counsel", "turns_left": 17 }]);
        for (mut terms, counts) in [
            (json!({}), [Some(17), Some(17), None]),
            (json!({ "calls_left": 3 }), [Some(3); 3]),
            (json!({ "calls_left": 90 }), [Some(90), Some(17), Some(90)]),
            (json!({ "calls_left": 90, "tokens_left_percent": 0 }), [Some(0); 3]),
        ] {
            terms["rooms"] = rooms.clone();
            let read: Terms = serde_json::from_value(terms.clone()).unwrap();
            let [counsel, chat] =
                [RoomKind::Counsel, RoomKind::Chat].map(|room| read.allowance(room));
            let found = [
                counsel.and_then(|it| it.count()),
                counsel.and_then(|it| it.turns()),
                chat.and_then(|it| it.count()),
            ];
            assert_eq!(found, counts, "{terms}");
        }
    }
}
