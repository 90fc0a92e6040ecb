use crate::{ParsePointError, Point};

/// Reads move text such as `h8i9j10` or `H8, I9, J10`.
///
/// ```
/// let moves = madang_omok::parse_moves("h8 I9,j10")?;
/// assert_eq!(moves.len(), 3);
/// # Ok::<(), madang_omok::ParsePointError>(())
/// ```
pub fn parse_moves(text: &str) -> Result<Vec<Point>, ParsePointError> {
    let mut moves = Vec::new();
    for mut word in text.split(|c: char| c.is_whitespace() || c == ',') {
        while !word.is_empty() {
            let next_letter = word.char_indices().skip(1).find(|(_, c)| !c.is_ascii_digit());
            let (point, rest) = word.split_at(next_letter.map_or(word.len(), |(at, _)| at));
            moves.push(point.parse()?);
            word = rest;
        }
    }
    Ok(moves)
}

/// The moves with a space between them, as [`parse_moves`] reads them.
pub fn write_moves(moves: &[Point]) -> String {
    moves.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}
