//! No request that voices a bot holds anything that the bot has not been told.
//!
//! Every message, fact and entry of lore is a word of its own, and a witness notes who may know
//! it. The model is as indiscreet as can be: each summary repeats every word that it was shown.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use madang_rooms::{
    Id,
    chat::{BotId, Chat, LoreEntry, MessageRef},
};
use proptest::{prelude::*, sample::Index};

use crate::{
    chat::ChatTab,
    world::{Call, World},
};

const BOTS: [u32; 3] = [1, 2, 3];
const CHAPTER_REQUEST: &str = "Sum up the messages above in one paragraph";

type Bots = BTreeSet<u32>;

#[derive(Clone, Debug)]
enum Step {
    Say,
    /// Enough exchanges for a chapter to fall due.
    TalkAtLength,
    Whisper(Bots),
    SendAwayOrBringBack(usize),
    CallOn(u32),
    GiveLore {
        bot: u32,
        is_constant: bool,
    },
    Pin(Index),
    Edit(Index),
    Delete(Index),
    Regenerate(Index),
    Continue(Index),
    Branch(Index),
    SumUp,
    SplitOrJoinRequests,
    SetBudget(Option<usize>),
    Reload,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let index = any::<Index>;
    let step = prop_oneof![
        3 => Just(Step::Say),
        2 => Just(Step::TalkAtLength),
        4 => prop::collection::btree_set(1..=3_u32, 1..=2).prop_map(Step::Whisper),
        3 => (0..3_usize).prop_map(Step::SendAwayOrBringBack),
        1 => (1..=3_u32).prop_map(Step::CallOn),
        1 => (1..=3_u32, any::<bool>()).prop_map(|(bot, is_constant)| Step::GiveLore { bot, is_constant }),
        1 => index().prop_map(Step::Pin),
        2 => index().prop_map(Step::Edit),
        1 => index().prop_map(Step::Delete),
        2 => index().prop_map(Step::Regenerate),
        1 => index().prop_map(Step::Continue),
        1 => index().prop_map(Step::Branch),
        1 => Just(Step::SumUp),
        1 => Just(Step::SplitOrJoinRequests),
        1 => prop::option::of(500..900_usize).prop_map(Step::SetBudget),
        2 => Just(Step::Reload),
    ];
    prop::collection::vec(step, 5..20)
}

struct Run {
    world: Rc<World>,
    tab: ChatTab,
    /// Who may know each word. It is worked out from the steps, and never asked of the room.
    knowers: BTreeMap<String, Bots>,
    away: Bots,
    /// Who hears the reply that is coming.
    listeners: Bots,
    /// The bots that each request voiced, and its words, since this was last cleared.
    requests: Vec<(Bots, BTreeSet<String>)>,
}

fn words_in(text: &str) -> BTreeSet<String> {
    let is_word = |word: &&str| {
        word.starts_with('w') && word.ends_with('w') && word.contains(char::is_numeric)
    };
    text.split(|c: char| !c.is_alphanumeric()).filter(is_word).map(Into::into).collect()
}

impl Run {
    fn new() -> Self {
        let world = World::new();
        let tab = world.open();
        Self {
            world,
            tab,
            knowers: BTreeMap::new(),
            away: Bots::new(),
            listeners: Bots::new(),
            requests: Vec::new(),
        }
    }

    fn word(&mut self, knowers: Bots) -> String {
        let word = format!("w{}w", self.knowers.len());
        self.knowers.insert(word.clone(), knowers);
        word
    }

    fn present(&self) -> Bots {
        &Bots::from(BOTS) - &self.away
    }

    fn act(&self, act: impl FnOnce(&mut Chat, Id)) {
        self.tab.driver.change(|state, context| act(&mut state.chat, context.fresh_id()));
    }

    fn edit_room(&self, edit: impl FnOnce(&mut madang_rooms::chat::Room)) {
        self.act(|chat, _| {
            let mut room = chat.room().clone();
            edit(&mut room);
            chat.edit_room(room).unwrap();
        });
    }

    /// A message, its words, and who heard it.
    fn pick(&self, index: Index) -> Option<(MessageRef, String, Bots)> {
        let messages = self.tab.messages();
        let (message, text) = messages.get(index.index(messages.len().max(1)))?.clone();
        let heard_by = self.knowers[words_in(&text).first()?].clone();
        Some((message, text, heard_by))
    }

    fn take(&mut self, step: &Step) {
        match *step {
            Step::Say => {
                self.listeners = self.present();
                let word = self.word(self.present());
                self.tab.say(&format!("lamp {word}"));
            }
            Step::TalkAtLength => (0..12).for_each(|_| self.take(&Step::Say)),
            Step::Whisper(ref hearers) => {
                self.listeners.clone_from(hearers);
                let word = self.word(hearers.clone());
                let hearers = hearers.iter().copied().map(BotId).collect();
                self.act(|chat, id| chat.whisper(hearers, &word, id).unwrap());
            }
            Step::SendAwayOrBringBack(at) => {
                self.away = &self.away ^ &Bots::from([BOTS[at]]);
                self.edit_room(|room| room.bots[at].is_away ^= true);
            }
            Step::CallOn(bot) => {
                // A whisper that is still the last word is answered in a whisper.
                let last = self.tab.driver.room().chat.entries().last().cloned();
                if last.is_none_or(|entry| entry.user_text().is_none()) {
                    self.listeners = self.present();
                    self.act(|chat, _| chat.call_on(BotId(bot)));
                }
            }
            Step::GiveLore { bot, is_constant } => self.give_lore(bot, is_constant),
            Step::SumUp => self.act(|chat, _| chat.sum_up()),
            Step::SplitOrJoinRequests => self.edit_room(|room| room.has_separate_requests ^= true),
            Step::SetBudget(budget) => self.world.prompt_budget.set(budget),
            Step::Reload => self.tab.reload(),
            Step::Pin(index)
            | Step::Edit(index)
            | Step::Delete(index)
            | Step::Regenerate(index)
            | Step::Continue(index)
            | Step::Branch(index) => {
                if let Some((message, text, heard_by)) = self.pick(index) {
                    self.listeners = heard_by;
                    self.take_on(step, message, text);
                }
            }
        }
        self.answer_all();
    }

    fn give_lore(&mut self, bot: u32, is_constant: bool) {
        let mut entry = LoreEntry::new();
        entry.keys = vec!["lamp".into()];
        entry.content = self.word([bot].into());
        entry.is_private = true;
        entry.is_constant = is_constant;
        self.act(|chat, _| {
            let mut book = chat.lorebook(Some(BotId(bot))).cloned().unwrap_or_default();
            book.entries.push(entry);
            chat.set_lorebook(Some(BotId(bot)), book);
        });
    }

    fn take_on(&mut self, step: &Step, message: MessageRef, text: String) {
        match step {
            Step::Pin(_) => self.act(|chat, id| chat.pin_message(message, id).unwrap()),
            Step::Edit(_) => {
                let word = self.word(self.listeners.clone());
                self.tab.driver.change(|state, _| state.edit(message, &word)).unwrap();
            }
            Step::Delete(_) => self.tab.finish(async move |_, driver| {
                driver.delete_part(text.clone(), move |state| state.delete(message, &text)).await;
            }),
            Step::Regenerate(_) => self.act(|chat, _| chat.regenerate(message.entry)),
            Step::Continue(_) => self.act(|chat, _| chat.continue_reply(message.entry)),
            _ => {
                let original = self.tab.item();
                let copy = self
                    .tab
                    .driver
                    .inspect(|state, context| state.chat.room().copy_as(context.fresh_id()));
                self.tab.finish(async move |library, driver| {
                    driver.open(library.branch(original, &copy, message).await.unwrap()).await;
                });
            }
        }
    }

    fn answer_all(&mut self) {
        self.world.settle();
        while let Some(call) = self.tab.page.call() {
            self.answer(&call);
            self.world.settle();
        }
    }

    fn answer(&mut self, call: &Call) {
        let prompt = call.prompt();
        let shown = words_in(&prompt);
        let everything = shown.iter().cloned().collect::<Vec<_>>().join(" ") + " happened";
        if prompt.contains(CHAPTER_REQUEST) {
            return call.end(&everything);
        }
        // It writes for every bot, asked or not. Those whose lines are kept have been voiced.
        let lines = BOTS.map(|bot| (bot, self.word(self.listeners.clone())));
        let script =
            lines.iter().map(|(bot, word)| format!("{bot}: {word}")).collect::<Vec<_>>().join("\n");
        let summary = if prompt.contains("\"Summary:\"") {
            format!("Summary: {everything}\n")
        } else {
            String::new()
        };
        call.end(&(summary + &script));
        self.world.settle();
        let kept = self.tab.texts().join(" ");
        let (_, direction) = prompt.rsplit_once("Speaking next: ").unwrap();
        let is_voiced = |(bot, word): &&(u32, String)| {
            kept.contains(word) || direction.contains(&format!("{bot} ("))
        };
        let voiced: Bots = lines.iter().filter(is_voiced).map(|&(bot, _)| bot).collect();
        for word in &shown {
            assert!(voiced.is_subset(&self.knowers[word]), "{word} reached {voiced:?} in {prompt}");
        }
        self.requests.push((voiced, shown));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn no_secret_reaches_a_request_that_voices_a_bot_who_lacks_it(steps in steps()) {
        let mut run = Run::new();
        for step in &steps {
            run.take(step);
        }
        // Whatever has been stored by now is put to each bot once more.
        run.take(&Step::Reload);
        for bot in BOTS {
            run.take(&Step::Whisper([bot].into()));
        }
    }
}

#[test]
fn bots_that_know_the_same_things_share_a_request() {
    let mut run = Run::new();
    let voiced = |run: &mut Run| {
        run.requests.clear();
        run.listeners = run.present();
        run.tab.say("Mina, Joon, Sora?");
        run.answer_all();
        run.requests
            .iter()
            .map(|(bots, _)| bots.iter().copied().collect::<Vec<_>>())
            .collect::<BTreeSet<_>>()
    };
    assert_eq!(voiced(&mut run), [vec![1, 2, 3]].into());
    // Private lore that is not awake parts nobody.
    run.take(&Step::GiveLore { bot: 2, is_constant: false });
    assert_eq!(voiced(&mut run), [vec![1, 2, 3]].into());
    run.take(&Step::Whisper([1, 3].into()));
    assert_eq!(voiced(&mut run), [vec![1, 3], vec![2]].into());
    assert_eq!(run.requests.len(), 2);
}

#[test]
fn a_bot_still_knows_its_secret_many_chapters_and_a_reload_later() {
    for hearer in BOTS {
        let mut run = Run::new();
        run.take(&Step::Whisper([hearer].into()));
        (0..5).for_each(|_| run.take(&Step::TalkAtLength));
        run.take(&Step::Reload);
        assert!(run.tab.driver.room().chat.summary().chapters().len() > 3);
        for bot in BOTS {
            run.take(&Step::CallOn(bot));
            let (_, shown) = run.requests.last().unwrap();
            assert_eq!(shown.contains("w0w"), bot == hearer, "{bot} of {hearer}");
        }
    }
}

#[test]
fn a_bot_that_comes_back_remembers_what_was_said_before_it_left() {
    let mut run = Run::new();
    run.take(&Step::Say);
    run.take(&Step::SendAwayOrBringBack(2));
    (0..4).for_each(|_| run.take(&Step::TalkAtLength));
    run.take(&Step::Reload);
    run.take(&Step::SendAwayOrBringBack(2));
    run.take(&Step::CallOn(3));
    let (_, shown) = run.requests.last().unwrap();
    assert_eq!(shown.iter().collect::<Vec<_>>(), ["w0w", "w1w", "w2w", "w3w"]);
}
