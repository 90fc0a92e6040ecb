//! The names of the first release still work.
#![allow(deprecated, reason = "they are what is tested")]

use madang_games::{Query, Task};
use madang_rooms::{
    Id, Language, Pause,
    chat::{self, Card, Place, Trouble::GaveUp},
    counsel::Counsel,
    master::{Brief, Commission, Hold::Unasked, Match, Need, Wish},
    score,
};

#[test]
fn each_stands_for_its_new_name() {
    let id = Id::new(1, 1);
    assert_eq!((GaveUp, Task::Show), (Pause::GaveUp, Query::Show));
    assert_eq!(Place { entry: id, line: 0 }, chat::MessageRef { entry: id, line: 0 });
    assert_eq!(score::Card::new(id, "", true), score::Scorecard::new(id, "", true));
    assert!(Card::read(b"", "", Language::English).is_err());
    assert_eq!(
        Wish::new(&"a".repeat(chat::MAX_MESSAGE_CHARS + 1)),
        Err(chat::MessageError::TooLong)
    );
    assert_eq!(Counsel::default().trouble(), None);

    let mut game = Match::of_wish(id, "Nim", "Take sticks in turn.");
    assert_eq!(game.hold(), Some(Unasked));
    game.go_on();
    let Some((_, Need::Module(prompt))) = game.need(Language::English) else {
        panic!("it needs rules")
    };
    let question: Commission<_> = Brief::commission(prompt, async |job| job.run(&mut || false));
    assert!(
        madang_llm::Question::request(&question).messages.last().unwrap().text().contains("sticks")
    );
}
