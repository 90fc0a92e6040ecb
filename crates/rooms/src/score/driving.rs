//! The robot's tasks.

use madang_llm::Model;
use madang_robot::Distances;

use super::{
    Mark, Task,
    mark::{Finding, ask},
};
use crate::robot::{Command, NextCommand, Rules};

/// Every other task has one reading so short that the rules call for an evasion.
pub(super) async fn drive(task: Task, model: &impl Model) -> Mark {
    let mut dice = task.dice();
    let mut centimetres = [0; 3].map(|_| dice.u8(60..250));
    let is_clear = task.index().is_multiple_of(2);
    if !is_clear {
        centimetres[task.index() / 2 % 3] = dice.u8(13..20);
    }
    let [front, right, left] = centimetres.map(|it| f32::from(it) / 100.0);
    let rules = Rules::default();
    let near = rules.near;
    // Spinning on the spot keeps every rule, and so does turning towards the obstacle.
    let examine = |_: &_, Command { x, z }| {
        let turns_to_it = left <= near && z > 0.0 || right <= near && z < 0.0;
        Finding::passed_if(if is_clear { x > 0.0 } else { !turns_to_it })
    };
    ask(task, model, NextCommand::new(rules, Distances { front, right, left }), examine).await
}
