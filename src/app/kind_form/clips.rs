//! The table of a sprite's clips, and of the frames of the chosen one.

use egui::{DragValue, Ui};

use super::{arrow, facing_menu, grid, menu, named, playback_menu, remove_button, row, text_field};
use crate::catalog::{AnimationClip, Catalog, Facing, Sprite, Strip};
use crate::import::usual_playback;

/// The states that a new clip is given, in turn.
const STATES: [&str; 7] = [
    AnimationClip::IDLE,
    AnimationClip::WALK,
    AnimationClip::STRIKE,
    AnimationClip::HIT,
    AnimationClip::DIE,
    AnimationClip::OPEN,
    AnimationClip::CUT,
];

/// All of the clips of `sprite`, with its plain frames as clips too.
pub fn of(sprite: &Sprite) -> Vec<AnimationClip> {
    sprite.all_clips().into_iter().map(|clip| clip.into_owned()).collect()
}

/// Gives `sprite` these clips, unless it has them.
pub fn set(sprite: &mut Sprite, clips: Vec<AnimationClip>) {
    if clips != of(sprite) {
        (sprite.frames, sprite.clips) = (Vec::new(), clips);
    }
}

/// `chosen` is a place among the clips of `sprite`. Frames can be taken from the kinds of `catalog`.
pub fn show(ui: &mut Ui, sprite: &mut Sprite, chosen: &mut usize, catalog: &Catalog) {
    let mut clips = of(sprite);
    *chosen = (*chosen).min(clips.len().saturating_sub(1));
    let Some(state) = clips.get(*chosen).map(|clip| clip.state.clone()) else { return };
    ui.horizontal_wrapped(|ui| {
        for (at, clip) in clips.iter().enumerate() {
            let is_first = clips[..at].iter().all(|earlier| earlier.state != clip.state);
            if is_first && ui.selectable_label(clip.state == state, &clip.state).clicked() {
                *chosen = at;
            }
        }
    });
    let (state, count) = (clips[*chosen].state.clone(), clips.len());
    state_rows(ui, &mut clips, chosen, &state);
    ui.separator();
    strips(ui, &mut clips[*chosen].frames);
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        let state = clips[*chosen].state.clone();
        if ui.button("Add a facing").clicked() {
            let is_free = |facing: &_| {
                !clips.iter().any(|it| it.state == state && it.facing == Some(*facing))
            };
            let facing =
                [4, 2, 0, 6, 3, 1, 7, 5].map(|at| Facing::ALL[at]).into_iter().find(is_free);
            clips.push(AnimationClip { facing, ..clips[*chosen].clone() });
        }
        if ui.button("Add a state").clicked() {
            add_state(
                Vec::from_iter(clips.iter().filter(|it| it.state == state).cloned()),
                &mut clips,
            );
        }
        menu(ui, "Add a state from another kind", "From a kind…", 110.0, |ui| {
            for other in catalog
                .added()
                .iter()
                .filter(|it| !it.pictures().is_empty() && it.terrain_set().is_none())
            {
                if ui.button(other.definition().title()).clicked() {
                    add_state(
                        catalog
                            .own_definition(other)
                            .look
                            .sprite()
                            .map(resting_clips)
                            .unwrap_or_default(),
                        &mut clips,
                    );
                }
            }
        });
        *chosen = if clips.len() > count { count } else { *chosen };
        if clips.len() > 1 && ui.button("Remove this clip").clicked() {
            clips.remove(*chosen);
        }
    });
    set(sprite, clips);
}

fn state_rows(ui: &mut Ui, clips: &mut [AnimationClip], chosen: &mut usize, state: &str) {
    let (mut name, mut playback) = (state.to_owned(), clips[*chosen].playback);
    let mut milliseconds = clips[*chosen].frames.first().map_or(100, |strip| strip.milliseconds);
    let (old_playback, mut is_retimed) = (playback, false);
    grid(ui, "state", |ui| {
        row(ui, "State", |ui, _| {
            text_field(ui, "Name of the state", &mut name, 96.0);
            playback_menu(ui, "Playback", &mut playback);
            let field = DragValue::new(&mut milliseconds)
                .range(1..=u16::MAX)
                .suffix(" ms")
                .clamp_existing_to_range(false);
            is_retimed = named(ui.add(field), "Time of every frame")
                .on_hover_text("For each frame, in every facing.")
                .changed();
        });
        row(ui, "Facings", |ui, _| {
            for (at, clip) in
                clips.iter().enumerate().filter(|(_, clip)| clip.state == state).take(9)
            {
                let (symbol, name) = clip.facing.map_or(("All", "Every facing"), arrow);
                ui.selectable_value(chosen, at, symbol).on_hover_text(name);
            }
        });
        row(ui, "It faces", |ui, _| {
            facing_menu(ui, "Facing of the clip", &mut clips[*chosen].facing, "All")
        });
    });
    // On its way to another name, a state must not swallow one whose name it passes through.
    let is_taken = clips.iter().any(|clip| clip.state == name);
    for clip in clips.iter_mut().filter(|clip| clip.state == state) {
        clip.state = if is_taken { state.to_owned() } else { name.clone() };
        clip.playback = if playback == old_playback { clip.playback } else { playback };
        clip.frames
            .iter_mut()
            .filter(|_| is_retimed)
            .for_each(|strip| strip.milliseconds = milliseconds);
    }
}

fn strips(ui: &mut Ui, strips: &mut Vec<Strip>) {
    let (mut removed, count) = (None, strips.len());
    egui::Grid::new("strips").min_col_width(0.0).spacing([4.0, 4.0]).show(ui, |ui| {
        ["x", "y", "Width", "Height", "Frames", "ms"]
            .into_iter()
            .for_each(|name| _ = ui.weak(name));
        ui.end_row();
        for (at, strip) in strips.iter_mut().enumerate() {
            ui.add(DragValue::new(&mut strip.x));
            ui.add(DragValue::new(&mut strip.y));
            ui.add(DragValue::new(&mut strip.width).range(1..=u16::MAX));
            ui.add(DragValue::new(&mut strip.height).range(1..=u16::MAX));
            named(
                ui.add(DragValue::new(&mut strip.count).speed(0.05).range(1..=Sprite::MAX_FRAMES)),
                &format!("Frames in strip {}", at + 1),
            );
            ui.add(DragValue::new(&mut strip.milliseconds));
            if count > 1 && remove_button(ui, &format!("Remove strip {}", at + 1)) {
                removed = Some(at);
            }
            ui.end_row();
        }
    });
    removed.map(|at| strips.remove(at));
}

/// The first of the usual states that isn't taken, or else a numbered one.
pub fn free_state(is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = STATES.map(str::to_owned).into_iter().chain(crate::file::numbered("state"));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// Adds `new` under the first state that `clips` lack.
fn add_state(new: Vec<AnimationClip>, clips: &mut Vec<AnimationClip>) {
    let state = free_state(|name| clips.iter().any(|clip| clip.state == name));
    let playback = usual_playback(&state);
    clips.extend(new.into_iter().map(|clip| AnimationClip {
        state: state.clone(),
        playback,
        ..clip
    }));
}

/// The clips of its first state, with each strip naming its picture.
fn resting_clips(sprite: &Sprite) -> Vec<AnimationClip> {
    let mut clips = of(sprite);
    let state = clips.first().map(|clip| clip.state.clone());
    clips.retain(|clip| Some(&clip.state) == state.as_ref());
    for strip in clips.iter_mut().flat_map(|clip| &mut clip.frames) {
        strip.image = Some(sprite.image_of(strip).clone());
    }
    clips
}
