//! A game that a server decides.

use std::time::Duration;

use leptos::prelude::*;
use madang_driver::DraftKey;
use madang_omok::Player;
use madang_play::{
    Client, Command, Dismissal, GameId, Millis, Offer, Proposal, Refusal, Remark, Scene,
};
use madang_rooms::{Id, MessageError};

use super::{
    Session, address,
    connection::{Connection, now},
    desk::{Controls, Desk, Ending, Invitation, NameField, Outlook, Resign},
    fresh,
    lobby::Lobby,
    words,
};
use crate::{
    pages::draft::Draft,
    platform::clock,
    route,
    ui::{self, Alert, Button, Composer, Icon, Note, Scroll, Transcript, alert},
};

const CLOCK_FRAME: Duration = Duration::from_millis(100);
/// Below this a clock shows tenths, and turns red.
const SHORT_OF_TIME: Millis = 10_000;
/// A socket that is back sooner than this is not worth a word.
const BLINK: Duration = Duration::from_secs(1);

pub fn draw(session: Session, game: GameId, known: Option<Client>) -> AnyView {
    let Some(client) = known.or_else(|| fresh::client(None)) else {
        return alert(words::no_randomness());
    };
    let connection = Connection::open(game, client, session.name);
    let first = Memo::new(move |before: Option<&Option<Outlook>>| {
        before.cloned().flatten().or_else(|| outlook(game, &connection.client.read()))
    });
    let complaint = Memo::new(move |_| {
        let dismissal = connection.client.read().dismissal().map(words::dismissal);
        if connection.is_serverless.get() { Some(words::no_server()) } else { dismissal }
    });
    let view = move || match first.get() {
        Some(first) => view! { <Game session game connection first complaint /> }.into_any(),
        None => match complaint.get() {
            Some(complaint) => {
                view! { <Lobby session complaint=Some(complaint.into()) /> }.into_any()
            }
            None => view! {
                <div class="interlude">
                    <p role="status">{words::connecting()}</p>
                </div>
            }
            .into_any(),
        },
    };
    view.into_any()
}

pub fn outlook(game: GameId, client: &Client) -> Option<Outlook> {
    let scene = client.scene()?;
    Some(Outlook {
        seat: client.seat(),
        is_full: scene.is_full(),
        result: scene.result,
        record: Id::new(scene.began, u32::try_from(game.0 >> 32).ok()?),
        names: scene.names.map(Option::unwrap_or_default),
        contest: scene.contest,
    })
}

#[component]
fn Game(
    session: Session,
    game: GameId,
    connection: Connection,
    first: Outlook,
    complaint: Memo<Option<&'static str>>,
) -> impl IntoView {
    let client = connection.client;
    let outlook =
        Memo::new(move |_| outlook(game, &client.read()).unwrap_or_else(|| first.clone()));
    let controls = Controls {
        check: Callback::new(move |action| client.read_untracked().check(&Command::Act(action))),
        act: Callback::new(move |action| connection.order(Command::Act(action))),
        detail: Callback::new(move |player| view! { <Presence client player /> }.into_any()),
    };
    let is_player = Memo::new(move |_| outlook.read().seat.is_some());
    let is_full = Memo::new(move |_| outlook.read().is_full);
    let is_over = Memo::new(move |_| outlook.read().result.is_some());
    Effect::watch(
        move || session.name.get(),
        move |name, _, _| _ = connection.order(Command::Rename(name.clone())),
        false,
    );
    let link = move || route::absolute(&address(game));
    let propose = move |proposal| _ = connection.order(Command::Propose(proposal));
    let can_propose = move |proposal| {
        Signal::derive(move || client.read().check(&Command::Propose(proposal)).is_ok())
    };
    let front = view! {
        <Trouble connection complaint />
        <Proposals connection outlook />
        <Show when=move || !is_full.get()>
            <Invitation label=words::invite() link=link() />
        </Show>
        <Show when=move || is_over.get()>
            <Ending
                outlook
                can_rematch=can_propose(Proposal::Rematch)
                on_rematch=move || propose(Proposal::Rematch)
            />
        </Show>
    };
    let watchers = move || {
        client
            .read()
            .view()
            .map(|view| view.watchers)
            .filter(|&count| count > 0)
            .map(words::watchers)
    };
    view! {
        <Desk session game outlook controls front=front.into_any()>
            <Show when=move || is_player.get() && is_full.get() && !is_over.get()>
                <div class="tools">
                    <Button
                        label=words::take_back()
                        icon=Icon::UNDO
                        class="tool"
                        enabled=can_propose(Proposal::TakeBack)
                        on_press=move || propose(Proposal::TakeBack)
                    />
                    <Button
                        label=words::offer_draw()
                        icon=Icon::EQUAL
                        class="tool"
                        enabled=can_propose(Proposal::Draw)
                        on_press=move || propose(Proposal::Draw)
                    />
                    <Resign on_resign=move || _ = connection.order(Command::Resign) />
                </div>
            </Show>
            <Show when=move || is_full.get() fallback=move || view! { <NameField session /> }>
                <details>
                    <summary>
                        {move || {
                            if is_player.get() { words::name_and_link() } else { words::watching() }
                        }} " " {watchers}
                    </summary>
                    <div class="stack">
                        <Show when=move || is_player.get()>
                            <NameField session />
                        </Show>
                        <Invitation label=words::invite_watchers() link=link() />
                    </div>
                </details>
                <Chat session game connection outlook />
            </Show>
        </Desk>
    }
}

/// A player's clock, and whether they are there.
#[component]
fn Presence(client: RwSignal<Client>, player: Player) -> impl IntoView {
    let frame = Trigger::new();
    if let Ok(ticker) = set_interval_with_handle(move || frame.notify(), CLOCK_FRAME) {
        on_cleanup(move || ticker.clear());
    }
    let left = Memo::new(move |_| {
        frame.track();
        let client = client.read();
        Some(client.view()?.scene.clocks?.left(player, client.server_time(now())?))
    });
    let time = Memo::new(move |_| left.get().map(dial));
    let is_away = move || {
        let client = client.read();
        client.is_connected()
            && client.view().is_some_and(|it| it.scene.is_full() && !it.is_present[player as usize])
    };
    view! {
        <span class="presence">
            {move || {
                time.read()
                    .is_some()
                    .then(|| {
                        view! {
                            <span role="timer" class:short=move || left.get() < Some(SHORT_OF_TIME)>
                                {time}
                            </span>
                        }
                    })
            }}
            <span role="status">
                {move || is_away().then(|| view! { <span class="tag">{words::away()}</span> })}
            </span>
        </span>
    }
}

fn dial(left: Millis) -> String {
    let tenths = if left < SHORT_OF_TIME { format!(".{}", left / 100 % 10) } else { String::new() };
    format!("{}:{:02}{tenths}", left / 60_000, left / 1000 % 60)
}

#[component]
fn Trouble(connection: Connection, complaint: Memo<Option<&'static str>>) -> impl IntoView {
    let client = connection.client;
    let is_connected = Memo::new(move |_| client.read().is_connected());
    let is_lost = LocalResource::new(move || {
        let is_connected = is_connected.get();
        async move {
            if !is_connected {
                clock::sleep(BLINK).await;
            }
            !is_connected
        }
    });
    let refusal = Memo::new(move |_| client.read().refusal());
    let is_final = move || client.read().dismissal() == Some(Dismissal::NoGame);
    move || match complaint.get() {
        Some(text) => Some(
            view! {
                <Alert>
                    <p>{text}</p>
                    <Show when=move || !is_final()>
                        <Button label=ui::words::retry() on_press=move || connection.reconnect() />
                    </Show>
                </Alert>
            }
            .into_any(),
        ),
        None if !is_connected.get() && is_lost.get() == Some(true) => {
            Some(alert(words::reconnecting()))
        }
        None => refusal.get().map(|it| alert(words::refusal(it))),
    }
}

#[component]
fn Proposals(connection: Connection, outlook: Memo<Outlook>) -> impl IntoView {
    let offer = Memo::new(move |_| connection.client.read().view()?.scene.offer);
    let seat = Memo::new(move |_| outlook.read().seat);
    let button = move |label: &'static str, class, command: Command| {
        view! { <Button label class on_press=move || _ = connection.order(command.clone()) /> }
    };
    move || {
        let (Offer { by, proposal, is_declined, .. }, own) = offer.get().zip(seat.get())?;
        let friend = outlook.read_untracked().name(own.opponent());
        let content = match (by == own, is_declined) {
            (true, true) => view! { <p>{words::declined(friend)}</p> }.into_any(),
            (true, false) => view! {
                <p>{words::asked(proposal)}</p>
                {button(words::withdraw(), "", Command::Decline)}
            }
            .into_any(),
            (false, true) => return None,
            (false, false) => view! {
                <p>{words::asks(proposal, friend)}</p>
                {button(words::decline(), "", Command::Decline)}
                {button(words::accept(), "primary", Command::Accept(proposal))}
            }
            .into_any(),
        };
        Some(view! { <Note>{content}</Note> })
    }
}

#[component]
fn Chat(
    session: Session,
    game: GameId,
    connection: Connection,
    outlook: Memo<Outlook>,
) -> impl IntoView {
    let scroll = Scroll::new();
    let draft =
        Draft::new(session.shell, DraftKey::named(&format!("friend.{game}")), String::new()).value;
    let refusal: RwSignal<Option<Refusal>> = RwSignal::new(None);
    let remarks = move || {
        connection.client.read().view().map(|it| it.scene.remarks.clone()).unwrap_or_default()
    };
    let send = Callback::new(move |()| -> Result<(), MessageError> {
        let text = draft.get_untracked();
        if !text.trim().is_empty() {
            refusal
                .set(connection.order(Command::Say(text)).map(|()| draft.set(String::new())).err());
            scroll.follow();
        }
        Ok(())
    });
    let line = move |Remark { by, text, .. }: Remark| {
        let number = if outlook.read_untracked().seat == Some(by) { 0 } else { by as u8 + 1 };
        view! {
            <p class="remark" data-speaker=number>
                <b>{move || outlook.read().name(by)}</b>
                " "
                <span data-text="">{text}</span>
            </p>
        }
    };
    let complaint = move || {
        refusal.get().map(|it| {
            if it == Refusal::Length {
                ui::words::too_long(Scene::MAX_REMARK_CHARS)
            } else {
                words::refusal(it)
            }
        })
    };
    view! {
        <section class="talk">
            <Transcript scroll busy=false>
                <For each=remarks key=|remark| remark.at children=line />
            </Transcript>
            {move || complaint().map(alert)}
            <Show when=move || outlook.read().seat.is_some()>
                <Composer draft placeholder=words::say() busy=false on_send=send on_stop=|| {} />
            </Show>
        </section>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_shows_tenths_only_near_its_end() {
        assert_eq!([600_000, 61_999, 9_950, 0].map(dial), ["10:00", "1:01", "0:09.9", "0:00.0"]);
    }
}
