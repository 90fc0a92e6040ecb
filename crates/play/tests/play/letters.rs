use madang_omok::{GameResult, OpeningRule, Player, Size, Stone};
use madang_play::{Correspondence, DamagedLink, GameId, Letter, Mismatch, Refusal, Terms};
use proptest::prelude::*;

use crate::TERMS;

fn link(game: &Correspondence) -> String {
    game.letter("민아 & <b>").unwrap().query()
}

fn read(query: &str) -> Letter {
    Letter::read(query).unwrap().unwrap()
}

/// The host's copy and the guest's, after each step has been sent.
fn exchanged(terms: Terms, steps: &str) -> [Correspondence; 2] {
    let host = Correspondence::new(GameId(7), terms);
    let mut games = [host.clone(), Correspondence::join(read(&link(&host)))];
    for step in steps.split(' ') {
        let actor = usize::from(games[0].check(step.parse().unwrap()).is_err());
        games[actor].act(step.parse().unwrap()).unwrap();
        if let Some(letter) = games[actor].letter("") {
            games[1 - actor].receive(read(&letter.query())).unwrap();
        }
    }
    games
}

#[test]
fn a_game_with_swaps_goes_to_and_fro_to_its_end() {
    let terms = Terms { opening: OpeningRule::Swap2, ..TERMS };
    let [host, guest] = exchanged(terms, "h8 a1 i8 swap a2 j8 a3 k8 a4 l8");
    assert_eq!(host.contest(), guest.contest());
    assert_eq!(
        (host.result(), host.contest().holder(Stone::Black)),
        (Some(GameResult::Win(Stone::Black)), Player::Guest)
    );
    assert!(host.letter("").is_none());
    assert_eq!(host.rematch(GameId(8)).contest().actor(), Player::Guest);
}

#[test]
fn a_link_that_does_not_continue_the_game_is_refused_and_changes_nothing() {
    let [mut host, mut guest] = exchanged(TERMS, "h8 h9 i9");
    assert_eq!(host.act("a1".parse().unwrap()), Err(Refusal::OutOfTurn));
    guest.act("g7".parse().unwrap()).unwrap();
    let known = host.clone();
    for (old, new, mismatch) in [
        ("h9", "h10", Mismatch::Departs(2)),
        ("g7", "g7-a1-g6", Mismatch::Departs(5)),
        ("-i9-g7", "", Mismatch::Old),
        ("renju", "freestyle", Mismatch::Other),
        ("&id", "&says=accept-draw&id", Mismatch::Other),
        ("from=guest", "from=host", Mismatch::Other),
    ] {
        assert_eq!(host.receive(read(&link(&guest).replace(old, new))), Err(mismatch), "{new}");
        assert_eq!(host, known);
    }
    assert_eq!(host.receive(read(&link(&known))), Ok(()));
    assert_eq!(host, known);
    host.receive(read(&link(&guest))).unwrap();
    assert_eq!(host.friend(), "민아 & <b>");
}

#[test]
fn opening_the_last_link_again_keeps_the_answer_to_it() {
    let [host, mut guest] = exchanged(TERMS, "h8");
    let letter = read(&host.letter("").unwrap().query());
    guest.act("h9".parse().unwrap()).unwrap();
    guest.receive(letter).unwrap();
    assert_eq!(guest.contest().actions().len(), 2);
    guest.propose_draw();
    guest.undo();
    assert_eq!((guest.contest().actions().len(), guest.draw_offer()), (2, None));
    guest.undo();
    assert_eq!(guest.contest(), host.contest());
}

#[test]
fn a_draw_is_offered_with_a_move_and_a_resignation_may_cross_one() {
    let [mut host, mut guest] = exchanged(TERMS, "h8 h9");
    host.propose_draw();
    host.act("i9".parse().unwrap()).unwrap();
    guest.receive(read(&link(&host))).unwrap();
    let mut unwilling = guest.clone();
    guest.propose_draw();
    let mut drawn = host.clone();
    drawn.receive(read(&link(&guest))).unwrap();
    assert_eq!([drawn.result(), guest.result()], [Some(GameResult::Draw); 2]);

    unwilling.act("g7".parse().unwrap()).unwrap();
    assert_eq!(unwilling.draw_offer(), None);
    host.resign();
    unwilling.receive(read(&link(&host))).unwrap();
    assert_eq!((unwilling.result(), unwilling.contest()), (host.result(), host.contest()));
}

#[test]
fn a_link_is_read_as_messengers_pass_it_on_and_a_bad_step_is_named() {
    let [host, _] = exchanged(TERMS, "h8 h9 i9");
    let query = host.letter("").unwrap().query();
    for passed in [format!("{query})."), query.replace('&', "&amp;"), query.to_uppercase()] {
        assert_eq!(read(&passed), read(&query));
    }
    assert_eq!(Letter::read(&query.replace("i9", "h8")), Some(Err(DamagedLink::Step(3))));
    assert_eq!(Letter::read("game=0000000000000007"), None);
}

#[test]
fn a_link_holds_a_board_that_is_not_square() {
    let size = Size::new(20, 15).unwrap();
    let [_, guest] = exchanged(Terms { size, ..TERMS }, "t15 a1");
    assert_eq!(guest.contest().game().size(), size);
}

proptest! {
    #[test]
    fn a_link_that_is_cut_off_is_never_read_as_a_game(lost in 1..100_usize) {
        let query = link(&exchanged(TERMS, "h8 h9 i10")[0]);
        prop_assert_eq!(Letter::read(&query[..query.len() - lost]), Some(Err(DamagedLink::Incomplete)));
    }
}
