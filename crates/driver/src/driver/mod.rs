//! The one loop of every room: take its changes, cancel what is stale, start what it needs.

mod meter;
mod news;
mod opening;
mod saving;
mod work;

use std::{
    cell::{Cell, Ref, RefCell},
    collections::HashMap,
    iter,
    rc::Rc,
    time::Duration,
};

use madang_rooms::{
    Id, Language,
    item::{Day, Item, Listed},
    protocol::{Context, ModelChoice, RoomState},
    record::Address,
};

use meter::Meter;
use work::Job;

use crate::{Library, store::Version};

/// What the person has to be told, because something was not done as they asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The item that they had open, or tried to open, has been deleted.
    Gone,
    /// Another tab changed the same thing first, and its version stands.
    Overtaken,
    /// The store would not delete it.
    NotDeleted,
}

/// A room with one item open in it.
struct Slot<R: RoomState> {
    room: R,
    /// The item as of the last change. A room can move on to another by itself.
    item: Option<Item>,
    /// The version of each record that the room has taken in or written.
    seen: HashMap<Address, Version>,
    jobs: Vec<Job<R::Ticket>>,
}

impl<R: RoomState> Slot<R> {
    fn new(room: R) -> Self {
        Self { item: room.item(), room, seen: HashMap::new(), jobs: Vec::new() }
    }

    fn head(&self) -> Option<Address> {
        self.item?.head()
    }

    fn follows(&self, address: &Address) -> bool {
        self.room.follows(address) || self.head().as_ref() == Some(address)
    }
}

struct Slots<R: RoomState> {
    open: Slot<R>,
    /// Those that the person has left, and that may still be working.
    behind: Vec<Slot<R>>,
}

impl<R: RoomState> Slots<R> {
    fn iter_mut(&mut self) -> impl Iterator<Item = &mut Slot<R>> {
        iter::once(&mut self.open).chain(&mut self.behind)
    }

    fn with_item(&mut self, item: Item) -> Option<&mut Slot<R>> {
        self.iter_mut().find(|slot| slot.item == Some(item))
    }
}

/// Runs a room in one tab.
pub struct Driver<R: RoomState> {
    library: Rc<Library>,
    slots: RefCell<Slots<R>>,
    meters: RefCell<HashMap<Item, Meter>>,
    notice: Cell<Option<Notice>>,
    /// The item that was last found to be gone while it was open.
    lost: Cell<Option<Item>>,
    /// Numbers the jobs, and the requests to open an item.
    serial: Cell<u64>,
    latest_opening: Cell<u64>,
    on_change: Box<dyn Fn()>,
}

impl<R: RoomState> Driver<R> {
    /// Opens the item that this tab showed last. `on_change` is called after every change.
    pub async fn start(library: Rc<Library>, on_change: impl Fn() + 'static) -> Rc<Self> {
        let blank = R::blank(&Surroundings { library: &library, item: None });
        let events = library.tabs.listen();
        let driver = Rc::new(Self {
            library,
            slots: RefCell::new(Slots { open: Slot::new(blank), behind: Vec::new() }),
            meters: RefCell::default(),
            notice: Cell::new(None),
            lost: Cell::new(None),
            serial: Cell::new(0),
            latest_opening: Cell::new(0),
            on_change: Box::new(on_change),
        });
        driver.open_first().await;
        driver.resume_sweeps();
        driver.spawn(Rc::clone(&driver).follow(events));
        driver
    }

    /// The room. It cannot be changed while this is held.
    pub fn room(&self) -> Ref<'_, R> {
        Ref::map(self.slots.borrow(), |slots| &slots.open.room)
    }

    /// Asks the room something that depends on the world around it.
    pub fn inspect<T>(&self, look: impl FnOnce(&R, &dyn Context) -> T) -> T {
        let open = &self.slots.borrow().open;
        look(&open.room, &self.surroundings(open.item))
    }

    /// Changes the room. What changed is stored, stale work is cancelled, and new work begins.
    pub fn change<T>(self: &Rc<Self>, change: impl FnOnce(&mut R, &dyn Context) -> T) -> T {
        let result = {
            let open = &mut self.slots.borrow_mut().open;
            change(&mut open.room, &self.surroundings(open.item))
        };
        self.advance();
        result
    }

    /// As [`Self::change`], but new work begins only after the page has drawn the change. Both at
    /// once can make a long task.
    pub fn change_and_yield<T>(
        self: &Rc<Self>,
        change: impl FnOnce(&mut R, &dyn Context) -> T,
    ) -> T {
        let result = {
            let open = &mut self.slots.borrow_mut().open;
            let result = change(&mut open.room, &self.surroundings(open.item));
            self.save(open);
            result
        };
        (self.on_change)();
        let driver = Rc::clone(self);
        self.spawn(async move {
            driver.library.host.sleep(Duration::ZERO).await;
            driver.advance();
        });
        result
    }

    /// Changes the room in the same way for every item that may be working.
    pub fn change_all(self: &Rc<Self>, change: impl Fn(&mut R)) {
        self.slots.borrow_mut().iter_mut().for_each(|slot| change(&mut slot.room));
        self.advance();
    }

    /// Stops the open item's requests. Each ends as cancelled, with its words so far.
    pub fn stop(self: &Rc<Self>) {
        self.slots.borrow_mut().open.jobs.iter_mut().for_each(Job::stop);
        self.change(|room, _| room.stop());
    }

    /// Starts whatever is needed. Call it when the world has changed, as when a model has come.
    pub fn advance(self: &Rc<Self>) {
        let mut working = Vec::new();
        let before = self.slots.borrow().open.item;
        for slot in self.slots.borrow_mut().iter_mut() {
            self.advance_slot(slot);
            if slot.jobs.iter().any(|job| !job.is_private) {
                working.extend(slot.item);
            }
        }
        if self.slots.borrow().open.item != before {
            self.notice.set(None);
            self.set_bookmark();
        }
        if self.library.tabs.set_work(R::Listed::KIND, working) {
            let library = Rc::clone(&self.library);
            self.spawn(async move {
                library.store.flush().await;
                library.tabs.announce_work();
            });
        }
        (self.on_change)();
    }

    fn advance_slot(self: &Rc<Self>, slot: &mut Slot<R>) {
        self.save(slot);
        while let Some((ticket, need)) = slot.room.need(&self.surroundings(slot.item)) {
            // A room may hand out the same ticket again for work that it has given up.
            slot.jobs.retain(|job| job.ticket != ticket);
            slot.jobs.push(self.begin(slot.item, ticket, need));
        }
        slot.jobs.retain(|job| slot.room.awaits(job.ticket));
        self.save(slot);
        let reads = slot.room.take_reads();
        if !reads.is_empty() {
            let driver = Rc::clone(self);
            let item = slot.item;
            self.spawn(async move { driver.load_into(item, reads).await });
        }
    }

    /// Whether another tab is working on the open item.
    pub fn is_busy_elsewhere(&self) -> bool {
        self.inspect(|_, context| context.is_busy_elsewhere())
    }

    /// When a request that a busy service turned away goes again, since the Unix epoch.
    pub fn waiting_until(&self) -> Option<Duration> {
        self.slots.borrow().open.jobs.iter().filter_map(|job| job.waiting_until).max()
    }

    /// What the person has yet to be told.
    pub fn notice(&self) -> Option<Notice> {
        self.notice.get()
    }

    /// The person has seen the notice.
    pub fn dismiss_notice(&self) {
        self.notice.set(None);
        (self.on_change)();
    }

    fn tell(&self, notice: Notice) {
        self.notice.set(Some(notice));
        (self.on_change)();
    }

    fn surroundings(&self, item: Option<Item>) -> Surroundings<'_> {
        Surroundings { library: &self.library, item }
    }

    fn next_serial(&self) -> u64 {
        self.serial.update(|serial| serial + 1);
        self.serial.get()
    }

    fn spawn(&self, work: impl Future<Output = ()> + 'static) {
        self.library.host.spawn(Box::pin(work));
    }
}

struct Surroundings<'a> {
    library: &'a Library,
    item: Option<Item>,
}

impl Context for Surroundings<'_> {
    fn fresh_id(&self) -> Id {
        self.library.host.fresh_id()
    }

    fn today(&self) -> Day {
        self.library.host.today()
    }

    fn language(&self) -> Language {
        self.library.host.language()
    }

    fn model_choice(&self, user: &str) -> Option<ModelChoice> {
        self.library.host.model_choice(user)
    }

    fn prompt_budget(&self, user: &str, reply_tokens: u32) -> Option<usize> {
        self.library.host.prompt_budget(user, reply_tokens)
    }

    fn cores(&self) -> usize {
        self.library.host.cores()
    }

    fn is_busy_elsewhere(&self) -> bool {
        self.item.is_some_and(|item| self.library.tabs.is_busy_elsewhere(item))
    }
}
