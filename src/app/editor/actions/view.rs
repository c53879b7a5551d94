//! The View and Help menus.

use egui::Key;
use egui_phosphor::regular as icon;

use super::{Action, COMMAND, COMMAND_SHIFT, Effect, Menu, PLAIN, SHIFT, Section, WHOLE_BUILDING};
use crate::app::editor::EditorContext;
use crate::app::editor::finder::Finder;
use crate::app::frame_times;
use crate::grid::Zone;
use crate::render::{Cutaway, View};

pub(super) fn view_menu() -> Menu {
    let sections = vec![
        Section::of([TOP_DOWN, WHOLE_BUILDING, TURN_LEFT, TURN_RIGHT]),
        Section::of([ZOOM_IN, ZOOM_OUT, ACTUAL_SIZE, FIT]),
        Section::of([GRID, LIGHTING, TRACING]),
        Section::submenu("Walls", WALLS),
        Section::submenu("Zones", ZONES),
        Section::submenu("Tabs", super::TABS),
        Section::of([PALETTE, SIDEBAR, MINIMAP, FRAME_TIMES]),
    ];
    Menu { title: "View", sections }
}

pub(super) fn help_menu() -> Menu {
    Menu { title: "Help", sections: vec![Section::of([FIND_COMMAND, FIND_KIND, HELP])] }
}

pub const TOP_DOWN: Action = Action::new("Top-down view", icon::SQUARES_FOUR, |cx| {
    let camera = &mut cx.screen.viewport.camera;
    camera.set_view(if camera.view() == View::TopDown { View::Isometric } else { View::TopDown });
})
.key(PLAIN, Key::D)
.checked(|cx| cx.screen.viewport.camera.view() == View::TopDown);
pub const TURN_LEFT: Action =
    Action::new("Turn the view left", icon::ARROWS_COUNTER_CLOCKWISE, |cx| {
        cx.screen.viewport.camera.turn(-1)
    })
    .key(PLAIN, Key::Comma);
pub const TURN_RIGHT: Action = Action::new("Turn the view right", icon::ARROWS_CLOCKWISE, |cx| {
    cx.screen.viewport.camera.turn(1)
})
.key(PLAIN, Key::Period);

pub const ZOOM_IN: Action =
    Action::new("Zoom in", icon::MAGNIFYING_GLASS_PLUS, |cx| cx.screen.viewport.zoom_steps(1))
        .key(PLAIN, Key::Plus)
        .key(PLAIN, Key::Equals)
        .repeating();
pub const ZOOM_OUT: Action =
    Action::new("Zoom out", icon::MAGNIFYING_GLASS_MINUS, |cx| cx.screen.viewport.zoom_steps(-1))
        .key(PLAIN, Key::Minus)
        .repeating();
const ACTUAL_SIZE: Action = Action::new("Actual size", icon::NUMBER_SQUARE_ONE, |cx| {
    cx.screen.viewport.camera.set_zoom(cx.egui.pixels_per_point().round().max(1.0));
})
.key(PLAIN, Key::Num0);
pub const FIT: Action =
    Action::new("Zoom to fit", icon::CORNERS_OUT, |cx| cx.fit()).key(PLAIN, Key::F);

pub const GRID: Action = Action::new("Grid", icon::HASH, |cx| cx.layout_mut().style.grid ^= true)
    .key(PLAIN, Key::G)
    .checked(|cx| cx.layout().style.grid);
pub const LIGHTING: Action =
    Action::new("Lighting", icon::FLAME, |cx| cx.layout_mut().style.lighting ^= true)
        .key(PLAIN, Key::L)
        .checked(|cx| cx.layout().style.lighting);
const TRACING: Action = Action::new("Imported picture", icon::IMAGE, |cx| {
    cx.layout_mut().tracing = !shows_tracing(cx);
    cx.screen.viewport.camera.set_view(View::TopDown);
})
.when(|cx| cx.editor().dungeon().details().tracing.is_some())
.checked(shows_tracing);

fn shows_tracing(cx: &EditorContext) -> bool {
    let has_one = cx.editor().dungeon().details().tracing.is_some();
    has_one && cx.layout().tracing && cx.screen.viewport.camera.view() == View::TopDown
}

const FRAME_TIMES: Action =
    Action::new("Frame times", icon::GAUGE, |cx| frame_times::toggle(&cx.egui))
        .key(PLAIN, frame_times::KEY)
        .checked(|cx| frame_times::are_shown(&cx.egui));

pub const WALLS: [Action; 3] = [
    cutaway("Cut near walls low", icon::SQUARE_HALF, Cutaway::Near),
    cutaway("Cut all walls low", icon::SQUARE_HALF_BOTTOM, Cutaway::All).key(PLAIN, Key::K),
    cutaway("Show walls whole", icon::WALL, Cutaway::None).key(SHIFT, Key::K),
];

const fn cutaway(name: &'static str, icon: &'static str, cutaway: Cutaway) -> Action {
    Action::with_effect(name, icon, Effect::ToggleCutaway(cutaway))
}

const SIDES: &[Zone] = &[Zone::North, Zone::East, Zone::South, Zone::West];
pub const ZONES: [Action; 8] = [
    zones("Show Top: hangings and markers", icon::LAMP_PENDANT, &[Zone::Top]),
    zones("Show Center: props and figures", icon::CHAIR, &[Zone::Center]),
    zones("Show Bottom: the ground", icon::DIAMOND, &[Zone::Bottom]),
    zones("Show all sides: walls and doors", icon::WALL, SIDES),
    zones("Show North sides", icon::ARROW_LINE_UP, &[Zone::North]),
    zones("Show East sides", icon::ARROW_LINE_RIGHT, &[Zone::East]),
    zones("Show South sides", icon::ARROW_LINE_DOWN, &[Zone::South]),
    zones("Show West sides", icon::ARROW_LINE_LEFT, &[Zone::West]),
];

const fn zones(name: &'static str, icon: &'static str, zones: &'static [Zone]) -> Action {
    Action::with_effect(name, icon, Effect::ToggleZones(zones))
}

const PALETTE: Action =
    Action::new("Palette", icon::SWATCHES, |cx| cx.layout_mut().palette ^= true)
        .key(PLAIN, Key::F9)
        .checked(|cx| cx.layout().palette);
const SIDEBAR: Action =
    Action::new("Sidebar", icon::SIDEBAR_SIMPLE, |cx| cx.layout_mut().sidebar.shown ^= true)
        .key(PLAIN, Key::F10)
        .checked(|cx| cx.layout().sidebar.shown);
const MINIMAP: Action =
    Action::new("Minimap", icon::MAP_TRIFOLD, |cx| cx.layout_mut().minimap ^= true)
        .key(PLAIN, Key::M)
        .checked(|cx| cx.layout().minimap);

pub const FIND_COMMAND: Action = Action::new("Find a command", icon::MAGNIFYING_GLASS, |cx| {
    cx.screen.finder = Some(Finder::default())
})
.key(COMMAND, Key::K)
.key(COMMAND_SHIFT, Key::P);
const FIND_KIND: Action = Action::new("Search the palette", icon::LIST_MAGNIFYING_GLASS, |cx| {
    cx.layout_mut().palette = true;
    cx.screen.palette.focus_search();
})
.global_key(COMMAND, Key::F);
const HELP: Action =
    Action::new("Keys and mouse", icon::KEYBOARD, |cx| cx.screen.shows_help = true)
        .global_key(PLAIN, Key::F1);
