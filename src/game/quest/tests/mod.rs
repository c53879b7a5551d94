//! Quests on small drawn maps. The party is the heroes whose figures are placed.

mod abilities;
mod bosses;
mod campaign;
mod combat;
mod exploration;
mod objectives;
mod random_play;
mod random_rules;
mod rules;
mod secrets;
mod skills;
mod storeys;
mod take_back;

use super::*;
use crate::game::play_out;
use crate::game::quest::data::{Exit, Goal, Objective};
use crate::grid::{Cell, Direction, Element, Properties, Trait, Zone};
use crate::sketch::{at, kind, sketch};

const FIRST: ActorId = ActorId(0);
const SECOND: ActorId = ActorId(1);
const THIRD: ActorId = ActorId(2);

const HALL: &[&str] = &[
    "+-+-+-+-+-+-+",
    "|. . . . . .|",
    "+           +",
    "|. . . . . .|",
    "+           +",
    "|. . . . . .|",
    "+-+-+-+-+-+-+",
];

/// Two rooms, with a door between (1, 0) and (2, 0).
const ROOMS: &[&str] = &["+-+-+-+-+-+", "|. .D. . .|", "+   +     +", "|. .|. . .|", "+-+-+-+-+-+"];

#[derive(Clone)]
struct TestMap(Dungeon);

impl TestMap {
    fn new(rows: &[&str]) -> Self {
        let mut dungeon = Dungeon::new(sketch(rows));
        dungeon.quest_mut().exit = Exit::Anywhere;
        Self(dungeon)
    }

    /// A corridor of `length` cells.
    fn corridor(length: usize) -> Self {
        let wall = "+-".repeat(length) + "+";
        Self::new(&[&wall, &format!("|{}|", vec!["."; length].join(" ")), &wall])
    }

    fn put(self, name: &str, x: i32, y: i32) -> Self {
        self.put_with(name, x, y, |_| ())
    }

    fn put_with(mut self, name: &str, x: i32, y: i32, say: impl FnOnce(&mut Properties)) -> Self {
        let element = Element::new(kind(name)).with_properties(say);
        let zone = if element.has(Trait::Marker) { Zone::Top } else { Zone::Center };
        assert!(self.0.grid_mut().place(at(x, y), zone, element));
        self
    }

    fn goal(mut self, goal: Goal, name: &str, x: i32, y: i32) -> Self {
        let id = format!("{name} {x}");
        self.0.quest_mut().objectives.push(Objective::new(goal, &id));
        self.put_with(name, x, y, |all| all.id = Some(id))
    }

    fn stairs(mut self, x: i32, y: i32) -> Self {
        self.0.quest_mut().exit = Exit::AnyStairs;
        self.put("stairs-up", x, y)
    }

    /// Locks the door on the west of a cell.
    fn lock(mut self, x: i32, y: i32, key: &str) -> Self {
        let door = self.0.grid().doors(at(x, y), Direction::West)[0];
        self.0.grid_mut().alter(door, |it| it.with_properties(|all| all.lock = Some(key.into())));
        self
    }

    /// Gives the monster called `name` `abilities`, which are written as in a file.
    fn giving(mut self, name: &str, abilities: &str) -> Self {
        let mut monster = self.0.quest_config().monster(name).unwrap().clone();
        monster.abilities = ron::from_str(abilities).unwrap();
        self.0.quest_mut().monsters.push(monster);
        self
    }

    fn party(&self) -> Party {
        let placed: Vec<_> = self.0.grid().find(Trait::PartyStart).map(|it| it.1.kind()).collect();
        let heroes = self.0.quest_config().heroes.into_iter();
        Party::new(heroes.filter(|hero| placed.iter().any(|kind| kind.name() == hero.look)))
    }

    fn start(&self) -> Quest {
        let mut quest = Quest::with_party(&self.0, self.party(), 0).unwrap();
        quest.events.clear();
        quest
    }

    fn refusal(&self) -> String {
        Quest::with_party(&self.0, self.party(), 0).unwrap_err().to_string()
    }
}

impl Quest {
    fn must(&mut self, command: Command) -> Vec<Event> {
        self.apply(command).unwrap_or_else(|refusal| panic!("{command:?}: {refusal}"))
    }

    fn refusal(&self, command: Command) -> Refusal {
        self.validate(command).unwrap_err()
    }

    /// With how many seeds below `seeds` the dice let `command` bring about `event`.
    fn count_seeds(&self, seeds: u64, command: Command, event: Event) -> usize {
        let brings_about = |&seed: &u64| {
            let mut quest = self.clone();
            quest.state.seed = seed;
            quest.must(command).contains(&event)
        };
        (0..seeds).filter(brings_about).count()
    }

    /// Ends the heroes' turns, and lets the computer's monsters have theirs.
    fn pass_round(&mut self) -> Vec<Event> {
        let mut events = self.must(Command::EndRound);
        while self.turn() == Turn::Monsters && self.outcome().is_none() {
            events.extend(self.tick());
        }
        events
    }

    /// The dice with which `actor` could attack a monster in `cell` from `from`.
    fn dice_from(&self, actor: &Actor, from: Cell, cell: Cell) -> Option<u32> {
        let sheet = CharacterSheet::new(self.layout.wanderer.clone());
        let target = Actor::new(usize::MAX, Team::Monster, sheet, cell, Direction::South);
        self.blow_from(actor, from, &target).map(|it| it.dice)
    }

    fn teach(&mut self, who: ActorId, skill: &str) {
        let skill = self.config().skills.iter().find(|it| it.name == skill).unwrap().clone();
        self.at_mut(who).sheet.learn(skill);
    }

    fn hand(&mut self, who: ActorId, item: &str) {
        let item = self.config().item(item).unwrap().clone();
        self.at_mut(who).sheet.receive(item);
    }

    fn spell(&self, who: ActorId, name: &str, target: ActorId) -> Command {
        let spell = self.at(who).spells.iter().position(|it| it.name == name).unwrap();
        Command::Cast { who, spell, target }
    }
}

fn victims(events: &[Event]) -> Vec<ActorId> {
    let target =
        |event: &Event| if let Event::Struck { target, .. } = event { Some(*target) } else { None };
    events.iter().filter_map(target).collect()
}
