//! Draws Markdown.

mod chatter;
mod tree;

use leptos::{html, prelude::*};

use tree::{Kind, Node};

pub fn draw(source: &str) -> Vec<AnyView> {
    tree::parse(source).into_iter().map(node).collect()
}

fn node(tree: Node) -> AnyView {
    let (kind, children) = match tree {
        Node::Text(text) => return text.into_any(),
        Node::Branch(kind, children) => (kind, children.into_iter().map(node).collect_view()),
    };
    match kind {
        Kind::Plain(name) => html::custom(name).child(children).into_any(),
        Kind::NumberedFrom(start) => view! { <ol start=start>{children}</ol> }.into_any(),
        Kind::Link(address) => view! {
            <a href=address target="_blank" rel="noopener noreferrer">
                {children}
            </a>
        }
        .into_any(),
    }
}
