//! Shapes a conversation so that every chat template takes it.

use crate::{Message, Request};

/// What a template spends on marking one turn.
const TOKENS_PER_MESSAGE: usize = 4;

/// A rough count: four bytes of ASCII to a token, and a token for each other character.
pub fn estimate_tokens(text: &str) -> usize {
    quarter_tokens(text).div_ceil(4)
}

fn quarter_tokens(text: &str) -> usize {
    text.chars().map(|c| if c.is_ascii() { 1 } else { 4 }).sum()
}

pub fn tokens(messages: &[Message]) -> usize {
    let in_message = |message: &Message| {
        let calls: usize = message.calls().iter().map(|call| quarter_tokens(&call.arguments)).sum();
        (quarter_tokens(message.text()) + calls) / 4 + TOKENS_PER_MESSAGE
    };
    messages.iter().map(in_message).sum()
}

/// The system messages, and the latest turns that fit the budget, from a user's turn on.
/// The question, and any repairs of it, stay even when they do not fit.
pub fn fit(Request { messages, follow_ups, .. }: &Request, budget: usize) -> Vec<Message> {
    let is_system = |message: &&Message| matches!(message, Message::System { .. });
    let (system, turns) = messages.split_at(messages.iter().take_while(is_system).count());
    let mut spent = tokens(system);
    let mut start = None;
    for (at, turn) in turns.iter().enumerate().rev() {
        spent += tokens(std::slice::from_ref(turn));
        if spent > budget && start.is_some() {
            break;
        }
        if matches!(turn, Message::User { .. }) && at + follow_ups < turns.len() {
            start = Some(at);
        }
    }
    [system, &turns[start.unwrap_or(0)..]].concat()
}

/// Joins neighbours of one role, and drops turns that say nothing, so that roles alternate.
pub fn alternate(messages: impl IntoIterator<Item = Message>) -> Vec<Message> {
    use Message::{Assistant, System, Tool, User};
    let mut turns: Vec<Message> = Vec::new();
    for message in messages {
        let is_silent = message.text().trim().is_empty() && message.calls().is_empty();
        match (turns.last_mut(), message) {
            (_, result @ Tool { .. }) => turns.push(result),
            _ if is_silent => {}
            (Some(System { text }), System { text: more })
            | (Some(User { text } | Tool { text, .. }), User { text: more }) => {
                text.extend(["\n\n", &more]);
            }
            (Some(Assistant { text, calls }), Assistant { text: more, calls: more_calls }) => {
                text.extend(["\n\n", &more]);
                calls.extend(more_calls);
            }
            (_, message) => turns.push(message),
        }
    }
    turns
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn conversation() -> impl Strategy<Value = Vec<Message>> {
        let turn = (any::<bool>(), "[a가 ]{0,40}").prop_map(|(mine, text)| {
            if mine { Message::user(text) } else { Message::assistant(text) }
        });
        prop::collection::vec(turn, 0..20).prop_map(|turns| {
            [vec![Message::system("rules")], turns, vec![Message::user("now")]].concat()
        })
    }

    #[test]
    fn a_repair_keeps_the_question() {
        let turns = [
            Message::user("old"),
            Message::assistant("old"),
            Message::user("question"),
            Message::assistant("wrong"),
            Message::user("again"),
        ];
        let request = Request { follow_ups: 2, ..Request::new(turns.clone()) };
        assert_eq!(fit(&request, 0), turns[2..]);
    }

    proptest! {
        #[test]
        fn what_fits_keeps_the_rules_and_the_latest_turns(all in conversation(), budget in 0..300_usize) {
            let kept = fit(&Request::new(all.clone()), budget);
            prop_assert_eq!(&kept[0], &all[0]);
            prop_assert_eq!(kept[1].role(), "user");
            prop_assert!(all.ends_with(&kept[1..]));
            prop_assert!(tokens(&kept) <= budget || kept.len() == 2);
        }

        #[test]
        fn roles_alternate_and_no_word_is_lost(all in conversation()) {
            let words = |messages: &[Message]| -> Vec<String> {
                messages.iter().flat_map(|m| m.text().split_whitespace()).map(Into::into).collect()
            };
            let turns = alternate(all.clone());
            prop_assert!(turns.windows(2).all(|pair| pair[0].role() != pair[1].role()));
            prop_assert_eq!(words(&turns), words(&all));
        }
    }
}
