phrases! {
    search = "검색", "Search", "検索";
    nothing_found = "찾은 것이 없습니다.", "Nothing was found.", "見つかりませんでした。";
    more(count) = "{count}개 더 보기", "Show {count} more", "さらに{count}件を表示";
    saved_games = "저장된 판", "Saved games", "保存した対局";
    unfinished = "끝나지 않음", "Unfinished", "途中";
    versus(first, second) = "{first} 대 {second}", "{first} vs {second}", "{first} 対 {second}";
    move_count(count) = "{count}수", ["{count} move", "{count} moves"], "{count}手";
    delete(name) = "“{name}” 삭제", "Delete “{name}”", "「{name}」を削除";
    deleted(name) = "“{name}” 항목을 삭제했습니다.", "“{name}” was deleted.", "「{name}」を削除しました。";
    with_summary = " 줄거리에서도 지웠습니다.", " The summary has lost it too.", "あらすじからも消しました。";
    earlier(count) = "그 전의 삭제 {count}건도 되돌릴 수 있습니다.",
        ["{count} earlier deletion can be undone too.", "{count} earlier deletions can be undone too."],
        "その前の削除{count}件も元に戻せます。";
    undo_deletion = "삭제 취소", "Undo the deletion", "削除を取り消す";
    overtaken = "그 뒤에 내용이 바뀌어 되돌릴 수 없습니다.", "That cannot be undone, because its place has changed since.", "その後に内容が変わったため、元に戻せません。";
    failed = "브라우저 저장 공간이 가득 찼거나 막혀 있어 아무것도 바꾸지 못했습니다.",
        "Nothing was changed: this browser's storage is full or blocked.",
        "ブラウザの保存領域がいっぱいか使えないため、何も変更できませんでした。";
}
