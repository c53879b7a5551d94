//! What a screen can tell the app to do. It is plain data, and uses no screen.

use std::path::PathBuf;

use crate::check::Finding;
use crate::dungeon::{Dungeon, Shipped};
use crate::edit::project::{ProjectChange, Target};
use crate::game::defense::data::Setup;
use crate::grid::{Cell, Destination, Place};

#[derive(Clone, Debug, PartialEq)]
pub enum AppCommand {
    ShowTitle,
    /// Shows the active document.
    ShowEditor,
    ShowSettings,
    /// Asks for the size of a new dungeon.
    NewDocument,
    /// Shows the file dialog for opening.
    ChooseFile,
    /// Opens a dungeon in the editor, or plays a campaign, a save or a replay.
    Open(Source),
    /// Starts the game that a dungeon was made for.
    /// Only tower defense has a use for the setup.
    Play(Source, Setup),
    /// Starts a dungeon that has no file.
    PlayDungeon(Box<Dungeon>),
    PlayRandomDungeon,
    PlayShippedCampaign,
    /// Starts a test play of the active document.
    TestDocument(Setup),
    /// Starts a test walk of the active document, with the hero in this cell.
    TestFrom(Cell),
    /// Starts a test play of the campaign in this file.
    TestCampaign(PathBuf),
    /// Shows the steps that lead to a finding about the active document.
    PlaySteps(Finding),
    /// Saves the game, and goes back to the screen that started it.
    LeaveGame,
    /// Makes the document in this tab the active one.
    ShowTab(usize),
    /// Closes this tab, after asking about unsaved work.
    CloseTab(usize),
    SaveAll,
    /// Asks how to publish the active document, or what it is part of.
    Publish,
    Project(ProjectCommand),
    /// Closes the window, after asking about unsaved work.
    Quit,
}

/// Something to do with the project that the active document is in.
#[derive(Clone, Debug, PartialEq)]
pub enum ProjectCommand {
    ShowLevels,
    ShowSearch,
    /// Shows the level at this path, or else the active one, and something in it.
    GoTo(Option<PathBuf>, Option<Target>),
    /// Goes where stairs of the active document with this destination lead.
    Follow(Destination),
    /// Makes an empty level with this name.
    NewLevel(String),
    /// Makes a level that these stairs lead to.
    NewLevelFrom(Place),
    /// Makes the adventure begin in this level.
    BeginIn(PathBuf),
    Change(ProjectChange),
    /// Takes back the active document's last step.
    Undo,
}

/// Where a dungeon is.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Shipped(Shipped),
    File(PathBuf),
}
