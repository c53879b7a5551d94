//! Shows what can be done: the cells in reach, the targets, the way, and what a click would do.

use std::cmp::Ordering;

use egui::{Align2, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::aiming::{Aim, Power};
use super::hints::Hint;
use super::input::QuestHover;
use super::{QuestScreen, dice, sheet, skills};
use crate::app::animation::bursts::dimmed;
use crate::app::play::layout::FINGER;
use crate::app::play::{hud, touch};
use crate::app::theme;
use crate::game::quest::{ActionPreview, Actor, ActorId, Command, Quest, Refusal, Team};
use crate::grid::{Cell, Colour, Direction, Trait};
use crate::render::{Mark, Stage};
use crate::words::counted;

const CONFIRM_WIDTH: f32 = 84.0;
const ABILITIES_WIDTH: f32 = 280.0;
const LIT: Colour = Colour::from_hex(0xffeab0);
const REACH: Colour = Colour::from_hex(0x6cb4ff);
const KEEPERS_REACH: Colour = Colour::from_hex(0xff9060);
const ACTING: Colour = Colour::from_hex(0xffd75a);
const FOE: Colour = Colour::from_hex(0xff4a4a);
const SPELL: Colour = Colour::from_hex(0xc898ff);
const GOAL: Colour = Colour::from_hex(0x7cf09a);
const WAY: Colour = Colour::from_hex(0xffffff);

impl QuestScreen {
    pub(super) fn add_guides(&self, stage: &mut Stage, seconds: f32) {
        let options = self.selection.options.as_ref().filter(|_| self.is_ready());
        let Some((actor, options)) = self.acting().zip(options) else { return };
        let (quest, pulse) = (self.session.game(), 0.85 + 0.15 * (seconds * 5.0).sin());
        let reach = if actor.team == Team::Monster { KEEPERS_REACH } else { REACH };
        // Marks would show through the floors over a lower storey.
        let is_uncovered = |cell: &Cell| {
            let grid = quest.dungeon().grid();
            (cell.level..actor.cell.level).all(|level| grid.is_open_above(cell.on(level)))
        };
        let reachable = Vec::from_iter(options.reachable.iter().copied().filter(is_uncovered));
        let is_marked = |cell| self.animator.threats.iter().any(|it| it.cells.contains(cell));
        let plain = reachable.iter().filter(|it| !is_marked(it));
        plain.for_each(|&cell| stage.add_mark(Mark::Fill(cell), LIT));
        hud::region(stage, &reachable, reach, false);
        for cell in self.animator.tasks.iter().filter_map(|task| task.cell) {
            stage.add_mark(Mark::Ring(cell), dimmed(GOAL, pulse));
        }
        stage.add_mark(Mark::Ring(actor.cell), ACTING);
        let colour = if let Aim::With(_) = self.selection.aim { SPELL } else { FOE };
        for target in options.targets.iter().filter_map(|&id| quest.actor(id)) {
            stage.add_mark(Mark::Fill(target.cell), colour);
            stage.add_mark(Mark::Ring(target.cell), dimmed(colour, pulse));
        }
        let Some(QuestHover { cell, order, .. }) = &self.selection.hover else { return };
        match order {
            Some((command, Ok(plan))) => {
                let walker = command.actor().and_then(|who| quest.actor(who)).unwrap_or(actor);
                let froms = [&walker.cell].into_iter().chain(&plan.path);
                froms.zip(&plan.path).for_each(|(&a, &b)| stage.add_mark(Mark::Step(a, b), WAY));
                plan.path.last().into_iter().for_each(|&it| stage.add_mark(Mark::Ring(it), WAY));
                let mut covered = plan.cells.clone();
                covered.sort_unstable();
                hud::region(stage, &covered, SPELL, true);
                if let &Command::Open { cell, side, .. } = command {
                    stage.add_mark(Mark::Border(cell, side), ACTING);
                }
            }
            _ if quest.has_seen(*cell) => {
                let colour = if order.is_some() { FOE } else { WAY };
                for side in Direction::ALL {
                    stage.add_mark(Mark::Border(*cell, side), colour);
                }
            }
            _ => {}
        }
    }

    /// A note by the cursor: who is there, what a click would do, and its odds.
    pub(super) fn explain_hover(&mut self, ui: &Ui) {
        let pointer = ui.ctx().pointer_hover_pos();
        let Some(hover) = self.selection.hover.as_ref().filter(|_| !touch::is_latest(ui)) else {
            return;
        };
        let is_keyed = matches!(self.selection.aim, Aim::With(_))
            && hover.figure == self.selection.keyed_target;
        let at = pointer.filter(|_| !is_keyed);
        let at = at.unwrap_or(self.viewport.to_screen(self.animator.above(hover.cell, 0.0)));
        let (quest, words) = (self.session.game(), self.verdict(hover));
        let is_user = |&id: &ActorId| matches!(hover.order, Some((Command::UseAbility { who, .. }, _)) if who == id);
        let figure = hover.figure.filter(|id| !is_user(id)).and_then(|id| quest.actor(id));
        if figure.is_none() && words.is_none() && self.warning(hover).is_none() {
            return;
        }
        let warning = self.warning(hover);
        if figure.is_some_and(has_tricks) {
            self.tutorial.learn(Hint::Tricks);
        }
        hud::note(ui, self.boxes.beside(ui, "aim", at), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            outlook(ui, hover, [words, warning]);
            figure.into_iter().for_each(|figure| describe(ui, figure));
        });
    }

    /// The same for a finger, in the place of the bar of actions, with a button that does what a
    /// second tap would. It says whether there is anything to show.
    pub(super) fn explain_tap(&mut self, ui: &Ui, anchor: Align2, width: f32) -> bool {
        let hover = self.selection.hover.as_ref().filter(|_| touch::is_latest(ui));
        let Some(hover) = hover else { return false };
        let figure = hover.figure.and_then(|id| self.session.game().actor(id));
        let order = hover.order.as_ref().filter(|it| it.1.is_ok()).map(|it| it.0);
        let go = || order.map(|_| RichText::new("Go there").color(theme::GOLD));
        let words = self.verdict(hover).or_else(go);
        if figure.is_none() && words.is_none() {
            return false;
        }
        let warning = self.warning(hover);
        if figure.is_some_and(has_tricks) {
            self.tutorial.learn(Hint::Tricks);
        }
        let (confirms, cancels) = hud::panel(ui, anchor, "order", |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 1.0;
            let row = ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width((width - CONFIRM_WIDTH - FINGER - 14.0).max(0.0));
                    outlook(ui, hover, [words, warning]);
                    figure.into_iter().for_each(|figure| summarise(ui, figure));
                });
                let button = theme::primary_button("Confirm").sense(Sense::CLICK);
                let button = button.min_size(vec2(CONFIRM_WIDTH, FINGER));
                let confirms = ui.add_enabled(order.is_some(), button).clicked();
                (confirms, hud::icon_button(ui, icon::X, "Cancel", false).clicked())
            });
            row.inner
        });
        if cancels {
            self.selection.hover = None;
            if self.selection.keyed_target.take().is_some() {
                self.selection.aim = Aim::Nothing;
            }
        }
        order.filter(|_| confirms).into_iter().for_each(|command| self.command(command));
        true
    }

    /// What is announced for the cell in which the order of `hover` would leave whoever acts.
    fn warning(&self, hover: &QuestHover) -> Option<RichText> {
        let (_, Ok(plan)) = hover.order.as_ref()? else { return None };
        let end = *plan.path.last()?;
        let threat = self.animator.threats.iter().find(|it| it.hits(end))?;
        let text = format!("{} {} will land where this ends", icon::WARNING, threat.title);
        Some(RichText::new(text).color(theme::RED))
    }

    /// What the order of `hover` would do, or why it can't be given.
    fn verdict(&self, hover: &QuestHover) -> Option<RichText> {
        let (text, colour) = match hover.order.as_ref()? {
            (command, Ok(plan)) => (action_text(self.session.game(), *command, plan)?, theme::GOLD),
            (_, Err(Refusal::NoWay)) => return None,
            (_, Err(refusal)) => (refusal.to_string(), theme::RED),
        };
        Some(RichText::new(text).color(colour))
    }
}

fn outlook(ui: &mut Ui, hover: &QuestHover, words: [Option<RichText>; 2]) {
    words.into_iter().flatten().for_each(|words| _ = ui.label(words.size(15.0)));
    if let Some((_, Ok(ActionPreview { odds: Some(odds), .. }))) = hover.order {
        dice::odds(ui, odds);
    }
}

fn describe(ui: &mut Ui, figure: &Actor) {
    ui.label(theme::caption(&figure.title()));
    sheet::stats(ui, &figure.sheet, figure.body);
    sheet::list_conditions(ui, figure);
    if has_tricks(figure) {
        ui.vertical(|ui| {
            ui.set_width(ABILITIES_WIDTH);
            skills::list(ui, figure);
        });
    }
}

/// What [`describe`] shows, with the stats in one line.
fn summarise(ui: &mut Ui, figure: &Actor) {
    let (stats, mind) = (sheet::stats_line(figure, figure.body), figure.sheet.creature.mind);
    ui.weak(format!("{}   {stats}   {} {mind}", figure.title(), icon::BRAIN));
    sheet::list_conditions(ui, figure);
    if has_tricks(figure) {
        let most = ui.ctx().content_rect().height() * 0.15;
        theme::scroll_area(most).show(ui, |ui| skills::list(ui, figure));
    }
}

/// Whether it is a monster that does more than walk and strike.
pub fn has_tricks(figure: &Actor) -> bool {
    figure.team == Team::Monster && (figure.is_boss() || figure.abilities().next().is_some())
}

/// What `command` would do, unless the way on the floor says it all.
fn action_text(quest: &Quest, command: Command, plan: &ActionPreview) -> Option<String> {
    let is_trapped = |cell| quest.traps().any(|trap| trap.is_armed && trap.cell == cell);
    let holds = |cell, one| quest.dungeon().grid().block(cell).holds(one);
    let text = match command {
        Command::Cast { who, spell, .. } => {
            return Some(format!("Cast {}", quest.actor(who)?.spells.get(spell)?.title()));
        }
        Command::UseAbility { who, ability, .. } => {
            let user = quest.actor(who)?;
            let [title, _] = Power::Ability(ability).words(user)?;
            let is_foe = |it: &&Actor| (it.team == Team::Monster) != (user.team == Team::Monster);
            let foes = plan.cells.iter().filter_map(|&it| quest.actor_at(it)).filter(is_foe);
            return Some(match user.abilities().nth(ability)?.active()?.is_hostile() {
                true => format!("Use {title}, on {}", counted(foes.count(), "foe")),
                false => format!("Use {title}"),
            });
        }
        Command::Disarm { who, .. } => {
            return Some(format!("{}: disarm the trap", quest.actor(who)?.title()));
        }
        _ if plan.path.iter().any(|&cell| is_trapped(cell)) => "This way crosses a trap",
        Command::Attack { .. } => "Attack",
        Command::Use { cell, .. } if quest.has_teleporter(cell) => "Take the teleporter",
        Command::Open { .. } => "Open the door",
        Command::Use { cell, .. } if is_trapped(cell) => "Open it, trap and all",
        Command::Use { cell, .. } if quest.actor_at(cell).is_some() => "Set free",
        Command::Use { cell, .. } if holds(cell, Trait::Container) => "Open",
        Command::Use { cell, .. } if quest.exits().any(|exit| exit == cell) => "Leave",
        Command::Use { cell, .. } if holds(cell, Trait::Sign) => "Read",
        Command::Use { cell, .. } if holds(cell, Trait::Switch) => "Pull the lever",
        Command::Use { cell, .. } if holds(cell, Trait::Figure) => "Speak",
        Command::Use { cell, .. } if holds(cell, Trait::Key) || holds(cell, Trait::Treasure) => {
            "Take"
        }
        Command::Use { .. } => "Use",
        Command::Move { who, to } | Command::March { who, to } => {
            match to.level.cmp(&quest.actor(who)?.cell.level) {
                Ordering::Greater => "Go up",
                Ordering::Less => "Go down",
                Ordering::Equal => return None,
            }
        }
        _ => return None,
    };
    Some(text.to_owned())
}
