//! The numbers of towers, fighters and spells in words, and the two ways to lay them out.

use egui::text::LayoutJob;
use egui::{Color32, FontId, Label, TextFormat, Ui, vec2};
use egui_phosphor::regular::ARROW_RIGHT;

use crate::app::theme;
use crate::game::defense::data::{
    Attack, DamageKind, FighterDefinition, Level, TowerDefinition, percent_of,
};

pub const BETTER: Color32 = Color32::from_rgb(0x8c, 0xe0, 0x78);

/// A stat with an empty value is only a name, such as "Hits flyers".
#[derive(Default)]
pub struct Stats(Vec<(&'static str, String)>);

/// A stat as it is, and as an upgrade would leave it. It is `None` where there is no such stat.
pub struct Row<'a> {
    name: &'static str,
    now: Option<&'a str>,
    later: Option<&'a str>,
}

fn tenths(thousandths: u32) -> String {
    format!("{:.1}", thousandths as f32 / 1000.0)
}

pub fn seconds(milliseconds: u32) -> String {
    format!("{} s", (milliseconds as f32 / 100.0).round() / 10.0)
}

impl Stats {
    pub fn of_tower(definition: &TowerDefinition, level: &Level) -> Self {
        let mut stats = Self::default();
        if let Some(soldiers) = &level.soldiers {
            stats.count("Soldiers", soldiers.count).fighter(&soldiers.fighter, 100);
        }
        if level.shoots() {
            let rate = format!("{:.2}", 1000.0 / level.reload as f32);
            stats.attack(definition.attack(level)).add("Shots a second", true, rate);
        }
        let more = |count: u32| if count > 0 { count + 1 } else { 0 };
        stats
            .add("Range", level.is_armed(), tenths(level.range))
            .count("Targets", more(level.extra_targets))
            .add("Double hits", level.critical > 0, format!("{}%", level.critical))
            .distance("Splash", level.splash)
            .count("Mobs a shot", more(level.pierce))
            .count("Bounces", level.bounces)
            .add("Sees hidden mobs", level.sees_hidden, String::new());
        stats
    }

    /// Only the first of a name counts.
    pub fn add(&mut self, name: &'static str, applies: bool, value: String) -> &mut Self {
        if applies && self.value(name).is_none() {
            self.0.push((name, value));
        }
        self
    }

    pub fn count(&mut self, name: &'static str, count: u32) -> &mut Self {
        self.add(name, count > 0, count.to_string())
    }

    pub fn distance(&mut self, name: &'static str, thousandths: u32) -> &mut Self {
        self.add(name, thousandths > 0, tenths(thousandths))
    }

    pub fn attack(&mut self, it: Attack) -> &mut Self {
        let kind = match it.kind {
            DamageKind::Piercing => "Piercing damage",
            DamageKind::Blast => "Blast damage",
            DamageKind::Magic => "Magic damage",
            DamageKind::Blade => "Blade damage",
        };
        let lasting = |amount: u32, unit, time| format!("{amount}{unit} for {}", seconds(time));
        self.count("Damage", it.damage)
            .add("Slows by", it.slow > 0, format!("{}%", it.slow))
            .add("Poison", it.poison > 0, lasting(it.poison, "/s", it.poison_time))
            .add("Stuns", it.stun > 0, lasting(it.stun, "%", it.stun_time))
            .add("Weakens", it.weaken > 0, lasting(it.weaken, "%", it.weaken_time))
            .add(kind, it.damage > 0, String::new())
            .add("Hits flyers", it.hits_flyers, String::new())
            .add("Ignores armour", it.pierces_armour, String::new())
    }

    /// With `power` percent of its health and damage.
    pub fn fighter(&mut self, it: &FighterDefinition, power: u32) -> &mut Self {
        self.add("Health", true, percent_of(it.health, power).to_string())
            .count("Armour", it.armour)
            .attack(it.attack.scaled(power))
            .add("Blows a second", true, format!("{:.2}", 1000.0 / it.reload as f32))
            .distance("Bow range", it.range)
            .distance("Splash", it.splash)
            .count("Mobs held", it.holds)
            .add("Back after", it.returns > 0, seconds(it.returns))
    }

    fn value(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    /// Each stat of these or of `later`. Those that are only a name come last.
    pub fn rows<'a>(&'a self, later: Option<&'a Self>) -> Vec<Row<'a>> {
        let later = later.unwrap_or(self);
        let gained = later.0.iter().filter(|it| self.value(it.0).is_none());
        let row = |&(name, _): &(&'static str, String)| Row {
            name,
            now: self.value(name),
            later: later.value(name),
        };
        let mut rows = Vec::from_iter(self.0.iter().chain(gained).map(row));
        rows.sort_by_key(Row::is_name);
        rows
    }
}

impl Row<'_> {
    fn is_name(&self) -> bool {
        self.now.or(self.later) == Some("")
    }

    pub fn changes(&self) -> bool {
        self.now != self.later
    }

    /// What it turns into, in green unless that is a smaller number or none.
    fn change(&self) -> (String, Color32) {
        let number = |it: Option<&str>| {
            it?.split(|it: char| !it.is_ascii_digit() && it != '.').next()?.parse::<f32>().ok()
        };
        let gains = (number(self.later) >= number(self.now)) != (self.name == "Back after");
        let text = match (self.now, self.later) {
            _ if !self.changes() => String::new(),
            (None, Some(later)) => later.to_owned(),
            (_, later) => format!("{ARROW_RIGHT} {}", later.unwrap_or("none")),
        };
        (text, if gains { BETTER } else { theme::AMBER })
    }
}

/// A line for each, and then those that are only a name.
pub fn table(ui: &mut Ui, rows: &[Row]) {
    let (valued, names) = rows.split_at(rows.partition_point(|it| !it.is_name()));
    for row in valued {
        let values = |ui: &mut Ui| {
            if row.changes() {
                let (text, colour) = row.change();
                ui.colored_label(colour, text);
            }
            row.now.map(|now| ui.strong(now));
        };
        egui::Sides::new().height(14.0).show(ui, |ui| ui.label(row.name), values);
    }
    flow(ui, names, 12.0);
}

/// One after another, as words are.
pub fn flow(ui: &mut Ui, rows: &[Row], size: f32) {
    if rows.is_empty() {
        return;
    }
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (vec2(10.0, 1.0), 0.0);
        ui.horizontal_wrapped(|ui| {
            for row in rows.iter().filter(|it| !it.is_name() || it.later.is_some()) {
                let name = match row.is_name() {
                    true if row.changes() => BETTER,
                    true => theme::TEXT,
                    false => theme::FAINT,
                };
                let now = (row.now.unwrap_or_default().to_owned(), theme::BRIGHT);
                let mut job = LayoutJob::default();
                for (text, ink) in [(row.name.to_owned(), name), now, row.change()] {
                    if !text.is_empty() {
                        let text = if job.is_empty() { text } else { format!(" {text}") };
                        job.append(&text, 0.0, TextFormat::simple(FontId::proportional(size), ink));
                    }
                }
                ui.add(Label::new(job).extend());
            }
        });
    });
}
