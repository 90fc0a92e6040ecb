//! Finds the summary in a reply. It is asked for inside an ordinary one, so it costs no request.

pub const LABEL: &str = "Summary:";

/// Parts a reply into its summary, if it has one, and the rest.
pub fn split(reply: &str, starts_message: impl Fn(&str) -> bool) -> (Option<String>, String) {
    let mut lines: Vec<_> = reply.split('\n').collect();
    let found = lines.iter().enumerate().find_map(|(at, line)| Some((at, after_label(line)?)));
    let Some((at, mut text)) = found else { return (None, reply.into()) };
    lines.remove(at);
    if text.is_empty() {
        let below = lines[at..].iter().take_while(|line| !starts_message(line)).count();
        text = lines.drain(at..at + below).collect::<Vec<_>>().join("\n").trim().into();
    }
    (Some(text).filter(|text| !text.is_empty()), lines.join("\n"))
}

/// Models also translate the label, and make a heading of it.
fn after_label(line: &str) -> Option<String> {
    let plain = line.replace("**", "");
    let (label, text) = plain.split_once([':', '：']).unwrap_or((&plain, ""));
    let label = label.trim().trim_start_matches(['#', ' ']).to_lowercase();
    ["summary", "요약", "要約"].contains(&label.as_str()).then(|| text.trim().into())
}
