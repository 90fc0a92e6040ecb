//! The one driver of the loop.

use std::{pin::pin, time::Duration};

use futures::future::{Either, select};

use crate::{Cause, Chunk, Exchange, Failure, Origin, Outcome, Question, Request, Step};

/// Something that replies to requests. Dropping a reply's future cancels it.
pub trait Model {
    /// Streams one reply into `sink`.
    fn reply(
        &self,
        request: &Request,
        sink: &mut dyn FnMut(Chunk),
    ) -> impl Future<Output = Result<(), Failure>>;

    /// Whether it does better at filling in fields than at calling functions.
    fn prefers_fields(&self) -> bool {
        false
    }

    /// The time, from any fixed start.
    fn now(&self) -> Duration;
}

/// What a user may want to see before the answer is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress<'a> {
    /// All the words of the reply under way. A repair starts them afresh.
    Partial {
        /// The words.
        text: &'a str,
        /// Their tag, should they be accepted.
        origin: Origin,
    },
    /// The service is busy, and the request goes again after this long.
    Waiting(Duration),
}

/// Asks until the question has an answer, its requests run out, or something fails.
///
/// When `cancel` resolves, the request in flight is dropped and the words so far are returned.
pub async fn ask<Q: Question>(
    model: &impl Model,
    question: &mut Q,
    cancel: impl Future<Output = ()>,
    mut watch: impl FnMut(Progress),
) -> Outcome<Q::Answer, Q::Fault> {
    let mut cancel = pin!(cancel);
    if model.prefers_fields() {
        question.narrow();
    }
    let (mut exchange, mut step) = Exchange::start(question);
    loop {
        step = match step {
            Step::Send(request) => {
                let started = model.now();
                let origin = exchange.origin();
                let replying = async {
                    let mut sink = |chunk| {
                        if let Chunk::Waiting(time) = chunk {
                            watch(Progress::Waiting(time));
                        } else if let Some(text) = exchange.receive(chunk) {
                            watch(Progress::Partial { text, origin });
                        }
                    };
                    model.reply(&request, &mut sink).await?;
                    exchange.study().await;
                    Ok(())
                };
                let result = match select(&mut cancel, pin!(replying)).await {
                    Either::Left(_) => Err(Cause::Cancelled.into()),
                    Either::Right((result, _)) => result,
                };
                exchange.finish(result, model.now().saturating_sub(started))
            }
            Step::RunTools(calls) => {
                let mut results = Vec::new();
                for call in &calls {
                    exchange.question().prepare_tool(call).await;
                    results.push(exchange.question().run_tool(call));
                }
                exchange.tools_ran(results)
            }
            Step::Done(outcome) => return outcome,
        };
    }
}
