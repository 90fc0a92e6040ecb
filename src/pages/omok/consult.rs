//! Asks the table's models. This code is fetched with the table talk, which says so if that fails.
#![expect(clippy::unnecessary_wraps, reason = "the macro adds the failure to load")]

use std::future::pending;

use futures::{FutureExt, future::LocalBoxFuture};
use madang_llm::{Outcome, Question, ask};
use madang_rooms::{chat::NextRound, omok::Turn};
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use crate::{connection::Model, pages::asking::Asker};

type OutcomeOf<Q> = Outcome<<Q as Question>::Answer, <Q as Question>::Fault>;
type Asking<T> = Result<LocalBoxFuture<'static, T>, SplitLoaderError>;

#[wasm_split(table_talk, fallible)]
pub fn player(asker: Asker, model: Model, turn: Turn) -> Asking<(Turn, OutcomeOf<Turn>)> {
    let asking = async move {
        let mut turn = turn;
        let outcome = asker.ask(model, &mut turn, |_, _| {}).await;
        (turn, outcome)
    };
    Ok(asking.boxed_local())
}

#[wasm_split(table_talk, fallible)]
pub fn company(model: Model, question: NextRound) -> Asking<OutcomeOf<NextRound>> {
    let asking = async move { ask(&model, &mut { question }, pending(), |_| {}).await };
    Ok(asking.boxed_local())
}
