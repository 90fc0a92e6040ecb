//! What the analysis board's views read, and how an address becomes a study.

use leptos::{prelude::*, task::spawn_local};
use madang_catalog::ItemKind;
use madang_omok::{Caveat, Illegal, Record, Symmetry};
use madang_rooms::{
    Id,
    item::Item,
    omok::{
        Study, Table,
        study::{SavedStudy, State},
    },
};

use super::words;
use crate::{
    pages::{
        Shell,
        live::Live,
        omok::{self, link},
    },
    platform::clock,
    route::{self, Route},
};

/// Names the stored study in an address. Its game is there too, for when it is not found.
const STORED: &str = "open";

pub struct Session {
    pub live: Live<State>,
    pub omok: &'static omok::Session,
    /// Whether the address has been read.
    pub is_open: RwSignal<bool>,
    pub is_editing: RwSignal<bool>,
    pub is_replaying: RwSignal<bool>,
    pub symmetry: RwSignal<Symmetry>,
    /// What there is to say about opening the study, and whether it is an error.
    pub remark: RwSignal<Option<(String, bool)>>,
}

impl Session {
    pub async fn start(shell: Shell) -> &'static Self {
        let is_open = RwSignal::new(false);
        let is_editing = RwSignal::new(false);
        let is_replaying = RwSignal::new(false);
        let symmetry = RwSignal::new(Symmetry::default());
        let remark = RwSignal::new(None);
        let omok = omok::Session::shared(shell).await;
        let live = Live::start(shell).await;
        Box::leak(Box::new(Self {
            live,
            omok,
            is_open,
            is_editing,
            is_replaying,
            symmetry,
            remark,
        }))
    }

    /// A copy of part of the study, which wakes its readers only when that part changes.
    pub fn part<T: PartialEq + Send + Sync + 'static>(&self, pick: fn(&Study) -> T) -> Memo<T> {
        let live = self.live;
        Memo::new(move |_| pick(live.read().study()))
    }

    pub fn change(&self, change: impl FnOnce(&mut State)) {
        self.is_replaying.set(false);
        let was_changed = self.live.change(|state, _| {
            change(state);
            state.is_unsaved()
        });
        if was_changed {
            self.name_in_address();
        }
    }

    pub fn act(&self, act: impl FnOnce(&mut Study)) {
        self.try_to(|study| {
            act(study);
            Ok(())
        });
    }

    pub fn try_to(&self, act: impl FnOnce(&mut Study) -> Result<(), Illegal>) {
        self.change(|state| state.act(act));
    }

    /// So that a reload finds what has been added to a game from a link.
    pub fn name_in_address(&self) {
        let state = self.live.driver().room();
        if !state.is_of_game() {
            let record = Record::from(state.study().tree().clone());
            route::describe(&format!("{}&{STORED}={}", link::to(&record), state.id()));
        }
    }

    /// For as long as the page is drawn.
    pub fn follow_address(&'static self) {
        self.is_open.set(false);
        Effect::new(move || {
            self.live.shell.hash.track();
            let hash = location().hash().unwrap_or_default();
            if Route::of_hash(&hash) == Route::Study {
                spawn_local(self.open_address(hash));
            }
        });
        // A study that is deleted gives way to a blank one, which has to be watched too.
        let item = self.live.item();
        Effect::watch(
            move || item.get(),
            move |_, _, _| self.live.change(|state, _| state.watch(true)),
            false,
        );
        on_cleanup(move || self.live.change(|state, _| state.watch(false)));
    }

    async fn open_address(&self, hash: String) {
        let id: Option<Id> = route::parameter(&hash, STORED).and_then(|id| id.parse().ok());
        let mut remark = None;
        let is_stored = match id {
            Some(id) => self.open_stored(id).await,
            None => false,
        };
        match Record::read_query(route::query(&hash)) {
            _ if is_stored => {}
            Some(Ok(record)) => remark = self.show(&record),
            Some(Err(error)) => {
                self.show_blank();
                remark = Some((words::record_error(error), true));
            }
            None => {
                let table = self.omok.table.get_untracked();
                if table.game().board().is_empty() {
                    self.show(&Record::from(table.game()));
                } else {
                    self.open_game(&table).await;
                    // So that Back finds this game, after another has taken the table.
                    if location().hash().is_ok_and(|now| now == hash) {
                        route::describe(&format!(
                            "{}?{STORED}={}",
                            Route::Study.href(),
                            table.id()
                        ));
                    }
                }
                remark = id.map(|_| (words::not_here().into(), true));
            }
        }
        self.arrive(remark);
    }

    /// Opens a saved game or study, as a step that Back returns from.
    pub fn visit_item(&'static self, item: Item) {
        let hash = format!("{}?{STORED}={item}", Route::Study.href());
        route::push(&hash);
        spawn_local(self.open_address(hash));
    }

    /// The same for a record. One that has more than a link can hold is stored at once.
    pub fn visit_record(&self, record: &Record) {
        route::push(&link::to(record));
        let remark = self.show(record);
        let as_link = Record::read_query(&record.query()).and_then(Result::ok);
        if as_link.is_none_or(|link| link.tree() != record.tree()) {
            self.change(State::keep);
        }
        self.arrive(remark);
    }

    fn arrive(&self, remark: Option<(String, bool)>) {
        self.remark.set(remark);
        self.is_editing.set(false);
        self.is_replaying.set(false);
        self.is_open.set(true);
        self.live.change(|state, _| state.watch(Route::Study.is_current()));
    }

    /// Returns what had to be guessed or left out.
    fn show(&self, record: &Record) -> Option<(String, bool)> {
        self.live
            .driver()
            .show(State::of(SavedStudy::new(clock::fresh_id(), record.tree().clone())));
        let caveats = record.caveats();
        let text = caveats.iter().map(words::caveat).collect::<Vec<_>>().join(" ");
        (!text.is_empty())
            .then(|| (text, caveats.iter().any(|it| matches!(it, Caveat::Stopped(_)))))
    }

    fn show_blank(&self) {
        self.show(&Record::from(&self.omok.table.read_untracked().game().after(0)));
    }

    /// Returns whether there is a game or a study of this id.
    async fn open_stored(&self, id: Id) -> bool {
        let library = self.live.shell.library;
        let records =
            library.records(Item::Headed(ItemKind::OmokGame, id)).await.unwrap_or_default();
        if let Ok(table) = records.latest::<Table>() {
            self.open_game(&table).await;
        } else if records.latest::<SavedStudy>().is_ok() {
            self.live.driver().open(Item::Headed(ItemKind::Study, id)).await;
        } else {
            return false;
        }
        self.act(|study| study.go_to(usize::MAX));
        true
    }

    async fn open_game(&self, table: &Table) {
        let game = SavedStudy::of_table(table, omok::words::players(table));
        let item = Item::Headed(ItemKind::Study, table.id());
        let records = self.live.shell.library.records(item).await.unwrap_or_default();
        if !records.0.is_empty() {
            self.live.driver().open(item).await;
        }
        if self.live.driver().room().id() == table.id() {
            self.live.change(|state, _| state.catch_up(&game));
        } else {
            self.live.driver().show(State::of(game));
        }
    }
}
