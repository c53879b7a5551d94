//! The files that an export writes beside the one that was named.

use super::*;

#[test]
fn a_file_of_the_user_s_with_a_companion_s_name_stays_and_the_export_says_so() {
    for (own, export) in
        [("a-tiles.png", "a.lua"), ("a-tiles.tsx", "a.tmx"), ("a-tiles.png", "a.tmj")]
    {
        let scratch = Scratch::new();
        scratch.file("a.ron", map("", ""));
        let own = scratch.file(own, png(PINK));
        let said = scratch.convert("a.ron", export).err;
        assert!(said.contains("left a-tiles.") && said.contains("used a-tiles-2."), "{said}");
        assert_eq!(fs::read(own).unwrap(), png(PINK));
        assert!(text(&scratch.path(export)).contains("a-tiles-2."));
        assert!(!has_pink(&scratch.path("a-tiles-2.png")));
    }
}

#[test]
fn a_tileset_that_was_repainted_or_given_terrains_stays_through_later_exports() {
    let repaint = |path: &Path| {
        let mut picture = image::open(path).unwrap().into_rgba8();
        picture.put_pixel(0, 0, PINK.into());
        picture.save(path).unwrap();
    };
    let add_terrains = |path: &Path| {
        fs::write(path, text(path).replace("</tileset>", "<wangsets/></tileset>")).unwrap();
    };
    let changes: [(_, fn(&Path)); 2] = [("a-tiles.png", repaint), ("a-tiles.tsx", add_terrains)];
    for (name, change) in changes {
        let scratch = Scratch::new();
        scratch.file("a.ron", map("", ""));
        scratch.convert("a.ron", "a.tmx");
        change(&scratch.path(name));
        let mut before = contents(&scratch.path(""));
        before.remove("a.tmx");
        (0..2).for_each(|_| _ = scratch.convert("a.ron", "a.tmx"));
        let mut after = contents(&scratch.path(""));
        for new in ["a.tmx", "a-tiles-2.png", "a-tiles-2.tsx"] {
            after.remove(new).unwrap();
        }
        assert!(after == before, "{:?}", after.keys());
        assert_whole(&scratch.path("a.tmx"));
    }
}

#[test]
fn a_tiled_map_and_a_godot_scene_of_one_name_each_keep_their_tileset() {
    for [first, second] in [["a.tmx", "a.tscn"], ["a.tscn", "a.lua"]] {
        let scratch = Scratch::new();
        scratch.file("a.ron", map("", ""));
        scratch.convert("a.ron", first);
        let picture = fs::read(scratch.path("a-tiles.png")).unwrap();
        for name in [second, first, second] {
            scratch.convert("a.ron", name);
            assert!(fs::read(scratch.path("a-tiles.png")).unwrap() == picture, "{name}");
        }
        assert!(text(&scratch.path(second)).contains("a-tiles-2."));
        assert!(!scratch.path("a-tiles-3.png").exists());
    }
}

#[test]
fn exporting_again_gives_the_same_files_and_no_more() {
    let scratch = Scratch::new();
    scratch.file("a.ron", map(TRACING, ""));
    scratch.file("map.png", png(CYAN));
    let export = || {
        for name in ["out/a.tmx", "out/a.tmj", "out/a.lua", "out/a.json"] {
            let is_first = !scratch.path("out").exists();
            let said = scratch.convert("a.ron", name).err;
            assert_eq!(said.lines().count(), usize::from(is_first), "{said}");
            assert_eq!(said.contains("copied the tracing picture"), is_first, "{said}");
        }
        contents(&scratch.path("out"))
    };
    let first = export();
    assert!(export() == first);
    assert_eq!(first.len(), 7, "{:?}", first.keys());
}

#[test]
fn an_untouched_tileset_follows_the_dungeon_s_art() {
    let scratch = Scratch::new();
    scratch.file("a.ron", map(&format!("kinds: [{}],", sprite("x:urn", "urn.png")), ""));
    for (colour, is_pink) in [(CYAN, false), (PINK, true)] {
        scratch.file("urn.png", png(colour));
        assert_eq!(scratch.convert("a.ron", "a.tmx").err, "");
        assert_eq!(has_pink(&scratch.path("a-tiles.png")), is_pink);
    }
}

#[test]
fn a_tileset_stays_while_another_map_needs_its_ids() {
    let scratch = Scratch::new();
    scratch.file("p.png", png(PINK));
    let export = |kinds: &[&str]| {
        let kinds = Vec::from_iter(kinds.iter().map(|name| sprite(name, "p.png"))).join(",");
        scratch.file("a.ron", map(&format!("kinds: [{kinds}],"), r#""x:idol""#));
        scratch.convert("a.ron", "a.tmx").err
    };
    export(&["x:urn", "x:idol"]);
    assert_eq!(export(&["x:idol"]), "");
    fs::copy(scratch.path("a.tmx"), scratch.path("kept.tmx")).unwrap();
    assert_eq!(export(&["x:idol", "x:urn"]), "");
    assert_eq!(export(&["x:urn", "x:idol"]), "");
    scratch.file("b.ron", map(&format!("kinds: [{}],", sprite("x:urn", "p.png")), r#""x:urn""#));
    fs::copy(scratch.path("a.tmx"), scratch.path("kept-too.tmx")).unwrap();
    assert!(scratch.convert("b.ron", "a.tmx").err.contains("used a-tiles-2.png"));
    let [kept, new] = ["kept.tmx", "kept-too.tmx"].map(|name| assert_whole(&scratch.path(name)));
    assert_eq!(kept.grid(), new.grid());
    let written = assert_whole(&scratch.path("a.tmx"));
    assert_eq!(written.grid(), assert_whole(&scratch.path("b.ron")).grid());
}

#[test]
fn an_export_names_the_kinds_that_the_catalog_lacks() {
    let scratch = Scratch::new();
    scratch.file("a.ron", map("", r#""y:renamed""#));
    for name in ["a.tmx", "a.lua", "a.json", "a.png", "a.svg", "a.pdf", "a.dd2vtt", "a.tscn"] {
        let said = scratch.convert("a.ron", name).err;
        assert!(said.contains("warning") && said.contains("\"y:renamed\""), "{name}: {said}");
    }
}

#[cfg(unix)]
#[test]
fn writing_to_a_link_writes_its_target_with_the_usual_mode_or_the_one_that_it_had() {
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::new();
    let mode = |name| scratch.path(name).metadata().unwrap().permissions().mode() & 0o777;
    scratch.file("a.ron", map("", ""));
    let link = scratch.link("links/b.ron", "../target.ron");
    scratch.convert("a.ron", "links/b.ron");
    assert!(link.is_symlink());
    assert_eq!(mode("target.ron"), mode("a.ron"));

    fs::set_permissions(scratch.path("target.ron"), PermissionsExt::from_mode(0o600)).unwrap();
    scratch.convert("a.ron", "links/b.ron");
    assert!(link.is_symlink() && mode("target.ron") == 0o600);
    let circle = scratch.link("circle.ron", "circle.ron");
    run("convert", &[&scratch.path("a.ron"), &circle], "").assert_refused("not an ordinary file");
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_export_leaves_nothing_behind() {
    let scratch = Scratch::new();
    let (source, out) = (scratch.path("a.ron"), scratch.path("out"));
    fs::create_dir(&out).unwrap();
    assert_eq!(run("generate", &[&"-o", &source], "--seed 1 --size 160x160").code, 0);
    let mut command = crate::program::command();
    let mut export = command.arg("convert").arg(source).arg(out.join("a.png")).spawn().unwrap();
    let open_files = std::path::PathBuf::from(format!("/proc/{}/fd", export.id()));
    let is_writing = || {
        let mut files = open_files.read_dir().into_iter().flatten().flatten();
        files.any(|file| file.path().read_link().is_ok_and(|it| it.starts_with(&out)))
    };
    while !is_writing() {
        assert_eq!(export.try_wait().unwrap(), None, "it ended before it could be killed");
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    export.kill().unwrap();
    export.wait().unwrap();
    assert_eq!(names(&out), [""; 0]);
}
