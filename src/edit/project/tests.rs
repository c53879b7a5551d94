//! Projects in temporary folders, with no screen.

use std::fs;

use tempfile::TempDir;

use super::link_map::LevelLink;
use super::*;
use crate::catalog::{Field, FieldType};
use crate::dungeon::{Action, Dialogue, Goal, Line, Note, Owner, Rule, Trigger};
use crate::edit::{BackgroundAnalysis, Command, Editor, ElementEdit, KindEdit};
use crate::grid::{Destination, Element, Place, Properties, Size, Value, Zone};
use crate::path::Route;
use crate::random::Random;
use crate::sketch::{at, floor, kind};

const PACK: &str = r#"(version: 1, name: "yard", kinds: [
    // Hand-drawn.
    (name: "cart", group: Prop, look: Model("barrel")),
    (name: "shed", group: Prop, look: Model("crate"), fields: [(name: "holds", type: Kind, default: "yard:cart")]),
])"#;
const STAIRS: Place = Place { cell: at(0, 0), zone: Zone::Center, index: 0 };

struct Folder(TempDir);

fn to(file: &str, marker: &str) -> Destination {
    Destination { file: Some(file.into()), marker: Some(marker.into()) }
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        dunce::canonicalize(self.0.path()).unwrap().join(name)
    }

    /// A row of stairs to `exits`. The first has the id "landing", at which all of them arrive.
    fn level(&self, name: &str, exits: &[&str], change: impl FnOnce(&mut Dungeon)) -> &Self {
        let (mut dungeon, path) = (Dungeon::new(floor(8, 2, "stone")), self.path(name));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        dungeon.move_to(path.parent().unwrap());
        for x in 0..exits.len().max(1) {
            let stairs = Element::new(kind("stairs-down")).with_properties(|all| {
                all.id = (x == 0).then(|| "landing".into());
                all.leads_to = exits.get(x).map(|file| to(file, "landing"));
            });
            dungeon.grid_mut().place(at(x as i32, 0), Zone::Center, stairs);
        }
        change(&mut dungeon);
        dungeon.save(path).unwrap();
        self
    }

    fn load(&self, name: &str) -> Dungeon {
        Dungeon::load(self.path(name)).unwrap()
    }

    fn scope(&self) -> Scope {
        Scope { folder: Some(self.path("").components().collect()), ..Scope::default() }
    }

    fn scan(&self) -> Project {
        scanner().scan(self.scope())
    }

    fn make(&self, change: &ProjectChange) -> Result<(), ProjectError> {
        Ok(change.plan(&self.scan())?.0.commit()?)
    }

    /// The text of every file that a scan finds.
    fn texts(&self) -> Vec<(PathBuf, String)> {
        let project = self.scan();
        let paths = project.levels.iter().map(|it| it.path.clone()).chain(project.packs.clone());
        paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap_or_default())).collect()
    }

    fn names(&self, project: &Project) -> Vec<String> {
        project.levels.iter().map(|it| crate::file::relative(&it.path, &self.path(""))).collect()
    }

    fn with_carts(&self, name: &str) -> &Self {
        fs::write(self.path("yard.pack.ron"), PACK).unwrap();
        self.level(name, &[], |dungeon| {
            let mut sources = dungeon.catalog().sources().clone();
            sources.packs.push("yard.pack.ron".into());
            dungeon.set_catalog(dungeon.catalog().with_sources(sources));
            let cart = Element::new(dungeon.catalog().kind("yard:cart"));
            dungeon.grid_mut().place(at(3, 1), Zone::Center, cart);
            dungeon.rules_mut().push(Rule::new(Trigger::KindDied("yard:cart".into()), vec![]));
        })
    }
}

fn scanner() -> Scanner {
    Scanner::new(|path| Some(Dungeon::load(path)))
}

fn set_id(editor: &mut Editor, id: &str) {
    let mut all = editor.dungeon().grid().element(STAIRS).unwrap().properties().clone();
    all.id = Some(id.into());
    editor.run(Command::Element(STAIRS, ElementEdit::Properties(all.into()))).unwrap();
}

fn stairs_of(dungeon: &Dungeon) -> &Properties {
    dungeon.grid().element(STAIRS).unwrap().properties()
}

#[test]
fn a_project_is_its_folder_and_what_links_reach_and_without_a_folder_only_the_latter() {
    let folder = Folder::new();
    folder.level("a.ron", &["deep/b.ron"], |_| ()).level("deep/b.ron", &["../gone.ron"], |_| ());
    folder.level("deep/apart.ron", &[], |_| ()).with_carts("c.ron");
    let project = folder.scan();
    assert_eq!(folder.names(&project), ["a.ron", "c.ron", "deep/b.ron", "gone.ron"]);
    assert!(project.levels[3].dungeon.is_err() && !project.is_cut_short);
    assert_eq!(project.packs, [folder.path("yard.pack.ron")]);

    let linked = scanner().scan(Scope { roots: vec![folder.path("a.ron")], ..Scope::default() });
    assert_eq!(folder.names(&linked), ["a.ron", "deep/b.ron", "gone.ron"]);
}

#[test]
fn a_scan_reads_again_only_what_has_changed_and_prefers_unsaved_work() {
    let (folder, mut scanner) = (Folder::new(), scanner());
    folder.level("a.ron", &[], |_| ()).level("b.ron", &[], |_| ());
    let first = scanner.scan(folder.scope());
    folder.level("b.ron", &[], |it| it.set_story("stored"));
    let scope = Scope { disk_version: 1, ..folder.scope() };
    let story = |project: Project| {
        assert!(Arc::ptr_eq(&project.levels[0], &first.levels[0]));
        project.levels[1].dungeon.as_ref().unwrap().story().to_owned()
    };
    assert_eq!(story(scanner.scan(scope.clone())), "stored");
    let mut dungeon = folder.load("b.ron");
    dungeon.set_story("unsaved");
    let unsaved = vec![Unsaved { path: folder.path("b.ron"), dungeon }];
    assert_eq!(story(scanner.scan(Scope { unsaved, ..scope.clone() })), "unsaved");
    assert_eq!(story(scanner.scan(scope)), "stored");
}

#[test]
fn a_folder_of_too_many_levels_keeps_the_linked_ones_and_refuses_a_renaming() {
    let folder = Folder::new();
    (0..MAX_LEVELS).for_each(|nth| fs::write(folder.path(&format!("{nth}.ron")), "").unwrap());
    folder.level("y.ron", &["z.ron"], |_| ()).level("z.ron", &[], |_| ());
    let project = scanner().scan(Scope { roots: vec![folder.path("y.ron")], ..folder.scope() });
    assert!(project.is_cut_short && project.position(&folder.path("z.ron")).is_some());
    assert_eq!(project.levels.len(), MAX_LEVELS);
    let change = ProjectChange::renaming(&folder.path("z.ron"), "zz").unwrap();
    assert!(matches!(change.plan(&project), Err(ProjectError::TooLarge)));
}

#[test]
fn the_map_runs_from_the_first_level_and_puts_unlinked_ones_below() {
    let folder = Folder::new();
    let rule = Rule::new(Trigger::Started, vec![Action::GoToLevel(to("b.ron", "landing"))]);
    folder.level("a.ron", &["z.ron"], |it| it.set_first_level(Some("z.ron".into())));
    folder.level("b.ron", &[], |_| ()).level("lone.ron", &[], |_| ());
    folder.level("z.ron", &["a.ron", "z.ron"], |it| it.rules_mut().push(rule));
    let (project, link) =
        (folder.scan(), |from, to, is_two_way| LevelLink { from, to, is_two_way });
    assert_eq!(project.links(), [link(0, 3, true), link(3, 1, false)]);
    let slots = project.layout(3).into_iter().map(|slot| [slot.column, slot.row]);
    assert_eq!(Vec::from_iter(slots), [[1, 0], [1, 1], [0, 2], [0, 0]]);
}

#[test]
fn a_renamed_level_is_followed_by_stairs_rules_dialogue_fields_and_first_levels() {
    let folder = Folder::new();
    folder.level("inn.ron", &["inn.ron"], |_| ()).level("a.ron", &["deep/b.ron"], |dungeon| {
        let mut line = Line::new("Off you go.");
        line.then.push(Action::GoToLevel(to("./inn.ron", "landing")));
        dungeon.rules_mut().push(Rule::new(Trigger::Started, line.then.clone()));
        dungeon.dialogues_mut().push(Dialogue::new("coach", vec![line]));
        dungeon.fields_mut().push(Field::new("next", FieldType::File));
        dungeon.custom_mut().insert("next".into(), Value::Text("inn.ron".into()));
    });
    folder.level("deep/b.ron", &["../inn.ron"], |it| it.set_first_level(Some("../inn.ron".into())));
    folder.make(&ProjectChange::renaming(&folder.path("inn.ron"), "tavern").unwrap()).unwrap();
    let texts = Vec::from_iter(folder.texts().into_iter().map(|(_, text)| text));
    assert_eq!(folder.names(&folder.scan()), ["a.ron", "deep/b.ron", "tavern.ron"]);
    assert_eq!(Vec::from_iter(texts.iter().map(|it| it.matches("tavern.ron").count())), [3, 2, 1]);
    assert_eq!(folder.load("deep/b.ron").first_level(), Some("../tavern.ron"));
}

#[test]
fn a_renaming_is_refused_whole_for_a_taken_name_or_a_damaged_file_that_mentions_it() {
    let folder = Folder::new();
    folder.level("a.ron", &["b.ron"], |_| ()).level("b.ron", &[], |_| ());
    fs::write(folder.path("other.ron"), "(theme: Dark)").unwrap();
    let rename = |stem| folder.make(&ProjectChange::renaming(&folder.path("b.ron"), stem).unwrap());
    let before = folder.texts();
    assert!(rename("a").unwrap_err().to_string().contains("such a file already"));
    assert!(ProjectChange::renaming(&folder.path("b.ron"), "../b").is_err());
    assert_eq!(folder.texts(), before);

    fs::write(folder.path("cut.ron"), "(leads_to: (file: \"b.ron\"").unwrap();
    assert!(rename("c").unwrap_err().to_string().contains("cut.ron"));
    fs::remove_file(folder.path("cut.ron")).unwrap();
    rename("c").unwrap();
}

#[test]
fn a_kind_is_renamed_in_its_pack_and_in_every_level_that_uses_it() {
    let folder = Folder::new();
    let gift = Rule::new(Trigger::Started, vec![Action::Take("yard:cart".into())]);
    folder
        .with_carts("a.ron")
        .with_carts("b.ron")
        .level("c.ron", &[], |it| it.rules_mut().push(gift));
    let renaming = |name: &str, root: &str| {
        let edit = KindEdit::Rename { kind: "yard:cart".into(), name: name.into() };
        ProjectChange::of_kind_edit(&edit, &folder.load("a.ron"), &folder.path(root))
    };
    assert_eq!(renaming("wagon", "elsewhere"), None);
    assert!(matches!(folder.make(&renaming("shed", "").unwrap()), Err(ProjectError::KindTaken(_))));
    folder.make(&renaming("Wagon", "").unwrap()).unwrap();
    for (path, text) in folder.texts() {
        assert!(!text.contains("cart") && text.contains("yard:wagon"), "{path:?}: {text}");
    }
    let level = folder.load("b.ron");
    assert!(level.catalog().sources().kinds.is_empty());
    assert_eq!(level.uses_of(&level.catalog().try_kind("yard:wagon").unwrap()), 1);
    assert!(fs::read_to_string(folder.path("yard.pack.ron")).unwrap().contains("Hand-drawn"));
}

#[test]
fn the_first_level_is_set_in_all_that_are_joined_to_it_and_in_no_other() {
    let folder = Folder::new();
    folder.level("a.ron", &["b.ron"], |_| ()).level("lone.ron", &[], |_| ());
    folder.level("b.ron", &["deep/c.ron"], |it| it.set_first_level(Some("a.ron".into())));
    folder.level("deep/c.ron", &[], |_| ());
    let begin = |name| ProjectChange::beginning_in(&folder.path(name), &folder.scan());
    folder.make(&begin("b.ron").unwrap()).unwrap();
    let firsts = ["a.ron", "b.ron", "deep/c.ron", "lone.ron"].map(|name| folder.load(name));
    let meant = [Some("b.ron"), None, Some("../b.ron"), None];
    assert_eq!(firsts.each_ref().map(Dungeon::first_level), meant);
    assert_eq!((begin("b.ron"), begin("lone.ron")), (None, None));
}

#[test]
fn random_changes_keep_every_link_and_their_inverses_bring_back_every_file() {
    for seed in 0..6 {
        let (folder, mut random) = (Folder::new(), Random::new(seed));
        let names = ["a.ron", "b.ron", "c.ron", "d.ron"];
        for name in names {
            let exits = [(); 2].map(|()| *random.pick(&names).unwrap());
            folder.level(name, &exits, |_| ());
        }
        folder.with_carts("e.ron");
        let (before, mut made) = (folder.texts(), Vec::new());
        for step in 0..5 {
            let project = folder.scan();
            let level = &random.pick(&project.levels).unwrap().path;
            let change = match random.below(3) {
                0 => ProjectChange::beginning_in(level, &project),
                1 => ProjectChange::renaming(&project.packs[0], &format!("p{step}")).ok(),
                _ => ProjectChange::renaming(level, &format!("n{step}")).ok(),
            };
            let Some(change) = change else { continue };
            folder.make(&change).unwrap();
            made.push(change);
            let now = folder.scan();
            assert_eq!((now.levels.len(), now.links().len()), (5, project.links().len()));
            let dungeons = now.levels.iter().map(|it| it.dungeon.as_ref().unwrap());
            assert_eq!(dungeons.flat_map(|it| it.catalog().problems()).count(), 0, "seed {seed}");
        }
        made.iter().rev().for_each(|change| folder.make(&change.inverse()).unwrap());
        assert_eq!(folder.texts(), before, "seed {seed}");
    }
}

#[test]
fn other_levels_follow_an_id_through_typing_a_blank_undo_and_redo() {
    let folder = Folder::new();
    folder.level("a.ron", &["b.ron", "c.ron"], |_| ()).level("b.ron", &[], |_| ());
    let [mut follower, mut source] = ["a.ron", "b.ron"].map(|it| Editor::new(folder.load(it)));
    let mut arrives = |source: &mut Editor| {
        follower.follow_ids(&source.take_renamed_ids(), &folder.path("b.ron"));
        let other = follower.dungeon().grid().element(Place { cell: at(1, 0), ..STAIRS });
        assert_eq!(other.unwrap().properties().leads_to, Some(to("c.ron", "landing")));
        let marker = stairs_of(follower.dungeon()).leads_to.clone().unwrap().marker.unwrap();
        (marker, follower.history().position())
    };
    for (typed, meant, steps) in
        [("l", "l", 1), ("", "landing", 0), ("p", "p", 1), ("pit", "pit", 1)]
    {
        set_id(&mut source, typed);
        assert_eq!(arrives(&mut source), (meant.into(), steps));
    }
    source.run(Command::Undo).unwrap();
    assert_eq!(arrives(&mut source), ("landing".into(), 0));
    source.run(Command::Redo).unwrap();
    assert_eq!(arrives(&mut source), ("pit".into(), 1));
}

#[test]
fn a_change_is_a_step_that_asks_for_its_inverse_and_leaves_an_untouched_level_saved() {
    let folder = Folder::new();
    let mut editor = Editor::new(folder.level("a.ron", &[], |_| ()).load("a.ron"));
    let change = ProjectChange::renaming(&folder.path("b.ron"), "c").unwrap();
    editor.record_change(&change, None);
    assert!(!editor.history().is_unsaved() && editor.take_pending_changes().is_empty());
    [Command::Undo, Command::Redo].into_iter().for_each(|it| _ = editor.run(it));
    let pending = editor.take_pending_changes().into_iter().map(|it| (it.change, it.retreat));
    assert_eq!(Vec::from_iter(pending), [(change.inverse(), 1), (change, 0)]);
}

#[test]
fn checks_and_lists_see_the_unsaved_work_of_other_levels() {
    let folder = Folder::new();
    folder.level("a.ron", &["b.ron"], |_| ()).level("b.ron", &[], |_| ());
    fs::write(folder.path("unused.pack.ron"), PACK).unwrap();
    let [mut editor, mut other] = ["a.ron", "b.ron"].map(|it| Editor::new(folder.load(it)));
    let mut analysis = BackgroundAnalysis::new(|| ());
    let mut is_broken = |editor: &Editor| {
        analysis.follow(editor);
        analysis.wait();
        analysis.findings().unwrap().iter().any(|it| it.lint() == "stairs-to-nowhere")
    };
    assert!(!is_broken(&editor));
    set_id(&mut other, "pit");
    let unsaved = Unsaved { path: folder.path("b.ron"), dungeon: other.dungeon().clone() };
    editor.set_siblings(Some(Siblings::new(folder.path("a.ron"), [unsaved])));
    assert!(is_broken(&editor));
    assert_eq!(Vec::from_iter(editor.ids_in(Some("./b.ron"))), ["pit"]);
    assert_eq!(Vec::from_iter(editor.levels_beside()), ["b.ron"]);
}

#[test]
fn a_new_level_and_its_stairs_lead_to_each_other() {
    let folder = Folder::new();
    folder.with_carts("inn.ron").level("inn-2.ron", &[], |_| ());
    let mut editor = Editor::new(folder.load("inn.ron"));
    set_id(&mut editor, "");
    let size = Size::new(16, 16).unwrap();
    let level = editor.linked_level(STAIRS, size, &folder.path("inn.ron")).unwrap();
    editor.run(level.command).unwrap();
    level.dungeon.save(&level.path).unwrap();
    editor.dungeon().save(folder.path("inn.ron")).unwrap();

    assert_eq!(stairs_of(editor.dungeon()).leads_to, Some(to("inn-3.ron", "stairs-up")));
    let below = folder.load("inn-3.ron");
    let back = below.grid().element(below.grid().ids()["stairs-up"]).unwrap();
    assert_eq!(back.properties().leads_to, Some(to("inn.ron", "stairs-down")));
    assert_eq!(below.first_level(), Some("inn.ron"));
    assert!(below.catalog().get("yard:cart").is_some());
    assert_eq!(crate::check::check(&below), []);
}

#[test]
fn a_search_finds_each_sort_of_thing_by_all_of_its_words() {
    let mut dungeon = Dungeon::new(floor(20, 2, "stone"));
    let chest = Element::new(kind("chest")).with_properties(|all| {
        (all.id, all.lock) = (Some("hoard".into()), Some("brass".into()));
        (all.text, all.key) = (Some("A faded Map".into()), Some("iron".into()));
        all.custom.insert("owner".into(), Value::Text("Maud".into()));
    });
    dungeon.grid_mut().place(at(0, 0), Zone::Center, chest);
    dungeon.name_room(at(1, 1), "Pantry");
    dungeon.notes_mut().push(Note::new(at(2, 0), "Ambush here"));
    dungeon.routes_mut().push(Route::new("Night watch", vec![at(0, 1), at(4, 1)]));
    dungeon.rules_mut().push(Rule::new(Trigger::Started, vec![Action::Say("Click.".into())]));
    dungeon.dialogues_mut().push(Dialogue::new("inn", vec![Line::new("I lost my ring")]));
    dungeon.goals_mut().push(Goal::new("Escape"));
    let targets =
        |query| Vec::from_iter(search(&dungeon, query, 99).hits.into_iter().map(|it| it.target));
    for query in ["chest", "HOARD", "lock brass", "iron", "map faded", "owner maud"] {
        assert_eq!(targets(query), [Target::Element(STAIRS)], "{query}");
    }
    for (query, meant) in [
        ("pantry", Target::Object(0)),
        ("ambush", Target::Note(at(2, 0))),
        ("night", Target::Route(0)),
        ("click", Target::Owner(Owner::Rule(0))),
        ("lost ring", Target::Owner(Owner::Dialogue(0))),
        ("escape", Target::Owner(Owner::Goal(0))),
    ] {
        assert_eq!(targets(query), [meant], "{query}");
    }
    assert_eq!((targets("chest ring"), targets(" ")), (vec![], vec![]));
    let floors = search(&dungeon, "stone", 5);
    assert_eq!((floors.count, floors.hits.len()), (40, 5));
    assert_eq!(search(&dungeon, "brass", 1).hits[0].detail, "lock: brass");
}
