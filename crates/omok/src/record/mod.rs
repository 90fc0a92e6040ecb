//! Games as other programs save them.

mod draft;
mod link;
mod playok;
mod psq;
mod rif;
mod sgf;
mod text;

use std::borrow::Cow;

use crate::{Game, GameTree, Illegal, Move, NodeId, Point, Rule, Size, Stone};
use draft::Draft;

/// A way to write a game down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `h8 i9 …`, with no rule. Only a board that is not square is named, as `15x20` on top.
    Moves,
    /// The Smart Game Format.
    Sgf,
    /// Piskvork's, which Gomocup uses.
    Psq,
}

/// One game of a file.
///
/// ```
/// use madang_omok::{Format, Record};
///
/// let record = Record::read(b"(;GM[4]SZ[15];B[hh](;W[ig])(;W[ih]))")?;
/// assert_eq!(record.write(Format::Moves)?, "h8 i9");
/// # Ok::<(), madang_omok::RecordError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    tree: GameTree,
    /// The stones that the main line places.
    moves: Vec<Point>,
    is_rule_known: bool,
    caveats: Vec<Caveat>,
}

/// Why a record is refused. Moves count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    /// It is over [`Record::MAX_BYTES`].
    #[error("the record is over 4 MB")]
    TooLarge,
    /// It holds no game.
    #[error("that is no move text, SGF, .psq, .rec, RIF, PlayOK text or link in UTF-8")]
    NoGame,
    /// It stops before its end.
    #[error("the record is cut off")]
    CutOff,
    /// Its board is of this size.
    #[error("a board has 15 to 20 lines on each side, not {0}")]
    Size(String),
    /// This move is written like this.
    #[error("move {0}, {1:?}, is no point on the board")]
    NotAPoint(usize, String),
    /// This move is by the wrong colour.
    #[error("move {0} is out of turn")]
    OutOfTurn(usize),
    /// The rules bar this move.
    #[error("move {0} is illegal: {1}")]
    Illegal(usize, Illegal),
    /// Its set-up cannot be had by moves in turn, or is in the middle of the game.
    #[error("the stones that are set up cannot be played in turns")]
    Setup,
}

/// What had to be guessed or left out to read a record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Caveat {
    /// It states no rule, and is read under this one.
    #[error("the record states no rule, and is read as {}", .0.name())]
    RuleGuessed(Rule),
    /// It has a rule of this name, and is read under that one.
    #[error("the rule {:?} is not one of ours, and is read as {}", .0, .1.name())]
    RuleLacking(String, Rule),
    /// It states no size, and is read on this board.
    #[error("the record states no size, and is read as {}×{}", .0.columns(), .0.rows())]
    SizeGuessed(Size),
    /// This many variations end early, at a move or a set-up that cannot be played.
    #[error("variations that end early, where they cannot be played: {0}")]
    VariationsCut(usize),
    /// Some of its words are not in UTF-8.
    #[error("names or comments that are not in UTF-8 are garbled")]
    TextGarbled,
    /// A link is read up to this fault.
    #[error("the link is read up to where {0}")]
    Stopped(RecordError),
}

/// What a format has no place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Loss {
    /// The rule.
    #[error("the rule")]
    Rule,
    /// The size of the board.
    #[error("the size")]
    Size,
    /// The stones that stand before the first move.
    #[error("the stones that are set up")]
    Setup,
    /// Variations and comments.
    #[error("variations and comments")]
    Annotations,
    /// The players' names, the opening's swaps and the result.
    #[error("names, swaps and the result")]
    Details,
}

/// The games of a file in some format, each of which may be damaged.
type Drafts = Vec<Result<Draft, RecordError>>;

impl Record {
    /// The largest file.
    pub const MAX_BYTES: usize = 4_000_000;

    /// Reads the first game of a file in any of the formats.
    pub fn read(file: &[u8]) -> Result<Self, RecordError> {
        Self::read_all(file)?.next().ok_or(RecordError::NoGame)?
    }

    /// Reads each of its games. A damaged one does not spoil the others.
    pub fn read_all(
        file: &[u8],
    ) -> Result<impl ExactSizeIterator<Item = Result<Self, RecordError>> + use<>, RecordError> {
        if file.len() > Self::MAX_BYTES {
            return Err(RecordError::TooLarge);
        }
        let text = String::from_utf8_lossy(file);
        let is_utf8 = matches!(text, Cow::Borrowed(_));
        // In these two, a full-width bracket is a comment's own.
        let drafts = rif::read(&text).or_else(|| sgf::read(&text, is_utf8)).unwrap_or_else(|| {
            let typed: String = text.chars().map(as_typed).collect();
            let readers = [link::read, playok::read, psq::read, psq::read_rec];
            readers.iter().find_map(|read| read(&typed)).unwrap_or_else(|| text::read(&typed))
        });
        if drafts.is_empty() {
            return Err(RecordError::NoGame);
        }
        Ok(drafts.into_iter().map(|draft| draft?.checked()))
    }

    /// Reads the part of a link after its `?`. Nothing if that holds no game.
    pub fn read_query(query: &str) -> Option<Result<Self, RecordError>> {
        Some(link::read_query(query)?.and_then(Draft::checked))
    }

    /// That part of a link to the main line.
    pub fn query(&self) -> String {
        link::write(&self.tree)
    }

    /// Only SGF can hold everything. [`Self::losses`] says what another format leaves out.
    pub fn write(&self, format: Format) -> Result<String, RecordError> {
        let rule = self.is_rule_known.then(|| self.tree.start().rule());
        Ok(match format {
            Format::Moves => text::write(self.size(), self.tree.main_line()),
            Format::Sgf => sgf::write(&self.tree, rule),
            Format::Psq => psq::write(rule, self.size(), &self.in_turns()?),
        })
    }

    /// What this record has, and the format would leave out.
    pub fn losses(&self, format: Format) -> Vec<Loss> {
        let tree = &self.tree;
        let is_text = format == Format::Moves;
        let is_annotated = |id| tree.children(id).len() > 1 || !tree.comment(id).is_empty();
        let has_names = tree.players.iter().any(|name| !name.is_empty());
        let losses = [
            (Loss::Rule, is_text && self.is_rule_known),
            (Loss::Size, is_text && !text::keeps_size(self.size(), &self.moves)),
            (Loss::Setup, is_text && self.has_setup()),
            (Loss::Annotations, format != Format::Sgf && tree.walk().any(is_annotated)),
            (
                Loss::Details,
                format != Format::Sgf
                    && (has_names || tree.result.is_some() || tree.opening_note().is_some()),
            ),
        ];
        losses.into_iter().filter_map(|(loss, is_lost)| is_lost.then_some(loss)).collect()
    }

    /// The game to play on from, with any stones that are set up played in turns. A last move
    /// that loses by a foul is left out.
    pub fn game(&self) -> Result<Game, RecordError> {
        let end = self.tree.position(self.tree.end_from(NodeId::ROOT));
        if self.first_pass().is_some() {
            return Ok(end);
        }
        self.setup_in_turns()?.with(end.moves()).map_err(|_| RecordError::Setup)
    }

    /// The game with its variations, comments and names.
    pub const fn tree(&self) -> &GameTree {
        &self.tree
    }

    /// What had to be guessed or left out.
    pub fn caveats(&self) -> &[Caveat] {
        &self.caveats
    }

    /// The board.
    pub const fn size(&self) -> Size {
        self.tree.start().size()
    }

    /// The main line, without passes or any stones that are set up.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// Whether any stones stand before the first move.
    pub fn has_setup(&self) -> bool {
        self.tree.start().setup().next().is_some()
    }

    /// The number of the first move that is a pass.
    pub fn first_pass(&self) -> Option<usize> {
        self.tree.main_line().position(|played| played == Move::Pass).map(|index| index + 1)
    }

    fn in_turns(&self) -> Result<Vec<Point>, RecordError> {
        match self.first_pass() {
            Some(number) => Err(RecordError::OutOfTurn(number + 1)),
            None => Ok([self.setup_in_turns()?.moves(), &self.moves].concat()),
        }
    }

    fn setup_in_turns(&self) -> Result<Game, RecordError> {
        let start = self.tree.start();
        let [black, white] = Stone::BOTH.map(|colour| stones_of(start, colour));
        if black.len() != white.len() + start.turn() as usize {
            return Err(RecordError::Setup);
        }
        Game::from_stones(start.rule(), start.size(), &black, &white)
            .map_err(|_| RecordError::Setup)
    }
}

/// Two records of one game are equal, whatever had to be guessed to read them.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.tree == other.tree && self.is_rule_known == other.is_rule_known
    }
}

impl Eq for Record {}

impl From<GameTree> for Record {
    fn from(tree: GameTree) -> Self {
        let moves = tree.main_line().filter_map(Move::point).collect();
        Self { tree, moves, is_rule_known: true, caveats: Vec::new() }
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        GameTree::from(game).into()
    }
}

/// Full-width letters and old line ends, as plain ones.
fn as_typed(character: char) -> char {
    match character {
        '！'..='～' => char::from_u32(u32::from(character) - 0xfee0).unwrap_or(character),
        '\r' => '\n',
        '\u{feff}' => ' ',
        _ => character,
    }
}

fn stones_of(game: &Game, colour: Stone) -> Vec<Point> {
    game.setup().filter(|&(_, stone)| stone == colour).map(|(point, _)| point).collect()
}

/// SGF writes `15:20`.
fn size(text: &str) -> Result<Size, RecordError> {
    text.replace(':', "x").parse().map_err(|_| RecordError::Size(excerpt(text)))
}

fn excerpt(text: &str) -> String {
    text.trim().chars().take(20).collect()
}
