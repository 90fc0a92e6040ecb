//! The admin page's words.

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
    time = "시각 (UTC)", "Time (UTC)", "時刻（UTC）";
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
    clear = "기록 모두 지우기", "Delete all logs", "ログをすべて削除";
    said = "방문자의 말", "Said", "発言";
    answered = "답", "Answered", "返事";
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
        Problem::Unreachable => pick(
            "이 사이트의 프록시에 연결할 수 없습니다.",
            "This site's proxy cannot be reached.",
            "このサイトのプロキシに接続できません。",
        ),
    }
}
