//! Cut, copy and paste through the system's clipboard, so that they work between windows.

use super::EditorContext;
use crate::app::document::report;
use crate::dungeon::Clip;
use crate::edit::{Command, Editor};

/// Runs `command`, a cut or a copy, and offers the clip to other windows.
pub fn export(cx: &mut EditorContext, command: Command) {
    let work =
        cx.document.work(if matches!(command, Command::Cut) { "Cutting" } else { "Copying" });
    let copy = |editor: &mut Editor| (editor.run(command), editor.clip().map(Clip::to_text));
    cx.document.edit(work, cx.services, copy, |(outcome, text), _, services| {
        report(outcome, &mut services.notices);
        text.into_iter().for_each(|text| services.egui.copy_text(text));
    });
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
pub fn paste(cx: &mut EditorContext, text: String) {
    let paste =
        move |it: &mut Editor| it.run(Command::Paste(Clip::from_text(&text).ok().map(Box::new)));
    cx.screen.shows_building = false;
    cx.document.edit(cx.document.work("Pasting"), cx.services, paste, |outcome, _, services| {
        report(outcome, &mut services.notices)
    });
}
