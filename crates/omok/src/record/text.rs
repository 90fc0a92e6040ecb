//! Move text: `h8i9…`, with or without spaces, commas and move numbers.

use super::{Record, RecordError, excerpt};
use crate::{Point, Size, parse_moves};

/// Lines on top that do not start with a move are a title. The board is the smallest that fits.
pub fn read(text: &str) -> Result<Record, RecordError> {
    let words = |line: &str| -> Vec<String> {
        let words = line.split(|c: char| c.is_whitespace() || ",.;:)(-、。".contains(c));
        words
            .map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()))
            .filter(|word| !word.is_empty())
            .map(Into::into)
            .collect()
    };
    let starts_with_move =
        |word: &String| matches!(word.as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..]);
    let mut moves: Vec<Point> = Vec::new();
    for word in text
        .lines()
        .map(words)
        .skip_while(|words| !words.first().is_some_and(starts_with_move))
        .flatten()
    {
        let points = parse_moves(&word).map_err(|error| {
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
