use crate::Id;

/// Says which state of which room a question was asked in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub(crate) room: Id,
    pub(crate) version: u64,
}

/// The room has moved on since the question was asked, so the answer is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the answer came too late")]
pub struct Stale;
