//! Makes a generated place a map for tower defense that can be won.

use crate::dungeon::Dungeon;
use crate::game::defense::{Bot, Defense, StartError};
use crate::game::{Outcome, play_out};
use crate::grid::Trait;

/// The percentages of the default waves' toughness to fall back on, in turn.
const EASINGS: [u32; 4] = [65, 40, 20, 5];

#[derive(Debug, thiserror::Error)]
pub(super) enum StockError {
    #[error(transparent)]
    Unplayable(#[from] StartError),
    #[error("the bot loses to even the gentlest waves")]
    Unwinnable,
}

/// The default waves stay if the bot beats them with no leak. A short or cramped way gets gentler
/// ones, and the gentlest need only be won.
pub(super) fn fit_waves(dungeon: &mut Dungeon, seed: u64) -> Result<(), StockError> {
    let start = dungeon.grid().find(Trait::Start).map(|(place, _)| place).next();
    start.and_then(|place| dungeon.grid_mut().take(place));
    // As this map plays them: without flyers, if a door or a ladder would stop those.
    let defaults = Defense::new(dungeon, seed)?.config().waves.clone();
    let mut easings = EASINGS.into_iter();
    loop {
        let mut game = Defense::new(dungeon, seed)?;
        let is_won = play_out(&mut game, &mut Bot::new(seed)) == Outcome::Won;
        let Some(percent) = easings.next().filter(|_| !is_won || game.leaks() > 0) else {
            return is_won.then_some(()).ok_or(StockError::Unwinnable);
        };
        let waves = &mut dungeon.defense_mut().waves;
        waves.clone_from(&defaults);
        for group in waves.iter_mut().flat_map(|wave| &mut wave.groups) {
            group.toughness = (group.toughness * percent / 100).max(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Cell;
    use crate::path::Route;
    use crate::sketch::sketch;

    #[test]
    fn a_map_that_the_gentlest_waves_win_is_refused() {
        // It is all road, so no tower can stand.
        let mut dungeon = Dungeon::new(sketch(&["", " = = = = ", ""]));
        dungeon.routes_mut().push(Route::new("main", vec![Cell::new(0, 0), Cell::new(3, 0)]));
        assert!(matches!(fit_waves(&mut dungeon, 1), Err(StockError::Unwinnable)));
    }
}
