//! Move text: `h8i9…`, with or without spaces, commas and move numbers.

use super::{Record, RecordError, excerpt};
use crate::{Point, Size, parse_moves};

/// Lines on top that hold no moves are a title. The board is the smallest that fits.
pub fn read(text: &str) -> Result<Record, RecordError> {
    let mut lines = text.lines();
    let first = lines.find_map(moves_in);
    let mut moves: Vec<Point> = Vec::new();
    for word in first.into_iter().chain(lines).flat_map(words) {
        let word = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let points = parse_moves(word).map_err(|error| {
            let before = word
                .find(&error.0)
                .and_then(|at| parse_moves(&word[..at]).ok())
                .map_or(0, |points| points.len());
            RecordError::NotAPoint(moves.len() + before + 1, excerpt(&error.0))
        });
        moves.extend(points?);
    }
    let size = Size::all()
        .find(|size| moves.iter().all(|&point| size.contains(point)))
        .unwrap_or(Size::LARGEST);
    if moves.is_empty() { Err(RecordError::NoGame) } else { Ok(Record::new(None, size, moves)) }
}

/// The part of a line where the moves begin, if they begin in it.
fn moves_in(line: &str) -> Option<&str> {
    // Only the first move's number may cling to it: `15x15` is none.
    let starts_with_move = |text: &str| {
        let first = words(text).next().map(|word| word.strip_prefix('1').unwrap_or(word));
        matches!(first.map(str::as_bytes), Some([b'a'..=b'z', b'0'..=b'9', ..]))
    };
    let has_several = |text: &str| {
        words(text).filter_map(|word| parse_moves(word).ok()).flatten().nth(1).is_some()
    };
    let labelled = line.split_once(':').map(|(_, rest)| rest).filter(|rest| has_several(rest));
    match labelled {
        _ if starts_with_move(line) => Some(line),
        Some(rest) => Some(rest),
        // Moves among other words are refused with those words, and never skipped.
        None => has_several(line).then_some(line),
    }
}

/// Without the numbers that stand alone.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",.;:)(-|\"、。".contains(c))
        .filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit()))
}
