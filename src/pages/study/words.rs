//! The review's words.

use madang_engine::{Danger, Score};
use madang_omok::RecordError;
use madang_rooms::omok::{Grade, Refusal};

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
    best(stone) = "{stone}의 좋은 수와 승률", "Best moves and chances for {stone}", "{stone}の候補手と勝率";
    step_back = "끝난 판입니다. 이전 수로 돌아가거나 그래프를 누르면, 그 장면의 좋은 수가 여기에 나옵니다.",
        "The game is over. Go back, or press the graph, to see the best moves at that point.",
        "対局は終わりました。手を戻すかグラフを押すと、その局面の候補手がここに出ます。";
    to_the_game = "대국으로", "Back to the game", "対局に戻る";
    chance = "흑의 승률", "Black's chance", "黒の勝率";
    played = "대국 수순", "The game's moves", "対局の手順";
    invitation = "돌을 놓아 보거나, 기보를 열어 보세요.", "Try some moves, or open a record.", "石を置くか、棋譜を開いてください。";
    link = "이 판의 링크", "A link to this game", "この対局のリンク";
    copy = "링크 복사", "Copy the link", "リンクをコピー";
    paste = "수순, SGF, .psq를 붙여 넣거나 파일을 끌어 놓으세요", "Paste moves, SGF or .psq, or drop a file", "手順・SGF・.psqを貼るか、ファイルをドロップ";
    file = "파일 열기", "Open a file", "ファイルを開く";
    open = "열기", "Open", "開く";
    at_move(number, problem) = "{number}번째 수: {problem}", "Move {number}: {problem}", "{number}手目：{problem}";
    no_point(text) = "“{text}”는 판 위의 자리가 아닙니다.", "“{text}” is no point on the board.", "「{text}」は盤上の点ではありません。";
    bad_size(size) = "판은 15~20줄의 정사각형이어야 하는데, 이 기보는 {size}입니다.", "A board is square, with 15 to 20 lines, not {size}.", "盤は15〜20路の正方形です。この棋譜は{size}です。";
}

pub fn record_error(error: RecordError) -> String {
    let text = match error {
        RecordError::Size(size) => return bad_size(size),
        RecordError::NotAPoint(number, text) => return at_move(number, no_point(text)),
        RecordError::Illegal(number, illegal) => {
            return at_move(number, omok::words::refusal(Refusal::Illegal(illegal)));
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
            "UTF-8로 된 수순, SGF, .psq가 아닙니다.",
            "That is no move text, SGF or .psq in UTF-8.",
            "UTF-8の手順・SGF・.psqではありません。",
        ),
        RecordError::CutOff => pick(
            "기보가 중간에 끊겼습니다.",
            "The record is cut off.",
            "棋譜が途中で切れています。",
        ),
        RecordError::Setup => pick(
            "미리 놓인 돌이 번갈아 둔 모양이 아닙니다.",
            "The stones that are set up cannot be played in turns.",
            "配置された石が、交互に打った形になっていません。",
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
    match score {
        _ if score.is_win() => pick("필승", "Wins", "必勝").into(),
        _ if score.is_loss() => pick("필패", "Loses", "必敗").into(),
        _ => format!("{:.0}%", score.chance() * 100.0),
    }
}
