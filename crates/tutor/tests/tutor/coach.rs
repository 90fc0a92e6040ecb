use madang_engine::Attack;
use madang_omok::{Foul, Illegal, Rule, Shape, Stone};
use madang_tutor::{Assertion, Claim, Fact, Falsehood, explain};

use crate::{FOUR_THREE, audit, game, point, points};

const SHAPES: [Shape; 7] = [
    Shape::OpenThree,
    Shape::DoubleThree,
    Shape::Four,
    Shape::FourThree,
    Shape::DoubleFour,
    Shape::OpenFour,
    Shape::Five,
];

fn verdict(line: &str, assertion: Assertion) -> Result<Fact, Falsehood> {
    let claim = Claim { line: points(line), assertion };
    claim.verify(&game(Rule::Freestyle, FOUR_THREE)).map(|statement| statement.fact)
}

/// `examples/audit.rs` checks 200.
#[test]
fn every_statement_about_a_mistake_is_true() {
    for audit::Mistake { game, played } in audit::mistakes().take(12) {
        let statements = explain(&game, played, None);
        assert!(statements.iter().any(|it| it.line.first() == Some(&played)));
        for statement in statements {
            assert_eq!(audit::statement(&game, &statement), Ok(()), "{statement:?}");
        }
    }
}

#[test]
fn of_claims_made_at_random_only_true_ones_pass() {
    let mut dice = fastrand::Rng::with_seed(7);
    let others = [Assertion::Foul, Assertion::Wins(Stone::Black), Assertion::Wins(Stone::White)];
    let (mut passed, mut failed) = (0, 0);
    for audit::Mistake { game, .. } in audit::mistakes().take(18) {
        for first in game
            .size()
            .points()
            .filter(|&it| game.shape(it).is_some() || game.passed().shape(it).is_some())
        {
            for assertion in SHAPES.map(Assertion::Makes).into_iter().chain(dice.choice(others)) {
                match (Claim { line: vec![first], assertion }).verify(&game) {
                    Ok(statement) => {
                        assert_eq!(audit::statement(&game, &statement), Ok(()), "{statement:?}");
                        passed += 1;
                    }
                    Err(_) => failed += 1,
                }
            }
        }
    }
    assert!(passed > 30 && failed > 300, "{passed} passed and {failed} failed");
}

#[test]
fn the_audit_fails_a_statement_that_has_been_changed() {
    let position = game(Rule::Freestyle, FOUR_THREE);
    let mut statement = explain(&position, point("a8"), None).remove(0);
    assert_eq!(statement.fact, Fact::Makes(Shape::FourThree));
    let lies = [
        Fact::Makes(Shape::OpenFour),
        Fact::Makes(Shape::DoubleThree),
        Fact::Foul(Foul::DoubleThree),
        Fact::Wins { winner: Stone::White, by: Attack::Fours, sequel: points("l8") },
        Fact::Chance(50),
    ];
    for lie in lies {
        statement.fact = lie;
        assert!(audit::statement(&position, &statement).is_err(), "{statement:?}");
    }
    statement.line.pop();
    statement.fact = Fact::NoWin;
    assert!(audit::statement(&position, &statement).is_err());
}

#[test]
fn a_false_claim_is_told_what_is_so() {
    let other = Falsehood::OtherShape(Some(Shape::FourThree));
    assert_eq!(verdict("a8 k8", Assertion::Makes(Shape::OpenFour)), Err(other));
    assert_eq!(verdict("", Assertion::Makes(Shape::Four)), Err(Falsehood::OtherShape(None)));
    assert_eq!(verdict("a8", Assertion::Foul), Err(Falsehood::NoFoul));
    assert_eq!(verdict("a8", Assertion::NoWin), Err(Falsehood::Unproved));
    assert_eq!(verdict("a8", Assertion::Wins(Stone::White)), Err(Falsehood::Unproved));
    let occupied = Falsehood::Illegal(Illegal::Occupied(point("h8")));
    assert_eq!(verdict("h8 k8", Assertion::Wins(Stone::Black)), Err(occupied));
    assert_eq!(verdict("a8", Assertion::Favours(None)), Err(Falsehood::OtherChance(99)));
}

#[test]
fn a_win_by_a_forbidden_block_names_the_foul() {
    // White's four at j6 can be blocked only at j8, where Black would make two open threes.
    let position = game(Rule::Renju, "h8 j4 i8 j5 k9 j7 l10 a1 j3 a15");
    let statements = explain(&position, point("o1"), None);
    let foul = statements.iter().find(|it| it.fact == Fact::Foul(Foul::DoubleThree)).unwrap();
    assert_eq!(foul.line, points("o1 j6 j8"));
}

#[test]
fn a_four_that_only_puts_a_loss_off_is_not_called_safe() {
    let position = game(Rule::Freestyle, "h8 a1 i8 a2 o15 a3 j8");
    let verdict =
        |line| Claim { line: points(line), assertion: Assertion::NoWin }.verify(&position);
    assert_eq!(verdict("a4"), Err(Falsehood::Unproved));
}
