//! The Chat Completions format, and the ways in which services depart from it.

mod body;
mod capabilities;
mod embedded;
mod endpoint;
mod event;
mod history;
mod key;
mod refusal;

pub(crate) use body::{REASONING_CONTENT, body};
pub(crate) use capabilities::Capabilities;
pub use capabilities::Structure;
pub(crate) use embedded::calls_in_text;
pub use endpoint::{Endpoint, Service};
pub(crate) use event::Event;
pub use history::estimate_tokens;
pub use key::{Key, bare_key};
pub(crate) use refusal::Refusal;
