//! Cut, copy and paste through the system's clipboard, so that they work between windows.

use super::EditorScreen;
use crate::edit::{Clip, Command};

/// Runs `command`, a cut or a copy, and offers the clip to other windows.
pub fn take(screen: &mut EditorScreen, command: Command) {
    screen.run(command);
    if let Some(clip) = screen.editor.clip() {
        screen.ctx.copy_text(clip.to_text());
    }
}

/// Asks the window for the clipboard's text, which comes to [`paste`] unless there is none.
pub fn ask(screen: &mut EditorScreen) {
    if screen.editor.clip().is_some() {
        screen.run(Command::Paste(None));
    }
    screen.paste_frame = Some(screen.ctx.cumulative_frame_nr() + 1);
    screen.ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
}

/// Takes up the clip in `text`. If that is some other text, it takes up the last clip.
pub fn paste(screen: &mut EditorScreen, text: &str) {
    screen.run(Command::Paste(Clip::from_text(text).ok().map(Box::new)));
}
