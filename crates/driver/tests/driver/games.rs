use std::time::Duration;

use madang_catalog::Shelf;
use madang_driver::Notice;
use madang_games::Side;
use madang_rooms::{
    item::Listed,
    master::{self, Known, Match, Opponent},
    omok::{self, Seat, Setup, Standing, Strength, Table},
    protocol::RoomState,
    robot, score,
};

use crate::world::{Tab, World};

pub type OmokTab = Tab<omok::State>;

const SECOND: Duration = Duration::from_secs(1);

impl OmokTab {
    pub fn start(&self, seats: [Seat; 2]) {
        self.driver.change(|state, context| {
            state.table.start(Setup { seats, ..Setup::default() }, context.fresh_id());
        });
    }

    pub fn play(&self, moves: &str) {
        for point in madang_omok::parse_moves(moves).unwrap() {
            self.driver.change(|state, _| state.pick(point, false));
        }
    }

    pub fn moves(&self) -> String {
        self.driver.room().table.game().moves().iter().map(ToString::to_string).collect()
    }
}

fn listed<R: RoomState, L: Listed>(tab: &Tab<R>) -> Vec<L> {
    let rows = tab.finish(async |library, _| library.list::<L>("", |_| String::new()).await);
    rows.unwrap().into_iter().map(|row| row.listed).collect()
}

#[test]
fn each_tab_reloads_into_the_game_that_it_showed() {
    let world = World::new();
    let mut first: OmokTab = world.open();
    first.start([Seat::Person; 2]);
    first.play("h8");
    world.settle();
    let mut second: OmokTab = world.open();
    assert_eq!(second.moves(), "h8");
    second.start([Seat::Person; 2]);
    second.play("a1b2");
    world.settle();
    first.reload();
    second.reload();
    assert_eq!([first.moves(), second.moves()], ["h8", "a1b2"]);
}

#[test]
fn of_two_moves_at_once_the_first_stands_and_the_other_tab_is_told() {
    let world = World::new();
    let first: OmokTab = world.open();
    first.start([Seat::Person; 2]);
    world.settle();
    let second: OmokTab = world.open();
    first.play("h8");
    second.play("a1");
    world.settle();
    assert_eq!([first.moves(), second.moves()], ["h8", "h8"]);
    assert_eq!([first.driver.notice(), second.driver.notice()], [None, Some(Notice::Overtaken)]);
}

#[test]
fn the_engine_answers_once_and_not_after_an_undo() {
    let world = World::new();
    let first: OmokTab = world.open();
    first.play("h8");
    world.settle();
    let second: OmokTab = world.open();
    world.wait(SECOND);
    assert_eq!([first.moves(), second.moves()], ["h8a1", "h8a1"]);
    first.play("h9");
    first.driver.change(|state, _| state.table.undo());
    world.wait(SECOND);
    assert_eq!([first.moves(), second.moves()], ["h8a1", "h8a1"]);
}

#[test]
fn a_reload_sends_no_request_and_an_undo_cancels_one() {
    let world = World::new();
    let mut tab: OmokTab = world.open();
    tab.start([Seat::Person, Seat::Model(Strength::Unaided)]);
    tab.play("h8");
    tab.page.call().unwrap().end("I pass.");
    assert_eq!(tab.page.call_count(), 2);
    tab.driver.change(|state, _| state.table.undo());
    assert!(tab.page.call().is_none());
    assert_eq!(tab.driver.tokens(), Some(120));
    tab.play("h8");
    tab.reload();
    world.wait(SECOND);
    assert_eq!((tab.moves().as_str(), tab.page.call_count()), ("h8", 0));
}

#[test]
fn undo_after_the_end_leaves_the_finished_game_and_empty_ones_are_not_kept() {
    let world = World::new();
    let tab: OmokTab = world.open();
    for _ in 0..3 {
        tab.start([Seat::Person; 2]);
        world.settle();
    }
    assert!(listed::<_, Table>(&tab).is_empty());
    tab.play("h8a1i8a2j8a3k8a4l8");
    tab.driver.change(|state, _| state.table.undo());
    let games: Vec<Table> = listed(&tab);
    assert!(matches!(
        games[..].iter().map(Table::standing).collect::<Vec<_>>()[..],
        [Standing::ToMove(_), Standing::Won(_)]
    ));
    assert_eq!(world.stored().on(Shelf::Games).count(), 2);
}

#[test]
fn a_finished_board_game_keeps_its_record_too() {
    let world = World::new();
    let mut tab: Tab<master::State> = world.open();
    tab.driver.change(|state, context| {
        state.show(Some(Match::of_known(context.fresh_id(), Known::TicTacToe)));
    });
    world.settle();
    tab.driver.change(|state, _| {
        let game = state.game_mut().unwrap();
        game.choose_players(Side::First, Opponent::Person);
        game.start();
    });
    for name in ["a1", "b1", "a2", "b2", "a3", "undo"] {
        tab.driver.change(|state, context| state.say(name, context)).unwrap();
        world.settle();
    }
    tab.reload();
    assert_eq!(tab.driver.room().game().unwrap().plies(), 4);
    let games: Vec<Match> = listed(&tab);
    let mut endings: Vec<_> =
        games.iter().map(|game| (game.plies(), game.outcome().is_some())).collect();
    endings.sort_unstable();
    assert_eq!(endings, [(4, false), (5, true)]);
}

#[test]
fn a_run_is_taken_up_where_it_stopped() {
    let world = World::new();
    let mut tab: Tab<robot::State> = world.open();
    let drive = |tab: &Tab<robot::State>, steps| {
        for _ in 0..steps {
            assert!(tab.driver.change(robot::State::step));
        }
    };
    drive(&tab, 1);
    tab.page.call().unwrap().end(r#"{"x": 1e99, "z": 0}"#);
    tab.page.call().unwrap().end(r#"{"x": 30, "z": 0}"#);
    world.settle();
    drive(&tab, 50);
    tab.driver.change(|state, _| state.save());
    let before = tab.driver.room().drive.clone();
    assert!(before.robot().distance() > 0.1);
    tab.reload();
    let after = tab.driver.room().drive.clone();
    assert_eq!(
        (after.recording(), after.log(), after.requests()),
        (before.recording(), before.log(), 2)
    );
    assert_eq!(
        (after.robot().pose(), after.robot().time()),
        (before.robot().pose(), before.robot().time())
    );
    drive(&tab, 1);
    assert_eq!(tab.page.call_count(), 1);
}

#[test]
fn a_scorecard_that_is_deleted_while_it_runs_does_not_come_back() {
    let world = World::new();
    let tab: Tab<score::State> = world.open();
    tab.driver.change(|state, context| state.start(true, context));
    while tab.driver.room().card().unwrap().marks.is_empty() {
        tab.page.call().unwrap().end("No.");
        world.settle();
    }
    let call = tab.page.call().unwrap();
    tab.finish(async |_, driver| driver.delete("hand".into()).await);
    call.end("No.");
    world.settle();
    assert!(tab.page.call().is_none() && world.stored().0.is_empty());
}
