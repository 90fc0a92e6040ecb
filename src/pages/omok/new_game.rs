//! The choices before a game.

use leptos::prelude::*;
use madang_engine::Level;
use madang_omok::{Rule, Size, Stone};
use madang_rooms::omok::{Seat, Setup};

use super::{Session, words};
use crate::ui::{self, Button, Choice, Dialog};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Opponent {
    Engine,
    Person,
}

#[component]
pub fn NewGame(session: &'static Session, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let last = session.table.read_untracked().setup();
    let colour = RwSignal::new(last.lone_person().unwrap_or(Stone::Black));
    let (opponent, level) = match last.seat(colour.get_untracked().opponent()) {
        Seat::Person => (Opponent::Person, Level::Medium),
        Seat::Engine(level) => (Opponent::Engine, level),
    };
    let (opponent, level) = (RwSignal::new(opponent), RwSignal::new(level));
    let (rule, size) = (RwSignal::new(last.rule), RwSignal::new(last.size));
    let start = move || {
        let other = match opponent.get() {
            Opponent::Engine => Seat::Engine(level.get()),
            Opponent::Person => Seat::Person,
        };
        let seats =
            Stone::BOTH.map(|stone| if stone == colour.get() { Seat::Person } else { other });
        session.start(Setup { rule: rule.get(), size: size.get(), seats });
        on_close.run(());
    };
    let opponents = vec![
        (Opponent::Engine, words::engine().into()),
        (Opponent::Person, words::two_people().into()),
    ];
    let sizes = Size::all().map(|size| (size, size.lines().to_string())).collect();
    let is_under_way = session.table.read_untracked().can_resign();
    view! {
        <Dialog title=words::new_game() on_close>
            <Choice legend=words::opponent() options=opponents value=opponent on_choose=move |new| opponent.set(new) />
            <Show when=move || opponent.get() == Opponent::Engine>
                <Choice legend=words::level_legend() options=named(Level::ALL, words::level) value=level on_choose=move |new| level.set(new) />
                <Choice legend=words::your_colour() options=named(Stone::BOTH, ui::words::stone) value=colour on_choose=move |new| colour.set(new) />
            </Show>
            <Choice legend=words::rule_legend() options=named(Rule::ALL, words::rule) value=rule on_choose=move |new| rule.set(new) />
            <p class="muted explanation">{move || words::rule_meaning(rule.get())}</p>
            <Choice legend=words::size_legend() options=sizes value=size on_choose=move |new| size.set(new) />
            <footer>
                <p class="muted">{is_under_way.then(words::ends_this_game)}</p>
                <Button label=words::start() class="primary" on_press=start />
            </footer>
        </Dialog>
    }
}

fn named<T: Copy>(
    values: impl IntoIterator<Item = T>,
    name: fn(T) -> &'static str,
) -> Vec<(T, String)> {
    values.into_iter().map(|value| (value, name(value).into())).collect()
}
