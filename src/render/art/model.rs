//! The box models of `assets/models/`, which `docs/art.md` describes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::{IVec3, Vec3Swizzles};
use serde::Deserialize;

use super::Class;
use super::palette::{Ramp, Tone};
use super::pattern::Pattern;
use crate::render::projection::turned;

macro_rules! model_files {
    ($($name:literal),*) => {
        [$(crate::file::asset!(concat!("models/", $name))),*]
    };
}

static MODELS: LazyLock<Vec<(String, Model)>> = LazyLock::new(|| {
    let files: [BTreeMap<String, Model>; _] = model_files![
        "walls.ron",
        "doors.ron",
        "fixtures.ron",
        "furniture.ron",
        "stores.ron",
        "crypt.ron",
        "stairs.ron",
        "lights.ron",
        "trees.ron",
        "nature.ron",
        "wayside.ron",
        "country.ron",
        "figures.ron",
        "mobs.ron",
        "archers.ron",
        "cannons.ron",
        "frost.ron",
        "ballistas.ron",
        "ricochets.ron",
        "overhead.ron",
        "heroes.ron",
        "creatures.ron",
        "perils.ron",
        "marks.ron"
    ];
    let by_name: BTreeMap<String, Model> = files.into_iter().flatten().collect();
    by_name.into_iter().collect()
});

/// One of the built-in models.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModelId(u16);

impl ModelId {
    pub fn named(name: &str) -> Option<Self> {
        let index = MODELS.binary_search_by(|(other, _)| other.as_str().cmp(name)).ok()?;
        Some(Self(index as u16))
    }

    /// What stands in for a kind or a picture that can't be found.
    pub fn placeholder() -> Self {
        Self::named("placeholder").expect("the placeholder is built in")
    }

    pub fn model(self) -> &'static Model {
        &MODELS[usize::from(self.0)].1
    }

    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        (0..).zip(&*MODELS).map(|(index, (name, _))| (name.as_str(), Self(index)))
    }
}

/// A way that a model can stand. One that a model lacks is drawn as [`Pose::Rest`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[non_exhaustive]
pub enum Pose {
    /// As it was modelled.
    #[default]
    Rest,
    /// Left foot forward, or wings up.
    StepLeft,
    /// Right foot forward, or wings down.
    StepRight,
    /// A figure at the end of a blow.
    Strike,
    /// A door or a chest, open; or a trap, sprung.
    Open,
    /// A wall cut away, or a fixture with no full wall to hang on.
    Cut,
    /// A weapon that has just fired.
    Recoil,
    /// Lying on the ground. Any figure that can step has it.
    Fallen,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Model {
    pub class: Class,
    /// The radius of a round shadow under it.
    pub shadow: u8,
    /// How far from the middle of its cell it may stand, so that a wood isn't a lattice.
    pub jitter: u8,
    /// How high a figure in its cell stands.
    pub tread: u8,
    /// Whether, as a wall, it goes on down to lower ground beside it.
    pub footing: bool,
    /// From above, how far it is tipped away from its own front to show it, as a slope.
    pub lean: Option<f32>,
    parts: Vec<(String, Vec<Primitive>)>,
    /// Parts that only a pose shows.
    hidden: Vec<String>,
    poses: BTreeMap<Pose, Vec<PoseChange>>,
}

type Span = (i32, i32);

#[derive(Debug, Deserialize)]
enum Primitive {
    Box(Ramp, f32, Span, Span, Span, Vec<Flag>),
    /// Recolours what earlier boxes have filled.
    Paint(Ramp, f32, Span, Span, Span, Vec<Flag>),
    /// Empties what earlier boxes have filled.
    Carve(Span, Span, Span, Vec<Flag>),
    /// A flame of this height, standing on this point.
    Flame(Ramp, u8, (i32, i32, i32)),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum Flag {
    /// Also mirrored in x.
    MirrorX,
    /// Also mirrored in y.
    MirrorY,
    /// Also with x and y swapped, after any mirroring.
    Crossed,
    Glow,
    Like(Pattern),
}

#[derive(Debug, Deserialize)]
enum PoseChange {
    Show(String),
    Hide(String),
    Move(String, (i32, i32, i32)),
    /// Clockwise quarter turns about an upright axis through this x and y.
    Turn(String, i32, (i32, i32)),
    /// A quarter turn forwards, about a level axis through this y and z.
    Tip(String, (i32, i32)),
}

/// How the voxels of one box are coloured.
#[derive(Clone, Copy, Debug)]
pub struct Material {
    pub tone: Tone,
    pub pattern: Pattern,
    pub glows: bool,
}

/// What a box does to the voxels in it.
#[derive(Clone, Copy, Debug)]
pub enum BoxOperation {
    Fill(Material),
    Paint(Material),
    Carve,
    /// Nothing: a flame stands on its corner.
    Flame(Ramp, u8),
}

/// A box of a posed model.
#[derive(Clone, Copy, Debug)]
pub struct ModelBox {
    pub min: IVec3,
    pub max: IVec3,
    pub operation: BoxOperation,
}

impl ModelBox {
    pub fn mapped(self, map: impl Fn(IVec3) -> IVec3) -> Self {
        let (a, b) = (map(self.min), map(self.max));
        Self { min: a.min(b), max: a.max(b), ..self }
    }

    pub fn turned(self, quarters: i32) -> Self {
        self.mapped(|at| turned(at.xy().as_vec2(), quarters).as_ivec2().extend(at.z))
    }
}

impl Model {
    pub fn has_pose(&self, pose: Pose) -> bool {
        self.poses.contains_key(if pose == Pose::Fallen { &Pose::StepLeft } else { &pose })
    }

    /// Its boxes in `pose`, in order, facing south.
    pub fn boxes(&self, pose: Pose) -> Vec<ModelBox> {
        let changes = self.poses.get(&pose).map_or(&[][..], Vec::as_slice);
        let mut boxes = Vec::new();
        for (name, primitives) in &self.parts {
            let mut shown = !self.hidden.contains(name);
            let mut part: Vec<ModelBox> = primitives.iter().flat_map(Primitive::boxes).collect();
            for change in changes.iter().filter(|change| change.part() == name) {
                match *change {
                    PoseChange::Show(_) => shown = true,
                    PoseChange::Hide(_) => shown = false,
                    PoseChange::Move(_, by) => {
                        part.iter_mut()
                            .for_each(|one| *one = one.mapped(|at| at + IVec3::from(by)));
                    }
                    PoseChange::Tip(_, (y, z)) => {
                        let tip = |at: IVec3| IVec3::new(at.x, y + at.z - z, z + y - at.y);
                        part.iter_mut().for_each(|one| *one = one.mapped(tip));
                    }
                    PoseChange::Turn(_, quarters, (x, y)) => {
                        let axis = IVec3::new(x, y, 0);
                        for one in &mut part {
                            *one =
                                one.mapped(|at| at - axis).turned(quarters).mapped(|at| at + axis);
                        }
                    }
                }
            }
            boxes.extend(part.into_iter().filter(|_| shown));
        }
        if pose == Pose::Fallen { toppled(boxes) } else { boxes }
    }

    /// Names that its poses use and its parts lack.
    #[cfg(test)]
    pub fn missing_parts(&self) -> Vec<&String> {
        let named = self.poses.values().flatten().map(PoseChange::part).chain(&self.hidden);
        named.filter(|&name| self.parts.iter().all(|(part, _)| part != name)).collect()
    }
}

/// A figure on its back, or on its side if it is longer than it is high.
fn toppled(boxes: Vec<ModelBox>) -> Vec<ModelBox> {
    let bounds = |(min, max): (IVec3, IVec3), one: &ModelBox| (min.min(one.min), max.max(one.max));
    let (min, max) = boxes.iter().fold((IVec3::MAX, IVec3::MIN), bounds);
    let (middle, is_long) = ((min.z + max.z) / 2, max.y - min.y > max.z - min.z);
    let tip = |at: IVec3| match is_long {
        true => IVec3::new(middle - at.z, at.y, at.x - min.x),
        false => IVec3::new(at.x, middle - at.z, at.y - min.y),
    };
    boxes.into_iter().map(|one| one.mapped(tip)).collect()
}

impl PoseChange {
    fn part(&self) -> &String {
        let (Self::Show(part)
        | Self::Hide(part)
        | Self::Move(part, _)
        | Self::Turn(part, ..)
        | Self::Tip(part, _)) = self;
        part
    }
}

impl Primitive {
    fn boxes(&self) -> Vec<ModelBox> {
        let material = |ramp: &Ramp, shade: &f32, flags: &[Flag]| Material {
            tone: ramp.at(*shade),
            pattern: (flags.iter())
                .find_map(|flag| if let Flag::Like(pattern) = flag { Some(*pattern) } else { None })
                .unwrap_or(Pattern::Plain),
            glows: flags.contains(&Flag::Glow),
        };
        let (operation, x, y, z, flags) = match self {
            Self::Box(ramp, shade, x, y, z, flags) => {
                (BoxOperation::Fill(material(ramp, shade, flags)), x, y, z, flags)
            }
            Self::Paint(ramp, shade, x, y, z, flags) => {
                (BoxOperation::Paint(material(ramp, shade, flags)), x, y, z, flags)
            }
            Self::Carve(x, y, z, flags) => (BoxOperation::Carve, x, y, z, flags),
            &Self::Flame(ramp, height, at) => {
                let operation = BoxOperation::Flame(ramp, height);
                return vec![ModelBox { min: at.into(), max: at.into(), operation }];
            }
        };
        let (min, max) = (IVec3::new(x.0, y.0, z.0), IVec3::new(x.1, y.1, z.1));
        let mut boxes = vec![ModelBox { min, max, operation }];
        for (flag, flip) in
            [(Flag::MirrorX, IVec3::new(-1, 1, 1)), (Flag::MirrorY, IVec3::new(1, -1, 1))]
        {
            if flags.contains(&flag) {
                boxes.extend(boxes.clone().into_iter().map(|one| one.mapped(|at| at * flip)));
            }
        }
        if flags.contains(&Flag::Crossed) {
            boxes.extend(boxes.clone().into_iter().map(|one| one.mapped(IVec3::yxz)));
        }
        boxes
    }
}

#[cfg(test)]
mod tests;
