//! What follows a change to a game's mobs, towers, monsters and the like.

use super::*;
use crate::game::defense::data::{
    Ability, Challenge, HeroChoice, MobDefinition, MobEffect, Offer, WaveGroup,
};
use crate::game::defense::plugin::rosters::{HEROES, MOBS, TOWERS};
use crate::game::quest::data::{self as quest, AbilityEffect, Creature};
use crate::game::quest::plugin::rosters as quests;
use crate::game::{EntryEdit, Roster, RosterEdit, RosterEntry};
use crate::grid::Properties;

impl Editor {
    fn entry<T: RosterEntry>(&self, roster: &Roster<T>, name: &str) -> T {
        roster.find(&(roster.all)(self.dungeon()), name).unwrap().clone()
    }

    #[track_caller]
    fn change<T: RosterEntry>(
        &mut self,
        roster: &'static Roster<T>,
        edit: EntryEdit<T>,
    ) -> &mut Self {
        self.must(RosterEdit(roster, edit).into())
    }

    fn copy<T: RosterEntry>(
        &mut self,
        roster: &'static Roster<T>,
        of: &str,
        name: &str,
    ) -> &mut Self {
        let copy = roster.copy(self.dungeon(), &self.entry(roster, of), name);
        self.change(roster, EntryEdit::Add(copy))
    }
}

fn rename<T>(old: &str, new: &str) -> EntryEdit<T> {
    EntryEdit::Rename { old: old.into(), new: new.into() }
}

#[test]
fn waves_and_summons_follow_a_mob_and_only_what_differs_is_written() {
    let mut editor = field(2, 2, "grass");
    let orc = editor.entry(&MOBS, "orc");
    let effect = MobEffect::Summon { mob: "IMP".into(), count: 2 };
    let summoner = MobDefinition { abilities: vec![Ability::OnDeath { effect }], ..orc };
    editor.copy(&MOBS, "goblin", "imp").change(&MOBS, EntryEdit::Set(summoner));
    editor
        .must(DefenseEdit::SetGroup { wave: 0, index: 0, group: WaveGroup::new("imp", 3) }.into());
    let own = editor.change(&MOBS, rename("imp", " fiend ")).dungeon().defense();
    assert_eq!(Vec::from_iter(own.mobs[1].summons()), ["fiend"]);
    assert_eq!([&own.mobs[0].name, &own.waves[0].groups[0].kind], ["fiend"; 2]);
    let remove = |name: &str| EntryEdit::Remove(name.into());
    for edit in [rename("fiend", "Orc"), rename("fiend", " "), rename("orc", "ork"), remove("orc")]
    {
        assert!(matches!(editor.run(RosterEdit(&MOBS, edit).into()), Err(Refusal::Game(_))));
    }
    let own = editor.change(&MOBS, remove("fiend")).dungeon().defense();
    assert!(own.mobs.is_empty() && own.waves[0].groups.is_empty());
}

#[test]
fn offers_follow_towers_and_heroes() {
    let mut editor = field(2, 2, "grass");
    let towers = |names: &[&str]| Some(names.iter().map(|&it| it.to_owned()).collect());
    let offer =
        Offer { towers: towers(&["archer"]), hero: HeroChoice::Named("ann".into()), spells: None };
    editor.copy(&HEROES, "ranger", "ann").must(DefenseEdit::Offer(offer).into());
    let offered = editor.copy(&TOWERS, "cannon", "cannon").dungeon().defense().offered.clone();
    assert_eq!(offered.towers, towers(&["archer", "cannon 2"]));
    editor.must(DefenseEdit::Challenge(Some(Challenge { offered, ..Challenge::default() })).into());
    editor.change(&TOWERS, rename("cannon 2", "bombard")).change(&HEROES, rename("ann", "bea"));
    let offers = |editor: &Editor| {
        let config = editor.dungeon().defense_config();
        [config.offered, config.challenge.offered].map(|it| (it.towers, it.hero))
    };
    let renamed = (towers(&["archer", "bombard"]), HeroChoice::Named("bea".into()));
    assert_eq!(offers(&editor), [renamed.clone(), renamed]);
    editor.change(&TOWERS, EntryEdit::Remove("bombard".into()));
    let removed = (towers(&["archer"]), HeroChoice::Usual);
    assert_eq!(
        offers(editor.change(&HEROES, EntryEdit::Remove("bea".into()))),
        [removed.clone(), removed]
    );
}

#[test]
fn a_monster_its_figure_its_objective_and_its_summons_keep_one_name() {
    let (mut editor, figure) = (field(2, 2, "stone"), place(0, 0, Zone::Center, 0));
    editor.painting("orc").left(&[mid(0, 0)]).must(QuestEdit::AddObjective(figure).into());
    let orc = editor.entry(&quests::MONSTERS, "orc");
    let abilities = vec![quest::Ability::OnDeath(AbilityEffect::Summon("orc 1".into(), 1))];
    editor
        .copy(&quests::MONSTERS, "orc", "orc 1")
        .must(QuestEdit::Wanderer(Some("orc 1".into())).into());
    editor.change(&quests::MONSTERS, EntryEdit::Set(Creature { abilities, ..orc }));
    let assert_called = |editor: &Editor, name: &str| {
        let own = editor.dungeon().quest();
        assert_eq!([&own.monsters[0].name, &own.objectives[0].target], [name; 2]);
        assert_eq!(
            [own.monsters[1].abilities[0].summoned(), own.wanderer.as_deref()],
            [Some(name); 2]
        );
        assert_eq!(editor.grid().find_id(name), Some(figure));
    };
    assert_called(editor.change(&quests::MONSTERS, rename("orc 1", "Grak")), "Grak");
    let properties = Properties { id: Some("Urk".into()), ..Properties::default() };
    assert_called(
        editor.must(Command::Element(figure, ElementEdit::Properties(properties.into()))),
        "Urk",
    );
    let own = editor.change(&quests::MONSTERS, EntryEdit::Remove("Urk".into())).dungeon().quest();
    assert!(own.monsters.is_empty() && own.wanderer.is_none());
}

#[test]
fn skills_follow_their_hero() {
    let mut editor = field(2, 2, "stone");
    editor.copy(&quests::HEROES, "elf", "ann").copy(&quests::SKILLS, "cleave", "chop");
    let skill = quest::Skill { hero: "ann".into(), ..editor.entry(&quests::SKILLS, "chop") };
    editor
        .change(&quests::SKILLS, EntryEdit::Set(skill))
        .change(&quests::HEROES, rename("ann", "bea"));
    assert_eq!(editor.dungeon().quest().skills[0].hero, "bea");
    assert_eq!(
        editor.change(&quests::HEROES, EntryEdit::Remove("bea".into())).dungeon().quest().skills,
        []
    );
}
