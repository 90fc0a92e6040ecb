//! The games that need no model, and their names in three languages.

use madang_games::{BuiltIn, Bundled, Rules};
use serde::{Deserialize, Serialize};

/// A game that comes with Madang.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each is the name of a game")]
pub enum Known {
    TicTacToe,
    ConnectFour,
    Othello,
    Checkers,
    Chess,
    Shogi,
    Hex,
    Breakthrough,
    Gonu,
}

impl Known {
    /// All of them.
    pub const ALL: [Self; 9] = [
        Self::Othello,
        Self::Chess,
        Self::Shogi,
        Self::Checkers,
        Self::ConnectFour,
        Self::TicTacToe,
        Self::Hex,
        Self::Breakthrough,
        Self::Gonu,
    ];

    /// In lower case, without spaces or hyphens. The first is the one that a model is told.
    pub(super) const fn names(self) -> &'static str {
        match self {
            Self::TicTacToe => {
                "tic-tac-toe tictactoe noughtsandcrosses 틱택토 삼목 三目並べ 三目ならべ マルバツ まるばつ ○×"
            }
            Self::ConnectFour => {
                "connect-four connectfour connect4 fourinarow 커넥트포 커넥트4 사목 コネクトフォー コネクト4 四目並べ 四目ならべ"
            }
            Self::Othello => "othello reversi 오셀로 오델로 리버시 オセロ おせろ リバーシ",
            Self::Checkers => "checkers draughts 체커스 체커 チェッカーズ チェッカー",
            Self::Chess => "chess 체스 チェス",
            Self::Shogi => "shogi japanesechess 쇼기 일본장기 将棋 しょうぎ",
            Self::Hex => "hex 헥스 ヘックス",
            Self::Breakthrough => "breakthrough 브레이크스루 ブレイクスルー",
            Self::Gonu => "umul-gonu umulgonu gonu 우물고누 고누 ウムルコヌ コヌ",
        }
    }

    /// The sizes that it comes in. The first ends in about five minutes.
    pub const fn sizes(self) -> &'static [u8] {
        match self {
            Self::Othello | Self::Breakthrough => &[6, 8],
            Self::Hex => &[7, 9, 11],
            _ => &[],
        }
    }

    /// Its rules, in this size or else in the first.
    pub fn rules(self, size: Option<u8>) -> Rules {
        let module = |game: Bundled| Rules::Module { source: game.source().into(), size };
        Rules::BuiltIn(match self {
            Self::TicTacToe => BuiltIn::TicTacToe,
            Self::ConnectFour => BuiltIn::ConnectFour,
            Self::Othello if size == Some(8) => BuiltIn::Othello,
            Self::Othello => BuiltIn::SmallOthello,
            Self::Checkers => BuiltIn::Checkers,
            Self::Chess => BuiltIn::Chess,
            Self::Shogi => BuiltIn::Shogi,
            Self::Hex => return module(Bundled::Hex),
            Self::Breakthrough => return module(Bundled::Breakthrough),
            Self::Gonu => return module(Bundled::Gonu),
        })
    }
}
