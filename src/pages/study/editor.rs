//! Setting up any stones, with either side to move.

use leptos::prelude::*;
use madang_driver::DraftKey;
use madang_omok::{Board as Stones, Game, Record, Rule, Size, Stone};

use super::Session;
use crate::{
    pages::{
        draft::Draft,
        omok::{self, SizeChoice, picture},
    },
    ui::{
        self, Button, Choice, Icon, alert,
        board::{Board, Pick},
    },
};

mod words {
    phrases! {
        how = "빈 자리를 누르면 돌을 놓고, 같은 색 돌을 누르면 치웁니다.",
            "Press a point to put a stone there. Press a stone of that colour to take it away.",
            "点を押すと石を置き、同じ色の石を押すと取り除きます。";
        place = "놓을 돌", "Stone to place", "置く石";
        to_move = "둘 차례", "Side to move", "手番";
        black_moves = "흑 차례", "Black to move", "黒番";
        white_moves = "백 차례", "White to move", "白番";
        clear = "모두 치우기", "Clear the board", "盤を空にする";
        analyse = "분석하기", "Analyse", "検討する";
        is_over = "이미 끝난 배치입니다. 다섯 줄에서 돌을 하나 치워 주세요.",
            "This game is already over. Take a stone out of the winning row.", "すでに終わった局面です。五連から石を一つ取り除いてください。";
    }
}

#[component]
pub fn Editor(session: &'static Session) -> impl IntoView {
    let shown = session.live.driver().room().study().shown().clone();
    let start = Game::from_board(shown.rule(), shown.board().clone(), shown.turn());
    let draft = Draft::new(session.live.shell, DraftKey::named("study.position"), start);
    let game = draft.value;
    let set = move |rule: Rule, stones: Stones, turn: Stone| {
        game.set(Game::from_board(rule, stones, turn));
    };
    let size = Memo::new(move |_| game.read().size());
    let rule = Memo::new(move |_| game.read().rule());
    let turn = Memo::new(move |_| game.read().turn());
    let stones = move || game.read().board().clone();
    let brush = RwSignal::new(Stone::Black);
    let picture = Memo::new(move |_| {
        let mut picture = picture::of_game(&game.read(), false, |_| None);
        picture.in_hand = Some(brush.get());
        picture
    });
    let on_pick = Callback::new(move |Pick { point, .. }| {
        let mut stones = stones();
        stones.set(point, Some(brush.get()).filter(|&stone| stones.get(point) != Some(stone)));
        set(rule.get(), stones, turn.get());
    });
    let resize = move |size: Size| {
        let mut resized = Stones::new(size);
        stones().stones().for_each(|(point, stone)| resized.set(point, Some(stone)));
        set(rule.get(), resized, turn.get());
    };
    let leave = move || {
        draft.discard();
        session.is_editing.set(false);
    };
    let analyse = move || {
        draft.discard();
        session.visit_record(&Record::from(&game.get()));
    };
    let is_over = Memo::new(move |_| game.read().outcome().is_some());
    let colours = Stone::BOTH.map(|stone| (stone, ui::words::stone(stone).into())).into();
    let turns = vec![
        (Stone::Black, words::black_moves().into()),
        (Stone::White, words::white_moves().into()),
    ];
    let rules = Rule::ALL.map(|rule| (rule, omok::words::rule(rule).into())).into();
    view! {
        <div class="table study">
            <div class="stage">
                {move || {
                    view! {
                        <Board size=size.get() symmetry=session.symmetry.get() picture on_pick />
                    }
                }}
            </div>
            <div class="panel">
                <Choice
                    legend=words::place()
                    options=colours
                    value=brush
                    on_choose=move |it| brush.set(it)
                />
                <p class="muted explanation">{words::how()}</p>
                {draft.reminder(leave.into())}
                <Choice
                    legend=words::to_move()
                    options=turns
                    value=turn
                    on_choose=move |it| set(rule.get(), stones(), it)
                />
                <Choice
                    legend=omok::words::rule_legend()
                    options=rules
                    value=rule
                    on_choose=move |it| set(it, stones(), turn.get())
                />
                <SizeChoice value=size on_choose=resize />
                {move || is_over.get().then(|| alert(words::is_over()))}
                <div class="actions">
                    <Button
                        label=words::clear()
                        icon=Icon::TRASH
                        on_press=move || set(rule.get(), Stones::new(size.get()), turn.get())
                    />
                    <Button label=ui::words::cancel() on_press=leave />
                    <Button
                        label=words::analyse()
                        class="primary"
                        enabled=Signal::derive(move || !is_over.get())
                        on_press=analyse
                    />
                </div>
            </div>
        </div>
    }
}
