//! The ways in which SillyTavern has dated its messages over the years.

use chrono::{DateTime, NaiveDateTime};
use serde_json::Value;

use crate::chat::loose;

/// These name no time zone, and are read as UTC.
const LOCAL_FORMATS: [&str; 4] =
    ["%B %d, %Y %I:%M%p", "%Y-%m-%d@%Hh%Mm%Ss", "%Y-%m-%d @%Hh %Mm %Ss", "%Y-%m-%dT%H:%M:%S"];

/// Milliseconds since the Unix epoch.
pub fn millis(date: &Value) -> Option<u64> {
    let written = || {
        let text = date.as_str()?.trim();
        let local = |format: &&str| NaiveDateTime::parse_and_remainder(text, format).ok();
        let time = match DateTime::parse_from_rfc3339(text) {
            Ok(time) => time.naive_utc(),
            Err(_) => LOCAL_FORMATS.iter().find_map(local)?.0,
        };
        Some(time.and_utc().timestamp_millis())
    };
    loose::integer(date).or_else(written)?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_form_gives_the_same_time() {
        for date in [
            json!(1_717_596_960_000_u64),
            json!("1717596960000"),
            json!("2024-06-05T14:16:00.000Z"),
            json!("2024-06-05T23:16:00+09:00"),
            json!("June 5, 2024 2:16pm"),
            json!("2024-6-5@14h16m00s"),
            json!("2024-6-5 @14h 16m 00s 682ms"),
        ] {
            assert_eq!(millis(&date), Some(1_717_596_960_000), "{date}");
        }
        assert_eq!(millis(&json!("soon")), None);
    }
}
