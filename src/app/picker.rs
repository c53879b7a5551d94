//! Choosing a file to read or to write. Uses `file` and `question`.

mod file_system;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Align2, Context, Event, Key, Modifiers};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use super::file_names::{file_name, has_extension};
use super::question::Question;
use crate::file::{self, NameError};
use file_system::CheckedFileSystem;

const CHOSEN: egui::Color32 = egui::Color32::from_rgb(0x9a, 0x74, 0x2c);

/// Of the dialog's window. Only one is open at a time.
pub const ID: &str = "file dialog";

pub struct Picker {
    dialog: Box<FileDialog>,
    /// What the name of a file to write may end in. The first is added to a name that has none.
    extensions: &'static [&'static str],
    /// A file that exists under the completed name, which the dialog itself didn't ask about.
    replacing: Option<PathBuf>,
    /// A name that was typed, and why the dialog will ask for another.
    refused: Option<(String, NameError)>,
    /// What was typed in the frame in which a slash opened the path box.
    path_begun: Option<String>,
}

/// How a picker has closed.
#[derive(Clone)]
pub enum Picked {
    File(PathBuf),
    Cancelled,
}

impl Picker {
    /// For a file that exists. `kind` says what files with `extensions` are.
    pub fn for_reading(
        title: &str,
        folder: &Path,
        kind: &str,
        extensions: Vec<&'static str>,
    ) -> Self {
        let filter = Filter::new(move |path: &Path| has_extension(path, &extensions));
        let dialog = dialog(title, folder).add_file_filter(kind, filter);
        let mut dialog = Box::new(dialog.default_file_filter(kind));
        dialog.pick_file();
        Self::of(dialog)
    }

    /// For a file to write, called `stem` to begin with. It asks before naming one that exists.
    pub fn for_writing(
        title: &str,
        folder: &Path,
        stem: &str,
        extensions: &'static [&'static str],
    ) -> Self {
        let name = format!("{}.{}", file::portable_stem(stem), extensions[0]);
        let mut dialog = Box::new(dialog(title, folder).default_file_name(&name));
        dialog.save_file();
        Self { extensions, ..Self::of(dialog) }
    }

    /// For a folder that exists.
    pub fn for_folder(title: &str, folder: &Path) -> Self {
        let mut dialog = Box::new(dialog(title, folder));
        dialog.pick_directory();
        Self::of(dialog)
    }

    fn of(dialog: Box<FileDialog>) -> Self {
        let (replacing, refused, path_begun) = (None, None, None);
        Self { dialog, extensions: &[], replacing, refused, path_begun }
    }

    /// Draws it, and answers once it has closed.
    pub fn show(&mut self, ctx: &Context) -> Option<Picked> {
        if let Some((name, reason)) = &self.refused {
            let text = format!("A file can't be called \"{name}\" on every system: {reason}.");
            let question = Question::new("Choose another name", [("Back", ())]);
            question.show_text(ctx, &text)?;
            self.dialog.config_mut().default_file_name.clone_from(name);
            self.dialog.save_file();
            self.refused = None;
            return None;
        }
        if let Some(path) = &self.replacing {
            let answers = [("Replace", Picked::File(path.clone())), ("Cancel", Picked::Cancelled)];
            let question = Question::new("Replace the file?", answers).without_default();
            return question.show_text(ctx, &format!("{} exists.", path.display()));
        }
        // The dialog writes the chosen file's name in the colour of a selection's background.
        let style = ctx.global_style();
        ctx.global_style_mut(|style| style.visuals.selection.bg_fill = CHOSEN);
        self.update_dialog(ctx);
        ctx.set_global_style(style);
        let typed = match self.dialog.state() {
            DialogState::Open => return None,
            DialogState::Picked(path) => Some(path.clone()),
            _ => None,
        };
        ctx.request_repaint();
        let Some(typed) = typed else { return Some(Picked::Cancelled) };
        if self.extensions.is_empty() {
            return Some(Picked::File(typed));
        }
        let path = completed(&typed, self.extensions);
        if let Err(reason) = check_name(&typed).and(check_name(&path)) {
            self.refused = Some((file_name(&typed), reason));
            return None;
        }
        if path == typed || !path.exists() {
            return Some(Picked::File(path));
        }
        self.replacing = Some(path);
        None
    }

    /// A slash begins a whole path. The dialog swallows it, and opens its path box with the
    /// present folder in it, so the slash is typed again over that.
    fn update_dialog(&mut self, ctx: &Context) {
        if let Some(text) = self.path_begun.take() {
            let select_all = key_press(Modifiers::COMMAND, Key::A);
            ctx.input_mut(|input| drop(input.events.splice(..0, [select_all, Event::Text(text)])));
        }
        let begins_path =
            !ctx.egui_wants_keyboard_input() && ctx.input(|input| input.key_pressed(Key::Slash));
        self.dialog.update(ctx);
        if begins_path && ctx.egui_wants_keyboard_input() {
            self.path_begun = Some(ctx.input(|input| typed_text(&input.events)));
            ctx.request_repaint();
        }
    }
}

fn check_name(path: &Path) -> Result<(), NameError> {
    file::check_name(&file_name(path))
}

fn key_press(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

fn typed_text(events: &[Event]) -> String {
    let pieces = events.iter().filter_map(|event| match event {
        Event::Text(text) => Some(text.as_str()),
        _ => None,
    });
    pieces.collect()
}

fn dialog(title: &str, folder: &Path) -> FileDialog {
    let folder = if folder.is_dir() { folder } else { Path::new(".") };
    let mut dialog = FileDialog::with_file_system(Arc::new(CheckedFileSystem))
        .id(ID)
        .title(title)
        .initial_directory(folder.to_owned())
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size([760.0, 440.0])
        .show_pinned_folders(false)
        // On Linux these are the system's own mounts. Removable drives are listed everywhere.
        .show_devices(cfg!(any(windows, target_os = "macos")));
    let labels = dialog.labels_mut();
    labels.open_button = "Open".into();
    labels.save_button = "Save".into();
    labels.cancel_button = "Cancel".into();
    labels.overwrite = "Replace".into();
    dialog
}

/// `typed` with one extension. Typing over the name that is offered leaves that name's behind.
fn completed(typed: &Path, extensions: &[&str]) -> PathBuf {
    let without = typed.with_extension("");
    if !has_extension(typed, extensions) {
        let last_part = extensions[0].rsplit('.').next().unwrap_or_default();
        let stem = if has_extension(typed, &[last_part]) { &without } else { typed };
        stem.with_added_extension(extensions[0])
    } else if has_extension(&without, extensions) {
        without
    } else {
        typed.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use egui_file_dialog::FileSystem;
    use egui_kittest::Harness;

    use super::*;
    use crate::app::test_window::TestWindow;

    #[cfg(unix)]
    #[test]
    fn a_path_typed_from_its_first_slash_is_the_one_opened() {
        let [here, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let file = dunce::canonicalize(elsewhere.path()).unwrap().join("crypt.ron");
        std::fs::write(&file, "").unwrap();
        // A slow frame takes several keys at once.
        for in_first_frame in [1, 3] {
            let mut window =
                showing(Picker::for_reading("Open", here.path(), "Dungeons", vec!["ron"]));
            let (start, rest) = file.to_str().unwrap().split_at(in_first_frame);
            let slash = key_press(Modifiers::NONE, Key::Slash);
            window.input_mut().events.extend([slash, Event::Text(start.into())]);
            window.step();
            window.event(Event::Text(rest.into()));
            window.key_up(Key::Slash);
            window.press(Key::Enter);
            assert_eq!(window.state().as_ref(), Some(&file));
        }
    }

    fn showing(mut picker: Picker) -> TestWindow<Option<PathBuf>> {
        let frame = move |ui: &mut egui::Ui, picked: &mut Option<PathBuf>| {
            if let Some(Picked::File(path)) = picker.show(ui.ctx()) {
                *picked = Some(path);
            }
        };
        let harness = Harness::builder().build_ui_state(frame, None);
        let mut window = TestWindow::driving(harness, |it| it.run_steps(4));
        window.settle();
        window
    }

    fn enter(window: &mut TestWindow<Option<PathBuf>>, name: &str) {
        window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        window.send([Event::Text(name.into())]);
        window.press(Key::Enter);
    }

    #[test]
    fn a_name_that_windows_cannot_have_is_refused_and_another_can_be_typed() {
        let folder = tempfile::tempdir().unwrap();
        let mut window = showing(Picker::for_writing("Save as", folder.path(), "crypt", &["ron"]));
        for (name, reason) in
            [("CON", "device"), ("nul.txt", "device"), ("end.", "a dot"), ("what?", "none of")]
        {
            enter(&mut window, name);
            assert!(window.shows(reason), "{name}");
            assert_eq!(*window.state(), None);
            window.click("Back");
        }
        enter(&mut window, "console");
        let meant = dunce::canonicalize(folder.path()).unwrap().join("console.ron");
        assert_eq!(*window.state(), Some(meant));
    }

    #[test]
    fn neither_the_name_that_is_offered_nor_a_new_folder_is_a_device() {
        let folder = tempfile::tempdir().unwrap();
        let mut window = showing(Picker::for_writing("Save as", folder.path(), "con", &["ron"]));
        window.press(Key::Enter);
        assert_eq!(window.state().as_deref().map(file_name).as_deref(), Some("con-1.ron"));

        let refusal = CheckedFileSystem.create_dir(&folder.path().join("aux")).unwrap_err();
        assert!(refusal.to_string().contains("AUX for a device"));
        CheckedFileSystem.create_dir(&folder.path().join("art")).unwrap();
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_typed_name_ends_up_with_one_extension() {
        for typed in ["saga", "saga.ron", "saga.campaign.ron"] {
            let path = completed(Path::new(typed), &["campaign.ron"]);
            assert_eq!(path, Path::new("saga.campaign.ron"));
        }
        for (typed, meant) in [
            ("crypt", "crypt.ron"),
            ("iron", "iron.ron"),
            ("crypt.v2", "crypt.v2.ron"),
            ("crypt.json", "crypt.json.ron"),
            ("CRYPT.RON", "CRYPT.RON"),
            ("/maps/crypt.ron.ron", "/maps/crypt.ron"),
        ] {
            assert_eq!(completed(Path::new(typed), &["ron"]), Path::new(meant));
        }
    }
}
