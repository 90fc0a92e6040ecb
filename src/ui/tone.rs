//! Choosing a tone, and marking a message that misses it.

use leptos::prelude::*;
use madang_rooms::tone::{Lapse, Register, Tone};

use super::{Choice, TextBox, words};

#[component]
pub fn ToneFields(tone: Tone, on_change: Callback<Tone>) -> impl IntoView {
    let tone = RwSignal::new(tone);
    let edit = move |edit: &dyn Fn(&mut Tone)| {
        edit(&mut tone.write());
        on_change.run(tone.get());
    };
    let registers = [None, Some(Register::Polite), Some(Register::Casual)];
    view! {
        <Choice
            legend=words::tone()
            options=registers.map(|register| (register, words::register(register).into())).to_vec()
            value=Signal::derive(move || tone.read().register)
            on_choose=move |register| edit(&|tone| tone.register = register)
        />
        <Choice
            legend=words::length()
            options=vec![(false, words::any().into()), (true, words::brief().into())]
            value=Signal::derive(move || tone.read().is_brief)
            on_choose=move |is_brief| edit(&|tone| tone.is_brief = is_brief)
        />
        <TextBox
            label=words::wish()
            text=tone.get_untracked().wish
            on_input=Callback::new(move |wish: String| edit(&|tone| tone.wish.clone_from(&wish)))
        />
    }
}

pub fn lapse_tags(lapses: &[Lapse]) -> impl IntoView + use<> {
    lapses
        .iter()
        .map(|lapse| view! { <span class="tag">{words::lapse(lapse)}</span> })
        .collect_view()
}
