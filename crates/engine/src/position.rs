//! The board as the search sees it. A move updates only the cells in line with it.

use fearless_simd::{Level, dispatch, i8x32, prelude::*};
use madang_omok::{Board, Game, Rule, Size, Stone};

use crate::{
    cell::{CELLS, Cell, Cells, DIRECTIONS, SIDE},
    lines::{self, Lines, MIDDLE, Stretch},
    shape::{REACH, Reader},
    threat::{Crossing, Tally, Threat, ThreatTable},
};

/// The most cells that one move changes.
const MOST_CHANGES: usize = 4 * 2 * REACH as usize + 1;

/// What a cell offered both players before a move.
#[derive(Clone, Copy, Default)]
struct Change {
    cell: Cell,
    threats: [Threat; 2],
    crossings: [Crossing; 2],
}

/// All that it takes to undo a move.
#[derive(Clone, Copy)]
struct Step {
    changes: [Change; MOST_CHANGES],
    length: usize,
    tallies: [Tally; 2],
    hash: u64,
}

pub(crate) struct Position {
    rule: Rule,
    reader: Reader,
    threat_table: &'static ThreatTable,
    /// The low bit of each cell around [`MIDDLE`] whose shapes a move there can change.
    reach: Stretch,
    /// Kept in step where there are fouls, so that the rules themselves judge them.
    board: Board,
    lines: Lines,
    /// One bit for each stone, by row.
    taken: [u32; SIDE],
    crossings: Box<[[Crossing; 2]; CELLS]>,
    /// Quiet wherever a cell is taken or off the board.
    threats: Box<[[Threat; CELLS]; 2]>,
    tallies: [Tally; 2],
    /// The stones that were set up come first.
    moves: Vec<Cell>,
    /// Their colours.
    setup: Vec<Stone>,
    /// Who made the first move after them.
    first: Stone,
    /// One for each move. Those past the last move are kept for their memory.
    steps: Vec<Step>,
    turn: Stone,
    hash: u64,
}

impl Position {
    pub(crate) fn new(rule: Rule, size: Size) -> Self {
        let reader = Reader::new(rule);
        let lines = Lines::new(size);
        let mut crossings = Box::new([[Crossing::default(); 2]; CELLS]);
        for (cell, direction) in size.points().flat_map(|at| (0..4).map(move |d| (Cell::of(at), d)))
        {
            let shapes = reader.read(lines.around(cell, direction) >> (2 * (MIDDLE - REACH)));
            let both = &mut crossings[cell.index()];
            *both = [0, 1].map(|side| both[side].with(direction, shapes[side]));
        }
        // The sixth cell matters only where six in a row is no win.
        let reach = REACH - u8::from(Stone::BOTH.iter().all(|&stone| rule.overline_wins(stone)));
        Self {
            rule,
            reader,
            threat_table: ThreatTable::table(),
            reach: (MIDDLE - reach..=MIDDLE + reach).map(|at| 1 << (2 * at)).sum(),
            board: Board::new(size),
            lines,
            taken: [0; SIDE],
            crossings,
            threats: Box::new([[Threat::Quiet; CELLS]; 2]),
            tallies: [Tally::default(); 2],
            moves: Vec::new(),
            setup: Vec::new(),
            first: Stone::Black,
            steps: Vec::new(),
            turn: Stone::Black,
            hash: scramble(
                ((rule as u64 + 1) << 32)
                    | (u64::from(size.columns() ^ size.rows()) << 8)
                    | u64::from(size.columns()),
            ),
        }
    }

    pub(crate) fn of(game: &Game) -> Self {
        let mut position = Self::new(game.rule(), game.size());
        for (point, stone) in game.setup() {
            position.turn = stone;
            position.setup.push(stone);
            position.play(Cell::of(point));
        }
        position.first = game.mover(0);
        position.turn = position.first;
        // The same stones with the other side to move are another position.
        if position.first != Stone::BOTH[position.setup.len() % 2] {
            position.hash = !position.hash;
        }
        game.moves().iter().for_each(|&point| position.play(Cell::of(point)));
        position
    }

    /// The colour of the move with this index.
    pub(crate) fn mover(&self, index: usize) -> Stone {
        match self.setup.get(index) {
            Some(&stone) => stone,
            None if (index - self.setup.len()).is_multiple_of(2) => self.first,
            None => self.first.opponent(),
        }
    }

    pub(crate) fn play(&mut self, cell: Cell) {
        self.toggle(cell, Some(self.turn));
        let (hash, mut tallies) = (self.hash, self.tallies);
        self.hash = self.hash_after(cell);
        if self.steps.len() == self.moves.len() {
            self.steps.push(Step { changes: [Change::default(); _], length: 0, tallies, hash });
        }
        let step = &mut self.steps[self.moves.len()];
        let all_threats = &mut *self.threats;
        let all_crossings = &mut *self.crossings;
        let mut length = 0;
        let mut change = |cell: Cell, old: [Crossing; 2], new: [Threat; 2]| {
            let threats = [0, 1].map(|side| {
                let threat = std::mem::replace(&mut all_threats[side][cell.index()], new[side]);
                tallies[side].replace(threat, new[side]);
                threat
            });
            step.changes[length] = Change { cell, threats, crossings: old };
            length += 1;
        };
        change(cell, all_crossings[cell.index()], [Threat::Quiet; 2]);
        for (direction, stride) in DIRECTIONS.into_iter().enumerate() {
            let line = self.lines.around(cell, direction);
            let mut vacant = !(line | line >> 1) & self.reach;
            while vacant != 0 {
                let at = (vacant.trailing_zeros() / 2).to_le_bytes()[0];
                vacant &= vacant - 1;
                let neighbour = cell.shifted((i16::from(at) - i16::from(MIDDLE)) * stride);
                let shapes = self.reader.read(line >> (2 * (at - REACH)));
                let old = all_crossings[neighbour.index()];
                let new = [old[0].with(direction, shapes[0]), old[1].with(direction, shapes[1])];
                all_crossings[neighbour.index()] = new;
                change(
                    neighbour,
                    old,
                    [self.threat_table.of(new[0]), self.threat_table.of(new[1])],
                );
            }
        }
        (step.length, step.tallies, step.hash) = (length, self.tallies, hash);
        self.tallies = tallies;
        self.moves.push(cell);
        self.turn = self.turn.opponent();
    }

    /// Takes back the last move.
    pub(crate) fn undo(&mut self) {
        let Some(cell) = self.moves.pop() else { return };
        self.turn = self.turn.opponent();
        self.toggle(cell, None);
        let step = &self.steps[self.moves.len()];
        for &Change { cell, threats: [black, white], crossings } in &step.changes[..step.length] {
            self.crossings[cell.index()] = crossings;
            (self.threats[0][cell.index()], self.threats[1][cell.index()]) = (black, white);
        }
        (self.tallies, self.hash) = (step.tallies, step.hash);
    }

    fn toggle(&mut self, cell: Cell, stone: Option<Stone>) {
        self.lines.toggle(cell, self.turn);
        self.taken[cell.row()] ^= 1 << cell.column();
        if self.has_fouls(Stone::Black)
            && let Some(point) = cell.point()
        {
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

    /// The hash after this many of the moves, if there have been as many.
    pub(crate) fn hash_at(&self, moves: usize) -> Option<u64> {
        let earlier = self.steps[..self.moves.len()].get(moves).map(|step| step.hash);
        earlier.or((moves == self.moves.len()).then_some(self.hash))
    }

    /// The hash that the position would have after this move.
    pub(crate) const fn hash_after(&self, cell: Cell) -> u64 {
        self.hash ^ scramble((cell.index() * 2 + self.turn as usize) as u64)
    }

    pub(crate) const fn size(&self) -> Size {
        self.board.size()
    }

    pub(crate) fn moves(&self) -> &[Cell] {
        &self.moves
    }

    pub(crate) const fn lines(&self) -> &Lines {
        &self.lines
    }

    pub(crate) const fn is_vacant(&self, cell: Cell) -> bool {
        lines::part(self.lines.around(cell, 0), MIDDLE, 1) == lines::VACANT
    }

    /// The vacant cells within two steps of a stone, or three along a line.
    pub(crate) fn surroundings(&self) -> Cells {
        let on_board = ((1 << self.size().columns()) - 1) << REACH;
        Cells::by_row(self.size().rows(), |row| {
            let apart = |by: usize| self.taken[(row - by) % SIDE] | self.taken[(row + by) % SIDE];
            let close = apart(0) | apart(1) | apart(2);
            let far = apart(0) | apart(3);
            let square = close << 2 | close << 1 | close | close >> 1 | close >> 2;
            (square | far << 3 | far | far >> 3) & on_board & !apart(0)
        })
    }

    pub(crate) fn crossing(&self, cell: Cell, stone: Stone) -> Crossing {
        self.crossings[cell.index()][stone as usize]
    }

    pub(crate) fn threat(&self, cell: Cell, stone: Stone) -> Threat {
        self.threats[stone as usize][cell.index()]
    }

    /// Fouls are counted too.
    pub(crate) const fn tally(&self, stone: Stone) -> Tally {
        self.tallies[stone as usize]
    }

    /// The cells that offer this player this threat or a greater one, fouls included.
    pub(crate) fn reaching(&self, threat: Threat, stone: Stone) -> Cells {
        let threats: &[i8] = bytemuck::cast_slice(&self.threats[stone as usize]);
        let (rows, _) = threats.as_chunks::<SIDE>();
        dispatch!(Level::baseline(), simd => Cells::by_row(self.size().rows(), |row| {
            let reaching = i8x32::load_array_ref(simd, &rows[row]).simd_gt(threat as i8 - 1);
            u32::try_from(reaching.to_bitmask()).unwrap_or_default()
        }))
    }

    /// The cells where this player may legally make exactly this threat.
    pub(crate) fn legal_with(&self, threat: Threat, stone: Stone) -> impl Iterator<Item = Cell> {
        self.reaching(threat, stone)
            .filter(move |&cell| self.threat(cell, stone) == threat && !self.is_foul(cell, stone))
    }

    pub(crate) fn find(&self, threat: Threat, stone: Stone) -> Option<Cell> {
        (self.tally(stone).count(threat) > 0).then(|| self.legal_with(threat, stone).next())?
    }

    /// Whether this player may legally make exactly this threat.
    pub(crate) fn offers(&self, threat: Threat, stone: Stone) -> bool {
        self.tally(stone).count(threat) > 0
            && (!self.has_fouls(stone) || self.find(threat, stone).is_some())
    }

    pub(crate) const fn has_fouls(&self, stone: Stone) -> bool {
        self.rule.restricts(stone)
    }

    pub(crate) fn may_be_foul(&self, cell: Cell, stone: Stone) -> bool {
        self.has_fouls(stone) && self.crossing(cell, stone).is_suspect()
    }

    pub(crate) fn is_foul(&self, cell: Cell, stone: Stone) -> bool {
        self.may_be_foul(cell, stone)
            && cell.point().is_some_and(|point| self.rule.foul(&self.board, point, stone).is_some())
    }
}

/// Spreads a small number over all 64 bits, in place of a table of random keys. It needs no product
/// wider than that, which WebAssembly would have to work out in pieces.
pub(crate) const fn scramble(number: u64) -> u64 {
    const fn stir(bits: u64) -> u64 {
        let product = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ product >> 29
    }
    stir(stir(stir(number.wrapping_add(1))))
}

#[cfg(test)]
pub(crate) mod tests {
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

    pub(crate) fn games() -> impl Strategy<Value = Game> {
        let spots = prop::collection::vec((0..9u8, 0..9u8), 0..70);
        (prop::sample::select(&Rule::ALL), spots).prop_map(|(rule, at)| crowded_game(rule, &at))
    }

    proptest! {
        #[test]
        fn patterns_agree_with_the_rules(game in games()) {
            let position = Position::of(&game);
            for cell in game.size().points().map(Cell::of).filter(|&it| position.is_vacant(it)) {
                let mut after = game.clone();
                let legal = after.play(cell.point().unwrap()).is_ok();
                prop_assert_eq!(position.is_foul(cell, game.turn()), !legal);
                let five = position.threat(cell, game.turn()) == Threat::Five;
                prop_assert_eq!(five, after.outcome().is_some());
            }
        }

        #[test]
        fn undo_restores_everything(game in games()) {
            let mut position = Position::of(&game);
            game.moves().iter().for_each(|_| position.undo());
            let empty = Position::new(game.rule(), game.size());
            prop_assert_eq!((position.hash, position.tallies), (empty.hash, empty.tallies));
            prop_assert!(position.crossings == empty.crossings && position.threats == empty.threats);
            prop_assert!(position.lines == empty.lines && position.taken == empty.taken);
        }
    }
}
