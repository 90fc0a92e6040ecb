//! The driver and the library, in simulated tabs.
#![cfg(test)]

mod backup;
mod chat;
mod counsel;
mod games;
mod secrets;
mod story;
mod two_tabs;
mod world;
