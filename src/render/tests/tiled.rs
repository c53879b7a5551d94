//! Tiled maps in play: figures among their tiles, and what is shown of their layers.

use super::*;
use crate::dungeon::{LayerContent, Object, ObjectShape};
use crate::edit::{Command, Editor, LayerEdit};
use crate::format::testing::tiled;

/// How many pixels a knight changes, who stands in the middle of `cell`.
fn seen_of_knight(dungeon: &Dungeon, cell: Cell) -> usize {
    let (camera, mut stage) = (camera_on(cell, View::Isometric, 0), Stage::new(dungeon));
    let bare = draw(&stage, &camera);
    stage.add_figure(Figure::new(kind("knight"), Point::above(cell, 0.0), Direction::South));
    let with = draw(&stage, &camera);
    bare.rgba().chunks(4).zip(with.rgba().chunks(4)).filter(|(a, b)| a != b).count()
}

fn changed(dungeon: &Dungeon, layer: &str, edit: LayerEdit) -> Dungeon {
    let id = dungeon.layers().iter().find(|it| it.name == layer).unwrap().id;
    let mut editor = Editor::new(dungeon.clone());
    editor.run(Command::Layer(id, edit)).unwrap();
    editor.dungeon().clone()
}

#[test]
fn a_figure_passes_behind_what_stands_and_in_front_of_it() {
    // A cube stands on (1, 1), in a layer of decoration.
    let dungeon = tiled("layers-renamed");
    let bare = changed(&dungeon, "object", LayerEdit::Hide(true));
    let [behind, in_front] = [Cell::new(0, 0), Cell::new(1, 2)]
        .map(|cell| seen_of_knight(&dungeon, cell) as f64 / seen_of_knight(&bare, cell) as f64);
    assert!(behind < 0.7 && in_front > 0.95, "{behind} {in_front}");
}

#[test]
fn a_layer_that_only_marks_collision_is_not_shown_in_play() {
    let dungeon = tiled("layers-renamed");
    let camera = camera_on(Cell::new(2, 1), View::Isometric, 0);
    let picture = |dungeon: &Dungeon, collision| {
        let style = Style { collision, lighting: false, ..Style::default() };
        draw(&Stage::new(dungeon).styled(style), &camera)
    };
    let hidden = picture(&changed(&dungeon, "collision", LayerEdit::Hide(true)), true);
    assert!(picture(&dungeon, false) == hidden && picture(&dungeon, true) != hidden);
    let art = changed(&dungeon, "collision", LayerEdit::MarksCollision(false));
    assert!(picture(&art, false) != hidden);
}

#[test]
fn a_hidden_layer_of_built_in_kinds_leaves_no_trace_and_a_faded_one_shows_the_floor() {
    let mut dungeon = hall();
    dungeon.set_ambient(Ambient::Dark);
    let (bare, layer) = (dungeon.clone(), dungeon.add_layer("Fire", Default::default()));
    let brazier = crate::grid::Element::new(kind("brazier")).with_layer(layer);
    dungeon.grid_mut().place(Cell::new(1, 1), Zone::Center, brazier);
    let camera = camera_on(Cell::new(1, 1), View::Isometric, 0);
    let picture = |dungeon: &Dungeon| draw(&Stage::new(dungeon), &camera);
    assert!(picture(&changed(&dungeon, "Fire", LayerEdit::Hide(true))) == picture(&bare));
    let faded = picture(&changed(&dungeon, "Fire", LayerEdit::Opacity(0.5)));
    assert!(faded != picture(&dungeon) && faded != picture(&bare));
}

#[test]
fn an_object_that_shows_a_floor_has_that_floor_s_colours() {
    let camera = camera_on(Cell::new(1, 1), View::Isometric, 0);
    let [water, lava] = ["water", "lava"].map(|name| {
        let mut dungeon = Dungeon::new(floor(3, 3, "stone"));
        let layer = dungeon.add_layer("A", LayerContent::Objects { in_order: false }).unwrap();
        assert!(dungeon.add_objects([Object::new(
            layer,
            ObjectShape::Picture(name.into()),
            [1.5; 2]
        )]));
        draw(&Stage::new(&dungeon).styled(Style { lighting: false, ..Style::default() }), &camera)
            .pixel(160, 120)
            .unwrap()
    });
    assert!(water[2] > water[0] && lava[0] > lava[2], "{water:?} {lava:?}");
}
