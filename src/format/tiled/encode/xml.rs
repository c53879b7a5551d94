//! TMX and TSX.

use std::fmt::Display;
use std::io::{self, Write};

use super::{TILED_VERSION, VERSION, is_packed, packed, type_of, write_rows};
use crate::catalog::{TileImage, Tileset};
use crate::format::tiled::map::{Content, Layer, Map, Object, Properties, Shape};

type Attributes<'a> = [(&'a str, &'a dyn Display)];

/// Whether XML has no way at all to hold `letter`.
pub fn is_forbidden(letter: char) -> bool {
    matches!(letter, '\0'..' ' | '\u{fffe}' | '\u{ffff}') && !matches!(letter, '\t' | '\n' | '\r')
}

pub fn write_map(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    let mut xml = Xml::start(out)?;
    xml.open(
        "map",
        &[
            ("version", &VERSION),
            ("tiledversion", &TILED_VERSION),
            ("orientation", &map.plane.orientation()),
            ("renderorder", &"right-down"),
            ("width", &map.size.width()),
            ("height", &map.size.height()),
            ("tilewidth", &map.plane.cell[0]),
            ("tileheight", &map.plane.cell[1]),
            ("infinite", &0),
            ("nextlayerid", &(map.layers.len() + 1)),
            ("nextobjectid", &map.next_object_id()),
        ],
    )?;
    xml.properties(&map.properties)?;
    for set in &map.tilesets {
        match &set.file {
            Some(file) => xml.leaf("tileset", &[("firstgid", &set.first_id), ("source", file)])?,
            None => xml.tileset(set, ("firstgid", &set.first_id))?,
        }
    }
    for (index, layer) in map.layers.iter().enumerate() {
        xml.layer(map, index, layer)?;
    }
    xml.close()
}

pub fn write_tileset(set: &Tileset, out: &mut dyn Write) -> io::Result<()> {
    Xml::start(out)?.tileset(set, ("version", &VERSION))
}

struct Xml<'a> {
    out: &'a mut dyn Write,
    open: Vec<&'static str>,
}

impl<'a> Xml<'a> {
    fn start(out: &'a mut dyn Write) -> io::Result<Self> {
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        Ok(Self { out, open: Vec::new() })
    }

    fn tileset(&mut self, set: &Tileset, first: (&str, &dyn Display)) -> io::Result<()> {
        self.open(
            "tileset",
            &[
                first,
                ("name", &set.name),
                ("tilewidth", &set.tile[0]),
                ("tileheight", &set.tile[1]),
                ("spacing", &set.spacing),
                ("margin", &set.margin),
                ("tilecount", &set.count),
                ("columns", &set.columns),
                ("objectalignment", &set.alignment.as_deref().unwrap_or("unspecified")),
            ],
        )?;
        self.leaf("tileoffset", &[("x", &set.offset[0]), ("y", &set.offset[1])])?;
        self.properties(&set.properties)?;
        self.image(set.image.as_ref())?;
        for (id, tile) in &set.tiles {
            self.open("tile", &[("id", id), ("type", &tile.class)])?;
            self.properties(&tile.properties)?;
            self.image(tile.image.as_ref())?;
            self.close()?;
        }
        self.close()
    }

    fn image(&mut self, image: Option<&TileImage>) -> io::Result<()> {
        let Some(TileImage { path, size: [width, height], clear }) = image else { return Ok(()) };
        let mut attributes: Vec<(_, &dyn Display)> =
            vec![("source", path), ("width", width), ("height", height)];
        attributes.extend(clear.iter().map(|colour| ("trans", colour as &dyn Display)));
        self.leaf("image", &attributes)
    }

    fn layer(&mut self, map: &Map, index: usize, layer: &Layer) -> io::Result<()> {
        let (id, width, height) = (index + 1, map.size.width(), map.size.height());
        let (visible, locked) = (u8::from(layer.visible), u8::from(layer.locked));
        let attributes: &Attributes = &[
            ("id", &id),
            ("name", &layer.label.name),
            ("visible", &visible),
            ("locked", &locked),
            ("offsetx", &layer.offset.x),
            ("offsety", &layer.offset.y),
        ];
        match &layer.content {
            Content::Tiles(tiles) => {
                let size: &Attributes = &[("width", &width), ("height", &height)];
                self.open("layer", &[attributes, size].concat())?;
                self.properties(&layer.label.properties)?;
                if is_packed(map, index) {
                    self.tag("data", &[("encoding", &"base64"), ("compression", &"zlib")], ">")?;
                    self.out.write_all(packed(tiles).as_bytes())?;
                } else {
                    self.tag("data", &[("encoding", &"csv")], ">")?;
                    write_rows(tiles, width as usize, self.out)?;
                }
                writeln!(self.out, "</data>")?;
            }
            Content::Objects(objects) => {
                self.open("objectgroup", attributes)?;
                objects.iter().try_for_each(|object| self.object(object))?;
            }
        }
        self.close()
    }

    fn object(&mut self, object: &Object) -> io::Result<()> {
        let Object { id, label, at, size, .. } = object;
        self.open(
            "object",
            &[
                ("id", id),
                ("name", &label.name),
                ("type", &label.class),
                ("x", &at.x),
                ("y", &at.y),
                ("width", &size.x),
                ("height", &size.y),
            ],
        )?;
        self.properties(&label.properties)?;
        if let Shape::Polyline(points) = &object.shape {
            let points: Vec<_> = points.iter().map(|at| format!("{},{}", at.x, at.y)).collect();
            self.leaf("polyline", &[("points", &points.join(" "))])?;
        } else if let Shape::Point = object.shape {
            self.leaf("point", &[])?;
        }
        self.close()
    }

    fn properties(&mut self, properties: &Properties) -> io::Result<()> {
        if properties.is_empty() {
            return Ok(());
        }
        self.open("properties", &[])?;
        for (name, value) in properties {
            self.leaf("property", &[("name", name), ("type", &type_of(value)), ("value", value)])?;
        }
        self.close()
    }

    fn open(&mut self, name: &'static str, attributes: &Attributes) -> io::Result<()> {
        self.tag(name, attributes, ">\n")?;
        self.open.push(name);
        Ok(())
    }

    fn leaf(&mut self, name: &str, attributes: &Attributes) -> io::Result<()> {
        self.tag(name, attributes, "/>\n")
    }

    fn close(&mut self) -> io::Result<()> {
        let name = self.open.pop().unwrap_or_default();
        writeln!(self.out, "{:1$}</{name}>", "", self.open.len())
    }

    fn tag(&mut self, name: &str, attributes: &Attributes, end: &str) -> io::Result<()> {
        let mut line = format!("{:1$}<{name}", "", self.open.len());
        for (key, value) in attributes {
            line.extend([" ", key, "=\""]);
            for letter in quick_xml::escape::escape(value.to_string()).chars() {
                match letter {
                    // A reader would turn these into spaces.
                    '\t' | '\n' | '\r' => line += &format!("&#{};", letter as u8),
                    _ if is_forbidden(letter) => line.push(char::REPLACEMENT_CHARACTER),
                    _ => line.push(letter),
                }
            }
            line.push('"');
        }
        self.out.write_all((line + end).as_bytes())
    }
}
