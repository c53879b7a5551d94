//! Poses a box model: from its definition in the catalog to the boxes that fill its voxels.

use glam::{IVec3, Vec3Swizzles};

use crate::catalog::art::{Flag, Model, Pattern, Pose, PoseChange, Primitive, Ramp, Tone};
use crate::render::projection::turned;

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

    /// What is left of it when its model's light is out.
    pub fn doused(mut self) -> Option<Self> {
        match &mut self.operation {
            BoxOperation::Flame(..) => return None,
            BoxOperation::Fill(material) | BoxOperation::Paint(material) if material.glows => {
                let Tone { ramp, shade } = material.tone;
                let tone = (if ramp == Ramp::Fire { Ramp::Stone } else { ramp }).at(shade * 0.3);
                *material = Material { tone, glows: false, ..*material };
            }
            _ => {}
        }
        Some(self)
    }

    pub fn turned(self, quarters: i32) -> Self {
        self.mapped(|at| turned_about_z(at, quarters))
    }
}

fn turned_about_z(at: IVec3, quarters: i32) -> IVec3 {
    turned(at.xy().as_vec2(), quarters).as_ivec2().extend(at.z)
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
                match change {
                    PoseChange::Show(_) => shown = true,
                    PoseChange::Hide(_) => shown = false,
                    _ => part.iter_mut().for_each(|one| *one = one.mapped(|at| change.moved(at))),
                }
            }
            boxes.extend(part.into_iter().filter(|_| shown));
        }
        if pose == Pose::Fallen && changes.is_empty() { toppled(boxes) } else { boxes }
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

    /// Where it takes a corner of its part.
    fn moved(&self, at: IVec3) -> IVec3 {
        match *self {
            Self::Show(_) | Self::Hide(_) => at,
            Self::Move(_, by) => at + IVec3::from(by),
            Self::Tip(_, (y, z)) => IVec3::new(at.x, y + at.z - z, z + y - at.y),
            Self::Turn(_, quarters, (x, y)) => {
                let axis = IVec3::new(x, y, 0);
                turned_about_z(at - axis, quarters) + axis
            }
        }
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
        let mut copy_if = |flag, map: fn(IVec3) -> IVec3| {
            if flags.contains(&flag) {
                boxes.extend(boxes.clone().into_iter().map(|one| one.mapped(map)));
            }
        };
        copy_if(Flag::MirrorX, |at| at.with_x(-at.x));
        copy_if(Flag::MirrorY, |at| at.with_y(-at.y));
        copy_if(Flag::Crossed, IVec3::yxz);
        boxes
    }
}

#[cfg(test)]
mod tests;
