//! The pages on which tower defense is designed, and what its playtest reports.

mod options;
mod report;
mod route_hint;
mod towers;
mod waves;

use super::game::GamePanels;

pub const PANELS: GamePanels = GamePanels {
    header: route_hint::show,
    pages: &[
        (towers::TITLE, |ui, cx, _| towers::show(ui, cx)),
        ("Waves", waves::show),
        ("Options", |ui, cx, _| options::show(ui, cx)),
    ],
    tester: Some(report::TESTER),
    scaler: Some(report::SCALER),
    stage_page: "Waves",
    mark: towers::mark,
    ..GamePanels::NONE
};
