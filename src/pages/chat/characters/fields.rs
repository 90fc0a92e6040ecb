//! The texts of a card, as a form.

use std::collections::BTreeMap;

use leptos::prelude::*;
use madang_rooms::chat::{CardData, CardField, Role};
use serde::{Deserialize, Serialize};

use super::words;
use crate::ui::{Button, Icon, TextBox};

/// What is typed into the form. The picture and the lore are saved as they change.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Texts {
    fields: BTreeMap<CardField, String>,
    greetings: Vec<String>,
    tags: String,
}

impl Texts {
    pub fn of(card: &CardData) -> Self {
        Self {
            fields: CardField::ALL.into_iter().map(|field| (field, card.text(field))).collect(),
            greetings: card.alternate_greetings(),
            tags: card.tags().join(", "),
        }
    }

    pub fn apply(self, card: &mut CardData) {
        for (field, text) in &self.fields {
            card.set_text(*field, text);
        }
        card.set_alternate_greetings(self.greetings);
        card.set_tags(&self.tags);
    }
}

#[component]
pub fn CardForm(texts: RwSignal<Texts>, role: Role) -> impl IntoView {
    let field = move |field: CardField, rows: Option<u8>| {
        let text = texts.read_untracked().fields.get(&field).cloned().unwrap_or_default();
        let on_input = Callback::new(move |new| _ = texts.write().fields.insert(field, new));
        view! { <TextBox label=words::field_label(field) text nostrip:rows=rows on_input /> }
    };
    let greeting_count = Memo::new(move |_| texts.read().greetings.len());
    let greeting = move |at: usize| {
        let text = texts.read_untracked().greetings[at].clone();
        let on_input = Callback::new(move |new| texts.write().greetings[at] = new);
        view! { <TextBox label=words::another_greeting() text rows=4 on_input /> }
    };
    let of_bot = move || {
        view! {
            {field(CardField::Personality, Some(3))}
            {field(CardField::Scenario, Some(3))}
            {field(CardField::Greeting, Some(6))}
            <For each=move || 0..greeting_count.get() key=|&at| at children=greeting />
            <Button
                label=words::add_greeting()
                icon=Icon::PLUS
                class="quiet"
                on_press=move || texts.write().greetings.push(String::new())
            />
            <details>
                <summary>{words::for_the_model()}</summary>
                <div class="stack">
                    {field(CardField::Examples, Some(6))} {field(CardField::SystemPrompt, Some(4))}
                    {field(CardField::PostHistory, Some(4))}
                    {field(CardField::DepthPrompt, Some(3))} {field(CardField::Nickname, None)}
                </div>
            </details>
            <details>
                <summary>{words::for_people()}</summary>
                <div class="stack">
                    {field(CardField::CreatorNotes, Some(4))} {field(CardField::Creator, None)}
                    {field(CardField::Version, None)}
                    <TextBox
                        label=words::tags()
                        text=texts.read_untracked().tags.clone()
                        on_input=Callback::new(move |new| texts.write().tags = new)
                    />
                </div>
            </details>
        }
    };
    view! {
        {field(CardField::Name, None)}
        {field(CardField::Description, Some(10))}
        {(role == Role::Bot).then(of_bot)}
    }
}
