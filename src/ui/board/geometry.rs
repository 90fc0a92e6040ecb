//! Where things are. One unit of the drawing is one cell, and the top left point is the origin.

use madang_omok::{Point, Size, Symmetry};

/// The wood beyond the outer lines, in cells. It holds the coordinates.
const MARGIN: f32 = 0.95;

/// A board as it is seen, which may be turned or mirrored.
#[derive(Clone, Copy)]
pub struct Grid {
    pub size: Size,
    pub view: Symmetry,
}

impl Grid {
    /// Its lines across the screen and down it.
    pub const fn seen(self) -> Size {
        self.view.size_after(self.size)
    }

    pub fn xy(self, point: Point) -> Option<(u8, u8)> {
        self.seen().xy(self.view.apply(self.size, point))
    }

    pub fn point_at(self, x: u8, y: u8) -> Option<Point> {
        Some(self.view.inverse().apply(self.seen(), self.seen().point_at(x, y)?))
    }

    pub fn translation(self, point: Point) -> Option<String> {
        self.xy(point).map(|(x, y)| format!("translate({x} {y})"))
    }

    /// The name of the line through two places: a column's letter, or a row's number.
    pub fn line_name(self, (x, y): (u8, u8), (other_x, other_y): (u8, u8)) -> Option<String> {
        let point = self.point_at(x, y)?;
        Some(if point.column() == self.point_at(other_x, other_y)?.column() {
            char::from(b'a' + point.column()).into()
        } else {
            (point.row() + 1).to_string()
        })
    }
}

fn extent(lines: u8) -> f32 {
    f32::from(lines - 1) + 2.0 * MARGIN
}

pub fn view_box(size: Size) -> String {
    format!("{0} {0} {1} {2}", -MARGIN, extent(size.columns()), extent(size.rows()))
}

/// Tells the style sheet the width of a board for each unit of its height.
pub fn ratio_style(size: Size) -> String {
    format!("--ratio: {}", extent(size.columns()) / extent(size.rows()))
}

pub fn grid_path(size: Size) -> String {
    let right = size.columns() - 1;
    let bottom = size.rows() - 1;
    let rows = (0..=bottom).map(|y| format!("M0 {y}H{right}"));
    rows.chain((0..=right).map(|x| format!("M{x} 0V{bottom}"))).collect()
}

pub fn star_points(size: Size) -> Vec<(u8, u8)> {
    let right = size.columns() - 4;
    let bottom = size.rows() - 4;
    let x = size.columns() / 2;
    let y = size.rows() / 2;
    let mut stars = vec![(3, 3), (3, bottom), (right, 3), (right, bottom)];
    if size.columns() % 2 == 1 && size.rows() % 2 == 1 {
        stars.push((x, y));
    }
    if size.is_square() && size.lines() == 19 {
        stars.extend([(3, y), (x, 3), (right, y), (x, bottom)]);
    }
    stars
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turned_rectangle_shows_every_point_where_it_is_picked() {
        let size = Size::new(15, 20).unwrap();
        for grid in Symmetry::all().map(|view| Grid { size, view }) {
            for point in size.points() {
                assert_eq!(grid.xy(point).and_then(|(x, y)| grid.point_at(x, y)), Some(point));
            }
        }
    }

    #[test]
    fn star_points_keep_their_distance_from_each_edge() {
        let stars = |columns, rows| star_points(Size::new(columns, rows).unwrap());
        assert_eq!(stars(15, 20), [(3, 3), (3, 16), (11, 3), (11, 16)]);
        assert_eq!(stars(19, 15), [(3, 3), (3, 11), (15, 3), (15, 11), (9, 7)]);
    }
}
