//! The kind editor: the dungeon's own kinds and its packs', each with its settings, its frames and a
//! live preview. A change is made as soon as the mouse lets go, and is a step of undo.

mod frames;

use egui::{Button, ScrollArea, Ui};

use super::{Dialog, EditorContext, UiCommand, form};
use crate::app::editor::field_form;
use crate::app::kind_form::{KindPreview, settings, spare_height, text_field};
use crate::app::theme;
use crate::catalog::{Catalog, Definition, Entry};
use crate::edit::{Command, Editor, KindEdit};
use crate::words::{bare, counted};
use frames::FramesPanel;

const LIST_WIDTH: f32 = 190.0;
const ART_WIDTH: f32 = 420.0;
const FORM_WIDTH: f32 = 380.0;
const HEIGHT: f32 = 500.0;
const PREVIEW_HEIGHT: f32 = 220.0;

pub fn open(cx: &mut EditorContext, kind: String) {
    super::open(cx, "Kinds", KindEditor { wanted: Some(kind), ..KindEditor::default() });
}

/// Opens it at the fields of `kind`.
pub fn open_fields(cx: &mut EditorContext, kind: String) {
    let editor = KindEditor { wanted: Some(kind), page: Page::Fields, ..KindEditor::default() };
    super::open(cx, "Kinds", editor);
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Settings,
    Frames,
    Fields,
}

#[derive(Default)]
struct KindEditor {
    search: String,
    rows_in_view: std::ops::Range<usize>,
    /// A kind to go to, if the catalog has it by the next frame.
    wanted: Option<String>,
    draft: Option<Draft>,
    page: Page,
    frames: FramesPanel,
    preview: KindPreview,
}

/// The kind in hand.
struct Draft {
    /// What `stored` is from.
    catalog: Catalog,
    stored: Definition,
    edited: Definition,
    /// As it is being typed.
    name: String,
    /// How many of it are on the map.
    uses: usize,
    /// `catalog` with the kind as it was last previewed.
    preview: (Definition, Catalog),
}

impl Draft {
    fn of(editor: &Editor, entry: &Entry) -> Self {
        let catalog = editor.dungeon().catalog().clone();
        let stored = catalog.own_definition(entry);
        let name = bare(&stored.name).to_owned();
        let (preview, uses) =
            ((stored.clone(), catalog.clone()), editor.dungeon().uses_of(entry.kind()));
        Self { edited: stored.clone(), stored, name, uses, preview, catalog }
    }

    /// The catalog with the kind as it is edited, or why it can't be so.
    fn previewed(&mut self) -> Result<Catalog, String> {
        self.edited.validate_content().map_err(|fault| format!("It {fault}."))?;
        if self.preview.0 != self.edited {
            let mut sources = self.catalog.sources().clone();
            sources.kinds.push(self.edited.clone());
            self.preview = (self.edited.clone(), self.catalog.with_sources(sources));
        }
        let catalog = &self.preview.1;
        let is_lost = self.edited.look.sprite().is_some()
            && catalog.get(&self.edited.name).is_some_and(|it| it.pictures().is_empty());
        let is_own = |problem: &&crate::file::FileError| {
            self.edited
                .look
                .images()
                .any(|it| problem.path().ends_with(it.trim_start_matches("../")))
        };
        let problem = catalog.problems().find(is_own).filter(|_| is_lost);
        problem.map_or(Ok(catalog.clone()), |problem| Err(problem.to_string()))
    }
}

impl Dialog for KindEditor {
    fn show(&mut self, ui: &mut Ui, editor: &Editor, commands: &mut Vec<UiCommand>) {
        let (mut edits, height) = (Vec::new(), HEIGHT + spare_height(ui));
        let scrolls = self.follow(editor);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| self.list(ui, editor.dungeon().catalog(), scrolls));
            let Some(draft) = &mut self.draft else {
                ui.add_sized([ART_WIDTH + FORM_WIDTH, height], egui::Label::new("Choose a kind."));
                return;
            };
            let previewed = draft.previewed();
            ui.vertical(|ui| {
                ui.set_width(ART_WIDTH);
                self.frames.picture(
                    ui,
                    &mut draft.edited,
                    &draft.catalog,
                    height - PREVIEW_HEIGHT - 30.0,
                );
                if let Some(state) =
                    self.frames.state(&draft.edited).filter(|_| self.page == Page::Frames)
                {
                    self.preview.state = state;
                }
                let name = previewed.as_ref().map(|_| &*draft.edited.name).map_err(String::clone);
                self.preview.show(ui, &draft.preview.1, name, PREVIEW_HEIGHT);
            });
            ui.vertical(|ui| {
                ui.set_width(FORM_WIDTH);
                edits.extend(name_row(ui, draft));
                ui.horizontal(|ui| {
                    ui.selectable_value(&mut self.page, Page::Settings, "Settings");
                    ui.selectable_value(&mut self.page, Page::Frames, "Frames");
                    ui.selectable_value(&mut self.page, Page::Fields, "Fields");
                    ui.weak(format!("{} on the map", draft.uses));
                });
                ui.separator();
                let area = ScrollArea::vertical()
                    .id_salt("form")
                    .min_scrolled_height(height - 70.0)
                    .max_height(height - 70.0);
                area.auto_shrink(false).show(ui, |ui| match self.page {
 Page::Frames => {
                        self.wanted = self.wanted.take().or(self.frames.form(
                            ui,
                            &mut draft.edited,
                            &draft.catalog,
                        ))
                    }
                    Page::Settings => settings::show(ui, &mut draft.edited, &draft.catalog),
Page::Fields => {
    let nothing = "None yet. Each of its elements gets a value for a field, in the inspector.";
    field_form::declarations(ui, editor, &mut draft.edited.fields, nothing)
}
                });
            });
            // What the preview hasn't seen yet may be faulty, so it waits for the next frame. Fields
            // are not drawn, and the last one typed must not be lost as the dialog closes.
            let is_seen = match self.page {
                Page::Fields => draft.edited.validate_content().is_ok(),
                _ => previewed.is_ok() && draft.preview.0 == draft.edited,
            };
            let is_ready = is_seen && !ui.input(|input| input.pointer.any_down());
            if draft.edited != draft.stored && is_ready {
                // If it is refused, the form goes back to what is stored.
                let changed = std::mem::replace(&mut draft.edited, draft.stored.clone());
                edits.insert(0, KindEdit::Change(changed.into()));
            } else if draft.edited != draft.preview.0 && draft.edited.validate_content().is_ok() {
                ui.ctx().request_repaint();
            }
        });
        for edit in edits {
            self.wanted = edit.new_name(editor.dungeon().catalog()).or(self.wanted.take());
            commands.push(UiCommand::Run(Command::Kinds(edit)));
        }
        self.footer(ui, editor, commands);
    }
}

impl KindEditor {
    /// Takes up the kind that is wanted, or the one in hand as it now is. It says whether that is another.
    fn follow(&mut self, editor: &Editor) -> bool {
        let catalog = editor.dungeon().catalog();
        let own = |name: &str| {
            catalog.added().iter().find(|it| it.kind().name().eq_ignore_ascii_case(name))
        };
        let held = self.draft.as_ref().map(|draft| draft.stored.name.clone());
        let is_asked = self.wanted.is_some();
        let wanted = self.wanted.take().and_then(|name| own(&name));
        if wanted.is_none() && self.draft.as_ref().is_some_and(|draft| draft.catalog.is(catalog)) {
            return false;
        }
        // After a deletion none is in hand, or a second click would delete another.
        let first = catalog.added().first().filter(|_| is_asked);
        let entry = wanted.or_else(|| own(held.as_ref()?)).or(first);
        self.draft = entry.map(|entry| Draft::of(editor, entry));
        let is_another = entry.map(|entry| entry.kind().name()) != held.as_deref();
        if is_another {
            self.frames = FramesPanel::default();
        }
        is_another
    }

    fn list(&mut self, ui: &mut Ui, catalog: &Catalog, scrolls: bool) {
        let height = HEIGHT + spare_height(ui);
        ui.set_width(LIST_WIDTH);
        let field = egui::TextEdit::singleline(&mut self.search);
        form::wide_text_field(
            ui,
            field,
            crate::app::text::Lines::One,
            "Search the kinds",
            "Search",
        );
        let search = self.search.to_lowercase();
        let matches = |entry: &&Entry| {
            search.split_whitespace().all(|word| entry.kind().name().to_lowercase().contains(word))
        };
        let entries = Vec::from_iter(catalog.added().iter().filter(matches));
        let held = entries.iter().position(|it| {
            self.draft.as_ref().is_some_and(|draft| draft.stored.name == it.kind().name())
        });
        let (row, mut area) = (22.0, ScrollArea::vertical().id_salt("kinds").auto_shrink(false));
        if let Some(at) = held.filter(|at| scrolls && !self.rows_in_view.contains(at)) {
            area = area.vertical_scroll_offset(
                (at as f32 * (row + ui.spacing().item_spacing.y) - height / 2.0).max(0.0),
            );
        }
        area.min_scrolled_height(height - 30.0).max_height(height - 30.0).show_rows(
            ui,
            row,
            entries.len(),
            |ui, rows| {
                self.rows_in_view = rows.clone();
                for (at, entry) in rows.clone().zip(&entries[rows]) {
                    if form::item(ui, held == Some(at), entry.definition().title(), "")
                        .on_hover_text(entry.kind().name())
                        .clicked()
                    {
                        self.wanted = Some(entry.kind().name().to_owned());
                        ui.ctx().request_repaint();
                    }
                }
            },
        );
    }

    fn footer(&self, ui: &mut Ui, editor: &Editor, commands: &mut Vec<UiCommand>) {
        ui.add_space(8.0);
        let set = self.draft.as_ref().and_then(|draft| Some(draft.stored.name.split_once(':')?.0));
        let own = editor.dungeon().catalog().sources().kinds.iter();
        let held = own.filter(|kind| kind.name.split_once(':').map(|it| it.0) == set).count();
        form::from_right(ui, |ui| {
            ui.spacing_mut().button_padding = theme::ANSWER_PADDING;
            if ui.add(theme::primary_button("Done")).clicked() {
                ui.close();
            }
            let undo = editor.history().next_undo().filter(|name| name.ends_with(" kind"));
            if ui.add_enabled(undo.is_some(), Button::new("Undo")).clicked() {
                commands.push(UiCommand::Run(Command::Undo));
            }
            if let Some(set) = set.filter(|_| held > 0) {
                let about = format!(
                    "This dungeon holds {} of the set. In a pack, other dungeons can use them too.",
                    counted(held, "kind")
                );
                if ui.button(format!("Write \"{set}\" to its pack")).on_hover_text(about).clicked()
                {
                    commands.push(UiCommand::Run(Command::WritePack(set.to_owned())));
                }
            }
        });
    }
}

fn name_row(ui: &mut Ui, draft: &mut Draft) -> Option<KindEdit> {
    let kind = draft.stored.name.clone();
    let row = ui.horizontal(|ui| {
        let is_typed = text_field(ui, "Name of the kind", &mut draft.name, 170.0).lost_focus();
        let is_renamed = is_typed && !kind.ends_with(&format!(":{}", draft.name));
        let about = format!("It takes {} off the map too.", counted(draft.uses, "element"));
        match (ui.button("Duplicate").clicked(), ui.button("Delete").on_hover_text(about).clicked())
        {
            _ if is_renamed => Some(KindEdit::Rename { kind, name: draft.name.clone() }),
            (true, _) => Some(KindEdit::Duplicate(kind)),
            (_, true) => Some(KindEdit::Delete(kind)),
            _ => None,
        }
    });
    row.inner
}
