//! The frame around the pages, and the state that outlives them.

mod lazy;
mod storage_alerts;

use leptos::{ev, prelude::*, task::spawn_local};

use crate::{
    connection::{Connections, SiteNotices},
    i18n,
    pages::{
        home::HomePage,
        omok::{self, OmokPage},
        settings::Preferences,
        words::{icon, title},
    },
    platform::{store::Store, viewport},
    route::Route,
    ui::board::Paints,
};
use lazy::Screens;
use storage_alerts::StorageAlerts;

const MENU: [Route; 7] = [
    Route::Omok,
    Route::Chat,
    Route::Counsel,
    Route::Robot,
    Route::Master,
    Route::Score,
    Route::Settings,
];

/// A game and a reply go on while another page is open.
#[derive(Clone, Copy)]
struct State {
    hash: RwSignal<String>,
    route: Memo<Route>,
    preferences: Preferences,
    store: &'static Store,
    connections: &'static Connections,
    omok: &'static omok::Session,
    screens: Screens,
}

#[component]
pub fn App() -> impl IntoView {
    let read_hash = || location().hash().unwrap_or_default();
    let hash = RwSignal::new(read_hash());
    window_event_listener(ev::hashchange, move |_| hash.set(read_hash()));
    let route = Memo::new(move |_| Route::of_hash(&hash.read()));

    let (preferences, store, connections) =
        (Preferences::new(), for_the_visit(Store::new()), for_the_visit(Connections::new()));
    let (omok, screens) = (omok::Session::new(store, connections), Screens::new());
    viewport::avoid_keyboard();
    let state = State { hash, route, preferences, store, connections, omok, screens };
    let is_loaded = RwSignal::new(false);
    spawn_local(async move {
        store.open().await;
        omok.load().await;
        is_loaded.set(true);
    });

    let language = Memo::new(move |_| preferences.language());
    Effect::new(move || set_on_root("lang", language.get().tag()));
    Effect::new(move || set_on_root("data-theme", preferences.theme.get().name()));
    let frame = move || {
        i18n::set_language(language.get());
        is_loaded.get().then(|| view! { <Frame state /> })
    };
    view! {
        <Paints />
        {frame}
    }
}

/// What is made once and lives as long as the page is shared as a plain reference.
fn for_the_visit<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn set_on_root(attribute: &str, value: &str) {
    _ = document().document_element().map(|root| root.set_attribute(attribute, value));
}

#[component]
fn Frame(state: State) -> impl IntoView {
    let State { hash, route, preferences, store, connections, omok, screens } = state;
    Effect::new(move || match route.get() {
        Route::Home => document().set_title(title(Route::Home)),
        page => document().set_title(&format!("{} · {}", title(page), title(Route::Home))),
    });
    Effect::watch(move || route.get(), move |_, _, _| connections.refresh_terms(), false);
    let link = move |to: Route| {
        let current = move || (route.get().section() == to).then_some("page");
        view! {
            <a href=to.href() aria-current=current>
                {icon(to).draw()}
                <span>{title(to)}</span>
            </a>
        }
    };
    let page = move || match route.get() {
        Route::Home => view! { <HomePage preferences /> }.into_any(),
        Route::Omok => view! { <OmokPage session=omok hash /> }.into_any(),
        route => screens.draw(route, state),
    };
    view! {
        <header class="bar">
            <a class="brand" href=Route::Home.href()>
                <img src="icon.svg" alt="" />
                <span>{title(Route::Home)}</span>
            </a>
            <nav>{MENU.map(link)}</nav>
        </header>
        <StorageAlerts store />
        <SiteNotices
            connections
            room=Signal::derive(move || {
                Some(route.get()).filter(|route| route.is_room()).map(Route::name)
            })
        />
        <main>
            <h1 class="unseen">{move || title(route.get())}</h1>
            {page}
        </main>
    }
}
