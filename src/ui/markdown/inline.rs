//! Emphasis and bare addresses, as a reader of a chat sees them.
//!
//! `CommonMark` needs spaces around emphasis that Korean and Japanese do not write, and finds some
//! in sums, faces and drawls.

use linkify::{LinkFinder, LinkKind};

use super::tree::{Kind, Node, push_text, words};

const MAX_OPEN: usize = 4;
/// Nothing between these is markup.
const FORMULAS: [[&str; 2]; 3] = [["\\(", "\\)"], ["\\[", "\\]"], ["$$", "$$"]];
/// With one of these and hardly a letter, what stands between two stars is a face.
const FACE_PARTS: &str = "^＾´｀▽∀ω≧≦ㅁㅅㅇㅂ";

pub fn with_links(nodes: Vec<Node>) -> Vec<Node> {
    let mut finder = LinkFinder::new();
    finder.kinds(&[LinkKind::Url]);
    let mut linked = Vec::new();
    for node in nodes {
        let Node::Text(text) = node else {
            linked.push(node);
            continue;
        };
        let mut rest = text.as_str();
        while let Some(start) = ["https://", "http://"].iter().filter_map(|it| rest.find(it)).min()
        {
            let candidate = without_particle(&rest[start..]);
            let found = finder.links(candidate).next().filter(|link| link.start() == 0);
            let end = start + found.as_ref().map_or("http".len(), linkify::Link::end);
            push_text(&mut linked, &rest[..if found.is_some() { start } else { end }]);
            if let Some(address) = found.map(|link| link.as_str()) {
                linked.push(Node::Branch(
                    Kind::Link(address.into()),
                    vec![Node::Text(address.into())],
                ));
            }
            rest = &rest[end..];
        }
        push_text(&mut linked, rest);
    }
    linked
}

/// Korean and Japanese go straight on after an address. Their letters belong to it only where a
/// part of it begins with them.
fn without_particle(text: &str) -> &str {
    let mut previous = ' ';
    let end = text.find(|c: char| {
        let begins_part = "/=#_-(".contains(previous) || !previous.is_ascii();
        previous = c;
        let belongs = c.is_ascii() || c.is_alphanumeric() && begins_part;
        c.is_whitespace() || !belongs
    });
    &text[..end.unwrap_or(text.len())]
}

pub fn with_emphasis(nodes: Vec<Node>) -> Vec<Node> {
    let mut reader = Reader::default();
    let count = nodes.len();
    for (node, number) in nodes.into_iter().zip(1..) {
        match node {
            // Code or a link beside a mark counts as a word in brackets.
            Node::Text(text) => reader.read(
                &text,
                if number > 1 { '」' } else { ' ' },
                if number < count { '「' } else { ' ' },
            ),
            branch @ Node::Branch(..) => reader.nodes.push(branch),
        }
    }
    while let Some(open) = reader.open.pop() {
        reader.give_up(open);
    }
    reader.nodes
}

/// Marks that wait for their partners, and the nodes before them.
struct Open {
    mark: char,
    count: usize,
    before: Vec<Node>,
}

#[derive(Default)]
struct Reader {
    open: Vec<Open>,
    nodes: Vec<Node>,
}

/// A run of one mark, with its neighbours.
#[derive(Clone, Copy)]
struct Run {
    mark: char,
    count: usize,
    previous: char,
    next: char,
}

impl Reader {
    fn read(&mut self, text: &str, before: char, after: char) {
        let mut at = 0;
        while let Some(mark) = text[at..].chars().next() {
            let rest = &text[at..];
            let length = if "*_~".contains(mark) {
                let count = rest.len() - rest.trim_start_matches(mark).len();
                let previous = text[..at].chars().next_back().unwrap_or(before);
                let next = rest[count..].chars().next().unwrap_or(after);
                self.take(Run { mark, count, previous, next });
                count
            } else {
                let length = formula_length(rest).unwrap_or(mark.len_utf8());
                push_text(&mut self.nodes, &rest[..length]);
                length
            };
            at += length;
        }
    }

    fn take(&mut self, mut run: Run) {
        let may_open = run.may_open();
        while let Some(mut open) = self.open.pop_if(|open| run.closes(open)) {
            let count = open.count.min(run.count).min(2);
            run.count -= count;
            if !has_words(&self.nodes) {
                self.give_up(open);
                push_text(&mut self.nodes, &run.mark.to_string().repeat(count + run.count));
                return;
            }
            let name = match (run.mark, count) {
                ('~', _) => "s",
                (_, 1) => "em",
                _ => "strong",
            };
            let branch = Node::Branch(Kind::Plain(name), std::mem::take(&mut self.nodes));
            open.count -= count;
            if open.count == 0 {
                self.nodes = open.before;
            } else {
                self.open.push(open);
            }
            self.nodes.push(branch);
        }
        if run.count > 0 && may_open && self.open.len() < MAX_OPEN {
            self.open.push(Open {
                mark: run.mark,
                count: run.count,
                before: std::mem::take(&mut self.nodes),
            });
        } else {
            push_text(&mut self.nodes, &run.mark.to_string().repeat(run.count));
        }
    }

    /// These marks were no markup after all.
    fn give_up(&mut self, open: Open) {
        let inside = std::mem::replace(&mut self.nodes, open.before);
        push_text(&mut self.nodes, &open.mark.to_string().repeat(open.count));
        for node in inside {
            match node {
                Node::Text(text) => push_text(&mut self.nodes, &text),
                branch @ Node::Branch(..) => self.nodes.push(branch),
            }
        }
    }
}

impl Run {
    fn may_open(self) -> bool {
        let Self { mark, count, previous, next } = self;
        let starts_word = previous.is_whitespace() || "([\"'“「*".contains(previous);
        let is_operator = (previous.is_ascii_alphanumeric() || ")]".contains(previous))
            && (next.is_ascii_alphanumeric() || next == '(')
            || count == 1 && previous.is_alphanumeric() && next.is_ascii_digit();
        !next.is_whitespace()
            && match mark {
                '*' => count <= 3 && !is_operator && previous != '\\',
                '_' => count == 1 && starts_word && next.is_alphanumeric(),
                _ => count == 2 && starts_word,
            }
    }

    fn closes(self, open: &Open) -> bool {
        // Before a word, a run of another length begins emphasis within the open one.
        let begins_inner = self.count != open.count
            && self.count.max(open.count) < 3
            && self.next.is_alphanumeric();
        let is_sum =
            self.count == 1 && self.previous.is_ascii_digit() && self.next.is_ascii_digit();
        self.mark == open.mark
            && self.count > 0
            && !self.previous.is_whitespace()
            && self.previous != '\\'
            && match self.mark {
                '*' => !is_sum && !begins_inner,
                '_' => self.count == 1 && !self.next.is_ascii_alphanumeric(),
                _ => self.count == 2,
            }
    }
}

fn formula_length(text: &str) -> Option<usize> {
    FORMULAS.iter().find_map(|[open, close]| {
        Some(open.len() + text.strip_prefix(open)?.find(close)? + close.len())
    })
}

fn has_words(nodes: &[Node]) -> bool {
    let text = words(nodes);
    match text.chars().filter(|c| c.is_alphanumeric()).take(3).count() {
        0 => false,
        1 | 2 => !text.contains(|c| FACE_PARTS.contains(c)),
        _ => true,
    }
}
