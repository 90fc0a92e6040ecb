//! The positions that could still be repeated. A search's branches share theirs.

use std::{iter, rc::Rc};

#[derive(Clone)]
pub struct Past<T>(Option<Rc<(T, Self)>>);

impl<T> Default for Past<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Past<T> {
    pub fn and(&self, latest: T) -> Self {
        Self(Some(Rc::new((latest, Self(self.0.clone())))))
    }

    /// The latest first.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        iter::successors(self.0.as_deref(), |(_, earlier)| earlier.0.as_deref()).map(|(it, _)| it)
    }
}
