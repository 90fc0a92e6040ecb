//! A browser in memory: tabs, one database, and a clock, all of which move only when told to.

mod host;
mod model;

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, VecDeque},
    error::Error,
    future::ready,
    rc::Rc,
    time::Duration,
};

use futures::{
    FutureExt, StreamExt,
    channel::{mpsc, oneshot},
    executor::{LocalPool, LocalSpawner, block_on},
    future::{AbortHandle, abortable},
    task::LocalSpawnExt,
};
use madang_catalog::Shelf;
use madang_driver::{
    Driver, Library, MemoryDatabase,
    ports::{AnyModel, Database, Host, Memory, Pending, StoreError, Writes},
};
use madang_engine::Engine;
use madang_games::{Fault, Inquiry, Response};
use madang_llm::{Chunk, Failure, Model, Request, Usage};
use madang_omok::Point;
use madang_rooms::{
    Id, Language,
    item::Day,
    protocol::{ModelChoice, RoomState, WorkerError},
    record::{Address, Range, Records},
};
use madang_tutor::{Finding, Query};

use host::Connection;
pub use model::Call;
use model::HandModel;

pub const DAY: Duration = Duration::from_hours(24);

#[derive(Default)]
pub struct Texts(pub RefCell<BTreeMap<String, String>>);

impl Memory for Texts {
    fn get(&self, name: &str) -> Option<String> {
        self.0.borrow().get(name).cloned()
    }

    fn set(&self, name: &str, text: Option<&str>) {
        match text {
            Some(text) => self.0.borrow_mut().insert(name.into(), text.into()),
            None => self.0.borrow_mut().remove(name),
        };
    }

    fn names(&self) -> Vec<String> {
        self.0.borrow().keys().cloned().collect()
    }
}

type Transaction = (Rc<Page>, Box<dyn FnOnce()>);

/// What the tabs share.
pub struct World {
    pool: RefCell<LocalPool>,
    spawner: LocalSpawner,
    pub disk: MemoryDatabase,
    pub memory: Texts,
    pub bytes_written: Cell<usize>,
    pub has_model: Cell<bool>,
    /// The most tokens that the model reads.
    pub prompt_budget: Cell<Option<usize>>,
    transactions: RefCell<VecDeque<Transaction>>,
    pages: RefCell<Vec<Rc<Page>>>,
    now: Cell<Duration>,
    ids: Cell<u32>,
    timers: RefCell<Vec<(Duration, oneshot::Sender<()>)>>,
}

/// One page load.
pub struct Page {
    world: Rc<World>,
    memory: Rc<Texts>,
    library: RefCell<Option<Rc<Library>>>,
    inbox: RefCell<VecDeque<String>>,
    tasks: RefCell<Vec<AbortHandle>>,
    calls: Rc<RefCell<Vec<Call>>>,
    pub is_store_full: Cell<bool>,
    pub is_worker_broken: Cell<bool>,
    pub cores: Cell<usize>,
    /// Once it is set, each query of the tutor waits in it for its finding.
    pub held_queries: RefCell<Option<Vec<HeldQuery>>>,
    pub errors: RefCell<Vec<String>>,
    /// What other sites answer, in order.
    pub web: RefCell<VecDeque<serde_json::Value>>,
    pub fetched: RefCell<Vec<String>>,
    pub was_restarted: Cell<bool>,
    pub persistence_requests: Cell<usize>,
}

impl World {
    pub fn new() -> Rc<Self> {
        let pool = LocalPool::new();
        Rc::new(Self {
            spawner: pool.spawner(),
            pool: RefCell::new(pool),
            disk: MemoryDatabase::default(),
            memory: Texts::default(),
            bytes_written: Cell::new(0),
            has_model: Cell::new(true),
            prompt_budget: Cell::new(None),
            transactions: RefCell::default(),
            pages: RefCell::default(),
            now: Cell::new(DAY + DAY / 2),
            ids: Cell::new(0),
            timers: RefCell::default(),
        })
    }

    /// Runs all that waits for no transaction, message or timer.
    pub fn run(&self) {
        self.pool.borrow_mut().run_until_stalled();
    }

    /// Serves the oldest transaction. Returns whether there was one.
    pub fn serve(&self) -> bool {
        self.run();
        let next = self.transactions.borrow_mut().pop_front();
        let was_waiting = next.map(|(_, transaction)| transaction()).is_some();
        self.run();
        was_waiting
    }

    /// Serves every transaction, and delivers no message.
    pub fn serve_all(&self) {
        while self.serve() {}
    }

    /// Serves and delivers until nothing is left.
    pub fn settle(&self) {
        while self.serve() || self.pages.borrow().clone().iter().any(|page| page.deliver()) {}
    }

    pub fn pass(&self, time: Duration) {
        self.run();
        self.now.set(self.now.get() + time);
        self.timers.borrow_mut().retain(|(due, _)| *due > self.now.get());
        self.run();
    }

    pub fn wait(&self, time: Duration) {
        self.pass(time);
        self.settle();
    }

    pub fn stored(&self) -> Records {
        block_on(self.disk.read(Shelf::ALL.iter().copied().map(Range::all).collect())).unwrap()
    }

    /// All that the browser holds, as one text.
    pub fn dump(&self) -> String {
        format!("{:?} {:?}", self.stored().0.values(), self.memory.0.borrow().values())
    }

    pub fn open<R: RoomState>(self: &Rc<Self>) -> Tab<R> {
        self.load(Rc::default())
    }

    fn load<R: RoomState>(self: &Rc<Self>, memory: Rc<Texts>) -> Tab<R> {
        let page = Rc::new(Page {
            world: Rc::clone(self),
            memory,
            library: RefCell::default(),
            inbox: RefCell::default(),
            tasks: RefCell::default(),
            calls: Rc::default(),
            is_store_full: Cell::new(false),
            is_worker_broken: Cell::new(false),
            cores: Cell::new(1),
            held_queries: RefCell::default(),
            errors: RefCell::default(),
            web: RefCell::default(),
            fetched: RefCell::default(),
            was_restarted: Cell::new(false),
            persistence_requests: Cell::new(0),
        });
        self.pages.borrow_mut().push(Rc::clone(&page));
        let database = Rc::new(Connection(Rc::clone(&page)));
        let library = page.complete(Library::open(page.clone(), Ok(database)));
        page.library.replace(Some(Rc::clone(&library)));
        let driver = page.complete(Driver::start(Rc::clone(&library), || {}));
        Tab { page, library, driver }
    }
}

pub type HeldQuery = (Query, oneshot::Sender<Finding>);

/// What a fresh engine finds in a moment, which is always the same.
pub fn finding(query: &Query) -> Finding {
    let mut polls = 0..3;
    query.run(&mut Engine::new(1 << 16), &mut || polls.next().is_none())
}

pub struct Tab<R: RoomState> {
    pub page: Rc<Page>,
    pub library: Rc<Library>,
    pub driver: Rc<Driver<R>>,
}

impl<R: RoomState> Tab<R> {
    pub fn reload(&mut self) {
        self.library.leave();
        self.crash();
    }

    /// The page goes without a word, its transactions are aborted, and it is loaded again.
    pub fn crash(&mut self) {
        let world = Rc::clone(&self.page.world);
        self.page.tasks.take().iter().for_each(AbortHandle::abort);
        world.pages.borrow_mut().retain(|page| !Rc::ptr_eq(page, &self.page));
        world.transactions.borrow_mut().retain(|(page, _)| !Rc::ptr_eq(page, &self.page));
        *self = world.load(Rc::clone(&self.page.memory));
    }

    /// Runs work to its end, and then lets every tab catch up.
    pub fn finish<T: 'static>(
        &self,
        work: impl AsyncFnOnce(Rc<Library>, Rc<Driver<R>>) -> T + 'static,
    ) -> T {
        let result = self.page.complete(work(Rc::clone(&self.library), Rc::clone(&self.driver)));
        self.page.world.settle();
        result
    }
}

impl Page {
    /// The request that is waiting for its reply.
    pub fn call(&self) -> Option<Call> {
        self.world.run();
        self.calls.borrow().iter().find(|call| !call.chunks.is_closed()).cloned()
    }

    pub fn call_count(&self) -> usize {
        self.world.run();
        self.calls.borrow().len()
    }

    /// Hands over the oldest message from another tab. Returns whether there was one.
    pub fn deliver(&self) -> bool {
        let Some(message) = self.inbox.borrow_mut().pop_front() else { return false };
        self.library.borrow().iter().for_each(|library| library.hear(&message));
        self.world.run();
        true
    }

    /// Whether it waits for no transaction.
    pub fn is_idle(self: &Rc<Self>) -> bool {
        self.world.transactions.borrow().iter().all(|(page, _)| !Rc::ptr_eq(page, self))
    }

    fn complete<T: 'static>(&self, work: impl Future<Output = T> + 'static) -> T {
        let (sender, mut result) = oneshot::channel();
        self.spawn(Box::pin(async { _ = sender.send(work.await) }));
        self.world.run();
        loop {
            match result.try_recv().unwrap() {
                Some(result) => return result,
                None => {
                    assert!(self.world.serve(), "the work waits for something that never comes");
                }
            }
        }
    }
}
