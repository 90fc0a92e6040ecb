//! Opens each screen when it is first visited, and keeps it for the rest of the visit.

use std::collections::HashMap;

use leptos::{prelude::*, task::spawn_local_scoped};

use crate::{
    pages::{self, Draw, Shell},
    route::Route,
    ui::ChunkFallback,
};

#[derive(Clone)]
enum Stage {
    Loading,
    Failed,
    Ready(Draw),
}

#[derive(Clone, Copy)]
pub struct Screens {
    known: RwSignal<HashMap<Route, Stage>, LocalStorage>,
    /// Sessions belong to the app, and not to the page that was open when they began.
    owner: StoredValue<Owner>,
}

impl Screens {
    pub fn new() -> Self {
        Self { known: RwSignal::new_local(HashMap::new()), owner: StoredValue::new(Owner::new()) }
    }

    pub fn draw(self, route: Route, shell: Shell) -> AnyView {
        if !self.known.read_untracked().contains_key(&route) {
            self.open(route, shell);
        }
        let progress =
            Memo::new(move |_| self.known.read().get(&route).map(std::mem::discriminant));
        let screen = move || {
            progress.with(|_| ());
            let stage = self.known.read_untracked().get(&route).cloned();
            match stage {
                Some(Stage::Ready(draw)) => draw(),
                other => {
                    view! { <ChunkFallback has_failed=matches!(other, Some(Stage::Failed)) /> }
                        .into_any()
                }
            }
        };
        screen.into_any()
    }

    fn open(self, route: Route, shell: Shell) {
        self.known.write_untracked().insert(route, Stage::Loading);
        let opening = async move {
            let stage = match (pages::screen(route).open)(shell).await {
                Ok(starting) => Stage::Ready(starting.await),
                Err(error) => {
                    leptos::logging::error!("{route:?} could not be loaded: {error:?}");
                    Stage::Failed
                }
            };
            self.known.write().insert(route, stage);
        };
        self.owner.get_value().with(|| untrack(|| spawn_local_scoped(opening)));
    }
}
