//! The chat page's words.

use madang_rooms::chat::{Author, Bot, CardError, CastError, CharacterCard, Room, Talkativeness};

use super::transfer::ImportError;
use crate::{i18n::pick, pages::settings::backup::words as backup};

phrases! {
    placeholder = "메시지를 입력하세요", "Write a message", "メッセージを入力";
    say_hello = "먼저 인사를 건네 보세요. 봇들은 서로에게도 대답합니다.",
        "Say hello. The bots answer each other as well as you.",
        "まずは話しかけてみましょう。ボット同士も返事をし合います。";
    earlier = "이전 메시지 보기", "Show earlier messages", "以前のメッセージを表示";
    rooms = "대화방 목록", "Rooms", "部屋の一覧";
    search = "방과 메시지 검색", "Search rooms and messages", "部屋とメッセージを検索";
    no_rooms = "대화방이 아직 없습니다.", "There are no rooms yet.", "部屋はまだありません。";
    new_room = "새 대화방", "New room", "新しい部屋";
    starters_meaning = "고른 뒤에 봇과 장면을 마음대로 바꿀 수 있습니다. 캐릭터 카드는 ‘가져오기’로 불러오세요.",
        "You can change the bots and the scene afterwards. For a character card, use Import.",
        "選んだあとでボットや場面を変えられます。キャラクターカードは「読み込む」からどうぞ。";
    import = "가져오기", "Import", "読み込む";
    export_everything = "모두 내보내기", "Export everything", "すべて書き出す";
    export_json = "JSON으로 내보내기", "Export as JSON", "JSONで書き出す";
    export_markdown = "Markdown으로 내보내기", "Export as Markdown", "Markdownで書き出す";
    room_menu = "대화방 메뉴", "Room menu", "部屋のメニュー";
    rename = "이름과 봇 바꾸기", "Rename or edit", "名前やボットを変える";
    duplicate = "복제", "Duplicate", "複製";
    copy_of(title) = "{title} (사본)", "{title} (copy)", "{title}（コピー）";
    delete_room = "대화방 삭제", "Delete room", "部屋を削除";
    summary = "줄거리", "Summary", "あらすじ";
    summary_meaning = "대화가 길어지면 모델이 쓰고, 오래된 메시지 대신 읽습니다.",
        "In a long room the model writes this, and reads it in place of the old messages.",
        "会話が長くなるとモデルが書き、古いメッセージの代わりに読みます。";
    copy = "복사", "Copy", "コピー";
    edit = "수정", "Edit", "編集";
    empty_message = "내용이 비었습니다. 지우려면 삭제를 눌러 주세요.", "The message is empty. To remove it, use Delete.", "内容が空です。消すには削除を使ってください。";
    regenerate = "다시 생성", "Regenerate", "再生成";
    previous_version = "이전 답", "Previous version", "前の返事";
    next_version = "다음 답", "Next version", "次の返事";
    let_them_talk = "봇끼리 대화", "Let them talk", "ボット同士で話す";
    rounds_left(count) = "봇끼리 대화 중 · {count}번 남음", ["Talking · {count} round left", "Talking · {count} rounds left"], "会話中・残り{count}回";
    repeated = "같은 말을 되풀이해서 멈췄습니다.", "Stopped: they were repeating themselves.", "同じ話の繰り返しなので止めました。";
    speak = "말 시키기", "Speak", "話させる";
    mute = "조용히", "Mute", "ミュート";
    unmute = "조용히 해제", "Unmute", "ミュート解除";
    all_muted = "모두 조용히 상태입니다. 얼굴을 눌러 해제하세요.", "Everyone is muted. Pick a face to unmute.", "全員ミュート中です。顔を押して解除できます。";
    edit_room = "대화방 편집", "Edit room", "部屋を編集";
    title = "방 이름", "Room's name", "部屋の名前";
    scene = "장면", "Scene", "場面";
    options = "그 밖의 설정", "More options", "その他の設定";
    your_name = "봇이 부를 내 이름", "What the bots call you", "ボットからの呼び名";
    requests = "요청 방식", "Requests", "リクエスト";
    one_request = "한 번에 모두", "One for all bots", "全員で一回";
    separate_requests = "봇마다 따로", "One for each bot", "ボットごと";
    chatter_rounds = "봇끼리 대화할 횟수", "Rounds that they may talk alone", "ボット同士で話す回数";
    manner = "말투와 말수", "Tone and talkativeness", "口調と口数";
    talkativeness_legend = "말수", "Talkativeness", "口数";
    move_up = "위로", "Move up", "上へ";
    add_card = "카드에서 추가", "Add from a card", "カードから追加";
    add_bot = "봇 추가", "Add a bot", "ボットを追加";
    remove = "빼기", "Remove", "外す";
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

pub fn names(room: &Room) -> String {
    room.bots.iter().map(|bot| bot.name.as_str()).collect::<Vec<_>>().join(", ")
}

pub fn talkativeness(talkativeness: Talkativeness) -> &'static str {
    match talkativeness {
        Talkativeness::Quiet => pick("적게", "Quiet", "少なめ"),
        Talkativeness::Normal => pick("보통", "Normal", "ふつう"),
        Talkativeness::Chatty => pick("많이", "Chatty", "多め"),
    }
}

pub fn author(author: Author) -> &'static str {
    match author {
        Author::User => pick("직접 고침", "edited", "編集済み"),
        Author::Card => pick("카드의 첫인사", "from the card", "カードの挨拶"),
    }
}

pub fn import_error(error: &ImportError) -> String {
    let text = match error {
        ImportError::Cast(error) => return cast_error(error),
        ImportError::Restore(error) => return backup::restore_error(error),
        ImportError::Card(CardError::TooLarge) => {
            return backup::too_large(CharacterCard::MAX_BYTES / 1_000_000);
        }
        ImportError::Card(CardError::Malformed(line)) => return backup::malformed(line),
        ImportError::Card(CardError::CutOff) => backup::cut_off(),
        ImportError::Card(CardError::NotACard) => pick(
            "캐릭터 카드(UTF-8 JSON, PNG)도, 마당에서 내보낸 파일도 아닙니다.",
            "That is neither a character card (UTF-8 JSON or PNG) nor an export from Madang.",
            "キャラクターカード（UTF-8のJSON、PNG）でも、マダンの書き出しファイルでもありません。",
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
