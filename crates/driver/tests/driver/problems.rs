use std::time::Duration;

use madang_catalog::Shelf;
use madang_omok::{Game, Point, Rule, Size, parse_moves};
use madang_rooms::omok::{
    Table,
    problems::{Filter, Hint, Phase, Sitting, Source, State},
};
use madang_rooms::protocol::RoomState;
use madang_tutor::{Goal, Problem, Ruling, judge};

use crate::{
    games::OmokTab,
    world::{DAY, Tab, World},
};

type ProblemsTab = Tab<State>;

const SECOND: Duration = Duration::from_secs(1);

impl ProblemsTab {
    fn next(&self, source: Source) -> Option<Problem> {
        let filter = Filter { goal: Some(Goal::Vcf), rule: None };
        self.driver.change(|state, context| state.next(source, filter, context));
        self.driver.room().sitting().map(|sitting| sitting.problem().clone())
    }

    fn act(&self, world: &World, act: impl FnOnce(&mut Sitting)) {
        self.driver.change(|state, _| state.act(act));
        world.wait(SECOND);
    }

    fn phase(&self) -> Phase {
        self.driver.room().sitting().unwrap().phase().clone()
    }

    fn solve(&self, world: &World) {
        let line = self.driver.room().sitting().unwrap().problem().line.clone();
        for &point in line.iter().step_by(2) {
            self.act(world, |sitting| sitting.pick(point, false));
        }
        assert_eq!(self.phase(), Phase::Solved);
    }

    fn blunder(&self, world: &World) {
        let wrong = wrong_move(self.driver.room().sitting().unwrap().game()).unwrap();
        self.act(world, |sitting| sitting.pick(wrong, false));
        assert!(matches!(self.phase(), Phase::Refuted(..)), "{:?}", self.phase());
    }

    fn rating(&self) -> i32 {
        self.driver.room().progress().rating().points
    }

    fn open_link(&self, game: Game, goal: Goal) {
        self.driver.change(|state, _| state.open(game, goal, Source::Training));
    }
}

/// A position can be won in so many ways that it has none.
fn wrong_move(game: &Game) -> Option<Point> {
    game.legal_moves().find(|&point| matches!(judge(game, Goal::Vcf, point), Ruling::Refuted(_)))
}

fn game(moves: &str) -> Game {
    Game::from_moves(Rule::Freestyle, Size::STANDARD, &parse_moves(moves).unwrap()).unwrap()
}

/// The engine of these tests fills the bottom row, and the user lets it.
fn lose_a_game(world: &std::rc::Rc<World>) -> OmokTab {
    let tab: OmokTab = world.open();
    for point in ["h8", "i8", "j8", "o15", "m13"] {
        tab.play(point);
        world.wait(SECOND);
    }
    assert!(tab.driver.room().table.result().is_some());
    tab
}

#[test]
fn the_rating_rises_with_a_solution_and_falls_with_a_wrong_move_that_a_reload_does_not_hide() {
    let world = World::new();
    let mut tab: ProblemsTab = world.open();
    let first = tab.next(Source::Training).unwrap();
    tab.solve(&world);
    let risen = tab.rating();
    assert!(risen > 1200 && tab.driver.room().rating_change() == Some(risen - 1200));
    let mut offered = (0..5).filter_map(|_| tab.next(Source::Training));
    let second = offered.find(|problem| wrong_move(&problem.game).is_some()).unwrap();
    assert!(second.rating > first.rating);
    tab.blunder(&world);
    let fallen = tab.rating();
    assert!(fallen < risen);
    tab.reload();
    tab.open_link(second.game, second.goal);
    tab.solve(&world);
    assert_eq!(tab.rating(), fallen);
}

#[test]
fn a_hint_names_the_shape_and_then_the_point_and_is_not_rated() {
    let world = World::new();
    let tab: ProblemsTab = world.open();
    let problem = tab.next(Source::Training).unwrap();
    let first = problem.line[0];
    for hint in [Hint::Shape(problem.game.shape(first)), Hint::Point(first)] {
        tab.act(&world, Sitting::give_hint);
        assert_eq!(tab.driver.room().sitting().unwrap().hint(), Some(hint));
    }
    tab.solve(&world);
    assert_eq!((tab.rating(), tab.driver.room().progress().solved()), (1200, 0));
}

#[test]
fn two_tabs_add_up_their_tries() {
    let world = World::new();
    let tabs: [ProblemsTab; 2] = [world.open(), world.open()];
    for tab in &tabs {
        tab.next(Source::Training);
        tab.solve(&world);
    }
    assert!(tabs.iter().all(|tab| tab.driver.room().progress().solved() == 2));
    assert_eq!(tabs[0].rating(), tabs[1].rating());
}

#[test]
fn the_ruling_on_a_skipped_problem_is_dropped() {
    let world = World::new();
    let tab: ProblemsTab = world.open();
    let first = tab.next(Source::Training).unwrap().line[0];
    tab.driver.change(|state, _| state.act(|sitting| sitting.pick(first, false)));
    let second = tab.next(Source::Training).unwrap();
    world.wait(SECOND);
    assert_eq!(
        (tab.phase(), tab.driver.room().sitting().unwrap().game()),
        (Phase::Open, &second.game)
    );
}

#[test]
fn a_failed_worker_costs_no_rating_and_can_be_retried() {
    let world = World::new();
    let tab: ProblemsTab = world.open();
    let first: Point = tab.next(Source::Training).unwrap().line[0];
    tab.page.is_worker_broken.set(true);
    tab.act(&world, |sitting| sitting.pick(first, false));
    assert!(tab.driver.room().has_engine_failed() && tab.rating() == 1200);
    tab.page.is_worker_broken.set(false);
    tab.driver.change(|state, _| state.retry());
    world.wait(SECOND);
    assert_eq!(tab.phase(), Phase::Open);
}

#[test]
fn the_days_problem_is_the_same_in_every_tab_and_another_tomorrow() {
    let world = World::new();
    let tabs: [ProblemsTab; 2] = [world.open(), world.open()];
    let today = tabs[0].next(Source::Daily);
    assert_eq!(tabs[1].next(Source::Daily), today);
    tabs[0].solve(&world);
    assert!(tabs[1].driver.room().is_daily_done());
    world.wait(DAY);
    tabs[1].driver.advance();
    assert_ne!(tabs[1].driver.room().sitting().map(Sitting::problem), today.as_ref());
    assert!(!tabs[1].driver.room().is_daily_done());
}

#[test]
fn a_link_from_outside_the_bank_is_solved_first_and_moves_no_rating() {
    let world = World::new();
    let tab: ProblemsTab = world.open();
    tab.open_link(game("h8 g8 i8 a1 j8 o1 k9 a15 k10 a8"), Goal::Vcf);
    world.settle();
    tab.solve(&world);
    assert_eq!(tab.rating(), 1200);
    tab.open_link(game("h8 a1"), Goal::Vcf);
    world.settle();
    assert!(tab.driver.room().is_link_unsound());
}

#[test]
fn a_mistake_returns_at_growing_intervals_and_soon_after_a_failure() {
    let world = World::new();
    lose_a_game(&world);
    let tab: ProblemsTab = world.open();
    tab.driver.change(|state, _| state.watch(true));
    world.settle();
    let mut intervals = Vec::new();
    for is_solved in [true, true, false] {
        while tab.next(Source::Mistakes).is_some() {
            if is_solved { tab.solve(&world) } else { tab.blunder(&world) }
        }
        let days = tab.driver.room().days_until_due().unwrap();
        intervals.push(days);
        world.wait(DAY * days.try_into().unwrap());
    }
    assert_eq!((intervals, tab.rating()), (vec![2, 5, 1], 1200));
}

#[test]
fn a_deleted_game_takes_its_mistakes_along() {
    let world = World::new();
    let table = lose_a_game(&world);
    let tab: ProblemsTab = world.open();
    tab.driver.change(|state, _| state.watch(true));
    world.settle();
    assert!(tab.driver.room().due().count() > 0);
    let item = table.driver.room().item().unwrap();
    table
        .finish(async move |library, _| library.delete::<Table>(item, String::new()).await)
        .unwrap();
    assert_eq!(tab.driver.room().due().count(), 0);
    assert_eq!(world.stored().on(Shelf::Mistakes).count(), 0);
}

#[test]
fn the_moves_that_a_game_was_taken_up_with_are_not_the_users_mistakes() {
    let world = World::new();
    let table: OmokTab = world.open();
    table.driver.change(|state, context| {
        state.table.play_on_from(game("h8 a1 i8 o1 j8 a15 o15 k8"), context.fresh_id());
        state.table.resign();
    });
    world.settle();
    let tab: ProblemsTab = world.open();
    tab.driver.change(|state, _| state.watch(true));
    world.settle();
    assert_eq!(
        (world.stored().on(Shelf::Mistakes).count(), tab.driver.room().due().count()),
        (1, 0)
    );
}
