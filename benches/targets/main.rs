//! Measures the speed and memory targets, and prints each figure beside its target.
//!
//! `cargo bench` runs every section, and `cargo bench -- paths` those with `paths` in their name.
//! It fails if a target is missed.

mod figures;

mod defense;
mod editing;
mod files;
mod frames;
mod long_routes;
mod own_art;
mod paths;
mod printing;
mod quest;
#[cfg(feature = "app")]
mod responsiveness;
mod routes;
mod rules;
mod scale;
mod tabletop;
mod tiled;
mod web;
#[cfg(feature = "gpu")]
mod window;

use std::process::ExitCode;

use figures::Figures;

/// A name, and the function that measures it.
type Section = (&'static str, fn(&mut Figures));

#[rustfmt::skip]
const SECTIONS: &[Section] = &[
    ("files-native", files::native),
    ("editing-strokes", editing::strokes),
    ("defense-ticks", defense::ticks),
    ("defense-games", defense::games),
    ("defense-long-routes", long_routes::commands),
    ("frames-building", frames::building),
    ("frames-storeys", frames::storeys),
    ("own-art", own_art::kenney),
    ("paths-even", paths::even),
    ("paths-uneven", paths::uneven),
    ("paths-storeys", paths::storeys),
    ("paths-thin-walls", paths::thin_walls),
    ("paths-flow-fields", paths::flow_fields),
    ("printing", printing::plans),
    ("routes", routes::scale),
    ("quest-games", quest::games),
    ("rules-proof", rules::proof),
    ("rules-ticks", rules::ticks),
    ("scale", scale::commands),
    ("tabletop", tabletop::universal_vtt),
    ("tiled-converting", tiled::converting),
    ("tiled-drawing", tiled::drawing),
    ("web-player", web::player),
    #[cfg(feature = "app")]
    ("window-start", window::start),
    #[cfg(feature = "gpu")]
    ("window-frames", window::frames),
    #[cfg(feature = "app")]
    ("editor-long-edits", responsiveness::long_edits),
    #[cfg(feature = "app")]
    ("editor-long-lists", responsiveness::long_lists),
];

fn main() -> ExitCode {
    let filters: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| filters.is_empty() || filters.iter().any(|it| name.contains(it));
    let chosen: Vec<_> = SECTIONS.iter().filter(|(name, _)| is_wanted(name)).collect();
    if chosen.is_empty() {
        let names: Vec<_> = SECTIONS.iter().map(|(name, _)| *name).collect();
        eprintln!("no section has such a name; there are {}", names.join(", "));
        return ExitCode::from(2);
    }
    let mut figures = Figures::default();
    for (name, measure) in chosen {
        println!("\n{name}");
        measure(&mut figures);
    }
    ExitCode::from(u8::from(figures.any_missed()))
}
