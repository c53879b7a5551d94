use super::random_play::any_command;
use super::*;
use crate::dungeon::Difficulty;
use crate::game::testing::{cell_in_building, random_building, watched};
use crate::game::{Player, Recording};
use crate::grid::{Cell, Place};
use crate::path::Step;
use crate::random::Random;
use crate::sketch::building;
use crate::world::Climb;
use crate::world::testing::{put, rows, stair_sides};

const STAIRS: [&str; 2] = [" . . 1 2 3 . . . ", "           . . . "];
const LADDER: [&str; 2] = [" . . . . H . . . ", " . . . . . . . . "];

fn up(x: i32) -> Cell {
    at(x, 0).above()
}

impl TestMap {
    fn of(mut dungeon: Dungeon) -> Self {
        dungeon.quest_mut().exit = Exit::Anywhere;
        Self(dungeon)
    }

    /// Two storeys of one row, with a barbarian in column `x` of the lower.
    fn two([lower, upper]: [&str; 2], x: i32) -> Self {
        Self::of(rows(lower, upper)).put("barbarian", x, 0)
    }

    fn put_at(mut self, name: &str, cell: Cell) -> Self {
        let zone = if kind(name).has(Trait::Marker) { Zone::Top } else { Zone::Center };
        put(&mut self.0, cell, zone, kind(name));
        self
    }

    /// With something left to do, out of everyone's way.
    fn endless(mut self) -> Self {
        self.0.quest_mut().objectives.push(Objective::new(Goal::Fetch, "hoard"));
        let cache =
            Element::new(kind("chest")).with_properties(|all| all.id = Some("hoard".into()));
        put(&mut self.0, up(7), Zone::Center, cache);
        self
    }
}

impl Quest {
    fn see_all(mut self) -> Self {
        self.level.grid().area().cells().for_each(|cell| _ = self.board.see(cell));
        self.state.actors.iter_mut().for_each(|it| it.status = Status::Standing);
        self
    }
}

#[test]
fn the_party_follows_its_leader_up_stairs_and_ladders() {
    for plan in [STAIRS, LADDER] {
        let mut quest = TestMap::two(plan, 1).put("dwarf", 0, 0).endless().start();
        quest.must(Command::March { who: FIRST, to: at(4, 0) });
        let climb = quest.climb(FIRST, Climb::Up).unwrap();
        quest.must(climb);
        quest.must(Command::March { who: FIRST, to: up(6) });
        assert_eq!([FIRST, SECOND].map(|it| quest.at(it).cell), [up(6), up(5)]);
    }
}

#[test]
fn a_click_on_a_ladder_leads_to_its_foot_and_once_its_top_is_seen_past_any_friend_there() {
    let mut quest = TestMap::two(LADDER, 1).put("dwarf", 0, 0).endless().start();
    let ladder = Some(Place { cell: at(4, 0), zone: Zone::Center, index: 0 });
    for to in [at(4, 0), up(4)] {
        assert_eq!(quest.clicked_cell(FIRST, at(4, 0), ladder), to);
        quest.must(Command::March { who: FIRST, to });
    }
    let beyond = quest.clicked_cell(SECOND, at(4, 0), ladder);
    assert!([up(3), up(5)].contains(&beyond), "{beyond}");
}

#[test]
fn monsters_come_down_stairs_and_ladders() {
    for plan in [STAIRS, LADDER] {
        let mut quest = TestMap::two(plan, 0).put_at("goblin", up(6)).start().see_all();
        assert!(!quest.is_calm());
        assert_eq!(victims(&quest.pass_round()), [FIRST]);
        assert_eq!(quest.at(SECOND).cell, at(1, 0));
    }
}

#[test]
fn a_monster_on_the_landing_bars_the_way_and_can_be_fought_from_the_last_step() {
    for (plan, landing) in [(STAIRS, up(5)), (LADDER, up(4))] {
        let quest = TestMap::two(plan, 4).put_at("orc", landing).start();
        assert_eq!(quest.refusal(Command::Move { who: FIRST, to: landing }), Refusal::Occupied);
        assert!(quest.reachable(FIRST).iter().all(|cell| cell.level == 0));
        let attack = Command::Attack { who: FIRST, target: SECOND };
        assert_eq!(quest.climb(FIRST, Climb::Up), Some(attack));
        assert_eq!(quest.validate(attack).unwrap().path, []);
    }
}

#[test]
fn nothing_is_seen_struck_shot_cast_taken_or_found_through_a_floor() {
    let map = TestMap::two(LADDER, 7).put("wizard", 0, 0).put_at("orc", up(0)).put_at("orc", up(1));
    let map = map.put_at("pit-trap", up(6)).put_at("treasure", up(7));
    assert!((0..8).all(|x| !map.start().has_seen(up(x))));
    let mut quest = map.start().see_all();
    quest.hand(FIRST, "crossbow");
    quest.equip(FIRST, quest.at(FIRST).sheet.items.len() - 1);
    [FIRST, SECOND].into_iter().for_each(|who| quest.at_mut(who).steps = 0);
    assert_eq!((quest.targets(FIRST), quest.targets(SECOND)), (vec![], vec![]));
    let dart = quest.spell(SECOND, "cinder-dart", THIRD);
    assert_eq!(quest.refusal(dart), Refusal::OutOfSight);
    assert!(!board::is_in_reach(quest.level.grid(), at(7, 0), up(7)));
    quest.apply_effect(FIRST, data::Effect::Sense(12), FIRST);
    quest.must(Command::SearchTraps(FIRST));
    assert_eq!((quest.traps().count(), quest.gold()), (0, 0));
    let mut quest = map.start();
    quest.must(Command::March { who: FIRST, to: at(6, 0) });
    assert_eq!(quest.at(FIRST).wounds(), 0, "the trap is a storey higher");
}

#[test]
fn from_a_balcony_a_crossbow_reaches_the_hall_and_a_sword_does_not() {
    let map = TestMap::of(rows(" H . . . ", " . .:    ")).put_at("barbarian", up(1));
    let mut quest = map.put("orc", 3, 0).start();
    quest.at_mut(FIRST).steps = 0;
    for cell in [at(2, 0), at(3, 0)] {
        quest.at_mut(SECOND).cell = cell;
        assert_eq!(quest.targets(FIRST), []);
    }
    quest.hand(FIRST, "crossbow");
    quest.equip(FIRST, quest.at(FIRST).sheet.items.len() - 1);
    assert_eq!(quest.targets(FIRST), [SECOND]);
}

#[test]
fn the_bot_passes_a_door_or_a_secret_one_on_any_side_of_the_last_step() {
    for name in ["door", "secret-door"] {
        for (cell, zone) in stair_sides() {
            let mut map = TestMap::two(STAIRS, 0).endless();
            put(&mut map.0, cell.offset(1, 0), zone, kind(name));
            let mut quest = map.start();
            assert!(!quest.has_seen(up(5)), "{name} at {cell}");
            assert_eq!(play_out(&mut quest, &mut Bot::default()), Outcome::Won, "{name} at {cell}");
        }
    }
}

fn keep() -> Dungeon {
    let (hall, gap) = (" . . . . . . ", "");
    let cellar = ["", hall, gap, hall, gap, " . . . . . H ", ""];
    let ground = ["", " . 1 2 3 . . ", gap, hall, gap, " @ . . . . . ", ""];
    let upper = ["", "         . . ", "", hall, gap, hall, ""];
    Dungeon::new(building(&[(-1, &cellar), (0, &ground), (1, &upper)]))
}

#[test]
fn the_bot_clears_a_cellar_and_an_upper_floor_and_leaves() {
    let map =
        TestMap::of(keep()).put_at("goblin", at(0, 0).below()).put_at("orc", at(0, 2).above());
    let map = map.stairs(0, 1);
    for seed in 0..5 {
        let mut quest = Quest::new(&map.0, seed).unwrap();
        assert_eq!(play_out(&mut quest, &mut Bot::default()), Outcome::Won, "seed {seed}");
    }
}

#[test]
fn a_quest_on_a_storey_that_nothing_leads_to_is_refused() {
    let map = TestMap::two([" . . ", " . . "], 0).put_at("goblin", up(1));
    assert!(map.refusal().ends_with("can't get to (1, 0, 1)"), "{}", map.refusal());
}

#[test]
fn stocking_fills_other_storeys_than_the_start_s() {
    let mut dungeon = keep();
    plugin::stock(&mut dungeon, Difficulty::Normal, 1).unwrap();
    let levels = Vec::from_iter(dungeon.grid().find(Trait::Monster).map(|it| it.0.cell.level));
    assert!(!levels.is_empty() && !levels.contains(&0), "{levels:?}");
}

#[test]
fn a_save_with_a_wrong_level_is_refused() {
    let quest = TestMap::two(LADDER, 0).endless().start();
    let spoils: [fn(&mut State); 3] = [
        |it| it.actors[0].cell.level = 1,
        |it| it.actors[0].cell.level = i32::MIN,
        |it| it.seen.push(at(0, 0).on(2)),
    ];
    for spoil in spoils {
        let (mut state, (dungeon, setup, seed)) = (quest.state.clone(), quest.origin());
        spoil(&mut state);
        let refusal = Quest::restore(dungeon, setup.clone(), seed, Some(state)).unwrap_err();
        assert!(refusal.to_string().ends_with("don't fit its dungeon"), "{refusal}");
    }
}

/// A quest on a random building that can be finished, with a monster on each storey.
fn random_quest(random: &mut Random) -> Quest {
    loop {
        let map = TestMap::of(Dungeon::new(random_building(random)));
        let things = [
            ("start", 0),
            ("goblin", -1),
            ("orc", 0),
            ("zombie", 1),
            ("pit-trap", 1),
            ("chest", -1),
        ];
        let map = things.into_iter().fold(map, |map, (name, level)| {
            let cell = cell_in_building(random).on(level);
            if board::is_floor(map.0.grid(), cell) { map.put_at(name, cell) } else { map }
        });
        if let Ok(quest) = Quest::new(&map.0, 0) {
            return quest;
        }
    }
}

#[test]
fn random_play_on_random_buildings_takes_only_real_steps_ends_and_saves_and_replays() {
    let (file, mut climbs) = (tempfile::NamedTempFile::new().unwrap(), 0);
    for seed in 0..36 {
        let mut random = Random::new(seed);
        let mut game = Recording::new(random_quest(&mut random));
        let (mut twin, mut bot) = (game.clone(), Bot::default());
        while game.game().outcome().is_none() {
            let ticks = game.game().ticks();
            assert!(ticks < 3000, "the bot is stuck with seed {seed}");
            let is_random = ticks < 200 && random.chance(85);
            let command = match is_random {
                true => Some(any_command(game.game(), &mut random)),
                false => bot.command(game.game()),
            };
            let mut events = Vec::new();
            if let Some(command) = command {
                events = game.apply(command).unwrap_or_default();
                _ = twin.apply(command);
            }
            events.extend(game.tick());
            twin.tick();
            for event in events {
                let Event::Stepped { from, to, .. } = event else { continue };
                let grid = game.game().dungeon().grid();
                let step = Step::between(grid, from, to).unwrap();
                assert!(step.is_climbable() && !step.edge().is_wall() && !step.edge().is_closed());
                assert!(board::is_floor(grid, to), "seed {seed}: {to}");
                climbs += usize::from(from.level != to.level);
            }
            if ticks % 100 == 20 {
                game.save(file.path()).unwrap();
                twin = Recording::resume(file.path()).unwrap();
            }
        }
        twin.replay().save(file.path()).unwrap();
        let playback = watched::<Quest>(file.path());
        assert_eq!(
            (playback.game().state_hash(), playback.divergence()),
            (game.game().state_hash(), None)
        );
    }
    assert!(climbs > 100, "only {climbs} steps changed storey");
}
