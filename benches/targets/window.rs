//! Whole frames in a real window, and how soon the real program shows its first. Both need an X
//! display, and the second needs xdotool.

use std::process::{Command, Stdio};

use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::graphics::{Canvas, Color, GraphicsContext};
use undercroft::dungeon::{self, Dungeon};
use undercroft::gpu::Painter;
use undercroft::render::{Camera, Renderer, Stage};

use crate::figures::{Figures, on_this_thread, timed};
use crate::frames::percentile;

const WIDTH: u32 = 1280;
const HEIGHT: u32 = 720;
const FRAMES: usize = 40;
const STARTS: usize = 5;

pub fn frames(figures: &mut Figures) {
    let built = ggez::ContextBuilder::new("undercroft-bench", "undercroft")
        .with_conf_file(false)
        .backend(Backend::OnlyPrimary)
        .window_setup(WindowSetup::default().vsync(false))
        .window_mode(WindowMode::default().dimensions(WIDTH as f32, HEIGHT as f32))
        .build();
    let (mut ctx, _event_loop) = built.expect("needs a display: try xvfb-run");
    println!("  on {}", ctx.gfx.wgpu().device.adapter_info().name);
    for shipped in dungeon::shipped() {
        let [empty, drawn, building] = frame_times(&mut ctx.gfx, &shipped.dungeon());
        let what = format!("{}, against an empty frame", shipped.file_name());
        figures.at_most(&what, drawn / empty, 2.0, "×");
        println!("    {drawn:.1} ms against {empty:.1}; {building:.2} to build and record");
    }
}

/// The median milliseconds of an empty frame and of a drawn one, which take turns, and of this
/// thread's part in drawing.
fn frame_times(gfx: &mut GraphicsContext, dungeon: &Dungeon) -> [f64; 3] {
    let (mut renderer, mut painter) = (Renderer::new(), Painter::new(gfx));
    let mut camera = Camera::new(WIDTH, HEIGHT);
    camera.fit(dungeon.grid().size().area());
    camera.set_zoom(2.0);
    let mut times = [Vec::new(), Vec::new(), Vec::new()];
    for nth in 0..FRAMES {
        times[0].push(whole_frame(gfx, |gfx| Canvas::from_frame(gfx, Color::BLACK).finish(gfx)));
        let stage = Stage::new(dungeon).at_time(nth as f32 / 60.0);
        let mut building = 0.0;
        times[1].push(whole_frame(gfx, |gfx| {
            let (drawn, time) =
                on_this_thread(|| painter.draw(gfx, &renderer.scene(&stage, &camera), [0, 0]));
            building = time;
            drawn
        }));
        times[2].push(building);
    }
    times.map(|times| percentile(times, 50))
}

fn whole_frame(
    gfx: &mut GraphicsContext,
    draw: impl FnOnce(&mut GraphicsContext) -> ggez::GameResult,
) -> f64 {
    let frame = || {
        gfx.begin_frame().and_then(|()| draw(gfx)).and_then(|()| gfx.end_frame()).expect("a frame");
        gfx.wgpu().device.poll(wgpu::PollType::wait_indefinitely()).expect("a working device");
    };
    timed(frame).1
}

/// The window takes its dungeon's name once its first frame has been shown.
pub fn start(figures: &mut Figures) {
    let home = tempfile::tempdir().unwrap();
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/dungeons/crypt-in-the-pines.ron");
    let once = || {
        let mut program = Command::new(env!("CARGO_BIN_EXE_undercroft"));
        program
            .args(["edit", file])
            .envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, home.path())));
        let mut child = program.spawn().unwrap();
        let mut search = Command::new("xdotool");
        search.args([
            "search",
            "--all",
            "--pid",
            &child.id().to_string(),
            "--name",
            ". undercroft",
        ]);
        search.stdout(Stdio::null()).stderr(Stdio::null());
        let wait = || {
            while !search.status().expect("needs xdotool").success() {
                assert_eq!(child.try_wait().unwrap(), None, "needs a display: try xvfb-run");
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
        };
        let time = timed(wait).1;
        child.kill().and_then(|()| child.wait()).unwrap();
        time
    };
    let times = std::iter::repeat_with(once).take(STARTS).collect();
    figures.at_most(
        "from starting the program to its first frame",
        percentile(times, 50),
        1000.0,
        "ms",
    );
}
