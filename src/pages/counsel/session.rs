//! What the counsellor's views read.

use leptos::prelude::*;
use madang_driver::DraftKey;
use madang_rooms::counsel::{Note, Settings, State};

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
        Box::leak(Box::new(Self {
            live,
            notes: live.part(|state| state.counsel.notes().to_vec()),
            settings: live.part(|state| state.settings.clone()),
            draft: Draft::new(shell, DraftKey::named("counsel"), String::new()).value,
        }))
    }
}
