//! A file of openings.

use madang_omok::{Game, Illegal, Point, Rule, Size, parse_moves};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("there is no opening in it")]
    Empty,
    #[error("line {0} is neither pairs of offsets like \"4,6, 1,5\" nor moves like \"h8 i9\"")]
    Unreadable(usize),
    #[error("line {0}: {1}")]
    Illegal(usize, Illegal),
}

pub fn read(text: &str, rule: Rule, size: Size) -> Result<Vec<Game>, Error> {
    let mut games = Vec::new();
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let lines = line.split('\r').map(|line| line.replace([',', ';', '|', '"'], " "));
        for line in lines {
            let line = line.trim();
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let Some(moves) = offsets(line, size).or_else(|| parse_moves(line).ok()) else {
                let is_title = games.is_empty()
                    && line.starts_with(char::is_alphabetic)
                    && !line.chars().nth(1).is_some_and(|c| c.is_ascii_digit());
                if is_title {
                    continue;
                }
                return Err(Error::Unreadable(number));
            };
            let game = Game::from_moves(rule, size, &moves).and_then(|game| match game.outcome() {
                Some(_) => Err(Illegal::GameOver),
                None => Ok(game),
            });
            games.push(game.map_err(|illegal| Error::Illegal(number, illegal))?);
        }
    }
    if games.is_empty() { Err(Error::Empty) } else { Ok(games) }
}

fn offsets(line: &str, size: Size) -> Option<Vec<Point>> {
    let numbers: Vec<i8> =
        line.split_whitespace().map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let (pairs @ [_, ..], []) = numbers.as_chunks() else { return None };
    let from_centre = |lines: u8, offset: i8| (lines / 2).checked_add_signed(offset);
    let point = |&[x, y]: &[i8; 2]| {
        size.point_at(from_centre(size.columns(), x)?, from_centre(size.rows(), y)?)
    };
    pairs.iter().map(point).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn freestyle(text: &str) -> Result<Vec<Game>, Error> {
        read(text, Rule::Freestyle, Size::STANDARD)
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let clean = freestyle("h8 i9\na15").unwrap();
        for text in [
            "0,0, 1,-1\n-7,-7",
            "\u{feff}My openings\r\n\r\n0;0;1;-1\r\n-7\t-7\r\n",
            "H8;I9\r,,,\rA15",
        ] {
            assert_eq!(freestyle(text).as_ref(), Ok(&clean), "{text}");
        }
    }

    #[test]
    fn the_line_at_fault_is_named() {
        assert_eq!(freestyle("0,0\n1,1, 2"), Err(Error::Unreadable(2)));
        assert_eq!(freestyle("0,0\n\n8,0"), Err(Error::Unreadable(3)));
        assert!(matches!(freestyle("0,0, 0,0"), Err(Error::Illegal(1, _))));
        assert_eq!(freestyle("h8 j0\nh8"), Err(Error::Unreadable(1)));
        assert_eq!(freestyle("Openings"), Err(Error::Empty));
    }

    proptest! {
        #[test]
        fn whatever_is_read_can_be_played_on(text in "[-0-9, \nh]{0,40}") {
            for game in freestyle(&text).unwrap_or_default() {
                prop_assert!(game.outcome().is_none());
            }
        }
    }
}
