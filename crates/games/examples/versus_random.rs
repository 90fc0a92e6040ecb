//! The generic opponent against random play, with less search than the page gives it.

use madang_games::{BuiltIn, Bundled, Fault, Job, Query, Report, Rules, Side};

const GAMES: u64 = 100;
const PLAYOUTS: u32 = 150;

fn main() -> Result<(), Fault> {
    let breakthrough = Rules::Module { source: Bundled::Breakthrough.source().into(), size: None };
    for (name, rules) in [
        ("connect four", Rules::BuiltIn(BuiltIn::ConnectFour)),
        ("othello", Rules::BuiltIn(BuiltIn::Othello)),
        ("Breakthrough", breakthrough),
    ] {
        let wins =
            (0..GAMES).map(|seed| wins(&rules, seed).map(u64::from)).sum::<Result<u64, _>>()?;
        println!("{name}: won {wins} of {GAMES}");
    }
    Ok(())
}

fn wins(rules: &Rules, seed: u64) -> Result<bool, Fault> {
    let own = Side::BOTH[usize::from(seed % 2 == 1)];
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut job = Job { rules: rules.clone(), moves: Vec::new(), task: Query::Show };
    loop {
        let mut playouts = 0..PLAYOUTS;
        job.task = match job.run(&mut || playouts.next().is_none())? {
            Report::Position(position) if position.outcome.is_some() => {
                return Ok(position.outcome.is_some_and(|outcome| outcome.winner == Some(own)));
            }
            Report::Position(position) if position.turn == own => Query::Choose(dice.u64(..)),
            Report::Position(position) => {
                job.moves.extend(dice.choice(position.moves).map(|it| it.name));
                Query::Show
            }
            Report::Choice(name) => {
                job.moves.push(name);
                Query::Show
            }
            Report::Passed(_) | Report::Count(_) => return Ok(false),
        };
    }
}
