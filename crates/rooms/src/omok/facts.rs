//! The facts of a game, for a small model to rest its answers on. Where it says that the user asks
//! for one of them, code words the answer, because such a model mixes up whose stone is whose.

use madang_omok::{Game, Rule, Stone};

use super::{Seat, Strength, Table, briefing, intent};
use crate::{
    Language,
    text::{has_cue, plain},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    LastMoves,
    Colours,
    Turn,
    Winning,
}

/// A topic is offered if the message has a cue from each of its lists.
const CUES: [(Topic, &[&str]); 4] = [
    (
        Topic::LastMoves,
        &[
            "where|what|which|어디|어느|뭐|どこ|何",
            "just|last|latest|did you|방금|마지막|아까|뒀|두었|놨|놓았|둔 |さっき|最後|直前|打った|置いた|打ちました|置きました",
        ],
    ),
    (Topic::Colours, &["colour|color|black or|white or|색|흑이|백이|色|黒です|白です|黒と白|黒?"]),
    (Topic::Turn, &["turn|whose move|my move|차례|手番|の番"]),
    (
        Topic::Winning,
        &[
            "win|wins|이기|이겨|이길|승리|勝",
            "how many|how do|what does|몇|어떻게|조건|何個|何目|何連|いくつ|どうすれば|どうやって|どうしたら|条件",
        ],
    ),
];

impl Topic {
    pub const fn name(self) -> &'static str {
        match self {
            Self::LastMoves => "where the last stone was played",
            Self::Colours => "which colour each player has",
            Self::Turn => "whose turn it is",
            Self::Winning => "how to win",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        CUES.into_iter().map(|(topic, _)| topic).find(|topic| topic.name() == name)
    }

    /// Those that a message may be asking about, and that have an answer.
    pub fn offered(message: &str, table: &Table, own: Stone) -> Vec<Self> {
        if !intent::named_points(message).is_empty() {
            return Vec::new();
        }
        let text = plain(message);
        let cued = CUES.into_iter().filter(|(_, lists)| lists.iter().all(|it| has_cue(&text, it)));
        let has_answer = |topic: &Self| topic.answer(table, own, Language::English).is_some();
        cued.map(|(topic, _)| topic).filter(has_answer).collect()
    }

    /// As the player of `own` says it.
    pub fn answer(self, table: &Table, own: Stone, language: Language) -> Option<String> {
        let game = table.game();
        Some(match self {
            Self::LastMoves => last_moves(game, own, language)?,
            Self::Colours => language
                .pick(match own {
                    Stone::Black => [
                        "지금 백을 잡고 계세요. 저는 흑이에요.",
                        "You are white, and I am black.",
                        "あなたが白で、私が黒です。",
                    ],
                    Stone::White => [
                        "지금 흑을 잡고 계세요. 저는 백이에요.",
                        "You are black, and I am white.",
                        "あなたが黒で、私が白です。",
                    ],
                })
                .into(),
            Self::Turn => {
                table.mover()?;
                let mine = ["제 차례예요.", "It is my turn.", "私の番です。"];
                let yours = ["두실 차례예요.", "It is your turn.", "あなたの番です。"];
                language.pick(if game.turn() == own { mine } else { yours }).into()
            }
            Self::Winning => language.pick(winning(game.rule())).into(),
        })
    }
}

fn last_moves(game: &Game, own: Stone, language: Language) -> Option<String> {
    let last = |stone: Stone| briefing::stones_of(game, stone).next_back();
    let (mine, yours) = last(own).zip(last(own.opponent()))?;
    Some(match language {
        Language::Korean => format!("저는 {mine}에 뒀어요. 마지막으로 두신 곳은 {yours} 자리예요."),
        Language::English => format!("My last stone is on {mine}, and yours is on {yours}."),
        Language::Japanese => format!("私の最後の手は{mine}で、あなたは{yours}です。"),
    })
}

const fn winning(rule: Rule) -> [&'static str; 3] {
    match rule {
        Rule::Freestyle => [
            "돌을 5개 이상 한 줄로 이으면 이겨요.",
            "You win with five or more stones in a row.",
            "石を5つ以上、一列に並べると勝ちです。",
        ],
        Rule::Standard | Rule::Korean => [
            "돌을 정확히 5개 한 줄로 이으면 이겨요.",
            "You win with exactly five stones in a row.",
            "石をちょうど5つ、一列に並べると勝ちです。",
        ],
        Rule::Renju => [
            "흑은 정확히 5개, 백은 5개 이상을 한 줄로 이으면 이겨요.",
            "Black wins with exactly five in a row, and white with five or more.",
            "黒はちょうど5つ、白は5つ以上並べると勝ちです。",
        ],
    }
}

/// For any other question.
pub fn of(table: &Table, own: Stone, language: Language) -> Vec<String> {
    let game = table.game();
    let size = game.size();
    // A small model spells English words out in Korean, unless it is given the Korean ones.
    let colour = |stone: Stone| match stone {
        Stone::Black => language.pick(["흑돌", "black", "黒"]),
        Stone::White => language.pick(["백돌", "white", "白"]),
    };
    let mut facts = vec![
        briefing::rule(game).into(),
        format!(
            "The board has {} by {} lines, and its centre is {}.",
            size.columns(),
            size.rows(),
            size.centre()
        ),
        format!("There are {} stones on it.", game.board().stones().count()),
        briefing::stones(game),
        format!("The bot is {}, and the user is {}.", colour(own), colour(own.opponent())),
        briefing::standing(table),
    ];
    if table.setup().seat(own) == Seat::Model(Strength::Assisted) && table.mover().is_some() {
        facts.push(briefing::threats(game));
    }
    facts
}
