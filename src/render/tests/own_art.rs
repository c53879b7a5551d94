//! The user's own pictures, pixel for pixel and frame for frame.

use std::sync::Arc;

use image::{Rgba, RgbaImage};

use super::*;
use crate::catalog::{Bitmap, ClipTime, Facing, Sources};
use crate::dungeon::CellSize;
use crate::grid::Element;
use crate::sketch::at;

const GROUND: [u8; 4] = [40, 160, 220, 255];
const MIDDLE: Cell = at(20, 20);

/// A map of a plain blue ground, with these `kinds`, whose picture is `a.png`.
fn yard(kinds: &str, picture: RgbaImage) -> Dungeon {
    let ground = r#"(name: "my:ground", group: Floor, traits: [Ground], look: Sprite((
        image: "ground.png", shape: Texture, frames: [(x: 0, y: 0, width: 1, height: 1)])))"#;
    let text = format!("#![enable(implicit_some)] [{ground}, {kinds}]");
    let sources = Sources { kinds: ron::from_str(&text).unwrap(), ..Sources::default() };
    let pictures = [RgbaImage::from_pixel(1, 1, Rgba(GROUND)), picture];
    let pictures = pictures.map(|it| Arc::new(Bitmap::from(it)));
    let pictures = ["ground.png", "a.png"].into_iter().zip(&pictures);
    let catalog = Catalog::built_in().with_pictures(sources, pictures);
    assert_eq!(Vec::from_iter(catalog.problems().map(|it| it.to_string())), [""; 0]);
    let block = crate::grid::GridBlock::default().with(Zone::Bottom, catalog.kind("my:ground"));
    let mut dungeon =
        Dungeon::new(crate::grid::Grid::filled(crate::grid::Size::new(41, 41).unwrap(), block));
    dungeon.set_catalog(catalog);
    dungeon
}

fn unlit(dungeon: &Dungeon) -> Stage<'_> {
    Stage::new(dungeon).styled(Style {
        lighting: false,
        cutaway: Cutaway::None,
        ..Style::default()
    })
}

fn place(dungeon: &mut Dungeon, cell: Cell, zone: Zone, name: &str) {
    let kind = dungeon.catalog().kind(name);
    assert!(dungeon.grid_mut().place(cell, zone, kind));
}

fn blended(over: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    let alpha = f32::from(over[3]) / 255.0;
    let mix = |at: usize| {
        (f32::from(over[at]) * alpha + f32::from(under[at]) * (1.0 - alpha)).round() as u8
    };
    [mix(0), mix(1), mix(2), 255]
}

/// Holds that what `paint` makes of scenes of this size shows every pixel of a picture, blended as
/// its alpha says, and nothing round it.
pub fn assert_pictures_intact([width, height]: [u32; 2], mut paint: impl FnMut(&Scene) -> Vec<u8>) {
    let mut random = Random::new(14);
    let sorts = [
        ("Prop", "Upright", Zone::Center),
        ("Prop", "Box", Zone::Center),
        ("Floor", "Floor", Zone::Bottom),
        ("Wall", "WallTile", Zone::North),
    ];
    // The picture's scale, and the dungeon's cell, which for the last has half the detail.
    for (scale, cell) in
        [(16, [16, 8]), (64, [64, 32]), (130, [130, 66]), (256, [256, 128]), (96, [48, 24])]
    {
        let (side, anchor) = (scale + 6, [scale / 2 + 3, scale * 3 / 4]);
        let picture = RgbaImage::from_fn(side, side, |_, _| {
            let [red, green, blue, alpha] = [(); 4].map(|()| random.below(256) as u8);
            Rgba([red, green, blue, [0, 255, alpha][random.below(3) as usize]])
        });
        for (group, shape, zone) in sorts {
            let kind = format!(
                r#"(name: "my:it", group: {group}, height: 20, look: Sprite((image: "a.png", shape: {shape},
                frames: [(x: 0, y: 0, width: {side}, height: {side})], anchor: ({}, {}), cell_pixels: {scale})))"#,
                anchor[0], anchor[1]
            );
            let mut dungeon = yard(&kind, picture.clone());
            dungeon.set_cell_size(CellSize::new(cell[0], cell[1]).unwrap());
            place(&mut dungeon, MIDDLE, zone, "my:it");
            let mut camera = Camera::new(width, height);
            camera.set_cell_size(dungeon.cell_size());
            camera.set_zoom((scale / cell[0]) as f32);
            camera.look_at(Point::above(MIDDLE, 0.0));
            let drawn = paint(&Renderer::new().scene(&unlit(&dungeon), &camera));
            let corner = [width / 2, height / 2];
            let mut compared = 0;
            for (nth, drawn) in (0..).zip(drawn.chunks(4)) {
                let [x, y] = [(nth % width, 0), (nth / width, 1)]
                    .map(|(at, axis)| (at + anchor[axis]).wrapping_sub(corner[axis]));
                if [x, y].iter().any(|at| at.wrapping_add(8) >= side + 16) {
                    continue;
                }
                let own = picture.get_pixel_checked(x, y).map_or([0; 4], |pixel| pixel.0);
                let (meant, rounding) =
                    (blended(own, GROUND), u8::from(!own[3].is_multiple_of(255)));
                let is_meant =
                    drawn.iter().zip(meant).all(|(drawn, meant)| drawn.abs_diff(meant) <= rounding);
                assert!(
                    is_meant,
                    "{shape} at {scale}: ({x}, {y}) is {drawn:?}, not {meant:?} from {own:?}"
                );
                compared += 1;
            }
            assert_eq!(compared, (side + 16).pow(2));
        }
    }
}

#[test]
fn pictures_are_drawn_pixel_for_pixel_with_their_transparency_at_any_cell_size() {
    assert_pictures_intact([448, 448], |scene| scene.to_picture().rgba().to_vec());
}

/// A row of 8×8 frames, whose red is ten times their number. The last two are half clear.
fn numbered_frames() -> RgbaImage {
    RgbaImage::from_fn(160, 8, |x, _| {
        Rgba([(x / 8 * 10) as u8, 0, 0, if x < 144 { 255 } else { 128 }])
    })
}

fn card(name: &str, group: &str, fields: &str, clips: &str) -> String {
    format!(
        r#"(name: "my:{name}", group: {group}, {fields} look: Sprite((image: "a.png", shape: Upright,
        anchor: (4, 8), clips: [{clips}]))),"#
    )
}

fn clip(state: &str, fields: &str, first: u32, count: u32) -> String {
    format!(
        r#"(state: "{state}", {fields} frames: [(x: {}, width: 8, height: 8, count: {count})]),"#,
        first * 8
    )
}

/// The pixel just above the middle of the map.
fn shown(stage: &Stage, turns: i32) -> [u8; 4] {
    draw(stage, &camera_on(MIDDLE, View::Isometric, turns)).pixel(160, 116).unwrap()
}

#[test]
fn a_figure_shows_the_frame_for_its_clip_facing_and_time() {
    let clips = [
        clip("idle", "", 0, 2),
        clip("walk", "facing: East,", 2, 3),
        clip("walk", "facing: SouthWest,", 5, 1),
        clip("Bow", "playback: Once,", 6, 2),
        clip("sway", "playback: BackAndForth,", 8, 3),
    ];
    let dungeon = yard(
        &card("imp", "Figure", r#"stands_in_for: "goblin","#, &clips.concat()),
        numbered_frames(),
    );
    for (kind, state, heading, turns, seconds, frame) in [
        ("my:imp", "idle", Facing::North, 0, 0.15, 1),
        ("my:imp", "walk", Facing::East, 0, 0.25, 4),
        ("my:imp", "walk", Facing::East, 0, 0.35, 2),
        ("my:imp", "walk", Facing::West, 0, 0.0, 5),
        ("my:imp", "walk", Facing::East, 1, 0.0, 5),
        ("my:imp", "bow", Facing::South, 0, 9.05, 7),
        ("my:imp", "sway", Facing::South, 0, 0.35, 9),
        ("my:imp", "none such", Facing::South, 0, 0.15, 0),
        ("goblin", "bow", Facing::South, 0, 0.0, 6),
    ] {
        let mut figure =
            Figure::new(dungeon.catalog().kind(kind), Point::above(MIDDLE, 0.0), Direction::South);
        figure.heading = Some(heading);
        let mut stage = unlit(&dungeon);
        stage.add_figure(figure.playing(state, ClipTime::Seconds(seconds)));
        assert_eq!(shown(&stage, turns), [frame * 10, 0, 0, 255], "{state} {heading:?} {seconds}");
    }
}

#[test]
fn a_torch_burns_and_an_open_chest_has_its_own_picture() {
    let chest = card(
        "chest",
        "Prop",
        "traits: [Container],",
        &(clip("idle", "", 4, 1) + &clip("open", "playback: Once,", 5, 3)),
    );
    let mut dungeon =
        yard(&(card("torch", "Prop", "", &clip("idle", "", 1, 3)) + &chest), numbered_frames());
    let mut burning = dungeon.clone();
    place(&mut burning, MIDDLE, Zone::Center, "my:torch");
    let (mut renderer, camera) = (Renderer::new(), camera_on(MIDDLE, View::Isometric, 0));
    let reds = [0.05, 0.15, 0.25, 0.35].map(|seconds| {
        renderer
            .scene(&unlit(&burning).at_time(seconds), &camera)
            .to_picture()
            .pixel(160, 116)
            .unwrap()[0]
    });
    assert!(reds.windows(2).all(|pair| pair[1] == pair[0] % 30 + 10), "{reds:?}");

    let block = dungeon.grid().block(MIDDLE).clone();
    for (is_open, red) in [(false, 40), (true, 70)] {
        let chest = Element::new(dungeon.catalog().kind("my:chest")).with_open(is_open);
        dungeon.grid_mut().set(MIDDLE, block.clone().with(Zone::Center, chest));
        assert_eq!(shown(&unlit(&dungeon), 0)[0], red);
    }
}

#[test]
fn glass_is_sorted_against_figures_and_is_lit_fogged_and_picked() {
    let kinds = card("glass", "Prop", "", &clip("idle", "", 19, 1))
        + &card("imp", "Figure", "", &clip("idle", "", 5, 1));
    let mut dungeon = yard(&kinds, numbered_frames());
    place(&mut dungeon, MIDDLE, Zone::Center, "my:glass");
    let (glass, imp) = ([190, 0, 0, 128], [50, 0, 0, 255]);
    for (ahead, meant) in [(0.05, imp), (-0.05, blended(glass, imp))] {
        let at = Point { x: 20.5 + ahead, y: 20.5 + ahead, z: 0.0 };
        let mut stage = unlit(&dungeon);
        stage.add_figure(Figure::new(dungeon.catalog().kind("my:imp"), at, Direction::South));
        assert_eq!(shown(&stage, 0), meant);
    }
    let camera = camera_on(MIDDLE, View::Isometric, 0);
    let picked = Renderer::new().pick(&unlit(&dungeon), &camera, [160.5, 116.5]).place;
    assert_eq!(picked.map(|it| (it.cell, it.zone)), Some((MIDDLE, Zone::Center)));

    let bright = shown(&unlit(&dungeon), 0)[0];
    let mut discovery = Discovery::new(dungeon.grid().size());
    discovery.look(Area::from(MIDDLE).grown(3).cells());
    discovery.look([at(0, 0)]);
    assert!(shown(&unlit(&dungeon).discovered(&discovery), 0)[0] < bright - 20);
    dungeon.set_ambient(Ambient::Dark);
    assert!(shown(&Stage::new(&dungeon), 0)[0] < bright - 20);
}

#[test]
fn a_wall_terrain_shows_its_end_posts_only_at_its_ends() {
    let tile = |marks, x| format!("(marks: {marks}, frames: [(x: {x}, width: 32, height: 48)]),");
    let tiles = [
        tile("(0, 0, 1, 0, 0, 0, 0, 0)", 0),
        tile("(0, 0, 1, 0, 0, 0, 1, 0)", 32),
        tile("(0, 0, 0, 0, 0, 0, 1, 0)", 64),
    ];
    let kind = format!(
        r#"(name: "my:it", group: Wall, height: 48, look: Sprite((image: "a.png", shape: Texture,
        terrain: (terrains: ["it"], tiles: [{}]))))"#,
        tiles.concat()
    );
    let paint = |x, _| Rgba(if (5..91).contains(&x) { [0, 200, 0, 255] } else { [200, 0, 0, 255] });
    let mut dungeon = yard(&kind, RgbaImage::from_fn(96, 48, paint));
    (-1..=1).for_each(|x| place(&mut dungeon, MIDDLE.offset(x, 0), Zone::North, "my:it"));
    for turns in 0..4 {
        let picture = draw(&unlit(&dungeon), &camera_on(MIDDLE, View::Isometric, turns));
        let is_post = |x| {
            (0..picture.height()).any(|y| matches!(picture.pixel(x, y), Some([1..=255, 0, 0, _])))
        };
        let columns = Vec::from_iter((0..picture.width()).filter(|&x| is_post(x)));
        let posts = Vec::from_iter(columns.chunk_by(|a, b| b - a < 8).map(|run| run[0]));
        assert!(posts.len() == 2 && posts[1] - posts[0] > 80, "{turns}: {posts:?}");
    }
}

#[test]
fn a_floor_has_sides_only_if_it_names_them() {
    let slab = |sides: &str| {
        let kinds = format!(
            r#"(name: "my:slab", group: Floor, traits: [Ground], look: Sprite((image: "a.png",
            shape: Texture, frames: [(x: 80, y: 0, width: 8, height: 8)], {sides})))"#
        );
        let mut dungeon = yard(&kinds, numbered_frames());
        *dungeon.grid_mut() = crate::grid::Grid::new(dungeon.grid().size());
        place(&mut dungeon, MIDDLE, Zone::Bottom, "my:slab");
        let stage =
            Stage::new(&dungeon).styled(Style { transparent: true, ..unlit(&dungeon).style });
        let picture = draw(&stage, &camera_on(MIDDLE, View::Isometric, 0));
        let colours = picture.rgba().as_chunks::<4>().0.iter().copied().filter(|it| it[3] > 0);
        Vec::from_iter(std::collections::BTreeSet::from_iter(colours))
    };
    assert_eq!(slab(""), [[100, 0, 0, 255]]);
    assert_eq!(slab(r#"sides: "ground""#), [GROUND, [100, 0, 0, 255]]);
}

#[test]
fn a_wall_that_is_a_picture_stays_square_and_a_floor_that_is_one_is_cut_round() {
    let wall = r#"(name: "my:wall", group: Wall, traits: [BlocksWalking], height: 16, look: Sprite((
        image: "a.png", shape: Texture, frames: [(x: 0, y: 0, width: 1, height: 1)])))"#;
    let bounds = Area::from(MIDDLE).grown(2);
    let cells = crate::grid::Region::ellipse(bounds);
    let tower = |name: &str, is_round: bool| {
        let mut dungeon = yard(wall, RgbaImage::from_pixel(1, 1, Rgba([200, 0, 0, 255])));
        let wood = floor(1, 1, "wood").block(at(0, 0)).clone();
        cells.cells().for_each(|cell| dungeon.grid_mut().set(cell, wood.clone()));
        cells.border().for_each(|side| place(&mut dungeon, side.cell, side.zone(), name));
        if is_round {
            dungeon.grid_mut().round_walls(bounds);
        }
        draw(&unlit(&dungeon), &camera_on(MIDDLE, View::TopDown, 0))
    };
    assert!(tower("my:wall", true) == tower("my:wall", false));

    // The first is in a cell of the tower but outside its circle, and the second the other way round.
    let (round, camera) = (tower("fence", true), camera_on(MIDDLE, View::TopDown, 0));
    for (x, y, is_outside) in [(19.06, 18.06, true), (18.93, 18.93, false)] {
        let [x, y] = camera.to_screen(Point { x, y, z: 0.0 });
        assert_eq!(round.pixel(x as u32, y as u32) == Some(GROUND), is_outside);
    }
}
