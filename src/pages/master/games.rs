//! The games, referees and opponents, in the user's language.

use madang_games::About;
use madang_rooms::master::{Known, Match, Opponent, Referee};

use crate::i18n::{self, pick};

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
    known.about(i18n::language())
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
