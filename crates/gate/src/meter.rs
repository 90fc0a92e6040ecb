//! What a call costs. A meter settles its call when the reply ends, or when it is dropped.

use std::sync::Arc;

use bytes::Bytes;

use crate::{
    Platform, Statement, StoreError,
    chat_request::{ChatRequest, LONGEST_REPLY},
    ledger::Reservation,
    reply_reader::{Framing, ReplyReader, tokens_in},
};

/// What is reserved for a reply of no stated length.
const USUAL_REPLY: u64 = 4096;
/// The least that is reserved, because an upstream may ignore a tiny length.
const SHORTEST_REPLY: u64 = 256;

/// What a call is expected to cost, in tokens.
#[derive(Clone, Copy)]
pub struct Estimate {
    prompt: u64,
    reply: u64,
    stated_length: Option<u64>,
}

impl Estimate {
    pub fn of(request: &ChatRequest) -> Self {
        let stated_length = request.length().map(u64::from);
        let reply =
            stated_length.map_or(USUAL_REPLY, |it| it.clamp(SHORTEST_REPLY, LONGEST_REPLY.into()));
        Self { prompt: tokens_in(request.bytes), reply, stated_length }
    }

    pub const fn total(self) -> u64 {
        self.prompt + self.reply
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Waiting,
    Receiving,
    Settled,
}

pub struct Meter<P: Platform> {
    platform: Arc<P>,
    reservation: Reservation,
    /// Its reply grows when the real one outruns it.
    estimate: Estimate,
    /// Past this many tokens, the reply alone has used up the budget.
    ceiling: Option<u64>,
    /// The visitor's words, if the call is logged.
    said: Option<String>,
    reader: ReplyReader,
    phase: Phase,
}

impl<P: Platform> Meter<P> {
    pub fn new(platform: Arc<P>, reservation: Reservation, estimate: Estimate) -> Self {
        // Counting overestimates, and the day's last call may still finish a reply of its length.
        let ceiling = reservation.tokens_left.map(|left| left.max(2 * estimate.reply));
        let reader = ReplyReader::default();
        Self { platform, reservation, estimate, ceiling, said: None, reader, phase: Phase::Waiting }
    }

    /// The upstream has begun to answer.
    pub fn begin(&mut self, framing: Framing, said: Option<String>) {
        self.reader = ReplyReader::new(framing, said.is_some());
        self.said = said;
    }

    /// Takes the next bytes, and returns those that the client gets.
    pub fn pass(&mut self, chunk: Bytes) -> Bytes {
        if self.phase == Phase::Waiting && !chunk.is_empty() {
            self.phase = Phase::Receiving;
        }
        let shown = self.reader.pass(chunk);
        if self.reader.is_done {
            // Clients leave at this mark, without waiting for the stream to close.
            self.settle(self.reservation.charge(self.cost_of_whole_reply()));
        } else if self.reader.tokens() > self.estimate.reply {
            self.estimate.reply = self.reader.tokens() + USUAL_REPLY;
            self.platform.batch_later(vec![self.reservation.raise(self.estimate.total())]);
        }
        shown
    }

    pub fn is_over_budget(&self) -> bool {
        self.phase != Phase::Settled && self.ceiling.is_some_and(|most| self.reader.tokens() > most)
    }

    /// The upstream has ended its reply, or broken off. Returns the bytes that the client has yet to get.
    pub fn finish(&mut self) -> Bytes {
        let rest = self.reader.finish();
        self.settle(match self.phase {
            Phase::Waiting => self.reservation.refund(),
            _ => self.reservation.charge(self.cost_of_whole_reply()),
        });
        rest
    }

    /// The upstream has refused a reply that the model had already written, of this many bytes.
    pub fn discard(mut self, bytes: usize) {
        self.settle(self.reservation.charge(self.estimate.prompt + tokens_in(bytes)));
    }

    /// The upstream wrote nothing. It is awaited, so that the client's next call finds it done.
    pub async fn refund(mut self) -> Result<(), StoreError> {
        self.phase = Phase::Settled;
        self.platform.batch(vec![self.reservation.refund()]).await.map(drop)
    }

    fn cost_of_whole_reply(&self) -> u64 {
        // A reply that reached its limit has spent all of it, if only on hidden reasoning.
        let limit_reached = match self.estimate.stated_length {
            Some(length) if self.reader.is_cut => length,
            _ => 0,
        };
        let counted = self.estimate.prompt + self.reader.tokens().max(limit_reached);
        self.reader.usage.unwrap_or(counted)
    }

    fn settle(&mut self, payment: Statement) {
        if self.phase == Phase::Settled {
            return;
        }
        self.phase = Phase::Settled;
        let talk = self.said.as_ref().zip(self.reader.words.as_ref());
        let entry = talk.map(|(said, answered)| self.reservation.log(said, answered));
        self.platform.batch_later([payment].into_iter().chain(entry).collect());
    }
}

impl<P: Platform> Drop for Meter<P> {
    /// Nobody knows how a reply went on after it was left, so it costs all that it might have.
    fn drop(&mut self) {
        let longest = match self.reservation.tokens_left {
            Some(_) => self.estimate.stated_length.unwrap_or(LONGEST_REPLY.into()),
            // With no budget to guard, the figure only informs the owner.
            None => 0,
        };
        let reply = self.estimate.reply.max(longest);
        let cost = (self.estimate.prompt + reply).max(self.reader.usage.unwrap_or(0));
        self.settle(self.reservation.charge(cost));
    }
}
