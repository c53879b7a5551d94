mod abilities;
mod bot;
mod construction;
mod detours;
mod fighters;
mod maps;
mod movement;
mod packs;
mod random_play;
mod records;
mod rules;
mod setups;
mod shots;
mod storeys;
mod trails;
mod walking_costs;

use super::*;
use crate::game::defense::data::{HeroChoice, Setup, Wave, WaveGroup};
use crate::grid::{Cell, Grid, Zone};
use crate::path::Route;
use crate::sketch::{at, floor, kind, sketch};

const ARCHER: usize = 0;
const CANNON: usize = 1;
const FROST: usize = 2;
const BALLISTA: usize = 3;
const RICOCHET: usize = 4;
const BARRACKS: usize = 5;

fn field(width: i32, height: i32) -> Grid {
    floor(width, height, "grass")
}

fn routed(grid: Grid, waypoints: &[(i32, i32)]) -> Dungeon {
    let mut dungeon = Dungeon::new(grid);
    dungeon.routes_mut().push(Route::new("main", waypoints.iter().map(|&it| it.into()).collect()));
    dungeon
}

fn group(kind: &str, count: u32, interval: u32, toughness: u32) -> WaveGroup {
    WaveGroup { interval, toughness, ..WaveGroup::new(kind, count) }
}

/// A game of one wave with no luck and no hero in it, after `change` to its config.
fn game_with(
    dungeon: &Dungeon,
    groups: &[WaveGroup],
    change: impl FnOnce(&mut DefenseConfig),
) -> Defense {
    let mut config = dungeon.defense_config();
    config.waves = vec![Wave::new(groups.to_vec())];
    config.towers.iter_mut().flat_map(|it| it.all_levels_mut()).for_each(|it| it.critical = 0);
    config.offered.hero = HeroChoice::Nobody;
    change(&mut config);
    Defense::with_config(dungeon, config, 1).unwrap()
}

/// The dungeon's own game, but with no hero.
fn without_hero(dungeon: &Dungeon, seed: u64) -> Result<Defense, StartError> {
    let mut config = dungeon.defense_config();
    config.offered.hero = HeroChoice::Nobody;
    Defense::with_config(dungeon, config, seed)
}

fn game(dungeon: &Dungeon, groups: &[WaveGroup]) -> Defense {
    game_with(dungeon, groups, |_| ())
}

fn one_goblin() -> [WaveGroup; 1] {
    [WaveGroup::new("goblin", 1)]
}

fn build(x: i32, y: i32, tower_type: usize) -> Command {
    Command::Build { cell: at(x, y), tower_type }
}

impl Defense {
    fn must(&mut self, command: Command) -> &mut Self {
        self.apply(command).unwrap();
        self
    }

    fn call(&mut self) -> &mut Self {
        self.must(Command::CallWave)
    }

    fn run(&mut self, ticks: u32) -> Vec<Event> {
        (0..ticks).flat_map(|_| self.tick()).collect()
    }

    fn finish(&mut self) -> Vec<Event> {
        let events = self.run(100_000);
        assert!(self.outcome().is_some());
        events
    }

    fn leader(&self) -> Mob {
        self.mobs().next().unwrap()
    }
}

/// The mob and the damage of each hit.
fn hits(events: &[Event]) -> Vec<(u32, u32)> {
    let hit = |event: &Event| match *event {
        Event::Hit { mob, damage, .. } => Some((mob.0, damage)),
        _ => None,
    };
    events.iter().filter_map(hit).collect()
}
