//! The tutor, for reviews, problems and tournament openings.

use madang_tutor::Query;
use madang_worker::{serve, timer};

fn main() -> Result<(), wasm_bindgen::JsValue> {
    serve(Query::game, |engine, query| query.run(engine, &mut timer(query.time_allowed())))
}
