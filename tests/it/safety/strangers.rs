//! A dungeon that somebody else made can name any file on the disk.

use super::*;

const OUTPUTS: [&str; 4] = ["out/d.tmx", "out/d.lua", "out/d.json", "out/d.ron"];
const PRIVATE: &str = "A private document, and no picture.";

/// Holds that no conversion of `source` copies a file with this `content`.
#[track_caller]
fn assert_not_copied(scratch: &Scratch, source: &str, content: impl AsRef<[u8]>) {
    for output in OUTPUTS {
        scratch.convert(source, output);
    }
    let copy = contents(&scratch.path("out")).into_iter().find(|it| it.1 == content.as_ref());
    assert_eq!(copy.map(|(name, _)| name), None);
}

#[test]
fn nothing_but_a_real_picture_is_copied_as_one() {
    let cut_off = png(PINK)[..50].to_vec();
    for (name, content) in [
        ("taxes.pdf", PRIVATE.into()),
        ("taxes.png", PRIVATE.into()),
        ("taxes.png", cut_off),
        ("taxes.pdf", png(PINK)),
    ] {
        let scratch = Scratch::new();
        scratch.file(&format!("Downloads/{name}"), &content);
        scratch.file("Downloads/shared.ron", map(&TRACING.replace("map.png", name), ""));
        assert_not_copied(&scratch, "Downloads/shared.ron", content);
        let said = scratch.convert("Downloads/shared.ron", "out/d.tmx").err;
        assert!(said.contains("did not copy") && said.contains(name), "{said}");
    }
}

#[test]
fn a_document_that_is_named_as_a_pack_a_sprite_or_a_tileset_is_not_copied() {
    let (scratch, private) = (Scratch::new(), r#"{"password": "swordfish"}"#);
    scratch.file("Downloads/keys.json", private);
    let image = r#"image: (path: "keys.json", size: (16, 16))"#;
    let set = format!(r#"(name: "t", first_id: 1, file: "keys.json", {image})"#);
    let kind = sprite("x:a", "keys.json");
    let fields = format!(r#"packs: ["keys.json"], kinds: [{kind}], tilesets: (sets: [{set}]),"#);
    scratch.file("Downloads/shared.ron", map(&fields, r#""x:a""#));
    assert_not_copied(&scratch, "Downloads/shared.ron", private);
}

#[cfg(unix)]
#[test]
fn a_link_does_not_bring_a_file_into_the_dungeon_s_folder() {
    for content in [PRIVATE.into(), png(PINK)] {
        let scratch = Scratch::new();
        scratch.file("private/scan.png", &content);
        scratch.link("shared/map.png", "../private/scan.png");
        let fields = format!("{TRACING} kinds: [{}],", sprite("x:a", "map.png"));
        scratch.file("shared/d.ron", map(&fields, ""));
        assert_not_copied(&scratch, "shared/d.ron", content);
        assert!(!has_pink(&scratch.path("out/d-tiles.png")));
    }
}

#[test]
fn a_picture_from_outside_is_exported_only_if_the_map_shows_it_and_then_is_named() {
    let scratch = Scratch::new();
    scratch.file("private/scan.png", png(PINK));
    let kinds = format!("kinds: [{}],", sprite("x:a", "../private/scan.png"));
    let buried = map(&kinds, "").replace(r#"["stone"]"#, r#"["x:a", "stone"]"#);
    for hidden in [map(&kinds, ""), buried] {
        scratch.file("shared/d.ron", hidden);
        assert!(scratch.convert("shared/d.ron", "out/d.tmx").err.contains("left blank 1 kind"));
        assert_eq!(scratch.convert("shared/d.ron", "out/d.png").err, "");
        assert!(
            !has_pink(&scratch.path("out/d-tiles.png")) && !has_pink(&scratch.path("out/d.png"))
        );
    }

    scratch.file("shared/d.ron", map(&kinds, r#""x:a""#));
    for output in ["out/d.tmx", "out/d.lua", "out/d.png", "out/d.dd2vtt", "out/e.tscn"] {
        let said = scratch.convert("shared/d.ron", output).err;
        assert!(said.contains("from outside") && said.contains("scan.png"), "{output}: {said}");
    }
    assert!(has_pink(&scratch.path("out/d-tiles.png")));
    assert_not_copied(&scratch, "shared/d.ron", png(PINK));
}

#[cfg(unix)]
#[test]
fn a_device_that_a_dungeon_names_is_not_read() {
    let scratch = Scratch::new();
    scratch.link("map.png", "/dev/zero");
    let fields = format!(r#"packs: ["/dev/zero"], kinds: [{}],"#, sprite("x:a", "map.png"));
    scratch.file("d.ron", map(&fields, ""));
    let said = scratch.convert("d.ron", "out/d.ron").err;
    assert_eq!(said.matches("it is not an ordinary file").count(), 2, "{said}");
}
