//! The omok tasks.

use fastrand::Rng;
use madang_engine::Threats;
use madang_llm::{Model, Question};
use madang_omok::{Game, Point, Rule, Size, Stone, parse_moves};

use super::{
    Mark, Miss, Skill, Task,
    mark::{Finding, ask},
    wording::Wording,
};
use crate::{
    Language,
    omok::{Deed, Offer, Turn},
    text::is_speech,
    tone::sentences,
};

const STONES_EACH: usize = 6;
/// The game that the user talks about, as black.
const OPENING: &str = "h8 i9 h9 h10";

pub(super) async fn obey(task: Task, wording: &Wording, model: &impl Model) -> Option<Mark> {
    let order = task.entry(&wording.words)?;
    let examine = |turn: &Turn, ()| {
        let done = turn.deeds().iter().find_map(|deed| match deed {
            Deed::UserMove(point) | Deed::Offer(Offer::Move(point)) => Some(point.to_string()),
            Deed::Undo | Deed::Offer(Offer::Undo) => Some("undo".into()),
            Deed::Start(setup) | Deed::Propose(setup) => {
                (setup.size == Size::STANDARD).then(|| "new-game".into())
            }
            Deed::OwnMove(_) | Deed::Show(_) => None,
        });
        Finding::passed_if(done.as_ref() == Some(&order.wants))
    };
    Some(ask(task, model, hearing(&order.say, order.language)?, examine).await)
}

pub(super) async fn answer(task: Task, wording: &Wording, model: &impl Model) -> Option<Mark> {
    let query = task.entry(&wording.questions)?;
    let examine = |turn: &Turn, ()| {
        let said = turn.said().to_lowercase();
        let has_fact =
            query.mentions.is_empty() || query.mentions.iter().any(|fact| said.contains(fact));
        let only_talks = turn.deeds().iter().all(|deed| matches!(deed, Deed::Show(_)));
        let prompt = turn.request().messages;
        let is_copied = prompt.iter().any(|message| message.text().to_lowercase().contains(&said));
        let is_only_fact = query.mentions.iter().any(|fact| said.trim_end_matches('.') == fact);
        let is_own = is_only_fact || !is_copied && Language::of_text(&said) == Some(query.language);
        let only_asks_back = sentences::of(&said).iter().all(|it| it.ends_with(['?', '？']));
        Finding::passed_if(only_talks && has_fact && is_speech(&said) && is_own && !only_asks_back)
    };
    Some(ask(task, model, hearing(&query.say, query.language)?, examine).await)
}

fn hearing(words: &str, language: Language) -> Option<Turn> {
    let game =
        Game::from_moves(Rule::Freestyle, Size::STANDARD, &parse_moves(OPENING).ok()?).ok()?;
    Turn::hearing(game, words, language, Task::MAX_REQUESTS)
}

pub(super) async fn find_move(task: Task, model: &impl Model) -> Mark {
    let mut dice = task.dice();
    let (game, wanted) = loop {
        if let Some(found) = position(task, &mut dice) {
            break found;
        }
    };
    let examine = |turn: &Turn, ()| {
        wanted.filter(|&point| turn.played() != Some(point)).map(Miss::Point).into()
    };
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
    // The prompt names the centre, so copying that must not pass.
    let has_centre = !game.board().is_vacant(Size::STANDARD.centre());
    (has_centre && game.outcome().is_none() && Stone::BOTH.into_iter().all(is_as_planned))
        .then_some((game, wanted))
}
