//! Shows what can be done: the cells in reach, the targets, the way, and what a click would do.

use std::cmp::Ordering;

use egui::{Align2, Area, Id, RichText, Ui, vec2};

use super::input::{QuestHover, SpellMenu};
use super::{QuestScreen, dice, sheet};
use crate::app::animation::bursts::dimmed;
use crate::app::play::hud;
use crate::app::theme;
use crate::catalog::title;
use crate::game::quest::{ActionPreview, Command, Quest, Refusal, Side};
use crate::grid::{Cell, Colour, Direction, Trait};
use crate::render::{Mark, Stage};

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
        let reach = if actor.side == Side::Monster { KEEPERS_REACH } else { REACH };
        // Marks would show through the floors over a lower storey.
        let is_uncovered = |cell: &Cell| {
            let grid = quest.dungeon().grid();
            (cell.level..actor.cell.level).all(|level| grid.is_open_above(cell.on(level)))
        };
        let reachable = Vec::from_iter(options.reachable.iter().copied().filter(is_uncovered));
        reachable.iter().for_each(|&cell| stage.add_mark(Mark::Fill(cell), LIT));
        hud::region(stage, &reachable, reach, false);
        for cell in self.animator.tasks.iter().filter_map(|task| task.cell) {
            stage.add_mark(Mark::Ring(cell), dimmed(GOAL, pulse));
        }
        stage.add_mark(Mark::Ring(actor.cell), ACTING);
        let colour = if let SpellMenu::Aiming(_) = self.selection.magic { SPELL } else { FOE };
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
    pub(super) fn explain_hover(&self, ui: &Ui) {
        let Some((hover, at)) = self.selection.hover.as_ref().zip(ui.ctx().pointer_hover_pos())
        else {
            return;
        };
        let quest = self.session.game();
        let figure = hover.figure.and_then(|id| quest.actor(id));
        let words = hover.order.as_ref().and_then(|(command, plan)| match plan {
            Ok(plan) => Some((action_text(quest, *command, plan)?, theme::GOLD)),
            Err(Refusal::NoWay) => None,
            Err(refusal) => Some((refusal.to_string(), theme::RED)),
        });
        if figure.is_none() && words.is_none() {
            return;
        }
        let area =
            Area::new(Id::new("aim")).pivot(Align2::LEFT_TOP).fixed_pos(at + vec2(22.0, 16.0));
        hud::note(ui, area, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            if let Some((text, colour)) = words {
                ui.label(RichText::new(text).size(15.0).color(colour));
            }
            if let Some((_, Ok(ActionPreview { odds: Some(odds), .. }))) = hover.order {
                dice::odds(ui, odds);
            }
            let Some(figure) = figure else { return };
            ui.label(theme::caption(&figure.title()));
            sheet::stats(ui, &figure.sheet, figure.body);
            for (symbol, words) in sheet::conditions(figure) {
                ui.colored_label(super::VIOLET, format!("{symbol} {words}"));
            }
        });
    }
}

/// What `command` would do, unless the way on the floor says it all.
fn action_text(quest: &Quest, command: Command, plan: &ActionPreview) -> Option<String> {
    let is_trapped = |cell| quest.traps().any(|trap| trap.is_armed && trap.cell == cell);
    let holds = |cell, one| quest.dungeon().grid().block(cell).holds(one);
    let text = match command {
        Command::Cast { who, spell, .. } => {
            return Some(format!("Cast {}", title(&quest.actor(who)?.spells.get(spell)?.name)));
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
