//! The arrows of rules and teleporters: all of them while they are being worked on, and otherwise
//! those of what is selected.

use egui::{Color32, Ui};

use super::{ArrowEnd, ArrowPainter};
use crate::app::editor::EditorContext;
use crate::app::editor::panels::{RulesView, verb};
use crate::app::settings::Tab;
use crate::app::theme;
use crate::dungeon::{Dungeon, Thing};
use crate::edit::{Editor, Link, Tool};
use crate::grid::STOREY_HEIGHT;
use crate::render::Point;

const RULE: Color32 = Color32::from_rgb(0xe8, 0x96, 0x50);
const PASSAGE: Color32 = Color32::from_rgb(0xc0, 0x90, 0xff);
/// With more of them picked out, their labels would hide the map.
pub(super) const MOST_LABELS: usize = 12;

pub fn draw_wires(ui: &Ui, cx: &EditorContext) {
    let (editor, sidebar) = (cx.editor(), cx.layout().sidebar);
    let (dungeon, has_tool) = (editor.dungeon(), editor.tool() == Tool::Wire);
    let has_tab = sidebar.shown && sidebar.tab == Tab::Rules;
    let has_selection = editor.inspected().is_some()
        || editor.selected_object().is_some()
        || !editor.selection().is_empty();
    // What is being dragged has left its arrows behind.
    if !has_tool && (editor.is_dragging() || !has_tab && !has_selection) {
        return;
    }
    let open = RulesView::load(ui.ctx()).listed_rule().filter(|_| has_tab);
    let (picked, others): (Vec<Link>, Vec<Link>) =
        editor.links().into_iter().partition(|link| match open {
            Some(_) => link.rule == open,
            None => is_selected(editor, link.from) || is_selected(editor, link.to),
        });
    let arrows = ArrowPainter::new(ui, cx);
    let end = |thing| end_at(&arrows, dungeon, thing);
    for link in others.iter().filter(|_| has_tool || has_tab) {
        arrows.arrow(
            end(link.from),
            end(link.to),
            if link.rule.is_some() { RULE } else { PASSAGE },
            "",
        );
    }
    for link in &picked {
        let label = label(dungeon, link).filter(|_| picked.len() <= MOST_LABELS);
        let colour = if link.rule.is_some() { theme::GOLD } else { PASSAGE };
        arrows.arrow(end(link.from), end(link.to), colour, label.unwrap_or_default());
    }
    if let Some(wire) = editor.loose_wire() {
        let pointer = ui.ctx().pointer_latest_pos().map(ArrowEnd::from);
        let to = wire.to.map(end).or(pointer);
        to.into_iter().for_each(|to| arrows.arrow(end(wire.from), to, theme::BRIGHT, ""));
    }
}

pub(super) fn is_selected(editor: &Editor, thing: Thing) -> bool {
    match thing {
        Thing::Element(at) => {
            editor.inspected() == Some(at.cell) || editor.selection().contains(at.cell)
        }
        Thing::Area(index) => editor.selected_object() == Some(index),
    }
}

pub(super) fn end_at(arrows: &ArrowPainter, dungeon: &Dungeon, thing: Thing) -> ArrowEnd {
    match thing {
        Thing::Element(place) => arrows.element(place),
        Thing::Area(index) if let Some(area) = dungeon.object(index) => {
            let ([x, y], z) =
                (dungeon.placed(area).middle().as_vec2().into(), area.level * STOREY_HEIGHT);
            arrows.point(Point { x, y, z: z as f32 }, area.level)
        }
        Thing::Area(_) => arrows.cell(Default::default()),
    }
}

/// The verb of the action that makes `link`.
fn label(dungeon: &Dungeon, link: &Link) -> Option<&'static str> {
    let (rule, name) = (&dungeon.rules()[link.rule?], link.to.name(dungeon));
    rule.then.iter().find(|action| action.target() == name).map(verb)
}
