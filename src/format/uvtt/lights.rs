//! Converts between the file's point lights and kinds that give light.

use glam::DVec2;

use super::schema::{Argb, Environment, PointLight};
use super::snapping;
use crate::catalog::{Catalog, Definition, Sources};
use crate::dungeon::{Ambient, Dungeon};
use crate::format::Warning;
use crate::format::lights::{PlacedLight, UNITS_PER_CELL};
use crate::grid::{Area, Cell, Colour, Direction, Light, MAX_STACK, Zone};

/// Our strength for the file's intensity of 1: that of a torch.
const FULL_STRENGTH: f64 = 2.4;
const MAX_STRENGTH: f64 = crate::catalog::MAX_LIGHT_STRENGTH as f64;
/// A light this near a wall hangs on it.
const NEAR_WALL: f64 = 0.4;
/// The most kinds of light that an import defines.
const MAX_KINDS: usize = 64;

const AMBIENT: [(Ambient, Colour); 3] = [
    (Ambient::Day, Colour::from_hex(0xffffff)),
    (Ambient::Dusk, Colour::from_hex(0x8890b0)),
    (Ambient::Dark, Colour::from_hex(0x202030)),
];

pub(super) fn environment(ambient: Ambient, baked_lighting: bool) -> Environment {
    let ambient_light = AMBIENT.iter().find(|it| it.0 == ambient).map(|it| Argb::of(it.1));
    Environment { baked_lighting, ambient_light }
}

/// The ambient light that is nearest in brightness.
pub(super) fn ambient(environment: Option<Environment>) -> Ambient {
    let brightness = |colour: Colour| colour.rgb().into_iter().map(i32::from).sum::<i32>();
    let wanted = environment.and_then(|it| it.ambient_light?.colour()).unwrap_or(AMBIENT[0].1);
    let nearest = AMBIENT.iter().min_by_key(|it| brightness(it.1).abs_diff(brightness(wanted)));
    nearest.map_or(Ambient::Day, |it| it.0)
}

/// The lights in `region`, counted from its corner. Ground that glows is not among them.
pub(super) fn point_lights(dungeon: &Dungeon, region: Area) -> Vec<PointLight> {
    let lit = PlacedLight::all_in(dungeon, region).filter(|it| it.element.light().is_some());
    lit.map(|PlacedLight { light, at, .. }| PointLight {
        position: (at - region.min().corner()).map(hundredths).into(),
        range: Some(f64::from(light.radius) / UNITS_PER_CELL),
        intensity: Some(hundredths(f64::from(light.strength) / FULL_STRENGTH)),
        color: Some(Argb::of(light.colour)),
        shadows: true,
    })
    .collect()
}

/// Puts a torch for each light that is by a wall, and candles, which block no one, for the rest.
/// Each keeps its colour and range as a kind of the dungeon's own.
pub(super) fn place(dungeon: &mut Dungeon, lights: &[PointLight], origin: DVec2) -> Vec<Warning> {
    let (size, built_in) = (dungeon.grid().size(), Catalog::built_in());
    let (mut kinds, mut placed) = (Vec::<Definition>::new(), Vec::new());
    let (mut outside, mut shortened, mut plain, mut crowded) = (0, 0, 0, 0);
    let mut colourless = 0;
    for source in lights {
        let at = DVec2::from(source.position) - origin;
        if !snapping::is_inside(size, at) {
            outside += 1;
            continue;
        }
        let cell = snapping::cell_at(size, at);
        let wall = Direction::ALL.into_iter().find(|&side| {
            0.5 - (at - middle(cell)).dot(heading(side)) < NEAR_WALL
                && dungeon.grid().edge(cell, side).is_wall()
        });
        let model = built_in.get(if wall.is_some() { "torch" } else { "candles" });
        let mut kind = model.expect("built-in kinds are never removed").definition().clone();
        shortened += usize::from(source.range > Some(f64::from(u8::MAX) / UNITS_PER_CELL));
        colourless += usize::from(source.color.as_ref().is_some_and(|it| it.colour().is_none()));
        let light = kind.light.map(|usual| as_light(source, usual));
        match kinds.iter().find(|own| (own.light, own.group) == (light, kind.group)) {
            Some(own) => kind.name.clone_from(&own.name),
            None if light == kind.light => {}
            None if kinds.len() == MAX_KINDS => plain += 1,
            None => {
                (kind.name, kind.light) = (format!("vtt:{}-{}", kind.name, kinds.len() + 1), light);
                kinds.push(kind.clone());
            }
        }
        placed.push((cell, wall.map_or(Zone::Center, Zone::from), kind.name));
    }
    if !kinds.is_empty() {
        dungeon.set_catalog(Catalog::load(Sources { kinds, ..Sources::default() }));
    }
    for (cell, zone, name) in placed {
        let kind = dungeon.catalog().kind(&name);
        match dungeon.grid().block(cell).stack(zone).len() < MAX_STACK {
            true => _ = dungeon.grid_mut().place(cell, zone, kind),
            false => crowded += 1,
        }
    }
    let warnings = [
        Warning::counted("dropped", outside, "light", "outside the map"),
        Warning::counted("dropped", crowded, "light", "in cells that could hold no more"),
        Warning::counted("shortened", shortened, "light", "to a range of 8 cells"),
        Warning::counted("gave", colourless, "light", "the usual colour, as \"color\" is not hex"),
        Warning::counted("gave", plain, "light", "the usual colour and range"),
    ];
    warnings.into_iter().flatten().collect()
}

fn as_light(source: &PointLight, usual: Light) -> Light {
    let strength = |intensity: f64| hundredths(intensity * FULL_STRENGTH).clamp(0.0, MAX_STRENGTH);
    Light::new(
        source.color.as_ref().and_then(Argb::colour).unwrap_or(usual.colour),
        source.intensity.map_or(usual.strength, |intensity| strength(intensity) as f32),
        source.range.map_or(usual.radius, |range| (range * UNITS_PER_CELL).round() as u8),
        usual.height,
    )
}

fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn middle(cell: Cell) -> DVec2 {
    cell.corner() + 0.5
}

fn heading(side: Direction) -> DVec2 {
    middle(Cell::default().step(side)) - 0.5
}
