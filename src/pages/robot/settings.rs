//! The world, the rules and the budget. Changes take effect at once.

use leptos::prelude::*;
use madang_robot::Layout;
use madang_rooms::robot::{Rules, Setup};

use super::{Session, words};
use crate::{
    platform::clock,
    ui::{self, Button, Choice, Dialog, Icon, Switch, TextBox},
};

#[component]
pub fn Settings(session: &'static Session, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let setup = session.setup;
    let layout = Memo::new(move |_| setup.read().layout);
    let layouts = Layout::ALL.map(|layout| (layout, words::layout(layout).into()));
    let seed = move |event| setup.write().seed = event_target_value(&event).parse().unwrap_or(0);
    let budgets = [30, 60, 120, 180].map(|count| (count, count.to_string()));
    let waits = [4, 10, 60].map(|seconds| (seconds, ui::words::seconds(seconds)));
    view! {
        <Dialog title=words::settings() on_close>
            <Choice
                legend=words::world()
                options=layouts.into()
                value=layout
                on_choose=move |it| setup.write().layout = it
            />
            <Show when=move || layout.get() == Layout::Random>
                <div class="seed">
                    <label class="field">
                        <span>{words::seed()}</span>
                        <input
                            type="number"
                            min="0"
                            prop:value=move || setup.read().seed.to_string()
                            on:change=seed
                        />
                    </label>
                    <Button
                        label=words::shuffle()
                        icon=Icon::RETRY
                        on_press=move || setup.write().seed = clock::fresh_id().millis() % 100_000
                    />
                </div>
            </Show>
            <TextBox
                label=words::errand()
                text=setup.read_untracked().rules.errand.clone()
                on_input=Callback::new(move |text| setup.write().rules.errand = text)
            />
            <Choice
                legend=words::budget()
                options=budgets.into()
                value=Signal::derive(move || setup.read().budget)
                on_choose=move |it| setup.write().budget = it
            />
            <Choice
                legend=words::patience()
                options=waits.into()
                value=Signal::derive(move || setup.read().patience)
                on_choose=move |it| setup.write().patience = it
            />
            {threshold(setup, words::near(), [0.15, 1.5, 0.05], |rules| &mut rules.near)}
            {threshold(setup, words::max_x(), [5.0, 50.0, 5.0], |rules| &mut rules.max_x)}
            {threshold(setup, words::max_z(), [1.0, 10.0, 1.0], |rules| &mut rules.max_z)}
            <ol class="rules">
                {(1..=Rules::COUNT).map(|number| rule(setup, number)).collect_view()}
            </ol>
        </Dialog>
    }
}

fn threshold(
    setup: RwSignal<Setup>,
    label: &'static str,
    [min, max, step]: [f32; 3],
    field: fn(&mut Rules) -> &mut f32,
) -> impl IntoView {
    let value = move || field(&mut setup.get().rules).to_string();
    let slide = move |event| {
        *field(&mut setup.write().rules) = event_target_value(&event).parse().unwrap_or(min);
    };
    view! {
        <label class="field">
            <span>{label} ": " {value}</span>
            <input type="range" min=min max=max step=step prop:value=value on:input=slide />
        </label>
    }
}

fn rule(setup: RwSignal<Setup>, number: u8) -> impl IntoView {
    let label = words::rule(number);
    let on_change = Callback::new(move |is_on: bool| {
        let off = &mut setup.write().rules.off;
        off.retain(|&other| other != number);
        off.extend((!is_on).then_some(number));
    });
    let is_on = Signal::derive(move || setup.read().rules.is_on(number));
    let content = if Rules::is_optional(number) {
        view! { <Switch label is_on on_change /> }.into_any()
    } else {
        label.into_any()
    };
    view! { <li>{content}</li> }
}
