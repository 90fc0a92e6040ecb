//! What a model can get wrong at the table.

use madang_omok::{Illegal, Point, Stone};

/// Why a call or a reply is sent back. Each displays as what the model is told.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The rules refuse the move.
    #[error("That move is illegal: {0}.")]
    Illegal(#[from] Illegal),
    /// The move is for the side that is not to move.
    #[error("That move is out of turn: it is {0}'s turn.")]
    OutOfTurn(Stone),
    /// The text names no point.
    #[error("{0:?} is not a point on the board. Write a column letter and a row number.")]
    NotAPoint(String),
    /// The user has said nothing that is still to be answered.
    #[error("The user did not ask for that. If they want it, they can say so or use the board.")]
    NotAsked,
    /// The user has named another point.
    #[error("The user named {0}. Play that point for them, or none.")]
    OtherPoint(Point),
    /// The user has made no move.
    #[error("There is nothing to undo.")]
    NothingToUndo,
    /// Width and height differ. No call is refused for this, since a board need not be square.
    #[error("Boards are square, so {0} by {1} is not possible.")]
    NotSquare(i64, i64),
    /// The board would be too small or too large.
    #[error("Boards have 15 to 20 lines, not {0}.")]
    BoardSize(i64),
    /// The move passes over a five.
    #[error("Think again: {0} wins at once.")]
    MissedWin(Point),
    /// The move lets the opponent make five.
    #[error("Think again: your opponent wins next move unless you block at {0}.")]
    MissedBlock(Point),
    /// The words declare a win that has not happened.
    #[error("Nobody has won, so do not say so.")]
    FalseWin,
    /// It is the model's turn, and the reply holds no move.
    #[error("It is your turn. Call play_move with one empty point.")]
    NoMove,
    /// The user is waiting for an answer, and the reply is empty.
    #[error("Answer the user in a sentence.")]
    Silence,
    /// The words hold JSON, or a function's name.
    #[error("Answer the user in plain words, with no JSON and no function's name.")]
    NotSpeech,
    /// No tool has this name.
    #[error("There is no function called {0:?}.")]
    UnknownTool(String),
    /// The arguments do not fit the tool's schema.
    #[error("The arguments are wrong: {0}.")]
    Arguments(String),
}
