//! The admin page's words.

use madang_catalog::RoomKind;

use super::api::Problem;
use crate::i18n::pick;

phrases! {
    secret = "관리자 비밀값", "Admin secret", "管理者シークレット";
    where_secret = "프록시를 시작할 때 MADANG_ADMIN_SECRET에 넣은 값입니다.", "It is the MADANG_ADMIN_SECRET that the proxy was started with.", "プロキシの起動時にMADANG_ADMIN_SECRETへ設定した値です。";
    enter = "들어가기", "Enter", "入る";
    nothing_yet = "아직 없습니다.", "Nothing yet.", "まだありません。";
    refresh = "새로 고침", "Refresh", "更新";
    usage = "사용량", "Usage", "使用量";
    day = "날짜 (UTC)", "Day (UTC)", "日付（UTC）";
    visitor = "방문자", "Visitor", "訪問者";
    visitors = "방문자 수", "Visitors", "訪問者数";
    calls = "호출", "Calls", "呼び出し";
    tokens = "토큰", "Tokens", "トークン";
    invites = "초대 코드", "Invite codes", "招待コード";
    label = "받는 사람", "For whom", "宛先";
    new_invite = "코드 만들기", "New code", "コードを作る";
    copy_link = "링크 복사", "Copy the link", "リンクをコピー";
    rooms = "방마다의 규칙", "Terms for each room", "部屋ごとの設定";
    room = "방", "Room", "部屋";
    persona = "성격 (비우면 방문자의 것)", "Persona (empty leaves the visitor's)", "人柄（空なら訪問者のもの）";
    turns = "방문자당 하루 횟수 (비우면 무제한)", "Turns a visitor a day (empty for no cap)", "一人一日の回数（空なら無制限）";
    logs = "대화 기록", "Conversation logs", "会話ログ";
    keep = "보관 기간 (켜면 방문자에게 알립니다)", "Keep them for (visitors are told)", "保存期間（訪問者に知らせます）";
    off = "끔", "Off", "オフ";
    days(count) = "{count}일", "{count} d", "{count}日";
    unsaved = "아직 저장하지 않았습니다", "Not saved yet", "未保存です";
    delete_invite = "초대 코드 삭제", "Delete this invite", "招待コードを削除";
    invite_consequence = "이 코드와 링크는 더 이상 쓸 수 없고, 되살릴 수 없습니다.", "Its code and link stop working, and cannot be brought back.", "このコードとリンクは使えなくなり、元に戻せません。";
    clear_consequence = "모든 방문자의 대화 기록을 지웁니다. 되돌릴 수 없습니다.", "This erases every visitor's logged words. It cannot be undone.", "すべての訪問者の会話ログを消します。元に戻せません。";
    export = "내보내기", "Export", "書き出す";
    newer = "최근", "Newer", "新しい方";
    older = "이전", "Older", "古い方";
    entries(first, last, count) = "{count}건 중 {first}–{last}", "{first}–{last} of {count}", "{count}件中 {first}–{last}";
    clear = "기록 모두 지우기", "Delete all logs", "ログをすべて削除";
}

pub fn problem(problem: Problem) -> &'static str {
    match problem {
        Problem::Secret => pick(
            "비밀값이 틀렸거나, 프록시에 설정되어 있지 않습니다.",
            "The secret is wrong, or the proxy has none.",
            "シークレットが違うか、プロキシに設定されていません。",
        ),
        Problem::Refused => pick(
            "저장하지 못했습니다. 횟수는 정수로, 성격은 1 MB 이내로 적어 주세요.",
            "Not saved. Turns are a whole number, and a persona is under 1 MB.",
            "保存できません。回数は整数、人柄は1 MB以内にしてください。",
        ),
        Problem::Database => pick(
            "프록시의 데이터베이스에 쓸 수 없습니다. 디스크가 가득 찼는지 확인해 주세요.",
            "The proxy's database failed. Check whether its disk is full.",
            "プロキシのデータベースに書き込めません。ディスクの空きを確認してください。",
        ),
        Problem::Unreachable => pick(
            "이 사이트의 프록시에 연결할 수 없습니다. 바꾼 것이 있다면 저장되지 않았을 수 있습니다.",
            "This site's proxy cannot be reached. Any change may not have been saved.",
            "このサイトのプロキシに接続できません。変更は保存されていない可能性があります。",
        ),
    }
}

pub fn persona_effect(room: RoomKind) -> &'static str {
    if room.has_rules() {
        pick(
            "이 방에서는 방문자의 설정과 규칙 앞에 덧붙습니다.",
            "In this room it goes before the visitor's settings and the rules, and replaces nothing.",
            "この部屋では訪問者の設定とルールの前に添えられます。",
        )
    } else {
        pick(
            "이 방에서는 방문자가 정한 성격을 대신합니다.",
            "In this room it takes the place of the visitor's own.",
            "この部屋では訪問者が決めた人柄の代わりになります。",
        )
    }
}

pub fn trouble(code: &str) -> &'static str {
    match code {
        "upstream_key_refused" => pick(
            "모델 서비스가 API 키를 거부했습니다. OPENAI_API_KEY를 확인해 주세요.",
            "The model service refused your key. Check OPENAI_API_KEY.",
            "モデルのサービスがキーを拒否しました。OPENAI_API_KEYを確認してください。",
        ),
        "insufficient_quota" => pick(
            "모델 서비스 계정의 크레딧이나 사용 한도가 바닥났습니다.",
            "Your account at the model service is out of credit or quota.",
            "モデルのサービスの残高か利用枠がありません。",
        ),
        "model_not_found" => pick(
            "모델 서비스에 그 모델이나 경로가 없습니다. OPENAI_MODEL과 OPENAI_BASE_URL을 확인해 주세요.",
            "The model service has no such model or path. Check OPENAI_MODEL and OPENAI_BASE_URL.",
            "そのモデルやパスがありません。OPENAI_MODELとOPENAI_BASE_URLを確認してください。",
        ),
        _ => pick(
            "모델 서비스에 연결하지 못했습니다. OPENAI_BASE_URL을 확인해 주세요.",
            "The model service could not be reached. Check OPENAI_BASE_URL.",
            "モデルのサービスに接続できませんでした。OPENAI_BASE_URLを確認してください。",
        ),
    }
}
