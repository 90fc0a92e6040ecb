//! From a tree of moves to SGF.

use super::letter;
use crate::{GameResult, GameTree, NodeId, Point, Rule, Size, Stone, record::stones_of};

enum Step {
    /// A position, and who moved to it.
    Node(NodeId, Stone),
    Bracket(char),
}

pub fn write(tree: &GameTree, rule: Option<Rule>) -> String {
    let size = tree.start().size();
    let mut body = header(tree, rule);
    let mut waiting = vec![Step::Node(NodeId::ROOT, tree.start().turn().opponent())];
    while let Some(step) = waiting.pop() {
        let (id, mover) = match step {
            Step::Node(id, mover) => (id, mover),
            Step::Bracket(bracket) => {
                body.push(bracket);
                continue;
            }
        };
        if let Some(played) = tree.last_move(id) {
            body.push(';');
            let place = played.point().map(|point| coordinates(size, point));
            body += &property(letter(mover), [place.unwrap_or_default()]);
        }
        let node = tree.node(id);
        body.extend(node.properties.iter().map(|(name, values)| property(name, values)));
        body += &text("C", &node.comment);
        let next = |id: NodeId| Step::Node(id, mover.opponent());
        match *tree.children(id) {
            [only] => waiting.push(next(only)),
            ref several => waiting.extend(
                several
                    .iter()
                    .rev()
                    .flat_map(|&id| [Step::Bracket(')'), next(id), Step::Bracket('(')]),
            ),
        }
    }
    // Without this, readers take the text for Latin-1.
    let encoding = if body.is_ascii() { "" } else { "CA[UTF-8]" };
    let size = size.to_string().replace('x', ":");
    format!("(;FF[4]GM[4]{encoding}SZ[{size}]{body})")
}

fn header(tree: &GameTree, rule: Option<Rule>) -> String {
    let start = tree.start();
    let mut header = text("RU", &rule.map(|rule| format!("{rule:?}")).unwrap_or_default());
    header += &text("PB", &tree.players[0]);
    header += &text("PW", &tree.players[1]);
    header += &text("RE", &tree.result.map(result).unwrap_or_default());
    for stone in Stone::BOTH {
        let points = stones_of(start, stone).into_iter().map(|it| coordinates(start.size(), it));
        header += &property(&format!("A{}", letter(stone)), points);
    }
    if start.setup().next().is_some() || start.turn() == Stone::White {
        header += &text("PL", letter(start.turn()));
    }
    header
}

fn result(result: GameResult) -> String {
    let how = match result {
        GameResult::Resignation(_) => "R",
        GameResult::Time(_) => "T",
        GameResult::Forfeit(_) => "F",
        GameResult::Win(_) | GameResult::Draw => "",
    };
    result.winner().map_or("0".into(), |winner| format!("{}+{how}", letter(winner)))
}

fn coordinates(size: Size, point: Point) -> String {
    let place = size.xy(point).into_iter().flat_map(<[u8; 2]>::from);
    place.map(|at| char::from(b'a' + at)).collect()
}

/// Nothing for an empty text.
fn text(name: &str, value: &str) -> String {
    property(name, (!value.is_empty()).then_some(value))
}

/// Nothing without a value.
fn property(name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let escaped = |value: &str| format!("[{}]", value.replace('\\', "\\\\").replace(']', "\\]"));
    let values: String = values.into_iter().map(|value| escaped(value.as_ref())).collect();
    if values.is_empty() { values } else { format!("{name}{values}") }
}
