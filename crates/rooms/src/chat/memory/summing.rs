//! Writes the chapters that are stale or unwritten, each in a request of its own.

use madang_llm::{
    Ending, Message, Outcome, Question, Reply, Request, Verdict, estimate_tokens, strip_reasoning,
};

use super::{Chapter, ChapterState, heading};
use crate::{
    Language, Pause, Stale, Ticket,
    chat::{Chat, Entry, knowledge::WANTED_TALK},
    text::is_speech,
};

/// What the instructions take, and the marks around the messages.
const FRAME_TOKENS: usize = 150;

#[derive(Clone, Debug, Default)]
pub struct Summing {
    /// A program that drives a chat by itself cannot have a chapter written anew, so its summary stays.
    pub is_offered: bool,
    is_wanted: bool,
    /// The request in flight: its version, the chapter as it was, and what it will become.
    job: Option<(u64, Chapter, Vec<Chapter>)>,
    version: u64,
    pause: Option<Pause>,
}

impl Summing {
    /// The request in flight is out of date, and is made again.
    pub fn restart(&mut self) {
        self.job = None;
    }

    pub fn stop(&mut self) {
        self.is_wanted = false;
        self.job = None;
    }
}

/// Asks for the summary of some messages.
#[derive(Clone, Debug)]
pub struct NextChapter {
    request: Request,
}

/// A reply holds no summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Write only the summary, as one paragraph of plain sentences.")]
pub struct NoSummary;

impl Question for NextChapter {
    type Answer = String;
    type Fault = NoSummary;

    fn request(&self) -> Request {
        self.request.clone()
    }

    fn check(&mut self, reply: &Reply) -> Verdict<String, NoSummary> {
        let (headed, whole) = heading::split(strip_reasoning(&reply.text), |_| false);
        let text = format!("{}\n{whole}", headed.unwrap_or_default()).trim().to_owned();
        if text.contains(char::is_alphanumeric) && (is_speech(&text) || !text.starts_with('{')) {
            Verdict::Accept(text)
        } else {
            Verdict::Reject(NoSummary)
        }
    }
}

impl Chat {
    /// The longest chapter that is asked for.
    pub(in crate::chat) const CHAPTER_TOKENS: u32 = 512;

    /// Has every chapter written that is not fresh, the latest first.
    pub fn sum_up(&mut self) {
        self.summing.is_wanted = true;
        self.summing.pause = None;
    }

    /// Ends that. The chapters that are done stay.
    pub fn stop_summing(&mut self) {
        self.summing.stop();
    }

    /// Whether chapters are being written.
    pub const fn is_summing(&self) -> bool {
        self.summing.is_wanted
    }

    /// Why the writing of chapters has stopped short.
    pub const fn summing_pause(&self) -> Option<&Pause> {
        self.summing.pause.as_ref()
    }

    pub(in crate::chat) const fn wants_chapter(&self) -> bool {
        self.summing.is_wanted && self.summing.job.is_none()
    }

    /// The chapter to be written next. Its last entries have to be loaded first.
    pub(in crate::chat) fn due_chapter(&self) -> Option<&Chapter> {
        let mut chapters = self.summary.chapters().iter();
        chapters.rfind(|chapter| self.summing.is_wanted && !chapter.is_fresh())
    }

    /// The question for the latest messages of that chapter. With nothing there to ask about,
    /// the chapter shrinks or goes, and the caller should look again.
    pub(in crate::chat) fn next_chapter(&mut self, budget: usize) -> Option<(Ticket, NextChapter)> {
        if self.summing.job.is_some() {
            return None;
        }
        let Some(old) = self.due_chapter().cloned() else {
            self.summing.is_wanted = false;
            return None;
        };
        let stretch = self.entries.iter().rev().filter(|entry| old.spans(entry.id));
        let mut left = budget.saturating_sub(FRAME_TOKENS);
        let mut told: Vec<String> = Vec::new();
        let mut first = None;
        let mut has_more = false;
        for (entry, count) in stretch.zip(1..=WANTED_TALK) {
            if old.covers(entry.id, self.audience(entry.id)) && entry.texts().next().is_some() {
                let text = self.transcribe(entry);
                if estimate_tokens(&text) >= left && !told.is_empty() {
                    has_more = true;
                    break;
                }
                left = left.saturating_sub(estimate_tokens(&text) + 1);
                told.insert(0, text);
            }
            first = Some(entry.id);
            has_more = count == WANTED_TALK;
        }
        let rest = first.filter(|_| has_more).and_then(|first| old.unwritten_before(first));
        let after = rest.as_ref().map_or(old.after, |rest| rest.through);
        let mut new =
            Chapter { state: ChapterState::Fresh, after, as_of: old.through, ..old.clone() };
        new.untold.extend(self.untold(&new));
        new.untold.sort();
        new.untold.dedup();
        if told.is_empty() {
            // Its secrets still have to be remembered by something.
            new.text.clear();
            let kept = (!new.untold.is_empty()).then_some(new);
            self.replace_chapter(&old, kept.into_iter().chain(rest).collect());
            return None;
        }
        self.summing.version += 1;
        self.summing.job =
            Some((self.summing.version, old, [new].into_iter().chain(rest).collect()));
        let ticket = Ticket { room: self.room.id(), version: self.summing.version };
        Some((ticket, NextChapter::new(&told.join("\n"), self.room.language())))
    }

    pub(in crate::chat) fn awaits_chapter(&self, ticket: Ticket) -> bool {
        let job = self.summing.job.as_ref();
        job.is_some_and(|(version, ..)| {
            ticket == Ticket { room: self.room.id(), version: *version }
        })
    }

    /// Takes the end of that exchange. A chapter that was edited meanwhile stays as it is.
    pub(in crate::chat) fn settle_chapter(
        &mut self,
        ticket: Ticket,
        outcome: Outcome<String, NoSummary>,
    ) -> Result<(), Stale> {
        if !self.awaits_chapter(ticket) {
            return Err(Stale);
        }
        let (_, old, mut new) = self.summing.job.take().ok_or(Stale)?;
        self.summing.pause = match outcome.ending {
            Ending::Answered { answer, origin } => {
                new[0].text = answer;
                new[0].origin = Some(origin);
                self.replace_chapter(&old, new);
                return Ok(());
            }
            Ending::GaveUp => Some(Pause::GaveUp),
            Ending::Failed { failure, .. } => Some(Pause::Failed(failure)),
        };
        self.summing.is_wanted = false;
        Ok(())
    }

    fn replace_chapter(&mut self, old: &Chapter, new: Vec<Chapter>) {
        self.change_summary(|summary| {
            summary.edit(|chapters| {
                if let Some(at) = chapters.iter().position(|chapter| chapter == old) {
                    chapters.splice(at..=at, new);
                }
            });
        });
    }

    fn transcribe(&self, entry: &Entry) -> String {
        let lines = self.room.messages(entry).map(|(name, text)| format!("{name}: {text}"));
        lines.collect::<Vec<_>>().join("\n")
    }
}

impl NextChapter {
    fn new(transcript: &str, room_language: Language) -> Self {
        let language = Language::of_text(transcript).unwrap_or(room_language).english_name();
        let mut request = Request::new([
            Message::system(
                "You keep the notes of a conversation, for its speakers to remember it by.",
            ),
            Message::user(format!(
                "{transcript}\n\n[Sum up the messages above in one paragraph of under 120 words, \
                 in {language}. Keep names, facts, promises and decisions. Add nothing.]"
            )),
        ]);
        request.max_tokens = Chat::CHAPTER_TOKENS;
        Self { request }
    }
}
