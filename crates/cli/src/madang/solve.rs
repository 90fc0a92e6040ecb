//! `madang solve`.

use std::time::{Duration, Instant};

use madang_engine::{Attack, Engine, Solution};
use madang_omok::{Game, Rule, Size, parse_moves};
use serde_json::{Value, json};

use crate::Fallible;

/// A win by fours is the plainer answer, so it is looked for first, in this many positions.
const NODES_FOR_FOURS: u64 = 20_000;

#[derive(clap::Args)]
pub struct Options {
    /// The game so far, such as "h8 i9 h9"
    #[arg(required = true)]
    moves: Vec<String>,
    /// freestyle, standard, korean or renju
    #[arg(long, default_value = "freestyle", value_parser = rule)]
    rule: Rule,
    /// The lines on each side of the board, or its columns and rows, such as 15x20
    #[arg(long, default_value = "15")]
    size: String,
    /// How long to search, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 5000)]
    time: u64,
    /// Use the rest of the time to find every first move that wins
    #[arg(long)]
    all: bool,
}

fn rule(name: &str) -> Result<Rule, String> {
    let known = Rule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(name));
    known.ok_or_else(|| format!("the rules are {}", Rule::ALL.map(Rule::name).join(", ")))
}

pub fn run(options: &Options) -> Fallible {
    let moves = parse_moves(&options.moves.join(" "))?;
    let game = Game::from_moves(options.rule, options.size.parse::<Size>()?, &moves)?;
    if game.outcome().is_some() {
        return Err("the game is over".into());
    }
    let started = Instant::now();
    let time = Duration::from_millis(options.time);
    println!("{}", solve(&game, options.all, &mut || started.elapsed() >= time));
    Ok(())
}

fn solve(game: &Game, wants_all: bool, stop: &mut dyn FnMut() -> bool) -> Value {
    let engine = Engine::new(0);
    let mut threats = engine.solver(game, Attack::Threats);
    let (solution, by) = match engine.solver(game, Attack::Fours).solve(NODES_FOR_FOURS, stop) {
        win @ Solution::Win(_) => (win, "fours"),
        Solution::None | Solution::Unknown => (threats.solve(u64::MAX, stop), "threats"),
    };
    let proof = match solution {
        Solution::Win(proof) => proof,
        Solution::None => return json!({ "result": "none", "line": [] }),
        Solution::Unknown => return json!({ "result": "unknown", "line": [] }),
    };
    let line = proof.line();
    let mut answer = json!({ "result": "win", "line": line, "length": line.len(), "by": by });
    if wants_all {
        let moves = threats.winning_moves(u64::MAX, stop);
        answer["first_moves"] = json!(moves.points);
        answer["undecided"] = json!(moves.undecided);
    }
    answer
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(moves: &str, is_out_of_time: bool) -> Value {
        let game = Game::from_moves(Rule::Freestyle, Size::STANDARD, &parse_moves(moves).unwrap());
        solve(&game.unwrap(), true, &mut || is_out_of_time)
    }

    #[test]
    fn a_win_has_its_line_and_its_first_moves() {
        let win = answer("h8 g8 i8 a1 j8 a3 k8 a5", true);
        assert_eq!(
            [&win["result"], &win["line"], &win["by"]],
            [&json!("win"), &json!(["l8"]), &json!("fours")]
        );
        assert_eq!(win["first_moves"][0], "l8");
        assert_eq!(answer("h8 i9", false), json!({ "result": "none", "line": [] }));
    }
}
