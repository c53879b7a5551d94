//! What is cut away in play, and what fog leaves of a building.

use super::storeys::{draw, inn, pick_at, pixel_at};
use super::*;
use crate::grid::Trait;
use crate::render::art::SpriteCache;
use crate::render::storeys::Shown;
use crate::sketch::{area, at};

/// What an isometric camera is shown of `stage`, after these turns.
fn shown(stage: &Stage, turns: i32) -> Shown {
    let (mut shown, camera) = (Shown::default(), camera_on(at(0, 0), View::Isometric, turns));
    let mut art = SpriteCache::new(stage.dungeon.catalog().clone());
    shown.update(stage, camera.projection(), Some(stage.dungeon.grid().area()), &mut art);
    shown
}

fn has_roof_at(stage: &Stage, cell: Cell, turns: i32) -> bool {
    stage.dungeon.grid().block(cell).holds(Trait::Roof)
        && shown(stage, turns).shows_roof(stage, cell)
}

#[test]
fn no_floor_or_roof_hides_the_hero_anywhere_from_any_side() {
    let (dungeon, mut renderer) = (inn(), Renderer::new());
    let floors = dungeon.grid().blocks().filter(|(_, block)| block.has_ground());
    for (nth, (cell, _)) in floors.enumerate() {
        let camera = every_camera(cell).nth(nth % 5).unwrap();
        let feet = renderer.standing_point(&dungeon, cell);
        let screen = camera.to_screen(Point { z: feet.z + 30.0, ..feet });
        let pick = renderer.pick(&Stage::new(&dungeon).revealing(cell), &camera, screen);
        let is_overhead =
            pick.place.is_some_and(|it| it.cell.level > cell.level || it.zone == Zone::Top);
        assert!(!is_overhead || pick.point.z <= feet.z + 30.0, "{cell}: {pick:?} with {camera:?}");
    }
}

#[test]
fn under_a_bridge_neither_the_deck_nor_a_pier_hides_the_hero() {
    let (dungeon, cell) = (inn(), at(8, 10));
    let mut stage = Stage::new(&dungeon).revealing(cell);
    stage.add_figure(Figure::new(kind("knight"), Point::above(cell, 0.0), Direction::South));
    for turns in 0..4 {
        let camera = camera_on(cell, View::Isometric, turns);
        assert_eq!(pick_at(&stage, &camera, Point::above(cell, 20.0)).figure, Some(0), "{turns}");
    }
}

#[test]
fn only_what_hides_the_hero_is_cut_away() {
    let dungeon = inn();
    let stays = |hero, cell: Cell| {
        let (stage, camera) =
            (Stage::new(&dungeon).revealing(hero), camera_on(cell, View::TopDown, 0));
        let is_kept = shown(&stage, 0).cut.keeps(cell);
        let picked = pick_at(&stage, &camera, Point::above(cell, 0.0)).ground_cell();
        assert!(!is_kept || picked == cell, "{cell} is not picked for a hero at {hero}");
        is_kept
    };
    let [west_room, east_room, deck] = [at(3, 4), at(10, 5), at(8, 10)].map(|cell| cell.on(1));
    let after = |hero| [west_room, east_room, deck].map(|cell| stays(hero, cell));
    assert_eq!(after(at(8, 13)), [true; 3], "in the open");
    assert_eq!(after(at(8, 10)), [true, true, false], "under the bridge");
    assert_eq!(after(at(6, 10)), [true; 3], "on its ramp");
    assert_eq!(after(at(10, 3)), [true, false, true], "in the east room");
    assert_eq!(after(at(3, 3).on(-1)), [false; 3], "in the cellar");
}

#[test]
fn a_roof_does_not_flicker_back_in_doorways_or_on_stairs() {
    let dungeon = inn();
    let downstairs = [
        (8, 6),
        (8, 5),
        (8, 4),
        (9, 4),
        (8, 4),
        (7, 4),
        (7, 3),
        (6, 3),
        (5, 3),
        (4, 3),
        (3, 3),
        (2, 3),
    ];
    let stairs = (2..=6).map(|x| at(x, 2));
    let upstairs = [(7, 2), (8, 2), (8, 3), (8, 4), (9, 4)].map(|cell| Cell::from(cell).on(1));
    let way = Vec::from_iter(downstairs.map(Cell::from).into_iter().chain(stairs).chain(upstairs));
    for (step, turns) in way.windows(2).flat_map(|step| (0..4).map(move |turns| (step, turns))) {
        let standing = Stage::new(&dungeon).revealing(step[0]);
        for stage in [standing.clone().revealing(step[1]), standing] {
            for cell in [at(2, 2), at(11, 6)] {
                assert!(!has_roof_at(&stage, cell.on(1), turns), "{step:?} after {turns} turns");
            }
        }
    }
    assert!(has_roof_at(&Stage::new(&dungeon).revealing(at(8, 7)), at(8, 6).on(1), 0));
}

#[test]
fn a_hero_who_steps_onto_a_landing_is_not_cut_away_with_it() {
    let (dungeon, from, to) = (inn(), at(6, 2), at(7, 2).on(1));
    let (mut renderer, camera) = (Renderer::new(), camera_on(to, View::TopDown, 0));
    for share in [0.1, 0.9] {
        let feet = renderer.walking_point(&dungeon, from, to, share);
        let mut stage = Stage::new(&dungeon).revealing(from).revealing(to);
        stage.add_figure(Figure::new(kind("knight"), feet, Direction::East));
        assert_eq!(pick_at(&stage, &camera, feet).figure, Some(0));
    }
}

#[test]
fn a_cutaway_reveals_no_unseen_room() {
    let (furnished, mut bare) = (inn(), inn());
    let unseen = [area((9, 2), (11, 6)).through(0..=1), area((3, 3), (7, 4)).on(-1)];
    for cell in unseen.into_iter().flat_map(Area::cells) {
        bare.grid_mut().update(cell, |block| {
            block.edit(Zone::Center, Vec::clear);
            block.edit(Zone::North, |stack| stack.retain(|it| it.kind().light().is_none()));
            block.edit(Zone::Bottom, |stack| stack[0] = kind("marble").into());
        });
    }
    bare.grid_mut().place(at(10, 3), Direction::South, kind("brick-wall"));
    let mut discovery = Discovery::new(bare.grid().size());
    discovery.look(area((0, 7), (15, 13)).cells().chain(area((2, 2), (8, 6)).cells()));
    for (hero, turns) in [(at(8, 4), 0), (at(8, 4), 1), (at(10, 7), 2), (at(8, 8), 0)] {
        let camera = camera_on(at(9, 4), View::Isometric, turns);
        let [furnished, bare] = [&furnished, &bare]
            .map(|it| draw(&Stage::new(it).discovered(&discovery).revealing(hero), &camera));
        assert!(furnished == bare, "from {hero} after {turns} turns");
    }
}

#[test]
fn the_near_outer_wall_of_an_unseen_room_is_cut_low_with_the_rest_when_the_roof_is_off() {
    let (dungeon, camera) = (inn(), camera_on(at(9, 5), View::Isometric, 0));
    let mut discovery = Discovery::new(dungeon.grid().size());
    discovery.look(area((2, 2), (8, 8)).cells());
    let stage = Stage::new(&dungeon).discovered(&discovery).revealing(at(8, 4));
    let wall_at =
        |z| pick_at(&stage, &camera, Point { x: 11.5, y: 7.0, z }).place.map(|it| it.zone);
    assert_eq!([6.0, 30.0].map(wall_at), [Some(Zone::South), None]);
}

#[test]
fn from_the_street_a_building_has_all_its_outer_walls_and_its_roof() {
    let (dungeon, mut discovery) = (inn(), Discovery::new(inn().grid().size()));
    let camera = camera_on(at(10, 5), View::Isometric, 0);
    let walls = [Point { x: 9.5, y: 7.0, z: 72.0 }, Point { x: 12.0, y: 5.5, z: 24.0 }];
    let unseen = Stage::new(&dungeon).discovered(&discovery);
    assert!(!has_roof_at(&unseen, at(2, 2).on(1), 0));
    assert_eq!(walls.map(|at| pick_at(&unseen, &camera, at).place), [None; 2]);
    let backdrop = pixel_at(&unseen, &camera, walls[0]);

    discovery.look(area((8, 7), (9, 9)).cells());
    let stage = Stage::new(&dungeon).discovered(&discovery).revealing(at(8, 8));
    assert!(has_roof_at(&stage, at(2, 2).on(1), 0));
    assert_eq!(walls.map(|at| pick_at(&stage, &camera, at).cell()), [at(9, 6).on(1), at(11, 5)]);
    assert!(walls.iter().all(|&at| pixel_at(&stage, &camera, at)[0] > backdrop[0] + 8));
    let deck = Point::above(at(8, 10), 48.0);
    assert_eq!(pick_at(&stage, &camera, deck).ground_cell(), at(8, 10).on(1));
}

#[test]
fn a_round_tower_that_is_seen_from_behind_has_no_dark_slit() {
    let (mut grid, bounds) = (floor(13, 13, "grass"), area((3, 3), (9, 9)));
    let room = crate::grid::Region::ellipse(bounds);
    room.border().for_each(|side| _ = grid.place(side.cell, side.direction, kind("stone-wall")));
    room.cells().for_each(|cell| _ = grid.place(cell, Zone::Top, kind("hipped-roof")));
    grid.round_walls(bounds);
    let (dungeon, camera) = (Dungeon::new(grid), camera_on(at(8, 8), View::Isometric, 0));
    let mut discovery = Discovery::new(dungeon.grid().size());
    let backdrop = draw(&Stage::new(&dungeon).discovered(&discovery), &camera).pixel(0, 0).unwrap();
    discovery.look([at(6, 2)]);
    let picture = draw(&Stage::new(&dungeon).discovered(&discovery), &camera);
    for degrees in (5..85).step_by(2) {
        let wall = glam::Vec2::from_angle((degrees as f32).to_radians()) * 3.6 + 6.5;
        let mut column =
            (10..30).map(|z| camera.to_screen(Point { x: wall.x, y: wall.y, z: z as f32 }));
        let shows =
            column.any(|[x, y]| picture.pixel(x as u32, y as u32).unwrap()[0] > backdrop[0] + 8);
        assert!(shows, "at {degrees} degrees");
    }
}
