mod cutaway;
mod far_views;
pub(crate) mod own_art;
mod shapes;
mod storey_light;
pub(crate) mod storeys;
mod tiled;

use super::art::{Appearance, Form};
use super::*;
use crate::catalog::{Catalog, Entry};
use crate::dungeon::{Ambient, Dungeon, shipped};
use crate::grid::{Area, Cell, Colour, Direction, Element, Place, Properties, Zone};
use crate::random::Random;
use crate::sight::Discovery;
use crate::sketch::{floor, kind, sketch};

fn camera_on(cell: Cell, view: View, turns: i32) -> Camera {
    let mut camera = Camera::new(320, 240);
    camera.set_view(view);
    camera.turn(turns);
    camera.look_at(Point::above(cell, 0.0));
    camera
}

fn every_camera(cell: Cell) -> impl Iterator<Item = Camera> {
    let views = [View::Isometric, View::TopDown].into_iter();
    views.flat_map(move |view| (0..4).map(move |turns| camera_on(cell, view, turns)))
}

fn draw(stage: &Stage, camera: &Camera) -> Picture {
    Renderer::new().scene(stage, camera).to_picture()
}

fn place_at(dungeon: &Dungeon, camera: &Camera, point: Point) -> Option<Place> {
    Renderer::new().pick(&Stage::new(dungeon), camera, camera.to_screen(point)).place
}

fn hall() -> Dungeon {
    Dungeon::new(sketch(&[" - - - ", "|. . .|", "", "|. . .|", "", "|. . .|", " - - - "]))
}

#[test]
fn every_built_in_kind_has_art_of_its_own_in_both_views() {
    let (catalog, mut renderer) = (Catalog::built_in(), Renderer::new());
    for entry in catalog.entries() {
        let name = entry.kind().name();
        let placeholder = Form::Model(catalog.art().placeholder_model());
        assert_ne!(Appearance::of(entry.kind(), &catalog).form, placeholder, "{name}");
        for view in [View::Isometric, View::TopDown] {
            let picture = renderer.thumbnail(&catalog, &entry.kind().clone().into(), view);
            let shown = picture.rgba().chunks(4).filter(|pixel| pixel[3] == 255).count();
            assert!(shown >= 30, "{name} shows {shown} pixels in {view:?}");
        }
    }
}

/// The hall with one `name` in `zone` of a cell by its north wall, after `change`.
fn hall_with(name: &str, zone: Zone, change: impl FnOnce(&mut Properties)) -> Dungeon {
    let mut dungeon = hall();
    dungeon.set_ambient(Ambient::Dark);
    let element = Element::new(kind(name)).with_properties(change);
    assert!(dungeon.grid_mut().place(Cell::new(1, 0), zone, element));
    dungeon
}

#[test]
fn what_is_doused_has_no_flame_and_gives_no_light() {
    let camera = camera_on(Cell::new(1, 1), View::Isometric, 0);
    let brightest = |picture: Picture| picture.rgba().chunks(4).map(|it| it[0]).max().unwrap();
    for (name, zone) in [("torch", Zone::North), ("brazier", Zone::Center), ("lamp", Zone::Center)]
    {
        let mut renderer = Renderer::new();
        let [lit, doused] = [false, true].map(|is| hall_with(name, zone, |all| all.doused = is));
        let [lit, after] =
            [&lit, &doused].map(|it| renderer.scene(&Stage::new(it), &camera).to_picture());
        assert_eq!(after, draw(&Stage::new(&doused), &camera), "{name} leaves light behind");
        assert!(brightest(lit) > 240 && brightest(after) < 180, "{name}");
    }
}

#[test]
fn only_the_designer_sees_that_something_starts_hidden() {
    let camera = camera_on(Cell::new(1, 1), View::Isometric, 0);
    for (name, zone) in [("chest", Zone::Center), ("door", Zone::East), ("rug", Zone::Bottom)] {
        let both = [false, true].map(|is| hall_with(name, zone, |all| all.starts_hidden = is));
        for markers in [false, true] {
            let style = Style { markers, ..Style::default() };
            let [plain, hidden] =
                both.each_ref().map(|it| draw(&Stage::new(it).styled(style), &camera));
            assert_eq!(plain != hidden, markers, "{name}");
        }
    }
}

#[test]
fn floors_meet_without_a_seam_at_any_zoom() {
    let dungeon = Dungeon::new(floor(20, 20, "stone"));
    let stage = Stage::new(&dungeon).styled(Style { transparent: true, ..Style::default() });
    let mut renderer = Renderer::new();
    for mut camera in every_camera(Cell::new(10, 10)) {
        for zoom in [0.07, 0.2, 0.37, 0.5, 1.0, 1.3, 3.0] {
            camera.set_viewport((200.0 * zoom) as u32, (100.0 * zoom) as u32);
            camera.set_zoom(zoom);
            let picture = renderer.scene(&stage, &camera).to_picture();
            assert!(picture.rgba().chunks(4).all(|pixel| pixel[3] == 255), "{camera:?}");
        }
    }
}

#[test]
fn a_wall_stops_torch_light_and_an_open_door_lets_it_through() {
    let lit = |edge: char, open: bool, torch: bool| {
        let mut dungeon = Dungeon::new(sketch(&["     ", &format!(" .{edge}. "), "     "]));
        dungeon.set_ambient(Ambient::Dark);
        dungeon.grid_mut().set_doors_open(Cell::new(0, 0), Direction::East, open);
        if torch {
            dungeon.grid_mut().place(Cell::new(0, 0), Direction::West, kind("torch"));
        }
        let camera = camera_on(Cell::new(1, 0), View::TopDown, 0);
        let [x, y] = camera.to_screen(Point { x: 1.8, y: 0.5, z: 0.0 });
        draw(&Stage::new(&dungeon), &camera).pixel(x as u32, y as u32).unwrap()
    };
    assert_eq!(lit('|', false, true), lit('|', false, false));
    assert_eq!(lit('D', false, true), lit('D', false, false));
    assert!(lit('D', true, true)[0] > lit('D', true, false)[0] + 30);
    assert!(lit(':', false, true)[0] > lit(':', false, false)[0] + 30, "a low wall stops none");
}

#[test]
fn the_ground_under_the_cursor_is_picked_on_any_height_from_any_side() {
    let dungeon = Dungeon::new(sketch(&["", " . . . ", "", " . 3 . ", "", " . . . ", ""]));
    let (stage, middle) = (Stage::new(&dungeon), Cell::new(1, 1));
    for camera in every_camera(middle) {
        for side in Direction::ALL {
            let point =
                Point::above(middle, 36.0).towards(Point::above(middle.step(side), 36.0), 0.4);
            let pick = Renderer::new().pick(&stage, &camera, camera.to_screen(point));
            assert_eq!(pick.place, Some(Place { cell: middle, zone: Zone::Bottom, index: 3 }));
            assert_eq!((pick.ground.cell(), pick.nearest_side()), (middle, side), "{camera:?}");
        }
    }
}

#[test]
fn the_overview_picks_in_the_cell_under_the_cursor_and_not_what_would_stand_before_it() {
    let mut dungeon = Dungeon::new(floor(300, 300, "stone"));
    let tree = Cell::new(2, 2);
    dungeon.grid_mut().place(tree, Zone::Center, kind("pine"));
    let mut camera = camera_on(tree, View::Isometric, 0);
    camera.set_zoom(1.0 / 32.0);
    let crown = camera.to_screen(Point::above(tree, 48.0));
    let pick = Renderer::new().pick(&Stage::new(&dungeon), &camera, crown);
    assert_ne!(pick.ground_cell(), tree);
    assert_eq!(pick.cell(), pick.ground_cell());
}

#[test]
fn a_crown_picks_its_tree_and_beside_it_picks_what_is_behind() {
    let mut dungeon = hall();
    let (tree, camera) = (Cell::new(2, 2), camera_on(Cell::new(1, 1), View::Isometric, 0));
    dungeon.grid_mut().place(tree, Zone::Center, kind("pine"));
    let [x, y] = camera.to_screen(Point::above(tree, 48.0));
    let mut renderer = Renderer::new();
    let crown = renderer.pick(&Stage::new(&dungeon), &camera, [x, y]);
    assert_eq!(crown.place, Some(Place { cell: tree, zone: Zone::Center, index: 0 }));
    let beside = renderer.pick(&Stage::new(&dungeon), &camera, [x + 34.0, y]);
    assert_eq!(beside.place, Some(Place { cell: Cell::new(1, 0), zone: Zone::Bottom, index: 0 }));
}

#[test]
fn near_walls_are_cut_away_from_every_side_and_far_ones_stand() {
    let (dungeon, middle) = (hall(), Cell::new(1, 1));
    for turns in 0..4 {
        let camera = camera_on(middle, View::Isometric, turns);
        for side in Direction::ALL {
            let high =
                Point::above(middle, 35.0).towards(Point::above(middle.step(side), 35.0), 1.5);
            let place = place_at(&dungeon, &camera, high);
            let is_far = matches!(side.turned(turns), Direction::North | Direction::West);
            assert_eq!(place.unwrap().zone.side().is_some(), is_far, "{side} after {turns} turns");
        }
    }
}

#[test]
fn walls_back_to_back_are_both_drawn() {
    let mut dungeon = Dungeon::new(sketch(&["     ", " .|. ", "     "]));
    dungeon.grid_mut().place(Cell::new(0, 0), Direction::East, kind("stone-wall"));
    let camera = camera_on(Cell::new(0, 0), View::TopDown, 0);
    for (x, zone) in [(0.9, Zone::East), (1.1, Zone::West)] {
        assert_eq!(place_at(&dungeon, &camera, Point { x, y: 0.5, z: 0.0 }).unwrap().zone, zone);
    }
}

#[test]
fn a_kept_renderer_draws_what_a_new_one_does_after_any_edits() {
    let (mut random, catalog) = (Random::new(11), Catalog::built_in());
    let (mut dungeon, mut kept) = (shipped()[0].dungeon(), Renderer::new());
    let camera = camera_on(Cell::new(8, 8), View::Isometric, 0);
    let names = ["brick-wall", "torch", "riser", "water", "road", "pillar", "brazier", "rug", ""];
    for round in 0..12 {
        for _ in 0..5 {
            kept.scene(&Stage::new(&dungeon), &camera);
            let cell = Cell::new(random.range(3..=13), random.range(3..=13));
            let side = Direction::ALL[random.range(0..=3) as usize];
            let (grid, name) = (dungeon.grid_mut(), names[random.range(0..=8) as usize]);
            let zone = |entry: &Entry| entry.definition().group.zone().unwrap_or(side.into());
            match catalog.get(name) {
                Some(entry) => _ = grid.place(cell, zone(entry), entry.kind().clone()),
                None => grid.set(cell, Default::default()),
            }
        }
        let stage = Stage::new(&dungeon);
        assert!(kept.scene(&stage, &camera).to_picture() == draw(&stage, &camera), "round {round}");
    }
}

#[test]
fn an_unseen_room_and_its_secret_door_leave_no_trace_in_the_picture() {
    let plain = Dungeon::new(sketch(&["   - ", "  |.|", "   - "]));
    let mut secret = Dungeon::new(sketch(&["   - ", " .S.|", "   - "]));
    secret.grid_mut().place(Cell::new(0, 0), Zone::Center, kind("brazier"));
    let mut discovery = Discovery::new(plain.grid().size());
    discovery.look([Cell::new(1, 0)]);
    for camera in every_camera(Cell::new(1, 0)) {
        let [plain, secret] =
            [&plain, &secret].map(|one| draw(&Stage::new(one).discovered(&discovery), &camera));
        assert!(plain == secret, "{camera:?}");
    }
}

#[test]
fn an_unknown_kind_is_drawn_as_a_placeholder() {
    let (mut dungeon, cell) = (hall(), Cell::new(1, 1));
    dungeon.grid_mut().place(cell, Zone::Center, Catalog::built_in().kind("lost:idol"));
    let camera = camera_on(cell, View::Isometric, 0);
    let place = place_at(&dungeon, &camera, Point::above(cell, 7.0));
    assert_eq!(place, Some(Place { cell, zone: Zone::Center, index: 0 }));
}

#[test]
fn zooming_keeps_what_is_under_the_cursor() {
    for mut camera in every_camera(Cell::new(40, 7)) {
        let point = camera.to_world([300.0, 20.0], 0.0);
        camera.zoom_about([300.0, 20.0], 3.0);
        let [x, y] = camera.to_screen(point);
        assert!((x - 300.0).abs() <= 1.0 && (y - 20.0).abs() <= 1.0, "({x}, {y}) with {camera:?}");
    }
}

#[test]
fn an_image_is_the_same_in_bands_as_in_one_piece() {
    let dungeon = shipped()[0].dungeon();
    let region = Area::spanning(Cell::new(5, 5), Cell::new(10, 10));
    let banded = BandedRenderer::new(
        &dungeon,
        Style::default(),
        region,
        ImageScale::Isometric { scale: 1.0 },
    );
    let mut renderer = Renderer::new();
    let whole = banded.band(&mut renderer, 0, u32::MAX);
    let bands = (0..banded.height())
        .step_by(37)
        .flat_map(|top| banded.band(&mut renderer, top, 37).rgba().to_vec());
    assert!(bands.eq(whole.rgba().iter().copied()));
}

#[test]
fn a_figure_shows_through_a_wall_only_if_asked_and_only_where_it_is_hidden() {
    let dungeon = hall();
    let camera = camera_on(Cell::new(2, 2), View::Isometric, 0);
    let drawn = |cutaway, cell, shows_through| {
        let mut stage = Stage::new(&dungeon).styled(Style { cutaway, ..Style::default() });
        let figure = Figure::new(kind("goblin"), Point::above(cell, 0.0), Direction::South);
        stage.add_figure(Figure { shows_through, ..figure });
        draw(&stage, &camera).rgba().to_vec()
    };
    let differs = |cutaway, cell| drawn(cutaway, cell, true) != drawn(cutaway, cell, false);
    assert!(differs(Cutaway::None, Cell::new(2, 2)));
    assert!(!differs(Cutaway::All, Cell::new(1, 1)));
}

#[test]
fn a_figure_shows_through_furniture_in_every_cell() {
    let mut renderer = Renderer::new();
    for cell in (1..9).map(|x| Cell::new(x, 1)) {
        let mut dungeon = Dungeon::new(floor(10, 3, "stone"));
        dungeon.grid_mut().place(cell.offset(1, 1), Zone::Center, kind("pillar"));
        let [hidden, shown] = [false, true].map(|shows_through| {
            let figure = Figure::new(kind("goblin"), Point::above(cell, 0.0), Direction::South);
            let mut stage = Stage::new(&dungeon);
            stage.add_figure(Figure { shows_through, ..figure });
            renderer.scene(&stage, &camera_on(cell, View::Isometric, 0)).to_picture()
        });
        assert!(hidden.rgba() != shown.rgba(), "{cell}");
    }
}

#[test]
fn no_time_or_mouse_position_is_too_large() {
    let (mut dungeon, cell) = (hall(), Cell::new(1, 1));
    dungeon.grid_mut().place(cell, Zone::Center, kind("brazier"));
    for (camera, number) in every_camera(cell).zip([2e9, f32::MAX, f32::INFINITY, -3e9].repeat(2)) {
        let (stage, mut renderer) = (Stage::new(&dungeon).at_time(number), Renderer::new());
        assert_eq!(renderer.scene(&stage, &camera).to_picture().width(), 320);
        assert_eq!(renderer.pick(&stage, &camera, [number; 2]).place, None);
    }
}

#[test]
fn a_figure_is_picked_on_just_the_pixels_where_it_is_drawn() {
    let (dungeon, middle) = (hall(), Cell::new(1, 1));
    let style = Style { lighting: false, cutaway: Cutaway::None, ..Style::default() };
    // The wall hides some of each, and the second stands in front of the first.
    let stage = |red: Option<usize>| {
        let mut stage = Stage::new(&dungeon).styled(style);
        for (index, x) in [2.0, 2.25].into_iter().enumerate() {
            let figure = Figure::new(kind("knight"), Point { x, y: 2.0, z: 0.0 }, Direction::South);
            let tint = (red == Some(index)).then_some((Colour::from_hex(0xff0000), 1.0));
            stage.add_figure(Figure { tint, ..figure });
        }
        stage
    };
    let (mut renderer, plain) = (Renderer::new(), stage(None));
    for view in [View::Isometric, View::TopDown] {
        let camera = camera_on(middle, view, 0);
        let [before, first, second] = [None, Some(0), Some(1)].map(|it| draw(&stage(it), &camera));
        let mut counts = [0; 2];
        for (x, y) in (80..150).flat_map(|y| (140..200).map(move |x| (x, y))) {
            let drawn =
                [&first, &second].iter().position(|it| it.pixel(x, y) != before.pixel(x, y));
            let pick = renderer.pick(&plain, &camera, [x as f32 + 0.5, y as f32 + 0.5]);
            assert_eq!(pick.figure, drawn, "({x}, {y}) in {view:?}");
            drawn.inspect(|&index| counts[index] += 1);
        }
        assert!(counts.iter().all(|&count| count > 20), "{counts:?} in {view:?}");
    }
}

#[test]
fn a_figure_is_not_picked_behind_a_wall_in_the_unseen_or_from_too_far_to_be_drawn() {
    let (dungeon, cell) = (hall(), Cell::new(2, 2));
    let unseen = Discovery::new(dungeon.grid().size());
    let picked = |stage: Stage, cutaway, shows_through, zoom| {
        let mut stage = stage.styled(Style { cutaway, ..Style::default() });
        let figure = Figure::new(kind("knight"), Point::above(cell, 0.0), Direction::South);
        stage.add_figure(Figure { shows_through, ..figure });
        let (mut camera, chest) = (camera_on(cell, View::Isometric, 0), Point::above(cell, 20.0));
        camera.set_zoom(zoom);
        Renderer::new().pick(&stage, &camera, camera.to_screen(chest)).figure.is_some()
    };
    let stage = || Stage::new(&dungeon);
    assert!(picked(stage(), Cutaway::All, false, 1.0));
    assert!(!picked(stage(), Cutaway::None, false, 1.0));
    assert!(picked(stage(), Cutaway::None, true, 1.0));
    assert!(!picked(stage().discovered(&unseen), Cutaway::All, true, 1.0));
    assert!(!picked(stage(), Cutaway::All, true, 0.05));
}

#[test]
fn a_walk_over_steps_and_raised_ground_has_no_jump_and_no_foot_in_the_ground() {
    let mut dungeon = Dungeon::new(sketch(&["", " . . 1 . ", ""]));
    dungeon.grid_mut().place(Cell::new(1, 0), Zone::Center, kind("steps"));
    let (mut renderer, cells) = (Renderer::new(), [0, 1, 2, 3].map(|x| Cell::new(x, 0)));
    let standing = cells.map(|cell| renderer.standing_point(&dungeon, cell));
    assert_eq!(standing.map(|point| point.z), [0.0, 8.0, 12.0, 0.0]);
    let mut last = standing[0];
    for (pair, step) in cells.windows(2).flat_map(|pair| (0..=50).map(move |step| (pair, step))) {
        let feet = renderer.walking_point(&dungeon, pair[0], pair[1], step as f32 / 50.0);
        assert!((0.0..0.021).contains(&(feet.x - last.x)) && (feet.z - last.z).abs() < 1.0);
        assert!(feet.z >= standing[feet.cell().x as usize].z, "{feet:?}");
        last = feet;
    }
    assert_eq!(last, standing[3]);
    let beyond =
        [f32::NAN, -1.0, 9.0].map(|it| renderer.walking_point(&dungeon, cells[0], cells[1], it));
    assert_eq!(beyond, [standing[0], standing[0], standing[1]]);
    let pose = |phase| Figure::new(kind("knight"), last, Direction::East).walking(phase).pose;
    assert_eq!([0.1, 0.3, 0.6].map(pose), [Pose::StepLeft, Pose::Rest, Pose::StepRight]);
}

#[test]
fn a_large_element_shows_once_any_of_its_cells_has_been_seen() {
    let (bare, mut built) =
        (Dungeon::new(floor(6, 6, "grass")), Dungeon::new(floor(6, 6, "grass")));
    built.grid_mut().place(Cell::new(2, 2), Zone::Center, kind("cottage"));
    let mut discovery = Discovery::new(bare.grid().size());
    discovery.look(bare.grid().size().area().cells().filter(|&cell| cell != Cell::new(2, 2)));
    let camera = camera_on(Cell::new(3, 3), View::Isometric, 0);
    let picked = |dungeon| {
        let stage = Stage::new(dungeon).discovered(&discovery);
        let screen = camera.to_screen(Point::above(Cell::new(3, 3), 8.0));
        Renderer::new().pick(&stage, &camera, screen).place.map(|place| place.zone)
    };
    assert_eq!([picked(&bare), picked(&built)], [Some(Zone::Bottom), Some(Zone::Center)]);
}
