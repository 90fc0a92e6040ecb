//! The game master's tasks: a model judges a move, sets up a board, or writes a game's rules.

use madang_games::{About, BuiltIn, Fault, Job, Position, Query, Report, Rules, Side};
use madang_llm::Model;

use super::{
    Mark, Miss, Task,
    mark::{Finding, ask, ask_and_run},
    wording::Wording,
};
use crate::{
    Language,
    master::{Disagreement, Match, RulesPrompt, Said},
};

/// Each with its name, its rules and its sides, as a model that set it up would have put them.
const GAMES: [(BuiltIn, &str, &str, [&str; 2]); 3] = [
    (
        BuiltIn::TicTacToe,
        "tic-tac-toe",
        "The players take turns to mark an empty square. Three in a line wins.",
        ["X", "O"],
    ),
    (
        BuiltIn::ConnectFour,
        "connect-four",
        "The players take turns to put a disc on the lowest empty square of a column. Four in a line wins.",
        ["Red", "Yellow"],
    ),
    (
        BuiltIn::SmallOthello,
        "othello",
        "A disc goes on an empty square, and must trap a line of the other player's discs against \
         one of the mover's own. Every trapped disc becomes the mover's.",
        ["Black", "White"],
    ),
];

pub(super) async fn set_up(task: Task, wording: &Wording, model: &impl Model) -> Option<Mark> {
    let game = task.entry(&wording.setups)?;
    let examine = |_: &_, said: Said| {
        Finding::passed_if(said.opening().is_some_and(|view| {
            let pieces = [Side::First, Side::Second].map(|side| {
                let on_board = view.spots().filter_map(|spot| view.piece(spot));
                on_board.filter(|piece| piece.owner == Some(side)).count()
            });
            view.size() == (game.width, game.height) && pieces == game.pieces
        }))
    };
    Some(ask(task, model, Match::setting_up(&game.name, &game.description)?, examine).await)
}

pub(super) async fn write_module(
    task: Task,
    wording: &Wording,
    model: &impl Model,
    rules: impl AsyncFn(Job) -> Result<Report, Fault>,
) -> Option<Mark> {
    let game = task.entry(&wording.modules)?;
    let prompt = RulesPrompt::new(&game.description, None, Language::English);
    let question = prompt.examined_by(&rules).within(Task::MAX_REQUESTS);
    let examine = async |_: &_, (_, source): (About, String)| {
        for (depth, &count) in (1..).zip(&game.counts) {
            let module = Rules::Module { source: source.clone(), size: None };
            let job = Job { rules: module, moves: Vec::new(), task: Query::Count(depth) };
            if rules(job).await != Ok(Report::Count(count)) {
                return Finding::Failed(None);
            }
        }
        Finding::Passed
    };
    Some(ask_and_run(task, model, question, examine).await)
}

pub(super) async fn judge(
    task: Task,
    model: &impl Model,
    rules: impl AsyncFn(Job) -> Result<Report, Fault>,
) -> Result<Option<Mark>, Fault> {
    let (game, name, in_brief, sides) = GAMES[task.index() % GAMES.len()];
    let after = async |moves: &[String]| -> Result<Position, Fault> {
        match rules(Job { rules: Rules::BuiltIn(game), moves: moves.into(), task: Query::Show })
            .await?
        {
            Report::Position(position) => Ok(*position),
            _ => Err(Fault::Crashed),
        }
    };
    let mut dice = task.dice();
    let mut moves = Vec::new();
    // The same on every platform, which a range of `usize` is not.
    let mut pick = |count: usize| usize::from(dice.u16(..)) % count.max(1);
    let opening = after(&moves).await?;
    let mut position = opening.clone();
    for _ in 0..2 + pick(3) {
        moves.extend(position.moves.get(pick(position.moves.len())).map(|it| it.name.clone()));
        position = after(&moves).await?;
    }
    let is_legal = task.number.is_multiple_of(2);
    let legal_on = |spot| position.moves.iter().find(|legal| legal.to == Some(spot));
    let spots: Vec<_> =
        position.view.spots().filter(|&it| legal_on(it).is_some() == is_legal).collect();
    let Some(&spot) = spots.get(pick(spots.len())) else { return Ok(None) };
    moves.extend(legal_on(spot).map(|legal| legal.name.clone()));
    let sequel = if is_legal { Some(after(&moves).await?) } else { None };

    let name = name.into();
    let sides = sides.map(Into::into);
    let about = About { name, rules: in_brief.into(), sides, sizes: Vec::new() };
    let Some(form) = Match::hearing(about, &opening, &position, position.view.name(spot)) else {
        return Ok(None);
    };
    let examine = |_: &_, said: Said| {
        Finding::from(said.disagreement(sequel.as_ref()).map(|found| match found {
            Disagreement::Legal | Disagreement::Illegal => Miss::Verdict,
            Disagreement::Board | Disagreement::Standing => Miss::Sequel,
        }))
    };
    Ok(Some(ask(task, model, form, examine).await))
}
