use serde::{Deserialize, Serialize};

/// Why some rules cannot be used. It displays as the wording that their author is told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Fault {
    /// The module is over [`crate::Rules::MAX_BYTES`].
    #[error("The module is too long.")]
    TooLarge,
    /// A call, or the examination as a whole, ran past its limit.
    #[error("The module ran for too long. Look for a loop that never ends.")]
    TooSlow,
    /// It ran past its memory.
    #[error("The module ran out of memory.")]
    Memory,
    /// It ran past its stack.
    #[error("The module recursed too deeply.")]
    Stack,
    /// It could not be parsed, or threw this.
    #[error("The module threw: {0}")]
    Threw(String),
    /// It returned something of the wrong shape.
    #[error("The module returned something wrong: {0}")]
    Nonsense(String),
    /// This function changed its arguments.
    #[error("{0}() changed its arguments. Copy the state first.")]
    Mutates(String),
    /// The same moves gave different states.
    #[error("The same moves gave different states. Keep all that changes in the state.")]
    Unsteady,
    /// A random game did not end within this many moves.
    #[error(
        "A random game had not ended after {0} moves. Add a rule that ends it, such as a draw."
    )]
    Endless(usize),
    /// This move of a stored game is not legal under these rules.
    #[error("{0} is not a legal move.")]
    UnknownMove(String),
    /// The worker could not be loaded, or died.
    #[error("The sandbox stopped.")]
    Crashed,
}
