use madang_catalog::ItemKind;
use madang_driver::{ArchiveError, Restored};

use super::RestoreError;
use crate::{
    pages::{counted, library},
    platform::files::ReadError,
};

phrases! {
    your_data = "내 데이터", "Your data", "自分のデータ";
    where_it_is = "모든 판과 대화는 이 브라우저에만 있습니다. 백업에는 언어와 화면 설정도 들어가며, API 키는 들어가지 않습니다.",
        "All your games and talks are in this browser alone. A backup holds them, with your language and theme, and never a key.",
        "対局と会話はこのブラウザだけにあります。バックアップには言語とテーマも入り、APIキーは入りません。";
    space_used(megabytes) = "사용 중인 공간: {megabytes} MB (내려받은 모델과 이 페이지 포함)",
        "Space used: {megabytes} MB, with any downloaded models and this page itself",
        "使用中の容量：{megabytes} MB（ダウンロードしたモデルとこのページを含む）";
    persistent = "브라우저가 이 데이터를 지우지 않기로 했습니다.", "The browser has promised to keep this data.", "ブラウザはこのデータを消さずに保ちます。";
    may_evict = "브라우저는 공간이 모자라면 이 데이터를 지울 수 있고, Safari는 7일 동안 방문이 없으면 지웁니다. 가끔 백업해 두세요.",
        "The browser may erase this data when space runs short, and Safari does after seven days without a visit. Back up now and then.",
        "容量が足りなくなると、ブラウザがこのデータを消すことがあります。Safariは7日間訪問がないと消します。ときどきバックアップしてください。";
    back_up = "백업", "Back up", "バックアップ";
    restore = "복원", "Restore", "復元";
    erase = "모두 지우기", "Erase everything", "すべて消去";
    erase_question = "모두 지울까요?", "Erase everything?", "すべて消去しますか？";
    erase_meaning = "이 브라우저의 모든 판과 대화, 연결과 키, 내려받은 모델, 설정을 지웁니다. 되돌릴 수 없습니다.",
        "Every game, talk, connection, key, downloaded model and setting in this browser goes. This cannot be undone.",
        "このブラウザの対局、会話、接続、キー、ダウンロードしたモデル、設定をすべて消します。元には戻せません。";
    erase_for_good = "영구히 지우기", "Erase for good", "完全に消去";
    came_in(things) = "복원했습니다: {things}.", "Restored: {things}.", "復元しました：{things}。";
    nothing_new = "새로 들어온 것이 없습니다.", "Nothing new came in.", "新しいものはありませんでした。";
    known(count) = " {count}개는 이미 있었습니다.", [" {count} item was here already.", " {count} items were here already."], "{count}件はすでにありました。";
    with_preferences = " 언어와 화면 설정도 백업대로 맞췄습니다.", " Language and theme are as in the backup.", "言語とテーマもバックアップに合わせました。";
    too_large(megabytes) = "파일이 {megabytes} MB 제한을 넘습니다.", "The file is over the limit of {megabytes} MB.", "ファイルが上限の{megabytes} MBを超えています。";
    damaged(key) = "파일 안의 기록이 손상되어 아무것도 가져오지 않았습니다: {key}", "A record in the file is damaged, so nothing was imported: {key}", "ファイル内の記録が壊れているため、何も読み込みませんでした：{key}";
    malformed(line) = "JSON {line}번째 줄이 잘못되었습니다. 남는 쉼표나 주석, ```가 없는지 확인해 주세요.",
        "The JSON has a mistake on line {line}. Look for a stray comma, a comment or ```.",
        "JSONの{line}行目に誤りがあります。余分なカンマやコメント、```がないか確認してください。";
    unreadable = "파일을 읽지 못했습니다.", "The file could not be read.", "ファイルを読み込めませんでした。";
    cut_off = "파일이 비었거나 중간에 잘렸습니다. 다시 저장하거나 내려받아 주세요.",
        "The file is empty or cut off. Save or download it again.",
        "ファイルが空か、途中で切れています。保存かダウンロードをやり直してください。";
    later_release = "더 새로운 마당에서 내보낸 파일입니다. 페이지를 업데이트해 주세요.",
        "The file is from a later release of Madang. Update this page first.",
        "新しいバージョンのマダンで書き出したファイルです。ページを更新してください。";
    not_a_backup = "마당의 백업이나 내보낸 파일(UTF-8 JSON)이 아닙니다.", "That is not a backup or an export from Madang (JSON in UTF-8).", "マダンのバックアップや書き出しファイル（UTF-8のJSON）ではありません。";
}

pub fn restored(Restored { added, known: known_count }: &Restored) -> String {
    let count = |&kind: &ItemKind| {
        let count = added.iter().filter(|item| item.kind() == kind).count();
        (count > 0).then(|| counted(kind, count))
    };
    let things: Vec<String> = ItemKind::ALL.iter().filter_map(count).collect();
    let news = if things.is_empty() { nothing_new().into() } else { came_in(things.join(", ")) };
    if *known_count > 0 { news + &known(known_count) } else { news }
}

pub fn restore_error(error: &RestoreError) -> String {
    match error {
        RestoreError::File(ReadError::TooLarge(limit)) => too_large(limit / 1_000_000),
        RestoreError::File(ReadError::Unreadable) => unreadable().into(),
        RestoreError::Archive(ArchiveError::CutOff) => cut_off().into(),
        RestoreError::Archive(ArchiveError::NotAnExport) => not_a_backup().into(),
        RestoreError::Archive(ArchiveError::Malformed { line }) => malformed(line),
        RestoreError::Archive(ArchiveError::LaterRelease) => later_release().into(),
        RestoreError::Archive(ArchiveError::Damaged { address, .. }) => damaged(address),
        RestoreError::Store(_) => library::failed().into(),
    }
}
