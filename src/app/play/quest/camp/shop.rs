//! The camp's right side: one hero's sheet, and the wares.

use egui::{Button, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use super::CampScreen;
use crate::app::play::layout;
use crate::app::play::quest::VIOLET;
use crate::app::play::quest::sheet::{self, Portraits};
use crate::app::theme;
use crate::game::quest::data::QuestConfig;
use crate::game::quest::{Party, Trade};

const PACK_HEIGHT: f32 = 132.0;

impl CampScreen {
    pub(super) fn shop(&mut self, ui: &mut Ui) {
        let (party, config) = (self.progress.party(), self.progress.shop());
        let art = &mut Portraits(&mut self.thumbnails, self.progress.quests()[0].catalog());
        let purse = RichText::new(format!("{} {} gold", icon::COINS, party.gold));
        let purse = |ui: &mut Ui| ui.label(purse.size(18.0).color(theme::GOLD));
        egui::Sides::new().show(ui, |ui| ui.heading("The shop"), purse);
        let hero = sheet::tabs(ui, art, party.heroes.iter(), self.customer);
        self.customer = hero.unwrap_or(self.customer);
        let customer = &party.heroes[self.customer];
        sheet::head(ui, art, customer, customer.creature.body);
        if !customer.skills.is_empty() {
            let known = Vec::from_iter(customer.skills.iter().map(|it| it.title())).join(", ");
            let known = RichText::new(known).size(12.5).color(VIOLET);
            let button =
                Button::new(("Skills", known)).gap(10.0).truncate().sense(egui::Sense::CLICK);
            self.reviews_skills |=
                ui.add(button).on_hover_text("See them, or choose again.").clicked();
        }
        // Of one height, so that a purchase doesn't move the wares under the cursor.
        let scroll =
            ScrollArea::vertical().id_salt("pack").max_height(PACK_HEIGHT).auto_shrink(false);
        let own = scroll.show(ui, |ui| inventory(ui, party, &config, self.customer)).inner;
        ui.add_space(6.0);
        let helps = |ui: &mut Ui| {
            let spend =
                ui.button("Spend it for me").on_hover_text("Buys what helps the party most.");
            let undo = ui.add_enabled(!self.before_trades.is_empty(), Button::new("Undo"));
            [spend, undo.on_hover_text("Takes back the last trade, at no loss.")]
                .map(|it| it.clicked())
        };
        let sides = egui::Sides::new().height(layout::target(ui, ui.spacing().interact_size.y));
        let (_, [spends, undoes]) =
            sides.show(ui, |ui| ui.label(theme::caption("For sale")), helps);
        let trade = wares(ui, party, &config, self.customer).or(own);
        if spends || undoes || trade.is_some() {
            self.autosave.mark_changed();
        }
        if spends || trade.is_some() {
            self.before_trades.push(self.progress.clone());
        }
        if spends {
            self.progress.outfit();
        } else if let Some(Err(refusal)) = trade.map(|it| self.progress.trade(it)) {
            self.notices.toast(refusal);
        } else if let Some(earlier) = self.before_trades.pop_if(|_| undoes) {
            self.progress = earlier;
        }
    }
}

fn inventory(ui: &mut Ui, party: &Party, config: &QuestConfig, hero: usize) -> Option<Trade> {
    let offer = |ui: &mut Ui, text: &str, trade| {
        sheet::offer(ui, text, party.validate(config, trade)).then_some(trade)
    };
    sheet::inventory(ui, &party.heroes[hero], |ui, item, carried| {
        let sell = format!("Sell {}", config.resale(&carried.item));
        let sold = offer(ui, &sell, Trade::Sell { hero, item });
        let takers =
            party.heroes.iter().enumerate().filter(|&(to, _)| to != hero).map(|(to, it)| {
                let give = Trade::Give { hero, item, to };
                (give, it.creature.title(), party.validate(config, give))
            });
        let given = sheet::give_menu(ui, takers);
        let is_spare = carried.item.gear.slot().is_some() && !carried.is_worn;
        let equipped = is_spare.then(|| offer(ui, "Equip", Trade::Equip { hero, item }));
        equipped.flatten().or(sold).or(given)
    })
}

fn wares(ui: &mut Ui, party: &Party, config: &QuestConfig, hero: usize) -> Option<Trade> {
    let bought = config.wares().enumerate().filter_map(|(ware, item)| {
        let trade = Trade::Buy { hero, ware };
        let buy = |ui: &mut Ui| {
            let verdict = party.validate(config, trade);
            let (text, name) =
                (format!("{} {}", icon::COINS, item.price), format!("Buy {}", item.title()));
            sheet::named_offer(ui, &text, &name, verdict)
        };
        sheet::item(ui, item, &gain(party, config, trade, hero), buy).then_some(trade)
    });
    bought.reduce(|first, _| first)
}

/// What a purchase would add to the hero's dice, whatever it costs.
fn gain(party: &Party, config: &QuestConfig, trade: Trade, hero: usize) -> String {
    let mut rich = Party { gold: u32::MAX, ..party.clone() };
    _ = rich.trade(config, trade);
    let (before, after) = (&party.heroes[hero], &rich.heroes[hero]);
    let attack = after.attack_dice().saturating_sub(before.attack_dice());
    match (attack, after.defend_dice().saturating_sub(before.defend_dice())) {
        (0, 0) => String::new(),
        (0, defend) => format!("+{defend} defend"),
        _ => format!("+{attack} attack"),
    }
}
