//! Editing mobs, towers, monsters and heroes in their dialog.

use super::*;
use crate::game::defense::data::{Ability, MobDefinition, MobEffect};
use crate::game::quest::Quest;

impl Window {
    fn rename(&mut self, name: &str) -> &mut Self {
        self.click_field("Name").key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.type_text(name).press(Key::Enter)
    }

    fn own_mob(&self) -> &MobDefinition {
        &self.dungeon().defense().mobs[0]
    }
}

#[test]
fn a_mob_is_changed_in_a_designer_s_units_within_its_limits_and_reset() {
    let mut window = Window::of_defense(&[]);
    window.reach("Edit the towers").click("Mobs").click("Wolf");
    assert!(!window.shows("Armour") && window.steps().len() == 1);
    window.set_number("Speed", "1,5").set_number("Health", "0").set_number("Reward", "99999999");
    window.choose("More fields").choose("Armour").click_field("About").type_text(" Grr.");
    let wolf = window.own_mob();
    assert_eq!((&*wolf.name, wolf.speed, wolf.health), ("wolf", 1500, 1));
    assert_eq!((wolf.reward, wolf.armour, wolf.about.contains(" Grr.")), (1_000_000, 2, true));
    assert_eq!(window.steps()[1..], ["Edit mob"; 5]);
    assert_eq!(window.choose("Remove armour").own_mob().armour, 0);
    assert_eq!(window.choose("Reset").dungeon().defense().mobs, []);
    assert_eq!(window.press_with(Modifiers::COMMAND, Key::Z).own_mob().speed, 1500);
}

#[test]
fn a_new_mob_gets_a_name_a_look_and_an_ability() {
    let mut window = Window::of_defense(&[]);
    window.reach("Edit the towers").click("Mobs").choose("New mob").rename("Orc");
    assert!(window.shows("Another mob is called") && window.own_mob().name == "mob");
    window.rename("orc priest").click("Look").click_field("Find a look").type_text("sham");
    window
        .choose("Look like shaman")
        .choose("Add ability")
        .choose("Heals")
        .set_number("Every", "2");
    assert!(window.shows("Every 2 s, heals mobs nearby."));
    window.choose("What").choose("Summons").choose("Whom").choose("Wolf");
    let effect = MobEffect::Summon { mob: "wolf".into(), count: 2 };
    let priest = window.own_mob();
    assert_eq!((&*priest.name, &*priest.look), ("orc priest", "shaman"));
    assert_eq!(priest.abilities, [Ability::Every { time: 2000, warning: 0, effect }]);
    assert_eq!(window.choose("Remove ability 1").own_mob().abilities, []);
    assert_eq!(window.choose("Remove").dungeon().defense().mobs, []);
}

#[test]
fn a_tower_gets_a_level_with_an_effect() {
    let mut window = Window::of_defense(&[]);
    window.reach("Edit the towers").choose("New tower");
    window.choose("Add level").set_number("Range", "4.5").reach("More fields").choose("Poison");
    let levels = &window.dungeon().defense().towers[0].levels;
    assert_eq!((levels.len(), levels[1].range, levels[0].poison), (2, 4500, 0));
    assert_eq!((levels[1].poison, levels[1].poison_time), (2, 2000));
}

#[test]
fn a_monster_s_figures_take_its_look_and_a_hero_gets_no_monster_s_ability() {
    let mut window = Window::of_quest();
    window.reach("Edit monsters").click("Orc").set_number("Body", "7");
    window.click("Look").click_field("Find a look").type_text("goblin").click("Look like goblin");
    assert!(window.shows("would no longer be one"));
    window.click("Look").click_field("Find a look").type_text("innk").choose("Look like innkeeper");
    assert_eq!(window.stack(2, Zone::Center)[0].kind().name(), "innkeeper");
    let config = window.dungeon().quest_config();
    assert_eq!(config.monster_of(&window.stack(2, Zone::Center)[0]).map(|it| it.body), Some(7));
    window.click("Heroes").choose("Add ability").choose("Summons");
    assert_eq!(window.dungeon().quest().heroes, []);
    assert!(Quest::new(window.dungeon(), 0).is_ok());
}
