//! Depth-first proof-number search (df-pn) over threats and their defences.
//!
//! It always works on the line that looks cheapest to decide, and stays there until that line has
//! become clearly dearer than the next best. Forcing lines leave the defender few moves, so they
//! look cheap, and are read very deeply without any limit on depth.

use std::collections::HashMap;

use madang_omok::Stone;

use super::{
    Attack, MAX_POSITIONS,
    guide::Guide,
    node::{Move, Node},
    numbers::{Numbers, UNIT},
    threat::{self, Run},
};
use crate::{
    budget::{Budget, Stopped},
    cell::{Cell, Cells},
    forcing::{Forced, MOST_FOURS},
    moves,
    network::Judge,
    position::Position,
    threat::Threat,
};

/// A closed three counts as a threat if it would win by at most this many fours.
const LONGEST_THREAT: u8 = 12;

pub(super) struct ProofSearch<'a> {
    pub position: Position,
    pub nodes: HashMap<u64, Node>,
    guide: Guide<'a>,
    attacker: Stone,
    attack: Attack,
    /// The most stones that may be on the board when the five is made.
    pub horizon: usize,
}

impl<'a> ProofSearch<'a> {
    pub fn new(position: Position, judge: Judge<'a>, attack: Attack) -> Self {
        Self {
            attacker: position.turn(),
            position,
            nodes: HashMap::new(),
            guide: Guide::new(judge),
            attack,
            horizon: usize::MAX,
        }
    }

    /// Whether the attacker wins.
    pub fn decide(&mut self, budget: &mut Budget) -> Result<bool, Stopped> {
        Ok(self.visit(Numbers::UNLIMITED, budget)? == Numbers::SUCCESS)
    }

    /// Whether the attacker wins by this move. If not, it comes with the defence that holds, unless
    /// the move is no threat and needs none.
    pub fn decide_move(
        &mut self,
        cell: Cell,
        budget: &mut Budget,
    ) -> Result<(bool, Option<Cell>), Stopped> {
        let wins = self.visit_after(cell, Numbers::UNLIMITED, budget)? == Numbers::SUCCESS;
        self.position.play(cell);
        let mut defences =
            self.nodes.get(&self.position.hash()).into_iter().flat_map(|it| &it.moves);
        let holding = defences.find(|it| it.numbers == Numbers::SUCCESS).map(|it| it.cell);
        self.position.undo();
        Ok((wins, holding))
    }

    /// The first moves that win, and those that are still undecided. All get equal and growing
    /// shares of the work, so that a hard one cannot starve the rest.
    pub fn decide_each_move(&mut self, budget: &mut Budget) -> (Vec<Cell>, Vec<Cell>) {
        let is_five =
            |position: &Position, cell| position.threat(cell, position.turn()) == Threat::Five;
        let (mut winning, mut undecided): (Vec<Cell>, Vec<Cell>) =
            self.attacks().into_iter().partition(|&cell| is_five(&self.position, cell));
        let mut share = UNIT;
        let mut is_stopped = false;
        while !undecided.is_empty() && !is_stopped {
            share = share.saturating_mul(2);
            undecided.retain(|&cell| {
                let result = if is_stopped {
                    Err(Stopped)
                } else {
                    self.visit_after(cell, Numbers { succeed: share, fail: share }, budget)
                };
                is_stopped = result.is_err();
                winning.extend(matches!(result, Ok(Numbers::SUCCESS)).then_some(cell));
                !result.is_ok_and(Numbers::is_decided)
            });
        }
        (winning, undecided)
    }

    /// Works on the position until it is decided, or one of its numbers reaches the limit.
    fn visit(&mut self, limit: Numbers, budget: &mut Budget) -> Result<Numbers, Stopped> {
        budget.spend()?;
        let hash = self.position.hash();
        let mut node = match self.nodes.remove(&hash) {
            Some(node) => node,
            None if self.nodes.len() >= MAX_POSITIONS => return Err(Stopped),
            None if self.position.turn() == self.attacker => self.open_attack(budget)?,
            None => self.open_defence(budget)?,
        };
        // No position can come again below itself, since stones are only ever added.
        let result = self.deepen(&mut node, limit, budget);
        let numbers = node.numbers;
        self.nodes.insert(hash, node);
        result.map(|()| numbers)
    }

    fn visit_after(
        &mut self,
        cell: Cell,
        limit: Numbers,
        budget: &mut Budget,
    ) -> Result<Numbers, Stopped> {
        self.position.play(cell);
        let numbers = self.visit(limit.flipped(), budget);
        self.position.undo();
        Ok(numbers?.flipped())
    }

    fn deepen(
        &mut self,
        node: &mut Node,
        limit: Numbers,
        budget: &mut Budget,
    ) -> Result<(), Stopped> {
        loop {
            if node.numbers == Numbers::FAILURE && !node.is_complete {
                self.complete_defences(node);
            }
            if node.numbers.is_decided() || !node.numbers.is_within(limit) {
                return Ok(());
            }
            let Some((at, limit)) = node.choose(limit) else { return Ok(()) };
            let cell = node.moves[at].cell;
            node.moves[at].numbers = self.visit_after(cell, limit, budget)?;
            node.update();
            if node.numbers == Numbers::SUCCESS && self.position.turn() == self.attacker {
                self.guide.note_win(cell);
            }
        }
    }

    fn open_attack(&mut self, budget: &mut Budget) -> Result<Node, Stopped> {
        let has_five = self.position.offers(Threat::Five, self.attacker);
        let Some(fours) = self.fours_in_reach().or(has_five.then_some(0)) else {
            return Ok(Node::decided(Numbers::FAILURE, Run::new()));
        };
        if let Some(run) = threat::find_run(&mut self.position, fours, budget)? {
            return Ok(Node::decided(Numbers::SUCCESS, run));
        }
        let cells = self.attacks();
        Ok(Node::of_moves(self.rated(cells)))
    }

    /// How many fours the attacker has time for, before an open four, its block and the five.
    /// Nothing if there is no time even for those three.
    fn fours_in_reach(&self) -> Option<u8> {
        let waiting = usize::from(self.position.turn() != self.attacker);
        let spare = self.horizon.checked_sub(self.position.moves().len() + waiting + 3)?;
        Some(u8::try_from(spare / 2).unwrap_or(u8::MAX).min(MOST_FOURS))
    }

    /// Every move that may be a threat. Whether it is one shows when the defender has to answer it.
    fn attacks(&self) -> Vec<Cell> {
        let position = &self.position;
        let turn = position.turn();
        let is_attack = |&cell: &Cell| {
            let is_four = position.threat(cell, turn) >= Threat::Four;
            is_four || self.attack == Attack::Threats && position.crossing(cell, turn).makes_three()
        };
        let cells: Vec<Cell> = match position.find(Threat::Five, turn.opponent()) {
            // A block need be no threat itself, if an earlier one still stands.
            Some(block) => position
                .legal_with(Threat::Five, turn)
                .filter(|&it| it != block)
                .chain([block])
                .collect(),
            None => position.surroundings().filter(is_attack).collect(),
        };
        cells.into_iter().filter(|&cell| !position.is_foul(cell, turn)).collect()
    }

    fn open_defence(&mut self, budget: &mut Budget) -> Result<Node, Stopped> {
        match Forced::of(&self.position, 0) {
            Forced::Result(score) if score.is_win() => {
                return Ok(Node::decided(Numbers::SUCCESS, Run::new()));
            }
            Forced::Result(_) => return Ok(Node::decided(Numbers::FAILURE, Run::new())),
            Forced::Block(cell) => return Ok(Node::of_moves(self.rated(vec![cell]))),
            Forced::Nothing => {}
        }
        let (Attack::Threats, Some(fours)) = (self.attack, self.fours_in_reach()) else {
            return Ok(Node::decided(Numbers::SUCCESS, Run::new()));
        };
        // A move is a threat if the attacker would win by fours, were the defender to pass.
        let defender = self.position.turn();
        self.position.give_turn_to(self.attacker);
        let run = threat::find_run(&mut self.position, fours.min(LONGEST_THREAT), budget);
        let mut cells = Vec::new();
        if let Ok(Some(run)) = &run {
            cells.clone_from(run);
            let blocks =
                &mut |at: &Position| cells.extend(at.reaching(Threat::Five, self.attacker));
            threat::wins(&mut self.position, run, blocks);
        }
        self.position.give_turn_to(defender);
        let Some(run) = run? else { return Ok(Node::decided(Numbers::SUCCESS, Run::new())) };
        if moves::is_threatened(&self.position) {
            cells = moves::sensible(&self.position);
        } else {
            cells.extend(self.position.reaching(Threat::Four, defender));
            cells = Cells::from_iter(cells).collect();
            cells.retain(|&cell| !self.position.is_foul(cell, defender));
        }
        Ok(Node { run, is_complete: false, ..Node::of_moves(self.rated(cells)) })
    }

    /// The obvious defences have all failed. Now every other legal move is tried against the run
    /// that is threatened, and any that spoils it is a defence too. This is what makes a proof
    /// exact, and it is left until now because few positions ever get so far.
    fn complete_defences(&mut self, node: &mut Node) {
        let defender = self.position.turn();
        let mut more = Vec::new();
        for cell in self.spoilers(&node.run) {
            let is_legal = self.position.is_vacant(cell) && !self.position.is_foul(cell, defender);
            if is_legal && node.moves.iter().all(|known| known.cell != cell) {
                self.position.play(cell);
                if !threat::wins(&mut self.position, &node.run, &mut |_| {}) {
                    more.push(cell);
                }
                self.position.undo();
            }
        }
        node.moves.extend(self.rated(more));
        node.update();
        node.is_complete = true;
    }

    /// Every cell where a stone of the defender's might spoil a run.
    ///
    /// Without fouls it has to take a point that the run needs, or make a four together with the
    /// blocks. A foul can hang on a stone anywhere, so with them every cell might.
    fn spoilers(&mut self, run: &[Cell]) -> Vec<Cell> {
        let (attacker, defender) = (self.attacker, self.position.turn());
        if self.position.has_fouls(attacker) || self.position.has_fouls(defender) {
            return self.position.size().points().map(Cell::of).collect();
        }
        let mut cells = run.to_vec();
        cells.extend(self.position.reaching(Threat::Four, defender));
        self.position.give_turn_to(attacker);
        threat::wins(&mut self.position, run, &mut |at| {
            cells.extend(
                at.reaching(Threat::Five, attacker).chain(at.reaching(Threat::Four, defender)),
            );
        });
        self.position.give_turn_to(defender);
        Cells::from_iter(cells).collect()
    }

    fn rated(&mut self, cells: Vec<Cell>) -> Vec<Move> {
        if self.position.turn() == self.attacker {
            self.guide.attacks(&self.position, cells)
        } else {
            self.guide.defences(&self.position, cells)
        }
    }
}
