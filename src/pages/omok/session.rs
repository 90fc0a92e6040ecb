//! What the omok page's views read, and the events that they send.

use std::cell::OnceCell;

use futures::{
    FutureExt,
    future::{LocalBoxFuture, Shared},
};
use leptos::prelude::*;
use madang_driver::DraftKey;
use madang_rooms::{
    Id, MessageError,
    omok::{Cues, State, Table},
};

use crate::{
    connection::{Connections, Readiness},
    pages::{Shell, draft::Draft, live::Live},
    platform::local::remembered,
    ui::board::Pick,
};

thread_local! {
    static SESSION: OnceCell<Shared<LocalBoxFuture<'static, &'static Session>>> = const { OnceCell::new() };
}

pub struct Session {
    pub live: Live<State>,
    pub table: Memo<Table>,
    pub cues: Memo<Cues>,
    pub shows_numbers: RwSignal<bool>,
    pub is_muted: RwSignal<bool>,
    pub draft: RwSignal<String>,
    pub connections: &'static Connections,
}

impl Session {
    /// The game and its review have one session between them.
    pub fn shared(shell: Shell) -> impl Future<Output = &'static Self> {
        SESSION.with(|session| {
            session.get_or_init(|| Self::start(shell).boxed_local().shared()).clone()
        })
    }

    async fn start(shell: Shell) -> &'static Self {
        let live = Live::<State>::start(shell).await;
        Box::leak(Box::new(Self {
            live,
            table: live.part(|state| state.table.clone()),
            cues: live.part(State::cues),
            shows_numbers: remembered("move-numbers"),
            is_muted: remembered("muted"),
            draft: Draft::new(shell, DraftKey::named("omok"), String::new()).value,
            connections: shell.connections,
        }))
    }

    /// Whether there is a model, if the table has any use for one. A rival asks for none: without
    /// one, it is silent.
    pub fn readiness(&self) -> Option<Readiness> {
        let table = self.table.read();
        let needs_one = table.setup().has_model() || table.talk().company().is_some();
        let user = State::model_user(table.setup(), table.model_to_act());
        let readiness =
            (needs_one || table.is_talking_to_bots()).then(|| self.connections.readiness(&user))?;
        (needs_one || readiness == Readiness::Ready).then_some(readiness)
    }

    /// The change is given a fresh id.
    pub fn change<T>(&self, change: impl FnOnce(&mut Table, Id) -> T) -> T {
        self.live.change(|state, context| change(&mut state.table, context.fresh_id()))
    }

    pub fn pick(&self, Pick { point, by_touch }: Pick) {
        self.live.change(|state, _| state.pick(point, by_touch));
    }

    pub fn ask_engine(&self) {
        self.live.change(|state, _| state.ask_engine());
    }

    pub fn send(&self) -> Result<(), MessageError> {
        self.change(|table, fresh| table.say(&self.draft.read_untracked(), fresh))?;
        self.draft.set(String::new());
        Ok(())
    }
}
