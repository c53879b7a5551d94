//! The textures of roofs: courses of tiles, slates or thatch, and the caps on ridges and hips.

use std::f32::consts::TAU;

use glam::{IVec2, U8Vec3, Vec2, Vec3};

use super::{HALF, PERIOD};
use crate::catalog::RoofCovering;
use crate::grid::Colour;
use crate::render::art::noise::{chance, spread};
use crate::render::projection::{CELL, Lens};
use crate::render::roof::{RoofSurface, Segment};

/// How much lighter a slope is for each way that it falls, in view space.
const LIGHT: Vec2 = Vec2::new(-0.75, 0.3);
/// How far a ridge's cap reaches down each side, in plan.
const CAP: f32 = 2.5;

/// A point on a slope.
#[derive(Clone, Copy)]
struct SlopePoint {
    /// How far it is from the eaves, in plan.
    up: f32,
    along: f32,
    downhill: Vec2,
    is_valley: bool,
    /// Whether it is outside those eaves, where they make no slope of their own.
    is_outside: bool,
}

impl SlopePoint {
    fn above(eave: Segment, at: Vec2) -> Self {
        let (local, tangent) = (eave.local(at), eave.tangent());
        let past = (-local.x).max(local.x - eave.length());
        let (is_valley, is_outside) =
            (past > 0.0 && (past - local.y).abs() < 1.2, -local.y > (past - 0.5).max(0.0));
        match past > local.y.abs() {
            true => Self {
                up: past,
                along: local.y,
                downhill: -tangent * local.x.signum(),
                is_valley,
                is_outside,
            },
            false => Self {
                up: local.y.abs(),
                along: local.x,
                downhill: -tangent.perp(),
                is_valley,
                is_outside,
            },
        }
    }
}

/// `colour`, this many shades lighter: towards warm light, or blue shadow.
pub fn rgb(colour: Colour, shade: f32) -> Vec3 {
    let colour = U8Vec3::from(colour.rgb()).as_vec3();
    match shade < 0.0 {
        true => colour * Vec3::new(0.64, 0.62, 0.74).powf(-shade),
        false => {
            (colour + (colour * 0.16 + Vec3::new(24.0, 24.0, 14.0)) * shade).min(Vec3::splat(255.0))
        }
    }
}

/// How much lighter than its own colour `surface` is `at` a point of the plan.
pub fn shade(
    surface: &RoofSurface,
    covering: RoofCovering,
    at: Vec2,
    variant: u8,
    lens: Lens,
) -> f32 {
    match *surface {
        RoofSurface::Slopes { ref eaves, pitch, top } => {
            let pitch = f32::from(pitch) / CELL as f32;
            let points = eaves.iter().map(|&eave| SlopePoint::above(eave, at));
            let rank = |it: &SlopePoint| it.up + f32::from(it.is_outside);
            let nearest = points.clone().min_by(|a, b| rank(a).total_cmp(&rank(b)));
            let Some(point) = nearest.filter(|it| it.up * pitch < f32::from(top)) else {
                return slabs(at, variant);
            };
            let others = points
                .filter(|other| !other.is_outside && other.downhill.dot(point.downhill) < 0.5);
            let from_ridge = others.map(|other| (other.up - point.up) / 2.0);
            let from_ridge = from_ridge.fold(f32::from(top) / pitch - point.up, f32::min);
            let light = point.downhill.dot(LIGHT);
            match () {
                () if from_ridge < CAP * 0.7 => {
                    0.9 + light * 0.5 - if point.along.rem_euclid(8.0) < 1.0 { 0.8 } else { 0.0 }
                }
                () if from_ridge < CAP => light - 0.9,
                () if point.is_valley => -1.3,
                () => light + courses(covering, point, pitch, lens),
            }
        }
        RoofSurface::Cone { centre, radii, top } => {
            let (outwards, radius) =
                ((at - centre.as_vec2()) / radii.as_vec2(), radii.min_element() as f32);
            // It is steep, so its courses are closer in plan.
            let up = (1.0 - outwards.length()) * radius * 1.5;
            let size = tile_size(covering);
            let ring = radius - ((up / size.y).floor() + 0.5) * size.y / 1.5;
            let count = (ring * TAU / size.x).round().max(3.0);
            let along = (outwards.to_angle() / TAU + 0.5) * count * size.x;
            let downhill = outwards.normalize_or(Vec2::Y);
            let point = SlopePoint { up, along, downhill, is_valley: false, is_outside: false };
            let light = (downhill.dot(LIGHT) * 1.3 * 4.0).round() / 4.0;
            light + courses(covering, point, f32::from(top) / radius, lens)
        }
    }
}

/// A tile's width, and a course's depth in plan.
fn tile_size(covering: RoofCovering) -> Vec2 {
    match covering {
        RoofCovering::Tiles => Vec2::new(8.0, 6.0),
        RoofCovering::Slates => Vec2::new(12.0, 6.0),
        RoofCovering::Thatch => Vec2::new(8.0, 14.0),
    }
}

fn courses(covering: RoofCovering, point: SlopePoint, pitch: f32, lens: Lens) -> f32 {
    let size = tile_size(covering);
    let straw = point.along.rem_euclid(PERIOD as f32) as i32;
    let is_thatch = covering == RoofCovering::Thatch;
    let up = point.up + if is_thatch { 2.5 * chance(IVec2::new(straw / 2, 0), 2) } else { 0.0 };
    let course = (up / size.y).floor();
    let along = (point.along + course.rem_euclid(2.0) * size.x / 2.0).rem_euclid(PERIOD as f32);
    let tile = IVec2::new((along / size.x) as i32, course as i32);
    let within = Vec2::new(along % size.x, up - course * size.y);
    let from_joint = within.x.min(size.x - within.x);
    let relief = match covering {
        RoofCovering::Thatch => {
            let strand = IVec2::new(straw, (up as i32 + straw * 5) / 7);
            0.45 - 1.2 * (within.y / size.y).powi(3) + 0.35 * spread(strand, 3)
        }
        _ if within.y > size.y - 1.0 => -1.0,
        RoofCovering::Tiles if within.y + from_joint < 2.0 => -1.0,
        _ if within.x < 1.0 => -0.6,
        _ if within.y < 1.2 => 0.45,
        _ => 0.15 - 0.06 * within.y,
    };
    // On a slope that is seen nearly edge on, lines would be only noise.
    let shown = 1.0 + pitch * point.downhill.dot(lens.slope());
    let odd = if chance(tile, 5) < 0.06 { -0.45 } else { 0.0 };
    relief * (shown * 1.2 - 0.1).clamp(0.1, 1.0)
        + if is_thatch { 0.0 } else { 0.28 * spread(tile, 4) + odd }
}

/// A level roof is paved.
fn slabs(at: Vec2, variant: u8) -> f32 {
    let at = (at + HALF).floor().as_ivec2().rem_euclid(IVec2::splat(CELL));
    let at = IVec2::new((at.x + at.y / 16 * 8) % CELL, at.y);
    match (at % 16).min_element() {
        0 => -0.9,
        edge => 0.25 * spread(at / 16, variant.into()) + if edge == 1 { 0.3 } else { 0.0 },
    }
}
