//! Components that several pages share. They know no room.

pub mod board;
mod bubble;
mod button;
mod choice;
mod chunk_fallback;
mod composer;
mod confirm;
mod cursor;
mod dialog;
mod distinct;
mod enter;
mod field;
mod icon;
mod markdown;
mod notice;
mod switch;
pub mod tabletop;
mod tone;
mod trace;
mod transcript;
pub mod words;

pub use bubble::{Bubble, OriginTag, Speaker, Typing};
pub use button::Button;
pub use choice::Choice;
pub use chunk_fallback::ChunkFallback;
pub use composer::Composer;
pub use confirm::Confirm;
pub use dialog::Dialog;
pub use distinct::distinct;
pub use field::{Field, FileButton, TextBox};
pub use icon::Icon;
pub use notice::{Alert, Countdown, FailureText, Note, alert, failure_alert};
pub use switch::Switch;
pub use tone::{ToneFields, lapse_tags};
pub use trace::TraceView;
pub use transcript::{Scroll, Transcript};
