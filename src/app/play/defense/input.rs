//! The mouse, the fingers and the keys on the map: moving the cursor, building, aiming and choosing.

use egui::{Key, PointerButton, Pos2, Rect, Response, Ui, vec2};

use super::selection::Held;
use super::{DefenseScreen, hud};
use crate::app::play::touch::{self, Finger};
use crate::game::defense::Command;
use crate::grid::{Area, Cell, Trait, Zone};
use crate::render::{Point, View};
use crate::world::ElementId;

/// A hand that slips this many points in a click doesn't build a second tower.
const SLIP: f32 = 18.0;
/// Half the width of a tower, in pixels at 1:1.
const TOWER_REACH: f32 = 19.0;
/// The cells round the cursor in which a tower can be tall enough to cover it.
const TOWER_SEARCH: u16 = 3;
/// The view follows a cursor that the keys move this near to its edge, in points.
const FOLLOW_MARGIN: f32 = 130.0;
/// From farther away a finger can't hit a cell twice, so its first tap zooms in to the other scale.
const LEAST_SCALE_TO_TAP: f32 = 0.55;
const SCALE_TO_TAP: f32 = 0.75;
/// A finger that misses a figure by this many points still chooses it.
const FINGER_SLACK: f32 = 10.0;

impl DefenseScreen {
    pub(super) fn take_input(&mut self, ui: &Ui, map: &Response) {
        self.move_cursor(ui, map);
        let is_building = matches!(self.selection.held, Held::TowerType(_));
        let is_free = !self.viewport.is_panning();
        let is_pressed = map.hovered() && ui.input(|input| input.pointer.primary_pressed());
        if !ui.input(|input| input.pointer.primary_down()) {
            self.selection.stroke = None;
        }
        if hud::pressed(ui, Key::Enter) || is_free && !is_building && map.clicked() {
            self.act();
        } else if is_free && is_building && is_pressed {
            self.act();
            self.selection.stroke =
                self.selection.cursor.filter(|_| self.selection.control.is_none());
        } else if is_free && map.dragged_by(PointerButton::Primary) {
            match is_building {
                true => self.extend_stroke(ui),
                false => self.viewport.pan(map.drag_delta()),
            }
        }

        let escapes = hud::pressed(ui, Key::Escape);
        let escapes = escapes && !self.dialogue.dismiss();
        if escapes && self.selection.held == Held::Nothing {
            self.session.open_menu_by_escape(ui);
        } else if map.secondary_clicked()
            && matches!(self.selection.held, Held::Nothing | Held::Hero)
        {
            self.send_hero();
        } else if escapes || map.secondary_clicked() {
            self.selection.hold(Held::Nothing);
        }
        if hud::pressed(ui, Key::Tab) {
            self.choose_next_tower();
        }
    }

    /// A tower is built by the second tap on its cell. The first puts the ghost there.
    pub(super) fn take_finger(&mut self, finger: Finger) {
        let tower_ghost =
            |it: &Self| Some(it.selection.ghost.as_ref().filter(|it| it.is_tower())?.cell);
        let shown = tower_ghost(self);
        (self.selection.control, self.selection.is_by_keys) = (None, false);
        self.selection.cursor = self.cell_at(finger.at);
        self.selection.pointed = self.body_at(finger.at, FINGER_SLACK);
        self.selection.update_ghost(self.session.game());
        let is_new = tower_ghost(self).is_some_and(|cell| Some(cell) != shown);
        if finger.is_tap && is_new && self.viewport.scale() < LEAST_SCALE_TO_TAP {
            self.viewport.pinch(finger.at, SCALE_TO_TAP / self.viewport.scale());
        } else if finger.is_tap && !is_new {
            self.act();
            // A red ghost stays, to say why.
            self.selection.cursor.take_if(|_| self.selection.refused.is_none());
            (self.selection.control, self.selection.pointed) = (None, None);
        }
    }

    /// Gives the order that the ghost shows, or chooses what is under the cursor.
    fn act(&mut self) {
        let (game, held, cursor) =
            (self.session.game(), self.selection.held, self.selection.cursor);
        if let Some((_, command)) = self.selection.order(game) {
            self.command(command);
            // Only a kind of tower stays in hand, and what was refused.
            match held {
                _ if self.selection.refused.is_some() => {}
                Held::Hero | Held::Spell(_) => self.selection.hold(Held::Nothing),
                Held::Flag(tower) => self.selection.hold(Held::Tower(tower)),
                _ => {}
            }
            return;
        }
        let may_command = self.session.takes_commands();
        let chosen = held.tower().and_then(|cell| game.tower(cell)).filter(|_| may_command);
        let flag =
            chosen.filter(|it| cursor.is_some() && it.post == cursor).map(|it| Held::Flag(it.cell));
        let tower = cursor.filter(|&cell| game.tower(cell).is_some()).map(Held::Tower);
        let body = self.selection.pointed.filter(|&it| may_command || it != Held::Hero);
        self.selection.hold(flag.or(tower).or(body).unwrap_or_default());
    }

    /// Sends the hero to the ground or the lever under the cursor, if there is a hero.
    fn send_hero(&mut self) {
        if self.session.game().hero().is_some() && self.session.takes_commands() {
            let walk = self.selection.cursor.map(Command::MoveHero);
            let order = self.selection.control.map(Command::Use).or(walk);
            order.into_iter().for_each(|command| self.command(command));
        }
        self.selection.hold(Held::Nothing);
    }

    /// Whether the cursor may choose a figure: nothing is being aimed, and it has no tower or lever.
    fn seeks_body(&self) -> bool {
        let has_tower =
            self.selection.cursor.is_some_and(|it| self.session.game().tower(it).is_some());
        !self.selection.held.is_aimed() && self.selection.control.is_none() && !has_tower
    }

    /// The hero or the mob that is nearest to `pointer`, of those within `slack` points of it.
    fn body_at(&self, pointer: Pos2, slack: f32) -> Option<Held> {
        self.seeks_body().then_some(())?;
        let rects = self.labels.bodies.iter().map(|it| (it.rect(&self.viewport), it.who));
        let near = rects.filter(|it| it.0.expand(slack).contains(pointer));
        near.min_by_key(|it| it.0.center().distance(pointer) as u32).map(|it| it.1)
    }

    /// Builds on each cell that a drag has crossed, and passes over those that are refused.
    fn extend_stroke(&mut self, ui: &Ui) {
        let dragged = ui.input(|input| input.pointer.total_drag_delta()).unwrap_or_default();
        let (Held::TowerType(tower_type), true) = (self.selection.held, dragged.length() > SLIP)
        else {
            return;
        };
        let Some((mut cell, end)) = self.selection.stroke.zip(self.selection.cursor) else {
            return;
        };
        // A row keeps to the storey that it began on.
        if cell.level != end.level {
            return;
        }
        while cell != end {
            let (east, south) = (end.x - cell.x, end.y - cell.y);
            cell = match east.abs() >= south.abs() {
                true => cell.offset(east.signum(), 0),
                false => cell.offset(0, south.signum()),
            };
            self.attempt(Command::Build { cell, tower_type }).ok();
        }
        self.selection.stroke = Some(end);
    }

    fn move_cursor(&mut self, ui: &Ui, map: &Response) {
        let uses_mouse = |it: &egui::InputState| {
            it.pointer.delta() != vec2(0.0, 0.0) || it.pointer.any_pressed()
        };
        self.selection.is_by_keys &= !ui.input(uses_mouse);
        // It stays where a finger has put it.
        if !self.selection.is_by_keys && !touch::is_latest(ui) {
            let pointer = map.hover_pos().filter(|_| !self.viewport.is_panning());
            self.selection.control = None;
            self.selection.cursor = pointer.and_then(|pointer| self.cell_at(pointer));
            self.selection.pointed = pointer.and_then(|pointer| self.body_at(pointer, 0.0));
        }
        for (key, direction) in hud::ARROWS.into_iter().filter(|_| hud::has_keys(ui)) {
            let count = ui.input(|input| input.num_presses(key)) as i32;
            if count > 0 {
                let hero = self.session.game().hero().filter(|_| self.selection.held == Held::Hero);
                let start =
                    hero.map(|it| it.fighter.position.cell()).or(self.selection.held.tower());
                let from =
                    self.selection.cursor.or(start).unwrap_or(self.viewport.camera.focus().cell());
                self.move_cursor_to(
                    from.steps(direction.turned(-self.viewport.camera.turns()), count),
                );
            }
        }
        if self.selection.is_by_keys {
            self.selection.control = self.selection.cursor.and_then(|cell| self.control_in(cell));
            let cursor = self.selection.cursor.filter(|_| self.seeks_body()).map(Cell::flat);
            let body = self.labels.bodies.iter().find(|it| Some(it.feet.cell().flat()) == cursor);
            self.selection.pointed = body.map(|it| it.who);
        }
    }

    /// What there is to use in `cell`, unless a tower stands there.
    fn control_in(&self, cell: Cell) -> Option<ElementId> {
        let game = self.session.game();
        let mut places =
            game.dungeon().grid().elements_at(cell).filter(|_| game.tower(cell).is_none());
        places.find_map(|(place, _)| game.usable_at(place))
    }

    /// Moves the cursor as the keys do: on the map, and to the highest floor that is shown there.
    pub(super) fn move_cursor_to(&mut self, cell: Cell) {
        let grid = self.session.game().dungeon().grid();
        let last = grid.area().max();
        let cell = Cell::new(cell.x.clamp(0, last.x), cell.y.clamp(0, last.y));
        let in_air = cell.on(*self.cutaway.levels(grid).end());
        self.put_cursor(self.cutaway.top_floor(grid, cell).unwrap_or(in_air));
    }

    /// Puts the cursor on `cell`, and keeps that in view.
    fn put_cursor(&mut self, cell: Cell) {
        let dungeon = self.session.game().dungeon();
        (self.selection.cursor, self.selection.is_by_keys) = (Some(cell), true);
        self.selection.control = None;
        let point = self.viewport.renderer.standing_point(dungeon, cell);
        self.viewport.keep_in_view(point, FOLLOW_MARGIN);
    }

    fn choose_next_tower(&mut self) {
        let cells = Vec::from_iter(self.session.game().towers().map(|tower| tower.cell));
        let chosen = cells.iter().position(|&cell| self.selection.held.tower() == Some(cell));
        if let Some(&cell) = cells.get(chosen.map_or(0, |index| (index + 1) % cells.len())) {
            self.uncover(cell);
            self.put_cursor(cell);
            self.selection.hold(Held::Tower(cell));
        }
    }

    /// While something is aimed it is the ground's, so that one can reach behind a tower. It notes
    /// any lever or person under `pointer`.
    fn cell_at(&mut self, pointer: Pos2) -> Option<Cell> {
        let (game, viewport) = (self.session.game(), &mut self.viewport);
        let grid = game.dungeon().grid();
        let pick = viewport.pick(&self.cutaway.stage(game.dungeon()), pointer);
        let picked = pick.place.and_then(|place| grid.element(place));
        // Nothing is built blindly under a roof.
        let (ground, is_roofed) =
            (pick.ground_cell(), picked.is_some_and(|it| it.has(Trait::Roof)));
        let looks_through =
            self.selection.held.is_aimed() || viewport.camera.view() != View::Isometric;
        // A tower is behind the floors above its own, so none on a lower storey covers the ground.
        let top = *self.cutaway.levels(grid).end();
        let reach = TOWER_SEARCH + 2 * top.abs_diff(ground.level) as u16;
        let near = Area::from(ground).grown(reach).through(ground.level..=top);
        let near = near.cells().filter(|_| !looks_through);
        let covering = near.filter_map(|cell| {
            let floor = grid.floor_height(cell) as f32;
            let heights = [floor, floor + game.tower(cell)?.kind.height() as f32];
            let [foot, top] = heights.map(|z| viewport.to_screen(Point::above(cell, z)));
            let reach = TOWER_REACH * viewport.scale();
            let body = Rect::from_two_pos(foot, top).expand2(vec2(reach, reach / 2.0));
            body.contains(pointer).then_some((foot.y, cell))
        });
        let nearest = covering
            .max_by(|a, b| a.1.level.cmp(&b.1.level).then(a.0.total_cmp(&b.0)))
            .map(|(_, cell)| cell);
        if nearest.is_none() {
            let aimed = pick.place.and_then(|place| game.usable_at(place));
            let beside =
                || self.control_in(ground).filter(|it| it.zone == Zone::Center && !is_roofed);
            self.selection.control = aimed.or_else(beside);
        }
        nearest.or(Some(ground).filter(|&cell| grid.block(cell).has_ground() && !is_roofed))
    }
}
