//! The Tools menu.

use egui::Key;
use egui_phosphor::regular as icon;

use super::{Action, Effect, Menu, PLAIN, SHIFT, Section};
use crate::app::editor::EditorContext;
use crate::edit::{Command, Options, Shape, Tool};

pub(super) fn tools_menu() -> Menu {
    let sections = vec![
        Section::of(Tool::ALL.iter().copied().map(tool)),
        Section::of([NAME_ROOMS]),
        Section::submenu("Shape", Shape::ALL.map(shape)),
        Section::of([SMALLER, LARGER]),
    ];
    Menu { title: "Tools", sections }
}

pub fn tool(tool: Tool) -> Action {
    let named = icon::ICONS.iter().find(|(name, _)| *name == tool.definition().icon);
    let (_, icon) = named.expect("every tool names an icon");
    let action = Action::with_effect(tool.definition().title, icon, Effect::UseTool(tool));
    let held = if tool.needs_shift() { SHIFT } else { PLAIN };
    Key::from_name(&tool.definition().key.to_string()).map_or(action, |key| action.key(held, key))
}

/// Makes drags cover `shape`.
pub fn shape(shape: Shape) -> Action {
    let (name, icon, key) = match shape {
        Shape::Brush => ("Freehand", icon::SCRIBBLE, Key::Num1),
        Shape::Line => ("Line", icon::LINE_SEGMENT, Key::Num2),
        Shape::Rectangle => ("Rectangle", icon::RECTANGLE, Key::Num3),
        Shape::Ellipse => ("Ellipse", icon::CIRCLE, Key::Num4),
        Shape::Fill => ("Fill up to the walls", icon::PAINT_BUCKET, Key::Num5),
    };
    Action::with_effect(name, icon, Effect::UseShape(shape)).key(PLAIN, key)
}

const NAME_ROOMS: Action = Action::new("Name rooms", icon::TAG, |cx| {
    cx.run(Command::UseTool(Tool::Note));
    set_options(cx, |options| options.names_rooms = true);
})
.key(SHIFT, Key::N);

const SMALLER: Action = Action::new("Smaller brush", icon::MINUS_CIRCLE, |cx| {
    set_options(cx, |options| options.size = options.size.saturating_sub(1));
})
.key(PLAIN, Key::OpenBracket)
.repeating();
const LARGER: Action = Action::new("Larger brush", icon::PLUS_CIRCLE, |cx| {
    set_options(cx, |options| options.size = options.size.saturating_add(1));
})
.key(PLAIN, Key::CloseBracket)
.repeating();

pub fn set_options(cx: &mut EditorContext, change: impl FnOnce(&mut Options)) {
    let mut options = cx.editor().options().clone();
    change(&mut options);
    if options != *cx.editor().options() {
        cx.run(Command::SetOptions(Box::new(options)));
    }
}
