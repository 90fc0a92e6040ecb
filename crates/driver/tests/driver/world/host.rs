//! A page, as the driver's host.

use super::*;

impl Host for Page {
    fn fresh_id(&self) -> Id {
        self.world.ids.update(|count| count + 1);
        self.world.now.update(|now| now + Duration::from_millis(1));
        Id::new(self.world.now.get().as_millis().try_into().unwrap(), self.world.ids.get())
    }

    fn today(&self) -> Day {
        let day = self.world.now.get().as_secs() / DAY.as_secs();
        Day { year: 2026, month: 3, day: day.try_into().unwrap() }
    }

    fn sleep(&self, time: Duration) -> Pending<()> {
        if time.is_zero() {
            return Box::pin(ready(()));
        }
        let (timer, rung) = oneshot::channel();
        self.world.timers.borrow_mut().push((self.world.now.get() + time, timer));
        Box::pin(rung.map(drop))
    }

    fn spawn(&self, work: Pending<()>) {
        let (work, handle) = abortable(work);
        self.tasks.borrow_mut().push(handle);
        self.world.spawner.spawn_local(work.map(drop)).unwrap();
    }

    fn language(&self) -> Language {
        Language::English
    }

    fn model_choice(&self, _: &str) -> Option<ModelChoice> {
        let choice = ModelChoice { name: "hand".into(), source: "test".into(), is_serial: false };
        self.world.has_model.get().then_some(choice)
    }

    fn prompt_budget(&self, _: &str, _: u32) -> Option<usize> {
        self.world.prompt_budget.get()
    }

    fn model(&self, _: &str) -> Option<Box<dyn AnyModel>> {
        Some(Box::new(HandModel(Rc::clone(&self.calls))))
    }

    /// The engine plays the first free point of the bottom row.
    fn search(&self, job: madang_engine::Job) -> Pending<Result<Vec<Point>, WorkerError>> {
        use madang_engine::Job::{Advise, Play, Rival, Shortlist};
        let (Play { game, .. } | Rival { game, .. } | Advise { game } | Shortlist { game }) = job
        else {
            panic!("no room asks for that")
        };
        let row = ('a'..='o').map(|column| format!("{column}1").parse().unwrap());
        Box::pin(ready(Ok(row.filter(|&point| game.check(point).is_ok()).take(1).collect())))
    }

    fn cores(&self) -> usize {
        self.cores.get()
    }

    fn consult(&self, query: Query) -> Pending<Result<Finding, WorkerError>> {
        if self.is_worker_broken.get() {
            return Box::pin(ready(Err(WorkerError::Silent)));
        }
        if let Some(held) = &mut *self.held_queries.borrow_mut() {
            let (sender, finding) = oneshot::channel();
            held.push((query, sender));
            return Box::pin(finding.map(|finding| finding.map_err(|_| WorkerError::Silent)));
        }
        Box::pin(ready(Ok(finding(&query))))
    }

    fn fetch_json(&self, url: String) -> Pending<Option<serde_json::Value>> {
        self.fetched.borrow_mut().push(url);
        Box::pin(ready(self.web.borrow_mut().pop_front()))
    }

    fn referee(&self, inquiry: Inquiry) -> Pending<Result<Response, Fault>> {
        Box::pin(ready(inquiry.run(&mut || false)))
    }

    fn shared_memory(&self) -> &dyn Memory {
        &self.world.memory
    }

    fn tab_memory(&self) -> &dyn Memory {
        &*self.memory
    }

    fn broadcast(&self, message: &str) {
        for page in
            self.world.pages.borrow().iter().filter(|page| !std::ptr::eq(&raw const ***page, self))
        {
            page.inbox.borrow_mut().push_back(message.into());
        }
    }

    fn request_persistence(&self) {
        self.persistence_requests.update(|count| count + 1);
    }

    fn library_changed(&self) {}

    fn restart(&self) {
        self.was_restarted.set(true);
    }

    fn report(&self, error: &dyn Error) {
        self.errors.borrow_mut().push(error.to_string());
    }
}

/// A page's way to the database.
pub(super) struct Connection(pub(super) Rc<Page>);

impl Connection {
    fn queue<T: 'static>(&self, serve: impl FnOnce(&Page) -> Pending<T> + 'static) -> Pending<T> {
        let (sender, result) = oneshot::channel();
        let page = Rc::clone(&self.0);
        let transaction = Box::new(move || _ = sender.send(block_on(serve(&page))));
        self.0.world.transactions.borrow_mut().push_back((Rc::clone(&self.0), transaction));
        Box::pin(result.map(Result::unwrap))
    }
}

impl Database for Connection {
    fn read(&self, ranges: Vec<Range>) -> Pending<Result<Records, StoreError>> {
        self.queue(|page| page.world.disk.read(ranges))
    }

    fn keys(&self, shelf: Shelf) -> Pending<Result<Vec<Address>, StoreError>> {
        self.queue(move |page| page.world.disk.keys(shelf))
    }

    /// As in a browser, a full store still takes removals.
    fn update(
        &self,
        ranges: Vec<Range>,
        decide: Box<dyn FnOnce(Records) -> Writes>,
    ) -> Pending<Result<(), StoreError>> {
        self.queue(|page| {
            let writes = decide(block_on(page.world.disk.read(ranges)).unwrap());
            let bytes: usize = writes.iter().flat_map(|(_, text)| text).map(String::len).sum();
            if page.is_store_full.get() && bytes > 0 {
                return Box::pin(ready(Err(StoreError::Write("QuotaExceededError".into()))));
            }
            page.world.bytes_written.update(|sum| sum + bytes);
            page.world.disk.update(Vec::new(), Box::new(|_| writes))
        })
    }
}
