//! The player's saves and replays: where they are kept, and the list that offers them.

mod list;
mod store;

pub use store::{
    EXTENSIONS as RECORD_EXTENSIONS, PendingSave, Purpose, SaveLabel, SaveStore, is_record,
};
