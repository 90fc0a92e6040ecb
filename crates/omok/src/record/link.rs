//! Madang's own links: `#/study?rule=renju&size=15&moves=h8i9`.

use std::collections::HashMap;

use super::{Caveat, Draft, Drafts, RecordError, excerpt, size, stones_of, text};
use crate::{Board, Game, GameResult, GameTree, Move, Point, Rule, Size, Stone, parse_moves};

const ROUTE: &str = "#/study?";

/// Every link in a text. Nothing, if it has none.
pub fn read(text: &str) -> Option<Drafts> {
    let text = text.to_ascii_lowercase();
    let queries = text
        .split(ROUTE)
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| c.is_whitespace() || "<>\"]".contains(c)).next());
    Some(queries.filter_map(read_query).collect::<Drafts>()).filter(|drafts| !drafts.is_empty())
}

pub fn read_query(query: &str) -> Option<Result<Draft, RecordError>> {
    let query = query.replace("&amp;", "&");
    let mut fields: HashMap<String, String> = HashMap::new();
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        fields.entry(name.to_lowercase()).or_insert_with(|| value.to_lowercase());
    }
    let field = |name: &str| fields.get(name).map(String::as_str);
    Some(draft(field("moves")?, field))
}

fn draft<'a>(written: &str, field: impl Fn(&str) -> Option<&'a str>) -> Result<Draft, RecordError> {
    let size = field("size").map_or(Ok(Size::STANDARD), size)?;
    let colour =
        |name: &str| Stone::BOTH.into_iter().find(|it| field(name) == Some(&it.to_string()));
    let mut moves = Vec::new();
    let damage = text::words(written).find_map(|word| {
        let before = moves.len();
        text::push_moves(word, &mut moves).err()?;
        let read: usize = moves[before..].iter().map(|it| it.to_string().len()).sum();
        Some(RecordError::NotAPoint(
            moves.len() + 1,
            damaged_move(word.get(read..).unwrap_or(word)),
        ))
    });
    let mut draft = Draft::new(size, moves);
    let mut board = Board::new(size);
    for stone in Stone::BOTH {
        let points = parse_moves(field(&stone.to_string()).unwrap_or_default());
        for point in points.map_err(|_| RecordError::Setup)? {
            if !board.is_vacant(point) {
                return Err(RecordError::Setup);
            }
            board.set(point, Some(stone));
        }
    }
    let turn = colour("turn").unwrap_or(Stone::Black);
    draft.tree.start = Game::from_board(Rule::Freestyle, board, turn);
    if damage.is_none() {
        let resignation = colour("resigned").map(|it| GameResult::Resignation(it.opponent()));
        let time = colour("timeout").map(|it| GameResult::Time(it.opponent()));
        draft.tree.result = resignation.or(time).or(field("draw").map(|_| GameResult::Draw));
    }
    draft.tree.set_opening_note(field("opening").map(Into::into));
    draft.rule = Some(field("rule").unwrap_or(Rule::Freestyle.name()).into());
    draft.caveats.extend(damage.map(Caveat::Stopped));
    draft.is_lenient = true;
    Ok(draft)
}

/// All that stands where a move should, up to the end of its number.
fn damaged_move(rest: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let after = rest.trim_start_matches(|c| !is_digit(c)).trim_start_matches(is_digit);
    excerpt(&rest[..rest.len() - after.len()])
}

/// The moves come last, so that a link that is cut off keeps its rule and size.
pub fn write(tree: &GameTree) -> String {
    let start = tree.start();
    let mut fields = vec![format!("rule={}&size={}", start.rule().name(), start.size())];
    for stone in Stone::BOTH {
        let points: String = stones_of(start, stone).iter().map(Point::to_string).collect();
        fields.extend((!points.is_empty()).then(|| format!("{stone}={points}")));
    }
    fields.extend((start.turn() == Stone::White).then(|| "turn=white".into()));
    if let Some(note) = tree.opening_note() {
        fields.push(
            form_urlencoded::Serializer::new(String::new()).append_pair("opening", note).finish(),
        );
    }
    fields.extend(match tree.result {
        Some(GameResult::Resignation(winner)) => Some(format!("resigned={}", winner.opponent())),
        Some(GameResult::Time(winner)) => Some(format!("timeout={}", winner.opponent())),
        Some(GameResult::Draw) => Some("draw=yes".into()),
        _ => None,
    });
    let moves: String = tree.main_line().map(|played: Move| played.to_string()).collect();
    fields.push(format!("moves={moves}"));
    fields.join("&")
}
