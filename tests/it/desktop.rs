//! The real program in a real window: a private X server, and xdotool for input.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::places::Scratch;

/// Drawing without a GPU, on a busy machine, is slow.
const TIMEOUT: Duration = Duration::from_secs(90);
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// A process that ends when it is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A screen, and a user with a home of their own.
pub struct Desktop {
    _server: Process,
    display: String,
    pub home: Scratch,
}

impl Desktop {
    /// With a screen that the window just fills.
    pub fn new() -> Self {
        Self::with_screen([1280, 800])
    }

    pub fn with_screen([width, height]: [u32; 2]) -> Self {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -nolisten tcp -noreset -screen 0".split(' '));
        server.arg(format!("{width}x{height}x24"));
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let display = format!(":{}", number.trim());
        let desktop = Self { _server: server, display, home: Scratch::new() };
        desktop.set_scale(100);
        desktop
    }

    /// Sets the display's scale, in percent, for the windows that are opened from now on.
    pub fn set_scale(&self, percent: u32) {
        self.set_scale_of(&["-root"], percent);
    }

    fn set_scale_of(&self, window: &[&str], percent: u32) {
        let mut xprop = Command::new("xprop");
        xprop.args(window).args("-f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER".split(' '));
        xprop.arg(format!("Xft.dpi: {}\n", 96 * percent / 100)).env("DISPLAY", &self.display);
        assert!(xprop.status().expect("xprop is installed").success());
    }

    /// The program, as this user would start it.
    pub fn command(&self, arguments: &[&dyn AsRef<OsStr>]) -> Command {
        self.command_for(Path::new(env!("CARGO_BIN_EXE_undercroft")), arguments)
    }

    fn command_for(&self, program: &Path, arguments: &[&dyn AsRef<OsStr>]) -> Command {
        // A write past `limit_files_to` then fails, and doesn't end the program.
        let mut command = Command::new("env");
        command
            .args(["--default-signal=HUP", "--ignore-signal=XFSZ"])
            .env_remove("WAYLAND_DISPLAY");
        if self.home.path("").metadata().unwrap().uid() == 0 {
            // Otherwise no folder is read-only to root.
            command.args(["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]);
        }
        command.arg(program);
        command.args(arguments).current_dir(self.home.path("")).env("DISPLAY", &self.display);
        command.env_remove("WINIT_X11_SCALE_FACTOR");
        for name in
            ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"]
        {
            command.env(name, self.folder(name));
        }
        command
    }

    /// Runs the program, and waits until its window has the keyboard and is at rest.
    pub fn open(&self, arguments: &[&dyn AsRef<OsStr>]) -> Window<'_> {
        let window = self.launch(arguments);
        window.rest();
        window
    }

    /// Runs the program, and waits until its window has the keyboard. A game never rests.
    pub fn launch(&self, arguments: &[&dyn AsRef<OsStr>]) -> Window<'_> {
        self.window_of(self.command(arguments), "undercroft")
    }

    /// Runs a published game as a double click does. `word` is in its window's title.
    pub fn launch_published(&self, program: &Path, word: &str) -> Window<'_> {
        self.window_of(self.command_for(program, &[]), word)
    }

    fn window_of(&self, mut command: Command, word: &str) -> Window<'_> {
        let mut process = Process(command.spawn().unwrap());
        let search = format!("search --all --onlyvisible --pid {} --name {word}", process.0.id());
        let id = wait_for("the window", || {
            assert_eq!(process.0.try_wait().unwrap(), None, "the program ended");
            self.xdotool(search.split(' '))
        });
        let window = Window { desktop: self, process, id };
        window.send(&format!("windowmove {0} 0 0 windowfocus {0}", window.id));
        window
    }

    /// The folder that the program finds in this environment variable.
    pub fn folder(&self, variable: &str) -> PathBuf {
        let folder = self.home.path(&variable.to_lowercase());
        std::fs::create_dir_all(&folder).unwrap();
        folder
    }

    fn xdotool<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Option<String> {
        let output = Command::new("xdotool").env("DISPLAY", &self.display).args(words).output();
        let output = output.expect("xdotool is installed");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

/// The program's window. Dropping it kills the program, as a crash would.
pub struct Window<'a> {
    desktop: &'a Desktop,
    process: Process,
    id: String,
}

impl Window<'_> {
    /// Presses keys such as `ctrl+s Return`.
    pub fn press(&self, keys: &str) {
        self.act(&format!("key {keys}"));
    }

    pub fn click(&self, [x, y]: [u32; 2]) {
        self.act(&format!("mousemove {x} {y} click 1"));
    }

    pub fn drag(&self, [x, y]: [u32; 2], [to_x, to_y]: [u32; 2]) {
        self.act(&format!("mousemove {x} {y} mousedown 1 mousemove {to_x} {to_y} mouseup 1"));
    }

    /// From now on its writes fail part-way, past this many bytes of a file, as on a full disk.
    pub fn limit_files_to(&self, bytes: &str) {
        let arguments = [format!("--pid={}", self.process.0.id()), format!("--fsize={bytes}:")];
        assert!(Command::new("prlimit").args(arguments).status().unwrap().success());
    }

    pub fn title(&self) -> String {
        self.desktop.xdotool(["getwindowname", &self.id]).expect("the window is open")
    }

    /// Changes the display's scale, and tells the window so, as a desktop's settings do.
    pub fn change_scale(&self, percent: u32) {
        self.desktop.set_scale(percent);
        self.desktop.set_scale_of(&["-id", &self.id], percent);
    }

    /// In pixels.
    pub fn size(&self) -> [u32; 2] {
        let lines = self.desktop.xdotool(["getwindowgeometry", "--shell", &self.id]).unwrap();
        let value = |name| lines.lines().find_map(|line| line.strip_prefix(name)?.parse().ok());
        ["WIDTH=", "HEIGHT="].map(|name| value(name).unwrap())
    }

    /// What the window shows, as the bytes of an X window dump.
    pub fn picture(&self) -> Vec<u8> {
        let mut xwd = Command::new("xwd");
        xwd.args(["-silent", "-id", &self.id]).env("DISPLAY", &self.desktop.display);
        xwd.output().expect("xwd is installed").stdout
    }

    /// Sends a signal such as `TERM`, and says whether the program then ended well.
    pub fn end_with(mut self, signal: &str) -> bool {
        let kill = format!("kill -{signal} {}", self.process.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        wait_for("the program to end", || self.process.0.try_wait().unwrap()).success()
    }

    /// The processor time that all its threads have used, in the kernel's ticks.
    pub fn cpu_ticks(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.process.0.id())).unwrap();
        let after_name = stat.rsplit_once(") ").unwrap().1.split(' ');
        after_name.skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    /// Runs an xdotool script, and waits until the program has nothing left to do.
    pub fn act(&self, script: &str) {
        self.send(script);
        self.rest();
    }

    /// Runs an xdotool script.
    pub fn send(&self, script: &str) {
        self.desktop
            .xdotool(script.split(' '))
            .unwrap_or_else(|| panic!("xdotool {script} failed"));
    }

    /// Waits until the program has nothing left to do.
    pub fn rest(&self) {
        let mut ticks = None;
        wait_for("the program to rest", || {
            (ticks.replace(self.cpu_ticks()) == ticks).then_some(())
        });
    }
}

/// Asks `ready` until it gives something.
#[track_caller]
pub fn wait_for<T>(what: &str, mut ready: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = ready() {
            return answer;
        }
        assert!(began.elapsed() < TIMEOUT, "waited in vain for {what}");
        std::thread::sleep(POLL_INTERVAL);
    }
}
