//! The dice: their faces, the tray in which a roll is shown, and the odds before it.

use egui::{Color32, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::GREEN;
use super::timing::IMPACT_SECONDS;
use crate::app::play::layout;
use crate::app::theme;
use crate::game::quest::data::counted_dice;
use crate::game::quest::{Actor, Face, Odds};
use crate::words::counted;

/// Nine rows of nine pixels.
type Glyph = [u16; 9];

const SKULL: Glyph = [
    0b001111100,
    0b011111110,
    0b111111111,
    0b100111001,
    0b100111001,
    0b111101111,
    0b011111110,
    0b001111100,
    0b001010100,
];
const HERO_SHIELD: Glyph = [
    0b111111111,
    0b111101111,
    0b111101111,
    0b110000011,
    0b111101111,
    0b011101110,
    0b011111110,
    0b001111100,
    0b000010000,
];
const MONSTER_SHIELD: Glyph = [
    0b100000001,
    0b110111011,
    0b011111110,
    0b111111111,
    0b110010011,
    0b111111111,
    0b011111110,
    0b011111110,
    0b000111000,
];
/// The spots of a movement die, as three rows of three.
const SPOTS: [u16; 6] = [0o020, 0o104, 0o124, 0o505, 0o525, 0o555];
const IVORY: Color32 = Color32::from_rgb(0xf4, 0xec, 0xd4);
const SCARLET: Color32 = Color32::from_rgb(0xcc, 0x3a, 0x3c);

fn blank(ui: &Ui, rect: Rect, colour: Color32) {
    let side = colour.lerp_to_gamma(theme::WELL, 0.45);
    ui.painter().rect_filled(rect.translate(vec2(0.0, rect.height() / 12.0)), 6, side);
    ui.painter().rect_filled(rect, 6, colour);
}

/// A combat die. One that doesn't count is dimmed.
fn combat(ui: &Ui, rect: Rect, face: Face, counts: bool) {
    let (glyph, ink) = match face {
        Face::Skull => (SKULL, Color32::from_rgb(0x96, 0x22, 0x34)),
        Face::HeroShield => (HERO_SHIELD, Color32::from_rgb(0x34, 0x48, 0xac)),
        Face::MonsterShield => (MONSTER_SHIELD, Color32::from_rgb(0x23, 0x22, 0x2f)),
    };
    let dimmed =
        |colour: Color32| colour.lerp_to_gamma(theme::PANEL, if counts { 0.0 } else { 0.65 });
    blank(ui, rect, dimmed(IVORY));
    let pixel = (rect.width() / 12.0).floor();
    let corner = (rect.center() - Vec2::splat(pixel * 4.5)).round();
    let mut mesh = egui::Mesh::default();
    for (y, row) in (0_u8..).zip(glyph) {
        for x in (0..9_u8).filter(|x| row >> x & 1 == 1) {
            let at = corner + vec2(x.into(), y.into()) * pixel;
            mesh.add_colored_rect(Rect::from_min_size(at, Vec2::splat(pixel)), dimmed(ink));
        }
    }
    ui.painter().add(mesh);
}

pub fn movement(ui: &mut Ui, number: u32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
    blank(ui, rect, SCARLET);
    let spots = SPOTS[(number as usize).clamp(1, 6) - 1];
    for spot in (0..9_u8).filter(|spot| spots >> spot & 1 == 1) {
        let by = vec2((spot % 3).into(), (spot / 3).into()) - Vec2::splat(1.0);
        ui.painter().circle_filled(rect.center() + by * 5.0, 1.9, IVORY);
    }
}

/// One side's dice under its name, `age` seconds after they were thrown.
pub fn row(ui: &mut Ui, name: &str, dice: &[Face], wanted: Face, age: f32) {
    let side = if dice.len() > 5 || layout::is_narrow(ui) { 26.0 } else { 38.0 };
    let what = if wanted == Face::Skull { "skull" } else { "shield" };
    ui.vertical(|ui| {
        ui.label(theme::caption(name));
        let size = vec2((side + 4.0) * dice.len() as f32, side + 4.0);
        let (tray, response) = ui.allocate_exact_size(size, Sense::hover());
        let words = format!("{name}: {}", counted(wanted.count(dice) as usize, what));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &words));
        for (index, &face) in dice.iter().enumerate() {
            let at = tray.min + vec2((side + 4.0) * index as f32, 0.0);
            let rect = Rect::from_min_size(at, Vec2::splat(side));
            if age >= IMPACT_SECONDS {
                combat(ui, rect, face, face == wanted);
                continue;
            }
            let tumbling = [Face::Skull, Face::HeroShield, Face::MonsterShield];
            let hop = (age * 30.0 + index as f32 * 2.0).sin() * 4.0;
            let face = tumbling[((age * 18.0) as usize + index) % tumbling.len()];
            combat(ui, rect.translate(vec2(0.0, hop)), face, true);
        }
    });
}

/// A blow's dice, and what came of them.
pub fn blow(ui: &mut Ui, sides: [(&Actor, &[Face]); 2], damage: u32, age: f32) {
    let [(attacker, attack), (defender, defence)] = sides;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 14.0;
        row(ui, &attacker.title(), attack, Face::Skull, age);
        row(ui, &defender.title(), defence, Face::shield_of(defender.team), age);
        let (text, colour) = match damage {
            0 => ("No harm".to_owned(), theme::FAINT),
            _ => (counted(damage as usize, "wound"), theme::RED),
        };
        let colour = if age < IMPACT_SECONDS { Color32::TRANSPARENT } else { colour };
        ui.label(RichText::new(text).size(19.0).color(colour));
    });
}

pub fn odds(ui: &mut Ui, odds: Odds) {
    let percent = |chance: f64| format!("{:.0}%", chance * 100.0);
    ui.label(RichText::new(format!("{} to wound", percent(odds.chance()))).size(17.0).color(GREEN));
    let (attack, fell) = (counted_dice(odds.attack, ""), percent(odds.chance_to_fell()));
    ui.label(format!("{attack} against {}. {fell} to fell it.", odds.defend));
    if odds.absorbed > 0 {
        let spared = counted(odds.absorbed as usize, "wound");
        ui.colored_label(theme::AMBER, format!("It is spared {spared} of this hit."));
    }
}

/// What each face of a die does.
pub fn legend(ui: &mut Ui) {
    let faces = [
        (Face::Skull, "Each skull wounds"),
        (Face::HeroShield, "A hero blocks one"),
        (Face::MonsterShield, "A monster blocks one"),
    ];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        for (face, words) in faces {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(24.0), Sense::hover());
            combat(ui, rect, face, true);
            ui.label(RichText::new(words).size(11.5).color(theme::BRIGHT));
        }
    });
}
