//! The user's stamps: keeps the selection under a name, and selects or deletes one.

use std::collections::HashMap;

use egui::{Button, Context, Label, ScrollArea, Sense, TextEdit, TextureHandle};
use egui::{Ui, Vec2, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;

use super::Dialog;
use crate::app::editor::ui_command::UiCommand;
use crate::app::editor::{EditorContext, form};
use crate::app::preview::{self, PreviewRenderer};
use crate::app::text::Lines;
use crate::app::theme;
use crate::catalog::Catalog;
use crate::edit::{Command, Editor, StampError, Stamps, Worker};

const PICTURE: Vec2 = vec2(150.0, 104.0);
const COLUMNS: usize = 4;
const GAP: f32 = 8.0;

/// A stamp's name and its picture, unless it can't be read.
type Drawn = (String, Option<TextureHandle>);

struct StampsDialog {
    stamps: Stamps,
    renderer: PreviewRenderer,
    names: Vec<String>,
    /// Draws one stamp at a time, as they scroll into view.
    worker: Worker<(String, Catalog), Drawn>,
    in_progress: Option<String>,
    pictures: HashMap<String, Option<TextureHandle>>,
    new_name: String,
    /// The stamp whose deletion waits for a second click, since undo doesn't bring it back.
    to_delete: Option<String>,
    error: Option<StampError>,
    is_new: bool,
}

pub fn open(cx: &mut EditorContext) {
    let stamps = Stamps::new(cx.services.folders.data.join("stamps"));
    let dialog = StampsDialog::new(&cx.egui, stamps, cx.screen.dialogs.renderer.clone());
    super::open(cx, "Stamps", dialog);
}

impl StampsDialog {
    fn new(ctx: &Context, stamps: Stamps, renderer: PreviewRenderer) -> Self {
        let (ctx, waker) = (ctx.clone(), ctx.clone());
        let (folder, worker_renderer) = (stamps.clone(), renderer.clone());
        let paint = move |(name, catalog): (String, Catalog)| {
            let image = folder.load(&name).ok().map(|mut clip| {
                clip.bind(&catalog);
                worker_renderer.draw(&ctx, clip.dungeon(), clip.dungeon().grid().area(), PICTURE)
            });
            (name, image)
        };
        Self {
            names: stamps.names(),
            worker: Worker::new(paint, move || waker.request_repaint()),
            renderer,
            stamps,
            in_progress: None,
            pictures: HashMap::new(),
            new_name: String::new(),
            to_delete: None,
            error: None,
            is_new: true,
        }
    }

    /// Lists the folder afresh after `change` to it, or says why that failed.
    fn refresh(&mut self, ctx: &Context, change: Result<(), StampError>) {
        match change {
            Ok(()) => *self = Self::new(ctx, self.stamps.clone(), self.renderer.clone()),
            Err(error) => self.error = Some(error),
        }
        ctx.request_repaint();
    }

    fn save_row(&mut self, ui: &mut Ui, editor: &Editor) {
        if editor.selection().is_empty() {
            ui.weak("To keep a part of the map as a stamp, select it first.");
            return;
        }
        let offers_replacing = self.would_replace();
        let (field, button) = form::from_right(ui, |ui| {
            let button = theme::primary_button(if offers_replacing { "Replace" } else { "Save" });
            let button = ui.add_enabled(!self.new_name.trim().is_empty(), button);
            let field = TextEdit::singleline(&mut self.new_name);
            let hint = "A name for what is selected";
            (form::wide_text_field(ui, field, Lines::One, "Stamp's name", hint), button)
        });
        if std::mem::take(&mut self.is_new) {
            field.request_focus();
        }
        let enters = field.lost_focus() && ui.input(|it| it.key_pressed(egui::Key::Enter));
        if button.clicked() || enters {
            // Another window may have saved one of this name since the folder was listed.
            self.names = self.stamps.names();
        }
        let is_agreed = !self.would_replace() || button.clicked() && offers_replacing;
        if (button.clicked() || enters)
            && is_agreed
            && let Some(clip) = editor.copy_of_selection()
        {
            self.refresh(ui.ctx(), self.stamps.save(&self.new_name, &clip));
        }
    }

    fn would_replace(&self) -> bool {
        Stamps::replaced_by(&self.new_name, &self.names).is_some()
    }

    fn stamp(&mut self, ui: &mut Ui, name: &str, editor: &Editor, commands: &mut Vec<UiCommand>) {
        ui.set_width(PICTURE.x);
        let (texture, remark) = match self.pictures.get(name) {
            None => (None, Some("Drawing…")),
            Some(None) => (None, Some("Unreadable")),
            Some(Some(texture)) => (Some(texture), None),
        };
        let picture = preview::show(ui, texture, remark, PICTURE, Sense::click());
        picture
            .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Use {name}")));
        if !self.pictures.contains_key(name)
            && self.in_progress.is_none()
            && ui.is_rect_visible(picture.rect)
        {
            self.in_progress = Some(name.to_owned());
            self.worker.ask((name.to_owned(), editor.dungeon().catalog().clone()));
        }
        if picture.clicked() {
            match self.stamps.load(name) {
                Ok(clip) => {
                    commands.push(UiCommand::Run(Command::Paste(Some(clip.into()))));
                    ui.close();
                }
                Err(error) => self.error = Some(error),
            }
        }
        let is_confirming = self.to_delete.as_deref() == Some(name);
        let delete = |ui: &mut Ui| match is_confirming {
            true => ui.add(Button::new(egui::RichText::new("Delete for good").color(theme::RED))),
            false => form::small_button(ui, icon::TRASH, &format!("Delete {name}")),
        };
        let (_, delete) = form::split_row(ui, |ui| ui.add(Label::new(name).truncate()), delete);
        // A double click is no answer, as it lands before the question can be read.
        if delete.clicked() && is_confirming && !delete.double_clicked() {
            self.refresh(ui.ctx(), self.stamps.delete(name));
        } else if delete.clicked() {
            self.to_delete = Some(name.to_owned());
        }
    }
}

impl Dialog for StampsDialog {
    fn show(&mut self, ui: &mut Ui, editor: &Editor, commands: &mut Vec<UiCommand>) {
        ui.set_width((PICTURE.x + GAP) * COLUMNS as f32);
        self.worker.collect();
        if let Some((name, image)) = self.worker.answer().map(|answer| &**answer)
            && self.in_progress.take_if(|in_progress| in_progress == name).is_some()
        {
            self.pictures.insert(name.clone(), image.clone());
        }
        self.save_row(ui, editor);
        if let Some(error) = &self.error {
            ui.colored_label(theme::RED, error.to_string());
        }
        ui.separator();
        if self.names.is_empty() {
            let text = "No stamps yet. Those that you save can be used in every dungeon.";
            form::empty_state(ui, icon::STAMP, text);
        }
        ScrollArea::vertical().max_height(350.0).show(ui, |ui| {
            for row in self.names.clone().chunks(COLUMNS) {
                ui.horizontal_top(|ui| {
                    ui.spacing_mut().item_spacing.x = GAP;
                    for name in row {
                        ui.vertical(|ui| self.stamp(ui, name, editor, commands));
                    }
                });
            }
        });
        let hint = if self.names.is_empty() { "" } else { "Click a stamp to take it up." };
        if form::split_row(ui, |ui| ui.weak(hint), |ui| ui.button("Close")).1.clicked() {
            ui.close();
        }
    }
}
