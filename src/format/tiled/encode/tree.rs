//! A map or a tileset as nested lists and tables, which are nearly the same for JSON and Lua.

use std::borrow::Cow;

use super::{TILED_VERSION, VERSION, is_packed, lua, packed, type_of, wang_type};
use crate::catalog::{TileImage, Tileset, WangSet};
use crate::format::tiled::map::{Content, Layer, Map, Object, Properties, Shape};
use crate::grid::Value;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Json,
    Lua,
}

pub enum Tree<'a> {
    /// A float here is finite.
    Scalar(Value),
    List(Vec<Tree<'a>>),
    Table(Fields<'a>),
    /// The ids of a layer, and how many make a row.
    Tiles(&'a [u32], usize),
}

type Fields<'a> = Vec<(Cow<'static, str>, Tree<'a>)>;

macro_rules! fields {
    ($($key:tt: $value:expr),* $(,)?) => { vec![$((Cow::from($key), Tree::from($value))),*] };
}

macro_rules! scalar_from {
    ($($($source:ty),+ => |$it:ident| $value:expr;)*) => {
        $($(impl From<$source> for Tree<'_> {
            fn from($it: $source) -> Self {
                Self::Scalar($value)
            }
        })+)*
    };
}

scalar_from! {
    bool => |it| Value::Bool(it);
    i32, u32, usize => |it| Value::Int(it as i64);
    f64 => |it| if it.fract() == 0.0 { Value::Int(it as i64) } else { Value::Float(it) };
    f32 => |it| Value::Float(it.to_string().parse().unwrap_or_default());
    &str, &String => |it| Value::Text(it.to_owned());
    &Value => |it| match it {
        Value::Float(number) if !number.is_finite() => Value::Text(it.to_string()),
        _ => it.clone(),
    };
}

impl Tree<'_> {
    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Self> {
        let items = if let Self::List(items) = self { &items[..] } else { &[] };
        let fields = if let Self::Table(fields) = self { &fields[..] } else { &[] };
        items.iter().chain(fields.iter().map(|(_, item)| item))
    }

    /// Whether it goes on one line: it holds three scalars at most, and nothing else.
    pub fn is_short(&self) -> bool {
        self.children().enumerate().all(|(nth, it)| nth < 3 && matches!(it, Self::Scalar(_)))
    }
}

fn list<'a>(tables: impl Iterator<Item = Fields<'a>>) -> Tree<'a> {
    Tree::List(tables.map(Tree::Table).collect())
}

fn wang_set(set: &WangSet) -> Fields<'static> {
    let colours = set.colours.iter().map(|it| {
        fields!["name": &it.name, "color": &it.colour.to_string(), "tile": -1, "probability": it.probability]
    });
    let tiles = set.tiles.iter().map(|tile| {
        let marks = tile.marks.map(|mark| Tree::from(u32::from(mark)));
        fields!["tileid": tile.tile, "wangid": Tree::List(marks.into())]
    });
    fields!["name": &set.name, "type": wang_type(set), "tile": -1, "colors": list(colours), "wangtiles": list(tiles)]
}

/// The content of a TSJ file.
pub fn of_tileset(set: &Tileset) -> Tree<'static> {
    let mut fields = fields!["type": "tileset", "version": VERSION];
    fields.extend(Dialect::Json.tileset(set));
    Tree::Table(fields)
}

impl Dialect {
    pub fn map(self, map: &Map) -> Tree<'_> {
        let mut fields = match self {
            Self::Json => fields!["type": "map", "version": VERSION, "infinite": false],
            Self::Lua => fields!["version": "1.5", "luaversion": "5.1"],
        };
        let tilesets = map.tilesets.iter().map(|set| {
            let mut fields = fields!["firstgid": set.first_id];
            fields.extend(match set.file.as_ref().filter(|_| self == Self::Json) {
                Some(file) => fields!["source": file],
                None => self.tileset(set),
            });
            fields
        });
        let layers = map.layers.iter().enumerate();
        fields.extend(fields![
            "tiledversion": TILED_VERSION,
            "orientation": map.projection.orientation(),
            "renderorder": "right-down",
            "width": map.size.width(),
            "height": map.size.height(),
            "tilewidth": map.projection.cell[0],
            "tileheight": map.projection.cell[1],
            "nextlayerid": map.layers.len() + 1,
            "nextobjectid": map.next_object_id(),
            "properties": self.properties(&map.properties),
            "tilesets": list(tilesets),
            "layers": list(layers.map(|(index, layer)| self.layer(map, index, layer))),
        ]);
        Tree::Table(fields)
    }

    fn tileset(self, set: &Tileset) -> Fields<'static> {
        let [width, height] = set.tile;
        let (orientation, [across, down]) =
            set.diamond.map_or(("orthogonal", set.tile), |it| ("isometric", it));
        let grid = fields!["orientation": orientation, "width": across, "height": down];
        let mut fields = fields![
            "name": &set.name,
            "tilewidth": width,
            "tileheight": height,
            "spacing": set.spacing,
            "margin": set.margin,
            "columns": set.columns,
            "tilecount": set.count,
            "objectalignment": set.alignment.as_deref().unwrap_or("unspecified"),
            "tileoffset": Tree::Table(fields!["x": set.offset[0], "y": set.offset[1]]),
            "grid": Tree::Table(grid),
            "properties": self.properties(&set.properties),
            "wangsets": list(set.wang_sets.iter().map(wang_set)),
        ];
        let image = |image: &Option<TileImage>, [across, down]: [&'static str; 2]| {
            let Some(TileImage { path, size, clear }) = image else { return Vec::new() };
            let mut fields = fields!["image": path, across: size[0], down: size[1]];
            fields.extend(clear.iter().flat_map(|it| fields!["transparentcolor": &it.to_string()]));
            fields
        };
        let size_keys = ["imagewidth", "imageheight"];
        fields.extend(image(&set.image, size_keys));
        let size_keys = if self == Self::Lua { ["width", "height"] } else { size_keys };
        let tiles = set.tiles.iter().map(|(&id, tile)| {
            let properties = self.properties(&tile.properties);
            let mut fields = fields!["id": id, "type": &tile.class, "properties": properties];
            fields.extend(image(&tile.image, size_keys));
            fields.extend(tile.probability.iter().flat_map(|&it| fields!["probability": it]));
            if !tile.animation.is_empty() {
                let frames = tile
                    .animation
                    .iter()
                    .map(|it| fields!["tileid": it.tile, "duration": it.milliseconds]);
                fields.extend(fields!["animation": list(frames)]);
            }
            fields
        });
        fields.extend(fields!["tiles": list(tiles)]);
        fields
    }

    fn layer<'a>(self, map: &Map, index: usize, layer: &'a Layer) -> Fields<'a> {
        let mut fields = fields![
            "id": index + 1,
            "name": &layer.meta.name,
            "x": 0,
            "y": 0,
            "visible": layer.visible,
            "locked": layer.locked,
            "opacity": 1,
            "offsetx": layer.offset.x,
            "offsety": layer.offset.y,
            "parallaxx": 1,
            "parallaxy": 1,
            "properties": self.properties(&layer.meta.properties),
        ];
        let (width, height) = (map.size.width() as usize, map.size.height());
        match &layer.content {
            Content::Tiles(tiles) => {
                fields.extend(fields!["type": "tilelayer", "width": width, "height": height]);
                fields.extend(match self {
                    Self::Lua => fields!["encoding": "lua", "data": Tree::Tiles(tiles, width)],
                    Self::Json if is_packed(map, index) => {
                        fields!["encoding": "base64", "compression": "zlib", "data": &packed(tiles)]
                    }
                    Self::Json => fields!["data": Tree::Tiles(tiles, width)],
                });
            }
            Content::Objects(objects) => fields.extend(fields![
                "type": "objectgroup",
                "draworder": "topdown",
                "objects": list(objects.iter().map(|object| self.object(object))),
            ]),
        }
        fields
    }

    fn object(self, object: &Object) -> Fields<'static> {
        let Object { id, meta, at, size, rotation, shape } = object;
        let mut fields = fields![
            "id": *id,
            "name": &meta.name,
            "type": &meta.class,
            "x": at.x,
            "y": at.y,
            "width": size.x,
            "height": size.y,
            "rotation": *rotation,
            "visible": true,
            "properties": self.properties(&meta.properties),
        ];
        let shape = match shape {
            Shape::Polyline(points) => {
                let points = points.iter().map(|at| fields!["x": at.x, "y": at.y]);
                fields.extend(fields!["polyline": list(points)]);
                "polyline"
            }
            Shape::Point => "point",
            _ => "rectangle",
        };
        match self {
            Self::Lua => fields.extend(fields!["shape": shape]),
            Self::Json => fields.extend((shape == "point").then(|| (shape.into(), true.into()))),
        }
        fields
    }

    fn properties(self, properties: &Properties) -> Tree<'static> {
        let all = properties.iter();
        let key = |name| format!("[{}]", lua::quoted(name)).into();
        match self {
            Self::Lua => Tree::Table(all.map(|(name, value)| (key(name), value.into())).collect()),
            Self::Json => {
                list(all.map(|(name, it)| fields!["name": name, "type": type_of(it), "value": it]))
            }
        }
    }
}
