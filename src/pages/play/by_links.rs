//! A game with no server, in which each turn gives a link to send back.

use leptos::{ev, prelude::*};
use madang_omok::Player;
use madang_play::{Correspondence, GameId, Letter, Mismatch};
use madang_rooms::Id;

use super::{
    Engagement, Kept, Session, address,
    desk::{Controls, Desk, Ending, Invitation, NameField, Outlook, Resign},
    fresh, visit, words,
};
use crate::{
    platform::clock,
    route::{self, Route},
    ui::{self, Alert, Button, Icon, Note, alert},
};

/// What there is to say of the link that has been opened.
#[derive(Clone)]
pub enum Doubt {
    /// This browser knows nothing to check its earlier moves against.
    Unchecked,
    Refused(Mismatch, Box<Letter>),
}

fn stored(game: GameId) -> Option<Correspondence> {
    let Engagement::ByLinks(known) = Kept::load(game)?.engagement else { return None };
    Some(*known)
}

fn store(known: &Correspondence) {
    Kept::save(known.id(), Engagement::ByLinks(known.clone().into()));
}

pub fn open_letter(session: Session, letter: Letter) -> AnyView {
    route::describe(&address(letter.id));
    let (known, doubt) = if let Some(mut known) = stored(letter.id) {
        let mismatch = known.receive(letter.clone()).err();
        (known, mismatch.map(|mismatch| Doubt::Refused(mismatch, letter.into())))
    } else {
        let known = Correspondence::join(letter);
        let has_acted = known.contest().has_acted(known.own());
        (known, has_acted.then_some(Doubt::Unchecked))
    };
    store(&known);
    draw(session, known, doubt)
}

pub fn outlook(known: &Correspondence, own_name: &str, record: Id) -> Outlook {
    let name =
        |player: Player| if player == known.own() { own_name } else { known.friend() }.into();
    Outlook {
        contest: known.contest().clone(),
        seat: Some(known.own()),
        names: Player::BOTH.map(name),
        is_full: true,
        result: known.result(),
        record,
    }
}

pub fn draw(session: Session, known: Correspondence, doubt: Option<Doubt>) -> AnyView {
    let game = known.id();
    let own = known.own();
    let known = RwSignal::new(known);
    let doubt = RwSignal::new(doubt);
    // Each link opens in a tab of its own, so the earlier tabs have to follow.
    let listener = window_event_listener(ev::storage, move |_| {
        if let Some(latest) = stored(game) {
            known.set(latest);
        }
    });
    on_cleanup(move || listener.remove());
    let change = move |change: &mut dyn FnMut(&mut Correspondence)| {
        let mut latest = stored(game).unwrap_or_else(|| known.get_untracked());
        change(&mut latest);
        store(&latest);
        known.set(latest);
        doubt.set(None);
    };
    let act = move |action| {
        let mut answer = Ok(());
        change(&mut |known| answer = known.act(action));
        answer
    };
    let controls = Controls {
        check: Callback::new(move |action| known.read_untracked().check(action)),
        act: Callback::new(act),
        detail: Callback::new(|_| ().into_any()),
    };
    let record = Kept::load(game).map_or_else(clock::fresh_id, |kept| kept.met);
    let outlook = Memo::new(move |_| outlook(&known.read(), &session.name.read(), record));
    let link = Memo::new(move |_| {
        let letter = known.read().letter(&session.name.read())?;
        Some(route::absolute(&format!("{}?{}", Route::Play.href(), letter.query())))
    });
    let is_over = Memo::new(move |_| known.read().result().is_some());
    let draw_offer = Memo::new(move |_| known.read().draw_offer());
    let rematch = move || {
        if let Some(id) = fresh::game() {
            let next = known.read_untracked().rematch(id);
            store(&next);
            visit(next.id());
        }
    };
    let offer = move || {
        let is_own = draw_offer.get()? == own;
        let friend = outlook.read_untracked().name(own.opponent());
        let text = if is_own { words::draw_in_link().into() } else { words::draw_by_link(friend) };
        let accept = (!is_own).then(|| {
            view! {
                <Button
                    label=words::accept()
                    on_press=move || change(&mut Correspondence::propose_draw)
                />
            }
        });
        Some(view! {
            <Note>
                <p>{text}</p>
                {accept}
            </Note>
        })
    };
    let take = Callback::new(move |letter: Letter| {
        change(&mut |known| *known = Correspondence::join(letter.clone()));
    });
    let front = view! {
        {move || doubt.get().map(|doubt| warning(doubt, own, take))}
        {offer}
        {move || link.get().map(|link| view! { <Invitation label=words::send_back() link /> })}
        <Show when=move || is_over.get()>
            <Ending outlook can_rematch=true on_rematch=rematch />
        </Show>
    };
    view! {
        <Desk session game outlook controls front=front.into_any()>
            <Show when=move || !is_over.get()>
                <div class="tools">
                    <Button
                        label=ui::words::undo()
                        icon=Icon::UNDO
                        class="tool"
                        enabled=Signal::derive(move || known.read().can_undo())
                        on_press=move || change(&mut Correspondence::undo)
                    />
                    <Button
                        label=words::offer_draw()
                        icon=Icon::EQUAL
                        class="tool"
                        enabled=Signal::derive(move || draw_offer.get().is_none())
                        on_press=move || change(&mut Correspondence::propose_draw)
                    />
                    <Resign on_resign=move || change(&mut Correspondence::resign) />
                </div>
            </Show>
            <NameField session />
            <p class="muted explanation">{words::links_meaning()}</p>
        </Desk>
    }
    .into_any()
}

/// Someone who has played a turn in another browser has to be able to go on in this one.
fn warning(doubt: Doubt, own: Player, take: Callback<Letter>) -> AnyView {
    match doubt {
        Doubt::Unchecked => alert(words::unknown_here()),
        Doubt::Refused(mismatch @ Mismatch::Departs(_), letter) if letter.from != own => view! {
            <Alert>
                <p>{words::mismatch(mismatch)} " " {words::played_elsewhere()}</p>
                <Button label=words::take_anyway() on_press=move || take.run((*letter).clone()) />
            </Alert>
        }
        .into_any(),
        Doubt::Refused(mismatch, _) => alert(words::mismatch(mismatch)),
    }
}
