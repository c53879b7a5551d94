//! The waves: a chart of their strength, and a table in which the chosen one lies open.

use egui::{Button, DragValue, Grid, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::edit;
use crate::app::editor::panels::chart::{self, Bar};
use crate::app::editor::panels::controls;
use crate::app::editor::panels::controls::{menu, number};
use crate::app::editor::panels::{Desk, form};
use crate::app::theme;
use crate::game::defense::data::{DefenseConfig, Wave, WaveGroup};
use crate::game::defense::plugin::DefenseEdit;

const ANY_ROUTE: &str = "Any route";

pub(in crate::app::editor::panels) fn show(ui: &mut Ui, desk: &mut Desk, chosen: &mut usize) {
    let dungeon = desk.editor.dungeon();
    let (numbers, is_own) = (dungeon.defense_config(), !dungeon.defense().waves.is_empty());
    let last = numbers.waves.len() - 1;
    *chosen = last.min(*chosen);
    let resets = form::section(ui, "Strength", |ui| {
        form::small_button_if(ui, is_own, icon::ARROW_COUNTER_CLOCKWISE, "Use the default waves")
    });
    edit(desk, resets.then_some(DefenseEdit::UseDefaultWaves));
    let strengths = Vec::from_iter(numbers.waves.iter().map(|wave| wave.strength(&numbers)));
    let bars = Vec::from_iter((1..).zip(&strengths).map(|(number, &strength)| Bar {
        value: strength as f32,
        colour: theme::GOLD,
        text: format!("Wave {number}: strength {strength}"),
    }));
    *chosen = chart::show(ui, &bars, Some(*chosen)).unwrap_or(*chosen);
    // One line either way, so that the first change doesn't move the table under the cursor.
    ui.weak(if is_own {
        "These are this map's own waves."
    } else {
        "These are the default waves."
    });
    ui.spacing_mut().item_spacing.y = 2.0;
    let open = *chosen;
    for (index, wave) in numbers.waves.iter().enumerate() {
        let text = format!("{}.  {}", index + 1, summary(wave, &numbers));
        let strength = RichText::new(strengths[index].to_string()).weak();
        if form::item(ui, index == open, text, strength).clicked() {
            *chosen = index;
        }
        if index == open {
            ui.push_id(index, |ui| groups(ui, desk, &numbers, index));
            buttons(ui, desk, index, last, chosen);
        }
    }
    if ui.add_sized([ui.available_width(), 22.0], Button::new((icon::PLUS, "New wave"))).clicked() {
        edit(desk, Some(DefenseEdit::DuplicateWave(last)));
        *chosen = last + 1;
    }
}

/// A mob's name as the player reads it. An unknown one stays as the file spells it.
fn title(kind: &str, numbers: &DefenseConfig) -> String {
    numbers.mob_named(kind).map_or_else(|| kind.to_owned(), |it| numbers.mobs[it].title())
}

fn summary(wave: &Wave, numbers: &DefenseConfig) -> String {
    let words = |it: &WaveGroup| format!("{} ×{}", title(&it.kind, numbers), it.count);
    let groups = Vec::from_iter(wave.groups.iter().map(words));
    if groups.is_empty() { "No mobs".to_owned() } else { groups.join(", ") }
}

/// What can be done to a wave as a whole. The choice follows it.
fn buttons(ui: &mut Ui, desk: &mut Desk, wave: usize, last: usize, chosen: &mut usize) {
    let moved = |to| (DefenseEdit::MoveWave { from: wave, to }, to);
    let actions = [
        (true, icon::TRASH, "Delete the wave", (DefenseEdit::RemoveWave(wave), wave)),
        (true, icon::COPY, "Duplicate the wave", (DefenseEdit::DuplicateWave(wave), wave + 1)),
        (wave < last, icon::ARROW_DOWN, "Send it later", moved(wave + 1)),
        (wave > 0, icon::ARROW_UP, "Send it sooner", moved(wave.saturating_sub(1))),
    ];
    let right = |ui: &mut Ui| {
        let clicked = actions.into_iter().filter_map(|(enabled, symbol, name, action)| {
            form::small_button_if(ui, enabled, symbol, name).then_some(action)
        });
        clicked.reduce(|first, _| first)
    };
    let (adds, action) = form::ends(ui, |ui| ui.button((icon::PLUS, "More mobs")).clicked(), right);
    edit(desk, adds.then_some(DefenseEdit::AddGroup(wave)));
    if let Some((action, place)) = action {
        edit(desk, Some(action));
        *chosen = place;
    }
    ui.add_space(4.0);
}

fn groups(ui: &mut Ui, desk: &mut Desk, numbers: &DefenseConfig, wave: usize) {
    for (index, old) in numbers.waves[wave].groups.iter().enumerate() {
        let mut group = old.clone();
        let card = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            let removes = heading(ui, desk, numbers, &mut group);
            amounts(ui, desk, &mut group);
            removes
        };
        let removes = ui.push_id(index, |ui| form::card(ui, card)).inner;
        edit(desk, (group != *old).then_some(DefenseEdit::SetGroup { wave, index, group }));
        edit(desk, removes.then_some(DefenseEdit::RemoveGroup { wave, index }));
    }
}

/// A group's kind and route, and whether it is to be removed.
fn heading(ui: &mut Ui, desk: &mut Desk, numbers: &DefenseConfig, group: &mut WaveGroup) -> bool {
    let dungeon = desk.editor.dungeon();
    let left = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let (rect, _) = ui.allocate_exact_size(vec2(20.0, 22.0), Sense::hover());
        if let Some(breed) = numbers.mob_named(&group.kind) {
            let look = dungeon.catalog().kind(&numbers.mobs[breed].look).into();
            desk.thumbnails.paint(ui, rect.expand(3.0), dungeon.catalog(), &look);
        }
        let width = ui.available_width() - 6.0;
        menu(ui, "Mob", width * 0.45, title(&group.kind, numbers), |ui| {
            for breed in &numbers.mobs {
                ui.selectable_value(&mut group.kind, breed.name.clone(), breed.title())
                    .on_hover_text(&breed.about);
            }
        });
        menu(ui, "By route", width * 0.55, group.route.clone().unwrap_or(ANY_ROUTE.into()), |ui| {
            ui.selectable_value(&mut group.route, None, ANY_ROUTE);
            for route in dungeon.routes().iter().filter(|route| !route.patrol) {
                ui.selectable_value(&mut group.route, Some(route.name.clone()), &route.name);
            }
        });
    };
    form::ends(ui, left, |ui| form::small_button(ui, icon::X, "Remove these mobs").clicked()).1
}

fn amounts(ui: &mut Ui, desk: &mut Desk, group: &mut WaveGroup) {
    let count = DragValue::new(&mut group.count).range(1..=WaveGroup::MAX_COUNT).speed(0.2);
    let health = DragValue::new(&mut group.toughness).range(1..=WaveGroup::MAX_TOUGHNESS);
    let seconds = |time| controls::seconds(time).range(0..=WaveGroup::MAX_TIME);
    let rows = [
        [("Count", count), ("Health", health.suffix("%"))],
        [("Every", seconds(&mut group.interval)), ("After", seconds(&mut group.delay))],
    ];
    Grid::new("amounts").min_col_width(0.0).spacing([5.0, 4.0]).show(ui, |ui| {
        for row in rows {
            for (name, field) in row {
                ui.label(RichText::new(name).weak().size(12.0));
                number(ui, desk, name, field);
            }
            ui.end_row();
        }
    });
}
