//! A tree of moves, a place in it, and what to ask the engine about both.

use std::time::Duration;

use madang_engine::{Assess, Evaluation, Line};
use madang_omok::{Game, GameTree, Illegal, Move, NodeId, Point, Stone};
use madang_tutor::Statement;

use super::{Grade, review::Review};

/// A search is so short that it never has to be cancelled, which would cost the engine its table.
const SEARCH_TIME: Duration = Duration::from_millis(250);
/// The position on show is searched this often, for a minute in all, and then the battery is
/// spared. Each time the table takes the search deeper.
const LIVE_SEARCHES: usize = 240;
const LINES_SHOWN: usize = 3;
pub(super) const LINES_REVIEWED: usize = 1;

/// A game, and what the engine has found in it so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    tree: GameTree,
    /// Whether the main line is a game that was played, which no move that is tried may lengthen.
    is_played: bool,
    /// Counts changes to the tree.
    revision: u64,
    node: NodeId,
    shown: Game,
    pub(super) review: Review,
    is_reviewing: bool,
    evaluation: Evaluation,
    searches_left: usize,
}

impl Study {
    /// Shows a game's end, and begins its review.
    #[expect(clippy::needless_pass_by_value, reason = "a released signature")]
    pub fn new(record: Game) -> Self {
        Self::of_tree(GameTree::from(&record), true)
    }

    pub(super) fn of_tree(tree: GameTree, is_played: bool) -> Self {
        let node = tree.end_from(NodeId::ROOT);
        let mut review = Review::new(tree.start().clone());
        review.follow(tree.main_line());
        Self {
            shown: tree.position(node),
            tree,
            is_played,
            revision: 0,
            node,
            review,
            is_reviewing: true,
            evaluation: Evaluation::default(),
            searches_left: LIVE_SEARCHES,
        }
    }

    /// What to ask the engine next.
    pub fn need(&self) -> Option<Assess> {
        self.needs().next()
    }

    /// All that there is to ask, the most urgent first. A first look at the board comes before the
    /// review, and a deeper one after it.
    pub(super) fn needs(&self) -> impl Iterator<Item = Assess> {
        let assess = |game: &Game, wanted| Assess { game: game.clone(), wanted, time: SEARCH_TIME };
        let mut live = self.is_searching().then(|| assess(&self.shown, LINES_SHOWN));
        let first_look = if self.searches_left == LIVE_SEARCHES { live.take() } else { None };
        let review = self.is_reviewing.then(|| self.review.unsearched()).into_iter().flatten();
        first_look
            .into_iter()
            .chain(review.map(move |game| assess(game, LINES_REVIEWED)))
            .chain(live)
    }

    /// Takes the engine's answer, unless its position is no longer on show or in the review.
    pub fn receive(&mut self, asked: &Assess, lines: Vec<Line>) {
        self.receive_evaluation(asked, lines.into());
    }

    pub(super) fn receive_evaluation(&mut self, asked: &Assess, evaluation: Evaluation) {
        if asked.wanted == LINES_SHOWN && asked.game == self.shown {
            let is_settled =
                evaluation.lines.first().is_none_or(|it| it.score.moves_to_five().is_some());
            self.searches_left = if is_settled { 0 } else { self.searches_left.saturating_sub(1) };
            if is_settled || evaluation.depth >= self.evaluation.depth {
                self.evaluation = evaluation;
            }
        } else if asked.wanted == LINES_REVIEWED {
            self.review.add(&asked.game, &evaluation.lines);
        }
    }

    /// Whether the position on show is still being searched.
    pub fn is_searching(&self) -> bool {
        self.searches_left > 0 && self.shown.outcome().is_none()
    }

    /// Stops that, or gives it another minute.
    pub const fn set_searching(&mut self, is_searching: bool) {
        self.searches_left = if is_searching { LIVE_SEARCHES } else { 0 };
    }

    /// How many positions have been reviewed, and of how many, while the review runs.
    pub fn progress(&self) -> Option<(usize, usize)> {
        (self.is_reviewing && !self.is_reviewed()).then(|| (self.review.done(), self.length() + 1))
    }

    /// Whether every move has been graded.
    pub fn is_reviewed(&self) -> bool {
        self.review.done() > self.length()
    }

    /// Cancels the review, or takes it up again.
    pub const fn set_reviewing(&mut self, is_reviewing: bool) {
        self.is_reviewing = is_reviewing;
    }

    /// Black's chance of winning after this many moves, once that position is reviewed.
    pub fn chance(&self, ply: usize) -> Option<f32> {
        self.review.chance(ply, Stone::Black)
    }

    /// How bad the move with this index was. The engine's own choice is never blamed.
    pub fn grade(&self, index: usize) -> Option<Grade> {
        self.review.grade(index)
    }

    /// How near a side's moves were to the engine's, from 0 to 1, once the review is done.
    pub fn accuracy(&self, stone: Stone) -> Option<f32> {
        if self.is_reviewed() { self.review.accuracy(stone) } else { None }
    }

    /// What the engine would have played in place of the move with this index.
    pub fn best_line(&self, index: usize) -> Option<&[Point]> {
        self.review.best_line(index)
    }

    /// The index and the grade of the last move on show, if it is a bad one of the record's.
    pub fn fault(&self) -> Option<(usize, Grade)> {
        let index = self.ply().checked_sub(1)?;
        if self.is_on_record() { Some((index, self.grade(index)?)) } else { None }
    }

    /// Why that move is bad, from the position before it, once the tutor has said.
    pub fn explanation(&self) -> Option<&[Statement]> {
        self.review.explanation(self.fault()?.0)
    }

    /// Shows the record after this many moves.
    pub fn go_to(&mut self, ply: usize) {
        let node = self.tree.line_from(NodeId::ROOT).take(ply.min(self.length()) + 1).last();
        self.select(node.unwrap_or_default());
    }

    /// Shows a position of the tree.
    pub fn select(&mut self, node: NodeId) {
        self.node = node;
        let game = self.tree.position(node);
        if game != self.shown {
            self.shown = game;
            self.evaluation = Evaluation::default();
            self.searches_left = LIVE_SEARCHES;
        }
    }

    /// Takes back the last move on show.
    pub fn back(&mut self) {
        let parent = self.tree.parent(self.node).unwrap_or_default();
        self.select(parent);
        if self.is_on_record() {
            self.go_to(self.ply());
        }
    }

    /// Shows the next move of this line.
    pub fn forward(&mut self) {
        self.select(self.tree.children(self.node).first().copied().unwrap_or(self.node));
    }

    /// Tries some moves, which become a variation. A refusal changes nothing.
    pub fn try_out(&mut self, points: &[Point]) -> Result<(), Illegal> {
        self.shown.with(points)?;
        points.iter().try_for_each(|&point| self.play(Move::Place(point)))
    }

    /// Tries one move.
    pub fn play(&mut self, played: Move) -> Result<(), Illegal> {
        if let Some(known) = self.tree.child(self.node, played) {
            self.select(known);
            return Ok(());
        }
        let is_at_end = self.node == self.tree.end_from(NodeId::ROOT);
        let is_closed = self.is_played || self.tree.result.is_some();
        // Trying it on a copy leaves no twin behind when it is refused.
        let mut tree = self.tree.clone();
        let from = if is_at_end && is_closed { tree.twin(self.node) } else { self.node };
        let node = tree.play(from, played)?;
        self.tree = tree;
        self.note_change();
        self.select(node);
        Ok(())
    }

    /// Replaces the comment on the position on show.
    pub fn set_comment(&mut self, text: &str) {
        if self.tree.comment(self.node) != text.trim() {
            self.tree.set_comment(self.node, text);
            self.note_change();
        }
    }

    /// Whether the line on show is a variation that may take the main line's place.
    pub fn can_promote(&self) -> bool {
        !self.is_played && !self.is_in_main_line()
    }

    /// Makes it the main line. The result was that of the old one.
    pub fn promote(&mut self) {
        if self.can_promote() {
            self.tree.promote(self.node);
            self.tree.result = None;
            self.note_change();
        }
    }

    /// Whether the last move on show may be deleted. Those of a game that was played may not.
    pub fn can_delete(&self) -> bool {
        self.node != NodeId::ROOT && !(self.is_played && self.is_in_main_line())
    }

    /// Deletes it, with all that follows it.
    pub fn delete(&mut self) {
        if !self.can_delete() {
            return;
        }
        if self.is_in_main_line() {
            self.tree.result = None;
        }
        let parent = self.tree.parent(self.node).unwrap_or_default();
        self.tree.remove(self.node);
        self.select(parent);
        let is_spent_twin = self.is_on_record()
            && !self.is_in_main_line()
            && self.tree.children(parent).is_empty()
            && self.tree.comment(parent).is_empty();
        if is_spent_twin {
            self.tree.remove(parent);
            self.go_to(self.ply());
        }
        self.note_change();
    }

    /// Takes another version of the tree, and stays as near as it can to the position on show.
    pub(super) fn replace_tree(&mut self, tree: GameTree) {
        let moves: Vec<Move> = self.moves().collect();
        if tree.start() != self.tree.start() {
            self.review = Review::new(tree.start().clone());
        }
        self.review.follow(tree.main_line());
        self.tree = tree;
        let mut node = NodeId::ROOT;
        for played in moves {
            let Some(next) = self.tree.child(node, played) else { break };
            node = next;
        }
        self.revision += 1;
        self.select(node);
    }

    /// How many of the moves on show are the record's.
    pub fn ply(&self) -> usize {
        self.review.shared(self.moves())
    }

    /// Whether all of them are.
    pub fn is_on_record(&self) -> bool {
        self.ply() == self.moves().count()
    }

    /// How many moves the record has.
    pub const fn length(&self) -> usize {
        self.review.length()
    }

    /// The game as it was played.
    pub const fn record(&self) -> &Game {
        self.review.end()
    }

    /// The position on show.
    pub const fn shown(&self) -> &Game {
        &self.shown
    }

    /// Its place in the tree.
    pub const fn node(&self) -> NodeId {
        self.node
    }

    /// The game with all that has been tried in it.
    pub const fn tree(&self) -> &GameTree {
        &self.tree
    }

    /// The best lines from the position on show, best first.
    pub fn lines(&self) -> &[Line] {
        &self.evaluation.lines
    }

    /// How deep they have been searched.
    pub const fn depth(&self) -> u8 {
        self.evaluation.depth
    }

    pub(super) const fn revision(&self) -> u64 {
        self.revision
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.tree.path(self.node).into_iter().filter_map(|id| self.tree.last_move(id))
    }

    fn is_in_main_line(&self) -> bool {
        self.tree.line_from(NodeId::ROOT).any(|id| id == self.node)
    }

    fn note_change(&mut self) {
        self.revision += 1;
        if !self.is_played {
            self.review.follow(self.tree.main_line());
        }
    }
}
