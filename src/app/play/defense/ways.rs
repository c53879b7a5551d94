//! The mobs' ways on the map: their dots, the pins at their ends, and the signs that say what the
//! next wave sends through each entrance.

use std::collections::BTreeMap;

use egui::{Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::labels::ink;
use super::selection::Selection;
use super::{DefenseScreen, DrawContext};
use crate::app::animation::bursts::dimmed;
use crate::app::play::hud;
use crate::app::theme;
use crate::game::Game;
use crate::game::defense::data::MobDefinition;
use crate::game::defense::{Defense, Way};
use crate::grid::{Cell, Colour};
use crate::render::{Mark, Stage};

const WALKED: Colour = Colour::from_hex(0xffd75a);
const FLOWN: Colour = Colour::from_hex(0xd4a0ff);
const BROKEN: Colour = Colour::from_hex(0xff6a50);
const DETOUR: Colour = Colour::from_hex(0x70e8ff);
const PULSE: Colour = Colour::from_hex(0xffffff);
/// A bright step runs along each way this many cells a second, to show which way it goes.
const PULSE_SPEED: f32 = 7.0;
const PULSE_SPACING: usize = 7;
/// One kind's place on a sign, and how many a sign has.
const SLOT: Vec2 = vec2(36.0, 48.0);
const MOST_SLOTS: usize = 6;

/// The ways of the mobs that are about, and of the next wave.
pub struct Ways {
    /// Each with the kinds of the next wave that take it.
    all: Vec<(Way, Vec<usize>)>,
    /// For each entrance, how many of each kind the next wave sends through it.
    pub entrances: BTreeMap<Cell, BTreeMap<usize, u32>>,
}

impl Ways {
    pub fn of(game: &Defense) -> Self {
        let next = game.waves_started();
        let mut ways = Self { all: Vec::new(), entrances: BTreeMap::new() };
        for (index, group) in game.next_wave().iter().flat_map(|it| it.groups).enumerate() {
            let Some(mob_type) = game.config().mob_named(&group.kind) else { continue };
            let taken = game.ways_of_group(next, index);
            let turns = taken.len() as u32;
            // They take turns.
            for (turn, way) in (0..group.count).zip(taken) {
                if let Some(&start) = way.cells.first() {
                    let sent = ways.entrances.entry(start).or_default().entry(mob_type);
                    *sent.or_default() += (group.count - turn).div_ceil(turns);
                }
                ways.add(way).push(mob_type);
            }
        }
        let others = [next.saturating_sub(1), next].into_iter().flat_map(|it| game.ways_of(it));
        others.for_each(|way| _ = ways.add(way));
        // Where several go, the next wave's walkers' is drawn on top.
        ways.all.sort_by_key(|(way, kinds)| (!kinds.is_empty(), !way.flies, !way.breaks_doors));
        ways
    }

    fn add(&mut self, way: Way) -> &mut Vec<usize> {
        let index = self.all.iter().position(|it| it.0 == way).unwrap_or(self.all.len());
        self.all.extend((index == self.all.len()).then_some((way, Vec::new())));
        &mut self.all[index].1
    }

    /// The first cell in `range` that walkers come to.
    pub fn entry(&self, range: &[Cell]) -> Option<Cell> {
        let mut cells = self.all.iter().filter(|it| !it.0.flies).flat_map(|it| &it.0.cells);
        cells.find(|cell| range.binary_search(cell).is_ok()).copied()
    }

    /// Those of the next wave are bright, or only those of the kind that is pointed at in its list.
    pub fn add_to(
        &self,
        stage: &mut Stage,
        context: &DrawContext,
        selection: &Selection,
        now: f32,
    ) {
        let detours = selection.ghost.iter().flat_map(|it| &it.plan).flat_map(|it| &it.detours);
        let is_kept = |way: &Way| detours.clone().all(|it| !it.is_same_course(way));
        for (way, kinds) in self.all.iter().filter(|it| is_kept(&it.0)) {
            let colour = colour_of(way.flies, way.breaks_doors);
            match selection.listed {
                Some(listed) if !kinds.contains(&listed) => {}
                _ if kinds.is_empty() => trail(stage, context, way, dimmed(colour, 0.6), None),
                _ => trail(stage, context, way, colour, Some(now)),
            }
        }
        detours.for_each(|way| trail(stage, context, way, DETOUR, Some(now)));
    }
}

fn colour_of(flies: bool, breaks_doors: bool) -> Colour {
    match (flies, breaks_doors) {
        (true, _) => FLOWN,
        (_, true) => BROKEN,
        _ => WALKED,
    }
}

/// The colour of the ways that `mob` takes.
pub fn ink_of(mob: &MobDefinition) -> egui::Color32 {
    ink(colour_of(mob.flies, mob.door_time().is_some()))
}

/// With the time, a pulse runs along it.
fn trail(stage: &mut Stage, context: &DrawContext, way: &Way, colour: Colour, now: Option<f32>) {
    let bright = now.map(|now| (now * PULSE_SPEED) as usize % PULSE_SPACING);
    let steps = way.cells.windows(2).enumerate();
    for (index, step) in steps.filter(|(_, step)| context.in_view.contains(step[0])) {
        let colour = if Some(index % PULSE_SPACING) == bright { PULSE } else { colour };
        if !way.jumps.contains(&index) {
            stage.add_mark(Mark::Step(step[0], step[1]), colour);
        }
    }
    for &end in way.jumps.iter().flat_map(|&index| &way.cells[index..=index + 1]) {
        stage.add_mark(Mark::Ring(end), colour);
    }
}

impl DefenseScreen {
    /// Pins the ends of the ways. While a wave is awaited, each of its entrances has a sign.
    pub(super) fn paint_ends(&mut self, ui: &Ui) {
        let (game, viewport) = (self.session.game(), &mut self.viewport);
        let (catalog, screen) = (game.dungeon().catalog(), viewport.rect());
        let mut tip_at = |cell| {
            let floor = viewport.renderer.standing_point(game.dungeon(), cell);
            viewport.to_screen(floor) - Vec2::Y * 22.0 * viewport.scale().clamp(0.6, 2.0)
        };
        let ways = self.ways.all.iter().map(|it| &it.0.cells);
        let ends = ways.flat_map(|cells| [(cells.first(), false), (cells.last(), true)]);
        let ends = ends.filter_map(|(cell, is_end)| Some((*cell?, is_end)));
        for (cell, is_end) in std::collections::BTreeSet::from_iter(ends) {
            pin(ui.painter(), tip_at(cell), is_end);
        }
        let is_awaited = game.next_wave().is_some_and(|it| it.wave == 0 || it.countdown.is_some());
        let is_awaited = is_awaited && self.effects.banner.is_none();
        if game.outcome().is_some() || !is_awaited && self.selection.listed.is_none() {
            return;
        }
        // They keep clear of each other, and of the status panel.
        let mut signs = Vec::from_iter(hud::panel_rect(ui, "status"));
        for (&cell, kinds) in &self.ways.entrances {
            let size = SLOT * vec2(kinds.len().min(MOST_SLOTS) as f32, 1.0);
            // One that is out of view keeps to the screen's edge.
            let middle = tip_at(cell) - Vec2::Y * (36.0 + SLOT.y / 2.0);
            let room = Rect::from_center_size(
                screen.center(),
                (screen.size() - size - Vec2::splat(8.0)).abs(),
            );
            let mut sign = Rect::from_center_size(room.clamp(middle), size);
            while let Some(other) = signs.iter().find(|it| it.intersects(sign)) {
                sign = sign.translate(Vec2::X * (other.right() - sign.left() + 4.0));
            }
            signs.push(sign);
            let (fill, rim) = (theme::PANEL.gamma_multiply(0.9), Stroke::new(1.0, theme::AMBER));
            ui.painter().rect(sign, 6, fill, rim, StrokeKind::Outside);
            for (index, (&mob_type, count)) in kinds.iter().take(MOST_SLOTS).enumerate() {
                let (mob, corner) = (&game.config().mobs[mob_type], sign.min);
                let slot = Rect::from_min_size(corner + Vec2::X * SLOT.x * index as f32, SLOT);
                let picture = slot.with_max_y(slot.bottom() - 12.0).shrink(1.0);
                self.thumbnails.paint(ui, picture, catalog, &catalog.kind(&mob.look).into());
                let at = slot.center_bottom() - Vec2::Y * 8.0;
                hud::outlined(ui.painter(), at, &format!("×{count}"), 12.0, ink_of(mob), 1.0);
            }
        }
    }
}

fn pin(painter: &Painter, point: Pos2, is_end: bool) {
    let (symbol, colour) = if is_end { ("♥", theme::RED) } else { (icon::SKULL, theme::AMBER) };
    let head = point - Vec2::Y * 19.0;
    let tip = vec![head + vec2(-7.0, 9.0), head + vec2(7.0, 9.0), point];
    painter.add(Shape::convex_polygon(tip, colour, Stroke::NONE));
    painter.circle(head, 12.0, theme::WELL, Stroke::new(1.5, colour));
    theme::paint_centred(painter, head, symbol, 15.0, colour);
}
