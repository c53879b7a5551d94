//! The party at the bottom left: a card for each member, or in a lean panel a portrait.

use egui::{Align2, Area, Id, Label, RichText, Sense, Ui, vec2};

use super::{GREEN, QuestScreen, sheet};
use crate::app::play::hud;
use crate::app::play::layout::{self, FINGER};
use crate::app::theme;
use crate::game::quest::{Actor, ActorId, Status, Team};

const CARD_WIDTH: f32 = 164.0;
const PORTRAIT: f32 = FINGER - 10.0;

impl QuestScreen {
    pub(super) fn party(&mut self, ui: &Ui) {
        let members = self.animator.actor_views.iter().filter(|it| it.team != Team::Monster);
        let members = members.filter(|it| it.status != Status::Bound).take(6);
        let members =
            Vec::from_iter(members.filter_map(|it| self.session.game().actor(it.id)).cloned());
        let clicked = if layout::is_compact(ui) {
            let under = if layout::is_narrow(ui) {
                &["actions", "order", "replay"][..]
            } else {
                &["replay"]
            };
            hud::panel_past(ui, Align2::LEFT_BOTTOM, hud::floor(ui, under), "party", |ui| {
                ui.spacing_mut().item_spacing = vec2(1.0, 2.0);
                ui.horizontal_top(|ui| self.members(ui, &members)).inner
            })
        } else {
            let area = Area::new(Id::new("party")).anchor(Align2::LEFT_BOTTOM, [12.0, -12.0]);
            let cards = area.show(ui.ctx(), |ui| {
                ui.set_width(CARD_WIDTH);
                ui.spacing_mut().item_spacing.y = 3.0;
                self.members(ui, &members)
            });
            cards.inner
        };
        if let Some(who) = clicked.filter(|_| self.is_ready()) {
            self.choose(who);
        }
    }

    /// Returns the one that is clicked.
    fn members(&mut self, ui: &mut Ui, members: &[Actor]) -> Option<ActorId> {
        let acting = self.shown_acting().map(|it| it.id);
        let clicked = (1..).zip(members).filter(|&(number, actor)| {
            let (name, is_acting) =
                (format!("{number}. {}", actor.title()), acting == Some(actor.id));
            if !layout::is_compact(ui) {
                return sheet::choosable(ui, &name, is_acting, |ui| self.card(ui, actor, number))
                    .clicked();
            }
            let shown = ui.vertical(|ui| {
                ui.set_width(PORTRAIT + 12.0);
                sheet::choosable(ui, &name, is_acting, |ui| self.portrait(ui, actor))
            });
            let tip = format!("{}   {}", actor.title(), sheet::stats_line(actor, actor.body));
            shown.inner.on_hover_text(tip).clicked()
        });
        clicked.last().map(|(_, actor)| actor.id)
    }

    fn portrait(&mut self, ui: &mut Ui, actor: &Actor) {
        let Some(view) = self.animator.actor_view(actor.id) else { return };
        ui.multiply_opacity(if actor.is_done || !view.is_on_board() { 0.55 } else { 1.0 });
        let mut art = sheet::Portraits(&mut self.thumbnails, self.animator.dungeon.catalog());
        art.show(ui, &actor.sheet.creature, PORTRAIT);
        health(ui, view.body, actor.sheet.creature.body);
    }

    fn card(&mut self, ui: &mut Ui, actor: &Actor, number: u32) {
        let Some(view) = self.animator.actor_view(actor.id) else { return };
        let (whole, is_idle) = (actor.sheet.creature.body, actor.is_done || !view.is_on_board());
        ui.multiply_opacity(if is_idle { 0.55 } else { 1.0 });
        ui.horizontal_top(|ui| {
            let mut art = sheet::Portraits(&mut self.thumbnails, self.animator.dungeon.catalog());
            art.show(ui, &actor.sheet.creature, 46.0);
            ui.vertical(|ui| {
                ui.spacing_mut().interact_size.y = 15.0;
                let key =
                    |ui: &mut Ui| (actor.team == Team::Hero).then(|| ui.small(number.to_string()));
                let sides = egui::Sides::new().shrink_left().truncate();
                sides.show(ui, |ui| ui.strong(actor.title()), key);
                health(ui, view.body, whole);
                let line = match view.status {
                    Status::Fallen => "Fallen".to_owned(),
                    Status::Left => "Safely out".to_owned(),
                    _ => sheet::stats_line(actor, view.body),
                };
                ui.add(Label::new(RichText::new(line).size(12.0).weak()).truncate());
            });
        });
    }
}

fn health(ui: &mut Ui, body: u32, whole: u32) {
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 9.0), Sense::hover());
    let colour = if body * 3 > whole { GREEN } else { theme::RED };
    sheet::pips(ui.painter(), bar, body, whole, colour);
}
