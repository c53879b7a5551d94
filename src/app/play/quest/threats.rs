//! Bosses and what monsters have announced: the bar with its phases, the marked cells, and a
//! sentence on what is coming.

use egui::{Align2, Color32, Rect, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;

use super::animator::{ActorView, EventAnimator};
use super::{QuestScreen, VIOLET, sheet, skills};
use crate::app::animation::bursts::dimmed;
use crate::app::play::{hud, layout};
use crate::app::theme;
use crate::game::quest::data::AbilityEffect;
use crate::game::quest::{Actor, ActorId, Team, Threat};
use crate::grid::{Cell, Colour, Direction};
use crate::render::{Mark, Stage};
use crate::words::{capitalised, counted, listed};

const HARM: Colour = Colour::from_hex(0xff3020);
const SUMMONS: Colour = Colour::from_hex(0xb060ff);
const EDGE: Colour = Colour::from_hex(0xffc860);
const BAR_WIDTH: f32 = 380.0;
/// A window this wide has room for the bar between the objectives and the controls.
const WIDE_WINDOW: f32 = 1020.0;
const NOTE_WIDTH: f32 = 256.0;
const MOST_BARS: usize = 2;
const MOST_NOTES: usize = 2;

/// A [`Threat`], as far as it has been shown.
pub struct ThreatView {
    pub who: ActorId,
    pub title: String,
    pub effect: AbilityEffect,
    /// In order.
    pub cells: Vec<Cell>,
    rounds: u32,
    wounds_to_break: u32,
}

impl ThreatView {
    pub fn of(threat: Threat) -> Self {
        let Threat { who, title, rounds, wounds_to_break, .. } = threat;
        let mut cells = threat.cells.to_vec();
        cells.sort_unstable();
        Self { who, title, effect: threat.effect.clone(), cells, rounds, wounds_to_break }
    }

    pub fn hits(&self, cell: Cell) -> bool {
        self.effect.is_hostile() && self.cells.binary_search(&cell).is_ok()
    }

    /// What will happen, and when.
    fn sentence(&self) -> String {
        let when = match self.rounds {
            0 | 1 => "when this round ends".to_owned(),
            rounds => format!("in {rounds} rounds"),
        };
        let what = match &self.effect {
            AbilityEffect::Cast(_, effects) if self.effect.is_hostile() => {
                let deeds = listed(effects.iter().map(|it| it.describe()), "and");
                format!("anyone on a red cell {deeds}")
            }
            AbilityEffect::Cast(..) => self.effect.describe(),
            AbilityEffect::Summon(..) => {
                format!("it {}, on the violet cells that are free", self.effect.describe())
            }
        };
        capitalised(&format!("{when}, {what}."))
    }
}

pub fn add_marks(stage: &mut Stage, animator: &EventAnimator, seconds: f32) {
    let pulse = 0.8 + 0.2 * (seconds * 6.0).sin();
    for threat in &animator.threats {
        let colour = if threat.effect.is_hostile() { HARM } else { SUMMONS };
        for &cell in &threat.cells {
            // One wash is too faint, and the outline has to show over a low wall.
            (0..3).for_each(|_| stage.add_mark(Mark::Fill(cell), dimmed(colour, pulse)));
            for side in Direction::ALL {
                let is_edge = threat.cells.binary_search(&cell.step(side)).is_err();
                let mark = if is_edge { Mark::Border(cell, side) } else { Mark::Rim(cell, side) };
                stage.add_mark(mark, EDGE);
            }
        }
    }
}

impl QuestScreen {
    /// A sign on each announced cell that no actor is in front of, for those who can't tell red.
    pub(super) fn sign_threats(&self, ui: &Ui, actors: &[Rect]) {
        let size = (11.0 * self.viewport.scale()).clamp(11.0, 28.0);
        for threat in &self.animator.threats {
            let sign = if threat.effect.is_hostile() { icon::WARNING } else { icon::USER_PLUS };
            for &cell in &threat.cells {
                let at = self.viewport.to_screen(self.animator.above(cell, 0.0));
                if !actors.iter().any(|it| it.contains(at)) {
                    hud::outlined(ui.painter(), at, sign, size, theme::BRIGHT, 1.0);
                }
            }
        }
    }

    /// The bars of the bosses in the fight, and what is coming.
    pub(super) fn threats(&mut self, ui: &Ui) {
        let (quest, animator, screen) =
            (self.session.game(), &self.animator, ui.ctx().content_rect());
        let bosses = animator.on_board().filter_map(|it| Some((it, quest.actor(it.id)?)));
        let bosses = Vec::from_iter(bosses.filter(|it| it.1.is_boss()).take(MOST_BARS));
        let width = if layout::is_small(ui) { 220.0 } else { BAR_WIDTH };
        let bars = |ui: &mut Ui| bosses.iter().for_each(|it| boss_bar(ui, it.0, it.1, width));
        let has_dock = screen.width() >= WIDE_WINDOW && !layout::is_compact(ui);
        if !bosses.is_empty() && has_dock {
            hud::panel(ui, Align2::CENTER_TOP, "boss", bars);
        } else if !bosses.is_empty() {
            hud::note(
                ui,
                self.boxes.float(ui, "boss", Align2::CENTER_TOP, screen.center_top()),
                bars,
            );
        }
        if animator.threats.is_empty() {
            return;
        }
        let area = self.boxes.float(
            ui,
            "threats",
            Align2::RIGHT_TOP,
            screen.right_top() + vec2(0.0, 66.0),
        );
        let name = |id| quest.actor(id).map(Actor::title).unwrap_or_default();
        hud::note(ui, area, |ui| {
            ui.set_width(NOTE_WIDTH);
            ui.spacing_mut().item_spacing.y = 2.0;
            let is_small = layout::is_small(ui);
            // What lands soonest on most of the party comes first.
            let hit = |threat: &ThreatView| {
                let party = animator.on_board().filter(|it| it.team != Team::Monster);
                Vec::from_iter(party.filter(|it| threat.hits(it.cell)).map(|it| name(it.id)))
            };
            let mut threats = Vec::from_iter(animator.threats.iter().map(|it| (it, hit(it))));
            threats.sort_by_key(|(it, hit)| (it.rounds, std::cmp::Reverse(hit.len())));
            for (place, (threat, hit)) in threats.into_iter().enumerate() {
                let head = format!("{} {}: {}", icon::WARNING, name(threat.who), threat.title);
                let colour = if threat.effect.is_hostile() { theme::RED } else { VIOLET };
                ui.label(RichText::new(head).size(15.0).color(colour));
                if place >= if is_small { 1 } else { MOST_NOTES } {
                    continue;
                }
                ui.label(RichText::new(threat.sentence()).size(13.0).color(theme::BRIGHT));
                if !hit.is_empty() && !is_small {
                    ui.colored_label(theme::AMBER, format!("In the way: {}.", listed(hit, "and")));
                }
                let is_braced = animator.actor_view(threat.who).is_some_and(|it| it.is_braced);
                let cure = match counted(threat.wounds_to_break as usize, "wound") {
                    _ if is_braced => "A push, a daze, sleep or silence breaks it.".to_owned(),
                    wounds => format!("{wounds}, a push, a daze, sleep or silence breaks it."),
                };
                ui.label(RichText::new(cure).size(12.0).weak());
            }
        });
    }
}

fn boss_bar(ui: &mut Ui, view: &ActorView, boss: &Actor, width: f32) {
    let creature = &boss.sheet.creature;
    ui.set_width(width);
    ui.spacing_mut().item_spacing.y = 3.0;
    let phase = view.phase.checked_sub(1).and_then(|it| creature.phases.get(it));
    let stage = format!("Phase {} of {}", view.phase + 1, creature.phases.len() + 1);
    let (state, colour) = match phase {
        _ if view.is_braced => ("Can't be hurt this round".to_owned(), theme::GOLD),
        Some(phase) if width >= BAR_WIDTH => (format!("{stage}: {}", phase.name), theme::AMBER),
        _ => (stage, theme::FAINT),
    };
    let name = RichText::new(format!("{} {}", icon::CROWN, boss.title())).size(16.0);
    let state = |ui: &mut Ui| ui.label(RichText::new(state).size(12.5).color(colour));
    let sides = egui::Sides::new().height(18.0).shrink_left().truncate();
    sides.show(ui, |ui| ui.label(name.color(theme::BRIGHT)), state);
    let (bar, response) = ui.allocate_exact_size(vec2(width, 13.0), Sense::hover());
    let colour = if view.is_braced { theme::GOLD } else { theme::RED };
    sheet::pips(ui.painter(), bar, view.body, creature.body, colour);
    for (place, phase) in creature.phases.iter().enumerate() {
        let x = bar.left() + bar.width() * phase.body(creature.body) as f32 / creature.body as f32;
        let colour = if place < view.phase { theme::FAINT } else { Color32::WHITE };
        ui.painter().vline(x, bar.y_range().expand(3.0), (3.0, colour));
    }
    let words = format!("{} has {} of {} body", boss.title(), view.body, creature.body);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::ProgressIndicator, true, &words));
    response.on_hover_ui(|ui| {
        ui.set_width(width);
        ui.label(format!("{words}. A hit stops at each mark, where a new phase begins."));
        skills::list(ui, boss);
    });
}
