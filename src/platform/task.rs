//! Work in the background.

use std::{cell::Cell, rc::Rc, time::Duration};

use futures::{
    channel::oneshot,
    future::{AbortHandle, abortable},
};
use leptos::{prelude::set_timeout, task::spawn_local};

/// A running future, which is cancelled when this is dropped.
pub struct Spawned(AbortHandle);

impl Spawned {
    pub fn spawn(work: impl Future<Output = ()> + 'static) -> Self {
        let (work, handle) = abortable(work);
        spawn_local(async { _ = work.await });
        Self(handle)
    }
}

impl Drop for Spawned {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// Runs work that must not be dropped halfway, whether or not its result is still awaited.
pub fn to_its_end<T: 'static>(work: impl Future<Output = T> + 'static) -> oneshot::Receiver<T> {
    let (sender, result) = oneshot::channel();
    spawn_local(async { _ = sender.send(work.await) });
    result
}

/// Passes on only the latest value of each period, so that a fast stream cannot flood the page.
pub fn throttled<T: 'static>(period: Duration, deliver: impl Fn(T) + Copy + 'static) -> impl Fn(T) {
    let latest = Rc::new(Cell::new(None));
    move |value| {
        if latest.replace(Some(value)).is_none() {
            let latest = Rc::clone(&latest);
            set_timeout(move || latest.take().into_iter().for_each(deliver), period);
        }
    }
}
