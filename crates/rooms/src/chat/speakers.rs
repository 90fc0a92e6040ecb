//! Who should speak next. Left alone, a model lets the same one or two bots do all the talking.

use std::cmp::Reverse;

use super::{Bot, BotId, Entry, Room, Talkativeness, mention::is_named};

/// The bots to name in the next request: those whom the user named, those who have been quiet
/// for too long, and otherwise the most eager.
pub fn next(room: &Room, history: &[Entry]) -> Vec<BotId> {
    let called = called(room, history);
    let is_called = |bot: &Bot| called.contains(&bot.id);
    let mut bots: Vec<_> = room.unmuted().map(|bot| (bot, quiet_rounds(bot.id, history))).collect();
    bots.sort_by_key(|&(bot, quiet)| Reverse((is_called(bot), (quiet + 1) * 12 / patience(bot))));
    let wanted = if called.is_empty() { bots.len().div_ceil(3).max(2) } else { called.len() };
    let chosen = bots
        .iter()
        .enumerate()
        .filter(|&(rank, &(bot, quiet))| rank < wanted || quiet >= patience(bot));
    chosen.map(|(_, (bot, _))| bot.id).collect()
}

/// The bots whom the user has named since the last round.
pub fn called(room: &Room, history: &[Entry]) -> Vec<BotId> {
    let said: Vec<_> = history.iter().rev().map_while(Entry::user_text).collect();
    let named = room.unmuted().filter(|bot| said.iter().any(|text| is_named(&bot.name, text)));
    named.map(|bot| bot.id).collect()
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
