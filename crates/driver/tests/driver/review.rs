//! A review on several workers.

use std::rc::Rc;

use madang_driver::ports::Host;
use madang_omok::{GameTree, Record, parse_moves};
use madang_rooms::omok::{
    Grade, Study,
    study::{SavedStudy, State},
};
use madang_tutor::Query;

use crate::world::{HeldQuery, Tab, World, finding};

const MISSED_FIVE: &str = "h8 a1 i8 a2 j8 a3 k8 a4 o15 a5";

struct Reviewing {
    world: Rc<World>,
    tab: Tab<State>,
}

fn tree(moves: &str) -> GameTree {
    Record::read(moves.as_bytes()).unwrap().tree().clone()
}

impl Reviewing {
    fn on(cores: usize) -> Self {
        let world = World::new();
        let tab: Tab<State> = world.open();
        tab.page.cores.set(cores);
        tab.page.held_queries.replace(Some(Vec::new()));
        tab.driver.show(State::of(SavedStudy::new(tab.page.fresh_id(), tree(MISSED_FIVE))));
        tab.driver.change(|state, _| state.watch(true));
        Self { world, tab }
    }

    fn held<T>(&self, look: impl FnOnce(&mut Vec<HeldQuery>) -> T) -> T {
        self.world.settle();
        look(self.tab.page.held_queries.borrow_mut().as_mut().unwrap())
    }

    fn busy(&self) -> usize {
        self.held(|held| held.iter().filter(|(_, sender)| !sender.is_canceled()).count())
    }

    /// Answers until nothing is asked. `pick` chooses among this many. Returns what was asked.
    fn serve(&self, mut pick: impl FnMut(usize) -> usize) -> Vec<Query> {
        let mut asked = Vec::new();
        while self.busy() > 0 {
            let (query, sender) = self.held(|held| held.remove(pick(held.len())));
            sender.send(finding(&query)).unwrap();
            asked.push(query);
        }
        asked
    }

    fn act(&self, act: impl FnOnce(&mut Study)) {
        self.tab.driver.change(|state, _| {
            state.act(|study| {
                act(study);
                Ok(())
            });
        });
    }

    fn study(&self) -> Study {
        self.tab.driver.room().study().clone()
    }
}

#[test]
fn one_core_is_left_to_the_page_and_four_workers_are_the_most() {
    let busy = [0, 1, 2, 3, 5, 64].map(|cores| Reviewing::on(cores).busy());
    assert_eq!(busy, [1, 1, 1, 2, 4, 4]);
}

#[test]
fn the_review_is_the_same_in_whatever_order_its_answers_come() {
    let alone = Reviewing::on(1);
    alone.serve(|_| 0);
    assert_eq!(alone.study().grade(8), Some(Grade::Blunder));
    let orders: [fn(usize) -> usize; 3] = [|_| 0, |count| count - 1, |count| count / 2];
    for pick in orders {
        let several = Reviewing::on(8);
        assert_eq!(several.serve(pick).len(), 11);
        assert_eq!(several.study(), alone.study());
    }
}

#[test]
fn a_cancelled_review_keeps_what_was_under_way_and_asks_no_more() {
    let reviewing = Reviewing::on(8);
    reviewing.act(|study| study.set_reviewing(false));
    assert_eq!(reviewing.serve(|count| count - 1).len(), 4);
    reviewing.act(|study| study.set_reviewing(true));
    assert_eq!(reviewing.study().progress(), Some((4, 11)));
}

#[test]
fn answers_about_a_line_that_has_been_replaced_are_dropped() {
    let reviewing = Reviewing::on(8);
    reviewing.act(|study| {
        study.set_reviewing(false);
        study.go_to(1);
        study.try_out(&parse_moves("i9 j8").unwrap()).unwrap();
        study.promote();
        study.set_searching(false);
    });
    reviewing.serve(|count| count - 1);
    let known = [0, 1, 2, 3].map(|ply| reviewing.study().chance(ply).is_some());
    assert_eq!(known, [true, true, false, false]);
}

#[test]
fn stepping_through_a_game_searches_one_position_at_a_time() {
    let reviewing = Reviewing::on(8);
    reviewing.serve(|_| 0);
    for ply in 1..5 {
        reviewing.act(|study| study.go_to(ply));
        let is_search = |(query, _): &&HeldQuery| matches!(query, Query::Evaluate(_));
        assert_eq!(reviewing.held(|held| held.iter().filter(is_search).count()), 1);
    }
}

#[test]
fn opening_another_study_drops_every_search() {
    let reviewing = Reviewing::on(8);
    assert_eq!(reviewing.busy(), 4);
    let Tab { driver, page, .. } = &reviewing.tab;
    driver.show(State::of(SavedStudy::new(page.fresh_id(), tree("h8"))));
    assert_eq!(reviewing.busy(), 0);
}

#[test]
fn a_failed_worker_stops_the_review_until_it_is_tried_again() {
    let reviewing = Reviewing::on(8);
    drop(reviewing.held(|held| held.remove(1)));
    assert_eq!(reviewing.serve(|_| 0).len(), 3);
    assert!(reviewing.tab.driver.room().has_engine_failed());
    reviewing.tab.driver.change(|state, _| state.retry());
    assert_eq!(reviewing.serve(|_| 0).len(), 8);
    assert!(reviewing.study().is_reviewed());
}
