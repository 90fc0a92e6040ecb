//! The model proposes, the rules decide: ask, check the reply in code, say what was wrong, ask again.
//!
//! A [`Question`] supplies the request and the check. [`Exchange`] is the loop, with no I/O, and
//! [`ask`] drives it over any [`Model`]: a [`Client`] for a real service, or [`Scripted`] in tests.
//!
//! ```
//! use madang_llm::{Ending, Message, Origin, Question, Reply, Request, Scripted, Verdict};
//!
//! struct Age;
//!
//! impl Question for Age {
//!     type Answer = u8;
//!     type Fault = std::num::ParseIntError;
//!
//!     fn request(&self) -> Request {
//!         Request::new([Message::user("How old is the tree? Digits only.")])
//!     }
//!
//!     fn check(&mut self, reply: &Reply) -> Verdict<u8, Self::Fault> {
//!         reply.text.parse().map_or_else(Verdict::Reject, Verdict::Accept)
//!     }
//! }
//!
//! let outcome = Scripted::new(["ninety", "90"]).answer(&mut Age);
//! assert_eq!(outcome.ending, Ending::Answered { answer: 90, origin: Origin::Repaired });
//! ```

mod ask;
mod checkup;
mod client;
mod exchange;
mod failure;
mod http;
mod message;
mod model_list;
mod prose;
mod question;
mod reasoning;
mod reply;
mod scripted;
mod shape;
mod tool;
mod trace;
mod wire;

pub use ask::{Model, Progress, ask};
pub use checkup::Checkup;
pub use client::Client;
pub use exchange::{Ending, Exchange, Outcome, Step};
pub use failure::{Cause, Failure, Subcause};
pub use http::{Broken, Http, HttpRequest, HttpResponse};
pub use message::{Message, Request, ToolCall};
pub use model_list::{ListedModel, ModelList};
pub use prose::json_objects;
pub use question::{Question, Verdict};
pub use reasoning::strip_reasoning;
pub use reply::{CallPart, Chunk, Reply, Usage};
pub use scripted::{Line, Scripted};
pub use shape::Shape;
pub use tool::Tool;
pub use trace::{Attempt, Judgement, Origin, Trace};
pub use wire::{Endpoint, Key, Service, Structure, bare_key, estimate_tokens};
