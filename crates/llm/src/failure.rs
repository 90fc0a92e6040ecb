//! Why no reply came. A failure is shown to the user; it is never repaired or papered over.

use serde::{Deserialize, Serialize};

use crate::{Key, wire::Refusal};

/// A request that ended without a whole reply.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{cause}{}{detail}", if detail.is_empty() { "" } else { ": " })]
pub struct Failure {
    /// What kind of thing went wrong.
    pub cause: Cause,
    /// The service's own words, if it had any, without the key.
    pub detail: String,
}

/// The kinds of failure that call for different advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// The user stopped it.
    #[error("stopped")]
    Cancelled,
    /// No connection was made. In a browser, a CORS refusal looks the same.
    #[error("the service cannot be reached")]
    Unreachable,
    /// The key is wrong or lacks permission.
    #[error("the key was refused")]
    BadKey,
    /// The account's credit or quota is used up.
    #[error("the account has no credit")]
    NoCredit,
    /// A Madang proxy's daily limit is reached, until this many seconds after the Unix epoch.
    #[error("the site's daily limit is reached")]
    Rationed(u64),
    /// A Madang proxy wants an invite code.
    #[error("the site needs a valid invite code")]
    Uninvited,
    /// Rate limited or overloaded, for longer than is worth waiting.
    #[error("the service is busy")]
    Busy,
    /// The service has no such model or path.
    #[error("the model was not found")]
    NotFound,
    /// Even the last turn alone is more than the model takes.
    #[error("the message is too long for the model")]
    TooLong,
    /// The service would not take the request, for a reason of its own.
    #[error("the request was refused")]
    Refused,
    /// The service reported a fault of its own.
    #[error("the service failed")]
    Server,
    /// The connection stayed open, but nothing more came.
    #[error("the reply stalled")]
    Stalled,
    /// The connection closed in mid-reply.
    #[error("the reply broke off")]
    Interrupted,
    /// A length limit ended the reply before it was of any use.
    #[error("the reply hit the length limit")]
    Cut,
    /// What came back is not a chat completion.
    #[error("the reply cannot be read")]
    Garbled,
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self { cause, detail: String::new() }
    }
}

/// A case of a [`Cause`] that calls for advice of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subcause {
    /// The account's quota for the day is used up.
    DailyQuota,
    /// The service's content filter withheld the reply.
    Filtered,
    /// The address is right, and the service has no chat model of that name, or has retired it.
    NoSuchModel,
    /// The model is a site's, and only the site's owner can mend this.
    SiteOwners,
}

impl Subcause {
    const ALL: [Self; 4] = [Self::DailyQuota, Self::Filtered, Self::NoSuchModel, Self::SiteOwners];

    /// It stands at the start of [`Failure::detail`], so that stored failures keep their format.
    const fn tag(self) -> &'static str {
        match self {
            Self::DailyQuota => "[daily quota] ",
            Self::Filtered => "[filtered] ",
            Self::NoSuchModel => "[no such model] ",
            Self::SiteOwners => "[site] ",
        }
    }
}

impl Failure {
    /// A failure with these words of the service's.
    pub fn new(cause: Cause, subcause: Option<Subcause>, words: &str) -> Self {
        Self { cause, detail: format!("{}{words}", subcause.map_or("", Subcause::tag)) }
    }

    /// What is known beyond its cause.
    pub fn subcause(&self) -> Option<Subcause> {
        Subcause::ALL.into_iter().find(|subcause| self.detail.starts_with(subcause.tag()))
    }

    /// The service's own words, without the tag of a subcause.
    pub fn words(&self) -> &str {
        &self.detail[self.subcause().map_or(0, |subcause| subcause.tag().len())..]
    }

    /// What a response with an error status means.
    pub fn of_response(status: u16, body: &str) -> Self {
        Refusal::of_response(status, body).into_failure(&Key::default())
    }
}
