//! Cut, copy and paste through the system's clipboard, so that they work between windows.

use super::EditorContext;
use crate::dungeon::Clip;
use crate::edit::Command;

/// Runs `command`, a cut or a copy, and offers the clip to other windows.
pub fn export(cx: &mut EditorContext, command: Command) {
    cx.run(command);
    if let Some(clip) = cx.editor().clip() {
        cx.egui.copy_text(clip.to_text());
    }
}

/// Asks the window for the clipboard's text, which comes to [`paste`] unless there is none.
pub fn request(cx: &mut EditorContext) {
    if cx.editor().clip().is_some() {
        cx.run(Command::Paste(None));
    }
    cx.screen.paste_frame = Some(cx.egui.cumulative_frame_nr() + 1);
    cx.egui.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
}

/// Starts pasting the clip in `text`, or the last clip if that is some other text.
pub fn paste(cx: &mut EditorContext, text: &str) {
    cx.run(Command::Paste(Clip::from_text(text).ok().map(Box::new)));
}
