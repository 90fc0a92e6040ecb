//! A room as a document.

use super::{Entry, Room};

/// The versions on show, as Markdown. `you` is what to call a user who has given no name.
pub fn markdown(room: &Room, entries: &[Entry], you: &str) -> String {
    let user = if room.user_name.is_empty() { you } else { &room.user_name };
    let messages = entries.iter().flat_map(|entry| {
        let lines = entry
            .lines()
            .iter()
            .filter_map(|line| Some((room.bot(line.bot)?.name.as_str(), line.text.as_str())));
        entry.user_text().map(|text| (user, text)).into_iter().chain(lines)
    });
    let scene = Some(room.scene.trim()).filter(|scene| !scene.is_empty()).map(Into::into);
    let blocks = [format!("# {}", room.title)]
        .into_iter()
        .chain(scene)
        .chain(messages.map(|(name, text)| format!("**{name}**\n\n{text}")));
    blocks.collect::<Vec<_>>().join("\n\n") + "\n"
}
