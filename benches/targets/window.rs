//! Whole frames in a real window, and how soon the real program shows its first. Both need an X
//! display, and the second needs xdotool.

use cpu_time::ProcessTime;
use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::graphics::GraphicsContext;
use undercroft::dungeon::{self, Dungeon};
use undercroft::generate::{self, Recipe};
use undercroft::gpu::Painter;
use undercroft::grid::Size;
use undercroft::render::{Camera, Renderer, Stage, Style};

use crate::figures::{Figures, timed};
use crate::frames::percentile;

const WIDTH: u32 = 1280;
const HEIGHT: u32 = 720;
const FRAMES: usize = 15;
#[cfg(feature = "app")]
const STARTS: usize = 5;

/// The milliseconds of a whole frame.
#[derive(Clone, Copy)]
struct FrameTime {
    /// On all cores.
    processor: f64,
    clock: f64,
}

pub fn frames(figures: &mut Figures) {
    let built = ggez::ContextBuilder::new("undercroft-bench", "undercroft")
        .with_conf_file(false)
        .backend(Backend::OnlyPrimary)
        .window_setup(WindowSetup::default().vsync(false))
        .window_mode(WindowMode::default().dimensions(WIDTH as f32, HEIGHT as f32))
        .build();
    let (mut ctx, _event_loop) = built.expect("needs a display: try xvfb-run");
    println!("  on {}", ctx.gfx.wgpu().device.adapter_info().name);
    let mut painters = [(); 2].map(|()| Painter::new(&ctx.gfx));
    let mut compare = |dungeon: &Dungeon, zoom: f32, style| {
        let [near, far] = frame_times(&mut ctx.gfx, &mut painters, dungeon, style, [2.0, zoom]);
        let times = format!(
            "    {:.1} ms of processor time against {:.1}; {:.1} ms by the clock against {:.1}",
            far.processor, near.processor, far.clock, near.clock
        );
        (far.processor / near.processor, times)
    };
    // A vignette moves over the world as the view pans, so nothing of the last frame can be kept.
    let [plain, mut redrawn] = [Style::default(); 2];
    redrawn.vignette = true;
    for shipped in dungeon::shipped() {
        let (ratio, times) = compare(&shipped.dungeon(), 0.5, plain);
        figures.at_most(&format!("{}, ½ zoom against 2×", shipped.file_name()), ratio, 1.5, "×");
        println!("{times}");
    }
    let size = Size::new(128, 128).expect("a size within the limit");
    let country =
        Recipe::new(generate::Style::Country, 1).generate(size).expect("room for country");
    let (ratio, times) = compare(&country, 0.5, plain);
    figures.at_most("country that fills the view, ½ zoom against 2×", ratio, 1.5, "×");
    println!("{times}");
    for zoom in [0.5, 0.7, 1.0] {
        let (ratio, times) = compare(&country, zoom, redrawn);
        figures.note(&format!("  with every pixel drawn again, at {zoom} zoom"), ratio, "×");
        println!("{times}");
    }
}

/// The medians at two `zooms`, which take turns. The view pans, and time runs.
fn frame_times(
    gfx: &mut GraphicsContext,
    painters: &mut [Painter; 2],
    dungeon: &Dungeon,
    style: Style,
    zooms: [f32; 2],
) -> [FrameTime; 2] {
    let mut views = zooms.map(|zoom| {
        let mut camera = Camera::new(WIDTH, HEIGHT);
        camera.fit(dungeon.grid().size().area());
        camera.set_zoom(zoom);
        (camera, Renderer::new(), Vec::new())
    });
    for nth in 0..FRAMES {
        let stage = Stage::new(dungeon).styled(style).at_time(nth as f32 / 60.0);
        for ((camera, renderer, times), painter) in views.iter_mut().zip(&mut *painters) {
            camera.pan([2.0, 0.0]);
            let draw = |gfx: &mut _| painter.draw(gfx, &renderer.scene(&stage, camera), [0, 0]);
            times.push(whole_frame(gfx, draw));
        }
    }
    views.map(|(.., times)| FrameTime {
        processor: percentile(times.iter().map(|it| it.processor).collect(), 50),
        clock: percentile(times.iter().map(|it| it.clock).collect(), 50),
    })
}

fn whole_frame(
    gfx: &mut GraphicsContext,
    draw: impl FnOnce(&mut GraphicsContext) -> ggez::GameResult,
) -> FrameTime {
    let start = ProcessTime::now();
    let ((), clock) = timed(|| {
        gfx.begin_frame().and_then(|()| draw(gfx)).and_then(|()| gfx.end_frame()).expect("a frame");
        gfx.wgpu().device.poll(wgpu::PollType::wait_indefinitely()).expect("a working device");
    });
    FrameTime { processor: start.elapsed().as_secs_f64() * 1000.0, clock }
}

/// The window takes its dungeon's name once its first frame has been shown.
#[cfg(feature = "app")]
pub fn start(figures: &mut Figures) {
    use std::process::{Command, Stdio};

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
