//! What the heroes must do, how they leave, and what they get for it.

use std::sync::Arc;

use egui::{Popup, Response, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use crate::app::editor::form::Field;
use crate::app::editor::panels::{PanelContext, controls, form};
use crate::app::editor::ui_command::UiCommand;
use crate::app::theme;
use crate::catalog::title;
use crate::edit::Command;
use crate::game::quest::data::{Exit, Goal, MAX_GOLD, Objective, QuestConfig};
use crate::game::quest::plugin::{QuestEdit, likely_targets};
use crate::grid::{Element, Place};

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let dungeon = cx.editor.dungeon();
    let (quest, config) = (dungeon.quest(), dungeon.quest_config());
    form::section(ui, "Objectives", |_| ());
    for (index, one) in quest.objectives.iter().enumerate() {
        ui.push_id(index, |ui| form::card(ui, |ui| objective(ui, cx, index, one)));
    }
    let add = form::wide_button(ui, format!("{} Add an objective", icon::PLUS));
    let place = choose_target(ui, cx, &add);
    cx.edit(place.map(QuestEdit::AddObjective));

    form::section(ui, "Then the heroes", |_| ());
    way_out(ui, cx, &quest.exit);
    form::section(ui, "Reward", |_| ());
    reward(ui, cx, &config);
    form::section(ui, "Odds and ends", |_| ());
    let mut wanderer = quest.wanderer.clone();
    let current = title(wanderer.as_ref().unwrap_or(&config.monsters[0].name));
    form::row(ui, "Roams", |ui| {
        controls::menu(ui, "Wandering monster", ui.available_width(), current, |ui| {
            for monster in &config.monsters {
                ui.selectable_value(&mut wanderer, Some(monster.name.clone()), monster.title());
            }
        });
    });
    cx.edit((wanderer != quest.wanderer).then_some(QuestEdit::Wanderer(wanderer)));
    ui.weak("A search for treasure may draw this monster.");
    let (gold, is_own) = (quest.kit.unwrap_or(0), quest.kit.is_some());
    let kit = controls::setting(ui, cx, "Kit", gold, 0..=MAX_GOLD, is_own);
    cx.edit(kit.map(QuestEdit::Kit));
    ui.weak(match is_own {
        true => "Outside a campaign, this much gold equips the party.",
        false => "Outside a campaign the party's gear suits the monsters, unless you set its gold.",
    });
}

fn objective(ui: &mut Ui, cx: &mut PanelContext, index: usize, objective: &Objective) {
    let target = cx.editor.find_id(&objective.target);
    let last = cx.editor.dungeon().quest().objectives.len() - 1;
    let moved = |to| QuestEdit::MoveObjective { from: index, to };
    let buttons = [
        (true, icon::X, "Remove the objective", QuestEdit::RemoveObjective(index)),
        (index < last, icon::ARROW_DOWN, "List it later", moved(index + 1)),
        (index > 0, icon::ARROW_UP, "List it sooner", moved(index.saturating_sub(1))),
    ];
    let right = |ui: &mut Ui| {
        let clicked = form::small_buttons(ui, buttons);
        (clicked, form::small_button_if(ui, target.is_some(), icon::CROSSHAIR, "Show it"))
    };
    let left = |ui: &mut Ui| {
        ui.label(RichText::new((index + 1).to_string()).color(theme::GOLD));
        let mut goal = objective.goal;
        controls::menu(ui, "Goal", 76.0, goal.to_string(), |ui| {
            let suits = |it: &&Goal| target.is_none_or(|(_, element)| it.suits(element));
            for &one in Goal::ALL.iter().filter(suits) {
                ui.selectable_value(&mut goal, one, one.to_string());
            }
        });
        (goal != objective.goal).then_some(QuestEdit::ObjectiveGoal(index, goal))
    };
    let (goal, (clicked, shows)) = form::split_row(ui, left, right);
    cx.edit(goal.or(clicked));
    cx.commands.extend(target.filter(|_| shows).map(|(place, _)| UiCommand::LookAt(place.cell)));

    let name = match target {
        Some((place, element)) => RichText::new(target_name(place, element)),
        None => RichText::new(format!("“{}” is gone", objective.target)).color(theme::RED),
    };
    let button = form::item(ui, false, name, icon::CARET_DOWN);
    let place = choose_target(ui, cx, &button);
    cx.edit(place.map(|place| QuestEdit::ObjectiveTarget(index, place)));
    let typed = Field::new("Objective text", &objective.text, "What the quest log says").bare(ui);
    cx.typed(typed, |text| Command::from(QuestEdit::ObjectiveText(index, text)));
}

fn target_name(place: Place, element: &Element) -> String {
    let name = element.properties().id.as_deref().unwrap_or(element.kind().name());
    format!("{} at {}", title(name), place.cell)
}

/// The menu under `button` of what a quest can be about, and the one that is clicked.
fn choose_target(ui: &Ui, cx: &PanelContext, button: &Response) -> Option<Place> {
    // The map is searched once, as the menu opens.
    let id = button.id.with("targets");
    if button.clicked() {
        let targets = likely_targets(cx.editor.dungeon().grid()).into_iter();
        let named = Vec::from_iter(targets.map(|(place, it)| (place, target_name(place, it))));
        ui.data_mut(|data| data.insert_temp(id, Arc::new(named)));
    }
    let menu = |ui: &mut Ui| {
        let targets: Arc<Vec<(Place, String)>> = ui.data(|data| data.get_temp(id))?;
        ui.set_min_width(200.0);
        if targets.is_empty() {
            ui.weak("Place a monster, a treasure or a captive first.");
        }
        let rows = ScrollArea::vertical().max_height(300.0);
        let shown = rows.show_rows(ui, 22.0, targets.len(), |ui, range| {
            let clicked = targets[range].iter().filter(|(_, name)| ui.button(name).clicked());
            clicked.last().map(|it| it.0)
        });
        shown.inner
    };
    Popup::menu(button).show(menu)?.inner
}

fn way_out(ui: &mut Ui, cx: &mut PanelContext, exit: &Exit) {
    let ways = [(Exit::AnyStairs, "Leave by any stairs"), (Exit::Anywhere, "Win at once")];
    for (way, name) in ways {
        let is_chosen = ui.radio(*exit == way, name).clicked();
        cx.edit(is_chosen.then_some(QuestEdit::Exit(way)));
    }
    let button = match exit {
        Exit::At(id) => ui.radio(true, format!("Leave by “{id}”")),
        _ => ui.radio(false, "Leave by…"),
    };
    let place = choose_target(ui, cx, &button);
    cx.edit(place.map(QuestEdit::ExitAt));
}

fn reward(ui: &mut Ui, cx: &mut PanelContext, config: &QuestConfig) {
    let old = &cx.editor.dungeon().quest().reward;
    let mut reward = old.clone();
    form::row(ui, "Gold", |ui| controls::number(ui, cx, "Reward gold", gold(&mut reward.gold)));
    reward.items.retain(|item| {
        let remove = |ui: &mut Ui| form::small_button(ui, icon::X, &format!("Remove {item}"));
        let line = |ui: &mut Ui| form::split_row(ui, |ui| ui.label(title(item)), remove);
        !form::row(ui, "Item", line).1.clicked()
    });
    let mut added = None;
    form::row(ui, "", |ui| item_menu(ui, config, "Add an item", &mut added));
    reward.items.extend(added);
    cx.edit((reward != *old).then_some(QuestEdit::Reward(reward)));
}

pub(super) fn gold(amount: &mut u32) -> egui::DragValue<'_> {
    egui::DragValue::new(amount).range(0..=MAX_GOLD)
}

/// A menu of all items, which is called `name`, and shows that while `chosen` is none.
pub(super) fn item_menu(
    ui: &mut Ui,
    config: &QuestConfig,
    name: &str,
    chosen: &mut Option<String>,
) {
    let current = chosen.as_deref().map_or(name.to_owned(), title);
    controls::menu(ui, name, ui.available_width(), current, |ui| {
        if chosen.is_some() {
            ui.selectable_value(chosen, None, "None");
        }
        for item in &config.items {
            ui.selectable_value(chosen, Some(item.name.clone()), item.title())
                .on_hover_text(&item.about);
        }
    });
}
