//! The judge's questions as a small model is asked them. It names what changes, from lists of
//! spots, and code draws the board.

use std::iter::successors;

use madang_games::{Piece, Side, Spot, View};
use madang_llm::Shape;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    FormFault, Said,
    calls::{Judge, Placed, SetUp},
    form::{Narrow, Saying},
    judged::Stage,
    phase::Pending,
    prompt,
    repertoire::Repertoire,
};

const MAX_CHANGES: usize = 12;
const MAX_PIECES_EACH: usize = 24;
const GOES_ON: &str = "the game goes on";
const MOVES_AGAIN: &str = "an extra turn for the same player";
const DRAW: &str = "draw";
const WINS: [&str; 2] = ["player 1 wins", "player 2 wins"];
const PASS: &str = "pass";

#[derive(Deserialize, JsonSchema)]
struct Opening {
    rules: String,
    width: u8,
    height: u8,
    #[serde(default)]
    player_1_starts_on: Vec<Start>,
    #[serde(default)]
    player_2_starts_on: Vec<Start>,
    player_1_colour: String,
    player_2_colour: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum Start {
    Plain(String),
    Labelled { letter: String, on: String },
}

#[derive(Deserialize, JsonSchema)]
struct Proposal {
    #[serde(default)]
    from: Option<String>,
    to: String,
}

#[derive(Deserialize, JsonSchema)]
struct Changes {
    valid: bool,
    reason: String,
    /// The mover's new pieces, where the move's own words do not say.
    #[serde(default)]
    placed: Vec<String>,
    #[serde(default)]
    vacated: Vec<String>,
    #[serde(default)]
    flipped: Vec<String>,
    #[serde(default)]
    captured: Vec<String>,
    #[serde(default)]
    result: Option<String>,
}

pub fn set_up(read: impl Fn(SetUp) -> Result<Said, FormFault> + 'static) -> Narrow<Said> {
    let guidance = "Set up the game. Answer in JSON: rules in brief, the board's width and height, \
        and start, which is \"empty board\" or \"pieces on the board\". With pieces, list the \
        squares that each player starts on, with a letter for each piece only if there are several \
        kinds. Then give each player's colour or mark.";
    let side = Shape::Integer(1..=View::MAX_SIDE.into());
    let labelled = Shape::fields([("letter", Shape::Text(1)), ("on", Shape::Text(3))]);
    let spots = Shape::List(Shape::Either(vec![Shape::Text(3), labelled]).into(), MAX_PIECES_EACH);
    let with = |start: &str, pieces: &[(&'static str, Shape)]| {
        let board = [
            ("rules", Shape::Text(240)),
            ("width", side.clone()),
            ("height", side.clone()),
            ("start", Shape::choice([start])),
        ];
        let names = [("player_1_colour", Shape::Text(12)), ("player_2_colour", Shape::Text(12))];
        Shape::fields(board.into_iter().chain(pieces.to_vec()).chain(names))
    };
    let pieces = [("player_1_starts_on", spots.clone()), ("player_2_starts_on", spots)];
    let shape = Shape::Either(vec![with("empty board", &[]), with("pieces on the board", &pieces)]);
    Narrow::new(guidance, shape).read_by(move |opening: Opening| {
        let starts = [(1, opening.player_1_starts_on), (2, opening.player_2_starts_on)];
        let grid = starts.into_iter().flat_map(|(owner, spots)| {
            spots.into_iter().map(move |start| match start {
                Start::Plain(position) => Placed { position, owner, label: String::new() },
                Start::Labelled { letter, on } => Placed { position: on, owner, label: letter },
            })
        });
        read(SetUp {
            rules: opening.rules,
            first: opening.player_1_colour,
            second: opening.player_2_colour,
            light_first: false,
            on_lines: false,
            width: opening.width,
            height: opening.height,
            grid: grid.collect(),
        })
    })
}

pub fn propose(stage: &Stage, repertoire: Repertoire, refused: &[&str]) -> Narrow<Said> {
    let view = &stage.view;
    let is_own = |piece: &Piece| piece.owner == Some(stage.turn);
    let own = names(view, |piece| piece.is_some_and(is_own));
    let mut places = names(view, |piece| piece.is_none());
    places.retain(|name| !refused.contains(&name.as_str()));
    let mut guidance =
        format!("Empty: {}.\nAnswer in JSON. To put down a new piece, give to.", places.join(", "));
    if places.is_empty() || !refused.is_empty() {
        places.push(PASS.into());
    }
    let mut shapes = vec![Shape::fields([("to", Shape::Choice(places))])];
    let targets = names(view, |piece| !piece.is_some_and(is_own));
    if repertoire.moves_pieces && !own.is_empty() && !targets.is_empty() {
        guidance += " To move a piece, give from and to.";
        shapes.push(Shape::fields([("from", Shape::Choice(own)), ("to", Shape::Choice(targets))]));
    }
    Narrow::new(guidance, Shape::Either(shapes)).read_by(|Proposal { from, to }| {
        let spots: Vec<String> = from.into_iter().chain([to]).collect();
        match spots.join("-") {
            text if (1..=80).contains(&text.chars().count()) => Ok(Said(Saying::Move(text))),
            _ => Err(FormFault::Arguments("name one move".into())),
        }
    })
}

pub fn judge(
    stage: &Stage,
    repertoire: Repertoire,
    pending: &Pending,
    read: impl Fn(Judge) -> Result<Said, FormFault> + 'static,
) -> Narrow<Said> {
    let spots = stage.view.read(&pending.text).unwrap_or_default();
    let plain = after_plain_move(stage, &spots);
    let board = plain.as_ref().unwrap_or(&stage.view);
    let list = |names: Vec<String>| Shape::List(Shape::Choice(names).into(), MAX_CHANGES);
    let mut guidance: Vec<String> = spots.iter().map(|&spot| content(&stage.view, spot)).collect();
    let is_placement = plain.is_some() && !repertoire.moves_pieces;
    let empty = names(board, |piece| piece.is_none()).len();
    if is_placement {
        guidance.push(format!(
            "After it, player {} has {} in a row at most, and {empty} squares are empty.",
            prompt::number(stage.turn),
            longest_row(board, stage.turn),
        ));
    }
    guidance.push(
        "Answer in JSON: valid, and the reason in one sentence. For a valid move also:".into(),
    );
    let mut fields = vec![("valid", Shape::Boolean), ("reason", Shape::Text(160))];
    if plain.is_none() {
        guidance.push("placed: where the mover now has a piece that was not there.".into());
        fields.push(("placed", list(names(board, |_| true))));
        let own = names(board, |piece| piece.is_some_and(|it| it.owner == Some(stage.turn)));
        if !own.is_empty() {
            guidance.push("vacated: where the mover's piece came from, if it moved.".into());
            fields.push(("vacated", list(own)));
        }
    }
    let others = names(board, |piece| piece.is_some_and(|it| it.owner != Some(stage.turn)));
    if repertoire.takes_pieces && !others.is_empty() {
        guidance.push("flipped and captured: the other player's pieces that change sides, or leave the board. They are [] unless the rules say so.".into());
        fields.extend([("flipped", list(others.clone())), ("captured", list(others))]);
    }
    guidance.push("result: whether the game goes on, or who has won.".into());
    let can_go_on = !is_placement || repertoire.takes_pieces || empty > 0;
    let results = can_go_on.then_some(GOES_ON).into_iter().chain(WINS).chain([DRAW]);
    let again = (can_go_on && repertoire.repeats_turns).then_some(MOVES_AGAIN);
    fields.push(("result", Shape::choice(results.chain(again))));

    let board = board.clone();
    let mover = prompt::number(stage.turn);
    Narrow::new(guidance.join("\n"), Shape::Fields(fields))
        .read_by(move |changes: Changes| read(changes.verdict(&board, mover)))
}

impl Changes {
    /// The same verdict, with the whole board spelt out.
    fn verdict(self, board: &View, mover: u8) -> Judge {
        let placed = board.spots().filter_map(|spot| {
            let position = board.name(spot);
            let piece = board.piece(spot);
            if self.placed.contains(&position) || self.flipped.contains(&position) {
                return Some(Placed { position, owner: mover, label: String::new() });
            }
            if self.captured.contains(&position) || self.vacated.contains(&position) {
                return None;
            }
            let owner = piece?.owner.map_or(0, prompt::number);
            Some(Placed { position, owner, label: piece?.label.clone() })
        });
        let result = self.result.as_deref().unwrap_or(GOES_ON);
        let winner = (1..).zip(WINS).find(|&(_, wins)| wins == result).map(|(number, _)| number);
        Judge {
            valid: self.valid,
            decisive: winner.is_some() || result == DRAW,
            winner: winner.unwrap_or(0),
            moves_again: result == MOVES_AGAIN,
            grid: placed.collect(),
            reason: self.reason,
        }
    }
}

/// The board once a piece is put on the empty spot that is named, or moved between the two.
fn after_plain_move(stage: &Stage, spots: &[Spot]) -> Option<View> {
    let mut view = stage.view.clone();
    let (piece, to) = match *spots {
        [to] if view.piece(to).is_none() => {
            (Piece { owner: Some(stage.turn), label: String::new() }, to)
        }
        [from, .., to] => (cell(&mut view, from)?.take()?, to),
        _ => return None,
    };
    *cell(&mut view, to)? = Some(piece);
    Some(view)
}

/// Code counts it, because a small model cannot see a row in a list of squares.
fn longest_row(view: &View, side: Side) -> usize {
    let is_own = |spot: &Spot| view.piece(*spot).is_some_and(|piece| piece.owner == Some(side));
    let length = |start: Spot, (right, down): (i8, i8)| {
        let next = |&Spot(x, y): &Spot| {
            Some(Spot(x.checked_add_signed(right)?, y.checked_add_signed(down)?))
        };
        successors(Some(start), next).take_while(is_own).count()
    };
    let ways = [(1, 0), (0, 1), (1, 1), (1, -1)];
    view.spots().flat_map(|start| ways.map(|way| length(start, way))).max().unwrap_or(0)
}

fn cell(view: &mut View, Spot(x, y): Spot) -> Option<&mut Option<Piece>> {
    view.board.get_mut(usize::from(y))?.get_mut(usize::from(x))
}

fn content(view: &View, spot: Spot) -> String {
    let name = view.name(spot);
    match view.piece(spot).map(|piece| piece.owner) {
        None => format!("Before the move, {name} is empty."),
        Some(None) => format!("Before the move, {name} is not empty."),
        Some(Some(side)) => {
            format!("Before the move, {name} is not empty: player {} has it.", prompt::number(side))
        }
    }
}

fn names(view: &View, holds: impl Fn(Option<&Piece>) -> bool) -> Vec<String> {
    view.spots().filter(|&spot| holds(view.piece(spot))).map(|spot| view.name(spot)).collect()
}
