//! The database's tables. A migration that has been released is never edited: add another.

use serde_json::json;

use crate::{Platform, Statement, StoreError};

const MIGRATIONS: [&[&str]; 1] = [&[
    "CREATE TABLE calls (
        id INTEGER PRIMARY KEY, at INTEGER NOT NULL, day INTEGER NOT NULL,
        visitor TEXT NOT NULL, room TEXT NOT NULL, turn TEXT NOT NULL,
        opens_turn INTEGER NOT NULL, tokens INTEGER NOT NULL, is_refunded INTEGER NOT NULL DEFAULT 0)",
    "CREATE INDEX calls_by_visitor ON calls (day, visitor, is_refunded, room)",
    "CREATE INDEX calls_by_time ON calls (visitor, at)",
    "CREATE INDEX tokens_by_day ON calls (day, tokens)",
    "CREATE TABLE invites (code TEXT PRIMARY KEY, label TEXT NOT NULL)",
    "CREATE TABLE rooms (name TEXT PRIMARY KEY, turns INTEGER, persona TEXT NOT NULL)",
    "INSERT INTO rooms VALUES ('counsel', 20, '')",
    "CREATE TABLE settings (log_days INTEGER NOT NULL)",
    "INSERT INTO settings VALUES (0)",
    "CREATE TABLE logs (
        id INTEGER PRIMARY KEY, at INTEGER NOT NULL, expires INTEGER NOT NULL,
        visitor TEXT NOT NULL, room TEXT NOT NULL, said TEXT NOT NULL, answered TEXT NOT NULL)",
]];

pub async fn migrate(platform: &impl Platform) -> Result<(), StoreError> {
    loop {
        let applied = version(platform).await?;
        let Some(steps) = MIGRATIONS.get(applied) else {
            let is_known = applied == MIGRATIONS.len();
            return is_known
                .then_some(())
                .ok_or_else(|| StoreError("a later release wrote it".into()));
        };
        let record = Statement("INSERT INTO migrations VALUES (?1)", vec![json!(applied + 1)]);
        let steps = steps.iter().map(|&sql| Statement(sql, Vec::new()));
        // Another instance may have got there first, and then this fails as a whole.
        if let Err(error) = platform.batch([record].into_iter().chain(steps).collect()).await
            && version(platform).await? == applied
        {
            return Err(error);
        }
    }
}

async fn version(platform: &impl Platform) -> Result<usize, StoreError> {
    let statements = [
        "CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)",
        "SELECT version FROM migrations",
    ];
    Ok(platform
        .batch(statements.map(|sql| Statement(sql, Vec::new())).into())
        .await?
        .pop()
        .map_or(0, |rows| rows.len()))
}
