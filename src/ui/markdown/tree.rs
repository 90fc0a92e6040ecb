//! Markdown as a tree that can hold no HTML, no script address and no remote image.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{
    inline::{with_emphasis, with_links},
    mask::{masked, unmasked},
};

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

/// What a person has typed stays as it is, but for its addresses.
pub fn typed(source: &str) -> Vec<Node> {
    vec![Node::Branch(Kind::Plain("p"), with_links(vec![Node::Text(source.into())]))]
}

pub fn parse(source: &str) -> Vec<Node> {
    let source = &masked(source);
    // The open elements. One without a kind gives its children to its parent.
    let mut open: Vec<(Option<Kind>, Vec<Node>)> = Vec::new();
    let mut nodes = Vec::new();
    for (event, range) in Parser::new_ext(source, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(tag) => {
                let kind = if open.len() < MAX_DEPTH { kind(&tag) } else { None };
                open.push((kind, std::mem::take(&mut nodes)));
            }
            Event::End(tag) => {
                let Some((kind, siblings)) = open.pop() else { continue };
                let children = std::mem::replace(&mut nodes, siblings);
                if tag == TagEnd::Link && kind.is_none() && is_no_link(&source[range.clone()]) {
                    push_text(&mut nodes, &unmasked(&source[range]));
                    continue;
                }
                let children = match tag {
                    TagEnd::Paragraph | TagEnd::Item | TagEnd::TableCell | TagEnd::Heading(_) => {
                        with_emphasis(with_links(children))
                    }
                    TagEnd::Link => with_emphasis(children),
                    _ => children,
                };
                match kind {
                    Some(kind) => nodes.push(Node::Branch(kind, children)),
                    None => nodes.extend(children),
                }
            }
            Event::Code(code) => {
                nodes.push(Node::Branch(Kind::Plain("code"), vec![Node::Text(unmasked(&code))]));
            }
            Event::Rule => nodes.push(Node::Branch(Kind::Plain("hr"), Vec::new())),
            Event::SoftBreak | Event::HardBreak => push_text(&mut nodes, "\n"),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                push_text(&mut nodes, &unmasked(&text));
            }
            _ => push_text(&mut nodes, &unmasked(&source[range])),
        }
    }
    nodes
}

/// Such as `[웃음](작게)` or `<HP:30>`, which only look like one.
fn is_no_link(written: &str) -> bool {
    written.starts_with('<')
        || written.rsplit_once("](").is_some_and(|(_, target)| !target.contains(':'))
}

/// The words alone, with a line for each block.
pub fn words(nodes: &[Node]) -> String {
    let one = |node: &Node| match node {
        Node::Text(text) => text.clone(),
        Node::Branch(Kind::Plain("p" | "li" | "h3" | "td"), children) => words(children) + "\n",
        Node::Branch(_, children) => words(children),
    };
    nodes.iter().map(one).collect()
}

pub fn push_text(nodes: &mut Vec<Node>, more: &str) {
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
            return is_safe.then(|| Kind::Link(unmasked(dest_url)));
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
            ("- [HP]: 100", "ul(li([HP]: 100))"),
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

    #[test]
    fn marks_that_are_no_markup_are_all_shown() {
        for source in [
            "2*3*4 = 24, (a+b)*(c+d)*2, 2**3 and 3**2",
            "^_^ 안녕 ^_^",
            "*^^* 좋아 *_* (*´ω｀*) *ㅁ*",
            "2024. 3. 1.",
            "3.",
            "안녕~~반가워~~",
            "#",
            "~~~",
            "-",
            "snake_case_name and __init__",
            r"\(x^2\) and \[a *b* c\], C:\Users\.cache ¯\_(ツ)_/¯",
            "f**k this s**t",
            "3개*500원 + 2개*300원",
            ">///<",
            "(´・ω・`) (´・ω・`)",
            "[웃음](작게) arr[0](x) <HP:30>",
        ] {
            assert_eq!(outline(&parse(source)), format!("p({source})"));
        }
    }

    #[test]
    fn emphasis_is_where_a_reader_sees_it() {
        for (source, expected) in [
            (
                "これは**「先手」**で、あれは**「後手」**です",
                "これはstrong(「先手」)で、あれはstrong(「後手」)です",
            ),
            (
                r#"이건**"삼삼"**이고 저건**"사사"**야"#,
                r#"이건strong("삼삼")이고 저건strong("사사")야"#,
            ),
            ("*(웃으며)*안녕", "em((웃으며))안녕"),
            ("*waves **twice** at `you`* _so_", "em(waves strong(twice) at code(you)) em(so)"),
            ("***both*** **open", "em(strong(both)) **open"),
            ("**a*b*c**", "strong(a*b*c)"),
            (r#"**He said "*no*" twice**"#, r#"strong(He said "em(no)" twice)"#),
            ("*彼女は**本当に**笑った*", "em(彼女はstrong(本当に)笑った)"),
        ] {
            assert_eq!(outline(&parse(source)), format!("p({expected})"));
        }
        assert_eq!(outline(&parse("* a\n* *b*\n\n***")), "ul(li(a)li(em(b)))hr()");
    }

    #[test]
    fn a_bare_address_is_a_link_without_what_follows_it() {
        for (before, address, after) in [
            ("See ", "https://a.example/x_y_z?q=1", "."),
            ("여기 ", "https://a.example/a", "에서 봐"),
            ("(", "https://a.example/wiki/오목", ")"),
            ("ここ", "https://a.example", "。です"),
        ] {
            let source = format!("{before}{address}{after}");
            let expected = format!("p({before}Link({address:?})({address}){after})");
            assert_eq!([outline(&parse(&source)), outline(&typed(&source))], [&*expected; 2]);
        }
    }

    proptest! {
        #[test]
        fn no_letter_is_lost_among_marks(source in "a[a가*_~\\\\ ^()]{0,40}") {
            let letters = |text: &str| text.replace(['*', '_', '~', ' ', '\n'], "");
            prop_assert_eq!(letters(&words(&parse(&source))), letters(&source));
        }

        #[test]
        fn nesting_is_bounded_and_keeps_the_words(marks in "(> |- |1\\. ){0,200}") {
            let nodes = parse(&format!("{marks}word"));
            prop_assert!(depth(&nodes) <= MAX_DEPTH && outline(&nodes).contains("word"));
        }
    }
}
