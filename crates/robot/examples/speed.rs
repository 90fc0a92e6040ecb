//! How much faster than real time the guarded simulation runs.

use std::time::{Duration, Instant};

use madang_robot::{Guard, Layout, Simulation, Twist};

fn main() {
    let started = Instant::now();
    let mut simulated = Duration::ZERO;
    let mut metres = 0.0;
    for seed in 0..200 {
        let mut robot = Simulation::new(Layout::Random.world(seed));
        let mut guard = Guard::default();
        while robot.time() < Duration::from_mins(2) {
            guard.see(robot.scan());
            guard.command(Twist { linear: 0.22, angular: 0.0 }, robot.time());
            robot.step(guard.output(robot.time()).0);
        }
        simulated += robot.time();
        metres += robot.distance();
    }
    let ratio = simulated.div_duration_f64(started.elapsed());
    println!(
        "{metres:.0} m in {} simulated seconds, at {ratio:.0} times real time",
        simulated.as_secs()
    );
}
