//! The workers, and what panels and dialogs ask of the editor.

use std::sync::mpsc;

use super::*;
use crate::generate::{Recipe, Style};
use crate::path::{Footing, Mover, Path};

fn caught_up<'a>(analysis: &'a mut BackgroundAnalysis, editor: &Editor) -> &'a BackgroundAnalysis {
    analysis.follow(editor);
    analysis.wait();
    analysis
}

#[test]
fn a_busy_worker_skips_to_the_newest_job_and_wakes_only_for_a_changed_answer() {
    let ((begin, begun), (go, gate), (wake, woken)) =
        (mpsc::channel(), mpsc::channel(), mpsc::channel());
    let work = move |job: i32| {
        begin.send(job).unwrap();
        gate.recv().map(|()| job.abs()).unwrap()
    };
    let mut worker = Worker::new(work, move || wake.send(()).unwrap());
    worker.ask(1);
    assert_eq!(begun.recv(), Ok(1));
    (2..=5).for_each(|job| worker.ask(job));
    (0..3).for_each(|_| go.send(()).unwrap());
    worker.wait();
    worker.ask(-5);
    worker.wait();
    assert_eq!(worker.answer().map(|answer| **answer), Some(5));
    drop(worker);
    assert_eq!((Vec::from_iter(begun), woken.iter().count()), (vec![5, -5], 2));
}

#[test]
fn routes_follow_the_draft_and_lints_the_document() {
    let (mut editor, mut analysis) = (drawn(&["", " @ . . ", ""]), BackgroundAnalysis::new(|| ()));
    editor.using(Tool::Route).left(&[mid(0, 0)]).left(&[mid(2, 0)]).painting("brick-wall");
    let mut seen = |editor: &Editor| {
        let analysis = caught_up(&mut analysis, editor);
        let is_linted = analysis.findings().unwrap().iter().any(|one| one.lint() == "broken-route");
        (analysis.trace(0).unwrap().length(), is_linted)
    };
    assert_eq!(seen(&editor), (Some(2), false));
    editor.must(Command::Pointer(Gesture::Press(Pointer::at(1.9, 0.5), Button::Primary)));
    assert_eq!(seen(&editor), (None, false));
    assert_eq!(seen(editor.must(Command::Pointer(Gesture::Release))), (None, true));
    assert_eq!(seen(editor.must(Command::Undo)), (Some(2), false));
}

#[test]
fn the_probe_follows_its_mover() {
    let (mut editor, mut analysis) =
        (drawn(&["", " . . ~ . ", ""]), BackgroundAnalysis::new(|| ()));
    let mut seen = |editor: &Editor| {
        let probed = caught_up(&mut analysis, editor).probed();
        probed.map(|it| (it.reach.count(), it.path.as_ref().map(Path::steps)))
    };
    assert_eq!(seen(editor.using(Tool::Probe).left(&[mid(0, 0), mid(3, 0)])), Some((2, None)));
    assert_eq!(seen(editor.set(|it| it.probe_mover = Mover::Flyer)), Some((4, Some(3))));
    assert_eq!(seen(editor.must(Command::Escape)), None);
}

#[test]
fn a_waypoint_is_inserted_on_the_way_that_is_walked() {
    let mut editor = drawn(&["", " . ~ . ", "", " . . . ", ""]);
    editor.using(Tool::Route).left(&[mid(0, 0)]).left(&[mid(2, 0)]);
    editor.must(Command::Route(0, RouteEdit::InsertWaypoint(0)));
    assert_eq!(editor.dungeon().routes()[0].waypoints[1], Cell::new(1, 1));
    let last = editor.run(Command::Route(0, RouteEdit::InsertWaypoint(2)));
    assert_eq!(last, Err(Refusal::NoRoomForWaypoint));
}

#[test]
fn a_map_is_generated_at_a_new_size_in_one_step() {
    let mut editor = field(4, 4, "grass");
    let (before, size) = (editor.dungeon().clone(), Size::new(20, 12).unwrap());
    editor.select((0, 0), (1, 1)).must(Command::GenerateMap(Recipe::new(Style::Maze, 1), size));
    assert_eq!((editor.grid().size(), editor.selection().is_empty()), (size, true));
    assert_eq!(editor.must(Command::Undo).dungeon(), &before);
}

#[test]
fn stairs_are_offered_the_files_beside_the_document_and_their_ids() {
    let folder = tempfile::tempdir().unwrap();
    let mut below = field(1, 1, "stone");
    below.describe(place(0, 0, Zone::Bottom, 0), |all| all.id = Some("landing".into()));
    below.dungeon().save(folder.path().join("below.ron")).unwrap();
    std::fs::write(folder.path().join("notes.txt"), "").unwrap();
    let mut dungeon = blank(1, 1).dungeon().clone();
    dungeon.move_to(folder.path());
    let editor = Editor::new(dungeon);
    assert_eq!(Vec::from_iter(editor.files_beside()), ["below.ron"]);
    assert_eq!(Vec::from_iter(editor.ids_in(Some("below.ron"))), ["landing"]);
    assert!(editor.ids_in(None).is_empty() && editor.ids_in(Some("notes.txt")).is_empty());
}

#[test]
fn stamps_are_kept_by_name_and_a_name_is_never_a_path() {
    let folder = tempfile::tempdir().unwrap();
    let stamps = Stamps::new(folder.path().join("stamps"));
    let clip = Clip::from_text(&field(2, 3, "wood").dungeon().to_text()).unwrap();
    for name in ["", " ", "../up", "a/b", "c:d"] {
        assert!(matches!(stamps.save(name, &clip), Err(StampError::BadName)), "{name}");
    }
    assert!(matches!(stamps.save("Con", &clip), Err(StampError::Unportable(_))));
    ["Well", " crypt é ", "WELL"].into_iter().for_each(|name| stamps.save(name, &clip).unwrap());
    assert_eq!(stamps.names(), ["crypt é", "Well"]);
    assert_eq!(stamps.load("Well").unwrap(), clip);
    stamps.delete("Well").unwrap();
    assert_eq!(stamps.names(), ["crypt é"]);
}

#[test]
fn of_two_stamps_that_differ_in_letter_case_the_one_named_is_replaced() {
    let names = ["Hall", "hall"].map(String::from);
    let replaced = ["Hall", " hall ", "HALL", "well"].map(|it| Stamps::replaced_by(it, &names));
    assert_eq!(replaced, [Some("Hall"), Some("hall"), Some("Hall"), None]);
}

#[test]
fn the_probe_knows_the_cost_and_can_go_by_it() {
    let mut editor = drawn(&["", " @ w w . ", "", " . . . . ", ""]);
    let mut analysis = BackgroundAnalysis::new(|| ());
    let mut seen = |editor: &Editor| {
        let probed = caught_up(&mut analysis, editor).probed().unwrap();
        probed.path.as_ref().map(Path::steps).zip(probed.cost)
    };
    assert_eq!(seen(editor.using(Tool::Probe).left(&[mid(0, 0), mid(3, 0)])), Some((3, 9)));
    assert_eq!(seen(editor.set(|it| it.probe_footing = Footing::ByCost)), Some((5, 5)));
    assert_eq!(seen(editor.set(|it| it.probe_mover = Mover::Flyer)), Some((3, 3)));
}
