//! The options of `undercroft simulate` that only tower defense has.

use clap::Args;

use super::Who;
use crate::cli::setup::SetupOptions;
use crate::dungeon::{Dungeon, Mode};
use crate::game::defense::data::{DefenseConfig, HeroChoice};
use crate::game::defense::{Bot, Defense, Skill};

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    setup: SetupOptions,
    /// The only towers that the bot builds
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    towers: Option<Vec<String>>,
}

impl Options {
    /// Refuses those that would change nothing in such a game.
    pub fn check(&self, mode: Mode, player: Who) -> Result<(), String> {
        let towers = self.towers.as_ref().map(|_| "--towers");
        match self.setup.given().or(towers).or((player == Who::Casual).then_some("--player casual"))
        {
            Some(option) if mode != Mode::Defense => {
                Err(format!("`{option}` is for tower defense, and this game is a {}", mode.name()))
            }
            _ if self.towers.is_some() && !matches!(player, Who::Bot | Who::Casual) => {
                Err("`--towers` needs `--player bot` or `--player casual`".to_owned())
            }
            _ => Ok(()),
        }
    }

    /// An idle player has no hero, and so shows what the map's own towers do.
    pub fn start(
        &self,
        dungeon: &Dungeon,
        player: Who,
        seed: u64,
    ) -> Result<(Defense, Bot), String> {
        let mut config = dungeon.defense_config().for_setup(self.setup.setup());
        if player == Who::Idle {
            config.offered.hero = HeroChoice::Nobody;
        }
        let mut bot =
            Bot::with_skill(if player == Who::Casual { Skill::Casual } else { Skill::Good }, seed);
        if let Some(names) = &self.towers {
            let towers = names.iter().map(|name| offered_tower(&config, name.trim()));
            bot = bot.only(towers.collect::<Result<Vec<_>, _>>()?);
        }
        let game = Defense::with_config(dungeon, config, seed).map_err(|it| it.to_string())?;
        Ok((game, bot))
    }
}

fn offered_tower(config: &DefenseConfig, name: &str) -> Result<usize, String> {
    let tower =
        config.tower_named(name).filter(|&tower| config.offered_towers().any(|it| it == tower));
    tower.ok_or_else(|| {
        format!("it offers no tower called {name:?}, only: {}", offered_names(config).join(", "))
    })
}

pub(super) fn offered_names(config: &DefenseConfig) -> Vec<String> {
    config.offered_towers().map(|it| config.towers[it].name.clone()).collect()
}
