//! Character cards.
#![cfg(test)]

use base64::{Engine, engine::general_purpose::STANDARD};
use madang_rooms::{
    Id, Language,
    chat::{CardError, CharacterCard},
};
use miniz_oxide::deflate::compress_to_vec_zlib;
use proptest::prelude::*;
use serde_json::{Value, json};

fn v1() -> Value {
    json!({ "name": "하늘", "description": "{{Char}} likes <USER>.", "scenario": "A roof.", "first_mes": "Hi, {{user}}!" })
}

fn read(file: &[u8]) -> Result<CharacterCard, CardError> {
    CharacterCard::read(file, "Kim", Language::English)
}

fn png(chunks: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let image = [("IHDR", vec![0; 13]), ("IDAT", vec![1; 9])];
    let all = image.iter().chain(chunks).cloned().chain([("IEND", Vec::new())]);
    let framed = all.flat_map(|(kind, data)| {
        [&u32::try_from(data.len()).unwrap().to_be_bytes(), kind.as_bytes(), &data, &[0; 4]]
            .concat()
    });
    b"\x89PNG\r\n\x1a\n".iter().copied().chain(framed).collect()
}

fn text(head: &str, card: &Value) -> Vec<u8> {
    format!("{head}{}", STANDARD.encode(card.to_string())).into()
}

#[test]
fn a_card_becomes_a_room_with_its_names_filled_in() {
    let chat = read(v1().to_string().as_bytes())
        .unwrap()
        .into_chat(Id::new(0, 0), Language::English)
        .unwrap();
    let (room, greeting) = (chat.room(), &chat.entries()[0].lines()[0]);
    assert_eq!(
        [&room.title, &room.scene, &room.bots[0].personality, &greeting.text],
        ["하늘", "A roof.", "하늘 likes Kim.", "Hi, Kim!"]
    );
}

#[test]
fn every_version_and_container_gives_the_same_card() {
    let v3 = json!({ "spec": "chara_card_v3", "name": "stale", "data": v1() });
    let older = json!({ "name": "older", "personality": "" });
    let compressed =
        |head: &str| [head.as_bytes(), &compress_to_vec_zlib(&text("", &v1()), 6)].concat();
    for file in [
        format!("\u{feff}\r\n{:#}\r\n", v1()).into_bytes(),
        json!({ "spec": "chara_card_v2", "data": v1() }).to_string().into(),
        png(&[("tEXt", text("Chara\0", &v1()))]),
        png(&[("tEXt", text("chara\0", &older)), ("tEXt", text("ccv3\0", &v3))]),
        png(&[("iTXt", text("chara\0\0\0\0\0", &v1()))]),
        png(&[("iTXt", compressed("chara\0\x01\0en\0\0"))]),
        png(&[("zTXt", compressed("chara\0\0"))]),
    ] {
        assert_eq!(read(&file), read(v1().to_string().as_bytes()));
    }
}

#[test]
fn a_bad_file_is_named_for_what_it_is() {
    for (file, error) in [
        (png(&[]), CardError::PlainImage),
        (png(&[("tEXt", b"chara\0!!".into())]), CardError::Damaged),
        (b"\xff\xd8\xff a photo".into(), CardError::NotACard),
        (br#"{"name": "left-pad", "description": "A package."}"#.into(), CardError::NotACard),
        (b"{\n\"name\": \"Mina\",\n}".into(), CardError::Malformed(3)),
        (b"```json\n{}\n```".into(), CardError::Malformed(1)),
        (vec![b'['; 100_000], CardError::NotACard),
        (vec![b' '; CharacterCard::MAX_BYTES + 1], CardError::TooLarge),
    ] {
        assert_eq!(read(&file), Err(error));
    }
}

proptest! {
    #[test]
    fn a_file_cut_anywhere_is_cut_off(is_png: bool, at: prop::sample::Index) {
        let file = if is_png { png(&[("tEXt", text("chara\0", &v1()))]) } else { v1().to_string().into() };
        prop_assert_eq!(read(&file[..8 + at.index(file.len() - 8)]), Err(CardError::CutOff));
    }

    #[test]
    fn stray_bytes_in_a_chunk_are_no_card(kind in "(tEXt|zTXt|iTXt)", junk: Vec<u8>) {
        prop_assert!(read(&png(&[(&kind, [b"chara\0", &junk[..]].concat())])).is_err());
    }
}

#[test]
fn a_card_in_another_encoding_is_refused_and_not_garbled() {
    let in_cp949 = b"{\"name\": \"\xb9\xce\xbe\xc6\", \"description\": \"x\"}";
    assert_eq!(
        CharacterCard::read(in_cp949, "", Language::Korean).err(),
        Some(CardError::NotACard)
    );
}
