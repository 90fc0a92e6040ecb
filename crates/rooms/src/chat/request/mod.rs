//! From what some bots know to the request that voices them: its pieces, their fit, and its wording.

mod budget;
mod contents;
mod pieces;
pub(super) mod prompt;

use std::collections::BTreeMap;

use madang_llm::{Message, Request, estimate_tokens};

pub use contents::{Contents, Fate, Part, PartKind};
pub(super) use prompt::{Cue, Purpose};

use super::{
    BotId, Chapter, ChapterState, Chat, Entry, Room,
    knowledge::{Knowledge, RECENT_TALK},
};
use crate::Id;

/// With more entries than this since the last chapter, a new one is asked for.
const LONGEST_STRETCH: usize = 30;
/// Or with more bytes than this, which a small model's context still holds.
const LONGEST_TEXT: usize = 6_000;
/// A chapter that is asked for because the context is nearly full needs this many entries.
const SHORTEST_STRETCH: usize = 3;
/// The headings of the instructions, and the marks around each turn of them.
const HEADING_TOKENS: usize = 40;

/// A request, and what went into it.
pub(super) struct Plan {
    pub request: Request,
    pub contents: Contents,
    /// If it also asks for a summary: the chapter for that, and then any gap that comes before it.
    pub chapters: Vec<Chapter>,
}

/// Asks what bots say about something outside their room, where they know nothing of its talk.
pub(super) fn reaction(room: &Room, circle: &[BotId], speakers: &[BotId], event: &str) -> Request {
    let layout = prompt::Layout { room, audiences: &BTreeMap::new(), circle };
    let cue = Cue {
        speakers,
        purpose: Purpose::Reply,
        is_first_called: false,
        must_keep_secrets: false,
        wants_summary: false,
    };
    let mut request = layout.request(&pieces::of_cast(room, circle, &[], 0), &[], cue);
    request.messages.splice(1.., [Message::user(event)]);
    request
}

impl Chat {
    /// `cue` says who speaks, and `circle` who else may. All of them have this knowledge.
    pub(super) fn plan(
        &self,
        knowledge: &Knowledge,
        circle: &[BotId],
        cue: Cue,
        take: Id,
        budget: usize,
    ) -> Plan {
        let layout = prompt::Layout { room: &self.room, audiences: &self.audiences, circle };
        let frame = layout.request(&[], &[], cue);
        let frame: usize = frame.messages.iter().map(|it| estimate_tokens(it.text())).sum();
        let mut pieces = pieces::gather(&self.room, knowledge, circle, cue.speakers, take.seed());
        let costs: Vec<usize> = knowledge.talk.iter().map(|entry| layout.cost(entry)).collect();
        let fit = budget::fit(&mut pieces, &costs, budget.saturating_sub(frame + HEADING_TOKENS));
        let talk = &knowledge.talk[costs.len() - fit.talk..];

        let latest_exchange: usize = costs.iter().rev().take(2).sum();
        let is_full = fit.talk < costs.len() || fit.spare < latest_exchange;
        let chapters = if cue.wants_summary {
            self.due_chapters(knowledge, circle, talk, is_full, take)
        } else {
            Vec::new()
        };
        let request =
            layout.request(&pieces, talk, Cue { wants_summary: !chapters.is_empty(), ..cue });
        let contents = Contents::of(&request, budget, &pieces, knowledge, &costs, fit.talk);
        Plan { request, contents, chapters }
    }

    fn due_chapters(
        &self,
        knowledge: &Knowledge,
        circle: &[BotId],
        talk: &[&Entry],
        is_full: bool,
        id: Id,
    ) -> Vec<Chapter> {
        let unsummed =
            |talk: &[&Entry]| talk.iter().filter(|it| Some(it.id) > knowledge.frontier).count();
        let stretch = &talk[talk.len() - unsummed(talk)..];
        let bytes: usize = stretch.iter().flat_map(|entry| entry.texts()).map(str::len).sum();
        // When the oldest messages that fit are told of already, nothing is about to be lost.
        let is_losing = is_full && talk.len() <= stretch.len() + 2;
        let is_due = stretch.len() > LONGEST_STRETCH
            || bytes > LONGEST_TEXT && stretch.len() > RECENT_TALK * 3 / 2
            || is_losing && !stretch.is_empty() && unsummed(&knowledge.talk) >= SHORTEST_STRETCH;
        if !is_due {
            return Vec::new();
        }
        let kept = RECENT_TALK.min(stretch.len() / 3);
        let mut chapter = Chapter {
            audience: self.sharing(knowledge, circle),
            state: ChapterState::Fresh,
            after: knowledge.frontier,
            through: Some(stretch[stretch.len() - kept - 1].id),
            as_of: talk.last().map(|entry| entry.id),
            ..Chapter::new(id, "")
        };
        chapter.untold = self.untold(&chapter);
        let has_gap = knowledge.has_backlog || unsummed(&knowledge.talk) > stretch.len();
        let gap = if has_gap { chapter.unwritten_before(stretch[0].id) } else { None };
        chapter.after = gap.as_ref().map_or(chapter.after, |gap| gap.through);
        [chapter].into_iter().chain(gap).collect()
    }
}
