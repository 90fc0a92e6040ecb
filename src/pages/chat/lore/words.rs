phrases! {
    whose = "누구의 로어", "Whose lore", "誰のロア";
    whole_room = "방 전체", "The whole room", "部屋全体";
    room_meaning = "대화에 키워드가 나오면 그 항목이 모델에게 갑니다. 한 봇만 아는 비밀은 그 봇의 로어에 넣고 비밀로 표시하세요.",
        "An entry goes to the model when the talk mentions one of its keys. For a secret, put it in the lore of the bot that knows it, and mark it as one.",
        "会話にキーが出ると、その項目がモデルに送られます。一人だけの秘密は、そのボットのロアに入れて、秘密に設定してください。";
    bot_meaning = "대화에 키워드가 나오면 그 항목이 모델에게 갑니다. 비밀로 한 항목은 다른 봇이 알 수 없습니다.",
        "An entry goes to the model when the talk mentions one of its keys. No other bot can know one that is a secret.",
        "会話にキーが出ると、その項目がモデルに送られます。秘密にした項目は、ほかのボットには分かりません。";
    add_entry = "항목 추가", "Add an entry", "項目を追加";
    add_file = "파일에서 추가", "Add from a file", "ファイルから追加";
    search = "로어 검색", "Search the lore", "ロアを検索";
    more = "더 보기", "Show more", "もっと見る";
    removed(name) = "삭제했습니다: {name}", "Deleted: {name}", "削除しました：{name}";
    off = "꺼짐", "off", "オフ";
    constant = "항상", "always", "常時";
    secret = "비밀", "secret", "秘密";
    settings = "로어북 설정", "The book's settings", "ロアブックの設定";
    scan_depth = "키워드를 찾을 최근 메시지 수", "Latest messages to search for keys", "キーを探す直近のメッセージ数";
    budget = "한 요청에 쓸 최대 토큰", "Most tokens in one request", "一回のリクエストで使う最大トークン";
    recursive = "다른 로어에 나온 키워드에도 반응", "Keys in other lore count too", "ほかのロアに出たキーにも反応する";
    keys = "키워드 (쉼표로 구분)", "Keys, with commas between them", "キー（カンマ区切り）";
    content = "내용", "What the model reads", "内容";
    is_constant = "키워드 없이도 항상 보내기", "Always send it, without any key", "キーがなくても常に送る";
    is_private = "이 캐릭터만 아는 비밀", "A secret that only this character knows", "このキャラクターだけの秘密";
    tuning = "자세한 조건", "Finer conditions", "詳しい条件";
    title = "제목", "Title", "タイトル";
    secondary_keys = "보조 키워드", "Secondary keys", "補助キー";
    logic = "보조 키워드 조건", "How many of those must appear", "補助キーの条件";
    any = "하나 이상", "Any", "一つ以上";
    all = "모두", "All", "すべて";
    none = "없어야 함", "None", "なし";
    not_all = "모두는 아님", "Not all", "全部ではない";
    position = "넣을 자리", "Where it stands", "入れる位置";
    before_cast = "인물 앞", "Before the cast", "人物の前";
    after_cast = "인물 뒤", "After the cast", "人物の後";
    among_messages = "대화 사이", "Among the messages", "会話の中";
    depth = "깊이: 끝에서 몇 차례 앞", "Depth, in turns from the end", "深さ：最後から何ターン前か";
    order = "순서: 클수록 뒤에 놓이고 끝까지 남음", "Order: higher stands later, and is left out last", "順序：大きいほど後ろに置かれ、最後まで残る";
    is_case_sensitive = "대소문자 구별", "Keys must match in case", "大文字と小文字を区別する";
    is_off = "이 항목 끄기", "Switch this entry off", "この項目をオフにする";
    back = "목록으로", "Back to the list", "一覧へ戻る";
    needs_content = "내용을 적어 주세요.", "Write what the model should read.", "内容を書いてください。";
    needs_key = "키워드를 적거나 ‘항상 보내기’를 켜 주세요.", "Give it a key, or have it always sent.", "キーを書くか、「常に送る」をオンにしてください。";
    bad_pattern(key) = "이 정규식은 쓸 수 없습니다: {key}", "This pattern cannot be used: {key}", "この正規表現は使えません：{key}";
}
