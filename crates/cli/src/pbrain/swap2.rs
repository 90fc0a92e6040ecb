//! `SWAP2BOARD`: the brain's part in a Swap2 opening.

use std::time::Instant;

use madang_engine::Engine;
use madang_omok::{Action, Contest, Game, OpeningRule, Player, Task};

use crate::command::{Error, Xy, point, written};

/// No answer takes more steps than the first three stones.
const MOST_STEPS: u32 = 3;

/// The game after the brain's answer to these stones, and that answer: `SWAP`, or its own stones.
pub fn answer(
    engine: &mut Engine,
    game: &Game,
    stones: &[Xy],
    deadline: Instant,
) -> Result<(Game, String), Error> {
    let mut contest = replay(game, stones)?;
    let brain = contest.actor();
    let started = Instant::now();
    let share = deadline.saturating_duration_since(started) / MOST_STEPS;
    let mut placed = Vec::new();
    for step in 1..=MOST_STEPS {
        if contest.actor() != brain {
            break;
        }
        let stop = &mut || started.elapsed() >= share * step;
        let action = engine.open(&contest, fastrand::u64(..), stop).ok_or(Error::NoSwap2)?;
        contest.act(action).map_err(|_| Error::NoSwap2)?;
        if let Action::Pick(point) = action {
            placed.extend(written(game.size(), point));
        }
    }
    let answer = if placed.is_empty() { "SWAP".into() } else { placed.join(" ") };
    Ok((contest.game().clone(), answer))
}

fn replay(game: &Game, stones: &[Xy]) -> Result<Contest, Error> {
    if ![0, 3, 5].contains(&stones.len()) {
        return Err(Error::NoSwap2);
    }
    let mut contest = Contest::new(game.rule(), game.size(), OpeningRule::Swap2, Player::Host);
    for &at in stones {
        let point = point(game.size(), at)?;
        contest.game().check(point)?;
        // A fourth and a fifth stone mean that the second player chose to add them.
        let more = matches!(contest.task(), Task::Colour { .. }).then_some(Action::More);
        for action in more.into_iter().chain([Action::Pick(point)]) {
            contest.act(action).map_err(|_| Error::NoSwap2)?;
        }
    }
    Ok(contest)
}
