//! A room's driver, as a value that views can follow.

use std::{cell::Ref, rc::Rc, time::Duration};

use leptos::{ev, prelude::*, task::spawn_local};
use madang_driver::{Driver, Notice};
use madang_rooms::{
    item::Item,
    protocol::{Context, RoomState},
};
use send_wrapper::SendWrapper;

use super::{Shell, library};
use crate::ui::{self, Alert, Button};

mod words {
    phrases! {
        gone = "다른 탭에서 삭제되어 더는 없습니다.", "That is gone: it was deleted in another tab.", "別のタブで削除されたため、もうありません。";
        overtaken = "다른 탭에서 먼저 바꾸어서, 여기서 한 마지막 변경은 저장되지 않았습니다.",
            "Another tab changed this first, so the last change made here was not kept.",
            "別のタブが先に変更したため、ここでの最後の変更は保存されませんでした。";
    }
}

/// It lasts for the visit, so a game and a reply go on while another page is open.
pub struct Live<R: RoomState> {
    driver: &'static SendWrapper<Rc<Driver<R>>>,
    changed: Trigger,
    pub shell: Shell,
}

impl<R: RoomState> Clone for Live<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: RoomState> Copy for Live<R> {}

impl<R: RoomState> Live<R> {
    pub async fn start(shell: Shell) -> Self {
        let changed = Trigger::new();
        let driver = Driver::start(Rc::clone(shell.library), move || changed.notify()).await;
        let live = Self { driver: Box::leak(Box::new(SendWrapper::new(driver))), changed, shell };
        // What was asked for before a model was there goes as soon as one is.
        Effect::watch(
            move || shell.connections.track(),
            move |(), _, _| live.driver.advance(),
            false,
        );
        // A tab that comes back into view may have slept through midnight.
        window_event_listener(ev::visibilitychange, move |_| live.driver.advance());
        live
    }

    /// The driver, for acting on the room. Nothing is tracked.
    pub fn driver(self) -> &'static Rc<Driver<R>> {
        self.driver
    }

    /// The driver, for an effect that has to run again when the room changes.
    pub fn watched(self) -> &'static Driver<R> {
        self.changed.track();
        self.driver
    }

    /// The room, tracked. It cannot be changed while this is held.
    pub fn read(self) -> Ref<'static, R> {
        self.watched().room()
    }

    /// A copy of part of the room, which wakes its readers only when that part changes.
    pub fn part<T: PartialEq + Send + Sync + 'static>(self, pick: fn(&R) -> T) -> Memo<T> {
        Memo::new(move |_| pick(&self.read()))
    }

    pub fn change<T>(self, change: impl FnOnce(&mut R, &dyn Context) -> T) -> T {
        self.driver.change(change)
    }

    pub fn stop(self) {
        self.driver.stop();
    }

    pub fn open(self, item: Item) {
        spawn_local(self.driver().open(item));
    }

    pub fn item(self) -> Signal<Option<Item>> {
        self.part(R::item).into()
    }

    pub fn waiting_until(self) -> Signal<Option<Duration>> {
        Memo::new(move |_| self.watched().waiting_until()).into()
    }

    pub fn is_busy_elsewhere(self) -> Memo<bool> {
        Memo::new(move |_| self.watched().is_busy_elsewhere())
    }

    /// Says so when another tab, or the store, has got in the way.
    pub fn notice(self) -> impl IntoView + use<R> {
        let notice = Memo::new(move |_| self.watched().notice());
        move || {
            let text = match notice.get()? {
                Notice::Gone => words::gone(),
                Notice::Overtaken => words::overtaken(),
                Notice::NotDeleted => library::failed(),
            };
            Some(view! {
                <Alert>
                    <p>{text}</p>
                    <Button
                        label=ui::words::close()
                        on_press=move || self.driver.dismiss_notice()
                    />
                </Alert>
            })
        }
    }
}
