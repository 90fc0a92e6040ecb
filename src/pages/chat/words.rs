//! The chat page's words.

use madang_rooms::chat::{
    Audience, Author, Bot, BotId, CastError, Fact, PinError, Room, Talkativeness,
};

use crate::i18n::pick;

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
    facts = "고정한 사실", "Pinned facts", "固定した事実";
    lore = "로어북", "Lorebooks", "ロアブック";
    next_request = "다음 요청 보기", "The next request", "次のリクエスト";
    characters = "캐릭터", "Characters", "キャラクター";
    spent(tokens) = "이 방에서 쓴 양: {tokens}", "Spent in this room: {tokens}", "この部屋での使用量：{tokens}";
    name_a_motion = "토론할 주제를 적어 보세요. 충분히 들었으면 ‘결론 내기’를 누르세요.",
        "Name a motion. When you have heard enough, press Conclude.",
        "討論のテーマを書いてください。十分に聞いたら「結論を出す」を押します。";
    later = "다음 메시지 보기", "Show later messages", "以降のメッセージを表示";
    to_the_end = "끝으로", "Skip to the end", "最後へ";
    branch = "분기", "Branch", "分岐";
    branch_of(title) = "{title} (분기)", "{title} (branch)", "{title}（分岐）";
    pin = "고정", "Pin", "固定";
    pinned = "고정했습니다. 이 말을 들은 봇은 잊지 않습니다.", "Pinned. The bots that heard it will not forget it.", "固定しました。これを聞いたボットは忘れません。";
    empty_fact = "기억할 내용을 적어 주세요.", "Write what is to be remembered.", "覚えておく内容を書いてください。";
    long_fact(limit) = "고정하는 내용은 {limit}자까지입니다.", "A pinned fact can have up to {limit} characters.", "固定する内容は{limit}文字までです。";
    many_facts(limit) = "한 방에 {limit}개까지 고정할 수 있습니다.", "A room can have up to {limit} pinned facts.", "固定できるのは一部屋に{limit}件までです。";
    go_on = "이어 쓰기", "Continue", "続きを書く";
    delete_reply = "이 답 삭제", "Delete this reply", "この返事を削除";
    failed_reply = "실패한 답", "a failed reply", "失敗した返事";
    still_arriving = "답이 다 오면 고칠 수 있습니다.", "You can edit it once it has all arrived.", "返事が最後まで届いたら編集できます。";
    trimmed = "다 담지 못했어요 · 보기", "Not everything fitted · See what", "入りきらないものがあります・見る";
    whisper = "귓속말", "Whisper", "ささやく";
    end_whisper = "귓속말 끝내기", "Stop whispering", "ささやきをやめる";
    whispering(names) = "귓속말 중: {names}", "Whispering to {names}", "{names}にささやき中";
    whispering_unanswered(names) = "귓속말 중: {names} (조용히 상태이거나 떠나서 답할 수 없음)", "Whispering to {names}, who is muted or gone", "{names}にささやき中（ミュート中か退室済み）";
    changed_meanwhile = "이 메시지는 그사이 다른 탭에서 바뀌었습니다. 쓴 글을 복사해 두고 다시 열어 주세요.",
        "Another tab has changed this message meanwhile. Copy what you typed, and open it again.",
        "このメッセージは別のタブで変更されました。入力した文をコピーして、開き直してください。";
    secret_with(names) = "비밀 · {names}", "secret · {names}", "秘密・{names}";
    without(names) = "{names} 없을 때", "without {names}", "{names}は不在";
    hidden = "봇에게 숨김", "hidden from the bots", "ボットには非公開";
    send_away = "자리 비우게 하기", "Send away", "席を外させる";
    bring_back = "다시 부르기", "Bring back", "呼び戻す";
    away(name) = "{name} (자리 비움)", "{name} (away)", "{name}（不在）";
    conclude = "결론 내기", "Conclude", "結論を出す";
    card_fields = "그림, 목소리, 지시문", "Picture, voice and instructions", "画像・声・指示";
    keep_in_library = "캐릭터로 보관", "Keep as a character", "キャラクターとして保存";
    kept_in_library = "캐릭터 목록에 넣었습니다.", "It is now under Characters.", "キャラクターの一覧に入れました。";
    from_library = "캐릭터에서 고르기", "Seat a character", "キャラクターから選ぶ";
    writing = "글쓰기 방식", "Writing", "書き方";
    style = "문체", "Style", "文体";
    messenger = "메신저", "Messenger", "メッセンジャー";
    prose = "소설", "Prose", "小説";
    reply_length = "답의 길이", "Length of a reply", "返事の長さ";
    short = "짧게", "Short", "短め";
    medium = "중간", "Medium", "中くらい";
    long = "길게", "Long", "長め";
    authors_note = "작가 노트: 다음 답의 방향", "Author's note, to steer the next replies", "作者ノート：次の返事の方向づけ";
    about_you = "봇이 아는 나", "What the bots know of you", "ボットが知っているあなたのこと";
    pick_persona = "페르소나 고르기", "Pick a persona", "ペルソナを選ぶ";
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
    all_muted = "말할 수 있는 봇이 없습니다. 얼굴을 눌러 바꾸세요.", "Everyone is muted or away. Pick a face to change that.", "全員がミュート中か不在です。顔を押して変えられます。";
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
    nameless = "이름이 비어 있습니다. 이름을 입력해 주세요.", "A name is missing. Type one in.", "名前が空です。名前を入力してください。";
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

/// Who is in a room, unless its title says just that.
pub fn subtitle(room: &Room) -> String {
    Some(names(room)).filter(|names| *names != room.title).unwrap_or_default()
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

/// Who did or did not hear something, unless all did.
pub fn audience(room: &Room, audience: &Audience) -> Option<String> {
    match audience {
        Audience::Everyone => None,
        Audience::AllBut(absent) => Some(without(names_of(room, absent))),
        Audience::Only(hearers) if hearers.is_empty() => Some(hidden().into()),
        Audience::Only(hearers) => Some(secret_with(names_of(room, hearers))),
    }
}

pub fn names_of<'a>(room: &Room, bots: impl IntoIterator<Item = &'a BotId>) -> String {
    let names = bots.into_iter().filter_map(|&id| Some(room.bot(id)?.name.as_str()));
    names.collect::<Vec<_>>().join(", ")
}

pub fn pin_error(error: PinError) -> String {
    match error {
        PinError::Empty => empty_fact().into(),
        PinError::TooLong => long_fact(Fact::MAX_CHARS),
        PinError::TooMany => many_facts(Fact::MAX_COUNT),
    }
}
