//! A statement that has been replayed, in words. No model's own words are ever shown.

use madang_engine::Attack;
use madang_omok::{Game, Point, Shape, Stone, write_moves};
use madang_tutor::{Fact, Statement};

use crate::{i18n::pick, pages::omok, ui::words::stone};

phrases! {
    makes(who, point, shape) = "{who}이 {point}에 두면 {shape}입니다.", "{who} makes {shape} at {point}.", "{who}{point}で{shape}ができます。";
    lets(first, who, point, shape) = "{first}에 두면 {who}이 {point}에 두어 {shape} 모양을 만듭니다.",
        "{first} lets {who} make {shape} at {point}.", "{first}に打つと、{who}が{point}で{shape}を作れます。";
    after(line, sentence) = "{line} 다음에, {sentence}", "After {line}, {sentence}", "{line}のあと、{sentence}";
    barred(who, point, foul) = "{who}은 {point}에 둘 수 없습니다. {foul} 금수입니다.",
        "{who} may not play {point}, which makes {foul}.", "{who}は{point}に打てません。{foul}の禁じ手です。";
    wins(count, who, means) = "{who}이 {means} {count}수 안에 이깁니다.",
        ["{who} wins {means}, in {count} move.", "{who} wins {means}, in {count} moves."], "{who}は{means}、{count}手で勝ちます。";
    has_won(who) = "{who}의 승리입니다.", "{who} has won.", "{who}の勝ちです。";
    no_win(who) = "{who}에게는 4나 3을 이어 가는 승리가 없습니다.", "{who} has no win by fours or threats.", "{who}に四追いや追い詰めの勝ちはありません。";
    chance(who, percent) = "엔진이 보는 {who}의 승률은 {percent}%입니다.", "the engine gives {who} {percent}%.", "エンジンの見る{who}の勝率は{percent}%です。";
    now(sentence) = "지금 {sentence}", "Here {sentence}", "この局面で、{sentence}";
}

pub fn shape(shape: Shape) -> &'static str {
    match shape {
        Shape::OpenThree => pick("열린 3", "an open three", "活三"),
        Shape::DoubleThree => pick("3·3", "a double three", "三三"),
        Shape::Four => pick("4", "a four", "四"),
        Shape::FourThree => pick("4·3", "a four-three", "四三"),
        Shape::DoubleFour => pick("4·4", "a double four", "四四"),
        Shape::OpenFour => pick("열린 4", "an open four", "達四"),
        Shape::Five => pick("오목", "five", "五連"),
    }
}

fn means(attack: Attack) -> &'static str {
    match attack {
        Attack::Fours => pick("4를 이어 두어", "by fours", "四追いで"),
        Attack::Threats => pick("위협을 이어 두어", "by threats", "追い詰めで"),
    }
}

/// `game` is the position that the statement is about.
pub fn sentence(game: &Game, statement: &Statement) -> String {
    let line = statement.line.as_slice();
    let mover = |index: usize| game.mover(game.moves().len() + index);
    let last_mover = stone(mover(line.len() + 1));
    match (&statement.fact, line) {
        (&Fact::Makes(made), &[first, reply]) => lets(first, last_mover, reply, shape(made)),
        (&Fact::Makes(made), [earlier @ .., last]) => {
            following(earlier, makes(last_mover, last, shape(made)))
        }
        (&Fact::Foul(foul), [earlier @ .., last]) => {
            following(earlier, barred(last_mover, last, omok::words::foul(foul)))
        }
        (Fact::Wins { winner, by, sequel }, _) => following(
            line,
            match sequel.len().div_ceil(2) {
                0 => has_won(stone(*winner)),
                count => wins(count, stone(*winner), means(*by)),
            },
        ),
        (Fact::NoWin, _) => following(line, no_win(stone(mover(line.len())))),
        (&Fact::Chance(black), _) => {
            let own =
                if game.turn() == Stone::Black { black } else { 100_u8.saturating_sub(black) };
            let estimate = chance(stone(game.turn()), own);
            if line.is_empty() { now(estimate) } else { following(line, estimate) }
        }
        (Fact::Makes(_) | Fact::Foul(_), []) => String::new(),
    }
}

fn following(line: &[Point], sentence: String) -> String {
    if line.is_empty() { sentence } else { after(write_moves(line), sentence) }
}

#[cfg(test)]
mod tests {
    use madang_omok::{Rule, Size, parse_moves};
    use madang_tutor::explain;

    use super::*;

    fn told(rule: Rule, moves: &str, played: &str) -> Vec<String> {
        let game = Game::from_moves(rule, Size::STANDARD, &parse_moves(moves).unwrap()).unwrap();
        explain(&game, played.parse().unwrap(), None).iter().map(|it| sentence(&game, it)).collect()
    }

    #[test]
    fn a_mistake_is_told_with_the_right_colours_and_counts() {
        assert_eq!(
            told(Rule::Freestyle, "h8 g8 i8 a1 j8 o1 k9 a15 k10", "a8")[..2],
            [
                "a8 lets Black make a four-three at k8.",
                "After a8, Black wins by fours, in 3 moves."
            ]
        );
        assert_eq!(
            told(Rule::Renju, "h8 a1 i8 a3 j9 o1 j10 a8", "j8"),
            ["Black may not play j8, which makes a double three."]
        );
    }
}
