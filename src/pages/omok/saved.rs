//! The games that are kept.

use leptos::prelude::*;
use madang_catalog::RoomKind;
use madang_omok::Stone;
use madang_rooms::{
    item::Item,
    omok::{Seat, Table},
};

use super::{Session, words};
use crate::{
    pages::library::{self, Deletions, ItemList, Label, Labelled, Source},
    ui,
};

impl Labelled for Table {
    fn label(&self) -> Label {
        let setup = self.setup();
        let [black, white] = Stone::BOTH.map(|stone| match setup.seat(stone) {
            Seat::Person if setup.lone_person().is_some() => ui::words::you().into(),
            Seat::Person => ui::words::stone(stone).into(),
            Seat::Engine(level) => format!("{} ({})", words::engine(), words::level(level)),
            Seat::Model(strength) => format!("{} ({})", words::model(), words::strength(strength)),
        });
        let ending = words::ending(self.standing()).unwrap_or_else(|| library::unfinished().into());
        let length = library::move_count(self.game().moves().len());
        Label {
            title: library::versus(black, white),
            detail: format!("{ending} · {length} · {}", words::game(setup.rule, setup.size)),
            face: None,
        }
    }
}

#[component]
pub fn SavedGames(
    session: &'static Session,
    #[prop(into)] on_open: Callback<(Item,)>,
) -> impl IntoView {
    let shell = session.live.shell;
    view! {
        <div class="saved stack">
            <Deletions shell room=RoomKind::Omok />
            <ItemList
                shell
                sources=vec![Source::of::<Table>()]
                empty=words::no_saved_games()
                current=session.live.item()
                on_open
            />
        </div>
    }
}
