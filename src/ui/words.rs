//! The words of the shared components.

use madang_llm::{Cause, Failure, Judgement, Origin, Subcause};
use madang_omok::Stone;
use madang_rooms::tone::{Lapse, Register};

use crate::i18n::pick;

phrases! {
    not_loaded = "이 화면을 내려받지 못했습니다. 연결을 확인하고 다시 시도해 주세요.",
        "This screen could not be downloaded. Check your connection and try again.",
        "この画面をダウンロードできませんでした。接続を確認して再試行してください。";
    cancel = "취소", "Cancel", "キャンセル";
    close = "닫기", "Close", "閉じる";
    under_way = "두던 판이 있습니다", "A game is under way", "対局の途中です";
    stays_saved = "지금 판은 저장된 판에 남아, 나중에 이어 둘 수 있습니다.", "It stays among your saved games, where you can take it up again.", "今の対局は保存され、あとで続きから打てます。";
    leave_it = "새 판 시작", "Start the new game", "新しい対局を始める";
    save = "저장", "Save", "保存";
    undo = "되돌리기", "Undo", "元に戻す";
    delete = "삭제", "Delete", "削除";
    tokens(count) = "{count} 토큰", ["{count} token", "{count} tokens"], "{count}トークン";
    open_settings = "설정 열기", "Open settings", "設定を開く";
    resets(time) = " {time}에 풀립니다. 그 전에는 내 모델을 연결해 쓸 수 있습니다.", " It resets at {time}. Until then you can connect a model of your own.", "{time}に戻ります。それまでは自分のモデルを接続できます。";
    retry = "다시 시도", "Retry", "再試行";
    send = "보내기", "Send", "送信";
    stop = "중지", "Stop", "停止";
    you = "나", "You", "あなた";
    message = "메시지", "Message", "メッセージ";
    messages = "대화 내용", "Messages", "会話";
    latest = "최근 메시지로", "Go to the latest", "最新のメッセージへ";
    typing = "입력 중", "Typing", "入力中";
    retrying_in(seconds) = "서비스가 붐빕니다. {seconds}초 뒤에 다시 보냅니다.",
        "The service is busy. Trying again in {seconds} s.",
        "サービスが混み合っています。{seconds}秒後に再送します。";
    position(moves) = "현재 판: {moves}", "The board after: {moves}", "現在の盤面：{moves}";
    no_trace = "이 답의 기록이 없습니다.", "There is no record of this reply.", "この返事の記録はありません。";
    too_long(limit) = "메시지는 {limit}자까지 보낼 수 있습니다. 줄이거나 나눠 주세요.",
        "A message can have up to {limit} characters. Shorten it or split it.",
        "メッセージは{limit}文字までです。短くするか分けてください。";
    message_actions = "복사, 수정, 삭제", "Copy, edit or delete", "コピー・編集・削除";
    elsewhere = "다른 탭에서 답을 쓰고 있습니다.", "Another tab is writing the reply.", "別のタブで返事を書いています。";
    offered = "누르면 여기에 둡니다", "tap to play here", "タップでここに打ちます";
    unanswered = "아직 답이 없습니다.", "No reply yet.", "まだ返事がありません。";
    unfinished = "이 답은 끝나지 않았습니다.", "This reply has not finished.", "この返事は終わっていません。";
    gave_up = "여러 번 물었지만 모델이 쓸 만한 답을 내지 않았습니다. 다시 시도하거나 다른 모델을 써 보세요.",
        "The model gave no usable reply, even when asked again. Retry, or use another model.",
        "何度頼んでも、モデルから使える返事がありませんでした。再試行するか、別のモデルを使ってください。";
    tone = "말투", "Tone", "口調";
    length = "길이", "Length", "長さ";
    any = "자유롭게", "Any", "おまかせ";
    brief = "두 문장 이내", "Two sentences", "二文まで";
    wish = "직접 지시하기", "Your own instruction", "自分で指示する";
    details = "자세히", "Details", "詳細";
    request_number(number) = "요청 {number}", "Request {number}", "リクエスト {number}";
    seconds(count) = "{count}초", "{count} s", "{count}秒";
    tokens_in_out(input, output) = "입력 {input} · 출력 {output} 토큰",
        "{input} tokens in, {output} out", "入力 {input}・出力 {output} トークン";
    prompt = "프롬프트", "Prompt", "プロンプト";
    reasoning = "추론", "Reasoning", "推論";
    reply = "응답", "Reply", "応答";
    vacant = "빈 자리", "empty", "空き";
    playable = ", 둘 수 있음", ", playable", "、指せます";
    any_board = "게임판. 화살표 키로 옮기고 Enter로 고릅니다.", "The board. Arrow keys move, and Enter picks.", "盤。矢印キーで移動し、Enterで選びます。";
    last_move = "마지막 수", "last move", "最後の手";
    best_move = "최선의 수", "best move", "最善手";
    copied = "복사했습니다.", "Copied.", "コピーしました。";
    not_copied = "복사하지 못했습니다. 직접 선택해서 복사해 주세요.", "It could not be copied. Select it, and copy it yourself.", "コピーできませんでした。選択してコピーしてください。";
    hinted = "힌트", "hint", "ヒント";
    barred = "금수", "forbidden", "禁じ手";
    board(columns, rows) = "{columns}×{rows} 바둑판. 화살표 키로 옮기고 Enter로 둡니다.",
        "{columns} by {rows} board. Arrow keys move, and Enter plays.",
        "{columns}×{rows}の盤。矢印キーで移動し、Enterで打ちます。";
}

pub fn stone(stone: Stone) -> &'static str {
    match stone {
        Stone::Black => pick("흑", "Black", "黒"),
        Stone::White => pick("백", "White", "白"),
    }
}

pub fn origin(origin: Origin) -> &'static str {
    match origin {
        Origin::FirstTry => pick("한 번에", "first try", "一回目"),
        Origin::Repaired => pick("고쳐 받음", "repaired", "修正済み"),
        Origin::Fallback => pick("대체 처리", "fallback", "代替"),
    }
}

pub fn origin_meaning(origin: Origin) -> &'static str {
    match origin {
        Origin::FirstTry => pick(
            "모델이 한 번에 규칙대로 답했습니다.",
            "The model kept to the rules at once.",
            "モデルが一度でルールどおりに答えました。",
        ),
        Origin::Repaired => pick(
            "무엇이 틀렸는지 알려 준 뒤에 받은 답입니다.",
            "The model was told what was wrong, and answered again.",
            "誤りを伝えたあとに得た答えです。",
        ),
        Origin::Fallback => pick(
            "모델이 규칙을 지키지 않아 앱이 대신 처리했습니다.",
            "The model broke the rules, so the app stepped in.",
            "モデルがルールを守らなかったため、アプリが代わりに処理しました。",
        ),
    }
}

pub fn register(register: Option<Register>) -> &'static str {
    match register {
        None => any(),
        Some(Register::Polite) => pick("존댓말", "Polite", "丁寧"),
        Some(Register::Casual) => pick("반말", "Banmal", "タメ口"),
    }
}

pub fn lapse(lapse: &Lapse) -> &'static str {
    match lapse {
        Lapse::NotPolite(_) => pick("존댓말 아님", "not polite", "丁寧でない"),
        Lapse::NotCasual(_) => pick("반말 아님", "not banmal", "タメ口でない"),
        Lapse::TooLong(_) => pick("두 문장 넘음", "over two sentences", "二文を超過"),
    }
}

pub fn judgement(judgement: &Judgement) -> &'static str {
    match judgement {
        Judgement::Accepted => pick("통과", "accepted", "合格"),
        Judgement::Salvaged => origin(Origin::Fallback),
        Judgement::ToolRound => pick("도구 사용", "used tools", "ツール使用"),
        Judgement::Rejected(_) => pick("되돌려 보냄", "sent back", "差し戻し"),
        Judgement::Failed(_) => pick("끝나지 않음", "did not finish", "未完了"),
    }
}

pub fn failure(failure: &Failure) -> &'static str {
    match failure.subcause() {
        Some(Subcause::DailyQuota) => pick(
            "이 모델의 하루 사용량을 다 썼습니다. 서비스가 한도를 풀어 줄 때까지 다른 모델을 골라 주세요.",
            "This model's daily quota is used up. Choose another model until the service renews it.",
            "このモデルの1日の利用枠を使い切りました。枠が戻るまでは別のモデルを選んでください。",
        ),
        Some(Subcause::Filtered) => pick(
            "서비스의 콘텐츠 필터가 답을 막았습니다. 말을 바꾸거나 다른 모델을 써 보세요.",
            "The service's content filter blocked the reply. Put it another way, or use another model.",
            "サービスのフィルターが返事を止めました。言い方を変えるか、別のモデルを使ってください。",
        ),
        Some(Subcause::NoSuchModel) => pick(
            "서비스에 그런 모델이 없습니다. 이름이 틀렸거나 종료된 모델입니다.",
            "The service has no such model. Its name is wrong, or it has been retired.",
            "サービスにそのモデルはありません。名前が違うか、提供が終わっています。",
        ),
        Some(Subcause::SiteOwners) => site_trouble(failure.cause),
        _ => cause(failure.cause),
    }
}

fn site_trouble(cause: Cause) -> &'static str {
    match cause {
        Cause::BadKey => pick(
            "이 사이트의 API 키가 거부되었습니다. 운영자만 고칠 수 있습니다. 그동안 내 모델을 연결해 쓸 수 있습니다.",
            "This site's key was refused, which only its owner can mend. Meanwhile you can connect a model of your own.",
            "このサイトのAPIキーが拒否されました。直せるのは運営者だけです。その間は自分のモデルを接続できます。",
        ),
        Cause::NoCredit => pick(
            "이 사이트의 크레딧이 바닥났습니다. 운영자만 채울 수 있습니다. 그동안 내 모델을 연결해 쓸 수 있습니다.",
            "This site is out of credit, which only its owner can mend. Meanwhile you can connect a model of your own.",
            "このサイトの残高がありません。補充できるのは運営者だけです。その間は自分のモデルを接続できます。",
        ),
        Cause::Unreachable => pick(
            "이 사이트의 모델에 연결할 수 없습니다. 인터넷이 된다면 사이트 쪽 문제이니, 나중에 다시 시도하거나 내 모델을 연결해 주세요.",
            "This site's model cannot be reached. If you are online, the trouble is the site's: try later, or connect a model of your own.",
            "このサイトのモデルに接続できません。ネットに繋がっているならサイト側の問題です。あとで試すか、自分のモデルを接続してください。",
        ),
        _ => pick(
            "이 사이트의 모델이 작동하지 않습니다. 운영자만 고칠 수 있습니다. 그동안 내 모델을 연결해 쓸 수 있습니다.",
            "This site's model is not working, which only its owner can mend. Meanwhile you can connect a model of your own.",
            "このサイトのモデルが動いていません。直せるのは運営者だけです。その間は自分のモデルを接続できます。",
        ),
    }
}

pub fn cause(cause: Cause) -> &'static str {
    match cause {
        Cause::Cancelled => pick("중지했습니다.", "Stopped.", "停止しました。"),
        Cause::Unreachable => pick(
            "모델 서비스에 연결할 수 없습니다. 네트워크, 서버, CORS 설정을 확인해 주세요. OpenAI는 키가 틀려도 이렇게 보입니다.",
            "The model service cannot be reached. Check your network, the server and its CORS setting. With OpenAI, a wrong key looks the same.",
            "モデルのサービスに接続できません。ネットワーク、サーバー、CORS設定を確認してください。OpenAIではキーの誤りでもこうなります。",
        ),
        Cause::BadKey => pick(
            "API 키가 거부되었습니다. 키를 확인해 주세요.",
            "The API key was refused. Check the key.",
            "APIキーが拒否されました。キーを確認してください。",
        ),
        Cause::NoCredit => pick(
            "계정의 크레딧이나 사용 한도가 바닥났습니다. 충전하거나 다른 모델을 골라 주세요.",
            "The account is out of credit or quota. Top it up, or choose another model.",
            "アカウントの残高か利用枠がありません。補充するか、別のモデルを選んでください。",
        ),
        Cause::Rationed(_) => pick(
            "이 사이트의 오늘 한도를 다 썼습니다.",
            "This site's limit for today is reached.",
            "このサイトの今日の上限に達しました。",
        ),
        Cause::Uninvited => pick(
            "이 사이트의 모델은 올바른 초대 코드가 있어야 씁니다.",
            "This site's model needs a valid invite code.",
            "このサイトのモデルには有効な招待コードが必要です。",
        ),
        Cause::Busy => pick(
            "요청 한도에 걸렸거나 서비스가 붐빕니다. 잠시 뒤에 다시 시도해 주세요.",
            "The service is busy or limiting your rate. Try again in a while.",
            "サービスが混雑しているか、回数制限中です。しばらくしてから再試行してください。",
        ),
        Cause::NotFound => pick(
            "서비스에 그런 모델이나 경로가 없습니다. 모델 이름과 주소를 확인해 주세요.",
            "The service has no such model or path. Check the model's name and the address.",
            "そのモデルやパスは見つかりません。モデル名とアドレスを確認してください。",
        ),
        Cause::TooLong => pick(
            "이 모델이 읽기에는 너무 깁니다. 메시지나 성격 설명을 줄여 주세요.",
            "That is too long for this model. Shorten the message or the personalities.",
            "このモデルには長すぎます。メッセージや性格の説明を短くしてください。",
        ),
        Cause::Refused => pick(
            "서비스가 요청을 거절했습니다.",
            "The service refused the request.",
            "サービスがリクエストを拒否しました。",
        ),
        Cause::Server => pick(
            "서비스에서 오류가 났습니다. 다시 시도해 주세요.",
            "The service reported an error. Try again.",
            "サービスでエラーが起きました。再試行してください。",
        ),
        Cause::Stalled => pick(
            "답이 멈춘 채 더 오지 않습니다. 다시 시도해 주세요.",
            "The reply stalled. Try again.",
            "応答が止まったままです。再試行してください。",
        ),
        Cause::Interrupted => pick(
            "답을 받는 도중에 연결이 끊겼습니다. 다시 시도해 주세요.",
            "The connection broke off in mid-reply. Try again.",
            "応答の途中で接続が切れました。再試行してください。",
        ),
        Cause::Cut => pick(
            "길이 제한 때문에 답이 잘렸습니다.",
            "The length limit cut the reply short.",
            "長さの上限で応答が途切れました。",
        ),
        Cause::Garbled => pick(
            "서비스의 응답을 읽을 수 없습니다. OpenAI 호환 주소인지 확인해 주세요.",
            "The service's answer cannot be read. Check that the address is an OpenAI-compatible one.",
            "サービスの応答を読み取れません。OpenAI互換のアドレスか確認してください。",
        ),
    }
}
