//! One folder for each screen. A room's `session` connects its state to the platform.

pub mod admin;
mod asking;
pub mod chat;
pub mod counsel;
pub mod gallery;
pub mod home;
pub mod master;
mod meter;
pub mod omok;
pub mod robot;
pub mod score;
pub mod settings;
pub mod study;
pub mod words;
