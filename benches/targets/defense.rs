//! A crowded tick of tower defense, and the bot's whole games.

use undercroft::catalog::Catalog;
use undercroft::dungeon::{Dungeon, Mode, shipped};
use undercroft::game::defense::data::{Wave, WaveGroup};
use undercroft::game::defense::{Bot, Command, Defense};
use undercroft::game::{Game, play_out};
use undercroft::grid::{Area, Cell, Grid, GridBlock, Size, Zone};
use undercroft::path::Route;

use crate::figures::{Figures, quickest};

const WIDTH: i32 = 100;
const TICKS: u32 = 300;

pub fn ticks(figures: &mut Figures) {
    let [small, large] = [1, 10].map(|bands| crowded(bands, Crowd::Plain));
    let tick = |game: &Defense| {
        let mut copies = vec![game.clone(); 7];
        let run = || copies.pop().map(|mut it| (0..TICKS).map(|_| it.tick().len()).sum::<usize>());
        quickest(7, run) / f64::from(TICKS)
    };
    let (small, large) = (tick(&small), tick(&large));
    figures.at_most("a tick of 10,000 mobs and 500 towers", large, 2.0, "ms");
    figures.at_most("against a tenth of the mobs, towers and cells", large / small, 12.0, "×");
    let mixed = tick(&crowded(10, Crowd::Mixed));
    figures.at_most("the same tick with abilities, forks and barracks", mixed, 2.0, "ms");
}

pub fn games(figures: &mut Figures) {
    for map in shipped().iter().map(|it| it.dungeon()).filter(|it| it.mode() == Mode::Defense) {
        let time = quickest(3, || play_out(&mut Defense::new(&map, 1).unwrap(), &mut Bot::new(1)));
        figures.at_most(&format!("the bot plays {}", map.name()), time, 1000.0, "ms");
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Crowd {
    /// Goblins, and the five towers that shoot.
    Plain,
    /// Ten kinds of mob with abilities, and every fork of every tower.
    Mixed,
}

const TRICKSTERS: [&str; 10] = [
    "shaman",
    "shield-bearer",
    "slime",
    "necromancer",
    "shade",
    "shellback",
    "salamander",
    "witch",
    "troll",
    "goblin-king",
];

/// For each band of 20 rows, 50 towers, and 1,000 mobs spread among them.
fn crowded(bands: i32, crowd: Crowd) -> Defense {
    let grass = GridBlock::default().with(Zone::Bottom, Catalog::built_in().kind("grass"));
    let mut dungeon = Dungeon::new(Grid::filled(Size::new(WIDTH, 20 * bands).unwrap(), grass));
    let side = |x| Some(Area::spanning(Cell::new(x, 0), Cell::new(x, 20 * bands - 1)));
    let mut route = Route::new("across", Vec::new());
    (route.start, route.end) = (side(0), side(WIDTH - 1));
    dungeon.routes_mut().push(route);
    let mut group = WaveGroup::new("goblin", 100 * bands as u32);
    (group.interval, group.toughness) = (900 / bands as u32, 100_000);
    // Some get through, and more must come for the crowd to be whole.
    group.count *= if crowd == Crowd::Mixed { 2 } else { 1 };
    let settings = dungeon.defense_mut();
    let kinds = if crowd == Crowd::Mixed { TRICKSTERS } else { ["goblin"; 10] };
    let groups = kinds.map(|kind| WaveGroup { kind: kind.into(), ..group.clone() });
    (settings.cash, settings.waves) = (Some(1_000_000), vec![Wave::new(groups.into())]);
    settings.lives = Some(1_000_000);
    let mut game = Defense::new(&dungeon, 1).unwrap();
    for nth in 0..50 * bands {
        let cell = Cell::new(4 + nth % 10 * 8, 1 + nth / 10 * 4 + nth % 2);
        let (nth, kinds) = (nth as usize, if crowd == Crowd::Mixed { 6 } else { 5 });
        game.apply(Command::Build { cell, tower_type: nth % kinds }).unwrap();
        if crowd == Crowd::Mixed {
            let upgrades = [
                Command::Upgrade(cell),
                Command::Upgrade(cell),
                Command::Fork(cell, nth / kinds % 2),
            ];
            upgrades.into_iter().for_each(|it| drop(game.apply(it).unwrap()));
        }
    }
    game.apply(Command::CallWave).unwrap();
    while game.mobs().len() < 1000 * bands as usize {
        assert!(game.outcome().is_none());
        game.tick();
    }
    game
}
