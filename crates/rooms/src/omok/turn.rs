//! The question that a table asks a model. Its tools act on a copy of the table, and the real
//! one takes over what they did only if nothing has changed meanwhile.

use std::convert::identity;

use madang_llm::{Message, Question, Reply, Request, ToolCall, Verdict};
use madang_omok::{Game, Illegal, Point, Size, Stone};

use super::{
    Act, Fault, Offer, Refusal, Seat, Setup, Standing, Strength, Table, briefing,
    claims::claims_win,
    facts::Topic,
    intent::{self, Support},
    narrow,
    reading::{self, Place, Reading},
    report::Oversight,
    tools::{self, Call, PlayMove, PlayUserMove, StartBoard},
};
use crate::{Id, Language, text::is_speech};

const MAX_REPLY_TOKENS: u32 = 300;

/// Something that a tool did to the copy.
#[derive(Clone, Debug)]
pub(crate) enum Deed {
    UserMove(Point),
    Offer(Offer),
    OwnMove(Point),
    Undo,
    Start(Setup),
    Propose(Setup),
    Show(Box<Game>),
}

/// Asks a model for its move, for an answer to the user's words, or for both.
#[derive(Clone, Debug)]
pub struct Turn {
    copy: Table,
    pub(super) own: Stone,
    /// The user's messages that it answers.
    pub(super) heard: Vec<String>,
    pub(super) deeds: Vec<Deed>,
    /// What it said along with its calls.
    pub(super) words: Vec<String>,
    pub(super) illegal_tries: usize,
    pub(super) was_warned: bool,
    /// Whether it has chosen a legal point, even if that was sent back.
    pub(super) found_legal_move: bool,
    /// What its calls did besides the deeds.
    pub(super) acts: Vec<Act>,
    language: Language,
    request: Request,
    max_requests: usize,
    /// Whether a call of the latest reply failed, or returned something to read.
    has_news: bool,
}

impl Turn {
    pub(super) fn new(table: &Table, own: Stone, language: Language, max_requests: usize) -> Self {
        let heard = table.talk.unanswered.clone();
        let is_to_move = table.standing() == Standing::ToMove(own);
        let mut lines =
            vec!["[Referee]".into(), briefing::stones(table.game()), briefing::standing(table)];
        if table.setup().seat(own) == Seat::Model(Strength::Assisted) && table.mover().is_some() {
            lines.push(briefing::threats(table.game()));
            if is_to_move {
                lines.push(format!(
                    "The engine's best moves for you: {}. Choose one.",
                    briefing::list(table.effort.shortlist.clone())
                ));
            }
        }
        lines.extend(is_to_move.then(|| "Call play_move now.".into()));
        let mut request = Request::new(
            [briefing::instructions(table, own, language)]
                .into_iter()
                .chain(briefing::history(&table.talk.remarks, own))
                .chain([Message::user(lines.join("\n"))]),
        );
        (request.tools, request.max_tokens) = (tools::all(), MAX_REPLY_TOKENS);
        request.must_call = is_to_move && heard.is_empty();
        Self {
            copy: table.clone(),
            own,
            heard,
            deeds: Vec::new(),
            words: Vec::new(),
            illegal_tries: 0,
            was_warned: table.effort.was_warned,
            found_legal_move: false,
            acts: Vec::new(),
            language,
            request,
            max_requests,
            has_news: false,
        }
    }

    /// Asks for one move in this position, with no help.
    pub(crate) fn unaided(game: Game, max_requests: usize) -> Self {
        let own = game.turn();
        let seats = Stone::BOTH
            .map(|stone| if stone == own { Seat::Model(Strength::Unaided) } else { Seat::Person });
        let mut table = Table::new(Id::new(0, 0), Setup { seats, ..Setup::default() });
        table.game = game;
        Self::new(&table, own, Language::English, max_requests)
    }

    /// Asks an assisted model what to make of the words of the person who is to move.
    pub(crate) fn hearing(
        game: Game,
        words: &str,
        language: Language,
        max_requests: usize,
    ) -> Option<Self> {
        let own = game.turn().opponent();
        let seats = Stone::BOTH
            .map(|stone| if stone == own { Seat::Model(Strength::Assisted) } else { Seat::Person });
        let mut table = Table::new(Id::new(0, 0), Setup { seats, ..Setup::default() });
        table.game = game;
        table.say(words, Id::new(0, 0)).ok()?;
        Some(Self::new(&table, own, language, max_requests))
    }

    pub(crate) fn deeds(&self) -> &[Deed] {
        &self.deeds
    }

    /// All that it has said.
    pub(crate) fn said(&self) -> String {
        let mut words = self.words.clone();
        words.dedup();
        words.join("\n").trim().into()
    }

    /// The model's own move, once it has made one.
    pub(crate) fn played(&self) -> Option<Point> {
        self.deeds
            .iter()
            .find_map(|deed| if let Deed::OwnMove(point) = deed { Some(*point) } else { None })
    }

    /// The colour of the model that is asked.
    pub const fn player(&self) -> Stone {
        self.own
    }

    fn run(&mut self, call: Call) -> Result<String, Fault> {
        let deed = match call {
            Call::WhoseTurn | Call::CheckWin => {
                return Ok(self.look(Act::CheckedStanding, briefing::standing(&self.copy)));
            }
            Call::ReadBoard => {
                return Ok(self.look(Act::ReadBoard, briefing::stones(self.copy.game())));
            }
            Call::PlayMove(PlayMove { point, say }) => self.own_move(read_point(&point)?, &say)?,
            Call::PlayUserMove(call) => self.user_move(read_point(&call.at)?)?,
            Call::StartBoard(call) => self.new_board(&call)?,
            Call::Undo => self.undo()?,
            Call::ShowBoard => Deed::Show(self.copy.game().clone().into()),
        };
        Ok(self.perform(deed))
    }

    fn look(&mut self, act: Act, facts: String) -> String {
        self.has_news = true;
        self.note(act);
        facts
    }

    fn note(&mut self, act: Act) {
        if !self.acts.contains(&act) {
            self.acts.push(act);
        }
    }

    /// Acts on what a small model takes the user to want.
    fn follow(&mut self, reading: Reading) -> Verdict<(), Fault> {
        let is_counted =
            matches!(reading, Reading::Move(Place::Beside { .. } | Place::Counted { .. }));
        let call = match reading {
            Reading::Talk { topic, answer } => return self.answer(&topic, answer.trim()),
            Reading::Move(place) => {
                let at = place
                    .point(self.copy.game(), self.own)
                    .map_or_else(identity, |it| it.to_string());
                Call::PlayUserMove(PlayUserMove { at })
            }
            Reading::Undo => Call::Undo,
            Reading::NewGame { lines, columns, rows, rule, user_colour } => {
                let size = self.copy.game().size();
                let width = columns.or(lines).unwrap_or(size.columns().into());
                let height = rows.or(lines).unwrap_or(size.rows().into());
                Call::StartBoard(StartBoard { width, height, rule, user_colour })
            }
        };
        let Err(fault) = self.run(call) else { return Verdict::Accept(()) };
        match fault {
            Fault::Illegal(illegal) if is_counted => self.note(Act::Refused(illegal)),
            Fault::OutOfTurn(_) => self.note(Act::OutOfTurn),
            _ => {}
        }
        // Why the user's move cannot be played is answer enough.
        let is_told = self.acts.iter().any(|act| matches!(act, Act::Refused(_) | Act::OutOfTurn));
        if is_told { Verdict::Accept(()) } else { Verdict::Reject(fault) }
    }

    /// States the fact that the model says is asked for, or else takes its own answer.
    fn answer(&mut self, topic: &str, own_words: &str) -> Verdict<(), Fault> {
        let language = Language::of_text(&self.heard.join("\n")).unwrap_or(self.language);
        let fact = Topic::named(topic).and_then(|it| it.answer(&self.copy, self.own, language));
        let Some(fact) = fact else { return self.speak(own_words) };
        self.words.insert(0, fact);
        Verdict::Accept(())
    }

    /// Takes the words that end the turn.
    fn speak(&mut self, text: &str) -> Verdict<(), Fault> {
        let fault = match text {
            "" => Some(Fault::Silence),
            _ if !is_speech(text) || tools::is_name(text) => Some(Fault::NotSpeech),
            _ => self.is_false_claim(text).then_some(Fault::FalseWin),
        };
        match fault {
            Some(fault) if self.deeds.is_empty() => return Verdict::Reject(fault),
            // What it did stands, and what it said is not worth another request.
            Some(_) => {}
            None => self.words.insert(0, text.into()),
        }
        Verdict::Accept(())
    }

    fn perform(&mut self, deed: Deed) -> String {
        self.copy.apply(&deed, self.copy.id());
        let result = match deed {
            Deed::Propose(_) => {
                "A game is under way, so the user has been asked to confirm.".into()
            }
            Deed::Offer(_) => "The user has been asked to confirm that.".into(),
            Deed::Show(_) => "The user can see the board now.".into(),
            _ => format!(
                "Done.\n{}\n{}",
                briefing::stones(self.copy.game()),
                briefing::standing(&self.copy)
            ),
        };
        self.deeds.push(deed);
        result
    }

    fn own_move(&mut self, point: Point, say: &str) -> Result<Deed, Fault> {
        let mut after = self.copy.game().clone();
        let strength = match self.copy.mover() {
            Some(Seat::Model(strength)) if self.is_to_move() => strength,
            _ => return Err(self.out_of_turn()),
        };
        after.play(point)?;
        self.found_legal_move = true;
        if after.outcome().is_none() && claims_win(say) {
            return Err(Fault::FalseWin);
        }
        if strength == Strength::Assisted
            && !self.was_warned
            && let Some(oversight) = Oversight::of(self.copy.game(), point)
        {
            self.was_warned = true;
            return Err(match oversight {
                Oversight::Win(point) => Fault::MissedWin(point),
                Oversight::Block(point) => Fault::MissedBlock(point),
            });
        }
        if is_speech(say) {
            self.words.push(say.into());
        }
        Ok(Deed::OwnMove(point))
    }

    fn user_move(&mut self, point: Point) -> Result<Deed, Fault> {
        // Once a stone is down or on offer, the message has had its answer.
        let Some(message) = self.heard.last() else { return Err(Fault::NotAsked) };
        if self.has_moved() {
            return Err(Fault::NotAsked);
        }
        match (intent::support(message, point, self.copy.game()), self.copy.check(point)) {
            (Support::Contradicted(named), _) => Err(Fault::OtherPoint(named)),
            (Support::Confirmed, Ok(())) => Ok(Deed::UserMove(point)),
            (Support::Unconfirmed, Ok(())) => Ok(Deed::Offer(Offer::Move(point))),
            (support, Err(Refusal::Illegal(illegal))) => {
                let is_named = intent::named_points(message) == [point];
                if support == Support::Confirmed || is_named && !intent::has_direction(message) {
                    self.note(Act::Refused(illegal));
                }
                Err(illegal.into())
            }
            (_, Err(_)) => Err(self.out_of_turn()),
        }
    }

    /// Each message allows one undo.
    fn undo(&self) -> Result<Deed, Fault> {
        let is_undo = |deed: &&Deed| matches!(deed, Deed::Undo | Deed::Offer(Offer::Undo));
        let done = self.deeds.iter().filter(is_undo).count();
        let confirmed = self.heard.iter().filter(|words| intent::confirms_undo(words)).count();
        if done >= self.heard.len() {
            Err(Fault::NotAsked)
        } else if !self.copy.can_undo() {
            Err(Fault::NothingToUndo)
        } else if done < confirmed {
            Ok(Deed::Undo)
        } else {
            Ok(Deed::Offer(Offer::Undo))
        }
    }

    fn new_board(&self, call: &StartBoard) -> Result<Deed, Fault> {
        if self.heard.is_empty() {
            return Err(Fault::NotAsked);
        }
        let size = |width: i64, height: i64| {
            Size::new(width.try_into().ok()?, height.try_into().ok()?).ok()
        };
        let misfit = if size(call.width, call.width).is_none() { call.width } else { call.height };
        let mut setup = self.copy.setup();
        setup.size = size(call.width, call.height).ok_or(Fault::BoardSize(misfit))?;
        setup.rule = call.rule.unwrap_or(setup.rule);
        if call.user_colour.is_some_and(|colour| setup.seat(colour) != Seat::Person) {
            setup.seats.reverse();
        }
        Ok(if self.copy.can_resign() { Deed::Propose(setup) } else { Deed::Start(setup) })
    }

    /// A new board may have given the model the other colour.
    fn is_to_move(&self) -> bool {
        matches!(self.copy.mover(), Some(Seat::Model(_))) && self.played().is_none()
    }

    fn has_moved(&self) -> bool {
        self.deeds.iter().any(|deed| {
            matches!(deed, Deed::UserMove(_) | Deed::OwnMove(_) | Deed::Offer(Offer::Move(_)))
        })
    }

    fn out_of_turn(&self) -> Fault {
        match self.copy.standing() {
            Standing::ToMove(stone) => Fault::OutOfTurn(stone),
            _ => Illegal::GameOver.into(),
        }
    }

    fn is_false_claim(&self, text: &str) -> bool {
        !matches!(self.copy.standing(), Standing::Won(_) | Standing::Resigned(_))
            && claims_win(text)
    }

    /// A reply with no call still counts if it names exactly one empty point.
    fn move_in_words(&mut self, text: &str) -> Result<(), Fault> {
        let (mut vacant, others): (Vec<_>, Vec<_>) = intent::points(text)
            .into_iter()
            .partition(|&point| self.copy.game().board().is_vacant(point));
        vacant.sort_unstable();
        vacant.dedup();
        let ((&[point], _) | (&[], &[.., point])) = (&vacant[..], &others[..]) else {
            return Err(Fault::NoMove);
        };
        let deed = self.own_move(point, text).inspect_err(|fault| self.count(fault))?;
        self.perform(deed);
        Ok(())
    }

    fn count(&mut self, fault: &Fault) {
        self.illegal_tries += usize::from(matches!(fault, Fault::Illegal(_) | Fault::NotAPoint(_)));
    }
}

fn read_point(text: &str) -> Result<Point, Fault> {
    intent::bare_point(text).ok_or_else(|| Fault::NotAPoint(text.chars().take(20).collect()))
}

impl Question for Turn {
    type Answer = ();
    type Fault = Fault;

    fn narrow(&mut self) {
        let ask = if self.heard.is_empty() { narrow::next_move } else { reading::request };
        let narrow = ask(&self.copy, self.own, self.language);
        self.request.messages = narrow.messages;
        self.request.shape = narrow.shape;
    }

    fn request(&self) -> Request {
        self.request.clone()
    }

    fn run_tool(&mut self, call: &ToolCall) -> Result<String, Fault> {
        let result = Call::try_from(call).and_then(|call| self.run(call));
        if let Err(fault) = &result {
            self.has_news = true;
            if call.name == "play_move" {
                self.count(fault);
            }
        }
        result
    }

    fn check(&mut self, reply: &Reply) -> Verdict<(), Fault> {
        let has_news = std::mem::take(&mut self.has_news);
        let text = reply.text.trim();
        let has_played = self.played().is_some();
        if reply.calls.is_empty() && self.request.must_call {
            return self.move_in_words(text).map_or_else(Verdict::Reject, Verdict::Accept);
        }
        if !has_played && !reply.calls.is_empty() && (has_news || self.request.must_call) {
            return Verdict::Continue;
        }
        match Reading::of(text) {
            Some(reading) if self.request.shape.is_some() => self.follow(reading),
            _ => self.speak(text),
        }
    }

    fn max_requests(&self) -> usize {
        self.max_requests
    }
}
