//! Loads a dungeon of any format, checks it, and draws it, all with no window.
//!
//! `cargo run --example headless --no-default-features -- dungeons/heron-keep.ron keep.png`

use std::error::Error;
use std::process::ExitCode;

use undercroft::check::check;
use undercroft::format;
use undercroft::render::{Camera, Renderer, Stage};

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let (input, output) =
        arguments.next().zip(arguments.next()).ok_or("usage: headless IN OUT.png")?;

    let loaded = format::read(input)?;
    loaded.warnings.iter().for_each(|warning| println!("warning: {warning}"));
    let dungeon = loaded.dungeon;

    let findings = check(&dungeon);
    println!("{} is {}. Findings: {}", dungeon.name(), dungeon.grid().size(), findings.len());
    for finding in findings {
        println!("{} at {}: {}", finding.severity(), finding.cell(), finding.message());
    }

    // `format::write` makes a PNG in one call. With a camera of your own, you choose the view.
    let mut camera = Camera::new(1600, 900);
    camera.turn(1);
    camera.fit(dungeon.grid().size().area());
    let picture = Renderer::new().scene(&Stage::new(&dungeon), &camera).to_picture();
    Ok(picture.save_png(output)?)
}
