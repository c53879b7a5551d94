//! The camera. It follows a party that explores. In a fight it stays still for as long as everyone
//! is in view and clear of the docked boxes, and then moves once, drawing back if it has to.

use egui::{Rect, Vec2, vec2};

use super::QuestScreen;
use super::animator::ActorView;
use super::clearance::{hull, is_clear, nearest_shift};
use super::poses::ActorPoses;
use crate::app::viewport::Viewport;
use crate::game::quest::{ActorId, Status, Team};
use crate::grid::{Area, Kind};
use crate::render::Point;

/// How quickly the camera closes on its goal, per second.
const FOLLOW_RATE: f32 = 5.0;
/// Those within this many cells of whoever acts are in the fight.
const FIGHT_RADIUS: u16 = 14;
/// Where a fight is too large for the screen, those within this many are kept in view.
const CLOSE_RADIUS: u16 = 3;
/// The shares of the player's zoom to which the camera may draw back, and the least scale.
const ZOOM_SHARES: [f32; 3] = [1.0, 0.75, 0.5];
const LEAST_SCALE: f32 = 0.7;
/// The room that is left round the actors after a move, so that the next step needs no other.
const MARGINS: [f32; 2] = [32.0, 4.0];
/// What the pips and the signs over a figure's head take, in points.
const HEADROOM: f32 = 18.0;

#[derive(Default)]
pub struct QuestCamera {
    /// Whether the player has moved the view since the last command.
    pub is_held: bool,
    /// The pan that is still to come, in points at `scale`.
    shift: Vec2,
    /// The scale that it is going to, the one that the player chose, and the one last drawn at.
    scale: f32,
    chosen_scale: f32,
    drawn_scale: Option<f32>,
    /// The player has zoomed in this fight, so the camera doesn't.
    keeps_scale: bool,
}

impl QuestCamera {
    /// Call it after drawing, so that any later zoom is known for the player's.
    pub fn note_scale(&mut self, viewport: &Viewport) {
        if self.drawn_scale.replace(viewport.scale()).is_none() {
            (self.scale, self.chosen_scale) = (viewport.scale(), viewport.scale());
        }
    }

    /// Where `rect` will be on the screen once the camera has come to rest.
    pub fn at_rest(&self, viewport: &Viewport, rect: Rect) -> Rect {
        let scale = self.drawn_scale.map_or(viewport.scale(), |_| self.scale);
        zoomed(viewport, rect, scale).translate(self.shift)
    }

    /// Aims at the first of `groups` that can be clear of `boxes`, unless it will be so already.
    fn frame(&mut self, viewport: &Viewport, groups: &[Vec<Rect>], boxes: &[Rect]) {
        let screen = viewport.rect();
        let farther = ZOOM_SHARES.map(|it| it * self.chosen_scale).into_iter();
        let farther =
            farther.filter(|&it| !self.keeps_scale && (LEAST_SCALE..self.scale).contains(&it));
        let scales = Vec::from_iter([self.scale].into_iter().chain(farther));
        for group in groups {
            let at_rest = Vec::from_iter(group.iter().map(|&it| self.at_rest(viewport, it)));
            if is_clear(&at_rest, boxes, screen) {
                return;
            }
            for (scale, margin) in scales.iter().flat_map(|&it| MARGINS.map(|margin| (it, margin)))
            {
                let rects = group.iter().map(|&it| zoomed(viewport, it, scale).expand(margin));
                let rects = Vec::from_iter(rects);
                let wish = screen.center() - vec2(0.0, 24.0) - hull(&rects).center();
                if let Some(shift) = nearest_shift(&rects, boxes, screen, wish) {
                    (self.scale, self.shift) = (scale, shift);
                    return;
                }
            }
        }
        if let Some(last) = groups.last().filter(|it| !it.is_empty()) {
            self.shift = screen.center() - zoomed(viewport, hull(last), self.scale).center();
        }
    }

    /// Aims to have `subject` near the middle, as far as that leaves `party` clear of `boxes`.
    fn follow(&mut self, viewport: &Viewport, subject: Point, party: &[Rect], boxes: &[Rect]) {
        (self.scale, self.keeps_scale) = (self.chosen_scale, false);
        let (screen, at) = (viewport.rect(), Rect::from_pos(viewport.to_screen(subject)));
        let at = zoomed(viewport, at, self.scale).center();
        let middle = screen.shrink2(screen.size() * 0.44).translate(vec2(0.0, -24.0));
        let wish = middle.clamp(at) - at;
        let party = Vec::from_iter(party.iter().map(|&it| zoomed(viewport, it, self.scale)));
        let shift = nearest_shift(&party, boxes, screen, wish).unwrap_or(wish);
        // The view moves by whole pixels of the art, and would tremble for less.
        self.shift = if shift.length() < 1.5 * self.scale { Vec2::ZERO } else { shift };
    }

    /// Goes `share` of the way to its goal, and the whole of the last bit.
    fn glide(&mut self, viewport: &mut Viewport, share: f32) {
        let factor = self.scale / viewport.scale();
        if (factor - 1.0).abs() > 1e-4 {
            let step = if (factor - 1.0).abs() < 0.01 { factor } else { factor.powf(share) };
            viewport.camera.set_zoom(viewport.camera.zoom() * step);
        }
        let step = if self.shift.length() < 1.0 { self.shift } else { self.shift * share };
        if step != Vec2::ZERO {
            viewport.pan(step * viewport.scale() / self.scale);
            self.shift -= step;
        }
    }
}

/// `rect` as it would be at `scale`.
fn zoomed(viewport: &Viewport, rect: Rect, scale: f32) -> Rect {
    let (middle, factor) = (viewport.rect().center(), scale / viewport.scale());
    Rect::from_center_size(middle + (rect.center() - middle) * factor, rect.size() * factor)
}

/// What a figure of `kind` takes of the screen with its feet at `feet`.
pub fn body_rect(viewport: &Viewport, kind: &Kind, feet: Point) -> Rect {
    let height = kind.height() as f32;
    let ends = [feet, Point { z: feet.z + height, ..feet }].map(|it| viewport.to_screen(it));
    let rect =
        Rect::from_points(&ends).expand2(vec2((height * 0.42).max(21.0), 8.0) * viewport.scale());
    rect.with_min_y(rect.top() - HEADROOM)
}

impl QuestScreen {
    /// Where `view` is drawn in this frame.
    pub(super) fn shown_rect(&self, view: &ActorView, poses: &ActorPoses) -> Option<Rect> {
        Some(body_rect(&self.viewport, &view.kind, poses.figure(view.id)?.at))
    }

    /// Where `view` will stand once all that has happened has been shown.
    fn final_rect(&mut self, id: ActorId) -> Option<Rect> {
        let (view, actor) = (self.animator.actor_view(id)?, self.session.game().actor(id)?);
        let feet = self.viewport.renderer.standing_point(&self.animator.dungeon, actor.cell);
        Some(body_rect(&self.viewport, &view.kind, feet))
    }

    /// Whom the camera is on: the one who takes the next order, or is being shown at work.
    fn leader(&self) -> Option<&ActorView> {
        let acting = self.acting().map(|it| it.id).filter(|_| self.animator.is_idle());
        let first = self.session.game().heroes().next().map(|it| it.id);
        self.animator.actor_view(acting.or(self.animator.last_actor).or(first)?)
    }

    /// Between the leader and the monsters near by, or else the middle of what the party sees.
    pub(super) fn subject(&self, poses: &ActorPoses) -> Option<Point> {
        let at = poses.on(self.leader()?.id, 0.4)?;
        let near = Area::from(at.cell_in(self.animator.dungeon.grid())).grown(7);
        let view = self.animator.discovery.view().iter().copied().filter(|&it| near.contains(it));
        let foes = self.animator.on_board().filter(|it| it.team == Team::Monster);
        let foes = foes.map(|it| it.cell).filter(|&it| near.grown(2).contains(it));
        let watched = Area::around(foes).or_else(|| Area::around(view));
        let middle = watched.map_or(at, |it| Point::above(it.center(), at.z));
        Some(at.towards(middle, 0.55))
    }

    /// Those who take turns within `radius` cells of the leader, on any storey.
    fn near_leader(&self, radius: u16) -> impl Iterator<Item = &ActorView> {
        let near = self.leader().map(|it| Area::from(it.cell.flat()).grown(radius));
        let standing = self.animator.on_board().filter(|it| it.status == Status::Standing);
        standing.filter(move |it| near.is_some_and(|near| near.contains(it.cell.flat())))
    }

    /// Moves the camera, unless `is_pinned`, and tells the boxes what to keep off.
    pub(super) fn move_camera(&mut self, poses: &ActorPoses, is_pinned: bool) {
        if let Some(drawn) = self.camera.drawn_scale {
            let (camera, scale) = (&mut self.camera, self.viewport.scale());
            if (scale / drawn - 1.0).abs() > 1e-3 {
                (camera.scale, camera.chosen_scale, camera.keeps_scale) = (scale, scale, true);
            }
            if camera.is_held || is_pinned {
                (camera.shift, camera.scale) = (Vec2::ZERO, scale);
            } else {
                self.aim_camera(poses);
                let share = 1.0 - (-FOLLOW_RATE * self.pace() * self.session.elapsed()).exp();
                self.camera.glide(&mut self.viewport, share);
            }
        }
        let mut rects = self.shown_rects(poses);
        let ids = Vec::from_iter(self.animator.on_board().map(|it| it.id));
        let ahead = Vec::from_iter(ids.into_iter().filter_map(|id| self.final_rect(id)));
        rects.extend(ahead.into_iter().map(|it| self.camera.at_rest(&self.viewport, it)));
        let marked = self.animator.threats.iter().flat_map(|it| &it.cells);
        rects.extend(marked.map(|&cell| {
            let at = self.viewport.to_screen(self.animator.above(cell, 0.0));
            self.camera.at_rest(&self.viewport, Rect::from_center_size(at, Vec2::splat(16.0)))
        }));
        rects.retain(|it| it.intersects(self.viewport.rect()));
        self.boxes.keep_off(rects);
    }

    pub(super) fn shown_rects(&self, poses: &ActorPoses) -> Vec<Rect> {
        self.animator.on_board().filter_map(|it| self.shown_rect(it, poses)).collect()
    }

    fn aim_camera(&mut self, poses: &ActorPoses) {
        let boxes = self.boxes.docked();
        if self.animator.is_calm {
            let Some(subject) = self.subject(poses) else { return };
            let party =
                self.near_leader(CLOSE_RADIUS + 1).filter_map(|it| self.shown_rect(it, poses));
            let party = Vec::from_iter(party.map(|it| it.expand(MARGINS[1])));
            return self.camera.follow(&self.viewport, subject, &party, &boxes);
        }
        let groups = [FIGHT_RADIUS, CLOSE_RADIUS, 0].map(|radius| {
            let ids = Vec::from_iter(self.near_leader(radius).map(|it| it.id));
            Vec::from_iter(ids.into_iter().filter_map(|id| self.final_rect(id)))
        });
        self.camera.frame(&self.viewport, &groups, &boxes);
    }
}
