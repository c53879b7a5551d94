use glam::Vec2;

use super::*;
use crate::grid::{Element, Grid, Region, Side, Size, slanted_line};
use crate::sketch::{area, at};

const MIDDLE: Vec2 = Vec2::splat(4.5);
const RADIUS: f32 = 2.5;

/// A tower five cells across, with its floor on `grid`.
fn tower(mut grid: Grid, wall: &str) -> Dungeon {
    let (bounds, wood) = (area((2, 2), (6, 6)), floor(1, 1, "wood"));
    let cells = Region::ellipse(bounds);
    cells.cells().for_each(|cell| grid.set(cell, wood.block(at(0, 0)).clone()));
    cells.border().for_each(|side| _ = grid.place(side.cell, side.direction, kind(wall)));
    grid.round_walls(bounds);
    Dungeon::new(grid)
}

fn ring(radius: f32, z: f32) -> impl Iterator<Item = Point> {
    let angles = (0..60).map(|nth| (nth as f32 * 6.0 + 1.0).to_radians());
    angles.map(move |it| MIDDLE + Vec2::from_angle(it) * radius).map(move |it| Point {
        x: it.x,
        y: it.y,
        z,
    })
}

fn pixel(picture: &Picture, camera: &Camera, point: Point) -> [u8; 4] {
    let [x, y] = camera.to_screen(point);
    picture.pixel(x as u32, y as u32).unwrap()
}

#[test]
fn a_towers_floor_ends_at_its_round_wall_and_the_lawn_fills_the_rest_from_every_side() {
    let (dungeon, mut renderer) = (tower(floor(9, 9, "grass"), "fence"), Renderer::new());
    let mut style = Style::default();
    Direction::ALL.into_iter().for_each(|side| style.set_shown(side.into(), false));
    let stage = Stage::new(&dungeon).styled(style);
    for camera in every_camera(at(4, 4)) {
        for (radius, name) in [(RADIUS - 0.08, "wood"), (RADIUS + 0.08, "grass")] {
            for point in ring(radius, 0.0).step_by(3) {
                let place = renderer.pick(&stage, &camera, camera.to_screen(point)).place.unwrap();
                assert_eq!(dungeon.grid().element(place).unwrap().kind().name(), name, "{point:?}");
            }
        }
    }
}

#[test]
fn nothing_sticks_out_of_a_tower_and_no_crack_opens_in_its_wall() {
    let dungeon = tower(Grid::new(Size::new(9, 9).unwrap()), "stone-wall");
    let mut style = Style { transparent: true, cutaway: Cutaway::None, ..Style::default() };
    let above = camera_on(at(4, 4), View::TopDown, 0);
    let picture = draw(&Stage::new(&dungeon).styled(style), &above);
    assert!(ring(RADIUS + 0.22, 0.0).all(|it| pixel(&picture, &above, it)[3] == 0));
    style.set_shown(Zone::Bottom, false);
    for camera in every_camera(at(4, 4)) {
        let picture = draw(&Stage::new(&dungeon).styled(style), &camera);
        assert!(ring(RADIUS, 24.0).all(|it| pixel(&picture, &camera, it)[3] == 255), "{camera:?}");
    }
}

#[test]
fn caves_and_shores_leave_no_hole_in_the_ground_at_any_zoom() {
    let (mut grid, mut random) = (floor(12, 12, "dirt"), Random::new(3));
    for cell in grid.area().cells() {
        let name = *random.pick(&["dirt", "dirt", "grass", "water", "lava", "shallows"]).unwrap();
        grid.set(cell, floor(1, 1, name).block(at(0, 0)).clone());
    }
    for side in Region::ellipse(area((3, 4), (8, 8))).border() {
        grid.place(side.cell, side.direction, kind("cave-wall"));
    }
    let (dungeon, mut renderer) = (Dungeon::new(grid), Renderer::new());
    let stage = Stage::new(&dungeon).styled(Style { transparent: true, ..Style::default() });
    for (mut camera, zoom) in every_camera(at(6, 6)).zip([1.0, 0.5, 1.0, 0.3].into_iter().cycle()) {
        camera.set_viewport((260.0 * zoom) as u32, (160.0 * zoom) as u32);
        camera.set_zoom(zoom);
        let picture = renderer.scene(&stage, &camera).to_picture();
        let holes = picture.rgba().chunks(4).filter(|pixel| pixel[3] < 255).count();
        assert_eq!(holes, 0, "{camera:?}");
    }
}

#[test]
fn light_fills_a_round_room_up_to_its_wall_and_none_gets_out() {
    let camera = camera_on(at(4, 4), View::TopDown, 0);
    let [dark, lit] = [false, true].map(|is_lit| {
        let mut dungeon = tower(floor(9, 9, "wood"), "stone-wall");
        dungeon.set_ambient(Ambient::Dark);
        if is_lit {
            dungeon.grid_mut().place(at(4, 4), Zone::Center, kind("brazier"));
        }
        draw(&Stage::new(&dungeon), &camera)
    });
    let differs = |point| pixel(&dark, &camera, point) != pixel(&lit, &camera, point);
    assert!(ring(RADIUS - 0.22, 0.0).all(differs));
    assert!(!ring(RADIUS + 0.22, 0.0).any(differs));
}

#[test]
fn a_seen_round_room_is_whole_though_it_reaches_into_unseen_cells() {
    let dungeon = tower(floor(9, 9, "grass"), "stone-wall");
    let mut discovery = Discovery::new(dungeon.grid().size());
    discovery.look(Region::ellipse(area((2, 2), (6, 6))).cells());
    let camera = camera_on(at(4, 4), View::TopDown, 0);
    let whole = draw(&Stage::new(&dungeon), &camera);
    let fogged = draw(&Stage::new(&dungeon).discovered(&discovery), &camera);
    for point in ring(RADIUS - 0.2, 0.0).chain(ring(RADIUS, 0.0)) {
        assert_eq!(pixel(&fogged, &camera, point), pixel(&whole, &camera, point), "{point:?}");
    }
    let backdrop = fogged.pixel(0, 0).unwrap();
    assert!(ring(RADIUS + 0.25, 0.0).all(|it| pixel(&fogged, &camera, it) == backdrop));
}

#[test]
fn a_kept_renderer_follows_walls_as_they_bend_and_go() {
    let (mut dungeon, mut random) = (tower(floor(14, 14, "dirt"), "cave-wall"), Random::new(5));
    for cell in [at(4, 4), at(8, 7), at(9, 10)] {
        dungeon.grid_mut().place(cell, Zone::Center, kind("brazier"));
    }
    let (camera, mut kept) = (camera_on(at(7, 7), View::TopDown, 0), Renderer::new());
    for step in 0..8 {
        let [from, to] = [(); 2].map(|()| at(random.range(4..=11), random.range(4..=11)));
        let (grid, name) = (dungeon.grid_mut(), ["brick-wall", "cave-wall"][step % 2]);
        for (side @ Side { cell, direction }, bend) in slanted_line(from, to) {
            match step % 4 {
                3 => crate::dungeon::walls::open(grid, side),
                1 => _ = grid.place(cell, direction, kind(name)),
                _ => _ = grid.place(cell, direction, Element::new(kind(name)).with_bend(bend)),
            }
        }
        let stage = Stage::new(&dungeon);
        assert!(kept.scene(&stage, &camera).to_picture() == draw(&stage, &camera), "step {step}");
    }
}

#[test]
fn a_figure_stands_clear_of_a_wall_that_runs_through_the_middle_of_its_cell() {
    let mut grid = floor(4, 4, "stone");
    for (side, bend) in slanted_line(at(0, 0), at(4, 4)) {
        grid.place(side.cell, side.direction, Element::new(kind("hedge")).with_bend(bend));
    }
    let feet = Renderer::new().standing_point(&Dungeon::new(grid), at(1, 1));
    assert!(feet.y - feet.x > 0.45 && feet.cell() == at(1, 1), "{feet:?}");
}

#[test]
fn a_long_slanted_wall_needs_hardly_more_sprites_than_a_short_one() {
    let baked = |to: Cell| {
        let mut grid = Grid::new(Size::new(100, 100).unwrap());
        for (side, bend) in slanted_line(at(0, 0), to) {
            grid.place(side.cell, side.direction, kind("brick-wall"));
            grid.set_bend(side, bend);
        }
        let (dungeon, mut renderer) = (Dungeon::new(grid), Renderer::new());
        let mut camera = Camera::new(4000, 3000);
        camera.look_at(Point::above(at(to.x / 2, to.y / 2), 0.0));
        renderer.scene(&Stage::new(&dungeon), &camera);
        renderer.art.sprites().len()
    };
    let (short, long) = (baked(at(19, 8)), baked(at(97, 41)));
    assert!(short > 6 && long < 2 * short, "{short} and {long}");
}
