//! Turns the mouse, the fingers and the keys into commands.

use egui::{Key, Pos2, Rect, Response, Ui, vec2};

use super::aiming::{Aim, Power, powers};
use super::animator::EventAnimator;
use super::poses::ActorPoses;
use super::{QuestScreen, cutaway};
use crate::app::play::hud;
use crate::app::play::touch::{self, Finger};
use crate::game::quest::{ActionPreview, Actor, ActorId, Command, Event, Refusal, Team, Turn};
use crate::grid::{Cell, Direction, Place, Trait};
use crate::sight::Visibility;

const HERO_KEYS: [Key; 4] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4];
/// Half the width of what can be clicked of a figure, in pixels of the art.
const HALF_WIDTH: f32 = 10.0;

/// What the player has chosen, and what has been worked out from that.
#[derive(Default)]
pub struct QuestSelection {
    chosen: Option<ActorId>,
    pub aim: Aim,
    /// Whom the keys aim at, and whether they were used since the mouse last moved.
    pub keyed_target: Option<ActorId>,
    pub prefers_keys: bool,
    pub hover: Option<QuestHover>,
    pub options: Option<ActionOptions>,
    /// Who acted, and whether all was calm, when the player could last give an order.
    actor: Option<Actor>,
    pub is_calm: bool,
    /// Its spells and skills, each with why it couldn't be used then.
    pub powers: Vec<(Power, Result<(), String>)>,
}

/// What a click would do now.
pub struct QuestHover {
    pub cell: Cell,
    /// Who is under the cursor.
    pub figure: Option<ActorId>,
    /// There is none if the click would only choose the figure.
    pub order: Option<(Command, Result<ActionPreview, Refusal>)>,
}

/// What the acting figure can do. It is worked out once after each change.
pub struct ActionOptions {
    who: ActorId,
    aim: Aim,
    pub reachable: Vec<Cell>,
    pub targets: Vec<ActorId>,
}

impl QuestSelection {
    pub fn forget_plans(&mut self) {
        (self.hover, self.options) = (None, None);
    }

    pub fn after(&mut self, command: Command, was_calm: bool, is_calm: bool, events: &[Event]) {
        use Command::*;
        // Whoever is chosen for one action, or ends a fight, doesn't go on to lead the party.
        let is_one_off = if was_calm {
            matches!(command, Cast { .. } | UseAbility { .. } | Disarm { .. })
        } else {
            is_calm
        };
        if is_one_off || events.iter().any(|it| matches!(it, Event::TurnPassed(_))) {
            self.chosen = None;
        }
        if let Some(&Event::TakenBack { who, .. }) = events.first().filter(|_| !was_calm) {
            self.chosen = Some(who);
        }
        self.aim = Aim::Nothing;
        self.forget_plans();
    }
}

impl QuestScreen {
    /// Whom orders go to.
    pub(super) fn acting(&self) -> Option<&Actor> {
        let quest = self.session.game();
        let has_turn = |&who: &ActorId| quest.validate(Command::EndTurn(who)).is_ok();
        let chosen = self.selection.chosen.filter(has_turn);
        chosen.and_then(|who| quest.actor(who)).or_else(|| quest.active())
    }

    /// Whose turn it is, as far as has been shown.
    pub(super) fn shown_acting(&self) -> Option<&Actor> {
        let is_theirs = self.session.takes_commands() && self.animator.turn != Turn::Monsters;
        self.selection.actor.as_ref().filter(|_| is_theirs)
    }

    /// A click on a figure's card: it is the target of what is in hand, or else it is to act.
    pub(super) fn choose(&mut self, target: ActorId) {
        match (self.selection.aim, self.acting().map(|it| it.id)) {
            (Aim::With(power), Some(who)) => self.command(power.command(who, target)),
            _ => match self.session.game().validate(Command::EndTurn(target)) {
                Ok(_) => {
                    (self.selection.chosen, self.selection.aim) = (Some(target), Aim::Nothing);
                    self.camera.is_held = false;
                }
                Err(refusal) => self.session.notices.toast(refusal),
            },
        }
    }

    /// `order` for the acting figure or, while all is calm, for the first hero who can obey it.
    pub(super) fn for_anyone(&self, order: impl Fn(ActorId) -> Command) -> Option<Command> {
        let (quest, own) = (self.session.game(), order(self.acting()?.id));
        let others = quest.heroes().filter(|_| self.selection.is_calm).map(|hero| order(hero.id));
        [own].into_iter().chain(others).find(|&it| quest.validate(it).is_ok()).or(Some(own))
    }

    pub(super) fn take_input(
        &mut self,
        ui: &Ui,
        response: &Response,
        finger: Option<Finger>,
        poses: &ActorPoses,
    ) {
        let pointer = response.hover_pos().filter(|_| !self.viewport.is_panning());
        // On the press, not the release: the world slides under a held button.
        let clicks = pointer.is_some() && ui.input(|input| input.pointer.primary_pressed());
        let clicks = finger.map_or(clicks, |it| it.is_tap);
        let escapes = hud::pressed(ui, Key::Escape);
        if self.selection.aim != Aim::Nothing && (escapes || response.secondary_clicked()) {
            self.selection.aim = Aim::Nothing;
        } else if escapes
            && !self.dialogue.dismiss()
            && std::mem::take(&mut self.animator.told).is_empty()
        {
            self.session.open_menu_by_escape(ui);
        }
        if response.dragged_by(egui::PointerButton::Secondary) {
            self.viewport.pan(response.drag_delta());
            self.camera.is_held = true;
        }
        let Some(who) = self.acting().map(|it| it.id).filter(|_| self.is_ready()) else {
            self.is_hurried |= clicks && self.session.takes_commands();
            self.selection.hover = None;
            return;
        };
        self.update_options(who);
        // What a finger has pointed at stays, and a second tap on it gives the order.
        let shown = self.selection.hover.as_ref().and_then(|it| Some(it.order.as_ref()?.0));
        if finger.is_some() || !touch::is_latest(ui) {
            let pointer = finger.map(|it| it.at).or(pointer);
            self.selection.hover = pointer.and_then(|at| self.hover_at(at, who, poses));
        }
        match self.selection.hover.as_ref().filter(|_| clicks) {
            Some(&QuestHover { order: Some((command, _)), .. })
                if finger.is_some() && shown != Some(command) => {}
            Some(&QuestHover { order: Some((command, _)), .. }) => return self.command(command),
            Some(&QuestHover { figure: Some(figure), .. }) => return self.choose(figure),
            _ => {}
        }
        match self.selection.aim {
            Aim::With(power) => {
                self.selection.prefers_keys &= !ui.input(|it| it.pointer.is_moving());
                let is_keyed = self.selection.prefers_keys || self.selection.hover.is_none();
                if let Some(target) = self.selection.keyed_target.filter(|_| is_keyed) {
                    self.selection.hover = self.hover_on(who, power, target);
                }
                self.aim_by_keys(ui, who, power);
                if !HERO_KEYS.iter().any(|&key| hud::pressed(ui, key)) {
                    return;
                }
            }
            // The numbers are the list's.
            Aim::Browsing => return,
            Aim::Nothing => {}
        }
        let keyed = HERO_KEYS.iter().position(|&key| hud::pressed(ui, key));
        let keyed = keyed.and_then(|index| Some(self.session.game().heroes().nth(index)?.id));
        let arrow = hud::ARROWS.into_iter().find(|&(key, _)| hud::pressed(ui, key));
        if let Some(climb) = hud::climb_buttons(ui, |way| self.session.game().climb(who, way)) {
            self.command(climb);
        } else if let Some(hero) = keyed {
            self.choose(hero);
        } else if let Some((_, way)) = arrow {
            self.step(who, way.turned(-self.viewport.camera.turns()));
        }
    }

    fn update_options(&mut self, who: ActorId) {
        let (quest, aim) = (self.session.game(), self.selection.aim);
        if self.selection.options.as_ref().is_some_and(|it| (it.who, it.aim) == (who, aim)) {
            return;
        }
        let is_calm = quest.turn() == Turn::Heroes && quest.is_calm();
        let (mut reachable, targets) = match aim {
            Aim::With(power) => (Vec::new(), power.targets(quest, who)),
            _ if is_calm => (Vec::new(), quest.targets(who)),
            _ => (quest.reachable(who), quest.targets(who)),
        };
        reachable.sort_unstable();
        self.selection.hover = None;
        let user = quest.actor(who).into_iter();
        let verdicts =
            user.flat_map(|user| powers(user).map(move |it| (it, it.verdict(quest, user))));
        self.selection.powers = verdicts.collect();
        self.selection.options = Some(ActionOptions { who, aim, reachable, targets });
        (self.selection.actor, self.selection.is_calm) = (quest.actor(who).cloned(), is_calm);
    }

    /// One step, and on past any heroes, or what there is to do that way.
    fn step(&mut self, who: ActorId, side: Direction) {
        let quest = self.session.game();
        let Some(cell) = quest.actor(who).map(|it| it.cell) else { return };
        let open = Command::Open { who, cell, side };
        let is_past_friends =
            |&it: &Cell| quest.actor_at(it).is_none_or(|it| it.team != Team::Hero);
        let onward = |&it: &Cell| Some(quest.dungeon().grid().beyond(it, side));
        let to = std::iter::successors(onward(&cell), onward).find(is_past_friends);
        self.command(match quest.validate(open) {
            Ok(_) | Err(Refusal::Locked(_) | Refusal::Barred) => open,
            Err(_) => quest.click(who, to.unwrap_or(cell), None),
        });
    }

    /// The nearest figure on the acting one's storey whose body is at `pointer`.
    fn figure_at(&self, pointer: Pos2, poses: &ActorPoses) -> Option<ActorId> {
        let half_width = HALF_WIDTH * self.viewport.scale();
        let level = self.acting().map_or(0, |it| it.cell.level);
        // Of those on other storeys, a floor may hide any.
        let bodies =
            self.animator.on_board().filter(|it| it.cell.level == level).filter_map(|it| {
                let ends = [poses.on(it.id, 0.0)?, poses.on(it.id, 0.9)?];
                let body = Rect::from_points(&ends.map(|at| self.viewport.to_screen(at)));
                let target = body.expand2(vec2(half_width, half_width / 2.0));
                target.contains(pointer).then_some((it.id, body.bottom()))
            });
        bodies.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }

    fn hover_at(&mut self, pointer: Pos2, who: ActorId, poses: &ActorPoses) -> Option<QuestHover> {
        let (animator, quest, last) =
            (&self.animator, self.session.game(), self.selection.hover.take());
        let mut stage = cutaway::stage_of(animator, Some(who));
        let elsewhere = poses.add_other_storeys(&mut stage, animator, who);
        let pick = self.viewport.pick(&stage, pointer);
        let is_aiming = matches!(self.selection.aim, Aim::With(_));
        // The acting figure is looked through, so that the cell behind it can be clicked.
        let figure = self.figure_at(pointer, poses).filter(|&it| it != who || is_aiming);
        let figure = figure.or_else(|| elsewhere.get(pick.figure?).copied());
        let figure = figure.and_then(|it| quest.actor(it));
        let on = |cell, place| (cell, quest.click(who, cell, place));
        let beyond = quest.clicked_cell(who, pick.cell(), pick.place);
        let (cell, command) = match (figure, on(pick.cell(), pick.place)) {
            (Some(figure), _) => on(figure.cell, None),
            (None, used @ (_, Command::Open { .. } | Command::Use { .. })) => used,
            (None, _) if beyond != pick.cell() => on(beyond, None),
            (None, _) if pick.place.is_some_and(|it| is_ladder(animator, it)) => on(beyond, None),
            // So is a wall or a pillar.
            (None, _) => on(quest.clicked_cell(who, pick.ground_cell(), None), None),
        };
        let is_door = matches!(command, Command::Open { .. });
        if !is_door && animator.discovery.at(cell) == Visibility::Unseen {
            return None;
        }
        let figure = quest.actor_at(cell).filter(|_| !is_door);
        let is_trapped = animator.traps.iter().any(|it| it.cell == cell && it.is_armed);
        let disarm =
            is_trapped.then(|| self.for_anyone(|who| Command::Disarm { who, cell })).flatten();
        let command = match (self.selection.aim, figure, command) {
            (Aim::With(power), ..) if power.needs_target(quest.actor(who)?) => {
                Some(power.command(who, figure?.id))
            }
            (Aim::With(power), ..) => {
                let hover = self.hover_on(who, power, who)?;
                let is_marked =
                    matches!(&hover.order, Some((_, Ok(it))) if it.cells.contains(&cell));
                return (is_marked || cell == hover.cell).then_some(hover);
            }
            (_, Some(_), Command::Move { .. } | Command::March { .. }) => None,
            // Another hero may be standing where it is done from.
            (_, _, Command::Open { cell, side, .. }) => {
                self.for_anyone(|who| Command::Open { who, cell, side })
            }
            (_, None, Command::Use { cell, .. }) if !is_trapped => {
                self.for_anyone(|who| Command::Use { who, cell })
            }
            (_, None, _) => disarm.filter(|&it| quest.validate(it).is_ok()).or(Some(command)),
            _ => Some(command),
        };
        let known = last.and_then(|it| it.order).filter(|it| Some(it.0) == command);
        let order = known.or_else(|| command.map(|it| (it, quest.validate(it))));
        Some(QuestHover { cell, figure: figure.map(|it| it.id), order })
    }
}

fn is_ladder(animator: &EventAnimator, place: Place) -> bool {
    animator.dungeon.grid().element(place).is_some_and(|it| it.has(Trait::Ladder))
}
