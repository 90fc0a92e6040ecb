//! Rooms to files, and copies of them.

use madang_driver::Archive;
use madang_rooms::{
    chat::{MessageRef, Room, markdown},
    record::Records,
};

use super::{Session, words};
use crate::{
    platform::{clock, files},
    ui,
};

async fn open_room(session: Session) -> Option<(Room, Records)> {
    let item = session.kept_item()?;
    let room = session.room();
    Some((room, session.shell.library.records(item).await.ok()?))
}

pub async fn export_json(session: Session) {
    if let Some((room, records)) = open_room(session).await {
        files::download(&format!("{}.json", room.title), &Archive::from(records).to_json());
    }
}

pub async fn export_markdown(session: Session) {
    if let Some((room, records)) = open_room(session).await {
        files::download(
            &format!("{}.md", room.title),
            &markdown(&room, &records.all(), ui::words::you()),
        );
    }
}

/// Opens a copy of the room: all of it, or a branch that ends with this message.
pub async fn copy(session: Session, last: Option<MessageRef>) {
    let Some(original) = session.kept_item() else { return };
    let library = session.shell.library;
    let mut copy = session.room().copy_as(clock::fresh_id());
    let copied = if let Some(last) = last {
        copy.title = words::branch_of(&copy.title);
        library.branch(original, &copy, last).await
    } else {
        copy.title = words::copy_of(&copy.title);
        library.duplicate(original, &copy).await
    };
    if let Ok(item) = copied {
        session.shell.connections.copy_choices(&original.to_string(), &item.to_string());
        session.driver().open(item).await;
    }
}
