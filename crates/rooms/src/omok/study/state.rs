//! The analysis board, as the driver runs it.

use madang_catalog::{ItemKind, RoomKind};
use madang_llm::{Cause, Failure};
use madang_omok::{Game, GameTree, Illegal, Move, NodeId, Point, Rule, Size, Stone};
use madang_tutor::{Fact, Finding, Query, Statement};

use super::{
    Advice, SavedStudy, Study,
    advising::{Interruption, advise},
    coach::asked_points,
    searches::Searches,
};
use crate::{
    Id, MessageError,
    item::Item,
    protocol::{Change, Context, Opening, RoomState, Services, WorkerError},
    record::{Address, Key, Unreadable, decode},
    text::points_in,
};

/// The talk is stored with its study, so it must stay small. The oldest answers go.
const MOST_ADVICE: usize = 100;

/// A statement, as moves on a board. It changes nothing in the tree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Demonstration {
    /// Where it starts.
    pub from: Game,
    /// What is played.
    pub moves: Vec<Point>,
    /// The point that is forbidden after that.
    pub barred: Option<Point>,
    statement: Statement,
}

impl Demonstration {
    fn of(from: Game, statement: &Statement) -> Self {
        let barred =
            if let Fact::Foul(_) = statement.fact { statement.line.last().copied() } else { None };
        Self { from, moves: statement.demonstration(), barred, statement: statement.clone() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Errand {
    Search(u64),
    Question(Id),
}

pub enum Work {
    Search(Query),
    Question {
        advice: Advice,
        /// The moves to find facts about.
        points: Vec<Point>,
        has_model: bool,
    },
}

pub enum Answer {
    Search(Query, Result<Finding, WorkerError>),
    Question(Result<Advice, Interruption>),
}

/// The open study.
#[expect(clippy::struct_excessive_bools, reason = "none of them depends on another")]
pub struct State {
    id: Id,
    study: Study,
    is_of_game: bool,
    own: Option<Stone>,
    talk: Vec<Advice>,
    is_unsaved: bool,
    /// Whether its page is open. Otherwise the engine is left to the game.
    is_watched: bool,
    demonstration: Option<Demonstration>,
    refusal: Option<Illegal>,
    /// The tree before the last deletion, until the next change.
    before_deletion: Option<GameTree>,
    has_engine_failed: bool,
    /// The question that has no answer yet, and why, if it has stopped.
    question: Option<(Advice, Option<Failure>)>,
    /// The move that the question is about, if it names none.
    questioned_move: Option<Point>,
    /// The question that is being answered. No search starts meanwhile, since a model on this
    /// device needs the cores.
    answering: Option<Id>,
    searches: Searches,
}

impl State {
    /// Shows a study that is stored once it is changed.
    pub fn of(saved: SavedStudy) -> Self {
        Self {
            id: saved.id,
            study: Study::of_tree(saved.tree, saved.is_of_game),
            is_of_game: saved.is_of_game,
            own: saved.own,
            talk: saved.talk,
            is_unsaved: false,
            is_watched: false,
            demonstration: None,
            refusal: None,
            before_deletion: None,
            has_engine_failed: false,
            question: None,
            questioned_move: None,
            answering: None,
            searches: Searches::default(),
        }
    }

    /// Has it stored as it is.
    pub const fn keep(&mut self) {
        self.is_unsaved = true;
    }

    /// Whether it has changed since changes were last taken.
    pub const fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Brings the study of a saved game up to that game as it is now.
    pub fn catch_up(&mut self, game: &SavedStudy) {
        if game.id == self.id {
            let length = self.study.length();
            self.before_deletion = None;
            self.demonstration = None;
            self.study.replace_tree(game.grafted_on(self.study.tree().clone()));
            if self.study.length() != length {
                self.study.go_to(usize::MAX);
            }
        }
    }

    /// Says whether its page is open.
    pub const fn watch(&mut self, is_watched: bool) {
        self.is_watched = is_watched;
    }

    /// Names it.
    pub const fn id(&self) -> Id {
        self.id
    }

    /// Whether it belongs to a saved game.
    pub const fn is_of_game(&self) -> bool {
        self.is_of_game
    }

    /// The board.
    pub const fn study(&self) -> &Study {
        &self.study
    }

    /// Moves about in it, or changes it. That ends any demonstration.
    pub fn act(&mut self, act: impl FnOnce(&mut Study) -> Result<(), Illegal>) {
        let revision = self.study.revision();
        self.refusal = act(&mut self.study).err();
        self.demonstration = None;
        if self.study.revision() != revision {
            self.is_unsaved = true;
            self.before_deletion = None;
        }
    }

    /// Deletes the last move on show, with all that follows it.
    pub fn delete(&mut self) {
        // One undo brings back a whole run of deletions.
        let before = self.before_deletion.take().unwrap_or_else(|| self.study.tree().clone());
        self.act(|study| {
            study.delete();
            Ok(())
        });
        self.before_deletion = Some(before).filter(|before| before != self.study.tree());
    }

    /// Whether the last change was a deletion.
    pub const fn can_undelete(&self) -> bool {
        self.before_deletion.is_some()
    }

    /// Brings back what it took.
    pub fn undelete(&mut self) {
        if let Some(tree) = self.before_deletion.take() {
            self.study.replace_tree(tree);
            self.is_unsaved = true;
        }
    }

    /// Why the last move that was tried cannot be played.
    pub const fn refusal(&self) -> Option<Illegal> {
        self.refusal
    }

    /// Whether the engine's worker failed.
    pub const fn has_engine_failed(&self) -> bool {
        self.has_engine_failed
    }

    /// Asks again for whatever failed.
    pub fn retry(&mut self) {
        self.has_engine_failed = false;
        if let Some((_, failure)) = &mut self.question {
            *failure = None;
        }
    }

    /// The position that the coach speaks of: the one before the last move, if that move was bad
    /// or ended the game.
    pub fn subject(&self) -> Game {
        let is_behind = self.study.fault().is_some() || self.study.shown().outcome().is_some();
        if is_behind { self.previous() } else { self.study.shown().clone() }
    }

    fn previous(&self) -> Game {
        let tree = self.study.tree();
        tree.position(tree.parent(self.study.node()).unwrap_or_default())
    }

    fn last_point(&self) -> Option<Point> {
        self.study.tree().last_move(self.study.node())?.point()
    }

    /// Where a game that is tried again starts, and the user's colour in it. A bad move of the
    /// user's is taken back, so that they can replace it.
    pub fn retrial(&self) -> Option<(Game, Stone)> {
        let before = self.previous();
        let is_own_fault =
            self.study.fault().is_some() && self.own.is_none_or(|own| own == before.turn());
        let game = if is_own_fault { before } else { self.study.shown().clone() };
        let own = self.own.unwrap_or(game.turn());
        game.outcome().is_none().then_some((game, own))
    }

    /// Plays a statement about a position on the board.
    pub fn demonstrate(&mut self, from: Game, statement: &Statement) {
        self.demonstration = Some(Demonstration::of(from, statement));
    }

    /// Whether that is what the board shows.
    pub fn is_demonstrating(&self, from: &Game, statement: &Statement) -> bool {
        self.demonstration.as_ref().is_some_and(|it| it.from == *from && it.statement == *statement)
    }

    /// What the board shows in place of the study.
    pub const fn demonstration(&self) -> Option<&Demonstration> {
        self.demonstration.as_ref()
    }

    /// The coach's answers, oldest first.
    pub fn talk(&self) -> &[Advice] {
        &self.talk
    }

    /// The question that has no answer yet, and why, if it has stopped.
    pub fn question(&self) -> Option<(&Advice, Option<&Failure>)> {
        self.question.as_ref().map(|(advice, failure)| (advice, failure.as_ref()))
    }

    /// Asks the coach. It takes the place of a question that is still open.
    pub fn ask(&mut self, text: &str, fresh: Id) -> Result<(), MessageError> {
        let question = MessageError::check(text)?.to_owned();
        let named = points_in(text);
        let tree = self.study.tree();
        let is_named = |&node: &NodeId| {
            tree.last_move(node).and_then(Move::point).is_some_and(|it| named.contains(&it))
        };
        let is_about_vacancy = !asked_points(self.study.shown(), text).is_empty();
        let played = tree.path(self.study.node()).into_iter().rfind(is_named);
        // "Why not k8, next to h8?" is about k8, and "Why was h8 bad?" about the time of h8.
        let game = match played.filter(|&node| node == self.study.node() || !is_about_vacancy) {
            Some(node) => tree.position(tree.parent(node).unwrap_or_default()),
            None => self.subject(),
        };
        self.questioned_move = self.last_point().filter(|_| game != *self.study.shown());
        let advice =
            Advice { id: fresh, game, question, statements: Vec::new(), origin: None, trace: None };
        self.answering = None;
        self.has_engine_failed = false;
        self.question = Some((advice, None));
        Ok(())
    }

    fn next_question(&self, context: &dyn Context) -> Option<(Id, Work)> {
        let (advice, None) = self.question.as_ref()? else { return None };
        let mut points = asked_points(&advice.game, &advice.question);
        // A question that names no point is about the move that was made, or else the best one.
        if points.is_empty() && advice.game == *self.study.shown() {
            match self.study.lines().first() {
                Some(best) => points.extend(best.points.first()),
                None if self.study.is_searching() => return None,
                None => {}
            }
        } else if points.is_empty() {
            points.extend(self.questioned_move);
        }
        let has_model = context.model_choice(RoomKind::Omok.name()).is_some();
        Some((advice.id, Work::Question { advice: advice.clone(), points, has_model }))
    }

    fn missing_explanation(&self) -> Option<Query> {
        let (Some((index, _)), None) = (self.study.fault(), self.study.explanation()) else {
            return None;
        };
        let review = &self.study.review;
        let better = review.best_line(index)?.first().copied();
        Some(Query::Explain(review.position(index)?.clone(), review.played(index)?, better))
    }

    fn take_finding(&mut self, query: Query, finding: Result<Finding, WorkerError>) {
        match (query, finding) {
            (Query::Evaluate(asked), Ok(Finding::Evaluation(evaluation))) => {
                self.study.receive_evaluation(&asked, evaluation);
            }
            (Query::Explain(game, played, _), Ok(Finding::Statements(statements))) => {
                self.study.review.explain(&game, played, statements);
            }
            _ => self.has_engine_failed = true,
        }
    }
}

impl RoomState for State {
    type Listed = SavedStudy;
    type Ticket = Errand;
    type Need = Work;
    type Answer = Answer;

    const OPENING: Opening = Opening::Blank;

    fn blank(context: &dyn Context) -> Self {
        let empty = Game::new(Rule::Freestyle, Size::STANDARD);
        Self::of(SavedStudy::new(context.fresh_id(), GameTree::from(&empty)))
    }

    fn resume(head: &str, _: &dyn Context) -> Result<Self, Unreadable> {
        decode(head).map(Self::of)
    }

    fn item(&self) -> Option<Item> {
        Some(Item::Headed(ItemKind::Study, self.id))
    }

    fn absorb(&mut self, _: &Address, text: Option<&str>) -> Result<(), Unreadable> {
        if let Some(text) = text {
            let SavedStudy { tree, talk, .. } = decode(text)?;
            self.study.replace_tree(tree);
            self.talk = talk;
            self.before_deletion = None;
        }
        Ok(())
    }

    fn need(&mut self, context: &dyn Context) -> Option<(Errand, Work)> {
        let is_busy = self.answering.is_some() || !self.searches.has_room(context.cores());
        if is_busy || self.has_engine_failed {
            return None;
        }
        if let Some((id, work)) = self.next_question(context) {
            self.answering = Some(id);
            return Some((Errand::Question(id), work));
        }
        if !self.is_watched {
            return None;
        }
        let explanation = self.missing_explanation();
        let wanted = explanation.into_iter().chain(self.study.needs().map(Query::Evaluate));
        let (number, query) = self.searches.start(wanted)?;
        Some((Errand::Search(number), Work::Search(query)))
    }

    fn awaits(&self, errand: Errand) -> bool {
        match errand {
            Errand::Search(number) => self.searches.is_running(number),
            Errand::Question(id) => self.answering == Some(id),
        }
    }

    fn is_private(work: &Work) -> bool {
        matches!(work, Work::Search(_))
    }

    async fn perform(work: Work, services: &impl Services) -> Answer {
        match work {
            Work::Search(query) => Answer::Search(query.clone(), services.consult(query).await),
            Work::Question { advice, points, has_model } => {
                Answer::Question(advise(advice, points, has_model, services).await)
            }
        }
    }

    fn accept(&mut self, errand: Errand, answer: Answer, _: &dyn Context) {
        match errand {
            Errand::Search(number) => self.searches.finish(number),
            Errand::Question(_) => self.answering = None,
        }
        match answer {
            Answer::Search(query, finding) => self.take_finding(query, finding),
            Answer::Question(Ok(advice)) => {
                self.question = None;
                self.talk.push(advice);
                self.talk.drain(..self.talk.len().saturating_sub(MOST_ADVICE));
                self.is_unsaved = true;
            }
            Answer::Question(Err(Interruption::Worker)) => self.has_engine_failed = true,
            Answer::Question(Err(Interruption::Model(failure))) => {
                self.question = self.question.take().map(|(advice, _)| (advice, Some(failure)));
            }
        }
    }

    fn stop(&mut self) {
        self.answering = None;
        self.question =
            self.question.take().map(|(advice, _)| (advice, Some(Cause::Cancelled.into())));
    }

    fn take_changes(&mut self, _: &dyn Context) -> Vec<Change> {
        if !std::mem::take(&mut self.is_unsaved) {
            return Vec::new();
        }
        let saved = SavedStudy {
            id: self.id,
            tree: self.study.tree().clone(),
            is_of_game: self.is_of_game,
            own: self.own,
            talk: self.talk.clone(),
        };
        vec![Change::put(Key::of(self.id), &saved)]
    }
}
