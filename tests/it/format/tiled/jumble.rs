//! Seeded dungeons that no designer would make: any kind in any zone, with awkward texts.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use undercroft::catalog::Catalog;
use undercroft::dungeon::{Dungeon, Mode, Note};
use undercroft::game::defense::data::{Wave, WaveGroup};
use undercroft::game::quest::data::{Exit, Goal, Objective, RoomText};
use undercroft::grid::{
    Area, Cell, Direction, Element, Grid, GridBlock, Part, Size, Value, Zone, slanted_line,
};
use undercroft::path::{Mover, Route};

pub const AWKWARD: &str = "\"]] <b>&amp; \\ é 龍\nA second line.";
const TEXTS: [&str; 14] = [
    AWKWARD,
    "",
    " padded\t",
    "a\r\nb\n",
    "\0\u{1}1\u{7f}\u{85}\u{2028}\u{ffff}🐉",
    "12",
    "true",
    "kind",
    "text",
    "custom",
    "a.b",
    "odd:ron",
    "leads_to.file",
    "1",
];

/// With the levels that its cells are on.
struct Dice(Pcg32, Vec<i32>);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())]
    }

    fn text(&mut self) -> String {
        self.pick(&TEXTS).to_owned()
    }

    fn cell(&mut self, size: Size) -> Cell {
        let [x, y] = [size.width(), size.height()].map(|side| self.below(side as usize) as i32);
        let nth = if self.1.len() > 1 { self.below(self.1.len()) } else { 0 };
        Cell::new(x, y).on(self.1[nth])
    }

    fn value(&mut self) -> Value {
        match self.below(5) {
            0 => Value::Bool(self.one_in(2)),
            1 => Value::Int(self.pick(&[0, -7, i32::MAX.into(), 1 << 31, i64::MIN])),
            2 => Value::Float(self.pick(&[0.0, -0.0, 2.0, 0.1, 1e-9, 1234.56789, f64::INFINITY])),
            3 => Value::Float(f64::from(self.0.next_u32()) / 7.0),
            _ => Value::Text(self.text()),
        }
    }

    fn element(&mut self, catalog: &Catalog) -> Element {
        let any = catalog.entries()[self.below(catalog.entries().len())].kind().name();
        let name = self.pick(&[any, any, any, any, "riser", "stone", "crate", "lost:\"it's\""]);
        let element = Element::new(catalog.kind(name))
            .with_facing(self.pick(&Direction::ALL))
            .with_part(Part { across: self.one_in(9).into(), along: self.one_in(9).into() })
            .with_open(self.one_in(9));
        let bend = slanted_line(Cell::new(0, 0), Cell::new(5, 3))[self.below(8)].1;
        let element = if self.one_in(9) { element.with_bend(bend) } else { element };
        if !self.one_in(6) {
            return element;
        }
        element.with_properties(|all| {
            all.text = self.one_in(2).then(|| self.text());
            all.lock = self.one_in(2).then(|| self.text());
            all.gold = self.one_in(4).then_some(25);
            all.id = self.one_in(4).then(|| self.text());
            all.doused = self.one_in(4);
            all.custom.extend((0..self.below(3)).map(|_| (self.text(), self.value())));
        })
    }

    fn route(&mut self, size: Size) -> Route {
        let mut route = Route::new(self.text(), Vec::new());
        for _ in 0..self.below(5) {
            route.waypoints.extend(vec![self.cell(size); self.pick(&[1, 1, 2])]);
        }
        (route.mover, route.patrol) = (self.pick(&[Mover::Walker, Mover::Flyer]), self.one_in(2));
        [route.start, route.end] = [(); 2]
            .map(|()| self.one_in(2).then(|| Area::spanning(self.cell(size), self.cell(size))));
        route
    }
}

pub fn jumble(seed: u64) -> Dungeon {
    jumble_on(&[0], seed)
}

/// One with something on each of `levels`, and nothing on the storeys between.
pub fn jumble_on(levels: &[i32], seed: u64) -> Dungeon {
    let (mut dice, catalog) =
        (Dice(Pcg32::seed_from_u64(seed), levels.into()), Catalog::built_in());
    let size = Size::new(12 + dice.below(12) as i32, 12 + dice.below(12) as i32).unwrap();
    let mut grid = Grid::new(size);
    levels.iter().for_each(|&level| grid.extend_to(level).unwrap());
    for cell in levels.iter().flat_map(|&level| size.area().on(level).cells()) {
        let zones = [&Zone::ALL[..], &[Zone::Bottom; 4]].concat();
        let elements = (0..dice.below(7)).map(|_| (dice.pick(&zones), dice.element(&catalog)));
        grid.set(cell, GridBlock::from_iter(elements));
    }
    let mut dungeon = Dungeon::new(grid);
    dungeon.set_name(dice.text());
    dungeon.set_story(dice.text());
    dungeon.set_mode(dice.pick(&[Mode::Walk, Mode::Defense, Mode::Quest]));
    dungeon.routes_mut().extend((0..16).map(|_| dice.route(size)));
    dungeon.notes_mut().extend(TEXTS.map(|text| Note::new(dice.cell(size), text)));
    for _ in 1..3 * levels.len() - 2 {
        dungeon.name_room(dice.cell(size), AWKWARD.lines().next().unwrap());
    }
    dungeon.defense_mut().cash = Some(dice.0.next_u32() % 1000);
    // More than nine, so that they must be sorted as numbers.
    dungeon.defense_mut().waves.extend((1..13).map(|count| {
        let mut group = WaveGroup::new("goblin", count);
        group.route = dice.one_in(2).then(|| dice.text());
        Wave::new(vec![group; 1 + dice.below(2)])
    }));
    let quest = dungeon.quest_mut();
    (quest.opening, quest.exit) = (dice.text(), Exit::At(dice.text()));
    quest.objectives.extend(Goal::ALL.iter().map(|&goal| Objective::new(goal, dice.text())));
    quest.rooms.push(RoomText::new(dice.cell(size)));
    quest.rooms[0].entering = dice.text();
    // Their own copies of all the built-in numbers, so that every field of those is tried.
    let (defense, numbers) = (dungeon.defense_config(), dungeon.quest_config());
    (dungeon.defense_mut().mobs, dungeon.defense_mut().towers) = (defense.mobs, defense.towers);
    let quest = dungeon.quest_mut();
    (quest.heroes, quest.monsters, quest.items) = (numbers.heroes, numbers.monsters, numbers.items);
    (quest.spells, quest.traps, quest.finds) = (numbers.spells, numbers.traps, numbers.finds);
    quest.rules = Some(numbers.rules);
    dungeon
}
