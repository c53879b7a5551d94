//! The shapes that roofs take, and that their sprites cover them.

use glam::Vec2;

use super::*;
use crate::catalog::Look;
use crate::grid::{Region, Size, Zone};
use crate::render::{Camera, Picture, Point, Renderer, Stage, View};
use crate::sketch::{at, kind};

/// Walls and floor round each `#`, with `roof` over them. A `2` has a second storey instead.
fn plan(rows: &[&str], roof: &str) -> Dungeon {
    let mut grid = Grid::new(Size::new(rows[0].len() as i32, rows.len() as i32).unwrap());
    grid.extend_to(1).unwrap();
    let is_built = |cell: Cell| {
        let symbol = rows.get(cell.y as usize).and_then(|row| row.chars().nth(cell.x as usize));
        symbol == Some('2') || symbol == Some('#') && cell.level == 0
    };
    for cell in grid.area().cells().filter(|&cell| is_built(cell)) {
        grid.place(cell, Zone::Bottom, kind("stone"));
        for side in Side::all(cell).into_iter().filter(|side| !is_built(side.beyond())) {
            grid.place(cell, side.direction, kind("brick-wall"));
        }
        if !is_built(cell.above()) {
            grid.place(cell, Zone::Top, kind(roof));
        }
    }
    Dungeon::new(grid)
}

fn shape(dungeon: &Dungeon, cell: Cell) -> Arc<RoofShape> {
    let kind = dungeon.grid().block(cell).roof().unwrap().kind();
    let look = &dungeon.catalog().get(kind.name()).unwrap().definition().look;
    let &Look::Roof(look) = look else { panic!("{look:?} is no roof") };
    RoofShapes::default().get(dungeon, cell, kind, look)
}

/// The height above the eaves, at a point in cells.
fn height(shape: &RoofShape, x: f32, y: f32) -> f32 {
    shape.surface.height(Vec2::new(x, y) * 32.0)
}

fn picture(renderer: &mut Renderer, dungeon: &Dungeon) -> Picture {
    let mut camera = Camera::new(240, 120);
    camera.look_at(Point { x: 2.0, y: 1.0, z: 70.0 });
    renderer.scene(&Stage::new(dungeon), &camera).to_picture()
}

#[test]
fn a_gabled_ridge_runs_the_long_way_to_both_ends_and_a_hipped_one_stops_short() {
    let [gabled, hipped] =
        ["gabled-roof", "hipped-roof"].map(|roof| shape(&plan(&["#####"; 2], roof), at(0, 0)));
    assert_eq!([0.0, 2.5, 5.0].map(|x| height(&gabled, x, 1.0)), [30.0; 3]);
    assert_eq!([0.0, 2.5, 5.0].map(|x| height(&hipped, x, 1.0)), [6.0, 30.0, 6.0]);
    assert_eq!((height(&gabled, 2.5, 0.0), height(&gabled, 2.5, 2.25)), (6.0, 0.0));
    assert_eq!((gabled.infills.len(), hipped.infills.len()), (2, 0));
    assert_eq!(gabled.wall, Some(kind("brick-wall")));
}

#[test]
fn each_wing_has_its_own_ridge_and_gable_with_valleys_between() {
    let tee = shape(&plan(&["######", "######", "  ##  ", "  ##  "], "gabled-roof"), at(0, 0));
    assert_eq!(tee.infills.len(), 3);
    assert_eq!([1.0, 2.0, 4.0].map(|y| height(&tee, 3.0, y)), [30.0; 3]);
    assert_eq!((height(&tee, 2.5, 1.5), height(&tee, 3.0, 0.0)), (18.0, 6.0));
}

#[test]
fn a_wide_roof_is_less_steep_and_a_vast_one_is_level_in_the_middle() {
    for side in [4, 9, 14, 50] {
        let row = "#".repeat(side);
        let roof = shape(&plan(&vec![row.as_str(); side], "hipped-roof"), at(0, 0));
        let middle = side as f32 / 2.0;
        assert!((50.0..=84.0).contains(&height(&roof, middle, middle)), "{side}");
        assert_eq!(
            height(&roof, middle - 1.0, middle) == height(&roof, middle, middle),
            side == 50
        );
    }
}

#[test]
fn a_lean_to_rises_to_the_storey_beside_it_and_stays_under_its_eaves() {
    let roof = shape(&plan(&["22222", "22222", "#####", "#####"], "gabled-roof"), at(0, 3));
    let [top, middle, bottom] = [2.0, 3.0, 4.0].map(|y| height(&roof, 2.5, y));
    assert!(
        top > middle && middle > bottom && top + EAVES_HEIGHT < 48.0,
        "{top} {middle} {bottom}"
    );
}

#[test]
fn a_round_tower_of_any_size_has_a_cone_even_beside_a_hall_with_the_same_roof() {
    for side in 3..=9 {
        let (mut grid, roof) = (Grid::new(Size::new(14, 10).unwrap()), kind("gabled-roof"));
        let tower = Area::sized(at(0, 0), side, side);
        for cells in [Region::ellipse(tower), Area::sized(at(side, side / 2), 4, 1).into()] {
            cells.cells().for_each(|cell| _ = grid.place(cell, Zone::Top, roof.clone()));
            for side in cells.border() {
                if !grid.edge(side.cell, side.direction).is_wall() {
                    grid.place(side.cell, side.direction, kind("stone-wall"));
                }
            }
        }
        grid.round_walls(tower);
        let dungeon = Dungeon::new(grid);
        let (cone, middle) = (shape(&dungeon, at(1, side / 2)), side as f32 / 2.0);
        assert!(matches!(cone.surface, RoofSurface::Cone { .. }), "{side}");
        assert!(
            height(&cone, middle, middle) > 80.0 && height(&cone, 0.0, middle) < 12.0,
            "{side}"
        );
        assert!(matches!(shape(&dungeon, at(side, side / 2)).surface, RoofSurface::Slopes { .. }));
    }
}

#[test]
fn between_two_higher_storeys_the_ridge_runs_from_one_to_the_other() {
    let roof = shape(&plan(&["2##2"; 3], "gabled-roof"), at(1, 0));
    assert_eq!(height(&roof, 1.0, 1.5), height(&roof, 3.0, 1.5));
    assert!(height(&roof, 2.0, 1.5) > height(&roof, 2.0, 0.0) + 20.0);
}

#[test]
fn a_flat_roof_has_battlements_but_not_against_a_higher_storey() {
    let roof = shape(&plan(&["222", "###"], "flat-roof"), at(0, 1));
    assert_eq!((roof.parapets.len(), height(&roof, 1.5, 1.5)), (5, 0.0));
}

#[test]
fn nothing_indoors_shows_through_a_roof_from_any_side() {
    for roof in ["gabled-roof", "hipped-roof", "flat-roof"] {
        let dungeon = plan(&["####", "####", "##  "], roof);
        let (mut renderer, stage) = (Renderer::new(), Stage::new(&dungeon));
        for (view, turns) in [0, 1, 2, 3]
            .map(|turns| (View::Isometric, turns))
            .into_iter()
            .chain([(View::TopDown, 0)])
        {
            let mut camera = Camera::new(400, 400);
            camera.set_view(view);
            camera.turn(turns);
            camera.look_at(Point { x: 2.0, y: 1.5, z: 48.0 });
            for (x, y) in [(0.3, 0.3), (1.0, 1.0), (2.0, 1.0), (3.7, 1.7), (1.7, 2.7), (1.9, 1.9)] {
                let pick =
                    renderer.pick(&stage, &camera, camera.to_screen(Point { x, y, z: 48.0 }));
                assert_eq!(pick.place.map(|it| it.zone), Some(Zone::Top), "{roof} {turns} {x} {y}");
            }
        }
    }
}

#[test]
fn a_change_at_one_end_of_a_roof_redraws_the_other() {
    let [narrow, wide] = ["         ", "#########"].map(|end| {
        let (wing, rest) = ("#".repeat(29), " ".repeat(20) + end);
        let all = [wing.as_str(); 2].into_iter().chain([rest.as_str(); 8]);
        plan(&Vec::from_iter(all), "hipped-roof")
    });
    let mut kept = Renderer::new();
    let (first, second) = (picture(&mut kept, &narrow), picture(&mut kept, &wide));
    assert!(first != second, "the wide wing lowers the whole roof");
    assert!(second == picture(&mut Renderer::new(), &wide));
}
