use std::fs;

use image::{DynamicImage, Rgba, RgbaImage};
use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::catalog::{Facing, Group, MarkedParts, Playback, Sprite, TerrainSet};
use crate::edit::{Command, Editor};
use crate::grid::Trait;
use crate::sketch::floor;

type Paint = fn(u32, u32) -> Option<[u8; 3]>;

fn save(folder: &TempDir, name: &str, [width, height]: [u32; 2], paint: Paint) -> PathBuf {
    let pixel =
        |x, y| Rgba(paint(x, y).map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]));
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    DynamicImage::from(RgbaImage::from_fn(width, height, pixel)).save(&path).unwrap();
    path
}

fn meadow() -> Dungeon {
    Dungeon::new(floor(3, 3, "grass"))
}

fn read(path: PathBuf) -> Import {
    Import::read(&[path], &meadow()).unwrap()
}

fn imported(name: &str, size: [u32; 2], paint: Paint) -> Import {
    read(save(&tempfile::tempdir().unwrap(), name, size, paint))
}

fn change(import: &mut Import, change: impl FnOnce(&mut ImportOptions)) {
    let mut options = import.options().clone();
    change(&mut options);
    import.set_options(options);
}

fn names(import: &Import) -> Vec<&str> {
    import.chosen().map(|kind| kind.name.split_once(':').unwrap().1).collect()
}

fn sprite(import: &Import, nth: usize) -> &Sprite {
    import.kinds().unwrap()[nth].definition.look.sprite().unwrap()
}

/// Each clip's state, facing and number of frames.
fn clips(sprite: &Sprite) -> Vec<String> {
    let described = sprite.all_clips().into_iter().map(|clip| {
        let facing = clip.facing.map_or(String::new(), |it| format!(" {it:?}"));
        format!("{}{facing} {}", clip.state, clip.frames.iter().map(|it| it.count).sum::<u16>())
    });
    described.collect()
}

/// 64×32 diamonds, of which the second in the second row is missing.
fn diamonds(x: u32, y: u32) -> Option<[u8; 3]> {
    let inside = (2 * (x % 64) + 1).abs_diff(64) + 2 * (2 * (y % 32) + 1).abs_diff(32) <= 66;
    (inside && (x / 64, y / 32) != (1, 1)).then_some([90, 140, 60])
}

/// A crown on a thin trunk, in 48×64 frames.
fn trees(x: u32, y: u32) -> Option<[u8; 3]> {
    let (aside, y) = ((2 * (x % 48) + 1).abs_diff(48), y % 64);
    ((4..30).contains(&y) && aside < 40 || (4..60).contains(&y) && aside < 4)
        .then_some([20, 90, 30])
}

fn textures(x: u32, y: u32) -> Option<[u8; 3]> {
    Some([(x / 32 * 60 + x * y % 7) as u8, (y / 32 * 90) as u8, 50])
}

fn bricks(x: u32, y: u32) -> Option<[u8; 3]> {
    let is_mortar = y.is_multiple_of(16) || (x + y / 16 * 16).is_multiple_of(32);
    Some(if is_mortar { [40; 3] } else { [160, 70, 50] })
}

#[test]
fn common_sheets_need_no_setting() {
    let cases: [(_, _, Paint, _); 10] = [
        (
            "a.png",
            [192, 24],
            |x, y| diamonds(x * 4 / 3, y * 4 / 3),
            ([48, 24], 4, Group::Floor, Shape::Floor),
        ),
        ("a.png", [256, 64], diamonds, ([64, 32], 7, Group::Floor, Shape::Floor)),
        ("a.png", [64, 32], diamonds, ([64, 32], 1, Group::Floor, Shape::Floor)),
        ("a.png", [48, 64], trees, ([48, 64], 1, Group::Prop, Shape::Upright)),
        ("Trees_01.png", [144, 128], trees, ([48, 64], 6, Group::Nature, Shape::Upright)),
        ("Trees.WEBP", [144, 128], trees, ([48, 64], 6, Group::Nature, Shape::Upright)),
        ("a.png", [128, 64], textures, ([32, 32], 8, Group::Floor, Shape::Texture)),
        ("a.png", [64, 64], bricks, ([64, 64], 1, Group::Floor, Shape::Texture)),
        ("red wall.png", [32, 48], bricks, ([32, 48], 1, Group::Wall, Shape::Texture)),
        ("red wall.jpg", [32, 48], bricks, ([32, 48], 1, Group::Wall, Shape::Texture)),
    ];
    for (name, size, paint, meant) in cases {
        let import = imported(name, size, paint);
        let (kinds, sprite) = (import.kinds().unwrap(), sprite(&import, 0));
        let frame = [sprite.frames[0].width, sprite.frames[0].height];
        let guessed = (frame, kinds.len(), kinds[0].definition.group, sprite.shape);
        assert_eq!(guessed, meant, "{name} {size:?}");
    }
}

#[test]
fn a_floor_blocks_walking_only_if_its_name_has_water_or_lava_and_no_dry_ground() {
    for (name, blocks) in [
        ("deep water", true),
        ("lava floor", true),
        ("water_way", true),
        ("grass_and_water", false),
        ("RiverBridge", false),
        ("lava path", false),
    ] {
        let import = imported(&format!("{name}.png"), [64, 32], diamonds);
        let traits = import.kinds().unwrap()[0].definition.traits;
        assert_eq!(traits.has(Trait::BlocksWalking), blocks, "{name}");
    }
}

#[test]
fn the_anchor_is_the_middle_of_a_tile_and_the_foot_of_a_tree() {
    let anchor = |size, paint| sprite(&imported("a.png", size, paint), 0).anchor;
    assert_eq!((anchor([128, 32], diamonds), anchor([48, 64], trees)), ([32, 16], [24, 56]));
}

#[test]
fn a_diamond_with_blunt_tips_is_not_scaled() {
    let import =
        imported("a.png", [64, 32], |x, y| diamonds(x, y).filter(|_| (1..63).contains(&x)));
    assert_eq!((sprite(&import, 0).cell_pixels, sprite(&import, 0).anchor), (64, [32, 16]));
}

#[test]
fn frames_make_kinds_by_facings_or_say_why_not() {
    let mut import = imported("Old Oak.png", [144, 128], trees);
    change(&mut import, |it| it.sheet.as_mut().unwrap().layout = Layout::Kinds { facings: 4 });
    let refusal = import.kinds().err().unwrap();
    assert_eq!(refusal.to_string(), "Each kind takes 4 frames, and there are 6.");
    change(&mut import, |it| it.sheet.as_mut().unwrap().skipped = [[0, 0], [0, 64]].into());
    assert_eq!(names(&import), ["old-oak"]);
    let grid = SheetGrid { size: [0, 9999], margin: u32::MAX, spacing: u32::MAX };
    change(&mut import, |it| it.sheet.as_mut().unwrap().slicing = Slicing::Grid(grid));
    assert_eq!(import.kinds().err(), Some(ImportError::NoFrames));
}

#[test]
fn a_run_cycle_is_one_figure_whose_rows_face_as_the_user_says() {
    assert_eq!(names(&imported("Hero.png", [5 * 48, 2 * 64], trees)), ["hero"]);
    let mut import = imported("Run.png", [8 * 48, 8 * 64], trees);
    assert_eq!(Vec::from_iter(import.chosen().map(|kind| kind.group)), [Group::Figure]);
    assert_eq!(clips(sprite(&import, 0)).len(), 16);
    let rows = vec![Some(Facing::West), None, Some(Facing::NorthEast)];
    let layout = Layout::RowsAreFacings { rows, clips: vec![ClipSpan::new("walk", 2, 6)] };
    change(&mut import, |it| it.sheet.as_mut().unwrap().layout = layout);
    assert_eq!(clips(sprite(&import, 0)), ["walk West 5", "walk NorthEast 5"]);
    let strip = &sprite(&import, 0).clips[1].frames[0];
    assert_eq!([strip.x, strip.y], [2 * 48, 2 * 64]);

    change(&mut import, |it| it.sheet.as_mut().unwrap().layout = Layout::rows_as_clips(3));
    assert_eq!(clips(sprite(&import, 0)), ["idle 8", "walk 8", "strike 8"]);
}

#[test]
fn a_folder_is_grouped_by_its_names_and_a_broken_picture_in_it_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let files = "altar_N altar_E altar_S altar_W chestClosed chestOpen fire_2 fire_10 fire_1 \
        hero/idle_left hero/walk_left_0 hero/walk_left_1 stairs_down stairs_up tree1 tree2";
    for name in files.split_whitespace() {
        save(&folder, &format!("{name}.png"), [48, 64], trees);
    }
    fs::write(folder.path().join("torn.PNG"), "text").unwrap();
    let import = read(folder.path().to_owned());
    let meant = ["altar", "chest", "fire", "hero", "stairs-down", "stairs-up", "tree-1", "tree-2"];
    assert_eq!(names(&import), meant);
    assert_eq!(clips(sprite(&import, 0)).len(), 4);
    assert_eq!(clips(sprite(&import, 1)), ["idle 1", "open 1"]);
    assert_eq!(
        Vec::from_iter(sprite(&import, 2).images()),
        ["fire_1.png", "fire_2.png", "fire_10.png"]
    );
    assert_eq!(clips(sprite(&import, 3)), ["idle West 1", "walk West 2"]);
    assert!(matches!(import.warnings(), [only] if only.contains("torn.PNG: it is not a whole")));
}

#[test]
fn a_packed_sheet_is_cut_by_its_gaps() {
    const THINGS: [[u32; 4]; 4] =
        [[2, 3, 40, 50], [45, 1, 30, 33], [78, 6, 19, 70], [5, 57, 60, 40]];
    let import = imported("things.png", [101, 103], |x, y| {
        let holds = |it: &[u32; 4]| x.wrapping_sub(it[0]) < it[2] && y.wrapping_sub(it[1]) < it[3];
        THINGS.iter().any(holds).then_some([90; 3])
    });
    let frames = import.chosen().map(|kind| kind.look.sprite().unwrap().frames[0]);
    assert_eq!(Vec::from_iter(frames.map(|it| [it.x, it.y, it.width, it.height])), THINGS);
}

fn with_json(text: &str) -> Result<Import, FileError> {
    let folder = tempfile::tempdir().unwrap();
    save(&folder, "sheet.png", [192, 64], trees);
    fs::write(folder.path().join("imp.json"), text).unwrap();
    Import::read(&[folder.path().join("imp.json")], &meadow())
}

#[test]
fn aseprite_s_tags_are_clips_with_their_durations_however_the_file_was_saved() {
    let frame = |nth: u32| json!({"frame": {"x": 48 * nth, "y": 0, "w": 48, "h": 64}, "duration": 50 + nth});
    let tags = json!([{"name": "Idle", "from": 0, "to": 0, "direction": "forward"},
        {"name": "Run", "from": 1, "to": 3, "direction": "pingpong_reverse"}]);
    let meta = json!({"image": "C:\\art\\sheet.png", "frameTags": tags});
    // Tags count frames in the file's order, which is not that of their names.
    let by_name =
        [9, 10, 11, 12].map(|it| format!("\"imp {it}.ase\": {}", frame(it - 9))).join(",\r\n");
    let listed = json!({"frames": ([0, 1, 2, 3].map(frame)), "meta": meta}).to_string();
    for text in [&listed, &format!("\u{feff}{{\"frames\": {{{by_name}}}, \"meta\": {meta}}}")] {
        let import = with_json(text).unwrap();
        assert_eq!(
            (names(&import), clips(sprite(&import, 0))),
            (vec!["imp"], vec!["idle 1".into(), "walk 3".into()])
        );
        let walk = &sprite(&import, 0).clips[1];
        let frames = Vec::from_iter(walk.frames.iter().map(|it| (it.x, it.milliseconds)));
        assert_eq!(
            (frames, walk.playback),
            (vec![(144, 53), (96, 52), (48, 51)], Playback::BackAndForth)
        );
    }
    for (from, to, cause) in [
        ("\"to\":3", "\"to\":4", "imp.json: the tag \"Run\" is past its 4 frames"),
        ("\"x\":144", "\"x\":145", "is not within sheet.png"),
        ("sheet.png", "gone.png", "gone.png"),
    ] {
        let error = with_json(&listed.replace(from, to)).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn texture_packer_s_frames_are_put_back_as_they_were_before_packing() {
    let text = json!({"meta": {"image": "sheet.png"}, "frames": {"log.png": {
        "frame": {"x": 4, "y": 4, "w": 56, "h": 40}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x": 3, "y": 9, "w": 56, "h": 40}, "sourceSize": {"w": 64, "h": 50},
        "pivot": {"x": 0.5, "y": 0.9}}}});
    let import = with_json(&text.to_string()).unwrap();
    let catalog = import.preview_catalog();
    let frame = catalog.added()[0].frames().unwrap().first_frame();
    assert_eq!((names(&import), sprite(&import, 0).anchor), (vec!["log"], [32, 45]));
    assert_eq!((frame.size().to_array(), frame.offset.to_array()), ([56, 40], [3, 9]));
    // Turned clockwise, its left side lay at the top, where the tree's crown is.
    assert_eq!([1, 50].map(|x| frame.pixel([x, 2].into())[3]), [255, 0]);
}

#[test]
fn each_whole_template_has_every_tile_that_its_terrain_needs() {
    for template in TerrainTemplate::all().iter().filter(|it| !it.name.starts_with("Island")) {
        let [columns, rows] = template.size().map(|it| it as u32);
        let row = |y| (0..columns).map(|x| Frame { x, y, width: 1, height: 1 }).collect();
        let mut set =
            TerrainSet { terrains: vec!["under".into(), "painted".into()], tiles: Vec::new() };
        template.lay(&mut set, &Vec::from_iter((0..rows).map(row)), [0, 0], 2);
        let distinct = BTreeSet::from_iter(set.tiles.iter().map(|tile| tile.marks)).len();
        let meant = if template.parts == MarkedParts::Both { 47 } else { 16 };
        assert_eq!((distinct, set.marked_parts()), (meant, template.parts), "{}", template.name);
    }
}

fn install(editor: &mut Editor, path: &Path, art: &Path, replaces: bool) {
    let mut import = Import::read(&[path.to_owned()], editor.dungeon()).unwrap();
    change(&mut import, |it| (it.set, it.replaces) = ("My Art".into(), replaces));
    editor.run(Command::Kinds(import.install(art).unwrap())).unwrap();
}

#[test]
fn an_import_is_one_step_of_undo_and_overwrites_no_other_picture_or_kind() {
    let [first, second, home] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let tile = save(&first, "a.png", [128, 64], |x, y| diamonds(x / 2, y / 2));
    let tree = save(&second, "a.png", [48, 64], trees);
    let (mut editor, art) = (Editor::new(meadow()), home.path().join("art"));
    install(&mut editor, &tile, &art, false);
    assert_eq!(editor.dungeon().cell_size(), CellSize::new(128, 64).unwrap());
    let before = editor.dungeon().clone();
    install(&mut editor, &tree, &art, false);
    let catalog = editor.dungeon().catalog();
    assert_eq!(catalog.problems().count(), 0);
    assert!(catalog.kind("my-art:a").has(Trait::Ground));
    assert!(catalog.kind("my-art:a-2").has(Trait::BlocksWalking));
    // The scale carries over within the set.
    let look = &catalog.get("my-art:a-2").unwrap().definition().look;
    assert_eq!(look.sprite().unwrap().cell_pixels, 128);

    editor.run(Command::Undo).unwrap();
    assert!(*editor.dungeon() == before);
    install(&mut editor, &tree, &art, true);
    assert!(editor.dungeon().catalog().kind("my-art:a").has(Trait::BlocksWalking));
    assert_eq!(fs::read(art.join("my-art/a.png")).unwrap(), fs::read(tile).unwrap());
    assert_eq!(art.join("my-art").read_dir().unwrap().count(), 2);
    editor.run(Command::JumpTo(0)).unwrap();
    assert!(*editor.dungeon() == meadow());
}

/// The file of `tests/samples` with this name, as it is and as Windows might save it.
fn samples(name: &str) -> [Import; 2] {
    let folder = tempfile::tempdir().unwrap();
    save(&folder, "yard.png", [96, 48], |x, y| diamonds(x * 2, y * 2 % 32));
    let text =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name))
            .unwrap();
    [text.clone(), format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))].map(|text| {
        fs::write(folder.path().join(name), text).unwrap();
        read(folder.path().join(name))
    })
}

#[test]
fn a_tileset_gives_its_terrains_with_their_weights_and_animations_and_its_other_tiles() {
    for import in samples("shore.tsx") {
        // As in Tiled, the picture has nine tiles though the file counts six.
        let expected = ["grass", "water", "shore-4", "reeds", "shore-6", "shore-7", "shore-8"];
        assert_eq!(names(&import), expected);
        let (sprite, set) = (sprite(&import, 0), sprite(&import, 0).terrain.as_ref().unwrap());
        assert_eq!((sprite.anchor, import.cell_size()), ([16, 6], CellSize::new(32, 16).ok()));
        let tiles = set.tiles.iter().map(|it| (it.marks[1], it.weight, it.frames.len()));
        assert_eq!(Vec::from_iter(tiles), [(1, 0.5, 1), (2, 1.0, 1), (2, 1.0, 2)]);
    }
}

#[test]
fn names_in_a_sheet_s_json_give_states_and_facings() {
    for (name, meant) in [
        ("aseprite.json", ["idle 1", "walk West 2"]),
        ("packed.json", ["idle South 1", "open South 1"]),
    ] {
        samples(name).iter().for_each(|import| assert_eq!(clips(sprite(import, 0)), meant));
    }
}

#[test]
fn a_sheet_s_json_is_art_and_a_map_s_is_not() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    let names = ["aseprite.json", "packed.json", "shore.tsx", "", "bends.json", "meadow.tmx"];
    assert_eq!(names.map(|it| is_art(&samples.join(it))), [true, true, true, true, false, false]);
}
