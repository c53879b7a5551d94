//! The pictures on the hero's tile and on the spells': health, experience and cooldowns.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::fighters::FRIEND;
use super::labels::{self, ink};
use super::{DefenseScreen, hud, seconds_of, spells};
use crate::app::theme;
use crate::game::defense::data::DamageKind;
use crate::world::ticks_of;

impl DefenseScreen {
    /// Returns the words to go under it, and their colour.
    pub(super) fn paint_hero(&mut self, ui: &Ui, rect: Rect) -> (String, Color32) {
        let (game, painter) = (self.session.game(), ui.painter());
        let Some(hero) = game.hero() else { return Default::default() };
        let (fighter, levels) = (&hero.fighter, &hero.definition.levels);
        let picture = rect.with_max_y(rect.bottom() - 10.0);
        self.thumbnails.paint(ui, picture, game.dungeon().catalog(), &fighter.kind.clone().into());
        let bar = |up: f32, height: f32| {
            let corner = rect.left_bottom() + vec2(4.0, -up);
            Rect::from_min_size(corner, vec2(rect.width() - 8.0, height))
        };
        let health = fighter.health as f32 / fighter.full_health as f32;
        labels::health_bar(painter, bar(10.0, 5.0), health, 0.0, labels::health_ink(health));
        let reached = hero.level.checked_sub(1).map_or(0, |it| levels[it]);
        let share = |&next: &u32| (hero.experience - reached) as f32 / (next - reached) as f32;
        painter.rect_filled(bar(3.0, 2.0).expand(1.0), 0, theme::WELL);
        labels::fill(
            painter,
            bar(3.0, 2.0),
            levels.get(hero.level).map_or(1.0, share),
            ink(FRIEND),
        );
        let badge = rect.right_top() + vec2(-8.0, 8.0);
        painter.circle(badge, 7.5, theme::WELL, Stroke::new(1.0, ink(FRIEND)));
        theme::paint_centred(painter, badge, hero.level + 1, 11.0, theme::BRIGHT);
        if fighter.health > 0 {
            return (format!("♥ {}", fighter.health), labels::health_ink(health));
        }
        let (left, whole) = (fighter.returns_in.unwrap_or(0), fighter.definition.returns);
        countdown(painter, picture.center(), picture.height() / 2.0 - 2.0, left, whole, theme::RED);
        ("Down".to_owned(), theme::RED)
    }

    /// The same for a spell.
    pub(super) fn paint_spell(&mut self, ui: &Ui, rect: Rect, spell: usize) -> (String, Color32) {
        let (game, painter) = (self.session.game(), ui.painter());
        let (definition, catalog) = (&game.config().spells[spell], game.dungeon().catalog());
        let (middle, radius) = (rect.center(), (rect.size().min_elem() / 2.0 - 2.0).min(25.0));
        let colour = ink(spells::colour_of(definition));
        painter.circle_filled(middle, radius, theme::WELL.lerp_to_gamma(colour, 0.22));
        let symbol = match definition.attack.map(|it| it.kind) {
            Some(DamageKind::Blast) => icon::FIRE,
            Some(DamageKind::Piercing | DamageKind::Blade) => icon::SWORD,
            Some(DamageKind::Magic) | None => icon::SPARKLE,
        };
        match &definition.soldiers {
            Some(soldiers) => {
                let picture = Rect::from_center_size(middle, Vec2::splat(radius * 1.7));
                let look = catalog.kind(&soldiers.fighter.look).into();
                self.thumbnails.paint(ui, picture, catalog, &look);
            }
            None => theme::paint_centred(painter, middle, symbol, radius * 1.3, colour),
        }
        let left = game.cooldown(spell);
        if left == 0 && game.waves_started() > 0 {
            painter.circle_stroke(middle, radius, Stroke::new(2.5, colour));
            return ("Ready".to_owned(), theme::GOLD);
        }
        countdown(painter, middle, radius, left, definition.cooldown, colour);
        (if left == 0 { "Not yet" } else { "Resting" }.to_owned(), theme::FAINT)
    }
}

/// Shades a disc. While ticks are `left` of `whole` milliseconds, it has their seconds in a ring that fills.
fn countdown(painter: &Painter, middle: Pos2, radius: f32, left: u64, whole: u32, colour: Color32) {
    painter.circle(middle, radius, theme::WELL.gamma_multiply(0.6), Stroke::new(2.5, theme::LINE));
    if left > 0 {
        let passed = 1.0 - left as f32 / ticks_of(whole).max(1) as f32;
        let angle = |step: u8| (f32::from(step) / 32.0 * passed - 0.25) * TAU;
        let arc = (0..=32).map(|step| middle + Vec2::angled(angle(step)) * radius);
        painter.add(Shape::line(arc.collect(), Stroke::new(2.5, colour)));
        hud::outlined(painter, middle, &seconds_of(left).to_string(), 17.0, theme::BRIGHT, 1.0);
    }
}
