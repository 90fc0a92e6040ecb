//! Where things are. One unit of the drawing is one cell, and the top left point is the origin.

use madang_omok::{Point, Size};

/// The wood beyond the outer lines, in cells. It holds the coordinates.
const MARGIN: f32 = 0.95;

pub fn view_box(size: Size) -> String {
    let side = f32::from(size.lines() - 1) + 2.0 * MARGIN;
    format!("{0} {0} {side} {side}", -MARGIN)
}

pub fn translation(size: Size, point: Point) -> Option<String> {
    size.xy(point).map(|(x, y)| format!("translate({x} {y})"))
}

pub fn grid_path(size: Size) -> String {
    let last = size.lines() - 1;
    (0..=last).map(|at| format!("M0 {at}H{last}M{at} 0V{last}")).collect::<Vec<_>>().concat()
}

pub fn star_points(size: Size) -> Vec<(u8, u8)> {
    let far = size.lines() - 4;
    let middle = size.lines() / 2;
    let mut stars = vec![(3, 3), (3, far), (far, 3), (far, far)];
    if size.lines() % 2 == 1 {
        stars.push((middle, middle));
    }
    if size.lines() == 19 {
        stars.extend([(3, middle), (middle, 3), (far, middle), (middle, far)]);
    }
    stars
}
