//! Where a game is asked for, picked, or taken up again.

use leptos::prelude::*;
use madang_rooms::master::{Known, Match};

use super::{Session, games, request::Request, saved::Saved, words};
use crate::platform::clock;

#[component]
pub fn GamePicker(session: &'static Session) -> impl IntoView {
    let known = |known: Known| {
        let open = move |_| session.show(Some(Match::of_known(clock::fresh_id(), known)));
        view! {
            <button class="button tile" on:click=open>
                <i aria-hidden="true">{games::emblem(known)}</i>
                {games::known(known).name}
            </button>
        }
    };
    view! {
        <div class="game-picker">
            {session.live.notice()} <p class="greeting">{words::greeting()}</p> <Request session />
            <div class="tiles">{Known::ALL.map(known)}</div> <Saved session />
        </div>
    }
}
