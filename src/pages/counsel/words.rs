//! The counsellor's words.

phrases! {
    counsellor = "상담사", "Counsellor", "カウンセラー";
    placeholder = "요즘 어떠세요?", "What is on your mind?", "最近、どうですか？";
    invitation = "오늘 하루는 어땠나요? 떠오르는 대로 적어 보세요. 기록은 이 브라우저에 날짜별로 남습니다.",
        "Write whatever comes. The log is kept by day, in this browser.",
        "思いつくままに書いてみてください。記録は日ごとに、このブラウザに残ります。";
    no_therapist = "AI이며, 전문 상담사나 의사가 아닙니다.", "This is an AI. It is no therapist.", "AIです。専門の相談員や医師ではありません。";
    turns_left(count) = "오늘 {count}번 남음", ["{count} turn left today", "{count} turns left today"], "今日はあと{count}回";
    no_turns = "오늘의 횟수를 다 썼습니다. 내일 다시 오거나, 상담 설정에서 횟수를 늘려 주세요.",
        "Today's turns are used up. Come back tomorrow, or allow more in the counsellor's settings.",
        "今日の回数を使い切りました。明日また来るか、相談の設定で回数を増やしてください。";
    settings = "상담 설정", "Counsellor's settings", "相談の設定";
    persona = "상담사의 성격", "Persona", "カウンセラーの人柄";
    concern = "가장 큰 고민 (선택)", "Your main concern (optional)", "いちばんの悩み（任意）";
    context = "기억할 오늘의 메시지 수", "Messages of today that it remembers", "覚えておく今日のメッセージ数";
    daily_turns = "하루 횟수", "Turns a day", "一日の回数";
    earlier_days = "지난 기록", "Earlier days", "過去の記録";
    no_earlier_days = "지난 기록이 아직 없습니다.", "There are no earlier days yet.", "過去の記録はまだありません。";
    messages(count) = "상담사와 메시지 {count}개", ["{count} message with the counsellor", "{count} messages with the counsellor"], "カウンセラーとのメッセージ{count}件";
    all_days = "모든 날", "All days", "すべての日";
    carry_on = "오늘 이어서 이야기하기", "Carry on today", "今日、続きを話す";
    continuing(day) = "{day}의 이야기에서 이어집니다.", "Carrying on from {day}.", "{day}の話の続きです。";
    crisis_lines = "위기 상담 전화", "Crisis lines", "相談窓口";
    reach_out = "지금 많이 힘들다면 사람과 이야기해 주세요. 24시간 무료입니다.",
        "If things are too much right now, please talk to a person. These are free, day and night.",
        "今とてもつらいなら、どうか人と話してください。24時間、無料です。";
    emergency = "위급하면 한국·일본은 119, 미국은 911.", "In an emergency, call 119 in Korea and Japan, or 911 in the US.", "緊急時は、日本・韓国は119、米国は911へ。";
    korea = "한국 · 자살예방 상담전화", "Korea · Suicide prevention line", "韓国・自殺予防相談電話";
    japan = "일본 · 요리소이 핫라인", "Japan · Yorisoi Hotline", "日本・よりそいホットライン";
    japan_sos = "일본 · #이노치 SOS", "Japan · Inochi SOS", "日本・#いのちSOS";
    other_countries = "다른 나라", "Other countries", "その他の国";
    unfinished = "미완성", "unfinished", "途中まで";
    tone_changed(tone) = "말투를 바꿨습니다: {tone}", "The tone is now: {tone}", "口調を変えました：{tone}";
    change_back = "되돌리기", "Change it back", "元に戻す";
    look_up_weather = "날씨 찾아보기", "Look up the weather", "天気を調べる";
    search_encyclopedia = "백과사전 찾아보기", "Search an encyclopedia", "百科事典で調べる";
    what_is_sent = "모델이 고른 도시 이름은 Open-Meteo로, 검색어는 위키백과로 보냅니다. 보낸 내용은 답 옆에 표시됩니다.",
        "The model sends a city's name to Open-Meteo, or a few words to Wikipedia. You see what was sent beside the reply.",
        "モデルが選んだ都市名をOpen-Meteoに、検索語をウィキペディアに送ります。送った内容は返事のそばに表示されます。";
    sent_to(query, provider) = "{provider}에 보낸 말: “{query}”", "Sent “{query}” to {provider}", "{provider}に「{query}」を送りました";
    found_nothing = "찾지 못함", "nothing found", "見つかりません";
    unreachable = "응답 없음", "no answer", "応答なし";
    united_states = "미국 · 988 라이프라인", "US · Suicide & Crisis Lifeline", "米国・988ライフライン";
}
