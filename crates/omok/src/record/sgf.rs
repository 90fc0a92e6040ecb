//! SGF. The main line of the first game is all that comes before the first closing bracket, so no
//! tree is built, and no nesting is too deep.

use super::{Record, RecordError, excerpt, rule_named, size};
use crate::{Point, Rule, Size, Stone};

/// Nothing, if the text is not in this format.
pub fn read(text: &str) -> Option<Result<Record, RecordError>> {
    let (start, _) =
        text.match_indices('(').find(|&(at, _)| text[at + 1..].trim_start().starts_with(';'))?;
    Some(properties(&text[start..]).and_then(|properties| record(&properties)))
}

fn properties(mut rest: &str) -> Result<Vec<(&str, &str)>, RecordError> {
    let mut found = Vec::new();
    let mut name = "";
    let is_utf8 = !rest.contains(char::REPLACEMENT_CHARACTER);
    loop {
        let (before, after) = rest.split_at(rest.find(['[', ')']).ok_or(RecordError::CutOff)?);
        let Some(value) = after.strip_prefix('[') else { return Ok(found) };
        // A value with no name before it is one more of the same property.
        name = before
            .rsplit(|c: char| !c.is_ascii_alphabetic())
            .find(|word| !word.is_empty())
            .unwrap_or(name);
        let mut brackets = value.match_indices(']').map(|(at, _)| at);
        let end = brackets.find(|&at| ends_value(&value[..at], &value[at + 1..], is_utf8));
        let (value, tail) = value.split_at(end.ok_or(RecordError::CutOff)?);
        found.push((name, value.trim()));
        rest = &tail[1..];
    }
}

/// Whether the `]` between these two ends a value.
fn ends_value(before: &str, after: &str, is_utf8: bool) -> bool {
    let (words, after) = (before.trim_end_matches('\\'), after.trim_start());
    if is_utf8 || !words.ends_with(|c: char| !c.is_ascii()) {
        return (before.len() - words.len()).is_multiple_of(2);
    }
    // In Shift-JIS and Big5, `\` and `]` are also halves of characters, so what follows decides.
    after.starts_with([';', '(', ')'])
        || after.trim_start_matches(|c: char| c.is_ascii_alphabetic()).starts_with('[')
}

fn record(properties: &[(&str, &str)]) -> Result<Record, RecordError> {
    let first =
        |wanted| properties.iter().find(|&&(name, _)| name == wanted).map(|&(_, value)| value);
    let rule = first("ru").and_then(|rule| match rule {
        "0" => Some(Rule::Freestyle),
        "1" => Some(Rule::Standard),
        "4" => Some(Rule::Renju),
        name => rule_named(name),
    });
    let mut record = Record::new(rule, first("sz").map_or(Ok(Size::STANDARD), size)?, Vec::new());
    let mut next = None;
    for &(name, value) in properties {
        let (number, stone) =
            (record.moves.len() + 1, Stone::BOTH[usize::from(name.ends_with('w'))]);
        let point = match *value.as_bytes() {
            [x, y] => record.size.point_at(x.wrapping_sub(b'a'), y.wrapping_sub(b'a')),
            _ => None,
        };
        match name {
            "ab" | "aw" if number == 1 => {
                record.setup[stone as usize].push(point.ok_or(RecordError::Setup)?);
            }
            "ab" | "aw" | "ae" => return Err(RecordError::Setup),
            "b" | "w" if next.replace(stone.opponent()).is_some_and(|next| next != stone) => {
                return Err(RecordError::OutOfTurn(number));
            }
            "b" | "w" => record
                .moves
                .push(point.ok_or_else(|| RecordError::NotAPoint(number, excerpt(value)))?),
            _ => {}
        }
    }
    let mover = properties
        .iter()
        .map(|&(name, _)| name)
        .find(|&name| name == "b" || name == "w")
        .or(first("pl"));
    let is_white =
        mover.map_or(record.setup[0].len() > record.setup[1].len(), |colour| colour == "w");
    record.first = Stone::BOTH[usize::from(is_white)];
    Ok(record)
}

pub fn write(record: &Record) -> String {
    let letter = |stone| ["B", "W"][stone as usize];
    let value = |&point: &Point| {
        record
            .size
            .xy(point)
            .map(|(x, y)| format!("[{}{}]", char::from(b'a' + x), char::from(b'a' + y)))
    };
    let setup = Stone::BOTH.into_iter().zip(&record.setup).filter(|(_, points)| !points.is_empty());
    let setup = setup.map(|(stone, points)| {
        format!("A{}{}", letter(stone), points.iter().filter_map(value).collect::<String>())
    });
    let player = record.has_setup().then(|| format!("PL[{}]", letter(record.first)));
    let movers = [record.first, record.first.opponent()].into_iter().cycle();
    let moves = record
        .moves
        .iter()
        .filter_map(value)
        .zip(movers)
        .map(|(value, stone)| format!(";{}{value}", letter(stone)));
    let body: String = record
        .rule
        .map(|rule| format!("RU[{rule:?}]"))
        .into_iter()
        .chain(setup)
        .chain(player)
        .chain(moves)
        .collect();
    format!("(;FF[4]GM[4]SZ[{}]{body})", record.size.lines())
}
