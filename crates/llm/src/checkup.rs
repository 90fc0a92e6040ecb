//! Finds out what works on a connection, when the user asks.

use std::future::pending;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Client, Ending, Failure, Http, Message, Model, Question, Reply, Request, Structure, Tool,
    Verdict, ask,
};

/// What two short questions showed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkup {
    /// How long a reply in words took.
    pub millis: u64,
    /// How a structured answer was obtained. Nothing if the model never gave one.
    pub structure: Result<Option<Structure>, Failure>,
}

impl<H: Http> Client<H> {
    /// Fails if not even a reply in words can be had. It costs two to four small requests,
    /// which go `through` this client or something that wraps it.
    pub async fn check_up(&self, through: &impl Model) -> Result<Checkup, Failure> {
        let greeting = ask(through, &mut Greeting, pending(), |_| {}).await;
        if let Ending::Failed { failure, .. } = greeting.ending {
            return Err(failure);
        }
        let structure = match ask(through, &mut Colour, pending(), |_| {}).await.ending {
            Ending::Answered { .. } => Ok(Some(self.structure())),
            Ending::GaveUp => Ok(None),
            Ending::Failed { failure, .. } => Err(failure),
        };
        Ok(Checkup { millis: greeting.trace.millis(), structure })
    }
}

struct Greeting;

impl Question for Greeting {
    type Answer = ();
    type Fault = std::convert::Infallible;

    fn request(&self) -> Request {
        Request { max_tokens: 256, ..Request::new([Message::user("Say hello, in one word.")]) }
    }

    fn check(&mut self, _: &Reply) -> Verdict<(), Self::Fault> {
        Verdict::Accept(())
    }
}

struct Colour;

/// Names a colour.
#[derive(Deserialize, JsonSchema)]
struct Answer {
    colour: String,
}

#[derive(Debug, thiserror::Error)]
#[error("Answer through the function, with a string called colour.")]
struct NoColour;

impl Question for Colour {
    type Answer = ();
    type Fault = NoColour;

    fn request(&self) -> Request {
        let request = Request::new([Message::user("What colour is snow?")]);
        Request {
            tools: vec![Tool::of::<Answer>("answer")],
            must_call: true,
            max_tokens: 256,
            ..request
        }
    }

    fn check(&mut self, reply: &Reply) -> Verdict<(), NoColour> {
        let mut arguments =
            reply.calls.iter().flat_map(|call| serde_json::from_str::<Answer>(&call.arguments));
        if arguments.any(|answer| !answer.colour.is_empty()) {
            Verdict::Accept(())
        } else {
            Verdict::Reject(NoColour)
        }
    }
}
