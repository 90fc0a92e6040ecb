//! The omok page's words.

use madang_engine::Level;
use madang_omok::{Foul, Game, GameResult, Illegal, Opening, Outcome, Rule, Size, Stone};
use madang_rooms::omok::{Act, Offer, Refusal, Seat, Standing, Strength, Table, Tally};

use crate::{
    i18n::{self, pick},
    ui::words::{stone, you},
};

phrases! {
    undo = "무르기", "Undo", "待った";
    redo = "다시 두기", "Redo", "やり直す";
    hint = "힌트", "Hint", "ヒント";
    numbers = "수순", "Numbers", "手順";
    resign = "기권", "Resign", "投了";
    new_game = "새 판", "New game", "新しい対局";
    play_again = "한 판 더", "Play again", "もう一局";
    start = "시작", "Start", "開始";
    moves = "기보", "Moves", "棋譜";
    opponent = "상대", "Opponent", "相手";
    engine = "컴퓨터", "Engine", "コンピュータ";
    two_people = "둘이서", "Two people", "二人で対局";
    person = "사람", "Player", "プレイヤー";
    model = "모델", "Model", "モデル";
    watch = "관전", "Watch", "観戦";
    strength_legend = "모델이 받는 도움", "Help for the model", "モデルへの補助";
    model_colour = "모델의 돌", "The model's colour", "モデルの石";
    rival = "모델의 상대", "Its opponent", "モデルの相手";
    budget = "요청 한도", "Request budget", "リクエストの上限";
    requests_left(count) = "남은 요청 {count}회", ["{count} request left", "{count} requests left"], "残り{count}リクエスト";
    budget_spent = "요청 한도를 다 썼습니다.", "The request budget is spent.", "リクエストの上限に達しました。";
    allow_more(count) = "{count}회 더 허용", "Allow {count} more", "あと{count}回許可";
    pause = "일시 정지", "Pause", "一時停止";
    paused = "멈춰 있습니다", "Paused", "停止中です";
    go_on = "계속", "Continue", "続ける";
    placeholder = "h8, 또는 하고 싶은 말", "h8, or say something", "h8、または話しかける";
    how_to_talk = "판을 눌러 두거나 말로 하세요. “가운데에 둘게”, “한 수 물러줘”, “누가 유리해?”",
        "Click the board, or say it: “the centre”, “take that back”, “who is ahead?”",
        "盤をクリックするか、言葉でどうぞ。「真ん中に置いて」「一手戻して」「どっちが優勢？」";
    quiet_so_far = "판이 움직이면 여기에 이야기가 나옵니다.", "Talk appears here as the game goes on.", "対局が進むと、ここに会話が出ます。";
    played_for_you(point) = "말씀대로 {point}에 두었습니다.", "Played {point}, from your words.", "言葉どおり{point}に打ちました。";
    take_back = "취소하기", "Take it back", "取り消す";
    start_over(game) = "이 판을 끝내고 새로 시작할까요? ({game})", "End this game and start a new one? ({game})", "この対局を終えて、新しく始めますか？（{game}）";
    keep_playing = "계속 두기", "Keep playing", "対局を続ける";
    engine_stood_in(point) = "*모델이 둘 수 있는 수를 내지 못해 엔진이 대신 {point}에 두었습니다.*",
        "*The model gave no legal move, so the engine played {point}.*",
        "*モデルが打てる手を出せなかったため、エンジンが代わりに{point}に打ちました。*";
    overruled(point) = "*모델이 되돌려 보낸 수를 고치지 못해 엔진이 대신 {point}에 두었습니다.*",
        "*The model's legal move was sent back and not mended, so the engine played {point}.*",
        "*モデルが差し戻された手を直せなかったため、エンジンが代わりに{point}に打ちました。*";
    play_here(point) = "{point}에 둘까요?", "Play {point}?", "{point}に打ちますか？";
    undo_it = "방금 둔 수를 무를까요?", "Take back your last move?", "直前の手を戻しますか？";
    accept = "네", "Yes", "はい";
    decline = "아니요", "No", "いいえ";
    placed(point) = "모델이 내 돌을 {point}에 놓았습니다.", "The model put your stone on {point}.", "モデルがあなたの石を{point}に置きました。";
    read_as_move(point) = "모델은 {point}에 두라는 말로 들었습니다.", "The model took that to mean {point}.", "モデルは{point}に打つという意味に受け取りました。";
    read_as_undo = "모델은 무르자는 말로 들었습니다.", "The model took that to mean an undo.", "モデルは待ったという意味に受け取りました。";
    undid = "모델이 내 수를 물렀습니다.", "The model took back your last move.", "モデルがあなたの手を戻しました。";
    started(game) = "모델이 새 판을 열었습니다. ({game})", "The model started a new game ({game}).", "モデルが新しい対局を始めました。（{game}）";
    proposed(game) = "모델이 새 판을 제안했습니다. ({game})", "The model proposed a new game ({game}).", "モデルが新しい対局を提案しました。（{game}）";
    read_board = "모델이 판을 살펴보았습니다.", "The model read the board.", "モデルが盤面を確かめました。";
    checked_standing = "모델이 차례와 승부를 확인했습니다.", "The model checked the turn and the result.", "モデルが手番と勝敗を確かめました。";
    no_answer = "*모델이 쓸 만한 답을 내지 못했습니다. 다르게 말해 보세요.*",
        "*The model gave no usable answer. Try other words.*", "*モデルから使える答えがありませんでした。言い方を変えてみてください。*";
    report(stone) = "모델({stone})의 성적", "The model's game as {stone}", "モデル（{stone}）の成績";
    illegal_tries = "반칙 시도", "illegal tries", "反則の試み";
    missed_wins = "놓친 승리", "missed wins", "勝ちの見逃し";
    missed_blocks = "놓친 수비", "missed blocks", "防ぎの見逃し";
    company = "훈수꾼", "Company", "観客";
    company_meaning = "대화방의 봇들을 판 옆에 앉힙니다. 승부처마다 한마디씩 하고, 그때마다 요청이 한 번 나갑니다.",
        "Seat a chat room's bots beside the board. They react at turning points, for one request each time.",
        "チャットのボットを盤のそばに座らせます。勝負どころで一言ずつ話し、そのたびに1リクエスト使います。";
    no_company = "모두 보내기", "Send them away", "帰ってもらう";
    level_legend = "난이도", "Level", "強さ";
    your_colour = "내 돌", "Your colour", "あなたの石";
    rule_legend = "규칙", "Rule", "ルール";
    keeps_this_game = "지금 두는 판은 저장된 판에 남습니다.", "The game in progress stays in Saved games.", "今の対局は「保存した対局」に残ります。";
    challenged = "이 링크는 모델과 두는 판을 엽니다. 새 판을 시작해도 지금 판은 저장된 판에 남습니다.",
        "This link is for a game against the model. If you start a new one, this game stays in Saved games.",
        "このリンクはモデルとの対局を開きます。新しく始めても、今の対局は「保存した対局」に残ります。";
    take_over = "이 판을 모델이 이어 두기", "Let the model take over", "この対局をモデルが引き継ぐ";
    no_saved_games = "한 수라도 둔 판은 여기에 남습니다.", "Every game that you play is kept here.", "打った対局はここに残ります。";
    how_to_play = "교차점을 눌러 돌을 놓으세요. 가로, 세로, 대각선으로 다섯을 먼저 이으면 이깁니다.",
        "Pick a crossing to place a stone. The first five in a row, in any direction, wins.",
        "交点を選んで石を置きます。縦・横・斜めのどれかに先に五つ並べると勝ちです。";
    place_at(point) = "{point}에 두기", "Place at {point}", "{point}に打つ";
    hint_is(point) = "힌트: {point}", "Hint: {point}", "ヒント：{point}";
    finding_hint = "힌트를 찾는 중…", "Finding a hint…", "ヒントを探しています…";
    engine_failed = "엔진을 실행하지 못했습니다. 연결을 확인하고 다시 시도하거나 새로고침해 주세요.",
        "The engine could not run. Check your connection, then retry or reload the page.",
        "エンジンを起動できませんでした。接続を確認し、再試行するか再読み込みしてください。";
    played(stone, point) = "{stone} {point}.", "{stone} played {point}.", "{stone} {point}。";
    your_turn = "내 차례입니다", "Your turn", "あなたの番です";
    thinking = "생각하는 중…", "Thinking…", "考え中…";
    to_move(stone) = "{stone} 차례입니다", "{stone} to move", "{stone}の番です";
    wins(stone) = "{stone} 승리", "{stone} wins", "{stone}の勝ち";
    you_won = "이겼습니다!", "You won!", "あなたの勝ちです！";
    you_lost = "졌습니다", "You lost", "あなたの負けです";
    share = "공유", "Share", "共有";
    on_time(winner) = "{winner} 시간승", "{winner} wins on time", "{winner}の時間勝ち";
    by_forfeit(winner) = "{winner} 반칙승", "{winner} wins by forfeit", "{winner}の反則勝ち";
    tie = "무승부", "Draw", "引き分け";
    friend = "친구", "Friend", "友だち";
    swapped(standing) = "색을 바꿨습니다. {standing}", "Colours swapped. {standing}", "先後を交替しました。{standing}";
    mute = "음소거", "Mute", "消音";
    play = "대국", "Play", "対局";
    rivals = "라이벌", "Rivals", "ライバル";
    opening_legend = "주형", "Opening", "珠型";
    no_opening = "빈 판에서 시작", "An empty board", "空の盤から";
    tally_of(won, lost) = "{won}승 {lost}패", "{won} won, {lost} lost", "{won}勝{lost}敗";
    drawn(count) = " {count}무", ", {count} drawn", "{count}分";
    not_met = "아직 안 둠", "Not played yet", "未対局";
    resigned(loser, winner) = "{loser} 기권. {winner} 승리", "{loser} resigned. {winner} wins", "{loser}が投了。{winner}の勝ち";
    draw = "둘 곳이 없어 비겼습니다", "Draw: no move is left", "打つ場所がなく、引き分けです";
    game_over = "끝난 판입니다. 무르거나 새 판을 시작하세요.", "The game is over. Undo, or start a new one.", "対局は終わりました。待ったをするか、新しい対局を始めてください。";
    out_of_turn = "상대가 둘 차례입니다.", "It is your opponent's turn.", "相手の番です。";
    off_board(point) = "{point}: 판 밖입니다.", "{point} is off the board.", "{point}は盤の外です。";
    occupied(point) = "{point}에는 이미 돌이 있습니다.", "{point} is already taken.", "{point}にはすでに石があります。";
    forbidden(point, foul) = "{point}에는 둘 수 없습니다. {foul} 금수입니다.", "{point} is forbidden: it makes {foul}.", "{point}は{foul}の禁じ手です。";
}

pub fn rule(rule: Rule) -> &'static str {
    match rule {
        Rule::Freestyle => pick("자유룰", "Freestyle", "自由"),
        Rule::Standard => pick("표준룰", "Standard", "標準"),
        Rule::Korean => pick("한국식", "Korean", "韓国式"),
        Rule::Renju => pick("렌주룰", "Renju", "連珠"),
    }
}

pub fn rule_meaning(rule: Rule) -> &'static str {
    match rule {
        Rule::Freestyle => pick(
            "다섯 개 이상 이으면 이깁니다.",
            "Five or more in a row wins.",
            "五つ以上並べると勝ちです。",
        ),
        Rule::Standard => pick(
            "정확히 다섯 개를 이어야 이깁니다.",
            "Exactly five in a row wins.",
            "ちょうど五つ並べると勝ちです。",
        ),
        Rule::Korean => pick(
            "흑백 모두 삼삼은 금수입니다. 장목은 둘 수 있지만 승리는 아닙니다.",
            "Neither side may make a double three. Six in a row is legal, but does not win.",
            "黒白とも三三は禁じ手です。長連は打てますが、勝ちにはなりません。",
        ),
        Rule::Renju => pick(
            "흑은 삼삼, 사사, 장목이 금수입니다. 백은 장목으로도 이깁니다.",
            "Black may not make a double three, a double four or six in a row. White may.",
            "黒は三三・四四・長連が禁じ手です。白は長連でも勝ちです。",
        ),
    }
}

pub fn game(played: Rule, size: Size) -> String {
    format!("{} · {}×{}", rule(played), size.columns(), size.rows())
}

pub fn strength(strength: Strength) -> &'static str {
    match strength {
        Strength::Assisted => pick("엔진 보조", "Assisted", "補助あり"),
        Strength::Unaided => pick("혼자 힘으로", "Unaided", "補助なし"),
    }
}

pub fn strength_meaning(strength: Strength) -> &'static str {
    match strength {
        Strength::Assisted => pick(
            "모델이 판의 위협과 엔진의 후보 수를 보고 하나를 고릅니다.",
            "The model sees the threats and the engine's best moves, and chooses one.",
            "モデルは盤上の脅威とエンジンの候補手を見て、一つ選びます。",
        ),
        Strength::Unaided => pick(
            "모델은 돌의 위치만 봅니다.",
            "The model sees only the position.",
            "モデルは石の位置だけを見ます。",
        ),
    }
}

pub fn level(level: Level) -> &'static str {
    match level {
        Level::Beginner => pick("입문", "Beginner", "入門"),
        Level::Easy => pick("초급", "Easy", "初級"),
        Level::Medium => pick("중급", "Medium", "中級"),
        Level::Hard => pick("고급", "Hard", "上級"),
        Level::Master => pick("고수", "Master", "達人"),
    }
}

pub fn foul(foul: Foul) -> &'static str {
    match foul {
        Foul::DoubleThree => pick("삼삼", "a double three", "三三"),
        Foul::DoubleFour => pick("사사", "a double four", "四四"),
        Foul::Overline => pick("장목", "an overline", "長連"),
    }
}

pub fn refusal(refusal: Refusal) -> String {
    match refusal {
        Refusal::Illegal(Illegal::GameOver) => game_over().into(),
        Refusal::Illegal(Illegal::OffBoard(point)) => off_board(point),
        Refusal::Illegal(Illegal::Occupied(point)) => occupied(point),
        Refusal::Illegal(Illegal::Forbidden(point, kind)) => forbidden(point, foul(kind)),
        Refusal::OutOfTurn | Refusal::Stale(_) => out_of_turn().into(),
    }
}

pub fn offer(offer: Offer) -> String {
    match offer {
        Offer::Move(point) => play_here(point),
        _ => undo_it().into(),
    }
}

/// The line that an act leaves in the talk, unless its remark's bubble tells of it.
pub fn act(act: Act) -> Option<String> {
    Some(match act {
        Act::Placed(point) => placed(point),
        Act::Offered(Offer::Move(point)) => read_as_move(point),
        Act::Offered(Offer::Undo) => read_as_undo().into(),
        Act::Undid => undid().into(),
        Act::Started(setup) => started(game(setup.rule, setup.size)),
        Act::Proposed(setup) => proposed(game(setup.rule, setup.size)),
        Act::ReadBoard => read_board().into(),
        Act::CheckedStanding => checked_standing().into(),
        Act::Refused(illegal) => refusal(illegal.into()),
        Act::OutOfTurn => refusal(Refusal::OutOfTurn),
        _ => return None,
    })
}

pub fn standing(table: &Table) -> String {
    let lone_person = table.setup().lone_person();
    match table.standing() {
        Standing::ToMove(mover) if lone_person == Some(mover) => your_turn().into(),
        Standing::ToMove(mover) if table.mover() == Some(Seat::Person) => to_move(stone(mover)),
        Standing::ToMove(_) if table.pause().is_some() => paused().into(),
        Standing::ToMove(_) => thinking().into(),
        _ => ending(table).unwrap_or_default(),
    }
}

pub fn ending(table: &Table) -> Option<String> {
    let is_full = table.game().outcome() == Some(&Outcome::Draw);
    if is_full { Some(draw().into()) } else { table.result().map(result) }
}

pub fn result(result: GameResult) -> String {
    match (result, result.winner()) {
        (_, None) => tie().into(),
        (GameResult::Resignation(_), Some(winner)) => {
            resigned(stone(winner.opponent()), stone(winner))
        }
        (GameResult::Time(_), Some(winner)) => on_time(stone(winner)),
        (GameResult::Forfeit(_), Some(winner)) => by_forfeit(stone(winner)),
        (_, Some(winner)) => wins(stone(winner)),
    }
}

/// How a game ended for its one person.
pub fn verdict(table: &Table) -> Option<&'static str> {
    let is_won = table.result()?.winner()? == table.own_colour()?;
    Some(if is_won { you_won() } else { you_lost() })
}

/// Black's name and white's.
pub fn players(table: &Table) -> [String; 2] {
    let setup = table.setup();
    Stone::BOTH.map(|colour| match (setup.seat(colour), table.opponent()) {
        (Seat::Person, _) if table.own_colour() == Some(colour) => you().into(),
        (Seat::Person, _) if let Some(name) = table.friend() => {
            if name.is_empty() { friend() } else { name }.into()
        }
        (Seat::Person, _) => stone(colour).into(),
        (Seat::Engine(_), Some(opponent)) => opponent.bot(i18n::language()).name,
        (Seat::Engine(rung), None) => format!("{} ({})", engine(), level(rung)),
        (Seat::Model(help), _) => format!("{} ({})", model(), strength(help)),
    })
}

pub fn tally(tally: Tally) -> String {
    match tally.drawn {
        _ if tally == Tally::default() => not_met().into(),
        0 => tally_of(tally.won, tally.lost),
        count => tally_of(tally.won, tally.lost) + &drawn(count),
    }
}

/// Such as "Kagetsu (D4)". Korean reads the same characters that Japanese writes.
pub fn opening(opening: Opening) -> String {
    const KOREAN: &str = "한성 계월 소성 화월 잔월 우월 금성 송월 구월 신월 서성 산월 유성 \
        장성 협월 항성 수월 유성 운월 포월 남월 은월 명성 사월 명월 혜성";
    const JAPANESE: &str = "寒星 渓月 疎星 花月 残月 雨月 金星 松月 丘月 新月 瑞星 山月 遊星 \
        長星 峡月 恒星 水月 流星 雲月 浦月 嵐月 銀月 明星 斜月 名月 彗星";
    let [korean, japanese] =
        [KOREAN, JAPANESE].map(|names| names.split(' ').nth(opening.index()).unwrap_or_default());
    format!("{} ({opening})", pick(korean, opening.name(), japanese))
}

/// The rule and the size, and in renju the opening.
pub fn terms(played: &Game) -> String {
    let terms = game(played.rule(), played.size());
    match Opening::of(played) {
        Some(it) if played.rule() == Rule::Renju => format!("{terms} · {}", opening(it)),
        _ => terms,
    }
}

pub fn last_move(game: &Game) -> Option<String> {
    Some(played(stone(game.turn().opponent()), game.moves().last()?))
}
