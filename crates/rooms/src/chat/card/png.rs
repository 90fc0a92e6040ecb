//! Finds a character card among the text chunks of a PNG. The image itself is never decoded.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use super::{CardError, CharacterCard};

pub const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// V3 cards carry both, and the first is the fuller.
const KEYWORDS: [&[u8]; 2] = [b"ccv3", b"chara"];

/// The card's JSON, given all that follows the signature.
pub fn card_json(mut rest: &[u8]) -> Result<Vec<u8>, CardError> {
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
        decompress_to_vec_zlib_with_limit(text, CharacterCard::MAX_BYTES).ok()
    } else {
        Some(text.into())
    }
}
