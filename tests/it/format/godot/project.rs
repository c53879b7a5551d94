//! A Godot project in a scratch folder, and running real Godot on it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use undercroft::dungeon::Dungeon;
use undercroft::format::{self, Options};

use crate::places::{Scratch, repository};

pub struct Project(pub Scratch);

impl Project {
    /// One with no settings, and with the scripts of `tests/godot`.
    pub fn new() -> Self {
        let project = Self(Scratch::new());
        project.0.file("project.godot", "config_version=5\n");
        project.copy_files(&repository("tests/godot"));
        project
    }

    pub fn copy_files(&self, folder: &Path) {
        for path in
            folder.read_dir().unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_file())
        {
            fs::copy(&path, self.0.path(path.file_name().unwrap().to_str().unwrap())).unwrap();
        }
    }

    /// Exports `dungeon` as the file `name`, and gives Godot's path for that.
    pub fn export(&self, dungeon: &Dungeon, name: &str, options: &Options) -> String {
        fs::create_dir_all(self.0.path(name).parent().unwrap()).unwrap();
        format::write(dungeon, self.0.path(name), options).unwrap();
        format!("res://{name}")
    }

    /// Does what the editor does when it finds new files.
    pub fn import(&self) {
        self.output(Command::new(godot()).args(["--headless", "--import"]));
    }

    /// The report of the script `name` on `job`.
    pub fn run(&self, name: &str, job: Value) -> Value {
        self.report(Command::new(godot()).arg("--headless"), name, job)
    }

    /// The same, in a small window.
    pub fn run_in_window(&self, name: &str, job: Value) -> Value {
        let mut command = Command::new("xvfb-run");
        command.arg("--auto-servernum").arg(godot()).args(["--resolution", "128x128"]);
        command.args(["--rendering-driver", "opengl3", "--audio-driver", "Dummy"]);
        self.report(&mut command, name, job)
    }

    fn report(&self, command: &mut Command, name: &str, job: Value) -> Value {
        self.0.file("job.json", job.to_string());
        // A script that fails would otherwise never quit.
        let text =
            self.output(command.args(["--fixed-fps", "60", "--quit-after", "50000", "-s", name]));
        let report = text.lines().find_map(|line| line.strip_prefix("report: "));
        serde_json::from_str(report.expect(&text)).unwrap()
    }

    /// What Godot prints, among which is no error and no warning.
    fn output(&self, command: &mut Command) -> String {
        let home = self.0.path(".home");
        let folders = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"].map(|it| (it, &home));
        let output = command.arg("--path").arg(self.0.path("")).envs(folders).output();
        let output = output.expect("Godot can be started");
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        // The software driver has no V-Sync.
        let mut lines = text.lines().filter(|line| !line.contains("V-Sync"));
        let is_clean = !lines.any(|line| line.contains("ERROR") || line.contains("WARNING"));
        assert!(output.status.success() && is_clean, "{text:.4000}");
        text
    }
}

fn godot() -> PathBuf {
    repository(".ci/godot")
}
