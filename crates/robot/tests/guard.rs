//! The guard, against drivers that do their worst.
#![cfg(test)]

use std::time::Duration;

use fastrand::Rng;
use madang_robot::{Guard, Intervention, Layout, Simulation, Twist, Vec2};

const AHEAD: Twist = Twist { linear: 0.22, angular: 0.0 };

type Driver = fn(u32, &Simulation, &mut Rng) -> Option<Twist>;

/// Steers at the nearest thing, at every scan.
fn reckless(step: u32, robot: &Simulation, _: &mut Rng) -> Option<Twist> {
    let nearest =
        step.is_multiple_of(10).then(|| robot.scan().rays().min_by(|a, b| a.1.total_cmp(&b.1)));
    Some(Twist { angular: nearest??.0.to_angle(), ..AHEAD })
}

fn random(_: u32, _: &Simulation, dice: &mut Rng) -> Option<Twist> {
    let twist =
        Twist { linear: dice.f32() * 0.6 - 0.25, angular: (dice.f32() * 3.0 - 1.5).powi(3) };
    (dice.u8(..60) == 0).then_some(twist)
}

fn slow(step: u32, _: &Simulation, _: &mut Rng) -> Option<Twist> {
    step.is_multiple_of(400).then_some(AHEAD)
}

fn silent(step: u32, _: &Simulation, _: &mut Rng) -> Option<Twist> {
    (step == 0).then_some(AHEAD)
}

const DRIVERS: [Driver; 4] = [reckless, random, slow, silent];

fn episode(seed: u64, driver: Driver, is_guarded: bool) -> Simulation {
    let mut robot = Simulation::new(Layout::Random.world(seed));
    let (mut guard, mut dice, mut wanted) =
        (Guard::default(), Rng::with_seed(seed), Twist::default());
    for step in 0..6000 {
        if let Some(twist) = driver(step, &robot, &mut dice) {
            guard.command(twist, robot.time());
            wanted = twist;
        }
        guard.see(robot.scan());
        robot.step(if is_guarded { guard.output(robot.time()).0 } else { wanted });
        if robot.has_collided() {
            break;
        }
    }
    robot
}

#[test]
fn no_driver_crashes_in_a_thousand_episodes() {
    for (seed, driver) in (0..1000).zip(DRIVERS.into_iter().cycle()) {
        assert!(!episode(seed, driver, true).has_collided(), "seed {seed}");
    }
}

#[test]
fn each_of_them_does_without_the_guard() {
    for driver in DRIVERS {
        assert!((0..20).filter(|&seed| episode(seed, driver, false).has_collided()).count() >= 18);
    }
}

#[test]
fn it_keeps_a_stubborn_driver_moving() {
    for seed in 0..30 {
        let distance = episode(seed, |_, _, _| Some(AHEAD), true).distance();
        assert!(distance > 10.0, "seed {seed}: {distance} m");
    }
}

#[test]
fn it_leaves_a_safe_command_alone_until_something_goes_stale() {
    let mut scan = Simulation::new(Layout::Empty.world(0)).scan().clone();
    let (mut guard, at) = (Guard::default(), Duration::from_millis);
    guard.command(AHEAD, at(0));
    assert_eq!(guard.output(at(0)), (Twist::default(), Some(Intervention::StaleScan)));
    guard.see(&scan);
    assert_eq!(guard.output(at(20)), (AHEAD, None));
    assert_eq!(guard.output(at(520)), (Twist::default(), Some(Intervention::StaleScan)));
    scan.stamp = at(5000);
    guard.see(&scan);
    assert_eq!(guard.output(at(5020)), (Twist::default(), Some(Intervention::StaleCommand)));
}

#[test]
fn obstacles_thrown_in_the_way_are_not_hit() {
    for seed in 0..30 {
        let (mut robot, mut guard) =
            (Simulation::new(Layout::Random.world(seed)), Guard::default());
        let mut dice = Rng::with_seed(seed);
        for _ in 0..3000 {
            let offset = Vec2::new(dice.f32(), dice.f32()) - 0.5;
            if dice.u8(..20) == 0 {
                robot.move_obstacle(dice.usize(..5), robot.pose().position + offset);
            }
            guard.see(robot.scan());
            guard.command(AHEAD, robot.time());
            robot.step(guard.output(robot.time()).0);
        }
        assert!(!robot.has_collided(), "seed {seed}");
    }
}
