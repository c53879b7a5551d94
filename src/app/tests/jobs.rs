//! Edits that last: their progress, Cancel, and all that the user does meanwhile.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::*;
use crate::app::job::never_wait;
use crate::app::test_window::eventually;
use crate::dungeon::Orientation;
use crate::edit::{Command, DetailEdit, Editor, GameEdit, Label, Refusal, Tool};
use crate::grid::{Cell, Grid, Size, Zone, checkpoint};
use crate::sketch::kind;

#[derive(Debug)]
enum End {
    Finish,
    Panic,
}

/// An edit of the story, which goes over cells until it is told how to end.
#[derive(Debug)]
struct SlowEdit(Arc<OnceLock<End>>);

impl GameEdit for SlowEdit {
    fn label(&self) -> Label {
        "Slow".into()
    }

    fn apply(&self, dungeon: &mut Dungeon) -> Result<(), Refusal> {
        dungeon.set_story("slow");
        while self.0.get().is_none() {
            checkpoint(1000);
            std::thread::sleep(Duration::from_millis(1));
        }
        assert!(matches!(self.0.get(), Some(End::Finish)), "a made-up fault");
        Ok(())
    }
}

impl Program {
    /// On a file whose map is too large for edits to be made at once. It has one unsaved step.
    fn on_large_map() -> (Self, PathBuf) {
        let home = tempfile::tempdir().unwrap();
        let path = dunce::canonicalize(home.path()).unwrap().join("large.ron");
        let mut grid = Grid::new(Size::new(130, 130).unwrap());
        grid.place(Cell::new(60, 60), Zone::Bottom, kind("stone"));
        Dungeon::new(grid).save(&path).unwrap();
        let launch = Launch::File(path.clone(), crate::format::read(&path).unwrap());
        let mut program = Self::start(home.path(), launch, None).with_home(home);
        program.app_mut().run_in_editor(Command::Details(DetailEdit::Story("first".into())));
        never_wait(&program.ctx);
        (program, path)
    }

    fn begin_slow_edit(&mut self) -> Arc<OnceLock<End>> {
        let end = Arc::default();
        self.until_idle().app_mut().run_in_editor(SlowEdit(Arc::clone(&end)).into());
        self.step();
        end
    }

    fn until_idle(&mut self) -> &mut Self {
        eventually(|| self.settle().app().is_idle());
        self
    }

    fn edited(&self) -> &Editor {
        &self.app().document().editor
    }

    fn history_and_story(&self) -> (Vec<&str>, usize, &str) {
        let history = self.edited().history();
        (history.steps().collect(), history.position(), self.edited().dungeon().story())
    }
}

#[test]
fn progress_shows_only_once_an_edit_lasts_and_the_document_changes_only_at_its_end() {
    let (mut program, _) = Program::on_large_map();
    let end = program.begin_slow_edit();
    assert!(!program.shows("Editing…"));
    assert!(program.settle().settle().shows("Editing…") && program.shows("Cancel"));
    assert_eq!(program.history_and_story(), (vec!["Edit story"], 1, "first"));
    end.set(End::Finish).unwrap();
    assert_eq!(program.until_idle().history_and_story(), (vec!["Edit story", "Slow"], 2, "slow"));
    assert!(!program.settle().shows("Editing…"));
}

#[test]
fn cancel_and_escape_stop_the_work_and_drop_the_undo_that_was_meant_for_it() {
    let (mut program, _) = Program::on_large_map();
    let ways: [fn(&mut Program); 2] = [|it| _ = it.click("Cancel"), |it| _ = it.press(Key::Escape)];
    for cancel in ways {
        let end = program.begin_slow_edit();
        let before = (program.edited().dungeon().clone(), program.edited().history().revision());
        cancel(program.press_with(Modifiers::COMMAND, Key::Z).settle());
        program.until_idle();
        eventually(|| Arc::strong_count(&end) == 1);
        assert_eq!(program.history_and_story(), (vec!["Edit story"], 1, "first"));
        let editor = program.edited();
        assert_eq!((editor.dungeon().clone(), editor.history().revision()), before);
    }
    program.press_with(Modifiers::COMMAND, Key::Z).until_idle();
    assert_eq!(program.history_and_story(), (vec!["Edit story"], 0, ""));
}

#[test]
fn a_panic_in_an_edit_is_reported_and_leaves_the_document_as_it_was() {
    let (mut program, _) = Program::on_large_map();
    let end = program.begin_slow_edit();
    program.press_with(Modifiers::COMMAND, Key::Z);
    end.set(End::Panic).unwrap();
    assert!(program.until_idle().settle().shows("Editing stopped half way"));
    assert_eq!(program.history_and_story(), (vec!["Edit story"], 1, "first"));
}

#[test]
fn keys_and_typing_during_an_edit_come_after_it_in_their_order() {
    let (mut program, path) = Program::on_large_map();
    let end = program.begin_slow_edit();
    for key in [Key::S, Key::Z, Key::K] {
        program.press_with(Modifiers::COMMAND, key);
    }
    program.send([Event::Text("Eraser".into())]).press(Key::Enter);
    assert_eq!(Dungeon::load(&path).unwrap().story(), "");
    end.set(End::Finish).unwrap();
    assert_eq!(program.until_idle().history_and_story(), (vec!["Edit story", "Slow"], 1, "first"));
    assert_eq!(Dungeon::load(&path).unwrap().story(), "slow");
    assert_eq!(program.edited().tool(), Tool::Eraser);
}

#[test]
fn keys_that_share_a_frame_with_a_long_edit_come_after_it() {
    let (mut program, _) = Program::on_large_map();
    let key = |modifiers, key| {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        [true, false].map(event)
    };
    let (plain, command) = (Modifiers::NONE, Modifiers::COMMAND);
    let keys = [key(command, Key::A), key(plain, Key::H), key(plain, Key::Z), key(command, Key::Z)];
    let mut expected = Editor::new(program.edited().dungeon().clone());
    let mirror = Command::Turn(Orientation::MIRROR_EAST_WEST);
    for command in [Command::UseTool(Tool::Select), Command::SelectAll, mirror] {
        expected.run(command).unwrap();
    }
    program.in_one_frame(keys.concat()).until_idle();
    assert_eq!(program.history_and_story(), (vec!["Edit story", "Mirror", "Rotate"], 2, "first"));
    assert_eq!(program.edited().dungeon(), expected.dungeon());
}

#[test]
fn closing_the_window_during_an_edit_asks_about_it_and_then_saves_it() {
    let (mut program, path) = Program::on_large_map();
    program.press_with(Modifiers::COMMAND, Key::S);
    let end = program.begin_slow_edit();
    assert!(!program.app().document().is_unsaved());
    program.app_mut().ask_to_quit();
    assert!(!program.settle().app().has_quit());
    end.set(End::Finish).unwrap();
    program.until(|it| it.shows("Save your changes?")).click("Save");
    program.until(|it| it.app().has_quit());
    assert_eq!(Dungeon::load(&path).unwrap().story(), "slow");
}

#[test]
fn another_tab_is_shown_after_the_edit_and_save_all_saves_both() {
    let (mut program, path) = Program::on_large_map();
    let other = path.with_file_name("other.ron");
    std::fs::copy(&path, &other).unwrap();
    program.app_mut().handle(AppCommand::Open(crate::app::command::Source::File(other.clone())));
    program.until(|it| it.app().tab_names().len() == 2);
    let end = program.begin_slow_edit();
    program.press_with(Modifiers::CTRL, Key::Tab);
    assert_eq!(program.app().document().name(), "other.ron");
    end.set(End::Finish).unwrap();
    assert_eq!(program.until_idle().app().document().name(), "large.ron");
    program.app_mut().handle(AppCommand::SaveAll);
    assert_eq!(program.until_idle().app().tab_names(), ["large.ron", "other.ron"]);
    let stories = [path, other].map(|it| Dungeon::load(it).unwrap().story().to_owned());
    assert_eq!(stories, ["first", "slow"]);
}

#[test]
fn a_forced_end_leaves_the_edit_in_progress_to_be_recovered() {
    let (mut program, _) = Program::on_large_map();
    program.begin_slow_edit().set(End::Finish).unwrap();
    let home = program.home.take().unwrap();
    drop(program);
    let mut program = Program::start(home.path(), Launch::Title, None);
    assert_eq!(program.click("Recover").edited().dungeon().story(), "slow");
}
