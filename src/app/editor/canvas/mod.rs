//! The map in the middle of the screen: draws the draft with its marks, and gives the mouse to the
//! tool in hand.

mod aim;
mod lesson;
mod marks;
mod pointing;
mod tracing;

use egui::{CursorIcon, Response, Ui};

use super::{EditorScreen, analysis, input, minimap, view_bar};
use crate::app::viewport::Canvas;
use crate::edit::{Command, Gesture, Tool};
use crate::grid::Cell;
use crate::render::{Stage, Style};
use aim::Aim;
use pointing::Motion;

pub use pointing::Pointing;
pub use tracing::Backdrop;

/// An empty map is first shown this many cells each way from its middle.
pub const FIRST_VIEW: u16 = 6;

/// What the mouse is on.
#[derive(Default)]
pub struct Cursor {
    pub cell: Option<Cell>,
    aim: Aim,
}

pub fn show(ui: &mut Ui, screen: &mut EditorScreen, canvas: &mut Canvas) {
    let map = screen.viewport.allocate(ui);
    input::handle(screen, &map, screen.claims);
    view_bar::show(screen);
    minimap::show(screen);

    let mut stage = Stage::new(screen.editor.draft()).styled(style(screen));
    screen.live.follow(&screen.editor);
    marks::add(&mut stage, screen);
    screen.viewport.draw(&stage, canvas);
    tracing::show(ui, screen);
    let on_routes = screen.layout.sidebar.shows_routes() || screen.editor.tool() == Tool::Route;
    analysis::draw_lines(ui, &screen.viewport, &screen.editor, &screen.live, on_routes);
    lesson::show(ui, screen);
    explain_cursor(&map, screen);
}

fn style(screen: &EditorScreen) -> Style {
    let mut style = screen.layout.style;
    style.markers = true;
    style
}

/// Turns what the mouse did into a gesture on the map.
pub fn perform(screen: &mut EditorScreen, motion: Motion) {
    let mut point = |at, held, aims_afresh: bool| {
        let stage = Stage::new(screen.editor.dungeon()).styled(style(screen));
        let pick = screen.viewport.pick(&stage, at);
        if aims_afresh {
            screen.cursor.aim = Aim::of(&screen.editor, &pick);
        }
        let pointer =
            screen.cursor.aim.pointer(&screen.editor, &pick, &screen.viewport.camera, held);
        screen.cursor.cell =
            Some(pointer.cell).filter(|&cell| screen.editor.dungeon().grid().contains(cell));
        pointer
    };
    let gesture = match motion {
        Motion::Hover(at, held) => Gesture::Hover(point(at, held, true)),
        Motion::Press(at, held, button) => Gesture::Press(point(at, held, true), button),
        Motion::Drag(at, held) => Gesture::Drag(point(at, held, false)),
        Motion::Release => Gesture::Release,
        Motion::Cancel => Gesture::Cancel,
        Motion::Leave => {
            screen.cursor.cell = None;
            Gesture::Leave
        }
    };
    screen.run(Command::Pointer(gesture));
    // The hint line and the panels have been drawn already.
    screen.ctx.request_repaint();
}

fn explain_cursor(map: &Response, screen: &EditorScreen) {
    let Some(cell) = screen.cursor.cell.filter(|_| !screen.viewport.is_panning()) else { return };
    if screen.editor.tool() != Tool::Select {
        map.ctx.set_cursor_icon(CursorIcon::Crosshair);
    }
    let notes = screen.editor.dungeon().notes().iter();
    let mut texts = notes.filter(|note| note.cell == cell && !note.text.is_empty()).peekable();
    if texts.peek().is_some() && !screen.editor.is_dragging() {
        map.clone().on_hover_ui_at_pointer(|ui| {
            ui.set_max_width(ui.spacing().tooltip_width);
            texts.for_each(|note| drop(ui.label(&note.text)));
        });
    }
}
