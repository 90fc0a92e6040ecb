//! Starts the page.

fn main() {
    madang_web::start();
}
