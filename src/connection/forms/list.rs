//! The user's connections, each to be edited or forgotten.

use leptos::prelude::*;

use super::account::Fields;
use crate::{
    connection::{
        Connections,
        accounts::{Account, Accounts},
        address, words,
    },
    ui::{self, Button, Dialog, Note},
};

/// What Undo needs. It is offered only until the connections change again.
#[derive(Clone)]
struct Forgotten {
    title: String,
    before: Accounts,
    after: Accounts,
}

#[component]
pub fn ConnectionList(connections: &'static Connections) -> impl IntoView {
    let accounts = connections.accounts;
    let all = Memo::new(move |_| accounts.read().all().to_vec());
    let edited = RwSignal::new(None::<Account>);
    let forgotten = RwSignal::new(None::<Forgotten>);
    let forget = move |account: &Account| {
        let before = accounts.get_untracked();
        accounts.write().forget(account);
        forgotten.set(Some(Forgotten {
            title: account.title().into(),
            before,
            after: accounts.get_untracked(),
        }));
    };
    let row = move |account: Account| {
        let title = account.title().to_owned();
        let host = Some(address::host(&account.address)).filter(|&host| host != title);
        let facts: Vec<&str> =
            host.into_iter().chain(account.models.first().map(String::as_str)).collect();
        let facts = facts.join(" · ");
        let account = StoredValue::new(account);
        // The next row takes this one's place under the pointer.
        let forget_once = move |click: leptos::ev::MouseEvent| {
            if click.detail() <= 1 {
                forget(&account.get_value());
            }
        };
        view! {
            <li>
                <div>
                    <b>{title}</b>
                    <small>{facts}</small>
                </div>
                <Button
                    label=words::edit()
                    on_press=move || edited.set(Some(account.get_value()))
                />
                <button type="button" class="button" on:click=forget_once>
                    {words::forget()}
                </button>
            </li>
        }
    };
    let undoable = move || forgotten.get().filter(|it| it.after == *accounts.read());
    let undo_offer = move || {
        let Forgotten { title, before, .. } = undoable()?;
        Some(view! {
            <Note>
                <p>{words::forgotten(title)}</p>
                <Button label=ui::words::undo() on_press=move || accounts.set(before.clone()) />
            </Note>
        })
    };
    // Another tab may forget it meanwhile.
    Effect::new(move || {
        let all = all.read();
        if edited.read_untracked().as_ref().is_some_and(|it| !all.iter().any(|known| known.is(it)))
        {
            edited.set(None);
        }
    });
    let editor = move || {
        let account = edited.get()?;
        let close = Callback::new(move |()| edited.set(None));
        Some(view! {
            <Dialog title=words::edit_connection() on_close=close>
                <Fields connections service=account.service editing=(account, close) />
            </Dialog>
        })
    };
    view! {
        <Show when=move || !all.read().is_empty() || undoable().is_some()>
            <section>
                <h2>{words::connections()}</h2>
                <ul class="models">{move || all.get().into_iter().map(row).collect_view()}</ul>
                {undo_offer}
            </section>
        </Show>
        {editor}
    }
}
