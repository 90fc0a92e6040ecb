//! The omok tasks.

use fastrand::Rng;
use madang_engine::Threats;
use madang_llm::Model;
use madang_omok::{Game, Point, Rule, Size, Stone};

use super::{Mark, Miss, Skill, Task, mark::ask};
use crate::omok::Turn;

const STONES_EACH: usize = 6;

pub(super) async fn put(task: Task, model: &impl Model) -> Mark {
    let mut dice = task.dice();
    let (game, wanted) = loop {
        if let Some(found) = position(task, &mut dice) {
            break found;
        }
    };
    let examine =
        |turn: &Turn, ()| wanted.filter(|&point| turn.played() != Some(point)).map(Miss::Point);
    ask(task, model, Turn::unaided(game, Task::MAX_REQUESTS), examine).await
}

/// A game with the model to move, and the one point that it has to take. Some tries give none.
fn position(task: Task, dice: &mut Rng) -> Option<(Game, Option<Point>)> {
    let own = Stone::BOTH[usize::from(task.number % 2)];
    let mut stones = [Vec::new(), Vec::new()];
    let holder = match task.skill {
        Skill::Win => Some(own),
        Skill::Block => Some(own.opponent()),
        _ => None,
    };
    if let Some(holder) = holder {
        let (across, down) = [(1, 0), (0, 1), (1, 1), (1, -1)][usize::from(task.number % 4)];
        let x = dice.u8(6..9);
        let y = dice.u8(6..9);
        let gap = dice.i8(-2..=2);
        for step in (-2..=2).filter(|&step| step != gap) {
            let (x, y) = (x.checked_add_signed(step * across)?, y.checked_add_signed(step * down)?);
            stones[holder as usize].push(Size::STANDARD.point_at(x, y)?);
        }
    }
    let mut game = Game::new(Rule::Freestyle, Size::STANDARD);
    for _ in 0..2 * STONES_EACH + own as usize {
        let scattered = || Size::STANDARD.point_at(dice.u8(4..11), dice.u8(4..11));
        game.play(stones[game.turn() as usize].pop().or_else(scattered)?).ok()?;
    }
    let fives = |stone: Stone| Threats::of(&game, stone).fives;
    let is_as_planned = |stone: Stone| fives(stone).len() == usize::from(holder == Some(stone));
    let wanted = holder.and_then(|holder| fives(holder).pop());
    (game.outcome().is_none() && Stone::BOTH.into_iter().all(is_as_planned))
        .then_some((game, wanted))
}
