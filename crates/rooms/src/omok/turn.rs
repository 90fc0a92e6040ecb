//! The question that a table asks a model. Its tools act on a copy of the table, and the real
//! one takes over what they did only if nothing has changed meanwhile.

use madang_llm::{Message, Question, Reply, Request, ToolCall, Verdict};
use madang_omok::{Game, Illegal, Point, Size, Stone};

use super::{
    Refusal, Seat, Setup, Standing, Strength, Table, briefing, intent,
    report::Oversight,
    tools::{self, Call, PlayMove, StartBoard},
};
use crate::{Id, Language};

const MAX_REPLY_TOKENS: u32 = 300;

/// Why a call or a reply is sent back. Each displays as what the model is told.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The rules refuse the move.
    #[error("That move is illegal: {0}.")]
    Illegal(#[from] Illegal),
    /// The move is for the side that is not to move.
    #[error("That move is out of turn: it is {0}'s turn.")]
    OutOfTurn(Stone),
    /// The text names no point.
    #[error("{0:?} is not a point on the board. Write a column letter and a row number.")]
    NotAPoint(String),
    /// The user's words do not ask for this.
    #[error("The user did not ask for that. If they want it, they can say so or use the board.")]
    NotAsked,
    /// The user has made no move.
    #[error("There is nothing to undo.")]
    NothingToUndo,
    /// Width and height differ.
    #[error("Boards are square, so {0} by {1} is not possible.")]
    NotSquare(i64, i64),
    /// The board would be too small or too large.
    #[error("Boards have 15 to 20 lines, not {0}.")]
    BoardSize(i64),
    /// The move passes over a five.
    #[error("Think again: {0} wins at once.")]
    MissedWin(Point),
    /// The move lets the opponent make five.
    #[error("Think again: your opponent wins next move unless you block at {0}.")]
    MissedBlock(Point),
    /// The words declare a win that has not happened.
    #[error("Nobody has won, so do not say so.")]
    FalseWin,
    /// It is the model's turn, and the reply holds no move.
    #[error("It is your turn. Call play_move with one empty point.")]
    NoMove,
    /// The user is waiting for an answer, and the reply is empty.
    #[error("Answer the user in a sentence.")]
    Silence,
    /// No tool has this name.
    #[error("There is no function called {0:?}.")]
    UnknownTool(String),
    /// The arguments do not fit the tool's schema.
    #[error("The arguments are wrong: {0}.")]
    Arguments(String),
}

/// Something that a tool did to the copy.
#[derive(Clone, Debug)]
pub(super) enum Deed {
    UserMove(Point),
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
        self.has_news |= matches!(call, Call::WhoseTurn | Call::ReadBoard | Call::CheckWin);
        let deed = match call {
            Call::WhoseTurn | Call::CheckWin => return Ok(briefing::standing(&self.copy)),
            Call::ReadBoard => return Ok(briefing::stones(self.copy.game())),
            Call::PlayMove(PlayMove { point, say }) => self.own_move(read_point(&point)?, &say)?,
            Call::PlayUserMove(call) => self.user_move(read_point(&call.at)?)?,
            Call::StartBoard(call) => self.new_board(&call)?,
            Call::Undo if !self.may_undo() => return Err(Fault::NotAsked),
            Call::Undo if !self.copy.can_undo() => return Err(Fault::NothingToUndo),
            Call::Undo => Deed::Undo,
            Call::ShowBoard => Deed::Show(self.copy.game().clone().into()),
        };
        Ok(self.perform(deed))
    }

    fn perform(&mut self, deed: Deed) -> String {
        self.copy.apply(&deed, self.copy.id());
        let result = match deed {
            Deed::Propose(_) => {
                "A game is under way, so the user has been asked to confirm.".into()
            }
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
        if after.outcome().is_none() && intent::claims_win(say) {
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
        self.words.push(say.into());
        Ok(Deed::OwnMove(point))
    }

    fn user_move(&self, point: Point) -> Result<Deed, Fault> {
        // Once a stone is down, the message has had its answer.
        if self.has_moved() || !self.heard.iter().any(|words| intent::allows_move(words, point)) {
            return Err(Fault::NotAsked);
        }
        match self.copy.check(point) {
            Ok(()) => Ok(Deed::UserMove(point)),
            Err(Refusal::Illegal(illegal)) => Err(illegal.into()),
            Err(_) => Err(self.out_of_turn()),
        }
    }

    fn new_board(&self, call: &StartBoard) -> Result<Deed, Fault> {
        if self.heard.is_empty() {
            return Err(Fault::NotAsked);
        }
        if call.width != call.height {
            return Err(Fault::NotSquare(call.width, call.height));
        }
        let size = u8::try_from(call.width).ok().and_then(|lines| Size::try_from(lines).ok());
        let mut setup = self.copy.setup();
        setup.size = size.ok_or(Fault::BoardSize(call.width))?;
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

    /// Each message that asks for it allows one undo.
    fn may_undo(&self) -> bool {
        let done = self.deeds.iter().filter(|deed| matches!(deed, Deed::Undo)).count();
        done < self.heard.iter().filter(|words| intent::allows_undo(words)).count()
    }

    fn has_moved(&self) -> bool {
        self.deeds.iter().any(|deed| matches!(deed, Deed::UserMove(_) | Deed::OwnMove(_)))
    }

    fn out_of_turn(&self) -> Fault {
        match self.copy.standing() {
            Standing::ToMove(stone) => Fault::OutOfTurn(stone),
            _ => Illegal::GameOver.into(),
        }
    }

    fn is_false_claim(&self, text: &str) -> bool {
        !matches!(self.copy.standing(), Standing::Won(_) | Standing::Resigned(_))
            && intent::claims_win(text)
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
        match (self.is_false_claim(text), self.deeds.is_empty()) {
            (true, true) => return Verdict::Reject(Fault::FalseWin),
            (false, true) if text.is_empty() => return Verdict::Reject(Fault::Silence),
            // What it did stands, and what it said is not worth another request.
            (true, false) => {}
            (false, _) => self.words.insert(0, text.into()),
        }
        Verdict::Accept(())
    }

    fn max_requests(&self) -> usize {
        self.max_requests
    }
}
