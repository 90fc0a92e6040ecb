//! All that this browser holds: backing it up, restoring it and erasing it.

pub mod words;

use leptos::{prelude::*, task::spawn_local};
use madang_driver::{Archive, ArchiveError, Preferences, Restored, ports::StoreError};
use web_sys::File;

use crate::{
    pages::Shell,
    platform::{
        self, clock,
        files::{self, ReadError},
        quota, runtime,
    },
    ui::{Button, Confirm, FileButton, Icon, Note, alert},
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    #[error(transparent)]
    File(#[from] ReadError),
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// What came in, and whether preferences came with it.
pub type Report = Option<Result<(Restored, bool), RestoreError>>;

/// With preferences the file is a backup, and without them an export.
pub async fn download(shell: Shell, preferences: Option<Preferences>) {
    // The store's own alert tells of a failure to read.
    if let Ok(records) = shell.library.everything().await {
        let name = format!("madang-{}.json", clock::date(clock::fresh_id()));
        files::download(&name, &Archive { records, preferences }.to_json());
    }
}

async fn restore(shell: Shell, file: File) -> Result<(Restored, bool), RestoreError> {
    let archive = Archive::read(&files::read(&file, Archive::MAX_BYTES).await?)?;
    let preferences = archive.preferences.clone();
    let restored = shell.library.import(archive).await?;
    if let Some(preferences) = &preferences {
        shell.preferences.restore(preferences);
    }
    Ok((restored, preferences.is_some()))
}

async fn erase(shell: Shell) -> Result<(), StoreError> {
    for model in runtime::library::list().await {
        runtime::library::remove(&model.name).await;
    }
    shell.library.erase_everything().await
}

/// `report` outlives the page, which a backup in another language draws anew.
#[component]
pub fn YourData(shell: Shell, report: RwSignal<Report>) -> impl IntoView {
    let space = RwSignal::new(None);
    let is_persistent = RwSignal::new(None);
    Effect::new(move || {
        shell.library_changed.track();
        spawn_local(async move {
            space.try_set(quota::space_used().await);
            is_persistent.try_set(Some(quota::is_persistent().await));
        });
    });
    let back_up = move || spawn_local(download(shell, Some(shell.preferences.for_backup())));
    let on_pick = Callback::new(move |file: File| {
        spawn_local(async move {
            report
                .set(Some(restore(shell, file).await.inspect_err(|error| platform::report(error))));
        });
    });
    let outcome = move || {
        Some(match report.get()? {
            Ok((restored, has_preferences)) => view! {
                <Note>
                    <p>
                        {words::restored(&restored)} {has_preferences.then(words::with_preferences)}
                    </p>
                </Note>
            }
            .into_any(),
            Err(error) => alert(words::restore_error(&error)),
        })
    };
    let is_erasing = RwSignal::new(false);
    let erase = move || {
        is_erasing.set(false);
        spawn_local(
            async move { report.set(erase(shell).await.err().map(|error| Err(error.into()))) },
        );
    };
    let keeping =
        |is_persistent: bool| if is_persistent { words::persistent() } else { words::may_evict() };
    view! {
        <section class="data">
            <h2>{words::your_data()}</h2>
            <p>{words::where_it_is()}</p>
            <p class="muted explanation">{move || is_persistent.get().map(keeping)}</p>
            <p class="muted explanation">
                {move || space.get().map(|bytes| words::space_used(format!("{:.1}", bytes / 1e6)))}
            </p>
            {outcome}
            <div class="actions">
                <Button
                    label=words::erase()
                    icon=Icon::TRASH
                    class="quiet"
                    on_press=move || is_erasing.set(true)
                />
                <FileButton label=words::restore() accept=".json" on_pick />
                <Button label=words::back_up() icon=Icon::DOWN class="primary" on_press=back_up />
            </div>
        </section>
        <Show when=move || is_erasing.get()>
            <Confirm
                title=words::erase_question()
                consequence=words::erase_meaning()
                on_cancel=move || is_erasing.set(false)
            >
                <Button label=words::erase_for_good() class="primary" on_press=erase />
            </Confirm>
        </Show>
    }
}
