//! What the user wants, as a small model is asked it. The model names an anchor and a direction,
//! and code does the counting.

use std::ops::RangeInclusive;

use madang_llm::{Message, Request, Shape, json_objects};
use madang_omok::{Game, Point, Rule, Stone};
use serde::Deserialize;

use super::{
    Table, briefing, cues,
    facts::{self, Topic},
    intent,
};
use crate::Language;

const ANSWER_CHARACTERS: usize = 300;
/// Sizes that we lack can be named, so that they are refused and not swapped for another.
const SIZES: RangeInclusive<i32> = 3..=30;
const OTHER_TOPIC: &str = "something else";
const QUESTION_HINT: &str = "\n(That is a question. Answer it with a statement.)";
/// In the third person, because a model takes "my" for its own.
const USERS_LAST: &str = "user's last stone";
const USERS_FIRST: &str = "user's first stone";
const BOTS_LAST: &str = "bot's last stone";
const BOTS_FIRST: &str = "bot's first stone";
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

/// Messages in each language, and how they are read. Examples in another language than the
/// message's leak into the answer. The last is copied most, so it is one that code can check.
const EXAMPLES: [([&str; 3], &str); 8] = [
    (
        [
            r#""누가 이기고 있어?" "c3는 괜찮은 자리인가요" "어디 둔 거야""#,
            r#""who is winning" "Is c3 any good?" "what was your move""#,
            r#""どっちが勝ってる？" "c3はいい場所ですか" "どこに置いた？""#,
        ],
        r#"{"kind":"question","answer":ONE SENTENCE, FROM THE FACTS}"#,
    ),
    (
        [
            r#""재밌다" "생각 좀 할게""#,
            r#""well played" "let me think""#,
            r#""強いね" "難しいなあ""#,
        ],
        r#"{"kind":"small talk","answer":ONE SENTENCE}"#,
    ),
    (
        [r#""c3 오른쪽 두 칸""#, r#""two to the right of c3""#, r#""c3の二つ右""#],
        r#"{"kind":"move by a direction","from":"c3","direction":"right","steps":2}"#,
    ),
    (
        [
            r#""네가 둔 돌 위에" "그쪽 돌 위에""#,
            r#""above your stone" "over the one you played""#,
            r#""あなたの石の上" "そっちの石の上""#,
        ],
        r#"{"kind":"move by a direction","from":"bot's last stone","direction":"above","steps":1}"#,
    ),
    (
        [
            r#""내 돌 밑에" "제가 둔 돌 아래""#,
            r#""under my stone" "below the one I played""#,
            r#""私の石の下" "自分が打った石の下""#,
        ],
        r#"{"kind":"move by a direction","from":"user's last stone","direction":"below","steps":1}"#,
    ),
    (
        [
            r#""실수했어, 무를래" "방금 수 취소해도 돼?" "c3는 안 둔 걸로 해 줘""#,
            r#""Oops, undo that" "May I redo my move?" "forget that I played c3""#,
            r#""待った、今のなし" "一手戻してもいい？" "c3は打ち直したい""#,
        ],
        r#"{"kind":"take back one move"}"#,
    ),
    (
        [
            r#""졌네, 새 판 하자" "처음부터 다시 해도 돼?" "판 지워 줘""#,
            r#""I'm lost, let's restart" "Can we have a new game?" "clear the board""#,
            r#""負けそう、最初からやろう" "もう一局いい？" "盤をリセットして""#,
        ],
        r#"{"kind":"start a new game"}"#,
    ),
    (
        [r#""좋아, c3에 둘게""#, r#""Nice one. I take c3""#, r#""よし、c3に打つ""#],
        r#"{"kind":"move to a point","to":"c3"}"#,
    ),
];

/// What the model takes the user to want.
#[derive(Deserialize)]
#[serde(tag = "kind")]
pub enum Reading {
    #[serde(
        rename = "move to a point",
        alias = "move by a direction",
        alias = "move by column and row",
        alias = "unnamed place"
    )]
    Move(Place),
    #[serde(rename = "take back one move")]
    Undo,
    #[serde(rename = "start a new game")]
    NewGame {
        lines: Option<i64>,
        columns: Option<i64>,
        rows: Option<i64>,
        rule: Option<Rule>,
        user_colour: Option<Stone>,
    },
    #[serde(rename = "question", alias = "small talk")]
    Talk {
        #[serde(default)]
        topic: String,
        #[serde(default)]
        answer: String,
    },
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Place {
    Named {
        to: String,
    },
    Beside {
        from: String,
        direction: String,
        steps: i8,
    },
    Counted {
        column_from_left: Option<u8>,
        column_from_right: Option<u8>,
        row_from_bottom: Option<u8>,
        row_from_top: Option<u8>,
    },
}

impl Reading {
    pub fn of(reply: &str) -> Option<Self> {
        json_objects(reply, |json| Self::deserialize(json).ok()).pop().map(|(_, reading)| reading)
    }
}

impl Place {
    /// The point, or else the words that lead to none.
    pub fn point(&self, game: &Game, own: Stone) -> Result<Point, String> {
        match self {
            Self::Named { to } => intent::bare_point(to).ok_or_else(|| to.clone()),
            Self::Beside { from, direction, steps } => {
                let stone = anchors(game, own).find(|(name, _)| name == from);
                let anchor = stone.map(|(_, point)| point).or_else(|| intent::bare_point(from));
                let way = DIRECTIONS.into_iter().find(|(name, _)| name == direction);
                let reached = anchor.zip(way).and_then(|(anchor, (_, (columns, rows)))| {
                    intent::step(anchor, steps.checked_mul(columns)?, steps.checked_mul(rows)?)
                });
                reached.ok_or_else(|| format!("{direction} of {from}"))
            }
            Self::Counted {
                column_from_left,
                column_from_right,
                row_from_bottom,
                row_from_top,
            } => {
                let index =
                    |from_start: &Option<u8>, from_end: &Option<u8>, lines: u8| match from_start {
                        Some(count) => count.checked_sub(1),
                        None => lines.checked_sub((*from_end)?),
                    };
                let column = index(column_from_left, column_from_right, game.size().columns());
                let indices = column.zip(index(row_from_bottom, row_from_top, game.size().rows()));
                let point = indices.and_then(|(column, row)| Point::new(column, row));
                point.ok_or_else(|| "that column and row".into())
            }
        }
    }
}

/// The stones that people point at without naming them.
fn anchors(game: &Game, own: Stone) -> impl Iterator<Item = (&'static str, Point)> {
    let of = |stone: Stone| briefing::stones_of(game, stone);
    let stones = [
        (USERS_LAST, of(own.opponent()).next_back()),
        (BOTS_LAST, of(own).next_back()),
        (USERS_FIRST, of(own.opponent()).next()),
        (BOTS_FIRST, of(own).next()),
    ];
    stones.into_iter().filter_map(|(name, point)| Some((name, point?)))
}

/// Asks what the user's unanswered words want.
pub fn request(table: &Table, own: Stone, language: Language) -> Request {
    let message = table.talk.unanswered.join("\n");
    let language = Language::of_text(&message).unwrap_or(language);
    let examples = EXAMPLES.map(|(messages, read)| format!("{} {read}", language.pick(messages)));
    let mut facts = facts::of(table, own, language);
    facts.extend(anchors(table.game(), own).map(|(name, point)| format!("The {name} is {point}.")));
    // The message stands alone, because a small model takes points from whatever is beside it.
    let instructions = format!(
        "You are a bot that plays omok (five in a row) against the user. Say in JSON what the \
         user's message asks for. If it asks for a move, a take-back or a new game, choose that. \
         Examples:\n{}\n\nThe facts:\n{}\nAny answer is in {}.",
        examples.join("\n"),
        facts.join("\n"),
        language.english_name(),
    );
    let earlier = table.talk.remarks.len().saturating_sub(table.talk.unanswered.len());
    let history = briefing::history(&table.talk.remarks[..earlier], own);
    let recent = history.into_iter().rev().take(2).rev();
    let messages = [Message::system(instructions)].into_iter().chain(recent);
    let hint = if cues::inquires(&message) { QUESTION_HINT } else { "" };
    let mut request = Request::new(messages.chain([Message::user(format!("{message}{hint}"))]));
    request.shape = Some(shape(table, own, &message));
    request
}

fn kind(name: &str, rest: impl IntoIterator<Item = (&'static str, Shape)>) -> Shape {
    Shape::fields([("kind", Shape::choice([name]))].into_iter().chain(rest))
}

fn shape(table: &Table, own: Stone, message: &str) -> Shape {
    let answer = || [("answer", Shape::Text(ANSWER_CHARACTERS))];
    let mut shapes = vec![kind("small talk", answer()), kind("take back one move", [])];
    let topics = Topic::offered(message, table, own);
    shapes.push(if topics.is_empty() {
        kind("question", answer())
    } else {
        let topics = Shape::choice(topics.into_iter().map(Topic::name));
        let other = [("topic", Shape::choice([OTHER_TOPIC]))].into_iter().chain(answer());
        Shape::Either(vec![kind("question", [("topic", topics)]), kind("question", other)])
    });
    shapes.extend(move_shapes(table.game(), own, message));
    shapes.extend(new_game_shapes(message));
    Shape::Either(shapes)
}

/// A small model fills in whatever it is offered, so it is offered only what the message mentions.
fn new_game_shapes(message: &str) -> impl Iterator<Item = Shape> {
    let mut choices = size_choices(message);
    let rules = Shape::choice(["freestyle", "standard", "korean", "renju"]);
    let terms = [
        cues::mentions_rule(message).then_some(("rule", rules)),
        cues::mentions_colour(message).then(|| ("user_colour", Shape::choice(Stone::BOTH))),
    ];
    // Either may be left out.
    for term in terms.into_iter().flatten() {
        let with_it =
            choices.clone().into_iter().map(|chosen| [chosen, vec![term.clone()]].concat());
        choices.extend(with_it);
    }
    choices.into_iter().map(|chosen| kind("start a new game", chosen))
}

/// The ways to give a new board's size, each as its fields.
fn size_choices(message: &str) -> Vec<Vec<(&'static str, Shape)>> {
    let exactly = |lines: i32| Shape::Integer(lines..=lines);
    let mut numbers = cues::numbers(message);
    numbers.retain(|lines| SIZES.contains(lines));
    // Left to choose, a small model makes a square of a rectangle.
    if let [first, second] = numbers[..]
        && first != second
        && let Some([width, height]) = cues::sides(message, [first, second])
    {
        return vec![vec![("columns", exactly(width)), ("rows", exactly(height))]];
    }
    let mut sizes: Vec<Shape> = numbers.iter().copied().map(exactly).collect();
    if sizes.is_empty() && cues::mentions_size(message) {
        sizes.push(Shape::Integer(SIZES));
    }
    let mut choices = vec![Vec::new()];
    if !sizes.is_empty() {
        let side = Shape::Either(sizes);
        choices.push(vec![("lines", side.clone())]);
        if numbers.iter().min() != numbers.iter().max() {
            choices.push(vec![("columns", side.clone()), ("rows", side)]);
        }
    }
    choices
}

/// The moves that the message can mean, going by the points and directions that stand in it.
fn move_shapes(game: &Game, own: Stone, message: &str) -> Vec<Shape> {
    let size = game.size();
    let mut named = intent::named_points(message);
    if let Some(column) = cues::named_column(message).filter(|_| named.is_empty()) {
        named.extend(size.points().filter(|point| point.column() == column));
    }
    let mut shapes = Vec::new();
    if named.is_empty() && cues::counts_lines(message) {
        let (columns, rows) = intent::direction(message).unwrap_or_default();
        let column = if columns > 0 { "column_from_right" } else { "column_from_left" };
        let row = if rows > 0 { "row_from_top" } else { "row_from_bottom" };
        let up_to = |lines: u8| Shape::Integer(1..=lines.into());
        let fields = [(column, up_to(size.columns())), (row, up_to(size.rows()))];
        shapes.push(kind("move by column and row", fields));
    }
    named.extend(intent::names_centre(message).then(|| size.centre()));
    let has_direction = intent::has_direction(message);
    let names_empty_point = named.iter().any(|&point| game.board().is_vacant(point));
    // Where it may choose any point, a small model takes every remark for a move.
    if cues::describes_place(message) && !names_empty_point {
        let anywhere = Shape::choice(size.points());
        shapes.push(kind("unnamed place", [("to", anywhere)]));
    }
    if names_empty_point || !named.is_empty() && !has_direction {
        shapes.push(kind("move to a point", [("to", Shape::choice(&named))]));
    }
    let from: Vec<String> = if named.is_empty() {
        let is_meant =
            |name: &&str| cues::mentions_first(message) || [USERS_LAST, BOTS_LAST].contains(name);
        anchors(game, own).map(|(name, _)| name).filter(is_meant).map(Into::into).collect()
    } else {
        named.iter().map(Point::to_string).collect()
    };
    if has_direction && !from.is_empty() {
        let stated = intent::direction(message);
        let ways = DIRECTIONS.into_iter().filter(|&(_, way)| stated.is_none_or(|it| it == way));
        let steps = intent::distance(message).map(i32::from).map_or(1..=7, |it| it..=it);
        let fields = [
            ("from", Shape::Choice(from)),
            ("direction", Shape::choice(ways.map(|(name, _)| name))),
            ("steps", Shape::Integer(steps)),
        ];
        shapes.push(kind("move by a direction", fields));
    }
    shapes
}
