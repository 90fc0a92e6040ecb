//! Cues that a message asks for a level of speech. They can only confirm what a model does.

use super::{Register, sentences};
use crate::text::{has_cue, plain};

const CASUAL: &str = "반말|말 놓|말놓|말 놔|말놔|말을 놓|좀 놓|말 편히|낮추|낮춰|말 편하게|편하게 말|말 낮|친구처럼|\
    タメ|ため口|ためぐち|友達みたい|友だちみたい|友達のよう|くだけ|砕け|フランク|banmal|casual|informal";
const POLITE: &str =
    "존댓|존대|높임|높여|경어|정중|공손|敬語|丁寧|ですます|です・ます|polite|formal";
const ABOUT_SPEECH: &str = "말투|口調|話し方|言葉遣い|言葉づかい|tone";
const REQUESTS: &str = "줘|주세|주실|주시|주면|줄래|해도|써도|하자|합시다|할까|하세요|쓰세요|놓으세요|놔|부탁|좋겠|\
    지 마|지마|말아|그만|ください|下さい|くれ|もらえ|ほしい|欲しい|でいい|でok|にして|話して|話そう|お願い|やめて|なしで|\
    please|use|speak|talk|switch|be";
/// They follow the word that they deny.
const DENIALS: &str = "지 마|지마|말아|말고|그만|안 써|안 해|やめ|なし|ないで|なくて|いらない";

/// Whether a message has a word for a level of speech, for whatever reason.
pub fn is_about_speech(message: &str) -> bool {
    let text = plain(message);
    last_level(&text).is_some() || has_cue(&text, ABOUT_SPEECH)
}

/// The level that a message plainly asks for.
pub fn plainly_asked(message: &str) -> Option<Register> {
    sentences::of(&plain(message)).iter().rev().find_map(|sentence| {
        let (level, rest) = last_level(sentence)?;
        let is_denied = has_cue(rest, DENIALS) || has_cue(sentence, "don't|not|stop|less");
        has_cue(sentence, REQUESTS).then_some(if is_denied { level.opposite() } else { level })
    })
}

/// The level that is named last, and the text after that.
fn last_level(text: &str) -> Option<(Register, &str)> {
    let levels = [(Register::Polite, POLITE), (Register::Casual, CASUAL)];
    let mentions = levels.into_iter().flat_map(|(level, words)| {
        words.split('|').filter_map(move |word| Some((level, text.rfind(word)? + word.len())))
    });
    mentions.max_by_key(|&(_, end)| end).map(|(level, end)| (level, &text[end..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_is_told_from_a_mention() {
        use Register::{Casual, Polite};
        for (message, level) in [
            ("이제 반말로 해 줘", Some(Casual)),
            ("존댓말 말고 반말로 해 줘", Some(Casual)),
            ("반말 하지 마세요", Some(Polite)),
            ("반말은 불편하네요. 존댓말로 해 주세요.", Some(Polite)),
            ("敬語はやめて", Some(Casual)),
            ("Please be informal", Some(Casual)),
            ("팀장님이 저한테 반말해서 속상해요", None),
            ("남편 말투가 싫어요", None),
            ("上司にタメ口をきかれました", None),
        ] {
            assert_eq!(plainly_asked(message), level, "{message}");
            assert!(is_about_speech(message), "{message}");
        }
    }
}
