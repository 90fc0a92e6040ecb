//! Keeps a room true to the store when another tab, an import or an undo has changed it.

use std::rc::Rc;

use futures::{StreamExt, channel::mpsc::UnboundedReceiver};
use madang_rooms::{
    item::Item,
    protocol::{Opening, RoomState},
    record::{Address, Range},
};

use super::{Driver, Notice, Slot};
use crate::{store::Version, tabs::Event};

impl<R: RoomState> Driver<R> {
    /// One event at a time, so that a tab has another's result before it learns that it is done.
    pub(super) async fn follow(self: Rc<Self>, mut events: UnboundedReceiver<Event>) {
        while let Some(event) = events.next().await {
            match event {
                Event::Changed(addresses) => _ = self.refresh(addresses).await,
                Event::Refused(mut addresses) => {
                    addresses
                        .extend(self.slots.borrow_mut().iter_mut().filter_map(|slot| slot.head()));
                    let notice = self.refresh(addresses).await;
                    self.notice.set(notice.or(self.notice.get()));
                }
                Event::DeletedElsewhere(item) => {
                    if self.lost.get() == Some(item) || self.slots.borrow().open.item == Some(item)
                    {
                        self.notice.set(Some(Notice::Gone));
                    }
                }
                Event::Presence => {}
            }
            self.advance();
        }
    }

    /// Reads these records again. Returns what that did to the open item.
    async fn refresh(self: &Rc<Self>, mut addresses: Vec<Address>) -> Option<Notice> {
        addresses
            .retain(|address| self.slots.borrow_mut().iter_mut().any(|slot| slot.follows(address)));
        if addresses.is_empty() {
            return None;
        }
        let records =
            self.library.store.read(addresses.iter().map(Range::at).collect()).await.ok()?;
        let open = self.slots.borrow().open.item;
        let mut notice = None;
        let mut gone = Vec::new();
        for slot in self.slots.borrow_mut().iter_mut() {
            for address in &addresses {
                let text = records.0.get(address);
                let seen = slot.seen.get(address).copied().unwrap_or_default();
                if !slot.follows(address) || seen == Version::of(text) {
                    continue;
                }
                if text.is_none() && slot.head().as_ref() == Some(address) {
                    gone.extend(slot.item);
                    break;
                }
                self.absorb(slot, address, text);
                self.library.store.drop_quotations(address, Version::of(text));
                if slot.item == open {
                    notice = Some(Notice::Overtaken);
                }
            }
        }
        self.slots
            .borrow_mut()
            .behind
            .retain(|slot| slot.item.is_none_or(|item| !gone.contains(&item)));
        match open {
            Some(item) if gone.contains(&item) => {
                self.leave_deleted(item).await;
                Some(Notice::Gone)
            }
            _ => notice,
        }
    }

    pub(super) fn absorb(&self, slot: &mut Slot<R>, address: &Address, text: Option<&String>) {
        match slot.room.absorb(address, text.map(String::as_str)) {
            Ok(()) => _ = slot.seen.insert(address.clone(), Version::of(text)),
            Err(error) => self.library.store.note_unreadable(address, &error),
        }
    }

    async fn leave_deleted(self: &Rc<Self>, item: Item) {
        self.lost.set(Some(item));
        self.slots.borrow_mut().open = Slot::new(R::blank(&self.surroundings(None)));
        self.set_bookmark();
        if R::OPENING == Opening::Tabbed {
            self.open_latest().await;
        }
    }
}
