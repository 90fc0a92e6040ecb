//! The engine alone, which is all that a first game downloads.

use madang_engine::Job;
use madang_worker::{serve, timer};

fn main() -> Result<(), wasm_bindgen::JsValue> {
    serve(Job::game, |engine, job| engine.run(job, &mut timer(job.time_allowed())))
}
