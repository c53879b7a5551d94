//! What a screen can tell the app to do. It is plain data, and uses no screen.

use std::path::PathBuf;

use crate::dungeon::Shipped;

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
    Play(Source),
    PlayRandomDungeon,
    PlayShippedCampaign,
    /// Starts a test play of the active document.
    TestDocument,
    /// Starts a test play of the campaign in this file.
    TestCampaign(PathBuf),
    /// Saves the game, and goes back to the screen that started it.
    LeaveGame,
    /// Closes the window, after asking about unsaved work.
    Quit,
}

/// Where a dungeon is.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Shipped(Shipped),
    File(PathBuf),
}
