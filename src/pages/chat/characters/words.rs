use madang_rooms::chat::CardField;

use crate::i18n::pick;

phrases! {
    character = "캐릭터 편집", "Character", "キャラクターの編集";
    persona = "내 페르소나", "Your persona", "あなたのペルソナ";
    new_character = "새 캐릭터", "New character", "新しいキャラクター";
    new_persona = "새 페르소나", "New persona", "新しいペルソナ";
    add_cards = "카드 추가", "Add cards", "カードを追加";
    search = "캐릭터 검색", "Search characters", "キャラクターを検索";
    none_yet = "캐릭터는 어느 방에나 초대할 수 있는 봇이고, 페르소나는 대화 속의 나입니다. 카드(PNG, JSON, CHARX)를 추가하거나 새로 만들어 보세요.",
        "A character is a bot that any room can seat, and a persona is who you are in a chat. Add cards (PNG, JSON or CHARX), or make one.",
        "キャラクターはどの部屋にも呼べるボット、ペルソナは会話の中のあなたです。カード（PNG、JSON、CHARX）を追加するか、新しく作りましょう。";
    gone = "이 캐릭터는 삭제되었거나 읽을 수 없습니다.", "This character has been deleted, or cannot be read.", "このキャラクターは削除されたか、読み込めません。";
    start_chat = "대화 시작", "Start a chat", "会話を始める";
    update_here = "이 방의 봇에 덮어쓰기", "Update this room's copy", "この部屋のボットに反映";
    saved_as_copy = "다른 탭에서 먼저 바꾸어서, 여기서 고친 내용은 사본으로 저장했습니다.", "Another tab changed this character first, so your version was saved as a copy.", "別のタブが先に変更したため、この内容はコピーとして保存しました。";
    seat_here = "이 방에 초대", "Seat in this room", "今の部屋に呼ぶ";
    become_persona = "지금 방에서 쓰기", "Use in this room", "今の部屋で使う";
    export_png = "PNG로 내보내기", "Export as PNG", "PNGで書き出す";
    card = "카드", "Card", "カード";
    lore(count) = "로어 ({count})", "Lore ({count})", "ロア（{count}）";
    choose_picture = "그림 고르기", "Choose a picture", "画像を選ぶ";
    remove_picture = "그림 빼기", "Remove the picture", "画像を外す";
    bad_picture = "그림을 읽지 못했습니다. PNG, JPEG, WebP를 써 주세요.", "The picture could not be read. Use a PNG, JPEG or WebP.", "画像を読み込めませんでした。PNG、JPEG、WebPを使ってください。";
    another_greeting = "다른 첫인사", "Another greeting", "別の挨拶";
    add_greeting = "첫인사 추가", "Add a greeting", "挨拶を追加";
    for_the_model = "예시와 지시문", "Examples and instructions", "会話例と指示";
    for_people = "모델은 읽지 않는 정보", "Notes that no model reads", "モデルが読まない情報";
    tags = "태그", "Tags", "タグ";
}

pub fn field_label(field: CardField) -> &'static str {
    match field {
        CardField::Name => pick("이름", "Name", "名前"),
        CardField::Nickname => pick("별명", "Nickname", "愛称"),
        CardField::Description => pick("설명", "Description", "説明"),
        CardField::Personality => pick("성격", "Personality", "性格"),
        CardField::Scenario => pick("시나리오", "Scenario", "シナリオ"),
        CardField::Greeting => pick("첫인사", "Greeting", "最初の挨拶"),
        CardField::Examples => pick("대화 예시", "Examples of speech", "会話例"),
        CardField::SystemPrompt => pick("시스템 프롬프트", "System prompt", "システムプロンプト"),
        CardField::PostHistory => {
            pick("대화 뒤 지시문", "Post-history instructions", "履歴後の指示")
        }
        CardField::DepthPrompt => pick("깊이 프롬프트", "Depth prompt", "深度プロンプト"),
        CardField::CreatorNotes => pick("제작자의 말", "Creator's notes", "作者より"),
        CardField::Creator => pick("제작자", "Creator", "作者"),
        CardField::Version => pick("버전", "Version", "バージョン"),
    }
}
