//! The games, referees and opponents, in the user's language.

use madang_games::About;
use madang_omok::Stone;
use madang_rooms::master::{Known, Match, Opponent, Referee};

use crate::{i18n::pick, ui::words::stone};

/// A judging model's own words for a game come before ours, except for its name.
pub fn about(game: &Match) -> About {
    match game.known().map(known) {
        Some(ours) if game.referee() == Referee::Model && game.making().is_some() => {
            About { name: ours.name, ..game.about().clone() }
        }
        Some(ours) => ours,
        None => game.about().clone(),
    }
}

pub const fn emblem(known: Known) -> &'static str {
    match known {
        Known::TicTacToe => "✕○",
        Known::ConnectFour => "⠿",
        Known::Othello => "◐",
        Known::Checkers => "⛂",
        Known::Chess => "♞",
        Known::Shogi => "王",
        Known::Hex => "⬢",
        Known::Breakthrough => "⇈",
        Known::Gonu => "井",
    }
}

pub fn known(known: Known) -> About {
    let (name, rules) = match known {
        Known::TicTacToe => (
            pick("틱택토", "Tic-tac-toe", "三目並べ"),
            pick(
                "번갈아 한 칸씩 표시해, 셋을 한 줄로 놓으면 이깁니다.",
                "Take turns to mark a square. Three in a line wins.",
                "交互に印をつけ、三つ並べたら勝ちです。",
            ),
        ),
        Known::ConnectFour => (
            pick("커넥트 포", "Connect four", "コネクトフォー"),
            pick(
                "세로줄에 말을 떨어뜨려, 넷을 한 줄로 이으면 이깁니다.",
                "Drop a disc down a column. Four in a line wins.",
                "縦の列に駒を落とし、四つ並べたら勝ちです。",
            ),
        ),
        Known::Othello => (
            pick("오셀로", "Othello", "オセロ"),
            pick(
                "상대 돌을 내 돌 사이에 끼워 뒤집습니다. 둘 곳이 없으면 패스하고, 끝에 돌이 많은 쪽이 이깁니다.",
                "Trap a line of discs between two of yours to turn it over. Pass if you cannot. The most discs win.",
                "相手の石を挟んで返します。置けなければパス。最後に石の多いほうが勝ちです。",
            ),
        ),
        Known::Checkers => (
            pick("체커", "Checkers", "チェッカー"),
            pick(
                "대각선 앞으로 가고, 뛰어넘어 잡습니다. 잡을 수 있으면 꼭 잡습니다. 끝줄에 닿으면 뒤로도 가는 킹이 됩니다. 움직일 수 없으면 집니다.",
                "Move diagonally ahead, and jump to capture whenever you can. At the far row a man becomes a king, who also moves back. Whoever cannot move loses.",
                "斜め前に進み、飛び越えて取ります。取れるときは必ず取ります。最奥で後ろにも進めるキングになります。動けなくなったら負けです。",
            ),
        ),
        Known::Chess => (
            pick("체스", "Chess", "チェス"),
            pick(
                "상대 킹을 체크메이트하면 이깁니다. 3회 반복과 50수 규칙은 무승부를 선언할 수 있고, 5회 반복과 75수, 기물 부족은 바로 무승부입니다.",
                "Checkmate the king. A third repetition or fifty quiet moves let you claim a draw. A fifth, 75 moves or too few pieces end the game.",
                "キングを詰ませたら勝ちです。同形三回と50手ルールは引き分けを宣言でき、五回、75手、駒不足は自動で引き分けです。",
            ),
        ),
        Known::Shogi => (
            pick("쇼기", "Shogi", "将棋"),
            pick(
                "상대 왕을 외통으로 몰면 이깁니다. 잡은 말은 다시 놓을 수 있고, 상대 진영 세 줄에서 승격합니다. 같은 모양이 네 번이면 무승부입니다.",
                "Checkmate the king. Captured pieces can be dropped back as your own, and pieces promote in the far three rows. A fourth repetition draws.",
                "玉を詰ませたら勝ちです。取った駒は打てて、敵陣三段で成れます。同一局面四回は千日手です。",
            ),
        ),
        Known::Hex => (
            pick("헥스", "Hex", "ヘックス"),
            pick(
                "빈 칸에 돌을 놓습니다. 흑은 위아래를, 백은 좌우를 이으면 이깁니다.",
                "Place a stone on any empty cell. Black joins top and bottom, and White left and right.",
                "空いたマスに石を置きます。黒は上下、白は左右をつなげば勝ちです。",
            ),
        ),
        Known::Breakthrough => (
            pick("브레이크스루", "Breakthrough", "ブレイクスルー"),
            pick(
                "앞이나 대각선 앞으로 한 칸 가고, 대각선으로만 잡습니다. 끝줄에 먼저 닿으면 이깁니다.",
                "Step ahead or diagonally ahead, and capture diagonally. The first to reach the far row wins.",
                "前か斜め前に一歩進み、斜めにだけ取れます。先に最奥に着いたら勝ちです。",
            ),
        ),
        Known::Gonu => (
            pick("우물고누", "Umul gonu", "ウムルコヌ"),
            pick(
                "선을 따라 빈 점으로 옮겨, 상대를 가두면 이깁니다. 첫 수로 가둘 수는 없고, 60수가 지나면 비깁니다.",
                "Slide along a line to the empty point, and trap your opponent, but not on the first move. Sixty moves draw.",
                "線に沿って空いた点へ動かし、相手を閉じ込めたら勝ちです。初手では閉じ込められず、60手で引き分けです。",
            ),
        ),
    };
    let sides = match known {
        Known::TicTacToe => ["X", "O"],
        Known::ConnectFour => [pick("빨강", "Red", "赤"), pick("노랑", "Yellow", "黄")],
        Known::Chess => [Stone::White, Stone::Black].map(stone),
        Known::Shogi => [pick("선수", "Sente", "先手"), pick("후수", "Gote", "後手")],
        _ => Stone::BOTH.map(stone),
    };
    About {
        name: name.into(),
        rules: rules.into(),
        sides: sides.map(Into::into),
        sizes: Vec::new(),
    }
}

pub fn referee(game: &Match, referee: Referee) -> &'static str {
    match referee {
        Referee::BuiltIn => pick("내장 규칙", "Built in", "組み込み"),
        Referee::Module if game.known().is_some() => {
            pick("내장 규칙 코드", "Bundled code", "同梱のコード")
        }
        Referee::Module => pick("모델이 쓴 코드", "Code by a model", "モデルが書いたコード"),
        Referee::Model => pick("모델이 매 수 판정", "The model judges", "モデルが毎手判定"),
    }
}

pub fn opponent(opponent: Opponent) -> &'static str {
    match opponent {
        Opponent::Search => pick("컴퓨터", "Computer", "コンピュータ"),
        Opponent::Model => pick("모델", "Model", "モデル"),
        Opponent::Person => pick("친구", "A friend", "友だち"),
    }
}
