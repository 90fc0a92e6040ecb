//! A model that a test answers by hand.

use super::*;

/// A request to the model.
#[derive(Clone)]
pub struct Call {
    pub request: Request,
    pub(super) chunks: mpsc::UnboundedSender<Chunk>,
}

impl Call {
    pub fn write(&self, text: &str) {
        _ = self.chunks.unbounded_send(Chunk::Text(text.into()));
    }

    pub fn end(&self, text: &str) {
        self.write(text);
        _ = self.chunks.unbounded_send(Chunk::Usage(Usage { input: 100, output: 20 }));
        self.chunks.close_channel();
    }

    pub fn prompt(&self) -> String {
        self.request.messages.iter().map(madang_llm::Message::text).collect::<Vec<_>>().join("\n")
    }
}

pub(super) struct HandModel(pub(super) Rc<RefCell<Vec<Call>>>);

impl Model for HandModel {
    async fn reply(&self, request: &Request, sink: &mut dyn FnMut(Chunk)) -> Result<(), Failure> {
        let (chunks, mut coming) = mpsc::unbounded();
        self.0.borrow_mut().push(Call { request: request.clone(), chunks });
        while let Some(chunk) = coming.next().await {
            sink(chunk);
        }
        Ok(())
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}
