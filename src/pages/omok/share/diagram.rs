//! A board as a book prints it, with each move's number. It looks the same in either theme.

use std::f64::consts::TAU;

use madang_omok::{Game, Stone};
use madang_rooms::chat::Picture;
use web_sys::CanvasRenderingContext2d;

use crate::{
    platform::pictures::{self, PictureError},
    ui::board::star_points,
};

/// In pixels.
const CELL: f64 = 56.0;
const WOOD: &str = "#e6bd7c";
const INK: &str = "#5a3d18";
const LAST_MOVE: &str = "#e8482a";
/// Black's and white's.
const STONES: [&str; 2] = ["#222123", "#f8f6f0"];

/// The pixel of a line, counted from 0.
fn at(line: u8) -> f64 {
    (f64::from(line) + 1.0) * CELL
}

pub fn draw(game: &Game, caption: &str) -> Result<Picture, PictureError> {
    let size = game.size();
    let width = at(size.columns());
    let height = at(size.rows());
    let (canvas, pen) = pictures::canvas([width, height + CELL])?;
    pen.set_fill_style_str(WOOD);
    pen.fill_rect(0.0, 0.0, width, height + CELL);
    pen.set_fill_style_str(INK);
    pen.set_text_align("center");
    pen.set_text_baseline("middle");
    pen.set_font("18px sans-serif");
    let across = width - 2.0 * CELL;
    for y in 0..size.rows() {
        pen.fill_rect(CELL, at(y) - 1.0, across, 2.0);
        pen.fill_text(&(size.rows() - y).to_string(), CELL * 0.3, at(y))?;
    }
    for x in 0..size.columns() {
        pen.fill_rect(at(x) - 1.0, CELL, 2.0, height - 2.0 * CELL);
        pen.fill_text(&char::from(b'a' + x).to_string(), at(x), height - CELL * 0.3)?;
    }
    for (x, y) in star_points(size) {
        disc(&pen, x, y, 5.0)?;
    }
    pen.set_font("bold 26px sans-serif");
    pen.fill_text_with_max_width(caption, width / 2.0, height + CELL * 0.4, across)?;
    stones(&pen, game)?;
    pictures::encode(&canvas, "image/png")
}

fn stones(pen: &CanvasRenderingContext2d, game: &Game) -> Result<(), PictureError> {
    let colour = |stone: Stone| STONES[stone as usize];
    pen.set_stroke_style_str(INK);
    pen.set_font("bold 23px sans-serif");
    for (point, stone) in game.board().stones() {
        let Some((x, y)) = game.size().xy(point) else { continue };
        pen.set_fill_style_str(colour(stone));
        disc(pen, x, y, CELL * 0.47)?;
        pen.stroke();
        if let Some(index) = game.moves().iter().position(|&played| played == point) {
            let is_last = index + 1 == game.moves().len();
            pen.set_fill_style_str(if is_last { LAST_MOVE } else { colour(stone.opponent()) });
            pen.fill_text(&(index + 1).to_string(), at(x), at(y) + 1.0)?;
        }
    }
    Ok(())
}

fn disc(pen: &CanvasRenderingContext2d, x: u8, y: u8, radius: f64) -> Result<(), PictureError> {
    pen.begin_path();
    pen.arc(at(x), at(y), radius, 0.0, TAU)?;
    pen.fill();
    Ok(())
}
