//! Whom roofs and upper storeys must not hide.

use super::QuestScreen;
use super::animator::{ActorView, EventAnimator};
use crate::app::play::hud;
use crate::game::quest::{ActorId, Event};
use crate::render::Stage;

impl QuestScreen {
    /// Whoever takes the next order, or else is being shown at work.
    pub(super) fn protagonist(&self) -> Option<ActorId> {
        let acting = || self.acting().map(|it| it.id);
        match self.is_ready() {
            true => acting(),
            false => self.animator.protagonist.or_else(acting),
        }
    }
}

/// The map under its fog. `protagonist` is in the open, and so is everyone else on that storey.
pub fn stage_of(animator: &EventAnimator, protagonist: Option<ActorId>) -> Stage<'_> {
    let stage = Stage::new(&animator.dungeon).discovered(&animator.discovery);
    let first = protagonist.and_then(|id| animator.actor_view(id));
    let Some(first) = first.or(animator.actor_views.first()) else { return stage };
    let leaving = animator.playing().filter_map(|(event, ..)| match *event {
        Event::Stepped { who, from, .. } if who == first.id => Some(from),
        _ => None,
    });
    let is_beside = |it: &&ActorView| it.cell.level == first.cell.level;
    let others = animator.on_board().filter(is_beside).map(|it| it.cell);
    let ahead = hud::behind_open_door(animator.dungeon.grid(), first.cell, first.facing);
    [first.cell].into_iter().chain(leaving).chain(ahead).chain(others).fold(stage, Stage::revealing)
}
