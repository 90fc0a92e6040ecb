//! A board's cursor, which keys and clicks move. It serves omok and the other games alike.
//!
//! The board hands it every event, so that a cell needs no listener of its own.

use std::hash::Hash;

use leptos::{ev::KeyboardEvent, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, SvgElement};

#[derive(Clone, Copy)]
pub struct Cursor<T: Copy + Eq + Hash + 'static> {
    /// Each cell with its `data-point`, in the order that they are seen.
    rows: StoredValue<Vec<Vec<(T, String)>>>,
    at: RwSignal<T>,
    /// It wakes the two cells that a step concerns, and not all of them.
    selector: StoredValue<Selector<T>>,
}

impl<T: Copy + Eq + Hash + Send + Sync + 'static> Cursor<T> {
    pub fn new(rows: &[Vec<T>], name: impl Fn(T) -> String, start: T) -> Self {
        let named = |row: &Vec<T>| row.iter().map(|&cell| (cell, name(cell))).collect();
        let at = RwSignal::new(start);
        Self {
            rows: StoredValue::new(rows.iter().map(named).collect()),
            at,
            selector: StoredValue::new(Selector::new(move || at.get())),
        }
    }

    /// Tab stops at one cell only.
    pub fn tab_index(self, cell: T) -> &'static str {
        if self.selector.read_value().selected(&cell) { "0" } else { "-1" }
    }

    /// The cell that an event happened in.
    pub fn under(self, event: &Event) -> Option<T> {
        let (x, y) = self.place(event)?;
        Some(self.rows.read_value()[y][x].0)
    }

    /// The cell that a click picks.
    pub fn click(self, event: &Event) -> Option<T> {
        self.under(event).inspect(|&cell| self.at.set(cell))
    }

    /// Follows a key. Returns the cell, if the key picks it.
    pub fn key(self, event: &KeyboardEvent) -> Option<T> {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            return self.click(event);
        }
        let (cell, name) = step(&self.rows.read_value(), self.place(event)?, &event.key())?.clone();
        event.prevent_default();
        self.at.set(cell);
        let board = event.current_target()?.unchecked_into::<Element>();
        let next = board.query_selector(&format!("[data-point='{name}']")).ok()??;
        _ = next.unchecked_into::<SvgElement>().focus();
        None
    }

    fn place(self, event: &Event) -> Option<(usize, usize)> {
        let cell = event_target::<Element>(event).closest("[data-point]").ok()??;
        let name = cell.get_attribute("data-point")?;
        self.rows
            .read_value()
            .iter()
            .enumerate()
            .find_map(|(y, row)| Some((row.iter().position(|(_, known)| *known == name)?, y)))
    }
}

/// Where a key leads. At an edge it stays.
fn step<'r, T>(rows: &'r [Vec<T>], (x, y): (usize, usize), key: &str) -> Option<&'r T> {
    let (x, y) = match key {
        "ArrowLeft" => (x.saturating_sub(1), y),
        "ArrowRight" => (x + 1, y),
        "ArrowUp" => (x, y.saturating_sub(1)),
        "ArrowDown" => (x, y + 1),
        "Home" => (0, y),
        "End" => (usize::MAX, y),
        "PageUp" => (x, 0),
        "PageDown" => (x, usize::MAX),
        _ => return None,
    };
    let row = rows.get(y).or(rows.last())?;
    row.get(x).or(row.last())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_move_the_cursor_within_the_board() {
        let rows = [vec![1, 2, 3], vec![4, 5, 6], vec![7, 8, 9]];
        let keys = "ArrowLeft ArrowRight ArrowUp ArrowDown Home End PageUp PageDown Tab";
        let from = |place| -> Vec<_> {
            keys.split(' ').filter_map(|key| step(&rows, place, key).copied()).collect()
        };
        assert_eq!(from((0, 0)), [1, 2, 1, 4, 1, 3, 1, 7]);
        assert_eq!(from((2, 2)), [8, 9, 6, 9, 7, 9, 3, 9]);
    }
}
