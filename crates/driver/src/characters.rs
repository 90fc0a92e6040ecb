//! The library's characters and personas. They need no room, so they have no driver.

use madang_catalog::Shelf;
use madang_rooms::{
    chat::{Character, Profile},
    item::Item,
    record::{Range, Records},
};

use crate::{Library, ports::StoreError};

impl Library {
    /// The rows of all of them.
    pub async fn profiles(&self) -> Result<Vec<Profile>, StoreError> {
        Ok(self.store.read(vec![Range::all(Shelf::Characters)]).await?.all())
    }

    /// One with its card, unless it is gone or damaged.
    pub async fn character(&self, item: Item) -> Result<Option<Character>, StoreError> {
        Ok(Character::read(&self.records(item).await?).ok())
    }

    /// Stores a new one, and returns it. If its twin is here already, that is returned instead.
    pub async fn add_character(&self, character: Character) -> Result<Character, StoreError> {
        let profile = character.profile();
        if let Some(twin) = self.profiles().await?.iter().find(|it| it.is_twin_of(&profile))
            && let Some(twin) = self.character(twin.item()).await?
        {
            return Ok(twin);
        }
        self.save_character(character, None).await
    }

    /// Stores one that was edited from `before`, and returns it. If another tab has changed it
    /// since, that change stands, and this one is stored as a copy.
    pub async fn save_character(
        &self,
        character: Character,
        before: Option<Profile>,
    ) -> Result<Character, StoreError> {
        let copy = character.copy_as(self.host.fresh_id());
        let ranges = [character.item().ranges(), copy.item().ranges()].concat();
        let save = move |stored: &mut Records| {
            let is_overtaken = stored.latest().is_ok_and(|now: Profile| Some(now) != before);
            let saved = if is_overtaken { copy } else { character };
            stored.0.extend(saved.records().0);
            saved
        };
        let (_, saved) = self.store.rewrite(ranges, save).await?;
        self.store.ask_to_persist();
        Ok(saved)
    }
}
