//! Markdown as a tree that can hold no HTML, no script address and no remote image.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::chatter::{escape_lookalikes, with_tight_bold};

/// Deeper markup is flattened, so that drawing cannot overflow the stack.
const MAX_DEPTH: usize = 16;
const SAFE_SCHEMES: [&str; 3] = ["https://", "http://", "mailto:"];

#[derive(Debug, PartialEq, Eq)]
pub enum Node {
    Text(String),
    Branch(Kind, Vec<Node>),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Kind {
    /// An element without attributes.
    Plain(&'static str),
    Link(String),
    NumberedFrom(u64),
}

pub fn parse(source: &str) -> Vec<Node> {
    let source = &escape_lookalikes(source);
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    // The open elements. One without a kind gives its children to its parent.
    let mut open: Vec<(Option<Kind>, Vec<Node>, &str)> = Vec::new();
    let mut nodes = Vec::new();
    for (event, range) in Parser::new_ext(source, options).into_offset_iter() {
        match event {
            Event::Start(tag) => {
                // In Korean and Japanese chat, a single tilde is a drawl or a range.
                let is_drawl = tag == Tag::Strikethrough && !source[range].starts_with("~~");
                let (kind, mark) = if is_drawl { (None, "~") } else { (kind(&tag), "") };
                open.push((
                    if open.len() < MAX_DEPTH { kind } else { None },
                    std::mem::take(&mut nodes),
                    mark,
                ));
                push_text(&mut nodes, mark);
            }
            Event::End(tag) => {
                let Some((kind, siblings, mark)) = open.pop() else { continue };
                push_text(&mut nodes, mark);
                let mut children = std::mem::replace(&mut nodes, siblings);
                if matches!(tag, TagEnd::Paragraph | TagEnd::Item | TagEnd::TableCell) {
                    children = children.into_iter().flat_map(mend).collect();
                }
                match kind {
                    Some(kind) => nodes.push(Node::Branch(kind, children)),
                    None => nodes.extend(children),
                }
            }
            Event::Code(code) => {
                nodes.push(Node::Branch(Kind::Plain("code"), vec![Node::Text(code.into_string())]));
            }
            Event::Rule => nodes.push(Node::Branch(Kind::Plain("hr"), Vec::new())),
            Event::SoftBreak | Event::HardBreak => push_text(&mut nodes, "\n"),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                push_text(&mut nodes, &text);
            }
            _ => push_text(&mut nodes, &source[range]),
        }
    }
    nodes
}

fn mend(node: Node) -> Vec<Node> {
    match node {
        Node::Text(text) => with_tight_bold(&text),
        branch @ Node::Branch(..) => vec![branch],
    }
}

fn push_text(nodes: &mut Vec<Node>, more: &str) {
    match nodes.last_mut() {
        Some(Node::Text(text)) => text.push_str(more),
        _ if more.is_empty() => {}
        _ => nodes.push(Node::Text(more.into())),
    }
}

fn kind(tag: &Tag) -> Option<Kind> {
    Some(Kind::Plain(match tag {
        // An image would tell its host who reads the message, so it becomes a link.
        Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
            let is_safe =
                SAFE_SCHEMES.iter().any(|scheme| dest_url.to_lowercase().starts_with(scheme));
            return is_safe.then(|| Kind::Link(dest_url.to_string()));
        }
        Tag::List(Some(start)) => return Some(Kind::NumberedFrom(*start)),
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Paragraph | Tag::HtmlBlock => "p",
        Tag::Heading { .. } => "h3",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::Table(_) => "table",
        Tag::TableHead | Tag::TableRow => "tr",
        Tag::TableCell => "td",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::Strikethrough => "s",
        _ => return None,
    }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn outline(nodes: &[Node]) -> String {
        let one = |node: &Node| match node {
            Node::Text(text) => text.clone(),
            Node::Branch(Kind::Plain(name), children) => format!("{name}({})", outline(children)),
            Node::Branch(kind, children) => format!("{kind:?}({})", outline(children)),
        };
        nodes.iter().map(one).collect()
    }

    fn depth(nodes: &[Node]) -> usize {
        let one = |node: &Node| {
            if let Node::Branch(_, children) = node { depth(children) + 1 } else { 0 }
        };
        nodes.iter().map(one).max().unwrap_or(0)
    }

    #[test]
    fn markup_becomes_a_tree_and_html_stays_text() {
        for (source, expected) in [
            ("**a** `b`\nc", "p(strong(a) code(b)\nc)"),
            ("3. a", "NumberedFrom(3)(li(a))"),
            ("~좋아~ ~~a~~", "p(~좋아~ s(a))"),
            ("[공지]: 내일\n\n[공지]: 모레", "p([공지]: 내일)p([공지]: 모레)"),
            (">_<\n\n> a", "p(>_<)blockquote(p(a))"),
            ("```\n[a]: **(b)**c\n```", "pre([a]: **(b)**c\n)"),
            ("これは**「大事」**です 2 ** 3 ** 4", "p(これはstrong(「大事」)です 2 ** 3 ** 4)"),
            ("<script>a</script>", "p(<script>a</script>)"),
            ("a <img src=x onerror=b>", "p(a <img src=x onerror=b>)"),
            ("[a](JavaScript:b) [c](data:d)", "p(a c)"),
            ("![a](https://b.example)", r#"p(Link("https://b.example")(a))"#),
        ] {
            assert_eq!(outline(&parse(source)), expected);
        }
    }

    proptest! {
        #[test]
        fn nesting_is_bounded_and_keeps_the_words(marks in "(> |- |1\\. ){0,200}") {
            let nodes = parse(&format!("{marks}word"));
            prop_assert!(depth(&nodes) <= MAX_DEPTH && outline(&nodes).contains("word"));
        }
    }
}
