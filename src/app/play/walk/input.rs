//! Turns the pointer and the arrow keys into a walk's commands, and says what a click would do.

use egui::{Align2, Area, Id, Pos2, Ui, vec2};

use super::WalkScreen;
use super::scene::stage_of;
use crate::app::play::hud;
use crate::app::play::touch::Finger;
use crate::game::walk::{Command, MovePreview, Refusal, Walk};
use crate::grid::{Cell, Direction, Trait};
use crate::sight::Visibility;

/// What a click would do now. It is planned again only when the hero or the cursor changes cell.
pub(super) struct WalkHover {
    pub cell: Cell,
    pub plan: Result<MovePreview, Refusal>,
    command: Command,
    from: Cell,
}

impl WalkScreen {
    /// `pointer` is where it is over the map.
    pub(super) fn point(&mut self, ui: &Ui, pointer: Option<Pos2>, finger: Option<Finger>) {
        let pointer = finger.map(|it| it.at).or(pointer.filter(|_| !self.viewport.is_panning()));
        self.hover_at(pointer.filter(|_| self.takes_orders()));
        // On the press, not the release: the world slides under a held button.
        let is_pressed = pointer.is_some() && ui.input(|input| input.pointer.primary_pressed());
        let is_pressed = finger.map_or(is_pressed, |it| it.is_tap);
        let go_on = Command::Answer(None);
        match &self.hover {
            Some(hover) if is_pressed => self.command(hover.command),
            Some(hover) => hint(ui, self.session.game(), hover, finger),
            None if is_pressed && self.session.game().validate(go_on).is_ok() => {
                self.dialogue.dismiss();
                self.command(go_on);
            }
            None => {}
        }
    }

    fn hover_at(&mut self, pointer: Option<Pos2>) {
        let walk = self.session.game();
        self.hover = pointer.map(|pointer| {
            let pick = self.viewport.pick(&stage_of(walk), pointer);
            let from = walk.active().position.to;
            // A wall or a tree that can't be used is looked through, to the ground behind it.
            let (cell, command) = match walk.click(pick.cell(), pick.place) {
                Command::GoTo(to) if to == pick.cell() => {
                    (pick.ground_cell(), walk.click(pick.ground_cell(), None))
                }
                using => (pick.cell(), using),
            };
            (self.hover.take().filter(|hover| (hover.command, hover.from) == (command, from)))
                .unwrap_or_else(|| WalkHover { cell, command, from, plan: walk.validate(command) })
        });
    }

    /// Steps for a key that has just gone down, and returns the way of one that has been held.
    pub(super) fn step_keys(&mut self, ui: &Ui) -> Option<Direction> {
        let mut held = None;
        for (key, direction) in hud::ARROWS {
            let direction = direction.turned(-self.viewport.camera.turns());
            if hud::pressed(ui, key) {
                self.stepped_against = None;
                self.step(direction);
            } else if hud::has_keys(ui) && ui.input(|input| input.key_down(key)) {
                held = Some(direction);
            }
        }
        held
    }

    pub(super) fn keep_stepping(&mut self, direction: Direction) {
        if !self.session.game().is_moving() {
            self.step(direction);
        }
    }

    fn step(&mut self, direction: Direction) {
        let command = Command::Step(direction);
        let Ok(plan) = self.session.game().validate(command) else { return };
        let last = std::mem::replace(&mut self.stepped_against, plan.uses());
        if self.takes_orders() && (last.is_none() || last != plan.uses()) {
            self.command(command);
        }
    }
}

/// Says by the pointer what a click would use. A door needs no words.
fn hint(ui: &Ui, walk: &Walk, hover: &WalkHover, finger: Option<Finger>) {
    let area = Area::new(Id::new("hint"));
    let area = match finger {
        // The hand covers what is below.
        Some(finger) => {
            Some(area.pivot(Align2::CENTER_BOTTOM).fixed_pos(finger.at - vec2(0.0, 44.0)))
        }
        None => ui.ctx().pointer_hover_pos().map(|at| area.fixed_pos(at + vec2(18.0, 18.0))),
    };
    let (Command::Use(id), Some(area)) = (hover.command, area) else { return };
    let is_known = walk.visibility(hover.cell) != Visibility::Unseen;
    let Some(element) = walk.element(id).filter(|it| is_known && !it.has(Trait::Door)) else {
        return;
    };
    let verbs = [
        (Trait::Figure, "Talk to"),
        (Trait::Switch, "Pull"),
        (Trait::Container, "Open"),
        (Trait::Key, "Take"),
        (Trait::Sign, "Read"),
    ];
    let verb = verbs.iter().find(|it| element.has(it.0)).map_or("Use", |it| it.1);
    let catalog = walk.dungeon().catalog();
    let title = catalog.title_of(catalog.untrapped(element).kind()).to_lowercase();
    ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
    hud::note(ui, area, |ui| {
        ui.add(egui::Label::new(format!("{verb} the {title}")).extend());
    });
}
