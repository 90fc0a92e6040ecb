//! Tells a model about a game and its board.

use madang_games::{About, Side, Spot, View};

/// The players as prompts and forms number them.
pub const fn number(side: Side) -> u8 {
    side as u8 + 1
}

pub fn game(about: &About) -> String {
    let [first, second] = &about.sides;
    format!(
        "The game is {}. {}\nPlayer 1 is {first}, and player 2 is {second}.",
        about.name, about.rules
    )
}

pub fn corners(view: &View) -> String {
    let (width, height) = view.size();
    let [top_left, bottom_right] =
        [Spot(0, 0), Spot(width.saturating_sub(1), height.saturating_sub(1))]
            .map(|spot| view.name(spot));
    format!(
        "The board is {width} wide and {height} high. Its top left is {top_left}, and its bottom right is {bottom_right}."
    )
}

/// As lists, which models read better than a grid.
pub fn board(view: &View) -> String {
    let pieces_of = |owner: Option<Side>| {
        let own = view.spots().filter_map(|spot| {
            Some((spot, view.piece(spot).filter(|piece| piece.owner == owner)?))
        });
        let placed = own
            .map(|(spot, piece)| format!("{} {}", piece.label, view.name(spot)).trim().to_owned());
        let held = view.hands.iter().filter(|stack| Some(stack.owner) == owner);
        let all: Vec<_> = placed
            .chain(held.map(|stack| format!("{} {} off the board", stack.count, stack.label)))
            .collect();
        let who = owner.map_or("Nobody".into(), |side| format!("Player {}", number(side)));
        (!all.is_empty()).then(|| format!("\n{who} has: {}.", all.join(", ")))
    };
    let lists: String =
        [Some(Side::First), Some(Side::Second), None].into_iter().filter_map(pieces_of).collect();
    format!("{}{}", corners(view), if lists.is_empty() { "\nIt is empty." } else { &lists })
}
