//! A reply on its whole way from the wire to the transcript, cut at any bytes.
#![cfg(test)]

use std::{future::pending, time::Duration};

use futures::{StreamExt, executor::block_on, stream};
use madang_llm::{
    Broken, Client, Endpoint, Http, HttpRequest, HttpResponse, Key, Progress, Service, ask,
};
use madang_rooms::{
    Id, Language,
    chat::{Chat, Content, Room},
};
use proptest::prelude::*;
use serde_json::{Value, json};

struct Packets(Vec<Vec<u8>>);

impl Http for Packets {
    async fn send(&self, _: HttpRequest) -> Result<HttpResponse, Broken> {
        let body = stream::iter(self.0.clone()).map(|packet| Ok(packet.into())).boxed_local();
        Ok(HttpResponse { status: 200, headers: Vec::new(), body })
    }

    async fn sleep(&self, _: Duration) {
        pending::<()>().await;
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

fn cut<T: Clone>(mut items: &[T], sizes: &[usize]) -> Vec<Vec<T>> {
    let pieces = sizes.iter().cycle().map_while(|&size| {
        items.split_off(..size.min(items.len())).filter(|piece| !piece.is_empty())
    });
    pieces.map(<[T]>::to_vec).collect()
}

fn packets(reply: &str, token_sizes: &[usize], packet_sizes: &[usize], line_end: &str) -> Packets {
    let tokens =
        cut(&reply.chars().collect::<Vec<_>>(), token_sizes).into_iter().map(String::from_iter);
    let events =
        tokens.map(|token| json!({ "choices": [{ "delta": { "content": token } }] }).to_string());
    let wire: Vec<_> = events
        .chain(["[DONE]".into()])
        .map(|data| format!("data: {data}{line_end}{line_end}"))
        .collect();
    Packets(cut(wire.concat().as_bytes(), packet_sizes))
}

fn messages(names: &Value, packets: Packets) -> Value {
    let now = Id::new(0, 0);
    let mut chat = Chat::new(Room::starter(now, Language::English));
    let mut cast = Vec::new();
    for name in names.as_array().unwrap() {
        let mut bot = chat.room().recruit(&cast);
        bot.name = name.as_str().unwrap().into();
        cast.push(bot);
    }
    let mut room = chat.room().clone();
    room.bots.clone_from(&cast);
    chat.edit_room(room).unwrap();
    chat.say("Hello", now).unwrap();

    let endpoint = Endpoint {
        service: Service::Other,
        base_url: String::new(),
        key: Key::default(),
        model: String::new(),
    };
    let (ticket, mut question) = chat.next_round(now).unwrap();
    let outcome =
        block_on(ask(&Client::new(packets, endpoint), &mut question, pending(), |progress| {
            if let Progress::Partial { text, origin } = progress {
                chat.stream(ticket, text, origin).unwrap();
            }
        }));
    chat.settle(ticket, outcome).unwrap();

    let Content::Bots(round) = &chat.entries()[1].content else { panic!("no round") };
    let lines = round.take().into_iter().flat_map(|take| &take.lines);
    let speaker = |id| cast.iter().position(|bot| bot.id == id).unwrap() + 1;
    lines.map(|line| json!({ "speaker": speaker(line.bot), "text": line.text })).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn every_listed_reply_gives_the_same_messages_however_it_is_cut(
        token_sizes in prop::collection::vec(1..9_usize, 1..5),
        packet_sizes in prop::collection::vec(prop_oneof![1..4_usize, 4..200_usize], 1..5),
        line_end in "\r?\n",
    ) {
        for line in include_str!("data/replies.jsonl").lines() {
            let case: Value = serde_json::from_str(line).unwrap();
            let packets = packets(case["reply"].as_str().unwrap(), &token_sizes, &packet_sizes, &line_end);
            prop_assert_eq!(&messages(&case["bots"], packets), &case["expect"], "{}", case["name"]);
        }
    }
}
