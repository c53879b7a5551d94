//! Making sure that a bundle's games start, and what the lints say of their levels.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;

use super::Warning;
use super::games::Game;
use crate::check::{Severity, check};
use crate::dungeon::{Dungeon, Mode};
use crate::edit::project::{Siblings, Unsaved};
use crate::file::{AssetSource, FileError};
use crate::game::defense::Defense;
use crate::game::quest::data::Campaign;
use crate::game::quest::{CampaignProgress, MAX_HEROES, Party, Quest};
use crate::game::walk::Walk;

/// Starts `game`, which is the file `name` of `assets`, as the player does.
pub(super) fn start(game: &Game, assets: &AssetSource, name: &Path) -> Result<(), FileError> {
    let start = || -> Result<(), Box<dyn Error>> {
        if game.campaign.is_some() {
            let campaign = Campaign::load_from(assets, name)?;
            let party = Party::new(campaign.heroes()?.into_iter().take(MAX_HEROES));
            return Ok(CampaignProgress::new(&campaign, party, 0).map(drop)?);
        }
        let dungeon = Dungeon::load_from(assets, name)?;
        match game.mode {
            Mode::Defense => drop(Defense::new(&dungeon, 0)?),
            Mode::Quest => drop(Quest::new(&dungeon, 0)?),
            _ => drop(Walk::new(&dungeon)?),
        }
        Ok(())
    };
    start().map_err(|cause| {
        // What was guessed about a Tiled map's layers is the likeliest reason.
        let guesses = String::from_iter(
            game.levels
                .iter()
                .take(1)
                .flat_map(|it| &it.warnings)
                .map(|it| format!("\n{}", it.briefly())),
        );
        FileError::content(&game.path, format_args!("it can't be played: {cause}{guesses}"))
    })
}

/// What the designer should know of the levels of `games`, some of which may be `unsaved`.
pub(super) fn warnings(games: &[Game], unsaved: &[Unsaved]) -> Vec<Warning> {
    let (mut warnings, mut seen) = (Vec::new(), BTreeSet::new());
    let levels = games.iter().flat_map(|game| game.levels.iter().map(move |it| (game, it)));
    for (game, level) in levels.filter(|(game, it)| seen.insert((&it.path, game.mode.name()))) {
        warnings.extend(level.warnings.iter().cloned());
        if game.mode != Mode::Walk && game.campaign.is_none() {
            let lead = "only a walk goes on to another level, so this game never comes to";
            warnings.extend(Warning::listing(&level.path, lead, &level.exits));
        }
        let mut dungeon = level.dungeon.clone();
        dungeon.set_mode(game.mode);
        if !unsaved.is_empty() {
            dungeon = Siblings::new(level.path.clone(), unsaved.to_vec()).around(dungeon);
        }
        // Art that is broken and used has stopped the publishing already.
        let errors = check(&dungeon).into_iter().filter(|it| it.severity() == Severity::Error);
        let errors = errors.filter(|it| it.lint() != "broken-pack");
        warnings.extend(errors.map(|error| {
            Warning::new(&level.path, format_args!("{} [{}]", error.message(), error.lint()))
        }));
    }
    warnings
}
