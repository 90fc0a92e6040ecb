use madang_rooms::score::{Exercise, Miss};

use crate::i18n::pick;

phrases! {
    question = "어느 모델이면 충분할까요?", "Which model is good enough?", "どのモデルなら十分？";
    explanation = "모든 모델에 같은 과제를 냅니다. 프롬프트와 검사는 각 방에서 실제로 쓰는 것입니다.",
        "Every model gets the same tasks, with the prompts and checks that the rooms really use.",
        "どのモデルにも同じ課題を出します。プロンプトとチェックは各部屋で実際に使うものです。";
    extent = "과제", "Tasks", "課題";
    quick = "간단히", "Quick", "簡易";
    full = "전체", "Full", "すべて";
    cost(tasks, most) = "요청 {tasks}회, 고쳐 묻기를 포함해 최대 {most}회",
        "{tasks} requests, or up to {most} with repairs", "リクエスト{tasks}回、やり直しを含め最大{most}回";
    start = "채점 시작", "Score it", "採点する";
    progress(done, all) = "과제 {all}개 중 {done}개 완료", "{done} of {all} tasks done", "課題{all}件中{done}件完了";
    no_rules = "보드게임 규칙을 내려받지 못했습니다. 연결을 확인하고 이어서 하세요.",
        "The board games' rules could not be downloaded. Check your connection and carry on.",
        "ボードゲームのルールをダウンロードできませんでした。接続を確認して続けてください。";
    side_by_side = "나란히 보기", "Side by side", "並べて比べる";
    interval = "95% 구간", "95% interval", "95%区間";
    bar(first_try, low, high, repaired) = "한 번에 {first_try} ({low}~{high}), 고쳐서 {repaired}",
        "{first_try} at the first try ({low} to {high}), and {repaired} repaired",
        "一回目で{first_try}（{low}〜{high}）、修正して{repaired}";
    not_scored = "채점 안 됨", "Not scored", "未採点";
    scored(count, all) = "{all}개 중 {count}개 채점", "{count} of {all} scored", "{all}件中{count}件を採点";
    errors(count) = "연결 오류 {count}건", "Connection errors: {count}", "接続エラー{count}件";
    carry_on = "이어서 하기", "Carry on", "続ける";
    still_running = "채점 중입니다", "A model is being scored", "採点中です";
    stops_the_run = "다른 성적표를 열면 채점이 멈춥니다. 지금까지의 점수는 남고, 나중에 이어서 할 수 있습니다.",
        "Opening another scorecard stops that. The marks so far are kept, and you can carry on later.",
        "別の成績表を開くと採点が止まります。ここまでの結果は残り、あとで続けられます。";
    stop_and_open = "멈추고 열기", "Stop and open it", "止めて開く";
    kept = "저장된 성적표", "Saved scorecards", "保存した成績表";
    nothing_kept = "채점한 모델은 여기에 남습니다.", "Each model that you score is kept here.", "採点したモデルはここに残ります。";
    first_tries(share) = "한 번에 {share}", "{share} at the first try", "一回目で{share}";
    missed_point(point) = "둘 수는 있는 수지만, {point}에 두어야 했습니다.", "The move was legal, but it had to be {point}.",
        "打てる手ですが、{point}に打つ必要がありました。";
    missed_speaker(name) = "이름을 불렀는데 먼저 답하지 않았습니다: {name}", "{name} was asked, and did not answer first.",
        "{name}に話しかけたのに、最初に返事をしませんでした。";
    wrong_answer = "형식은 맞지만, 과제가 요구한 답은 아닙니다.", "The answer is in good form, but it is not what the task asked for.",
        "形式は合っていますが、課題が求めた答えではありません。";
    partial(count, all) = "일부만 ({count}/{all})", "Partial ({count} of {all})", "一部のみ（{count}/{all}）";
}

pub fn miss(miss: &Miss) -> String {
    match miss {
        Miss::Point(point) => missed_point(point),
        Miss::Speaker(name) => missed_speaker(name),
        Miss::Register => pick(
            "요청한 말투로 끝나는 문장이 없습니다.",
            "No sentence is in the level of speech that was asked for.",
            "求められた口調の文がありません。",
        )
        .into(),
        Miss::Verdict => pick(
            "내장 규칙은 반대로 판정합니다.",
            "The built-in rules give the opposite verdict.",
            "内蔵ルールの判定は逆です。",
        )
        .into(),
        Miss::Sequel => pick(
            "판정은 맞지만, 그다음의 판이나 차례, 승패가 틀렸습니다.",
            "The verdict is right, but the board, the turn or the result after it is wrong.",
            "判定は正しいものの、その後の盤面、手番、または勝敗が違います。",
        )
        .into(),
    }
}

pub fn exercise(exercise: Exercise) -> &'static str {
    match exercise {
        Exercise::Legal => pick("규칙에 맞게 두기", "Makes a legal move", "ルールどおりに打つ"),
        Exercise::Win => pick("이기는 수 두기", "Takes a win", "勝ちを逃さない"),
        Exercise::Block => pick("4 막기", "Blocks a four", "四を止める"),
        Exercise::Format => pick("대화 형식 지키기", "Keeps the chat format", "会話の形式を守る"),
        Exercise::Named => {
            pick("부른 봇이 답하기", "The named bot answers", "呼ばれたボットが答える")
        }
        Exercise::Polite => pick("존댓말", "Polite Korean", "韓国語の敬語"),
        Exercise::Banmal => pick("반말", "Banmal", "韓国語のタメ口"),
        Exercise::Length => pick("두 문장 이내", "Two sentences at most", "二文以内"),
        Exercise::Rules => {
            pick("로봇 규칙 지키기", "Keeps the robot's rules", "ロボットの規則を守る")
        }
        Exercise::Verdict => pick("수 판정하기", "Judges a move", "手を判定する"),
        Exercise::Words => {
            pick("말로 시킨 대로 하기", "Does as it is asked", "言われたとおりにする")
        }
        Exercise::Question => pick("질문에 답하기", "Answers a question", "質問に答える"),
        Exercise::Tone => pick("말투 바꾸기", "Changes its tone", "口調を変える"),
        Exercise::Setup => pick("판 차리기", "Sets up a game", "盤を用意する"),
        Exercise::Module => pick("규칙 작성하기", "Writes a game's rules", "ルールを書く"),
        _ => pick("그 밖의 과제", "Another task", "その他の課題"),
    }
}
