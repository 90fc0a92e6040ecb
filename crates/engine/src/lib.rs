//! An omok engine: alpha-beta search over line patterns, guided by a small network.
//!
//! It has no clock. A search ends at its [`Limit`], or when a callback says so.
//!
//! ```
//! use madang_engine::{Engine, Limit};
//! use madang_omok::{Game, Rule, Size, parse_moves};
//!
//! let moves = parse_moves("h8 g8 i8 a1 j8 a3 k8")?;
//! let game = Game::from_moves(Rule::Freestyle, Size::STANDARD, &moves)?;
//! let analysis = Engine::new(1 << 20).analyse(&game, Limit::Nodes(1_000), 1, &mut || false);
//! assert_eq!(analysis.best(), Some("l8".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assess;
mod budget;
mod cell;
mod danger;
mod engine;
mod forcing;
mod job;
mod level;
mod lines;
mod moves;
mod network;
mod opening;
mod position;
mod rival;
mod score;
mod search;
mod shape;
mod solver;
mod table;
mod threat;
mod threats;
mod training;

pub use assess::{Assess, Evaluation, Line};
pub use danger::Danger;
pub use engine::{Analysis, Candidate, Engine, Limit};
pub use job::Job;
pub use level::Level;
pub use network::{BadWeights, supply_weights};
pub use rival::Rival;
pub use score::Score;
pub use solver::{Attack, Proof, Solution, Solver, Step, Trial, WinningMoves};
pub use threats::Threats;
pub use training::{Lesson, Loss, Trainer};
