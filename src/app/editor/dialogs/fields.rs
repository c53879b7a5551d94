//! The fields that the dungeon declares, for itself or for a class. Each change is made at once.

use egui::{ScrollArea, Ui};

use super::{Dialog, EditorContext, UiCommand, form, kinds};
use crate::app::editor::field_form;
use crate::app::theme;
use crate::dungeon::Dungeon;
use crate::edit::{Command, Declarer, Editor, FieldEdit};

const WIDTH: f32 = 400.0;
const HEIGHT: f32 = 380.0;

/// A kind that isn't built in declares its fields itself, in the kind editor.
pub fn open(cx: &mut EditorContext, declarer: Declarer) {
    let dungeon = cx.editor().dungeon();
    match declarer {
        Declarer::Class(name)
            if dungeon.class_fields(&name).is_empty()
                && dungeon.catalog().added().iter().any(|it| it.kind().name() == name) =>
        {
            kinds::open_fields(cx, name)
        }
        _ => {
            cx.run(Command::EndTyping);
            super::open(cx, "Fields", FieldsDialog(declarer));
        }
    }
}

struct FieldsDialog(Declarer);

impl FieldsDialog {
    /// Who gets the fields.
    fn whose(&self, dungeon: &Dungeon) -> String {
        match &self.0 {
            Declarer::Dungeon => "The dungeon itself has these fields.".to_owned(),
            Declarer::Class(name) => {
                match dungeon.catalog().get(name).filter(|it| it.kind().name() == name) {
                    Some(entry) => {
                        let title = entry.definition().title().to_lowercase();
                        format!(
                            "Every {title} in this dungeon has these fields, beside any of its own."
                        )
                    }
                    None => format!("Every object of the class {name:?} has these fields."),
                }
            }
        }
    }
}

impl Dialog for FieldsDialog {
    fn show(&mut self, ui: &mut Ui, editor: &Editor, commands: &mut Vec<UiCommand>) {
        let old = self.0.fields(editor.dungeon());
        let mut fields = old.to_vec();
        ui.set_width(WIDTH);
        ui.label(self.whose(editor.dungeon()));
        ui.separator();
        let area = ScrollArea::vertical().min_scrolled_height(HEIGHT).max_height(HEIGHT);
        area.auto_shrink(false).show(ui, |ui| {
            let nothing =
                "None yet. A field has a type and a default, and is filled in in the sidebar.";
            field_form::declarations(ui, editor, &mut fields, nothing);
        });
        if fields != old {
            commands
                .push(UiCommand::Run(Command::Fields(FieldEdit::Declare(self.0.clone(), fields))));
        }
        ui.add_space(8.0);
        form::from_right(ui, |ui| {
            ui.spacing_mut().button_padding = theme::ANSWER_PADDING;
            if ui.add(theme::primary_button("Done")).clicked() {
                ui.close();
            }
        });
    }
}
