//! What tabs tell each other: which records have changed, and who is working on what.
//!
//! Knowing who is working saves a second request for the same reply. It is only advice: should two
//! tabs write one record all the same, the store refuses the later write.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

use futures::channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use madang_catalog::ItemKind;
use madang_rooms::{Id, item::Item, record::Address};
use serde::{Deserialize, Serialize};

use crate::ports::Host;

/// A tab that does not answer a roll call within this time is taken to have crashed.
const ROLL_CALL_PERIOD: Duration = Duration::from_secs(3);

#[derive(Serialize, Deserialize)]
pub enum Message {
    Changed(Vec<Address>),
    Deleted(Item),
    /// All that this tab is working on.
    Working(Id, Vec<Item>),
    RollCall,
    Erased,
}

/// What a driver has to act on.
#[derive(Clone)]
pub enum Event {
    Changed(Vec<Address>),
    /// This tab's writes to these records did not land.
    Refused(Vec<Address>),
    DeletedElsewhere(Item),
    /// Another tab has begun or ended some work.
    Presence,
}

struct Worker {
    tab: Id,
    items: Vec<Item>,
    has_answered: bool,
}

pub struct Tabs {
    host: Rc<dyn Host>,
    id: Id,
    listeners: RefCell<Vec<UnboundedSender<Event>>>,
    own_work: RefCell<Vec<Item>>,
    others: RefCell<Vec<Worker>>,
    is_calling_roll: Cell<bool>,
}

impl Tabs {
    pub fn join(host: Rc<dyn Host>) -> Self {
        let tabs = Self {
            id: host.fresh_id(),
            host,
            listeners: RefCell::default(),
            own_work: RefCell::default(),
            others: RefCell::default(),
            is_calling_roll: Cell::new(false),
        };
        tabs.send(&Message::RollCall);
        tabs
    }

    pub const fn id(&self) -> Id {
        self.id
    }

    pub fn listen(&self) -> UnboundedReceiver<Event> {
        let (sender, events) = mpsc::unbounded();
        self.listeners.borrow_mut().push(sender);
        events
    }

    pub fn emit(&self, event: &Event) {
        self.listeners
            .borrow_mut()
            .retain(|listener| listener.unbounded_send(event.clone()).is_ok());
    }

    pub fn send(&self, message: &Message) {
        match serde_json::to_string(message) {
            Ok(json) => self.host.broadcast(&json),
            Err(error) => self.host.report(&error),
        }
    }

    /// For records that a room has written, and so knows of.
    pub fn tell_others(&self, addresses: Vec<Address>) {
        self.send(&Message::Changed(addresses));
        self.host.library_changed();
    }

    /// For records that were changed behind the rooms' backs.
    pub fn changed_here(&self, addresses: Vec<Address>) {
        self.emit(&Event::Changed(addresses.clone()));
        self.tell_others(addresses);
    }

    pub fn hear(self: &Rc<Self>, message: Message) {
        match message {
            Message::Changed(addresses) => {
                self.emit(&Event::Changed(addresses));
                self.host.library_changed();
            }
            Message::Deleted(item) => self.emit(&Event::DeletedElsewhere(item)),
            Message::Working(tab, items) => self.note_work(tab, items),
            Message::RollCall if !self.own_work.borrow().is_empty() => self.announce_work(),
            Message::RollCall | Message::Erased => {}
        }
    }

    pub fn is_busy_elsewhere(&self, item: Item) -> bool {
        self.others.borrow().iter().any(|worker| worker.items.contains(&item))
    }

    /// Sets what this tab is doing with one kind of item. New work is announced at once. Returns
    /// whether some has ended, which should be announced only when its result is stored.
    pub fn set_work(&self, kind: ItemKind, mut items: Vec<Item>) -> bool {
        items.extend(self.own_work.borrow().iter().filter(|item| item.kind() != kind));
        let before = self.own_work.replace(items.clone());
        if items.iter().any(|item| !before.contains(item)) {
            self.announce_work();
        }
        before.iter().any(|item| !items.contains(item))
    }

    pub fn announce_work(&self) {
        self.send(&Message::Working(self.id, self.own_work.borrow().clone()));
    }

    pub fn leave(&self) {
        self.send(&Message::Working(self.id, Vec::new()));
    }

    fn note_work(self: &Rc<Self>, tab: Id, items: Vec<Item>) {
        self.others.borrow_mut().retain(|worker| worker.tab != tab);
        self.others.borrow_mut().push(Worker { tab, items, has_answered: true });
        self.emit(&Event::Presence);
        if !self.is_calling_roll.replace(true) {
            self.host.spawn(Box::pin(Rc::clone(self).call_the_roll()));
        }
    }

    /// A hidden tab's timers are slowed, but its messages are not, so it is asked and not timed.
    async fn call_the_roll(self: Rc<Self>) {
        while !self.others.borrow().is_empty() {
            self.host.sleep(ROLL_CALL_PERIOD).await;
            self.others.borrow_mut().retain_mut(|worker| std::mem::take(&mut worker.has_answered));
            self.emit(&Event::Presence);
            self.send(&Message::RollCall);
        }
        self.is_calling_roll.set(false);
    }
}
