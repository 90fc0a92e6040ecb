//! Passes a reply on as it comes, and ends it if the upstream goes silent or outruns the budget.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use futures::{
    StreamExt,
    future::{Either, select},
    stream,
};

use crate::{
    Body, Broken, Platform, ledger,
    meter::Meter,
    refusal::{Limit, Refusal},
    reply_reader::Framing,
};

pub struct ReplyStream<P: Platform> {
    pub platform: Arc<P>,
    pub upstream: Body,
    pub meter: Meter<P>,
    pub framing: Framing,
    pub silence: Duration,
}

enum Step {
    More(Bytes),
    Last(Result<Bytes, Broken>),
}

impl<P: Platform> ReplyStream<P> {
    /// The upstream is closed and the call is settled before the client sees the last bytes.
    pub fn into_body(self) -> Body {
        let chunks = stream::unfold(Some(self), |state| async {
            let mut reply = state?;
            Some(match reply.step().await {
                Step::More(bytes) => (Ok(bytes), Some(reply)),
                Step::Last(result) => (result, None),
            })
        });
        chunks.boxed()
    }

    async fn step(&mut self) -> Step {
        if self.framing != Framing::Whole && self.meter.is_over_budget() {
            let resets_at = ledger::next_midnight(self.platform.now().as_secs());
            return self.refuse(&Refusal::Spent { limit: Limit::Tokens, resets_at });
        }
        match select(self.upstream.next(), self.platform.timer(self.silence)).await {
            Either::Left((Some(Ok(chunk)), _)) => Step::More(self.meter.pass(chunk)),
            Either::Left((Some(Err(broken)), _)) => {
                self.meter.finish();
                Step::Last(Err(broken))
            }
            Either::Left((None, _)) => Step::Last(Ok(self.meter.finish())),
            Either::Right(_) => self.refuse(&Refusal::Silent),
        }
    }

    fn refuse(&self, refusal: &Refusal) -> Step {
        Step::Last(match self.framing {
            Framing::Whole => Err(Broken(refusal.to_string())),
            _ => Ok(format!("\n\ndata: {}\n\n", refusal.to_json()).into()),
        })
    }
}
