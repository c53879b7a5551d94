use super::*;
use crate::dungeon::Role;
use crate::format::testing::tiled;

#[test]
fn a_layer_is_added_painted_on_hidden_and_locked_in_its_panel() {
    let mut user = User::editing(meadow(6, 6));
    user.click("Layers")
        .click(&format!("{} Layer", egui_phosphor::regular::PLUS))
        .find("barrel")
        .click_cell(2, 2);
    let barrel = user.grid().block(Cell::new(2, 2)).stack(Zone::Center)[0].clone();
    assert_eq!(barrel.layer(), Some(user.editor().dungeon().layers()[0].id));
    user.click("Lock Layer").click_cell(3, 3).click("Hide Layer");
    let layer = user.editor().dungeon().layers()[0].clone();
    assert_eq!((layer.locked, layer.hidden, user.places_of("barrel").len()), (true, true, 1));
}

#[test]
fn a_tiled_map_opens_on_its_roles_and_a_menu_changes_one() {
    let mut user = User::opening(tiled("layers-renamed"));
    assert!(user.shows("Roles are guessed") && user.shows("Tint blocked cells"));
    user.click("Role of collision").choose("Water");
    assert_eq!(user.editor().dungeon().layers()[2].role, Role::Water);
}

#[test]
fn one_click_mends_a_route_that_a_guess_has_broken() {
    let mut dungeon = tiled("layers-renamed");
    dungeon
        .routes_mut()
        .push(crate::path::Route::new("Way", vec![Cell::new(0, 1), Cell::new(4, 1)]));
    let mut user = User::opening(dungeon);
    assert!(user.shows("look at the layer \"collision\""));
    assert!(!user.click("Make it detail").shows("look at the layer"));
}

#[test]
fn an_object_is_drawn_and_then_named_in_the_inspector() {
    let mut user = User::editing(meadow(6, 6));
    user.press(Key::Y)
        .click("Ellipse")
        .drag_cells((1, 1), (3, 4))
        .click_field("Name")
        .type_text("Pond");
    let object = user.editor().dungeon().object(0).unwrap();
    assert_eq!((&*object.name, object.size), ("Pond", [2.0, 3.0]));
}

#[test]
fn typing_after_a_text_is_placed_goes_into_it() {
    let mut user = User::editing(meadow(6, 6));
    user.press(Key::Y).click("Text").click_cell(2, 2).type_text("Hello");
    let shape = &user.editor().dungeon().object(0).unwrap().shape;
    assert_eq!(*shape, crate::dungeon::ObjectShape::Text("Hello".into()));
}
