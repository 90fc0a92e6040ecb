//! Turns the items of any kind into rows of one type.

use futures::future::LocalBoxFuture;
use madang_catalog::ItemKind;
use madang_driver::{Library, ports::StoreError};
use madang_rooms::{
    Id,
    item::{Item, Listed},
};

use crate::ui::Speaker;

/// What a row says of its item, in the page's language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub title: String,
    /// Who played or spoke, and how it ended.
    pub detail: String,
    pub face: Option<Speaker>,
}

/// An item whose rows can be worded.
pub trait Labelled: Listed {
    fn label(&self) -> Label;

    /// The start of a message, as a row shows it.
    fn excerpt(text: String) -> String {
        text
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub item: Item,
    pub label: Label,
    pub when: Id,
    pub excerpt: String,
}

type Stored<T> = LocalBoxFuture<'static, Result<T, StoreError>>;

/// One kind of item that a list shows.
#[derive(Clone, Copy)]
pub struct Source {
    pub(super) kind: ItemKind,
    pub(super) lines: fn(&'static Library, String) -> Stored<Vec<Line>>,
    pub(super) delete: fn(&'static Library, Item, String) -> Stored<()>,
}

impl Source {
    pub fn of<L: Labelled>() -> Self {
        Self {
            kind: L::KIND,
            lines: |library, query| Box::pin(lines::<L>(library, query)),
            delete: |library, item, name| Box::pin(library.delete::<L>(item, name)),
        }
    }
}

async fn lines<L: Labelled>(library: &Library, query: String) -> Result<Vec<Line>, StoreError> {
    let searched = |listed: &L| {
        let Label { title, detail, .. } = listed.label();
        format!("{title}\n{detail}")
    };
    let rows = library.list(&query, searched).await?.into_iter();
    Ok(rows
        .map(|row| Line {
            item: row.item,
            label: row.listed.label(),
            when: row.when,
            excerpt: L::excerpt(row.excerpt),
        })
        .collect())
}
