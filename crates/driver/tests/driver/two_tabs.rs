//! Two tabs do things at random, while transactions, messages and replies come at random.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
    time::Duration,
};

use madang_catalog::{ItemKind, RoomKind, Shelf};
use madang_driver::ports::Host;
use madang_rooms::{
    Id,
    item::Item,
    omok::{Seat, Table},
};
use proptest::{prelude::*, sample::Index};

use crate::{chat::ChatTab, games::OmokTab, world::World};

#[derive(Clone, Debug)]
enum Step {
    Send,
    Stream,
    EndReply,
    Retry,
    DeleteMessage(Index),
    DeleteRoom,
    Undo,
    NewRoom,
    Open(Index),
    FillOrFreeStore,
    Reload,
    Crash,
    Serve,
    Deliver,
    Wait,
    Settle,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        6 => Just(Step::Send),
        2 => Just(Step::Stream),
        6 => Just(Step::EndReply),
        2 => Just(Step::Retry),
        5 => any::<Index>().prop_map(Step::DeleteMessage),
        1 => Just(Step::DeleteRoom),
        2 => Just(Step::Undo),
        1 => Just(Step::NewRoom),
        3 => any::<Index>().prop_map(Step::Open),
        2 => Just(Step::FillOrFreeStore),
        2 => Just(Step::Reload),
        1 => Just(Step::Crash),
        12 => Just(Step::Serve),
        4 => Just(Step::Deliver),
        2 => Just(Step::Wait),
        4 => Just(Step::Settle),
    ]
}

/// What the person has done and seen. Each message is one word, and no other has it.
#[derive(Default)]
struct Witness {
    /// The entry that each word was seen in.
    entries: BTreeMap<String, Id>,
    /// For each deleted word, those of the versions that were passed over, which may go with it.
    passed_over: BTreeMap<String, Vec<String>>,
    words: usize,
    /// The room of each message that a tab showed while it had nothing unsaved.
    saved: BTreeMap<String, String>,
    /// How many more times each message or room was to be deleted than it was brought back.
    doomed: BTreeMap<String, usize>,
    /// Those that a tab has said are deleted.
    deleted: BTreeSet<String>,
}

struct Run {
    world: Rc<World>,
    tabs: [ChatTab; 2],
    witness: Rc<RefCell<Witness>>,
}

impl Run {
    fn new() -> Self {
        let world = World::new();
        let first: ChatTab = world.open();
        first.new_room();
        world.settle();
        Self { tabs: [first, world.open()], world, witness: Rc::default() }
    }

    fn word(&self) -> String {
        self.witness.borrow_mut().words += 1;
        format!("w{}w", self.witness.borrow().words)
    }

    fn take(&mut self, at: usize, step: &Step) {
        let tab = &self.tabs[at];
        match step {
            Step::Send => tab.say(&self.word()),
            Step::Stream => {
                tab.page
                    .call()
                    .iter()
                    .for_each(|call| call.write(&format!("1: {}\n", self.word())));
            }
            Step::EndReply => {
                tab.page.call().iter().for_each(|call| call.end(&format!("2: {}", self.word())));
            }
            Step::Retry => tab.retry(),
            Step::DeleteMessage(index) => self.delete_message(tab, *index),
            Step::DeleteRoom => {
                let name = tab.item().to_string();
                let driver = Rc::clone(&tab.driver);
                self.delete(tab, name.clone(), async move { driver.delete(name).await });
            }
            Step::Undo => self.undo(tab),
            Step::NewRoom => tab.new_room(),
            Step::Open(index) => self.open(tab, *index),
            Step::FillOrFreeStore => tab.page.is_store_full.update(|is_full| !is_full),
            Step::Reload => self.tabs[at].reload(),
            Step::Crash => self.tabs[at].crash(),
            Step::Serve => _ = self.world.serve(),
            Step::Deliver => _ = tab.page.deliver(),
            Step::Wait => self.world.pass(Duration::from_secs(2)),
            Step::Settle => self.world.settle(),
        }
        self.world.run();
    }

    fn delete_message(&self, tab: &ChatTab, index: Index) {
        let messages = tab.messages();
        if messages.is_empty() {
            return;
        }
        let (message, words) = index.get(&messages).clone();
        let mut witness = self.witness.borrow_mut();
        let others = witness
            .entries
            .iter()
            .filter(|(word, entry)| **entry == message.entry && !tab.texts().contains(word));
        let others = others.map(|(word, _)| word.clone()).collect();
        witness.passed_over.insert(words.clone(), others);
        drop(witness);
        // The page does not offer to delete a reply that is still arriving.
        if tab.driver.room().chat.streaming() != Some(message.entry) {
            let driver = Rc::clone(&tab.driver);
            self.delete(tab, words.clone(), async move {
                driver.delete_part(words.clone(), move |state| state.delete(message, &words)).await;
            });
        }
    }

    fn delete(&self, tab: &ChatTab, name: String, deleting: impl Future<Output = ()> + 'static) {
        *self.witness.borrow_mut().doomed.entry(name.clone()).or_default() += 1;
        let witness = Rc::clone(&self.witness);
        let library = Rc::clone(&tab.library);
        tab.page.spawn(Box::pin(async move {
            deleting.await;
            if library.with_deletions(RoomKind::Chat, |all| all.iter().any(|it| it.name() == name))
            {
                witness.borrow_mut().deleted.insert(name);
            }
        }));
    }

    /// It runs to its end, so that the witness knows from when the thing may be back.
    fn undo(&self, tab: &ChatTab) {
        self.world.serve_all();
        let latest =
            tab.library.with_deletions(RoomKind::Chat, |all| Some(all.last()?.name().to_owned()));
        let Some(name) = latest else { return };
        let witness = Rc::clone(&self.witness);
        let library = Rc::clone(&tab.library);
        tab.page.spawn(Box::pin(async move {
            if library.undo(RoomKind::Chat).await.is_ok() {
                witness.borrow_mut().deleted.remove(&name);
                witness.borrow_mut().doomed.entry(name).and_modify(|count| *count -= 1);
            }
        }));
        self.world.serve_all();
    }

    /// The list may be out of date, so rooms that are gone are tried too.
    fn open(&self, tab: &ChatTab, index: Index) {
        let rooms: BTreeSet<String> = self.witness.borrow().saved.values().cloned().collect();
        if let Some(room) = rooms.iter().nth(index.index(rooms.len().max(1))) {
            let item = Item::Headed(ItemKind::ChatRoom, room.parse().unwrap());
            let driver = Rc::clone(&tab.driver);
            tab.page.spawn(Box::pin(async move { driver.open(item).await }));
        }
    }

    fn check(&self) {
        let witness = &mut *self.witness.borrow_mut();
        for tab in self.tabs.iter().filter(|tab| tab.library.is_saved() && tab.page.is_idle()) {
            witness
                .saved
                .extend(tab.texts().into_iter().map(|text| (text, tab.item().to_string())));
        }
        let shown = self.tabs.iter().flat_map(ChatTab::messages);
        witness.entries.extend(shown.map(|(message, word)| (word, message.entry)));
        let stored = self.world.stored();
        let entries: String = stored.on(Shelf::Entries).map(|(_, text)| text.as_str()).collect();
        let is_doomed = |name: &String| witness.doomed.get(name).is_some_and(|&count| count > 0);
        for (word, room) in &witness.saved {
            let mut deletions = witness.passed_over.iter();
            let went_along =
                deletions.any(|(name, others)| is_doomed(name) && others.contains(word));
            let may_be_gone = is_doomed(word) || is_doomed(room) || went_along;
            assert!(entries.contains(word) || may_be_gone, "{word} is lost");
        }
        for name in &witness.deleted {
            let holder = stored
                .0
                .iter()
                .find(|(address, text)| address.owner() == name || text.contains(name));
            assert!(holder.is_none(), "{name} is back in {holder:?}");
        }
    }

    /// In the end both tabs show just what a fresh page does.
    fn finish(mut self) {
        for tab in &self.tabs {
            tab.page.is_store_full.set(false);
            tab.driver.change_all(|state| state.chat.stop());
            tab.finish(async |library, _| library.retry().await);
        }
        while let Some(call) = self.tabs.iter().find_map(|tab| tab.page.call()) {
            call.end(&format!("2: {}", self.word()));
            self.world.wait(Duration::from_secs(2));
        }
        self.world.wait(Duration::from_secs(2));
        self.check();
        for tab in &mut self.tabs {
            assert!(tab.library.is_saved());
            let shown = tab.texts();
            if !shown.is_empty() {
                tab.crash();
                assert!(
                    shown.ends_with(&tab.texts()) && !tab.texts().is_empty(),
                    "{shown:?} {:?}",
                    tab.texts()
                );
            }
        }
    }
}

proptest! {
    #[test]
    fn nothing_saved_is_lost_and_nothing_deleted_returns(
        steps in prop::collection::vec((0..2_usize, step()), 40..120),
    ) {
        let mut run = Run::new();
        for (tab, step) in &steps {
            run.take(*tab, step);
            run.check();
        }
        run.finish();
    }

    /// A game is one record, so here the tabs compete for every write.
    #[test]
    fn no_saved_move_is_lost(steps in prop::collection::vec((0..2_usize, step()), 20..80)) {
        let world = World::new();
        let first: OmokTab = world.open();
        first.start([Seat::Person; 2]);
        world.settle();
        let mut tabs = [first, world.open()];
        let mut saved: Vec<String> = Vec::new();
        // No two of these points are neighbours, so nobody wins.
        let mut points = (1..15).step_by(2).flat_map(|row| ('a'..='o').step_by(2).map(move |column| format!("{column}{row}")));
        for (at, step) in steps {
            let tab = &mut tabs[at];
            match step {
                Step::Send | Step::EndReply => tab.play(&points.next().unwrap()),
                Step::FillOrFreeStore => tab.page.is_store_full.update(|is_full| !is_full),
                Step::Reload => tab.reload(),
                Step::Crash => tab.crash(),
                Step::Deliver => _ = tab.page.deliver(),
                Step::Wait => world.pass(Duration::from_secs(2)),
                Step::Settle => world.settle(),
                _ => _ = world.serve(),
            }
            world.run();
            saved.extend(tabs.iter().filter(|tab| tab.library.is_saved() && tab.page.is_idle()).map(OmokTab::moves));
            let stored: String = world.stored().all::<Table>()[0].game().moves().iter().map(ToString::to_string).collect();
            prop_assert!(saved.iter().all(|moves| stored.starts_with(moves)), "{stored} {saved:?}");
        }
    }
}
