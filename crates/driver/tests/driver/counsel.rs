use madang_catalog::Shelf;
use madang_rooms::{
    counsel::{Log, State},
    item::Item,
    protocol::RoomState,
};

use crate::world::{DAY, Tab, World};

type CounselTab = Tab<State>;

impl CounselTab {
    /// Returns the prompt.
    fn talk(&self, world: &World, text: &str, reply: &str) -> String {
        self.driver.change(|state, context| state.say(text, context)).unwrap();
        let call = self.page.call().unwrap();
        call.end(reply);
        world.settle();
        call.prompt()
    }

    fn set_concern(&self, concern: &str) {
        self.driver.change(|state, context| {
            let mut settings = state.settings.clone();
            settings.concern = concern.into();
            state.save_settings(settings, context);
        });
    }
}

#[test]
fn a_tab_left_open_past_midnight_has_todays_context_and_count() {
    let world = World::new();
    let first: CounselTab = world.open();
    first.talk(&world, "Yesterday's worry", "I see.");
    world.wait(DAY);
    let second: CounselTab = world.open();
    second.talk(&world, "This morning's worry", "Go on.");
    let prompt = first.talk(&world, "And another", "Quite.");
    assert!(prompt.contains("This morning's worry") && !prompt.contains("Yesterday's"));
    assert_eq!(first.driver.room().turns_left(), 18);
}

#[test]
fn an_erased_concern_is_kept_nowhere() {
    let world = World::new();
    let tab: CounselTab = world.open();
    tab.set_concern("my debts");
    assert!(tab.talk(&world, "Hello", "I see.").contains("my debts"));
    tab.set_concern("");
    world.settle();
    assert!(!world.dump().contains("my debts"));
    assert_eq!(world.stored().on(Shelf::Traces).count(), 1);
}

#[test]
fn an_earlier_day_is_carried_on_from_and_then_deleted_everywhere() {
    let world = World::new();
    let tab: CounselTab = world.open();
    tab.talk(&world, "Yesterday's worry", "Tell me more.");
    let item = tab.driver.room().item().unwrap();
    let Item::Dated(_, day) = item else { panic!("a day is dated") };
    world.wait(DAY);
    tab.driver.advance();
    let notes = tab.driver.change(|state, _| state.continue_from(day));
    tab.finish(async move |_, driver| driver.load(vec![notes]).await);
    assert!(tab.talk(&world, "As I said", "Yes.").contains("Yesterday's worry"));
    assert_eq!(tab.driver.room().turns_left(), 19);

    tab.finish(async move |library, _| library.delete::<Log>(item, String::new()).await).unwrap();
    assert!(!world.dump().contains("worry") && !world.dump().contains("Tell me more"));
    assert!(tab.driver.room().recalled().is_empty());
    let rows = tab.finish(async |library, _| library.list::<Log>("", |_| String::new()).await);
    assert_eq!(rows.unwrap().len(), 1);
}
