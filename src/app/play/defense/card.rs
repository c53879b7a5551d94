//! The card in the corner, and that of a tower: its stats and, once it stands, its upgrade, its
//! target rule or its flag, and its sale.

use egui::{Align2, Button, Key, Label, RichText, Sense, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::selection::Held;
use super::stats::{self, BETTER, Stats};
use super::{DefenseScreen, compact_card, forks, hud, shop};
use crate::app::play::layout::{self, Arrangement};
use crate::app::theme;
use crate::game::defense::data::{Targeting, TowerDefinition};
use crate::game::defense::{Command, Defense, Refusal, Tower};
use crate::grid::Cell;
use crate::words::counted;

pub const WIDTH: f32 = 244.0;
/// The names of the cards' panels.
pub const PANELS: [&str; 4] = ["tower", "tower type", "forks", "details"];

/// What a card's buttons ask for.
#[derive(Clone, Copy)]
pub enum CardAction {
    Do(Command),
    Hold(Held),
}

impl DefenseScreen {
    /// Shows what is `browsed` in the shop, or what is pointed at or held, or the map's story.
    pub(super) fn card(&mut self, ui: &Ui, browsed: Option<Held>) {
        let (game, held) = (self.session.game(), self.selection.held);
        let is_compact = layout::is_compact(ui);
        let pointed = self.selection.pointed.filter(|_| held.tower().is_none() && !held.is_aimed());
        let action = match browsed.or(pointed).unwrap_or(held) {
            Held::TowerType(tower_type) if is_compact => self.compact_card(ui, tower_type, None),
            Held::TowerType(tower_type) => self.tower_card(ui, tower_type, None),
            Held::Tower(cell) | Held::Flag(cell) => match game.tower(cell) {
                Some(it) if is_compact => self.compact_card(ui, it.tower_type, Some(cell)),
                Some(it) => self.tower_card(ui, it.tower_type, Some(cell)),
                None => None,
            },
            Held::Mob(id) => self.mob_card(ui, id),
            // A small screen has a hint in their place.
            Held::Hero if !is_compact => return self.hero_card(ui),
            Held::Spell(spell) if !is_compact => return self.spell_card(ui, spell),
            _ => return self.story(ui),
        };
        match action {
            Some(CardAction::Do(command)) => {
                self.command(command);
                let is_built = matches!(command, Command::Build { .. });
                self.selection.cursor.take_if(|_| is_built);
                self.selection.fork = None;
            }
            Some(CardAction::Hold(held)) => self.selection.hold(held),
            None => {}
        }
    }

    fn story(&self, ui: &Ui) {
        let (game, dungeon) = (self.session.game(), self.session.game().dungeon());
        let is_opening = self.session.takes_commands() && game.waves_started() == 0;
        if is_opening && !layout::is_small(ui) && !dungeon.story().is_empty() {
            panel(ui, "details", WIDTH, |ui| {
                ui.add(Label::new(theme::title(dungeon.name(), 17.0)).truncate());
                let scroll = egui::ScrollArea::vertical().max_height(170.0);
                scroll.show(ui, |ui| ui.label(dungeon.story()));
            });
        }
    }

    /// That of `tower_type`, or of the tower of that type which stands in `cell`.
    fn tower_card(&mut self, ui: &Ui, tower_type: usize, cell: Option<Cell>) -> Option<CardAction> {
        let (has_forks, may_command) = (self.offers_forks(), self.session.takes_commands());
        let game = self.session.game();
        let (definition, tower) =
            (&game.config().towers[tower_type], cell.and_then(|it| game.tower(it)));
        let (name, width) = match cell {
            None => ("tower type", WIDTH),
            Some(_) if has_forks => ("forks", forks::WIDTH),
            Some(_) => ("tower", WIDTH),
        };
        panel(ui, name, width, |ui| {
            let level = tower.as_ref().map(|it| it.level);
            let (title, about) = names(definition, level);
            heading(ui, &title, &rank(definition, level), about);
            let (now, next) = stats_of(definition, level);
            match cell.is_some() && has_forks {
                true => stats::flow(ui, &now.rows(None), 12.5),
                false => stats::table(ui, &now.rows(next.as_ref())),
            }
            let tower = tower?;
            record(ui, game, &tower);
            may_command.then_some(())?;
            // They keep clear of where Upgrade was, so that one click too many chooses none.
            let fork =
                forks::offer(ui, game, &tower, &mut self.selection.fork, &mut self.thumbnails);
            let size = vec2(width, 28.0);
            let actions = [
                fork,
                rules(ui, &tower),
                flag_button(ui, &tower, self.selection.held, "Move the flag", size),
                trades(ui, game, &tower, size),
            ];
            actions.into_iter().flatten().next()
        })
    }
}

/// A card's panel. Where the shop is in its corner, it stands over that.
pub fn panel<R>(ui: &Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (width, is_over_shop) = match Arrangement::of(ui) {
        Arrangement::Full => (width, shop::free_width(ui) < width + 44.0),
        Arrangement::Wide => (compact_card::WIDTH, false),
        Arrangement::Narrow => (layout::width(ui, f32::INFINITY, 6.0), true),
    };
    let under = if is_over_shop { &["shop", "replay"][..] } else { &["replay"] };
    hud::panel_past(ui, Align2::RIGHT_BOTTOM, hud::floor(ui, under), name, |ui| {
        ui.set_width(width);
        contents(ui)
    })
}

pub fn heading(ui: &mut Ui, title: &str, rank: &str, about: &str) {
    let sides = egui::Sides::new().shrink_left().truncate();
    sides.show(ui, |ui| ui.label(theme::title(title, 17.0)), |ui| ui.weak(rank));
    small(ui, about, theme::FAINT);
}

/// A line or two of small text, if there is any.
pub fn small(ui: &mut Ui, text: &str, colour: egui::Color32) {
    if !text.is_empty() {
        ui.add(Label::new(RichText::new(text).size(12.5).color(colour)).wrap());
    }
}

/// What a tower at `level` is called, and its line. A fork has its own.
pub fn names(definition: &TowerDefinition, level: Option<usize>) -> (String, &str) {
    match level.and_then(|it| definition.forks.get(definition.fork_of(it)?)) {
        Some(fork) if !fork.name.is_empty() => (fork.title(), &fork.about),
        _ => (definition.title(), &definition.about),
    }
}

pub fn rank(definition: &TowerDefinition, level: Option<usize>) -> String {
    let count = definition.levels.len() + usize::from(!definition.forks.is_empty());
    let level = level.filter(|_| count > 1);
    level.map(|it| format!("Level {} of {count}", count.min(it + 1))).unwrap_or_default()
}

/// Those of a tower, and for one that stands at `level`, those after its plain upgrade.
pub fn stats_of(definition: &TowerDefinition, level: Option<usize>) -> (Stats, Option<Stats>) {
    let of = |level| Stats::of_tower(definition, level);
    let now = definition.level(level.unwrap_or(0)).map(of).unwrap_or_default();
    (now, level.and_then(|level| definition.levels.get(level + 1)).map(of))
}

/// What `tower` has done so far, or that it can still be taken back for nothing.
pub fn record(ui: &mut Ui, game: &Defense, tower: &Tower) {
    let definition = &game.config().towers[tower.tower_type];
    let is_armed = definition.level(tower.level).is_some_and(|it| it.is_armed());
    if game.waves_started() == 0 && tower.refund >= definition.cost_of(tower.level) {
        small(ui, "Selling is free until the first wave.", BETTER);
    } else if is_armed {
        let kills = counted(tower.tally.kills as usize, "kill");
        small(ui, &format!("{kills}, {} damage", tower.tally.damage), theme::GOLD);
    }
}

fn rules(ui: &mut Ui, tower: &Tower) -> Option<CardAction> {
    let (present, mut command) = (tower.targeting?, None);
    let caption = theme::caption("Shoots at");
    egui::Sides::new().height(14.0).show(ui, |ui| ui.label(caption), |ui| ui.weak("T"));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &rule in Targeting::ALL {
            let (name, meaning) = words_for(rule);
            let button = Button::selectable(present == rule, name).sense(Sense::CLICK);
            if ui.add(button).on_hover_text(meaning).clicked() {
                command = Some(CardAction::Do(Command::Target(tower.cell, rule)));
            }
        }
    });
    next_rule(tower).filter(|_| hud::pressed(ui, Key::T)).or(command)
}

pub fn next_rule(tower: &Tower) -> Option<CardAction> {
    let present = tower.targeting?;
    let mut rules = Targeting::ALL.iter().cycle().skip_while(|&&it| it != present);
    rules.nth(1).map(|&rule| CardAction::Do(Command::Target(tower.cell, rule)))
}

/// The button that takes up the flag of a tower with soldiers, or puts it back.
pub fn flag_button(
    ui: &mut Ui,
    tower: &Tower,
    held: Held,
    text: &str,
    size: Vec2,
) -> Option<CardAction> {
    let (flag, _) = (Held::Flag(tower.cell), tower.post?);
    let button = Button::new(format!("{} {text}", icon::FLAG_PENNANT)).selected(held == flag);
    let button = button.shortcut_text(hud::key_name(ui, "R")).min_size(size);
    let taken = if held == flag { Held::Tower(tower.cell) } else { flag };
    hud::activated(ui, button, Key::R).then_some(CardAction::Hold(taken))
}

/// The buttons that upgrade and sell `tower`, each of at least `size`.
pub fn trades(ui: &mut Ui, game: &Defense, tower: &Tower, size: Vec2) -> Option<CardAction> {
    let upgrade = Command::Upgrade(tower.cell);
    let upgrades = match game.config().towers[tower.tower_type].levels.get(tower.level + 1) {
        Some(next) => {
            let text = format!("Upgrade for {}", next.cost);
            let button = match game.validate(upgrade) {
                Err(Refusal::TooDear(_)) => Button::new(RichText::new(text).color(theme::RED))
                    .shortcut_text(hud::key_name(ui, "U")),
                _ => hud::primary_button(ui, &text, "U"),
            };
            hud::activated(ui, button.min_size(size), Key::U)
        }
        // The refusal says what to do instead.
        None => hud::pressed(ui, Key::U),
    };
    let sell =
        Button::new(format!("Sell for {}", tower.refund)).shortcut_text(hud::key_name(ui, "X"));
    let sells = hud::activated(ui, sell.min_size(size), Key::X) || hud::pressed(ui, Key::Delete);
    sells.then_some(Command::Sell(tower.cell)).or(upgrades.then_some(upgrade)).map(CardAction::Do)
}

pub fn words_for(rule: Targeting) -> (&'static str, &'static str) {
    match rule {
        Targeting::First => ("First", "The mob with the least way left to go"),
        Targeting::Last => ("Last", "The mob with the most way left to go"),
        Targeting::Strongest => ("Strongest", "The mob with the most health"),
        Targeting::Nearest => ("Nearest", "The mob closest to the tower"),
    }
}
