//! Other people's maps, against the facts that were decoded from them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use undercroft::dungeon::Dungeon;
use undercroft::format;
use undercroft::game::defense::Defense;
use undercroft::game::{Game, Outcome};
use undercroft::grid::{Cell, Size};

use super::programs::save_in_tiled;
use super::{assert_holds, export, json, warnings};
use crate::places::{Scratch, corpus};

#[derive(Deserialize)]
struct Facts {
    width: i32,
    height: i32,
    orientation: String,
    infinite: bool,
    used_bounds: [i32; 4],
    tile_layers: Vec<LayerFacts>,
    polylines: Vec<Vec<[f64; 2]>>,
    tilewidth: f64,
    tileheight: f64,
}

#[derive(Deserialize)]
struct LayerFacts {
    non_empty: u64,
    flipped: u64,
    gid_sum: u64,
}

/// How many tiles there are, how many are flipped, and the sum of their ids.
fn totals(layers: &[Value]) -> [u64; 3] {
    let ids = layers.iter().flat_map(|layer| layer["data"].as_array().unwrap());
    ids.map(|id| id.as_u64().unwrap()).fold([0; 3], |[count, flipped, sum], id| {
        [count + u64::from(id != 0), flipped + u64::from(id >> 29 != 0), sum + (id & 0x0fff_ffff)]
    })
}

fn assert_routes(name: &str, dungeon: &Dungeon, facts: &Facts) {
    assert_eq!(dungeon.routes().len(), facts.polylines.len(), "{name}");
    let across = if facts.orientation == "isometric" { facts.tileheight } else { facts.tilewidth };
    let [left, top, ..] = if facts.infinite { facts.used_bounds } else { [0; 4] };
    let (size, whole) = (dungeon.grid().size(), |cells: f64| (cells + 0.05).floor() as i32);
    // The facts leave out rotation, which only a second line has.
    for (route, line) in dungeon.routes().iter().zip(&facts.polylines).take(1) {
        let cell = |&[x, y]: &[f64; 2]| {
            let (x, y) = (whole(x / across) - left, whole(y / facts.tileheight) - top);
            Cell::new(x.clamp(0, size.width() - 1), y.clamp(0, size.height() - 1))
        };
        let mut expected: Vec<_> = line.iter().map(cell).collect();
        expected.dedup();
        assert_eq!(route.waypoints, expected, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared/corpus and Tiled"]
fn every_map_imports_as_its_facts_say_and_goes_back_with_the_same_tiles() {
    let all: BTreeMap<String, Facts> =
        serde_json::from_value(json(&corpus("tiled/facts.json"))).unwrap();
    assert_eq!(all.len(), 16);
    for (name, facts) in all {
        let loaded = format::read(corpus("tiled").join(&name));
        if facts.orientation == "hexagonal" {
            assert!(loaded.unwrap_err().to_string().contains("orientation is hexagonal"));
            continue;
        }
        let loaded = loaded.unwrap();
        assert!(warnings(&loaded).iter().all(|it| it.starts_with("dropped")), "{name}");
        let (dungeon, [left, top, right, bottom]) = (&loaded.dungeon, facts.used_bounds);
        let size = match facts.infinite {
            true => Size::new(right - left + 1, bottom - top + 1),
            false => Size::new(facts.width, facts.height),
        };
        assert_eq!(dungeon.grid().size(), size.unwrap(), "{name}");
        let floor = dungeon.grid().blocks().filter(|(_, block)| block.has_ground());
        assert_eq!(floor.count() as u64, facts.tile_layers[0].non_empty, "{name}");
        assert!(dungeon.grid().edges().all(|(.., edge)| !edge.is_wall() && !edge.is_door()));
        assert_routes(&name, dungeon, &facts);

        let scratch = Scratch::new();
        export(dungeon, &scratch.path("a.tmx"), None);
        save_in_tiled(&scratch.path("a.tmx"), &scratch.path("b.tmj"));
        assert_holds(&scratch.path("b.tmj"), dungeon);
        let mut layers = json(&scratch.path("b.tmj"))["layers"].as_array().unwrap().clone();
        layers.retain(|it| {
            ["ground", "cover"].iter().any(|name| it["name"].as_str().unwrap().starts_with(name))
        });
        let sum = |layers: &[LayerFacts]| {
            let parts: [fn(&LayerFacts) -> u64; 3] =
                [|it| it.non_empty, |it| it.flipped, |it| it.gid_sum];
            parts.map(|part| layers.iter().map(part).sum::<u64>())
        };
        assert_eq!(totals(&layers[..1]), sum(&facts.tile_layers[..1]), "{name}");
        assert_eq!(totals(&layers), sum(&facts.tile_layers), "{name}");
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn the_tower_defence_level_plays_to_the_end() {
    for name in ["level.tmx", "level.tmj"] {
        let dungeon =
            format::read(corpus("tiled/tower-defence/levels").join(name)).unwrap().dungeon;
        let mut game = Defense::new(&dungeon, 1).unwrap();
        game.apply(undercroft::game::defense::Command::CallWave).unwrap();
        while game.outcome().is_none() {
            game.tick();
        }
        assert_eq!(game.outcome(), Some(Outcome::Lost), "with no towers, the mobs arrive");
    }
}
