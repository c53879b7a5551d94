//! What colour a plan's terrain has at a point, however it is cut up to be drawn.

use std::io;

use kurbo::{Affine, BezPath, ParamCurveNearest, Point, Rect, Shape as _};

use super::canvas::Canvas;
use super::drawing::{Paint, Text, WHITE};
use super::local_contours::LocalContours;
use super::symbols::Symbol;
use super::terrain::Terrain;
use super::{CELL, FloorPlan, ground, middle};
use crate::dungeon::{Dungeon, Memo};
use crate::format::{Options, Progress};
use crate::generate::{Recipe, Style};
use crate::grid::{Colour, Size};
use crate::random::Random;

/// Keeps the colour at each of some points.
struct Probe {
    points: Vec<(Point, Colour)>,
    clip: Option<Rect>,
    group_count: usize,
}

impl Probe {
    fn at(points: impl Iterator<Item = Point>) -> Self {
        Self { points: points.map(|at| (at, WHITE)).collect(), clip: None, group_count: 0 }
    }
}

impl Canvas for Probe {
    fn path(&mut self, path: &BezPath, paint: Paint) {
        let clip = self.clip;
        for (at, colour) in
            self.points.iter_mut().filter(|it| clip.is_none_or(|clip| clip.contains(it.0)))
        {
            let reach = (paint.width / 2.0).powi(2);
            let is_on_line = || path.segments().any(|it| it.nearest(*at, 1e-6).distance_sq < reach);
            let fill = || paint.fill.filter(|_| path.winding(*at) != 0);
            *colour = paint.line.filter(|_| is_on_line()).or_else(fill).unwrap_or(*colour);
        }
    }

    fn text(&mut self, _: &Text) {
        panic!("terrain has no text");
    }

    fn stamp(&mut self, _: &'static Symbol, _: Affine) {
        panic!("terrain has no symbols");
    }

    fn begin_group(&mut self, transform: Affine, clip: Option<Rect>) {
        assert_eq!(transform, Affine::IDENTITY);
        (self.clip, self.group_count) = (clip, self.group_count + 1);
    }

    fn end_group(&mut self) {
        self.clip = None;
    }

    fn drain(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn generated(style: Style, seed: u64, width: i32, height: i32) -> Dungeon {
    Recipe::new(style, seed).generate(Size::new(width, height).unwrap()).unwrap()
}

#[test]
fn the_middle_of_each_cell_has_the_tint_of_its_ground() {
    for (style, seed) in [(Style::Caves, 1), (Style::Country, 2), (Style::Maze, 3)] {
        let dungeon = generated(style, seed, 26, 22);
        let plan = &FloorPlan::all(&dungeon, &Options::default()).unwrap()[0];
        let mut probe = Probe::at(plan.area.cells().map(middle));
        let memo = Memo::default();
        ground::draw(&mut probe, plan, &LocalContours::new(&dungeon, plan.area, &memo), plan.area);
        for (cell, (_, colour)) in plan.area.cells().zip(probe.points) {
            assert_eq!(colour, plan.tint(cell).map_or(WHITE, |it| it.0), "{style:?} {cell}");
        }
    }
}

#[test]
fn terrain_that_is_drawn_in_tiles_is_the_same_where_they_meet() {
    for (style, seed) in [(Style::Caves, 1), (Style::Country, 2), (Style::Rooms, 3)] {
        let (dungeon, mut random) = (generated(style, seed, 150, 12), Random::new(seed));
        let plan = &FloorPlan::all(&dungeon, &Options::default()).unwrap()[0];
        let mut within = |cells: u32| f64::from(random.below(cells * 997)) / 997.0 * CELL + 0.001;
        let left = f64::from(plan.area.min().x + 125) * CELL;
        let points = Vec::from_iter((0..300).map(|_| Point::new(left + within(6), within(12))));
        let [mut tiled, mut whole] = [(); 2].map(|()| Probe::at(points.iter().copied()));
        plan.draw_terrain(&mut tiled, plan.area, &Progress::default()).unwrap();
        Terrain::new(plan, plan.area, &Memo::default()).draw(&mut whole);
        assert_eq!(tiled.group_count, 2);
        assert!(whole.points.iter().any(|it| it.1 != WHITE), "{style:?}");
        assert!(tiled.points == whole.points, "{style:?}");
    }
}
