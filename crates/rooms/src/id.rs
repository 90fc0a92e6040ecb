use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// The last millisecond that twelve hex digits hold, in the year 10889.
const END_OF_TIME: u64 = (1 << 48) - 1;

/// Names a record and dates it. Ids sort by time, as values and as text, and two tabs never
/// make the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Id {
    millis: u64,
    salt: u32,
}

/// The text is not an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not an id")]
pub struct ParseIdError;

impl Id {
    /// An id from the milliseconds since the Unix epoch and a random number.
    pub fn new(millis: u64, salt: u32) -> Self {
        Self { millis: millis.min(END_OF_TIME), salt }
    }

    /// When it was made, in milliseconds since the Unix epoch.
    pub const fn millis(self) -> u64 {
        self.millis
    }

    /// This id, moved past another if the clock has stood still or gone back.
    #[must_use]
    pub fn after(self, earlier: Option<Self>) -> Self {
        Self::new(self.millis.max(earlier.map_or(0, |id| id.millis + 1)), self.salt)
    }

    /// The very next id.
    pub(crate) fn successor(self) -> Self {
        let (salt, carries) = self.salt.overflowing_add(1);
        Self::new(self.millis + u64::from(carries), salt)
    }

    /// The id just before, unless this is the first of all.
    pub(crate) fn predecessor(self) -> Option<Self> {
        let (salt, borrows) = self.salt.overflowing_sub(1);
        Some(Self::new(self.millis.checked_sub(borrows.into())?, salt))
    }

    pub(crate) fn seed(self) -> u64 {
        self.millis ^ u64::from(self.salt) << 32
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:012x}-{:08x}", self.millis, self.salt)
    }
}

impl FromStr for Id {
    type Err = ParseIdError;

    fn from_str(text: &str) -> Result<Self, ParseIdError> {
        let (millis, salt) = text.split_once('-').ok_or(ParseIdError)?;
        let parts = u64::from_str_radix(millis, 16).ok().zip(u32::from_str_radix(salt, 16).ok());
        parts.map(|(millis, salt)| Self::new(millis, salt)).ok_or(ParseIdError)
    }
}

impl TryFrom<String> for Id {
    type Error = ParseIdError;

    fn try_from(text: String) -> Result<Self, ParseIdError> {
        text.parse()
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn text_keeps_the_value_and_the_order(a: (u32, u32), b: (u64, u32)) {
            let (a, b) = (Id::new(a.0.into(), a.1), Id::new(b.0 >> 20, b.1));
            prop_assert_eq!(a.to_string().parse(), Ok(a));
            prop_assert_eq!(a.to_string().cmp(&b.to_string()), a.cmp(&b));
            prop_assert!(a.after(Some(b)) > b);
        }
    }
}
