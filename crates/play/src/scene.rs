//! All of a game that anyone may see, and the rules by which it changes.

use madang_omok::{Action, Breach, Contest, GameResult, Illegal, Player, Stone};
use serde::{Deserialize, Serialize};

use crate::{Clocks, Command, Millis, Moment, Refusal, Terms};

/// The oldest lines of chat go.
const REMARKS_KEPT: usize = 40;

/// What needs both players' consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Proposal {
    /// To end the game as a draw.
    Draw,
    /// To go back to before the proposer's last action.
    TakeBack,
    /// To play again, with the other player opening.
    Rematch,
}

/// The latest proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// Who made it.
    pub by: Player,
    /// What it is.
    pub proposal: Proposal,
    /// Whether the other has said no.
    pub is_declined: bool,
}

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Remark {
    /// When it came. No two have the same time.
    pub at: Millis,
    /// Who wrote it.
    pub by: Player,
    /// Plain text.
    pub text: String,
}

/// A game, its clocks and its chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scene {
    /// The moves.
    pub contest: Contest,
    /// When this game, or this rematch, was set up.
    pub began: Millis,
    /// The names of those who are seated. A name may be empty.
    pub names: [Option<String>; 2],
    /// They start once each player has acted.
    pub clocks: Option<Clocks>,
    /// How it ended.
    pub result: Option<GameResult>,
    /// The latest proposal.
    pub offer: Option<Offer>,
    /// The chat, oldest first.
    pub remarks: Vec<Remark>,
    era: u32,
}

impl Scene {
    /// The longest line of chat.
    pub const MAX_REMARK_CHARS: usize = 300;
    /// A longer name is cut.
    pub const MAX_NAME_CHARS: usize = 24;

    pub(crate) fn new(terms: Terms, now: Millis) -> Self {
        let opener = if terms.colour == Stone::Black { Player::Host } else { Player::Guest };
        Self {
            contest: Contest::new(terms.rule, terms.size, terms.opening, opener),
            began: now,
            names: [None, None],
            clocks: terms.clock.map(Clocks::new),
            result: None,
            offer: None,
            remarks: Vec::new(),
            era: 0,
        }
    }

    /// Whether both seats are taken.
    pub fn is_full(&self) -> bool {
        self.names.iter().all(Option::is_some)
    }

    /// Names the position.
    pub fn moment(&self) -> Moment {
        Moment { era: self.era, actions: self.contest.actions().len() }
    }

    /// Whether a player may propose this now. What has been declined has to wait for the next move.
    pub fn can_propose(&self, player: Player, proposal: Proposal) -> bool {
        let is_repeat = |offer: Offer| {
            (offer.by, offer.proposal) == (player, proposal)
                && !(offer.is_declined && proposal == Proposal::Rematch)
        };
        let is_timely = match proposal {
            Proposal::Draw => self.result.is_none(),
            Proposal::TakeBack => self.result.is_none() && self.contest.has_acted(player),
            Proposal::Rematch => self.result.is_some(),
        };
        self.is_full() && is_timely && !self.offer.is_some_and(is_repeat)
    }

    pub(crate) fn name(&mut self, player: Player, name: &str) {
        self.names[player as usize] = Some(short_name(name));
    }

    /// Carries out a command that was given at a moment. A refusal changes nothing.
    pub(crate) fn obey(
        &mut self,
        player: Player,
        command: &Command,
        at: Moment,
        now: Millis,
    ) -> Result<(), Refusal> {
        match *command {
            Command::Say(ref text) => self.say(player, text, now)?,
            Command::Rename(ref name) => self.name(player, name),
            _ if !self.is_full() => return Err(Refusal::Alone),
            // A resignation holds even if the other has moved meanwhile.
            Command::Resign if at.era == self.era => {
                self.check_under_way()?;
                self.end(GameResult::Resignation(self.contest.colour(player.opponent())), now);
            }
            _ if at != self.moment() => return Err(Refusal::Stale),
            Command::Act(action) => self.act(player, action, now)?,
            Command::Propose(proposal) => self.propose(player, proposal, now)?,
            Command::Accept(proposal) => self.accept(player, proposal, now)?,
            Command::Decline | Command::Resign => self.decline(player),
        }
        Ok(())
    }

    /// Ends the game if a clock has run out.
    pub(crate) fn flag(&mut self, now: Millis) {
        if let Some((loser, deadline)) = self.clocks.and_then(|clocks| clocks.deadline())
            && deadline <= now
        {
            self.end(GameResult::Time(self.contest.colour(loser.opponent())), now);
        }
    }

    fn check_under_way(&self) -> Result<(), Refusal> {
        if self.result.is_some() { Err(Breach::from(Illegal::GameOver).into()) } else { Ok(()) }
    }

    fn act(&mut self, player: Player, action: Action, now: Millis) -> Result<(), Refusal> {
        self.check_under_way()?;
        if self.contest.actor() != player {
            return Err(Refusal::OutOfTurn);
        }
        self.contest.act(action)?;
        // As over a board, one may offer a draw and then move.
        let stands = Offer { by: player, proposal: Proposal::Draw, is_declined: false };
        self.offer.take_if(|offer| *offer != stands);
        if let Some(clocks) = &mut self.clocks
            && clocks.runner() == Some(player)
            && self.contest.actor() != player
        {
            clocks.add_increment(player);
        }
        match self.contest.game().outcome() {
            Some(outcome) => self.end(outcome.into(), now),
            None => self.run_clock(now),
        }
        Ok(())
    }

    fn run_clock(&mut self, now: Millis) {
        let has_begun = Player::BOTH.into_iter().all(|player| self.contest.has_acted(player));
        let runner = (has_begun && self.result.is_none()).then(|| self.contest.actor());
        if let Some(clocks) = &mut self.clocks {
            clocks.switch_to(runner, now);
        }
    }

    fn end(&mut self, result: GameResult, now: Millis) {
        self.result = Some(result);
        self.offer = None;
        self.run_clock(now);
    }

    fn propose(&mut self, player: Player, proposal: Proposal, now: Millis) -> Result<(), Refusal> {
        // Two who ask for the same have agreed. Each one's take-back is a different thing.
        if proposal != Proposal::TakeBack && self.accept(player, proposal, now).is_ok() {
            return Ok(());
        }
        if !self.can_propose(player, proposal) {
            return Err(Refusal::NotOpen);
        }
        self.offer = Some(Offer { by: player, proposal, is_declined: false });
        Ok(())
    }

    fn accept(&mut self, player: Player, proposal: Proposal, now: Millis) -> Result<(), Refusal> {
        let by = player.opponent();
        let open = Offer { by, proposal, is_declined: false };
        self.offer.take_if(|offer| *offer == open).ok_or(Refusal::NotOpen)?;
        match proposal {
            Proposal::Draw => self.end(GameResult::Draw, now),
            Proposal::TakeBack => {
                self.contest = self.contest.taken_back(by).ok_or(Refusal::NotOpen)?;
                self.era += 1;
                self.run_clock(now);
            }
            Proposal::Rematch => {
                self.contest = self.contest.rematch();
                self.clocks = self.clocks.map(|clocks| Clocks::new(clocks.control()));
                self.began = now.max(self.began + 1);
                self.result = None;
                self.era += 1;
            }
        }
        Ok(())
    }

    fn decline(&mut self, player: Player) {
        self.offer.take_if(|offer| offer.by == player && !offer.is_declined);
        if let Some(offer) = &mut self.offer {
            offer.is_declined = true;
        }
    }

    fn say(&mut self, by: Player, text: &str, now: Millis) -> Result<(), Refusal> {
        let text = one_line(text);
        if !(1..=Self::MAX_REMARK_CHARS).contains(&text.chars().count()) {
            return Err(Refusal::Length);
        }
        let at = self.remarks.last().map_or(now, |last| now.max(last.at + 1));
        self.remarks.push(Remark { at, by, text });
        self.remarks.drain(..self.remarks.len().saturating_sub(REMARKS_KEPT));
        Ok(())
    }
}

pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ").trim().into()
}

pub(crate) fn short_name(name: &str) -> String {
    one_line(name).chars().take(Scene::MAX_NAME_CHARS).collect()
}
