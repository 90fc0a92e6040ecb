//! One brain's side of a conversation with a Gomocup manager.

use std::time::{Duration, Instant};

use madang_engine::{Engine, Limit};
use madang_omok::{Game, Illegal, Rule, Size};

use crate::{
    command::{self, Command, Error, Xy, point, written},
    limits::Limits,
    swap2,
};

const OK: &str = "OK";

#[derive(Default)]
pub struct Brain {
    /// The protocol has no answer to `INFO`, so a rule that it lacks is refused when a move is due.
    rule_flags: u64,
    game: Option<Game>,
    limits: Limits,
    engine: Option<Engine>,
    listing: Option<Listing>,
    /// What settings have taken since the last answer. The manager's clock may have been running.
    unanswered: Duration,
}

/// The lines before `DONE`.
enum Listing {
    Board(Stones),
    Swap2(Vec<Xy>),
}

#[derive(Default)]
struct Stones {
    wants_move: bool,
    own: Vec<Xy>,
    other: Vec<Xy>,
    first_is_own: Option<bool>,
}

impl Brain {
    /// The answer to a line, if it has one.
    pub fn hear(&mut self, line: &str) -> Option<String> {
        let answer = line.parse().and_then(|command| self.obey(command));
        let answer = answer.unwrap_or_else(|error| Some(error.to_string()));
        answer.inspect(|_| self.unanswered = Duration::ZERO)
    }

    fn obey(&mut self, command: Command) -> Result<Option<String>, Error> {
        let heard = Instant::now();
        match command {
            Command::Start(width, height) => {
                return Ok(Some(self.start(Size::new(width, height)?)));
            }
            Command::Restart => {
                let size = self.game()?.size();
                return Ok(Some(self.start(size)));
            }
            Command::Begin => return self.play(heard),
            Command::Turn(at) => {
                let (game, _) = self.ready()?;
                game.play(point(game.size(), at)?)?;
                return self.play(heard);
            }
            Command::TakeBack(at) => return self.take_back(at),
            Command::Done => return self.end_listing(heard),
            Command::ShowForbidden => return Ok(Some(forbidden(self.game()?))),
            Command::About => {
                let version = env!("CARGO_PKG_VERSION");
                return Ok(Some(format!(r#"name="Madang", version="{version}""#)));
            }
            Command::Board { wants_move } => {
                self.listing = Some(Listing::Board(Stones { wants_move, ..Stones::default() }));
            }
            Command::Swap2Board => self.listing = Some(Listing::Swap2(Vec::new())),
            Command::Move(at) => match &mut self.listing {
                Some(Listing::Swap2(stones)) => stones.push(at),
                _ => return Err(Error::Numbers),
            },
            Command::Stone { at, is_own } => {
                let Some(Listing::Board(stones)) = &mut self.listing else {
                    return Err(Error::Unknown);
                };
                stones.first_is_own.get_or_insert(is_own);
                if is_own { &mut stones.own } else { &mut stones.other }.push(at);
            }
            Command::Info { key, value } => {
                self.set(&key, value);
                self.unanswered += heard.elapsed();
            }
            Command::Nothing => {}
        }
        Ok(None)
    }

    fn game(&mut self) -> Result<&mut Game, Error> {
        self.game.as_mut().ok_or(Error::NotStarted)
    }

    fn start(&mut self, size: Size) -> String {
        self.game =
            Some(Game::new(command::rule(self.rule_flags).unwrap_or(Rule::Freestyle), size));
        self.listing = None;
        self.renew_engine();
        self.warm_up();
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
            self.rule_flags = value;
            if let (Some(game), Ok(rule)) = (&mut self.game, command::rule(value))
                && let Ok(same_moves) = Game::from_moves(rule, game.size(), game.moves())
            {
                *game = same_moves;
            }
            self.warm_up();
        }
    }

    /// The first search under a rule builds its network, which takes time too.
    fn warm_up(&mut self) {
        if let (Some(game), Some(engine)) = (&self.game, &mut self.engine) {
            engine.analyse(game, Limit::Nodes(0), 1, &mut || true);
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

    fn end_listing(&mut self, heard: Instant) -> Result<Option<String>, Error> {
        match self.listing.take().ok_or(Error::Unknown)? {
            Listing::Swap2(stones) => self.open(&stones, heard),
            Listing::Board(stones) => {
                let wants_move = stones.wants_move;
                self.set_up(stones)?;
                if wants_move { self.play(heard) } else { Ok(None) }
            }
        }
    }

    /// Replays the listed stones by turns.
    fn set_up(&mut self, stones: Stones) -> Result<(), Error> {
        let Stones { wants_move, own, other, first_is_own } = stones;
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
        let (size, rule) = (self.game()?.size(), command::rule(self.rule_flags)?);
        let [black, white] = [black, white].map(|stones| {
            stones.into_iter().map(|at| point(size, at)).collect::<Result<Vec<_>, _>>()
        });
        self.game = Some(Game::from_stones(rule, size, &black?, &white?)?);
        Ok(())
    }

    fn play(&mut self, heard: Instant) -> Result<Option<String>, Error> {
        let (limit, time) = (self.limits.search(), self.time());
        let (game, engine) = self.ready()?;
        let analysis = engine.analyse(game, limit, 1, &mut || heard.elapsed() >= time);
        let best = analysis.best().ok_or(Illegal::GameOver)?;
        game.play(best)?;
        Ok(written(game.size(), best))
    }

    fn open(&mut self, stones: &[Xy], heard: Instant) -> Result<Option<String>, Error> {
        let deadline = heard + self.time();
        let (game, engine) = self.ready()?;
        let answer;
        (*game, answer) = swap2::answer(engine, game, stones, deadline)?;
        Ok(Some(answer))
    }

    fn time(&self) -> Duration {
        self.limits.time().saturating_sub(self.unanswered)
    }

    fn ready(&mut self) -> Result<(&mut Game, &mut Engine), Error> {
        command::rule(self.rule_flags)?;
        let (game, engine) =
            self.game.as_mut().zip(self.engine.as_mut()).ok_or(Error::NotStarted)?;
        engine.set_threads(self.limits.threads());
        Ok((game, engine))
    }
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
        brain.hear("INFO timeout_turn 60");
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
        let heard = answers(&format!("start 15 15;INFO rule 1;BOARD;{stones}DONE;START 15 21"));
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

    #[test]
    fn it_plays_on_a_rectangle() {
        let four = "BOARD;16,14,2;17,14,2;18,14,2;19,14,2;0,0,1;2,0,1;4,0,1;DONE";
        let heard = answers(&format!("RECTSTART 20,15;{four};TURN 0,15;RECTSTART 20, 14"));
        assert_eq!(heard[..3], ["OK", "15,14", "ERROR that point is off the board"]);
        assert!(heard[3].starts_with("ERROR"));
    }

    #[test]
    fn a_rule_that_it_lacks_is_refused_when_a_move_is_due() {
        for flags in [2, 3, 6, 8, 9, 16] {
            let heard =
                answers(&format!("START 15;INFO rule {flags};BEGIN;TURN 1,1;INFO rule 5;BEGIN"));
            let refusal = Error::Rule(flags).to_string();
            assert_eq!(heard, ["OK", &refusal, &refusal, "7,7"]);
        }
    }

    #[test]
    fn it_opens_and_chooses_a_colour_under_swap2() {
        let ask = |stones: &str| {
            answers(&format!("START 15;INFO rule 1;SWAP2BOARD;{stones};DONE")).remove(1)
        };
        assert_eq!(ask("").split(' ').count(), 3);
        assert_eq!(ask("7,7;0,0;8,8"), "SWAP");
        assert_eq!(ask("7,7;0,0;8,8;0,14;7,8"), "SWAP");
        assert_eq!(ask("0,0;7,7;14,0;8,8;0,14").split(',').count(), 2);
        assert_eq!(ask("7,7;0,0"), Error::NoSwap2.to_string());
        assert!(ask("7,7;7,7;8,8").starts_with("ERROR"));
    }

    #[test]
    fn the_game_goes_on_from_a_swap2_opening() {
        let heard = answers("START 15;SWAP2BOARD;7,7;0,0;8,8;DONE;TURN 8,8;TURN 1,0");
        assert!(heard[2].starts_with("ERROR") && !heard[3].starts_with("ERROR"), "{heard:?}");
    }

    proptest! {
        #[test]
        fn it_can_always_start_afresh(
            script in "((START 15|BEGIN|BOARD|SWAP2BOARD|DONE|RESTART|INFO rule [0-9]|(TURN|TAKEBACK) 1?[0-9],[0-9]|[0-9],[0-9](,[0-3])?|\\PC{0,5});){0,12}",
        ) {
            prop_assert_eq!(answers(&format!("{script}INFO rule 0;START 15;BEGIN")).pop(), Some("7,7".into()));
        }
    }
}
