//! The browser's services, each behind a small interface.

pub mod clock;
pub mod files;
pub mod http;
pub mod local;
pub mod runtime;
pub mod store;
pub mod task;
pub mod viewport;
pub mod worker;
