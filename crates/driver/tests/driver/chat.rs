use std::{rc::Rc, time::Duration};

use madang_catalog::{RoomKind, Shelf};
use madang_driver::{DraftKey, Notice, UndoError, ports::Host};
use madang_rooms::{
    chat::{Entry, Listing, MessageRef, State},
    item::Item,
    protocol::RoomState,
};

use crate::world::{Tab, World};

pub type ChatTab = Tab<State>;

const MOMENT: Duration = Duration::from_millis(100);

impl ChatTab {
    pub fn say(&self, text: &str) {
        self.driver.change(|state, context| state.chat.say(text, context.fresh_id())).unwrap();
    }

    pub fn exchange(&self, world: &World, text: &str, reply: &str) {
        self.say(text);
        self.page.call().unwrap().end(reply);
        world.settle();
    }

    pub fn item(&self) -> Item {
        self.driver.room().item().unwrap()
    }

    pub fn messages(&self) -> Vec<(MessageRef, String)> {
        let of_entry = |entry: &Entry| -> Vec<_> {
            let place =
                |(line, text): (usize, &str)| (MessageRef { entry: entry.id, line }, text.into());
            entry.texts().enumerate().map(place).collect()
        };
        self.driver.room().chat.entries().iter().flat_map(of_entry).collect()
    }

    pub fn texts(&self) -> Vec<String> {
        self.messages().into_iter().map(|(_, text)| text).collect()
    }

    pub fn find(&self, words: &str) -> MessageRef {
        self.messages().into_iter().find(|(_, text)| text == words).unwrap().0
    }

    pub fn delete(&self, words: &'static str) {
        let message = self.find(words);
        self.finish(async move |_, driver| {
            driver.delete_part(words.into(), move |state| state.delete(message, words)).await;
        });
    }

    fn undo(&self) -> Result<Option<Item>, UndoError> {
        self.finish(async |library, _| library.undo(RoomKind::Chat).await)
    }

    pub fn retry(&self) {
        let last = self.driver.room().chat.entries().last().map(|entry| entry.id);
        self.driver.change(|state, _| last.map(|entry| state.chat.regenerate(entry)));
    }

    pub fn new_room(&self) {
        let mut state = self.driver.inspect(|_, context| State::blank(context));
        state.chat.keep();
        self.driver.show(state);
    }
}

fn talked() -> (Rc<World>, ChatTab) {
    let world = World::new();
    let tab: ChatTab = world.open();
    tab.exchange(&world, "Hello", "1: Evening.\n2: Hello again");
    tab.exchange(&world, "My \"secret\"\nis a walrus", "1: Oh.");
    tab.exchange(&world, "Bye", "2: Later.");
    (world, tab)
}

#[test]
fn a_hundred_exchanges_that_outrun_the_store_survive_a_reload() {
    let world = World::new();
    let mut tab: ChatTab = world.open();
    for number in 0..100 {
        tab.say(&format!("Question {number}"));
        tab.page.call().unwrap().end(&format!("1: Answer {number}"));
        world.run();
        if number % 30 == 0 {
            world.serve();
        }
    }
    assert!(!tab.library.is_saved());
    tab.reload();
    let stored = world.stored();
    assert_eq!(stored.on(Shelf::Entries).count(), 200);
    assert_eq!(stored.on(Shelf::Traces).count(), 100);
    assert_eq!(tab.texts().last().unwrap(), "Answer 99");
    assert_eq!(tab.driver.tokens(), Some(12_000));
    let size: usize = stored.0.values().map(String::len).sum();
    assert!(world.bytes_written.get() < size * 11 / 10);
}

#[test]
fn what_a_long_reply_writes_stays_in_line_with_its_length() {
    let world = World::new();
    let tab: ChatTab = world.open();
    tab.say("Go on");
    let call = tab.page.call().unwrap();
    call.write("1: ");
    for _ in 0..400 {
        call.write(&"word ".repeat(100));
        world.wait(MOMENT);
    }
    assert!(tab.texts()[1].len() > 150_000);
    assert!(world.bytes_written.get() < 6 * 200_000);
}

#[test]
fn a_second_tab_waits_while_the_first_is_writing() {
    let (world, first) = talked();
    let second: ChatTab = world.open();
    first.say("And?");
    let call = first.page.call().unwrap();
    call.write("1: Half");
    world.wait(MOMENT);
    assert!(second.driver.is_busy_elsewhere());
    assert_eq!(second.texts().last().unwrap(), "Half");
    second.retry();
    assert!(second.page.call().is_none());
    call.end(" and whole");
    world.settle();
    second.page.call().unwrap().end("1: Another");
    world.settle();
    assert_eq!(first.texts().last().unwrap(), "Another");
    assert!(world.dump().contains("Half and whole"));
}

#[test]
fn a_tab_that_crashed_holds_nobody_up_for_long() {
    let (world, mut first) = talked();
    let second: ChatTab = world.open();
    first.say("And?");
    world.settle();
    for _ in 0..5 {
        world.wait(Duration::from_secs(4));
        assert!(second.driver.is_busy_elsewhere());
    }
    first.crash();
    world.wait(Duration::from_secs(4));
    world.wait(Duration::from_secs(4));
    assert!(!second.driver.is_busy_elsewhere());
    assert_eq!(first.page.call_count(), 0);
}

#[test]
fn a_room_that_was_deleted_elsewhere_is_said_to_be_gone() {
    let (world, first) = talked();
    let deleted = first.item();
    let second: ChatTab = world.open();
    second.new_room();
    first.finish(async |_, driver| driver.delete("Porch".into()).await);
    assert_eq!(first.driver.notice(), None);
    second.finish(async move |_, driver| driver.open(deleted).await);
    assert_eq!(second.driver.notice(), Some(Notice::Gone));
    assert_ne!(second.item(), deleted);
}

#[test]
fn a_tab_that_has_not_heard_of_a_deletion_cannot_bring_the_room_back() {
    let (world, first) = talked();
    let second: ChatTab = world.open();
    let driver = Rc::clone(&first.driver);
    first.page.spawn(Box::pin(async move { driver.delete("Porch".into()).await }));
    world.serve_all();
    second.say("Anyone?");
    world.serve_all();
    assert_eq!(second.driver.notice(), Some(Notice::Gone));
    assert!(world.stored().0.is_empty());
    assert!(second.page.call().is_none());
}

#[test]
fn deletions_are_undone_one_after_another() {
    let (world, tab) = talked();
    let before = world.stored();
    for words in ["Evening.", "Hello again", "My \"secret\"\nis a walrus"] {
        tab.delete(words);
    }
    assert_eq!(tab.texts(), ["Hello", "Oh.", "Bye", "Later."]);
    for words in ["Evening", "again", "secret", "walrus"] {
        assert!(!world.dump().contains(words), "{words}");
    }
    let room = tab.item();
    tab.finish(async |_, driver| driver.delete("Porch".into()).await);
    assert!(world.stored().0.is_empty());
    for _ in 0..4 {
        assert_eq!(tab.undo(), Ok(Some(room)));
    }
    assert_eq!(tab.undo(), Ok(None));
    assert_eq!(world.stored(), before);
}

#[test]
fn deleting_a_word_of_the_instructions_leaves_the_traces() {
    let (world, tab) = talked();
    tab.delete("Hello");
    let traces: Vec<_> = world.stored().on(Shelf::Traces).map(|(_, text)| text.clone()).collect();
    assert_eq!(traces.len(), 3);
    assert!(traces.iter().all(|trace| trace.contains("1: Hello") && !trace.contains("0: Hello")));
    assert!(traces[2].contains("2: Hello again") && traces[2].contains("walrus"));
}

#[test]
fn an_earlier_wording_is_kept_nowhere() {
    let (world, tab) = talked();
    for (old, new) in [("Bye", "Farewell"), ("Evening.", "Morning.")] {
        let message = tab.find(old);
        tab.driver.change(|state, _| state.edit(message, new)).unwrap();
        world.settle();
        assert!(!world.dump().contains(old), "{old}");
    }
    assert_eq!(world.stored().on(Shelf::Traces).count(), 2);
}

#[test]
fn neither_a_reload_nor_a_full_store_leaves_an_earlier_wording_behind() {
    let (world, mut tab) = talked();
    let message = tab.find("Bye");
    tab.driver.change(|state, _| state.edit(message, "Farewell")).unwrap();
    tab.reload();
    world.settle();
    assert!(world.dump().contains("Farewell") && !world.dump().contains("Bye"));

    tab.page.is_store_full.set(true);
    let message = tab.find("My \"secret\"\nis a walrus");
    tab.driver.change(|state, _| state.edit(message, "Nothing")).unwrap();
    world.settle();
    tab.page.is_store_full.set(false);
    world.wait(Duration::from_secs(6));
    assert!(world.dump().contains("Nothing") && !world.dump().contains("walrus"));
}

#[test]
fn a_message_that_is_deleted_during_a_reply_is_not_in_its_trace() {
    let (world, tab) = talked();
    tab.say("And?");
    tab.delete("Bye");
    tab.page.call().unwrap().end("1: Nothing.");
    world.settle();
    assert_eq!(world.stored().on(Shelf::Traces).count(), 4);
    assert!(!world.dump().contains("Bye"));
}

#[test]
fn a_summary_loses_what_is_deleted() {
    let (world, tab) = talked();
    for number in 0..12 {
        tab.exchange(&world, &format!("The user talks of thing {number}"), "1: Yes.");
    }
    tab.exchange(
        &world,
        "I fear otters",
        "Summary: The user owns a sea mammal. Otters frighten them.\n1: Ah.",
    );
    tab.exchange(&world, "So", "1: Well.");
    tab.delete("I fear otters");
    assert_eq!(tab.driver.room().chat.summary().text, "The user owns a sea mammal.");
    assert!(!world.dump().to_lowercase().contains("otters"));
    tab.delete("My \"secret\"\nis a walrus");
    assert!(!world.dump().contains("mammal"));
    tab.undo().unwrap();
    assert_eq!(tab.driver.room().chat.summary().text, "The user owns a sea mammal.");
}

#[test]
fn an_undo_overwrites_nothing_newer() {
    let (world, tab) = talked();
    tab.delete("Evening.");
    let message = tab.find("Hello again");
    tab.driver.change(|state, _| state.edit(message, "Mine")).unwrap();
    world.settle();
    assert_eq!(tab.undo(), Err(UndoError::Overtaken));
    assert_eq!(tab.texts()[1], "Mine");
}

#[test]
fn a_full_store_is_reported_with_its_cause_and_loses_nothing() {
    let (world, tab) = talked();
    tab.page.is_store_full.set(true);
    tab.exchange(&world, "Unsaved", "1: Indeed.");
    assert!(tab.library.is_failing());
    assert!(tab.page.errors.borrow()[0].contains("QuotaExceededError"));
    let rows =
        tab.finish(async |library, _| library.list::<Listing>("UNSAVED", |_| String::new()).await);
    assert_eq!(rows.unwrap()[0].excerpt, "Unsaved");
    tab.page.is_store_full.set(false);
    tab.finish(async |library, _| library.retry().await);
    assert!(tab.library.is_saved() && world.dump().contains("Indeed."));
    assert_eq!(tab.page.persistence_requests.get(), 1);
}

#[test]
fn a_reply_goes_on_while_another_room_is_open() {
    let (world, tab) = talked();
    tab.say("And?");
    tab.new_room();
    tab.page.call().unwrap().end("1: Still here.");
    world.settle();
    assert!(tab.texts().is_empty() && world.dump().contains("Still here."));
}

#[test]
fn a_draft_goes_and_returns_with_its_room() {
    let (world, tab) = talked();
    let key = DraftKey::of(tab.item(), "message");
    tab.library.keep_draft(&key, "half a thought");
    tab.library.discard_draft(&key, "what another tab had typed");
    assert!(world.dump().contains("half a thought"));
    tab.finish(async |_, driver| driver.delete("Porch".into()).await);
    assert!(!world.dump().contains("half a thought"));
    tab.undo().unwrap();
    assert_eq!(tab.library.draft(&key).unwrap(), "half a thought");
}
