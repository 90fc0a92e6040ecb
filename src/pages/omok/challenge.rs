//! An address can name the opponent. It changes no game that is under way without asking.

use leptos::prelude::*;
use madang_rooms::omok::Seat;

use super::{Session, link, words};
use crate::{
    route,
    ui::{self, Button, Confirm},
};

#[component]
pub fn Challenge(session: &'static Session) -> impl IntoView {
    let waiting: RwSignal<Option<Seat>> = RwSignal::new(None);
    let describe = move || route::describe(&link::of(session.table.read_untracked().setup()));
    let follow_link = move |hash: &str| {
        let setup = session.table.read_untracked().setup();
        let rival = setup.lone_person().map(|own| setup.seat(own.opponent()));
        let opponent = link::opponent(hash).filter(|&opponent| Some(opponent) != rival);
        if session.live.driver().room().is_under_way() {
            waiting.set(opponent);
        } else if let Some(opponent) = opponent {
            session.change(|table, fresh| table.face(opponent, fresh));
        }
    };
    follow_link(&location().hash().unwrap_or_default());
    Effect::watch(
        move || session.live.shell.hash.get(),
        move |hash, _, _| follow_link(hash),
        false,
    );
    let setup = Memo::new(move |_| session.table.read().setup());
    Effect::watch(move || setup.get(), move |_, _, _| describe(), false);

    let decline = move || {
        waiting.set(None);
        describe();
    };
    let accept = move |starts_anew: bool| {
        let Some(opponent) = waiting.write().take() else { return };
        session.change(|table, fresh| {
            if starts_anew {
                table.start(table.setup(), fresh);
            }
            table.face(opponent, fresh);
        });
    };
    view! {
        <Show when=move || waiting.read().is_some()>
            <Confirm title=ui::words::under_way() consequence=words::challenged() on_cancel=decline>
                <Show when=move || !setup.get().is_watched()>
                    <Button label=words::take_over() on_press=move || accept(false) />
                </Show>
                <Button label=ui::words::leave_it() class="primary" on_press=move || accept(true) />
            </Confirm>
        </Show>
    }
}
