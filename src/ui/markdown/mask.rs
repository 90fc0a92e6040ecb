//! Hides from the `CommonMark` parser what people, and models that imitate them, mean otherwise.

/// Each mark, and the Unicode noncharacter that stands in for it.
const MASKS: [(char, char); 6] = [
    ('*', '\u{fdd0}'),
    ('_', '\u{fdd1}'),
    ('~', '\u{fdd2}'),
    ('\\', '\u{fdd3}'),
    (':', '\u{fdd5}'),
    ('`', '\u{fdd6}'),
];
/// Keeps a line from starting a block.
const PLAIN_LINE: char = '\u{fdd4}';

/// The parser is left with blocks, code and links. [`super::inline`] reads the emphasis.
pub fn masked(source: &str) -> String {
    let mut fences_left = source.lines().filter(|line| is_tilde_fence(line)).count();
    let mut is_in_fence = false;
    let mut text = String::new();
    for line in source.split_inclusive('\n') {
        let mut is_markup = is_rule(line);
        if is_tilde_fence(line) {
            fences_left -= 1;
            // Tildes that nothing closes are a drawl, unless they name a language.
            is_markup = is_in_fence || fences_left > 0 || line.contains(char::is_alphabetic);
            is_in_fence = is_markup && !is_in_fence;
        }
        if is_lookalike(line.trim()) {
            text.push(PLAIN_LINE);
        }
        let (kept, rest) = line.split_at(if is_markup { line.len() } else { bullet_length(line) });
        text.push_str(kept);
        let mut previous = ' ';
        let mut chars = rest.chars().peekable();
        while let Some(c) = chars.next() {
            let is_hidden = match c {
                // A table needs this one escape.
                '\\' => chars.peek() != Some(&'|'),
                // `[Mina]: hello` would vanish as the definition of a link.
                ':' => previous == ']',
                // The brow of a face such as (´・ω・`).
                '`' => "・ω･".contains(previous),
                _ => true,
            };
            let mask = MASKS.iter().find(|&&(mark, _)| mark == c && is_hidden);
            text.push(mask.map_or(c, |&(_, mask)| mask));
            previous = c;
        }
    }
    text
}

pub fn unmasked(text: &str) -> String {
    let unmask = |c: char| MASKS.iter().find(|&&(_, mask)| mask == c).map_or(c, |&(mark, _)| mark);
    text.chars().filter(|&c| c != PLAIN_LINE).map(unmask).collect()
}

fn is_tilde_fence(line: &str) -> bool {
    let language = line.trim().strip_prefix("~~~").map(|rest| rest.trim_start_matches('~'));
    language.is_some_and(|language| language.chars().all(|c| c.is_ascii_lowercase()))
}

fn is_rule(line: &str) -> bool {
    let marks: Vec<char> = line.chars().filter(|c| !c.is_whitespace()).take(81).collect();
    (3..=80).contains(&marks.len()) && ['*', '_'].iter().any(|mark| marks.iter().all(|c| c == mark))
}

/// How much of a line is the star of a list's item, and what stands before it.
fn bullet_length(line: &str) -> usize {
    let start = line.trim_start_matches([' ', '\t', '>']);
    match start.strip_prefix("* ") {
        Some(item) if !item.trim().is_empty() && !item.trim_end().ends_with(" *") => {
            line.len() - item.len()
        }
        _ => 0,
    }
}

/// Such as a face, a date, or a mark that stands alone.
fn is_lookalike(line: &str) -> bool {
    let mouth = line.strip_prefix('>').and_then(|rest| Some(rest.split_once('<')?.0));
    let is_face = mouth.is_some_and(|mouth| mouth.chars().count() <= 1 && mouth != " ")
        || line.strip_prefix('>').is_some_and(|rest| rest.starts_with(['/', ':', '_', ';']));
    let is_bare_mark =
        ["-", "+"].contains(&line) || !line.is_empty() && line.chars().all(|c| c == '#');
    is_face || is_bare_mark || is_number_without_item(line)
}

/// A year, a date such as `3. 1.`, or a number alone.
fn is_number_without_item(line: &str) -> bool {
    split_number(line).is_some_and(|(number, item)| {
        let is_date = split_number(item.trim_start())
            .is_some_and(|(_, rest)| !rest.starts_with(char::is_numeric));
        number.len() >= 4 || item.is_empty() || is_date
    })
}

fn split_number(text: &str) -> Option<(&str, &str)> {
    let (number, rest) = text.split_once(['.', ')'])?;
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()))
        .then_some((number, rest))
}
