//! What the user chooses for an episode.

use madang_robot::Layout;
use serde::{Deserialize, Serialize};

use super::Rules;

/// Who gives the commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Driver {
    /// A language model.
    #[default]
    Model,
    /// A few lines of code, with the same three distances at the same pace.
    Reactive,
    /// The user.
    Keyboard,
}

/// The terms of an episode.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// The kind of world.
    pub layout: Layout,
    /// Which world, if the kind is random.
    pub seed: u64,
    /// Who drives.
    pub driver: Driver,
    /// Whether the guard acts, and replies that break a rule are sent back.
    pub is_guarded: bool,
    /// What the model is told, and held to.
    pub rules: Rules,
    /// How many requests an episode may cost.
    pub budget: usize,
    /// An answer that takes more seconds than this is dropped.
    pub patience: u64,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            layout: Layout::default(),
            seed: 1,
            driver: Driver::default(),
            is_guarded: true,
            rules: Rules::default(),
            budget: 120,
            patience: 10,
        }
    }
}
