//! Choosing a spell or a skill, and aiming it with the mouse, a finger or the keys.

use egui::{Button, Key, RichText, Sense, Ui, vec2};

use super::input::QuestHover;
use super::{QuestScreen, VIOLET, floor, skills};
use crate::app::play::{hud, layout, touch};
use crate::app::theme;
use crate::game::quest::{Actor, ActorId, Command, Quest};

const COLUMNS: usize = 3;

/// One of a figure's spells, or of its skills and abilities, by its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Power {
    Spell(usize),
    Ability(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aim {
    #[default]
    Nothing,
    /// The list is open.
    Browsing,
    /// This waits for its target.
    With(Power),
}

impl Power {
    pub fn command(self, who: ActorId, target: ActorId) -> Command {
        match self {
            Self::Spell(spell) => Command::Cast { who, spell, target },
            Self::Ability(ability) => Command::UseAbility { who, ability, target },
        }
    }

    pub fn targets(self, quest: &Quest, who: ActorId) -> Vec<ActorId> {
        match self {
            Self::Spell(spell) => quest.spell_targets(who, spell),
            Self::Ability(ability) => quest.ability_targets(who, ability),
        }
    }

    /// Otherwise it works on its user, or round them.
    pub fn needs_target(self, user: &Actor) -> bool {
        let Self::Ability(index) = self else { return true };
        user.abilities().nth(index).and_then(|it| it.active()?.range()).is_some()
    }

    /// Its title, and what it does.
    pub fn words(self, user: &Actor) -> Option<[String; 2]> {
        match self {
            Self::Spell(index) => user.spells.get(index).map(|it| [it.title(), it.about.clone()]),
            Self::Ability(index) => {
                let info = user.ability_list().into_iter().nth(index)?;
                Some([info.title, info.ability.describe()])
            }
        }
    }

    /// Why `user` can't use it now, if not.
    pub fn verdict(self, quest: &Quest, user: &Actor) -> Result<(), String> {
        use crate::game::quest::Refusal::{Hiding, OutOfReach, OutOfSight, WrongTarget};
        let works = |target: &Actor| quest.validate(self.command(user.id, target.id)).is_ok();
        match quest.validate(self.command(user.id, user.id)) {
            Ok(_) => Ok(()),
            Err(WrongTarget | OutOfReach | OutOfSight | Hiding) if quest.actors().any(works) => {
                Ok(())
            }
            Err(WrongTarget | OutOfReach | OutOfSight | Hiding) => {
                Err("No fit target is in reach.".to_owned())
            }
            Err(refusal) => Err(refusal.to_string()),
        }
    }
}

/// All that `user` can choose from: its active skills, and then its spells.
pub fn powers(user: &Actor) -> impl Iterator<Item = Power> {
    let active = user.abilities().enumerate().filter(|it| it.1.active().is_some());
    let spells = (0..user.spells.len()).map(Power::Spell);
    active.map(|(index, _)| Power::Ability(index)).chain(spells)
}

impl QuestScreen {
    /// Takes `power` in hand. It is aimed at once if it was chosen `by_key`, or needs no target.
    pub(super) fn aim(&mut self, user: &Actor, power: Power, by_key: bool) {
        let targets = power.targets(self.session.game(), user.id);
        (self.selection.aim, self.selection.prefers_keys) = (Aim::With(power), by_key);
        self.selection.keyed_target =
            targets.first().copied().filter(|_| by_key || !power.needs_target(user));
    }

    /// Why the acting figure can't use `power`, if not, as it was when it could last take an order.
    pub(super) fn verdict_on(&self, power: Power) -> Result<(), String> {
        let known = self.selection.powers.iter().find(|it| it.0 == power);
        known.map_or(Err(String::new()), |it| it.1.clone())
    }

    /// What pointing at `target` with `power` shows.
    pub(super) fn hover_on(
        &self,
        who: ActorId,
        power: Power,
        target: ActorId,
    ) -> Option<QuestHover> {
        let (quest, command) = (self.session.game(), power.command(who, target));
        let (cell, order) = (quest.actor(target)?.cell, Some((command, quest.validate(command))));
        Some(QuestHover { cell, figure: Some(target), order })
    }

    /// The arrow keys go round the targets, and Enter or the skill's own key uses it on one.
    pub(super) fn aim_by_keys(&mut self, ui: &Ui, who: ActorId, power: Power) {
        let own_key = self.acting().and_then(|user| skills::key_of(user, power));
        let Some(options) = &self.selection.options else { return };
        let (targets, shown) = (&options.targets, self.selection.hover.as_ref());
        let place = targets.iter().position(|&it| Some(it) == shown.and_then(|it| it.figure));
        let arrow = hud::ARROWS.iter().position(|it| hud::pressed(ui, it.0));
        let confirms = [Key::Enter].into_iter().chain(own_key).any(|key| hud::consumed(ui, key));
        let next = match (place, arrow) {
            (Some(place), _) if confirms => {
                return self.command(power.command(who, targets[place]));
            }
            (Some(place), Some(1 | 2)) => (place + 1) % targets.len(),
            (Some(place), Some(_)) => (place + targets.len() - 1) % targets.len(),
            (None, _) if confirms || arrow.is_some() => 0,
            _ => return,
        };
        self.selection.keyed_target = targets.get(next).copied();
        self.selection.prefers_keys = true;
    }

    /// What is in hand, and how to use it.
    pub(super) fn aiming_note(&mut self, ui: &Ui, user: &Actor, power: Power, width: f32) {
        let Some([title, about]) = power.words(user) else { return };
        hud::note(ui, self.over_bar(ui, "aiming"), |ui| {
            ui.set_width(width);
            ui.colored_label(VIOLET, format!("{title}: {about}"));
            ui.weak(match (touch::is_used(ui), power.needs_target(user)) {
                (true, true) => {
                    "Tap a ringed target, and again to use it. The lit button puts it away."
                }
                (true, false) => "Confirm uses it on the marked cells.",
                (false, true) => {
                    "Click a ringed target, or use the arrows and Enter. Esc puts it away."
                }
                (false, false) => "Click the marked cells, or press Enter. Esc puts it away.",
            });
        });
    }

    /// The spells to choose from, and in a lean panel the skills before them.
    pub(super) fn power_list(&mut self, ui: &mut Ui, user: &Actor, width: f32) {
        ui.set_width(width);
        ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
        let is_lean = layout::is_compact(ui);
        let listed = powers(user).filter(|it| is_lean || matches!(it, Power::Spell(_)));
        let listed = Vec::from_iter(listed.filter_map(|it| Some((it, it.words(user)?))));
        let mut chosen = None;
        if is_lean {
            let most = layout::height_above(ui, floor(ui) + 36.0);
            theme::scroll_area(most).show(ui, |ui| {
                for (power, [title, about]) in &listed {
                    let verdict = self.verdict_on(*power);
                    let about = RichText::new(verdict.as_ref().err().unwrap_or(about)).size(12.0);
                    let button = Button::new((RichText::new(title).color(VIOLET), about.weak()));
                    let button = button.gap(10.0).sense(Sense::CLICK).wrap();
                    let button = button.min_size(vec2(width, layout::FINGER));
                    if ui.add_enabled(verdict.is_ok(), button).clicked() {
                        chosen = Some(*power);
                    }
                }
            });
        } else {
            let size = vec2((width + 4.0) / COLUMNS as f32 - 4.0, 26.0);
            let mut pointed = "Point at a spell to see what it does.".to_owned();
            for (row, line) in listed.chunks(COLUMNS).enumerate() {
                ui.horizontal(|ui| {
                    for (place, (power, [title, about])) in (row * COLUMNS..).zip(line) {
                        let key = hud::NUMBER_KEYS.get(place).map_or("", |it| it.name());
                        let button = Button::new(RichText::new(title).color(VIOLET));
                        let button = button.shortcut_text(key).sense(Sense::CLICK).min_size(size);
                        let verdict = self.verdict_on(*power);
                        let response = ui.add_enabled(verdict.is_ok(), button);
                        if response.contains_pointer() {
                            pointed = format!("{about} {}", verdict.err().unwrap_or_default());
                        }
                        chosen = response.clicked().then_some(*power).or(chosen);
                    }
                });
            }
            // Of one height, so that the buttons stay under the cursor.
            ui.allocate_ui(vec2(width, 32.0), |ui| {
                ui.set_min_height(32.0);
                ui.label(RichText::new(pointed).size(12.5).weak());
            });
        }
        let keyed = hud::NUMBER_KEYS.iter().zip(&listed).find(|it| hud::pressed(ui, *it.0));
        if let Some(power) = chosen.or(keyed.map(|it| it.1.0)) {
            match self.verdict_on(power) {
                Ok(()) => self.aim(user, power, chosen.is_none()),
                Err(reason) => self.session.notices.toast(reason),
            }
        }
    }
}
