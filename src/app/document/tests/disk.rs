use std::cell::RefCell;

use super::*;
use crate::edit::ElementEdit;
use crate::grid::{Cell, Destination, Place, Properties, Zone};
use crate::import::{Import, ImportOptions, art_folder};
use crate::render::{Camera, Renderer, Stage};

const ART_PACK: &str = include_str!("../../../../tests/samples/version-1-art.pack.ron");

#[test]
fn a_failed_save_leaves_the_old_file_whole_and_the_work_open_and_unsaved() {
    let (_root, path, mut window) = editing();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    window.run(FileAction::Close).click("Save");
    assert!(window.shows("crypt.ron: cannot write it: the file is read-only"));
    assert!(!window.has_closed());

    // Not even root can make a file inside a file.
    window.click("Dismiss").run(FileAction::SaveAs).type_path(&path.join("inner"));
    assert!(window.shows("inner.ron: cannot write it"));
    assert_eq!(story_in(&path), "old");
    assert_eq!((window.dungeon().story(), &*window.title()), ("new", "crypt.ron* – undercroft"));
}

#[test]
fn a_file_that_changes_on_disk_is_offered_for_reloading_each_time() {
    let (_root, path, mut window) = editing();
    for story in ["theirs", "theirs again"] {
        write_story(&path, story);
        window.until(|window| window.shows("Reload the file?")).click("Reload");
        assert_eq!((window.dungeon().story(), &*window.title()), (story, "crypt.ron – undercroft"));
    }
}

#[test]
fn a_save_never_overwrites_a_changed_file_silently() {
    let (_root, path, mut window) = editing();
    write_story(&path, "theirs");
    // This is before the watcher has reported it.
    window.run(FileAction::Save).click("Cancel");
    window.until(|window| window.shows("Reload the file?")).click("Keep mine");
    window.run(FileAction::Save).press(Key::Enter);
    assert_eq!(story_in(&path), "theirs");
    window.click("Save over it");
    assert_eq!(story_in(&path), "new");
}

#[test]
fn our_own_save_is_no_change_and_a_deleted_file_makes_the_work_unsaved() {
    let (_root, path, mut window) = editing();
    window.run(FileAction::Save).state_mut().document.may_have_changed = true;
    assert!(!window.settle().shows("Reload the file?"));
    fs::remove_file(&path).unwrap();
    window.until(|window| window.title() == "crypt.ron* – undercroft").run(FileAction::Save);
    assert_eq!(story_in(&path), "new");
}

#[test]
fn a_pack_reloads_when_it_breaks_and_when_it_is_mended() {
    let (_root, path, mut window) = editing();
    let pack = path.with_file_name("cellar.pack.ron");
    fs::write(&pack, PACK).unwrap();
    let has_slate = |window: &Window| window.dungeon().catalog().get("cellar:slate").is_some();
    assert!(has_slate(window.run(FileAction::OpenPath(pack.clone()))));
    fs::write(&pack, PACK.replace("Floor", "Flor")).unwrap();
    assert!(!has_slate(window.until(|window| window.shows("cellar.pack.ron, line 4"))));
    fs::write(&pack, PACK).unwrap();
    assert!(!window.until(has_slate).shows("cellar.pack.ron, line 4"));
}

#[test]
fn art_that_was_broken_at_opening_is_reported_until_it_is_mended_or_closed() {
    let (root, other) = home();
    let [path, pack] = ["cellar.ron", "cellar.pack.ron"].map(|it| root.path().join(it));
    let text = r#"(version: 2, packs: ["cellar.pack.ron"], legend: {".": ()}, rows: ["."])"#;
    fs::write(&path, text).unwrap();
    fs::write(&pack, PACK.replace("Floor", "Flor")).unwrap();
    let is_reported = |window: &Window| window.shows("cellar.pack.ron, line 4");
    let mut window = Window::new(&root);
    assert!(is_reported(window.run(FileAction::OpenPath(path.clone()))));
    assert!(!is_reported(window.run(FileAction::OpenPath(other))));
    assert!(is_reported(window.run(FileAction::OpenPath(path))));
    fs::write(&pack, PACK).unwrap();
    let has_slate = |window: &Window| window.dungeon().catalog().get("cellar:slate").is_some();
    assert!(!is_reported(window.until(has_slate)));
}

#[test]
fn a_pack_that_changed_while_it_was_undone_reloads_after_redo() {
    let (_root, path, mut window) = editing();
    let pack = path.with_file_name("cellar.pack.ron");
    fs::write(&pack, PACK).unwrap();
    window.command(Command::AddPack(pack.clone())).command(Command::Undo);
    // Any reload that adding it set off must be over.
    let reloaded = std::time::Instant::now() + std::time::Duration::from_millis(400);
    window.until(|_| std::time::Instant::now() > reloaded);
    fs::write(&pack, PACK.replace("slate", "shale")).unwrap();
    window.command(Command::Redo).until(|it| it.dungeon().catalog().get("cellar:shale").is_some());
}

#[test]
fn a_picture_that_is_repainted_or_broken_shows_on_the_map_at_once() {
    let (_root, path, mut window) = editing();
    let (pack, picture) = (path.with_file_name("yard.pack.ron"), path.with_file_name("yard.png"));
    let paint = |rgba: [u8; 4]| {
        image::RgbaImage::from_pixel(96, 48, rgba.into()).save(&picture).unwrap();
    };
    fs::write(&pack, ART_PACK).unwrap();
    paint([200, 0, 0, 255]);
    window.run(FileAction::OpenPath(pack));
    let (cell, zone) = (Cell::new(0, 0), Zone::Center);
    window.command(Command::AddElement { cell, zone, kind: "yard:cart".into() });
    // One renderer throughout, so that a sprite that it wrongly keeps would show.
    let renderer = RefCell::new(Renderer::new());
    let seen = |window: &Window| {
        let stage = Stage::new(window.dungeon());
        renderer.borrow_mut().scene(&stage, &Camera::new(128, 128)).to_picture()
    };
    let (red, text) = (seen(&window), window.dungeon().to_text());

    paint([0, 0, 200, 255]);
    let blue = seen(window.until(|window| seen(window) != red));
    fs::write(&picture, "no picture").unwrap();
    let placeholder = seen(window.until(|window| window.shows("yard.png")));
    assert!(window.shows("not a whole PNG") && placeholder != red && placeholder != blue);
    assert_eq!(window.dungeon().to_text(), text);
    paint([200, 0, 0, 255]);
    assert!(!window.until(|window| seen(window) == red).shows("not a whole PNG"));
}

#[test]
fn after_saving_in_another_folder_undo_and_redo_lead_to_its_copied_packs_and_the_same_stairs() {
    let (_root, path, mut window) = editing();
    let (pack, deeper) = (path.with_file_name("cellar.pack.ron"), path.with_file_name("deeper"));
    fs::write(&pack, PACK).unwrap();
    fs::create_dir(&deeper).unwrap();
    let (cell, zone) = (Cell::new(0, 0), Zone::Center);
    let stairs = Place { cell, zone, index: 0 };
    let below = Destination { file: Some("below.ron".into()), ..Destination::default() };
    let properties = Properties { leads_to: Some(below), ..Properties::default() };
    window.command(Command::AddPack(pack));
    window.command(Command::AddElement { cell, zone, kind: "stairs-down".into() });
    window.command(Command::Element(stairs, ElementEdit::Properties(properties.into())));
    window.run(FileAction::SaveAs).type_path(&deeper.join("moved"));
    window.command(Command::JumpTo(0));
    assert_eq!(window.dungeon().folder(), deeper);
    window.command(Command::JumpTo(9));
    assert_eq!(window.title(), "moved.ron – undercroft");
    let text = window.dungeon().to_text();
    assert!(text.contains("\"cellar.pack.ron\"") && text.contains("\"../below.ron\""), "{text}");
    assert_eq!(text, fs::read_to_string(deeper.join("moved.ron")).unwrap());
}

#[test]
fn art_from_before_the_first_save_moves_with_the_folder_and_replaces_no_other() {
    let root = tempfile::tempdir().unwrap();
    let [picture, maps, moved] = ["moss.png", "maps", "far/moved"].map(|it| root.path().join(it));
    image::RgbaImage::from_pixel(32, 32, [0, 90, 0, 255].into()).save(&picture).unwrap();
    fs::create_dir_all(maps.join("art/my-art")).unwrap();
    fs::write(maps.join("art/my-art/moss.png"), "another's").unwrap();
    let (mut window, drafts) = (Window::new(&root), Folders::under(root.path()).drafts());
    let mut import = Import::read(&[picture], window.dungeon()).unwrap();
    import.set_options(ImportOptions { set: "my-art".into(), ..import.options().clone() });
    window.command(Command::Kinds(import.install(&art_folder(None, &drafts)).unwrap()));
    window.run(FileAction::Save).type_path(&maps.join("glade"));
    assert_eq!(window.title(), "glade.ron – undercroft");
    window.command(Command::JumpTo(0)).command(Command::JumpTo(9));
    assert_eq!(window.dungeon().catalog().problems().count(), 0);
    assert_eq!(fs::read_to_string(maps.join("art/my-art/moss.png")).unwrap(), "another's");

    fs::create_dir(moved.parent().unwrap()).unwrap();
    fs::rename(maps, &moved).unwrap();
    fs::remove_dir_all(drafts).unwrap();
    let dungeon = Dungeon::load(moved.join("glade.ron")).unwrap();
    assert!(dungeon.catalog().get("my-art:moss").unwrap().pictures().len() == 1);
}

#[test]
fn after_save_as_the_old_folder_can_go_even_if_every_step_is_undone() {
    let (root, _) = home();
    let [old, new, newer] = ["old", "new", "newer"].map(|it| root.path().join(it));
    for (folder, red) in [(&old, 200), (&new, 1), (&newer, 2)] {
        fs::create_dir(folder).unwrap();
        let picture = image::RgbaImage::from_pixel(96, 48, [red, 0, 0, 255].into());
        picture.save(folder.join("yard.png")).unwrap();
    }
    fs::write(old.join("yard.pack.ron"), ART_PACK).unwrap();
    let text = r#"(version: 1, tracing: (image: "yard.png", area: ((0, 0), (0, 0))),
        packs: ["yard.pack.ron"], legend: {".": ()}, rows: ["."])"#;
    fs::write(old.join("a.ron"), text).unwrap();
    let mut window = Window::editing(&root, &old.join("a.ron"));
    for (from, to) in [(&old, &new), (&new, &newer)] {
        window.run(FileAction::SaveAs).type_path(&to.join("a"));
        assert!(window.shows("used yard-2"));
        fs::remove_dir_all(from).unwrap();
        window.command(Command::JumpTo(0));
    }
    let saved = Dungeon::load(newer.join("a.ron")).unwrap();
    let tracing = saved.details().tracing.as_ref().unwrap().bytes().unwrap();
    assert_eq!(image::load_from_memory(&tracing).unwrap().into_rgba8()[(0, 0)][0], 200);
    assert_eq!(saved.catalog().get("yard:cart").unwrap().pictures()[0].pixel(0, 0)[0], 200);
}

#[test]
fn an_import_s_warnings_go_with_it() {
    let (root, path) = home();
    let (mut window, import) = (Window::new(&root), root.path().join("field.tmx"));
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="32" tileheight="32">
        <tileset firstgid="1" source="lost.tsx"/></map>"#;
    fs::write(&import, map).unwrap();
    assert!(window.run(FileAction::OpenPath(import)).shows("opened, with warnings"));
    assert!(!window.run(FileAction::OpenPath(path)).shows("opened, with warnings"));
}

#[test]
fn a_tiled_map_is_saved_straight_to_its_own_file() {
    let (root, _) = home();
    let (mut window, path) = (Window::new(&root), root.path().join("field.tmx"));
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="32" tileheight="32" class="level">
        <imagelayer name="Sky"/></map>"#;
    fs::write(&path, map).unwrap();
    window.run(FileAction::OpenPath(path.clone())).set_story("new").run(FileAction::Save);
    let text = fs::read_to_string(&path).unwrap();
    assert!(["class=\"level\"", "\"Sky\"", "\"new\""].iter().all(|it| text.contains(it)), "{text}");
    assert!(!window.state().document.editor.history().is_unsaved());
    assert!(!root.path().join("field.ron").exists());
}

#[test]
fn a_tiled_map_is_saved_as_whatever_the_typed_name_says() {
    let (root, _) = home();
    let (mut window, path) = (Window::new(&root), root.path().join("field.tmx"));
    fs::write(
        &path,
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="32" tileheight="32"/>"#,
    )
    .unwrap();
    window.run(FileAction::OpenPath(path));
    for (name, start) in [("a.tmj", "{"), ("b.ron", "("), ("c.tmx", "<")] {
        let path = root.path().join(name);
        window.run(FileAction::SaveAs).type_path(&path).set_story(name).run(FileAction::Save);
        assert!(fs::read_to_string(&path).unwrap().starts_with(start), "{name}");
        assert_eq!(crate::format::read(&path).unwrap().dungeon.story(), name);
    }
}
