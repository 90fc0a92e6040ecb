//! Draws a message's Markdown.

mod inline;
mod mask;
mod tree;

use leptos::prelude::document;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CharacterData, Element};

use tree::{Kind, Node};

/// Makes an element show a message. Only what differs is changed, so that a reader's selection
/// survives each new word of a reply.
pub fn draw(element: &Element, source: &str, is_typed: bool) {
    let nodes = if is_typed { tree::typed(source) } else { tree::parse(source) };
    // The browser refuses only names that are no element's, and the tree has none.
    _ = update_children(element, &nodes);
}

/// A message's words alone, to be read aloud or quoted in a list.
pub fn without_marks(source: &str) -> String {
    tree::words(&tree::parse(source))
}

fn update_children(parent: &Element, nodes: &[Node]) -> Result<(), JsValue> {
    let mut next = parent.first_child();
    for node in nodes {
        let shown = match next.take() {
            Some(old) if is_alike(&old, node) => old,
            later => parent.insert_before(&create(node)?, later.as_ref())?,
        };
        match node {
            Node::Text(text) => update_text(shown.unchecked_ref(), text)?,
            Node::Branch(kind, children) => update_element(shown.unchecked_ref(), kind, children)?,
        }
        next = shown.next_sibling();
    }
    while let Some(surplus) = next {
        next = surplus.next_sibling();
        parent.remove_child(&surplus)?;
    }
    Ok(())
}

fn update_element(element: &Element, kind: &Kind, children: &[Node]) -> Result<(), JsValue> {
    match kind {
        Kind::Plain(_) => {}
        Kind::NumberedFrom(start) => element.set_attribute("start", &start.to_string())?,
        Kind::Link(address) => {
            element.set_attribute("href", address)?;
            element.set_attribute("target", "_blank")?;
            element.set_attribute("rel", "noopener noreferrer")?;
        }
    }
    update_children(element, children)
}

fn update_text(shown: &CharacterData, text: &str) -> Result<(), JsValue> {
    let old = shown.data();
    if old == text {
        return Ok(());
    }
    let common = || old.chars().zip(text.chars()).take_while(|(old, new)| old == new);
    let bytes: usize = common().map(|(c, _)| c.len_utf8()).sum();
    let units: usize = common().map(|(c, _)| c.len_utf16()).sum();
    shown.replace_data(units.try_into().unwrap_or(u32::MAX), shown.length(), &text[bytes..])
}

fn is_alike(shown: &web_sys::Node, node: &Node) -> bool {
    shown.node_name().eq_ignore_ascii_case(name(node))
}

fn create(node: &Node) -> Result<web_sys::Node, JsValue> {
    match node {
        Node::Text(text) => Ok(document().create_text_node(text).into()),
        Node::Branch(..) => Ok(document().create_element(name(node))?.into()),
    }
}

const fn name(node: &Node) -> &'static str {
    match node {
        Node::Text(_) => "#text",
        Node::Branch(Kind::Plain(name), _) => name,
        Node::Branch(Kind::NumberedFrom(_), _) => "ol",
        Node::Branch(Kind::Link(_), _) => "a",
    }
}
