//! The layers and objects that a players' copy has: what is drawn and what blocks, with no name,
//! text or property.

use super::is_seen;
use crate::catalog::Barrier;
use crate::dungeon::{
    Dungeon, Layer, LayerContent, Markup, Object, ObjectShape, PlacedObject, TiledMap, nearest_cell,
};
use crate::grid::{Element, Trait};

/// `shown` has the grid that the players may see of `real`.
pub(super) fn copy(real: &Dungeon, shown: &mut Dungeon) {
    let layers = &real.details().layers;
    if layers.is_empty() {
        return;
    }
    let is_hidden =
        |it: &Element| it.layer().and_then(|id| layers.state(id)).is_some_and(|it| it.is_hidden);
    let is_known =
        |cell| shown.grid().block(cell).has_ground() == real.grid().block(cell).has_ground();
    // One picture of the whole map would show the rooms that were left out.
    let is_whole = real.grid().area().cells().all(is_known);
    let is_let_in = |object: &PlacedObject| match &object.shape {
        _ if !shown.grid().levels().contains(&object.level) => false,
        _ if !is_known(nearest_cell(object.middle(), real.grid().size()).on(object.level)) => false,
        ObjectShape::Picture(kind) => {
            object.is_shown() && is_seen(&real.catalog().kind(kind).into())
        }
        ObjectShape::Text(_) | ObjectShape::Point => false,
        _ => object.usage().blocks(),
    };
    let bare = |object: PlacedObject| {
        let class = if object.usage().blocks() { <&str>::from(object.usage()) } else { "" };
        let plain = Object::new(object.object.layer, object.shape.clone(), object.at);
        let Object { size, level, rotation, .. } = *object.object;
        Object { class: class.to_owned(), size, level, rotation, ..plain }
    };
    let objects = Vec::from_iter(real.placed_objects().filter(is_let_in).map(bare));
    let plain = |layer: &Layer| {
        let is_withheld = !is_whole || layers.state(layer.id).is_some_and(|it| it.is_hidden);
        let holds = match layer.holds {
            LayerContent::Image { corner, repeats, .. } if is_withheld => {
                LayerContent::Image { picture: None, corner, repeats }
            }
            holds => holds,
        };
        let (name, properties, tiled) =
            (format!("layer {}", layer.id), Default::default(), Markup::default());
        Layer { name, holds, properties, tiled, guessed: false, ..layer.clone() }
    };
    let cells = shown.grid().area().cells();
    let is_collision = |it: &Element| {
        let name = it.kind().name();
        it.has(Trait::BlocksWalking)
            && (real.catalog().tile(name).is_some() || name.parse::<Barrier>().is_ok())
    };
    shown
        .grid_mut()
        .replace(cells, |block| block.filtered(|it| !is_hidden(it) || is_collision(it)));
    shown.details_mut().layers = Vec::from_iter(layers.iter().map(plain)).into();
    shown.details_mut().tiled = real.details().tiled.as_ref().map(TiledMap::bare);
    shown.push_objects(objects);
}
