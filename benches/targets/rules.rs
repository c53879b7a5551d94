//! The proof of puzzles with 12 levers and 8 keys, and what 1,000 rules add to a tick.

use undercroft::catalog::Catalog;
use undercroft::check::check;
use undercroft::dungeon::{Action, Condition, Dungeon, Mode, Rule, Shipped, Trigger};
use undercroft::game::defense::{self, Defense};
use undercroft::game::walk::{Bot, Command, Walk};
use undercroft::game::{Game, Outcome, play_out};
use undercroft::grid::{Cell, Element, Grid, GridBlock, Properties, Size, Zone};
use undercroft::path::Route;

use crate::figures::{Figures, quickest};

const LEVERS: i32 = 12;
const KEYS: i32 = 8;
const TICKS: u32 = 900;

pub fn proof(figures: &mut Figures) {
    let puzzles = [
        ("a gate for each lever, all from one hall", puzzle(|lever| vec![lever], false)),
        ("up to three gates for each lever", puzzle(tangled, false)),
        ("the same, with each lever behind the last one's gate", puzzle(tangled, true)),
    ];
    for (name, dungeon) in puzzles {
        let mut walk = Walk::new(&dungeon).unwrap();
        let mut bot = Bot::solving(&walk).unwrap();
        assert_eq!(play_out(&mut walk, &mut bot), Outcome::Won);
        assert!(check(&dungeon).iter().all(|it| it.lint() != "unproved"));
        let time = quickest(5, || check(&dungeon));
        figures.at_most(&format!("all checks of 64×64: {name}"), time, 100.0, "ms");
    }
    let adventure = Shipped::adventure().dungeon();
    figures.note("all checks of the shipped adventure", quickest(5, || check(&adventure)), "ms");
}

pub fn ticks(figures: &mut Figures) {
    let [plain, ruled] = [0, 1000].map(|rules| {
        let mut walk = Walk::new(&plated(rules)).unwrap();
        walk.apply(Command::GoTo(Cell::new(63, 0))).unwrap();
        tick(&walk)
    });
    figures.at_most("1,000 rules add to a tick of a walk", (ruled - plain) * 1e3, 100.0, "µs");
    let [plain, ruled] = [0, 1000].map(|rules| {
        let mut dungeon = plated(rules);
        dungeon.set_mode(Mode::Defense);
        dungeon.routes_mut().push(Route::new("road", vec![Cell::new(0, 0), Cell::new(63, 0)]));
        let mut game = Defense::new(&dungeon, 1).unwrap();
        game.apply(defense::Command::CallWave).unwrap();
        tick(&game)
    });
    figures.at_most("and to a tick of tower defense", (ruled - plain) * 1e3, 100.0, "µs");
}

fn tick(game: &impl Game) -> f64 {
    let mut copies = vec![game.clone(); 7];
    let run = || copies.pop().map(|mut it| (0..TICKS).map(|_| it.tick().len()).sum::<usize>());
    quickest(7, run) / f64::from(TICKS)
}

fn floor() -> Dungeon {
    let stone = GridBlock::default().with(Zone::Bottom, Catalog::built_in().kind("stone"));
    let mut dungeon = Dungeon::new(Grid::filled(Size::new(64, 64).unwrap(), stone));
    put(&mut dungeon, Cell::new(0, 0), Zone::Top, "start", |_| {});
    dungeon
}

fn put(
    dungeon: &mut Dungeon,
    cell: Cell,
    zone: Zone,
    kind: &str,
    set: impl FnOnce(&mut Properties),
) {
    let element = Element::new(dungeon.catalog().kind(kind)).with_properties(set);
    assert!(dungeon.grid_mut().place(cell, zone, element));
}

/// A lever's own gate, and two of those after it.
fn tangled(lever: i32) -> Vec<i32> {
    [lever, lever + 2, lever + 5].into_iter().filter(|&gate| gate < LEVERS).collect()
}

/// A hall with twelve gated rooms, eight of which hold a key, and a passage with eight locked doors
/// that leads to the exit.
fn puzzle(gates_of: impl Fn(i32) -> Vec<i32>, levers_are_in_rooms: bool) -> Dungeon {
    let mut dungeon = floor();
    let id = |name: String| move |all: &mut Properties| all.id = Some(name);
    for x in 0..64 {
        match (x % 5, x / 5) {
            (2, room @ 0..LEVERS) => put(
                &mut dungeon,
                Cell::new(x, 32),
                Zone::North,
                "portcullis",
                id(format!("gate {room}")),
            ),
            _ if x == 63 => {}
            _ => put(&mut dungeon, Cell::new(x, 32), Zone::North, "brick-wall", |_| {}),
        }
        for y in (32..64).filter(|_| x > 0 && x % 5 == 0 || x == 63) {
            put(&mut dungeon, Cell::new(x, y), Zone::West, "brick-wall", |_| {});
        }
    }
    for lever in 0..LEVERS {
        let is_in_room = levers_are_in_rooms && lever > 0;
        let cell =
            if is_in_room { Cell::new(5 * lever - 4, 50) } else { Cell::new(5 * lever + 1, 10) };
        put(&mut dungeon, cell, Zone::Center, "lever", id(format!("lever {lever}")));
        let toggles =
            gates_of(lever).into_iter().map(|gate| Action::Toggle(format!("gate {gate}")));
        dungeon
            .rules_mut()
            .push(Rule::new(Trigger::Used(format!("lever {lever}")), toggles.collect()));
    }
    for key in 0..KEYS {
        let (name, room) = (Some(format!("key {key}")), LEVERS - 1 - key);
        put(&mut dungeon, Cell::new(5 * room + 2, 60), Zone::Center, "key", |all| {
            all.key = name.clone()
        });
        put(&mut dungeon, Cell::new(63, 34 + 3 * key), Zone::North, "door", |all| all.lock = name);
    }
    put(&mut dungeon, Cell::new(63, 63), Zone::Top, "marker", id("exit".into()));
    dungeon.rules_mut().push(Rule::new(Trigger::Entered("exit".into()), vec![Action::Win]));
    dungeon
}

/// 250 plates from the north row on. Each has rules for entering and leaving, a timer that starts
/// itself again, and a rule with an interval of its own.
fn plated(rules: usize) -> Dungeon {
    let mut dungeon = floor();
    let mut all = Vec::new();
    for nth in 0..250 {
        let name = format!("plate {nth}");
        put(&mut dungeon, Cell::new(nth % 64, nth / 64), Zone::Center, "pressure-plate", |all| {
            all.id = Some(name.clone())
        });
        let (restart, count) =
            (Action::StartTimer(name.clone(), 500), Action::Count(name.clone(), 1));
        all.push(Rule::new(
            Trigger::Entered(name.clone()),
            vec![Action::Set(name.clone()), restart.clone()],
        ));
        all.push(Rule::new(Trigger::Left(name.clone()), vec![Action::Clear(name.clone())]));
        all.push(Rule::new(Trigger::Timer(name.clone()), vec![restart]));
        let mut periodic = Rule::new(Trigger::Every(500 + 20 * nth as u32), vec![count]);
        periodic.only_if.push(Condition::Not(Box::new(Condition::Flag(name))));
        all.push(periodic);
    }
    dungeon.rules_mut().extend(all.into_iter().take(rules));
    dungeon
}
