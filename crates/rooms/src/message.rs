//! What a user may send, in any room.

/// The longest message that a user can send, in characters.
pub const MAX_MESSAGE_CHARS: usize = 20_000;

/// Why a message is not sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MessageError {
    /// It holds only spaces.
    #[error("the message is empty")]
    Empty,
    /// It is over [`MAX_MESSAGE_CHARS`].
    #[error("the message is too long")]
    TooLong,
}

impl MessageError {
    /// The message, trimmed, if it can be sent.
    pub(crate) fn check(text: &str) -> Result<&str, Self> {
        match text.trim().chars().count() {
            0 => Err(Self::Empty),
            1..=MAX_MESSAGE_CHARS => Ok(text.trim()),
            _ => Err(Self::TooLong),
        }
    }
}
