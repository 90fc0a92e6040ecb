//! Screens whose code is fetched when they are first opened.
#![expect(clippy::unnecessary_wraps, reason = "the macro adds the failure to load")]

use std::{collections::HashMap, rc::Rc};

use futures::{FutureExt, future::LocalBoxFuture};
use leptos::{prelude::*, task::spawn_local_scoped};
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use super::State;
use crate::{
    pages::{
        admin::AdminPage,
        chat::{ChatPage, Lobby},
        counsel::{self, CounselPage},
        gallery::GalleryPage,
        master::{self, MasterPage},
        robot::{self, RobotPage},
        score::{self, ScorePage},
        settings::SettingsPage,
        study::StudyPage,
    },
    route::Route,
    ui::Interlude,
};

/// Draws a screen. It holds the screen's session, which lasts for the visit.
type Draw = Rc<dyn Fn() -> AnyView>;
type Opening = Result<LocalBoxFuture<'static, Draw>, SplitLoaderError>;

#[derive(Clone)]
enum Screen {
    Loading,
    Failed,
    Ready(Draw),
}

#[derive(Clone, Copy)]
pub struct Screens {
    known: RwSignal<HashMap<Route, Screen>, LocalStorage>,
    /// Sessions belong to the app, and not to the page that was open when they began.
    owner: StoredValue<Owner>,
}

impl Screens {
    pub fn new() -> Self {
        Self { known: RwSignal::new_local(HashMap::new()), owner: StoredValue::new(Owner::new()) }
    }

    pub(super) fn draw(self, route: Route, state: State) -> AnyView {
        if !self.known.read_untracked().contains_key(&route) {
            self.fetch(route, state);
        }
        let stage = Memo::new(move |_| self.known.read().get(&route).map(std::mem::discriminant));
        let screen = move || {
            stage.with(|_| ());
            let screen = self.known.read_untracked().get(&route).cloned();
            match screen {
                Some(Screen::Ready(draw)) => draw(),
                other => view! { <Interlude has_failed=matches!(other, Some(Screen::Failed)) /> }
                    .into_any(),
            }
        };
        screen.into_any()
    }

    fn fetch(self, route: Route, state: State) {
        self.known.write_untracked().insert(route, Screen::Loading);
        let fetching = async move {
            let opening = match route {
                Route::Robot => open_robot(state).await,
                Route::Master => open_master(state).await,
                Route::Score => open_score(state).await,
                Route::Settings => open_settings(state).await,
                Route::Admin => open_admin().await,
                Route::Study => open_study(state).await,
                _ => open_talk(route, state).await,
            };
            let screen = match opening {
                Ok(loading) => Screen::Ready(loading.await),
                Err(_) => Screen::Failed,
            };
            self.known.write().insert(route, screen);
        };
        self.owner.get_value().with(|| untrack(|| spawn_local_scoped(fetching)));
    }
}

fn drawn<V: IntoView + 'static>(draw: impl Fn() -> V + 'static) -> Draw {
    Rc::new(move || draw().into_any())
}

#[wasm_split(talk, fallible)]
fn open_talk(route: Route, state: State) -> Opening {
    let State { hash, preferences, store, connections, .. } = state;
    let loading = async move {
        match route {
            Route::Chat => {
                let lobby = Lobby::new(store, connections);
                lobby.load().await;
                drawn(move || view! { <ChatPage lobby /> })
            }
            Route::Counsel => {
                let session = counsel::Session::new(store, connections);
                session.load().await;
                drawn(move || view! { <CounselPage session hash /> })
            }
            _ => drawn(move || view! { <GalleryPage preferences /> }),
        }
    };
    Ok(loading.boxed_local())
}

#[wasm_split(robot, fallible)]
fn open_robot(state: State) -> Opening {
    let session = robot::Session::new(state.connections);
    Ok(async move { drawn(move || view! { <RobotPage session /> }) }.boxed_local())
}

#[wasm_split(master, fallible)]
fn open_master(state: State) -> Opening {
    let session = master::Session::new(state.store, state.connections);
    Ok(session.load().map(move |()| drawn(move || view! { <MasterPage session /> })).boxed_local())
}

#[wasm_split(score, fallible)]
fn open_score(state: State) -> Opening {
    let session = score::Session::new(state.store, state.connections);
    Ok(session.load().map(move |()| drawn(move || view! { <ScorePage session /> })).boxed_local())
}

#[wasm_split(settings, fallible)]
fn open_settings(state: State) -> Opening {
    let State { preferences, connections, .. } = state;
    Ok(async move { drawn(move || view! { <SettingsPage preferences connections /> }) }
        .boxed_local())
}

#[wasm_split(admin, fallible)]
fn open_admin() -> Opening {
    Ok(async { drawn(|| view! { <AdminPage /> }) }.boxed_local())
}

#[wasm_split(study, fallible)]
fn open_study(state: State) -> Opening {
    let State { omok, hash, .. } = state;
    Ok(async move { drawn(move || view! { <StudyPage omok hash /> }) }.boxed_local())
}
