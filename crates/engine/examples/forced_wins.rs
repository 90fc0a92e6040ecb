//! How many won positions get a listed winning move in 400 ms.
//!
//! `cargo run --release -p madang-engine --example forced_wins < forced-wins.jsonl`

use std::{
    error::Error,
    io,
    time::{Duration, Instant},
};

use madang_engine::{Engine, Limit};
use madang_omok::{Game, Point, Rule, Size};
use serde::Deserialize;

const TIME: Duration = Duration::from_millis(400);

#[derive(Deserialize)]
struct Case {
    black: Vec<(u8, u8)>,
    white: Vec<(u8, u8)>,
    rule: Rule,
    winning_moves: Vec<(u8, u8)>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut cases = 0;
    let mut listed = 0;
    let mut proven = 0;
    for line in io::stdin().lines() {
        let Case { black, white, rule, winning_moves } = serde_json::from_str(&line?)?;
        let [black, white] = [black, white].map(|stones| -> Vec<Point> {
            stones.iter().filter_map(|&(x, y)| Size::STANDARD.point_at(x, y)).collect()
        });
        let game = Game::from_stones(rule, Size::STANDARD, &black, &white)?;
        let mut engine = Engine::new(32 << 20);
        let started = Instant::now();
        let analysis = engine.analyse(&game, Limit::None, 1, &mut || started.elapsed() >= TIME);
        let best = analysis.candidates.first().ok_or("the game is over")?;
        cases += 1;
        listed +=
            u32::from(Size::STANDARD.xy(best.point).is_some_and(|at| winning_moves.contains(&at)));
        proven += u32::from(best.score.is_win());
    }
    println!("of {cases} positions: a listed move in {listed}, and a win found in {proven}");
    Ok(())
}
