//! The export dialog: the choices, a picture of the result, and what will be dropped.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align, ColorImage, Context, Layout, Rect, ScrollArea, Sense, TextureHandle};
use egui::{Color32, TextureOptions, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::form;
use super::jobs::Order;
use crate::app::document::Desk;
use crate::app::question::Question;
use crate::app::theme;
use crate::dungeon::Dungeon;
use crate::edit::Worker;
use crate::format::{self, Format, Options, Warning};

const LIST_WIDTH: f32 = 170.0;
const PREVIEW: Vec2 = vec2(460.0, 320.0);
const FORM_WIDTH: f32 = 220.0;
const HEIGHT: f32 = PREVIEW.y + 116.0;
/// Pixels to a point. Twice the usual is smooth on a plain screen, and sharp on a dense one.
const DENSITY: f32 = 2.0;

type Choice = (&'static Format, Options);

/// What an export with `options` would be.
#[derive(PartialEq)]
struct Outlook {
    options: Options,
    picture: Option<ColorImage>,
    measure: String,
    warnings: Result<Vec<Warning>, String>,
}

pub(in crate::app::document) struct Dialog {
    dungeon: Dungeon,
    /// Where the file is likely to go, less its extension.
    stem: PathBuf,
    selection_only: bool,
    chosen: Option<Choice>,
    previewer: Option<Worker<Choice, Outlook>>,
    shown: Option<(Arc<Outlook>, Option<TextureHandle>)>,
}

impl Outlook {
    fn of(dungeon: &Dungeon, path: PathBuf, (format, options): Choice) -> Self {
        let warnings =
            format::rehearse(dungeon, path, &options).map_err(|it| it.cause().to_string());
        let room = (PREVIEW * DENSITY).round();
        let preview = format.preview(dungeon, &options, [room.x as u32, room.y as u32]);
        let picture = preview.as_ref().map(|it| {
            let size = [it.picture.width() as usize, it.picture.height() as usize];
            ColorImage::from_rgba_unmultiplied(size, &it.picture)
        });
        Self {
            options,
            picture,
            measure: preview.map(|it| it.measure).unwrap_or_default(),
            warnings,
        }
    }
}

impl Dialog {
    pub fn new(dungeon: &Dungeon, stem: PathBuf) -> Self {
        let dungeon = dungeon.clone();
        Self { dungeon, stem, selection_only: false, chosen: None, previewer: None, shown: None }
    }

    /// What is chosen, with no path yet.
    pub(super) fn order(&self) -> Option<(&'static Format, Order)> {
        let (format, options) = self.chosen.clone()?;
        let known = self.outlook().and_then(|it| it.warnings.clone().ok()).unwrap_or_default();
        Some((format, Order { path: PathBuf::new(), options, known, seen: None }))
    }

    /// That of what is chosen now, once it has been worked out.
    fn outlook(&self) -> Option<&Outlook> {
        let ((outlook, _), (_, options)) = self.shown.as_ref().zip(self.chosen.as_ref())?;
        (outlook.options == *options).then_some(outlook)
    }

    /// Whether to export, once that is answered.
    pub fn show(&mut self, ctx: &Context, desk: &mut Desk) -> Option<bool> {
        let selection = desk.editor.selection().bounds();
        let is_refused = self.outlook().is_some_and(|it| it.warnings.is_err());
        let width = LIST_WIDTH + PREVIEW.x + FORM_WIDTH + 28.0;
        let question = Question::new("Export", [("Export…", true), ("Cancel", false)]);
        let answer = question.width(width).ready(!is_refused).show(ctx, |ui| {
            ui.horizontal_top(|ui| {
                let mut column = |width, add: &mut dyn FnMut(&mut Ui)| {
                    ui.allocate_ui_with_layout(
                        vec2(width, HEIGHT),
                        Layout::top_down(Align::Min),
                        |ui| {
                            ui.set_min_size(vec2(width, HEIGHT));
                            add(ui);
                        },
                    );
                    ui.add_space(4.0);
                };
                column(LIST_WIDTH, &mut |ui| form::list(ui, desk.settings));
                column(PREVIEW.x, &mut |ui| self.result(ui));
                column(FORM_WIDTH, &mut |ui| {
                    form::settings(
                        ui,
                        &mut desk.settings.export,
                        selection.is_some(),
                        &mut self.selection_only,
                    );
                });
            });
        });
        self.follow(
            ctx,
            form::chosen(&desk.settings.export, selection.filter(|_| self.selection_only)),
        );
        answer
    }

    /// Asks for the outlook of `choice`, and takes in the latest that is ready.
    fn follow(&mut self, ctx: &Context, choice: Option<Choice>) {
        let previewer = self.previewer.get_or_insert_with(|| {
            let (dungeon, stem, ctx) = (self.dungeon.clone(), self.stem.clone(), ctx.clone());
            let work = move |choice: Choice| {
                Outlook::of(&dungeon, stem.with_added_extension(choice.0.extensions()[0]), choice)
            };
            Worker::new(work, move || ctx.request_repaint())
        });
        if let Some(choice) =
            choice.filter(|new| self.chosen.as_ref().is_none_or(|old| old.1 != new.1))
        {
            previewer.ask(choice.clone());
            self.chosen = Some(choice);
            ctx.request_repaint();
        }
        previewer.collect();
        if let Some(outlook) = previewer.answer()
            && self.shown.as_ref().is_none_or(|(shown, _)| !Arc::ptr_eq(shown, outlook))
        {
            let upload = |picture| ctx.load_texture("export", picture, TextureOptions::LINEAR);
            self.shown = Some((outlook.clone(), outlook.picture.clone().map(upload)));
            ctx.request_repaint();
        }
    }

    fn result(&self, ui: &mut Ui) {
        let (well, _) = ui.allocate_exact_size(PREVIEW, Sense::hover());
        let (painter, outlook) = (ui.painter(), self.outlook());
        painter.rect(well, 6, theme::WELL, (1.0, theme::LINE), egui::StrokeKind::Inside);
        if let Some((_, Some(texture))) = &self.shown {
            let (size, room) = (texture.size_vec2(), well.shrink(6.0));
            let frame =
                Rect::from_center_size(well.center(), size * (room.size() / size).min_elem());
            let tint = Color32::WHITE.gamma_multiply(if outlook.is_some() { 1.0 } else { 0.35 });
            painter.image(texture.id(), frame, Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0), tint);
        }
        let Some(Outlook { measure, warnings, .. }) = outlook else {
            return drop(ui.weak("Drawing…"));
        };
        ui.weak(measure);
        let say = |ui: &mut Ui, symbol: &str, colour, text: &str| {
            ui.horizontal_top(|ui| {
                ui.colored_label(colour, symbol);
                ui.add(egui::Label::new(crate::words::capitalised(text)).wrap());
            });
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            ui.spacing_mut().item_spacing.y = 2.0;
            match warnings {
                Err(cause) => say(ui, icon::WARNING_OCTAGON, theme::RED, cause),
                Ok(all) if all.is_empty() => say(ui, icon::CHECK, theme::FAINT, "No warnings"),
                Ok(all) => {
                    all.iter().for_each(|it| say(ui, icon::WARNING, theme::AMBER, &it.to_string()))
                }
            }
        });
    }
}
