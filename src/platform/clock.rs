//! Time and randomness, which the rooms take as arguments.

use std::time::Duration;

use futures::channel::oneshot;
use js_sys::{Date, Math};
use leptos::prelude::{TimeoutHandle, request_animation_frame, set_timeout_with_handle, window};
use madang_rooms::Id;

/// The time since the Unix epoch.
pub fn now() -> Duration {
    Duration::try_from_secs_f64(Date::now() / 1000.0).unwrap_or_default()
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "both are in range")]
pub fn fresh_id() -> Id {
    Id::new(Date::now() as u64, (Math::random() * f64::from(u32::MAX)) as u32)
}

#[expect(clippy::cast_precision_loss, reason = "an id's time has 48 bits")]
fn local(id: Id) -> Date {
    Date::new(&(id.millis() as f64).into())
}

/// The local date of an id, as `2026-01-31`.
pub fn date(id: Id) -> String {
    let date = local(id);
    format!("{}-{:02}-{:02}", date.get_full_year(), date.get_month() + 1, date.get_date())
}

/// The local time of an id, with the month and day unless that is today.
pub fn stamp(id: Id) -> String {
    let time = local(id);
    let day = (date(id) != date(fresh_id()))
        .then(|| format!("{}/{} ", time.get_month() + 1, time.get_date()));
    format!("{}{:02}:{:02}", day.unwrap_or_default(), time.get_hours(), time.get_minutes())
}

pub async fn sleep(time: Duration) {
    struct Timer(TimeoutHandle);

    impl Drop for Timer {
        fn drop(&mut self) {
            self.0.clear();
        }
    }

    let (ring, alarm) = oneshot::channel();
    let _timer = set_timeout_with_handle(move || _ = ring.send(()), time).map(Timer);
    _ = alarm.await;
}

/// Resolves before the next repaint, with the time since the page was opened.
pub async fn next_frame() -> Duration {
    let (ring, alarm) = oneshot::channel();
    request_animation_frame(move || _ = ring.send(()));
    _ = alarm.await;
    let millis = window().performance().map_or(0.0, |clock| clock.now());
    Duration::try_from_secs_f64(millis / 1000.0).unwrap_or_default()
}
