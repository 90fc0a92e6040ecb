//! A context length, as people type it.

use std::ops::RangeInclusive;

pub const RANGE: RangeInclusive<u32> = 512..=10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoLength;

/// Reads `8192`, `8,192`, `８１９２` and `8k`. An empty text means the service's own.
pub fn parse(typed: &str) -> Result<Option<u32>, NoLength> {
    let narrow = |it: char| match it {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(it) - 0xfee0).unwrap_or(it),
        _ => it,
    };
    let mut text: String = typed.chars().map(narrow).collect();
    text.retain(|it| !it.is_whitespace() && !",_".contains(it));
    if text.is_empty() {
        return Ok(None);
    }
    let (digits, unit) = text.strip_suffix(['k', 'K']).map_or((text.as_str(), 1), |it| (it, 1024));
    let tokens = digits.parse::<u32>().ok().and_then(|count| count.checked_mul(unit));
    tokens.filter(|tokens| RANGE.contains(tokens)).map(Some).ok_or(NoLength)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_read_as_people_type_them() {
        for typed in ["8192", " 8,192 ", "8 192", "8K", "８１９２", "８ｋ"] {
            assert_eq!(parse(typed), Ok(Some(8192)), "{typed}");
        }
        for typed in ["8", "-8192", "8.5k", "9999999k", "many"] {
            assert_eq!(parse(typed), Err(NoLength), "{typed}");
        }
        assert_eq!(parse(" "), Ok(None));
    }
}
