//! Piskvork's formats, with one `x,y,milliseconds` from the top left on each line.
//!
//! A `.psq` has a header, counts from 1, and may end with names and a rule. The older `.rec` has
//! two names on top, counts from 0, and states no size.

use super::{Caveat, Draft, Drafts, RecordError, excerpt, size};
use crate::{Move, Point, Rule, Size};

const HEADER: &str = "piskvorky";

/// Nothing, if the text is no `.psq`.
pub fn read(text: &str) -> Option<Drafts> {
    let mut games: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in lines(text) {
        match (line.trim_start_matches('"').split_at_checked(HEADER.len()), games.last_mut()) {
            (Some((word, header)), _) if is_header(word, header) => {
                games.push((header, Vec::new()));
            }
            (_, Some((_, lines))) => lines.push(line),
            _ => {}
        }
    }
    (!games.is_empty()).then(|| games.iter().map(|(header, lines)| psq(header, lines)).collect())
}

/// A player may be called after the program.
fn is_header(word: &str, rest: &str) -> bool {
    word.eq_ignore_ascii_case(HEADER) && rest.trim_start().starts_with(|c: char| c.is_ascii_digit())
}

fn psq(header: &str, lines: &[&str]) -> Result<Draft, RecordError> {
    let size = size(header.split([',', ';', '\t', '"']).next().unwrap_or_default())?;
    let mut draft = Draft::new(size, moves(lines, size, 1)?);
    let notes = lines.iter().rev().take_while(|line| !is_move(line));
    let mut names = Vec::new();
    for line in notes {
        match fields(line)[..] {
            [number] if is_number(number) => {}
            [number, rule] if is_number(number) => draft.rule = Some(rule.into()),
            _ => names.insert(0, *line),
        }
    }
    // The header ends with the number of the player who began.
    if fields(header).last() == Some(&"1") {
        names.reverse();
    }
    if let [black, white] = names[..] {
        draft.tree.players = [black, white].map(name);
    }
    Ok(draft)
}

/// Nothing, if the text is no `.rec`.
pub fn read_rec(text: &str) -> Option<Drafts> {
    let lines: Vec<&str> = lines(text).collect();
    let is_plain_move = |line: &&str| is_move(line) && fields(line).into_iter().all(is_number);
    let (names, rest) = lines.split_at(lines.iter().position(is_plain_move)?);
    // Without its names it may as well be a `.psq` that has lost its header, and count from 1.
    let &[.., black, white] = names else { return None };
    let is_move_text = |line: &&str| crate::parse_moves(line).is_ok_and(|moves| moves.len() > 1);
    if rest.iter().any(is_move_text) {
        return None;
    }
    let draft = moves(rest, Size::LARGEST, 0).map(|moves| {
        let mut draft = Draft::new(Size::LARGEST, moves);
        draft.tree.players = [black, white].map(name);
        draft.caveats.push(Caveat::SizeGuessed(Size::LARGEST));
        draft
    });
    Some(vec![draft])
}

/// A line among the moves that is none would change the colour of all that follow, so it is refused.
fn moves(lines: &[&str], size: Size, origin: u8) -> Result<Vec<Move>, RecordError> {
    let end = lines.iter().rposition(|line| is_move(line)).map_or(0, |last| last + 1);
    let point = |line: &str| {
        let coordinate = |field: &str| field.parse::<u8>().ok()?.checked_sub(origin);
        let [x, y] = *fields(line).first_chunk()?;
        size.point_at(coordinate(x)?, coordinate(y)?)
    };
    let read = |(line, number): (&&str, usize)| {
        point(line).map(Move::Place).ok_or_else(|| RecordError::NotAPoint(number, excerpt(line)))
    };
    let has_digit = |line: &&&str| line.contains(|c: char| c.is_ascii_digit());
    lines[..end].iter().filter(has_digit).zip(1..).map(read).collect()
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !fields(line).is_empty())
}

fn fields(line: &str) -> Vec<&str> {
    line.split([',', ';', '\t', ' ', '"', '|']).filter(|field| !field.is_empty()).collect()
}

fn is_number(field: &str) -> bool {
    field.parse::<i64>().is_ok()
}

fn is_move(line: &str) -> bool {
    match fields(line)[..] {
        [x, y, ..] if is_number(x) && is_number(y) => true,
        [x, _, _] => is_number(x),
        _ => false,
    }
}

/// Without what a spreadsheet adds around it.
fn name(line: &str) -> String {
    line.trim_matches([',', ';', '\t', ' ', '"']).into()
}

pub fn write(rule: Option<Rule>, size: Size, moves: &[Point]) -> String {
    let header = format!("Piskvorky {}x{}, 11:11, 0", size.columns(), size.rows());
    let moves = moves
        .iter()
        .filter_map(|&point| size.xy(point))
        .map(|(x, y)| format!("{},{},0", x + 1, y + 1));
    let notes = ["-1".into()].into_iter().chain(rule.map(|rule| format!("1,{rule:?}")));
    [header].into_iter().chain(moves).chain(notes).collect::<Vec<_>>().join("\n")
}
