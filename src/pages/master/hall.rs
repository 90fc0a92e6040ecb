//! Where a game is asked for, picked, or taken up again.

use leptos::prelude::*;
use madang_rooms::master::{Known, Match};

use super::{Session, games, request::Request, shelves::Shelves, words};
use crate::platform::clock;

#[component]
pub fn Hall(session: &'static Session) -> impl IntoView {
    let known = |known: Known| {
        let open = move |_| session.open(Match::of_known(clock::fresh_id(), known));
        view! {
            <button class="button tile" on:click=open>
                <i aria-hidden="true">{games::emblem(known)}</i>
                {games::known(known).name}
            </button>
        }
    };
    view! {
        <div class="hall">
            <p class="greeting">{words::greeting()}</p>
            <Request session />
            <div class="tiles">{Known::ALL.map(known)}</div>
            <Shelves session />
        </div>
    }
}
