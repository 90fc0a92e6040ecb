//! How long to wait for a busy service.

use std::time::{Duration, UNIX_EPOCH};

use crate::{HttpResponse, Service};

const MAX_WAITS: u32 = 4;
const LONGEST_WAIT: Duration = Duration::from_mins(2);

pub struct Patience {
    waits: u32,
    first_back_off: Duration,
}

impl Patience {
    pub const fn with(service: Service) -> Self {
        // Azure hides its header from browsers, so the four waits have to span its minute.
        let seconds = if matches!(service, Service::Azure) { 4 } else { 1 };
        Self { waits: 0, first_back_off: Duration::from_secs(seconds) }
    }

    /// What the service asked for, else a back-off that doubles. None when it is time to give up.
    pub fn next_wait(&mut self, asked: Option<Duration>) -> Option<Duration> {
        let wait = asked.unwrap_or(self.first_back_off * (1 << self.waits));
        self.waits += 1;
        (self.waits <= MAX_WAITS && wait <= LONGEST_WAIT).then_some(wait)
    }
}

/// The wait that a response asks for, in milliseconds, in seconds or as a date.
pub fn wait_asked(response: &HttpResponse, now: Duration) -> Option<Duration> {
    let counted = |name, per_second: f64| {
        Duration::try_from_secs_f64(response.header(name)?.parse::<f64>().ok()? / per_second).ok()
    };
    counted("retry-after-ms", 1000.0).or_else(|| counted("retry-after", 1.0)).or_else(|| {
        let date = httpdate::parse_http_date(response.header("retry-after")?).ok()?;
        Some(date.duration_since(UNIX_EPOCH).ok()?.saturating_sub(now))
    })
}
