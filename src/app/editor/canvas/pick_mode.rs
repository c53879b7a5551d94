//! What the active tool picks at a pixel: the ground there, or what stands in front of it.

use egui::{Modifiers, Pos2, vec2};

use crate::app::viewport::Viewport;
use crate::catalog::Group;
use crate::edit::{self, Editor, GroundPosition, Pointer, Shape, Tool, Zones};
use crate::grid::{Cell, Direction, Element, Place, STOREY_HEIGHT, Trait, Zone};
use crate::render::{Camera, Pick, Stage, View};

/// The widest gap between the bars of a gate, in pixels of the art.
const BAR_GAP: u8 = 4;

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
        let on_thing = pick.place.is_some_and(|place| place.zone != Zone::Bottom);
        let erases_things = options.shape == Shape::Brush && options.erase != Some(Zones::Bottom);
        match editor.tool() {
            _ if editor.is_picking() => Self::Ground,
            Tool::Paint if is_fixture(editor, &options.kind) => Self::Faces,
            Tool::Paint if editor.paints_roof() => Self::Elements,
            Tool::Eraser if on_thing && erases_things => Self::Elements,
            _ => Self::Ground,
        }
    }

    pub fn pointer(
        self,
        editor: &Editor,
        pick: &Pick,
        camera: &Camera,
        held: Modifiers,
    ) -> Pointer {
        let cell = match (self, pick.place.and_then(|place| Some((place, place.zone.side()?)))) {
            (Self::Faces, Some((place, side))) => seen_from(editor, place, side, pick, camera),
            (Self::Elements, _) => pick.cell(),
            _ => pick.ground_cell(),
        };
        // Objects lie at the height of unraised ground.
        let is_level = editor.tool() == Tool::Object;
        let at = if is_level {
            camera.to_world(camera.to_screen(pick.ground), (editor.level() * STOREY_HEIGHT) as f32)
        } else {
            pick.ground
        };
        Pointer {
            position: GroundPosition { x: at.x, y: at.y },
            cell,
            side: pick.nearest_side(),
            element: pick.place,
            modifiers: edit::Modifiers { shift: held.shift, alt: held.alt, command: held.command },
        }
    }
}

/// What is at `at`. For a rule, a gate counts between its bars too.
pub fn pick(editor: &Editor, viewport: &mut Viewport, stage: &Stage, at: Pos2) -> Pick {
    let (pick, grid) = (viewport.pick(stage, at), editor.undrafted().grid());
    let has = |pick: &Pick, test: &dyn Fn(&Element) -> bool| {
        pick.place.and_then(|place| grid.element(place)).is_some_and(test)
    };
    let group = |it: &Element| editor.dungeon().catalog().group_of(it);
    let is_for_rule = editor.tool() == Tool::Wire || editor.target_pick().is_some();
    if !is_for_rule || has(&pick, &|it| !matches!(group(it), Some(Group::Floor | Group::Wall))) {
        return pick;
    }
    let step = viewport.scale().max(0.5);
    let mut finds_door = |way: f32| {
        let mut beside =
            (1..=BAR_GAP).map(|by| viewport.pick(stage, at + vec2(way * step * by as f32, 0.0)));
        beside.find(|it| has(it, &|it| it.has(Trait::Door)))
    };
    let left = finds_door(-1.0);
    left.filter(|_| finds_door(1.0).is_some()).unwrap_or(pick)
}

/// Of the two cells that the element at `place` stands between, the one whose face of it is seen.
fn seen_from(editor: &Editor, place: Place, side: Direction, pick: &Pick, camera: &Camera) -> Cell {
    let element = editor.dungeon().grid().element(place);
    let beyond = place.cell.step(side);
    let sees_back = match camera.view() {
        _ if element.is_some_and(|it| is_fixture(editor, it.kind().name())) => false,
        View::Isometric => {
            matches!(side.turned(camera.turns()), Direction::South | Direction::East)
        }
        View::TopDown => pick.ground_cell() == beyond,
    };
    if sees_back { beyond } else { place.cell }
}

fn is_fixture(editor: &Editor, kind: &str) -> bool {
    editor.dungeon().catalog().get(kind).is_some_and(|it| it.definition().group == Group::Fixture)
}
