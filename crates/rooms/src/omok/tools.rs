//! What a model can do at the table. The doc comments here are the descriptions that it reads.

use madang_llm::{Tool, ToolCall};
use madang_omok::{Rule, Stone};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Fault;

/// Play your own move.
#[derive(Deserialize, JsonSchema)]
pub struct PlayMove {
    /// An empty point, such as "h8".
    #[schemars(regex(pattern = r"^[a-t][1-9][0-9]?$"))]
    pub point: String,
    /// Why you play it, in one short sentence to your opponent.
    #[serde(default)]
    pub say: String,
}

/// Play the move that the user has just named in words. Never choose it for them.
#[derive(Deserialize, JsonSchema)]
pub struct PlayUserMove {
    /// The point that the user means, such as "h8".
    #[serde(alias = "point")]
    pub at: String,
}

/// Start a new game, when the user asks for one.
#[derive(Deserialize, JsonSchema)]
pub struct StartBoard {
    /// Lines across, from 15 to 20.
    pub width: i64,
    /// Lines down, from 15 to 20. The same as the width, unless the user names both.
    pub height: i64,
    /// Only if the user names a rule.
    #[schemars(extend("enum" = ["freestyle", "standard", "korean", "renju"]), with = "String", default)]
    pub rule: Option<Rule>,
    /// Only if the user names their colour.
    #[schemars(extend("enum" = ["black", "white"]), with = "String", default)]
    pub user_colour: Option<Stone>,
}

pub enum Call {
    PlayMove(PlayMove),
    PlayUserMove(PlayUserMove),
    StartBoard(StartBoard),
    Undo,
    WhoseTurn,
    ReadBoard,
    CheckWin,
    ShowBoard,
}

/// `play_move` is first, because a connection without real tool calls gets only the first.
pub fn all() -> Vec<Tool> {
    vec![
        Tool::of::<PlayMove>("play_move"),
        Tool::of::<PlayUserMove>("play_user_move"),
        Tool::of::<StartBoard>("start_board"),
        Tool::plain("undo", "Take back the user's last move and your reply, when the user asks."),
        Tool::plain("whose_turn", "Find out who is to move."),
        Tool::plain("read_board", "List the stones on the board."),
        Tool::plain("check_win", "Find out whether anyone has won."),
        Tool::plain("show_board", "Show the user a picture of the board."),
    ]
}

/// Whether a text is nothing but the name of one.
pub fn is_name(text: &str) -> bool {
    all().iter().any(|tool| text.trim_matches(|c: char| !c.is_alphabetic()) == tool.name)
}

impl TryFrom<&ToolCall> for Call {
    type Error = Fault;

    fn try_from(call: &ToolCall) -> Result<Self, Fault> {
        let json = &call.arguments;
        let read = match call.name.as_str() {
            "play_move" => serde_json::from_str(json).map(Self::PlayMove),
            "play_user_move" => serde_json::from_str(json).map(Self::PlayUserMove),
            "start_board" => serde_json::from_str(&json.to_lowercase()).map(Self::StartBoard),
            "undo" => Ok(Self::Undo),
            "whose_turn" => Ok(Self::WhoseTurn),
            "read_board" => Ok(Self::ReadBoard),
            "check_win" => Ok(Self::CheckWin),
            "show_board" => Ok(Self::ShowBoard),
            name => return Err(Fault::UnknownTool(name.into())),
        };
        read.map_err(|error| Fault::Arguments(error.to_string()))
    }
}
