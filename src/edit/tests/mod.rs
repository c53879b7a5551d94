//! The editor is driven as the app drives it, and its maps are read back as ASCII pictures.

#[rustfmt::skip]
mod building;
mod analysis;
mod clips;
mod document;
mod fields;
mod large_strokes;
mod layers;
mod objects;
mod painting;
mod quest;
mod random_edits;
mod roofs;
mod room_labels;
mod rosters;
mod route_lines;
mod routes;
mod rules;
mod shapes;
mod stairs;
mod storeys;
mod waves;
mod wiring;

use super::*;
use crate::dungeon::{Clip, Dungeon, Losses, Margins, Orientation};
use crate::game::defense::plugin::DefenseEdit;
use crate::game::quest::plugin::QuestEdit;
use crate::grid::{Area, Cell, Direction, Grid, Place, Size, Trait, Zone};
use crate::sketch::{self, area, sketch};

fn blank(width: i32, height: i32) -> Editor {
    Editor::new(Dungeon::new(Grid::new(Size::new(width, height).unwrap())))
}

fn field(width: i32, height: i32, floor: &str) -> Editor {
    Editor::new(Dungeon::new(sketch::floor(width, height, floor)))
}

/// A map of `tests/samples/tiled`.
fn tiled(case: &str) -> Editor {
    Editor::new(crate::format::testing::tiled(case))
}

fn drawn(rows: &[&str]) -> Editor {
    Editor::new(Dungeon::new(sketch(rows)))
}

fn mid(x: i32, y: i32) -> Pointer {
    Pointer::at(x as f32 + 0.5, y as f32 + 0.5)
}

fn place(x: i32, y: i32, zone: Zone, index: usize) -> Place {
    Place { cell: Cell::new(x, y), zone, index }
}

const SHIFT: Modifiers = Modifiers { shift: true, alt: false, command: false };
const ALT: Modifiers = Modifiers { shift: false, alt: true, command: false };
const CTRL: Modifiers = Modifiers { shift: false, alt: false, command: true };

impl Pointer {
    fn holding(self, modifiers: Modifiers) -> Self {
        Self { modifiers, ..self }
    }

    fn over(self, place: Place) -> Self {
        Self { element: Some(place), ..self }
    }
}

impl Editor {
    #[track_caller]
    fn must(&mut self, command: Command) -> &mut Self {
        self.run(command).unwrap();
        self
    }

    fn using(&mut self, tool: Tool) -> &mut Self {
        self.must(Command::UseTool(tool))
    }

    fn painting(&mut self, name: &str) -> &mut Self {
        self.using(Tool::Paint).must(Command::ChooseKind(name.into()))
    }

    fn set(&mut self, change: impl FnOnce(&mut Options)) -> &mut Self {
        let mut options = self.options().clone();
        change(&mut options);
        self.must(Command::SetOptions(options.into()))
    }

    fn stroke_with(&mut self, button: Button, pointers: &[Pointer]) -> Outcome {
        self.must(Command::Pointer(Gesture::Press(pointers[0], button)));
        for &pointer in &pointers[1..] {
            self.must(Command::Pointer(Gesture::Drag(pointer)));
        }
        self.run(Command::Pointer(Gesture::Release))
    }

    #[track_caller]
    fn left(&mut self, pointers: &[Pointer]) -> &mut Self {
        self.stroke_with(Button::Primary, pointers).unwrap();
        self
    }

    #[track_caller]
    fn right(&mut self, pointers: &[Pointer]) -> &mut Self {
        self.stroke_with(Button::Secondary, pointers).unwrap();
        self
    }

    fn refusal(&mut self, pointer: Pointer) -> Refusal {
        self.stroke_with(Button::Primary, &[pointer]).unwrap_err()
    }

    fn room(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.using(Tool::Room).left(&[mid(from.0, from.1), mid(to.0, to.1)])
    }

    fn on(&mut self, level: i32) -> &mut Self {
        self.must(Command::GoToStorey(level))
    }

    /// The fewest steps on foot.
    fn distance(&self, from: Cell, to: Cell) -> Option<usize> {
        let mut flood = crate::grid::Flood::new(self.grid().area());
        flood.seed(from, 0);
        while let Some((cell, steps)) = flood.pop() {
            for (next, _) in crate::path::steps_from(self.grid(), &crate::path::Mover::Walker, cell)
            {
                flood.seed(next, steps + 1);
            }
        }
        flood.get(to)
    }

    fn select(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.using(Tool::Select).must(Command::Select(area(from, to).into()))
    }

    fn describe(&mut self, place: Place, change: impl FnOnce(&mut crate::grid::Properties)) {
        let mut all = self.grid().element(place).unwrap().properties().clone();
        change(&mut all);
        self.must(Command::Element(place, ElementEdit::Properties(all.into())));
    }

    fn grid(&self) -> &Grid {
        self.dungeon().grid()
    }

    fn names(&self, x: i32, y: i32, zone: Zone) -> Vec<&str> {
        self.grid().block(Cell::new(x, y)).stack(zone).iter().map(|one| one.kind().name()).collect()
    }

    fn count(&self, name: &str) -> usize {
        let all = self.grid().blocks().flat_map(|(_, block)| block.elements());
        all.filter(|(_, element)| element.kind().name() == name).count()
    }

    fn layer(&self, name: &str) -> crate::grid::LayerId {
        self.dungeon().layers().iter().find(|it| it.name == name).unwrap().id
    }

    #[track_caller]
    fn change_layer(&mut self, name: &str, edit: LayerEdit) -> &mut Self {
        self.must(Command::Layer(self.layer(name), edit))
    }

    fn steps(&self) -> Vec<&str> {
        self.history().steps().collect()
    }

    /// Compares the map with a picture like [`sketch`]'s, where `#` is a wall on both sides.
    #[track_caller]
    fn looks_like(&self, rows: &[&str]) {
        let size = self.grid().size();
        let row = |y| (0..=2 * size.width()).map(|x| symbol(self.grid(), x, y)).collect::<String>();
        let lines =
            |rows: Vec<String>| rows.iter().map(|row| format!("{}\n", row.trim_end())).collect();
        let actual: String = lines((0..=2 * size.height()).map(row).collect());
        let expected: String = lines(rows.iter().map(|&row| row.into()).collect());
        assert!(actual.trim_end() == expected.trim_end(), "it is:\n{actual}");
    }
}

fn symbol(grid: &Grid, x: i32, y: i32) -> char {
    let cell = Cell::new(x / 2, y / 2);
    let block = grid.block(cell);
    let edge = |side: Direction, wall| {
        let has_wall = |cell, side: Direction| {
            grid.block(cell).stack(side.into()).iter().any(|one| one.has(Trait::BlocksWalking))
        };
        match grid.edge(cell, side) {
            _ if has_wall(cell, side) && has_wall(cell.step(side), side.opposite()) => '#',
            edge if edge.is_door() => 'D',
            edge if edge.is_wall() => wall,
            _ => ' ',
        }
    };
    match (x % 2, y % 2, block.ground().map(|ground| ground.kind().name())) {
        (1, 0, _) => edge(Direction::North, '-'),
        (0, 1, _) => edge(Direction::West, '|'),
        (1, 1, _) if block.elevation() > 0 => {
            char::from_digit(block.elevation() as u32, 36).unwrap()
        }
        (1, 1, Some("grass")) => ',',
        (1, 1, Some("road")) => '=',
        (1, 1, Some("water")) => '~',
        (1, 1, Some(_)) => '.',
        _ => ' ',
    }
}
