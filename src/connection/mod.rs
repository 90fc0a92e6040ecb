//! Models to talk to: this site's proxy, a service with the user's key, a local server, or one
//! that runs in this browser.

mod accounts;
mod address;
mod context_length;
mod downloads;
mod forms;
mod hub;
mod model;
mod notices;
mod openrouter;
mod picker;
mod presets;
mod retirement;
mod sign_in;
mod site;
mod terms;
mod transport;
mod verify;
mod words;

pub use forms::{ConnectionForms, ConnectionList, Offer};
pub use hub::{Connections, Readiness};
pub use model::Model;
pub use notices::{ConnectionNotices, InviteField};
pub use picker::{Loading, ModelButton, ModelPicker, Test};
pub use site::api;
pub use terms::Allowance;
