//! What the counsellor's views read.

use leptos::prelude::*;
use madang_driver::DraftKey;
use madang_rooms::{
    counsel::{Note, Settings, State},
    item::Day,
    protocol::RoomState,
};

use crate::pages::{Shell, draft::Draft, live::Live};

pub struct Session {
    pub live: Live<State>,
    pub notes: Memo<Vec<Note>>,
    pub settings: Memo<Settings>,
    pub draft: RwSignal<String>,
}

impl Session {
    pub async fn start(shell: Shell) -> &'static Self {
        let live = Live::<State>::start(shell).await;
        let session = Box::leak(Box::new(Self {
            live,
            notes: live.part(|state| state.counsel.notes().to_vec()),
            settings: live.part(|state| state.settings.clone()),
            draft: Draft::new(shell, DraftKey::named("counsel"), String::new()).value,
        }));
        let continued = session.continuation().and_then(|key| shell.library.draft(&key));
        if let Some(day) = continued.and_then(|json| serde_json::from_str(&json).ok()) {
            session.continue_from(day).await;
        }
        session
    }

    /// Lets today's talk carry on from an earlier day's, also after a reload.
    pub async fn continue_from(&self, day: Day) {
        let notes = self.live.change(|state, _| state.continue_from(day));
        if let (Some(key), Ok(json)) = (self.continuation(), serde_json::to_string(&day)) {
            self.live.shell.library.keep_draft(&key, &json);
        }
        self.live.driver().load(vec![notes]).await;
    }

    fn continuation(&self) -> Option<DraftKey> {
        Some(DraftKey::of(self.live.driver().room().item()?, "continued"))
    }
}
