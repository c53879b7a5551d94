//! The folder that is written, and the server for it.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::Stdio;

use undercroft::publish::{Runtime, WebPlayer, publish};

use super::*;
use crate::places::Scratch;
use crate::program::command;

/// A level, and stand-ins for the program and the web player.
struct Studio(Scratch);

impl Studio {
    fn new() -> Self {
        let folder = Scratch::new();
        folder.file("levels/lair.ron", level(&[], ""));
        folder.file("bin/editor", "the program");
        folder.file("web/player.js", "the script");
        folder.file("web/player_bg.wasm", WebPlayer::STAMP);
        Self(folder)
    }

    fn desktop(&self) -> Runtime {
        Runtime::Program(self.0.path("bin/editor"))
    }

    fn web(&self) -> Runtime {
        Runtime::Web(WebPlayer::load(&self.0.path("web")).unwrap())
    }

    fn publish(&self, source: &str, to: &str, player: Runtime) -> Result<PathBuf, String> {
        let published =
            publish(&self.0.path(source), &self.0.path(to), &player, Options::default());
        published.map(|it| it.start).map_err(|error| error.to_string())
    }

    fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.0.path(folder)).unwrap().map(Result::unwrap);
        let file = |it: fs::DirEntry| {
            (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap())
        };
        entries.map(file).collect()
    }

    fn names(&self, folder: &str) -> String {
        Vec::from_iter(self.files(folder).into_keys().filter(|it| !it.starts_with('.'))).join(" ")
    }

    fn id(&self, folder: &str) -> String {
        Bundle::load(self.0.path(folder).join(Bundle::FILE_NAME)).unwrap().id().to_owned()
    }
}

#[test]
fn publishing_again_replaces_and_removes_only_its_own_files() {
    let studio = Studio::new();
    studio.0.file("out/readme.txt", "mine");
    let program = studio.publish("levels/lair.ron", "out", studio.desktop()).unwrap();
    assert_eq!(studio.names("out"), format!("game.bundle lair{EXE_SUFFIX} readme.txt"));

    studio.0.file("bin/editor", "a newer program");
    studio.publish("levels/lair.ron", "out", studio.desktop()).unwrap();
    assert_eq!(fs::read_to_string(program).unwrap(), "a newer program");

    studio.publish("levels/lair.ron", "out", studio.web()).unwrap();
    assert_eq!(studio.names("out"), "game.bundle index.html player.js player.wasm readme.txt");
}

#[test]
fn a_file_of_the_user_s_is_never_replaced_and_a_failure_changes_nothing() {
    let studio = Studio::new();
    studio.publish("levels/lair.ron", "edited", studio.web()).unwrap();
    studio.publish("levels/lair.ron", "locked", studio.web()).unwrap();
    let bundle = studio.0.path("locked/game.bundle");
    let mut rights = bundle.metadata().unwrap().permissions();
    rights.set_readonly(true);
    fs::set_permissions(bundle, rights).unwrap();
    studio.0.file("levels/lair.ron", level(&[], r#"name: "Changed""#));
    for name in ["site/index.html", "edited/index.html", "other/game.bundle"] {
        studio.0.file(name, "mine");
    }
    for (folder, cause) in [
        ("site", "index.html: publishing did not write it"),
        ("edited", "index.html: publishing did not write it"),
        ("other", "game.bundle: publishing did not write it"),
        ("locked", "game.bundle: cannot write it"),
    ] {
        let before = studio.files(folder);
        let refusal = studio.publish("levels/lair.ron", folder, studio.web()).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
        assert!(studio.files(folder) == before, "{folder}");
    }
    studio.publish("levels/gone.ron", "new/folder", studio.web()).unwrap_err();
    assert!(!studio.0.path("new").exists());
}

#[test]
fn no_bundle_goes_beside_the_editor() {
    let studio = Studio::new();
    studio.0.file(&format!("other/undercroft{EXE_SUFFIX}"), "another editor");
    for folder in ["bin", "levels/../bin", "other"] {
        let refusal = studio.publish("levels/lair.ron", folder, studio.desktop()).unwrap_err();
        assert!(refusal.contains("in place of the editor"), "{refusal}");
    }
}

#[test]
fn a_game_that_has_been_moved_keeps_its_saves_and_another_in_its_folder_does_not_get_them() {
    let studio = Studio::new();
    studio.publish("levels/lair.ron", "out", studio.web()).unwrap();
    let first = studio.id("out");
    fs::rename(studio.0.path("levels"), studio.0.path("moved")).unwrap();
    for rest in ["", r#"name: "Renamed""#] {
        studio.0.file("moved/lair.ron", level(&[], rest));
        studio.publish("moved/lair.ron", "out", studio.web()).unwrap();
        assert_eq!(studio.id("out"), first);
    }
    studio.0.file("other/lair.ron", level(&[], r#"name: "Another""#));
    studio.publish("other/lair.ron", "out", studio.web()).unwrap();
    assert_ne!(studio.id("out"), first);
}

#[cfg(all(feature = "app", unix))]
#[test]
fn the_command_writes_a_program_that_is_named_after_the_file() {
    use std::os::unix::fs::PermissionsExt;
    let studio = Studio::new();
    let (source, out) = (studio.0.path("levels/lair.ron"), studio.0.path("out"));
    let run = crate::program::run("publish", &[&source, &"-o", &out], "--title Deep");
    assert!(run.code == 0 && run.err.is_empty() && run.out.contains("\"Deep\""), "{run:?}");
    let (copy, own) = (out.join("lair").metadata().unwrap(), env!("CARGO_BIN_EXE_undercroft"));
    assert_eq!(
        (copy.len(), copy.permissions().mode() & 0o100),
        (fs::metadata(own).unwrap().len(), 0o100)
    );
    assert_eq!(Bundle::load(out.join("game.bundle")).unwrap().title(), "Deep");
}

#[test]
fn without_a_web_player_the_command_says_how_to_build_it() {
    let studio = Studio::new();
    let mut command = command();
    command.current_dir(studio.0.path("")).env("UNDERCROFT_WEB_PLAYER", "nowhere");
    let output =
        command.args(["publish", "levels/lair.ron", "-o", "out", "--web"]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains(WebPlayer::BUILD_COMMAND));
    assert!(!studio.0.path("out").exists());
}

#[test]
fn the_server_gives_the_published_files_and_no_others() {
    struct Running(std::process::Child);
    impl Drop for Running {
        fn drop(&mut self) {
            _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }
    let studio = Studio::new();
    studio.0.file("out/diary.txt", "mine");
    let mut command = command();
    command.current_dir(studio.0.path("")).env("UNDERCROFT_WEB_PLAYER", "web");
    command.args(["publish", "levels/lair.ron", "-o", "out", "--serve"]).stdout(Stdio::piped());
    let mut server = Running(command.spawn().unwrap());
    let said = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
    let address = said.split('/').nth(2).unwrap();
    assert!(address.starts_with("127.0.0.1:"), "{said}");
    let ask = |request: &str, host: &str| {
        let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), Vec::new());
        write!(stream, "{request} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_end(&mut answer).unwrap();
        String::from_utf8_lossy(&answer).into_owned()
    };
    for (path, media, content) in [
        ("/", "text/html", "<title>lair</title>"),
        ("/player.js?v=1", "text/javascript", "the script"),
        ("/player.wasm", "application/wasm", WebPlayer::STAMP),
        ("/game.bundle", "application/octet-stream", "Content-Length"),
    ] {
        let answer = ask(&format!("GET {path}"), address);
        let parts = ["200 OK", media, content, "no-store"];
        assert!(parts.iter().all(|part| answer.contains(part)), "{answer}");
    }
    for path in ["/diary.txt", "/../levels/lair.ron", "/.undercroft-published", "//index.html"] {
        assert!(ask(&format!("GET {path}"), address).starts_with("HTTP/1.1 404"), "{path}");
    }
    assert!(ask("DELETE /index.html", address).starts_with("HTTP/1.1 405"));
    assert!(ask("GET /", "another.example").starts_with("HTTP/1.1 403"));
}
