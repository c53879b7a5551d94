//! TMJ and Lua, which are nearly the same nest of tables.

use std::io::{self, Write};

use super::{TILED_VERSION, VERSION, is_packed, packed, type_of, write_rows};
use crate::catalog::{TileImage, Tileset};
use crate::format::tiled::map::{Content, Layer, Map, Object, Properties, Shape};
use crate::grid::Value;

/// LuaJIT refuses a function with 65,536 tables in it, so longer lists than this are split.
const MAX_TABLES: usize = 16_000;
const JOIN: &str = "(function(parts) local all = {} for _, part in ipairs(parts) do \
    for _, item in ipairs(part()) do all[#all + 1] = item end end return all end)";

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Json,
    Lua,
}

enum Item<'a> {
    /// A number, true or false.
    Bare(String),
    Text(String),
    List(Vec<Item<'a>>),
    Table(Fields<'a>),
    /// A table whose keys are the user's.
    Named(&'a Properties),
    Rows(&'a [u32], usize),
}

type Fields<'a> = Vec<(&'static str, Item<'a>)>;

macro_rules! fields {
    ($($key:literal: $value:expr),* $(,)?) => { vec![$(($key, Item::from($value))),*] };
}

macro_rules! item_from {
    ($variant:ident: $($source:ty),*) => {
        $(impl From<$source> for Item<'_> {
            fn from(value: $source) -> Self {
                Self::$variant(value.to_string())
            }
        })*
    };
}

item_from!(Bare: bool, i32, u32, usize, f64);
item_from!(Text: &str, &String);

impl From<&Value> for Item<'_> {
    fn from(value: &Value) -> Self {
        match value {
            Value::Float(number) if number.is_finite() => Self::Bare(format!("{number:?}")),
            Value::Bool(_) | Value::Int(_) => Self::Bare(value.to_string()),
            _ => Self::Text(value.to_string()),
        }
    }
}

impl Item<'_> {
    /// How many tables it is made of.
    fn tables(&self) -> usize {
        match self {
            Self::Bare(_) | Self::Text(_) => 0,
            Self::Named(_) | Self::Rows(..) => 1,
            Self::List(items) => 1 + items.iter().map(Self::tables).sum::<usize>(),
            Self::Table(fields) => 1 + fields.iter().map(|(_, item)| item.tables()).sum::<usize>(),
        }
    }
}

fn list<'a>(tables: impl Iterator<Item = Fields<'a>>) -> Item<'a> {
    Item::List(tables.map(Item::Table).collect())
}

pub fn write_tileset(set: &Tileset, out: &mut dyn Write) -> io::Result<()> {
    let mut fields = fields!["type": "tileset", "version": VERSION];
    fields.extend(Dialect::Json.tileset(set));
    Dialect::Json.write(&Item::Table(fields), 0, out)?;
    writeln!(out)
}

impl Dialect {
    pub fn write_map(self, map: &Map, out: &mut dyn Write) -> io::Result<()> {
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
            "orientation": map.plane.orientation(),
            "renderorder": "right-down",
            "width": map.size.width(),
            "height": map.size.height(),
            "tilewidth": map.plane.cell[0],
            "tileheight": map.plane.cell[1],
            "nextlayerid": map.layers.len() + 1,
            "nextobjectid": map.next_object_id(),
            "properties": self.properties(&map.properties),
            "tilesets": list(tilesets),
            "layers": list(layers.map(|(index, layer)| self.layer(map, index, layer))),
        ]);
        if self == Self::Lua {
            write!(out, "return ")?;
        }
        self.write(&Item::Table(fields), 0, out)?;
        writeln!(out)
    }

    fn tileset(self, set: &Tileset) -> Fields<'_> {
        let [width, height] = set.tile;
        let grid = fields!["orientation": "orthogonal", "width": width, "height": height];
        let mut fields = fields![
            "name": &set.name,
            "tilewidth": width,
            "tileheight": height,
            "spacing": set.spacing,
            "margin": set.margin,
            "columns": set.columns,
            "tilecount": set.count,
            "objectalignment": set.alignment.as_deref().unwrap_or("unspecified"),
            "tileoffset": Item::Table(fields!["x": set.offset[0], "y": set.offset[1]]),
            "grid": Item::Table(grid),
            "properties": self.properties(&set.properties),
            "wangsets": Item::List(Vec::new()),
        ];
        let image = |image: &Option<TileImage>, [across, down]: [&'static str; 2]| match image {
            Some(TileImage { path, size, clear }) => {
                let mut fields = fields!["image": path];
                fields.extend([(across, size[0].into()), (down, size[1].into())]);
                fields.extend(clear.map(|it| ("transparentcolor", Item::Text(it.to_string()))));
                fields
            }
            None => Vec::new(),
        };
        let size_keys = ["imagewidth", "imageheight"];
        fields.extend(image(&set.image, size_keys));
        let size_keys = if self == Self::Lua { ["width", "height"] } else { size_keys };
        let tiles = set.tiles.iter().map(|(&id, tile)| {
            let properties = self.properties(&tile.properties);
            let mut fields = fields!["id": id, "type": &tile.class, "properties": properties];
            fields.extend(image(&tile.image, size_keys));
            fields
        });
        fields.push(("tiles", list(tiles)));
        fields
    }

    fn layer<'a>(self, map: &Map, index: usize, layer: &'a Layer) -> Fields<'a> {
        let mut fields = fields![
            "id": index + 1,
            "name": &layer.label.name,
            "x": 0,
            "y": 0,
            "visible": layer.visible,
            "locked": layer.locked,
            "opacity": 1,
            "offsetx": layer.offset.x,
            "offsety": layer.offset.y,
            "parallaxx": 1,
            "parallaxy": 1,
            "properties": self.properties(&layer.label.properties),
        ];
        let (width, height) = (map.size.width() as usize, map.size.height());
        match &layer.content {
            Content::Tiles(tiles) => {
                fields.extend(fields!["type": "tilelayer", "width": width, "height": height]);
                fields.extend(match self {
                    Self::Lua => fields!["encoding": "lua", "data": Item::Rows(tiles, width)],
                    Self::Json if is_packed(map, index) => {
                        fields!["encoding": "base64", "compression": "zlib", "data": &packed(tiles)]
                    }
                    Self::Json => fields!["data": Item::Rows(tiles, width)],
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

    fn object(self, object: &Object) -> Fields<'_> {
        let Object { id, label, at, size, rotation, shape } = object;
        let mut fields = fields![
            "id": *id,
            "name": &label.name,
            "type": &label.class,
            "x": at.x,
            "y": at.y,
            "width": size.x,
            "height": size.y,
            "rotation": *rotation,
            "visible": true,
            "properties": self.properties(&label.properties),
        ];
        let shape = match shape {
            Shape::Polyline(points) => {
                let points = points.iter().map(|at| fields!["x": at.x, "y": at.y]);
                fields.push(("polyline", list(points)));
                "polyline"
            }
            Shape::Point => "point",
            _ => "rectangle",
        };
        match self {
            Self::Lua => fields.push(("shape", shape.into())),
            Self::Json => fields.extend((shape == "point").then(|| (shape, true.into()))),
        }
        fields
    }

    fn properties(self, properties: &Properties) -> Item<'_> {
        match self {
            Self::Lua => Item::Named(properties),
            Self::Json => list(properties.iter().map(
                |(name, value)| fields!["name": name, "type": type_of(value), "value": value],
            )),
        }
    }

    fn write(self, item: &Item, depth: usize, out: &mut dyn Write) -> io::Result<()> {
        let brackets = if self == Self::Lua { ['{', '}'] } else { ['[', ']'] };
        match item {
            Item::Bare(text) => out.write_all(text.as_bytes()),
            Item::Text(text) => out.write_all(self.quoted(text).as_bytes()),
            Item::Rows(tiles, width) => {
                write!(out, "{}", brackets[0])?;
                write_rows(tiles, *width, out)?;
                write!(out, "{:depth$}{}", "", brackets[1])
            }
            Item::List(items) if self == Self::Lua && item.tables() > MAX_TABLES => {
                self.write_in_parts(items, depth, out)
            }
            Item::List(items) => {
                let items = items.iter().map(|item| (String::new(), item));
                self.write_all(items, brackets, depth, out)
            }
            Item::Table(fields) => {
                let [before, after] = if self == Self::Lua { ["", " = "] } else { ["\"", "\": "] };
                let fields = fields.iter().map(|(key, item)| ([before, key, after].concat(), item));
                self.write_all(fields, ['{', '}'], depth, out)
            }
            Item::Named(properties) => {
                let items: Vec<_> = properties.values().map(Item::from).collect();
                let keys = properties.keys().map(|name| format!("[{}] = ", self.quoted(name)));
                self.write_all(keys.zip(&items), ['{', '}'], depth, out)
            }
        }
    }

    /// Writes a Lua list as functions that each return a part of it, and one that joins them.
    fn write_in_parts(self, items: &[Item], depth: usize, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{JOIN}({{ function() return {{")?;
        let mut tables = 0;
        for item in items {
            tables += item.tables();
            if tables > MAX_TABLES {
                writeln!(out, "}} end, function() return {{")?;
                tables = item.tables();
            }
            self.write(item, depth + 1, out)?;
            writeln!(out, ",")?;
        }
        write!(out, "}} end }})")
    }

    /// Writes keys and items between `brackets`, on one line if they are few and plain.
    fn write_all<'a>(
        self,
        entries: impl ExactSizeIterator<Item = (String, &'a Item<'a>)> + Clone,
        brackets: [char; 2],
        depth: usize,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let is_plain = |(_, item): (_, &Item)| matches!(item, Item::Bare(_) | Item::Text(_));
        let is_short = entries.len() <= 3 && entries.clone().all(is_plain);
        let gap = |depth| if is_short { " ".to_owned() } else { format!("\n{:depth$}", "") };
        write!(out, "{}", brackets[0])?;
        let mut separator = "";
        for (key, item) in entries {
            write!(out, "{separator}{}{key}", gap(depth + 1))?;
            self.write(item, depth + 1, out)?;
            separator = ",";
        }
        write!(out, "{}{}", gap(depth), brackets[1])
    }

    fn quoted(self, text: &str) -> String {
        if self == Self::Json {
            return serde_json::Value::from(text).to_string();
        }
        let mut quoted = String::from('"');
        for letter in text.chars() {
            match letter {
                '"' | '\\' | '\n' | '\r' => quoted.extend(letter.escape_default()),
                // Lua 5.1 has only decimal escapes.
                _ if letter.is_ascii_control() => quoted += &format!("\\{:03}", letter as u8),
                _ => quoted.push(letter),
            }
        }
        quoted + "\""
    }
}
