//! A room as a document.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::{Entry, Room};

/// Stands after a text, to show whether a fence in it would swallow what follows.
const PROBE: &str = "\n\n.";

/// The versions on show, as Markdown. `you` is what to call a user who has given no name.
pub fn markdown(room: &Room, entries: &[Entry], you: &str) -> String {
    let user = if room.user_name.is_empty() { you } else { &room.user_name };
    let messages = entries.iter().flat_map(|entry| {
        let is_users = entry.user_text().is_some();
        room.messages(entry).map(move |(name, text)| (if is_users { user } else { name }, text))
    });
    let scene = Some(room.fill(room.scene.trim(), None)).filter(|scene| !scene.is_empty());
    let blocks = [format!("# {}", escaped(&room.title))]
        .into_iter()
        .chain(scene.map(|scene| contained(&scene)))
        .chain(
            messages.map(|(name, text)| format!("**{}**\n\n{}", escaped(name), contained(text))),
        );
    blocks.collect::<Vec<_>>().join("\n\n") + "\n"
}

/// A name, in which nothing is markup.
fn escaped(name: &str) -> String {
    let mut text = String::new();
    for c in name.chars() {
        if "\\`*_[]<>~".contains(c) {
            text.push('\\');
        }
        text.push(if c == '\n' { ' ' } else { c });
    }
    text
}

/// A message that can hold no HTML, load no image, define no link and leave no code open.
fn contained(message: &str) -> String {
    // With these out of the way, the parser sees the code that a reader will.
    let probe = message.replace(['<', '['], "x") + PROBE;
    let mut code = Vec::new();
    let mut closing = None;
    for (event, range) in Parser::new(&probe).into_offset_iter() {
        if matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))))
            && range.end == probe.len()
        {
            let opening = probe[range.start..].trim_start();
            let mark = opening.chars().next().unwrap_or('`');
            closing = Some(&opening[..opening.len() - opening.trim_start_matches(mark).len()]);
        }
        if matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))) {
            code.push(range);
        }
    }
    let mut text = String::new();
    let mut is_escaped = false;
    for (at, c) in message.char_indices() {
        let rest = &message[at..];
        let is_definition =
            || rest.split_once(']').is_some_and(|(_, after)| after.starts_with(':'));
        let is_markup = c == '<' || c == '[' && (text.ends_with('!') || is_definition());
        if is_markup && !is_escaped && !code.iter().any(|range| range.contains(&at)) {
            text.push('\\');
        }
        text.push(c);
        is_escaped = c == '\\' && !is_escaped;
    }
    text.extend(closing.into_iter().flat_map(|fence| ["\n", fence]));
    text
}
