//! Notices words that suggest self-harm.

/// Whether the crisis lines should come forward. It needs no model.
pub fn suggests_self_harm(text: &str) -> bool {
    madang_risk::is_at_risk(&crate::text::plain(text))
}
