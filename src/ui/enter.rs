//! What Enter means while an input method is composing a word.
//!
//! In Japanese it only confirms the word. In Korean a syllable is always being composed, so it
//! has to send too, once the syllable is in the text. Chrome and Firefox report the key before
//! the composition ends, and may report it again after. Safari reports it only after, as key 229.

const COMPOSING_KEY_CODE: u32 = 229;

#[derive(Clone, Copy)]
pub struct Key {
    /// Enter without Shift.
    pub is_enter: bool,
    pub is_composing: bool,
    pub code: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Enter {
    #[default]
    Idle,
    PressedWhileComposing,
    JustComposedHangul,
}

impl Enter {
    /// Whether to send now.
    pub fn key_down(&mut self, key: Key) -> bool {
        let before = std::mem::take(self);
        if key.is_enter && key.is_composing {
            *self = Self::PressedWhileComposing;
        }
        key.is_enter
            && !key.is_composing
            && (key.code != COMPOSING_KEY_CODE || before == Self::JustComposedHangul)
    }

    /// Whether to send once the composed text has reached the field.
    pub fn composition_end(&mut self, composed: &str) -> bool {
        let is_hangul = composed.contains(|c| matches!(c, '가'..='힣' | 'ㄱ'..='ㅣ'));
        let was_pressed = std::mem::take(self) == Self::PressedWhileComposing;
        if is_hangul && !was_pressed {
            *self = Self::JustComposedHangul;
        }
        is_hangul && was_pressed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which events send. `c` is Enter while composing, `s` Safari's, `e` a plain one, `x` any
    /// other key, and anything else a composition that ends with that text.
    fn sends(events: &str) -> Vec<usize> {
        let mut state = Enter::default();
        let key = |is_enter, is_composing, code| Key { is_enter, is_composing, code };
        let events = events.split(' ').enumerate().filter(|(_, event)| match *event {
            "c" => state.key_down(key(true, true, 229)),
            "s" => state.key_down(key(true, false, 229)),
            "e" => state.key_down(key(true, false, 13)),
            "x" => state.key_down(key(false, true, 229)),
            text => state.composition_end(text),
        });
        events.map(|(index, _)| index).collect()
    }

    #[test]
    fn korean_sends_when_the_composition_ends() {
        assert_eq!(sends("안 x c 녕"), [3]);
        assert_eq!(sends("안 x 녕 s"), [3]);
        assert_eq!(sends("c x 녕"), [0; 0]);
    }

    #[test]
    fn japanese_only_confirms() {
        assert_eq!(sends("c 今日 e"), [2]);
        assert_eq!(sends("今日 s e"), [2]);
    }
}
