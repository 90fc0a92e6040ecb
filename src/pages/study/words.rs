//! The review's words.

use madang_engine::{Danger, Score};
use madang_omok::{Caveat, GameTree, Illegal, Loss, Move, RecordError, Stone};
use madang_rooms::omok::{Grade, Refusal};

use super::picture::percent;
use crate::{i18n::pick, pages::omok};

phrases! {
    back = "이전", "Back", "戻る";
    next = "다음", "Next", "進む";
    play_on = "여기서 다시", "Try from here", "ここから再戦";
    records = "기보", "Records", "棋譜";
    graph = "흑의 승률 그래프. 수를 고릅니다.", "Black's chance of winning. It picks a move.", "黒の勝率グラフ。手を選びます。";
    reviewing(done, all) = "복기 중 {done}/{all}", "Reviewing {done} of {all}", "検討中 {done}/{all}";
    go_on = "복기 계속", "Go on reviewing", "検討を続ける";
    instead(grade, point) = "{grade}. 더 좋은 수: {point}", "{grade}. {point} was better.", "{grade}。{point}のほうが良い手でした。";
    better_line = "수순 보기", "Show the line", "手順を見る";
    best(stone) = "{stone}의 좋은 수와 승률", "Best moves for {stone}", "{stone}の候補手と勝率";
    step_back = "끝난 판입니다. 이전 수로 돌아가거나 그래프를 누르면, 그 장면의 좋은 수가 여기에 나옵니다.",
        "The game is over. Go back, or press the graph, to see the best moves at that point.",
        "対局は終わりました。手を戻すかグラフを押すと、その局面の候補手がここに出ます。";
    first = "처음", "First", "最初";
    last = "끝", "Last", "最後";
    replay = "재생", "Replay", "再生";
    more = "더 보기", "More", "その他";
    rotate = "회전", "Rotate", "回転";
    flip = "뒤집기", "Flip", "反転";
    pass = "패스", "Pass", "パス";
    edit = "배치 편집", "Edit position", "局面を編集";
    openings = "주형", "Openings", "珠型";
    direct = "직접 주형", "Direct openings", "直接打ち";
    indirect = "간접 주형", "Indirect openings", "間接打ち";
    promote = "본 수순으로", "Make main line", "本譜にする";
    delete = "여기부터 삭제", "Delete from here", "ここから削除";
    deleted = "수순을 삭제했습니다.", "The moves were deleted.", "手順を削除しました。";
    comment = "이 장면에 대한 메모", "A comment on this position", "この局面へのコメント";
    has_comment = "메모 있음", "has a comment", "コメントあり";
    variation = "변화", "Variation", "変化";
    pane = "보기", "Show", "表示";
    moves = "수순", "Moves", "手順";
    coach = "코치", "Coach", "コーチ";
    depth(plies) = "깊이 {plies}", "depth {plies}", "深さ{plies}";
    deeper = "더 깊이", "Go deeper", "さらに読む";
    wins_in(count) = "{count}수 승", "Wins in {count}", "{count}手で勝ち";
    loses_in(count) = "{count}수 패", "Loses in {count}", "{count}手で負け";
    accuracy(percent) = "정확도 {percent}%", "{percent}% accuracy", "正確度{percent}%";
    game_over = "여기서 판이 끝났습니다. 한 수 돌아가서 다른 수를 두어 보세요.", "The game ends here. Go back a move to try another.", "対局はここで終わりです。一手戻して別の手を試せます。";
    not_here = "그 기보는 이 브라우저에 없습니다. 삭제되었거나 다른 기기에 있습니다.",
        "That record is not in this browser. It was deleted, or is on another device.", "その棋譜はこのブラウザにありません。削除されたか、別の端末にあります。";
    rule_guessed(rule) = "기보에 규칙이 없어 {rule}로 읽었습니다.", "The record states no rule, so it is read as {rule}.", "棋譜にルールがないため、{rule}として読みました。";
    rule_lacking(name, rule) = "“{name}” 규칙은 지원하지 않아 {rule}로 읽었습니다.", "Madang lacks the rule “{name}”, so the record is read as {rule}.", "「{name}」というルールには対応していないため、{rule}として読みました。";
    size_guessed(lines) = "판 크기가 없어 {lines}×{lines}로 읽었습니다.", "It states no size, so the board is {lines}×{lines}.", "盤の大きさがないため、{lines}×{lines}としました。";
    variations_cut(count) = "변화 {count}개는 둘 수 없는 곳에서 끊었습니다.",
        ["{count} variation ends early, where it cannot be played.", "{count} variations end early, where they cannot be played."], "{count}個の変化は、打てない所で打ち切りました。";
    garbled = "UTF-8이 아닌 이름과 메모는 깨져 보입니다.", "Names or comments that are not in UTF-8 are garbled.", "UTF-8でない名前やコメントは文字化けします。";
    stopped(problem) = "링크를 이 수 앞까지만 열었습니다. {problem}", "The link opens up to this move. {problem}", "リンクはこの手の前まで開きました。{problem}";
    leaves_out(file, things) = "{file}에 담기지 않는 것: {things}", "{file} leaves out {things}.", "{file}に入らないもの：{things}";
    holds_all = "이 판의 모든 것을 담습니다.", "It holds all of this game.", "この対局のすべてが入ります。";
    cannot_hold(file) = "{file}에는 패스나 이런 배치를 담을 수 없습니다.", "{file} cannot hold a pass, or this set-up.", "{file}にはパスやこの配置を保存できません。";
    choose(count) = "기보 {count}개가 들어 있습니다. 하나를 고르세요.", "It holds {count} games. Choose one.", "{count}局が入っています。一つ選んでください。";
    show_more = "더 보여 주기", "Show more", "さらに表示";
    analysis = "분석", "Analysis", "検討";
    chance = "흑의 승률", "Black's chance", "黒の勝率";
    played = "대국 수순", "The game's moves", "対局の手順";
    invitation = "돌을 놓아 보거나, 기보를 열어 보세요.", "Try some moves, or open a record.", "石を置くか、棋譜を開いてください。";
    paste = "수순, 링크, SGF, .psq, .rec, RIF, PlayOK 기보를 붙여 넣거나 파일을 끌어 놓으세요",
        "Paste moves, a link, SGF, .psq, .rec, RIF or PlayOK's text, or drop a file",
        "手順・リンク・SGF・.psq・.rec・RIF・PlayOKの棋譜を貼るか、ファイルをドロップ";
    file = "파일 열기", "Open a file", "ファイルを開く";
    open = "열기", "Open", "開く";
    at_move(number, problem) = "{number}번째 수: {problem}", "Move {number}: {problem}", "{number}手目：{problem}";
    no_point(text) = "“{text}”는 판 위의 자리가 아닙니다.", "“{text}” is no point on the board.", "「{text}」は盤上の点ではありません。";
    bad_size(size) = "판은 가로와 세로가 각각 15~20줄이어야 하는데, 이 기보는 {size}입니다.", "A board has 15 to 20 lines on each side, not {size}.", "盤は縦横それぞれ15〜20路です。この棋譜は{size}です。";
}

/// A player with no name goes by a colour.
pub fn players(tree: &GameTree) -> [String; 2] {
    Stone::BOTH.map(|stone| match tree.players[stone as usize].as_str() {
        "" => crate::ui::words::stone(stone).into(),
        name => name.into(),
    })
}

pub fn record_error(error: RecordError) -> String {
    let text = match error {
        RecordError::Size(size) => return bad_size(size),
        RecordError::NotAPoint(number, text) => return at_move(number, no_point(text)),
        RecordError::Illegal(number, illegal) => {
            return at_move(number, refusal(Refusal::Illegal(illegal)));
        }
        RecordError::OutOfTurn(number) => {
            return at_move(
                number,
                pick("차례가 아닙니다.", "it is out of turn.", "手番が違います。"),
            );
        }
        RecordError::TooLarge => pick(
            "기보는 4 MB까지 열 수 있습니다.",
            "A record can have up to 4 MB.",
            "棋譜は4 MBまでです。",
        ),
        RecordError::NoGame => pick(
            "읽을 수 있는 기보가 없습니다. 위 형식 중 하나이고 UTF-8이어야 합니다.",
            "That holds no game. It has to be in one of the formats above, in UTF-8.",
            "読める棋譜がありません。上の形式のどれかで、UTF-8である必要があります。",
        ),
        RecordError::CutOff => pick(
            "기보가 중간에 끊겼습니다.",
            "The record is cut off.",
            "棋譜が途中で切れています。",
        ),
        RecordError::Setup => pick(
            "미리 놓인 돌을 읽을 수 없거나, 대국 도중에 놓여 있습니다.",
            "The stones that are set up cannot be read, or come in the middle of the game.",
            "配置された石が読めないか、対局の途中に置かれています。",
        ),
    };
    text.into()
}

pub fn grade(grade: Grade) -> &'static str {
    match grade {
        Grade::Inaccuracy => pick("완착", "An inaccuracy", "緩手"),
        Grade::Mistake => pick("실수", "A mistake", "悪手"),
        Grade::Blunder => pick("큰 실수", "A blunder", "大悪手"),
    }
}

pub const fn mark(grade: Grade) -> &'static str {
    match grade {
        Grade::Inaccuracy => "?!",
        Grade::Mistake => "?",
        Grade::Blunder => "??",
    }
}

pub fn danger(danger: Danger) -> &'static str {
    match danger {
        Danger::Four => pick("4", "a four", "四"),
        Danger::OpenThree => pick("열린 3", "an open three", "活三"),
        Danger::FourThree => pick("4·3 자리", "a four-three", "四三の狙い"),
        Danger::Fours => pick("4를 이어 가는 승리", "a win by continuous fours", "四追い勝ち"),
        Danger::DoubleThree => pick("3·3 자리", "a double three", "三三の狙い"),
    }
}

pub fn score(score: Score) -> String {
    match score.moves_to_five() {
        Some(count) if score.is_win() => wins_in(count),
        Some(count) => loses_in(count),
        None => format!("{}%", percent(score)),
    }
}

pub fn refusal(refusal: Refusal) -> String {
    if refusal == Illegal::GameOver.into() {
        game_over().into()
    } else {
        omok::words::refusal(refusal)
    }
}

pub fn played_move(played: Move) -> String {
    played.point().map_or_else(|| pass().into(), |point| point.to_string())
}

pub fn caveat(caveat: &Caveat) -> String {
    match caveat {
        Caveat::RuleGuessed(rule) => rule_guessed(omok::words::rule(*rule)),
        Caveat::RuleLacking(name, rule) => rule_lacking(name, omok::words::rule(*rule)),
        Caveat::SizeGuessed(size) => size_guessed(size.lines()),
        Caveat::VariationsCut(count) => variations_cut(count),
        Caveat::TextGarbled => garbled().into(),
        Caveat::Stopped(error) => stopped(record_error(error.clone())),
        other => other.to_string(),
    }
}

pub fn loss(loss: Loss) -> &'static str {
    match loss {
        Loss::Rule => pick("규칙", "the rule", "ルール"),
        Loss::Size => pick("판 크기", "the size", "盤の大きさ"),
        Loss::Setup => pick("미리 놓인 돌", "the stones that are set up", "配置された石"),
        Loss::Annotations => pick("변화와 메모", "variations and comments", "変化とコメント"),
        _ => pick("이름과 결과", "names, swaps and the result", "名前と結果"),
    }
}
