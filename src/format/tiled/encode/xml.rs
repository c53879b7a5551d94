//! TMX and TSX, through `quick-xml`.

use std::fmt::Display;
use std::io::{self, Write};

use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::writer::{ElementWriter, Writer};

use super::{TILED_VERSION, VERSION, is_packed, packed, type_of, wang_type, write_rows};
use crate::catalog::{Tile, TileImage, Tileset, WangColour, WangSet};
use crate::format::tiled::map::{Content, Layer, Map, Object, Properties, Shape};

type Xml<'a> = Writer<&'a mut dyn Write>;
type Attributes<'a> = [(&'a str, &'a dyn Display)];

/// Whether XML has no way at all to hold `letter`.
pub fn is_forbidden(letter: char) -> bool {
    matches!(letter, '\0'..' ' | '\u{fffe}' | '\u{ffff}') && !matches!(letter, '\t' | '\n' | '\r')
}

pub fn write_map(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    let mut xml = document(out)?;
    let attributes: &Attributes = &[
        ("version", &VERSION),
        ("tiledversion", &TILED_VERSION),
        ("orientation", &map.projection.orientation()),
        ("renderorder", &"right-down"),
        ("width", &map.size.width()),
        ("height", &map.size.height()),
        ("tilewidth", &map.projection.cell[0]),
        ("tileheight", &map.projection.cell[1]),
        ("infinite", &0),
        ("nextlayerid", &(map.layers.len() + 1)),
        ("nextobjectid", &map.next_object_id()),
    ];
    parent(&mut xml, "map", attributes, |xml| {
        properties(xml, &map.properties)?;
        for set in &map.tilesets {
            match &set.file {
                Some(file) => {
                    leaf(xml, "tileset", &[("firstgid", &set.first_id), ("source", file)])?
                }
                None => tileset(xml, set, ("firstgid", &set.first_id))?,
            }
        }
        (0..).zip(&map.layers).try_for_each(|(index, it)| layer(xml, map, index, it))
    })?;
    writeln!(xml.get_mut())
}

pub fn write_tileset(set: &Tileset, out: &mut dyn Write) -> io::Result<()> {
    let mut xml = document(out)?;
    tileset(&mut xml, set, ("version", &VERSION))?;
    writeln!(xml.get_mut())
}

fn document(out: &mut dyn Write) -> io::Result<Xml<'_>> {
    let mut xml = Writer::new_with_indent(out, b' ', 1);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    Ok(xml)
}

fn tileset(xml: &mut Xml, set: &Tileset, first: (&str, &dyn Display)) -> io::Result<()> {
    let attributes: &Attributes = &[
        first,
        ("name", &set.name),
        ("tilewidth", &set.tile[0]),
        ("tileheight", &set.tile[1]),
        ("spacing", &set.spacing),
        ("margin", &set.margin),
        ("tilecount", &set.count),
        ("columns", &set.columns),
        ("objectalignment", &set.alignment.as_deref().unwrap_or("unspecified")),
    ];
    parent(xml, "tileset", attributes, |xml| {
        leaf(xml, "tileoffset", &[("x", &set.offset[0]), ("y", &set.offset[1])])?;
        properties(xml, &set.properties)?;
        image(xml, set.image.as_ref())?;
        if let Some([width, height]) = &set.diamond {
            leaf(
                xml,
                "grid",
                &[("orientation", &"isometric"), ("width", width), ("height", height)],
            )?;
        }
        set.tiles.iter().try_for_each(|(id, it)| tile(xml, *id, it))?;
        match &set.wang_sets[..] {
            [] => Ok(()),
            sets => {
                parent(xml, "wangsets", &[], |xml| sets.iter().try_for_each(|it| wang_set(xml, it)))
            }
        }
    })
}

fn tile(xml: &mut Xml, id: u32, tile: &Tile) -> io::Result<()> {
    let mut attributes: Vec<(_, &dyn Display)> = vec![("id", &id), ("type", &tile.class)];
    attributes
        .extend(tile.probability.iter().map(|weight| ("probability", weight as &dyn Display)));
    parent(xml, "tile", &attributes, |xml| {
        properties(xml, &tile.properties)?;
        image(xml, tile.image.as_ref())?;
        if tile.animation.is_empty() {
            return Ok(());
        }
        parent(xml, "animation", &[], |xml| {
            tile.animation.iter().try_for_each(|frame| {
                leaf(xml, "frame", &[("tileid", &frame.tile), ("duration", &frame.milliseconds)])
            })
        })
    })
}

fn wang_set(xml: &mut Xml, set: &WangSet) -> io::Result<()> {
    parent(
        xml,
        "wangset",
        &[("name", &set.name), ("type", &wang_type(set)), ("tile", &-1)],
        |xml| {
            for WangColour { name, colour, probability } in &set.colours {
                let attributes: &Attributes = &[
                    ("name", name),
                    ("color", colour),
                    ("tile", &-1),
                    ("probability", probability),
                ];
                leaf(xml, "wangcolor", attributes)?;
            }
            set.tiles.iter().try_for_each(|tile| {
                let marks = tile.marks.map(|mark| mark.to_string()).join(",");
                leaf(xml, "wangtile", &[("tileid", &tile.tile), ("wangid", &marks)])
            })
        },
    )
}

fn image(xml: &mut Xml, image: Option<&TileImage>) -> io::Result<()> {
    let Some(TileImage { path, size: [width, height], clear }) = image else { return Ok(()) };
    let mut attributes: Vec<(_, &dyn Display)> =
        vec![("source", path), ("width", width), ("height", height)];
    attributes.extend(clear.iter().map(|colour| ("trans", colour as &dyn Display)));
    leaf(xml, "image", &attributes)
}

fn layer(xml: &mut Xml, map: &Map, index: usize, layer: &Layer) -> io::Result<()> {
    let attributes: &Attributes = &[
        ("id", &(index + 1)),
        ("name", &layer.meta.name),
        ("visible", &u8::from(layer.visible)),
        ("locked", &u8::from(layer.locked)),
        ("offsetx", &layer.offset.x),
        ("offsety", &layer.offset.y),
    ];
    let size: &Attributes = &[("width", &map.size.width()), ("height", &map.size.height())];
    match &layer.content {
        Content::Tiles(tiles) => parent(xml, "layer", &[attributes, size].concat(), |xml| {
            properties(xml, &layer.meta.properties)?;
            if is_packed(map, index) {
                let data =
                    element(xml, "data", &[("encoding", &"base64"), ("compression", &"zlib")]);
                return data.write_text_content(BytesText::from_escaped(packed(tiles))).map(drop);
            }
            parent(xml, "data", &[("encoding", &"csv")], |xml| {
                // After a text, even an empty one, the end tag is not indented.
                xml.write_event(Event::Text(BytesText::new("")))?;
                write_rows(tiles, map.size.width() as usize, xml.get_mut())
            })
        }),
        Content::Objects(objects) => parent(xml, "objectgroup", attributes, |xml| {
            objects.iter().try_for_each(|it| object(xml, it))
        }),
    }
}

fn object(xml: &mut Xml, Object { id, meta, at, size, shape, .. }: &Object) -> io::Result<()> {
    let names: &Attributes = &[("id", id), ("name", &meta.name), ("type", &meta.class)];
    let place: &Attributes = &[("x", &at.x), ("y", &at.y), ("width", &size.x), ("height", &size.y)];
    parent(xml, "object", &[names, place].concat(), |xml| {
        properties(xml, &meta.properties)?;
        match shape {
            Shape::Polyline(points) => {
                let points: Vec<_> = points.iter().map(|at| format!("{},{}", at.x, at.y)).collect();
                leaf(xml, "polyline", &[("points", &points.join(" "))])
            }
            Shape::Point => leaf(xml, "point", &[]),
            _ => Ok(()),
        }
    })
}

fn properties(xml: &mut Xml, properties: &Properties) -> io::Result<()> {
    if properties.is_empty() {
        return Ok(());
    }
    parent(xml, "properties", &[], |xml| {
        properties.iter().try_for_each(|(name, value)| {
            leaf(xml, "property", &[("name", name), ("type", &type_of(value)), ("value", value)])
        })
    })
}

fn parent(
    xml: &mut Xml,
    name: &str,
    attributes: &Attributes,
    children: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    element(xml, name, attributes).write_inner_content(|xml| children(xml)).map(drop)
}

fn leaf(xml: &mut Xml, name: &str, attributes: &Attributes) -> io::Result<()> {
    element(xml, name, attributes).write_empty().map(drop)
}

fn element<'a, W>(xml: &'a mut Writer<W>, name: &'a str, all: &Attributes) -> ElementWriter<'a, W> {
    all.iter().fold(xml.create_element(name), |element, (key, value)| {
        let mut text = quick_xml::escape::escape(value.to_string());
        // `quick-xml` leaves these as they are, and a reader would turn the first three into spaces.
        if text.contains(|letter| letter < ' ' || is_forbidden(letter)) {
            let spaced = text.replace('\t', "&#9;").replace('\n', "&#10;").replace('\r', "&#13;");
            text = spaced.replace(is_forbidden, "\u{fffd}").into();
        }
        element.with_attribute((key.as_bytes(), text.as_bytes()))
    })
}
