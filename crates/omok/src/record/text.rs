//! Move text: `h8i9…`, with or without spaces, commas and move numbers.

use super::{Caveat, Draft, Drafts, RecordError, excerpt};
use crate::{Move, Point, Size, parse_moves};

const PASS: &str = "pass";

/// Lines on top that hold no moves are a title. The board is the smallest square that fits, unless
/// one of them names a board that is not square.
pub fn read(text: &str) -> Drafts {
    let text = text.to_ascii_lowercase();
    let title = text.lines().take_while(|line| moves_in(line).is_none());
    let stated = title.filter_map(|line| line.parse::<Size>().ok()).find(|it| !it.is_square());
    let mut lines = text.lines();
    let first = lines.find_map(moves_in);
    let mut games: Vec<Vec<&str>> = Vec::new();
    for line in first.into_iter().chain(lines) {
        match games.last_mut() {
            Some(game) if !begins_alike(game[0], line) => game.push(line),
            _ => games.push(vec![line]),
        }
    }
    games.iter().map(|lines| game(lines, stated)).collect()
}

/// No game has the same stone twice, so a line of moves that starts with it is another game.
fn begins_alike(first_line: &str, line: &str) -> bool {
    let begin = |line: &str| -> Vec<Move> {
        let mut moves = Vec::new();
        _ = words(line).take(2).try_for_each(|word| push_moves(word, &mut moves));
        moves
    };
    let later = begin(line);
    later.len() > 1 && later.first() == begin(first_line).first()
}

fn game(lines: &[&str], stated: Option<Size>) -> Result<Draft, RecordError> {
    let moves = moves(lines.iter().copied().flat_map(words))?;
    if moves.is_empty() {
        return Err(RecordError::NoGame);
    }
    let points: Vec<Point> = moves.iter().filter_map(|it| it.point()).collect();
    if let Some(size) = stated.filter(|&size| fits(size, &points)) {
        return Ok(Draft::new(size, moves));
    }
    let size = smallest_board(&points);
    Ok(Draft { caveats: vec![Caveat::SizeGuessed(size)], ..Draft::new(size, moves) })
}

fn fits(size: Size, points: &[Point]) -> bool {
    points.iter().all(|&point| size.contains(point))
}

fn smallest_board(points: &[Point]) -> Size {
    Size::all().find(|&size| fits(size, points)).unwrap_or(Size::LARGEST)
}

/// No reader could guess a board that is not square, so that one is named.
pub fn write(size: Size, moves: impl Iterator<Item = Move>) -> String {
    let moves = moves.map(|it| it.to_string()).collect::<Vec<_>>().join(" ");
    if size.is_square() { moves } else { format!("{size}\n{moves}") }
}

/// Whether these moves are read back on this board.
pub fn keeps_size(size: Size, points: &[Point]) -> bool {
    !size.is_square() || size == smallest_board(points)
}

/// The moves in some words in lower case.
pub fn moves<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Vec<Move>, RecordError> {
    let mut moves = Vec::new();
    words.into_iter().try_for_each(|word| push_moves(word, &mut moves))?;
    Ok(moves)
}

/// Adds a word's moves, as far as they can be read.
pub fn push_moves(word: &str, moves: &mut Vec<Move>) -> Result<(), RecordError> {
    let mut rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    while !rest.is_empty() {
        let (played, length) = if rest.starts_with(PASS) {
            (Ok(Move::Pass), PASS.len())
        } else {
            let next_letter = rest.char_indices().skip(1).find(|(_, c)| !c.is_ascii_digit());
            let length = next_letter.map_or(rest.len(), |(at, _)| at);
            (rest[..length].parse().map(Move::Place), length)
        };
        let damaged = |_| RecordError::NotAPoint(moves.len() + 1, excerpt(&rest[..length]));
        moves.push(played.map_err(damaged)?);
        rest = &rest[length..];
    }
    Ok(())
}

/// The part of a line where the moves begin, if they begin in it.
fn moves_in(line: &str) -> Option<&str> {
    // Only the first move's number may cling to it: `15x15` is none.
    let starts_with_move = |text: &str| {
        let first = words(text).next().map(|word| word.strip_prefix('1').unwrap_or(word));
        first == Some(PASS)
            || matches!(first.map(str::as_bytes), Some([b'a'..=b'z', b'0'..=b'9', ..]))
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
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",.;:)(-|\"、。".contains(c))
        .filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit()))
}
