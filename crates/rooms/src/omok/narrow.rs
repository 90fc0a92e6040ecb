//! The model's own move as a small model is asked for it: one point from a list.

use madang_llm::{Message, Request, Shape};
use madang_omok::{Point, Stone};

use super::{Seat, Strength, Table, briefing};
use crate::Language;

const REMARK_CHARACTERS: usize = 90;

/// Asks for the model's move. Its fields are the arguments of `play_move`.
pub fn next_move(table: &Table, own: Stone, language: Language) -> Request {
    let game = table.game();
    let instructions = format!(
        "You are a cheerful old hand at omok (gomoku), and you play {own}. {}\n\
         Answer in JSON: point is your move, and say is a few words to your opponent, in {}.",
        briefing::rule(game),
        language.english_name(),
    );
    let mut lines = Vec::new();
    let points: Vec<Point> = if table.setup().seat(own) == Seat::Model(Strength::Assisted) {
        lines.extend(game.moves().last().map(|point| format!("Your opponent played {point}.")));
        lines.push(briefing::threats(game));
        lines.push(format!("Choose from: {}.", briefing::list(table.effort.shortlist.clone())));
        table.effort.shortlist.clone()
    } else {
        lines.extend([briefing::stones(game), "Choose an empty point.".into()]);
        game.size().points().filter(|&point| game.check(point).is_ok()).collect()
    };
    let mut request =
        Request::new([Message::system(instructions), Message::user(lines.join("\n"))]);
    let fields = [("point", Shape::choice(points)), ("say", Shape::Text(REMARK_CHARACTERS))];
    request.shape = Some(Shape::fields(fields));
    request
}
