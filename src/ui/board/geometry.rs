//! Where things are. One unit of the drawing is one cell, and the top left point is the origin.

use madang_omok::{Point, Size};

/// The wood beyond the outer lines, in cells. It holds the coordinates.
const MARGIN: f32 = 0.95;

pub fn view_box(size: Size) -> String {
    let side = f32::from(size.lines() - 1) + 2.0 * MARGIN;
    format!("{0} {0} {side} {side}", -MARGIN)
}

pub fn grid_path(size: Size) -> String {
    let last = size.lines() - 1;
    (0..=last).map(|at| format!("M0 {at}H{last}M{at} 0V{last}")).collect::<Vec<_>>().concat()
}

pub fn star_points(size: Size) -> Vec<(u8, u8)> {
    let (far, middle) = (size.lines() - 4, size.lines() / 2);
    let mut stars = vec![(3, 3), (3, far), (far, 3), (far, far)];
    if size.lines() % 2 == 1 {
        stars.push((middle, middle));
    }
    if size.lines() == 19 {
        stars.extend([(3, middle), (middle, 3), (far, middle), (middle, far)]);
    }
    stars
}

/// Where a key takes the cursor. At an edge it stays.
pub fn step(size: Size, from: Point, key: &str) -> Option<Point> {
    let ((x, y), last) = (size.xy(from)?, size.lines() - 1);
    let (x, y) = match key {
        "ArrowLeft" => (x.saturating_sub(1), y),
        "ArrowRight" => (last.min(x + 1), y),
        "ArrowUp" => (x, y.saturating_sub(1)),
        "ArrowDown" => (x, last.min(y + 1)),
        "Home" => (0, y),
        "End" => (last, y),
        "PageUp" => (x, 0),
        "PageDown" => (x, last),
        _ => return None,
    };
    size.point_at(x, y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_move_the_cursor_within_the_board() {
        let after = |from: &str, key| {
            step(Size::STANDARD, from.parse().unwrap(), key).map(|point| point.to_string())
        };
        assert_eq!(after("h8", "ArrowUp").as_deref(), Some("h9"));
        assert_eq!(after("h8", "End").as_deref(), Some("o8"));
        assert_eq!(after("a1", "ArrowDown").as_deref(), Some("a1"));
        assert_eq!(after("a1", "Tab"), None);
    }
}
