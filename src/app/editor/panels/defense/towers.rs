//! What the player starts with: cash, lives, ground to build on, and towers.

use egui::{Button, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use crate::app::editor::overlay::Marks;
use crate::app::editor::panels::controls::{
    brush, is_selected_brush, roster_button, select_brush, setting,
};
use crate::app::editor::panels::game::PLAYTEST;
use crate::app::editor::panels::{PanelContext, form};
use crate::edit::{Editor, Tool};
use crate::game::defense::data::{DefenseConfig, TowerDefinition};
use crate::game::defense::is_tower_site;
use crate::game::defense::plugin::DefenseEdit;
use crate::grid::{Colour, Kind, Trait, Zone};

pub const TITLE: &str = "Towers";
const OPEN: Colour = Colour::from_hex(0x6ee08a);
const FORBIDDEN: Colour = Colour::from_hex(0xff5a5a);
const TILE: Vec2 = vec2(38.0, 44.0);

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let dungeon = cx.editor.dungeon();
    let (config, own) = (dungeon.defense_config(), dungeon.defense());
    form::section(ui, "The player starts with", |_| ());
    let cash = setting(ui, cx, "Cash", config.cash, 0..=DefenseConfig::MOST, own.cash.is_some());
    cx.edit(cash.map(DefenseEdit::Cash));
    let lives =
        setting(ui, cx, "Lives", config.lives, 1..=DefenseConfig::MOST, own.lives.is_some());
    cx.edit(lives.map(DefenseEdit::Lives));
    form::section(ui, "Where towers may stand", |_| ());
    brushes(ui, cx);
    ui.weak("Green ground can be built on. Paint over it with either brush; a right-drag erases.");
    form::section(ui, "Towers that stand at the start", |_| ());
    for (index, tower) in config.towers.iter().enumerate() {
        // A look that several levels share places the first of them.
        let places = |&(level, ref kind): &(usize, Kind)| {
            kind.has(Trait::Tower) && config.tower_drawn_as(kind.name()) == Some((index, level))
        };
        let kinds = tower.all_levels().map(|level| dungeon.catalog().kind(&level.look));
        let kinds = Vec::from_iter(kinds.enumerate().filter(places));
        if !kinds.is_empty() {
            form::row(ui, &tower.title(), |ui| levels(ui, cx, tower, &kinds));
        }
    }
    ui.add_space(4.0);
    roster_button(ui, cx, "Edit the towers", "tower");
}

fn brushes(ui: &mut Ui, cx: &mut PanelContext) {
    let entries = cx.editor.dungeon().catalog().entries();
    let brushes = [
        (Trait::AllowsTowers, icon::CHECK, "Allow"),
        (Trait::ForbidsTowers, icon::PROHIBIT, "Forbid"),
    ];
    ui.columns(brushes.len(), |columns| {
        for (ui, (effect, symbol, name)) in columns.iter_mut().zip(brushes) {
            let Some(kind) = entries.iter().map(|it| it.kind()).find(|it| it.has(effect)) else {
                continue;
            };
            let button =
                Button::new(format!("{symbol} {name}")).selected(is_selected_brush(cx, kind));
            if ui.add_sized([ui.available_width(), 22.0], button).clicked() {
                select_brush(cx, kind);
            }
        }
    });
}

fn levels(ui: &mut Ui, cx: &mut PanelContext, tower: &TowerDefinition, kinds: &[(usize, Kind)]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        for (level, kind) in kinds {
            let (name, about) = match tower.fork_of(*level).map(|it| &tower.forks[it]) {
                Some(fork) => (fork.name.clone(), &fork.about),
                None => (format!("level {}", level + 1), &tower.about),
            };
            brush(ui, cx, kind, TILE, &format!("Place {}, {name}", tower.name), about);
        }
    });
}

/// Whether towers or their sites are being painted.
fn is_painting_sites(editor: &Editor) -> bool {
    let kind = || editor.dungeon().catalog().kind(&editor.options().kind);
    let traits = [Trait::Tower, Trait::AllowsTowers, Trait::ForbidsTowers];
    editor.tool() == Tool::Paint && traits.iter().any(|&it| kind().has(it))
}

/// Shows where towers may stand, on this page or while that is being painted.
pub fn mark(marks: &mut Marks, editor: &Editor, page: Option<&str>) {
    if page == Some(PLAYTEST) || (page != Some(TITLE) && !is_painting_sites(editor)) {
        return;
    }
    let grid = editor.draft().grid();
    let is_forbidden = |cell| grid.block(cell).traits(Zone::Top).has(Trait::ForbidsTowers);
    marks.patch(
        grid.area(),
        |cell| is_tower_site(grid.block(cell)) && grid.has_headroom(cell),
        OPEN,
    );
    marks.patch(grid.area(), is_forbidden, FORBIDDEN);
}
