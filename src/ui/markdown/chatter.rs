//! Where people, and models that imitate them, mean something other than `CommonMark` does.

use pulldown_cmark::{Event, Parser, Tag};

use super::tree::{Kind, Node};

/// Escapes the lines that only look like markup: `[Mina]: hello`, which would vanish as the
/// definition of a link, and faces such as `>_<`.
pub fn escape_lookalikes(source: &str) -> String {
    if !source.lines().any(is_lookalike) {
        return source.into();
    }
    let is_literal = |event: &Event| {
        matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock))
    };
    let events = Parser::new(source).into_offset_iter();
    let literal: Vec<_> = events.filter(|it| is_literal(&it.0)).map(|(_, range)| range).collect();
    let mut escaped = String::new();
    let mut at = 0;
    for line in source.split_inclusive('\n') {
        if is_lookalike(line) && !literal.iter().any(|range| range.contains(&at)) {
            escaped.push('\\');
        }
        escaped.push_str(line);
        at += line.len();
    }
    escaped
}

fn is_lookalike(line: &str) -> bool {
    let labelled = line.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let is_label = labelled.is_some_and(|(_, rest)| rest.starts_with(':') && !rest.contains("://"));
    let mouth = line.strip_prefix('>').and_then(|rest| Some(rest.split_once('<')?.0));
    is_label || mouth.is_some_and(|mouth| mouth.chars().count() <= 1 && mouth != " ")
}

/// Finds the bold type that the parser misses for want of a space, as in `**「大事」**です`.
pub fn with_tight_bold(text: &str) -> Vec<Node> {
    let mut nodes = Vec::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once("**")
        && let Some((bold, after)) = after.split_once("**")
        && bold.trim() == bold
        && bold.trim_matches(|c: char| !c.is_alphanumeric()).len() < bold.len()
        && bold.contains(char::is_alphanumeric)
    {
        nodes.push(Node::Text(before.into()));
        nodes.push(Node::Branch(Kind::Plain("strong"), vec![Node::Text(bold.into())]));
        rest = after;
    }
    nodes.push(Node::Text(rest.into()));
    nodes
}
