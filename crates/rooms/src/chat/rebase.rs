//! Carries the edits of a room's draft over to the room as it has since become.

use super::{Bot, Room};

/// A field that the draft has left alone follows the room.
fn follow<T: Clone + PartialEq>(draft: &mut T, base: &T, current: &T) {
    if draft == base {
        draft.clone_from(current);
    }
}

impl Room {
    /// This draft, which began as `base`, with whatever else has happened to the room since: a
    /// character that was seated, a bot that was sent away, or another tab's edit.
    #[must_use]
    pub fn rebased(mut self, base: &Self, current: &Self) -> Self {
        follow(&mut self.title, &base.title, &current.title);
        follow(&mut self.scene, &base.scene, &current.scene);
        follow(&mut self.user_name, &base.user_name, &current.user_name);
        follow(&mut self.persona, &base.persona, &current.persona);
        follow(&mut self.writing, &base.writing, &current.writing);
        follow(
            &mut self.has_separate_requests,
            &base.has_separate_requests,
            &current.has_separate_requests,
        );
        follow(&mut self.chatter_rounds, &base.chatter_rounds, &current.chatter_rounds);
        let drafted = std::mem::take(&mut self.bots);
        for mut bot in drafted.iter().cloned() {
            match (base.bot(bot.id), current.bot(bot.id)) {
                (Some(before), _) if *before == bot && current.number(bot.id).is_none() => continue,
                (Some(before), Some(now)) => bot.rebase(before, now),
                // Its number has gone to another bot, whose secrets it must not inherit.
                (None, Some(_)) => {
                    bot.id = current.recruit(&[&drafted[..], &self.bots].concat()).id;
                }
                (_, None) => {}
            }
            self.bots.push(bot);
        }
        self.bots.extend(current.bots.iter().filter(|bot| base.bot(bot.id).is_none()).cloned());
        self
    }
}

impl Bot {
    fn rebase(&mut self, base: &Self, current: &Self) {
        follow(&mut self.name, &base.name, &current.name);
        follow(&mut self.avatar, &base.avatar, &current.avatar);
        follow(&mut self.personality, &base.personality, &current.personality);
        follow(&mut self.tone, &base.tone, &current.tone);
        follow(&mut self.talkativeness, &base.talkativeness, &current.talkativeness);
        follow(&mut self.picture, &base.picture, &current.picture);
        follow(&mut self.voice, &base.voice, &current.voice);
        follow(&mut self.directions, &base.directions, &current.directions);
        // The editor has no field for these.
        self.is_muted = current.is_muted;
        self.is_away = current.is_away;
        self.greeting = current.greeting;
    }
}
