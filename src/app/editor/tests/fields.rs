//! Declaring typed fields, and filling them in.

use egui::accesskit::Role;

use super::*;
use crate::catalog::{Catalog, Definition, FieldType, Group, Look, Sources};
use crate::grid::{Trait, Value};

fn yard(things: &[(i32, &str)]) -> User {
    let mut dungeon = Dungeon::new(meadow(6, 6));
    let urn = Definition::new("my:urn", Group::Prop, Look::Model("barrel".into()));
    dungeon.set_catalog(Catalog::load(Sources { kinds: vec![urn], ..Sources::default() }));
    for &(x, name) in things {
        let kind = dungeon.catalog().kind(name);
        dungeon.grid_mut().place(Cell::new(x, 2), Zone::Center, kind);
    }
    let mut user = User::opening(dungeon);
    user.set_size(vec2(1280.0, 1000.0));
    user.settle().click("Zoom to fit");
    user
}

impl User {
    fn stored(&self, x: i32, name: &str) -> Option<Value> {
        let element = &self.grid().block(Cell::new(x, 2)).stack(Zone::Center)[0];
        element.properties().custom.get(name).cloned()
    }

    fn click_thing(&mut self, x: i32) -> &mut Self {
        let at = self.at(x as f32 + 0.5, 2.5, 6.0);
        self.drag(&[at])
    }

    fn tick(&mut self, name: &str) -> &mut Self {
        self.get_by_role_and_label(Role::CheckBox, name).click();
        self.settle()
    }

    fn enter(&mut self, text: &str) -> &mut Self {
        self.press_with(Modifiers::COMMAND, Key::A)
            .send([Event::Text(text.into())])
            .press(Key::Enter)
    }

    fn enter_number(&mut self, name: &str, number: &str) -> &mut Self {
        self.get_by_role_and_label(Role::SpinButton, name).click();
        self.settle().enter(number)
    }
}

#[test]
fn a_field_is_declared_in_the_kind_editor_filled_in_renamed_and_reset() {
    let mut user = yard(&[(2, "my:urn")]);
    user.click_thing(2).choose("Declare fields").choose("Add a field").choose("Whole number");
    user.send([Event::Text("coins".into())]).press(Key::Enter);
    user.click("To").enter_number("Default", "5").click("Done");
    assert_eq!(user.enter_number("Coins", "250").stored(2, "coins"), Some(Value::Int(100)));

    user.choose("Declare fields").click_field("Name of the field");
    user.press_with(Modifiers::COMMAND, Key::A).send([Event::Text("pennies".into())]).click("Done");
    assert_eq!(user.stored(2, "pennies"), Some(Value::Int(100)));
    assert_eq!(user.choose("Reset Pennies").stored(2, "pennies"), None);
    let urn = user.editor().dungeon().catalog().kind_fields("my:urn");
    assert_eq!(urn[0].default_value(), Value::Int(5));
}

#[test]
fn a_built_in_kind_gains_a_reference_which_is_picked_on_the_map() {
    let mut user = yard(&[(1, "crate"), (4, "barrel")]);
    user.click_thing(1).choose("Declare fields").choose("Add a field").choose("Reference");
    user.click("Done").choose("Pick Target on the map").click_thing(4);
    assert_eq!(user.stored(1, "target"), Some(Value::Text("barrel".into())));
    assert_eq!(
        (user.editor().field_arrows().len(), user.editor().inspected()),
        (1, Some(Cell::new(1, 2)))
    );
    assert_eq!(
        user.click("Target").choose("None").stored(1, "target"),
        Some(Value::Text("".into()))
    );
}

#[test]
fn many_things_are_set_at_once_and_differences_show() {
    let mut user = yard(&[(1, "spawner"), (2, "spawner"), (3, "pit-trap"), (4, "spear-trap")]);
    user.drag_cells((0, 1), (1, 3))
        .click("Mob")
        .send([Event::Text("gobl".into())])
        .press(Key::Enter);
    user.tick("At start");
    assert_eq!([1, 2].map(|x| user.stored(x, "mob")), [Some(Value::Text("goblin".into())), None]);

    user.drag_cells((5, 4), (0, 0));
    assert!(
        user.shows("2 × Spawner")
            && user.shows("1 × Pit trap and 1 × Spear trap")
            && user.shows("Mixed")
    );
    let steps = user.steps();
    user.tick("At start").enter_number("Damage", "3");
    assert_eq!([1, 2].map(|x| user.stored(x, "at_start")), [const { Some(Value::Bool(true)) }; 2]);
    assert_eq!([3, 4].map(|x| user.stored(x, "damage")), [const { Some(Value::Int(3)) }; 2]);
    assert_eq!(user.steps(), steps + 2);
}

#[test]
fn the_dungeon_gets_a_list_of_choices() {
    let mut user = yard(&[]);
    user.click("Dungeon")
        .choose("Declare the dungeon's fields")
        .choose("Add a field")
        .choose("Choice");
    user.get_by_role_and_label(Role::MultilineTextInput, "Choices").click();
    user.settle()
        .press_with(Modifiers::COMMAND, Key::A)
        .send([Event::Text("drizzle\nsleet\nsleet".into())]);
    user.click("A list of them").click("Done");
    user.click("Add to Choice")
        .choose("drizzle")
        .click("Add to Choice")
        .choose("sleet")
        .click("Remove Choice 1");
    let fields = user.editor().dungeon().fields();
    assert_eq!(
        fields.field("choice").unwrap().holds,
        FieldType::Choice(vec!["drizzle".into(), "sleet".into()])
    );
    assert_eq!(fields.stored()["choice"], Value::List(vec![Value::Text("sleet".into())]));
}

#[test]
fn the_kind_editor_offers_switches_and_teleporters() {
    let mut user = yard(&[(2, "my:urn")]);
    user.find("Edit kinds").click("Traits").tick("Switch").tick("Teleporter");
    let traits = user.editor().dungeon().catalog().kind("my:urn").traits();
    assert!([Trait::Switch, Trait::Teleporter, Trait::Stairs].iter().all(|&it| traits.has(it)));
}
