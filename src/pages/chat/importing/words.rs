use std::collections::BTreeSet;

use madang_rooms::chat::{
    CardError, CharacterCard, ChatLog, Gain, Gap, ImportError, Imported, Lorebook,
};

use super::FileError;
use crate::{
    i18n::pick,
    pages::{chat::words::cast_error, settings::backup::words as backup},
};

const NAMES_SHOWN: usize = 6;
const MEGABYTE: usize = 1_000_000;

phrases! {
    came_in(names) = "가져왔습니다: {names}.", "Came in: {names}.", "読み込みました：{names}。";
    lore_of(room) = "‘{room}’의 로어", "lore for “{room}”", "「{room}」のロア";
    and_more(count) = " 외 {count}개", " and {count} more", "ほか{count}件";
    notes(text) = "제작자의 말: {text}", "From its maker: {text}", "作者より：{text}";
    dismiss = "알림 닫기", "Dismiss", "お知らせを閉じる";
    name_it = "캐릭터 이름 정하기", "Name this character", "キャラクターの名前";
    bots(count) = "봇 {count}명", ["{count} bot", "{count} bots"], "ボット{count}体";
    messages(count) = "메시지 {count}개", ["{count} message", "{count} messages"], "メッセージ{count}件";
    pictures(count) = "그림 {count}장", ["{count} picture", "{count} pictures"], "画像{count}枚";
    greetings(count) = "첫인사 {count}개", ["{count} greeting", "{count} greetings"], "挨拶{count}件";
    lore_entries(count) = "로어 {count}개", ["{count} lore entry", "{count} lore entries"], "ロア{count}件";
    too_many_files(limit) = "압축 파일 안의 파일이 {limit}개 제한을 넘습니다.", "The archive holds more than {limit} files, which is the limit.", "アーカイブ内のファイルが上限の{limit}個を超えています。";
    unpacks_too_large(all, one) = "압축을 풀면 너무 큽니다. 전체 {all} MB, 카드와 그림은 각각 {one} MB까지입니다.",
        "The archive unpacks to too much. The limit is {all} MB in all, and {one} MB for its card or its picture.",
        "展開すると大きすぎます。上限は全体で{all} MB、カードと画像はそれぞれ{one} MBです。";
    too_much_lore(limit) = "로어북의 항목이 {limit}개 제한을 넘습니다.", "The lorebook has more than {limit} entries, which is the limit.", "ロアブックの項目が上限の{limit}件を超えています。";
    too_many_messages(limit) = "대화의 메시지가 {limit}개 제한을 넘습니다.", "The chat has more than {limit} messages, which is the limit.", "会話のメッセージが上限の{limit}件を超えています。";
    not_a_message(line) = "대화 파일의 {line}번째 줄이 메시지가 아닙니다.", "Line {line} of the chat is not a message.", "会話ファイルの{line}行目がメッセージではありません。";
}

/// The first few, and how many more there are.
pub fn some_of<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<&str> = names.by_ref().take(NAMES_SHOWN).map(String::as_str).collect();
    match names.count() {
        0 => shown.join(", "),
        count => shown.join(", ") + &and_more(count),
    }
}

pub fn gain(gain: Gain, count: usize) -> String {
    let name = match gain {
        Gain::Bots => return bots(count),
        Gain::Messages => return messages(count),
        Gain::Picture => return pictures(count),
        Gain::Greetings => return greetings(count),
        Gain::LoreEntries => return lore_entries(count),
        Gain::Examples => pick("대화 예시", "examples", "会話例"),
        Gain::SystemPrompt => pick("시스템 프롬프트", "system prompt", "システムプロンプト"),
        Gain::PostHistory => pick("대화 뒤 지시문", "post-history instructions", "履歴後の指示"),
        Gain::DepthPrompt => pick("깊이 프롬프트", "depth prompt", "深度プロンプト"),
        Gain::AuthorsNote => pick("작가 노트", "author's note", "作者ノート"),
        Gain::Summary => pick("줄거리", "summary", "あらすじ"),
    };
    name.into()
}

pub fn gap(gap: Gap, names: &BTreeSet<String>) -> String {
    let what = match gap {
        Gap::LaterVersion => pick(
            "더 새로운 규격이라 일부가 동작하지 않을 수 있음",
            "Some of it may not act, as it is of a later version",
            "新しい規格のため、一部が働かないことがあります",
        ),
        Gap::UnreadableFields => {
            pick("읽을 수 없는 항목", "Fields that could not be read", "読めなかった項目")
        }
        Gap::Picture => pick(
            "그림이 웹에 있거나 읽을 수 없어 빠짐",
            "No picture, as it is on the web or cannot be read",
            "画像はウェブ上にあるか読めないため、入っていません",
        ),
        Gap::Assets => {
            pick("보관하지 않은 파일", "Files that were not kept", "保存しなかったファイル")
        }
        Gap::Extensions => pick(
            "내보낼 때를 위해 보관하지만 여기서는 쓰지 않음",
            "Kept for export, but not used here",
            "書き出し用に保存しますが、ここでは使いません",
        ),
        Gap::Macros => pick(
            "바꾸지 않고 그대로 보내는 매크로",
            "Macros that are sent as written",
            "そのまま送られるマクロ",
        ),
        Gap::Comments => pick(
            "HTML 주석을 뺀 첫인사",
            "Greetings whose HTML comments were dropped",
            "HTMLコメントを除いた挨拶",
        ),
        Gap::LoreSettings => {
            pick("동작하지 않는 로어 설정", "Lore settings that do not act", "働かないロアの設定")
        }
        Gap::Patterns => pick(
            "쓸 수 없는 정규식 키",
            "Keys whose pattern cannot be used",
            "使えない正規表現のキー",
        ),
        Gap::FilteredEntries => pick(
            "일부 캐릭터 전용이라 꺼 둔 로어",
            "Lore that is for some characters only, and is switched off",
            "一部のキャラクター専用のため、オフにしたロア",
        ),
        Gap::LinkedLorebook => pick(
            "파일에 없는 로어북이니 따로 가져오세요",
            "This lorebook is not in the file, so add it by itself",
            "ファイルにないロアブックです。別に読み込んでください",
        ),
        Gap::Renamed => pick("바꾼 이름", "Renamed", "名前を変更"),
        Gap::Retired => {
            pick("자리가 없어 떠난 것으로 처리", "No seat was left for", "席が足りず、退室扱い")
        }
        Gap::Strangers => pick(
            "같은 이름의 캐릭터가 없어 성격이 비어 있음",
            "No personality yet, as no character has this name",
            "同名のキャラクターがいないため、性格は空です",
        ),
        Gap::Attachments => pick(
            "첨부 파일이 빠진 메시지",
            "Messages that lost their attachments",
            "添付が外れたメッセージ",
        ),
    };
    format!("{what}: {}", some_of(names))
}

pub fn file_error(error: &FileError) -> String {
    match error {
        FileError::Cast(error) => cast_error(error),
        FileError::Restore(error) => backup::restore_error(error),
        FileError::Import(error) => import_error(*error),
        FileError::OtherKind => pick(
            "여기에 넣는 종류의 파일이 아닙니다. 대화방 목록의 ‘가져오기’를 써 보세요.",
            "That is another kind of file. Try Import, under the list of rooms.",
            "ここで使う種類のファイルではありません。部屋の一覧の「読み込む」を試してください。",
        )
        .into(),
    }
}

fn import_error(error: ImportError) -> String {
    let card_limit = CharacterCard::MAX_BYTES / MEGABYTE;
    let text = match error {
        ImportError::TooManyFiles => return too_many_files(Imported::MAX_FILES),
        ImportError::UnpacksTooLarge => {
            return unpacks_too_large(Imported::MAX_UNPACKED_BYTES / MEGABYTE, card_limit);
        }
        ImportError::TooMuchLore => return too_much_lore(Lorebook::MAX_ENTRIES),
        ImportError::TooManyMessages => return too_many_messages(ChatLog::MAX_MESSAGES),
        ImportError::NotAMessage(line) => return not_a_message(line),
        ImportError::Card(CardError::TooLarge) => return backup::too_large(card_limit),
        ImportError::Card(CardError::Malformed(line)) => return backup::malformed(line),
        ImportError::Card(CardError::CutOff) => backup::cut_off(),
        ImportError::EmptyChat => pick(
            "대화 파일에 메시지가 없습니다.",
            "The chat has no messages.",
            "会話ファイルにメッセージがありません。",
        ),
        ImportError::DamagedArchive => pick(
            "압축을 풀 수 없습니다. 파일이 잘렸거나 암호가 걸려 있습니다.",
            "The archive cannot be unpacked. It is cut off, damaged or encrypted.",
            "アーカイブを展開できません。途中で切れているか、暗号化されています。",
        ),
        ImportError::Card(CardError::NotACard) => pick(
            "캐릭터 카드(UTF-8 JSON, PNG, CHARX)도, 로어북이나 SillyTavern 대화도, 마당에서 내보낸 파일도 아닙니다.",
            "That is neither a character card (UTF-8 JSON, PNG or CHARX), a lorebook, a SillyTavern chat, nor an export from Madang.",
            "キャラクターカード（UTF-8のJSON、PNG、CHARX）でも、ロアブックやSillyTavernの会話でも、マダンの書き出しファイルでもありません。",
        ),
        ImportError::Card(CardError::PlainImage) => pick(
            "그림에 캐릭터 카드가 들어 있지 않습니다. 편집하거나 메신저로 보내면 지워지곤 하니 원본을 써 주세요.",
            "The image holds no character card. Editors and messengers strip it, so use the original file.",
            "画像にキャラクターカードが入っていません。編集や送信で消えることがあるので、元のファイルを使ってください。",
        ),
        ImportError::Card(CardError::Damaged) => pick(
            "그림 속 카드가 손상되었습니다.",
            "The card inside the image is damaged.",
            "画像の中のカードが壊れています。",
        ),
    };
    text.into()
}
