//! Which tiles an export's tileset holds, and under which ids.

use image::{GenericImageView, Rgba, RgbaImage};
use serde_json::Value;

use super::*;
use crate::format::tiled::programs::output;

/// A TMJ file, with its tileset and that one's picture.
struct Map {
    map: Value,
    picture: RgbaImage,
}

impl Map {
    #[track_caller]
    fn at(path: PathBuf) -> Self {
        let map: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        assert_eq!(map["tilesets"].as_array().unwrap().len(), 1);
        let picture = path.with_file_name(map["tilesets"][0]["image"].as_str().unwrap());
        Self { map, picture: image::open(picture).unwrap().into_rgba8() }
    }

    fn set(&self) -> &Value {
        &self.map["tilesets"][0]
    }

    /// The ids of its tiles, by their kinds and what else tells them apart.
    fn ids(&self) -> BTreeMap<String, u64> {
        let name = |tile: &Value| {
            let all = tile["properties"].as_array().unwrap().iter();
            let own = ["facing", "frame", "low", "open", "part.1", "part.2"];
            let own = all.filter(|it| own.contains(&it["name"].as_str().unwrap()));
            let own = own.map(|it| format!(" {}={}", it["name"], it["value"]).replace('"', ""));
            tile["type"].as_str().unwrap().to_owned() + &String::from_iter(own)
        };
        let tiles = self.set()["tiles"].as_array().unwrap().iter();
        tiles.map(|tile| (name(tile), tile["id"].as_u64().unwrap())).collect()
    }

    fn count(&self, kind: &str) -> usize {
        self.ids().keys().filter(|it| it.split(' ').next() == Some(kind)).count()
    }

    /// The id of the tile on the first cell of a layer.
    fn first_on(&self, name: &str) -> u64 {
        let mut layers = self.map["layers"].as_array().unwrap().iter();
        layers.find(|it| it["name"] == name).unwrap()["data"][0].as_u64().unwrap() - 1
    }

    fn pixels(&self, id: u64) -> RgbaImage {
        let [columns, width, height] = ["columns", "tilewidth", "tileheight"]
            .map(|it| self.set()[it].as_u64().unwrap() as u32);
        let (x, y) = (id as u32 % columns * width, id as u32 / columns * height);
        self.picture.view(x, y, width, height).to_image()
    }
}

fn furnished(fields: &str, kinds: &[&str]) -> String {
    level_with(fields, &Vec::from_iter(kinds.iter().map(|it| format!("{it:?}"))))
}

/// A look that is the whole of the picture called `stem`.
fn sprite(stem: &str, [width, height]: [u32; 2]) -> String {
    let frames = format!("[(x: 0, y: 0, width: {width}, height: {height})]");
    let anchor = (width / 2, height);
    format!(
        r#"Sprite((image: "{stem}.png", shape: Upright, anchor: {anchor:?}, frames: {frames}))"#
    )
}

fn alone(scratch: &Scratch, name: &str, tiles: Option<Tiles>) -> PathBuf {
    let (path, mut options) = (scratch.path(name), Options::default());
    options.tiles = tiles;
    assert_eq!(format::write(&read(scratch.path("a.ron")), &path, &options).unwrap(), []);
    path
}

#[test]
fn levels_share_the_tiles_that_they_use_with_what_those_become_in_play() {
    let scratch = Scratch::new();
    let guard = r#"fields: [(name: "guard", type: Kind)], custom: {"guard": "skeleton"},"#;
    scratch.file("tale/a.ron", furnished("", &["barrel", "chest"]));
    scratch.file("tale/b.ron", furnished(guard, &["barrel", "goblin"]));
    export(&scratch, "tmj");
    let [a, b] = ["out/a.tmj", "out/b.tmj"].map(|it| Map::at(scratch.path(it)));
    assert_eq!(a.set(), b.set());
    let kinds = ["stone", "barrel", "chest", "goblin", "skeleton", "brick-wall"];
    assert_eq!(kinds.map(|it| a.count(it)), [1, 1, 2, 4, 4, 0]);
    assert_eq!(a.ids().len(), 12);
    assert!(a.ids().values().all(|&id| a.pixels(id).pixels().any(|it| it[3] > 0)));
    assert!(a.picture.width().max(a.picture.height()) < 512);
    for name in ["a", "b"] {
        let [was, is] = [format!("tale/{name}.ron"), format!("out/{name}.tmj")];
        assert!(read(scratch.path(&was)) == read(scratch.path(&is)), "{name}");
    }
}

#[test]
fn ids_stay_as_tiles_and_levels_come_and_go() {
    let scratch = Scratch::new();
    let mut known = BTreeMap::new();
    for (name, kinds) in [
        ("m", &["chest", "barrel"][..]),
        ("a", &["crate", "goblin"]),
        ("m", &["pillar"]),
        ("a", &[]),
        ("m", &["barrel", "altar", "goblin"]),
    ] {
        scratch.file(&format!("tale/{name}.ron"), furnished("", kinds));
        assert_eq!(export(&scratch, "tmj").warnings, []);
        for (tile, id) in Map::at(scratch.path("out/m.tmj")).ids() {
            assert_eq!(*known.entry(id).or_insert(tile.clone()), tile);
            assert_eq!(known.values().filter(|it| **it == tile).count(), 1, "{tile} has moved");
        }
    }
    assert_eq!(Map::at(scratch.path("out/m.tmj")).count("chest"), 0);
    assert_eq!(names_in(&scratch.path("out")), ["a.tmj", "m.tmj", "tale-atlas.png"]);
}

#[test]
fn kinds_of_one_name_have_one_tile_only_if_they_are_the_same() {
    let scratch = Scratch::new();
    let colours =
        [("red", [200, 0, 0, 255]), ("blue", [0, 0, 200, 255]), ("green", [0, 200, 0, 255])];
    let add = |name: &str, colour: &str| {
        let look = sprite(colour, [20, 20]);
        let kinds = format!(r#"kinds: [(name: "my:urn", group: Prop, look: {look})],"#);
        scratch.file(&format!("tale/{name}.ron"), furnished(&kinds, &["my:urn"]));
    };
    [("b", "red"), ("c", "blue"), ("d", "red")].into_iter().for_each(|(name, it)| add(name, it));
    for (name, colour) in colours {
        RgbaImage::from_pixel(20, 20, Rgba(colour))
            .save(scratch.path(&format!("tale/{name}.png")))
            .unwrap();
    }
    let urn = |name: &str, colour: usize| {
        let map = Map::at(scratch.path(&format!("out/{name}.tmj")));
        let id = map.first_on("center");
        assert!(map.pixels(id).pixels().any(|it| it.0 == colours[colour].1), "{name}");
        id
    };
    export(&scratch, "tmj");
    let ids = [urn("b", 0), urn("c", 1), urn("d", 0)];
    assert!(ids[0] == ids[2] && ids[0] != ids[1]);
    add("a", "green");
    export(&scratch, "tmj");
    assert_eq!([urn("b", 0), urn("c", 1), urn("d", 0)], ids);
    assert!(!ids.contains(&urn("a", 2)));
}

#[test]
fn a_very_large_picture_does_not_enlarge_the_other_tiles() {
    let scratch = Scratch::new();
    let look = sprite("keep", [400, 500]);
    let kinds = format!(r#"name: "A", kinds: [(name: "my:keep", group: Prop, look: {look})],"#);
    let source = scratch.file("tale/a.ron", furnished(&kinds, &["my:keep", "barrel"]));
    RgbaImage::from_pixel(400, 500, Rgba([9; 4])).save(scratch.path("tale/keep.png")).unwrap();
    export(&scratch, "tmj");
    let map: Value = serde_json::from_slice(&fs::read(scratch.path("out/a.tmj")).unwrap()).unwrap();
    let [usual, large] = [0, 1].map(|nth| &map["tilesets"][nth]);
    assert!(usual["tilewidth"] == 80 && large["tilewidth"].as_u64() >= Some(400));
    assert_eq!(large["firstgid"], usual["tilecount"].as_u64().unwrap() + 1);
    assert!(read(scratch.path("out/a.tmj")).grid() == read(source).grid());
}

#[test]
fn levels_with_another_size_of_cell_share_another_tileset() {
    let scratch = Scratch::new();
    for (name, fields) in
        [("a", ""), ("b", "cell_size: (128, 64),"), ("c", "cell_size: (128, 64),")]
    {
        scratch.file(&format!("tale/{name}.ron"), furnished(fields, &["barrel"]));
    }
    export(&scratch, "tmj");
    let meant = ["a.tmj", "b.tmj", "c.tmj", "tale-128x64-atlas.png", "tale-atlas.png"];
    assert_eq!(names_in(&scratch.path("out")), meant);
    let width =
        |name: &str| Map::at(scratch.path(&format!("out/{name}.tmj"))).set()["tilewidth"].clone();
    assert_eq!(["a", "b", "c"].map(width), [80, 160, 160]);
}

#[test]
fn a_level_alone_has_all_tiles_or_its_own_and_imports_whole_either_way() {
    let scratch = Scratch::new();
    let source = read(scratch.file("a.ron", furnished("name: \"A\",", &["barrel", "chest"])));
    let [all, fixed, used] =
        [("all", None), ("fixed", Some(Tiles::Fixed)), ("used", Some(Tiles::Used))].map(
            |(name, tiles)| {
                let path = alone(&scratch, &format!("{name}.tmj"), tiles);
                assert!(read(&path) == source, "{name}");
                Map::at(path)
            },
        );
    let all_ids = all.ids();
    assert!(all_ids.len() > 800 && fixed.ids().keys().eq(used.ids().keys()));
    for (tile, id) in fixed.ids() {
        assert_eq!(all_ids[&tile], id);
        assert!(
            fixed.pixels(id) == all.pixels(id) && used.pixels(used.ids()[&tile]) == all.pixels(id)
        );
    }
    assert!(fixed.pixels(all_ids["goblin facing=South"]).pixels().all(|it| it[3] == 0));

    // Lua has the fixed ids, and the whole picture only while a Tiled map shares it.
    let size = || scratch.path("b-tiles.png").metadata().unwrap().len();
    alone(&scratch, "b.lua", None);
    assert!(size() < 100_000, "{}", size());
    for name in ["b.tmx", "b.lua"] {
        alone(&scratch, name, None);
        assert!(size() > 1_000_000);
    }
}

#[test]
fn a_map_whose_packed_tileset_is_lost_is_not_read_with_the_fixed_ids() {
    let scratch = Scratch::new();
    scratch.file("a.ron", furnished("", &["barrel"]));
    let path = alone(&scratch, "a.tmx", Some(Tiles::Used));
    fs::remove_file(scratch.path("a-atlas.tsx")).unwrap();
    let loaded = format::read(path).unwrap();
    assert!(loaded.warnings.iter().any(|it| it.to_string().contains("a-atlas.tsx")));
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_a_level_the_same_with_the_shared_tileset_as_with_all_tiles() {
    let scratch = Scratch::new();
    for project in ["gannet-light", "pond"] {
        let levels = LevelSet::of_folder(repository("dungeons").join(project)).unwrap();
        let [used, all] = [("used", Tiles::Used), ("all", Tiles::All)].map(|(name, tiles)| {
            let exported =
                format::write_project(&levels, scratch.path(name), &options("tmx", Some(tiles)));
            let picture = scratch.path("drawn.png");
            output("tmxrasterizer", &[&exported.unwrap().levels[0].path, &picture]);
            image::open(picture).unwrap().into_rgba8()
        });
        // Where own art enlarges the tiles, they cut less off the outlines of built-in kinds.
        let leeway = if project == "pond" { 100 } else { 0 };
        let differing = used.pixels().zip(all.pixels()).filter(|(a, b)| a != b).count();
        assert!(used.pixels().filter(|it| it[3] > 0).count() > 50_000, "{project}");
        assert!(used.dimensions() == all.dimensions() && differing <= leeway, "{project}");
    }
}
