//! How much assistance is worth: a stand-in for a model plays 40 games against engine level 2.
//!
//! It reads the prompt as a model would. Assisted, it picks at random among the offered moves;
//! unaided, among all legal ones.
//!
//! `cargo run --release -p madang-rooms --example stand_in`

use madang_engine::{Engine, Level};
use madang_llm::{Line, Question, Scripted};
use madang_omok::{Point, Stone, parse_moves};
use madang_rooms::{
    Id, Language,
    omok::{Need, Seat, Setup, Standing, Strength, Table, Turn},
};
use serde_json::json;

const GAMES: u32 = 40;

fn main() {
    for strength in [Strength::Assisted, Strength::Unaided] {
        let wins = (0..GAMES).filter(|&seed| wins(strength, seed) == Some(true)).count();
        println!("{strength:?}: the stand-in wins {wins} of {GAMES} games");
    }
}

fn wins(strength: Strength, seed: u32) -> Option<bool> {
    let own = Stone::BOTH[seed as usize % 2];
    let id = Id::new(0, seed);
    let seats = Stone::BOTH
        .map(|stone| if stone == own { Seat::Model(strength) } else { Seat::Engine(Level::Easy) });
    let mut table = Table::new(id, Setup { seats, ..Setup::default() });
    table.allow(usize::MAX);
    let mut dice = fastrand::Rng::with_seed(seed.into());
    while let Some((ticket, need)) = table.need(Language::English) {
        match need {
            // A new engine each time, so that neither side reads the other's thoughts.
            Need::Engine(job) => {
                table.receive(ticket, &Engine::new(1 << 20).run(&job, &mut || false), id).ok()?;
            }
            Need::Model(mut turn) => {
                let choices =
                    offered(&turn).unwrap_or_else(|| table.game().legal_moves().collect());
                let call = Line::call("play_move", &json!({ "point": dice.choice(choices)? }));
                let outcome = Scripted::new([call]).answer(&mut *turn);
                table.settle(ticket, &turn, &outcome, id).ok()?;
            }
        }
    }
    Some(table.standing() == Standing::Won(own))
}

fn offered(turn: &Turn) -> Option<Vec<Point>> {
    let request = turn.request();
    let (_, advice) = request.messages.last()?.text().split_once("best moves for you:")?;
    parse_moves(advice.split('.').next()?).ok()
}
