//! Recognises the label at the start of a line, in all the ways that models write one.

use std::cell::Cell;

const BOT_WORDS: &[&str] = &["chatbot", "bot", "챗봇", "봇", "チャットボット", "ボット"];
const COUNTERS: &[&str] = &["번", "番"];
const COLONS: &[&str] = &[":", "："];
const BOLD: &[&str] = &["**"];
const OPENING: &[&str] = &["(", "（"];
const CLOSING: &[&str] = &[")", "）"];
/// A number with one of these after it is an amount, and no longer part of a time or a score.
const UNITS: &str = "시|일|월|년|개|명|살|번|원|층|등|학년|주|달|초|잔|마리|분|時|日|月|年|人|個|歳|才|回|円|階|位|週|秒|分|つ|本|枚|匹|\
    am|pm|st|nd|rd|th|%";
/// Two digits are minutes, unless they are an hour themselves.
const HOURS: &[&str] = &["시", "時"];
/// Longer numbers are years and amounts.
const MAX_DIGITS: usize = 2;
const MAX_ASIDE_CHARS: usize = 40;

pub struct Label<'a> {
    /// 0 is the user. It may be a number that is no bot.
    pub speaker: usize,
    pub rest: &'a str,
}

pub struct Reading<'a> {
    pub label: Option<Label<'a>>,
    /// False when more text on the line could change the reading.
    pub is_final: bool,
}

pub fn read<'a>(line: &'a str, names: &[&str]) -> Reading<'a> {
    let starved = Cell::new(false);
    let start = Cursor { rest: line, starved: &starved }.spaces();
    let start = start.maybe(&["- "]).spaces();
    let label = label(start, names).map(|(speaker, end)| {
        let own_name = speaker.checked_sub(1).and_then(|index| names.get(index));
        let after_name = own_name.and_then(|name| {
            let (start, is_bold) = end.spaces().bold();
            start.word(name)?.past_aside().colon(is_bold)
        });
        Label { speaker, rest: &line[line.len() - after_name.unwrap_or(end).rest.len()..] }
    });
    Reading { label, is_final: !starved.get() }
}

fn label<'c>(start: Cursor<'c>, names: &[&str]) -> Option<(usize, Cursor<'c>)> {
    let (start, is_bold) = start.bold();
    let named_end = |(speaker, head): (usize, Cursor<'c>)| Some((speaker, head.colon(is_bold)?));
    let ended = |head| named_end(head).filter(|(_, end)| is_bold || !end.is_before_time());
    // Names come first, because one may look like another label: "Bot 7", or "2B".
    (names
        .iter()
        .zip(1..)
        .find_map(|(name, number)| named(start, name, number).and_then(named_end)))
    .or_else(|| named(start, "user", 0).and_then(named_end))
    .or_else(|| numbered(start).and_then(ended))
    .or_else(|| if is_bold { numbered_and_named(start, names) } else { None })
    .or_else(|| {
        let (speaker, head) = bracketed(start)?;
        ended((speaker, head)).or_else(|| {
            let end = if is_bold { head.any(BOLD)? } else { head };
            // `[1](…)` is a link, and `[1]:30` has a digit after its colon.
            end.any(&["(", "[", ":", "："]).is_none().then_some((speaker, end))
        })
    })
}

/// `Mina`, `Mina(2)` or `Mina (smiling)`.
fn named<'c>(start: Cursor<'c>, name: &str, number: usize) -> Option<(usize, Cursor<'c>)> {
    if name.is_empty() {
        return None;
    }
    let end = start.word(name)?;
    let stated = || {
        let (number, end) = end.spaces().any(OPENING)?.number()?;
        Some((number, end.maybe(COUNTERS).any(CLOSING)?))
    };
    stated().or_else(|| Some((number, end.past_aside())))
}

/// `2`, `Bot 2`, `2번 챗봇` or `2 (Mina)`.
fn numbered(start: Cursor) -> Option<(usize, Cursor)> {
    let (number, end) = start.maybe(BOT_WORDS).spaces().number()?;
    let end = end.any(COUNTERS).map_or(end, |end| end.spaces().maybe(BOT_WORDS));
    Some((number, end.past_aside()))
}

/// What follows the opening stars of `**1: Mina**:`, `**1: Mina:**` or `**1. Mina**`.
fn numbered_and_named<'c>(start: Cursor<'c>, names: &[&str]) -> Option<(usize, Cursor<'c>)> {
    let (number, end) = numbered(start)?;
    let name = names.get(number.checked_sub(1)?)?;
    let end = end.any(&[":", "：", "."])?.spaces().word(name)?.past_aside();
    Some((number, end.colon(true).or_else(|| end.any(BOLD))?))
}

/// `[2]`.
fn bracketed(start: Cursor) -> Option<(usize, Cursor)> {
    let (number, end) = start.word("[")?.number()?;
    Some((number, end.word("]")?))
}

/// A place in a line. It notes whenever the line ends before a step could be decided.
#[derive(Clone, Copy)]
struct Cursor<'c> {
    rest: &'c str,
    starved: &'c Cell<bool>,
}

impl Cursor<'_> {
    fn next(self) -> Option<(char, Self)> {
        let mut chars = self.rest.chars();
        let next = chars.next();
        self.starved.set(self.starved.get() || next.is_none());
        Some((next?, Self { rest: chars.as_str(), ..self }))
    }

    fn word(self, word: &str) -> Option<Self> {
        word.chars().try_fold(self, |cursor, wanted| {
            let (found, after) = cursor.next()?;
            let is_same = found.to_lowercase().eq(wanted.to_lowercase())
                || found.to_uppercase().eq(wanted.to_uppercase());
            is_same.then_some(after)
        })
    }

    fn any(self, words: &[&str]) -> Option<Self> {
        words.iter().find_map(|word| self.word(word))
    }

    fn maybe(self, words: &[&str]) -> Self {
        self.any(words).unwrap_or(self)
    }

    fn spaces(self) -> Self {
        Self {
            rest: self.rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}'),
            ..self
        }
    }

    fn bold(self) -> (Self, bool) {
        self.any(BOLD).map_or((self, false), |after| (after, true))
    }

    fn digit(self) -> Option<(usize, Self)> {
        let (found, after) = self.next()?;
        let zero =
            ['0', '０'].into_iter().find(|&zero| (zero..).take(10).any(|digit| digit == found))?;
        Some((found as usize - zero as usize, after))
    }

    fn number(self) -> Option<(usize, Self)> {
        let (mut number, mut end) = self.digit()?;
        for _ in 1..MAX_DIGITS {
            if let Some((digit, after)) = end.digit() {
                (number, end) = (number * 10 + digit, after);
            }
        }
        Some((number, end))
    }

    /// A few words in round brackets.
    fn aside(self) -> Option<Self> {
        let inside = std::iter::successors(self.any(OPENING), |cursor| Some(cursor.next()?.1));
        inside.take(MAX_ASIDE_CHARS).find_map(|cursor| cursor.any(CLOSING))
    }

    fn past_aside(self) -> Self {
        self.spaces().aside().unwrap_or(self)
    }

    /// Whether digits follow that make a time or a score of what stands before them.
    fn is_before_time(self) -> bool {
        let mut end = self;
        let mut digits = 0;
        while let Some((_, after)) = end.digit() {
            end = after;
            digits += 1;
        }
        match digits {
            1 => !UNITS.split('|').any(|unit| end.word(unit).is_some()),
            2 => end.any(HOURS).is_none(),
            _ => false,
        }
    }

    /// The colon, with the end of the bold type on either side of it.
    fn colon(self, is_bold: bool) -> Option<Self> {
        let (before, has_closed) = if is_bold { self.bold() } else { (self, true) };
        let after = before.spaces().any(COLONS)?;
        if has_closed { Some(after) } else { after.spaces().any(BOLD) }
    }
}
