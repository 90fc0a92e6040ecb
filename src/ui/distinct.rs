use leptos::prelude::*;

/// A signal that follows `source`, for a large part of the page that seldom changes.
///
/// Whenever a memo's sources change, it wakes everything under it to ask whether it has changed
/// too. This wakes one effect.
pub fn distinct<T>(source: impl Fn() -> T + 'static) -> ReadSignal<T>
where
    T: PartialEq + Send + Sync + 'static,
{
    let (value, set_value) = signal(untrack(&source));
    Effect::new(move || {
        let new = source();
        if *value.read_untracked() != new {
            set_value.set(new);
        }
    });
    value
}
