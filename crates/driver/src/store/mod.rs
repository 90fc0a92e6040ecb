//! The database as one tab sees it, with the writes that it has not yet landed.

mod journal;
mod queue;

use std::{
    cell::{Cell, RefCell},
    collections::HashSet,
    rc::Rc,
    time::Duration,
};

use futures::lock::Mutex;
use madang_catalog::Shelf;
use madang_rooms::record::{Address, Range, Records, Unreadable};

use queue::Batch;
pub use queue::{Revision, Version, Write};

use crate::{
    MemoryDatabase,
    ports::{Database, Host, StoreError, Writes},
    tabs::{Event, Tabs},
};

/// Each try copies all that is unsaved, so a full store is not tried for every word of a reply.
const REST_AFTER_FAILURE: Duration = Duration::from_secs(1);

pub struct Store {
    host: Rc<dyn Host>,
    tabs: Rc<Tabs>,
    database: Rc<dyn Database>,
    is_durable: bool,
    /// Held for each transaction that writes, so that there is one at a time.
    turn: Mutex<()>,
    in_flight: RefCell<Batch>,
    waiting: RefCell<Batch>,
    is_draining: Cell<bool>,
    has_new_writes: Cell<bool>,
    is_failing: Cell<bool>,
    has_journal: Cell<bool>,
    has_asked_to_persist: Cell<bool>,
    is_closed: Cell<bool>,
    unreadable: RefCell<HashSet<Address>>,
}

impl Store {
    pub fn new(
        host: Rc<dyn Host>,
        tabs: Rc<Tabs>,
        database: Result<Rc<dyn Database>, StoreError>,
    ) -> Self {
        Self {
            is_durable: database.is_ok(),
            database: database.unwrap_or_else(|error| {
                host.report(&error);
                Rc::new(MemoryDatabase::default())
            }),
            host,
            tabs,
            turn: Mutex::new(()),
            in_flight: RefCell::default(),
            waiting: RefCell::default(),
            is_draining: Cell::new(false),
            has_new_writes: Cell::new(false),
            is_failing: Cell::new(false),
            has_journal: Cell::new(false),
            has_asked_to_persist: Cell::new(false),
            is_closed: Cell::new(false),
            unreadable: RefCell::default(),
        }
    }

    pub const fn is_durable(&self) -> bool {
        self.is_durable
    }

    pub const fn is_closed(&self) -> bool {
        self.is_closed.get()
    }

    pub const fn is_failing(&self) -> bool {
        self.is_failing.get() || !self.is_durable
    }

    pub fn is_saved(&self) -> bool {
        self.is_durable
            && self.in_flight.borrow().0.is_empty()
            && self.waiting.borrow().0.is_empty()
    }

    pub fn unreadable_count(&self) -> usize {
        self.unreadable.borrow().len()
    }

    /// Such a record is left as it is. No write has it as its base, so none lands on it.
    pub fn note_unreadable(&self, address: &Address, error: &Unreadable) {
        if self.unreadable.borrow_mut().insert(address.clone()) {
            self.host.report(error);
            self.host.library_changed();
        }
    }

    /// The records in these ranges, with this tab's unsaved writes.
    pub async fn read(&self, ranges: Vec<Range>) -> Result<Records, StoreError> {
        // Unsaved removals must not leave a range short.
        let spare = self.in_flight.borrow().0.len() + self.waiting.borrow().0.len();
        let widened =
            |range: &Range| Range { last: range.last.map(|count| count + spare), ..range.clone() };
        let mut records =
            self.checked(self.database.read(ranges.iter().map(widened).collect()).await)?;
        self.add_unsaved(&ranges, &mut records);
        for range in ranges {
            let Some(count) = range.last else { continue };
            let found = records.within(&range).rev().map(|(address, _)| address);
            for surplus in found.skip(count).cloned().collect::<Vec<_>>() {
                records.0.remove(&surplus);
            }
        }
        Ok(records)
    }

    pub fn add_unsaved(&self, ranges: &[Range], records: &mut Records) {
        for batch in [&self.in_flight, &self.waiting] {
            for (address, write) in batch.borrow().within(ranges).0 {
                records.set(address, write.text);
            }
        }
    }

    pub async fn keys(&self, shelf: Shelf) -> Result<Vec<Address>, StoreError> {
        self.checked(self.database.keys(shelf).await)
    }

    /// Queues a write. Those that are made together land together.
    pub fn write(self: &Rc<Self>, address: Address, write: Write) {
        if self.is_closed.get() {
            return;
        }
        self.waiting.borrow_mut().add(address, write);
        self.has_new_writes.set(true);
        if !self.is_draining.replace(true) {
            self.host.spawn(Box::pin(Rc::clone(self).drain()));
        }
    }

    /// Drops the queued writes that quote another version of this record.
    pub fn drop_quotations(&self, address: &Address, current: Version) {
        let is_outdated =
            |(quoted, version): &(Address, Version)| quoted == address && *version != current;
        self.waiting.borrow_mut().0.retain(|_, write| !write.quotes.iter().any(is_outdated));
    }

    async fn drain(self: Rc<Self>) {
        while self.has_new_writes.take() {
            self.flush().await;
            if self.is_failing.get() {
                self.host.sleep(REST_AFTER_FAILURE).await;
                self.has_new_writes.set(false);
            }
        }
        self.is_draining.set(false);
    }

    /// Tries to land all that is queued.
    pub async fn flush(&self) {
        let _turn = self.turn.lock().await;
        let batch = self.waiting.take();
        if batch.0.is_empty() {
            self.set_failing(false);
            return;
        }
        self.in_flight.replace(batch.clone());
        let result = self.commit(batch).await;
        let mut tried = self.in_flight.take();
        self.set_failing(result.is_err());
        if let Ok(landed) = result {
            tried.0.retain(|address, _| landed.binary_search(address).is_err());
            self.refuse(&tried);
            self.tabs.tell_others(landed);
            self.ask_to_persist();
        } else if !self.is_closed.get() {
            for (address, write) in self.waiting.take().0 {
                tried.add(address, write);
            }
            self.waiting.replace(tried);
        }
        self.update_journal();
    }

    /// Returns the addresses of the writes that were admitted, in order.
    async fn commit(&self, batch: Batch) -> Result<Vec<Address>, StoreError> {
        self.update(batch.ranges(), move |stored| {
            let writes = batch.admitted(&stored);
            let addresses = writes.iter().map(|(address, _)| address.clone()).collect();
            (writes, addresses)
        })
        .await
    }

    /// What was written on top of a refused write would be refused as well.
    fn refuse(&self, refused: &Batch) {
        if !refused.0.is_empty() {
            self.waiting.borrow_mut().0.retain(|address, _| !refused.0.contains_key(address));
            self.tabs.emit(&Event::Refused(refused.addresses().cloned().collect()));
        }
    }

    /// Edits the records in these ranges at once, all or nothing, and returns what that changed.
    /// It goes ahead of unsaved writes, so that a full store can still be emptied.
    pub async fn rewrite<T: 'static>(
        &self,
        ranges: Vec<Range>,
        edit: impl FnOnce(&mut Records) -> T + 'static,
    ) -> Result<(Vec<Revision>, T), StoreError> {
        self.flush().await;
        let turn = self.turn.lock().await;
        let unsaved = self.waiting.borrow().within(&ranges);
        let overtaken = unsaved.clone();
        let decide = move |mut before: Records| {
            for (address, text) in unsaved.admitted(&before) {
                before.set(address, text);
            }
            let mut after = before.clone();
            let result = edit(&mut after);
            let revisions = Revision::between(before, after);
            let writes =
                revisions.iter().map(|it| (it.address.clone(), it.after.clone())).collect();
            (writes, (revisions, result))
        };
        let (revisions, result) = self.update(ranges, decide).await?;
        let addresses: Vec<_> = revisions.iter().map(|it| it.address.clone()).collect();
        for address in &addresses {
            let mut waiting = self.waiting.borrow_mut();
            if waiting.0.get(address) == overtaken.0.get(address) {
                waiting.0.remove(address);
            }
            self.unreadable.borrow_mut().remove(address);
        }
        self.update_journal();
        self.tabs.changed_here(addresses);
        drop(turn);
        self.flush().await;
        Ok((revisions, result))
    }

    async fn update<T: 'static>(
        &self,
        ranges: Vec<Range>,
        decide: impl FnOnce(Records) -> (Writes, T) + 'static,
    ) -> Result<T, StoreError> {
        let (sender, decision) = futures::channel::oneshot::channel();
        let decide = Box::new(move |stored| {
            let (writes, result) = decide(stored);
            _ = sender.send(result);
            writes
        });
        self.database.update(ranges, decide).await.inspect_err(|error| self.host.report(error))?;
        decision.await.map_err(|error| StoreError::Write(error.to_string()))
    }

    /// Drops all that is unsaved, and takes no more writes.
    pub fn close(&self) {
        self.is_closed.set(true);
        self.in_flight.take();
        self.waiting.take();
    }

    pub fn ask_to_persist(&self) {
        if self.is_durable && !self.has_asked_to_persist.replace(true) {
            self.host.request_persistence();
        }
    }

    fn checked<T>(&self, result: Result<T, StoreError>) -> Result<T, StoreError> {
        result.inspect_err(|error| {
            self.host.report(error);
            self.set_failing(true);
        })
    }

    fn set_failing(&self, is_failing: bool) {
        if self.is_failing.replace(is_failing) != is_failing {
            self.host.library_changed();
        }
    }
}
