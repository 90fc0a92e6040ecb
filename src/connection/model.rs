//! A model, as one room has it for one answer.

use std::{rc::Rc, time::Duration};

use madang_llm::{Checkup, Chunk, Client, Failure, Request};

use super::transport::Transport;

pub struct Model {
    pub(super) client: Rc<Client<Transport>>,
    /// What tells the site's proxy the room, the turn and the invite. No other service gets them.
    pub(super) headers: Vec<(&'static str, String)>,
}

impl Model {
    pub async fn check_up(&self) -> Result<Checkup, Failure> {
        self.client.check_up(self).await
    }
}

impl madang_llm::Model for Model {
    async fn reply(&self, request: &Request, sink: &mut dyn FnMut(Chunk)) -> Result<(), Failure> {
        let mut request = request.clone();
        request.headers.clone_from(&self.headers);
        self.client.reply(&request, sink).await
    }

    fn now(&self) -> Duration {
        self.client.now()
    }
}
