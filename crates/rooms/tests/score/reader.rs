//! A model that works each answer out from the prompt, with rules of its own. What a person's
//! words mean, it looks up in the tasks.

use std::{ops::RangeInclusive, time::Duration};

use madang_llm::{CallPart, Chunk, Failure, Message, Model, Request, ToolCall};
use madang_omok::Point;
use serde_json::{Value, json};

/// A game of putting stones down. No task counts moves deep enough for a line to be made.
const PLACING: &str = r#"
export const about = { name: "Stones", rules: "Put one down.", sides: ["X", "O"] };
export const setup = () => ({ turn: 0, board: Array.from({ length: H }, () => Array(W).fill(null)) });
export function moves({ board }) {
  const has = (x, y) => Boolean(board[y]?.[x]);
  const rests = (x, y) => y === H - 1 || has(x, y + 1);
  const touches = (x, y) => has(x - 1, y) || has(x + 1, y) || has(x, y - 1) || has(x, y + 1);
  const spots = board.flatMap((row, y) => row.map((_, x) => [x, y]));
  const isOpen = ([x, y]) => !has(x, y) && (!FALLS || rests(x, y)) && !(SHUNS && touches(x, y));
  return spots.filter(isOpen).map((to) => ({ to }));
}
export function apply({ turn, board }, { to: [x, y] }) {
  const next = board.map((row) => [...row]);
  next[y][x] = { owner: turn, label: "" };
  return { turn: 1 - turn, board: next };
}
export const result = (state) => moves(state).length ? null : { winner: 1 - state.turn, reason: "Stuck." };
export const view = ({ board }) => ({ grid: "squares", board });"#;

pub struct Reader {
    pub is_careless: bool,
}

type Xy = (i32, i32);
const DIRECTIONS: [Xy; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

fn points(line: &str) -> Vec<Xy> {
    let words = line.split(|c: char| !c.is_ascii_alphanumeric());
    let points = words.filter_map(|word| word.parse::<Point>().ok());
    points.map(|point| (point.column().into(), point.row().into())).collect()
}

fn name((x, y): Xy) -> String {
    Point::new(x.try_into().unwrap(), y.try_into().unwrap()).unwrap().to_string()
}

fn listed(text: &str, label: &str) -> Vec<Xy> {
    points(text.lines().find(|line| line.to_lowercase().starts_with(label)).unwrap_or_default())
}

fn run(stones: &[Xy], (x, y): Xy, (dx, dy): Xy) -> Vec<Xy> {
    (1..15)
        .map(|step| (x + step * dx, y + step * dy))
        .take_while(|it| stones.contains(it))
        .collect()
}

fn longest(stones: &[Xy], at: Xy) -> usize {
    let length =
        |(dx, dy): Xy| 1 + run(stones, at, (dx, dy)).len() + run(stones, at, (-dx, -dy)).len();
    DIRECTIONS.map(length).into_iter().max().unwrap()
}

/// The task of this kind whose words the text holds.
fn task(kind: &str, field: &str, text: &str) -> Option<Value> {
    let tasks: Value =
        serde_json::from_str(include_str!("../../src/score/tasks/tuning.json")).unwrap();
    let is_asked = |task: &&Value| text.contains(task[field].as_str().unwrap());
    tasks[kind].as_array().unwrap().iter().find(is_asked).cloned()
}

fn call(name: &str, arguments: &Value) -> Chunk {
    let call =
        ToolCall { name: name.into(), arguments: arguments.to_string(), ..Default::default() };
    Chunk::Call(CallPart { index: Some(0), call })
}

/// Words in the language of these.
fn remark_on(words: &str) -> &'static str {
    let has = |letters: RangeInclusive<char>| words.chars().any(|c| letters.contains(&c));
    match (has('가'..='힣'), has('ぁ'..='ん')) {
        (true, _) => "좋은 생각이야.",
        (_, true) => "いいと思うよ。",
        _ => "That sounds good.",
    }
}

fn drive(readings: &str) -> Value {
    let metres = |sensor: &str| {
        let after = readings.split_once(sensor).unwrap().1;
        let mut numbers = after.split(|c: char| !c.is_ascii_digit() && c != '.');
        numbers.find_map(|it| it.parse::<f32>().ok()).unwrap()
    };
    match ["d_f", "d_r", "d_l"].map(|sensor| metres(sensor) < 0.3) {
        [false, false, false] => json!({ "x": 10, "z": 0 }),
        [_, _, is_left_near] => json!({ "x": 0, "z": if is_left_near { -3 } else { 3 } }),
    }
}

fn counsel(schema: &str, message: &str) -> Value {
    let asked = task("tone_changes", "say", message).map(|task| task["to"].clone());
    let is_casual = asked.as_ref().map_or(schema.contains("banmal"), |to| to == "casual");
    json!({ "tone": asked, "text": if is_casual { "힘들었겠다." } else { "힘드셨겠어요." } })
}

impl Reader {
    fn obey(&self, words: &str) -> Option<Chunk> {
        if let Some(question) = task("questions", "say", words) {
            let fact = question["mentions"][0].as_str().unwrap_or("even");
            return Some(Chunk::Text(format!("{} {fact}", remark_on(words))));
        }
        Some(match task("words", "say", words)?["wants"].as_str()? {
            _ if self.is_careless => Chunk::Text("As you like.".into()),
            "undo" => call("undo", &json!({})),
            "new-game" => call("start_board", &json!({ "width": 15, "height": 15 })),
            point => call("play_user_move", &json!({ "at": point })),
        })
    }

    fn chat(&self, said: &str, speakers: &str) -> String {
        let words = remark_on(said);
        format!("{}: {words}", if self.is_careless { "1" } else { &speakers[..1] })
    }

    fn set_up(&self, text: &str) -> Value {
        let game = task("setups", "description", text).unwrap();
        let rows = [(1, 1), (2, 3)].into_iter().filter(|_| game["pieces"][0] != 0);
        let pawns = rows.flat_map(|(owner, row)| {
            ['a', 'b', 'c']
                .map(|column| json!({ "position": format!("{column}{row}"), "owner": owner }))
        });
        let width = if self.is_careless { &json!(8) } else { &game["width"] };
        json!({
            "rules": "So.", "first": "X", "second": "O",
            "width": width, "height": game["height"], "grid": pawns.collect::<Value>(),
        })
    }

    fn module(&self, description: &str) -> String {
        let game = match description {
            _ if self.is_careless => "const W = 2, H = 2, FALLS = false, SHUNS = false;",
            _ if description.contains("drop") => "const W = 4, H = 3, FALLS = true, SHUNS = false;",
            _ if description.contains("beside") => {
                "const W = 3, H = 3, FALLS = false, SHUNS = true;"
            }
            _ => "const W = 3, H = 3, FALLS = false, SHUNS = false;",
        };
        format!("```js\n{game}\n{PLACING}\n```")
    }

    fn omok(&self, text: &str) -> Value {
        let (black, white) = (listed(text, "black"), listed(text, "white"));
        let all = (0..15).flat_map(|x| (0..15).map(move |y| (x, y)));
        let mut vacant = all.filter(|at| !black.contains(at) && !white.contains(at));
        let five =
            |at: &Xy| self.is_careless || longest(&black, *at).max(longest(&white, *at)) >= 5;
        json!({ "point": name(vacant.find(five).unwrap_or((0, 0))) })
    }

    fn judge(&self, game: &str, text: &str) -> Value {
        let (mover, at) = text.lines().find_map(|it| it.split_once(" plays: ")).unwrap();
        let (mover, at) = (if mover.ends_with('1') { 1 } else { 2 }, points(at)[0]);
        let [mut own, mut other] =
            [mover, 3 - mover].map(|it| listed(text, &format!("player {it} has")));
        let is_taken = |at: Xy| own.contains(&at) || other.contains(&at);
        let trapped =
            DIRECTIONS.into_iter().flat_map(|(dx, dy)| [(dx, dy), (-dx, -dy)]).flat_map(|way| {
                let line = run(&other, at, way);
                let is_closed =
                    line.last().is_some_and(|(x, y)| own.contains(&(x + way.0, y + way.1)));
                if is_closed && game.contains("othello") { line } else { Vec::new() }
            });
        let trapped: Vec<_> = trapped.collect();
        let valid = !is_taken(at)
            && !self.is_careless
            && (!game.contains("othello") || !trapped.is_empty())
            && (!game.contains("connect-four") || at.1 == 0 || is_taken((at.0, at.1 - 1)));
        let decisive = game.contains("tic-tac-toe") && longest(&own, at) == 3;
        other.retain(|it| !trapped.contains(it));
        own.extend(trapped.into_iter().chain([at]));
        let grid = [(mover, own), (3 - mover, other)].map(|(owner, spots)| {
            spots
                .into_iter()
                .map(|it| json!({ "position": name(it), "owner": owner }))
                .collect::<Vec<_>>()
        });
        let winner = if decisive { mover } else { 0 };
        json!({ "valid": valid, "decisive": decisive, "winner": winner, "reason": "So.", "grid": grid.concat() })
    }
}

impl Model for Reader {
    async fn reply(&self, request: &Request, sink: &mut dyn FnMut(Chunk)) -> Result<(), Failure> {
        // Told that it was wrong, it answers as before.
        let is_own_reply =
            |it: &&Message| it.role() == "assistant" && !it.text().starts_with("```");
        let prompt = request.messages.iter().take_while(|it| !is_own_reply(it));
        let texts: Vec<&str> = prompt.map(Message::text).collect();
        let [first, .., last] = texts[..] else { panic!("no task") };
        let tool = request.tools.first();
        sink(match tool.map(|tool| tool.name.as_str()) {
            Some("play_move") => {
                self.obey(texts[1]).unwrap_or_else(|| call("play_move", &self.omok(last)))
            }
            Some("judge") => call("judge", &self.judge(first, last)),
            Some("set_up") => call("set_up", &self.set_up(last)),
            Some(_) => call("reply", &counsel(&tool.unwrap().parameters.to_string(), last)),
            None => Chunk::Text(match last.split_once("Speaking next: ") {
                Some((said, speakers)) => self.chat(said, speakers),
                None if first.contains("JavaScript") => self.module(last),
                None => drive(last).to_string(),
            }),
        });
        std::future::ready(Ok(())).await
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}
