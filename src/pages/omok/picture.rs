//! Turns a table into what the board draws.

use std::collections::HashMap;

use madang_omok::{Outcome, Stone};
use madang_rooms::omok::{Seat, Table};

use super::session::Cues;
use crate::ui::board::{Picture, Spot};

pub fn of(table: &Table, cues: Cues, shows_numbers: bool) -> Picture {
    let game = table.game();
    let in_hand = (table.mover() == Some(Seat::Person)).then(|| game.turn());
    let stones = game.moves().iter().zip(Stone::BOTH.into_iter().cycle()).zip(1..).map(
        |((&point, stone), number)| {
            let is_last = number == game.moves().len();
            (
                point,
                Spot::Stone {
                    stone,
                    number: shows_numbers.then_some(number),
                    is_last,
                    origin: table.origin(number - 1),
                },
            )
        },
    );
    let mut spots: HashMap<_, _> = stones.collect();
    if let Some(stone) = in_hand {
        spots.extend(game.forbidden_points().map(|(point, _)| (point, Spot::Barred)));
        spots.extend(cues.hint.map(|point| (point, Spot::Hint)));
        spots.extend(cues.aimed.map(|point| (point, Spot::Aimed(stone))));
    }
    let line = match game.outcome() {
        Some(Outcome::Win { line, .. }) => line.first().copied().zip(line.last().copied()),
        _ => None,
    };
    Picture { spots, line, in_hand }
}

#[cfg(test)]
mod tests {
    use madang_omok::{Rule, parse_moves};
    use madang_rooms::{Id, omok::Setup};

    use super::*;

    fn picture(moves: &str) -> Picture {
        let setup = Setup { rule: Rule::Korean, seats: [Seat::Person; 2], ..Setup::default() };
        let mut table = Table::new(Id::new(0, 0), setup);
        for point in parse_moves(moves).unwrap() {
            table.play(point).unwrap();
        }
        of(&table, Cues::default(), true)
    }

    #[test]
    fn it_marks_the_last_move_and_the_movers_fouls() {
        let spots = picture("a1g8a3h8a5i9a7i10a9").spots;
        let at = |name: &str| spots[&name.parse().unwrap()];
        assert_eq!(
            at("a9"),
            Spot::Stone { stone: Stone::Black, number: Some(9), is_last: true, origin: None }
        );
        assert_eq!(at("i8"), Spot::Barred);
    }

    #[test]
    fn a_win_has_a_line_and_nothing_in_hand() {
        let Picture { line, in_hand, .. } = picture("h8a1i8a2j8a3k8a4l8");
        assert_eq!((line, in_hand), (Some(("h8".parse().unwrap(), "l8".parse().unwrap())), None));
    }
}
