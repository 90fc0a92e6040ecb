//! A turn as a small model is asked it: what the user wants, or else one move from a list.
//! The model names a direction, and code does the counting.

use madang_llm::{Message, Request, Shape, json_objects};
use madang_omok::{Game, Point, Rule, Stone};
use serde::Deserialize;

use super::{Seat, Strength, Table, briefing, intent};
use crate::{Language, text::asks_to_undo};

const REMARK_CHARACTERS: usize = 90;
const ANSWER_CHARACTERS: usize = 300;
const OPPONENTS_STONE: &str = "your last stone";
const USERS_STONE: &str = "my last stone";
/// Each with its columns to the right, and rows up.
const DIRECTIONS: [(&str, (i8, i8)); 8] = [
    ("left", (-1, 0)),
    ("right", (1, 0)),
    ("above", (0, 1)),
    ("below", (0, -1)),
    ("upper left", (-1, 1)),
    ("upper right", (1, 1)),
    ("lower left", (-1, -1)),
    ("lower right", (1, -1)),
];

const READING: &str = r#"You play omok (five in a row) against the user. Say what kind of message the user has sent, in JSON. Examples:
"Is that any good?" "누가 이기고 있어?" "여기 괜찮으려나" "ここはどう？" {"kind":"question","answer":YOUR ANSWER IN ONE SENTENCE, FROM THE FACTS BELOW}
"well played" "you got me there" "재밌다" "잘하네" "強いね" "難しいなあ" {"kind":"small talk","answer":YOUR REPLY IN ONE SENTENCE}
"I take c3" "c3에 둘게" "c3に打つ" {"kind":"move to a point","to":"c3"}
"two to the right of c3" "c3 오른쪽 두 칸" "c3の二つ右" {"kind":"move by a direction","from":"c3","direction":"right","steps":2}
"above your stone" "네 돌 위에" "君の石の上" {"kind":"move by a direction","from":"your last stone","direction":"above","steps":1}
"under my stone" "내 돌 밑에" "私の石の下" {"kind":"move by a direction","from":"my last stone","direction":"below","steps":1}
"undo that" "oops, wrong spot" "실수했어" "방금 수 무를래" "물러 줄래?" "취소" "待った" "一手戻して" "今のなし" {"kind":"take back"}
"new game" "새 판 하자" "처음부터 다시" "最初からやろう" "もう一回最初から" "もう一局" {"kind":"start again"}
"a new board of 19 lines" {"kind":"start again","lines":19}
Directions: left 왼쪽 左, right 오른쪽 右, above 위 上, below 아래 밑 下.
Only if they describe a place for their stone in some other way, the kind is "unnamed place"."#;

/// What the model takes the user to want.
#[derive(Deserialize)]
#[serde(tag = "kind")]
pub enum Reading {
    #[serde(rename = "move to a point", alias = "move by a direction", alias = "unnamed place")]
    Move(Place),
    #[serde(rename = "take back")]
    Undo,
    #[serde(rename = "start again")]
    NewGame { lines: Option<i64>, rule: Option<Rule>, user_colour: Option<Stone> },
    #[serde(rename = "question", alias = "small talk")]
    Talk { answer: String },
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Place {
    Named { to: String },
    Beside { from: String, direction: String, steps: i8 },
}

impl Reading {
    pub fn of(reply: &str) -> Option<Self> {
        json_objects(reply, |json| Self::deserialize(json).ok()).pop().map(|(_, reading)| reading)
    }
}

impl Place {
    /// The point, or else the words that lead to none.
    pub fn point(&self, table: &Table, own: Stone) -> Result<Point, String> {
        match self {
            Self::Named { to } => intent::bare_point(to).ok_or_else(|| to.clone()),
            Self::Beside { from, direction, steps } => {
                let anchor = match from.as_str() {
                    OPPONENTS_STONE => briefing::last_stone(table.game(), own),
                    USERS_STONE => briefing::last_stone(table.game(), own.opponent()),
                    name => intent::bare_point(name),
                };
                let way = DIRECTIONS.into_iter().find(|(name, _)| name == direction);
                let reached = anchor.zip(way).and_then(|(anchor, (_, (columns, rows)))| {
                    intent::step(anchor, steps.checked_mul(columns)?, steps.checked_mul(rows)?)
                });
                reached.ok_or_else(|| format!("{direction} of {from}"))
            }
        }
    }
}

/// Asks what the user's unanswered words want.
pub fn reading(table: &Table, own: Stone, language: Language) -> Request {
    let message = table.talk.unanswered.join("\n");
    let language = Language::of_text(&message).unwrap_or(language);
    // The message stands alone, because a small model takes points from whatever is beside it.
    let instructions = [
        READING.into(),
        format!("\nThe facts: You are {own}. {}", briefing::rule(table.game())),
        briefing::stones(table.game()),
        briefing::outlook(table, own),
        format!("Any answer is in {}.", language.english_name()),
    ];
    let earlier = table.talk.remarks.len().saturating_sub(table.talk.unanswered.len());
    let history = briefing::history(&table.talk.remarks[..earlier], own);
    let recent = history.into_iter().rev().take(2).rev();
    let hint = if intent::only_asks(&message) && !asks_to_undo(&message) {
        "\n(That is a question. Answer it with a statement.)"
    } else {
        ""
    };
    let messages = [Message::system(instructions.join("\n"))].into_iter().chain(recent);
    let mut request = Request::new(messages.chain([Message::user(format!("{message}{hint}"))]));
    request.shape = Some(reading_shape(table.game(), &message));
    request
}

fn kind(name: &str, rest: impl IntoIterator<Item = (&'static str, Shape)>) -> Shape {
    Shape::fields([("kind", Shape::choice([name]))].into_iter().chain(rest))
}

fn reading_shape(game: &Game, message: &str) -> Shape {
    let mut shapes = vec![
        kind("question", [("answer", Shape::Text(ANSWER_CHARACTERS))]),
        kind("small talk", [("answer", Shape::Text(ANSWER_CHARACTERS))]),
        kind("take back", []),
    ];
    shapes.extend(move_shapes(game, message));
    let terms = [
        // Sizes that we lack can be named, so that they are refused and not swapped for another.
        ("lines", Shape::Integer(3..=30)),
        ("rule", Shape::choice(["freestyle", "standard", "korean", "renju"])),
        ("user_colour", Shape::choice(Stone::BOTH)),
    ];
    // Any of the terms may be left out.
    let mut choices = vec![Vec::new()];
    for term in terms {
        let with_it =
            choices.clone().into_iter().map(|chosen| [chosen, vec![term.clone()]].concat());
        choices.extend(with_it);
    }
    shapes.extend(choices.into_iter().map(|chosen| kind("start again", chosen)));
    Shape::Either(shapes)
}

/// The moves that the message can mean, going by the points and directions that stand in it.
fn move_shapes(game: &Game, message: &str) -> Vec<Shape> {
    let size = game.size();
    let mut named = intent::named_points(message);
    named.extend(intent::names_centre(message).then(|| size.centre()));
    let mut shapes = Vec::new();
    let has_direction = intent::has_direction(message);
    let names_empty_point = named.iter().any(|&point| game.board().is_vacant(point));
    // Where it may choose any point, a small model takes every remark for a move.
    if intent::describes_place(message) && !names_empty_point {
        let anywhere = Shape::choice(size.points());
        shapes.push(kind("unnamed place", [("to", anywhere)]));
    }
    if names_empty_point || !named.is_empty() && !has_direction {
        shapes.push(kind("move to a point", [("to", Shape::choice(&named))]));
    }
    if has_direction {
        let from = match named[..] {
            [] if intent::says_yours(message) => Shape::choice([OPPONENTS_STONE]),
            [] => Shape::choice([OPPONENTS_STONE, USERS_STONE]),
            _ => Shape::choice(&named),
        };
        let steps = Shape::Integer(1..=if intent::has_distance(message) { 7 } else { 1 });
        let stated = intent::direction(message);
        let ways = DIRECTIONS.into_iter().filter(|&(_, way)| stated.is_none_or(|it| it == way));
        let direction = Shape::choice(ways.map(|(name, _)| name));
        let fields = [("from", from), ("direction", direction), ("steps", steps)];
        shapes.push(kind("move by a direction", fields));
    }
    shapes
}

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
