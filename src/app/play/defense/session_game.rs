//! What the menu and the end screen say of tower defense.

use crate::app::play::published::level_in;
use crate::app::play::session::{Ending, SessionGame};
use crate::dungeon::{Dungeon, Mode, shipped};
use crate::game::defense::Defense;
use crate::game::{Game, Outcome};
use crate::publish::Bundle;

impl SessionGame for Defense {
    const KEYS: &[(&str, &str)] = &[
        ("Pick a tower to build", "1 to 9"),
        ("Build, or choose a tower", "Click, or Enter"),
        ("Pull a lever, or speak to someone", "Click, or Enter"),
        ("Build a row", "Drag"),
        ("Move the cursor", "Arrow keys"),
        ("Choose the next tower", "Tab"),
        ("Upgrade, sell, change the target rule", "U, X, T"),
        ("Let go", "Right-click, or Esc"),
        ("Call the next wave", "N"),
        ("Pan", "Drag with nothing to build, or middle-drag"),
        ("Show more storeys, or fewer", "Page Up, Page Down"),
        ("See the whole way", "F"),
    ];
    const GESTURES: &[(&str, &str)] = &[
        ("Pick a tower, or put it back", "Tap it in the row"),
        ("Build", "Tap the ground, then again"),
        ("Choose a tower, pull a lever, speak", "Tap"),
        ("See a range, or slide the ghost", "Hold"),
    ];
    const IS_REAL_TIME: bool = true;

    fn progress(&self) -> String {
        format!("wave {}", self.waves_started())
    }

    fn ending(&self, bundle: Option<&Bundle>) -> Ending {
        let (config, is_won) = (self.config(), self.outcome() == Some(Outcome::Won));
        let (stars, verdict) = match self.lives() {
            _ if !is_won => (None, advice(self)),
            lives if lives >= config.lives => (Some(3), "Not one of them got through.".into()),
            lives if lives >= config.lives.div_ceil(2) => {
                (Some(2), "The way is held. Lose no life for a third star.".into())
            }
            _ => (Some(1), "The way is held, but only just.".into()),
        };
        let next = is_won.then(|| next_map(self.origin().0, bundle)).flatten();
        Ending {
            verdict,
            stars,
            stats: vec![
                ("Wave", format!("{} of {}", self.waves_started(), config.waves.len())),
                ("Lives left", format!("{} of {}", self.lives(), config.lives)),
                ("Mobs stopped", self.kills().to_string()),
                ("Mobs through", self.leaks().to_string()),
                ("Towers", self.towers().len().to_string()),
            ],
            onward: next.map(|next| format!("On to {}", next.name())),
        }
    }
}

/// What to try after a defeat.
fn advice(game: &Defense) -> String {
    let config = game.config();
    let cheapest = config.towers.iter().map(|tower| tower.levels[0].cost).min();
    if cheapest.is_some_and(|cost| game.cash() / 2 >= cost) {
        return format!("You had {} cash left. Towers can be built in mid-wave.", game.cash());
    }
    match game.mobs().next().map(|mob| &config.mobs[mob.mob_type]) {
        Some(mob_type) if !mob_type.about.is_empty() => {
            format!("{}: {}", mob_type.title(), mob_type.about)
        }
        _ => "Build where one tower covers the way twice.".to_owned(),
    }
}

/// The map that comes after `dungeon`, among those of `bundle` or else those that come with the program.
pub fn next_map(dungeon: &Dungeon, bundle: Option<&Bundle>) -> Option<Dungeon> {
    let after = |all: &mut dyn Iterator<Item = Dungeon>| {
        let maps = all.filter(|it| it.mode() == Mode::Defense);
        maps.skip_while(|map| map.name() != dungeon.name()).nth(1)
    };
    match bundle {
        Some(it) => after(&mut it.games().iter().filter_map(|path| level_in(it, path).ok())),
        None => after(&mut shipped().iter().map(|it| it.dungeon())),
    }
}
