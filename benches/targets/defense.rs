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
    let [small, large] = [1, 10].map(crowded);
    let tick = |game: &Defense| {
        let mut copies = vec![game.clone(); 7];
        let run = || copies.pop().map(|mut it| (0..TICKS).map(|_| it.tick().len()).sum::<usize>());
        quickest(7, run) / f64::from(TICKS)
    };
    let (small, large) = (tick(&small), tick(&large));
    figures.at_most("a tick of 10,000 mobs and 500 towers", large, 2.0, "ms");
    figures.at_most("against a tenth of the mobs, towers and cells", large / small, 12.0, "×");
}

pub fn games(figures: &mut Figures) {
    for map in shipped().iter().map(|it| it.dungeon()).filter(|it| it.mode() == Mode::Defense) {
        let time = quickest(3, || play_out(&mut Defense::new(&map, 1).unwrap(), &mut Bot::new(1)));
        figures.at_most(&format!("the bot plays {}", map.name()), time, 1000.0, "ms");
    }
}

/// For each band of 20 rows, 50 towers of all kinds, and 1,000 mobs spread among them.
fn crowded(bands: i32) -> Defense {
    let grass = GridBlock::default().with(Zone::Bottom, Catalog::built_in().kind("grass"));
    let mut dungeon = Dungeon::new(Grid::filled(Size::new(WIDTH, 20 * bands).unwrap(), grass));
    let side = |x| Some(Area::spanning(Cell::new(x, 0), Cell::new(x, 20 * bands - 1)));
    let mut route = Route::new("across", Vec::new());
    (route.start, route.end) = (side(0), side(WIDTH - 1));
    dungeon.routes_mut().push(route);
    let mut group = WaveGroup::new("goblin", 100 * bands as u32);
    (group.interval, group.toughness) = (900 / bands as u32, 100_000);
    let settings = dungeon.defense_mut();
    (settings.cash, settings.waves) = (Some(1_000_000), vec![Wave::new(vec![group; 10])]);
    let mut game = Defense::new(&dungeon, 1).unwrap();
    for nth in 0..50 * bands {
        let cell = Cell::new(4 + nth % 10 * 8, 1 + nth / 10 * 4 + nth % 2);
        game.apply(Command::Build { cell, tower_type: nth as usize % 5 }).unwrap();
    }
    game.apply(Command::CallWave).unwrap();
    while game.mobs().len() < 1000 * bands as usize {
        assert!(game.outcome().is_none());
        game.tick();
    }
    game
}
