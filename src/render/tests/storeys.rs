//! How the storeys of a building are drawn and picked.

use std::cell::RefCell;

use super::*;
use crate::dungeon::{Bridge, Materials, Staircase};
use crate::grid::{Grid, LEVELS, Region, STOREY_HEIGHT};
use crate::render::art::SpriteCache;
use crate::sketch::{area, at, building};

/// Lays `ground` over `room`, with walls round it.
pub(super) fn add_room(grid: &mut Grid, room: Area, ground: &str, wall: &str) {
    grid.extend_to(room.min().level).unwrap();
    for cell in room.cells() {
        grid.update(cell, |block| {
            block.edit(Zone::Bottom, |stack| *stack = vec![kind(ground).into()])
        });
    }
    for side in Region::from(room).border() {
        if !grid.edge(side.cell, side.direction).is_wall() {
            grid.place(side.cell, side.direction, kind(wall));
        }
    }
}

pub(super) fn add_roof(grid: &mut Grid, over: Area) {
    over.cells().for_each(|cell| _ = grid.place(cell, Zone::Top, kind("hipped-roof")));
}

fn replace(grid: &mut Grid, cell: Cell, side: Direction, name: &str) {
    grid.update(cell, |block| block.edit(side.into(), |stack| *stack = vec![kind(name).into()]));
}

/// A roofed house of two rooms on each of two storeys, with a cellar and a balcony, and a bridge over
/// the road. Stairs go up from (3, 2), and the front door is south of (8, 6).
pub(crate) fn inn() -> Dungeon {
    use Direction::{East, North, South, West};
    let mut grid = floor(16, 14, "grass");
    area((8, 7), (8, 13)).cells().for_each(|cell| _ = grid.place(cell, Zone::Bottom, kind("road")));
    add_room(&mut grid, area((2, 2), (8, 6)).on(-1), "stone", "brick-wall");
    for (level, wall) in [(0, "stone-wall"), (1, "timber-wall")] {
        add_room(&mut grid, area((2, 2), (8, 6)).on(level), "wood", wall);
        add_room(&mut grid, area((9, 2), (11, 6)).on(level), "wood", wall);
        replace(&mut grid, at(8, 4).on(level), East, "door");
        replace(&mut grid, at(11, 4).on(level), East, "window");
        replace(&mut grid, at(10, 6).on(level), South, "window");
        grid.place(at(10, 2).on(level), North, kind("torch"));
        grid.place(at(10, 4).on(level), Zone::Center, kind("table"));
    }
    replace(&mut grid, at(8, 6), South, "door");
    replace(&mut grid, at(4, 6).on(1), South, "door");
    let balcony = area((3, 7), (5, 7)).on(1);
    balcony.cells().for_each(|cell| _ = grid.place(cell, Zone::Bottom, kind("wood")));
    for side in Region::from(balcony).border().filter(|side| side.direction != North) {
        grid.place(side.cell, side.direction, kind("railing"));
    }
    grid.place(at(7, 7), North, kind("torch"));
    grid.place(at(2, 4), West, kind("torch"));
    grid.place(at(6, 3).on(-1), Zone::Center, kind("brazier"));
    let (mut dungeon, materials) = (Dungeon::new(grid), Materials::default());
    for foot in [at(3, 2), at(3, 5).on(-1)] {
        dungeon.build_staircase(Staircase { foot, way: East, width: 1 }, &materials).unwrap();
    }
    dungeon
        .build_bridge(Bridge { deck: area((7, 10), (9, 11)).on(1), way: East }, &materials)
        .unwrap();
    add_roof(dungeon.grid_mut(), area((2, 2), (11, 6)).on(1));
    dungeon
}

/// Gives `work` a renderer that has kept nothing but baked sprites, which are slow to make.
fn afresh<R>(work: impl FnOnce(&mut Renderer) -> R) -> R {
    thread_local!(static ART: RefCell<SpriteCache> = RefCell::default());
    let mut renderer = Renderer::new();
    renderer.art = ART.take();
    renderer.art.roofs = Default::default();
    let result = work(&mut renderer);
    ART.set(renderer.art);
    result
}

pub(super) fn draw(stage: &Stage, camera: &Camera) -> Picture {
    afresh(|renderer| renderer.scene(stage, camera).to_picture())
}

/// What is drawn where `point` is.
pub(super) fn pick_at(stage: &Stage, camera: &Camera, point: Point) -> Pick {
    afresh(|renderer| renderer.pick(stage, camera, camera.to_screen(point)))
}

pub(super) fn pixel_at(stage: &Stage, camera: &Camera, point: Point) -> [u8; 4] {
    let [x, y] = camera.to_screen(point);
    draw(stage, camera).pixel(x as u32, y as u32).unwrap()
}

/// A floor with a hole in its middle, over another.
fn holed() -> Dungeon {
    let whole = ["", " . . . . . . . . . ", ""];
    let rows = |middle| {
        Vec::from_iter(
            (0..19)
                .map(|y| if (7..=11).contains(&y) && y % 2 == 1 { middle } else { whole[y % 2] }),
        )
    };
    Dungeon::new(building(&[(0, &rows(whole[1])), (1, &rows(" . . .       . . . "))]))
}

#[test]
fn an_upper_floor_is_a_slab_with_the_ground_in_sight_under_it() {
    let ground = ["", " , , , , ", "", " , , , , ", "", " , , , , ", "", " , , , , ", ""];
    let deck = ["", "", "", "", "", "     .   ", "", "", ""];
    let (dungeon, cell) = (Dungeon::new(building(&[(0, &ground), (1, &deck)])), at(2, 2).on(1));
    let camera = camera_on(cell, View::Isometric, 0);
    let under_edge = |z| place_at(&dungeon, &camera, Point { x: 2.5, y: 3.0, z }).unwrap().cell;
    assert_eq!([52.0, 44.0, 30.0].map(under_edge), [cell, cell, at(1, 2)]);
}

#[test]
fn lower_storeys_are_drawn_with_their_walls() {
    let room = [" - - - ", "|. . .|", "", "|. . .|", "", "|. . .|", " - - - "];
    let terrace = ["       ", " . . . ", "", " . . . ", "", " . . . ", ""];
    let mut roofed = hall();
    add_roof(roofed.grid_mut(), area((0, 0), (2, 2)));
    let [house, decked] =
        [room, terrace].map(|upper| Dungeon::new(building(&[(0, &room), (1, &upper)])));
    let bare = hall();
    let stages = [
        Stage::new(&house),
        Stage::new(&house).up_to(1),
        Stage::new(&decked),
        Stage::new(&roofed),
        Stage::new(&bare).up_to(1),
    ];
    for turns in 0..4 {
        let (camera, middle) = (camera_on(at(1, 1), View::Isometric, turns), at(1, 1));
        let near = Direction::South.turned(-turns);
        let face = Point::above(middle, 24.0).towards(Point::above(middle.step(near), 24.0), 1.5);
        let is_wall = |stage: &Stage| {
            pick_at(stage, &camera, face)
                .place
                .is_some_and(|it| it.zone.side().is_some() && it.cell.level == 0)
        };
        assert_eq!(stages.each_ref().map(is_wall), [true; 5], "after {turns} turns");
        assert!(!is_wall(&Stage::new(&house).up_to(0)), "the storey in hand is open to view");
    }
}

#[test]
fn the_storey_in_hand_looks_as_it_does_with_nothing_above_it() {
    let room = [" - - - ", "|. . .|", "", "|. . .|", "", "|. . .|", " - - - "];
    let mut house = Dungeon::new(building(&[(0, &room), (1, &room)]));
    add_roof(house.grid_mut(), area((0, 0), (2, 2)).on(1));
    for camera in every_camera(at(1, 1)) {
        assert!(draw(&Stage::new(&house).up_to(0), &camera) == draw(&Stage::new(&hall()), &camera));
    }
}

#[test]
fn nothing_in_a_cellar_shows_through_the_ground() {
    for ground in ["grass", "water"] {
        // With a layer, no cell is skipped for being out of sight.
        let mut plain = Dungeon::new(floor(12, 12, ground));
        plain.add_layer("Any", Default::default());
        let mut dug = plain.clone();
        let grid = dug.grid_mut();
        add_room(grid, area((4, 4), (7, 7)).on(-1), "stone", "stone-wall");
        replace(grid, at(5, 4).on(-1), Direction::North, "portcullis");
        grid.place(at(5, 5).on(-1), Zone::Center, kind("pine"));
        grid.place(at(6, 6).on(-1), Zone::Center, kind("brazier"));
        for camera in every_camera(at(6, 6)) {
            assert!(
                draw(&Stage::new(&dug), &camera) == draw(&Stage::new(&plain), &camera),
                "{ground} {camera:?}"
            );
        }
    }
}

#[test]
fn a_cellar_shows_neither_under_the_border_of_a_meadow_nor_through_unexplored_ground() {
    let plain = Dungeon::new(floor(6, 6, "grass"));
    let mut dug = plain.clone();
    add_room(dug.grid_mut(), area((2, 2), (5, 5)).on(-1), "stone", "stone-wall");
    let mut discovery = Discovery::new(plain.grid().size());
    discovery.look(area((2, 2), (5, 5)).on(-1).cells().chain(area((0, 0), (5, 1)).cells()));
    let camera = camera_on(at(4, 4), View::Isometric, 0);
    let [dug, plain] = [&dug, &plain].map(|it| {
        [Stage::new(it), Stage::new(it).discovered(&discovery)].map(|stage| draw(&stage, &camera))
    });
    assert!(dug[0] == plain[0], "under the border");
    assert!(dug[1] == plain[1], "in fog");
}

#[test]
fn from_far_away_a_house_is_its_roof_until_a_storey_is_in_hand() {
    let (dungeon, mut camera) = (inn(), camera_on(at(9, 4), View::TopDown, 0));
    camera.set_zoom(0.06);
    let stages = [Stage::new(&dungeon), Stage::new(&dungeon).up_to(1)];
    let [roof, floor] = stages.map(|stage| pixel_at(&stage, &camera, Point::above(at(6, 4), 0.0)));
    assert!(roof[0] > 2 * roof[1] && roof != floor, "{roof:?} {floor:?}");
}

#[test]
fn a_click_stops_at_a_floor_and_through_a_hole_hits_the_storey_below() {
    let (dungeon, hole) = (holed(), at(4, 4));
    for camera in every_camera(hole) {
        for stage in [Stage::new(&dungeon), Stage::new(&dungeon).up_to(1)] {
            let through = pick_at(&stage, &camera, Point::above(hole, 48.0));
            let below = camera.to_world(camera.to_screen(Point::above(hole, 48.0)), 0.0);
            assert_eq!((through.cell().level, through.ground_cell().level), (0, 0), "{camera:?}");
            assert!((through.ground.x - below.x).abs() < 0.01 && through.ground.z == 0.0);
            let floor = at(2, 4).on(1);
            let on_floor = pick_at(&stage, &camera, Point::above(floor, 48.0));
            assert_eq!((on_floor.cell(), on_floor.ground_cell()), (floor, floor));
        }
        let cut = pick_at(&Stage::new(&dungeon).up_to(0), &camera, Point::above(at(2, 4), 0.0));
        assert_eq!((cut.cell(), cut.ground_cell()), (at(2, 4), at(2, 4)));
    }
}

#[test]
fn the_storey_in_hand_is_picked_where_it_is_void_and_before_the_map_has_it() {
    let dungeon = holed();
    for (camera, level) in every_camera(at(4, 4)).zip([1, 2, -1, 1].repeat(2)) {
        let (stage, cell) = (Stage::new(&dungeon).up_to(level), at(4, 4).on(level));
        let pick =
            pick_at(&stage, &camera, Point::on_floor(dungeon.grid(), cell)).on_storey_in_hand();
        assert_eq!((pick.cell(), pick.ground_cell(), pick.place), (cell, cell, None));
    }
}

#[test]
fn from_above_the_storey_below_shows_dimly_at_any_zoom() {
    let (dungeon, hole) = (holed(), at(4, 4));
    for zoom in [1.0, 0.06] {
        let mut camera = camera_on(hole, View::TopDown, 0);
        camera.set_zoom(zoom);
        let style = Style { lighting: false, ..Style::default() };
        let [own, below] = [0, 1].map(|level| {
            let stage = Stage::new(&dungeon).styled(style).up_to(level);
            f32::from(pixel_at(&stage, &camera, Point::above(hole, 0.0))[1])
        });
        assert!((0.35..0.65).contains(&(below / own)), "{below} against {own} at zoom {zoom}");
    }
}

#[test]
fn a_walk_up_stairs_and_a_ladder_has_no_jump_and_ends_on_the_upper_floor() {
    let lower = ["", " . 1 2 3   H ", ""];
    let dungeon = Dungeon::new(building(&[(0, &lower), (1, &["", "         . . ", ""])]));
    let way = [at(0, 0), at(1, 0), at(2, 0), at(3, 0), at(4, 0).on(1), at(5, 0).on(1), at(5, 0)];
    let mut renderer = Renderer::new();
    let mut last = renderer.standing_point(&dungeon, way[0]);
    for pair in way.windows(2) {
        for step in 1..=50 {
            let feet = renderer.walking_point(&dungeon, pair[0], pair[1], step as f32 / 50.0);
            assert!(
                (feet.z - last.z).abs() < 1.0 && pair.contains(&feet.cell_in(dungeon.grid())),
                "{feet:?}"
            );
            last = feet;
        }
        assert_eq!(
            (last, last.cell_in(dungeon.grid())),
            (Point::on_floor(dungeon.grid(), pair[1]), pair[1])
        );
    }
}

#[test]
fn figures_and_marks_are_hidden_by_a_floor_and_cut_away_with_it() {
    let (dungeon, cell) = (holed(), at(1, 1));
    let shows = |top, level, what| {
        let (bare, camera) = (Stage::new(&dungeon).up_to(top), camera_on(cell, View::Isometric, 0));
        let (mut stage, feet) = (bare.clone(), Point::on_floor(dungeon.grid(), cell.on(level)));
        match what {
            0 => stage.add_figure(Figure::new(kind("knight"), feet, Direction::South)),
            _ => stage.add_mark(
                Mark::Glow(Point { z: feet.z + 16.0, ..feet }, 12),
                Colour::from_hex(0xffffff),
            ),
        }
        draw(&stage, &camera) != draw(&bare, &camera)
    };
    for what in 0..2 {
        let all = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(top, level)| shows(top, level, what));
        assert_eq!(all, [true, false, false, true]);
    }
}

#[test]
fn a_picture_and_a_fitted_camera_hold_every_storey_of_the_tallest_tower() {
    let mut grid = Grid::new(crate::grid::Size::new(2, 2).unwrap());
    LEVELS.for_each(|level| {
        add_room(&mut grid, area((0, 0), (1, 1)).on(level), "stone", "stone-wall")
    });
    add_roof(&mut grid, area((0, 0), (1, 1)).on(*LEVELS.end()));
    grid.place(at(0, 0).on(*LEVELS.end()), Zone::Center, kind("pine"));
    let (dungeon, style) = (Dungeon::new(grid), Style { transparent: true, ..Style::default() });
    let scale = ImageScale::Isometric { scale: 1.0 };
    let banded = BandedRenderer::new(&dungeon, style, dungeon.grid().size().area(), scale);
    let mut renderer = Renderer::new();
    let whole = banded.band(&mut renderer, 0, u32::MAX);
    let drawn = whole.clone().trimmed().height();
    assert!((32 * STOREY_HEIGHT as u32 + 64..whole.height() - 16).contains(&drawn), "{drawn}");
    let tops = (0..banded.height()).step_by(300);
    let bands = tops.flat_map(|top| banded.band(&mut renderer, top, 300).rgba().to_vec());
    assert!(bands.eq(whole.rgba().iter().copied()));

    let mut camera = Camera::new(200, 900);
    camera.fit(dungeon.grid().area());
    for level in LEVELS {
        let face = Point { x: 1.5, y: 2.0, z: (level * STOREY_HEIGHT + 20) as f32 };
        assert!((0.0..900.0).contains(&camera.to_screen(face)[1]));
        let pick = renderer.pick(&Stage::new(&dungeon), &camera, camera.to_screen(face));
        assert_eq!(pick.cell(), at(1, 1).on(level));
    }
}

#[test]
fn a_tile_is_drawn_at_the_height_of_its_storey() {
    let flat = crate::format::testing::tiled("layers-renamed");
    let (mut raised, ground) = (flat.clone(), flat.grid().storey(0));
    *raised.grid_mut() = Grid::new(ground.size());
    raised.grid_mut().extend_to(2).unwrap();
    raised.grid_mut().set_storey(2, &ground);
    let [low, high] = [(&flat, 0.0), (&raised, 96.0)].map(|(dungeon, z)| {
        let mut camera = camera_on(at(1, 1), View::Isometric, 0);
        camera.set_cell_size(dungeon.cell_size());
        camera.look_at(Point::above(at(1, 1), z));
        draw(&Stage::new(dungeon).styled(Style { lighting: false, ..Style::default() }), &camera)
    });
    assert!(low == high);
}

#[test]
fn a_kept_renderer_draws_what_a_new_one_does_as_a_building_is_edited_and_explored() {
    let (mut random, catalog, mut dungeon) = (Random::new(5), Catalog::built_in(), inn());
    let (mut kept, mut discovery) = (Renderer::new(), Discovery::new(dungeon.grid().size()));
    let mut camera = camera_on(at(7, 5), View::Isometric, 0);
    camera.set_zoom(0.5);
    let names = ["brick-wall", "torch", "wood", "brazier", "flat-roof", "", ""];
    for round in 0..12 {
        for step in 0..4 {
            let mut cell =
                || at(random.range(3..=12), random.range(2..=9)).on(random.range(-1..=1));
            let (cell, hero) = (cell(), cell());
            let (grid, name) = (dungeon.grid_mut(), names[random.range(0..=6) as usize]);
            let zone = |entry: &Entry| entry.definition().group.zone().unwrap_or(Zone::North);
            match catalog.get(name) {
                Some(entry) => _ = grid.place(cell, zone(entry), entry.kind().clone()),
                None => grid.set(cell, Default::default()),
            }
            discovery.look(Area::from(hero).grown(1).cells());
            let stage = match round / 4 {
                0 => Stage::new(&dungeon).discovered(&discovery).revealing(hero),
                1 => Stage::new(&dungeon).revealing(hero),
                _ => Stage::new(&dungeon).up_to(round % 2),
            };
            let scene = kept.scene(&stage, &camera);
            assert!(step < 3 || scene.to_picture() == draw(&stage, &camera), "round {round}");
        }
    }
}

#[test]
fn a_ladder_is_picked_between_its_rungs_and_not_the_wall_behind_it() {
    let (mut grid, cell) = (floor(5, 5, "stone"), at(2, 0));
    grid.place(cell, Direction::North, kind("stone-wall"));
    grid.place(cell, Zone::Center, kind("ladder"));
    let (dungeon, camera) = (Dungeon::new(grid), camera_on(cell, View::Isometric, 0));
    let (stage, mut renderer) = (Stage::new(&dungeon), Renderer::new());
    let [x, y] = camera.to_screen(Point::above(cell, 0.0));
    let mut rows = 0;
    for up in 0..80 {
        let picks =
            (-32..32).map(|by| renderer.pick(&stage, &camera, [x + by as f32, y - up as f32]));
        let row =
            Vec::from_iter(picks.map(|it| it.place.is_some_and(|it| it.zone == Zone::Center)));
        let runs = row.chunk_by(|a, b| a == b).filter(|run| run[0]).count();
        assert!(runs <= 1, "{up} up, it has a gap");
        rows += runs;
    }
    assert!(rows > 40, "{rows}");
}
