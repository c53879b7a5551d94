//! The ways to play a map: what it offers the player, its difficulties and its challenge.

use egui::{Sense, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use crate::app::editor::form::Field;
use crate::app::editor::panels::controls::{self, menu, setting};
use crate::app::editor::panels::{PanelContext, form};
use crate::app::theme;
use crate::catalog::title;
use crate::edit::Command;
use crate::game::defense::data::{Challenge, DefenseConfig, HeroChoice, Offer};
use crate::game::defense::plugin::DefenseEdit;

const TILE: Vec2 = vec2(39.0, 44.0);

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let dungeon = cx.editor.dungeon();
    let (config, own) = (dungeon.defense_config(), dungeon.defense());
    ui.add_space(2.0);
    controls::roster_button(ui, cx, "Edit mobs, towers, heroes and spells", "mob");
    form::section(ui, "The player can use", |_| ());
    let offered = offer(ui, cx, &config, &own.offered, None);
    cx.edit(offered.map(DefenseEdit::Offer));

    form::section(ui, "Mobs' health, in percent", |_| ());
    let easy = setting(ui, cx, "Easy", config.easy, 1..=100, own.easy.is_some());
    cx.edit(easy.map(DefenseEdit::Easy));
    let range = 100..=DefenseConfig::MAX_SCALE;
    let hard = setting(ui, cx, "Hard", config.hard, range, own.hard.is_some());
    cx.edit(hard.map(DefenseEdit::Hard));

    let resets = form::section(ui, "Challenge", |ui| {
        let name = "Use the default challenge";
        form::small_button_if(ui, own.challenge.is_some(), icon::ARROW_COUNTER_CLOCKWISE, name)
    });
    ui.push_id("challenge", |ui| form::card(ui, |ui| challenge(ui, cx, &config)));
    if resets {
        cx.run_alone(DefenseEdit::Challenge(None).into());
    }
}

fn challenge(ui: &mut Ui, cx: &mut PanelContext, config: &DefenseConfig) {
    let old = &config.challenge;
    let set = |new: Challenge| Command::from(DefenseEdit::Challenge(Some(new)));
    let typed = Field::new("Name", &old.name, "What it is called").show(ui);
    cx.typed(typed, |name| set(Challenge { name, ..old.clone() }));
    let typed = Field::new("About", &old.about, "A line for the player").show(ui);
    cx.typed(typed, |about| set(Challenge { about, ..old.clone() }));
    let mut new = old.clone();
    let numbers = [
        ("Cash", &mut new.cash, config.cash, 0..=DefenseConfig::MOST),
        ("Lives", &mut new.lives, config.lives, 1..=DefenseConfig::MOST),
        ("Health %", &mut new.toughness, 100, 1..=DefenseConfig::MAX_SCALE),
    ];
    let mut is_reset = false;
    for (name, value, usual, range) in numbers {
        let changed = setting(ui, cx, name, value.unwrap_or(usual), range, value.is_some());
        is_reset |= changed == Some(None);
        *value = changed.unwrap_or(*value);
    }
    match offer(ui, cx, config, &old.offered, Some(&config.offered)) {
        Some(offered) => cx.run_alone(set(Challenge { offered, ..new })),
        None if is_reset => cx.run_alone(set(new)),
        None => cx.edit((new != *old).then(|| set(new))),
    }
}

/// `old` after a click, if there was one. A challenge's offer is laid over that of its `map`.
fn offer(
    ui: &mut Ui,
    cx: &mut PanelContext,
    config: &DefenseConfig,
    old: &Offer,
    map: Option<&Offer>,
) -> Option<Offer> {
    let (mut new, usual) = (old.clone(), map.cloned().unwrap_or_default());
    let whose = if map.is_some() { "Challenge offers" } else { "Offer" };
    let (catalog, towers) = (cx.editor.dungeon().catalog(), config.towers.iter());
    let names = Vec::from_iter(towers.clone().map(|it| &it.name));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        for tower in towers {
            let is_on = has(new.towers.as_ref().or(usual.towers.as_ref()), &tower.name);
            let (rect, tile) = ui.allocate_exact_size(TILE, Sense::click());
            let idle = theme::ButtonColours { fill: theme::WELL, ink: theme::FAINT };
            let colours = theme::toggle(&tile, &format!("{whose} {}", tower.name), is_on, idle);
            ui.painter().rect_filled(rect, 6, colours.fill);
            if let Some(level) = tower.levels.first() {
                cx.thumbnails.paint(
                    ui,
                    rect.shrink(2.0),
                    catalog,
                    &catalog.kind(&level.look).into(),
                );
            }
            if !is_on {
                ui.painter().rect_filled(rect, 6, theme::WELL.gamma_multiply(0.7));
            }
            let (at, mark) =
                (rect.right_top() + vec2(-7.0, 8.0), if is_on { icon::CHECK } else { icon::X });
            theme::paint_centred(ui.painter(), at, mark, 11.0, colours.ink);
            if tile.on_hover_text(format!("{}\n{}", tower.title(), tower.about)).clicked() {
                toggle(&mut new.towers, usual.towers.as_ref(), &names, &tower.name);
            }
        }
    });
    let names = Vec::from_iter(config.spells.iter().map(|it| &it.name));
    form::row(ui, "Spells", |ui| {
        ui.horizontal_wrapped(|ui| {
            for spell in &config.spells {
                let mut is_on = has(new.spells.as_ref().or(usual.spells.as_ref()), &spell.name);
                let check = ui.checkbox(&mut is_on, spell.title()).on_hover_text(&spell.about);
                form::name(&check, &format!("{whose} {}", spell.name));
                if check.clicked() {
                    toggle(&mut new.spells, usual.spells.as_ref(), &names, &spell.name);
                }
            }
        })
    });
    form::row(ui, "Hero", |ui| hero(ui, config, &mut new.hero, whose, map.is_some()));
    (new != *old).then_some(new)
}

fn hero(
    ui: &mut Ui,
    config: &DefenseConfig,
    hero: &mut HeroChoice,
    whose: &str,
    follows_map: bool,
) {
    let named = config.heroes.iter().map(|it| (HeroChoice::Named(it.name.clone()), it.title()));
    let mut options = Vec::from_iter(named.chain([(HeroChoice::Nobody, "No hero".to_owned())]));
    match follows_map {
        true => options.insert(0, (HeroChoice::Usual, "The map's".to_owned())),
        false => options[0].0 = HeroChoice::Usual,
    }
    let current = match &*hero {
        HeroChoice::Named(name) => title(name),
        other => {
            options.iter().find(|it| it.0 == *other).map(|it| it.1.clone()).unwrap_or_default()
        }
    };
    menu(ui, &format!("{whose} a hero"), ui.available_width(), current, |ui| {
        options.into_iter().for_each(|(choice, name)| _ = ui.selectable_value(hero, choice, name));
    });
}

fn has(list: Option<&Vec<String>>, name: &str) -> bool {
    list.is_none_or(|all| all.iter().any(|it| it.eq_ignore_ascii_case(name)))
}

/// Adds `name` to `list` or takes it out. A list that then says what `usual` does is none.
fn toggle(
    list: &mut Option<Vec<String>>,
    usual: Option<&Vec<String>>,
    all: &[&String],
    name: &str,
) {
    let is_on = |it: &String| has(list.as_ref().or(usual), it) != (it == name);
    let is_usual = all.iter().all(|it| is_on(it) == has(usual, it));
    let new = all.iter().copied().filter(|it| is_on(it)).cloned().collect();
    *list = (!is_usual).then_some(new);
}
