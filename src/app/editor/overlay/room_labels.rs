//! The numbers and names of the rooms on the storey in hand, drawn in points over the map.

use egui::{Align2, FontId, Rect, Ui, vec2};

use crate::app::editor::EditorContext;
use crate::app::theme;
use crate::render::Point;

/// Below this zoom, in points, a label is only its number, and below the second there is none.
const LEAST_ZOOM_FOR_NAMES: f32 = 0.45;
const LEAST_ZOOM: f32 = 0.17;
const RADIUS: f32 = 9.5;
const NAME_WIDTH: f32 = 180.0;
/// The most cells that a name reaches from its label.
const NAME_CELLS: u16 = 8;

pub fn draw_room_labels(ui: &Ui, cx: &EditorContext) {
    let (viewport, editor, draft) = (&cx.screen.viewport, cx.editor(), cx.editor().draft());
    if cx.top_level().is_none() || viewport.scale() < LEAST_ZOOM {
        return;
    }
    let painter = ui.painter_at(viewport.rect());
    let (objects, level) = (editor.drafted_objects(), editor.level());
    let near = viewport.cells_in_view_on(level..=level).grown(NAME_CELLS);
    for room in objects.rooms.iter().filter(|room| near.contains(room.cell)) {
        let object = draft.object(room.object).filter(|it| draft.placed(it).is_shown());
        let (Some(object), number, cell) = (object, room.number, room.cell) else { continue };
        let at = viewport.to_screen(Point::on_floor(draft.grid(), cell));
        if !viewport.rect().expand(NAME_WIDTH).contains(at) {
            continue;
        }
        let mut badge = at;
        if !object.name.is_empty() && viewport.scale() >= LEAST_ZOOM_FOR_NAMES {
            let font = FontId::proportional(12.5);
            let name = painter.layout(object.name.clone(), font, theme::BRIGHT, NAME_WIDTH);
            let size = vec2(name.size().x + 2.0 * RADIUS + 12.0, name.size().y.max(2.0 * RADIUS));
            let plate = Rect::from_center_size(at, size);
            painter.rect_filled(plate, RADIUS, theme::WELL.gamma_multiply(0.8));
            badge = plate.left_center() + vec2(RADIUS, 0.0);
            let text =
                Align2::LEFT_CENTER.anchor_size(badge + vec2(RADIUS + 4.0, 0.0), name.size());
            painter.galley(text.min, name, theme::BRIGHT);
        }
        painter.circle(badge, RADIUS, theme::WELL, (1.2, theme::GOLD));
        theme::paint_centred(
            &painter,
            badge,
            number,
            if number < 100 { 11.5 } else { 8.5 },
            theme::GOLD,
        );
    }
}
