//! What a quest's map is stocked with: start cells, monsters, traps, treasure and secret doors.

use egui::{Ui, Vec2, vec2};

use crate::app::editor::panels::{PanelContext, controls, form};
use crate::catalog::title;
use crate::game::quest::data::QuestConfig;
use crate::game::quest::plugin::QuestEdit;
use crate::generate::Difficulty;
use crate::grid::{Kind, Trait};
use crate::random::fresh_seed;

const TILE: Vec2 = vec2(44.0, 46.0);
/// A kind is listed in the first category that it has a trait of.
const CATEGORIES: [(&str, &[Trait]); 5] = [
    ("Where heroes start", &[Trait::PartyStart]),
    ("Monsters and captives", &[Trait::Monster, Trait::Captive]),
    ("Traps", &[Trait::Trap]),
    ("Treasure", &[Trait::Treasure, Trait::Container, Trait::Key]),
    ("Secret doors and ways out", &[Trait::Secret, Trait::Stairs]),
];
/// The category of every kind that places a monster.
const MONSTERS: usize = 1;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let dungeon = cx.editor.dungeon();
    let config = dungeon.quest_config();
    let category_of = |kind: &Kind| match config.monster_of(&kind.clone().into()) {
        Some(_) => Some(MONSTERS),
        None => CATEGORIES.iter().position(|(_, all)| all.iter().any(|&it| kind.has(it))),
    };
    stock_buttons(ui, cx);
    for (category, (name, _)) in CATEGORIES.into_iter().enumerate() {
        form::section(ui, name, |_| ());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            let entries = dungeon.catalog().entries().iter();
            for entry in entries.filter(|it| category_of(it.kind()) == Some(category)) {
                let name = format!("Place {}", entry.definition().title().to_lowercase());
                let about = about(entry.kind(), &config);
                controls::brush(ui, cx, entry.kind(), TILE, &name, &about);
            }
        });
        if category == MONSTERS {
            controls::roster_button(ui, cx, "Edit monsters, heroes and skills", "monster");
        }
    }
    ui.add_space(4.0);
    ui.weak("Click a placed thing with the select tool (V) to give it gold, an item or a key.");
}

fn stock_buttons(ui: &mut Ui, cx: &mut PanelContext) {
    const ABOUT: &str = "Places monsters, traps and treasure anew, keeping those with an id or a key, and adds any objective, text or way out that is missing. Click again for another try.";
    form::section(ui, "Stock it for me", |_| ());
    ui.columns(Difficulty::ALL.len(), |columns| {
        for (ui, &difficulty) in columns.iter_mut().zip(Difficulty::ALL) {
            let button = form::wide_button(ui, title(difficulty.name()));
            let is_clicked = button.on_hover_text(ABOUT).clicked();
            cx.edit(is_clicked.then(|| QuestEdit::Stock(difficulty, fresh_seed())));
        }
    });
}

fn about(kind: &Kind, config: &QuestConfig) -> String {
    let element = kind.clone().into();
    if let Some(it) = config.monster_of(&element) {
        let (pace, attack, defend, body) = (it.pace, it.attack, it.defend, it.body);
        return format!("Move {pace}, attack {attack}, defend {defend}, body {body}. {}", it.about);
    }
    if let Some(trap) = config.trap_of(&element) {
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
