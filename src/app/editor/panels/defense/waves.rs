//! The waves: a chart of their strength, and a table in which the selected one is expanded.

use egui::{DragValue, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;

use crate::app::editor::panels::chart::{self, Bar};
use crate::app::editor::panels::controls::{self, menu};
use crate::app::editor::panels::{PanelContext, form};
use crate::app::editor::ui_command::UiCommand;
use crate::app::theme;
use crate::dungeon::Difficulty;
use crate::game::defense::data::{DefenseConfig, Wave, WaveGroup};
use crate::game::defense::plugin::DefenseEdit;

const ANY_ROUTE: &str = "Any route";

pub fn show(ui: &mut Ui, cx: &mut PanelContext, chosen: &mut usize) {
    let dungeon = cx.editor.dungeon();
    let (config, is_own) = (dungeon.defense_config(), !dungeon.defense().waves.is_empty());
    let last = config.waves.len() - 1;
    *chosen = last.min(*chosen);
    let resets = form::section(ui, "Strength", |ui| {
        form::small_button_if(ui, is_own, icon::ARROW_COUNTER_CLOCKWISE, "Use the default waves")
    });
    cx.edit(resets.then_some(DefenseEdit::UseDefaultWaves));
    let strengths = Vec::from_iter(config.waves.iter().map(|wave| wave.strength(&config)));
    let bars = Vec::from_iter((1..).zip(&strengths).map(|(number, &strength)| Bar {
        value: strength as f32,
        colour: theme::GOLD,
        text: format!("Wave {number}: strength {strength}"),
    }));
    *chosen = chart::show(ui, &bars, Some(*chosen)).unwrap_or(*chosen);
    // One line either way, so that the first change doesn't move the table under the cursor.
    let whose = if is_own { "this map's own" } else { "the default" };
    ui.weak(format!("These are {whose} waves."));
    ui.spacing_mut().item_spacing.y = 2.0;
    let open = *chosen;
    for (index, wave) in config.waves.iter().enumerate() {
        let text = format!("{}.  {}", index + 1, summary(wave, &config));
        let strength = RichText::new(strengths[index].to_string()).weak();
        if form::item(ui, index == open, text, strength).clicked() {
            *chosen = index;
        }
        if index == open {
            ui.push_id(index, |ui| groups(ui, cx, &config, index));
            buttons(ui, cx, index, last, chosen);
        }
    }
    if form::wide_button(ui, (icon::PLUS, "New wave")).clicked() {
        cx.edit(Some(DefenseEdit::DuplicateWave(last)));
        *chosen = last + 1;
    }
    controls::roster_button(ui, cx, "Edit the mobs", "mob");
}

/// A mob's name as the player reads it. An unknown one stays as the file spells it.
fn title(kind: &str, config: &DefenseConfig) -> String {
    config.mob_named(kind).map_or_else(|| kind.to_owned(), |it| config.mobs[it].title())
}

fn summary(wave: &Wave, config: &DefenseConfig) -> String {
    let words = |it: &WaveGroup| format!("{} ×{}", title(&it.kind, config), it.count);
    let groups = Vec::from_iter(wave.groups.iter().map(words));
    if groups.is_empty() { "No mobs".to_owned() } else { groups.join(", ") }
}

/// What can be done to a wave as a whole. The choice follows it.
fn buttons(ui: &mut Ui, cx: &mut PanelContext, wave: usize, last: usize, chosen: &mut usize) {
    let moved = |to| (DefenseEdit::MoveWave { from: wave, to }, to);
    let actions = [
        (true, icon::TRASH, "Delete the wave", (DefenseEdit::RemoveWave(wave), wave)),
        (true, icon::COPY, "Duplicate the wave", (DefenseEdit::DuplicateWave(wave), wave + 1)),
        (wave < last, icon::ARROW_DOWN, "Send it later", moved(wave + 1)),
        (wave > 0, icon::ARROW_UP, "Send it sooner", moved(wave.saturating_sub(1))),
    ];
    let right = |ui: &mut Ui| form::small_buttons(ui, actions);
    let (adds, action) =
        form::split_row(ui, |ui| ui.button((icon::PLUS, "More mobs")).clicked(), right);
    cx.edit(adds.then_some(DefenseEdit::AddGroup(wave)));
    if let Some((action, place)) = action {
        cx.edit(Some(action));
        *chosen = place;
    }
    ui.add_space(4.0);
}

fn groups(ui: &mut Ui, cx: &mut PanelContext, config: &DefenseConfig, wave: usize) {
    for (index, old) in config.waves[wave].groups.iter().enumerate() {
        let mut group = old.clone();
        let card = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            let removes = heading(ui, cx, config, &mut group);
            amounts(ui, cx, &mut group);
            difficulty(ui, &mut group);
            removes
        };
        let removes = ui.push_id(index, |ui| form::card(ui, card)).inner;
        // What is chosen from a menu is a step of its own.
        let is_chosen =
            (&group.kind, &group.route, group.from) != (&old.kind, &old.route, old.from);
        match (group != *old).then_some(DefenseEdit::SetGroup { wave, index, group }) {
            Some(edit) if is_chosen => cx.run_alone(edit.into()),
            edit => cx.edit(edit),
        }
        cx.edit(removes.then_some(DefenseEdit::RemoveGroup { wave, index }));
    }
}

/// A group's kind and route, and whether it is to be removed.
fn heading(
    ui: &mut Ui,
    cx: &mut PanelContext,
    config: &DefenseConfig,
    group: &mut WaveGroup,
) -> bool {
    let dungeon = cx.editor.dungeon();
    let left = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let (rect, picture) = ui.allocate_exact_size(vec2(20.0, 22.0), Sense::click());
        picture.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Edit this mob"));
        if picture.on_hover_text("Edit this mob").clicked() {
            cx.commands.push(UiCommand::EditRoster("mob", group.kind.clone()));
        }
        if let Some(mob) = config.mob_named(&group.kind) {
            let look = dungeon.catalog().kind(&config.mobs[mob].look).into();
            cx.thumbnails.paint(ui, rect.expand(3.0), dungeon.catalog(), &look);
        }
        let width = ui.available_width() - 6.0;
        menu(ui, "Mob", width * 0.45, title(&group.kind, config), |ui| {
            for mob in &config.mobs {
                ui.selectable_value(&mut group.kind, mob.name.clone(), mob.title())
                    .on_hover_text(&mob.about);
            }
        });
        menu(ui, "By route", width * 0.55, group.route.clone().unwrap_or(ANY_ROUTE.into()), |ui| {
            ui.selectable_value(&mut group.route, None, ANY_ROUTE);
            for route in dungeon.routes().iter().filter(|route| !route.patrol) {
                ui.selectable_value(&mut group.route, Some(route.name.clone()), &route.name);
            }
        });
    };
    form::split_row(ui, left, |ui| form::small_button(ui, icon::X, "Remove these mobs").clicked()).1
}

fn amounts(ui: &mut Ui, cx: &mut PanelContext, group: &mut WaveGroup) {
    let count = DragValue::new(&mut group.count).range(1..=WaveGroup::MAX_COUNT).speed(0.2);
    let health = DragValue::new(&mut group.toughness).range(1..=WaveGroup::MAX_TOUGHNESS);
    let seconds = |time| controls::seconds(time).range(0..=WaveGroup::MAX_TIME);
    let rows = [
        [("Count", count), ("Health", health.suffix("%"))],
        [("Every", seconds(&mut group.interval)), ("After", seconds(&mut group.delay))],
    ];
    controls::number_grid(ui, cx, "amounts", 5.0, rows);
}

fn difficulty(ui: &mut Ui, group: &mut WaveGroup) {
    let options = [
        (None, "On every difficulty"),
        (Some(Difficulty::Normal), "On normal and hard"),
        (Some(Difficulty::Hard), "On hard alone"),
    ];
    let current = options.iter().find(|it| it.0 == group.from).unwrap_or(&options[0]).1;
    menu(ui, "Difficulties", ui.available_width(), current.to_owned(), |ui| {
        options
            .into_iter()
            .for_each(|(from, name)| _ = ui.selectable_value(&mut group.from, from, name));
    });
}
