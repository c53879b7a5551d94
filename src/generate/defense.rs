//! Makes a generated place a map for tower defense that can be won.

use crate::dungeon::{Dungeon, Mode};
use crate::game::defense::{Bot, Defense};
use crate::game::{Outcome, play_out};
use crate::grid::Trait;

/// The percentages of the default waves' toughness to fall back on, in turn.
const EASINGS: [u32; 4] = [65, 40, 20, 5];

/// The default waves stay if the bot beats them. A short or cramped way gets gentler ones.
pub(super) fn fit(dungeon: &mut Dungeon, seed: u64) {
    dungeon.set_mode(Mode::Defense);
    let start = dungeon.grid().find(Trait::Start).map(|(place, _)| place).next();
    start.and_then(|place| dungeon.grid_mut().take(place));
    let Ok(defaults) = Defense::new(dungeon, seed).map(|it| it.numbers().waves.clone()) else {
        return;
    };
    for percent in EASINGS {
        let Ok(mut game) = Defense::new(dungeon, seed) else { return };
        if play_out(&mut game, &mut Bot::new(seed)) == Outcome::Won && game.leaks() == 0 {
            return;
        }
        let waves = &mut dungeon.defense_mut().waves;
        waves.clone_from(&defaults);
        for group in waves.iter_mut().flat_map(|wave| &mut wave.groups) {
            group.toughness = (group.toughness * percent / 100).max(1);
        }
    }
}
