//! A list that may have many thousands of rows, of any heights, in a scroll area. Only the rows in
//! view are laid out. The others are taken to be as high as they last were.

use egui::{Ui, UiBuilder};

/// The height of a row that has never been in view.
const USUAL_HEIGHT: f32 = 23.0;
/// Rows this near to the view are laid out too, so that Tab can reach the next.
const MARGIN: f32 = 60.0;

/// Calls `row` for those of `count` rows that are in view. `name` tells it from other lists.
pub fn show(ui: &mut Ui, name: &str, count: usize, row: impl FnMut(&mut Ui, usize)) {
    show_with_open(ui, name, count, None, row);
}

/// The same, and for the row that is `open` wherever it is, since that may have the keyboard.
pub fn show_with_open(
    ui: &mut Ui,
    name: &str,
    count: usize,
    open: Option<usize>,
    mut row: impl FnMut(&mut Ui, usize),
) {
    let id = ui.id().with(name);
    let mut heights: Vec<f32> = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    heights.resize(count, USUAL_HEIGHT);
    // In a scope, the number of rows doesn't change the ids of what follows.
    let list = |ui: &mut Ui| {
        let (seen, mut skipped) = (ui.clip_rect().y_range().expand(MARGIN), 0.0);
        let mut cursor = ui.cursor().top();
        for (index, height) in heights.iter_mut().enumerate() {
            let top = cursor + skipped;
            if (top + *height < seen.min || top > seen.max) && open != Some(index) {
                skipped += *height;
                continue;
            }
            ui.add_space(std::mem::take(&mut skipped));
            ui.scope_builder(UiBuilder::new().id(id.with(index)), |ui| row(ui, index));
            cursor = ui.cursor().top();
            *height = cursor - top;
        }
        if skipped > 0.0 {
            ui.allocate_space([0.0, (skipped - ui.spacing().item_spacing.y).max(0.0)].into());
        }
    };
    if count > 0 {
        ui.scope(list);
    }
    ui.data_mut(|data| data.insert_temp(id, heights));
}
