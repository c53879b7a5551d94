use super::*;
use crate::dungeon::{LayerContent, Role};

/// Grass, with a barrel on no layer at (0, 0), and one on "Layer" at (1, 0).
fn store() -> Editor {
    let mut editor = field(4, 3, "grass");
    editor.painting("barrel").left(&[mid(0, 0)]);
    editor.must(Command::AddLayer(LayerContent::Elements)).left(&[mid(1, 0)]);
    editor
}

fn layers_at(editor: &Editor, x: i32, y: i32) -> Vec<&str> {
    let block = editor.grid().block(Cell::new(x, y));
    let all = [Zone::Bottom, Zone::Center].into_iter().flat_map(|zone| block.stack(zone));
    let layers = &editor.dungeon().details().layers;
    all.map(|it| layers.of(it).map_or("", |layer| &layer.name)).collect()
}

#[test]
fn a_dungeon_with_no_layers_does_not_mention_them() {
    let text = field(2, 2, "grass").painting("barrel").left(&[mid(0, 0)]).dungeon().to_text();
    assert!(!text.contains("layer") && !text.contains("object"), "{text}");
}

#[test]
fn paint_goes_on_the_chosen_layer_and_the_eraser_keeps_to_the_layer_that_it_begins_on() {
    let mut editor = store();
    assert_eq!([layers_at(&editor, 0, 0), layers_at(&editor, 1, 0)], [["", ""], ["", "Layer"]]);
    editor.using(Tool::Eraser).left(&[mid(1, 0), mid(0, 0)]);
    assert_eq!([layers_at(&editor, 0, 0), layers_at(&editor, 1, 0)], [&["", ""][..], &[""]]);
}

#[test]
fn a_locked_layer_is_changed_by_nothing() {
    let mut editor = store();
    editor.change_layer("Layer", LayerEdit::Lock(true));
    assert_eq!(editor.refusal(mid(2, 0)), Refusal::LayerLocked("Layer".into()));
    let remove = Command::Layer(editor.layer("Layer"), LayerEdit::Remove);
    assert_eq!(editor.run(remove), Err(Refusal::LayerLocked("Layer".into())));
    editor.select((0, 0), (3, 2)).must(Command::Delete);
    assert_eq!((editor.count("grass"), layers_at(&editor, 1, 0)), (0, vec!["Layer"]));
}

#[test]
fn a_hidden_layer_takes_no_paint_but_moves_with_its_cells() {
    let mut editor = store();
    editor.change_layer("Layer", LayerEdit::Hide(true));
    assert_eq!(editor.refusal(mid(2, 0)), Refusal::LayerHidden("Layer".into()));
    editor.select((1, 0), (1, 0)).must(Command::Nudge { east: 0, south: 1 });
    assert_eq!(layers_at(&editor, 1, 1), ["", "Layer"]);
}

#[test]
fn removing_a_layer_takes_what_is_on_it_and_undo_brings_both_back() {
    let mut editor = store();
    let before = editor.dungeon().clone();
    editor.change_layer("Layer", LayerEdit::Remove);
    assert_eq!((editor.count("barrel"), editor.dungeon().layers().len()), (1, 0));
    assert!(*editor.must(Command::Undo).dungeon() == before);
}

#[test]
fn the_order_of_layers_is_the_order_within_a_cell() {
    let mut editor = field(1, 1, "grass");
    for (name, kind) in [("Lower", "stone"), ("Upper", "sand")] {
        editor.must(Command::AddLayer(LayerContent::Elements));
        editor
            .change_layer("Layer", LayerEdit::Rename(name.into()))
            .painting(kind)
            .left(&[mid(0, 0)]);
    }
    assert_eq!(layers_at(&editor, 0, 0), ["", "Lower", "Upper"]);
    assert_eq!(
        layers_at(editor.change_layer("Lower", LayerEdit::Raise), 0, 0),
        ["", "Upper", "Lower"]
    );
    assert_eq!(editor.grid().block(Cell::new(0, 0)).ground().unwrap().kind().name(), "stone");
}

#[test]
fn a_tile_does_what_its_layer_s_role_says() {
    let mut editor = tiled("layers-renamed");
    let blocks = |editor: &Editor| editor.grid().block(Cell::new(0, 0)).holds(Trait::BlocksWalking);
    let collision = editor.layer("collision");
    editor.painting("t:1").set(|it| it.layer = Some(collision)).left(&[mid(0, 0)]);
    assert!(blocks(&editor));
    assert!(!blocks(editor.change_layer("collision", LayerEdit::Role(Role::Decoration))));
    assert!(blocks(editor.must(Command::Undo)));
    editor.painting("t:3").left(&[mid(0, 0)]);
    assert_eq!(
        layers_at(&editor, 0, 0),
        ["background", "collision"],
        "a layer has one tile a cell"
    );
}

#[test]
fn a_clip_takes_its_layers_to_another_dungeon() {
    let mut editor = store();
    let clip = editor.select((1, 0), (1, 0)).must(Command::Copy).clip().unwrap().to_text();
    let clip = Clip::from_text(&clip).unwrap();
    let mut other = field(3, 3, "stone");
    other.must(Command::Paste(Some(clip.into()))).left(&[mid(2, 2)]);
    assert_eq!(layers_at(&other, 2, 2), ["", "Layer"]);
}

#[test]
fn a_group_with_a_locked_layer_in_it_is_not_removed() {
    let mut editor = tiled("everything");
    let remove = Command::Layer(editor.layer("Town"), LayerEdit::Remove);
    let refusal = editor.change_layer("Walls", LayerEdit::Lock(true)).run(remove);
    assert_eq!(refusal, Err(Refusal::LayerLocked("Walls".into())));
}

#[test]
fn the_corners_of_a_staggered_map_take_no_paint() {
    let mut editor = tiled("staggered");
    let void = editor.grid().blocks().find(|it| it.1.is_empty()).unwrap().0;
    assert_eq!(editor.painting("t:1").refusal(mid(void.x, void.y)), Refusal::OffMap);
}

#[test]
fn nothing_is_moved_into_the_corners_of_a_staggered_map() {
    let mut editor = tiled("staggered");
    let before = editor.dungeon().clone();
    editor.using(Tool::Select).must(Command::SelectAll);
    let turn = editor.run(Command::Turn(Orientation::CLOCKWISE));
    assert_eq!(turn, Err(Refusal::OffMap));
    let void = before.grid().blocks().find(|it| it.1.is_empty()).unwrap().0;
    let tile = before.grid().blocks().find(|it| it.1.has_ground()).unwrap().0;
    editor.must(Command::Escape).select((tile.x, tile.y), (tile.x + 1, tile.y));
    let drag = [mid(tile.x, tile.y), mid(void.x, void.y)];
    assert_eq!(editor.stroke_with(Button::Primary, &drag), Err(Refusal::OffMap));
    assert!(*editor.dungeon() == before);
}
