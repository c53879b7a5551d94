//! Tilesets.

use std::path::Path;

use glam::DVec2;

use super::{Node, Syntax, VERSION, differs, properties, rebase, rebase_from_home, set_path, tidy};
use crate::catalog::{MarkedParts, Tile, TileImage, TileShape, Tileset, WangSet};
use crate::file::{self, AssetSource};
use crate::format::tiled::map::{Map, Properties};
use crate::format::tiled::markup::Document;
use crate::format::tiled::schema::{COLLIDABLE, COPY_OF};
use crate::grid::Value;

/// The tree of the tileset's own file.
pub fn tileset_file(set: &Tileset) -> Node<'static> {
    let mut node = spelt_out(set);
    node.set("version", VERSION);
    node
}

/// The tileset as `map`, in `folder`, lists it. JSON's copy of a tileset's file names that file, so
/// that TMX can link to it again.
pub fn listed<'a>(set: &'a Tileset, map: &Map, syntax: Syntax, folder: &Path) -> Node<'a> {
    let inside =
        Some(Node::of_markup(&set.markup, "tileset")).filter(|it| !it.attributes.is_empty());
    let stays_linked = match syntax {
        Syntax::Xml => true,
        Syntax::Json => inside.is_none() && (!map.is_self_contained || set.is_unread()),
        Syntax::Lua => false,
    };
    if let Some(file) = set.file.as_ref().filter(|_| stays_linked) {
        return Node::new("tileset").with("firstgid", set.first_id).with("source", file);
    }
    let own = inside.or_else(|| read(set.file.as_ref()?, folder));
    let mut node = own.unwrap_or_else(|| spelt_out(set));
    node.set("firstgid", set.first_id);
    match &set.file {
        Some(file) if syntax == Syntax::Json => node.set(COPY_OF, file),
        _ => node.remove(COPY_OF),
    }
    // Tiled needs these in JSON, and old files lack them.
    for (key, number) in [("tilecount", set.count), ("columns", set.columns)] {
        if syntax != Syntax::Xml && set.image.is_some() && node.get(key).is_none() {
            node.set(key, number);
        }
    }
    let relink = |owner: &mut Node, image: Option<&TileImage>| {
        let Some(TileImage { path, size: [width, height], .. }) = image else { return };
        let node = owner.child_mut("image");
        set_path(node, "source", path);
        // Tiled measures the picture, but engines believe the file.
        if map.is_self_contained && *width > 0 {
            node.set("width", width);
            node.set("height", height);
        }
    };
    match set.file.as_ref().filter(|_| set.markup.is_empty()) {
        Some(file) => rebase(&mut node, file),
        None => rebase_from_home(&mut node, map),
    }
    relink(&mut node, set.image.as_ref());
    for tile in node.children.iter_mut().filter(|child| child.tag == "tile") {
        let own = tile.integer("id").ok().flatten().and_then(|id| set.tiles.get(&id));
        relink(tile, own.and_then(|it| it.image.as_ref()));
    }
    node
}

fn read(name: &str, folder: &Path) -> Option<Node<'static>> {
    let path = AssetSource::disk().locate(folder, name).ok().filter(|path| path.is_file())?;
    let text = file::read_text(&path).ok()?;
    Some(Document::parse(&path, &text, "tileset").ok()?.root.into_owned())
        .filter(|it| it.tag == "tileset")
}

/// All that the catalog knows of it.
fn spelt_out(set: &Tileset) -> Node<'static> {
    let mut node = Node::new("tileset")
        .with("name", &set.name)
        .with("tilewidth", set.tile[0])
        .with("tileheight", set.tile[1])
        .with("spacing", set.spacing)
        .with("margin", set.margin)
        .with("tilecount", set.count)
        .with("columns", set.columns)
        .with("objectalignment", set.alignment.as_deref().unwrap_or("unspecified"));
    properties::update(&mut node, &Properties::new(), &set.properties);
    node.children
        .insert(0, Node::new("tileoffset").with("x", set.offset[0]).with("y", set.offset[1]));
    let grid = set.diamond.map(|[width, height]| {
        Node::new("grid")
            .with("orientation", "isometric")
            .with("width", width)
            .with("height", height)
    });
    let wang_sets = Node::new("wangsets").holding(set.wang_sets.iter().map(wang_set));
    node.holding(set.image.as_ref().map(image))
        .holding(grid)
        .holding(set.tiles.iter().map(|(&id, it)| tile(id, it, set)))
        .holding(Some(wang_sets).filter(|it| !it.children.is_empty()))
}

fn tile(id: u32, tile: &Tile, set: &Tileset) -> Node<'static> {
    let mut node = Node::new("tile").with("id", id).with("type", &tile.class);
    tile.probability.inspect(|weight| node.set("probability", weight));
    properties::update(&mut node, &Properties::new(), &tile.properties);
    let frames = tile
        .animation
        .iter()
        .map(|it| Node::new("frame").with("tileid", it.tile).with("duration", it.milliseconds));
    let animation =
        Some(Node::new("animation").holding(frames)).filter(|it| !it.children.is_empty());
    node.holding(tile.image.as_ref().map(image))
        .holding(tile.shape.map(|it| shape(it, set)))
        .holding(animation)
}

fn shape(TileShape { corners, is_collidable }: TileShape, set: &Tileset) -> Node<'static> {
    // In a tileset with a diamond, Tiled measures along the edges of one at the bottom left.
    let [first, second, third, fourth] = corners.map(|at| match set.diamond {
        Some(diamond) => {
            let [width, height] = diamond.map(f64::from);
            let (across, down) =
                (at.x / width - 0.5, (at.y - f64::from(set.tile[1])) / height + 1.0);
            DVec2::new(down + across, down - across) * height
        }
        None => at,
    });
    let mut object =
        Node::new("object").with("id", 1).with("x", tidy(first.x)).with("y", tidy(first.y));
    let flag = is_collidable.then(|| (COLLIDABLE.to_owned(), Value::Bool(true)));
    properties::update(&mut object, &Properties::new(), &Properties::from_iter(flag));
    let object = if differs(first.y, second.y) {
        let points = [first, second, third, fourth].map(|at| at - first);
        let points = points.map(|at| format!("{},{}", tidy(at.x), tidy(at.y)));
        object.holding([Node::new("polygon").with("points", points.join(" "))])
    } else {
        object.with("width", tidy(third.x - first.x)).with("height", tidy(third.y - first.y))
    };
    Node::new("objectgroup").with("draworder", "index").holding([object])
}

fn wang_set(set: &WangSet) -> Node<'static> {
    let kind = match MarkedParts::of(set.tiles.iter().map(|tile| tile.marks)) {
        MarkedParts::Corners => "corner",
        MarkedParts::Edges => "edge",
        MarkedParts::Both => "mixed",
    };
    let colours = set.colours.iter().map(|it| {
        Node::new("wangcolor")
            .with("name", &it.name)
            .with("color", it.colour)
            .with("tile", -1)
            .with("probability", it.probability)
    });
    let tiles = set.tiles.iter().map(|it| {
        Node::new("wangtile")
            .with("tileid", it.tile)
            .with("wangid", it.marks.map(|mark| mark.to_string()).join(","))
    });
    Node::new("wangset")
        .with("name", &set.name)
        .with("type", kind)
        .with("tile", -1)
        .holding(colours)
        .holding(tiles)
}

fn image(TileImage { path, size: [width, height], clear }: &TileImage) -> Node<'static> {
    let mut node =
        Node::new("image").with("source", path).with("width", width).with("height", height);
    clear.inspect(|colour| node.set("trans", colour));
    node
}
