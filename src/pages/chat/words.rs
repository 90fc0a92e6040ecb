//! The chat page's words.

use madang_rooms::chat::{Bot, CastError, Room};

phrases! {
    placeholder = "메시지를 입력하세요", "Write a message", "メッセージを入力";
    say_hello = "먼저 인사를 건네 보세요. 봇들은 서로에게도 대답합니다.",
        "Say hello. The bots answer each other as well as you.",
        "まずは話しかけてみましょう。ボット同士も返事をし合います。";
    earlier = "이전 메시지 보기", "Show earlier messages", "以前のメッセージを表示";
    unanswered = "아직 답이 없습니다.", "No reply yet.", "まだ返事がありません。";
    unfinished = "답이 끝나기 전에 페이지가 닫혔습니다.", "The page closed before this reply ended.", "返事の途中でページが閉じられました。";
    gave_up = "여러 번 물었지만 모델이 봇의 메시지를 쓰지 않았습니다. 다시 시도하거나 다른 모델을 써 보세요.",
        "The model wrote no message for any bot, even when asked again. Retry, or use another model.",
        "何度頼んでも、モデルがボットのメッセージを書きませんでした。再試行するか、別のモデルを使ってください。";
    edit_bots = "봇 편집", "Edit bots", "ボットを編集";
    add_bot = "봇 추가", "Add a bot", "ボットを追加";
    remove = "내보내기", "Remove", "外す";
    bot_number(number) = "{number}번 봇", "Bot {number}", "ボット{number}";
    name = "이름", "Name", "名前";
    avatar = "얼굴", "Avatar", "アイコン";
    personality = "성격", "Personality", "性格";
    cast_count(most) = "봇은 1명에서 {most}명까지 둘 수 있습니다.", "A room has 1 to {most} bots.", "ボットは1〜{most}体にしてください。";
    nameless = "모든 봇에게 이름을 지어 주세요.", "Give every bot a name.", "すべてのボットに名前を付けてください。";
    long_name(limit) = "이름은 {limit}자까지입니다.", "A name can have up to {limit} characters.", "名前は{limit}文字までです。";
    reserved_name(name) = "“{name}”: 숫자만으로 된 이름, User, 콜론이 든 이름은 쓸 수 없습니다.",
        "“{name}” will not do: a name cannot be a number or “User”, or hold a colon.",
        "「{name}」は使えません。数字だけの名前、User、コロンを含む名前は不可です。";
    same_name(name) = "“{name}” 이름이 겹칩니다. 하나를 바꿔 주세요.", "Two bots are called “{name}”. Rename one.", "「{name}」が重複しています。どちらかを変えてください。";
    long_personality(name, limit) = "{name}의 성격 설명이 {limit}자를 넘습니다.",
        "The personality of {name} is over {limit} characters.", "{name}の性格が{limit}文字を超えています。";
}

pub fn cast_error(error: &CastError) -> String {
    match error {
        CastError::Count => cast_count(Room::MAX_BOTS),
        CastError::Nameless => nameless().into(),
        CastError::LongName => long_name(Bot::MAX_NAME_CHARS),
        CastError::ReservedName(name) => reserved_name(name),
        CastError::SameName(name) => same_name(name),
        CastError::LongPersonality(name) => long_personality(name, Bot::MAX_PERSONALITY_CHARS),
    }
}
