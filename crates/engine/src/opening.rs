//! The engine's part in a tournament opening. The other player gets to choose a colour, so it
//! aims at an even position, and takes the better side when the choice is its own.

use fastrand::Rng;
use madang_omok::{Action, Contest, Game, OpeningRule, Point, Stone, Task};

use crate::{Engine, Limit};

const NODES: u64 = 10_000;
/// How many points are tried at random for a stone that should leave the game even.
const POINTS_TRIED: usize = 16;
/// Enough to find ten, when half of the best moves mirror the others.
const FIFTH_MOVES_RANKED: usize = 24;
const TARAGUCHI_OFFERS: usize = 10;

impl Engine {
    /// A legal action for the player who is to act. Another seed gives another opening. Once `stop`
    /// says yes, the rest is judged at a glance.
    pub fn open(
        &mut self,
        contest: &Contest,
        seed: u64,
        stop: &mut dyn FnMut() -> bool,
    ) -> Option<Action> {
        Opener { engine: self, stop }.act(contest, seed)
    }
}

struct Opener<'a> {
    engine: &'a mut Engine,
    stop: &'a mut dyn FnMut() -> bool,
}

impl Opener<'_> {
    fn act(&mut self, contest: &Contest, seed: u64) -> Option<Action> {
        let game = contest.game();
        let is_allowed = |&point: &Point| contest.check(Action::Pick(point)).is_ok();
        let point = match contest.task() {
            Task::Colour { may_add } => return Some(self.choose_colour(contest, may_add)),
            Task::Declare => {
                let chances = self.offer_chances(
                    contest,
                    &[Action::Declare(Contest::MOST_DECLARED), Action::Stay],
                );
                return evenest((1..).zip(chances)).map(Action::Declare);
            }
            Task::Place { .. } => {
                let mut points: Vec<Point> = game.size().points().filter(is_allowed).collect();
                Rng::with_seed(seed ^ game.moves().len() as u64).shuffle(&mut points);
                points.truncate(POINTS_TRIED);
                points.extend(
                    self.ranked(game).into_iter().map(|it| it.0).filter(is_allowed).take(2),
                );
                evenest(
                    points.into_iter().map(|point| (point, self.blacks_chance_after(game, point))),
                )
            }
            Task::Choose => {
                let chances =
                    contest.offers().iter().map(|&it| (it, self.blacks_chance_after(game, it)));
                chances.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(point, _)| point)
            }
            Task::Offer(_) | Task::Play => {
                let ranked = self.ranked(game).into_iter().map(|(point, _)| point);
                ranked.chain(game.size().points()).find(is_allowed)
            }
        };
        point.map(Action::Pick)
    }

    fn choose_colour(&mut self, contest: &Contest, may_add: bool) -> Action {
        if may_add && contest.opening() == OpeningRule::Taraguchi10 {
            // After a single fifth move White could swap, so ten good ones are the only way to be ahead.
            let chances = self.offer_chances(contest, &[Action::More]);
            let is_ahead = |rank: usize| chances.get(rank).is_some_and(|&chance| chance > 0.5);
            return match (is_ahead(0), is_ahead(TARAGUCHI_OFFERS - 1)) {
                (_, true) => Action::More,
                (true, false) => Action::Stay,
                (false, false) => Action::Swap,
            };
        }
        // White will choose the worst of the fifth moves, if any have been declared.
        let worst_offer = self.offer_chances(contest, &[Action::Stay]).pop();
        let chance = worst_offer.unwrap_or_else(|| self.blacks_chance(contest.game()));
        let better = if chance > 0.5 { Stone::Black } else { Stone::White };
        if contest.colour(contest.actor()) == better { Action::Stay } else { Action::Swap }
    }

    /// Black's chance after each of the fifth moves that it would offer after these actions, best first.
    fn offer_chances(&mut self, contest: &Contest, actions: &[Action]) -> Vec<f32> {
        let mut contest = contest.clone();
        let is_played = actions.iter().all(|&action| contest.act(action).is_ok());
        if !is_played || !matches!(contest.task(), Task::Offer(_)) {
            return Vec::new();
        }
        let ranked = self.ranked(contest.game());
        let offered = ranked.into_iter().filter(|&(point, _)| {
            matches!(contest.task(), Task::Offer(_)) && contest.act(Action::Pick(point)).is_ok()
        });
        offered.map(|(_, chance)| chance).collect()
    }

    /// The best moves, each with the mover's chance.
    fn ranked(&mut self, game: &Game) -> Vec<(Point, f32)> {
        let found =
            self.engine.analyse(game, Limit::Nodes(8 * NODES), FIFTH_MOVES_RANKED, self.stop);
        found.candidates.iter().map(|it| (it.point, it.score.chance())).collect()
    }

    fn blacks_chance_after(&mut self, game: &Game, point: Point) -> f32 {
        game.with(&[point]).map_or(0.0, |after| self.blacks_chance(&after))
    }

    fn blacks_chance(&mut self, game: &Game) -> f32 {
        let lines = self.engine.evaluate(game, Limit::Nodes(NODES), 1, self.stop).lines;
        let own = lines.first().map_or(0.5, |line| line.score.chance());
        if game.turn() == Stone::Black { own } else { 1.0 - own }
    }
}

fn evenest<T>(choices: impl Iterator<Item = (T, f32)>) -> Option<T> {
    let tilts = choices.map(|(choice, chance)| (choice, (chance - 0.5).abs()));
    tilts.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(choice, _)| choice)
}
