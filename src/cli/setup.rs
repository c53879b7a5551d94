//! The options by which `play` and `simulate` set up tower defense.

use clap::Args;

use super::arguments::named;
use crate::dungeon::Difficulty;
use crate::game::defense::data::{Setup, Variant};

#[derive(Args)]
pub(super) struct SetupOptions {
    /// How hard tower defense is. It is normal by default, and a replay has its own
    #[arg(long, ignore_case = true, value_parser = named(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,
    /// The variant of tower defense. It is standard by default, and a replay has its own
    #[arg(long, ignore_case = true, value_parser = named(Variant::ALL, Variant::name))]
    variant: Option<Variant>,
}

impl SetupOptions {
    /// The name of the first that was given.
    pub fn given(&self) -> Option<&'static str> {
        self.difficulty.map(|_| "--difficulty").or(self.variant.map(|_| "--variant"))
    }

    pub fn setup(&self) -> Setup {
        let (difficulty, variant) =
            (self.difficulty.unwrap_or_default(), self.variant.unwrap_or_default());
        Setup { difficulty, variant }
    }
}
