//! The `{{…}}` placeholders of character cards.

use std::collections::BTreeSet;

use fastrand::Rng;

/// Stands for the user's name until a text is sent.
pub const USER: &str = "{{user}}";

const MAX_DEPTH: usize = 16;
/// No model reads this much, and a long name could otherwise multiply a text.
const MAX_BYTES: usize = 4_000_000;
const MAX_DICE: u64 = 100;

/// What the placeholders stand for.
#[derive(Clone, Copy, Default)]
pub struct Macros<'a> {
    pub character: &'a str,
    pub user: &'a str,
    /// The instruction that a card's own takes the place of.
    pub original: &'a str,
    /// For `{{random}}` and `{{roll}}`, which change with each request.
    pub seed: u64,
    /// For `{{pick}}`, which stays the same in a room.
    pub room_seed: u64,
}

/// A text with its placeholders filled in.
#[derive(Default)]
pub struct Expansion {
    pub text: String,
    /// The words of each `{{hidden_key}}`, which only wake lore.
    pub hidden_keys: String,
    /// The names of the placeholders that were left as they are.
    pub unknown: BTreeSet<String>,
}

impl Macros<'_> {
    pub fn fill(&self, text: &str) -> String {
        self.expand(text).text
    }

    /// One pass, innermost first, so that a name which holds a placeholder is not filled in again.
    pub fn expand(&self, source: &str) -> Expansion {
        let mut expansion = Expansion::default();
        let mut rng = Rng::with_seed(self.seed ^ digest(source));
        let mut open: Vec<usize> = Vec::new();
        let mut rest = source;
        while let Some(at) = rest.find(['{', '}', '<'])
            && expansion.text.len() < MAX_BYTES
        {
            expansion.text.push_str(&rest[..at]);
            rest = &rest[at..];
            let taken = if rest.starts_with("{{") && !rest.starts_with("{{{") {
                if open.len() < MAX_DEPTH {
                    open.push(expansion.text.len());
                }
                expansion.text.push_str("{{");
                2
            } else if let Some(start) = open.pop_if(|_| rest.starts_with("}}")) {
                let body = expansion.text.split_off(start);
                let value = self.evaluate(&body[2..], &mut rng, &mut expansion);
                expansion.text.push_str(&value.unwrap_or_else(|| body + "}}"));
                2
            } else {
                let (length, value) = self.old_name(rest).unwrap_or((1, &rest[..1]));
                expansion.text.push_str(value);
                length
            };
            rest = &rest[taken..];
        }
        expansion.text.push_str(rest);
        expansion
    }

    /// The first cards wrote names in angle brackets.
    fn old_name(&self, text: &str) -> Option<(usize, &str)> {
        let names = [("<bot>", self.character), ("<char>", self.character), ("<user>", self.user)];
        let starts =
            |mark: &str| text.get(..mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark));
        names.into_iter().find(|(mark, _)| starts(mark)).map(|(mark, name)| (mark.len(), name))
    }

    fn evaluate(&self, body: &str, rng: &mut Rng, expansion: &mut Expansion) -> Option<String> {
        let body = body.trim();
        if body.starts_with("//") {
            return Some(String::new());
        }
        let (name, argument) = body.split_once([':', ' ']).unwrap_or((body, ""));
        let name = name.to_lowercase();
        let value = match name.as_str() {
            "char" | "bot" => Some(self.character.into()),
            "user" => Some(self.user.into()),
            "original" => Some(self.original.into()),
            "random" => rng.choice(options(argument)),
            "pick" => Rng::with_seed(self.room_seed ^ digest(body)).choice(options(argument)),
            "roll" => roll(argument.trim_start_matches(':'), rng).map(|sum| sum.to_string()),
            "reverse" => Some(argument.trim_start_matches(':').chars().rev().collect()),
            "newline" => Some("\n".into()),
            "comment" | "noop" | "trim" => Some(String::new()),
            "hidden_key" => {
                expansion.hidden_keys.extend([argument, "\n"]);
                Some(String::new())
            }
            _ => None,
        };
        if value.is_none() {
            expansion.unknown.insert(name);
        }
        value
    }
}

/// `a,b` as the specification writes a list, or `:a::b` as SillyTavern and RisuAI do.
fn options(list: &str) -> Vec<String> {
    if list.contains("::") {
        return list.trim_start_matches(':').split("::").map(Into::into).collect();
    }
    let list = list.trim_start_matches(':').replace("\\,", "\0");
    list.split(',').map(|option| option.trim().replace('\0', ",")).collect()
}

/// `6`, `d6` or `2d6+1`.
fn roll(dice: &str, rng: &mut Rng) -> Option<i64> {
    let dice = dice.trim().to_lowercase();
    let (dice, bonus) = dice.split_at(dice.find(['+', '-']).unwrap_or(dice.len()));
    let bonus: i32 = if bonus.is_empty() { 0 } else { bonus.parse().ok()? };
    let (count, sides) = dice.split_once('d').unwrap_or(("", dice));
    let count: u64 = if count.is_empty() { 1 } else { count.parse().ok()? };
    let sides: u32 = sides.parse().ok()?;
    if sides == 0 || count > MAX_DICE {
        return None;
    }
    Some((0..count).map(|_| i64::from(rng.u32(1..=sides))).sum::<i64>() + i64::from(bonus))
}

/// FNV-1a, which is the same in every release and on every machine.
pub fn digest(text: &str) -> u64 {
    let step = |sum: u64, byte: u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn macros(seed: u64) -> Macros<'static> {
        Macros { character: "Pip", user: "{{char}}", original: "Be kind.", seed, room_seed: 1 }
    }

    fn outcomes(text: &str) -> Vec<String> {
        let all: BTreeSet<String> = (0..200).map(|seed| macros(seed).fill(text)).collect();
        all.into_iter().collect()
    }

    #[test]
    fn each_placeholder_acts_as_specified() {
        for (text, expected) in [
            ("{{CHAR}} <Bot> <char>", &["Pip Pip Pip"][..]),
            ("{{user}} <USER>", &["{{char}} {{char}}"]),
            ("{{original}} Rhyme.", &["Be kind. Rhyme."]),
            ("a{{// b {{char}} }}{{comment: c}}{{hidden_key:d}}", &["a"]),
            ("{{reverse:{{char}}!}}", &["!piP"]),
            (r"{{random:a, b\,c}}", &["a", "b,c"]),
            ("{{random::a, b::{{char}}}}", &["Pip", "a, b"]),
            ("{{roll:D3}}", &["1", "2", "3"]),
            ("{{roll:2d2+1}}", &["3", "4", "5"]),
            (
                "{{roll:0}} {{time}} {{ }} {{{char}}} }} {{",
                &["{{roll:0}} {{time}} {{ }} {Pip} }} {{"],
            ),
        ] {
            assert_eq!(outcomes(text), expected, "{text}");
        }
        assert_eq!(outcomes("{{pick:a,b,c,d}}").len(), 1);
    }

    #[test]
    fn hidden_keys_and_unknown_names_are_noted() {
        let expansion = macros(0).expand("{{hidden_key:lamp}}{{getvar::hp}}");
        assert_eq!(expansion.hidden_keys, "lamp\n");
        assert_eq!(Vec::from_iter(expansion.unknown), ["getvar"]);
    }

    proptest! {
        #[test]
        fn a_text_with_no_known_placeholder_stays_as_it_is(text in "([{}<>:,가 ]|\\{\\{|\\}\\}|x){0,60}") {
            prop_assert_eq!(macros(0).fill(&text), text);
        }

        #[test]
        fn any_mixture_is_survived(text in "(\\{\\{|\\}\\}|roll|random|reverse|pick|:|d|-|9{1,12}|가|,){0,30}") {
            prop_assert!(macros(0).fill(&text).len() <= text.len() + 100);
        }
    }
}
