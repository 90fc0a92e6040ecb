//! Tells a model about the game. Stones are listed, because models misread grids three times as
//! often (arXiv 2407.07796).

use madang_engine::Threats;
use madang_llm::Message;
use madang_omok::{Game, Point, Rule, Stone};

use super::{Remark, Standing, Table, Voice};
use crate::Language;

const REMARKS_RECALLED: usize = 8;

pub fn list(points: impl IntoIterator<Item = Point>) -> String {
    let names: Vec<_> = points.into_iter().map(|point| point.to_string()).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

pub const fn rule(game: &Game) -> &'static str {
    match game.rule() {
        Rule::Freestyle => "Five or more in a row wins.",
        Rule::Standard => "Exactly five in a row wins.",
        Rule::Korean => {
            "Exactly five in a row wins. Neither player may make two open threes at once."
        }
        Rule::Renju => {
            "Five in a row wins. Black may not make two open threes, two fours, or six in a row."
        }
    }
}

pub fn instructions(table: &Table, own: Stone, language: Language) -> Message {
    let size = table.game().size();
    let rule = rule(table.game());
    Message::system(format!(
        "You are a cheerful old hand at omok (gomoku), and you play to win. You are {own}. {rule}\n\
         The board has {columns} by {rows} lines. Columns are a to {last}, from the left. Rows are 1 \
         to {rows}, from the bottom. The centre is {centre}.\n\
         Act through the functions; the referee checks each call, and alone declares a winner. On \
         your turn, call play_move once. Answer questions in a sentence or two.\n\
         Speak {language}, unless the user writes in another language.",
        columns = size.columns(),
        rows = size.rows(),
        last = char::from(b'a' + size.columns() - 1),
        centre = size.centre(),
        language = language.english_name(),
    ))
}

/// The latest words between the user and this player.
pub fn history(remarks: &[Remark], own: Stone) -> Vec<Message> {
    let spoken = remarks.iter().rev().filter(|remark| !remark.text.is_empty());
    let turns = spoken.filter_map(|remark| match remark.voice {
        Voice::User => Some(Message::user(&remark.text)),
        Voice::Player(stone) if stone == own => Some(Message::assistant(&remark.text)),
        _ => None,
    });
    let mut turns: Vec<_> = turns.take(REMARKS_RECALLED).collect();
    turns.reverse();
    turns
}

pub fn stones(game: &Game) -> String {
    let of = |stone: Stone| list(stones_of(game, stone));
    let last = game.moves().last().map(|point| format!("\nThe last move was {point}."));
    format!(
        "Black stones: {}\nWhite stones: {}{}",
        of(Stone::Black),
        of(Stone::White),
        last.unwrap_or_default()
    )
}

pub fn standing(table: &Table) -> String {
    match table.standing() {
        Standing::ToMove(stone) => format!("Nobody has won. It is {stone}'s turn."),
        Standing::Won(stone) => format!("The game is over: {stone} has won."),
        Standing::Resigned(stone) => format!("The game is over: {stone} resigned."),
        Standing::Draw => "The game is over: it is a draw.".into(),
    }
}

pub fn threats(game: &Game) -> String {
    let facts = Stone::BOTH.into_iter().filter_map(|stone| match Threats::of(game, stone) {
        Threats { fives, .. } if !fives.is_empty() => {
            Some(format!("{stone} can win at {}", list(fives)))
        }
        Threats { open_fours, .. } if !open_fours.is_empty() => {
            Some(format!("{stone} can make an unstoppable four at {}", list(open_fours)))
        }
        _ => None,
    });
    let facts: Vec<_> = facts.collect();
    format!("Threats: {}.", if facts.is_empty() { "none".into() } else { facts.join("; ") })
}

/// In the order of play.
pub fn stones_of(game: &Game, stone: Stone) -> impl DoubleEndedIterator<Item = Point> {
    let setup = game.setup().filter(|&(_, colour)| colour == stone).map(|(point, _)| point);
    let played = game.moves().iter().copied().skip(usize::from(game.mover(0) != stone)).step_by(2);
    setup.chain(played).collect::<Vec<_>>().into_iter()
}
