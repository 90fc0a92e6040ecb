//! The board as the search sees it. A move updates only the cells in line with it.

use madang_omok::{Board, Game, Rule, Stone};

use crate::{
    cell::{CELLS, Cell, DIRECTIONS},
    shape::{BLOCKED, OFFSETS, OWN, PLACES, Shapes, Window},
    threat::{Prospect, Threat},
};

/// The board from one player's side.
#[derive(Clone)]
struct View {
    shapes: &'static Shapes,
    windows: Box<[[Window; 4]; CELLS]>,
    /// The default wherever a cell is taken or off the board.
    prospects: Box<[Prospect; CELLS]>,
    threat_counts: [i16; Threat::COUNT],
    value: i32,
}

impl View {
    fn new(overline_wins: bool) -> Self {
        Self {
            shapes: Shapes::table(overline_wins),
            windows: Box::new([[0; 4]; CELLS]),
            prospects: Box::new([Prospect::default(); CELLS]),
            threat_counts: [0; Threat::COUNT],
            value: 0,
        }
    }

    fn refresh(&mut self, cell: Cell) {
        let shapes = self.windows[cell.index()].map(|window| self.shapes.of(window));
        self.set(cell, Prospect::of(shapes));
    }

    fn set(&mut self, cell: Cell, new: Prospect) {
        let old = std::mem::replace(&mut self.prospects[cell.index()], new);
        self.threat_counts[old.threat as usize] -= 1;
        self.threat_counts[new.threat as usize] += 1;
        self.value += i32::from(new.value - old.value);
    }

    /// Adds to this cell's digit in each neighbour's window. A wrapped `change` takes away.
    fn spread(&mut self, from: Cell, change: Window, vacant: &[bool; CELLS]) {
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            for (offset, place) in OFFSETS.into_iter().zip(PLACES) {
                let cell = from.shifted(-offset * step);
                let window = &mut self.windows[cell.index()][direction];
                let before = *window;
                *window = before.wrapping_add(change.wrapping_mul(place));
                if vacant[cell.index()] && self.shapes.of(before) != self.shapes.of(*window) {
                    self.refresh(cell);
                }
            }
        }
    }
}

#[derive(Clone)]
pub(crate) struct Position {
    rule: Rule,
    /// Kept in step, so that the rules themselves judge fouls.
    board: Board,
    cells: Vec<Cell>,
    vacant: Box<[bool; CELLS]>,
    views: [View; 2],
    turn: Stone,
    hash: u64,
}

impl Position {
    pub(crate) fn of(game: &Game) -> Self {
        let (rule, size) = (game.rule(), game.size());
        let mut position = Self {
            rule,
            board: Board::new(size),
            cells: size.points().map(Cell::of).collect(),
            vacant: Box::new([false; CELLS]),
            views: Stone::BOTH.map(|stone| View::new(rule.overline_wins(stone))),
            turn: Stone::Black,
            hash: scramble(((rule as u64 + 1) << 32) | u64::from(size.lines())),
        };
        position.mark_edges();
        game.moves().iter().for_each(|&point| position.play(Cell::of(point)));
        position
    }

    fn mark_edges(&mut self) {
        self.cells.iter().for_each(|cell| self.vacant[cell.index()] = true);
        for &cell in &self.cells {
            let windows = DIRECTIONS.map(|step| {
                let beyond = |offset: i16| !self.vacant[cell.shifted(offset * step).index()];
                let digits = OFFSETS.into_iter().zip(PLACES);
                digits.filter(|&(offset, _)| beyond(offset)).map(|(_, place)| place * BLOCKED).sum()
            });
            for view in &mut self.views {
                view.windows[cell.index()] = windows;
                view.refresh(cell);
            }
        }
    }

    pub(crate) fn play(&mut self, cell: Cell) {
        self.set_stone(cell, Some(self.turn));
        for (view, side) in self.views.iter_mut().zip(Stone::BOTH) {
            view.set(cell, Prospect::default());
            view.spread(cell, if side == self.turn { OWN } else { BLOCKED }, &self.vacant);
        }
        self.turn = self.turn.opponent();
    }

    /// Takes back the last move, which was on this cell.
    pub(crate) fn undo(&mut self, cell: Cell) {
        self.turn = self.turn.opponent();
        self.set_stone(cell, None);
        for (view, side) in self.views.iter_mut().zip(Stone::BOTH) {
            let digit = if side == self.turn { OWN } else { BLOCKED };
            view.spread(cell, digit.wrapping_neg(), &self.vacant);
            view.refresh(cell);
        }
    }

    fn set_stone(&mut self, cell: Cell, stone: Option<Stone>) {
        self.vacant[cell.index()] = stone.is_none();
        self.hash ^= scramble((cell.index() * 2 + self.turn as usize) as u64);
        if let Some(point) = cell.point() {
            self.board.set(point, stone);
        }
    }

    pub(crate) const fn turn(&self) -> Stone {
        self.turn
    }

    /// The hash does not follow, so nothing may be stored under it afterwards.
    pub(crate) const fn give_turn_to(&mut self, stone: Stone) {
        self.turn = stone;
    }

    pub(crate) const fn hash(&self) -> u64 {
        self.hash
    }

    pub(crate) fn vacancies(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied().filter(|cell| self.vacant[cell.index()])
    }

    pub(crate) fn prospect(&self, cell: Cell, stone: Stone) -> Prospect {
        self.views[stone as usize].prospects[cell.index()]
    }

    /// How many cells offer this player exactly this threat, fouls included.
    pub(crate) fn count(&self, threat: Threat, stone: Stone) -> i16 {
        self.views[stone as usize].threat_counts[threat as usize]
    }

    /// A cell where this player may legally make exactly this threat.
    pub(crate) fn find(&self, threat: Threat, stone: Stone) -> Option<Cell> {
        if self.count(threat, stone) == 0 {
            return None;
        }
        let offers = |cell: Cell| self.prospect(cell, stone).threat == threat;
        self.cells.iter().copied().find(|&cell| offers(cell) && !self.is_foul(cell, stone))
    }

    pub(crate) fn is_foul(&self, cell: Cell, stone: Stone) -> bool {
        self.rule.restricts(stone)
            && self.prospect(cell, stone).suspect
            && cell.point().is_some_and(|point| self.rule.foul(&self.board, point, stone).is_some())
    }

    /// The worth of all that the vacant cells offer this player.
    pub(crate) fn value(&self, stone: Stone) -> i32 {
        self.views[stone as usize].value
    }
}

/// Spreads a small number over all 64 bits, in place of a table of random keys.
pub(crate) fn scramble(number: u64) -> u64 {
    fastrand::Rng::with_seed(number).u64(..)
}

#[cfg(test)]
mod tests {
    use madang_omok::Size;
    use proptest::prelude::*;

    use super::*;

    /// Stones crowd a corner, so that fouls and edges both come up.
    fn crowded_game(rule: Rule, spots: &[(u8, u8)]) -> Game {
        let mut game = Game::new(rule, Size::STANDARD);
        for point in spots.iter().filter_map(|&(x, y)| Size::STANDARD.point_at(x, y)) {
            if game.play(point).is_ok() && game.outcome().is_some() {
                game.undo();
            }
        }
        game
    }

    fn games() -> impl Strategy<Value = Game> {
        let spots = prop::collection::vec((0..9u8, 0..9u8), 0..70);
        (prop::sample::select(&Rule::ALL), spots).prop_map(|(rule, at)| crowded_game(rule, &at))
    }

    proptest! {
        #[test]
        fn patterns_agree_with_the_rules(game in games()) {
            let position = Position::of(&game);
            for cell in position.vacancies() {
                let mut after = game.clone();
                let legal = after.play(cell.point().unwrap()).is_ok();
                prop_assert_eq!(position.is_foul(cell, game.turn()), !legal);
                let five = position.prospect(cell, game.turn()).threat == Threat::Five;
                prop_assert_eq!(five, after.outcome().is_some());
            }
        }

        #[test]
        fn undo_restores_everything(game in games()) {
            let mut position = Position::of(&game);
            game.moves().iter().rev().for_each(|&point| position.undo(Cell::of(point)));
            let empty = Position::of(&Game::new(game.rule(), game.size()));
            prop_assert_eq!(position.hash, empty.hash);
            for (view, fresh) in position.views.iter().zip(&empty.views) {
                prop_assert_eq!(&view.prospects, &fresh.prospects);
                prop_assert_eq!(view.threat_counts, fresh.threat_counts);
                prop_assert_eq!(view.value, fresh.value);
            }
        }
    }
}
