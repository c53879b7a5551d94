//! The map in the middle of the screen: draws the draft with its marks, and gives the mouse to the
//! active tool.

mod marks;
mod pick_mode;
mod pointer;
mod reference_image;
mod tutorial;
mod warm_up;
mod wire_prompt;

use egui::{CursorIcon, Response, Ui};

use super::{EditorContext, EditorScreen, input, minimap, overlay, storey_stack, view_bar};
use crate::app::viewport::Canvas;
use crate::dungeon::Dungeon;
use crate::edit::{Command, Gesture, Tool};
use crate::grid::Cell;
use crate::render::{Stage, Style};
use pick_mode::PickMode;
use pointer::Motion;

pub use pointer::PointerTracker;
pub use reference_image::ReferenceImage;
pub use warm_up::WarmUp;

/// An empty map is first shown this many cells each way from its middle.
pub const FIRST_VIEW: u16 = 6;

/// What the mouse is on.
#[derive(Default)]
pub struct Cursor {
    pub cell: Option<Cell>,
    pick_mode: PickMode,
}

pub fn show(ui: &mut Ui, cx: &mut EditorContext, canvas: &mut Canvas) {
    cx.screen.viewport.use_cell_size(cx.document.editor.dungeon().cell_size());
    let map = cx.screen.viewport.allocate(ui);
    input::handle(cx, &map, cx.screen.capture);
    if map.double_clicked() {
        cx.follow_inspected_stairs();
    }
    view_bar::show(cx);
    storey_stack::show(cx);
    cx.screen.analysis.follow(&cx.document.editor);
    let Some(drawn) = warm_up::drawable(cx) else { return };
    minimap::show(cx, &drawn);

    let mut stage = stage(&drawn, cx.layout().style, cx.top_level());
    marks::add(&mut stage, cx);
    cx.screen.viewport.draw(&stage, canvas);
    if cx.screen.viewport.renderer.needs_another_frame() {
        cx.egui.request_repaint();
    }
    reference_image::show(ui, cx);
    marks::draw_bounds(ui, cx);
    overlay::draw_objects(ui, cx);
    overlay::draw_room_labels(ui, cx);
    overlay::draw_lines(ui, cx);
    overlay::draw_field_arrows(ui, cx);
    overlay::draw_wires(ui, cx);
    tutorial::show(ui, cx);
    wire_prompt::show(ui, cx);
    explain_cursor(&map, cx);
}

/// `dungeon` up to the storey on `top_level`, or whole.
fn stage(dungeon: &Dungeon, mut style: Style, top_level: Option<i32>) -> Stage<'_> {
    style.markers = true;
    top_level.into_iter().fold(Stage::new(dungeon).styled(style), Stage::up_to)
}

/// Turns what the mouse did into a gesture on the map.
pub fn apply_motion(cx: &mut EditorContext, motion: Motion) {
    // The whole building hides the storey in hand, so a click only goes to what is under it.
    let is_looking =
        cx.screen.shows_building && !cx.editor().paints_roof() && !cx.editor().is_dragging();
    if let (true, Motion::Press(at, ..)) = (is_looking, motion) {
        let stage = stage(cx.document.editor.dungeon(), cx.layout().style, None);
        let pick = cx.screen.viewport.pick(&stage, at);
        cx.run(Command::GoToStorey(pick.cell().level));
    }
    let motion = if is_looking { Motion::Leave } else { motion };
    let top_level = (!cx.editor().paints_roof()).then(|| cx.editor().level());
    let mut point = |at, held, resets_mode: bool| {
        let editor = &cx.document.editor;
        let stage = stage(editor.undrafted(), cx.services.settings.layout.style, top_level);
        let EditorScreen { viewport, cursor, .. } = cx.screen;
        let pick = pick_mode::pick(editor, viewport, &stage, at);
        let sees_all = top_level.is_none() || editor.tool() == Tool::Eyedropper;
        let pick = if sees_all { pick } else { pick.on_storey_in_hand() };
        if resets_mode {
            cursor.pick_mode = PickMode::of(editor, &pick);
        }
        let pointer = cursor.pick_mode.pointer(editor, &pick, &viewport.camera, held);
        cursor.cell =
            Some(pointer.cell).filter(|&cell| editor.dungeon().grid().size().contains(cell));
        pointer
    };
    let gesture = match motion {
        Motion::Hover(at, held) => Gesture::Hover(point(at, held, true)),
        Motion::Press(at, held, button) => Gesture::Press(point(at, held, true), button),
        Motion::Drag(at, held) => Gesture::Drag(point(at, held, false)),
        Motion::Release => Gesture::Release,
        Motion::Cancel => Gesture::Cancel,
        Motion::Leave => {
            cx.screen.cursor.cell = None;
            Gesture::Leave
        }
    };
    cx.run(Command::Pointer(gesture));
    // The hint line and the panels have been drawn already.
    cx.egui.request_repaint();
}

fn explain_cursor(map: &Response, cx: &EditorContext) {
    let Some(cell) = cx.screen.cursor.cell.filter(|_| !cx.screen.viewport.is_panning()) else {
        return;
    };
    if cx.editor().tool() != Tool::Select || cx.editor().is_picking() {
        map.ctx.set_cursor_icon(CursorIcon::Crosshair);
    }
    let notes = cx.editor().dungeon().notes().iter();
    let mut texts = notes.filter(|note| note.cell == cell && !note.text.is_empty()).peekable();
    if texts.peek().is_some() && !cx.editor().is_dragging() {
        map.clone().on_hover_ui_at_pointer(|ui| {
            ui.set_max_width(ui.spacing().tooltip_width);
            texts.for_each(|note| drop(ui.label(&note.text)));
        });
    }
}
