//! What the player starts with: cash, lives, ground to build on, and towers.

use egui::{Button, DragValue, Sense, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;

use super::{edit, number};
use crate::app::editor::analysis::Marks;
use crate::app::editor::panels::{Desk, form};
use crate::app::theme;
use crate::catalog::Blueprint;
use crate::dungeon::Numbers;
use crate::edit::{Command, DefenseEdit, Editor, Tool};
use crate::game::defense::is_tower_site;
use crate::grid::{Colour, Kind, Trait, Zone};

const OPEN: Colour = Colour::from_hex(0x6ee08a);
const FORBIDDEN: Colour = Colour::from_hex(0xff5a5a);
const TILE: f32 = 44.0;

pub(in crate::app::editor::panels) fn show(ui: &mut Ui, desk: &mut Desk) {
    let dungeon = desk.editor.dungeon();
    let (numbers, own) = (dungeon.defense_numbers(), dungeon.defense());
    form::section(ui, "The player starts with", |_| ());
    let cash = setting(ui, desk, "Cash", numbers.cash, 0, own.cash.is_some());
    edit(desk, cash.map(DefenseEdit::Cash));
    let lives = setting(ui, desk, "Lives", numbers.lives, 1, own.lives.is_some());
    edit(desk, lives.map(DefenseEdit::Lives));
    form::section(ui, "Where towers may stand", |_| ());
    brushes(ui, desk);
    ui.weak("Green ground can be built on. Paint over it with either brush; a right-drag erases.");
    form::section(ui, "Towers that stand at the start", |_| ());
    let can_be_placed = |tower: &&Blueprint| {
        tower.levels.iter().any(|level| dungeon.catalog().kind(&level.look).has(Trait::Tower))
    };
    for tower in numbers.towers.iter().filter(can_be_placed) {
        form::row(ui, &tower.title(), |ui| levels(ui, desk, tower));
    }
}

/// A number with a default: its new value if it was changed, which is `None` for the default.
fn setting(
    ui: &mut Ui,
    desk: &mut Desk,
    name: &str,
    mut value: u32,
    least: u32,
    is_own: bool,
) -> Option<Option<u32>> {
    form::row(ui, name, |ui| {
        let is_changed =
            number(ui, desk, name, DragValue::new(&mut value).range(least..=Numbers::MOST));
        let reset = format!("Use the default {}", name.to_lowercase());
        let is_reset = form::small_button_if(ui, is_own, icon::ARROW_COUNTER_CLOCKWISE, &reset);
        if is_reset { Some(None) } else { is_changed.then_some(Some(value)) }
    })
}

fn brushes(ui: &mut Ui, desk: &mut Desk) {
    let entries = desk.editor.dungeon().catalog().entries();
    let brushes = [
        (Trait::AllowsTowers, icon::CHECK, "Allow"),
        (Trait::ForbidsTowers, icon::PROHIBIT, "Forbid"),
    ];
    ui.columns(brushes.len(), |columns| {
        for (ui, (effect, symbol, name)) in columns.iter_mut().zip(brushes) {
            let Some(kind) = entries.iter().map(|it| it.kind()).find(|it| it.has(effect)) else {
                continue;
            };
            let button = Button::new(format!("{symbol} {name}")).selected(is_in_hand(desk, kind));
            if ui.add_sized([ui.available_width(), 22.0], button).clicked() {
                take_up(desk, kind);
            }
        }
    });
}

fn levels(ui: &mut Ui, desk: &mut Desk, tower: &Blueprint) {
    let catalog = desk.editor.dungeon().catalog();
    ui.horizontal_wrapped(|ui| {
        for (number, level) in (1..).zip(&tower.levels) {
            let kind = catalog.kind(&level.look);
            if !kind.has(Trait::Tower) {
                continue;
            }
            let (rect, response) = ui.allocate_exact_size(vec2(TILE + 12.0, TILE), Sense::click());
            let (name, is_chosen) =
                (format!("Place {}, level {number}", tower.name), is_in_hand(desk, &kind));
            let fill = match (is_chosen, response.hovered() || response.has_focus()) {
                (true, _) => theme::CHOSEN,
                (false, true) => theme::HOVERED,
                (false, false) => theme::RAISED,
            };
            ui.painter().rect_filled(rect, 6, fill);
            desk.thumbnails.paint(ui, rect.shrink(2.0), catalog, &kind.clone().into());
            response
                .widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, &name));
            if response.on_hover_text(format!("{name}\n{}", tower.about)).clicked() {
                take_up(desk, &kind);
            }
        }
    });
}

fn is_in_hand(desk: &Desk, kind: &Kind) -> bool {
    desk.editor.tool() == Tool::Paint && desk.editor.options().kind == kind.name()
}

fn take_up(desk: &mut Desk, kind: &Kind) {
    desk.run(Command::UseTool(Tool::Paint));
    desk.run(Command::ChooseKind(kind.name().to_owned()));
}

/// Whether towers or their plots are being painted.
pub(in crate::app::editor::panels) fn is_siting(editor: &Editor) -> bool {
    let kind = || editor.dungeon().catalog().kind(&editor.options().kind);
    editor.tool() == Tool::Paint
        && [Trait::Tower, Trait::AllowsTowers, Trait::ForbidsTowers]
            .iter()
            .any(|&it| kind().has(it))
}

pub(in crate::app::editor::panels) fn mark_sites(marks: &mut Marks, editor: &Editor) {
    let grid = editor.draft().grid();
    let is_forbidden = |cell| grid.block(cell).traits(Zone::Top).has(Trait::ForbidsTowers);
    marks.patch(grid.size().area(), |cell| is_tower_site(grid.block(cell)), OPEN);
    marks.patch(grid.size().area(), is_forbidden, FORBIDDEN);
}
