//! The rules of omok (gomoku), on boards with 15 to 20 lines on each side.
//!
//! ```
//! use madang_omok::{Game, Illegal, Point, Rule, Size};
//!
//! let mut game = Game::new(Rule::Renju, Size::STANDARD);
//! let point: Point = "h8".parse()?; // well formed
//! game.play(point)?; // legal here
//! assert_eq!(game.play(point), Err(Illegal::Occupied(point)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod contest;
mod foul;
mod game;
mod line;
mod notation;
mod opening;
mod point;
mod record;
mod rule;
mod shape;
mod size;
mod stone;
mod symmetry;
mod tree;

pub use board::Board;
pub use contest::{Action, Breach, Contest, OpeningRule, ParseActionError, Player, Task};
pub use foul::Foul;
pub use game::{Game, Illegal, Outcome};
pub use notation::{parse_moves, write_moves};
pub use opening::Opening;
pub use point::{ParsePointError, Point};
pub use record::{Caveat, Format, Loss, Record, RecordError};
pub use rule::Rule;
pub use shape::Shape;
pub use size::{Size, SizeError};
pub use stone::Stone;
pub use symmetry::Symmetry;
pub use tree::{GameResult, GameTree, Move, NodeId};
