//! Character sheets, in a quest and between quests: portraits, stats and inventory.

use egui::{
    Color32, Painter, Rect, Response, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;

use crate::app::play::layout;
use crate::app::theme;
use crate::app::thumbnails::Thumbnails;
use crate::catalog::Catalog;
use crate::game::quest::data::{Creature, Gear, Item, Slot};
use crate::game::quest::{Actor, Carried, CharacterSheet, Conditions};

/// A bar of `whole` pips, of which `left` are lit.
pub fn pips(painter: &Painter, rect: Rect, left: u32, whole: u32, colour: Color32) {
    painter.rect_filled(rect, 2, theme::WELL);
    let inner = rect.shrink(1.0);
    let width = (inner.width() + 1.0) / whole as f32;
    for pip in 0..whole {
        let at = inner.min + vec2(width * pip as f32, 0.0);
        let rect = Rect::from_min_size(at, vec2((width - 1.0).max(1.0), inner.height()));
        painter.rect_filled(rect, 1, if pip < left { colour } else { theme::HOVERED });
    }
}

/// Draws creatures as the catalog has them.
pub struct Portraits<'a>(pub &'a mut Thumbnails, pub &'a Catalog);

impl Portraits<'_> {
    pub fn show(&mut self, ui: &mut Ui, who: &Creature, side: f32) {
        let (Self(thumbnails, catalog), size) = (self, Vec2::splat(side));
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        ui.painter().rect_filled(rect, 6, theme::WELL);
        thumbnails.paint(ui, rect, catalog, &catalog.kind(&who.look).into());
    }
}

/// What magic has done to a figure, as symbols and words.
pub fn conditions(it: Conditions) -> impl Iterator<Item = (&'static str, String)> {
    let all = [
        (it.might, icon::FIRE, "more attack dice"),
        (it.ward, icon::SHIELD_STAR, "more defend dice"),
        (it.veil, icon::GHOST, "rounds unseen"),
        (it.sleep, icon::MOON_STARS, "turns asleep"),
        (it.daze, icon::SPIRAL, "turns dazed"),
        (it.shield, icon::SHIELD_CHECK, "wounds to be spared"),
        (it.curse, icon::TREND_DOWN, "fewer attack dice"),
        (it.silence, icon::SPEAKER_SLASH, "turns with no spells or skills"),
        (it.snare, icon::LINK, "turns unable to move"),
    ];
    let held = all.into_iter().filter(|&(amount, ..)| amount > 0);
    held.map(|(amount, symbol, what)| match amount {
        1 => (symbol, format!("1 {}", what.replace("dice", "die").replacen("s ", " ", 1))),
        _ => (symbol, format!("{amount} {what}")),
    })
}

/// A line for each of those.
pub fn list_conditions(ui: &mut Ui, figure: &Actor) {
    for (symbol, words) in conditions(figure.conditions) {
        ui.colored_label(super::VIOLET, format!("{symbol} {words}"));
    }
}

/// Attack, defend, body and mind, of someone who has `body` left.
pub fn stats(ui: &mut Ui, sheet: &CharacterSheet, body: u32) {
    let whole = sheet.creature.body;
    let body = if body == whole { body.to_string() } else { format!("{body}/{whole}") };
    let all = [
        (icon::SWORD, "Attack", sheet.attack_dice().to_string()),
        (icon::SHIELD, "Defend", sheet.defend_dice().to_string()),
        (icon::HEART, "Body", body),
        (icon::BRAIN, "Mind", sheet.creature.mind.to_string()),
    ];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing = vec2(10.0, 0.0);
        for (symbol, name, value) in all {
            ui.vertical(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.label(RichText::new(format!("{symbol} {value}")).size(15.0).strong());
                ui.label(RichText::new(name).small().weak());
            });
        }
    });
}

/// Body, attack and defend, as symbols and numbers.
pub fn stats_line(actor: &Actor, body: u32) -> String {
    let (attack, defend) = (actor.sheet.attack_dice(), actor.defend_dice());
    format!("{} {body}   {} {attack}   {} {defend}", icon::HEART, icon::SWORD, icon::SHIELD)
}

/// A portrait beside a name and its stats.
pub fn head(ui: &mut Ui, art: &mut Portraits, sheet: &CharacterSheet, body: u32) {
    ui.horizontal_top(|ui| {
        art.show(ui, &sheet.creature, 64.0);
        ui.vertical(|ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().interact_size.y = 0.0;
                ui.label(theme::title(sheet.creature.title(), 18.0));
                (sheet.level > 1).then(|| ui.weak(format!("Level {}", sheet.level)));
            });
            stats(ui, sheet, body);
        });
    });
    if !sheet.creature.about.is_empty() {
        ui.weak(&sheet.creature.about);
    }
}

fn symbol(item: &Item) -> &'static str {
    match item.gear {
        Gear::Weapon { range: 1.., .. } => icon::CROSSHAIR,
        Gear::Weapon { dice: 4.., .. } => icon::AXE,
        Gear::Weapon { .. } => icon::SWORD,
        Gear::Armour { slot: Slot::Head, .. } => icon::HARD_HAT,
        Gear::Armour { slot: Slot::Body, .. } => icon::T_SHIRT,
        Gear::Armour { .. } => icon::SHIELD,
        Gear::Potion(_) => icon::FLASK,
        Gear::Tools => icon::WRENCH,
        Gear::Keepsake => icon::SKETCH_LOGO,
    }
}

/// An item's symbol, name and use, with `buttons` at the end of its line.
pub fn item<R>(ui: &mut Ui, item: &Item, remark: &str, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    let name = |ui: &mut Ui| {
        ui.label(theme::title(symbol(item), 18.0));
        ui.strong(item.title());
        ui.label(RichText::new(remark).small().color(super::GREEN));
    };
    let card = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 0.0;
        layout::pad_buttons(ui);
        let sides = egui::Sides::new().height(layout::target(ui, ui.spacing().interact_size.y));
        let answer = sides.shrink_left().truncate().show(ui, name, buttons).1;
        if !item.about.is_empty() {
            ui.label(RichText::new(&item.about).size(12.0).weak());
        }
        answer
    };
    let frame = egui::Frame::new().fill(theme::BAR).corner_radius(6);
    frame.inner_margin(egui::Margin::symmetric(8, 4)).show(ui, card).inner
}

/// All that `sheet` carries. `buttons` gets each item's place, and may choose a `T`.
pub fn inventory<T>(
    ui: &mut Ui,
    sheet: &CharacterSheet,
    mut buttons: impl FnMut(&mut Ui, usize, &Carried) -> Option<T>,
) -> Option<T> {
    ui.label(theme::caption("Carries"));
    if sheet.items.is_empty() {
        ui.weak("Only a plain weapon and the clothes of the road.");
    }
    let lines = sheet.items.iter().enumerate().filter_map(|(index, it)| {
        let remark = if it.is_worn { "in use" } else { "" };
        ui.push_id(index, |ui| item(ui, &it.item, remark, |ui| buttons(ui, index, it))).inner
    });
    lines.reduce(|first, _| first)
}

/// A button that is greyed, and says why, if `verdict` is against it.
pub fn offer<T>(ui: &mut Ui, text: &str, verdict: Result<T, impl ToString>) -> bool {
    named_offer(ui, text, text, verdict)
}

/// An [`offer`] that a screen reader calls `name`.
pub fn named_offer<T>(
    ui: &mut Ui,
    text: &str,
    name: &str,
    verdict: Result<T, impl ToString>,
) -> bool {
    let button = egui::Button::new(text).sense(Sense::CLICK);
    let reason = verdict.err().map(|it| it.to_string());
    let response = ui.add_enabled(reason.is_none(), button);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, reason.is_none(), name));
    response.on_disabled_hover_text(reason.unwrap_or_default()).clicked()
}

/// The choice of one to four heroes out of `all`. `chosen` holds their places, in order.
pub fn choose_party(ui: &mut Ui, art: &mut Portraits, all: &[Creature], chosen: &mut Vec<usize>) {
    for (index, hero) in all.iter().enumerate() {
        let is_chosen = chosen.contains(&index);
        let shown = choosable(ui, &hero.title(), is_chosen, |ui| {
            ui.multiply_opacity(if is_chosen { 1.0 } else { 0.5 });
            head(ui, art, &CharacterSheet::new(hero.clone()), hero.body);
        });
        let tick = if is_chosen { icon::CHECK_CIRCLE } else { icon::CIRCLE };
        let (at, font) =
            (shown.rect.right_top() + vec2(-8.0, 8.0), egui::FontId::proportional(20.0));
        ui.painter().text(at, egui::Align2::RIGHT_TOP, tick, font, theme::GOLD);
        if shown.clicked() && is_chosen && chosen.len() > 1 {
            chosen.retain(|&other| other != index);
        } else if shown.clicked() && !is_chosen && chosen.len() < crate::game::quest::MAX_HEROES {
            chosen.push(index);
            chosen.sort_unstable();
        }
    }
}

/// A card that is one button, called `name`.
pub fn choosable(ui: &mut Ui, name: &str, is_chosen: bool, add: impl FnOnce(&mut Ui)) -> Response {
    let shown = ui.scope_builder(egui::UiBuilder::new().id_salt(name).sense(Sense::CLICK), |ui| {
        let fill = if ui.response().hovered() { theme::RAISED } else { theme::BAR };
        let line = if is_chosen { theme::GOLD } else { theme::LINE };
        let frame = egui::Frame::new().fill(fill).stroke((1.0, line)).corner_radius(7);
        frame.inner_margin(5).show(ui, |ui| {
            ui.set_width(ui.available_width());
            add(ui);
        });
    });
    shown.response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, name));
    shown.response
}

pub fn prose(text: &str) -> RichText {
    RichText::new(text).size(15.0).line_height(Some(21.0)).color(theme::BRIGHT)
}

/// A row of portraits of which one is chosen. It returns the place of one that is clicked.
pub fn tabs<'a>(
    ui: &mut Ui,
    art: &mut Portraits,
    heroes: impl Iterator<Item = &'a CharacterSheet>,
    current: usize,
) -> Option<usize> {
    let row = ui.horizontal(|ui| {
        let clicked = heroes.enumerate().filter(|&(index, sheet)| {
            let name = format!("{}'s sheet", sheet.creature.title());
            let tab = |ui: &mut Ui| art.show(ui, &sheet.creature, 48.0);
            let shown =
                ui.allocate_ui(Vec2::splat(60.0), |ui| choosable(ui, &name, index == current, tab));
            shown.inner.on_hover_text(name).clicked()
        });
        clicked.last().map(|(index, _)| index)
    });
    row.inner
}

/// A menu that hands an item to one of `takers`, each with its name and whether it can take it.
pub fn give_menu<T, E: ToString>(
    ui: &mut Ui,
    takers: impl Iterator<Item = (T, String, Result<(), E>)>,
) -> Option<T> {
    let mut takers = takers.peekable();
    takers.peek()?;
    let menu = ui.menu_button("Give", |ui| {
        layout::pad_buttons(ui);
        let clicked = takers.filter_map(|(to, name, verdict)| {
            offer(ui, &format!("To the {}", name.to_lowercase()), verdict).then_some(to)
        });
        clicked.reduce(|first, _| first)
    });
    menu.inner.flatten()
}
