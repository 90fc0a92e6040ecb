//! A day as a list shows it, and what goes when it or a setting is erased.

use std::collections::HashSet;

use madang_catalog::{ItemKind, Shelf};
use madang_llm::{Message, Trace};

use super::{
    Note, Settings,
    prompt::{AROUND_CONCERN, AROUND_PERSONA, AROUND_WISH},
};
use crate::{
    Id, Language,
    erase::{ERASED, erase_between, words_of},
    item::{Day, Item, Listed},
    record::{Range, Record, Records, Unreadable, decode},
};

/// The first release filed every day's traces under this name.
const SHARED_OWNER: &str = "counsel";

/// All that was said on one day.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Log {
    /// Which.
    pub day: Day,
    /// Oldest first.
    pub notes: Vec<Note>,
}

impl Listed for Log {
    const KIND: ItemKind = ItemKind::CounselDay;

    fn read(records: &Records) -> Result<Self, Unreadable> {
        let (address, text) = records.on(Shelf::Counsel).next().ok_or(Unreadable::Misfiled)?;
        let notes = records.all();
        if notes.is_empty() {
            decode::<Note>(text)?;
        }
        Ok(Self { day: Day::read(address.owner()).ok_or(Unreadable::Misfiled)?, notes })
    }

    fn messages(&self) -> Vec<(Id, &str)> {
        self.notes.iter().map(|note| (note.id, note.text.as_str())).collect()
    }

    /// One day may carry on from another, so the traces of every day are swept.
    fn swept(_: Item) -> Vec<Range> {
        let dated = Range { from: "1970-".into(), ..Range::starting(Shelf::Traces, "9999-") };
        let shared = Range::starting(Shelf::Traces, SHARED_OWNER);
        vec![Range::all(Shelf::Counsel), Range::all(Shelf::Counsellors), dated, shared]
    }

    fn sweep(records: &mut Records) {
        records.keep_latest(Shelf::Counsellors);
        let settings: Settings = records.latest().unwrap_or_default();
        let notes: Vec<Note> = records.all();
        let texts = notes.iter().map(|note| note.text.as_str()).collect();
        let ids: HashSet<_> = records.on(Shelf::Counsel).map(|(address, _)| address.id()).collect();
        records.revise(|address, trace: &mut Trace| {
            if address.owner() != SHARED_OWNER && Day::read(address.owner()).is_none() {
                return true;
            }
            sweep_trace(trace, &texts, &settings);
            ids.contains(&address.id())
        });
    }
}

pub(super) fn sweep_trace(trace: &mut Trace, texts: &HashSet<&str>, settings: &Settings) {
    let is_persona = |old: &str| {
        old == settings.persona.trim()
            || Language::ALL.map(Settings::default_persona).contains(&old)
    };
    let mut has_lost_words = false;
    for message in trace.attempts.iter_mut().take(1).flat_map(|first| &mut first.prompt) {
        if let Message::System { text } = message {
            has_lost_words |= erase_between(text, AROUND_PERSONA, is_persona);
            has_lost_words |=
                erase_between(text, AROUND_CONCERN, |old| old == settings.concern.trim());
            has_lost_words |=
                erase_between(text, AROUND_WISH, |old| old == settings.tone.wish.trim());
        } else if !texts.contains(message.text()) {
            *words_of(message) = ERASED.into();
            has_lost_words = true;
        }
    }
    if has_lost_words {
        trace.attempts.iter_mut().for_each(|attempt| attempt.reply.reasoning.clear());
    }
}

impl Record for Note {
    const SHELF: Shelf = Shelf::Counsel;
}

impl Record for Settings {
    const SHELF: Shelf = Shelf::Counsellors;
}
