//! How TMX's elements and attributes are named and typed in JSON.

/// Each sort of layer: its tag, and its `type` in JSON.
pub const LAYERS: [(&str, &str); 4] = [
    ("layer", "tilelayer"),
    ("objectgroup", "objectgroup"),
    ("imagelayer", "imagelayer"),
    ("group", "group"),
];

/// Children that JSON holds as a list.
pub struct List {
    pub owner: &'static str,
    pub key: &'static str,
    /// The element that TMX has round them.
    pub wrapper: Option<&'static str>,
    pub tag: &'static str,
}

const fn list(
    owner: &'static str,
    key: &'static str,
    wrapper: Option<&'static str>,
    tag: &'static str,
) -> List {
    List { owner, key, wrapper, tag }
}

pub const LISTS: &[List] = &[
    list("map", "tilesets", None, "tileset"),
    list("objectgroup", "objects", None, "object"),
    list("layer", "chunks", Some("data"), "chunk"),
    list("tileset", "tiles", None, "tile"),
    list("tileset", "terrains", Some("terraintypes"), "terrain"),
    list("tileset", "wangsets", Some("wangsets"), "wangset"),
    list("tile", "animation", Some("animation"), "frame"),
    list("wangset", "colors", None, "wangcolor"),
    list("wangset", "cornercolors", None, "wangcornercolor"),
    list("wangset", "edgecolors", None, "wangedgecolor"),
    list("wangset", "wangtiles", None, "wangtile"),
];

/// Children that JSON holds as an object under their tag.
pub const SINGLES: &[&str] = &[
    "tileoffset",
    "grid",
    "transformations",
    "editorsettings",
    "chunksize",
    "export",
    "objectgroup",
    "text",
    "tileset",
    "object",
];
/// Children that JSON holds as `true`.
pub const SHAPES: &[&str] = &["ellipse", "point", "capsule"];
/// The attributes of an `image`, and their keys in its owner.
pub const IMAGE: [(&str, &str); 4] = [
    ("source", "image"),
    ("trans", "transparentcolor"),
    ("width", "imagewidth"),
    ("height", "imageheight"),
];

pub const FLAGS: &[&str] = &[
    "visible",
    "locked",
    "infinite",
    "repeatx",
    "repeaty",
    "wrap",
    "bold",
    "italic",
    "underline",
    "strikeout",
    "kerning",
    "hflip",
    "vflip",
    "dflip",
    "rotate",
    "preferuntransformed",
];
pub const NUMBERS: &[&str] = &[
    "id",
    "x",
    "y",
    "width",
    "height",
    "gid",
    "rotation",
    "opacity",
    "offsetx",
    "offsety",
    "tileid",
    "duration",
    "tile",
    "probability",
    "tilewidth",
    "tileheight",
    "firstgid",
    "spacing",
    "margin",
    "tilecount",
    "columns",
    "nextlayerid",
    "nextobjectid",
    "compressionlevel",
    "hexsidelength",
    "parallaxx",
    "parallaxy",
    "parallaxoriginx",
    "parallaxoriginy",
    "pixelsize",
    "startx",
    "starty",
    "skewx",
    "skewy",
];

/// The element that holds, as text, the value of a key that TMX has no place for.
pub const UNKNOWN_JSON: &str = "json";
/// The key that lists, as texts, the elements that JSON has no place for.
pub const UNKNOWN_XML: &str = "xml";

/// Orders attributes as Tiled writes them.
pub fn rank(name: &str) -> usize {
    const ORDER: &[&str] = &[
        "version",
        "tiledversion",
        "orientation",
        "renderorder",
        "firstgid",
        "id",
        "template",
        "name",
        "type",
        "class",
        "propertytype",
        "gid",
        "source",
        "x",
        "y",
        "width",
        "height",
        "tilewidth",
        "tileheight",
        "infinite",
        "rotation",
        "visible",
        "locked",
        "opacity",
        "tintcolor",
        "offsetx",
        "offsety",
    ];
    ORDER.iter().position(|known| *known == name).unwrap_or(ORDER.len())
}
