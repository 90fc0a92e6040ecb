//! Where the accounts are kept, and how those of the first release are brought over.

use std::{collections::BinaryHeap, time::Duration};

use leptos::prelude::RwSignal;
use madang_driver::ports::Memory;
use madang_llm::ModelList;
use serde_json::{Value, json};

use super::{Accounts, Source};
use crate::platform::local::{WebStorage, remembered};

const NAME: &str = "accounts";
/// It held one account for each service. A tab of that release would strip anything more from it.
const RELEASED_NAME: &str = "connections";

pub fn remembered_accounts() -> RwSignal<Accounts> {
    migrate(&WebStorage::shared());
    remembered(NAME)
}

fn migrate(memory: &dyn Memory) {
    let read = |name| serde_json::from_str::<Accounts>(&memory.get(name)?).ok();
    let Some(released) = read(RELEASED_NAME) else { return };
    let mut accounts = read(NAME).unwrap_or_default();
    accounts.adopt(released);
    memory.set(NAME, serde_json::to_string(&accounts).ok().as_deref());
    // A full storage refuses the copy, and then the original has to stay.
    if read(NAME) == Some(accounts) {
        memory.set(RELEASED_NAME, None);
    }
}

impl Accounts {
    pub(super) fn adopt(&mut self, released: Self) {
        let mut choices = released.choices;
        for mut account in released.accounts {
            let source = Source::Service(account.service);
            // Its models were in the service's order, where the first may be no chat model.
            let listed: Value = account.models.iter().map(|name| json!({ "id": name })).collect();
            account.take_list(&ModelList::read(&listed, Duration::ZERO).unwrap_or_default());
            // Everyone's default has the least name, and ends up first.
            let chosen = choices.iter().filter(|(_, model)| model.source == source);
            let mut chosen: BinaryHeap<_> =
                chosen.map(|(user, model)| (user, &model.name)).collect();
            while let Some((_, name)) = chosen.pop() {
                account.put_first(name);
            }
            let twin = self.accounts.iter().find(|it| it.endpoint("") == account.endpoint(""));
            let stored = match twin {
                Some(twin) => twin.first_model(),
                None => self.store(account),
            };
            for chosen in choices.values_mut().filter(|model| model.source == source) {
                chosen.number = stored.as_ref().map_or(0, |model| model.number);
            }
        }
        self.choices.extend(choices);
    }
}
