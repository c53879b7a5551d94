//! Opening the dungeons that come with the program.

use super::App;
use crate::app::command::{AppCommand, Source};
use crate::app::document::FileAction;
use crate::dungeon::Shipped;

impl App {
    /// Levels are linked by their files, so an example of several is first copied to the disk.
    pub(super) fn open_shipped(&mut self, example: Shipped) {
        if example.levels().count() == 1 {
            return self.run(FileAction::OpenShipped(example));
        }
        match example.copy_into(&self.services.folders.data.join("examples")) {
            Ok(path) => {
                let folder = path.parent().unwrap_or(&path).display();
                let text = format!("This copy is yours to change. Its levels are in {folder}");
                self.services.notices.toast(text);
                self.handle(AppCommand::Open(Source::File(path)));
            }
            Err(error) => self.services.notices.error("The example could not be copied", error),
        }
    }
}
