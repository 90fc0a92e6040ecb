//! Counts the tokens that an item has cost.

use madang_catalog::Shelf;
use madang_llm::Usage;
use madang_rooms::{
    Id,
    item::Item,
    protocol::RoomState,
    record::{Key, Records, encode},
};

use super::Driver;
use crate::store::{Version, Write};

/// Each visit stores a count of its own, and the total is their sum, so two tabs never clash.
pub struct Meter {
    earlier: Usage,
    visit: Id,
    spent: Option<Usage>,
}

impl<R: RoomState> Driver<R> {
    /// The tokens that the open item has cost, if any were counted.
    pub fn tokens(&self) -> Option<u64> {
        let meters = self.meters.borrow();
        let meter = meters.get(&self.slots.borrow().open.item?)?;
        let total = meter.earlier.total().saturating_add(meter.spent.unwrap_or_default().total());
        (total > 0).then_some(total)
    }

    pub(super) fn open_meter(&self, item: Item, records: &Records) {
        let earlier = records.all::<Usage>().into_iter().sum();
        let visit = self.library.host.fresh_id();
        self.meters.borrow_mut().insert(item, Meter { earlier, visit, spent: None });
    }

    pub(super) fn count(&self, item: Item, usage: Usage) {
        if !item.kind().parts().contains(&Shelf::Meters) {
            return;
        }
        let mut meters = self.meters.borrow_mut();
        let meter = meters.entry(item).or_insert_with(|| Meter {
            earlier: Usage::default(),
            visit: self.library.host.fresh_id(),
            spent: None,
        });
        let base = Version::of(meter.spent.as_ref().map(encode).as_ref());
        let spent: Usage = meter.spent.into_iter().chain([usage]).sum();
        meter.spent = Some(spent);
        let write = Write { head: item.head(), ..Write::new(base, Some(encode(&spent))) };
        self.library.store.write(Key::<Usage>::under(item, meter.visit).address(), write);
    }
}
