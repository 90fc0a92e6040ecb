//! Long rooms: their chapters, their pages, their branches and their characters.

use std::rc::Rc;

use madang_catalog::Shelf;
use madang_driver::Archive;
use madang_llm::estimate_tokens;
use madang_rooms::{
    Id, Language,
    chat::{
        CardData, CardField, ChapterState, Character, Chat, Imported, LoreEntry, Lorebook,
        MessageRef, Role, State,
    },
};
use serde_json::json;

use crate::{chat::ChatTab, world::World};

const LATER_FORMAT: &[u8] = include_bytes!("../../../../tests/data/storage-5.json");

/// Says something, and returns the request. A summary names the first message that it was shown.
fn exchange(world: &World, tab: &ChatTab, text: &str) -> String {
    tab.say(text);
    answer(world, tab)
}

fn answer(world: &World, tab: &ChatTab) -> String {
    world.settle();
    let call = tab.page.call().unwrap();
    let prompt = call.prompt();
    let count = tab.page.call_count();
    if prompt.contains("\"Summary:\"") {
        call.write(&format!("Summary: Chapter of request {count}.\n"));
    }
    call.end(&format!("1: Reply {count}."));
    world.settle();
    prompt
}

fn story(exchanges: usize) -> (Rc<World>, ChatTab, Vec<String>) {
    let world = World::new();
    let tab: ChatTab = world.open();
    let prompts =
        (1..=exchanges).map(|number| exchange(&world, &tab, &format!("Line {number}."))).collect();
    (world, tab, prompts)
}

fn states(tab: &ChatTab) -> Vec<ChapterState> {
    tab.driver.room().chat.summary().chapters().iter().map(|chapter| chapter.state).collect()
}

fn imported(world: &Rc<World>, count: usize) -> ChatTab {
    let line = |number| {
        json!({ "name": "Pip", "is_user": number % 2 == 1, "mes": format!("Line {number}.") })
            .to_string()
    };
    let file = (1..=count).map(line).collect::<Vec<_>>().join("\n");
    let Ok(Imported::Chat(log)) = Imported::read(file.as_bytes()) else { panic!("it is a chat") };
    let mut tab: ChatTab = world.open();
    let id = tab.driver.inspect(|_, context| context.fresh_id());
    tab.driver.show(State::from(log.into_chat(&[], id, Language::English).0));
    world.settle();
    tab.reload();
    world.settle();
    tab
}

#[test]
fn after_five_hundred_messages_a_fact_a_keyed_entry_and_every_chapter_are_there() {
    let world = World::new();
    world.prompt_budget.set(Some(2_700));
    let mut tab: ChatTab = world.open();
    let mut entry = LoreEntry::new();
    entry.keys = vec!["등대".into()];
    entry.content = "The lamp is green.".into();
    let mut book = Lorebook::default();
    book.entries.push(entry);
    tab.driver.change(|state, context| {
        state.chat.pin("The cat is Bean.", context.fresh_id()).unwrap();
        state.chat.set_lorebook(None, book);
    });
    for number in 1..=250 {
        assert!(!exchange(&world, &tab, &format!("Line {number}.")).contains("green"));
    }
    tab.reload();
    let prompt = exchange(&world, &tab, "저 등대의 불빛은?");
    assert!(prompt.contains("The cat is Bean.") && prompt.contains("The lamp is green."));
    assert_eq!(prompt.matches("Chapter of request").count(), 22);
    assert!(prompt.find("request 16.") < prompt.find("request 27."));
    assert!(states(&tab).iter().all(|&state| state == ChapterState::Fresh));
}

#[test]
fn in_a_small_context_every_message_is_summed_up_before_it_drops_out() {
    let world = World::new();
    world.prompt_budget.set(Some(1_200));
    let tab: ChatTab = world.open();
    let talk = |length: usize| {
        for number in 1..=20 {
            let prompt =
                exchange(&world, &tab, &format!("Line {number}. {}", "word ".repeat(length)));
            assert!(estimate_tokens(&prompt) <= 1_200);
        }
        states(&tab)
    };
    let chapters = talk(100);
    assert!(chapters.len() > 3 && !chapters.contains(&ChapterState::Unwritten));
    // Where hardly two messages fit, some cannot be. Those are left as chapters to write.
    assert!(talk(400).contains(&ChapterState::Unwritten));
}

#[test]
fn an_old_reply_is_regenerated_with_the_context_that_it_had() {
    let (world, mut tab, prompts) = story(60);
    tab.reload();
    let entry = tab.find("Reply 41.").entry;
    tab.driver.change(|state, _| state.chat.regenerate(entry));
    assert_eq!(answer(&world, &tab), prompts[40]);
    assert_eq!(tab.driver.room().shown().len(), 40);
}

#[test]
fn an_edit_makes_its_chapter_stale_until_that_is_written_again() {
    let (world, mut tab, _) = story(60);
    let message = tab.find("Line 3.");
    tab.driver.change(|state, _| state.edit(message, "I moved to Jeju.")).unwrap();
    world.settle();
    tab.reload();
    assert_eq!(states(&tab)[..2], [ChapterState::Stale, ChapterState::Fresh]);
    let prompt = exchange(&world, &tab, "So?");
    assert!(
        prompt.contains("Jeju")
            && !prompt.contains("request 16.")
            && prompt.contains("request 27.")
    );

    tab.driver.change(|state, _| state.chat.sum_up());
    world.settle();
    let call = tab.page.call().unwrap();
    assert!(
        call.prompt().contains("User: I moved to Jeju.") && !call.prompt().contains("Line 12.")
    );
    call.end("They live on an island.");
    world.settle();
    let prompt = exchange(&world, &tab, "And?");
    assert!(prompt.contains("island") && !prompt.contains("Jeju"));
}

#[test]
fn an_edit_leaves_alone_the_chapters_that_were_written_before_its_message() {
    let (world, tab, _) = story(20);
    exchange(&world, &tab, "A request");
    let message = tab.find("A request");
    tab.driver.change(|state, _| state.edit(message, "A wish")).unwrap();
    assert_eq!(tab.driver.room().chat.summary().text, "Chapter of request 16.");
}

#[test]
fn the_old_messages_of_an_imported_chat_are_each_summed_up_once() {
    let world = World::new();
    let tab = imported(&world, 200);
    assert_eq!(states(&tab), [ChapterState::Unwritten]);
    tab.driver.change(|state, _| state.chat.sum_up());
    world.settle();
    let mut read = String::new();
    while let Some(call) = tab.page.call() {
        read += &call.prompt();
        call.end("Things happened.");
        world.settle();
    }
    for number in 1..=200 {
        assert_eq!(
            read.matches(&format!("Line {number}.")).count(),
            usize::from(number <= 160),
            "{number}"
        );
    }
    assert_eq!(states(&tab), [ChapterState::Fresh; 4]);
    let entry = tab.find("Line 100.").entry;
    tab.driver.change(|state, _| state.chat.regenerate(entry));
    assert_eq!(answer(&world, &tab).matches("Things happened.").count(), 2);
    assert!(!tab.driver.room().chat.is_summing());
}

#[test]
fn a_search_shows_one_page_around_an_old_message() {
    let world = World::new();
    let tab = imported(&world, 500);
    let shown = || {
        world.settle();
        let state = tab.driver.room();
        let texts: Vec<&str> =
            state.shown().iter().flat_map(madang_rooms::chat::Entry::texts).collect();
        (format!("{} {}", texts[0], texts[texts.len() - 1]), state.has_earlier(), state.has_later())
    };
    assert_eq!(shown(), ("Line 461. Line 500.".into(), true, false));
    let found = world.stored().on(Shelf::Entries).nth(19).unwrap().0.id().unwrap();
    tab.driver.change(|state, _| state.show_around(found));
    assert_eq!(shown(), ("Line 17. Line 59.".into(), true, true));
    tab.driver.change(|state, _| (state.show_earlier(), state.show_later()));
    assert_eq!(shown(), ("Line 1. Line 99.".into(), false, true));
    tab.driver.change(|state, _| state.show_latest());
    assert_eq!(shown(), ("Line 461. Line 500.".into(), true, false));
}

#[test]
fn a_branch_holds_nothing_that_came_later() {
    let (world, tab, _) = story(40);
    let pinned = tab.find("Line 30.");
    tab.driver.change(|state, context| state.chat.pin_message(pinned, context.fresh_id())).unwrap();
    let original = tab.item();
    let last = tab.find("Reply 20.");
    let copy = tab.driver.inspect(|state, context| state.chat.room().copy_as(context.fresh_id()));
    let records = tab.finish(async move |library, driver| {
        let branch = library.branch(original, &copy, last).await.unwrap();
        driver.open(branch).await;
        format!("{:?}", library.records(branch).await.unwrap())
    });
    assert_eq!(tab.texts().last().unwrap(), "Reply 20.");
    assert!(
        records.contains("request 16.")
            && !records.contains("request 27.")
            && !records.contains("Line 30.")
    );
    assert!(world.dump().contains("Reply 40."));
}

#[test]
fn a_deleted_reply_takes_its_rejected_versions_and_a_failed_one_can_go() {
    let (world, tab, _) = story(1);
    tab.retry();
    answer(&world, &tab);
    tab.delete("Reply 2.");
    assert_eq!(tab.texts(), ["Line 1."]);
    assert!(!world.dump().contains("Reply"));

    tab.say("Again");
    world.settle();
    tab.driver.stop();
    world.settle();
    let entry = tab.driver.room().chat.entries()[2].id;
    tab.finish(async move |_, driver| {
        driver
            .delete_part(String::new(), move |state| {
                state.delete(MessageRef { entry, line: 0 }, "");
            })
            .await;
    });
    assert_eq!(world.stored().on(Shelf::Entries).count(), 2);
}

#[test]
fn a_deleted_message_leaves_neither_its_pin_nor_the_pin_in_a_trace() {
    let (world, tab, _) = story(1);
    exchange(&world, &tab, "I fear otters");
    let message = tab.find("I fear otters");
    tab.driver
        .change(|state, context| state.chat.pin_message(message, context.fresh_id()))
        .unwrap();
    assert!(exchange(&world, &tab, "So").contains("- User: I fear otters"));
    tab.driver.change(|state, _| state.edit(message, "I fear seals")).unwrap();
    assert!(exchange(&world, &tab, "So").contains("- User: I fear seals"));
    tab.delete("I fear seals");
    assert!(!world.dump().contains("fear"));
}

#[test]
fn a_character_is_added_once_and_no_tab_overwrites_anothers_edit() {
    let world = World::new();
    let tab: ChatTab = world.open();
    let pip =
        |salt| Character::new(Id::new(1, salt), Role::Bot, CardData::new("Pip", Id::new(1, 0)));
    let names = tab.finish(async move |library, _| {
        let first = library.add_character(pip(1)).await.unwrap();
        assert_eq!(library.add_character(pip(2)).await.unwrap(), first);
        for name in ["Here", "Elsewhere"] {
            let mut edited = first.clone();
            edited.card.set_text(CardField::Name, name);
            library.save_character(edited, Some(first.profile())).await.unwrap();
        }
        library
            .profiles()
            .await
            .unwrap()
            .into_iter()
            .map(|profile| profile.name)
            .collect::<Vec<_>>()
    });
    assert_eq!(names, ["Here", "Elsewhere"]);
}

#[test]
fn a_room_with_secrets_lore_and_chapters_opens_from_its_export() {
    let world = World::new();
    let mut tab: ChatTab = world.open();
    let file = Archive::read(LATER_FORMAT).unwrap();
    let records = file.records.clone();
    tab.finish(async |library, _| library.import(file).await).unwrap();
    assert_eq!(world.stored(), records);
    tab.reload();
    for (bot, knows) in [(1, true), (2, false)] {
        tab.driver
            .change(|state, _| Chat::call_on(&mut state.chat, madang_rooms::chat::BotId(bot)));
        let prompt = answer(&world, &tab);
        assert!(prompt.contains("The cat is Bean."));
        for secret in ["under the mat", "a smuggler", "borrowed the boat"] {
            assert_eq!(prompt.contains(secret), knows, "{secret}");
        }
    }
}
