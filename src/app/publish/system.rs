//! What the dialog asks of the computer. Tests get stand-ins, which start no program.

#[cfg(test)]
pub(super) use fake::{open, program, run, web_player};
#[cfg(not(test))]
pub(super) use real::{open, program, run, web_player};

#[cfg(not(test))]
mod real {
    use std::ffi::OsStr;
    use std::io;
    use std::path::{Path, PathBuf};
    use std::process::Command;

    use crate::publish::{NoWebPlayer, WebPlayer};

    pub fn program() -> io::Result<PathBuf> {
        std::env::current_exe()
    }

    pub fn web_player() -> Result<WebPlayer, NoWebPlayer> {
        WebPlayer::find()
    }

    /// Shows a folder, or a page in the browser.
    pub fn open(target: &OsStr) -> io::Result<()> {
        open::that_detached(target)
    }

    pub fn run(program: &Path) -> io::Result<()> {
        let mut game = Command::new(std::path::absolute(program)?).spawn()?;
        std::thread::Builder::new().spawn(move || game.wait()).map(drop)
    }
}

#[cfg(test)]
pub mod fake {
    use std::cell::RefCell;
    use std::ffi::{OsStr, OsString};
    use std::io;
    use std::path::{Path, PathBuf};

    use crate::publish::{NoWebPlayer, WebPlayer};

    thread_local! {
        /// The folder that the web player is looked for in.
        pub static WEB_PLAYER: RefCell<PathBuf> = RefCell::new("no such folder".into());
        /// What has been opened or run.
        pub static STARTED: RefCell<Vec<OsString>> = RefCell::default();
    }

    pub fn program() -> io::Result<PathBuf> {
        Ok(Path::new(env!("CARGO_MANIFEST_DIR")).join("LICENSE-MIT"))
    }

    pub fn web_player() -> Result<WebPlayer, NoWebPlayer> {
        WEB_PLAYER.with_borrow(|folder| WebPlayer::load(folder))
    }

    pub fn open(target: &OsStr) -> io::Result<()> {
        STARTED.with_borrow_mut(|all| all.push(target.to_owned()));
        Ok(())
    }

    pub fn run(program: &Path) -> io::Result<()> {
        open(program.as_ref())
    }
}
