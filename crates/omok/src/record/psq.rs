//! Piskvork's format: a header, then `x,y,milliseconds` from 1 at the top left, then other notes.

use super::{Record, RecordError, excerpt, rule_named, size};
use crate::{Point, Rule, Size};

const HEADER: &str = "piskvorky";

/// Nothing, if the text is not in this format.
pub fn read(text: &str) -> Option<Result<Record, RecordError>> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let header = lines.find_map(|line| line.trim_start_matches('"').strip_prefix(HEADER))?;
    Some(size(header.split([',', ';', '"']).next().unwrap_or_default()).and_then(|size| {
        let mut moves = Vec::new();
        let mut rule = None;
        for line in lines {
            let fields: Vec<_> =
                line.split([',', ';', '\t', ' ', '"']).filter(|field| !field.is_empty()).collect();
            let is_number = |field: &str| field.parse::<i64>().is_ok();
            match fields[..] {
                [x, y, ..] if is_number(x) && is_number(y) || fields.len() == 3 && is_number(x) => {
                    let from_one = |field: &str| field.parse::<u8>().ok()?.checked_sub(1);
                    let point = from_one(x).zip(from_one(y)).and_then(|(x, y)| size.point_at(x, y));
                    moves.push(
                        point.ok_or_else(|| {
                            RecordError::NotAPoint(moves.len() + 1, excerpt(line))
                        })?,
                    );
                }
                [number, name] if is_number(number) => rule = rule_named(name),
                _ => {}
            }
        }
        Ok(Record::new(rule, size, moves))
    }))
}

pub fn write(rule: Option<Rule>, size: Size, moves: &[Point]) -> String {
    let header = format!("Piskvorky {0}x{0}, 11:11, 0", size.lines());
    let moves = moves
        .iter()
        .filter_map(|&point| size.xy(point))
        .map(|(x, y)| format!("{},{},0", x + 1, y + 1));
    let notes = ["-1".into()].into_iter().chain(rule.map(|rule| format!("1,{rule:?}")));
    [header].into_iter().chain(moves).chain(notes).collect::<Vec<_>>().join("\n")
}
