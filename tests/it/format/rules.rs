//! Rules, dialogues and goals in exports: whole in the lossless ones, and absent from players' copies.

use std::fs;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use undercroft::dungeon::{
    Action, Choice, Condition, Dialogue, Dungeon, Goal, Line, Next, Rule, Trigger,
};
use undercroft::format::{self, Options};
use undercroft::game::Recording;
use undercroft::game::walk::{Command, Walk};
use undercroft::grid::{Cell, Destination, Element, Value, Zone};
use undercroft::path::Route;

use super::{ODD_TEXT, field, written};
use crate::places::{Scratch, sample};

const TEXTS: [&str; 14] = [
    ODD_TEXT,
    "",
    " padded\t",
    "a\r\nb\n",
    "\0\u{1}\u{85}\u{2028}\u{ffff}🐉",
    "12",
    "true",
    "Win",
    "[]",
    "a.b:ron",
    "doused",
    "starts_hidden",
    "undercroft.doused",
    "undercroft.rules.1",
];

struct Dice(Pcg32);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    fn text(&mut self) -> String {
        TEXTS[self.below(TEXTS.len())].to_owned()
    }

    fn number(&mut self) -> u32 {
        [0, 7, u32::MAX][self.below(3)]
    }

    fn some<T>(&mut self, mut one: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let count = [0, 1, 1, 2, 3, 11][self.below(6)];
        (0..count).map(|_| one(self)).collect()
    }

    fn trigger(&mut self) -> Trigger {
        use Trigger::*;
        match self.below(12) {
            nth @ 0..7 => [Used, Entered, Left, Opened, Taken, KindDied, Timer][nth](self.text()),
            nth @ 7..10 => [WaveStarted, WaveEnded, Every][nth - 7](self.number()),
            10 => Started,
            _ => HeroDied,
        }
    }

    fn condition(&mut self) -> Condition {
        use Condition::*;
        match self.below(9) {
            nth @ 0..4 => [Flag, Has, IsOpen, IsShown][nth](self.text()),
            4 | 5 => AtLeast(self.text(), self.number()),
            6 | 7 => Not(Box::new(self.condition())),
            _ => Any((0..self.below(3)).map(|_| self.condition()).collect()),
        }
    }

    fn action(&mut self) -> Action {
        use Action::*;
        match self.below(14) {
            nth @ 0..8 => [Open, Hide, Douse, Set, Give, Say, Talk, Teleport][nth](self.text()),
            8 => Count(self.text(), self.number() as i32),
            9 => StartTimer(self.text(), self.number()),
            10 => Hurt(self.number()),
            11 => {
                let mut to = Destination::default();
                to.file = (self.below(2) == 0).then(|| "below/crypt.ron".into());
                to.marker = (self.below(2) == 0).then(|| self.text());
                GoToLevel(to)
            }
            12 => Win,
            _ => Lose,
        }
    }

    fn next(&mut self) -> Next {
        [Next::Below, Next::End, Next::Line(self.text())][self.below(3)].clone()
    }

    fn line(&mut self) -> Line {
        let mut line = Line::new(self.text());
        (line.label, line.speaker, line.next) = (self.text(), self.text(), self.next());
        (line.only_if, line.then) = (self.some(Self::condition), self.some(Self::action));
        line.choices = self.some(|dice| {
            let mut choice = Choice::new(dice.text());
            (choice.only_if, choice.then) = (vec![dice.condition()], vec![dice.action()]);
            choice.next = dice.next();
            choice
        });
        line
    }

    fn add_to(&mut self, dungeon: &mut Dungeon) {
        *dungeon.rules_mut() = self.some(|dice| {
            let mut rule = Rule::new(dice.trigger(), dice.some(Self::action));
            (rule.only_if, rule.once) = (dice.some(Self::condition), dice.below(2) == 0);
            rule
        });
        *dungeon.dialogues_mut() =
            self.some(|dice| Dialogue::new(dice.text(), vec![dice.line(), dice.line()]));
        *dungeon.goals_mut() = self.some(|dice| {
            let mut goal = Goal::new(dice.text());
            (goal.shown_if, goal.done_if) =
                (dice.some(Self::condition), dice.some(Self::condition));
            goal
        });
        dungeon.set_first_level((self.below(2) == 0).then(|| "first.ron".into()));
        let torch = Element::new(dungeon.catalog().kind("brazier")).with_properties(|all| {
            (all.starts_hidden, all.doused) = (self.below(2) == 0, self.below(2) == 0);
            all.custom.extend(self.some(|dice| (dice.text(), Value::Text(dice.text()))));
        });
        dungeon.grid_mut().place(Cell::new(1, 1), Zone::Center, torch);
        let mut route = Route::new("round", vec![Cell::new(0, 0), Cell::new(2, 0)]);
        route.chases = self.below(2) == 0;
        dungeon.routes_mut().insert(0, route);
    }
}

#[track_caller]
fn assert_comes_back(dungeon: &Dungeon, scratch: &Scratch, label: &str) {
    for name in ["a.tmx", "a.tmj", "a.json", "a.ron"] {
        written(dungeon, &scratch.path(name), &Options::default());
        let (back, mut expected) = (format::read(scratch.path(name)).unwrap(), dungeon.clone());
        expected.move_to(scratch.path(""));
        assert_eq!(back.dungeon.rules(), expected.rules(), "{label}, {name}");
        assert!(back.dungeon == expected, "{label}, {name}: {}", back.dungeon.to_text());
    }
}

#[test]
fn random_rules_with_awkward_texts_come_back_from_every_lossless_export() {
    let scratch = Scratch::new();
    for seed in 0..12 {
        let mut dungeon = field(3, 3);
        dungeon.set_name("Rules");
        Dice(Pcg32::seed_from_u64(seed)).add_to(&mut dungeon);
        assert_comes_back(&dungeon, &scratch, &format!("seed {seed}"));
    }
}

#[test]
fn a_condition_as_deep_as_the_native_file_allows_comes_back() {
    let (scratch, mut dungeon) = (Scratch::new(), field(1, 1));
    dungeon.set_name("Deep");
    dungeon.goals_mut().push(Goal::new("Think"));
    loop {
        let mut deeper = dungeon.clone();
        let done_if = &mut deeper.goals_mut()[0].done_if;
        *done_if = vec![Condition::Any(std::mem::take(done_if))];
        match Dungeon::from_text(&deeper.to_text(), "deep.ron") {
            Ok(_) => dungeon = deeper,
            Err(_) => break,
        }
    }
    assert_comes_back(&dungeon, &scratch, "deep");
}

const OWN: &str = r#"<property name="rules" value="No running"/><property name="goals" type="int" value="3"/>
    <property name="dialogues.1" value="x"/><property name="first_level" type="bool" value="true"/>
    <property name="fields" value="wheat"/><property name="custom" value="rye"/>"#;

#[track_caller]
fn assert_keeps_own_properties(text: &str) {
    for own in
        [r#""rules" value="No running""#, r#""goals" type="int" value="3""#, r#""wheat""#, "rye"]
    {
        assert!(text.contains(own), "{own} is lost");
    }
}

#[test]
fn a_version_1_export_keeps_its_own_properties_that_are_named_like_later_fields() {
    let (scratch, text) =
        (Scratch::new(), fs::read_to_string(sample("version-1-export.tmx")).unwrap());
    for name in ["version-1-export-tiles.tsx", "version-1.pack.ron"] {
        fs::copy(sample(name), scratch.path(name)).unwrap();
    }
    let sign = r#"<property name="text" type="string" value="Keep out"/>"#;
    let own = r#"<property name="doused" value="in oil"/><property name="starts_hidden" type="bool" value="true"/>"#;
    let text = text.replacen("<properties>", &format!("<properties>{OWN}"), 1);
    let path = scratch.file("old.tmx", text.replace(sign, &format!("{sign}{own}")));
    let mut dungeon = format::read(&path).unwrap().dungeon;
    assert!(dungeon.rules().is_empty() && dungeon.first_level().is_none());
    let elements = dungeon.grid().blocks().flat_map(|(_, block)| block.elements());
    let sign =
        elements.map(|it| it.1.properties()).find(|it| it.custom.contains_key("doused")).unwrap();
    assert_eq!(sign.custom["doused"], Value::Text("in oil".into()));
    assert!(!sign.starts_hidden && sign.custom["starts_hidden"] == Value::Bool(true));

    dungeon.rules_mut().push(Rule::new(Trigger::Started, vec![Action::Win]));
    assert_comes_back(&dungeon, &scratch, "old");
    assert_keeps_own_properties(&fs::read_to_string(scratch.path("a.tmx")).unwrap());
}

#[test]
fn a_map_from_tiled_has_rules_beside_its_own_properties_of_the_same_names() {
    let scratch = Scratch::new();
    let text = format!(
        r#"<map orientation="orthogonal" width="3" height="3" tilewidth="32" tileheight="32">
        <properties>{OWN}<property name="name" value="Town"/></properties>
        <tileset firstgid="1" name="t" tilewidth="32" tileheight="32"/>
        <layer id="1" name="ground" width="3" height="3"><data encoding="csv">1,1,1,1,1,1,1,1,1</data></layer></map>"#
    );
    let plain = format::read(scratch.file("town.tmx", text)).unwrap().dungeon;
    assert!(plain.rules().is_empty() && plain.goals().is_empty());
    for seed in 0..3 {
        let mut dungeon = plain.clone();
        Dice(Pcg32::seed_from_u64(seed)).add_to(&mut dungeon);
        assert_comes_back(&dungeon, &scratch, &format!("seed {seed}"));
        assert_keeps_own_properties(&fs::read_to_string(scratch.path("a.tmx")).unwrap());
    }
}

#[test]
fn lua_has_the_rules_and_a_tabletop_s_file_says_that_it_lacks_them() {
    let (scratch, dungeon) =
        (Scratch::new(), format::read(sample("version-2-rules.ron")).unwrap().dungeon);
    written(&dungeon, &scratch.path("a.lua"), &Options::default());
    let lua = fs::read_to_string(scratch.path("a.lua")).unwrap().replace(' ', "");
    assert!(lua.contains(r#"["undercroft.rules.1.when.Used"]="xyzzy-lever""#), "{lua}");
    let mut options = Options::default();
    options.cell_pixels = Some(8);
    let warnings = written(&dungeon, &scratch.path("a.dd2vtt"), &options);
    for lost in [
        "8 rules",
        "1 dialogue",
        "2 goals",
        "8 field values",
        "1 hidden element",
        "1 spawner",
        "2 teleporter links",
    ] {
        assert!(warnings.contains(&format!("dropped {lost} that")), "{lost}: {warnings}");
    }
}

#[test]
fn the_key_of_a_plan_says_what_sets_off_what() {
    let (scratch, dungeon) =
        (Scratch::new(), Dungeon::load(sample("version-2-rules.ron")).unwrap());
    written(&dungeon, &scratch.path("a.svg"), &Options::default());
    let plan = fs::read_to_string(scratch.path("a.svg")).unwrap();
    let words = plan.split(['<', '>']).step_by(2).flat_map(str::split_whitespace);
    let text = Vec::from_iter(words).join(" ");
    for said in [
        "When used, it opens or closes “xyzzy-gate”.",
        "When entered, it wins",
        "It starts hidden.",
    ] {
        assert!(text.contains(said), "{said}: {text}");
    }
}

#[test]
fn the_frozen_sample_with_rules_opens_whole() {
    let dungeon = Dungeon::load(sample("version-2-rules.ron")).unwrap();
    assert_eq!(
        [dungeon.rules().len(), dungeon.dialogues().len(), dungeon.goals().len()],
        [8, 1, 2]
    );
    assert_eq!(dungeon.rules()[0].then[0], Action::Toggle("xyzzy-gate".into()));
    assert_eq!(dungeon.dialogues()[0].lines[0].choices[0].next, Next::Line("xyzzy-thanks".into()));
    assert!(dungeon.routes()[0].chases);
    assert_eq!(dungeon.fields().int("par"), Some(45));
    let keeper = dungeon.grid().element(dungeon.grid().find_id("xyzzy-keeper").unwrap()).unwrap();
    assert_eq!(dungeon.fields_of(keeper).text("mood").as_deref(), Some("xyzzy cross"));
    assert_eq!(dungeon.fields_of(keeper).list("wares").map(|it| it.len()), Some(2));
    assert_eq!(undercroft::check::check(&dungeon), []);
    assert_comes_back(&dungeon, &Scratch::new(), "the sample");
}

/// It is saved with the gate open, the ring in hand and the innkeeper speaking.
#[test]
fn the_frozen_walk_with_rules_goes_on() {
    let mut walk = Recording::<Walk>::resume(sample("version-2-rules.save")).unwrap();
    assert_eq!(walk.game().keys(), ["xyzzy ring"]);
    assert!(walk.game().speech().is_some());
    walk.apply(Command::Answer(Some(0))).unwrap();
    assert_eq!(walk.game().keys(), [""; 0]);
    assert!(walk.game().dungeon().grid().find_id("xyzzy-exit").is_some());
}
