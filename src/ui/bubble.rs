//! One message, drawn as in a messenger.

use leptos::{html, prelude::*};
use madang_llm::Origin;
use madang_rooms::{
    Id,
    chat::{Bot, Picture},
};

use super::{Button, Icon, Scroll, markdown, words};
use crate::platform::{clock, viewport};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Speaker {
    /// 0 is the user.
    pub number: u32,
    pub name: String,
    pub avatar: String,
    pub picture: Option<Picture>,
}

impl Speaker {
    pub fn user() -> Self {
        Self { number: 0, name: words::you().into(), avatar: String::new(), picture: None }
    }

    pub fn of(bot: &Bot) -> Self {
        Self {
            number: bot.id.0,
            name: bot.name.clone(),
            avatar: bot.avatar.clone(),
            picture: bot.picture.clone(),
        }
    }

    pub fn face(&self) -> impl IntoView + use<> {
        let avatar = Some(self.avatar.clone()).filter(|avatar| !avatar.trim().is_empty());
        let face = avatar.unwrap_or_else(|| self.name.chars().take(1).collect());
        let face = match &self.picture {
            Some(picture) => view! { <img src=picture.address().to_owned() alt="" /> }.into_any(),
            None => face.into_any(),
        };
        // Steps of the golden angle keep neighbours' colours far apart.
        let hue = format!("--hue: {}", (self.number % 360 * 137 + 250) % 360);
        view! {
            <span class="avatar" style=hue aria-hidden="true">
                {face}
            </span>
        }
    }
}

#[component]
pub fn Bubble(
    #[prop(into)] speaker: Signal<Speaker>,
    #[prop(into)] text: Signal<String>,
    sent: Id,
    #[prop(into, default = None.into())] origin: Signal<Option<Origin>>,
    #[prop(optional)] on_more: Option<Callback<()>>,
    /// Whether a search has led to it.
    #[prop(into, optional)]
    is_found: Signal<bool>,
    /// Tags to go under it.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let more = on_more.map(|on_press| view! {
        <Button label=words::message_actions() icon=Icon::MORE class="quiet round more" on_press />
    });
    let body = NodeRef::<html::Div>::new();
    Effect::new(move || {
        if let Some(body) = body.get() {
            markdown::draw(&body, &text.read(), speaker.read_untracked().number == 0);
        }
    });
    Effect::new(move || {
        if is_found.get()
            && let Some(body) = body.get()
        {
            let scroll = use_context::<Scroll>();
            // Not sooner: new entries move the scroll bar, which may set it following again.
            request_animation_frame(move || {
                scroll.inspect(|scroll| scroll.release());
                viewport::centre(&body);
            });
        }
    });
    view! {
        <article
            class="message"
            class:found=is_found
            data-speaker=move || speaker.read().number
            data-origin=move || origin.get().map(Origin::name)
        >
            {move || speaker.read().face()}
            <b class="name">{move || speaker.read().name.clone()}</b>
            <div class="bubble" data-text="" node_ref=body></div>
            <div class="margin">{more}<time>{clock::stamp(sent)}</time></div>
            <div class="tags">{children.map(|children| children())}</div>
        </article>
    }
}

/// Marks an answer that was not the model's first try.
#[component]
pub fn OriginTag(origin: Origin) -> impl IntoView {
    (origin != Origin::FirstTry).then(|| {
        view! {
            <span class="tag" title=words::origin_meaning(origin)>
                {words::origin(origin)}
            </span>
        }
    })
}

#[component]
pub fn Typing() -> impl IntoView {
    view! {
        <div class="typing" role="img" aria-label=words::typing()>
            <i></i>
            <i></i>
            <i></i>
        </div>
    }
}
