//! The proof against every play of the real game, on small random puzzles.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::*;
use crate::dungeon::{Action, Choice, Condition, Dialogue, Line, Next, Rule, Trigger};
use crate::file::AssetSource;
use crate::grid::{Grid, Place, Side};
use crate::random::Random;
use crate::sketch::{building, floor};

/// A puzzle with more states than this takes too long to play out.
const MAX_STATES: usize = 1500;
const ITEMS: [&str; 2] = ["ring", "gem"];

struct Maker {
    random: Random,
    ids: Vec<String>,
    /// The other level's file, if there is one.
    other: Option<&'static str>,
}

impl Maker {
    fn below(&mut self, limit: usize) -> usize {
        self.random.below(limit as u32) as usize
    }

    fn one_of(&mut self, names: &[&str]) -> String {
        names[self.below(names.len())].to_owned()
    }

    fn id(&mut self) -> String {
        let nth = self.below(self.ids.len());
        self.ids[nth].clone()
    }

    fn grid(&mut self) -> Grid {
        match self.below(4) {
            0 => building(&[
                (0, &["", " . 1 2 3 . ", "", " H . . . . ", ""]),
                (1, &["", "         . ", "", " . . . . . ", ""]),
            ]),
            1 => floor(6, 1, "stone"),
            _ => floor(4, 2, "stone"),
        }
    }

    fn level(&mut self, has_exit: bool) -> Dungeon {
        let mut dungeon = Dungeon::new(self.grid());
        let floors = dungeon.grid().blocks().filter(|it| it.1.has_ground());
        let cells = Vec::from_iter(floors.map(|it| it.0));
        put(&mut dungeon, cells[0], Zone::Top, kind("start"));
        self.ids = vec!["exit".into()];
        named(&mut dungeon, cells[cells.len() - 1 - self.below(2)], Zone::Top, "marker", "exit");
        for nth in 0..5 + self.below(5) {
            let (cell, side) = (
                cells[1 + self.below(cells.len() - 1)],
                [Zone::West, Zone::North][self.below(4) / 3],
            );
            let (zone, name) = match self.below(3) {
                0 => (
                    side,
                    self.one_of(&["door", "portcullis", "secret-door", "brick-wall", "door"]),
                ),
                _ => (
                    Zone::Center,
                    self.one_of(&[
                        "lever",
                        "lever",
                        "pressure-plate",
                        "pressure-plate",
                        "key",
                        "chest",
                        "trapped-chest",
                        "spikes",
                        "pit-trap",
                        "teleporter",
                        "stairs-down",
                        "monk",
                        "crate",
                    ]),
                ),
            };
            let mut element = Element::new(kind(&name));
            let mut all = element.properties().clone();
            all.id = (self.below(5) > 0).then(|| format!("{name} {nth}"));
            all.starts_hidden = self.below(10) == 0;
            all.key = (element.has(Trait::Key) || element.has(Trait::Container))
                .then(|| self.one_of(&ITEMS));
            if element.has(Trait::Door) || element.has(Trait::Container) {
                all.lock = (self.below(3) == 0).then(|| self.one_of(&ITEMS));
                element = element.with_open(self.below(4) == 0);
            }
            if element.has(Trait::Stairs) {
                all.leads_to = Some(self.destination());
            }
            all.custom.extend(
                element.has(Trait::Trap).then(|| ("damage".into(), crate::grid::Value::Int(3))),
            );
            self.ids.extend(all.id.clone());
            put(&mut dungeon, cell, zone, element.with_properties(|it| *it = all));
        }
        if let Some(file) = self.other {
            put(
                &mut dungeon,
                cells[self.below(cells.len())],
                Zone::Center,
                stairs("way", to(Some(file), Some("way"))),
            );
        }
        let lines = (0..2).map(|_| self.line()).collect();
        dungeon.dialogues_mut().push(Dialogue::new("talk", lines));
        *dungeon.rules_mut() = (0..3 + self.below(6)).map(|_| self.rule()).collect();
        let win = Rule {
            only_if: self.conditions(),
            ..Rule::new(Trigger::Entered("exit".into()), vec![Action::Win])
        };
        dungeon.rules_mut().extend(has_exit.then_some(win));
        dungeon
    }

    fn destination(&mut self) -> crate::grid::Destination {
        match self.other.filter(|_| self.below(3) == 0) {
            Some(file) => to(Some(file), None),
            None => to(None, Some(&self.id())),
        }
    }

    fn line(&mut self) -> Line {
        let next = [Next::End, Next::Below, Next::Line("again".into())][self.below(3)].clone();
        let choice = Choice {
            only_if: self.conditions(),
            then: vec![self.action()],
            next,
            ..Choice::new("Yes")
        };
        let choices = [choice, Choice::new("No")][..self.below(3)].to_vec();
        Line { label: "again".into(), only_if: self.conditions(), choices, ..Line::new("Well?") }
    }

    fn rule(&mut self) -> Rule {
        let id = self.id();
        let when = match self.below(12) {
            0 => [Trigger::Started, Trigger::HeroDied][self.below(2)].clone(),
            1 => Trigger::Left(id),
            2 => Trigger::Opened(id),
            3 => [Trigger::Closed, Trigger::Taken][self.below(2)](id),
            4..8 => Trigger::Entered(id),
            _ => Trigger::Used(id),
        };
        let then = (0..1 + self.below(2)).map(|_| self.action()).collect();
        Rule { when, only_if: self.conditions(), once: self.below(4) == 0, then }
    }

    fn conditions(&mut self) -> Vec<Condition> {
        (0..self.below(4) / 2).map(|_| self.condition()).collect()
    }

    fn condition(&mut self) -> Condition {
        match self.below(9) {
            0 => Condition::Flag(self.one_of(&["a", "b"])),
            1 | 2 => Condition::Has(self.one_of(&ITEMS)),
            3 => Condition::IsOpen(self.id()),
            4 => Condition::IsShown(self.id()),
            5 => Condition::AtLeast("n".into(), 300 * self.below(4) as u32),
            6 => Condition::Any(vec![self.condition(), self.condition()]),
            _ => Condition::Not(Box::new(self.condition())),
        }
    }

    fn action(&mut self) -> Action {
        match self.below(16) {
            0..6 => [Action::Open, Action::Close, Action::Toggle][self.below(3)](self.id()),
            6..8 => [Action::Show, Action::Hide][self.below(2)](self.id()),
            8 => [Action::Set, Action::Clear][self.below(2)](self.one_of(&["a", "b"])),
            9 | 10 => [Action::Give, Action::Take][self.below(2)](self.one_of(&ITEMS)),
            11 => Action::Count("n".into(), [341, 682, -341][self.below(3)]),
            12 => Action::Teleport(self.id()),
            13 => Action::Talk("talk".into()),
            14 => [Action::Hurt, Action::Heal][self.below(2)](2),
            _ => [Action::Lose, Action::GoToLevel(self.destination())][self.below(2)].clone(),
        }
    }
}

/// A walk of one level or two, whose hero takes a step a tick.
fn puzzle(seed: u64) -> Option<Walk> {
    let mut maker = Maker { random: Random::new(seed), ids: Vec::new(), other: None };
    let has_two = maker.below(4) == 0;
    maker.other = has_two.then_some("b.ron");
    let first = maker.level(!has_two).to_text();
    maker.other = Some("a.ron");
    let assets = AssetSource::memory([("a.ron", first), ("b.ron", maker.level(true).to_text())]);
    let mut walk = Walk::new(&Dungeon::load_from(&assets, "a.ron").unwrap()).ok()?;
    (walk.setup.config.hero.speed, walk.setup.config.sight_radius) = (Position::STEP, 0);
    Some(walk)
}

/// All of a state that can matter later.
fn essence(walk: &Walk) -> String {
    let State { keys, hero, level, levels, adventure, .. } = &walk.state;
    let changes =
        levels.iter().flat_map(|(id, it)| it.changes.iter().map(move |it| format!("{id:?}{it:?}")));
    format!(
        "{:?}",
        (
            keys,
            hero.position,
            level,
            BTreeSet::from_iter(changes),
            &adventure.rules,
            adventure.wounds
        )
    )
}

/// Each thing that the player can do without going further than the next cell.
fn commands(walk: &Walk) -> Vec<Command> {
    let (grid, cell) = (walk.grid(), walk.state.hero.position.from);
    let near = Side::all(cell).map(|it| grid.beyond(cell, it.direction)).into_iter().chain([
        cell,
        cell.above(),
        cell.below(),
    ]);
    let places = near.clone().flat_map(|it| grid.elements_at(it).map(|it| it.0));
    let uses = places.filter_map(|place: Place| walk.loaded.level.id(place)).map(Use);
    let all = uses.chain(near.filter(|&to| walk.can_walk(cell, to)).map(Command::Pass));
    let all = all
        .chain(Direction::ALL.map(Step))
        .chain([GoTo(cell)])
        .chain([None, Some(0), Some(1)].map(Command::Answer));
    let is_near = |command| {
        walk.validate(command)
            .is_ok_and(|it| it.cells().len() <= if matches!(command, Use(_)) { 1 } else { 2 })
    };
    all.filter(|&it| is_near(it)).collect()
}

/// Every state of the real game. 0 is won and 1 is lost.
struct Plays {
    numbers: FxHashMap<String, usize>,
    is_talking: Vec<bool>,
    /// The states from which one command leads to each.
    sources: Vec<Vec<usize>>,
}

impl Plays {
    fn of(mut first: Walk) -> Option<Self> {
        let mut plays = Self {
            numbers: FxHashMap::default(),
            is_talking: vec![false; 2],
            sources: vec![Vec::new(); 2],
        };
        first.tick();
        let mut waiting = Vec::new();
        let start = plays.add(first, &mut waiting);
        // A game that is over at once has still been played.
        plays.sources[start].push(start);
        while let Some((from, walk)) = waiting.pop() {
            for command in commands(&walk) {
                let mut next = walk.clone();
                run(&mut next, command);
                let to = plays.add(next, &mut waiting);
                plays.sources[to].push(from);
            }
            if plays.numbers.len() > MAX_STATES {
                return None;
            }
        }
        Some(plays)
    }

    fn add(&mut self, walk: Walk, waiting: &mut Vec<(usize, Walk)>) -> usize {
        if let Some(outcome) = walk.outcome() {
            return usize::from(outcome == Outcome::Lost);
        }
        *self.numbers.entry(essence(&walk)).or_insert_with(|| {
            self.is_talking.push(walk.speech().is_some());
            self.sources.push(Vec::new());
            waiting.push((self.sources.len() - 1, walk));
            self.sources.len() - 1
        })
    }

    fn leading_to(&self, end: usize, is_allowed: impl Fn(usize) -> bool) -> BTreeSet<usize> {
        let sources = |&state: &usize| {
            Vec::from_iter(self.sources[state].iter().copied().filter(|&it| is_allowed(it)))
        };
        pathfinding::prelude::bfs_reach(end, sources).collect()
    }

    /// Those from which no play wins, but for a conversation that only has yet to be lost.
    fn dead_ends(&self) -> BTreeSet<usize> {
        let (winning, losing) =
            (self.leading_to(0, |_| true), self.leading_to(1, |it| self.is_talking[it]));
        (2..self.sources.len()).filter(|it| !winning.contains(it) && !losing.contains(it)).collect()
    }
}

#[test]
fn the_proof_agrees_with_every_play_of_the_real_game() {
    let seeds = std::env::var("PUZZLE_SEEDS").map_or(600, |it| it.parse().unwrap());
    let (mut sound, mut stuck, mut unwinnable, mut gave_up) = (0, 0, 0, 0);
    for seed in 0..seeds {
        let Some((walk, plays)) = puzzle(seed).and_then(|it| Some((it.clone(), Plays::of(it)?)))
        else {
            continue;
        };
        let texts = || String::from_iter(walk.levels().map(|it| it.1.to_text()));
        let Ok(mut verdict) = walk.prove(super::super::proof::Harm::Taken) else {
            gave_up += 1;
            continue;
        };
        assert_eq!(verdict.is_winnable(), !plays.sources[0].is_empty(), "seed {seed}: {}", texts());
        let Some(solution) = verdict.solution() else {
            unwinnable += 1;
            continue;
        };
        let won = Bot::following(&solution.play).record(walk.clone());
        assert_eq!(
            won.game().outcome(),
            Some(Outcome::Won),
            "seed {seed}: {:?} {}",
            solution.play,
            texts()
        );
        let dead = plays.dead_ends();
        assert_eq!(verdict.dead_ends.is_empty(), dead.is_empty(), "seed {seed}: {}", texts());
        for example in &verdict.dead_ends {
            let end = Bot::following(&example.play).record(walk.clone());
            assert!(
                dead.contains(&plays.numbers[&essence(end.game())]),
                "seed {seed}: {:?} {}",
                example.play,
                texts()
            );
        }
        *if dead.is_empty() { &mut sound } else { &mut stuck } += 1;
    }
    println!("{sound} sound, {stuck} with dead ends, {unwinnable} unwinnable, {gave_up} unproved");
    // To give up is no verdict, and must be rarer than once in the usual number of seeds.
    assert!(gave_up <= seeds / 601);
    assert!([sound, stuck, unwinnable].iter().all(|&count| count > seeds / 20));
}

#[test]
fn a_save_at_any_step_of_a_random_puzzle_resumes_the_same() {
    for seed in 0..60 {
        let (Some(mut walk), mut random) = (puzzle(seed), Random::new(seed)) else { continue };
        for _ in 0..40 {
            walk.tick();
            let all = commands(&walk);
            let Some(&command) = all.get(random.below(all.len().max(1) as u32) as usize) else {
                break;
            };
            let state =
                crate::file::ron_options().from_str(&ron::to_string(&walk.state).unwrap()).unwrap();
            let mut resumed =
                Walk::restore(&walk.original, walk.setup.clone(), 0, Some(state)).unwrap();
            assert_eq!(resumed.grid(), walk.grid(), "seed {seed}");
            assert_eq!(run(&mut resumed, command), run(&mut walk, command), "seed {seed}");
            assert_eq!(resumed.state_hash(), walk.state_hash(), "seed {seed}");
        }
    }
}
