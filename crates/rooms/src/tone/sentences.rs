//! Splits a text into the speaker's own sentences.

const QUOTES: [(&str, &str); 10] = [
    ("```", "```"),
    ("`", "`"),
    ("\"", "\""),
    ("“", "”"),
    ("‘", "’"),
    ("'", "'"),
    ("「", "」"),
    ("『", "』"),
    ("(", ")"),
    ("（", "）"),
];
const ABBREVIATIONS: [&str; 10] =
    ["mr", "mrs", "ms", "dr", "prof", "vs", "e.g", "i.e", "a.m", "p.m"];
/// What begins a list item, a heading or a table's row.
const LINE_MARKS: [&str; 12] =
    ["- ", "* ", "+ ", "•", "・", "●", "■", "【", "# ", "## ", "###", "|"];
/// Stands where a quotation was.
const GAP: char = '□';

pub fn of(text: &str) -> Vec<String> {
    let own = without_quotations(unwrapped(text.trim()));
    let mut sentences = Vec::new();
    let mut start = 0;
    for (at, mark) in own.char_indices() {
        let end = at + mark.len_utf8();
        if ends_sentence(&own[start..at], mark, &own[end..]) {
            sentences.push(&own[start..end]);
            start = end;
        }
    }
    sentences.push(&own[start..]);
    let has_words = |sentence: &&str| {
        sentence.chars().any(is_letter) && !sentence.trim().chars().all(|c| matches!(c, 'w' | '笑'))
    };
    sentences.into_iter().filter(has_words).map(|sentence| sentence.trim().into()).collect()
}

/// The sentences of running text. List items, headings and lead-ins are left out.
pub fn of_prose(text: &str) -> Vec<String> {
    let prose: Vec<&str> = text.lines().filter(|line| !is_item_or_heading(line.trim())).collect();
    let is_lead_in = |sentence: &String| sentence.trim_end_matches('*').ends_with([':', '：']);
    of(&prose.join("\n")).into_iter().filter(|sentence| !is_lead_in(sentence)).collect()
}

fn is_item_or_heading(line: &str) -> bool {
    let after_number = line.trim_start_matches(char::is_numeric);
    let is_numbered = after_number.len() < line.len()
        && [". ", ") ", "．", "）"].iter().any(|mark| after_number.starts_with(mark));
    let is_bold_title =
        line.strip_prefix("**").and_then(|rest| rest.strip_suffix("**")).is_some_and(|title| {
            !title.contains("**") && !title.ends_with(['.', '!', '?', '。', '！', '？'])
        });
    is_numbered
        || is_bold_title
        || line.starts_with(|first| ('①'..='⑳').contains(&first))
        || LINE_MARKS.iter().any(|mark| line.starts_with(mark))
}

/// Lone jamo, as in ㅋㅋ, are no words.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() && !('ㄱ'..='ㅣ').contains(&c)
}

fn ends_sentence(before: &str, mark: char, after: &str) -> bool {
    match mark {
        '?' | '.' if after.starts_with(|c: char| c.is_ascii_alphanumeric()) => false,
        '\n' | '。' | '！' | '？' | '!' | '?' => true,
        '.' => {
            let word = before.rsplit(char::is_whitespace).next().unwrap_or_default().to_lowercase();
            !after.starts_with('.')
                && !word.ends_with('.')
                && !ABBREVIATIONS.contains(&word.as_str())
        }
        _ => false,
    }
}

/// A reply that is one quotation from end to end is the speaker's own.
fn unwrapped(text: &str) -> &str {
    let inside = |&(open, close): &(&str, &str)| {
        text.strip_prefix(open)?.strip_suffix(close).filter(|inside| !inside.contains(close))
    };
    QUOTES.iter().find_map(inside).unwrap_or(text)
}

fn without_quotations(mut text: &str) -> String {
    let mut own = String::new();
    while let Some(next) = text.chars().next() {
        let is_apostrophe = next == '\'' && own.ends_with(|c: char| c.is_ascii_alphanumeric());
        let quoted =
            QUOTES.iter().find_map(|&(open, close)| text.strip_prefix(open)?.split_once(close));
        if !is_apostrophe && let Some((inside, after)) = quoted {
            own.push(GAP);
            // In English the full stop of the whole sentence goes inside the quotation.
            if inside.ends_with(['.', '!', '?'])
                && after.trim_start().starts_with(char::is_uppercase)
            {
                own.push('\n');
            }
            text = after;
        } else {
            own.push(next);
            text = &text[next.len_utf8()..];
        }
    }
    own
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_are_counted_as_a_reader_would() {
        for (text, count) in [
            ("힘들었겠다. 7.5시간은 자야 해! ㅋㅋ 😊", 2),
            ("그래.알겠어", 2),
            ("음... 그럴 수 있어?!", 1),
            ("“괜찮아. 잘했어.”라고 말해 줘.", 1),
            ("そうだね。「大丈夫。平気。」と言おう。うん", 3),
            ("Ask Dr. Kim, e.g. at a.example. It's fine, isn't it?", 2),
            ("She said \"Rest.\" So rest.", 2),
            ("\"One. Two. Three.\"", 3),
            ("1. Sleep\n2. Eat\n\n", 2),
        ] {
            assert_eq!(of(text).len(), count, "{text}");
        }
    }
}
