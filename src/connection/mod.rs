//! Models to talk to: this site's proxy, a service with the user's key, a local server, or one
//! that runs in this browser.

mod accounts;
mod downloads;
mod forms;
mod hub;
mod model;
mod picker;
mod presets;
mod site;
mod transport;
mod words;

pub use forms::{ConnectionForms, Offer};
pub use hub::{Connections, Readiness};
pub use model::Model;
pub use picker::{Loading, ModelButton, ModelPicker, Test};
pub use site::{InviteField, SiteNotices, api};
