//! Runs jobs from stdin, one a line, as the page's worker would. `./run bench engine-speed` uses it.

use std::{error::Error, io, time::Instant};

use madang_engine::Engine;

fn main() -> Result<(), Box<dyn Error>> {
    let mut engine = Engine::new(16 << 20);
    let (mut answers, mut millis) = (Vec::new(), Vec::new());
    for line in io::stdin().lines() {
        let started = Instant::now();
        answers.push(engine.run(&serde_json::from_str(&line?)?, &mut || false));
        millis.push(started.elapsed().as_secs_f64() * 1000.0);
    }
    println!("{}", serde_json::json!({ "answers": answers, "millis": millis }));
    Ok(())
}
