//! Playing at an omok table.
#![cfg(test)]

use madang_engine::Level;
use madang_omok::{Illegal, Point, Stone, parse_moves};
use madang_rooms::{
    Id, Language, Stale,
    omok::{Refusal, Seat, Setup, Standing, Table},
};
use proptest::prelude::*;

const ENGINE: Seat = Seat::Engine(Level::Easy);

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn advance(table: &mut Table, point: Point) -> Result<(), Refusal> {
    match table.need(Language::English) {
        Some((ticket, _)) => table.receive(ticket, &[point], Id::new(2, 2)),
        None => table.play(point),
    }
}

fn table(seats: [Seat; 2], moves: &str) -> Table {
    let mut table = Table::new(Id::new(1, 1), Setup { seats, ..Setup::default() });
    for point in parse_moves(moves).unwrap() {
        advance(&mut table, point).unwrap();
    }
    table
}

#[test]
fn undo_during_the_engines_turn_leaves_no_ghost_stone() {
    let mut table = table([Seat::Person, ENGINE], "h8");
    let (ticket, _) = table.need(Language::English).unwrap();
    table.undo();
    assert_eq!(table.receive(ticket, &[point("i9")], Id::new(2, 2)), Err(Stale.into()));
    assert_eq!(table.game().moves(), []);

    // The same number of moves again does not revive the ticket.
    table.play(point("a1")).unwrap();
    assert_eq!(table.receive(ticket, &[point("i9")], Id::new(2, 2)), Err(Stale.into()));
}

#[test]
fn an_answer_for_the_last_game_never_lands() {
    let (ticket, _) = table([Seat::Person, ENGINE], "h8").need(Language::English).unwrap();
    let mut next = Table::new(Id::new(2, 1), Setup::default());
    next.play(point("h8")).unwrap();
    assert_eq!(next.receive(ticket, &[point("i9")], Id::new(2, 2)), Err(Stale.into()));
}

#[test]
fn a_refused_move_says_why() {
    let mut table = table([Seat::Person, ENGINE], "h8 i9");
    assert_eq!(table.play(point("i9")), Err(Illegal::Occupied(point("i9")).into()));
    table.play(point("a1")).unwrap();
    assert_eq!(table.play(point("a2")), Err(Refusal::OutOfTurn));
    table.resign();
    assert_eq!(table.play(point("a2")), Err(Illegal::GameOver.into()));
}

#[test]
fn undo_and_redo_step_between_a_persons_turns() {
    let mut table = table([ENGINE, Seat::Person], "h8 i9 g7 f6 a1");
    table.undo();
    table.undo();
    assert_eq!(table.game().moves(), [point("h8")]);
    assert!(!table.can_undo());
    table.redo();
    assert_eq!(table.game().moves().len(), 3);
    table.play(point("o15")).unwrap();
    assert!(!table.can_redo());
}

#[test]
fn two_people_undo_one_move_at_a_time() {
    let mut table = table([Seat::Person; 2], "h8a1i8a2j8a3k8a4l8");
    assert_eq!(table.standing(), Standing::Won(Stone::Black));
    table.undo();
    assert_eq!((table.standing(), table.game().moves().len()), (Standing::ToMove(Stone::Black), 8));
}

#[test]
fn the_person_resigns_even_on_the_engines_turn() {
    let mut table = table([Seat::Person, ENGINE], "h8");
    let (ticket, _) = table.need(Language::English).unwrap();
    table.resign();
    assert_eq!(table.standing(), Standing::Resigned(Stone::Black));
    assert_eq!(table.receive(ticket, &[point("i9")], Id::new(2, 2)), Err(Stale.into()));
    table.undo();
    assert_eq!(table.standing(), Standing::ToMove(Stone::White));
}

proptest! {
    #[test]
    fn any_table_can_be_saved_and_any_undo_redone(actions in prop::collection::vec(0..16_u8, 0..40), pairing in 0..3_usize) {
        let pairings = [[Seat::Person; 2], [Seat::Person, ENGINE], [ENGINE, Seat::Person]];
        let mut table = table(pairings[pairing], "");
        for action in actions {
            match action {
                0 => table.undo(),
                1 => table.redo(),
                _ => _ = advance(&mut table, Point::new(action % 3, action / 3).unwrap()),
            }
        }
        let saved: Table = serde_json::from_str(&serde_json::to_string(&table).unwrap()).unwrap();
        prop_assert_eq!(&saved, &table);
        if table.can_undo() {
            table.undo();
            prop_assert_eq!(table.mover(), Some(Seat::Person));
            table.redo();
            prop_assert_eq!(table.game(), saved.game());
        }
    }
}
