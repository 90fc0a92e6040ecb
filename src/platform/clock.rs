//! Time and randomness, which the rooms take as arguments.

use std::time::Duration;

use futures::channel::oneshot;
use js_sys::{Date, Math};
use leptos::prelude::{TimeoutHandle, set_timeout_with_handle};
use madang_rooms::Id;

/// The time since the Unix epoch.
pub fn now() -> Duration {
    Duration::try_from_secs_f64(Date::now() / 1000.0).unwrap_or_default()
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "both are in range")]
pub fn fresh_id() -> Id {
    Id::new(Date::now() as u64, (Math::random() * f64::from(u32::MAX)) as u32)
}

/// The local hour and minute of an id.
#[expect(clippy::cast_precision_loss, reason = "an id's time has 48 bits")]
pub fn time_of_day(id: Id) -> (u32, u32) {
    let date = Date::new(&(id.millis() as f64).into());
    (date.get_hours(), date.get_minutes())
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
