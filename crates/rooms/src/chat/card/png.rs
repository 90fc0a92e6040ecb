//! Character cards in the text chunks of a PNG. The image itself is never decoded.

use base64::{
    Engine,
    engine::general_purpose::{STANDARD, STANDARD_NO_PAD},
};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use super::{CardError, MAX_BYTES};

pub const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// V3 cards carry both, and the first is the fuller.
const KEYWORDS: [&[u8]; 2] = [b"ccv3", b"chara"];

pub fn card_json(file: &[u8]) -> Result<Vec<u8>, CardError> {
    let mut rest = file.strip_prefix(SIGNATURE).ok_or(CardError::NotACard)?;
    let mut texts = Vec::new();
    loop {
        let (kind, data) = next_chunk(&mut rest).ok_or(CardError::CutOff)?;
        match kind {
            b"IEND" => break,
            b"tEXt" | b"zTXt" | b"iTXt" => {
                texts.extend(field(data).map(|(keyword, body)| (keyword, kind, body)));
            }
            _ => {}
        }
    }
    let chunk = KEYWORDS
        .iter()
        .find_map(|wanted| texts.iter().find(|(keyword, ..)| keyword.eq_ignore_ascii_case(wanted)));
    let &(_, kind, body) = chunk.ok_or(CardError::PlainImage)?;
    let mut encoded = text(kind, body).ok_or(CardError::Damaged)?;
    encoded.retain(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
    STANDARD_NO_PAD.decode(encoded).map_err(|_| CardError::Damaged)
}

/// The image with these cards in place of any that it held, in the order of [`KEYWORDS`].
pub fn with_cards(image: &[u8], cards: [&str; 2]) -> Result<Vec<u8>, CardError> {
    let mut rest = image.strip_prefix(SIGNATURE).ok_or(CardError::NotACard)?;
    let mut file = SIGNATURE.to_vec();
    loop {
        match next_chunk(&mut rest).ok_or(CardError::CutOff)? {
            (b"IEND", _) => break,
            (b"tEXt" | b"zTXt" | b"iTXt", _) => {}
            (kind, data) => push_chunk(&mut file, kind, data)?,
        }
    }
    // Some older programs read the first text that they find, so theirs comes first.
    for (keyword, card) in KEYWORDS.into_iter().zip(cards).rev() {
        push_chunk(
            &mut file,
            b"tEXt",
            &[keyword, b"\0", STANDARD.encode(card).as_bytes()].concat(),
        )?;
    }
    push_chunk(&mut file, b"IEND", &[])?;
    Ok(file)
}

fn push_chunk(file: &mut Vec<u8>, kind: &[u8], data: &[u8]) -> Result<(), CardError> {
    let length = u32::try_from(data.len()).map_err(|_| CardError::TooLarge)?;
    let body = [kind, data].concat();
    file.extend(length.to_be_bytes());
    file.extend(&body);
    file.extend(crc32fast::hash(&body).to_be_bytes());
    Ok(())
}

fn next_chunk<'a>(rest: &mut &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    let length = u32::from_be_bytes(rest.split_off(..4)?.try_into().ok()?);
    let kind = rest.split_off(..4)?;
    let data = rest.split_off(..length.try_into().ok()?)?;
    let _checksum = rest.split_off(..4)?;
    Some((kind, data))
}

/// What stands before the first zero byte, and what after.
fn field(data: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = data.iter().position(|&byte| byte == 0)?;
    Some((&data[..end], &data[end + 1..]))
}

fn text(kind: &[u8], body: &[u8]) -> Option<Vec<u8>> {
    let (is_compressed, text) = match (kind, body) {
        (b"zTXt", [_method, text @ ..]) => (true, text),
        // A language tag and a translated keyword come first.
        (b"iTXt", [flag, _method, tagged @ ..]) => (*flag == 1, field(field(tagged)?.1)?.1),
        _ => (false, body),
    };
    if is_compressed {
        decompress_to_vec_zlib_with_limit(text, MAX_BYTES).ok()
    } else {
        Some(text.into())
    }
}
