//! The driver and the library, in simulated tabs.
#![cfg(test)]

mod backup;
mod chat;
mod counsel;
mod games;
mod openings;
mod problems;
mod review;
mod rivals;
mod secrets;
mod story;
mod study;
mod two_tabs;
mod world;
