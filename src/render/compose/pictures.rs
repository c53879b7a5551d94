//! Which frame of the user's picture shows an element or a figure.

use glam::Vec3;

use super::{Composer, DrawItem, Motion, SpriteOwner};
use crate::catalog::{AnimationClip, ClipTime, Facing, FrameChoice, FrameTable, Shape};
use crate::grid::{Direction, Footprint};
use crate::render::art::{PictureSprite, SpriteKey};
use crate::render::stage::Playing;
use crate::render::{Figure, Pose};

impl<'a> Composer<'a> {
    /// The frames that the kind at `entry` in the catalog is drawn from, and a key for their first.
    /// `facing` is in view space.
    fn frames(&self, entry: u32, facing: Direction) -> Option<(&'a FrameTable, PictureSprite)> {
        let entries = self.stage.dungeon.catalog().entries();
        let position = entries[entry as usize].drawn_as_position();
        let definition = entries[position].definition();
        // A card on one cell has the same shape whichever way it faces, so one sprite serves.
        let is_card = definition.look.sprite()?.shape == Shape::Upright
            && definition.footprint == Footprint::ONE
            && definition.group.zone().is_some();
        let facing = if is_card { Direction::South } else { facing };
        let (entry, pose) = (position as u32, Pose::Rest);
        let key = PictureSprite { entry, frame: 0, mirrored: false, turns: 0, facing, pose };
        Some((entries[position].frames()?, key))
    }

    /// The picture that covers a drop, for the kind at `entry` in the catalog.
    pub(super) fn side_picture(&self, entry: u32) -> Option<PictureSprite> {
        let (frames, key) = self.frames(entry, Direction::South)?;
        let frame = frames.sequence(frames.resting(Facing::South)).steps[0].frame;
        Some(PictureSprite { frame, ..key })
    }

    /// Adds an element of the kind at `entry` in the catalog. `facing` is in view space.
    pub(super) fn picture(
        &mut self,
        entry: u32,
        facing: Direction,
        pose: Pose,
        at: Vec3,
        owner: SpriteOwner,
    ) {
        let Some((frames, mut key)) = self.frames(entry, facing) else { return };
        let (catalog, still) = (self.stage.dungeon.catalog(), self.stage.still);
        let state = match pose {
            _ if still.is_some_and(|still| !still.clip.is_empty()) => still.map(|still| still.clip),
            Pose::Open => Some(AnimationClip::OPEN),
            Pose::Cut => Some(AnimationClip::CUT),
            _ => None,
        };
        let own = state.and_then(|state| frames.find(state, facing.into()));
        // From above, a door is a strip that must be opened whatever frames it has.
        if own.is_none() || self.projection.lens.is_top_down() {
            key.pose = pose;
        }
        let tile = || {
            let (entry, turns) = (&catalog.entries()[entry as usize], self.projection.turns);
            let is_known = |cell| self.stage.is_seen(cell);
            let chosen = || catalog.terrain_choice(entry, self.grid, owner.place?, turns, is_known);
            let tile = still.and_then(|still| still.variant.map(usize::from));
            tile.or_else(|| chosen().filter(|_| entry.terrain_mark() > 0)).map(FrameChoice::of_tile)
        };
        let choice = own.or_else(tile).unwrap_or_else(|| frames.resting(facing.into()));
        let sequence = frames.sequence(choice);
        let last = sequence.steps.len() - 1;
        // What plays once has played by the time that it is on the map.
        let step =
            still.map_or(if sequence.loops { 0 } else { last }, |it| last.min(it.step.into()));
        let key = key.showing(choice, sequence.steps[step].frame);
        let item = self.item(SpriteKey::Picture(key), at, owner.tag, owner.tint);
        let mut item = DrawItem { place: owner.place, ..item };
        if last > 0 && sequence.loops && still.is_none() {
            let (id, bounds) = self.art.picture_loop(self.projection.lens, key, choice);
            (item.motion, item.bounds) = (Motion::Loop(id), bounds.shifted(item.quad.at));
            self.list.include(item.bounds);
        }
        self.list.solids.push(item);
    }

    /// Adds `figure`, whose kind is at `entry` in the catalog and whose feet are `at`.
    pub(super) fn picture_figure(
        &mut self,
        entry: u32,
        figure: &Figure,
        at: Vec3,
        owner: SpriteOwner,
    ) {
        let facing = self.projection.to_view(figure.facing);
        let Some((frames, key)) = self.frames(entry, facing) else { return };
        let heading =
            figure.heading.map_or(facing.into(), |it| it.turned(2 * self.projection.turns));
        let now = ClipTime::Seconds(self.stage.seconds);
        let (state, time) = match (&figure.playing, figure.pose) {
            (Some(Playing { state, time }), _) => (&**state, *time),
            (None, Pose::StepLeft) => (AnimationClip::WALK, ClipTime::Share(0.0)),
            (None, Pose::StepRight) => (AnimationClip::WALK, ClipTime::Share(0.5)),
            (None, Pose::Strike | Pose::Recoil) => (AnimationClip::STRIKE, ClipTime::Share(0.6)),
            (None, Pose::Fallen) => (AnimationClip::DIE, ClipTime::Share(1.0)),
            (None, Pose::Open) => (AnimationClip::OPEN, ClipTime::Share(1.0)),
            (None, Pose::Rest | Pose::Cut) => (AnimationClip::IDLE, now),
        };
        let own = frames.find(state, heading);
        let flinch =
            || frames.find(AnimationClip::HIT, heading).filter(|_| state == AnimationClip::DIE);
        let (choice, time) = match own.or_else(flinch) {
            Some(choice) => (choice, time),
            None => (frames.resting(heading), now),
        };
        let key = key.showing(choice, frames.sequence(choice).frame_at(time));
        let lift = figure.lift - if own.is_some() { figure.bob } else { 0.0 };
        self.solid(SpriteKey::Picture(key), at + Vec3::Z * lift, owner);
    }
}

impl PictureSprite {
    fn showing(self, choice: FrameChoice, frame: u16) -> Self {
        Self { frame, mirrored: choice.mirrored, turns: choice.turns, ..self }
    }
}
