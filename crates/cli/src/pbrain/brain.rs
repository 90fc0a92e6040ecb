//! One brain's side of a conversation with a Gomocup manager.

use std::time::Instant;

use madang_engine::Engine;
use madang_omok::{Game, Illegal, Point, Rule, Size};

use crate::{
    command::{Command, Error, Xy},
    limits::Limits,
};

const OK: &str = "OK";

pub struct Brain {
    rule: Rule,
    game: Option<Game>,
    limits: Limits,
    engine: Option<Engine>,
    listing: Option<Listing>,
}

/// The stones between `BOARD` and `DONE`.
#[derive(Default)]
struct Listing {
    wants_move: bool,
    own: Vec<Xy>,
    other: Vec<Xy>,
    first_is_own: Option<bool>,
}

impl Default for Brain {
    fn default() -> Self {
        let limits = Limits::default();
        Self { rule: Rule::Freestyle, game: None, limits, engine: None, listing: None }
    }
}

impl Brain {
    /// The answer to a line, if it has one.
    pub fn hear(&mut self, line: &str) -> Option<String> {
        let answer = line.parse().and_then(|command| self.obey(command));
        answer.unwrap_or_else(|error| Some(error.to_string()))
    }

    fn obey(&mut self, command: Command) -> Result<Option<String>, Error> {
        let heard = Instant::now();
        match command {
            Command::Start(lines) => return Ok(Some(self.start(lines.try_into()?))),
            Command::Restart => {
                let size = self.game()?.size();
                return Ok(Some(self.start(size)));
            }
            Command::Begin => return self.play(heard),
            Command::Turn(at) => {
                let game = self.game()?;
                game.play(point(game.size(), at)?)?;
                return self.play(heard);
            }
            Command::TakeBack(at) => return self.take_back(at),
            Command::Done => return if self.set_up()? { self.play(heard) } else { Ok(None) },
            Command::ShowForbidden => return Ok(Some(forbidden(self.game()?))),
            Command::About => {
                let version = env!("CARGO_PKG_VERSION");
                return Ok(Some(format!(r#"name="Madang", version="{version}""#)));
            }
            Command::Board { wants_move } => {
                self.listing = Some(Listing { wants_move, ..Listing::default() });
            }
            Command::Stone { at, is_own } => {
                let listing = self.listing.as_mut().ok_or(Error::Unknown)?;
                listing.first_is_own.get_or_insert(is_own);
                if is_own { &mut listing.own } else { &mut listing.other }.push(at);
            }
            Command::Info { key, value } => self.set(&key, value),
            Command::Nothing => {}
        }
        Ok(None)
    }

    fn game(&mut self) -> Result<&mut Game, Error> {
        self.game.as_mut().ok_or(Error::NotStarted)
    }

    fn start(&mut self, size: Size) -> String {
        self.game = Some(Game::new(self.rule, size));
        self.renew_engine();
        OK.into()
    }

    /// This takes time, so it is not left for a turn.
    fn renew_engine(&mut self) {
        // Two tables at once could break the memory limit.
        self.engine = None;
        self.engine = Some(Engine::new(self.limits.table_bytes()));
    }

    fn set(&mut self, key: &str, value: u64) {
        let table_bytes = self.limits.table_bytes();
        self.limits.set(key, value);
        if self.engine.is_some() && self.limits.table_bytes() != table_bytes {
            self.renew_engine();
        }
        if key == "rule" {
            self.rule = match value {
                // Gomocup's flag for renju is 4, and Yixin's number for it is 2.
                _ if value & 4 != 0 || value == 2 => Rule::Renju,
                _ if value & 1 != 0 => Rule::Standard,
                _ => Rule::Freestyle,
            };
            if let Some(game) = self.game.as_mut().filter(|game| game.rule() != self.rule)
                && let Ok(same_moves) = Game::from_moves(self.rule, game.size(), game.moves())
            {
                *game = same_moves;
            }
        }
    }

    fn take_back(&mut self, at: Xy) -> Result<Option<String>, Error> {
        let game = self.game()?;
        if game.moves().last() != Some(&point(game.size(), at)?) {
            return Err(Error::NotLastMove);
        }
        game.undo();
        Ok(Some(OK.into()))
    }

    /// Replays the listed stones by turns, and returns whether a move is wanted.
    fn set_up(&mut self) -> Result<bool, Error> {
        let Listing { wants_move, own, other, first_is_own } =
            self.listing.take().ok_or(Error::Unknown)?;
        let is_level = own.len() == other.len();
        let own_is_black = if is_level {
            wants_move || first_is_own == Some(true)
        } else {
            own.len() > other.len()
        };
        let (black, white) = if own_is_black { (own, other) } else { (other, own) };
        if black.len() > white.len() + 1 {
            return Err(Error::Uneven);
        }
        let size = self.game()?.size();
        let [black, white] = [black, white].map(|stones| {
            stones.into_iter().map(|at| point(size, at)).collect::<Result<Vec<_>, _>>()
        });
        self.game = Some(Game::from_stones(self.rule, size, &black?, &white?)?);
        Ok(wants_move)
    }

    fn play(&mut self, heard: Instant) -> Result<Option<String>, Error> {
        let (game, engine) =
            self.game.as_mut().zip(self.engine.as_mut()).ok_or(Error::NotStarted)?;
        let time = self.limits.time();
        let analysis =
            engine.analyse(game, self.limits.search(), 1, &mut || heard.elapsed() >= time);
        let best = analysis.best().ok_or(Illegal::GameOver)?;
        game.play(best)?;
        Ok(game.size().xy(best).map(|(x, y)| format!("{x},{y}")))
    }
}

fn point(size: Size, (x, y): Xy) -> Result<Point, Error> {
    size.point_at(x, y).ok_or(Error::OffBoard)
}

fn forbidden(game: &Game) -> String {
    let points = game.forbidden_points().filter_map(|(point, _)| game.size().xy(point));
    format!("FORBID {}.", points.map(|(x, y)| format!("{x:02}{y:02}")).collect::<Vec<_>>().concat())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn answers(script: &str) -> Vec<String> {
        let mut brain = Brain::default();
        brain.hear("INFO max_node 300");
        brain.hear("INFO max_memory 9000000");
        script.split(';').filter_map(|line| brain.hear(line)).collect()
    }

    #[test]
    fn it_opens_takes_back_and_restarts() {
        let script = "start 15\r;;INFO folder C:\\x;BEGIN;TAKEBACK 0,0;TAKEBACK 7,7;RESTART;BEGIN";
        assert_eq!(
            answers(script),
            ["OK", "7,7", "ERROR that is not the last move", "OK", "OK", "7,7"]
        );
    }

    #[test]
    fn it_blocks_a_four_whatever_the_order_of_the_stones() {
        let script = "START 20;BOARD;3,3,2;4,3,2;5,3,2;6,3,2;2,3,1;9,9,1;19,19,1;DONE";
        assert_eq!(answers(script), ["OK", "7,3"]);
    }

    #[test]
    fn it_takes_an_overline_in_any_order_and_a_size_given_twice() {
        let stones = [0, 1, 2, 3, 4, 5].map(|x| format!("{x},0,1;{},9,2;", 2 * x)).concat();
        let heard = answers(&format!("start 15 15;INFO rule 1;BOARD;{stones}DONE;START 15 16"));
        let errors: Vec<_> = heard.iter().map(|line| line.starts_with("ERROR")).collect();
        assert_eq!(errors, [false, false, true], "{heard:?}");
    }

    #[test]
    fn it_lists_forbidden_points() {
        let stones = "5,7,1;0,0,2;6,7,1;2,0,2;7,5,1;4,0,2;7,6,1;6,0,2";
        let script = format!("START 15;INFO rule 4;YXBOARD;{stones};DONE;YXSHOWFORBID");
        assert_eq!(answers(&script), ["OK", "FORBID 0707."]);
    }

    #[test]
    fn bad_commands_are_answered_and_change_nothing() {
        let heard = answers("TURN 1,1;START 3;START 15;TURN 15,0;TURN x;DANCE;BEGIN");
        let kinds: Vec<_> = heard.iter().filter_map(|line| line.split(' ').next()).collect();
        assert_eq!(kinds, ["ERROR", "ERROR", "OK", "ERROR", "ERROR", "UNKNOWN", "7,7"]);
    }

    proptest! {
        #[test]
        fn it_can_always_start_afresh(
            script in "((START 15|BEGIN|BOARD|DONE|RESTART|INFO rule [0-9]|(TURN|TAKEBACK) 1?[0-9],[0-9]|[0-9],[0-9],[0-3]|\\PC{0,5});){0,12}",
        ) {
            prop_assert_eq!(answers(&format!("{script}START 15;BEGIN")).pop(), Some("7,7".into()));
        }
    }
}
