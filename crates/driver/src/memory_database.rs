use std::{cell::RefCell, future::ready, rc::Rc};

use madang_catalog::Shelf;
use madang_rooms::record::{Address, Range, Records};

use crate::ports::{Database, Pending, StoreError, Writes};

/// A database that lasts as long as the page, for a browser that bars its own. Clones share it.
#[derive(Clone, Default)]
pub struct MemoryDatabase(Rc<RefCell<Records>>);

impl MemoryDatabase {
    fn select(&self, ranges: &[Range]) -> Records {
        let all = self.0.borrow();
        let in_range =
            |range: &Range| all.within(range).rev().take(range.last.unwrap_or(usize::MAX));
        let found = ranges.iter().flat_map(in_range);
        // Collecting into a map would add a sort to the page's code.
        let mut records = Records::default();
        records.0.extend(found.map(|(address, text)| (address.clone(), text.clone())));
        records
    }
}

impl Database for MemoryDatabase {
    fn read(&self, ranges: Vec<Range>) -> Pending<Result<Records, StoreError>> {
        Box::pin(ready(Ok(self.select(&ranges))))
    }

    fn keys(&self, shelf: Shelf) -> Pending<Result<Vec<Address>, StoreError>> {
        let keys = self.0.borrow().on(shelf).map(|(address, _)| address.clone()).collect();
        Box::pin(ready(Ok(keys)))
    }

    fn update(
        &self,
        ranges: Vec<Range>,
        decide: Box<dyn FnOnce(Records) -> Writes>,
    ) -> Pending<Result<(), StoreError>> {
        for (address, text) in decide(self.select(&ranges)) {
            self.0.borrow_mut().set(address, text);
        }
        Box::pin(ready(Ok(())))
    }
}
