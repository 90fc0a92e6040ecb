//! Who should speak next. Left alone, a model lets the same one or two bots do all the talking.

use std::cmp::Reverse;

use super::{Audience, Bot, BotId, Entry, Room, Talkativeness, mention};

/// The bots to name in the next request: those whom the user named, those who have been quiet
/// for too long, and otherwise the most eager. All who hear a whisper that names nobody answer it.
pub fn next(room: &Room, history: &[Entry], audience: &Audience) -> Vec<BotId> {
    let mut called = called(room, history.iter());
    called.retain(|&bot| audience.includes(bot));
    let hearers = room.unmuted().filter(|bot| audience.includes(bot.id));
    if audience.is_whisper() {
        return if called.is_empty() { hearers.map(|bot| bot.id).collect() } else { called };
    }
    let is_called = |bot: &Bot| called.contains(&bot.id);
    let mut bots: Vec<_> = hearers.map(|bot| (bot, quiet_rounds(bot.id, history))).collect();
    bots.sort_by_key(|&(bot, quiet)| Reverse((is_called(bot), (quiet + 1) * 12 / patience(bot))));
    let wanted = if called.is_empty() { bots.len().div_ceil(3).max(2) } else { called.len() };
    let chosen = bots
        .iter()
        .enumerate()
        .filter(|&(rank, &(bot, quiet))| rank < wanted || quiet >= patience(bot));
    chosen.map(|(_, (bot, _))| bot.id).collect()
}

/// The bots whom the user has named since the last round.
pub fn called<'a>(room: &Room, history: impl DoubleEndedIterator<Item = &'a Entry>) -> Vec<BotId> {
    let said: Vec<_> = history.rev().map_while(Entry::user_text).collect();
    let is_named = |bot: &&Bot| {
        let mut names = mention::aliases(bot, &room.bots).into_iter().chain([bot.name.as_str()]);
        names.any(|name| said.iter().any(|text| mention::is_in(name, text)))
    };
    room.unmuted().filter(is_named).map(|bot| bot.id).collect()
}

/// How many rounds a bot sits out before it has to be asked.
const fn patience(bot: &Bot) -> usize {
    match bot.talkativeness {
        Talkativeness::Chatty => 1,
        Talkativeness::Normal => 3,
        Talkativeness::Quiet => 4,
    }
}

fn quiet_rounds(bot: BotId, history: &[Entry]) -> usize {
    let since =
        history.iter().rev().take_while(|entry| entry.lines().iter().all(|line| line.bot != bot));
    since.filter_map(Entry::round).filter(|round| !round.follows && round.take().is_some()).count()
}
