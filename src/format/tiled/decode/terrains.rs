//! A tileset's terrain sets: those of Tiled 1.5 and later, and the corner terrains before them.

use super::{DecodeError, Node};
use crate::catalog::{Marks, TerrainSet, WangColour, WangSet, WangTile};
use crate::format::tiled::losses::Losses;
use crate::grid::Colour;

pub fn of(tileset: &Node, losses: &mut Losses) -> Result<Vec<WangSet>, DecodeError> {
    let mut sets = Vec::from_iter(corner_terrains(tileset)?);
    for node in tileset.listed("wangsets", "wangset") {
        let colours = node.each("wangcolor").map(colour);
        let colours: Vec<_> = colours.collect::<Result<_, _>>()?;
        let tiles = node.each("wangtile").map(|tile| {
            let marks = numbers(tile, "wangid").map(|mark| mark.parse().ok());
            let marks =
                marks.collect::<Option<Vec<u8>>>().and_then(|all| Marks::try_from(all).ok());
            let marks =
                marks.filter(|all| all.iter().all(|&mark| usize::from(mark) <= colours.len()));
            Ok(tile.integer("tileid")?.zip(marks).map(|(tile, marks)| WangTile { tile, marks }))
        });
        match tiles.collect::<Result<Option<_>, DecodeError>>()? {
            Some(tiles) => sets.push(WangSet { name: node.string("name"), colours, tiles }),
            None => losses.add(1, "terrain set", "that Tiled 1.5 or later has not saved"),
        }
    }
    Ok(sets)
}

/// The weight that `node` states, where that isn't 1.
pub fn probability(node: &Node) -> Result<Option<f32>, DecodeError> {
    let stated =
        node.number("probability")?.map(|it| (it as f32).clamp(0.0, TerrainSet::MAX_WEIGHT));
    Ok(stated.filter(|&it| it != 1.0))
}

fn colour(node: &Node) -> Result<WangColour, DecodeError> {
    let colour = Colour::try_from(node.string("color")).unwrap_or(Colour::from_hex(0xff0000));
    Ok(WangColour {
        name: node.string("name"),
        colour,
        probability: probability(node)?.unwrap_or(1.0),
    })
}

fn numbers<'a>(node: &'a Node, name: &str) -> impl Iterator<Item = &'a str> {
    node.get(name).unwrap_or_default().split(',').map(str::trim)
}

fn corner_terrains(tileset: &Node) -> Result<Option<WangSet>, DecodeError> {
    let types = tileset.listed("terraintypes", "terrain");
    let colours: Vec<_> =
        types.take(TerrainSet::MAX_TERRAINS).map(colour).collect::<Result<_, _>>()?;
    let mut tiles = Vec::new();
    for node in tileset.each("tile").filter(|tile| tile.get("terrain").is_some()) {
        let mut marks = Marks::default();
        // North-west, north-east, south-west and south-east, each counted from 0.
        for (place, number) in [7, 1, 5, 3].into_iter().zip(numbers(node, "terrain")) {
            let known = number.parse::<u8>().ok().filter(|&it| usize::from(it) < colours.len());
            marks[place] = known.map_or(0, |number| number + 1);
        }
        tiles.extend(node.integer("id")?.map(|tile| WangTile { tile, marks }));
    }
    Ok((!colours.is_empty()).then(|| WangSet { name: "Terrains".into(), colours, tiles }))
}
