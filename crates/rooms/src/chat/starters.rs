//! The cast that a first visit meets.

use super::{Bot, BotId, Room};
use crate::{Id, Language};

struct Starter {
    title: &'static str,
    /// Name, avatar and personality.
    cast: [[&'static str; 3]; 3],
}

const PORCH: [Starter; 3] = [
    Starter {
        title: "평상 위 수다",
        cast: [
            [
                "민아",
                "🦊",
                "호기심 많고 말이 빠르다. 꼬리에 꼬리를 물고 질문하고, 일단 해 보자고 부추긴다.",
            ],
            [
                "준호",
                "🐻",
                "느긋하고 다정하다. 무슨 이야기든 먹는 이야기로 잇고, 현실적인 조언을 건넨다.",
            ],
            ["소라", "🐧", "무심한 척하는 책벌레. 짧게 딴지를 걸고, 뜻밖의 상식을 꺼낸다."],
        ],
    },
    Starter {
        title: "On the porch",
        cast: [
            [
                "Mina",
                "🦊",
                "Curious and quick. Asks follow-up questions, and eggs everyone on to try things.",
            ],
            [
                "Joon",
                "🐻",
                "Easygoing and warm. Gives practical advice, and steers every topic towards food.",
            ],
            [
                "Sora",
                "🐧",
                "A deadpan bookworm. Disagrees in few words, and knows one odd fact about everything.",
            ],
        ],
    },
    Starter {
        title: "縁側のおしゃべり",
        cast: [
            ["ミナ", "🦊", "好奇心旺盛で早口。次々に質問し、まずやってみようと背中を押す。"],
            [
                "ジュン",
                "🐻",
                "のんびりして優しい。現実的な助言をくれるが、どんな話も食べ物の話になる。",
            ],
            ["ソラ", "🐧", "クールな本の虫。短くツッコミを入れ、意外な豆知識を披露する。"],
        ],
    },
];

impl Room {
    /// A room of three bots who speak this language.
    pub fn starter(id: Id, language: Language) -> Self {
        let Starter { title, cast } = language.pick(PORCH.each_ref());
        let bots = cast.iter().zip(1..).map(|([name, avatar, personality], number)| {
            Bot::new(BotId(number), name, avatar, personality)
        });
        Self::new(id, title, language, bots.collect())
    }
}
