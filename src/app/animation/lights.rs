//! The moving lights of one frame. Each has the floor near it lit afresh, so only a few may shine.

use crate::grid::{Light, STOREY_HEIGHT};
use crate::render::{Point, Stage};

const MOST: usize = 10;
/// In cells. Nearer than this to a brighter light, one adds little.
const APART: f32 = 0.6;

#[derive(Default)]
pub struct Lights(Vec<(Point, Light)>);

impl Lights {
    pub fn offer(&mut self, at: Point, light: Light) {
        self.0.push((at, light));
    }

    /// Adds the brightest.
    pub fn add_to(mut self, stage: &mut Stage) {
        self.0.sort_by(|a, b| b.1.strength.total_cmp(&a.1.strength));
        let mut lit: Vec<Point> = Vec::new();
        for (at, light) in self.0 {
            let is_apart = |it: &Point| {
                (it.x - at.x).hypot(it.y - at.y) > APART
                    || (it.z - at.z).abs() >= STOREY_HEIGHT as f32
            };
            if lit.len() < MOST && lit.iter().all(is_apart) {
                lit.push(at);
                stage.add_light(at, light);
            }
        }
    }
}
