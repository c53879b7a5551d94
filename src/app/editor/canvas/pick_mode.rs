//! What the active tool picks at a pixel: the ground there, or what stands in front of it.

use crate::catalog::Group;
use crate::edit::{Editor, Layer, Modifiers, Point, Pointer, Shape, Tool};
use crate::grid::{Cell, Direction, Place, Zone};
use crate::render::{Camera, Pick, View};

/// It is fixed at the press, so that a stroke doesn't jump as it passes over things.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PickMode {
    /// The ground, through whatever stands on it.
    #[default]
    Ground,
    /// The cell from which a wall's face is seen.
    Faces,
    /// The cell of the thing pointed at.
    Elements,
}

impl PickMode {
    /// The mode of a stroke that begins at `pick`.
    pub fn of(editor: &Editor, pick: &Pick) -> Self {
        let options = editor.options();
        let painted = editor.dungeon().catalog().get(&options.kind);
        let on_thing = pick.place.is_some_and(|place| place.zone != Zone::Bottom);
        match editor.tool() {
            Tool::Paint
                if painted.is_some_and(|entry| entry.definition().group == Group::Fixture) =>
            {
                Self::Faces
            }
            Tool::Eraser
                if on_thing
                    && options.shape == Shape::Brush
                    && options.erase != Some(Layer::Bottom) =>
            {
                Self::Elements
            }
            _ => Self::Ground,
        }
    }

    pub fn pointer(
        self,
        editor: &Editor,
        pick: &Pick,
        camera: &Camera,
        held: egui::Modifiers,
    ) -> Pointer {
        let cell = match (self, pick.place.and_then(|place| Some((place, place.zone.side()?)))) {
            (Self::Faces, Some((place, side))) => seen_from(editor, place, side, pick, camera),
            (Self::Elements, _) => pick.cell(),
            _ => pick.ground.cell(),
        };
        Pointer {
            position: Point { x: pick.ground.x, y: pick.ground.y },
            cell,
            side: pick.nearest_side(),
            element: pick.place,
            modifiers: Modifiers { shift: held.shift, alt: held.alt, command: held.command },
        }
    }
}

/// Of the two cells that the element at `place` stands between, the one whose face of it is seen.
fn seen_from(editor: &Editor, place: Place, side: Direction, pick: &Pick, camera: &Camera) -> Cell {
    let dungeon = editor.dungeon();
    let entry =
        dungeon.grid().element(place).and_then(|one| dungeon.catalog().get(one.kind().name()));
    let beyond = place.cell.step(side);
    let sees_back = match camera.view() {
        _ if entry.is_some_and(|entry| entry.definition().group == Group::Fixture) => false,
        View::Isometric => {
            matches!(side.turned(camera.turns()), Direction::South | Direction::East)
        }
        View::TopDown => pick.ground.cell() == beyond,
    };
    if sees_back { beyond } else { place.cell }
}
