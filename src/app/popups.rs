//! Keeps an open list above the dialog that it belongs to. Uses only egui.

use egui::{Context, Popup};

/// egui raises both a dialog that is pressed and a list that opens, and keeps their old order if
/// that is in one frame, as with a tap on a touchpad. A list that was open before is then hidden
/// behind its dialog. Call this last in a frame.
pub fn keep_above_dialog(ctx: &Context) {
    let Some(dialog) = ctx.memory(|memory| memory.top_modal_layer()) else { return };
    let layers = ctx.memory(|memory| memory.areas().visible_layer_ids());
    let mut level = layers.into_iter().filter(|layer| layer.order == dialog.order);
    if let Some(list) = level.find(|layer| Popup::is_id_open(ctx, layer.id)) {
        ctx.set_sublayer(dialog, list);
    }
}
