//! The short effects of a walk: bursts, a trap that springs, and the flash of a wound.

use egui::{Color32, Mesh, Rect, Ui};

use crate::app::animation::bursts::Burst;
use crate::app::animation::lights::Lights;
use crate::grid::{Colour, Direction, Kind};
use crate::render::{Figure, Point, Pose, Stage};

const FLASH_SECONDS: f32 = 0.55;
const TRAP_SECONDS: f32 = 1.2;
const WOUND: Colour = Colour::from_hex(0xe02838);
/// How far in from the edges the flash reaches, as a share of the shorter side.
const FLASH_DEPTH: f32 = 0.22;
/// Rules can ask for any number in one tick.
const MOST_EFFECTS: usize = 32;

#[derive(Default)]
pub(super) struct Effects {
    running: Vec<Running>,
    /// The seconds that are left of the flash.
    flash: f32,
}

struct Running {
    look: EffectLook,
    at: Point,
    /// From 0 to 1.
    age: f32,
}

pub(super) enum EffectLook {
    Burst(Burst),
    SprungTrap(Kind),
}

impl Effects {
    pub fn start(&mut self, look: EffectLook, at: Point) {
        self.running.extend((self.running.len() < MOST_EFFECTS).then_some(Running {
            look,
            at,
            age: 0.0,
        }));
    }

    pub fn wound(&mut self) {
        self.flash = FLASH_SECONDS;
    }

    pub fn advance(&mut self, seconds: f32) {
        self.flash = (self.flash - seconds).max(0.0);
        self.running.retain_mut(|it| {
            it.age += match &it.look {
                EffectLook::Burst(burst) => seconds / burst.seconds(),
                EffectLook::SprungTrap(_) => seconds / TRAP_SECONDS,
            };
            it.age < 1.0
        });
    }

    pub fn hero_tint(&self) -> Option<(Colour, f32)> {
        (self.flash > 0.0).then(|| (WOUND, 0.8 * self.flash / FLASH_SECONDS))
    }

    pub fn add(&self, stage: &mut Stage, lights: &mut Lights) {
        for &Running { ref look, at, age } in &self.running {
            match look {
                EffectLook::Burst(burst) => {
                    burst.add(stage, lights, at, age, at.x.to_bits().into())
                }
                EffectLook::SprungTrap(kind) => {
                    let mut trap = Figure::new(kind.clone(), at, Direction::South);
                    trap.pose = Pose::Open;
                    stage.add_figure(trap);
                }
            }
        }
    }

    /// Reddens the edges of `view` after a wound.
    pub fn flash(&self, ui: &Ui, view: Rect) {
        let Some((colour, share)) = self.hero_tint() else { return };
        let [red, green, blue] = colour.rgb();
        let edge = Color32::from_rgb(red, green, blue).gamma_multiply(0.7 * share);
        let (mut mesh, inside) =
            (Mesh::default(), view.shrink(view.size().min_elem() * FLASH_DEPTH));
        let corners = [Rect::left_top, Rect::right_top, Rect::right_bottom, Rect::left_bottom];
        for (side, corner) in (0..).zip(corners) {
            mesh.colored_vertex(corner(&view), edge);
            mesh.colored_vertex(corner(&inside), Color32::TRANSPARENT);
            let (here, next) = (2 * side, (2 * side + 2) % 8);
            mesh.add_triangle(here, next, here + 1);
            mesh.add_triangle(here + 1, next, next + 1);
        }
        ui.painter().add(mesh);
    }
}
