//! Mistaken files, and files past a limit.

use std::fs;
use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use undercroft::format;

use super::{row, tmx};
use crate::format::assert_refused;
use crate::places::{Scratch, sample};

fn layer(side: u32, data: &str) -> String {
    format!(r#"<layer name="Floor" width="{side}" height="{side}"><data {data}</data></layer>"#)
}

#[test]
fn each_mistake_has_its_cause() {
    for (data, cause) in [
        (r#"encoding="csv">1,1,1"#, "the layer \"Floor\" has 3 tiles, but its size of 2×2 needs 4"),
        (r#"encoding="csv">1,1,1,1,1"#, "has 5 tiles"),
        (r#"encoding="csv">"#, "has 0 tiles"),
        (r#"encoding="csv">1,-1,1,1"#, "\"-1\" for its tile 2"),
        (r#"encoding="csv">1,4294967296,1,1"#, "\"4294967296\" for its tile 2"),
        (r#"><tile gid="1"/><tile/>"#, "has 2 tiles"),
        (r#"encoding="base64">AQAAAA=="#, "has 1 tiles"),
        (r#"encoding="base64">A*"#, "is not base64"),
        (r#"encoding="base64" compression="zlib">AQAAAA=="#, "cannot be unpacked"),
        (r#"encoding="base64" compression="zstd">AQAAAA=="#, "cannot be unpacked"),
        (r#"encoding="base64" compression="lzma">AQAAAA=="#, "unknown compression \"lzma\""),
        (r#"encoding="hex">01"#, "unknown encoding \"hex\""),
    ] {
        assert_refused("a.tmx", &tmx(2, 2, &layer(2, data)), cause);
    }
    let sound = tmx(1, 1, &row("Floor", "1"));
    for (right, wrong, cause) in [
        ("orthogonal", "hexagonal", "its orientation is hexagonal"),
        ("orthogonal", "oblique", "its orientation is oblique"),
        ("orientation", "bearing", "no \"orientation\""),
        ("tilewidth=\"32\"", "tilewidth=\"0\"", "0 pixels"),
        ("firstgid", "first", "in a tileset, \"firstgid\" is missing"),
        ("</layer>", "</group>", "line 2, column"),
        ("<layer", "<objectgroup><object id=\"4\" x=\"NaN\"/></objectgroup><layer", "object 4"),
        (
            "<layer",
            "<properties><property name=\"undercroft\" value=\"3\"/></properties><layer",
            "newer",
        ),
    ] {
        assert_refused("a.tmx", &sound.replacen(right, wrong, 1), cause);
    }
    assert_refused("a.tmx", "<tileset name=\"t\"/>", "not a Tiled map");
    assert_refused("a.tmj", "[1, 2]", "not a Tiled map");
    let meadow = fs::read_to_string(sample("meadow.tmj")).unwrap();
    assert_refused("a.tmj", &meadow.replacen("tilelayer", "Tiles", 1), "the type \"Tiles\"");
}

#[test]
fn a_file_cut_off_anywhere_is_an_error() {
    let scratch = Scratch::new();
    for name in ["meadow.tmx", "meadow.tmj"] {
        let text = fs::read_to_string(sample(name)).unwrap();
        for (end, _) in text.trim_end().char_indices().step_by(3) {
            assert!(format::read(scratch.file(name, &text[..end])).is_err(), "{name} at {end}");
        }
    }
}

#[test]
fn a_file_past_a_limit_is_refused_by_that_limit() {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&vec![0; 1 << 20]).unwrap();
    let zeros = STANDARD.encode(packer.finish().unwrap());
    let zeros = format!(r#"encoding="base64" compression="gzip">{zeros}"#);
    let chunk = |x: i32| format!(r#"<chunk x="{x}" y="0" width="1" height="1">1</chunk>"#);
    let apart = |x: i32| {
        let chunks = format!(r#"encoding="csv">{}{}"#, chunk(-x), chunk(x));
        tmx(1, 1, &layer(1, &chunks)).replace("<map", "<map infinite=\"1\"")
    };
    let wall = r#"<object type="wall" width="65536" height="65536"/>"#;
    for (text, limit) in [
        (tmx(100_000, 100_000, ""), "2048"),
        (tmx(1, 1, &layer(100_000, &zeros)), "2048"),
        (apart(5000), "2048"),
        (apart(i32::MAX), "2048"),
        (tmx(2, 2, &layer(2, &zeros)), "unpacks to more than the limit that its size sets"),
        (tmx(2048, 2048, &layer(2048, &zeros).repeat(33)), "limit of 134217728"),
        (tmx(1, 1, &"<group>".repeat(100_000)), "nests deeper than the limit of 64"),
        (tmx(1, 1, &"<objectgroup/>".repeat(4097)), "limit of 4096 layers"),
        (tmx(1, 1, &row("", "1").repeat(33)), "limit of 32 tiles in one zone"),
        (
            tmx(2048, 2048, &format!("<objectgroup>{}</objectgroup>", wall.repeat(9))),
            "limit of 33554432",
        ),
        (format!("{{\"layers\": {}", "[".repeat(100_000)), "nests deeper than the limit of 64"),
    ] {
        assert_refused(if text.starts_with('<') { "a.tmx" } else { "a.tmj" }, &text, limit);
    }
}

#[test]
fn a_tileset_on_a_network_share_is_left_out_unread() {
    let tileset = r#"<tileset firstgid="900" source="//studio/art/a.tsx"/>"#;
    let text = tmx(1, 1, &(tileset.to_owned() + &layer(1, r#"encoding="csv">0"#)));
    let scratch = Scratch::new();
    let warnings = format::read(scratch.file("a.tmx", text)).unwrap().warnings;
    assert!(warnings.iter().any(|it| it.to_string().contains("network path")), "{warnings:?}");
}
