//! A hero's sheet in the middle of a quest, from which things are drunk, worn and handed on.

use egui::{Key, Ui};

use super::{QuestScreen, VIOLET, sheet, skills};
use crate::app::play::{hud, layout};
use crate::app::theme;
use crate::game::quest::data::Gear;
use crate::game::quest::{Actor, ActorId, Command, Quest};

impl QuestScreen {
    /// Shows the sheet of `who`, and returns whose is to be shown next, if it stays open.
    pub(super) fn inventory(&mut self, ui: &Ui, who: ActorId) -> Option<ActorId> {
        let (quest, hero) = (self.session.game(), self.session.game().actor(who)?);
        let art = &mut sheet::Portraits(&mut self.thumbnails, quest.dungeon().catalog());
        let height = ui.ctx().content_rect().height() - 148.0 - layout::target(ui, 22.0);
        let (mut next, mut command) = (who, None);
        let modal = theme::modal(ui, "pack", 18);
        let shown = modal.show(ui.ctx(), |ui| {
            ui.set_width(layout::width(ui, 380.0, 18.0));
            layout::pad_buttons(ui);
            let current = quest.heroes().position(|it| it.id == who).unwrap_or(0);
            let tab = sheet::tabs(ui, art, quest.heroes().map(|it| &it.sheet), current);
            next = tab.and_then(|index| quest.heroes().nth(index)).map_or(who, |it| it.id);
            theme::scroll_area(height).show(ui, |ui| {
                sheet::head(ui, art, &hero.sheet, hero.body);
                command = contents(ui, quest, hero);
            });
            ui.add_space(4.0);
            // The key that opened it in this frame doesn't close it.
            let is_new = ui.is_sizing_pass()
                || !ui.memory(|it| it.areas().visible_last_frame(&ui.layer_id()));
            hud::keyed_button(ui, "Close", Key::I) && !is_new
        });
        let closes = shown.inner || shown.should_close();
        command.into_iter().for_each(|it| self.command(it));
        (!closes && !matches!(command, Some(Command::Drink { .. }))).then_some(next)
    }
}

fn contents(ui: &mut Ui, quest: &Quest, hero: &Actor) -> Option<Command> {
    let who = hero.id;
    sheet::list_conditions(ui, hero);
    if hero.abilities().next().is_some() {
        ui.label(theme::caption("Skills"));
        skills::list(ui, hero);
    }
    ui.add_space(4.0);
    let command = sheet::inventory(ui, &hero.sheet, |ui, item, carried| {
        let takers = quest.heroes().filter(|it| it.id != who).map(|it| {
            let give = Command::Give { who, item, to: it.id };
            (give, it.title(), quest.validate(give).map(drop))
        });
        let given = sheet::give_menu(ui, takers);
        let (verb, command) = match carried.item.gear {
            Gear::Potion(_) => ("Drink", Command::Drink { who, item }),
            gear if gear.slot().is_some() && !carried.is_worn => {
                ("Equip", Command::Equip { who, item })
            }
            _ => return given,
        };
        sheet::offer(ui, verb, quest.validate(command)).then_some(command).or(given)
    });
    if !hero.spells.is_empty() {
        ui.add_space(4.0);
        ui.label(theme::caption("Spells left"));
        ui.horizontal_wrapped(|ui| {
            for spell in &hero.spells {
                let name = egui::RichText::new(format!("{}  ", spell.title())).color(VIOLET);
                ui.add(egui::Label::new(name).extend()).on_hover_text(&spell.about);
            }
        });
    }
    command
}
