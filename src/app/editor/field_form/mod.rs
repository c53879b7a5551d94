//! The widgets of typed fields, which the inspector and the dialogs share: one for a value of any
//! type, and a list of declarations.

mod declarations;
mod options;
mod value;

use egui::Ui;

use super::form::Field;

pub use declarations::declarations;
pub use value::{ValueChange, ValueForm};

/// A text field whose text counts only once it is left, and that text if it was changed.
fn finished_text(ui: &mut Ui, field: Field) -> (Option<String>, egui::Response) {
    let typed = field.bare(ui);
    let id = typed.response.id.with("unfinished");
    if let Some(text) = typed.text {
        ui.data_mut(|data| data.insert_temp(id, Some(text)));
    }
    let is_left = typed.is_finished || !typed.response.has_focus();
    let text = is_left.then(|| ui.data_mut(|data| data.remove_temp::<Option<String>>(id)));
    (text.flatten().flatten().filter(|_| typed.is_finished), typed.response)
}
