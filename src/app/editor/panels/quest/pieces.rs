//! What a quest's map is stocked with: start cells, monsters, traps, treasure and secret doors.

use egui::{Button, Ui, Vec2, vec2};

use crate::app::editor::panels::{Desk, controls, form};
use crate::catalog::title;
use crate::game::quest::data::QuestConfig;
use crate::game::quest::plugin::QuestEdit;
use crate::generate::Difficulty;
use crate::grid::{Kind, Trait};
use crate::random::fresh_seed;

const TILE: Vec2 = vec2(44.0, 46.0);
/// A kind stands on the first shelf that it has a trait of.
const SHELVES: [(&str, &[Trait]); 5] = [
    ("Where heroes start", &[Trait::PartyStart]),
    ("Monsters and captives", &[Trait::Monster, Trait::Captive]),
    ("Traps", &[Trait::Trap]),
    ("Treasure", &[Trait::Treasure, Trait::Container, Trait::Key]),
    ("Secret doors and ways out", &[Trait::Secret, Trait::Stairs]),
];

pub(in crate::app::editor::panels) fn show(ui: &mut Ui, desk: &mut Desk) {
    let dungeon = desk.editor.dungeon();
    let numbers = dungeon.quest_config();
    let shelf_of =
        |kind: &Kind| SHELVES.iter().position(|(_, all)| all.iter().any(|&it| kind.has(it)));
    stocking(ui, desk);
    for (shelf, (name, _)) in SHELVES.into_iter().enumerate() {
        form::section(ui, name, |_| ());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            let entries = dungeon.catalog().entries().iter();
            for entry in entries.filter(|it| shelf_of(it.kind()) == Some(shelf)) {
                let name = format!("Place {}", entry.definition().title().to_lowercase());
                let about = about(entry.kind(), &numbers);
                controls::brush(ui, desk, entry.kind(), TILE, &name, &about);
            }
        });
    }
    ui.add_space(4.0);
    ui.weak("Click a placed thing with the select tool (V) to give it gold, an item or a key.");
}

fn stocking(ui: &mut Ui, desk: &mut Desk) {
    const ABOUT: &str = "Places monsters, traps and treasure anew, keeping those with an id or a key, and adds any objective, text or way out that is missing. Click again for another try.";
    form::section(ui, "Stock it for me", |_| ());
    ui.columns(Difficulty::ALL.len(), |columns| {
        for (ui, &difficulty) in columns.iter_mut().zip(Difficulty::ALL) {
            let button =
                ui.add_sized([ui.available_width(), 22.0], Button::new(title(difficulty.name())));
            let is_clicked = button.on_hover_text(ABOUT).clicked();
            super::edit(desk, is_clicked.then(|| QuestEdit::Stock(difficulty, fresh_seed())));
        }
    });
}

fn about(kind: &Kind, numbers: &QuestConfig) -> String {
    let element = kind.clone().into();
    if let Some(it) = numbers.monster_of(&element) {
        let (pace, attack, defend, body) = (it.pace, it.attack, it.defend, it.body);
        return format!("Move {pace}, attack {attack}, defend {defend}, body {body}. {}", it.about);
    }
    if let Some(trap) = numbers.trap_of(&element) {
        return format!("Hidden until it is found or sprung. {}", trap.text);
    }
    let has = |one| kind.has(one);
    let text = match () {
        () if has(Trait::PartyStart) && has(Trait::Figure) => "This hero starts here.",
        () if has(Trait::PartyStart) => "Any hero starts here.",
        () if has(Trait::Captive) => "Follows the party once freed.",
        () if has(Trait::Treasure) && has(Trait::Marker) => "Found by a search of its room.",
        () if has(Trait::Secret) => "Passes for a wall until a search finds it.",
        () if has(Trait::Stairs) => "The heroes leave by stairs.",
        () if has(Trait::Key) => "Opens the locks of its name.",
        () => "Holds gold, an item or a key.",
    };
    text.to_owned()
}
