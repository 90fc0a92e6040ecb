//! What must hold for any text and any game.
#![cfg(test)]

use madang_omok::{Board, Game, Outcome, Point, Rule, Size, Stone, parse_moves};
use proptest::{collection::vec, prelude::*, sample::select};

fn point(columns: u8, rows: u8) -> impl Strategy<Value = Point> {
    (0..columns, 0..rows).prop_map(|(column, row)| Point::new(column, row).unwrap())
}

/// Stones crowd one corner, so that rows, fouls and edges all turn up.
fn game() -> impl Strategy<Value = Game> {
    let sizes: Vec<_> = Size::all().collect();
    (select(&Rule::ALL), select(sizes), vec(point(9, 9), 0..90)).prop_map(|(rule, size, tries)| {
        let mut game = Game::new(rule, size);
        for point in tries {
            game.play(point).ok();
        }
        game
    })
}

/// Scans the whole board, unlike the game, which looks only through the last move.
fn has_winning_row(game: &Game, stone: Stone) -> bool {
    let own = |x: i32, y: i32| {
        let point = u8::try_from(x).ok().zip(u8::try_from(y).ok());
        point.and_then(|(x, y)| game.board().get(Point::new(x, y)?)) == Some(stone)
    };
    game.size().points().any(|start| {
        let (x, y) = (i32::from(start.column()), i32::from(start.row()));
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(dx, dy)| {
            let length = (0..20).take_while(|n| own(x + n * dx, y + n * dy)).count();
            !own(x - dx, y - dy)
                && (length == 5 || (length > 5 && game.rule().overline_wins(stone)))
        })
    })
}

proptest! {
    #[test]
    fn move_text_round_trips(moves in vec(point(26, 99), 0..20), gap in select(&["", " ", ", ", "\r\n"])) {
        let text = moves.iter().map(Point::to_string).collect::<Vec<_>>().join(gap);
        prop_assert_eq!(parse_moves(&text.to_uppercase()), Ok(moves));
    }

    #[test]
    fn whatever_parses_as_a_point_is_that_point(text in "[a-zA-Z{é한+]?[0-9+-]{0,4}") {
        if let Ok(point) = text.parse::<Point>() {
            let (letter, row) = text.split_at(1);
            prop_assert_eq!(point.to_string(), letter.to_lowercase() + row.trim_start_matches('0'));
        }
    }

    #[test]
    fn a_game_is_won_exactly_when_a_winning_row_stands(game in game()) {
        for stone in Stone::BOTH {
            let won = matches!(game.outcome(), Some(Outcome::Win { winner, .. }) if *winner == stone);
            prop_assert_eq!(won, has_winning_row(&game, stone));
        }
    }

    #[test]
    fn undo_restores_the_game(game in game(), point in point(9, 9)) {
        let mut after = game.clone();
        if after.play(point).is_ok() {
            prop_assert_eq!(after.undo(), Some(point));
        }
        prop_assert_eq!(after, game);
    }

    #[test]
    fn games_round_trip_through_json(game in game()) {
        let json = serde_json::to_string(&game).unwrap();
        prop_assert_eq!(serde_json::from_str::<Game>(&json).unwrap(), game);
    }

    #[test]
    fn fouls_turn_with_the_board(game in game()) {
        let size = game.size();
        let turn = |point: Point| size.point_at(point.row(), point.column()).unwrap();
        let mut turned = Board::new(size);
        for (point, stone) in game.board().stones() {
            turned.set(turn(point), Some(stone));
        }
        for point in size.points() {
            prop_assert_eq!(
                game.rule().foul(game.board(), point, game.turn()),
                game.rule().foul(&turned, turn(point), game.turn())
            );
        }
    }
}
